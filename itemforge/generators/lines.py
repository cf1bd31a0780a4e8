"""A run's sets as JSON Lines. A long run is rendered on several cores, and gives the same bytes."""

import sys
from collections import deque
from collections.abc import Generator
from contextlib import closing
from functools import partial

import msgspec

from itemforge.files.parallel import cores, ordered_map
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.family import Value
from itemforge.generators.sets import Marks, Rounds, Taken

Encoded = tuple[str, bytes]  # a set's story, and its lines
_Offer = tuple[Marks, Encoded]

_LONG_RUN = 20_000  # below this, starting workers costs more than it saves
_MOST_TAKEN = 5_000  # while one story's sets are passed over, those of the others pile up in memory
_TASK_SETS = 1100


def encoded_sets(rounds: Rounds, taken: Taken, start: int = 0) -> Generator[Encoded, None, None]:
    encode, makers = msgspec.json.Encoder().encode_lines, rounds.makers

    def offer(maker: int, place: int = 0) -> _Offer | None:
        made = makers[maker].offer(rounds.roles, place)
        return (made[0], (makers[maker].bound_story.id, encode(made[1]))) if made else None

    # The order of a set's options depends on its place in the run, which a worker cannot know.
    if rounds.n < _LONG_RUN or rounds.family.options or taken.size > _MOST_TAKEN:
        yield from rounds.chosen([partial(offer, maker) for maker in range(len(makers))], taken, start)
        return

    # A story stays with one worker, which holds its place. Stories with like ranges go together, and so share draws.
    ranked = sorted(range(len(makers)), key=lambda maker: _middle(makers[maker].bound_story))
    workers = cores()
    groups = [ranked[len(ranked) * n // workers : len(ranked) * (n + 1) // workers] for n in range(workers)]
    each = max(1, _TASK_SETS // len(groups[-1]))

    def batch(task: int) -> bytes:
        offers = {maker: [offer(maker) for _ in range(each)] for maker in groups[task % workers]}
        return msgspec.msgpack.encode(offers)  # far quicker than pickling

    waiting = [deque[_Offer | None]() for _ in makers]

    def next_offer(maker: int, place: int) -> _Offer | None:
        while not waiting[maker]:
            for other, offers in msgspec.msgpack.decode(next(batches)).items():
                waiting[other].extend(offers)
        return waiting[maker].popleft()

    with closing(ordered_map(batch, range(sys.maxsize), in_turn=True)) as batches:
        yield from rounds.chosen([partial(next_offer, maker) for maker in range(len(makers))], taken)


def _middle(bound_story: BoundStory) -> list[tuple[str, Value]]:
    """The value in the middle of each of its axes."""
    return [(name, list(values.values())[len(values) // 2]) for name, values in bound_story.grid(False).items()]
