"""What the families with a stated objective share: picking a clear winner, and stating amounts."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from itemforge.bank.item import Role
from itemforge.bank.numbers import Exact, number_text
from itemforge.bank.units import CURRENCY_SIGNS
from itemforge.english.phrasing import money
from itemforge.generators.axes import choices
from itemforge.generators.family import Axis, Params, Version, Word
from itemforge.generators.story import Story

CLEAR_GAP = Fraction(1, 10)  # of the larger amount, so that no key turns on rounding
PAIRED: tuple[Role, ...] = ("trap", "control", "twin")

STEP = Axis(
    "the round amount of which the others are multiples; give one value that makes them plausible",
    limits=(1, 10**7),
    scale=1,
)
CURRENCY = Word(f"the currency: one of {', '.join(CURRENCY_SIGNS)}", "GBP")
UNIT = Word(f"a currency ({', '.join(CURRENCY_SIGNS)}), or the plural noun that is counted, such as 'tonnes'", "GBP")
EQUAL = Word("says that neither is better; about as long as the other options", "The two are equally good")
THREE = ("first", "second", "third")
NAMES = {label: Word("a singular name as it stands in mid-sentence, such as 'the Alto'") for label in THREE}
NAMED_OPTIONS = {label: Word(f"words.{label}; normally left out", f"{{{label.title()}}}") for label in THREE}
OPTION_RULE = "Options are short, of like length, make sense in any order, and hold no numbers and no reasons."
EXPECTED_RULE = "State the objective, with the word 'expected' or 'average', and that nothing else counts."


class Picks(NamedTuple):
    """The options that the norm and the heuristic pick; None where one has no clear winner."""

    key: str | None
    felt: str | None

    @property
    def agrees(self) -> bool:
        return self.key is not None and self.key == self.felt

    @property
    def conflicts(self) -> bool:
        return None not in self and self.key != self.felt

    def version(
        self, slots: dict[str, str], rationale: str, options: Mapping[str, Word], memorised: str | None = None
    ) -> Version:
        if self.key is None:
            raise ArithmeticError(f"no option is clearly best for {slots}")
        lure = self.felt if self.conflicts else None
        return Version(slots, self.key, rationale, lure, None if memorised == self.key else memorised, tuple(options))


def winner(scores: Mapping[str, Exact | float], margin: Exact | float = CLEAR_GAP) -> str | None:
    """The label with the highest score, if it leads by `margin` of the larger of the top two in size."""
    (label, top), (_, second) = sorted(scores.items(), key=lambda entry: entry[1], reverse=True)[:2]
    return label if top > second and top - second >= margin * max(top, -second) else None


def misleads_only_in_trap(judge: Callable[[Params, Role], Picks], params: Params, roles: tuple[Role, ...]) -> bool:
    return all(judge(params, role).conflicts if role == "trap" else judge(params, role).agrees for role in roles)


def mirrored(value: Exact, pivot: Exact) -> int:
    """The nearest whole number that is at least as far from `pivot` as `value` is, on its other side."""
    return ceil(2 * pivot - value) if value < pivot else floor(2 * pivot - value)


def stated(value: Exact, unit: str) -> str:
    """`value` in a currency, or with its plural noun."""
    return money(value, unit) if unit in CURRENCY_SIGNS else f"{number_text(value)} {unit}"


def currency_faults(story: Story) -> list[str]:
    known = story.words["currency"] in CURRENCY_SIGNS
    return [] if known else [f"words.currency must be one of {', '.join(CURRENCY_SIGNS)}."]


def name_faults(story: Story, names: tuple[str, ...]) -> list[str]:
    distinct = len({story.words[name].strip().casefold() for name in names}) == len(names)
    return [] if distinct else [f"Two of the words {', '.join(names)} are the same. Give each its own."]


def objective_faults(story: Story) -> list[str]:
    """Without a stated objective, a choice under risk is a preference and has no key."""
    return [
        f"text.{role} states no objective. Say that only the expected (or average) amount counts."
        for role, text in story.text.items()
        if "expected" not in text.lower() and "average" not in text.lower()
    ]


def mixed_faults(story: Story, name: str, axis: Axis, unspoken: int) -> Iterator[str]:
    """An axis whose slot is left out at one value cannot mix that value with others: one text serves them all."""
    values = list(choices(axis, story.numbers.get(name), varied=False).values())
    if unspoken in values and len(values) > 1:
        yield f"numbers.{name} mixes {unspoken} with other values. Give [{unspoken}] alone, or leave {unspoken} out."
