"""Spreading large jobs over the processor's cores."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from itemforge.errors import ItemforgeError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_WORKERS = 4  # past this, the one process that collects the results is the limit
_PIPE_BYTES = 1 << 20


def ordered_map(
    work: Callable[[Task], Result], tasks: Sequence[Task], *, in_turn: bool = False
) -> Generator[Result, None, None]:
    """`map`, in forked processes where that is safe, which keep what `work` changes.

    Whichever is free takes the next task, unless they must take them `in_turn`.
    """
    workers = min(cores(), len(tasks))
    if workers < 2:
        yield from map(work, tasks)
        return
    from multiprocessing import get_context

    context = get_context("fork")
    readers, processes = [], []
    counter = os.pipe()  # holds one number: the first task that nobody has taken
    os.write(counter[1], workers.to_bytes(8))

    def following(index: int) -> int:
        if in_turn:
            return index + workers
        index = int.from_bytes(os.read(counter[0], 8))
        os.write(counter[1], (index + 1).to_bytes(8))
        return index

    try:
        for index in range(workers):
            reader, writer = context.Pipe(duplex=False)
            readers.append(reader)
            _widen(writer)
            process = context.Process(target=_serve, args=(work, tasks, index, following, writer, readers), daemon=True)
            process.start()
            processes.append(process)
            writer.close()
        takers = dict(enumerate(readers))  # by task; with each result, a worker says which it has taken next
        for index in range(len(tasks)):
            try:
                result, taken = takers[index].recv()
                takers[taken] = takers.pop(index)
            except (EOFError, OSError):
                raise ItemforgeError("A worker process was ended, perhaps for lack of memory. Try again.") from None
            if isinstance(result, Exception):
                raise result
            yield result
    finally:
        for process in processes:
            process.kill()
            process.join()
        for reader in readers:
            reader.close()
        for end in counter:
            os.close(end)


def _widen(pipe: "Connection") -> None:
    """Let a worker run ahead, and not wait until each result is read."""
    import fcntl

    with suppress(OSError):  # the system may allow less
        fcntl.fcntl(pipe.fileno(), fcntl.F_SETPIPE_SZ, _PIPE_BYTES)


def cores() -> int:
    """How many workers take turns at a long list of tasks."""
    # Forking is safe only on Linux and without threads. Spawning would run a caller's unguarded script again.
    if sys.platform != "linux" or threading.active_count() > 1:
        return 1
    from multiprocessing import current_process

    return 1 if current_process().daemon else min(len(os.sched_getaffinity(0)), MAX_WORKERS)


def _serve(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    index: int,
    following: Callable[[int], int],
    writer: "Connection",
    readers: "list[Connection]",
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent reports Ctrl-C, then ends its workers
    gc.set_threshold(1_000_000)  # nearly all that a worker keeps, it keeps until it is ended
    for reader in readers:
        reader.close()  # so that a killed parent breaks the pipe instead of leaving this process waiting
    with suppress(BrokenPipeError):
        while index < len(tasks):
            try:
                result: Result | Exception = work(tasks[index])
            except Exception as error:
                result = error
            writer.send((result, index := following(index)))
