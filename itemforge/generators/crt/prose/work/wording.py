"""Rewording a parallel-work problem into the few forms that the reader of its counts knows."""

import re
from fractions import Fraction
from functools import partial

from itemforge.generators.crt.prose.clauses import Passage, token_at
from itemforge.generators.crt.prose.entities import NAMING
from itemforge.generators.crt.prose.spelling import is_plural, same
from itemforge.generators.crt.prose.tokens import Token, Tokens
from itemforge.generators.crt.prose.work.cast import Cast, cast_of, letter, rewritten
from itemforge.generators.crt.prose.work.changes import with_changed_counts
from itemforge.generators.crt.prose.work.counts import LEXICON
from itemforge.generators.crt.prose.work.steady import without_assumptions

_GROUPS = {"pair": 2, "duo": 2, "trio": 3, "quartet": 4, "quintet": 5}
_COMMA = Token(",", "comma")
_TAKE = Token("take", "take")


def reworded(text: Passage) -> Passage:
    tokens = _with_literal_words(_with_plain_counts(_with_plain_groups(_without_only(text.tokens))))
    tokens = _with_staffing_as_work(tokens)
    time = next(at for at, token in enumerate(tokens) if token.is_time)
    cast = cast_of(text._replace(tokens=tokens), time)
    tokens = without_assumptions(with_changed_counts(tokens, cast), cast)
    return text._replace(tokens=_with_plain_question(tokens, cast))


def _with_plain_groups(tokens: Tokens) -> Tokens:
    """'A team of' only leads up to a count in 'a team of 5'. In '5 packs of rice' or '1 pack of rice' it is a name."""
    plain: Tokens = []
    for at, token in enumerate(tokens):
        if token.tag == "group" and token.word != "all" and not tokens[at + 1].is_number:
            plain += [Token(token.word.split()[0]), Token("of", "of")]
        elif token.tag == "of" and tokens[at + 1].tag == "number" and _is_a_body(tokens, at - 1):
            plain[-1] = Token(f"{plain[-1].word} of", "group")
        elif not (token.word in ("larger", "bigger", "smaller") and tokens[at + 1].tag == "group"):
            plain.append(token)
    return plain


def _is_a_body(tokens: Tokens, at: int) -> bool:
    """As in 'a render farm of 90 computers'."""
    article = next((n for n in (at - 1, at - 2) if token_at(tokens, n).word in ("a", "an")), None)
    if article is None or token_at(tokens, article - 1).tag in NAMING:  # "clean a kitchen of 9 houses"
        return False
    return LEXICON.knows("premises", tokens[at].word)


def _with_plain_counts(tokens: Tokens) -> Tokens:
    """'A single hen', 'a hen and a half', 'Hens: 5' and '5 hens / 5 eggs'."""
    marks = {"a half": "H", ":": ":", "=": ":", "/": "/", ">": "/", "→": "/", "|": "/", "a": "a", "an": "a", "one": "a"}
    marks |= dict.fromkeys(_GROUPS, "P")

    def code(token: Token) -> str:
        return marks.get(token.word) or letter(token, Cast())

    tokens = [Token(token.word, "number", Fraction(1)) if token.tag == "single" else token for token in tokens]
    if not any(token.word == "pairs" or LEXICON.knows("paired", token.word) for token in tokens):
        tokens = rewritten(tokens, code, r"(?<=[.,Lk])aPf(?=nx?[nkT])", lambda run: [_group_size(run[1])])
    tokens = rewritten(tokens, code, r"an&H", lambda run: [Token("1.5", "number", Fraction(3, 2)), run[1]])
    tokens = rewritten(tokens, code, r"(?<=[nT])/(?=[#1T?])", lambda _: [_COMMA])
    labelled = r"(?<=[.,:L])m?n:#(?=[.,])"
    return rewritten(tokens, code, labelled, lambda run: [run[-1], run[-3]] if is_plural(run[-3].word) else None)


def _group_size(group: Token) -> Token:
    return Token(group.word, "number", Fraction(_GROUPS[group.word]))


def _without_only(tokens: Tokens) -> Tokens:
    """'Only 5 cooks' is 5 cooks; 'only the first cooks' and 'can only' set a limit."""
    kept: Tokens = []
    for at, token in enumerate(tokens):
        if token.tag != "only":
            kept.append(token)
        elif tokens[at + 1].tag not in ("number", "single", "take", "have", "group", "staff", "stop"):
            kept.append(Token(token.word, "hedge"))
    return kept


def _with_literal_words(tokens: Tokens) -> Tokens:
    """A risky word is harmless where it names the work or the outputs both times: 'join 5 pipes', '5 claims'."""
    found = [at for at, token in enumerate(tokens) if token.tag == "risk" and LEXICON.knows("literal", token.word)]
    if len(found) != 2 or not same(*(tokens[at].word for at in found)):
        return tokens
    counted = all(tokens[at - 1].tag == "number" and not tokens[at - 1].unit for at in found)
    done = all(tokens[at + 1].tag == "number" and tokens[at + 2].tag in NAMING for at in found)
    literal = counted or (done and same(*(tokens[at + 2].word for at in found)))
    return [Token(token.word) if literal and at in found else token for at, token in enumerate(tokens)]


def _with_staffing_as_work(tokens: Tokens) -> Tokens:
    """'Send' brings in workers, but not in '9 bots send 9 emails' and the question that follows it."""
    found = [at for at, token in enumerate(tokens) if token.tag == "staff" and tokens[at + 1].tag == "number"]
    found = [at for at in found if not tokens[at].word.endswith("ing")]
    if len(found) < 2:
        return tokens
    first = found[0]
    lead = "".join(letter(token, Cast()) for token in tokens[max(0, first - 6) : first])
    again = [
        at
        for at in found
        if same(tokens[at].word, tokens[first].word) and same(tokens[at + 2].word, tokens[first + 2].word)
    ]
    if len(again) < 2 or not re.search(r"[#1]n+(?:x|kTt)?$", lead):
        return tokens
    return [Token(token.word) if at in again else token for at, token in enumerate(tokens)]


def _with_plain_question(tokens: Tokens, cast: Cast) -> Tokens:
    """Other ways to speak of the time that the work takes."""
    marks = {"over": "o", "until": "U", "till": "U", "before": "U", "last": "l", "wait": "z", "waiting": "Z"}
    marks |= {"later": "a", "afterwards": "a"}

    def code(token: Token) -> str:
        return marks.get(token.word) or letter(token, cast)

    if any(token.tag == "ask" and token.word.endswith(("until", "till", "before")) for token in tokens):
        tokens = rewritten(tokens, code, r"(?<=\?)e(?=O+[bh])", lambda _: [Token("the", "det")])
    tokens = rewritten(tokens, code, r"(?<=\?x)dnz(?=[.,L])", lambda _: [Token("it", "it"), _TAKE])
    tokens = rewritten(tokens, code, r"(?<=\.)a", lambda run: [Token(run[0].word, "link")])
    tokens = rewritten(tokens, code, r"(?<=U)e(?=O+[bh])", lambda _: [Token("the", "det")])
    for pattern, new in (
        (r"(?<=[O.,])o(?=T)", [Token("in", "place")]),
        (r"ko(?=#O)", [Token("for", "prep")]),
        (r"\?[xbkyht-]{0,6}[zZ](?=[.,LU-])", [_TAKE]),
        (r"\?[xbkyd-]{0,5}(?:dnk|[#1]W+k)?U", [Token("when", "until")]),
        (r"#O+b?Z", []),
    ):
        tokens = rewritten(tokens, code, pattern, partial(_ending_in, new))
    return rewritten(tokens, code, r"(?<=\?x)dnl", partial(_as_lasting, cast=cast))


def _ending_in(new: Tokens, run: Tokens) -> Tokens:
    return [*run[:-1], *new]


def _as_lasting(run: Tokens, cast: Cast) -> Tokens | None:
    """A job lasts as long as it takes; a store of food does not."""
    return [*run[:-1], _TAKE] if LEXICON.knows("job", run[1].word) or same(run[1].word, cast.verb) else None
