"""Who reviews which item."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from itemforge.authoring.review_log.assignment import Assignment, version_of
from itemforge.authoring.review_log.events import person
from itemforge.authoring.review_log.records import Records, Version
from itemforge.bank.item import Item
from itemforge.files.printable import counted


class History:
    """What each person has been shown already."""

    def __init__(self, records: Records, bank: Sequence[Item]) -> None:
        self._records = records
        self._met: dict[bytes, dict[str, str]] = defaultdict(dict)  # by question and person: the item that asked it
        by_id = {item.id: item for item in bank} if records.assignments or records.supervision else {}
        self._met_version: dict[tuple[str, str], set[str]] = defaultdict(set)  # by a pair's story, and role
        self._knows_key: dict[str, set[str]] = defaultdict(set)
        self._was_sent: dict[tuple[str, str], set[str]] = defaultdict(set)
        self.sent: set[Version] = set()
        self.awaited: dict[Version, set[str]] = defaultdict(set)
        """Who holds each version in a packet, and has yet to judge it."""
        for event in records.supervision:
            self._knows_key[event.item].add(person(event.by))
            self._note_version(person(event.by), by_id.get(event.item))
        for assignment in records.assignments:
            self._read(assignment, by_id)
        self._solved = {
            (person(opinion.by.name), item)
            for item, version in records.opinions
            for opinion in records.people_on((item, version))
        }

    def _read(self, assignment: Assignment, bank: Mapping[str, Item]) -> None:
        records, who = self._records, person(assignment.reviewer)
        # Someone at the bank is offered all of it, and has promised nothing.
        at_bank = records.bank_packet_file(assignment.packet).exists()
        is_out = assignment.packet not in records.withdrawals and not at_bank
        is_awaited, progress = is_out and records.trusts(who), records.own_progress(assignment)
        for token, slot in assignment.slots.items():
            self._was_sent[who, slot.set].add(slot.item)
            self.sent.add((slot.item, slot.version))
            item = bank.get(slot.item)
            self._note_version(who, item)
            if item and (is_out or token in progress.solves) and slot.version == version_of(item):
                self.give(who, item)
            if is_awaited and token not in progress.verdicts and who not in self._knows_key.get(slot.item, ()):
                self.awaited[slot.item, slot.version].add(who)

    def give(self, who: str, item: Item) -> None:
        """Note that `who` is shown the question of `item`."""
        self._met[item.fingerprint()][who] = item.id
        self._note_version(who, item)

    def _note_version(self, who: str, item: Item | None) -> None:
        if item is not None and item.is_paired:
            self._met_version[item.story or item.set, item.role].add(who)

    def judges(self, item: Item) -> set[str]:
        """Whose verdict on this version counts, or is awaited."""
        done = (person(opinion.by.name) for opinion in self._records.counted_on(item))
        return {*done, *self.awaited.get((item.id, version_of(item)), ())}

    def barred(self, item: Item) -> set[str]:
        """Who must not get `item`: they know its key, hold or judged it, or met its question in another item.

        Nor may anyone who met the other version of a pair, even with other numbers: it would show what is varied.
        """
        judged = (person(opinion.by.name) for opinion in self._records.opinions_on(item) if opinion.by.is_person)
        shown = self._met.get(item.fingerprint(), {})
        met = (who for who, other in shown.items() if other != item.id or not self._records.trusts(who))
        other = item.story or item.set, "twin" if item.role == "trap" else "trap"
        met_other = self._met_version.get(other, ()) if item.is_paired else ()
        return {*self.knows_key(item), *self.judges(item), *judged, *met, *met_other}

    def is_in_hand(self, item: Item, per_item: int) -> bool:
        """Whether it will have its verdicts once the packets that are out come back."""
        return (item.id, version_of(item)) in self.awaited and len(self.judges(item)) >= per_item

    def knows_key(self, item: Item) -> set[str]:
        """Its author, its editors, and whoever was shown its key."""
        makers = (item.origin.author, *item.origin.edited_by) if item.origin else ()
        return {*map(person, makers), *self._knows_key.get(item.id, ())}

    def has_solved(self, who: str, item: Item) -> bool:
        return (who, item.id) in self._solved

    def others_of_set(self, who: str, item: Item) -> set[str]:
        return self._was_sent.get((who, item.set), set()) - {item.id}


class Allocation:
    """Each reviewer's items, grouped by set, and counts of where the design had to give way."""

    def __init__(self, reviewers: Sequence[str], per_item: int, history: History, random: Random) -> None:
        self.sets: dict[str, list[list[Item]]] = {person(name): [] for name in reviewers}
        self._shortfalls: Counter[str] = Counter()
        self._load = dict.fromkeys(self.sets, 0)
        self._per_item, self._history, self._random = per_item, history, random

    def add_set(self, members: Sequence[Item]) -> None:
        if members[0].is_paired:
            self._add_pair(members)
            return
        history = self._history
        given: dict[str, list[Item]] = {who: [] for who in self.sets}
        shared = False
        for item in members:
            wanted = self._wanted(item)
            mates = {who: len(history.others_of_set(who, item) | {i.id for i in own}) for who, own in given.items()}
            ranked = sorted(
                (history.has_solved(who, item), mates[who], self._load[who], self._random.random(), who)
                for who in given.keys() - history.barred(item)
            )
            for stale, mate_count, _, _, who in ranked[:wanted]:
                given[who].append(item)
                history.give(who, item)
                self._load[who] += 1
                self._shortfalls["not fresh"] += stale
                shared |= mate_count > 0
            self._shortfalls["too few"] += len(ranked) < wanted
        self._shortfalls["shared set"] += shared
        for who, own in given.items():
            if own:
                self.sets[who].append(own)

    def _add_pair(self, versions: Sequence[Item]) -> None:
        """The versions take turns to get a reviewer, or the first would take all those that the second needs."""
        history = self._history
        turns = [
            (len(history.judges(item)) + turn, self._random.random(), item)
            for item in versions
            for turn in range(self._wanted(item))
        ]
        given, short = set[str](), set[str]()
        for *_, item in sorted(turns, key=lambda turn: turn[:2]):
            if not (free := sorted(self.sets.keys() - history.barred(item) - given)):
                short.add(item.id)
                continue
            who = min(free, key=lambda who: (history.has_solved(who, item), self._load[who], self._random.random()))
            given.add(who)
            self.sets[who].append([item])
            history.give(who, item)
            self._load[who] += 1
            self._shortfalls["not fresh"] += history.has_solved(who, item)
        self._shortfalls["too few for pairs"] += len(short)

    def _wanted(self, item: Item) -> int:
        """How many reviewers it lacks; a full number where it lacks none, since further opinions must be wanted."""
        judges = len(self._history.judges(item))
        return self._per_item - judges if judges < self._per_item else self._per_item

    def warnings(self) -> list[str]:
        texts = {
            "too few": ("item", f"went to fewer than {self._per_item} reviewers. Add one, or lower --per-item."),
            "too few for pairs": (
                "version",
                f"of pairs went to fewer than {self._per_item} reviewers. Nobody gets both versions, so pairs need "
                f"{2 * self._per_item} reviewers. Add some, or lower --per-item.",
            ),
            "shared set": ("set", "had two or more members go to one reviewer. More reviewers would avoid it."),
            "not fresh": ("edited item", "went to a reviewer who solved an earlier version."),
        }
        short = self._shortfalls
        return [f"{counted(short[kind], noun)} {text}" for kind, (noun, text) in texts.items() if short[kind]]
