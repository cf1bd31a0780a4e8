"""Waiting for requests from ordinary code, even in a notebook, whose own event loop is already running."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")


def run_to_end(work: Coroutine[Any, Any, T]) -> T:
    """As `asyncio.run`. An interrupt cancels the work, and is raised once that has stopped."""
    if not _is_in_a_loop():
        return asyncio.run(work)
    loop = asyncio.new_event_loop()
    task = loop.create_task(work)

    async def wait() -> T:
        return await task

    def serve() -> T:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            return runner.run(wait())

    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(serve).result()
        finally:
            with suppress(RuntimeError):  # the loop is closed where the work has ended
                loop.call_soon_threadsafe(task.cancel)


def _is_in_a_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
