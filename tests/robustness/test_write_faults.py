"""Every command that writes, against every way in which a write can fail."""

import importlib
import io
import os
import resource
import shutil
import signal
import sys
from itertools import count
from pathlib import Path

import pytest

from fuzz.sample import run
from itemforge.authoring.review.adjudication import Adjudication
from itemforge.authoring.review.editing import Edit
from itemforge.authoring.review.recipes import get_recipe
from itemforge.authoring.writing.writer import open_writer
from itemforge.bank.files import read_items
from tests.llm.server import serving
from tests.robustness.child import Child, files_here, in_child, limit, obey_permissions

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("workspace")]

FORMATS = ("jsonl", "csv", "inspect", "lm-eval", "promptfoo", "openai-batch --model m", "hf", "survey")
REPLACING = (
    "init out",
    "generate crt1 -n 20 -o out",
    "import sources/titled.csv -o out",
    "refresh items/own.jsonl --seed 1 -o out",
    "split items -o out",
    "release items -o out",
    "review assign items --reviewers ben,cy -o out",
    "score rows.jsonl replies/own.jsonl -o out",
    "report scores.jsonl -o out",
    "report scores.jsonl --tables out",
    *(f"export items --to {name} -o out" for name in FORMATS),
)
ROOM = 400  # bytes a file: enough for a message, and for no command's whole output


def write(name="ann", total=28):
    question = (
        f"A lamp and a bulb cost ${total} together. The lamp costs $20 more than the bulb. What does the bulb cost?"
    )
    open_writer(Path(), name).save(get_recipe("two-amounts"), {"question": question, "answer": f"${total // 2 - 10}"})


def revise(file="items/growth.jsonl"):
    item = next(read_items([Path(file)])).item
    edit = Edit.of(item)
    Adjudication([Path(file)], "sam").revise(item, edit._replace(question=f"{edit.question} Say why."), "Clearer.")


def full_disk():
    sys.dont_write_bytecode = True  # a module that is first imported now would be cached cut short
    limit(resource.RLIMIT_FSIZE, ROOM)


def read_only():
    for folder, _, files in os.walk("."):
        for path in (Path(folder), *(Path(folder, name) for name in files)):
            path.chmod(0o555)
    obey_permissions()


def kill_in_write():
    full_disk()
    signal.signal(signal.SIGXFSZ, lambda *_: signal.raise_signal(signal.SIGKILL))  # at the write that passes the limit


def ctrl_c_after_first_write():
    def watch(frame, event, function):
        if event == "c_return" and function.__name__ in ("write", "writelines", "writerows"):
            is_file = isinstance(getattr(function.__self__, "name", None), str) and function.__self__.seekable()
            if (is_file and not isinstance(function.__self__, io.FileIO)) or function.__name__ == "writerows":
                sys.setprofile(None)
                signal.raise_signal(signal.SIGINT)

    sys.setprofile(watch)


FAULTS = {
    "full disk": (full_disk, 2, "File too large"),
    "read-only": (read_only, 2, "Permission denied"),
    "Ctrl-C": (ctrl_c_after_first_write, 130, "Interrupted."),
    "kill": (kill_in_write, -signal.SIGKILL, ""),
}


def visible(files):
    return {name: data for name, data in files.items() if "/." not in f"/{name}"}


def suffer(work, fault):
    """Run `work` under the fault, and check that no file has changed."""
    prepare, status, message = FAULTS[fault]
    before = files_here()
    ended = in_child(work, prepare)
    for path in (Path(), *Path().rglob("*")):
        path.chmod(0o755)
    if isinstance(work, str):
        assert ended.status == status and message in ended.messages and "Traceback" not in ended.messages, ended
    else:
        assert ended.status != 0, ended
    assert (visible(files_here()) if fault == "kill" else files_here()) == before


def with_old_output(command):
    assert run(command).exit_code == 0
    if "assign" in command:
        shutil.rmtree("reviews")  # so that there is something left to assign
    for path in (Path("out"), *Path("out").rglob("*")):
        if path.is_file():
            path.write_bytes(path.read_bytes() + b"\n")  # so that a new copy shows
    return f"{command} --force"


def recovers(work):
    ended = in_child(work)
    assert ended.status == 0, ended
    assert files_here() == visible(files_here())


@pytest.mark.parametrize("command", REPLACING)
def test_an_old_output_stays_whole(command):
    command = with_old_output(command)
    for fault in FAULTS:
        suffer(command, fault)
    recovers(command)


@pytest.mark.parametrize("command", ["generate crt1 -n 20 -o out", "release items -o out", "generate crt1 -n 20"])
def test_a_new_output_appears_whole_or_not_at_all(command):
    for fault in FAULTS:
        suffer(command, fault)
    assert not Path("out").exists()
    recovers(command)


@pytest.mark.parametrize("work", ["expand items/growth.jsonl --to 4 --offline", write, revise])
def test_a_bank_that_is_changed_in_place_stays_whole(work):
    write(total=30)
    for fault in FAULTS:
        suffer(work, fault)
    recovers(work)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_merge_that_is_cut_short_is_finished_by_the_next(fault):
    (log,) = Path("reviews/logs").iterdir()
    whole = log.read_bytes()
    log.unlink()
    assert in_child("review merge answers.jsonl", FAULTS[fault][0]).status != 0
    for path in (Path(), *Path().rglob("*")):
        path.chmod(0o755)
    assert run("review status").exit_code == 0
    run("review merge answers.jsonl")
    assert log.read_bytes() == whole


@pytest.mark.parametrize("fault", FAULTS)
def test_a_run_that_is_cut_short_is_finished_by_the_next(fault):
    importlib.import_module("openai")  # once, and not in each child
    Path("out").write_text("old")
    with serving(lambda asked: "47 days") as server:
        command = f"run rows.jsonl --base-url {server.url} --model m -o out --force"
        ended = in_child(command, FAULTS[fault][0])
        assert ended.status != 0 and "Traceback" not in ended.messages and Path("out").read_text() == "old", ended
        for path in (Path(), *Path().rglob("*")):
            path.chmod(0o755)
        assert in_child(command).status == 0
    assert Path("out").read_text().count("47 days") == len(Path("rows.jsonl").read_bytes().splitlines())


def signal_at_step(number, place):
    """At the nth call that renames, links or removes a file."""
    steps = count(1)

    def hook(event, arguments):
        if event in ("os.rename", "os.link", "os.remove") and next(steps) == place:
            os.kill(os.getpid(), number)

    return lambda: sys.addaudithook(hook)


@pytest.mark.parametrize("in_git", [False, True])
@pytest.mark.parametrize(
    "command",
    [
        "release items -o out",
        "split items -o out",
        "refresh items --seed 1 -o out",
        "report scores.jsonl --tables out",
        "export items --to survey -o out",
        "review assign items --reviewers ben,cy -o out",
    ],
)
def test_no_kill_mixes_old_and_new_files(command, in_git):
    assert run(command).exit_code in (0, 1)
    if in_git:
        Path("out/.git").mkdir()
    mark = b" " * 9  # which JSON and CSV readers pass over
    for path in (path for path in Path("out").rglob("*") if path.is_file()):
        path.write_bytes(path.read_bytes() + mark)
    size = len([name for name in visible(files_here()) if name.startswith("out/")])
    shutil.copytree("out", ".old")
    for place in count(1, 2):
        if "assign" in command:
            shutil.rmtree("reviews", ignore_errors=True)
        ended = in_child(f"{command} --force", signal_at_step(signal.SIGKILL, place))
        is_old = [data.endswith(mark) for name, data in visible(files_here()).items() if name.startswith("out/")]
        assert len(set(is_old)) <= 1 and (in_git or len(is_old) == size)
        if ended.status != -signal.SIGKILL:
            break
        if len(is_old) < size:
            assert run(f"{command} --force").exit_code in (0, 1)
        shutil.rmtree("out")
        shutil.copytree(".old", "out")
    assert place > 1 and is_old == [False] * size


def test_commands_at_once_lose_nothing_and_repeat_nothing():
    assert run("generate crt3 -n 1500 --seed 5 -o items/growth.jsonl --force").exit_code == 0
    works = [
        "expand items/growth.jsonl --to 1520 --offline",
        "expand items/growth.jsonl --to 1540 --offline",
        "generate crt3 -n 20",
        "generate crt3 -n 20",
        revise,
        lambda: write(total=28),
        lambda: write(total=46),
    ]
    for ended in [child.wait() for child in [Child(work) for work in works]]:
        assert ended.status == 0, ended
    growth = [placed.item for placed in read_items([Path("items/growth.jsonl")])]
    assert sum(item.role == "trap" for item in growth) == 1540 and growth[0].question.endswith("Say why.")
    traps = [placed.item for placed in read_items(Path("items").rglob("*.jsonl")) if placed.item.role == "trap"]
    assert len({trap.question for trap in traps}) == len(traps) == 1540 + 40 + 2 + 4


def test_of_two_commands_with_one_new_output_one_is_refused():
    children = [Child(f"{command} -o out") for command in ("import sources/titled.csv", "generate crt1 -n 3") * 3]
    assert sorted(child.wait().status for child in children) == [0, 2, 2, 2, 2, 2]
