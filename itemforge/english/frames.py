"""Whether two frames of one fact, such as "78% succeed" and "22% fail", are complements."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from itemforge.bank.numbers import exact_text
from itemforge.english.differences import changed_words, differences
from itemforge.english.numbers import find_quantities

# Outcomes of which a case has one or the other. A rise and a fall, or a gain and a loss, are not such.
_GOOD = re.compile(r"succe|surviv|sav(?:e|ing)|li(?:ve|ving)|alive|pass|ke(?:ep|pt)|w[io]n|recover|cure|lean|correct")
_BAD = re.compile(r"fail|d(?:ie|ying|ead|eath)|mortal|kill|perish|los[est]|losing|fat$|late$|wrong|miss|defect|fault")
_NEGATION = re.compile(r"not$|never$|\w+n't$")
_NEGATING_PREFIXES = ("un", "in", "dis", "non")
_MOST_CHARS = 10_000  # comparing amounts is quadratic
_CLAUSE_END = re.compile(r"[.?!;](?=\s|$)|\n")
_RIGHT_AFTER = re.compile(r"(?: [\w'’]+){0,5} ?")


class _Amount(NamedTuple):
    value: Fraction  # a percentage as a share
    is_share: bool
    written: str
    end: int


def broken_complement(first: str, second: str, *, is_frame: bool = False, may_be_frame: bool = False) -> str:
    """Why the two texts do not state one fact, in a sentence; empty if they do, or if that cannot be told.

    They are read as frames where they have opposite outcomes, or `is_frame` says so. With `may_be_frame`, it is enough
    that one percentage changes together with its words.
    """
    places = list(chain.from_iterable(differences(first, second)))
    removed, added = map(_without_figures, changed_words(first, second))
    if not (removed or added) or max(len(first), len(second)) > _MOST_CHARS:
        return ""
    mine, theirs = _amounts(first, [p.first for p in places]), _amounts(second, [p.second for p in places])
    only_mine, only_theirs = _without(mine, theirs), _without(theirs, mine)
    opposite = _are_opposite(removed, added) or _are_opposite(added, removed)
    one_share = len(places) == len(only_mine) == len(only_theirs) == 1 and only_mine[0].is_share
    if not (opposite or is_frame or (may_be_frame and one_share and removed and added)):
        return ""
    totals = _totals(first, second)
    if only_mine or only_theirs:
        return _unmatched(only_mine, theirs, only_theirs, totals) or _unmatched(only_theirs, mine, only_mine, totals)
    return _repeated(first, mine, removed or added, totals) if opposite else ""


def are_complements(first: str, second: str) -> bool:
    """Whether each text is one share and nothing else, and the two make a whole: "1/3" and "2/3"."""
    shares = [a.value for text in (first, second) for a in _amounts(text) if a.is_share and a.written == text]
    return len(shares) == 2 and sum(shares) == 1


def _without_figures(tokens: frozenset[str]) -> set[str]:
    return {token for token in tokens if token[0].isalpha()}


def _totals(*texts: str) -> set[Fraction]:
    """The amounts of which another may be a part."""
    return {amount.value for text in texts for amount in _amounts(text) if not amount.is_share}


def _are_opposite(words: set[str], others: set[str]) -> bool:
    negated = any(prefix + word in others for word in words for prefix in _NEGATING_PREFIXES)
    negated |= any(map(_NEGATION.match, others)) and not any(map(_NEGATION.match, words))
    return negated or (any(map(_GOOD.match, words)) and any(map(_BAD.match, others)))


def _amounts(text: str, spans: Sequence[slice] | None = None) -> list[_Amount]:
    """The amounts in `text`, or only those in the sentences that `spans` touch."""
    ends = [0, *(match.end() for match in _CLAUSE_END.finditer(text)), len(text)]
    ranges = [
        (max(end for end in ends if end <= span.start), min(end for end in ends if end >= span.stop))
        for span in ([slice(0, len(text))] if spans is None else spans)
    ]
    return [
        _Amount(value / 100 if unit == "%" else value, unit == "%" or (not unit and 0 < value < 1), written, end)
        for start, end, (value, unit) in find_quantities(text)
        if (written := text[start:end].strip()).lower() != "one" and any(low <= start < high for low, high in ranges)
    ]


def _without(amounts: Sequence[_Amount], others: Sequence[_Amount]) -> list[_Amount]:
    return [amount for amount in amounts if all(amount[:2] != other[:2] for other in others)]


def _unmatched(
    amounts: Sequence[_Amount], others: Sequence[_Amount], changed: Sequence[_Amount], totals: set[Fraction]
) -> str:
    """The first of `amounts` that no amount of the other version makes whole."""
    for amount in amounts:
        rival = next((other for other in changed if other.is_share == amount.is_share), None)
        if rival is None:
            continue
        wholes = {Fraction(1)} if amount.is_share else {t for t in totals if t > max(amount.value, rival.value)}
        if wholes and not any(o.is_share == amount.is_share and amount.value + o.value in wholes for o in others):
            whole = min(wholes, key=lambda total: abs(total - amount.value - rival.value))
            return _sentence(amount, rival, whole)
    return ""


def _repeated(text: str, amounts: Sequence[_Amount], words: set[str], totals: set[Fraction]) -> str:
    """The fault of "78% succeed" beside "78% fail": the outcome is turned round, and its one amount is not."""
    whole = max((amount.value for amount in amounts if not amount.is_share), default=Fraction(1))
    parts = [amount for amount in amounts if amount.is_share or amount.value < whole]
    if len(amounts) == 1 and not parts and (larger := [total for total in totals if total > whole]):
        parts, whole = list(amounts), max(larger)
    if len(parts) != 1 or (parts[0].is_share and len(amounts) > 1) or 2 * parts[0].value == whole:
        return ""
    following = _RIGHT_AFTER.match(text, parts[0].end)
    return _sentence(parts[0], parts[0], whole) if following and words & set(following[0].lower().split()) else ""


def _sentence(one: _Amount, other: _Amount, whole: Fraction) -> str:
    def written(value: Fraction) -> str:
        return f"{exact_text(100 * value)}%" if one.is_share and "/" not in one.written else exact_text(value)

    return f"{one.written} and {other.written} make {written(one.value + other.value)}, not {written(whole)}."
