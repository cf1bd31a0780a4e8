"""The three ways to run `expand`, and what each prints."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from itemforge.authoring.expansion.growing_families import GrowingFamily
from itemforge.authoring.expansion.offline import offline_sets
from itemforge.bank.workspace import Workspace
from itemforge.cli._model import MORE_ROOM
from itemforge.cli._shared import emit, say
from itemforge.errors import ItemforgeError
from itemforge.files.printable import counted, excerpt
from itemforge.generators.library import Library
from itemforge.generators.request import held_in
from itemforge.llm.options import ModelOptions

if TYPE_CHECKING:
    from itemforge.authoring.expansion.grower import Grower, Method, Tally

_LIKELY_OTHER_TOKENS = 1_000  # a draft's reply, and its blind solve's prompt and reply


def offline(families: Sequence[GrowingFamily], workspace: Workspace, seed: int, dry_run: bool) -> None:
    taken = held_in(workspace, say, beside=[item for growing in families for item in growing.items])
    library = Library(workspace)
    for growing in families:
        sets = offline_sets(growing, taken, seed, library) if growing.missing else []
        if dry_run:
            emit(f"{growing.family}: would add {counted(len(sets), 'set')} from the built-in stories.")
        else:
            growing.add(sets)
    if not dry_run:
        _report_families(families)


def dry_run(families: Sequence[GrowingFamily], workspace: Workspace, method: "Method", asking: ModelOptions) -> None:
    server = asking.server(workspace, needs_key=False)
    drafts = solves = tokens = 0
    for grower in _growers(families, workspace, method):
        if missing := grower.growing.missing:
            request = grower.next_request()
            solves += missing * grower.solves
            emit(f"===== {grower.growing.family}: the first of {counted(missing, 'prompt')} =====\n")
            emit(request.transcript())
            drafts += missing
            tokens += missing * (request.likely_prompt_tokens() + _LIKELY_OTHER_TOKENS)
    emit(
        f"{counted(drafts, 'draft')} from {server.model} at {server.address}. If each passes at once: "
        f"{drafts + solves:,} requests and about {round(tokens, -3):,} tokens, apart from any hidden reasoning. "
        f"If each needs every retry: {(1 + method.retries) * drafts + solves:,} requests. Nothing was sent."
    )


def online(families: Sequence[GrowingFamily], workspace: Workspace, method: "Method", asking: ModelOptions) -> None:
    from itemforge.authoring.expansion.run import grow
    from itemforge.llm.faults import CapReached
    from itemforge.llm.server import MissingKey

    try:
        server = asking.server(workspace)
    except MissingKey as error:
        raise ItemforgeError(f"{error} Or pass --offline, which uses the built-in stories.") from None
    growers = _growers(families, workspace, method)
    with _progress(families) as done:
        tally, usage, stopped = grow(growers, workspace, server, asking.limits(), done)
    if stopped and not isinstance(stopped, CapReached) and not tally.kept and not tally.reasons:
        raise stopped
    _report_families(families, "the run stopped" if stopped else "")
    _report_drafts(tally, workspace)
    say(f"Used {usage}.")
    if tally.kept:
        say("No person has seen the new items. Have them screened, with `itemforge review assign`.")
    if flagged := sum(growing.flagged for growing in families):
        say(f"Flagged for a closer look: {counted(flagged, 'set')}. `itemforge review adjudicate` shows why.")
    if stopped:
        say(str(stopped))


def _growers(families: Sequence[GrowingFamily], workspace: Workspace, method: "Method") -> list["Grower"]:
    from itemforge.authoring.expansion.run import growers_for

    growers = growers_for(families, workspace, method)
    for grower in growers:
        if grower.growing.missing and not grower.rules and grower.family is None:
            name = grower.growing.family
            say(f"{name} has no rules file, so the model sees its seeds alone. Describe it in stories/{name}.md.")
    return growers


def _report_families(families: Sequence[GrowingFamily], otherwise: str = "") -> None:
    width = max(len(growing.family) for growing in families)
    for growing in families:
        causes = "; ".join(f"{cause} ({count})" for cause, count in growing.setbacks.items() if count) or otherwise
        short = f"  {growing.missing} short: {causes}" if growing.missing else ""
        say(f"{growing.family:<{width}}  {growing.count:>3} traps (+{growing.added}){short}")
    added = sum(growing.added for growing in families)
    count = sum(growing.count for growing in families)
    say(f"Added {counted(added, 'set')}, which makes {counted(count, 'trap')}.")


def _report_drafts(tally: "Tally", workspace: Workspace) -> None:
    if replies := tally.kept + tally.reasons.total():
        firsts = tally.kept_first + tally.rejected_first
        say(
            f"Yield: {tally.kept:,} of {counted(replies, 'draft')} ({tally.kept / replies:.0%}); "
            f"{tally.kept_first:,} of {firsts:,} at the first attempt."
        )
    if tally.reasons:
        reasons = ", ".join(f"{reason} {count:,}" for reason, count in tally.reasons.most_common())
        say(f"Rejected: {reasons}. They are kept in {workspace.runs / 'drafts.jsonl'}.")
    if tally.reasons["truncated"]:
        say(MORE_ROOM)


@contextmanager
def _progress(families: Sequence[GrowingFamily]) -> Iterator[Callable[[str], None]]:
    if not sys.stderr.isatty():
        yield lambda family: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bars:
        whole = bars.add_task("all new sets", total=sum(growing.missing for growing in families))
        tasks = {
            growing.family: bars.add_task(excerpt(growing.family, 30), total=growing.target, completed=growing.count)
            for growing in families
            if growing.missing
        }

        def done(family: str) -> None:
            bars.advance(whole)
            bars.advance(tasks[family])

        yield done
