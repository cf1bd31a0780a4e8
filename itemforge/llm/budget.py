"""Hard caps on requests and tokens. Each request reserves the most it could cost, so caps hold however many are out."""

import asyncio
from dataclasses import dataclass

from itemforge.files.printable import counted
from itemforge.llm.faults import CapReached
from itemforge.llm.messages import DEFAULT_REPLY_TOKENS

_SECONDS = 300


@dataclass(frozen=True)
class Limits:
    """The caps are for one run, and count retries. Replies found in the journal are free."""

    concurrency: int = 8
    max_requests: int | None = None
    max_tokens: int | None = None
    timeout: float | None = None  # seconds, for one request

    def seconds_for(self, room: int) -> float:
        """The time-out of a request whose reply may take `room` tokens. By default a longer one gets longer."""
        return self.timeout or _SECONDS * max(1, room / DEFAULT_REPLY_TOKENS)


@dataclass
class Usage:
    requests: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0
    unreported_tokens: int = 0  # the most that time-outs, and replies with no count, could have cost
    from_journal: int = 0

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.reply_tokens + self.unreported_tokens

    def __str__(self) -> str:
        bound = "at most " if self.unreported_tokens else ""
        saved = f"; {counted(self.from_journal, 'reply', 'replies')} from the journal" if self.from_journal else ""
        return f"{counted(self.requests, 'request')}, {bound}{counted(self.tokens, 'token')}{saved}"


class Budget:
    def __init__(self, limits: Limits) -> None:
        self.usage = Usage()
        self._limits = limits
        self._reserved = 0
        self._released = asyncio.Event()

    async def reserve(self, most: int) -> None:
        """Count one request that may cost `most` tokens, waiting while those in flight might leave no room for it."""
        max_requests, max_tokens = self._limits.max_requests, self._limits.max_tokens
        while True:
            if max_requests is not None and self.usage.requests >= max_requests:
                raise CapReached(f"Stopped at --max-requests {max_requests:,}. Run the command again to go on.")
            if max_tokens is None or self.usage.tokens + self._reserved + most <= max_tokens:
                break
            if self.usage.tokens + most > max_tokens:
                raise CapReached(
                    f"Stopped at --max-tokens {max_tokens:,}: {self.usage.tokens:,} are used, and the next request "
                    f"could take {most:,}. Run the command again to go on, with a cap above that."
                )
            self._released.clear()
            await self._released.wait()
        self.usage.requests += 1
        self._reserved += most

    def release(self, most: int) -> None:
        """End a reservation, once `usage` holds what the request did cost."""
        self._reserved -= most
        self._released.set()
