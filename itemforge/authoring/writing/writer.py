"""One writer's sitting, at the bank or from a packet."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from itemforge.authoring.review.at_bank import not_loaded
from itemforge.authoring.review.names import check_names, slug
from itemforge.authoring.review.packet import salted
from itemforge.authoring.review.recipes import RECIPES, Recipe, get_recipe
from itemforge.authoring.review.session import Session
from itemforge.authoring.review_log.events import person
from itemforge.authoring.validation.bank import Entry
from itemforge.authoring.validation.checker import Checker
from itemforge.authoring.writing.drafts import Check, Examined, draft_id, examine
from itemforge.authoring.writing.examples import examples
from itemforge.bank.files import append_items, bank_files, read_items
from itemforge.bank.item import Item
from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError

_EXISTS = Check("stop", "This question exists already. Write one of your own.")
_ALIKE = {
    "famous-original": Check("stop", "It is too close to a question that exists. Change its topic and numbers."),
    "near-duplicate": Check("caution", "It is close to a question that exists. Another topic would be better."),
}
_UNLIKELY = {
    "implausible-growth": Check("caution", "That many doublings is hard to believe. Try a shorter time."),
    "weak-lure": Check("caution", "Its numbers are outside the recipe's ranges."),
}


class Writer(ABC):
    """Checks drafts against the items that are known, and counts what is saved."""

    session: Session | None = None
    file: Path  # where saved questions go

    def __init__(self, name: str, known: Iterable[Item] = (), workspace: Workspace | None = None) -> None:
        self.name = name
        self.saved = 0
        self._checker = Checker(workspace)
        self._fingerprints: set[bytes] = set()
        self._authors: dict[str, str] = {}  # by id
        self._known: dict[str, list[Item]] = {recipe.family: [] for recipe in RECIPES}
        self._entries: dict[str, list[Entry]] = {}
        self._examples = {recipe.name: examples(recipe) for recipe in RECIPES}
        self._learn(known)

    def check(self, recipe: Recipe, fields: Mapping[str, str], example: str = "") -> Examined:
        """What the writer is told of a draft. `example` is the question on show, which they must not just copy."""
        checks, items = examine(recipe, fields, self.name)
        if not items:
            return Examined(checks, items)
        if any(self._holds(item) or person(item.question) == person(example) for item in items):
            return Examined([*checks, _EXISTS], items)
        findings, _ = self._checker.check_new(items, self._beside(recipe.family))
        rules = {finding.rule for finding in findings}
        newness = next((check for rule, check in _ALIKE.items() if rule in rules), Check("good", "It is new."))
        checks += [newness, *(check for rule, check in _UNLIKELY.items() if rule in rules)]
        if Examined(checks, items).ready and any(finding.severity == "error" for finding in findings):
            checks.append(Check("stop", "It does not fit the recipe yet. Read the recipe again."))
        return Examined(checks, items)

    def save(self, recipe: Recipe, fields: Mapping[str, str], example: str = "") -> list[Item]:
        examined = self.check(recipe, fields, example)
        if not examined.ready:
            cause = next(check.text for check in examined.checks if check.state in ("stop", "waiting"))
            raise ItemforgeError(f"Not saved. {cause}")
        self._store(recipe, fields, examined.items)
        self._learn(examined.items)
        self.saved += 1
        return examined.items

    def example(self, recipe: Recipe) -> dict[str, str]:
        """A filled-in form, and another at each call."""
        return next(self._examples[recipe.name])

    def has_saved(self, recipe: Recipe, fields: Mapping[str, str]) -> bool:
        """Whether this very draft is among the known items, even if it has been edited since."""
        who = person(self.name)  # stored banks also hold ids that were made with the name
        return self._authors.get(draft_id(recipe, fields)) == who or draft_id(recipe, fields, who) in self._authors

    @abstractmethod
    def _store(self, recipe: Recipe, fields: Mapping[str, str], items: Sequence[Item]) -> None: ...

    def _holds(self, item: Item) -> bool:
        return item.id in self._authors or item.fingerprint() in self._fingerprints

    def _learn(self, items: Iterable[Item]) -> None:
        for item in items:
            self._fingerprints.add(item.fingerprint())
            self._authors[item.id] = person(item.origin.author if item.origin else "")
            if item.family in self._known:
                self._known[item.family].append(item)

    def _beside(self, family: str) -> list[Entry]:
        known, entries = self._known[family], self._entries.get(family, [])
        self._entries[family] = entries + [self._checker.check_item(item, "", 0, []) for item in known[len(entries) :]]
        return self._entries[family]


class BankWriter(Writer):
    """Adds each question to the writer's own file in the bank."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        check_names([name])
        # Making items/ beside loose bank files would hide those from every later walk of the folder.
        loose = not workspace.items.is_dir() and any(workspace.root.glob("*.jsonl"))
        home = workspace.root if loose else workspace.items
        files = bank_files([home]) if any(home.rglob("*.jsonl")) else []
        if loose:  # such a folder also holds returned answers and exports
            files = [file for file in files if _is_bank(file)]
        items = [one.item for one in read_items(files)]
        super().__init__(name, items, workspace)
        self.file = home / "written" / f"{slug(person(name))}.jsonl"
        self.saved = sum(
            item.role == "trap" and item.origin.method == "written" and person(item.origin.author) == person(name)
            for item in items
            if item.origin
        )

    def _store(self, recipe: Recipe, fields: Mapping[str, str], items: Sequence[Item]) -> None:
        try:
            append_items(self.file, items)
        except ItemforgeError:
            raise ItemforgeError("Could not save. Check the free space and the folder's permissions.") from None


class PacketWriter(Writer):
    """Logs each draft, as typed, in the file that goes back to the supervisor."""

    session: Session

    def __init__(self, session: Session) -> None:
        packet, drafts = session.packet, session.progress.drafts
        earlier = (examine(get_recipe(draft.recipe), draft.fields, packet.reviewer).items for draft in drafts)
        super().__init__(packet.reviewer, (item for items in earlier for item in items))
        self.session, self.file = session, session.log
        self.saved = len(drafts)
        self._taken = frozenset(packet.taken)
        self._shown = {person(question.question) for question in packet.questions}

    def _holds(self, item: Item) -> bool:
        in_bank = salted(item.fingerprint(), self.session.packet.salt) in self._taken
        return in_bank or person(item.question) in self._shown or super()._holds(item)

    def _store(self, recipe: Recipe, fields: Mapping[str, str], items: Sequence[Item]) -> None:
        self.session.add_draft(recipe.name, fields)


def open_writer(path: Path, name: str | None) -> Writer:
    """The writer for a packet, or for the workspace that holds `path`."""
    if path.is_file() and not (path.suffix.lower() == ".jsonl" and _is_bank(path)):
        session = Session.open(path)
        if name and person(name) != person(session.packet.reviewer):
            raise ItemforgeError(f"{path} was made for {session.packet.reviewer}. Ask your supervisor for your own.")
        return PacketWriter(session)
    if not path.exists():
        raise not_loaded(path)
    if not name:
        raise ItemforgeError("Say who you are, with --as NAME, or name the packet that you were sent.")
    check_names([name])
    try:
        return BankWriter(Workspace.of(path), name)
    except ItemforgeError:
        raise not_loaded(path) from None


def _is_bank(file: Path) -> bool:
    try:
        next(read_items([file]), None)
    except ItemforgeError:
        return False
    return True
