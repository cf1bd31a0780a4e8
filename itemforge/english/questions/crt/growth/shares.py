"""The share in a growth question must be of the place, and must be the part that is filled."""

from fractions import Fraction
from itertools import dropwhile

from itemforge.english.questions.crt.clauses import Passage, tagged, token_at, unaccounted
from itemforge.english.questions.crt.entities import NAMING, after, among, name_at, names
from itemforge.english.questions.crt.growth.law import LEXICON, Law
from itemforge.english.questions.crt.growth.levels import Level
from itemforge.english.questions.crt.tokens import Tokens
from itemforge.english.questions.reading import Unread


def check_share(text: Passage, law: Law, given: Level, asked: Level) -> None:
    if not asked.amount or asked.amount.tag != "share":
        return
    tokens = text.tokens
    at = next(n for n in asked.places if tokens[n] is asked.amount)
    head = tokens[after(tokens, at + 1, "of", "to", "prep", "whole", "grow")]
    head = tokens[after(tokens, at + 2)] if head.word in ("through", "into") else head
    if head.tag == "unit" or LEXICON.knows("temporal", head.word):
        unaccounted(head)
    own_size = head.tag in ("size", "count") and not tagged((tokens[n] for n in asked.places), "whole")
    if given.amount and given.amount.tag == "share" and (own_size or tokens[at + 1].word.startswith("as ")):
        raise Unread("The reader cannot tell what the share is of.")
    if head.tag == "speed" and not (law.factor and tagged(text.part(law.clause), "speed")):
        unaccounted(head)
    _check_not_a_condition(tokens, at, asked, relative=head.tag == "size" or tokens[at + 1].word.startswith("as "))
    _check_object(tokens, at, asked)
    if asked.amount.value != Fraction(1, 2):  # half is filled when half is not
        _check_not_to_come(tokens, at, asked)
        _check_state(text, law, at, given, asked)


def _check_not_a_condition(tokens: Tokens, share: int, asked: Level, *, relative: bool) -> None:
    """'With half of it covered', 'if half is covered' and 'would half as many take' change the puzzle."""
    question = [tokens[at] for at in asked.places]
    lead = dropwhile(lambda token: token.tag != "ask", (tokens[at] for at in asked.places if at < share))
    supposed = any(token.word.startswith(("if", "suppos", "assum", "provided")) for token in lead)
    takes = relative and tagged(question, "take") and not tagged(question, "to", "until", "reach")
    if supposed or takes or token_at(tokens, share - 1).tag == "with":
        raise Unread("The share may be a new condition, and not the level that is asked about.")


def _check_object(tokens: Tokens, share: int, asked: Level) -> None:
    """In 'to cover the pond at half the speed' and 'to fill a half full tank', the whole place is filled."""
    if tokens[share + 1].word in ("full", "covered", "filled") and tokens[share + 2].tag in NAMING:
        unaccounted(tokens[share + 2])
    for verb in asked.places:
        if tokens[verb].tag != "reach" or verb == share + 1 or tokens[verb].word.endswith(("ed", "age")):
            continue
        start = after(tokens, verb + 1)
        end = start + 1 if tokens[start].tag in ("it", "they") else name_at(tokens, start).end
        named = start > verb + 1 and tokens[start].tag in NAMING
        if end == start or not (named or tokens[verb].word.startswith(("cover", "fill", "occup", "take", "took"))):
            continue
        extent = after(tokens, end, "to", "prep") == share and tokens[share + 1].tag != "det"  # "to fill it halfway"
        if not extent:
            unaccounted(tokens[share])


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
