"""What is known about the items of a release. All of it is counted from the items and the logs."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from itemforge.authoring.expansion.log import DraftEvent
from itemforge.authoring.review.summary import Summary
from itemforge.authoring.review_log.decisions import Decisions
from itemforge.authoring.review_log.events import person
from itemforge.bank.item import Item, Origin, Selected, letter
from itemforge.bank.locales import base_language
from itemforge.evaluation.release.diff import BankDiff
from itemforge.evaluation.release.manifest import Manifest
from itemforge.evaluation.release.previous import Previous
from itemforge.evaluation.release.public import BY_HAND, Publisher
from itemforge.evaluation.selection import Checked
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.secrecy import is_shipped


@dataclass
class Tally:
    items: int = 0
    traps: int = 0
    proved: int = 0
    checked: int = 0
    paired: int = 0  # versions of pairs, which have no key
    accepted: int = 0
    judged: int = 0  # by at least one person, whatever came of it

    @property
    def pairs(self) -> int:
        return self.paired // 2

    @property
    def unproved(self) -> int:
        return self.items - self.proved - self.paired

    @property
    def unchecked(self) -> int:
        return self.unproved - self.checked


@dataclass
class Facts:
    manifest: Manifest
    review: Summary  # of the whole bank, with what was left out
    drafts: list[DraftEvent]
    ignored: tuple[str, ...]  # rules that the workspace's settings switch off
    publisher: Publisher
    previous: Previous | None
    difference: BankDiff | None = None  # from the previous release
    stories: dict[str, BoundStory] = field(default_factory=dict)
    people: dict[str, str] = field(default_factory=dict)  # what each writer is called in public
    public_items: int = 0  # that the shipped bank holds too
    edited_by_hand: int = 0
    edited_only_by_hand: int = 0  # which the review does not count as revised
    left_out: Counter[str] = field(default_factory=Counter)
    warnings: Counter[str] = field(default_factory=Counter)
    kept: Tally = field(default_factory=Tally)
    families: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    roles: Counter[str] = field(default_factory=Counter)
    writers: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # method, who, note
    licences: Counter[str] = field(default_factory=Counter)
    languages: set[str] = field(default_factory=set)
    seeds: set[int] = field(default_factory=set)
    waivers: Counter[str] = field(default_factory=Counter)
    key_places: Counter[str] = field(default_factory=Counter)
    selections: Counter[Selected] = field(default_factory=Counter)  # how many items each run of `select` gave
    harder: Counter[str] = field(default_factory=Counter)  # items, by their settings
    formula_rulings: Counter[str] = field(default_factory=Counter)  # those that stand: confirm and reject
    own_stories: dict[str, str] = field(default_factory=dict)  # the ruling on each: trust, reject or none
    from_trusted_stories: int = 0  # proved keys
    drafted: int = 0  # traps that came from `expand`
    chance: float = 0  # right answers expected from guessing, over the items that have options
    longest: float = 0  # and from always choosing the longest option

    def count(self, checked: Checked, item: Item, story: BoundStory | None, judged: bool) -> None:
        """Add one item. All text is taken from `item`, its public copy."""
        for tally in (self.kept, self.families[item.family]):
            tally.items += 1
            tally.traps += item.role == "trap" and not item.is_paired
            tally.paired += item.is_paired
            tally.proved += checked.proved
            tally.checked += checked.key_status == "checked"
            tally.accepted += checked.review == "accepted"
            tally.judged += judged
        self.roles["version of a pair" if item.is_paired else item.role] += 1
        self.harder.update([item.harder.label] if item.harder else [])
        self.languages.add(base_language(item.language))
        self.drafted += item.role == "trap" and bool(item.origin and item.origin.method == "expanded")
        self.writers[_writer(item.origin, self._writer_name(checked.item.origin))] += 1
        self.licences[item.origin.licence if item.origin else ""] += 1
        self.selections.update(item.selected)
        self.waivers.update(item.waivers.keys())
        if item.origin and item.origin.seed is not None:
            self.seeds.add(item.origin.seed)
        self._count_options(item)
        self.public_items += is_shipped(item)
        editors = set(item.origin.edited_by if item.origin else ())
        self.edited_by_hand += BY_HAND in editors
        own_editors = checked.item.origin and checked.item.origin.edited_by
        self.edited_only_by_hand += BY_HAND in editors and not own_editors
        if story:
            self.stories[story.id] = story

    def count_rulings(self, checked: Checked, story: BoundStory | None, decisions: Decisions) -> None:
        """Add the rulings on one item's formulas, and on its story where that is the workspace's own."""
        self.formula_rulings.update(decisions.on_formulas(checked.item))
        if story and not story.ships and story.family.provable and not checked.item.is_paired:
            is_trusted = decisions.trusts(story)
            self.own_stories[story.id] = "trust" if is_trusted else "reject" if decisions.rejects(story) else "none"
            self.from_trusted_stories += is_trusted and checked.proved

    def complete_manifest(self) -> None:
        manifest = self.manifest
        manifest.items, manifest.proved, manifest.accepted = self.kept.items, self.kept.proved, self.kept.accepted
        manifest.checked, manifest.pairs = self.kept.checked, self.kept.pairs
        manifest.public_items, manifest.stories = self.public_items, len(self.stories)
        manifest.public_stories = sum(story.ships for story in self.stories.values())
        manifest.licence = manifest.licence or (next(iter(self.licences)) if len(self.licences) == 1 else "")

    def _writer_name(self, origin: Origin | None) -> str:
        if origin is None or not origin.author:
            return ""
        name = origin.author if "names" in self.publisher.include else f"Writer {len(self.people) + 1}"
        return self.people.setdefault(person(origin.author), name)

    def _count_options(self, item: Item) -> None:
        if (place := item.position(item.key)) is not None:
            lengths = list(map(len, item.options))
            self.key_places[letter(place)] += 1
            self.chance += 1 / len(lengths)
            self.longest += (lengths[place] == max(lengths)) / lengths.count(max(lengths))


def _writer(origin: Origin | None, author: str) -> tuple[str, str, str]:
    if origin is None:
        return "", "", ""
    who = [author and f"{author} (a person)", origin.model and f"{origin.model} (a language model)"]
    source = f"From {origin.source}. " if origin.method == "imported" and origin.source else ""
    return origin.method, " and ".join(filter(None, who)), source + origin.note
