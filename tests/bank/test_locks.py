import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from itemforge.files.locks import locked
from itemforge.files.writing import atomic_folder, atomic_write


def write(path, data):
    with atomic_write(path, force=True) as stream:
        stream.write(data)


def test_a_forced_write_waits_for_a_rewrite_and_so_is_not_undone(tmp_path):
    file = tmp_path / "bank.jsonl"
    with ThreadPoolExecutor(1) as pool:
        with locked(file):
            forced = pool.submit(write, file, b"forced")
            with pytest.raises(TimeoutError):
                forced.result(0.05)
            write(file, b"rewritten")
        forced.result()
    assert file.read_bytes() == b"forced" and list(tmp_path.iterdir()) == [file]


def test_whoever_waits_is_told(tmp_path):
    told = threading.Event()

    def second():
        with locked(tmp_path / "bank", lambda message: told.set()):
            return told.is_set()

    with ThreadPoolExecutor(1) as pool:
        with locked(tmp_path / "bank"):
            waiting = pool.submit(second)
            assert told.wait(60) and not waiting.done()
        assert waiting.result()


def test_a_lock_holds_against_a_command_with_another_temporary_folder(tmp_path):
    code = "import os, pathlib; from itemforge.files.locks import locked\n"
    code += "with locked(pathlib.Path('bank'), lambda _: os._exit(7)): pass"
    with locked(tmp_path / "bank"):
        other = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=os.environ | {"TMPDIR": str(tmp_path)})
    assert other.returncode == 7


def test_every_user_may_take_a_lock_and_none_is_left_behind(tmp_path):
    with locked(tmp_path / "bank"):
        assert (tmp_path / ".bank.lock").stat().st_mode & 0o666 == 0o666
    assert not list(tmp_path.iterdir())


def test_a_draft_is_swept_only_once_its_writer_is_gone(tmp_path):
    (tmp_path / ".out[1].0123abcd.tmp").write_text("left by a kill")
    (tmp_path / ".out[1].notes.tmp").write_text("the user's")
    with atomic_write(tmp_path / "out[1]", force=True) as stream:
        write(tmp_path / "out[1]", b"meanwhile")
        stream.write(b"last")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "out[1]": "last",
        ".out[1].notes.tmp": "the user's",
    }


def test_two_commands_may_make_one_folder(tmp_path):
    with atomic_folder(tmp_path / "out") as first:
        (first / "a").touch()
        with atomic_folder(tmp_path / "out") as second:
            (second / "b").touch()
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a", "b", "out"]
