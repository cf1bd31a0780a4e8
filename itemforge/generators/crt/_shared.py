"""Words and checks that several CRT families need."""

from itemforge.bank.units import UNITS
from itemforge.generators.family import Word
from itemforge.generators.story import Story

TIME_UNIT = Word("the unit of time, singular, such as 'minute'")
SHARES = {2: "half", 3: "a third", 4: "a quarter", 5: "a fifth", 6: "a sixth", 9: "a ninth"}

_TIME_UNITS = [name for name, unit in UNITS.items() if unit.dimension in ("time", "calendar")]


def time_unit_faults(story: Story) -> list[str]:
    return [] if story.words["unit"] in _TIME_UNITS else [f"words.unit must be one of {', '.join(_TIME_UNITS)}."]
