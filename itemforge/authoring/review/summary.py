"""The state of a review, counted from its logs: for `review status`, and for a methods section."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from statistics import median
from typing import Literal

from msgspec import Struct

from itemforge.authoring.review.agreement import Agreement, agreement
from itemforge.authoring.review.leaks import telling_word
from itemforge.authoring.review.recipes import RECIPES
from itemforge.authoring.review.statuses import Statuses
from itemforge.authoring.review_log.assignment import Assignment, version_of
from itemforge.authoring.review_log.attention import Attention
from itemforge.authoring.review_log.events import DECISIONS, Reviewer, ReviewerRuling, Ruling, Unblinding, person
from itemforge.authoring.review_log.progress import Progress
from itemforge.authoring.review_log.records import Opinion, Records
from itemforge.authoring.review_log.rule import ACCEPTANCE_RULE, Status
from itemforge.bank.item import Item
from itemforge.bank.workspace import Workspace


class Counts(Struct):
    """Items by status. `revised` cuts across the statuses."""

    items: int = 0
    accepted: int = 0
    rejected: int = 0
    disputed: int = 0
    unreviewed: int = 0
    revised: int = 0


class Screener(Struct):
    """One person's or model's work, over all their packets."""

    by: Reviewer
    assigned: int = 0  # this and `judged` leave out the attention checks
    judged: int = 0
    verdicts: dict[str, int] = {}  # of those judged: accept, reject and edit
    counted: bool = True  # false for a model, and for a person who missed most checks or was excluded
    withdrawn: int = 0  # items taken back unjudged, which `assigned` leaves out
    to_write: int = 0
    drafts: int = 0
    checks_seen: int = 0
    checks_caught: int = 0
    median_seconds: float | None = None
    purpose_guesses: list[str] = []
    familiar: list[str] = []
    guess_is_telling: bool = False  # a guess holds a word such as "bias"; a person must still read them all


class Solves(Struct):
    """People's locked answers. They measure the solvers, not the items' validity."""

    key: int = 0
    lure_then_accepted: int = 0
    lure_then_objected: int = 0
    other: int = 0


class Supervisor(Struct):
    name: str
    rulings: int = 0
    rulings_as_party: int = 0  # on items that they wrote, edited or reviewed
    unblindings: int = 0  # items whose key they were shown
    solved_first: int = 0


class Summary(Struct, kw_only=True):
    """Counts of items concern those given. People, instructions and warnings concern the whole workspace."""

    format: Literal[1]
    rule: str
    total: Counts
    families: dict[str, Counts]
    families_begun: list[str]  # those with any verdict, ruling or edit
    edited_since_rejection: int  # still counted as rejected
    accepted_by_ruling: int
    accepted_by_one_person: int
    rejected_by_reason: dict[str, int]  # items; one may have several reasons
    reasons: dict[str, int]  # people's verdicts of any kind
    voided_verdicts: int
    screeners: list[Screener]
    solves: Solves
    agreement: Agreement  # of people's verdicts, before adjudication, on every version that they saw
    supervisors: list[Supervisor]
    reviewer_rulings: list[ReviewerRuling]  # those that stand
    warnings: list[str]
    instructions: list[str]  # each distinct text that reviewers were given, word for word
    writer_instructions: list[str]  # and the recipes that the items were written from


def summarise(items: Iterable[Item], workspace: Workspace) -> Summary:
    records = Records(workspace)
    statuses = Statuses(workspace, records)
    by_id = {item.id: item for item in items}
    tally = _Tally(records)
    for item in by_id.values():
        tally.add(item, statuses.of(item))
    units = [people for version in records.opinions if version[0] in by_id and (people := records.people_on(version))]
    opinions = list(chain.from_iterable(units))
    given = _given(records)
    return Summary(
        format=1,
        rule=ACCEPTANCE_RULE,
        total=tally.total,
        families=dict(sorted(tally.families.items())),
        families_begun=sorted(tally.begun),
        edited_since_rejection=sum(map(statuses.decisions.is_edited_since_rejection, by_id.values())),
        accepted_by_ruling=tally.by_ruling,
        accepted_by_one_person=tally.by_one_person,
        rejected_by_reason=dict(tally.rejected_for.most_common()),
        reasons=dict(Counter(reason for one in opinions for reason in one.verdict.reasons).most_common()),
        voided_verdicts=sum(one.slot.version != version_of(by_id[one.slot.item]) for one in opinions),
        screeners=_screeners(records),
        solves=_solves(opinions),
        agreement=agreement(({person(o.by.name): o.verdict.decision for o in people} for people in units), DECISIONS),
        supervisors=_supervisors(records, by_id),
        reviewer_rulings=list(records.reviewer_rulings.values()),
        warnings=list(dict.fromkeys(warning for one in given for warning in one.warnings)),
        instructions=_texts(given, for_writers=False),
        writer_instructions=_texts(given, for_writers=True) + _recipes(by_id.values()),
    )


class _Tally:
    """Items counted by status, and by the way in which they were decided."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self.total, self.families = Counts(), defaultdict[str, Counts](Counts)
        self.begun: set[str] = set()  # families
        self.rejected_for: Counter[str] = Counter()
        self.by_ruling = self.by_one_person = 0

    def add(self, item: Item, status: Status) -> None:
        records, is_revised = self._records, bool(item.origin and item.origin.edited_by)
        for counts in (self.total, self.families[item.family]):
            counts.items += 1
            counts.revised += is_revised
            setattr(counts, status, getattr(counts, status) + 1)
        if status != "unreviewed" or is_revised or item.id in records.versions:
            self.begun.add(item.family)
        if status in ("accepted", "rejected"):
            people, ruling = records.counted_on(item), records.ruling_on(item)
            if status == "rejected":
                self.rejected_for.update(_grounds(people, ruling))
            else:
                self.by_ruling += ruling is not None
                self.by_one_person += ruling is None and len(people) == 1


def _given(records: Records) -> list[Assignment]:
    """The packets, less those that were withdrawn before anyone began them."""
    begun = {packet for packet, _ in records.progress}
    return [one for one in records.assignments if one.packet in begun or one.packet not in records.withdrawals]


def _recipes(items: Iterable[Item]) -> list[str]:
    notes = {item.origin.note for item in items if item.origin and item.origin.method == "written"}
    return [recipe.text for recipe in RECIPES if recipe.note in notes]


def _texts(assignments: Iterable[Assignment], *, for_writers: bool) -> list[str]:
    return list(dict.fromkeys("\n".join(one.instructions) for one in assignments if bool(one.to_write) == for_writers))


def _grounds(people: Sequence[Opinion], ruling: Ruling | None) -> set[str]:
    reasons: set[str] = {reason for one in people if one.verdict.decision != "accept" for reason in one.verdict.reasons}
    return reasons or {f"ruling: {ruling.reason}" if ruling else "see the notes" if people else "an earlier version"}


def _solves(opinions: Sequence[Opinion]) -> Solves:
    lured = [one.verdict.decision == "accept" for one in opinions if one.match == "lure"]
    matches = Counter(one.match for one in opinions)
    return Solves(matches["key"], lured.count(True), lured.count(False), matches["other"])


def _screeners(records: Records) -> list[Screener]:
    work: dict[str | Reviewer, list[tuple[Reviewer, Assignment, Progress]]] = defaultdict(list)
    for (packet, by), progress in records.progress.items():
        work[by.identity].append((by, records.assignment(packet), progress))
    begun = {packet for packet, by in records.progress if by.is_person}
    for assignment in records.assignments:
        if assignment.packet not in begun:
            work[person(assignment.reviewer)].append((Reviewer(assignment.reviewer, "person"), assignment, Progress()))
    screeners = (_screener(packets, records) for packets in work.values())
    return sorted(screeners, key=lambda one: (not one.by.is_person, person(one.by.name)))


def _screener(packets: Sequence[tuple[Reviewer, Assignment, Progress]], records: Records) -> Screener:
    by, times, attention = packets[0][0], [], Attention()
    screener = Screener(by, verdicts=dict.fromkeys(DECISIONS, 0), counted=by.is_person and records.trusts(by.name))
    for _, assignment, progress in packets:
        is_awaited = assignment.packet not in records.withdrawals
        attention = attention.plus(assignment, progress)
        screener.drafts += len(progress.drafts)
        screener.to_write += assignment.to_write if is_awaited else min(assignment.to_write, len(progress.drafts))
        for token, slot in assignment.slots.items():
            if slot.planted:
                continue
            if verdict := progress.verdicts.get(token):
                screener.judged += 1
                screener.verdicts[verdict.decision] += 1
                times.append(progress.seconds[token])
            screener.assigned += is_awaited or verdict is not None
            screener.withdrawn += not is_awaited and verdict is None
        if progress.debrief:
            screener.purpose_guesses.append(progress.debrief.purpose)
            screener.familiar.append(progress.debrief.familiar)
    screener.checks_seen, screener.checks_caught = attention
    screener.median_seconds = median(times) if times else None
    screener.guess_is_telling = any(map(telling_word, screener.purpose_guesses))
    return screener


def _supervisors(records: Records, items: dict[str, Item]) -> list[Supervisor]:
    found: dict[str, Supervisor] = {}
    shown = set()
    for event in records.supervision:
        if (item := items.get(event.item)) is None:
            continue
        who, version = person(event.by), (event.item, event.version)
        supervisor = found.setdefault(who, Supervisor(event.by))
        if isinstance(event, Unblinding) and (who, event.item) not in shown:
            shown.add((who, event.item))
            supervisor.unblindings += 1
            supervisor.solved_first += bool(event.answer)
        elif records.rulings.get(version) is event:
            parties = [one.by.name for one in records.people_on(version)]
            if item.origin:
                parties += [item.origin.author, *(item.origin.edited_by if event.version == version_of(item) else ())]
            supervisor.rulings += 1
            supervisor.rulings_as_party += who in map(person, parties)
    return list(found.values())
