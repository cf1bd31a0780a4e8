"""Words that show only in context to be names, measures, or ranks such as 'the cheaper'."""

from fractions import Fraction

from itemforge.english.questions.crt.clauses import Passage, tagged, token_at
from itemforge.english.questions.crt.entities import after, before
from itemforge.english.questions.crt.sums.patterns import matches, pattern, rewritten
from itemforge.english.questions.crt.sums.verbs import PARTICLES, starts_amount, with_verbs
from itemforge.english.questions.crt.sums.words import LEXICON, ORDER, VERBS
from itemforge.english.questions.crt.tokens import Token, Tokens

_POSSESSIVE = ("his", "her", "its", "my", "our", "your", "their")
_SIZES = dict.fromkeys(("long", "big", "large", "tall", "heavy"), 1) | dict.fromkeys(("short", "small", "little"), -1)
_PLACING = ("over", "above", "under", "below", "beyond")
_MULTIPLES = {"double": 2, "triple": 3, "treble": 3, "quadruple": 4}
_NOUN = "(<risk|late|cost|sell|unit|measure>)"
_LISTED = pattern(f"<name> 'and' <det>? {_NOUN} | {_NOUN} 'and' <det>? <name>")
_COMPARED = pattern(f"<than> <det>? {_NOUN} <name>? (?=<stop|comma>) | <stop> <det>? {_NOUN} <be> <number> <more|less>")
_MEASURES = pattern(
    "<det|owner|total|ask|more|less|place|stop> (<name>{1,2}) "
    "(?=<of|than|be|aux|stop|comma|blank|prep|and|number|more|verb|place>)"
)


def with_parts_of_speech(text: Passage) -> Passage:
    tokens = _with_ranks(_with_nouns(_with_parts_freed(text.tokens)))
    tokens = rewritten(_with_measures(with_verbs(tokens)), "clauses")
    return text._replace(
        tokens=[Token(t.word, "times", Fraction(_MULTIPLES[t.word])) if t.tag == "multiple" else t for t in tokens]
    )


def _with_parts_freed(tokens: Tokens) -> Tokens:
    """A word such as 'interest' or 'costs' is only a name where it is listed and then compared."""
    listed = {tokens[at].word for groups in matches(_LISTED, tokens) for group in groups for at in group}
    compared = {tokens[at].word for groups in matches(_COMPARED, tokens) for group in groups for at in group}
    return [Token(t.word) if t.word in listed & compared and t.word.isalpha() else t for t in tokens]


def _with_nouns(tokens: Tokens) -> Tokens:
    """In 'a charging cable', 'a long rope' or 'the warm-up', a word of the lexicon is only part of a name."""
    pairs = set()
    for at, token in enumerate(tokens[:-1]):
        lead, following = token_at(tokens, at - 1), tokens[at + 1]
        if lead.tag != "det" or lead.word in ("this", "that", "these", "those"):
            continue
        verbal = token.tag in (*VERBS, "say", "late") and token.word.isalpha() and lead.word in ("a", "an")
        verbal &= not LEXICON.knows("general", following.word)
        if not following.tag and (verbal or LEXICON.knows("size", token.word)):
            pairs.add((token.word, following.word))
        if token.tag == "unit" and not following.tag and token_at(tokens, at - 2).tag != "place":
            pairs.add((token.word, following.word))  # "the day shift"
        closed = token_at(tokens, at + 2).tag in ("and", *VERBS, "stop") or following.word in ("up", "down")
        if not token.tag and following.word in PARTICLES and closed and not starts_amount(tokens, at + 2):
            pairs.add((token.word, following.word))
    named = {n for at, t in enumerate(tokens) if (t.word, token_at(tokens, at + 1).word) in pairs for n in (at, at + 1)}
    return [Token(token.word) if at in named else token for at, token in enumerate(tokens)]


def _with_ranks(tokens: Tokens) -> Tokens:
    """Make names of 'the cheaper' and 'the first'. A rank keeps its direction as its value."""
    ordered, unnamed = bool(tagged(tokens, "first")), bool(tagged(tokens, "other"))
    found = list(tokens)
    for at, token in enumerate(tokens):
        if token.word in _PLACING and not _follows_margin(tokens, at):
            found[at] = Token(token.word, "place")
        elif unnamed and token_at(tokens, at - 1).word == "the" and token.word in _SIZES:
            found[at] = Token(token.word, value=Fraction(_SIZES[token.word]))
        elif token.tag in ("more", "less") and _picks(tokens, at):
            direction = 0 if token.word in ("extra", "additional", *_PLACING) else 1 if token.tag == "more" else -1
            found[at] = Token(token.word, value=Fraction(direction))
        elif token.tag in ORDER or (ordered and token.word == "second"):
            found[at] = Token(token.tag if token.tag in ORDER else token.word)
    return found


def _picks(tokens: Tokens, at: int) -> bool:
    """Whether a comparative picks a part, and does not compare as in 'has a higher price' or 'is the dearer by $2'."""
    lead, following = token_at(tokens, at - 1), token_at(tokens, at + 1)
    if following.word == "by" and token_at(tokens, at + 2).is_number and token_at(tokens, at - 2).tag == "be":
        return False
    if lead.word == "the" or lead.word in _POSSESSIVE or lead.tag == "owner":
        return True
    opens = lead.word in ("a", "an", "of") or (lead.tag == "and" and token_at(tokens, at - 3).word == "the")
    return opens and following.tag == "" and not LEXICON.knows("measure", following.word)


def _follows_margin(tokens: Tokens, at: int) -> bool:
    """As 'above' does in '$2 above the price of a pen', and not in 'the river above the weir'."""
    lead = before(tokens, at, "", "of")
    ahead = tokens[at : Passage(tokens, "").sentence(at).stop]
    return token_at(tokens, lead).is_number or (tokens[at - 1].tag == "be" and any(t.word == "by" for t in ahead))


def _with_measures(tokens: Tokens) -> Tokens:
    """Tag the nouns of 'the capacity of', 'how much power', 'a floor area of' and 'Paul's share'."""
    joined = {token_at(tokens, after(tokens, at + 1)).word for at, t in enumerate(tokens) if t.tag in ("and", "than")}
    joined |= {tokens[at - 1].word for at, t in enumerate(tokens) if t.tag == "and" and tokens[at - 2].tag != "owner"}
    measures, dropped = set(), set()
    for (run,) in matches(_MEASURES, tokens):
        *modifiers, noun = (tokens[at].word for at in run)
        if LEXICON.knows("measure", noun) and (noun not in joined or tokens[run[0] - 1].tag == "owner"):
            measures.add(run[-1])
            dropped |= {run[0]} if modifiers and LEXICON.knows("aspect", modifiers[0]) else set()
    return [Token(t.word, "measure") if at in measures else t for at, t in enumerate(tokens) if at not in dropped]
