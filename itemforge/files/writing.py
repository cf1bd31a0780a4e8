"""Writing files so that a crash, a full disk or a second writer never damages what was there."""

import glob
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import msgspec

from itemforge.errors import ItemforgeError
from itemforge.files import folders
from itemforge.files.jsonl import BUFFER_BYTES
from itemforge.files.locks import claimed, is_abandoned, locked

STDOUT = Path("-")

_BATCH_RECORDS = 64  # few enough for the processor's cache, and for records at the limit of size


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
        target = Path(os.path.realpath(path))  # write through a link, not over it
        with _draft_beside(target, Path.touch) as draft:
            with draft.open("wb", buffering=BUFFER_BYTES) as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            with locked(target):  # a rewrite that is under way must not undo this one
                if target.exists():
                    refuse_to_replace(path, force)  # another command may have made it meanwhile
                    shutil.copymode(target, draft)
                draft.replace(target)


@contextmanager
def atomic_folder(
    path: Path, *, force: bool = False, stale: Callable[[str], object] | None = None, index: str = ""
) -> Iterator[Path]:
    """A scratch folder whose files move to `path` only if the block ends well. No kill mixes them with older ones.

    Other files in `path` stay, except, with `force`, those whose relative name `stale` accepts. `index` names the file
    that tells what the others are: if any of them is there, so is it.
    """
    if path == STDOUT or (path.exists() and not path.is_dir()):
        raise ItemforgeError(f"{path} is {'standard output' if path == STDOUT else 'a file'}. Name a folder.")
    with _explained(path):
        target = Path(os.path.realpath(path))
        if existed := target.exists():
            _sweep_beside(target)
            _sweep_beside(target / "files")
        is_beside = not existed or folders.is_movable(target)
        with _draft_beside(target if is_beside else target / "files", Path.mkdir) as scratch:
            (draft := scratch / "new").mkdir()
            yield draft
            new = sorted(folders.names_in(draft), key=lambda name: name != index)
            for name in new:
                with (draft / name).open("r+b") as stream:
                    os.fsync(stream.fileno())
            if not existed:
                with suppress(OSError):  # another command may have made it meanwhile
                    draft.rename(target)
                    return
            with locked(target / "files"):
                for name in new:
                    refuse_to_replace(path / name, force)
                old = {name for name in new if os.path.lexists(target / name)}
                if stale and force:
                    old.update(filter(stale, folders.names_in(target)))
                folders.replace_files(target, sorted(old, key=lambda name: name == index), draft, new)


def write_jsonl(path: Path, records: Iterable[object], *, force: bool = False) -> int:
    """Write one JSON object a line, atomically, and return how many."""
    encode, waiting = msgspec.json.Encoder().encode_lines, iter(records)
    count = 0
    with atomic_write(path, force=force) as stream:
        while batch := list(islice(waiting, _BATCH_RECORDS)):
            stream.write(encode(batch))
            count += len(batch)
    return count


@contextmanager
def _draft_beside(target: Path, make: Callable[[Path], None]) -> Iterator[Path]:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.tmp")
    with ExitStack() as stack:
        stack.callback(_remove, draft)
        with locked(target):  # so that no sweep finds a draft that is made and not yet claimed
            _sweep_beside(target)
            make(draft)
            stack.enter_context(claimed(draft))
        yield draft


def _sweep_beside(target: Path) -> None:
    """Remove the drafts of `target` that killed commands have left."""
    with suppress(OSError):
        for draft in target.parent.glob(f".{glob.escape(target.name[:50])}.{'[0-9a-f]' * 8}.tmp"):
            if is_abandoned(draft):
                _remove(draft)


def _remove(draft: Path) -> None:
    with suppress(OSError):
        shutil.rmtree(draft) if draft.is_dir() else draft.unlink()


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
