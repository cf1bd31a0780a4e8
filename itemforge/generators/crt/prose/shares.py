"""The share in a growth question must be of the place, and must be the part that is filled."""

from fractions import Fraction

from itemforge.generators.crt.prose.clauses import Passage, tagged, token_at, unaccounted
from itemforge.generators.crt.prose.entities import NAMING, after, among, name_at, names
from itemforge.generators.crt.prose.law import LEXICON, Law
from itemforge.generators.crt.prose.levels import Level
from itemforge.generators.crt.prose.reading import Unread
from itemforge.generators.crt.prose.tokens import Tokens


def check_share(text: Passage, law: Law, given: Level, asked: Level) -> None:
    if not asked.amount or asked.amount.tag != "share":
        return
    tokens = text.tokens
    at = next(n for n in asked.places if tokens[n] is asked.amount)
    head = tokens[after(tokens, at + 1, "of", "to", "prep", "whole")]
    if head.tag == "unit" or LEXICON.knows("temporal", head.word):
        unaccounted(head)
    own_size = head.tag in ("size", "count") and not tagged((tokens[n] for n in asked.places), "whole")
    if given.amount and given.amount.tag == "share" and (own_size or tokens[at + 1].word.startswith("as ")):
        raise Unread("The reader cannot tell what the share is of.")
    if asked.amount.value != Fraction(1, 2):  # half is filled when half is not
        _check_not_to_come(tokens, at, asked)
        _check_state(text, law, at, given, asked)


def _check_not_to_come(tokens: Tokens, share: int, asked: Level) -> None:
    """'A quarter is still to be covered' is not 'it takes for a quarter to be covered'."""
    lead = [tokens[n] for n in asked.places if n < share]
    needed = token_at(tokens, share - 1).word.startswith(("need", "requir"))
    if not needed and (tagged(lead, "take", "until") or any(token.word == "for" for token in lead)):
        return
    for at in asked.places:
        if at > share and tokens[at].tag == "to" and tokens[at + 1].tag in ("be", "reach"):
            raise Unread("The share may be the part that is not yet filled.")


def _check_state(text: Passage, law: Law, share: int, given: Level, asked: Level) -> None:
    """In 'a quarter of the wall is white', the mould must be what makes it so."""
    tokens = text.tokens
    if tagged((tokens[n] for n in asked.places), "reach", "whole"):
        return
    start = after(tokens, share + 1, "of", "it", "they")
    name = name_at(tokens, start)
    at = after(tokens, name.end, "be") if tokens[name.end].tag == "be" else name.end - 1
    bare_noun = at == start and tokens[start - 1].tag in ("det", "of")
    if at < start or bare_noun or tokens[at].tag not in NAMING or token_at(tokens, at - 1).tag in ("of", "owner"):
        return
    stated = [tokens[n].word for n in given.places if tokens[n].tag in NAMING and tokens[n + 1].tag not in NAMING]
    grower = [word for first in names(tokens, law.clause)[:1] for word in first.words]
    word = tokens[at].word
    if not among(word, (*stated, *grower)) and not (LEXICON.knows("affected", word) or LEXICON.knows("extent", word)):
        unaccounted(tokens[at])
