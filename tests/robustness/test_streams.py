"""Standard streams that are full or closed, and arguments that are not text."""

import os
from pathlib import Path

import pytest

from itemforge.bank.files import read_items
from tests.robustness.child import in_child

pytestmark = pytest.mark.usefixtures("workspace")

QUICK = ("--help", "export items")
SLOW = (
    *("--version", "validate -h", "families", "conditions", "explain", "completion bash", "solve --json 2+2"),
    *("generate crt1 -o -", "import sources/table.csv", "show items", "stats items", "validate items"),
    *("refresh items/own.jsonl --seed 1 -o -", "review status", "score rows.jsonl replies/own.jsonl"),
    *("report scores.jsonl", "report scores.jsonl -o -", "export items --to csv", "validate items --format json"),
)
printing = pytest.mark.parametrize("command", [*QUICK, *(pytest.param(one, marks=pytest.mark.slow) for one in SLOW)])


def closed_pipe(descriptor):
    reader, writer = os.pipe()
    os.close(reader)
    os.dup2(writer, descriptor)


@printing
def test_a_closed_pipe_ends_quietly(command):
    ended = in_child(command, lambda: closed_pipe(1))
    assert ended.status == 0 and "Error" not in ended.messages, ended


@printing
def test_a_full_output_is_an_error(command):
    ended = in_child(command, lambda: os.dup2(os.open("/dev/full", os.O_WRONLY), 1))
    assert ended.status == 2 and "Error: No space left" in ended.messages, ended


def test_work_goes_on_when_nobody_reads_the_messages():
    Path("items/notes.txt").touch()  # named as skipped, before anything is written
    assert in_child("split items -o parts", lambda: closed_pipe(2)).status == 0
    assert Path("parts/private.jsonl").exists()


def test_a_file_whose_name_is_not_utf8_is_imported(run):
    Path("sources/table.csv").rename("caf\udce9.csv")
    run("import", "caf\udce9.csv", "-o", "out.jsonl")
    assert next(read_items([Path("out.jsonl")])).item.origin.source == "caf\\udce9.csv"


def test_an_argument_that_is_not_utf8_is_named(run):
    result = run("score", "rows.jsonl", "replies/own.jsonl", "--label", "caf\udce9", status=2)
    assert "'caf\\udce9' is not UTF-8" in result.stderr
