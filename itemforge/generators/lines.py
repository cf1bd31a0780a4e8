"""A run's sets as JSON Lines. A long run is rendered on several cores, and gives the same bytes."""

import sys
from collections import deque
from collections.abc import Generator
from contextlib import closing
from functools import partial
from math import lcm

import msgspec

from itemforge.files.parallel import MAX_WORKERS, ordered_map
from itemforge.generators.sets import Marks, Rounds, Taken

Encoded = tuple[str, bytes]  # a set's story, and its lines
_Offer = tuple[Marks, Encoded]

_LONG_RUN = 20_000  # below this, starting workers costs more than it saves
_MOST_TAKEN = 5_000  # while one story's sets are passed over, those of the others pile up in memory
_BATCH = 32  # sets from each story in one task
_GROUPS = lcm(*range(1, MAX_WORKERS + 1))  # so that a story's tasks all go to the worker that holds its place


def encoded_sets(rounds: Rounds, taken: Taken, start: int = 0) -> Generator[Encoded, None, None]:
    encode, makers = msgspec.json.Encoder().encode_lines, rounds.makers

    def offer(maker: int, place: int = 0) -> _Offer | None:
        made = makers[maker].offer(rounds.roles, place)
        return (made[0], (makers[maker].bound_story.id, encode(made[1]))) if made else None

    # The order of a set's options depends on its place in the run, which a worker cannot know.
    if rounds.n < _LONG_RUN or rounds.family.options or taken.size > _MOST_TAKEN:
        yield from rounds.chosen([partial(offer, maker) for maker in range(len(makers))], taken, start)
        return

    def batch(task: int) -> list[tuple[int, list[_Offer | None]]]:
        group = range(task % _GROUPS, len(makers), _GROUPS)
        return [(maker, [offer(maker) for _ in range(_BATCH)]) for maker in group]

    waiting = [deque[_Offer | None]() for _ in makers]

    def next_offer(maker: int, place: int) -> _Offer | None:
        while not waiting[maker]:
            for other, offers in next(batches):
                waiting[other].extend(offers)
        return waiting[maker].popleft()

    with closing(ordered_map(batch, range(sys.maxsize))) as batches:
        yield from rounds.chosen([partial(next_offer, maker) for maker in range(len(makers))], taken)
