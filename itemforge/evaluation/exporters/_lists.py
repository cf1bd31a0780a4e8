"""Balanced lists for people.

The sets are dealt into hands of one size. Each hand becomes a Latin square: a list holds one version of each of its
sets, and over the hand's lists each version comes up equally often.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import ceil, gcd, lcm
from typing import NamedTuple

from itemforge.errors import ItemforgeError
from itemforge.evaluation.row import Row
from itemforge.files.printable import counted

MAX_LISTS = 72  # past this, exact balance would take more participants than most surveys have
_FEW_TURNS = 12  # so many are always spent on showing a set's versions equally often

Versions = list[Row]  # of one set


class Lists(NamedTuple):
    rows: list[list[Row]]
    coverage: str  # in words: how often a question is asked, and how the balance falls short


def balanced_lists(rows: Iterable[Row], per_person: int | None) -> Lists:
    """Lists of `per_person` questions, or else of one from every set. Early lists cover all sets before any repeats."""
    sets = _sets(rows)
    length = per_person or len(sets)
    if length > len(sets):
        raise ItemforgeError(
            f"Nobody sees two members of a set, and there {'is' if len(sets) == 1 else 'are'} only "
            f"{counted(len(sets), 'set')}. Give --per-person {len(sets)} or less, or add items."
        )
    sizes = {len(versions) for versions in sets}
    hands, turns = ceil(len(sets) / length), lcm(*sizes)
    if turns > _FEW_TURNS and hands * turns > MAX_LISTS:
        turns = max(sizes)
    if (even := len(sets) // gcd(len(sets), length)) * turns <= MAX_LISTS:
        hands = even
    slots = hands * length
    in_turn = [sets[slot * len(sets) // slots] for slot in range(slots)]  # a set's copies adjoin, so no hand gets two
    lists = [list(_list(in_turn[hand::hands], hand + turn)) for turn in range(turns) for hand in range(hands)]
    caveat = " Sets differ in size, so balance is only near." if turns != lcm(*sizes) else ""
    if extra := slots % len(sets):
        caveat += f" To fill the lists, {counted(extra, 'set is', 'sets are')} asked twice as often as the rest."
    fewest = min(Counter(row.id for each in lists for row in each).values())
    return Lists(lists, f"One person a list gives each question at least {counted(fewest, 'answer')}.{caveat}")


def _sets(rows: Iterable[Row]) -> list[Versions]:
    """Each set's versions, with roles taking turns. A family's sets adjoin, and a story's, so dealing spreads them."""
    numbered: defaultdict[str, list[tuple[int, Row]]] = defaultdict(list)
    seen: Counter[str] = Counter()
    for row in rows:
        numbered[row.set].append((seen[row.item_id], row))
        seen[row.item_id] += 1
    sets = [
        [row for _, row in sorted(each, key=lambda pair: (pair[0], pair[1].role != "trap", pair[1].role))]
        for each in numbered.values()
    ]
    return sorted(sets, key=lambda versions: (versions[0].family, -len(versions), versions[0].story))


def _list(hand: list[Versions], turn: int) -> Iterator[Row]:
    """The pairs of one story show one role: the other version with other numbers would show the difference too."""
    places: dict[object, int] = {}
    roles: dict[object, str] = {}
    alike_together = sorted(hand, key=lambda versions: (-len(versions), [row.role for row in versions]))
    for index, versions in enumerate(alike_together):
        story = (versions[0].pull and versions[0].story) or index
        row = versions[(places.setdefault(story, len(places)) + turn) % len(versions)]
        if roles.setdefault(story, row.role) == row.role:  # they differ only where a pair lacks a version
            yield row
