"""Asking a model every prompt of an export."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from itemforge.bank.workspace import ModelSettings, Workspace
from itemforge.errors import ItemforgeError
from itemforge.evaluation.replies.reply import fingerprint
from itemforge.evaluation.row import ROWS_FILE
from itemforge.evaluation.scoring.rows import read_rows
from itemforge.files.jsonl import Unreadable, decode, read_lines
from itemforge.files.locks import locked
from itemforge.files.printable import counted
from itemforge.files.suffixes import check_suffix
from itemforge.files.writing import STDOUT, refuse_to_replace, write_jsonl
from itemforge.limits import MAX_LINE_BYTES
from itemforge.llm.budget import Limits, Usage
from itemforge.llm.client import Client, saved_reply
from itemforge.llm.faults import CapReached
from itemforge.llm.journal import Journal, JournalEntry
from itemforge.llm.loop import run_to_end
from itemforge.llm.messages import ABORTED, Request
from itemforge.llm.options import ModelOptions
from itemforge.llm.server import Server

COMPLETION_TOKENS = 500  # as in "Machine intuition"; a base model writes on until it is stopped
RIVAL_TOKENS = 5  # whose log-probabilities are kept, unless a number is given
_NEXT_QUESTION = ("\nQuestion:", "\nQ:")  # where a base model starts to set itself another
_REASONS_SHOWN = 3
_REMARKS = {
    "truncated": "ran out of room. Run again with higher --max-reply-tokens or caps: the rest are kept.",
    "thought": "came after hidden thinking. To turn it off, try --reasoning-effort none.",
    "without_logprobs": "came without log-probabilities.",
    "shortened": "had more thinking or log-probabilities than fit a line. The journal has them whole.",
}


class RunReply(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One line of what `run` writes. A failed request has `error` and no `response`."""

    format: Literal[1]
    id: str
    response: str | None = None
    model: str
    finish_reason: str = ""
    error: str = ""
    repeat: Annotated[int, Meta(description="Counted from 1, where each prompt was asked several times.")] = 0
    prompt_hash: Annotated[str, Meta(description="Binds the reply to the wording that it answered.")] = ""
    sample: Annotated[str, Meta(description="Tells a copy of this reply from another that is equal.")] = ""
    settings: Annotated[dict[str, Any], Meta(description="What the request set, beside model and prompt.")] = {}
    prompt_tokens: int = 0
    reply_tokens: Annotated[int, Meta(description="With the thinking.")] = 0
    thinking_tokens: int = 0
    thinking: str = ""
    logprobs: Annotated[list[dict[str, Any]], Meta(description="A record for each token of the reply.")] = []
    shortened: Annotated[bool, Meta(description="Only the journal has all of `thinking` and `logprobs`.")] = False


class Trial(NamedTuple):
    """One asking of one row."""

    id: str  # of the row
    repeat: int  # from 1, or 0 where each row is asked once


class Ran(NamedTuple):
    counts: Counter[str]  # how many replies were answered, and how many call for each of `_REMARKS`
    failures: Counter[str]  # how many requests failed, by reason
    not_asked: int
    stopped: str  # why, where any were not asked
    usage: Usage

    def summary(self, output: Path) -> Iterator[str]:
        counts = self.counts
        yield f"Wrote {counted(counts['answered'], 'reply', 'replies')} to {output} ({self.usage})."
        for name, remark in _REMARKS.items():
            if counts[name]:
                yield f"{counted(counts[name], 'reply', 'replies')} {remark}"
        if self.failures:
            yield f"{counted(self.failures.total(), 'request')} failed. Run the command again to retry."
            yield from (f"  {count:,} × {reason}" for reason, count in self.failures.most_common(_REASONS_SHOWN))
        if self.not_asked:
            yield f"{counted(self.not_asked, 'prompt')} not asked. {self.stopped}"
        elif self.stopped:
            yield self.stopped


def prepare(
    export: Path,
    output: Path,
    asking: ModelOptions,
    sampling: Mapping[str, Any],
    *,
    completions: bool,
    notify: Callable[[str], None],
    dry_run: bool = False,
) -> tuple[dict[Trial, Request], Server]:
    """What to ask, and whom. `sampling` holds fields of `ModelSettings`; where one is None, itemforge.toml decides."""
    check_suffix(output, ".jsonl")
    if output.resolve() in (export.resolve(), export.resolve() / ROWS_FILE):
        raise ItemforgeError(f"{output} is the export itself. Write the replies to another file.")
    workspace = Workspace.of(export)
    given = {name: value for name, value in sampling.items() if value is not None}
    settings = replace(workspace.settings().model, **given)
    requests = requests_for(export, settings, completions=completions)
    server = asking.server(workspace, needs_key=not dry_run)
    prompts = counted(len(requests) // settings.repeats, "prompt")
    times = f", {settings.repeats:,} times each" if settings.repeats > 1 else ""
    notify(f"{'Would ask' if dry_run else 'Asking'} {server.model} at {server.address}: {prompts}{times}.")
    return requests, server


def preview(requests: Collection[Request], output: Path, server: Server) -> str:
    """For a dry run: the first request, and the size of those whose replies the journal lacks."""
    journal = Journal(journal_path(output))
    tokens = [request.likely_prompt_tokens() for request in requests if not saved_reply(journal, server, request)]
    left = f"{counted(len(tokens), 'request')} to send, of about {sum(tokens):,} prompt tokens"
    return f"{next(iter(requests)).transcript()}{left}, apart from replies and retries. Nothing was sent."


def requests_for(export: Path, settings: ModelSettings, *, completions: bool = False) -> dict[Trial, Request]:
    """Each row's requests. The whole export is read first, so that a fault in it costs nothing."""
    if completions and settings.system:
        raise ItemforgeError("A base model takes no system message. Leave out --system, or --completions.")
    rivals = settings.logprobs
    common = Request(
        "",
        system=settings.system,
        max_reply_tokens=settings.max_reply_tokens or (COMPLETION_TOKENS if completions else None),
        temperature=settings.temperature,
        completion=completions,
        stop=_NEXT_QUESTION if completions else (),
        logprobs=(RIVAL_TOKENS if rivals else None) if isinstance(rivals, bool) else rivals,
    )
    return {
        Trial(row_id, earlier + 1 if settings.repeats > 1 else 0): replace(
            common,
            prompt=prompt,
            tag=f"{row_id}\0{earlier + 1}" if earlier else row_id,  # so that more repeats build on a single run
            seed=None if settings.seed is None else settings.seed + earlier,  # one seed would give one reply
        )
        for row_id, prompt in _prompts(export).items()
        for earlier in range(settings.repeats)
    }


def _prompts(export: Path) -> dict[str, str]:
    file = export / ROWS_FILE if export.is_dir() else export
    if export.is_dir() and not file.exists():
        raise ItemforgeError(f"{export} holds no {ROWS_FILE}. Make prompts first: itemforge export {export} -o FILE")
    prompts: dict[str, str] = {}
    for line, row in read_rows(file):
        if row.format > 1:
            raise ItemforgeError(f"{file}:{line}: this row is of the newer format {row.format}. Upgrade itemforge.")
        if not row.input or row.id in prompts:
            fault = "repeats an id" if row.input else "has no `input`"
            raise ItemforgeError(f"{file}:{line}: the row {row.id!r} {fault}. Make the file with `itemforge export`.")
        prompts[row.id] = row.input
    if not prompts:
        raise ItemforgeError(f"{file} holds no row. Make it with `itemforge export`.")
    return prompts


def journal_path(output: Path) -> Path:
    """Each output has a journal of its own, so that a second output is a second sample."""
    if output.exists() and not output.is_file():  # a pipe or a device has no folder to keep one in
        output = STDOUT
    workspace = Workspace.of(output)
    name = output.resolve().relative_to(workspace.root)
    return workspace.runs / f"run-{output.stem[:60]}-{blake2b(os.fsencode(name), digest_size=4).hexdigest()}.jsonl"


def run(
    requests: Mapping[Trial, Request],
    output: Path,
    server: Server,
    limits: Limits,
    *,
    force: bool = False,
    advance: Callable[[int], None] = lambda count: None,
    notify: Callable[[str], None] | None = None,
) -> Ran:
    """Send what the journal lacks, and write every reply to `output` in the order of `requests`."""
    refuse_to_replace(output, force=True)
    with locked(journal_path(output), notify):  # an equal command waits, and then finds every reply in the journal
        journal = Journal(journal_path(output))

        def saved(trial: Trial) -> JournalEntry | None:
            return saved_reply(journal, server, requests[trial]) if trial in requests else None

        replaces = force or (output != STDOUT and journal.path.exists() and _is_earlier_output(output, saved))
        refuse_to_replace(output, replaces)
        client = Client(server, limits, journal)
        errors = run_to_end(_ask_all(requests, client, advance))
        if client.stopped and not isinstance(client.stopped, CapReached) and not any(map(saved, requests)):
            raise client.stopped  # it could not run at all
        counts: Counter[str] = Counter()

        def lines() -> Iterator[RunReply]:
            for trial, request in requests.items():
                if entry := saved(trial):
                    yield _counted(_fitted(_line(trial, request, server, entry)), request, counts)
                elif error := errors.get(trial):
                    yield RunReply(format=1, id=trial.id, repeat=trial.repeat, model=server.model, error=error)

        written = write_jsonl(output, lines(), force=replaces)
    return Ran(counts, Counter(errors.values()), len(requests) - written, str(client.stopped or ""), client.usage)


async def _ask_all(
    requests: Mapping[Trial, Request], client: Client, advance: Callable[[int], None]
) -> dict[Trial, str]:
    """Fill the journal, and return why each request that failed did so."""
    errors = {}

    async def ask(trial: Trial) -> None:
        reply = await client.ask(requests[trial])
        if reply.problem == "failed":
            errors[trial] = reply.detail
        advance(1)

    async with client:  # every row once before any twice, so that a cap leaves whole rounds
        await client.each(sorted(requests, key=lambda trial: trial.repeat), ask)
    return errors


def _line(trial: Trial, request: Request, server: Server, entry: JournalEntry) -> RunReply:
    system = {"system": request.system} if request.system else {}
    return RunReply(
        format=1,
        id=trial.id,
        response=entry.text,
        model=entry.model,
        finish_reason=entry.finish_reason,
        repeat=trial.repeat,
        prompt_hash=fingerprint(request.prompt),
        sample=entry.sample,
        settings={**system, **request.sampling(), **server.options, "max_reply_tokens": entry.room},
        prompt_tokens=entry.prompt_tokens,
        reply_tokens=entry.reply_tokens,
        thinking_tokens=entry.thinking_tokens,
        thinking=entry.thinking,
        logprobs=entry.logprobs or [],
    )


def _fitted(line: RunReply) -> RunReply:
    """`line` within the size that `score` reads. The ends of its thinking and log-probabilities are kept."""
    while (line.logprobs or len(line.thinking) > 1) and len(msgspec.json.encode(line)) >= MAX_LINE_BYTES:
        if len(msgspec.json.encode(line.logprobs)) > len(line.thinking):
            line = replace(line, logprobs=line.logprobs[len(line.logprobs) // 2 + 1 :], shortened=True)
        else:
            line = replace(line, thinking=line.thinking[len(line.thinking) // 2 :], shortened=True)
    return line


def _counted(line: RunReply, request: Request, counts: Counter[str]) -> RunReply:
    counts.update(
        answered=1,
        truncated=int(line.finish_reason == "length"),
        thought=int(bool(line.thinking.strip() or line.thinking_tokens)),
        without_logprobs=int(request.logprobs is not None and not line.logprobs),
        shortened=int(line.shortened),
    )
    return line


def _is_earlier_output(output: Path, saved: Callable[[Trial], JournalEntry | None]) -> bool:
    """Whether this run will write every finished reply that `output` holds, so that replacing it loses nothing."""
    if not output.is_file():
        return False
    decoder = msgspec.json.Decoder(RunReply)
    for _, line in read_lines(output):
        try:
            old = decode(line, decoder)
        except Unreadable:
            return False
        repeats = (old.repeat,) if old.repeat > 1 else (0, 1)  # a single run is the first of several
        entry = next(filter(None, (saved(Trial(old.id, repeat)) for repeat in repeats)), None)
        is_finished = old.response is not None and old.finish_reason not in ("length", *ABORTED)
        if is_finished and (entry is None or entry.text != old.response):
            return False
    return True
