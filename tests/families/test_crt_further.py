"""The further CRT families, played out step by step from their parameters. Each gives (trap's key, control's key)."""

import re
from fractions import Fraction
from itertools import combinations, count, permutations

import pytest

from itemforge.generators.registry import CLASSIC_CRT, family_names
from tests.making import sets_of


def joint_rate(fast, slow):
    together = next(t for t in count(1) if Fraction(t, fast) + Fraction(t, slow) >= 1)
    return together, next(m for m in count(fast) if m - fast == slow - m)


def rank(top, bottom):
    def size(index):
        return next(n for n in count(index + 1) if list(range(n))[::-1].index(index) + 1 == bottom)

    return size(top - 1), size(top)


def repeat_trade(buy, gain, rise, second_gain):
    last = buy + gain + rise + second_gain
    return sum([-buy, buy + gain, -(buy + gain + rise), last]), sum([-buy, buy + gain, -(buy + gain), last])


def down_up(hundreds, fall, rise):
    low = Fraction(hundreds * 100 - hundreds * fall)
    return low + low / 100 * rise, low + hundreds * rise


def workers(agents, each, time, times):
    def needed(allowed):
        return next(n for n in count(1) if n * Fraction(each, time) * allowed >= agents * each * times)

    return needed(time * times), needed(time)


def ratio_share(total, times):
    return (
        next(n for n in range(total) if total - n == times * n),
        next(n for n in range(total) if Fraction(n, total) == Fraction(1, times)),
    )


def snail(goal, gain, slip):
    def turns(up, down):
        turn, height = 1, up
        while height < goal:
            turn, height = turn + 1, height - down + up
        return turn

    return turns(gain, slip), turns(gain - slip, 0)


def average_speed(slow, fast):
    return 14 / (Fraction(7, slow) + Fraction(7, fast)), Fraction(3 * slow + 3 * fast, 6)


def intervals(things, gap):
    places = list(range(0, 10**6, gap))
    return places[:things][-1], places[1:][:things][-1]


def strikes(first, gap, times):
    moments = list(range(0, 10**5, gap))
    timed = moments[:first][-1]
    return moments[: first * times][-1], sum([timed] * times)


def discounts(first, second):
    price = 10_000 - 100 * first
    return 100 - Fraction(price - price // 100 * second, 100), 100 - Fraction(price - 100 * second, 100)


def drying(mass, wet, dry):
    solids = mass - Fraction(mass * wet, 100)
    left = next(m for m in range(mass, 0, -1) if (m - solids) * 100 == m * dry)
    return left, mass - Fraction(mass * (wet - dry), 100)


def age_gap(then, parts, now):
    older, younger = then, then // parts
    while older < now:
        older, younger = older + 1, younger + 1
    return younger, next(age for age in count(1) if age * parts == now)


def handshakes(members):
    return len(list(combinations(range(members), 2))), len(list(permutations(range(members), 2)))


def overtaking(place):
    def after_passing(others):
        line = [*range(1, place + 1), "mover"]
        for _ in range(others):
            at = line.index("mover")
            line[at - 1], line[at] = line[at], line[at - 1]
        return line.index("mover") + 1

    return after_passing(1), after_passing(2)


def all_but(total, some):
    things = set(range(total))
    named = set(range(some))
    return len(things - (things - named)), len(things - named)


@pytest.mark.parametrize("family", [name for name in family_names("crt") if name not in CLASSIC_CRT])
def test_keys_agree_with_playing_it_out(family):
    play = globals()[family.removeprefix("crt-").replace("-", "_")]
    for seed in range(3):
        for trap, control in sets_of(family, 16, seed):
            keys = play(**{name: int(text) for name, text in trap.params.items()})
            assert (Fraction(trap.key.value), Fraction(control.key.value)) == keys, trap.question
            assert Fraction(re.sub(r"[^\d.]", "", trap.key.text)) == keys[0]
            assert 0 < Fraction(trap.lure.value) != keys[0]
            assert control.lure is None
