"""Making, reading and checking items."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, partial
from textwrap import dedent
from typing import Literal, get_args

from msgspec import Struct, convert
from msgspec.structs import replace

from itemforge._api.arguments import (
    Count,
    Names,
    PathLike,
    Paths,
    Positive,
    Seed,
    Source,
    checked,
    entries_of,
    notify,
    on_disk,
    optional_path,
    path_of,
    paths_of,
    scratch_file,
)
from itemforge._api.frames import give_columns
from itemforge._api.notebook import Records, show_in_notebooks
from itemforge.authoring.proof import KeyStatus
from itemforge.authoring.review_log import decisions
from itemforge.authoring.validation.findings import Report, Severity
from itemforge.authoring.validation.run import validate_files
from itemforge.bank.files import bank_files, read_items
from itemforge.bank.item import Harder, Item
from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError
from itemforge.evaluation.scoring.scored import Scored, write_scores
from itemforge.files.printable import listed
from itemforge.files.suffixes import check_suffix
from itemforge.files.writing import write_jsonl
from itemforge.generators.request import chosen_stories, sets_avoiding_public
from itemforge.generators.sets import Rounds, Taken


class Solution(Struct, frozen=True):
    """The fields of `itemforge solve --json`, and the steps in words."""

    status: Literal["solved", "flawed", "unread"]
    family: str | None
    correct: str | None
    intuitive: str | None
    unit: str | None
    reason: str | None
    working: str


class Status(Struct, frozen=True):
    """Whether an item's key is proved and why, and what review and validation say of the item."""

    id: str
    family: str
    role: str
    key_status: KeyStatus
    review: decisions.Status
    errors: str  # the rules of `validate` that it breaks, with commas between
    warnings: str
    formula: str
    reason: str
    remedy: str  # what would prove the key


give_columns(Solution)
give_columns(Status)
show_in_notebooks(Solution, "status correct intuitive unit working")
show_in_notebooks(Status, "id key_status review errors warnings reason remedy")


@checked
def generate(
    family: str,
    n: Count = 10,
    *,
    seed: Seed = 0,
    with_controls: bool = False,
    varied: bool = False,
    with_unanswerable: bool = False,
    distractors: Count = 0,
    steps: Positive = 1,
    embedded: bool = False,
    workspace: PathLike | None = None,
) -> list[Item]:
    """`n` traps of `family`, such as "crt3", each followed by its companions if asked. `workspace` adds its stories."""
    harder = Harder(with_unanswerable, distractors, steps, embedded)
    bound_stories = chosen_stories(family, Workspace.of(path_of(workspace, "workspace")) if workspace else None)
    rounds_of = partial(Rounds, bound_stories, seed=seed, with_controls=with_controls, varied=varied, harder=harder)
    sets = sets_avoiding_public(rounds_of, n, Taken(), Rounds.sets)
    return Records([item for members, _ in sets for item in members])


@checked
def import_items(
    file: PathLike,
    output: PathLike | None = None,
    *,
    map: Mapping[str, str | int] | None = None,
    keys: Literal["letter", "text", "from-0", "from-1"] | None = None,
    family: str = "",
    sheet: str | None = None,
    force: bool = False,
) -> list[Item]:
    """The items in a table or other file, as `itemforge import` reads them. `output` also saves them as a bank.

    `map` gives a field its column, such as {"question": "Frage"}. A row that cannot be read is an error, unless there
    is an `output`: then it is named, and the rest are written.
    """
    from itemforge.authoring.importing.output import mapping_lines, outcome_lines
    from itemforge.authoring.importing.run import import_file

    source, bank = path_of(file, "file"), optional_path(output, "output")
    check_suffix(bank, ".jsonl")
    mapping = [f"{field}={column}" for field, column in (map or {}).items()]
    with scratch_file("items.jsonl") as scratch:
        done = import_file(source, bank or scratch, mapping=mapping, keys=keys, family=family, sheet=sheet, force=force)
        unread = [f"{source}:{line}: {problem}" for line, problem in done.unread]
        if unread and not (bank and done.items):
            raise ItemforgeError("\n".join([*unread[:10], "Mend those rows, or give an `output` to keep the others."]))
        notify("\n".join([*mapping_lines(done, source), *unread, *outcome_lines(done, bank)]))
        return load(bank or scratch)


@checked
def load(paths: Paths) -> list[Item]:
    """The items in these files or folders. An unreadable line is an error; `validate` lists them all."""
    return Records([placed.item for placed in read_items(bank_files(paths_of(paths, "paths"), notify))])


@checked
def save(items: Iterable[Item] | Iterable[Scored], path: PathLike, *, force: bool = False) -> None:
    """Write items as a bank file, or scores as .jsonl or .csv. An existing file is replaced only with `force`."""
    records, file = entries_of(items, "items"), path_of(path, "path")
    kinds = set(map(type, records))
    if kinds == {Scored}:
        check_suffix(file, ".jsonl", ".csv")
        write_scores(file, records, force=force)
    elif kinds <= {Item}:
        check_suffix(file, ".jsonl")
        write_jsonl(file, records, force=force)
    else:
        found = " and ".join(sorted(kind.__name__ for kind in kinds))
        raise ItemforgeError(f"`items` holds {found}. Give either `Item` or `Scored` records, and then the path.")


@checked
def validate(source: Source, *, select: Names = (), ignore: Names = ()) -> Report:
    """Check a bank. Items given as such are checked outside any workspace, and `line` counts them from 1."""
    with on_disk(source, "source") as (paths, is_scratch):
        report = validate_files(bank_files(paths, notify), select=listed(select), ignore=listed(ignore)).report
    report.findings = Records(replace(one, file="") if is_scratch else one for one in report.findings)
    return report


@checked
def status(source: Source) -> list[Status]:
    """The status of each item, in the bank's order. Only a path brings its workspace's reviews, rulings and stories."""
    decisions_in, workspace_of = cache(decisions.Decisions), cache(Workspace.of)
    found = Records[Status]()
    with on_disk(source, "source") as (paths, _):
        files, rules = bank_files(paths, notify), defaultdict(list)
        report, entries = validate_files(files, with_reasons=True)
        for finding in report.findings:
            rules[finding.file, finding.line, finding.severity].append(finding.rule)
        for (item, file, _), entry in zip(read_items(files), entries, strict=True):
            review = decisions_in(workspace_of(file)).status(item, proved=entry.proved)
            place = entry.file, entry.line
            errors, warnings = (", ".join(dict.fromkeys(rules.get((*place, kind), ()))) for kind in get_args(Severity))
            labels = item.id, item.family, item.role
            found.append(Status(*labels, entry.status, review, errors, warnings, *entry.account))
    return found


@checked
def solve(question: str | None = None, *, formula: str | None = None) -> Solution:
    """Solve a `question` from its words, or a `formula`. Where that cannot be done, `status` and `reason` say why."""
    from itemforge.english.questions import output as of_question
    from itemforge.english.questions import read
    from itemforge.formula import output as of_formula

    if question is not None and formula is None:
        fields, working = of_question.record(reading := read(question)), of_question.described(reading)
    elif formula is not None and question is None:
        fields, working = of_formula.record(formula), of_formula.described(formula)
    else:
        raise ItemforgeError('Give either a question or a formula, such as solve(formula="2 * x = 6; ask x").')
    return convert(fields | {"working": dedent(working.partition("\n")[2])}, Solution)
