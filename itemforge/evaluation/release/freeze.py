"""Writing a release."""

import datetime
import shutil
import uuid
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from itemforge.authoring.expansion.log import DraftLog
from itemforge.authoring.review.assign import workspace_of
from itemforge.authoring.review.summary import summarise
from itemforge.authoring.review_log.assignment import version_of
from itemforge.authoring.review_log.records import Records
from itemforge.bank.files import read_items
from itemforge.bank.workspace import Workspace, shipped
from itemforge.errors import ItemforgeError
from itemforge.evaluation.conditions.catalogue import Catalogue
from itemforge.evaluation.conditions.prompts import Prompter
from itemforge.evaluation.exporters import ROWS_FILE
from itemforge.evaluation.release import pages
from itemforge.evaluation.release.croissant import croissant
from itemforge.evaluation.release.facts import Facts
from itemforge.evaluation.release.manifest import (
    MANIFEST_FILE,
    SUMS_FILE,
    Manifest,
    files_in,
    read_manifest,
    seal,
    sha256,
)
from itemforge.evaluation.selection import BankHasErrors, Checked, Selection
from itemforge.files.writing import atomic_folder, refuse_to_replace
from itemforge.generators.library import Library, save_bound_story

BANK_FILE = "items/bank.jsonl"  # under items/, so that the release is a workspace


class Label(NamedTuple):
    name: str
    version: str
    licence: str
    authors: tuple[str, ...] = ()
    url: str = ""


def freeze(files: Sequence[Path], output: Path, label: Label, *, accepted_only: bool, force: bool) -> tuple[Facts, str]:
    """Write the release, and return what it says of itself and its fingerprint."""
    earlier = _earlier_files(files, output, force)
    workspace, selection = workspace_of(files), Selection(files)
    if selection.errors:
        raise BankHasErrors(selection.errors)

    def chosen() -> Iterator[Checked]:
        if not accepted_only:
            return selection.items()
        whole = {one.item.set for one in selection.items() if one.item.role == "trap" and one.review == "accepted"}
        return (one for one in selection.items() if one.review == "accepted" and one.item.set in whole)

    facts = _facts(files, workspace, label, _canary(chosen(), label))
    with atomic_folder(output, force=force) as draft:
        _write_data(draft, chosen(), facts, workspace)
        if not facts.kept.items:
            raise ItemforgeError("There is nothing to release. Add items, or leave out --accepted-only.")
        facts.warnings, facts.left_out = selection.warnings, selection.left_out
        manifest = facts.manifest
        manifest.items, manifest.proved, manifest.accepted = facts.kept.items, facts.kept.proved, facts.kept.accepted
        manifest.licence = label.licence or (next(iter(facts.licences)) if len(facts.licences) == 1 else "")
        shutil.copyfile(shipped("schemas") / "item.schema.json", draft / "item.schema.json")
        (draft / "README.md").write_bytes(pages.page("card", facts).encode())
        (draft / "METHODS.md").write_bytes(pages.page("methods", facts).encode())
        (draft / "croissant.json").write_bytes(croissant(facts, sha256(draft / ROWS_FILE)))
        fingerprint = seal(draft, manifest)
    for path in earlier - {output / name for name in manifest.files}:
        path.unlink()
    return facts, fingerprint


def _earlier_files(files: Sequence[Path], output: Path, force: bool) -> set[Path]:
    """The files of a release that --force replaces. A folder that holds anything else is refused."""
    if any(file.resolve().is_relative_to(output.resolve()) for file in files):
        raise ItemforgeError(f"{output} holds the bank itself. Name a new folder.")
    present, released = set(files_in(output)), set[str]()
    if MANIFEST_FILE in present:
        refuse_to_replace(output / MANIFEST_FILE, force)
        released = present & read_manifest(output).files.keys()
    if others := present - released - {MANIFEST_FILE, SUMS_FILE}:
        raise ItemforgeError(f"{output} holds {min(others)}, and a release must stand alone. Name a new folder.")
    return {output / name for name in released}


def _canary(items: Iterator[Checked], label: Label) -> str:
    """Unique to these items under this name, so that making the release again gives the same one."""
    digest = blake2b(msgspec.json.encode([label.name, label.version]), digest_size=16)
    for one in items:
        digest.update(one.item.fingerprint())
    return f"Evaluation data: keep out of training sets. itemforge canary {uuid.UUID(bytes=digest.digest(), version=4)}"


def _facts(files: Sequence[Path], workspace: Workspace, label: Label, canary: str) -> Facts:
    review = summarise((placed.item for placed in read_items(files)), workspace)
    manifest = Manifest(
        format=1,
        name=label.name,
        version=label.version,
        date=datetime.date.today().isoformat(),
        licence=label.licence,
        authors=label.authors,
        url=label.url,
        canary=canary,
        itemforge=version("itemforge"),
        items=0,
        proved=0,
        accepted=0,
    )
    drafts = [event for event in DraftLog(workspace).events if event.family in review.families]
    return Facts(manifest, review, drafts, workspace.settings().validate.ignore)


def _write_data(folder: Path, items: Iterator[Checked], facts: Facts, workspace: Workspace) -> None:
    library, records, canary = Library(workspace), Records(workspace), {"canary": facts.manifest.canary}
    prompter = Prompter(Catalogue(None).select(["bare"]), 0, library, shots_from_other_bank=False)
    own_stories = {}
    (folder / BANK_FILE).parent.mkdir()
    with (folder / BANK_FILE).open("wb") as bank, (folder / ROWS_FILE).open("wb") as rows:
        for one in items:
            item, seen = one.item, (one.item.id, version_of(one.item))
            facts.count(one, judged=seen in records.rulings or bool(records.people_on(seen)))
            bank.write(msgspec.json.encode(msgspec.structs.replace(item, extra=_marked(item.extra, canary))) + b"\n")
            for row in prompter.rows(item, proved=one.proved, review=one.review):
                rows.write(msgspec.json.encode(msgspec.structs.asdict(row) | canary) + b"\n")
            if (bound_story := library.find(item.family, item.story)) and not bound_story.ships:
                own_stories[bound_story.id] = bound_story
    for bound_story in own_stories.values():
        save_bound_story(bound_story, folder / "stories")


def _marked(extra: dict[str, Any], canary: dict[str, str]) -> dict[str, Any]:
    """An item that was released before, or imported with a canary, keeps that one too."""
    earlier = extra.get("canary")
    return extra | canary | ({"earlier_canary": earlier} if earlier not in (None, canary["canary"]) else {})
