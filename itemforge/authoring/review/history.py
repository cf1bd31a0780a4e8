"""Taking a bank's review history along to items that are written outside its workspace."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import msgspec

from itemforge.authoring.review_log.events import Moment
from itemforge.authoring.review_log.records import Records
from itemforge.bank.files import read_items
from itemforge.bank.item import REPEATABLE_ROLES, Item
from itemforge.bank.workspace import SETTINGS_FILE, Workspace
from itemforge.files.locks import locked
from itemforge.files.logs import logged
from itemforge.files.writing import atomic_write
from itemforge.generators.library import Library
from itemforge.generators.saving import save_sources

_LINES = msgspec.json.Decoder(dict[str, object])


def carry_history(sources: Sequence[Path], output: Path) -> Path | None:
    """Join the reviews of `sources`, and the workspace stories in use, into the workspace that holds `output`.

    `output` is a folder or a bank file that has been written. Returns the reviews folder that was added to; None where
    the output shares its sources' workspace, or nothing in it has a history. What the target holds already is kept.
    """
    target, carried = Workspace.of(output), None
    files = sorted(output.rglob("[!.]*.jsonl")) if output.is_dir() else [output]
    for source in dict.fromkeys(map(Workspace.of, sources)):
        if source == target or not source.reviews.is_dir():
            continue
        items = [placed.item for placed in read_items(files)]
        library = Library(source)
        found = dict.fromkeys(library.remake(item).bound_story for item in items)
        stories = [story for story in found if story and not story.ships]
        if not stories and not _any_reviewed(items, Records(source)):
            continue
        _join_reviews(source.reviews, target.reviews)
        held = Library(target)
        save_sources((story for story in stories if held.find(story.family.name, story.id) is None), target.root)
        if any(Workspace.of(file) != target for file in files):  # files in subfolders need a marked root
            with atomic_write(target.root / SETTINGS_FILE) as stream:
                stream.write(b"format = 1\n")
        carried = target.reviews
    return carried


def _any_reviewed(items: Sequence[Item], records: Records) -> bool:
    sent = {slot.item for assignment in records.assignments for slot in assignment.slots.values()}
    return any(
        item.id in sent or item.id in records.versions or (item.role in REPEATABLE_ROLES and records.opinions_on(item))
        for item in items
    )


def _join_reviews(source: Path, target: Path) -> None:
    for file in sorted(source.glob("*/[!.]*.json")):  # assignments, before the logs that need them
        if not (copy := target / file.relative_to(source)).exists():
            with atomic_write(copy) as stream, file.open("rb") as original:
                shutil.copyfileobj(original, stream)
    for file in sorted(source.rglob("[!.]*.ndjson")):
        with locked(copy := target / file.relative_to(source)):
            own = logged(copy, _LINES)
            lines = {msgspec.json.encode(line): line for line in (*own, *logged(file, _LINES))}
            # Of two rulings the last line counts, so lines from two workspaces must stand in order of time.
            order = sorted(lines, key=lambda line: msgspec.convert(lines[line]["at"], Moment)) if own else lines
            with atomic_write(copy, force=True) as stream:
                stream.writelines(line + b"\n" for line in order)
