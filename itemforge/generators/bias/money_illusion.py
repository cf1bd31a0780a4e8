"""Two sums that change by different percentages, where prices change too."""

from fractions import Fraction

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.generators.bias._contenders import PLACE_OPTIONS, leader, leads
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story

_MARGIN = Fraction(1015, 1000)
_MIN_GAP = 3  # points between the two changes in money, so that the larger one tempts


def _changes(params: Params, role: Role) -> dict[str, tuple[int, int]]:
    """The percentage changes in money and in prices, by place."""
    larger = params["larger"], params["larger"] - params["larger_lead"]
    smaller = params["smaller"], larger[1] if role == "control" else params["smaller"] - params["smaller_lead"]
    first, second = (larger, smaller) if params["larger_is"] == "first" else (smaller, larger)
    return {"first": first, "second": second}


def _admits(params: Params, story: Story) -> bool:
    changes = _changes(params, "trap")
    powers = {place: Fraction(100 + money, 100 + prices) for place, (money, prices) in changes.items()}
    best, level = leader(powers), params["larger_lead"] == params["smaller_lead"] == 0
    return bool(
        params["larger"] - params["smaller"] >= _MIN_GAP
        and all(money and prices for money, prices in changes.values())  # "rose by 0%" reads badly
        and (level if params["case"] == "level" else best != params["larger_is"] and leads(powers, _MARGIN))
    )


def _moved(points: int) -> str:
    return f"{'rose' if points > 0 else 'fell'} by {abs(points)}%"


def _pose(params: Params, role: Role, story: Story) -> Version:
    changes = _changes(params, role)
    slots: dict[str, str] = {}
    powers, steps = {}, []
    for place, (money, prices) in changes.items():
        top, bottom = Fraction(100 + money, 100), Fraction(100 + prices, 100)
        powers[place] = Fraction(top) / bottom
        slots |= {f"{place}_money": _moved(money), f"{place}_prices": _moved(prices)}
        result = "1" if top == bottom else f"about {number_text(powers[place], 3)}"
        steps.append(f"For {story.words[place]}, {number_text(top, 2)} / {number_text(bottom, 2)} is {result}.")
    key, nominal = leader(powers), leader({place: Fraction(money) for place, (money, _) in changes.items()})
    picks = "They are still level." if key == "same" else f"That puts {story.words[key]} ahead."
    return Version(
        slots,
        key,
        " ".join(["Buying power is multiplied by the change in money over the change in prices.", *steps, picks]),
        lure=None if nominal == key else nominal,
        options=("first", "second", "same"),
    )


FAMILY = PythonFamily(
    name="money-illusion",
    title="Money illusion",
    norm="From equal buying power, the larger (1 + g) / (1 + i) buys more, for a change g in money and i in prices.",
    heuristic="Nominal thinking: the larger g is taken to be better.",
    control="Prices change by the same percentage for both, so the larger g does buy more.",
    measures=(
        "Whether stated price changes are used in comparing buying power. It does not ask who is happier or what is "
        "fair, where people show the effect most."
    ),
    axes={
        "larger": Axis("the larger change in money, in per cent", range(4, 15), (-20, 60), scale=1),
        "smaller": Axis("the smaller change in money, at least 3 points lower", range(-2, 6), (-30, 50), scale=1),
        "larger_lead": Axis("points by which the larger change beats its prices", range(-5, 2), (-20, 20), scale=1),
        "smaller_lead": Axis("the same for the smaller change", range(-1, 4), (-20, 20), scale=1),
        "case": Axis("in the trap the smaller change buys more, or both leads are 0", ("reversed", "level")),
        "larger_is": Axis("who has the larger change in money", ("first", "second")),
    },
    slots={
        f"{place}_{what}": f"how the {place} one's {what} changed, such as 'rose by 6%' or 'fell by 1%'"
        for place in ("first", "second")
        for what in ("money", "prices")
    },
    words={
        "first": Word("one person, body or period, as it reads inside a sentence, such as 'the town library'"),
        "second": Word("the other, in the same form"),
    },
    options={
        "first": PLACE_OPTIONS["first"],
        "second": PLACE_OPTIONS["second"],
        "same": Word("says that they are level, at about the length of the names", "They are level"),
    },
    rules=(
        "Say that the two sums bought the same at the start, and make all changes cover the same length of time.",
        "The prices are those of what each one buys. The text must still read well if they change alike for both.",
        "Ask which can buy more at the end. Never ask who is happier, or say 'real terms' or 'inflation-adjusted'.",
    ),
    admits=_admits,
    pose=_pose,
)
