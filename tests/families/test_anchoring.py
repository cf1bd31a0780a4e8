"""Anchoring: totals counted again, term by term, from the numbers in the text."""

import re

from itemforge.generators.library import Library
from itemforge.generators.sets import make_sets


def numbers(text):
    return [int(number.replace(",", "")) for number in re.findall(r"\d+(?:,\d{3})*", text)]


def counted(form, a, c, b=0, d=0):
    if form == "product":
        return sum(d for _ in range(a) for _ in range(b) for _ in range(c))
    total, term = 0, a
    for _ in range(c):
        total, term = total + term, term + (b if form == "series" else term)
    return total


def test_keys_are_exact_and_the_anchors_pull_opposite_ways():
    bound_stories = Library().bound_stories("anchoring")
    for seed in range(6):
        for high, control, low in make_sets(bound_stories.values(), 16, seed=seed, with_controls=True):
            slots = re.findall(r"\{([abcd])\}", bound_stories[high.story].story.text["trap"])
            total = counted(high.params["form"], **dict(zip(slots, numbers(control.question), strict=True)))
            assert {int(item.key.value) for item in (high, control, low)} == {total}
            assert control.lure is None
            pairs = zip(numbers(high.question), numbers(low.question), strict=True)
            ((above, below),) = [(one, other) for one, other in pairs if one != other]
            assert below < 0.7 * total < 1.3 * total < above
            assert abs(2 * int(high.lure.value) - total - above) <= 1
            assert abs(2 * int(low.lure.value) - total - below) <= 1
            assert re.sub(r"[\d,]", "", high.question) == re.sub(r"[\d,]", "", low.question)
