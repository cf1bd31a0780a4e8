"""Keeping commands out of each other's way. The system drops a lock when its process ends, however it ends."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_held: set[tuple[int, Path]] = set()  # with the thread, which may ask again for a lock that it has


@contextmanager
def locked(path: Path, notify: Callable[[str], None] | None = None) -> Iterator[None]:
    """Hold this around a read, change and rewrite of `path`, so that two commands do not lose each other's work.

    The lock is a hidden file beside the real one, where every user and machine finds it. It is removed on release.
    """
    from filelock import FileLock, Timeout

    target = Path(os.path.realpath(path))
    file = target.parent / f".{target.name[:50]}.lock"
    key = (threading.get_ident(), file)
    with ExitStack() as stack:
        if key not in _held:
            lock = FileLock(file, mode=0o666)
            with suppress(OSError):  # where no lock can be made, neither can a file: the write then names the cause
                try:
                    stack.enter_context(lock.acquire(blocking=False))
                except Timeout:
                    if notify:
                        notify(f"Waiting for another command to finish in {file.parent}.")
                    stack.enter_context(lock.acquire())
                stack.callback(_remove, file)  # before the release; whoever waits then locks a new file
            _held.add(key)
            stack.callback(_held.discard, key)
        yield


@contextmanager
def claimed(path: Path) -> Iterator[bool]:
    """Mark a scratch file or folder as in use, and yield whether that succeeded. It fails where another has it."""
    from filelock import lock_descriptor

    with ExitStack() as stack:
        succeeded = False
        if sys.platform != "win32":  # there, an open file cannot be renamed
            with suppress(OSError):
                stack.callback(os.close, descriptor := os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK))
                succeeded = lock_descriptor(descriptor, blocking=False)
        yield succeeded


def is_abandoned(path: Path) -> bool:
    """Whether it is certain that no process has `path` claimed."""
    with claimed(path) as succeeded:
        return succeeded


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()
