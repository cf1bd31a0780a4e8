"""Remembering how a wording was read. A large bank has few wordings, and reading one costs far more than solving it."""

import re
from collections.abc import Callable, Hashable
from dataclasses import replace

from itemforge.english.questions.crt.clauses import Passage, tagged
from itemforge.english.questions.crt.sums.solution import Sum
from itemforge.english.questions.crt.tokens import NUMBER_TAGS, Token, Tokens

_MOST_SHAPES = 4_096
_LONGEST = 120  # tokens
_DIGITS = re.compile(r"\d[\d,.]*")
_TELLING = re.compile(r"[12]|.*\.\d{3}.*")  # "1 bat", "2 parts", and a point that may mark thousands

_known: dict[Hashable, tuple[Sum, bool]] = {}  # with whether the total is the earlier amount


def remembered(text: Passage, read_anew: Callable[[Passage], Sum]) -> Sum:
    """What `read_anew` gives. Of a text with just two amounts in digits, it looks at all but their values."""
    amounts = tagged(text.tokens, *NUMBER_TAGS, "multiple")
    if len(text.tokens) > _LONGEST or not _are_plain(amounts):
        return read_anew(text)
    shape = text.wanted, *((_DIGITS.sub("0", t.word) if t.value else t.word, t.tag, t.unit) for t in text.tokens)
    if known := _known.get(shape):
        problem, total_first = known
        total, fact = amounts if total_first else amounts[::-1]
        return replace(problem, total=_renumbered(problem.total, total), fact=_renumbered(problem.fact, fact))
    problem = read_anew(text)
    if len(_known) >= _MOST_SHAPES:
        _known.clear()
    _known[shape] = problem, problem.total.value == amounts[0].value
    return problem


def _are_plain(amounts: Tokens) -> bool:
    if len(amounts) != 2 or amounts[0].value == amounts[1].value:
        return False
    runs = [_DIGITS.findall(token.word) if token.tag == "number" else [] for token in amounts]
    return all(len(own) == 1 and not _TELLING.fullmatch(own[0]) for own in runs)


def _renumbered(old: Token, new: Token) -> Token:
    return Token(new.word, old.tag, new.value, old.unit)
