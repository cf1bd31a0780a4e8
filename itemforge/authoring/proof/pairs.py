"""What can be proved of a pair: that its versions differ in one declared way, and have the same outcomes."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from itemforge.authoring.proof.proof import Proof
from itemforge.bank.item import DIRECTIONS, Item, letter
from itemforge.bank.numbers import parse_exact
from itemforge.files.printable import excerpt
from itemforge.formula import FormulaError, solve
from itemforge.generators.registry import is_known


class Version(Struct, array_like=True):
    """One version of a pair, with what is needed to compare it with the other."""

    item: Item
    as_made: bool
    outcomes: tuple[str, ...]  # what each of its formulas gives
    fault: str  # what is wrong with it alone
    is_edited: bool  # generated, and changed since


def version_of(proof: Proof) -> Version:
    item = proof.item
    fault = next(_faults(proof), "")
    try:
        outcomes = tuple(map(_outcome, _formulas(item)))
    except FormulaError as error:
        outcomes, fault = (), fault or f"A formula cannot be used. {error}"
    brief = replace(item, origin=None, extra={}, params={}, rationale="")
    return Version(brief, proof.as_made, outcomes, fault, proof.made is not None and not proof.as_made)


def why_unproved(trap: Version, twin: Version) -> str:
    """Why the pair does not count as proved; empty if it does."""
    for check in (second_difference, same_pull, different_outcomes, broken_frame):
        if fault := trap.fault or twin.fault or check(trap, twin):
            return fault
    if trap.is_edited or twin.is_edited:
        return "It differs from what its story gives."
    return _vacuous_slot(trap.item, twin.item)


def _vacuous_slot(one: Item, other: Item) -> str:
    """Why their being the same outside the slot shows nothing."""
    if one.difference is None or other.difference is None:
        return "It does not declare what its versions differ in."
    if _spaced(_whole_text(one)) == _spaced(_whole_text(other)):
        return "Its versions do not differ."
    rest = _spaced(_whole_text(one)).replace(_spaced(one.difference.text), "", 1)
    return "" if any(map(str.isalnum, rest)) else "Its slot is the whole question, so its versions share nothing."


def second_difference(trap: Version, twin: Version) -> str:
    """How the versions differ outside their slot. Where none is declared, the first difference is taken for it."""
    one, other = trap.item, twin.item
    if one.response != other.response:
        return "The versions ask for different kinds of answer, units or scales."
    if len(one.options) != len(other.options):
        return f"The trap has {len(one.options)} options, and the twin {len(other.options)}."
    if one.options != other.options and sorted(one.options) == sorted(other.options):
        return "The versions have their options in different orders."
    if one.difference is None or other.difference is None:
        from itemforge.english.frames import are_complements

        # A chance that turns round with its frame is part of that frame.
        found = [
            _quoted(*texts) for texts in _differing(_whole_text(one), _whole_text(other)) if not are_complements(*texts)
        ]
        return f"The versions differ in {len(found)} ways: {'; '.join(found[:3])}." if len(found) > 1 else ""
    mine, theirs = one.difference.text, other.difference.text
    if all(
        _only_slot_differs(first, second, mine, theirs)
        for first, second in zip((one.question, *one.options), (other.question, *other.options), strict=True)
    ):
        return ""
    rests = [_whole_text(item).replace(text, "…", bool(text)) for item, text in ((one, mine), (other, theirs))]
    outside = [_quoted(*texts) for texts in _differing(*rests) if set(texts) != {"…", ""}]
    how = f": {'; '.join(outside[:3])}" if outside else ", in where it stands or in spacing"
    return f"The versions differ outside their slot {one.difference.slot!r}{how}."


def same_pull(trap: Version, twin: Version) -> str:
    one, other = trap.item, twin.item
    if trap.fault or twin.fault or one.pull is None or other.pull is None:
        return ""
    place = one.position(one.pull)
    if one.options and place is not None and place == other.position(other.pull):
        return f"Both versions pull towards option {letter(place)}."
    return f"Both versions pull the answer {one.pull.text}." if not one.options and one.pull == other.pull else ""


def different_outcomes(trap: Version, twin: Version) -> str:
    if not trap.outcomes or not twin.outcomes or trap.outcomes == twin.outcomes:
        return ""
    return f"The trap's outcomes are {', '.join(trap.outcomes)}, but the twin's are {', '.join(twin.outcomes)}."


def broken_frame(trap: Version, twin: Version) -> str:
    """Why the words of two frames are not complements."""
    one, other = trap.item, twin.item
    names = f"{one.family} {one.difference.slot if one.difference else ''}".lower()
    is_frame = "fram" in names
    if trap.as_made and twin.as_made and (trap.outcomes or not is_frame):
        return ""  # a story's formulas are filled from the numbers that its text shows
    if not is_frame and (is_known(one.family) or "anchor" in names):
        return ""
    from itemforge.english.frames import broken_complement

    is_judged = one.response is None or one.response.kind in ("rating", "choice")
    return broken_complement(_whole_text(one), _whole_text(other), is_frame=is_frame, may_be_frame=is_judged)


def _faults(proof: Proof) -> Iterator[str]:
    item, pull, made = proof.item, proof.item.pull, proof.made if proof.as_made else None
    if item.role not in ("trap", "twin"):
        yield f"Its role is {item.role}, and a pair is a trap and its twin."
    if item.key or item.lure or item.memorised:
        yield "It has a key or a lure, and a version of a pair has no right answer."
    if pull is None:
        yield "It has no `pull`."
    elif item.options and item.position(pull) is None:
        yield f"Its pull is {excerpt(pull.text, 60)!r}, which is none of its options, or not at the place given."
    elif not item.options and pull.text not in DIRECTIONS:
        yield f"Its pull is {excerpt(pull.text, 60)!r}, and should be higher or lower."
    elif made and made.pull and made.pull.text != pull.text:
        yield f"Its pull is {pull.text!r}, but its story gives {made.pull.text!r}."
    if item.difference and _spaced(item.difference.text) not in _spaced(_whole_text(item)):
        yield f"Its slot should hold {excerpt(item.difference.text, 60)!r}, which the question does not."
    if made and (made.difference, made.version.response, made.formula) != (
        item.difference,
        item.response,
        item.formula,
    ):
        yield "Its `difference`, `response` or `formula` is not what its story gives."
    yield from _response_faults(item)


def _response_faults(item: Item) -> Iterator[str]:
    if (response := item.response) is None:
        return
    low, high = parse_exact(response.low), parse_exact(response.high)
    if (response.kind == "choice") != bool(item.options):
        yield f"Its kind of answer is {response.kind}, but it has {'' if item.options else 'no '}options."
    if (response.low and low is None) or (response.high and high is None):
        yield "The ends of its scale must be numbers."
    if low is not None and high is not None and low >= high:
        yield f"Its scale runs from {response.low} to {response.high}, and must rise."


def _formulas(item: Item) -> list[str]:
    return list(filter(None, (item.formula, *(item.difference.outcomes if item.difference else ()))))


def _outcome(formula: str) -> str:
    result = solve(formula)
    if result.outcome != "one":
        raise FormulaError(f"It has no single answer: {result.reason}.")
    return result.answer


def _only_slot_differs(first: str, second: str, mine: str, theirs: str) -> bool:
    """Whether putting `theirs` for `mine`, at one place or at all, turns `first` into `second`."""
    if not mine.strip():
        first, second, mine, theirs = second, first, theirs, mine
    first, second, mine = _spaced(first), _spaced(second), _spaced(mine)
    if first == second or not mine:
        return first == second
    from rapidfuzz.distance import Prefix

    shared = Prefix.similarity(first, second)  # the slot starts by here, and its two texts may start alike
    start = first.find(mine, max(0, shared - len(mine) - len(theirs) - 1))
    while 0 <= start <= shared + 1:
        if _spaced(first[:start] + theirs + first[start + len(mine) :]) == second:
            return True
        start = first.find(mine, start + 1)
    return _spaced(first.replace(mine, theirs)) == second


def _differing(first: str, second: str) -> list[tuple[str, str]]:
    """For each difference, what the two texts have at its first place."""
    from itemforge.english.differences import differences

    return [(first[place.first], second[place.second]) for place, *_ in differences(first, second)]


def _quoted(mine: str, theirs: str) -> str:
    return f"{excerpt(mine, 40)!r} against {excerpt(theirs, 40)!r}"


def _whole_text(item: Item) -> str:
    return "\n".join([item.question, *item.options])


def _spaced(text: str) -> str:
    """Without what a slot's being empty or typed in a cell changes: runs of spaces, and a space before a stop."""
    return " ".join(text.split()).replace(" .", ".").replace(" ,", ",")
