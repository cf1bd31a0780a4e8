"""A random order in which the members of a set stay far apart."""

import heapq
from collections import deque
from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")

WANTED_DISTANCE = 10
LEAST_DISTANCE = 4  # where a packet is too short even for this, `assign` warns
_JITTERS = (0.6, 0.6, 0.3, 0.3, 0.1, 0.0)


def spread(groups: Sequence[Sequence[T]], random: Random, is_late: Callable[[T], bool]) -> tuple[list[T], int | None]:
    """All members in one order, and the least distance between two of one group (None where no group has two).

    A member that `is_late` comes after the rest of its group.
    """
    total, largest = sum(map(len, groups)), max(map(len, groups), default=0)
    # The largest groups each need a place in every round but the last, which bounds the distance.
    most = (total - sum(len(group) == largest for group in groups)) // max(1, largest - 1)
    wanted = min(WANTED_DISTANCE, most)
    if largest == 1:
        order = random.sample(range(len(groups)), len(groups))
    else:
        tries = (_in_turns(groups, random, jitter) for jitter in _JITTERS)
        far_enough = (tried for tried in tries if (_least_distance(tried) or wanted) >= wanted)
        order = next(far_enough, []) or _largest_first(groups, random, wanted)
    members = [sorted(random.sample(group, len(group)), key=is_late, reverse=True) for group in groups]
    return [members[index].pop() for index in order], _least_distance(order)


def _in_turns(groups: Sequence[Sequence[T]], random: Random, jitter: float) -> list[int]:
    """Each group's members at even steps from a random start, loosened so that the order does not repeat."""
    places = []
    for index, group in enumerate(groups):
        start = random.random()
        for turn in range(len(group)):
            places.append(((turn + start + jitter * (random.random() - 0.5)) / len(group) % 1, index))
    return [index for _, index in sorted(places)]


def _largest_first(groups: Sequence[Sequence[T]], random: Random, distance: int) -> list[int]:
    """Always the fullest group that has rested long enough. This reaches `distance` whenever any order does."""
    ready = [(-len(group), random.random(), index) for index, group in enumerate(groups)]
    heapq.heapify(ready)
    resting: deque[tuple[int, tuple[int, float, int]]] = deque()
    order: list[int] = []
    while ready or resting:
        if resting and (not ready or resting[0][0] <= len(order)):
            heapq.heappush(ready, resting.popleft()[1])
            continue
        left, _, index = heapq.heappop(ready)
        if left < -1:
            resting.append((len(order) + distance, (left + 1, random.random(), index)))
        order.append(index)
    return order


def _least_distance(order: Sequence[int]) -> int | None:
    last: dict[int, int] = {}
    distances = []
    for place, index in enumerate(order):
        if index in last:
            distances.append(place - last[index])
        last[index] = place
    return min(distances, default=None)
