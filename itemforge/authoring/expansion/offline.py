"""Growing a family from the stories that come with it, with no model."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from itemforge.authoring.expansion.growing_families import GrowingFamily
from itemforge.bank.item import Item
from itemforge.errors import ItemforgeError
from itemforge.generators.harder.story import under
from itemforge.generators.library import Library
from itemforge.generators.sets import Taken, make_sets


def offline_sets(growing: GrowingFamily, taken: Taken, seed: int, library: Library) -> list[list[Item]]:
    """What the family lacks, or as much of it as the stories give. A shortfall's reason is noted on `growing`."""
    if not library.knows(growing.family):
        growing.setbacks["no stories ship for this family"] += growing.missing
        return []
    sets = list(islice(filter(taken.claim, _candidates(growing, seed, library)), growing.missing))
    growing.setbacks["its built-in stories are used up"] += growing.missing - len(sets)
    return sets


def _candidates(growing: GrowingFamily, seed: int, library: Library) -> Iterator[list[Item]]:
    """Situations that the bank lacks, then new numbers for any. A story that reviewers rejected is not used again."""
    bound_stories = library.examples(growing.family)
    used = {trap.story for trap in growing.traps}
    spoilt = {trap.story for trap in growing.traps if trap.set in growing.rejected}
    if growing.harder:
        bound_stories = [harder for story in bound_stories if (harder := under(story, growing.harder))]
        if not bound_stories:
            return
    most = sum(bound_story.most_items(False) for bound_story in bound_stories)
    sets = make_sets(bound_stories, most, seed=seed, with_controls=True)
    with suppress(ItemforgeError):  # that count is only an upper bound
        for index, members in enumerate(sets):
            if members[0].story not in (used if index < len(bound_stories) else spoilt):
                yield members
