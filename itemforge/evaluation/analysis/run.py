"""A whole analysis of scores files."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from itemforge.evaluation.analysis import irt, reliability, tables
from itemforge.evaluation.analysis.flags import FEWEST_FOR_CORRELATION, FEWEST_ON_ITEM
from itemforge.evaluation.analysis.items import ItemStatistics, common_statistics, keyed_items
from itemforge.evaluation.analysis.pairs import PairStatistics, pair_statistics
from itemforge.evaluation.analysis.pilot import Pilot, Respondents, count_respondents, pilot_of
from itemforge.evaluation.analysis.planning import Goal, plans
from itemforge.evaluation.report.results import conditions_of, gathered, load, reading_order
from itemforge.evaluation.report.table import Table
from itemforge.files.printable import counted

_MOST_NAMED = 4


class Analysis(NamedTuple):
    on: Respondents  # whose replies the items are judged on
    extent: str  # how many those are
    items: dict[str, ItemStatistics]
    notes: list[str]  # what was left out, and what could not be estimated and why
    tables: dict[str, Table]  # only those that the scores can fill
    unfilled: list[str]  # the names of the others

    @property
    def flagged(self) -> str:
        """A sentence on how many items have which flags."""
        flags = Counter(flag.name for item in self.items.values() for flag in item.flags)
        items = counted(sum(bool(item.flags) for item in self.items.values()), "item")
        by_name = ", ".join(f"{name} {count:,}" for name, count in flags.most_common())
        return f"Flagged: {items} ({by_name})." if flags else "No item is flagged."


def analyse(
    scores: Iterable[Path], *, on: Respondents | None = None, conditions: Sequence[str] = (), goal: Goal | None = None
) -> Analysis:
    """How well the items of these scores files measure, and what a study of them needs. Nothing is written.

    Items are judged `on` people or on models, by default whichever are more, and under `conditions`, by default each
    family's commonest.
    """
    (goal := goal or Goal()).check()
    pilot = pilot_of(load(scores), on, conditions)
    items, pairs, unfitted = all_statistics(pilot, with_2pl=True)
    by_id = {item.id: item for item in items}
    found, unplanned = plans(pilot, goal)
    made = {
        table.name: table
        for table in (
            tables.items_table(items),
            tables.flags_table(items),
            tables.pairs_table(pairs),
            reliability.reliability(pilot, by_id),
            reliability.agreement(pilot),
            reliability.consistency(pilot.people + pilot.models),
            tables.plan_table(found, goal),
        )
    }
    notes = [
        *_left_out(pilot),
        *_unestimated(items, made),
        *_by_reason("No difficulty or slope (2PL)", unfitted),
        *_by_reason("No plan", unplanned),
    ]
    filled = {name: table for name, table in made.items() if table.rows}
    return Analysis(pilot.on, _extent(pilot), by_id, notes, filled, [*made.keys() - filled])


def all_statistics(
    pilot: Pilot, *, with_2pl: bool
) -> tuple[list[ItemStatistics], list[PairStatistics], dict[str, str]]:
    """Every item, family by family; every pair; and why a scale has no 2PL fit. A pair's flags stand on its trap."""
    items, unfitted = keyed_items(pilot, with_2pl=with_2pl)
    pairs = list(pair_statistics(pilot.replies))
    flags = {(pair.family, pair.set, "trap"): pair.flags for pair in pairs}
    for version in (common_statistics(replies) for replies in pilot.items.values() if replies[0].pull):
        items.append(version._replace(flags=flags.get((version.family, version.set, version.role), ())))
    items.sort(key=lambda item: (reading_order(item.family), item.set or item.id, item.role != "trap", item.id))
    return items, pairs, unfitted


def _extent(pilot: Pilot) -> str:
    count = count_respondents(pilot.replies)
    who = counted(count, "person", "people") if pilot.on == "people" else counted(count, "model")
    conditions = ", ".join(conditions_of(pilot.replies))
    replies, items = counted(len(pilot.replies), "reply", "replies"), counted(len(pilot.items), "item")
    return f"{replies} by {who} to {items}, under {conditions}."


def _left_out(pilot: Pilot) -> Iterator[str]:
    same, other = (pilot.people, pilot.models) if pilot.on == "people" else (pilot.models, pilot.people)
    if other:
        kind = "models" if pilot.on == "people" else "people"
        yield f"Items are judged on the replies of {pilot.on}. To judge them on those of {kind}, add --on {kind}."
    if (count := len(same) - len(pilot.replies)) > 0:
        yield f"Items are not judged on {counted(count, 'reply', 'replies')} under other conditions: see --condition."
    if pilot.outdated:
        yield (
            f"Left out: {counted(pilot.outdated, 'reply', 'replies')} to another wording or key than the item has in "
            "the last file that holds it."
        )
    people = sum(one.excluded_people for one in pilot.people)
    replies = sum(one.excluded_replies for one in pilot.people)
    if people or replies:
        yield (
            f"`score` left out {counted(people, 'person', 'people')} for failed attention checks, and "
            f"{counted(replies, 'reply', 'replies')} as seen before."
        )
    if unclear := sum(reply.outcome == "unclear" for reply in pilot.replies):
        yield (
            f"Still unclear, and so in shares but in no correlation or fit: {counted(unclear, 'reply', 'replies')}. "
            "Decide them with `itemforge code`."
        )


def _unestimated(items: Sequence[ItemStatistics], made: Mapping[str, Table]) -> Iterator[str]:
    traps = [item for item in items if item.role == "trap" and item.correct is not None]
    if count := sum(item.discrimination is None for item in traps):
        yield (
            f"No discrimination for {count:,} of {counted(len(traps), 'trap')}: it takes {FEWEST_FOR_CORRELATION} "
            f"respondents who answer several traps, {FEWEST_ON_ITEM} of them on this one, some right and some wrong. "
            "Without it, a wrong key shows only where most replies agree."
        )
    if count := sum(item.replies < 24 for item in traps):
        yield f"No test for a ceiling in {counted(count, 'trap')}: it takes 24 replies."
    fitted = {item.scale for item in traps if item.difficulty is not None}
    if count := sum(item.difficulty is None and item.scale in fitted for item in traps):
        yield (
            f"No difficulty or slope (2PL) for {counted(count, 'trap')}: it takes {irt.FEWEST_PER_ITEM} respondents, "
            "some right and some wrong."
        )
    reason = f"it takes {FEWEST_FOR_CORRELATION} respondents who differ on its traps, and more if each answers few"
    yield from _by_reason("No alpha", {str(row[0]): reason for row in made["reliability"].rows if row[3] is None})
    if not made["agreement"].rows:
        yield "No agreement between people and models: it takes replies by both to the same traps."
    reason = f"it takes {reliability.FEWEST_STORIES_TO_AGREE} stories, on which the results of both sides vary"
    yield from _by_reason("No agreement", {f"{r[1]} ({r[0]})": reason for r in made["agreement"].rows if r[6] is None})
    if not made["consistency"].rows:
        yield "No consistency: it takes repeated replies to a prompt, as from `run --repeats`."


def _by_reason(what: str, reasons: Mapping[str, str]) -> Iterator[str]:
    for reason, own in gathered(reasons, reasons.__getitem__).items():
        more = f" and {len(own) - _MOST_NAMED:,} more" if len(own) > _MOST_NAMED else ""
        yield f"{what} for {', '.join(own[:_MOST_NAMED])}{more}: {reason}."
