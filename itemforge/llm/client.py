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
from typing import Self, TypeVar
from weakref import WeakValueDictionary

from msgspec.structs import replace

from itemforge.llm.budget import Budget, Limits
from itemforge.llm.faults import Busy, CapReached, Fault, NoRoom, Passing, Stopped, Unreachable, Unsupported
from itemforge.llm.journal import Journal, JournalEntry
from itemforge.llm.messages import Reply, Request, find_json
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
        self._transport = Transport(server, limits.timeout)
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
        """The journal's reply, or else the server's. Raises `Stopped`; any other trouble is the reply's `problem`."""
        key = request_key(self.server, request)
        async with self._asking.setdefault(key, asyncio.Lock()):  # an equal request waits, then finds the reply
            if self._journal and (entry := self._journal.get(key)):
                self.usage.from_journal += 1
            else:
                try:
                    async with self._slots:
                        entry = await self._persist(request, key)
                except Fault as fault:
                    self._note_failure(fault)
                    return Reply(model=request.model or self.server.model, problem="failed", detail=str(fault))
        self._failures, self._has_replied = 0, True
        return _reply(request, entry)

    async def _persist(self, request: Request, key: str) -> JournalEntry:
        attempt = 0
        while True:
            try:
                return await self._send(request, key)
            except Stopped as stop:
                self._stop(stop)
                raise
            except Unsupported:
                continue  # the transport now leaves that parameter out
            except NoRoom:
                if (half := request.max_reply_tokens // 2) < LEAST_REPLY_TOKENS:
                    raise
                request = replace(request, max_reply_tokens=half)
            except Passing as fault:
                attempt += 1
                if attempt >= (BUSY_ATTEMPTS if isinstance(fault, Busy) else ATTEMPTS):
                    raise
                backoff = FIRST_WAIT * 2 ** (attempt - 1) * random.uniform(1, 1.5)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._stopping.wait(), backoff if fault.wait is None else fault.wait)

    async def _send(self, request: Request, key: str) -> JournalEntry:
        self._raise_if_stopped()
        most = request.most_prompt_tokens() + request.max_reply_tokens
        await self._budget.reserve(most)
        try:
            if self.stopped:  # it came while this request waited for room
                self.usage.requests -= 1
                self._raise_if_stopped()
            received = await self._transport.send(request, request.model or self.server.model)
        except Fault as fault:
            self.usage.unreported_tokens += most * fault.may_be_billed
            raise
        else:
            prompt_tokens, reply_tokens = received.tokens or (0, 0)
            self.usage.prompt_tokens += prompt_tokens
            self.usage.reply_tokens += reply_tokens
            self.usage.unreported_tokens += 0 if received.tokens else most
        finally:
            self._budget.release(most)
        entry = JournalEntry(
            format=1,
            request=key,
            text=received.text,
            model=received.model,
            finish_reason=received.finish_reason,
            prompt_tokens=prompt_tokens,
            reply_tokens=reply_tokens,
        )
        if self._journal:
            self._journal.add(entry)
        return entry

    def _note_failure(self, fault: Fault) -> None:
        # Once the server has answered anything, a request that it turns down (too long, say) is that request's fault.
        self._failures += isinstance(fault, Passing) or not self._has_replied
        if isinstance(fault, Unreachable):
            remedy = "Start the server or check --base-url, then run the command again."
            self._stop(Stopped(f"Could not reach {self.server.address} ({fault}). {remedy}"))
            self._raise_if_stopped()
        if self._failures >= FAILURES_IN_A_ROW:
            remedy = "Mend that, then run the command again to go on."
            self._stop(Stopped(f"{FAILURES_IN_A_ROW} requests in a row failed, the last with: {fault}\n{remedy}"))

    def _stop(self, stop: Stopped) -> None:
        if self.stopped is None or (isinstance(self.stopped, CapReached) and not isinstance(stop, CapReached)):
            self.stopped = stop
        self._stopping.set()

    def _raise_if_stopped(self) -> None:
        if self.stopped:
            raise type(self.stopped)(str(self.stopped))  # a new one, or its traceback would grow with every job


def request_key(server: Server, request: Request) -> str:
    """What the journal files the reply to `request` under."""
    return request.digest(server.address, request.model or server.model)


def _reply(request: Request, entry: JournalEntry) -> Reply:
    given = (entry.text, entry.model, entry.finish_reason)
    if entry.finish_reason in ("refusal", "content_filter"):
        return Reply(*given, "refused", "The model or its content filter declined to answer.")
    if entry.finish_reason == "length":
        return Reply(*given, "truncated", f"The reply was cut off at {request.max_reply_tokens:,} tokens or before.")
    if request.schema is None:
        return Reply(*given)
    data = find_json(entry.text)
    return Reply(*given, "not-json", "The reply holds no JSON object.") if data is None else Reply(*given, data=data)
