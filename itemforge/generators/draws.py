"""Walking through everything that one story can say, in a seeded order and without repeats."""

from collections.abc import Iterator
from itertools import islice
from math import inf, prod
from time import process_time

from msgspec import Struct

from itemforge.generators.bound_story import BoundStory
from itemforge.generators.chance import Chance
from itemforge.generators.family import Params

# A grid may hold billions of points. This many refusals in a row mean that the ranges and guards do not meet.
MAX_REFUSALS = 50_000
TRIAL_DRAWS = 6
TRIAL_SECONDS = 10


class Draw(Struct, gc=False):
    params: Params
    stored: dict[str, str]
    wording: str


def draws(bound_story: BoundStory, seed: int, varied: bool, deadline: float = inf) -> Iterator[Draw]:
    """Each admitted point of the story's grid in each wording. All numbers are used before any comes again.

    It gives up at a refusal once the process has used `deadline` seconds.
    """
    wordings, count, admits = list(bound_story.wordings), len(bound_story.wordings), bound_story.admits
    for lap in range(count):
        # Every lap takes the same path, so that adding `lap` gives each point a wording that it has not had.
        offset_below = Chance(bound_story.id, seed, "wording").below
        refusals = 0
        for params, stored in points(bound_story, seed, varied):
            if admits(params):
                refusals = 0
                yield Draw(params, stored, wordings[(offset_below(count) + lap) % count])
            elif (refusals := refusals + 1) == MAX_REFUSALS:
                break
            elif deadline < inf and process_time() > deadline:
                return


def points(bound_story: BoundStory, seed: int, varied: bool) -> Iterator[tuple[Params, dict[str, str]]]:
    """Each point of the story's grid, admitted or not: its values, and the same as an item stores them."""
    grid, read = bound_story.reader(varied)
    first = {name: next(iter(values)) for name, values in grid.items()}
    axes = [(name, list(values), len(values)) for name, values in grid.items() if len(values) > 1]
    for point in Chance(bound_story.id, seed).permutation(prod(count for _, _, count in axes)):
        stored = first.copy()
        for name, texts, count in axes:
            stored[name] = texts[point % count]
            point //= count
        yield read(tuple(stored.values())), stored


def trials(bound_story: BoundStory) -> list[Draw]:
    """A few draws on which to check a story."""
    return list(islice(draws(bound_story, 0, bound_story.story.varied, process_time() + TRIAL_SECONDS), TRIAL_DRAWS))
