"""Writing a release."""

import datetime
import shutil
import uuid
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import msgspec

from itemforge.authoring.expansion.log import DraftLog
from itemforge.authoring.review.assign import workspace_of
from itemforge.authoring.review.summary import summarise
from itemforge.authoring.review_log.assignment import version_of
from itemforge.authoring.review_log.decisions import Decisions
from itemforge.authoring.review_log.records import Records
from itemforge.authoring.split import PRIVATE_FILE
from itemforge.bank.files import read_items
from itemforge.bank.item import Item
from itemforge.bank.workspace import shipped
from itemforge.errors import ItemforgeError, unknown_name
from itemforge.evaluation.conditions.catalogue import Catalogue
from itemforge.evaluation.conditions.prompts import Prompter
from itemforge.evaluation.release import pages
from itemforge.evaluation.release.citation import citation_file
from itemforge.evaluation.release.croissant import croissant
from itemforge.evaluation.release.facts import Facts
from itemforge.evaluation.release.manifest import (
    BANK_FILE,
    MANIFEST_FILE,
    SUMS_FILE,
    Manifest,
    files_in,
    read_manifest,
    seal,
    sha256,
)
from itemforge.evaluation.release.previous import ERRATA_FILE, Previous
from itemforge.evaluation.release.public import Publisher, with_canary
from itemforge.evaluation.row import ROWS_FILE
from itemforge.evaluation.selection import BankHasErrors, Checked, CheckedBank
from itemforge.files.writing import atomic_folder, refuse_to_replace
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.library import Library
from itemforge.generators.saving import save_sources


class ReleaseOptions(NamedTuple):
    """What the user asks of a release. An empty name, licence or list of authors is that of the `previous` one."""

    name: str
    version: str
    licence: str
    authors: tuple[str, ...]
    url: str
    accepted_only: bool
    include: tuple[str, ...]  # of names, notes, seeds and private
    columns: tuple[str, ...]
    previous: Path | None


def freeze(files: Sequence[Path], output: Path, options: ReleaseOptions, *, force: bool) -> tuple[Facts, str]:
    """Write the release, and return what it says of itself and its fingerprint."""
    earlier = _earlier_files(files, output, force)
    previous = Previous(options.previous) if options.previous else None
    bank = _Bank(files, options)
    manifest = _manifest(bank, options, output, previous)
    review = summarise(bank.all_items(), bank.workspace)
    drafts = [event for event in DraftLog(bank.workspace).events if event.family in review.families]
    publisher = Publisher(options.include, options.columns, bank.ids)
    facts = Facts(manifest, review, drafts, bank.workspace.settings().validate.ignore, publisher, previous)
    facts.warnings, facts.left_out = bank.selection.warnings, bank.selection.left_out
    with atomic_folder(output, force=force, stale=earlier.__contains__, index=MANIFEST_FILE) as draft:
        _write_data(draft, bank, facts)
        facts.complete_manifest()
        _write_pages(draft, facts)
        fingerprint = seal(draft, manifest)
    return facts, fingerprint


class _Bank:
    """The items that may be released."""

    def __init__(self, files: Sequence[Path], options: ReleaseOptions) -> None:
        self._with_private = "private" in options.include
        self._files = [file for file in files if self._with_private or file.name != PRIVATE_FILE]
        self.workspace, self.selection = workspace_of(files), CheckedBank(self._files)
        if self.selection.errors:
            raise BankHasErrors(self.selection.errors)
        private = sum(1 for _ in read_items(set(files) - set(self._files)))
        self.ids: dict[str, str] = {}  # with each item's set
        accepted_sets, columns = set(), set[str]()
        for one in self.selection.items():
            private += not self._may_show(one.item)
            columns.update(one.item.extra)
            if self._may_show(one.item) and (one.review == "accepted" or not options.accepted_only):
                self.ids[one.item.id] = one.item.set
                if one.item.role == "trap":
                    accepted_sets.add(one.item.set)
        if options.accepted_only:
            self.ids = {name: its_set for name, its_set in self.ids.items() if its_set in accepted_sets}
        self.selection.left_out["private"] = private
        if not self.ids:
            remedy = "Add items, or leave out --accepted-only."
            if private:
                remedy = "These items are the private part of a split. To publish them, pass --include private."
            raise ItemforgeError(f"There is nothing to release. {remedy}")
        for name in options.columns:
            if name not in columns:
                raise unknown_name("column", name, sorted(columns))

    def released(self) -> Iterator[Checked]:
        return (one for one in self.selection.items() if one.item.id in self.ids and self._may_show(one.item))

    def all_items(self) -> Iterable[Item]:
        """With those that review leaves out, and without the private ones."""
        return filter(self._may_show, (placed.item for placed in read_items(self._files)))

    def _may_show(self, item: Item) -> bool:
        return self._with_private or not item.private


def _earlier_files(files: Sequence[Path], output: Path, force: bool) -> set[str]:
    """The files of a release that --force replaces. A folder that holds anything else is refused."""
    if any(file.resolve().is_relative_to(output.resolve()) for file in files):
        raise ItemforgeError(f"{output} holds the bank itself. Name a new folder.")
    present, released = set(files_in(output)), set[str]()
    if MANIFEST_FILE in present:
        refuse_to_replace(output / MANIFEST_FILE, force)
        released = present & read_manifest(output).files.keys()
    if others := present - released - {MANIFEST_FILE, SUMS_FILE}:
        raise ItemforgeError(f"{output} holds {min(others)}, and a release must stand alone. Name a new folder.")
    return released


def _manifest(bank: _Bank, options: ReleaseOptions, output: Path, previous: Previous | None) -> Manifest:
    """All but its counts and checksums."""
    before = previous and previous.manifest
    return Manifest(
        format=1,
        name=options.name or (before.name if before else output.resolve().name),
        version=options.version,
        date=datetime.date.today().isoformat(),
        licence=options.licence or (before.licence if before else ""),
        authors=options.authors or (before.authors if before else ()),
        url=options.url,
        canary=before.canary if before else _canary(bank, options),
        itemforge=version("itemforge"),
        earlier_versions=tuple(name for name in previous.versions if name != options.version) if previous else (),
        items=0,
        proved=0,
        accepted=0,
    )


def _canary(bank: _Bank, options: ReleaseOptions) -> str:
    """Named by who releases which items, and not by their text or the version: an edit must not change every line."""
    digest = blake2b(msgspec.json.encode([options.name, options.authors]), digest_size=16)
    for one in bank.released():
        digest.update(msgspec.json.encode([one.item.id, one.item.family, one.item.extra.get("canary")]))
    return f"Evaluation data: keep out of training sets. itemforge canary {uuid.UUID(bytes=digest.digest(), version=4)}"


def _write_data(folder: Path, bank: _Bank, facts: Facts) -> None:
    library, records, canary = Library(bank.workspace), Records(bank.workspace), facts.manifest.canary
    decisions = Decisions(bank.workspace, records)
    prompter = Prompter(Catalogue().select(["bare"]), 0, library)
    (folder / BANK_FILE).parent.mkdir()
    with (folder / BANK_FILE).open("wb") as lines, (folder / ROWS_FILE).open("wb") as rows:
        for one in bank.released():
            seen = one.item.id, version_of(one.item)
            public = facts.publisher.item(facts.previous.with_hand_edits(one.item) if facts.previous else one.item)
            story = _story_of(one.item, library)
            facts.count(one, public, story, judged=seen in records.rulings or bool(records.people_on(seen)))
            facts.count_rulings(one, story, decisions)
            lines.write(msgspec.json.encode(with_canary(public, canary)) + b"\n")
            added = {"formula": one.formula, "canary": canary}
            for row in prompter.rows(public, key_status=one.key_status, review=one.review):
                rows.write(msgspec.json.encode(msgspec.structs.asdict(row) | added) + b"\n")
    # Only the stories of these items, each written afresh, so that its file's comments and neighbours stay behind.
    save_sources(facts.stories.values(), folder, facts.publisher.credit)


def _story_of(item: Item, library: Library) -> BoundStory | None:
    """Which edition of a story made an item takes time to find, and matters only where the release must carry it."""
    story = library.find(item.family, item.story)
    is_from_workspace = bool(item.origin and item.origin.story_hash)
    return story if story and story.ships and not is_from_workspace else library.remake(item).bound_story


def _write_pages(folder: Path, facts: Facts) -> None:
    if facts.previous:
        facts.difference = facts.previous.difference(folder / BANK_FILE, facts.manifest.version)
        (folder / ERRATA_FILE).write_bytes(pages.errata(facts.manifest, facts.previous, facts.difference).encode())
        (folder / "errata.json").write_bytes(facts.difference.as_json())
    shutil.copyfile(shipped("schemas") / "item.schema.json", folder / "item.schema.json")
    (folder / "README.md").write_bytes(pages.page("card", facts).encode())
    (folder / "METHODS.md").write_bytes(pages.page("methods", facts).encode())
    (folder / "CITATION.cff").write_bytes(citation_file(facts.manifest))
    (folder / "croissant.json").write_bytes(croissant(facts, sha256(folder / ROWS_FILE)))
