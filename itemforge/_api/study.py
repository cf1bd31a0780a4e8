"""Asking items, scoring the replies and drawing conclusions. What only one function needs is imported in it."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Protocol, TypedDict, Unpack

from msgspec import Meta
from msgspec.structs import asdict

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
    in_memory,
    notify,
    on_disk,
    optional_path,
    path_of,
    paths_of,
    scratch_file,
    without_flags,
)
from itemforge._api.frames import replies_on_disk
from itemforge._api.notebook import Records, Results, Table, Tables
from itemforge.bank.files import bank_files
from itemforge.bank.item import Item
from itemforge.errors import ItemforgeError
from itemforge.evaluation import export as exporting
from itemforge.evaluation.exporters import People
from itemforge.evaluation.scoring.judged import score_with_judge
from itemforge.evaluation.scoring.scored import Scored
from itemforge.files.jsonl import read_records
from itemforge.files.printable import listed
from itemforge.files.suffixes import check_suffix
from itemforge.files.writing import STDOUT, refuse_to_replace
from itemforge.limits import MAX_MODEL_SEED, MAX_REPEATS
from itemforge.llm.options import ModelOptions

if TYPE_CHECKING:
    from itemforge.evaluation.report import table

Temperature = Annotated[float, Meta(ge=0, le=2)]


class Frame(Protocol):
    """Such as a `pandas.DataFrame`."""

    def to_dict(self, orient: Literal["records"]) -> Any: ...


class Asking(TypedDict, total=False):
    """Which model is asked, and within what limits. As on the command line, itemforge.toml gives the defaults."""

    model: str | None
    base_url: str | None
    concurrency: Annotated[int, Meta(ge=1, le=512)]
    max_requests: Count | None
    max_tokens: Count | None
    timeout: Annotated[float, Meta(ge=0.01)] | None
    reasoning_effort: str | None
    request_options: Mapping[str, Any]


@checked
def export(
    source: Source,
    output: PathLike,
    *,
    to: str | None = None,
    condition: Names = "bare",
    conditions_file: PathLike | None = None,
    family: Names = (),
    role: Names = (),
    id: Names = (),
    limit: Positive | None = None,
    accepted_only: bool = False,
    allow_errors: bool = False,
    shots_from: Source = (),
    seed: Seed = 0,
    model: str = "",
    temperature: Temperature | None = None,
    per_person: Positive | None = None,
    attention_checks: Annotated[int, Meta(ge=0, le=4)] | None = None,
    seen_before: bool | None = None,
    welcome: PathLike | None = None,
    completion_code: str | None = None,
    save_url: str | None = None,
    force: bool = False,
) -> int:
    """Write a bank's prompts as `itemforge export` does, with its options, and return how many rows that is."""
    check_suffix(file := path_of(output, "output"), ".jsonl", ".csv")
    first_page = None if welcome is None else exporting.welcome_text(path_of(welcome, "welcome"))
    with on_disk(source, "source") as (paths, _), on_disk(shots_from, "shots_from") as (examples, _):
        done = exporting.export(
            paths,
            file,
            to=to,
            conditions=condition,
            conditions_file=optional_path(conditions_file, "conditions_file"),
            families=family,
            roles=role,
            ids=id,
            limit=limit,
            accepted_only=accepted_only,
            allow_errors=allow_errors,
            shots_from=examples,
            seed=seed,
            model=model,
            temperature=temperature,
            people=People(per_person, attention_checks, seen_before, first_page, completion_code, save_url),
            force=force,
            notify=notify,
        )
    if done.next_step:
        notify(f"Next:\n{done.next_step}")
    return done.rows


@checked
def run(
    export: PathLike,
    output: PathLike,
    *,
    completions: bool = False,
    temperature: Temperature | None = None,
    repeats: Annotated[int, Meta(ge=1, le=MAX_REPEATS)] | None = None,
    seed: Annotated[int, Meta(ge=0, le=MAX_MODEL_SEED)] | None = None,
    system: str | None = None,
    logprobs: bool | Annotated[int, Meta(ge=0, le=20)] | None = None,
    max_reply_tokens: Positive | None = None,
    dry_run: bool = False,
    force: bool = False,
    **asking: Unpack[Asking],
) -> Table:
    """Ask a model every prompt of an export, as `itemforge run` does, and return the replies saved in `output`.

    Name the model with `model` and `base_url`. A failed request has an `error` and no `response`. Call it again to
    finish an interrupted run, or to retry failures: nothing is asked twice. A `dry_run` only logs what would be sent.
    """
    from itemforge.evaluation import run as running

    options, file = ModelOptions(**asking), path_of(output, "output")
    if file == STDOUT or (file.exists() and not file.is_file()):
        raise ItemforgeError(f"{file} is not a plain file. Name one for the replies, such as replies.jsonl.")
    sampling = {"temperature": temperature, "repeats": repeats, "seed": seed, "system": system}
    requests, server = running.prepare(
        path_of(export, "export"),
        file,
        options,
        sampling | {"logprobs": logprobs, "max_reply_tokens": max_reply_tokens},
        completions=completions,
        notify=notify,
        dry_run=dry_run,
    )
    if dry_run:
        notify(running.preview(requests.values(), file, server))
        return Table((), "Replies")
    notify("\n".join(running.run(requests, file, server, options.limits(), force=force, notify=notify).summary(file)))
    return Table((asdict(reply) for _, reply in read_records(file, running.RunReply)), "Replies")


@checked
def score(
    export: PathLike | Item | Iterable[Item],
    replies: Paths | Iterable[Mapping[str, Any]] | Mapping[str, str] | Frame,
    *,
    label: str = "",
    codes: PathLike | None = None,
    judge: bool = False,
    audit: Count = 0,
    choice_codes: Literal["from-1", "from-0", "text"] | None = None,
    keep_excluded: bool = False,
    **asking: Unpack[Asking],
) -> list[Scored]:
    """The outcome of each reply, as `itemforge score` gives it. `label` names who replied.

    `export` is what `export` wrote, or the items themselves if they were asked as they stand. `replies` are files, a
    data frame, records such as {"id": "...", "response": "..."}, or a dict of responses by id. With `judge`, the model
    that `model` and `base_url` name reads the unclear replies; its decisions are kept in the log `codes`, if given.
    """
    with ExitStack() as stack:
        rows = _exported(export, stack)
        paths, is_scratch = stack.enter_context(replies_on_disk(replies))

        def tell(message: str) -> None:
            notify(in_memory(message, paths[0]) if is_scratch else message)

        scores, problems = score_with_judge(
            rows,
            paths,
            judge,
            ModelOptions(**asking),
            label=label,
            codes=optional_path(codes, "codes"),
            audit=audit,
            choice_codes=choice_codes or "",
            keep_excluded=keep_excluded,
            notify=tell,
        )
    for message in (*scores.omissions(), *problems):
        tell(message)
    return Records(scores.rows)


def _exported(given: object, stack: ExitStack) -> Path:
    """The export that `given` names, or one of its items that lasts as long as `stack`."""
    entries = entries_of(given, "export")
    if not any(isinstance(entry, Item) for entry in entries):
        return path_of(given, "export")
    export(entries, file := stack.enter_context(scratch_file("export.jsonl")))
    return file


@checked
def report(
    scores: Paths | Iterable[Scored],
    output: PathLike | None = None,
    *,
    tables: PathLike | None = None,
    latex: PathLike | None = None,
    figures: PathLike | None = None,
    baseline: str = "",
    people_replies: bool = False,
    force: bool = False,
) -> Results:
    """Who fell for the traps and how often, as `itemforge report` says it. Files are written only where named."""
    from itemforge.evaluation.report.build import build_report
    from itemforge.evaluation.report.files import Destinations, main_figure

    destinations = Destinations(*map(optional_path, (output, tables, latex, figures), Destinations._fields))
    with on_disk(scores, "scores", Scored) as (paths, _):
        destinations.check(paths, force)
        found = build_report(paths, baseline, people_replies=people_replies)
    for message in destinations.write(found, force):
        notify(message)
    draw = partial(main_figure, found, "svg") if found.figures else None
    return Results(found.findings, [found.extent, *found.gaps, *found.caveats], _plain(found.tables), draw)


@checked
def analyse(
    scores: Paths | Iterable[Scored],
    *,
    tables: PathLike | None = None,
    bank: Paths | None = None,
    on: Literal["people", "models"] | None = None,
    condition: Names = (),
    difference: float = 10,
    power: float = 0.8,
    per_person: Positive | None = None,
    story_sd: float | None = None,
    force: bool = False,
) -> Results:
    """How well each item measures and how large a study must be, as `itemforge analyse` says it.

    Files are written only where named. With `bank`, its flagged items are listed in `itemforge review adjudicate`.
    """
    from itemforge.evaluation.analysis import run as analysing
    from itemforge.evaluation.analysis.planning import Goal
    from itemforge.evaluation.analysis.referral import refer_flagged
    from itemforge.evaluation.report.files import write_csvs

    if folder := optional_path(tables, "tables"):
        refuse_to_replace(folder / "items.csv", force)
    files = [] if bank is None else bank_files(paths_of(bank, "bank"), notify)
    goal = Goal(difference, power, story_sd, per_person)
    with on_disk(scores, "scores", Scored) as (paths, _):
        found = analysing.analyse(paths, on=on, conditions=listed(condition), goal=goal)
    if folder:
        write_csvs(found.tables.values(), folder, force=force, unfilled=found.unfilled)
    for message in refer_flagged(found, files).summary() if files else ():
        notify(message)
    notes = [without_flags(note, analyse) for note in found.notes]
    return Results([found.extent, found.flagged], notes, _plain(found.tables))


def _plain(tables: "Mapping[str, table.Table]") -> Tables:
    return Tables({name: Table(one.records(), one.title, one.note) for name, one in tables.items()})
