"""Sum and difference."""

from fractions import Fraction
from functools import lru_cache

from itemforge.bank.item import Answer, Role
from itemforge.bank.units import CURRENCY_SIGNS
from itemforge.english.phrasing import answer
from itemforge.generators.family import Axis, Family, Params, Version, Word
from itemforge.generators.model import Model
from itemforge.generators.story import Story

NORM = Model(lambda total, gap, *, smaller, larger: [(smaller + larger, total), (larger - smaller, gap)])
# Reading the gap as the larger thing's own amount. In the control that is what the text says.
SUBTRACTION = Model(lambda total, larger, *, smaller: [(smaller + larger, total)])

_HUNDREDTHS = 100
_FAMOUS = {(110, 100), (11_000, 10_000)}  # totals and gaps, in hundredths
_RANGE = (Fraction(1, _HUNDREDTHS), 10**7)


def _admits(params: Params, story: Story) -> bool:
    gap: int = params["gap"]
    total: int = gap + 2 * params["smaller"]
    # The lure tempts only where the gap is most of the total.
    return 3 * gap >= 2 * total and (total, gap) not in _FAMOUS


@lru_cache(maxsize=65_536)
def _answer(hundredths: int, unit: str) -> Answer:
    return answer(Fraction(hundredths, _HUNDREDTHS), unit)


@lru_cache(maxsize=65_536)  # many stories and wordings share a pair of numbers
def _amounts(total: int, gap: int, unit: str) -> tuple[Answer, Answer, Answer, Answer]:
    """The two givens, the smaller amount, and what subtraction leaves."""
    smaller, rest = NORM.solve(total, gap)["smaller"], SUBTRACTION.solve(total, gap)["smaller"]
    return _answer(total, unit), _answer(gap, unit), _answer(smaller, unit), _answer(rest, unit)


def _pose(params: Params, role: Role, story: Story) -> Version:
    gap = params["gap"]
    both, more, key, rest = _amounts(gap + 2 * params["smaller"], gap, params["unit"])
    small, large = story.words["small"], story.words["large"]
    if role == "trap":
        steps = (
            f"Let the {small} be x, so the {large} is x + {more.text}. Then 2x + {more.text} = {both.text}, "
            f"so 2x = {rest.text} and x = {key.text}."
        )
        return Version({"total": both.text, "gap": more.text}, key, steps, lure=rest)
    if role == "control":
        steps = f"The {large} alone is {more.text}, so the {small} is {both.text} - {more.text} = {rest.text}."
        return Version({"total": both.text, "larger": more.text}, rest, steps, memorised=key)
    calculation = f"({both.value} - {more.value}) / 2"
    return Version({"calculation": calculation}, answer(Fraction(key.value)), f"{calculation} = {key.value}.")


FAMILY = Family(
    name="crt1",
    title="Sum and difference",
    norm="Two amounts add up to T and differ by D, so the smaller is (T - D) / 2.",
    heuristic="Subtraction: the difference is read as the larger amount itself, which gives T - D.",
    control="The larger amount is given outright, so T - D is right and the memorised halving is wrong.",
    measures=(
        "Whether a quick subtraction is checked against the stated relation. The form is famous, so a right answer "
        "may be a recalled method: compare with the control."
    ),
    roles=("trap", "control", "arithmetic"),
    axes={
        "gap": Axis("how much more the larger one is; round values", (), _RANGE, whole=False, scale=_HUNDREDTHS),
        "smaller": Axis("the smaller amount; at most a quarter of the gap", (), _RANGE, whole=False, scale=_HUNDREDTHS),
        "unit": Axis(
            "the currency or measure",
            ("USD",),
            varied=("USD", "EUR", "GBP"),
            labels=(*CURRENCY_SIGNS, "gram", "kilogram", "tonne", "centimetre", "metre", "kilometre", "minute"),
        ),
    },
    slots={
        "total": "both amounts together",
        "gap": "how much more the larger one is (trap)",
        "larger": "the larger amount itself (control)",
        "calculation": "the bare calculation",
    },
    words={
        "large": Word("the dearer or larger thing: singular, no article"),
        "a_large": Word("the same with 'a' or 'an'"),
        "small": Word("the cheaper or smaller thing: singular, no article"),
        "a_small": Word("the same with 'a' or 'an'"),
    },
    texts={"arithmetic": "What is {calculation}?"},
    rules=("Say that the total is for both together.", "Ask for the smaller amount."),
    admits=_admits,
    pose=_pose,
)
