"""The one client for OpenAI, Azure and compatible servers.

async with Client(find_server(workspace), Limits(), Journal(workspace.runs / "expand.jsonl")) as client:

    async def work(seed):
        draft = await client.ask(Request(prompt_for(seed), schema=DRAFT, tag=seed.id))
        if not draft.problem:
            check = await client.ask(Request(draft.data["question"], model=check_model))

    await client.each(seeds, work)
print(client.usage, client.stopped)
"""

import asyncio
import random
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from secrets import token_hex
from typing import Self, TypeVar
from weakref import WeakValueDictionary

from msgspec.structs import replace

from itemforge.llm.budget import Budget, Limits
from itemforge.llm.faults import Busy, CapReached, Fault, NoRoom, Stopped, Transient, Unreachable, Unsupported
from itemforge.llm.journal import Journal, JournalEntry
from itemforge.llm.messages import ABORTED, DEFAULT_REPLY_TOKENS, MORE_REPLY_TOKENS, Reply, Request, find_json
from itemforge.llm.server import Server

T = TypeVar("T")

ATTEMPTS = 3
BUSY_ATTEMPTS = 8  # with the waits below, enough to outlast a limit by the minute
FIRST_WAIT = 0.5  # seconds, doubled for each further attempt
LEAST_REPLY_TOKENS = 1_000  # a reply's allowance is halved to fit the model, but not below this
FAILURES_IN_A_ROW = 20  # then the fault is not in any one request


class Client:
    def __init__(self, server: Server, limits: Limits, journal: Journal | None = None) -> None:
        from itemforge.llm.transport import Transport  # the SDK takes most of a second to import

        self.server = server
        self.stopped: Stopped | None = None
        """Why no more requests are sent, once that is so."""
        self._limits = limits
        self._journal = journal
        self._transport = Transport(server)
        self._budget = Budget(limits)
        self.usage = self._budget.usage
        self._slots = asyncio.Semaphore(limits.concurrency)
        self._asking: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._stopping = asyncio.Event()
        self._failures = 0
        self._has_replied = False

    async def __aenter__(self) -> Self:
        if self._journal:
            self._journal.check_writable()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._transport.close()

    async def each(self, jobs: Iterable[T], work: Callable[[T], Awaitable[object]]) -> None:
        """Do `work` on every job, as many at once as the limits allow.

        A job that meets `Stopped` ends there, and the rest still get what the journal holds: see `stopped` afterwards.
        Any other exception cancels them all, and is raised.
        """
        waiting = iter(jobs)

        async def worker() -> None:
            for job in waiting:
                with suppress(Stopped):
                    await work(job)

        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(self._limits.concurrency):
                    group.create_task(worker())
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None

    async def ask(self, request: Request) -> Reply:
        """The journal's reply, or else the server's. Raises `Stopped`; any other trouble is the reply's `problem`.

        A reply that was cut off is asked again if it can be given more room than it had.
        """
        key = request_key(self.server, request)
        async with self._asking.setdefault(key, asyncio.Lock()):  # an equal request waits, then finds the reply
            saved = entry = self._journal and saved_reply(self._journal, self.server, request)
            try:
                entry = entry or await self._first_reply(request, key)
                if entry.finish_reason == "length":
                    entry = await self._with_more_room(request, entry)
            except Fault as fault:
                self._note_failure(fault)
                return Reply(model=request.model or self.server.model, problem="failed", detail=str(fault))
        self.usage.from_journal += entry is saved
        self._failures, self._has_replied = 0, True
        return _reply(request, entry)

    async def _first_reply(self, request: Request, key: str) -> JournalEntry:
        room = request.max_reply_tokens or DEFAULT_REPLY_TOKENS
        while True:
            try:
                return await self._send_with_retries(request, key, room)
            except Stopped as stop:
                self.stop(stop)
                raise
            except NoRoom:
                if (room := room // 2) < LEAST_REPLY_TOKENS:
                    raise

    async def _with_more_room(self, request: Request, cut_off: JournalEntry) -> JournalEntry:
        """A reply with as much more room as the user, the caps and the model allow; failing that, `cut_off`."""
        rooms = [request.max_reply_tokens] if request.max_reply_tokens else MORE_REPLY_TOKENS
        for room in (room for room in rooms if room > cut_off.room):
            try:
                return await self._send_with_retries(request, cut_off.request, room)
            except (NoRoom, CapReached):  # less may fit, and so may other requests
                continue
            except Stopped as stop:
                self.stop(stop)
                break
            except Fault:
                break
        return cut_off

    async def _send_with_retries(self, request: Request, key: str, room: int) -> JournalEntry:
        attempt = 0
        async with self._slots:
            while True:
                try:
                    return await self._send(request, key, room)
                except Unsupported:
                    continue  # the transport now leaves that field out
                except Transient as fault:
                    attempt += 1
                    if attempt >= (BUSY_ATTEMPTS if isinstance(fault, Busy) else ATTEMPTS):
                        raise
                    backoff = FIRST_WAIT * 2 ** (attempt - 1) * random.uniform(1, 1.5)
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._stopping.wait(), backoff if fault.wait is None else fault.wait)

    async def _send(self, request: Request, key: str, room: int) -> JournalEntry:
        self._raise_if_stopped()
        most = request.most_prompt_tokens() + room
        await self._budget.reserve(most)
        try:
            if self.stopped:  # it came while this request waited for room
                self.usage.requests -= 1
                self._raise_if_stopped()
            received = await self._transport.send(request, room, self._limits.seconds_for(room))
        except Fault as fault:
            self.usage.unreported_tokens += most * fault.may_be_billed
            raise
        else:
            tokens = received.tokens
            if tokens.prompt and (tokens.reply or not received.text):
                self.usage.prompt_tokens += tokens.prompt
                self.usage.reply_tokens += tokens.reply
            else:
                self.usage.unreported_tokens += most
        finally:
            self._budget.release(most)
        entry = JournalEntry(
            format=1,
            request=key,
            text=received.text,
            model=received.model,
            finish_reason=received.finish_reason,
            prompt_tokens=tokens.prompt,
            reply_tokens=tokens.reply,
            thinking_tokens=tokens.thinking,
            thinking=received.thinking,
            logprobs=received.logprobs,
            room=room,
            sample=token_hex(8),
        )
        if self._journal:
            self._journal.add(entry)
        return entry

    def _note_failure(self, fault: Fault) -> None:
        # Once the server has answered anything, a request that it turns down (too long, say) is that request's fault.
        self._failures += isinstance(fault, Transient) or not self._has_replied
        if isinstance(fault, Unreachable):
            remedy = "Start the server or check --base-url, then run the command again."
            self.stop(Stopped(f"Could not reach {self.server.address} ({fault}). {remedy}"))
            self._raise_if_stopped()
        if self._failures >= FAILURES_IN_A_ROW:
            remedy = "Mend that, then run the command again to go on."
            self.stop(Stopped(f"{FAILURES_IN_A_ROW} requests in a row failed, the last with: {fault}\n{remedy}"))

    def stop(self, stop: Stopped) -> None:
        """Send nothing more. Requests in flight are still saved."""
        if self.stopped is None or (isinstance(self.stopped, CapReached) and not isinstance(stop, CapReached)):
            self.stopped = stop
        self._stopping.set()

    def _raise_if_stopped(self) -> None:
        if self.stopped:
            raise type(self.stopped)(str(self.stopped))  # a new one, or its traceback would grow with every job


def request_key(server: Server, request: Request) -> str:
    """What the journal files the reply to `request` under. A finished reply is the same whatever room it had."""
    options = [dict(server.options)] if server.options else []
    return replace(request, max_reply_tokens=None).digest(server.address, request.model or server.model, *options)


def saved_reply(journal: Journal, server: Server, request: Request) -> JournalEntry | None:
    """The journal's latest reply to `request`, unless the server broke it off."""
    key, room = request_key(server, request), DEFAULT_REPLY_TOKENS
    entry = journal.get(key)
    if entry is None and request.max_reply_tokens and not server.options:
        # A line without `room` has any allowance but the default in its hash.
        room = request.max_reply_tokens
        entry = journal.get(request.digest(server.address, request.model or server.model))
    if entry is None or entry.finish_reason in ABORTED:
        return None
    return entry if entry.room else replace(entry, request=key, room=room)


def _reply(request: Request, entry: JournalEntry) -> Reply:
    given = (entry.text, entry.model, entry.finish_reason)
    if entry.finish_reason in ("refusal", "content_filter"):
        return Reply(*given, "refused", "The model or its content filter declined to answer.")
    if entry.finish_reason == "length":
        return Reply(*given, "truncated", f"The reply was cut off at {entry.room:,} tokens or before.")
    if request.schema is None:
        return Reply(*given)
    data = find_json(entry.text)
    return Reply(*given, "not-json", "The reply holds no JSON object.") if data is None else Reply(*given, data=data)
