"""Putting new files in place of a folder's old ones, so that at no moment does it hold some of each."""

import os
import shutil
import sys
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from itemforge.files.locks import locked

_MOST_OTHERS = 1_000  # a folder with more files of the user's is a place of work, and stays where it is


def names_in(folder: Path) -> list[str]:
    """The relative names of the files below `folder`, in order."""
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def is_movable(folder: Path) -> bool:
    """Whether another folder may take this one's place. A shell or git that works in it would lose its footing."""
    return (
        not Path.cwd().is_relative_to(folder)
        and folder.stat().st_dev == folder.parent.stat().st_dev
        and not folder.is_mount()
        and os.access(folder, os.W_OK)
        and os.access(folder.parent, os.W_OK)
        and not any(path.is_dir() for path in folder.glob(".*"))
    )


def replace_files(target: Path, old: Sequence[str], draft: Path, new: Sequence[str]) -> None:
    """Take the files `old` out of `target`, and put in the files `new` of `draft`, whose parent is scratch space."""
    for name in set(old) & set(new):
        with suppress(FileNotFoundError):  # a link to nothing
            shutil.copymode(target / name, draft / name)
    if not (old and not draft.is_relative_to(target) and _swapped(target, set(old), draft)):
        _move_in_turn(target, old, draft, new)
    for name in set(old) - set(new):
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):
                (target / parent).rmdir()


def _swapped(target: Path, old: Collection[str], draft: Path) -> bool:
    """Link the user's other files into `draft`, and exchange the two folders in one step. False if that cannot be."""

    def others(folder: Path) -> list[str]:
        return [name for name in names_in(folder) if name not in old]

    def outgoing(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if Path(folder, name).relative_to(target).as_posix() in old]

    try:
        if len(others(target)) > _MOST_OTHERS:
            return False
        shutil.copytree(target, draft, symlinks=True, ignore=outgoing, copy_function=os.link, dirs_exist_ok=True)
    except OSError:
        return False
    if not _exchange(draft, target):
        return False
    for name in others(draft):  # what another program saved between the linking and the exchange
        if not (target / name).exists():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).replace(target / name)
    return True


def _exchange(first: Path, second: Path) -> bool:
    if sys.platform == "win32":
        return False
    import ctypes

    system, one, other = ctypes.CDLL(None), os.fsencode(first), os.fsencode(second)
    here, swap = -100, 2  # AT_FDCWD; RENAME_EXCHANGE on Linux and RENAME_SWAP on macOS
    if hasattr(system, "renameat2"):
        return bool(system.renameat2(here, one, here, other, swap) == 0)
    return hasattr(system, "renamex_np") and system.renamex_np(one, other, swap) == 0


def _move_in_turn(target: Path, old: Sequence[str], draft: Path, new: Sequence[str]) -> None:
    """All the old files leave before any new one arrives. A fault undoes every move; a kill leaves files missing."""
    spare = draft.with_name("old")
    moves = [(target / name, spare / name, name) for name in old] + [
        (draft / name, target / name, name) for name in new
    ]
    with ExitStack() as undo:
        for source, place, name in moves:
            place.parent.mkdir(parents=True, exist_ok=True)
            undo.callback(_move_back, place, source)
            with locked(target / name):  # a rewrite that is under way must not undo this one
                source.replace(place)
        undo.pop_all()


def _move_back(place: Path, source: Path) -> None:
    if not os.path.lexists(source):
        place.replace(source)
