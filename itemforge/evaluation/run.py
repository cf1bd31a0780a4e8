"""Asking a model every prompt of an export."""

import asyncio
import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from hashlib import blake2b
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError
from itemforge.evaluation.exporters import ROWS_FILE
from itemforge.evaluation.scoring.rows import read_rows
from itemforge.files.jsonl import Unreadable, decode, read_lines
from itemforge.files.writing import STDOUT, refuse_to_replace, write_jsonl
from itemforge.llm.budget import Limits, Usage
from itemforge.llm.client import Client, request_key
from itemforge.llm.faults import CapReached
from itemforge.llm.journal import Journal
from itemforge.llm.messages import DEFAULT_REPLY_TOKENS, Request
from itemforge.llm.server import Server

COMPLETION_TOKENS = 500  # as in "Machine intuition"; a base model writes on until it is stopped
_NEXT_QUESTION = ("\nQuestion:", "\nQ:")  # where a base model starts to set itself another


class RunReply(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One line of what `run` writes. A failed request has `error` and no `response`."""

    format: Literal[1]
    id: str
    response: str | None = None
    model: str
    finish_reason: str = ""
    error: str = ""


class Ran(NamedTuple):
    answered: int
    truncated: int  # among those answered
    failures: Counter[str]  # how many requests failed, by reason
    not_asked: int
    stopped: str  # why, where any were not asked
    usage: Usage


def requests_for(
    export: Path, *, completions: bool = False, temperature: float | None = None, max_reply_tokens: int | None = None
) -> dict[str, Request]:
    """Each row's request, by its id. The whole export is read first, so that a fault in it costs nothing."""
    file = export / ROWS_FILE if export.is_dir() else export
    if export.is_dir() and not file.exists():
        raise ItemforgeError(f"{export} holds no {ROWS_FILE}. Make prompts first: itemforge export {export} -o FILE")
    requests: dict[str, Request] = {}
    for line, row in read_rows(file):
        if row.format > 1:
            raise ItemforgeError(f"{file}:{line}: this row is of the newer format {row.format}. Upgrade itemforge.")
        if not row.input or row.id in requests:
            fault = "repeats an id" if row.input else "has no `input`"
            raise ItemforgeError(f"{file}:{line}: the row {row.id!r} {fault}. Make the file with `itemforge export`.")
        requests[row.id] = Request(
            row.input,
            tag=row.id,
            max_reply_tokens=max_reply_tokens or (COMPLETION_TOKENS if completions else DEFAULT_REPLY_TOKENS),
            temperature=temperature,
            completion=completions,
            stop=_NEXT_QUESTION if completions else (),
        )
    if not requests:
        raise ItemforgeError(f"{file} holds no row. Make it with `itemforge export`.")
    return requests


def journal_path(output: Path) -> Path:
    """Each output has a journal of its own, so that a second output is a second sample."""
    if output.exists() and not output.is_file():  # a pipe or a device has no folder to keep one in
        output = STDOUT
    workspace = Workspace.of(output)
    name = output.resolve().relative_to(workspace.root)
    return workspace.runs / f"run-{output.stem[:60]}-{blake2b(os.fsencode(name), digest_size=4).hexdigest()}.jsonl"


def run(
    requests: Mapping[str, Request],
    output: Path,
    server: Server,
    limits: Limits,
    *,
    force: bool = False,
    advance: Callable[[int], None] = lambda count: None,
) -> Ran:
    """Send what the journal lacks, and write every reply to `output` in the order of `requests`."""
    refuse_to_replace(output, force=True)
    journal = Journal(journal_path(output))
    keys = {row_id: request_key(server, request) for row_id, request in requests.items()}
    replaces = force or (output != STDOUT and output.is_file() and _is_earlier_output(output, keys, journal))
    refuse_to_replace(output, replaces)

    errors: dict[str, str] = {}
    client = asyncio.run(_ask_all(requests, server, limits, journal, errors, advance))
    tally: Counter[str] = Counter()

    def replies() -> Iterator[RunReply]:
        for row_id, key in keys.items():
            if entry := journal.get(key):
                tally.update(answered=1, truncated=entry.finish_reason == "length")
                yield RunReply(
                    format=1, id=row_id, response=entry.text, model=entry.model, finish_reason=entry.finish_reason
                )
            elif row_id in errors:
                yield RunReply(format=1, id=row_id, model=server.model, error=errors[row_id])

    if client.stopped and not isinstance(client.stopped, CapReached) and not any(map(journal.get, keys.values())):
        raise client.stopped  # it could not run at all
    written = write_jsonl(output, replies(), force=replaces)
    stopped = str(client.stopped or "")
    return Ran(
        tally["answered"], tally["truncated"], Counter(errors.values()), len(keys) - written, stopped, client.usage
    )


async def _ask_all(
    requests: Mapping[str, Request],
    server: Server,
    limits: Limits,
    journal: Journal,
    errors: dict[str, str],
    advance: Callable[[int], None],
) -> Client:
    async with Client(server, limits, journal) as client:

        async def ask(row_id: str) -> None:
            reply = await client.ask(requests[row_id])
            if reply.problem == "failed":
                errors[row_id] = reply.detail
            advance(1)

        await client.each(requests, ask)
    return client


def _is_earlier_output(output: Path, keys: Mapping[str, str], journal: Journal) -> bool:
    """Whether this run will write every reply that `output` holds, so that replacing it loses nothing."""
    if not journal.path.exists():
        return False
    decoder = msgspec.json.Decoder(RunReply)
    for _, line in read_lines(output):
        try:
            old = decode(line, decoder)
        except Unreadable:
            return False
        entry = journal.get(keys.get(old.id, ""))
        if old.response is not None and (entry is None or entry.text != old.response):
            return False
    return True
