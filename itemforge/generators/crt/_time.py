"""The check shared by families whose stories name a unit of time."""

from itemforge.bank.units import UNITS
from itemforge.generators.story import Story

_TIME_UNITS = [name for name, unit in UNITS.items() if unit.dimension in ("time", "calendar")]


def time_unit_faults(story: Story) -> list[str]:
    return [] if story.words["unit"] in _TIME_UNITS else [f"words.unit must be one of {', '.join(_TIME_UNITS)}."]
