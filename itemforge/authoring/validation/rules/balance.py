"""Banks that reward guessing."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import exp, lgamma, log

from itemforge.authoring.validation.bank import Bank, Entry
from itemforge.authoring.validation.findings import Problem
from itemforge.authoring.validation.rule import rule
from itemforge.bank.item import letter

_FEWEST_ITEMS = 12
_LEAST_EXCESS = 0.10  # over chance: in a large bank a lean can be certain and still too small to matter
_SIGNIFICANCE = 1e-4  # strict, because each family and each position is a test of its own

# From the lengths of an item's options: each way to guess that applies, and the option that it picks.
Guesses = Callable[[tuple[int, ...]], Iterable[tuple[str, int]]]


@rule("warning", "bank")
def position_bias(bank: Bank) -> Iterator[tuple[Entry, Problem]]:
    """The keys of a family's traps, or of all traps, lean to one position.

    Models favour some letters, and would score above or below their ability. It takes 12 items, a lean of 10 points
    over chance, and p < 0.0001 in a one-sided binomial test.

    Bad:
        30 x {"question": "What is # + 0?", "options": ["#", "none", "all"], "key": {"text": "#"}}
    Good:
        10 x {"question": "What is # + 0?", "options": ["#", "none"], "key": {"text": "#"}}
        10 x {"question": "Name the sum of zero and #.", "options": ["none", "#"], "key": {"text": "#"}}
    """
    remedy = "Shuffle the options, or export with --condition choice-all-orders."
    return _leans(_keyed_traps(bank), _by_position, remedy)


@rule("warning", "bank")
def length_bias(bank: Bank) -> Iterator[tuple[Entry, Problem]]:
    """The keys of a family's traps, or of all traps, are too often the longest option, or the shortest.

    Such a bank can be passed unread. The test is that of position-bias, and a generated story counts once.

    Bad:
        30 x {"question": "What is # + 0?", "options": ["exactly #", "none", "all"], "key": {"text": "exactly #"}}
    Good:
        30 x {"question": "What is # + 0?", "options": ["just #", "none of these", "all"], "key": {"text": "just #"}}
    """
    stories: dict[str, Entry] = {}
    distinct = [e for e in _keyed_traps(bank) if not e.as_made or stories.setdefault(e.story, e) is e]
    return _leans(distinct, _by_length, "Write keys and other options to the same length.")


def _keyed_traps(bank: Bank) -> list[Entry]:
    # The members of a set share their options, so only one of them is evidence.
    return [entry for entry in bank.entries if entry.key_position is not None and entry.role == "trap"]


def _by_position(lengths: tuple[int, ...]) -> Iterable[tuple[str, int]]:
    return [(f"option {letter(index)}", index) for index in range(len(lengths))]


def _by_length(lengths: tuple[int, ...]) -> Iterator[tuple[str, int]]:
    for name, extreme in (("the longest option", max(lengths)), ("the shortest option", min(lengths))):
        if lengths.count(extreme) == 1:
            yield name, lengths.index(extreme)


def _leans(entries: Sequence[Entry], guesses: Guesses, remedy: str) -> Iterator[tuple[Entry, Problem]]:
    families = defaultdict(list)
    for entry in entries:
        families[entry.family].append(entry)
    found = [(group[0], f"In {name}", lean) for name, group in families.items() if (lean := _lean(group, guesses))]
    if not found and len(families) > 1 and (lean := _lean(entries, guesses)):
        found = [(entries[0], "Across the bank", lean)]
    for first, where, lean in found:
        yield first, Problem(f"{where}, {lean}.", remedy)


def _lean(entries: Sequence[Entry], guesses: Guesses) -> str:
    """The way of guessing that beats chance by most, in words, if any does so beyond doubt."""
    tries, hits = Counter[str](), Counter[str]()
    expected: dict[str, float] = defaultdict(float)
    for (lengths, key), count in Counter((entry.option_lengths, entry.key_position) for entry in entries).items():
        for name, pick in guesses(lengths):
            tries[name] += count
            hits[name] += count * (pick == key)
            expected[name] += count / len(lengths)
    for name in sorted(tries, key=lambda name: expected[name] - hits[name]):
        n, chance = tries[name], expected[name] / tries[name]
        if n >= _FEWEST_ITEMS and hits[name] / n >= chance + _LEAST_EXCESS and _is_significant(hits[name], n, chance):
            return f"the key is {name} in {hits[name]:,} of {n:,} items, where chance gives {expected[name]:,.0f}"
    return ""


def _is_significant(hits: int, n: int, chance: float) -> bool:
    """Where items differ in their number of options, the binomial at their mean chance errs on the side of silence."""

    def log_chance_of(k: int) -> float:
        return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) + k * log(chance) + (n - k) * log(1 - chance)

    return sum(exp(log_chance_of(k)) for k in range(hits, n + 1)) < _SIGNIFICANCE  # scipy is slow to import
