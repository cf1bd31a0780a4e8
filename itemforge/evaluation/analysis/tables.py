"""The statistics of items, pairs and plans as tables."""

from collections.abc import Sequence

from itemforge.evaluation.analysis.flags import MEANINGS, SIGNS_OF_ERROR, Flag
from itemforge.evaluation.analysis.items import ItemStatistics
from itemforge.evaluation.analysis.pairs import PairStatistics
from itemforge.evaluation.analysis.planning import Goal, Plan
from itemforge.evaluation.report.statistics import Estimate
from itemforge.evaluation.report.table import Cell, Table
from itemforge.files.printable import excerpt


def items_table(items: Sequence[ItemStatistics]) -> Table:
    rows: list[tuple[Cell, ...]] = [
        (
            *(item.id, item.family, item.role, item.set, item.condition, item.replies, item.respondents),
            *map(_share, (item.correct, item.intuitive, item.lure_pull)),
            *(item.discrimination, item.difficulty, item.slope, item.scale, item.seconds, _names(item.flags)),
            excerpt(item.question, 240),
        )
        for item in items
    ]
    columns = (
        *("Item", "Family", "Role", "Set", "Condition", "Replies", "Respondents", "Correct", "Intuitive", "Lure pull"),
        *("Discrimination", "Difficulty", "Slope", "Scale", "Seconds", "Flags", "Question"),
    )
    return Table("items", "Items", "An empty cell is what the replies cannot show.", columns, rows, 1)


def flags_table(items: Sequence[ItemStatistics]) -> Table:
    flagged = [(item, flag) for item in items for flag in item.flags]
    flagged.sort(key=lambda pair: (not any(flag.name in SIGNS_OF_ERROR for flag in pair[0].flags), pair[0].id))
    rows = [(one.id, flag.name, flag.evidence, excerpt(one.key), excerpt(one.question, 240)) for one, flag in flagged]
    note = " ".join(f"{name.capitalize()}: {MEANINGS[name]}" for name in dict.fromkeys(row[1] for row in rows))
    return Table("flags", "Flags", note, ("Item", "Flag", "Evidence", "Key", "Question"), rows, 1)


def pairs_table(pairs: Sequence[PairStatistics]) -> Table:
    rows = [(one.set, one.family, one.replies, _share(one.unread), one.shift, _names(one.flags)) for one in pairs]
    note = "One pair's shift is a rough figure: `report` tests a family's."
    return Table("pairs", "Pairs", note, ("Set", "Family", "Replies", "Unread", "Shift", "Flags"), rows, 1)


def plan_table(plans: Sequence[Plan], goal: Goal) -> Table:
    rows = [
        (one.items, "people" if one.people else "models", one.measure, goal.size, *one[2:5], _share(one.power))
        for one in plans
    ]
    designs = {
        True: "People: two groups, in which everybody answers `Each` of the same stories. The difference is assumed to "
        f"vary between stories with an SD of {100 * goal.story_variance**0.5:g} points.",
        False: "Models: `Each` replies to every story from both runs, or to both versions of a pair.",
    }
    note = " ".join(dict.fromkeys(designs[bool(one.people)] for one in plans))
    columns = ("Items", "For", "Measure", "Difference", "Stories", "People per group", "Each", "Power")
    return Table("plan", f"To find a difference of {goal.difference:g} points", note, columns, rows, 3)


def _share(value: float | None) -> Estimate | None:
    return None if value is None else Estimate(value)


def _names(flags: Sequence[Flag]) -> str:
    return "; ".join(flag.name for flag in flags)
