"""Keeping the sets of a bank that measured best in a pilot."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from math import sqrt
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from itemforge.authoring.review_log.decisions import Decisions
from itemforge.authoring.review_log.records import Records
from itemforge.bank.files import read_items
from itemforge.bank.item import Item, Selected
from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError
from itemforge.evaluation.analysis.flags import SIGNS_OF_ERROR
from itemforge.evaluation.analysis.items import ItemStatistics
from itemforge.evaluation.analysis.pilot import Pilot, Respondents, count_respondents, pilot_of
from itemforge.evaluation.analysis.referral import accepted_by_ruling, is_as_piloted
from itemforge.evaluation.analysis.run import all_statistics
from itemforge.evaluation.report.results import gathered, load
from itemforge.files.printable import counted
from itemforge.generators.chance import Chance

Criterion = Literal["discrimination", "spread", "readability"]

_PRIOR_RESPONDENTS = 40  # a correlation from so many counts half, since true ones differ with an SD of about 0.16
_REPEATED_STORY = 0.05  # what a set's merit loses for each kept set of its story: intervals count stories, not sets
_FEWEST_REPLIES = 3


class KeptSets(NamedTuple):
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


class _Bank(NamedTuple):
    items: list[Item]
    sets: dict[str, list[Item]]
    rejected: set[str]  # ids, by review
    upheld: set[str]  # ids that the supervisor has accepted, whatever the replies suggest

    def members(self, sets: Container[str], record: Selected) -> list[Item]:
        """The items of these `sets` but the rejected, each with `record` added."""
        kept = (item for item in self.items if item.set in sets and item.id not in self.rejected)
        return [replace(item, selected=(*item.selected, record)) for item in kept]


def select(
    files: Sequence[Path],
    scores: Iterable[Path],
    n: int,
    *,
    on: Respondents | None = None,
    conditions: Sequence[str] = (),
) -> KeptSets:
    """The `n` sets of the bank in `files` that measure best, whole and spread evenly over families. Nothing is written.

    Pairs are ranked by how many of their replies can be read, and never by their shift: that would build the bias
    into the test.
    """
    pilot = pilot_of(load(scores), on, conditions)
    statistics, pairs, _ = all_statistics(pilot, with_2pl=False)
    found, readable = {one.id: one for one in statistics}, {pair.set: 1 - pair.unread for pair in pairs}
    bank = _bank(files)
    piloted = (item for item in bank.items if item.id in found and item.role == "trap")
    criterion, merits = _merits([found[item.id]._replace(set=item.set) for item in piloted])
    candidates, ineligible = _candidates(bank, found, merits | readable)
    _check_enough(n, len(bank.sets), ineligible)
    kept = {one.set: one for one in _balanced(candidates.values(), n)}
    by: set[Criterion] = {"readability" if name in readable else criterion for name in kept}
    record = _record(pilot, n, len(bank.sets), by)
    families = Counter({family: sum(one.set in kept for one in own) for family, own in candidates.items()})
    chosen = bank.members(kept, record)
    return KeptSets(chosen, record, families, ineligible, sum(not one.is_unflagged for one in kept.values()))


def _bank(files: Sequence[Path]) -> _Bank:
    items: dict[str, Item] = {}
    by_workspace, workspaces = defaultdict(list), {file: Workspace.of(file) for file in files}
    for item, file, line in read_items(files):
        if items.setdefault(item.id, item) != item:
            raise ItemforgeError(f"{file}:{line}: another item has the id {item.id}. `itemforge validate` lists them.")
        by_workspace[workspaces[file]].append(item)
    bank = _Bank(list(items.values()), gathered(items.values(), lambda item: item.set), set(), set())
    for workspace, own in by_workspace.items():
        if workspace.reviews.is_dir():
            decisions = Decisions(workspace, records := Records(workspace))
            bank.rejected.update(item.id for item in own if decisions.status(item) == "rejected")
            bank.upheld.update(accepted_by_ruling(records, own))
    return bank


def _candidates(
    bank: _Bank, found: Mapping[str, ItemStatistics], merits: Mapping[str, float]
) -> tuple[dict[str, list[_Candidate]], Counter[str]]:
    """Each family's sets that may be kept, and how many may not for each reason."""
    candidates: dict[str, list[_Candidate]] = {members[0].family: [] for members in bank.sets.values()}
    ineligible = Counter[str]()
    for name in Chance("select").shuffled(sorted(bank.sets)):  # so that ties do not favour the start of the bank
        members = bank.sets[name]
        if reason := _why_ineligible(members, found, bank) or ("" if name in merits else "too few replies"):
            ineligible[reason] += 1
        else:
            flags = _flag_names(members, found, bank)
            candidates[members[0].family].append(_Candidate(not flags, merits[name], members[0].story or name, name))
    return candidates, ineligible


def _check_enough(n: int, sets: int, ineligible: Counter[str]) -> None:
    if not 0 < n <= (eligible := sets - ineligible.total()):
        reasons = "".join(f"; {reason}: {count:,}" for reason, count in ineligible.most_common())
        remedy = f"Ask for 1 to {eligible:,}." if eligible else "Name the bank that was piloted, or pilot this one."
        if ineligible.keys() & SIGNS_OF_ERROR:
            remedy += " To keep a flagged set, run `analyse`, and accept its item in `review adjudicate`."
        raise ItemforgeError(f"Of the bank's {counted(sets, 'set')}, {eligible:,} can be kept{reasons}. {remedy}")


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


def _why_ineligible(members: Sequence[Item], found: Mapping[str, ItemStatistics], bank: _Bank) -> str:
    needed = [item for item in members if item.role == "trap" or item.is_paired]
    if any(item.id in bank.rejected for item in needed):
        return "rejected in review"
    if not needed or any(item.id not in found for item in needed):
        return "not piloted"
    if not all(is_as_piloted(item, found[item.id]) for item in needed):
        return "edited since the pilot"
    return max(_flag_names(members, found, bank) & SIGNS_OF_ERROR, default="")


def _flag_names(members: Sequence[Item], found: Mapping[str, ItemStatistics], bank: _Bank) -> set[str]:
    """The flags of a set's items as they stand, without the signs of error that a ruling has answered."""
    names: set[str] = set()
    for item in members:
        if item.id in found and item.id not in bank.rejected and is_as_piloted(item, found[item.id]):
            names |= {flag.name for flag in found[item.id].flags} - (
                SIGNS_OF_ERROR if item.id in bank.upheld else set()
            )
    return names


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
