"""Growing a family from the stories that ship, with no model."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from itemforge.authoring.expansion.plots import Plot
from itemforge.bank.item import Item
from itemforge.errors import ItemforgeError
from itemforge.generators.library import Library
from itemforge.generators.registry import is_known
from itemforge.generators.sets import Taken, make_sets


def offline_sets(plot: Plot, taken: Taken, seed: int) -> list[list[Item]]:
    """What the family lacks, or as much of it as the stories give. The plot hears why where that falls short."""
    if not is_known(plot.family):
        plot.setbacks["no stories ship for this family"] += plot.missing
        return []
    sets = list(islice(filter(taken.claim, _candidates(plot, seed)), plot.missing))
    plot.setbacks["its built-in stories are used up"] += plot.missing - len(sets)
    return sets


def _candidates(plot: Plot, seed: int) -> Iterator[list[Item]]:
    """Situations that the bank lacks, then new numbers for any. A story that reviewers rejected is not used again."""
    scripts = [script for script in Library().scripts(plot.family).values() if not script.story.varied]
    used = {trap.story for trap in plot.traps}
    spoilt = {trap.story for trap in plot.traps if trap.set in plot.rejected}
    sets = make_sets(scripts, sum(script.most_items(False) for script in scripts), seed=seed, with_controls=True)
    with suppress(ItemforgeError):  # that count is only an upper bound
        for index, members in enumerate(sets):
            if members[0].story not in (used if index < len(scripts) else spoilt):
                yield members
