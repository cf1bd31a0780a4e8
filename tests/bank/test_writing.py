import errno
import os
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest
from msgspec.structs import replace

from itemforge.bank.files import append_items, read_items, rewrite_items
from itemforge.errors import ItemforgeError
from itemforge.files.writing import atomic_folder, atomic_write
from tests.making import items_of, write_bank


@pytest.mark.parametrize(
    ("fault", "seen"), [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "No space"), ItemforgeError)]
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, fault, seen):
    file = tmp_path / "bank.jsonl"
    file.write_text("old")
    with pytest.raises(seen), atomic_write(file, force=True) as stream:
        stream.write(b"half")
        raise fault
    assert file.read_text() == "old" and list(tmp_path.iterdir()) == [file]


def test_a_rewrite_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    with atomic_write(link, force=True) as stream:
        stream.write(b"new")
    assert link.is_symlink() and real.read_text() == "new" and real.stat().st_mode & 0o777 == 0o600


def test_a_file_made_meanwhile_is_not_replaced(tmp_path):
    with pytest.raises(ItemforgeError, match="--force"), atomic_write(tmp_path / "out"):
        (tmp_path / "out").write_text("theirs")
    assert (tmp_path / "out").read_text() == "theirs"


def test_a_folder_gets_all_its_files_or_none(tmp_path):
    (tmp_path / "b").write_text("mine")
    with pytest.raises(ItemforgeError, match="--force"), atomic_folder(tmp_path) as draft:
        (draft / "a").write_text("new")
        (draft / "b").write_text("new")
    assert os.listdir(tmp_path) == ["b"] and (tmp_path / "b").read_text() == "mine"  # noqa: PTH208


def contents(folder):
    return {file.relative_to(folder).as_posix(): file.read_text() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture
def folder(tmp_path):
    for name in ("a", "b", "stale/1", "notes/mine"):
        (tmp_path / "out" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "out" / name).write_text("old")
    (tmp_path / "out" / "a").chmod(0o600)
    return tmp_path / "out"


def replace_folder(folder):
    with atomic_folder(folder, force=True, stale=lambda name: name.startswith("stale/"), index="b") as draft:
        for name in "abc":
            (draft / name).write_text("new")


@pytest.mark.parametrize("is_current", [False, True])
def test_a_folder_keeps_the_users_files_and_loses_stale_ones(folder, monkeypatch, is_current):
    monkeypatch.chdir(folder if is_current else folder.parent)
    replace_folder(folder)
    assert contents(folder) == {"a": "new", "b": "new", "c": "new", "notes/mine": "old"}
    assert (folder / "a").stat().st_mode & 0o777 == 0o600 and not (folder / "stale").exists()
    assert list(folder.parent.iterdir()) == [folder] and Path.cwd().exists()


@pytest.mark.parametrize("last", range(6))
def test_files_that_move_one_by_one_are_never_mixed_and_go_back_on_a_fault(folder, monkeypatch, last):
    monkeypatch.chdir(folder)
    before, moves, move = contents(folder), count(), Path.replace

    def failing(source, target):
        shown = {name: text for name, text in contents(folder).items() if name in ("a", "b", "c", "stale/1")}
        assert len(set(shown.values())) <= 1 and ("b" in shown or not shown)
        if next(moves) == last:
            raise KeyboardInterrupt
        return move(source, target)

    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises(KeyboardInterrupt):
        replace_folder(folder)
    assert contents(folder) == before


def test_an_update_keeps_every_other_line_even_a_damaged_one(tmp_path):
    first, second, third = items_of("crt1", 1)
    file = write_bank(tmp_path / "bank.jsonl", [b"{broken", first, second])
    before = file.read_bytes().splitlines()
    rewrite_items(file, [(first, replace(first, question="New?"))])
    append_items(file, [third])
    after = file.read_bytes().splitlines()
    assert [after[0], after[2]] == [before[0], before[2]]
    assert b"New?" in after[1] and third.id.encode() in after[3]


def test_writers_at_once_lose_nothing(tmp_path):
    file, items = tmp_path / "bank.jsonl", items_of("crt1", 6)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda item: append_items(file, [item]), items))
    assert sorted(placed.item.id for placed in read_items([file])) == sorted(item.id for item in items)
