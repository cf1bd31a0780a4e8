"""Writing files so that a crash, a full disk or a second writer never damages what was there."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from typing import BinaryIO

import msgspec

from itemforge.bank.errors import ItemforgeError

STDOUT = Path("-")


def refuse_to_replace(path: Path, force: bool) -> None:
    """Raise where writing `path` would replace something that the user has not agreed to lose."""
    if path != STDOUT and path.is_dir():
        raise ItemforgeError(f"{path} is a folder. Name a file in it, or another path.")
    if path != STDOUT and not force and path.is_file():
        raise ItemforgeError(f"{path} exists already. Choose another name, or pass --force to replace it.")


@contextmanager
def atomic_write(path: Path, *, force: bool = False) -> Iterator[BinaryIO]:
    """A stream whose bytes become `path` only if the block ends well. `-` is standard output."""
    if path == STDOUT:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    refuse_to_replace(path, force)
    with _explained(path):
        if path.exists() and not path.is_file():  # a pipe or a device, which a rename would destroy
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()  # write through a link, not over it
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = _draft_beside(target)
        try:
            with draft.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                refuse_to_replace(path, force)  # another command may have made it meanwhile
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def atomic_folder(path: Path, *, force: bool = False) -> Iterator[Path]:
    """A scratch folder whose files move to `path` only if the block ends well. Other files in `path` stay."""
    if path.exists() and not path.is_dir():
        raise ItemforgeError(f"{path} is a file. Name a folder.")
    with _explained(path):
        target = path.resolve()
        existed = target.exists()
        draft = _draft_beside(target / "files" if existed else target)
        draft.mkdir(parents=True)
        try:
            yield draft
            if not existed:
                draft.rename(target)
                return
            names = [file.relative_to(draft) for file in sorted(draft.rglob("*")) if file.is_file()]
            for name in names:
                refuse_to_replace(path / name, force)
            for name in names:
                (target / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).replace(target / name)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def write_jsonl(path: Path, records: Iterable[object], *, force: bool = False) -> int:
    """Write one JSON object a line, atomically, and return how many."""
    encode = msgspec.json.Encoder().encode
    count = 0
    with atomic_write(path, force=force) as stream:
        for record in records:
            stream.write(encode(record) + b"\n")
            count += 1
    return count


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold this around a read, change and rewrite of `path`, so that two commands do not lose each other's work."""
    from filelock import FileLock

    # The lock lives outside the user's folders, which must hold nothing but their files.
    name = blake2b(os.fsencode(path.resolve()), digest_size=12).hexdigest()
    with FileLock(Path(tempfile.gettempdir()) / f"itemforge-{name}.lock", mode=0o666):
        yield


def _draft_beside(target: Path) -> Path:
    return target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ItemforgeError(
            f"Could not write {path}: {error.strerror or error}. Nothing was replaced. "
            "Check the free space and the folder's permissions, or write elsewhere."
        ) from error
