"""A few sets that show a story at both ends of each of its ranges, where a slip in its words most often shows."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice
from time import process_time

import msgspec
from msgspec.structs import replace

from itemforge.bank.item import Item
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.draws import TRIAL_SECONDS, Draw, draws
from itemforge.generators.harder.story import under
from itemforge.generators.harder.suiting import declared_words, each_alone, words_for
from itemforge.generators.sets import SetMaker

_SAMPLE = 100  # draws from which to look for the ends
_MOST_STEPS = 200  # from an end of a range, in search of a value that the guards admit
_MOST_LABELS = 6  # an axis with more words than this only varies the scenery

Feature = tuple[str, str]
"""An axis and one of its values as stored; or "" and a wording."""


def sets_at_ends(bound_story: BoundStory) -> list[list[Item]]:
    """Whole sets that between them have each number at its lowest and highest, each case and each wording.

    An end is the furthest value found that the guards admit. The set with the smallest numbers comes first.
    """
    maker = SetMaker(bound_story, 0, bound_story.story.varied)
    grids = (True,) if bound_story.story.varied else (False, True)
    pool = [draw for varied in grids for draw in _candidates(bound_story, varied)]
    made = [(_features(draw), members) for draw in pool if (members := maker.members(draw, bound_story.roles, None))]
    wanted = _wanted({feature for features, _ in made for feature in features})
    chosen = []
    while wanted:
        features, members = max(made, key=lambda one: len(one[0] & wanted))
        wanted -= features
        chosen.append(members)
    return sorted(chosen, key=lambda members: [_number(text) or 0 for text in members[0].params.values()])


def harder_sets(bound_story: BoundStory) -> list[list[Item]]:
    """A set for each variation that suits the story, at its highest setting."""
    stories = filter(None, (under(bound_story, settings) for settings in each_alone(words_for(bound_story))))
    return [members for story in stories for members in islice(_sets(story), 1)]


def harder_entries(bound_story: BoundStory) -> list[tuple[str, str]]:
    """Each entry of `[harder]` that its items can draw on, by name. No sample of items would show them all."""
    table = msgspec.to_builtins(replace(declared_words(bound_story), unsuited={}))
    return list(_entries("harder", table)) if each_alone(words_for(bound_story)) else []


def _entries(name: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | list | tuple):
        for part, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _entries(f"{name}.{part}", inner)
    else:
        yield name, str(value)


def _sets(bound_story: BoundStory) -> Iterator[list[Item]]:
    maker = SetMaker(bound_story, 0, varied := bound_story.story.varied)
    for draw in draws(bound_story, 0, varied, process_time() + TRIAL_SECONDS):
        if members := maker.members(draw, bound_story.roles, None):
            yield members


def _candidates(bound_story: BoundStory, varied: bool) -> Iterator[Draw]:
    """Draws with every number pushed to one end, then with one number pushed, then as they come."""
    sample = list(islice(draws(bound_story, 0, varied, process_time() + TRIAL_SECONDS), _SAMPLE))
    rising = {
        name: sorted(values, key=Fraction)
        for name, values in bound_story.grid(varied).items()
        if all(_number(text) is not None for text in values)
    }
    for step in (1, -1):
        ends = {name: texts[::step][:_MOST_STEPS] for name, texts in rising.items()}
        for draw in sample[:10]:
            yield _pushed(bound_story, _pushed(bound_story, draw, ends), ends)  # one number may have held another back
            yield from (_pushed(bound_story, draw, {name: texts}) for name, texts in ends.items())
    yield from sample
    yield from (Draw(draw.params, draw.stored, wording) for draw in sample[:1] for wording in bound_story.wordings)


def _pushed(bound_story: BoundStory, draw: Draw, ends: Mapping[str, list[str]]) -> Draw:
    """`draw` with each of these axes in turn at the first of its values that the guards admit."""
    for name, texts in ends.items():
        for text in texts:
            if (params := bound_story.read_params(stored := draw.stored | {name: text})) is not None:
                draw = Draw(params, stored, draw.wording)
                break
    return draw


def _features(draw: Draw) -> set[Feature]:
    return {*draw.stored.items(), ("", draw.wording)}


def _wanted(found: set[Feature]) -> set[Feature]:
    wanted: set[Feature] = set()
    for axis in {name for name, _ in found}:
        texts = [text for name, text in found if name == axis]
        if axis and all(_number(text) is not None for text in texts):
            wanted |= {(axis, min(texts, key=Fraction)), (axis, max(texts, key=Fraction))}
        elif not axis or len(texts) <= _MOST_LABELS:
            wanted |= {(axis, text) for text in texts}
    return wanted


def _number(text: str) -> Fraction | None:
    try:
        return Fraction(text)
    except (ValueError, ZeroDivisionError):
        return None
