"""The classic keys, found again from the text by searches and simulations that share nothing with the generators."""

import re
from fractions import Fraction

import pytest

from itemforge.generators.draws import draws
from itemforge.generators.library import Library
from tests.making import sets_of

EITHER_SHAPE = pytest.mark.parametrize("varied", [False, True])


def numbers(text):
    return [Fraction(n.replace(",", "")) for n in re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?", text)]


def value(answer):
    (written,) = numbers(answer.text)
    assert written == Fraction(answer.value)
    return written


@EITHER_SHAPE
def test_sum_and_difference_by_dealing_out_coins(varied):
    for trap, control, arithmetic in sets_of("crt1", 160, seed=3, varied=varied):
        gap, total = (int(n * 100) for n in sorted(numbers(trap.question)))
        small, large = 0, gap
        while small + large < total:
            small, large = small + 5, large + 5
        assert small + large == total
        assert value(trap.key) == value(arithmetic.key) == value(control.memorised) == Fraction(small, 100)
        assert sorted(numbers(control.question)) == sorted(numbers(trap.question))
        assert value(trap.lure) == value(control.key) == Fraction(total - gap, 100)
        assert gap > total / 2


def time_to_finish(agents, outputs, time_for_one):
    clock, progress = 0, [Fraction(0)] * agents
    while sum(map(int, progress)) < outputs:
        clock, progress = clock + 1, [done + 1 / time_for_one for done in progress]
    return clock


@EITHER_SHAPE
def test_parallel_work_by_running_the_clock(varied):
    for trap, control, arithmetic in sets_of("crt2", 66, seed=3, varied=varied):
        words = Library().find("crt2", trap.story).story.words
        for item in (trap, control):
            (time,) = map(int, re.findall(rf"(\d+) {words['unit']}s", item.question))
            crews = sorted(map(int, re.findall(rf"(\d+) (?:such |equally fast )?{words['agents']}", item.question)))
            batches = sorted(map(int, re.findall(rf"(\d+) {words['outputs']}", item.question)))
            assert value(item.key) == time_to_finish(crews[1], batches[1], Fraction(time * crews[0], batches[0]))
        assert value(trap.lure) == value(control.key) != value(trap.key)
        assert value(control.memorised) == value(arithmetic.key) == value(trap.key)
        assert len({crews[0], time, batches[0]}) == (2 if varied else 1)


@EITHER_SHAPE
def test_growth_by_growing(varied):
    shares = {"half": 2, "a third": 3, "a quarter": 4, "a ninth": 9}
    seen = set()
    for trap, control, arithmetic in sets_of("crt3", 200, seed=3, varied=varied):
        period = int(re.search(r"every (\d*)", trap.question, re.IGNORECASE)[1] or 1)
        full = int(max(numbers(trap.question)))
        (parts,) = (n for word, n in shares.items() if f"{word} of" in trap.question)
        factor = 3 if "triples" in trap.question else 2
        growing, steady = {0: 1}, {0: 0}
        for time in range(period, full + 1, period):
            growing[time] = growing[time - period] * factor
        for time in range(1, full + 1):
            steady[time] = steady[time - 1] + 7
        assert [t for t, size in growing.items() if size * parts == growing[full]] == [value(trap.key)]
        assert [t for t, size in steady.items() if size * parts == steady[full]] == [value(control.key)]
        assert value(trap.lure) == value(control.key) != value(trap.key)
        assert value(control.memorised) == value(arithmetic.key) == value(trap.key)
        assert re.search("nothing|zero", control.question) and "same amount" in control.question
        assert growing[full] <= 2**30
        seen.add((period > 1, factor, parts))
    assert seen >= {(True, 3, 9), (True, 2, 4), (True, 3, 3)} if varied else seen == {(False, 2, 2)}


@pytest.mark.parametrize(
    ("family", "famous"),
    [("crt1", {"gap": "100", "smaller": "5"}), ("crt2", {"n": "5"}), ("crt3", {"steps": "24", "period": "2"})],
)
def test_the_famous_numbers_never_come(family, famous):
    bound_stories = [
        s for s in Library().bound_stories(family).values() if family != "crt1" or "guitar" in s.id or "easel" in s.id
    ]
    drawn = [draw.stored for bound_story in bound_stories for draw in draws(bound_story, 0, varied=family == "crt3")]
    assert drawn
    assert not any(famous.items() <= stored.items() for stored in drawn)


@pytest.mark.parametrize(
    ("family", "least"), [pytest.param("crt1", 250_000, marks=pytest.mark.slow), ("crt2", 10_000), ("crt3", 1_500)]
)
def test_there_are_enough_distinct_items(family, least):
    traps = [members[0] for members in sets_of(family, least)]
    assert len({trap.question for trap in traps}) == least
    assert len({trap.story for trap in traps[:60]}) == 60
    assert len({trap.wording for trap in traps}) >= 6
