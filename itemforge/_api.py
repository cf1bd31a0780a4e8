"""The Python interface. What the command line says on standard error goes to the logger `itemforge`."""

import logging
import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import msgspec

from itemforge.authoring.validation.findings import Finding as Finding
from itemforge.authoring.validation.findings import Report as Report
from itemforge.authoring.validation.run import validate_files
from itemforge.bank.files import bank_files, read_items
from itemforge.bank.item import Answer as Answer
from itemforge.bank.item import Harder
from itemforge.bank.item import Item as Item
from itemforge.bank.item import Origin as Origin
from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError as ItemforgeError
from itemforge.evaluation import export as exporting
from itemforge.evaluation.scoring import run as scoring
from itemforge.evaluation.scoring.scored import Scored as Scored
from itemforge.files.printable import listed
from itemforge.files.writing import write_jsonl
from itemforge.generators.request import chosen_stories, sets_avoiding_public
from itemforge.generators.sets import Rounds, Taken

PathLike = str | os.PathLike[str]
Source = PathLike | Item | Iterable[PathLike] | Iterable[Item]
"""A bank file or folder, several of them, or items."""

Names = str | Sequence[str]
"""One name, several with commas between, or a list of them."""

_notify = logging.getLogger("itemforge").warning


def generate(
    family: str,
    n: int = 10,
    *,
    seed: int = 0,
    with_controls: bool = False,
    varied: bool = False,
    with_unanswerable: bool = False,
    distractors: int = 0,
    steps: int = 1,
    embedded: bool = False,
    workspace: PathLike | None = None,
) -> list[Item]:
    """`n` traps of `family`, such as "crt3", each followed by its companions if asked. `workspace` adds its stories."""
    if n < 0 or not 0 <= seed < 2**63:
        raise ItemforgeError("n and seed must be whole numbers from 0 up, and seed below 2**63.")
    if distractors < 0 or steps < 1:
        raise ItemforgeError("distractors must be at least 0, and steps at least 1.")
    harder = Harder(with_unanswerable, distractors, steps, embedded)
    bound_stories = chosen_stories(family, Workspace.of(Path(workspace)) if workspace else None)
    rounds_of = partial(Rounds, bound_stories, seed=seed, with_controls=with_controls, varied=varied, harder=harder)
    return [item for members, _ in sets_avoiding_public(rounds_of, n, Taken(), Rounds.sets) for item in members]


def load(paths: PathLike | Iterable[PathLike]) -> list[Item]:
    """The items in these files or folders. An unreadable line is an error; `validate` lists them all."""
    return [placed.item for placed in read_items(bank_files(_paths(paths), _notify))]


def save(items: Iterable[Item], path: PathLike, *, force: bool = False) -> None:
    """Write `items` as a bank file. An existing file is replaced only with `force`."""
    write_jsonl(Path(path), items, force=force)


def validate(source: Source, *, select: Names = (), ignore: Names = ()) -> Report:
    """Check a bank. Items given as such are checked outside any workspace, and `line` counts them from 1."""
    with _on_disk(source) as (paths, is_scratch):
        report = validate_files(bank_files(paths, _notify), select=listed(select), ignore=listed(ignore)).report
    if is_scratch:
        report.findings = [msgspec.structs.replace(finding, file="") for finding in report.findings]
    return report


def export(
    source: Source,
    output: PathLike,
    *,
    to: str | None = None,
    condition: Names = "bare",
    family: Names = (),
    role: Names = (),
    seed: int = 0,
    accepted_only: bool = False,
    allow_errors: bool = False,
    force: bool = False,
) -> int:
    """Write a bank's prompts as `itemforge export` does, and return how many rows that is."""
    with _on_disk(source) as (paths, _):
        return exporting.export(
            paths,
            output,
            to=to,
            conditions=condition,
            families=family,
            roles=role,
            seed=seed,
            accepted_only=accepted_only,
            allow_errors=allow_errors,
            force=force,
            notify=_notify,
        ).rows


def score(export: PathLike, replies: PathLike | Iterable[PathLike], *, label: str = "") -> list[Scored]:
    """The outcome of each reply, as `itemforge score` gives it. `label` names who replied."""
    scores = scoring.score(Path(export), _paths(replies), label=label, notify=_notify)
    for message in scores.omissions():
        _notify(message)
    return scores.rows


def _paths(paths: PathLike | Iterable[PathLike]) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]


@contextmanager
def _on_disk(source: Source) -> Iterator[tuple[list[Path], bool]]:
    """The source's paths, and whether they are scratch ones: items then meet the very checks that files do."""
    entries: list[PathLike | Item] = [source] if isinstance(source, str | os.PathLike | Item) else [*source]
    paths = [Path(entry) for entry in entries if not isinstance(entry, Item)]
    if len(paths) == len(entries):
        yield paths, False
    elif paths:
        raise ItemforgeError("Give either paths or items, not both.")
    else:
        with tempfile.TemporaryDirectory() as folder:
            write_jsonl(file := Path(folder, "items", "items.jsonl"), entries)
            yield [file], True
