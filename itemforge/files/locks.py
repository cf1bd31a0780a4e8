"""Keeping commands out of each other's way. The system drops a lock when its process ends, however it ends."""

import os
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import blake2b
from pathlib import Path

if sys.platform != "win32":
    import fcntl

_held: set[tuple[int, Path]] = set()  # with the thread, which may ask again for a lock that it has


@contextmanager
def locked(path: Path, notify: Callable[[str], None] | None = None) -> Iterator[None]:
    """Hold this around a read, change and rewrite of `path`, so that two commands do not lose each other's work."""
    target = Path(os.path.realpath(path))
    file = target.parent / f".{target.name[:50]}.lock"
    key = (threading.get_ident(), file)
    with ExitStack() as stack:
        if key not in _held:
            try:
                stack.enter_context(_beside(file, notify))
            except OSError:  # a read-only folder, or a file system without locks
                stack.enter_context(_elsewhere(file))
            _held.add(key)
            stack.callback(_held.discard, key)
        yield


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Mark a scratch file or folder as in use."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            with suppress(OSError):
                stack.callback(os.close, descriptor := os.open(path, os.O_RDONLY))
                fcntl.flock(descriptor, fcntl.LOCK_SH)
        yield


def is_abandoned(path: Path) -> bool:
    """Whether it is certain that no process has `path` claimed."""
    if sys.platform != "win32":
        with suppress(OSError), ExitStack() as stack:
            stack.callback(os.close, descriptor := os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK))
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
    return False


@contextmanager
def _beside(file: Path, notify: Callable[[str], None] | None) -> Iterator[None]:
    """Lock a hidden file next to the real one, where every user and machine finds it. It is removed on release."""
    if sys.platform == "win32":
        raise OSError
    file.parent.mkdir(parents=True, exist_ok=True)
    while True:
        with ExitStack() as stack:
            stack.callback(os.close, descriptor := _opened(file))
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                if notify:
                    notify(f"Waiting for another command to finish in {file.parent}.")
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            if _is_still(file, descriptor):  # or the last holder has removed it, and a newer one counts
                try:
                    yield
                finally:
                    with suppress(OSError):
                        file.unlink()
                return


def _opened(file: Path) -> int:
    try:
        descriptor = os.open(file, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW)
    except PermissionError:  # another user's; reading is enough to lock it
        return os.open(file, os.O_RDONLY | os.O_NOFOLLOW)
    with suppress(OSError):
        os.fchmod(descriptor, 0o666)
    return descriptor


def _is_still(file: Path, descriptor: int) -> bool:
    try:
        return os.path.samestat(file.lstat(), os.fstat(descriptor))
    except FileNotFoundError:
        return False


@contextmanager
def _elsewhere(file: Path) -> Iterator[None]:
    """A lock that holds among one user's commands on one machine."""
    from filelock import FileLock

    user = "" if sys.platform == "win32" else os.getuid()
    name = blake2b(os.fsencode(f"{user}:{file}"), digest_size=12).hexdigest()
    with FileLock(Path(tempfile.gettempdir()) / f"itemforge-{name}.lock"):
        yield
