"""The three ways to run `expand`, and what each prints."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from itemforge.authoring.expansion.offline import offline_sets
from itemforge.authoring.expansion.plots import Plot
from itemforge.bank.workspace import Workspace
from itemforge.cli._model import MORE_ROOM, ModelOptions
from itemforge.cli._shared import emit, say
from itemforge.errors import ItemforgeError
from itemforge.files.printable import counted, excerpt
from itemforge.generators.request import held_in

if TYPE_CHECKING:
    from itemforge.authoring.expansion.grower import Grower, Method, Tally

_LIKELY_OTHER_TOKENS = 1_000  # a draft's reply, and its blind solve's prompt and reply


def offline(plots: Sequence[Plot], workspace: Workspace, seed: int, dry_run: bool) -> None:
    taken = held_in(workspace, say, beside=[item for plot in plots for item in plot.items])
    for plot in plots:
        sets = offline_sets(plot, taken, seed) if plot.missing else []
        if dry_run:
            emit(f"{plot.family}: would add {counted(len(sets), 'set')} from the built-in stories.")
        else:
            plot.add(sets)
    if not dry_run:
        _families(plots)


def dry_run(plots: Sequence[Plot], workspace: Workspace, method: "Method", asking: ModelOptions) -> None:
    server = asking.server(workspace, needs_key=False)
    drafts = solves = tokens = 0
    for grower in _growers(plots, workspace, method):
        if missing := grower.plot.missing:
            request = grower.next_request()
            solves += missing * grower.solves
            emit(f"===== {grower.plot.family}: the first of {counted(missing, 'prompt')} =====\n")
            emit("".join(f"[{message['role']}]\n{message['content']}\n\n" for message in request.messages()))
            drafts += missing
            tokens += missing * (request.likely_prompt_tokens() + _LIKELY_OTHER_TOKENS)
    emit(
        f"{counted(drafts, 'draft')} from {server.model} at {server.address}. If each passes at once: "
        f"{drafts + solves:,} requests and about {round(tokens, -3):,} tokens, apart from any hidden reasoning. "
        f"If each needs every retry: {(1 + method.retries) * drafts + solves:,} requests. Nothing was sent."
    )


def online(plots: Sequence[Plot], workspace: Workspace, method: "Method", asking: ModelOptions) -> None:
    from itemforge.authoring.expansion.run import grow
    from itemforge.llm.faults import CapReached
    from itemforge.llm.server import MissingKey

    try:
        server = asking.server(workspace)
    except MissingKey as error:
        raise ItemforgeError(f"{error} Or pass --offline, which uses the built-in stories.") from None
    growers = _growers(plots, workspace, method)
    with _progress(plots) as done:
        tally, usage, stopped = grow(growers, workspace, server, asking.limits(), done)
    if stopped and not isinstance(stopped, CapReached) and not tally.kept and not tally.reasons:
        raise stopped
    _families(plots, "the run stopped" if stopped else "")
    _drafts(tally, workspace)
    say(f"Used {usage}.")
    if tally.kept:
        say("No person has seen the new items. Have them screened, with `itemforge review assign`.")
    if flagged := sum(plot.flagged for plot in plots):
        say(f"Flagged for a closer look: {counted(flagged, 'set')}. `itemforge review adjudicate` shows why.")
    if stopped:
        say(str(stopped))


def _growers(plots: Sequence[Plot], workspace: Workspace, method: "Method") -> list["Grower"]:
    from itemforge.authoring.expansion.run import growers_for
    from itemforge.generators.registry import is_known

    growers = growers_for(plots, workspace, method)
    for grower in growers:
        if grower.plot.missing and not grower.rules and not is_known(name := grower.plot.family):
            say(f"{name} has no rules file, so the model sees its seeds alone. Describe it in stories/{name}.md.")
    return growers


def _families(plots: Sequence[Plot], otherwise: str = "") -> None:
    width = max(len(plot.family) for plot in plots)
    for plot in plots:
        causes = "; ".join(f"{cause} ({count})" for cause, count in plot.setbacks.items() if count) or otherwise
        short = f"  {plot.missing} short: {causes}" if plot.missing else ""
        say(f"{plot.family:<{width}}  {plot.count:>3} traps (+{plot.added}){short}")
    added, count = sum(plot.added for plot in plots), sum(plot.count for plot in plots)
    say(f"Added {counted(added, 'set')}, which makes {counted(count, 'trap')}.")


def _drafts(tally: "Tally", workspace: Workspace) -> None:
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
def _progress(plots: Sequence[Plot]) -> Iterator[Callable[[str], None]]:
    if not sys.stderr.isatty():
        yield lambda family: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bars:
        whole = bars.add_task("all new sets", total=sum(plot.missing for plot in plots))
        tasks = {
            plot.family: bars.add_task(excerpt(plot.family, 30), total=plot.target, completed=plot.count)
            for plot in plots
            if plot.missing
        }

        def done(family: str) -> None:
            bars.advance(whole)
            bars.advance(tasks[family])

        yield done
