"""Growing all the families of a bank."""

import asyncio
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from itemforge.authoring.expansion.grower import Grower, Method, Tally
from itemforge.authoring.expansion.growing_families import GrowingFamily
from itemforge.authoring.expansion.log import DraftLog
from itemforge.authoring.validation.checker import Checker
from itemforge.bank.workspace import Workspace
from itemforge.llm.budget import Limits, Usage
from itemforge.llm.client import Client
from itemforge.llm.faults import Stopped
from itemforge.llm.journal import Journal
from itemforge.llm.server import Server


class Outcome(NamedTuple):
    tally: Tally
    usage: Usage
    stopped: Stopped | None


def growers_for(growing_families: Sequence[GrowingFamily], workspace: Workspace, method: Method) -> list[Grower]:
    """One for each family that lacks traps and has ordinary seeds to show."""
    log, checker, growers = DraftLog(workspace), Checker(workspace), []
    for growing in growing_families:
        if not growing.seeds:
            growing.setbacks["it has no trap left to serve as a seed"] += growing.missing
        elif growing.harder:
            growing.setbacks["its items are harder ones, which only --offline can add"] += growing.missing
        else:
            growers.append(Grower(growing, workspace, method, log, checker))
    return growers


def grow(
    growers: Sequence[Grower], workspace: Workspace, server: Server, limits: Limits, done: Callable[[str], None]
) -> Outcome:
    """Ask for what each family lacks. `done` hears the family's name each time that it gains a set."""
    # Families take turns, so that few drafts of one family are in flight and blind to each other.
    turns = zip_longest(*([(grower, job) for job in grower.jobs()] for grower in growers))
    jobs = [job for turn in turns for job in turn if job]
    tally = Tally()

    async def ask() -> Outcome:
        async with Client(server, limits, Journal(workspace.runs / "expand.jsonl")) as client:
            await client.each(jobs, lambda job: job[0].grow(job[1], client, tally, done))
        return Outcome(tally, client.usage, client.stopped)

    return asyncio.run(ask()) if jobs else Outcome(tally, Usage(), None)
