"""Keeping the sets of a bank that measured best in a pilot."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from itemforge.authoring.review_log.decisions import Decisions
from itemforge.bank.files import read_items
from itemforge.bank.item import Item, Selected
from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError
from itemforge.evaluation.analysis.flags import DOUBTS
from itemforge.evaluation.analysis.items import ItemStatistics
from itemforge.evaluation.analysis.pilot import Pilot, Respondents, count_respondents, pilot_of
from itemforge.evaluation.analysis.referral import is_as_piloted
from itemforge.evaluation.analysis.run import judged
from itemforge.evaluation.report.results import load
from itemforge.files.printable import counted
from itemforge.generators.chance import Chance

Criterion = Literal["discrimination", "spread", "readability"]

_PRIOR_RESPONDENTS = 40  # a correlation from so many counts half, since true ones differ with an SD of about 0.16
_REPEATED_STORY = 0.05  # what a set's merit loses for each kept set of its story: intervals count stories, not sets
_FEWEST_REPLIES = 3


class Choice(NamedTuple):
    items: list[Item]  # in the bank's order, each with `record` added to its `selected`
    record: Selected
    families: Counter[str]  # how many sets each has kept; 0 where none was eligible
    ineligible: Counter[str]  # how many sets could not be kept, by the reason
    flagged: int  # kept sets that have a flag, such as a ceiling, since their family had no better


class _Candidate(NamedTuple):
    is_unflagged: bool
    merit: float
    story: str
    set: str


def select(
    files: Sequence[Path],
    scores: Iterable[Path],
    n: int,
    *,
    on: Respondents | None = None,
    conditions: Sequence[str] = (),
) -> Choice:
    """The `n` sets of the bank in `files` that measure best, whole and spread evenly over families. Nothing is written.

    Pairs are ranked by how many of their replies can be read, and never by their shift: that would build the bias
    into the test.
    """
    pilot = pilot_of(load(scores), on, conditions)
    statistics, pairs, _ = judged(pilot, with_2pl=False)
    found, readable = {one.id: one for one in statistics}, {pair.set: 1 - pair.unread for pair in pairs}
    items, rejected = _bank(files)
    sets: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        sets[item.set].append(item)
    piloted = (item for item in items if item.id in found and item.role == "trap")
    criterion, merits = _merits([found[item.id]._replace(set=item.set) for item in piloted])
    merits |= readable
    candidates: dict[str, list[_Candidate]] = {members[0].family: [] for members in sets.values()}
    ineligible = Counter[str]()
    for name in Chance("select").shuffled(sorted(sets)):  # so that ties do not favour the start of the bank
        members = sets[name]
        if reason := _why_ineligible(members, found, rejected) or ("" if name in merits else "too few replies"):
            ineligible[reason] += 1
        else:
            is_unflagged = not any(found[item.id].flags for item in members if item.id in found)
            candidates[members[0].family].append(_Candidate(is_unflagged, merits[name], members[0].story or name, name))
    if not 0 < n <= (eligible := len(sets) - ineligible.total()):
        reasons = "".join(f"; {reason}: {count:,}" for reason, count in ineligible.most_common())
        remedy = f"Ask for 1 to {eligible:,}." if eligible else "Name the bank that was piloted, or pilot this one."
        raise ItemforgeError(f"Of the bank's {counted(len(sets), 'set')}, {eligible:,} can be kept{reasons}. {remedy}")
    kept = {one.set: one for one in _balanced(candidates.values(), n)}
    by: set[Criterion] = {"readability" if name in readable else criterion for name in kept}
    record = _record(pilot, n, len(sets), by)
    families = Counter(dict.fromkeys(candidates, 0))
    families.update(sets[name][0].family for name in kept)
    chosen = [
        replace(one, selected=(*one.selected, record)) for one in items if one.set in kept and one.id not in rejected
    ]
    return Choice(chosen, record, families, ineligible, sum(not one.is_unflagged for one in kept.values()))


def _bank(files: Sequence[Path]) -> tuple[list[Item], set[str]]:
    """Its items, and the ids of those that review has rejected."""
    items: dict[str, Item] = {}
    decisions = {workspace: Decisions(workspace) for workspace in set(map(Workspace.of, files))}
    status, rejected = {file: decisions[Workspace.of(file)].status for file in files}, set()
    for item, file, line in read_items(files):
        if items.setdefault(item.id, item) != item:
            raise ItemforgeError(f"{file}:{line}: another item has the id {item.id}. `itemforge validate` lists them.")
        if status[file](item) == "rejected":
            rejected.add(item.id)
    return list(items.values()), rejected


def _merits(traps: Sequence[ItemStatistics]) -> tuple[Criterion, dict[str, float]]:
    """What keyed sets are ranked by, and each one's merit."""
    keyed = {trap: trap.correct for trap in traps if trap.correct is not None and trap.replies >= _FEWEST_REPLIES}
    spread = {trap: 2 * sqrt(correct * (1 - correct)) for trap, correct in keyed.items()}
    known = {trap: trap.discrimination for trap in keyed if trap.discrimination is not None}
    if not known or 2 * len(known) < sum(map(bool, spread.values())):
        return "spread", {trap.set: spread[trap] + (trap.lure_pull or 0) / 10 for trap in keyed}
    # A correlation from few respondents is drawn towards that of traps as hard as this one, or luck would be selected.
    usual, merits = max(0, sum(known.values()) / (sum(map(spread.__getitem__, known)) or 1)), {}
    for trap in keyed:
        weight = trap.respondents / (trap.respondents + _PRIOR_RESPONDENTS) if trap in known else 0
        merits[trap.set] = weight * known.get(trap, 0) + (1 - weight) * usual * spread[trap]
    return "discrimination", merits


def _why_ineligible(members: Sequence[Item], found: Mapping[str, ItemStatistics], rejected: set[str]) -> str:
    needed = [item for item in members if item.role == "trap" or item.is_paired]
    if any(item.id in rejected for item in needed):
        return "rejected in review"
    if not needed or any(item.id not in found for item in needed):
        return "not piloted"
    if not all(is_as_piloted(item, found[item.id]) for item in needed):
        return "edited since the pilot"
    piloted = (item for item in members if item.id in found and item.id not in rejected)
    flags = {flag.name for item in piloted if is_as_piloted(item, found[item.id]) for flag in found[item.id].flags}
    return max(flags & DOUBTS, default="")


def _balanced(families: Iterable[list[_Candidate]], n: int) -> list[_Candidate]:
    """Each family's best set, then each one's second best, and so on. Of an unfinished round, the best are taken."""
    ranked: list[tuple[int, _Candidate]] = []
    for candidates in families:
        repeats, adjusted = Counter[str](), []
        for one in sorted(candidates, key=lambda one: one[:2], reverse=True):
            adjusted.append(one._replace(merit=one.merit - _REPEATED_STORY * repeats[one.story]))
            repeats[one.story] += 1
        ranked += enumerate(sorted(adjusted, key=lambda one: one[:2], reverse=True))
    ranked.sort(key=lambda entry: (-entry[0], *entry[1][:2]), reverse=True)
    return [one for _, one in ranked[:n]]


def _record(pilot: Pilot, kept: int, of: int, by: set[Criterion]) -> Selected:
    conditions = tuple(sorted({reply.condition for reply in pilot.replies}))
    record = Selected(kept, of, tuple(sorted(by)), len(pilot.replies), conditions)
    if pilot.on == "people":
        return replace(record, people=count_respondents(pilot.replies))
    return replace(record, models=tuple(sorted({reply.model for reply in pilot.replies})))
