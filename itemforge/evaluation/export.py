"""Exporting a bank: check it, choose its items, put each under the conditions and hand the rows to an exporter."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from itemforge.authoring.family_groups import families_meant
from itemforge.authoring.split import PRIVATE_FILE
from itemforge.bank.files import Notify, bank_files
from itemforge.bank.item import ROLES
from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError, unknown_name
from itemforge.evaluation.conditions.catalogue import Catalogue
from itemforge.evaluation.conditions.mixing import Mixing
from itemforge.evaluation.conditions.prompts import Prompter
from itemforge.evaluation.exporters import Job, People, get_exporter
from itemforge.evaluation.row import Row
from itemforge.evaluation.selection import BankHasErrors, Checked, CheckedBank, whole_sets
from itemforge.files.decoding import TextFile
from itemforge.files.printable import counted, listed
from itemforge.generators.library import Library


class Exported(NamedTuple):
    """What an export holds. The counts after `rows` are of items."""

    rows: int
    items: int
    proved: int
    unreviewed: int
    rejected: int  # left out
    next_step: str  # how to use what was written
    paired: int  # versions of pairs, which are neither proved nor unproved


def export(
    paths: Sequence[Path],
    output: Path,
    *,
    to: str | None = None,
    conditions: str | Sequence[str] = "bare",
    conditions_file: Path | None = None,
    families: str | Sequence[str] = (),
    roles: str | Sequence[str] = (),
    ids: str | Sequence[str] = (),
    limit: int | None = None,
    accepted_only: bool = False,
    allow_errors: bool = False,
    shots_from: Sequence[Path] = (),
    seed: int = 0,
    model: str = "",
    temperature: float | None = None,
    people: People | None = None,
    force: bool = False,
    notify: Notify = lambda message: None,
    advance: Callable[[float], None] = lambda share: None,
) -> Exported:
    """Write the banks at `paths` to the file or folder `output`, one row an item and condition.

    `to` names the exporter: by default csv for a `.csv` file, else jsonl. A bank with errors raises `BankHasErrors`
    unless `allow_errors`. `ids` name items or sets, and `limit` is the most items, in whole sets. `people` shapes a
    study of people. `notify` hears what is left out, and `advance` each further share of the work done.
    """
    exporter = get_exporter(to or ("csv" if output.suffix.lower() == ".csv" else "jsonl"))
    catalogue = Catalogue(conditions_file)
    chosen = catalogue.select(listed(conditions) or ["bare"])
    files, shot_files = _bank_files(paths, notify), _bank_files(shots_from, notify)
    if not files:
        raise ItemforgeError("Name at least one bank file or folder to export.")
    if output.resolve() in {file.resolve() for file in (*files, *shot_files)}:
        raise ItemforgeError(f"{output} is one of the bank's own files. Write the export outside the bank.")
    if shot_files and not any(condition.shots for condition in chosen.values()):
        raise ItemforgeError("--shots-from needs a condition with examples. Add one, such as --condition few-shot-5.")
    workspace = Workspace.of(files[0])
    job = Job(output, force, workspace, chosen, seed, model, temperature, people or People(), catalogue.words, notify)
    exporter.check(job)
    wanted = _Filter(families_meant(listed(families), files), listed(roles), ids, accepted_only)

    size = max(1, sum(file.stat().st_size for file in files))
    bank = _checked(files, allow_errors, notify, lambda done: advance(0.7 * done / size))
    wanted.narrow(bank, limit)
    prompter = Prompter(chosen, seed, Library(workspace), shots_from_other_bank=bool(shot_files))
    _prepare(prompter, bank, _checked(shot_files, allow_errors, notify) if shot_files else bank, wanted)
    tally: Counter[str] = Counter()
    mixing = Mixing(chosen)
    rows = _rows(wanted.applied(bank.items(lambda done: advance(0.3 * done / size))), prompter, tally, mixing)
    first = next(rows, None)
    if first is None:
        reasons = " ".join(_omissions(bank, wanted, prompter, tally)) or "No item fits the filters and conditions."
        raise ItemforgeError(f"There is nothing to export. {reasons} Widen the choice, or add items.")
    next_step = exporter.write(chain([first], rows), job)
    for message in chain(_omissions(bank, wanted, prompter, tally), mixing.notices()):
        notify(message)
    if output.resolve().is_relative_to(workspace.items):
        notify(f"{output} is inside items/, where it will be mistaken for a bank. Move it out.")
    rejected = bank.left_out["rejected"]
    counts = tally["rows"], tally["items"], tally["proved"], tally["unreviewed"]
    return Exported(*counts, rejected, next_step, tally["paired"])


def welcome_text(path: Path) -> str:
    """The first page of a study of people."""
    if not (text := "".join(filter(None, TextFile(path).lines(None))).strip()):
        raise ItemforgeError(f"{path} is empty. Put the first page's text in it, or leave --welcome out.")
    return text


class _Filter:
    def __init__(
        self, families: Sequence[str], roles: Sequence[str], ids: str | Sequence[str], accepted_only: bool
    ) -> None:
        for role in roles:
            if role not in ROLES:
                raise unknown_name("role", role, ROLES)
        self._families, self._roles, self.accepted_only = families, roles, accepted_only
        self._ids = dict.fromkeys([ids] if isinstance(ids, str) else ids)
        self._sets: set[str] | None = None  # those within the limit
        self.not_accepted = 0

    def narrow(self, bank: CheckedBank, limit: int | None) -> None:
        """Check the ids, and choose the sets that fit `limit`."""
        if self._ids:
            known = {name for checked in bank.items() for name in (checked.item.id, checked.item.set)}
            if unknown := [name for name in self._ids if name not in known]:
                raise ItemforgeError(
                    f"No item or set has the id {unknown[0]!r}, or it was rejected. `itemforge show` lists the ids."
                )
        if limit is not None:
            self._sets = whole_sets((checked.item for checked in self.applied(bank.items())), limit)

    def applied(self, items: Iterable[Checked]) -> Iterator[Checked]:
        seen, self.not_accepted = set(), 0
        for checked in items:
            item = checked.item
            seen.add(item.family)
            if (self._families and item.family not in self._families) or (self._roles and item.role not in self._roles):
                continue
            if self._ids and item.id not in self._ids and item.set not in self._ids:
                continue
            if self.accepted_only and checked.review != "accepted":
                self.not_accepted += 1
            elif self._sets is None or item.set in self._sets:
                yield checked
        for family in self._families:
            if family not in seen:
                raise unknown_name("family", family, sorted(seen))


def _checked(
    files: Sequence[Path], allow_errors: bool, notify: Notify, advance: Callable[[int], None] = lambda size: None
) -> CheckedBank:
    bank = CheckedBank(files, advance)
    if bank.errors and not allow_errors:
        raise BankHasErrors(bank.errors)
    if bank.errors:
        notify(f"Going on despite {counted(len(bank.errors), 'error')}; `itemforge validate` lists them.")
    return bank


def _prepare(prompter: Prompter, bank: CheckedBank, examples: CheckedBank, wanted: _Filter) -> None:
    conditions = prompter.conditions.values()
    if any(condition.make_choices for condition in conditions):
        for checked in bank.items():
            prompter.choices.learn(checked.item)
    if any(condition.shots for condition in conditions):
        fit = ("accepted",) if wanted.accepted_only and examples is bank else ("accepted", "unreviewed")
        for checked in examples.items():
            if checked.review in fit and not checked.faulty:
                prompter.shots.add(checked.item)


def _rows(items: Iterable[Checked], prompter: Prompter, tally: Counter[str], mixing: Mixing) -> Iterator[Row]:
    for item, key_status, review, *_ in items:
        rows = list(prompter.rows(item, key_status=key_status, review=review))
        if rows:
            tally["rows"] += len(rows)
            tally["items"] += 1
            tally["proved"] += key_status == "proved"
            tally["keyless"] += not rows[0].is_scored
            tally["paired"] += item.is_paired
            tally["unmatched"] += item.is_paired * (1 if item.role == "trap" else -1)
            tally[review] += 1
        for row in rows:
            mixing.see(row)
            yield row


def _omissions(bank: CheckedBank, wanted: _Filter, prompter: Prompter, tally: Counter[str]) -> Iterator[str]:
    """What the user would otherwise find out too late."""
    notes = [
        (bank.left_out["unreadable"], "unreadable line", "Left out", ""),
        (bank.left_out["rejected"], "rejected item", "Left out", ""),
        (bank.left_out["companions"], "companion", "Left out", " of rejected traps or versions"),
        (wanted.not_accepted, "item", "Left out", " not yet accepted in review"),
        *(
            (count, "item", f"Left out of {name}:", " for which no three choices could be made that look alike")
            for name, count in prompter.without_choices.items()
        ),
        *(
            (count, "item", f"Left out of {name}:", " in pairs, which have no right answer for an example to show")
            for name, count in prompter.without_examples.items()
        ),
        (abs(tally["unmatched"]), "pair", "Only one version is here of", ", and a shift needs replies to both"),
        (len(prompter.choices.borrowed), "item", "Another item's answer is the filler of", "; check that it fits"),
        (tally["keyless"], "item", "`target` is empty for", " with no usable key"),
        (tally["disputed"], "item", "Included", " on which reviewers disagree"),
    ]
    return (f"{start} {counted(count, noun)}{end}." for count, noun, start, end in notes if count)


def _bank_files(paths: Sequence[Path], notify: Notify) -> list[Path]:
    """The private part of a split is exported only where it is named, or is all that there is."""
    files = bank_files(paths, notify)
    private = [file for file in files if file.name == PRIVATE_FILE and file not in paths]
    if len(private) == len(files):
        return files
    for file in private:
        notify(f"Left out {file}, the private part of a split. Name that file to export it.")
    return [file for file in files if file not in private]
