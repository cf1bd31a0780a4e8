import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from itemforge.cli import cli

ITEMFORGE = [sys.executable, "-m", "itemforge"]


def test_the_main_job_needs_no_init_and_never_repeats_itself(run):
    preview = run("generate", "crt", "--type", 3, "-n", 50).stderr
    assert "Correct:" in preview and "items/generated/crt3.jsonl" in preview
    run("generate", "crt", "--type", 3, "-n", 50)
    assert len(list(Path("items/generated").iterdir())) == 2
    assert "100 items: 100 keys proved, 0 unproved. 0 errors, 0 warnings" in run("validate", "items/").stdout
    run("export", "items/", "-o", "crt.jsonl")
    rows = [json.loads(line) for line in Path("crt.jsonl").read_text().splitlines()]
    assert len({row["input"] for row in rows}) == 100
    assert all(row["target"] != row["intuitive"] != "" for row in rows)


def test_no_file_is_replaced_without_force(run):
    Path("mine.jsonl").write_text("precious")
    assert "--force" in run("generate", "crt1", "-o", "mine.jsonl", status=2).stderr
    assert Path("mine.jsonl").read_text() == "precious"
    run("generate", "crt1", "-n", 3, "-o", "mine.jsonl", "--force")
    assert Path("mine.jsonl").read_text().count("\n") == 3


def test_asking_for_more_than_exist_leaves_no_file(run):
    assert "Ask for fewer" in run("generate", "crt3", "-n", 3000, "-o", "big.jsonl", status=2).stderr
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["generate", "crt4"], "'crt3'? Also near: crt2, crt1."),
        (["generate"], "[[bank]]"),
        (["generate", "crt1", "crt2", "--story", "kettle-and-mug"], "one family"),
        (["generate", "crt1", "--seed", "hidden"], "--seed"),
        (["generate", "crt-rank", "--type", "1"], "--type goes with `crt`"),
        (["generate", "crt1", "--story", "kettle"], "kettle-and-mug"),
        (["generate", "crt1", "--story", "pony-and-saddle"], "--varied"),
        (["generat"], "Did you mean 'generate'?"),
        (["explain", "wrong-kye"], "Did you mean 'wrong-key'?"),
        (["validate", "nowhere"], "nowhere does not exist"),
        (["validate", "."], "holds no .jsonl"),
    ],
)
def test_mistakes_get_a_message_and_status_2(run, args, words):
    assert words in run(*args, status=2).stderr


def test_show_gives_the_working_and_says_what_is_proved(run):
    run("generate", "crt1", "-n", 2, "--with-controls", "-o", "a.jsonl")
    shown = run("show", "a.jsonl", "--role", "trap", "-n", 1).stdout
    assert shown.count("Correct:") == 1 and "[proved]" in shown and "2x" in shown and "Model-written" in shown
    run("show", "a.jsonl", "--id", "none", status=1)


def test_families_and_explain_describe_what_exists(run):
    assert "crt-snail" in run("families").stdout
    assert "{full_time}" in run("families", "crt3").stdout
    assert "Bad:" in run("explain", "wrong-key").stdout
    assert "duplicate-item" in run("explain").stdout


def test_a_closed_pipe_ends_quietly(tmp_path):
    command = [*ITEMFORGE, "generate", "crt1", "-n", "50000", "-o", "-"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["family"] == "crt1"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_help_lists_every_command_once_under_its_stage(run):
    listing = run("--help").stdout.partition("Make items:")[2]
    assert sorted(re.findall(r"^  (\w+)", listing, re.MULTILINE)) == cli.list_commands(None)


def test_help_imports_nothing_heavy():
    timings = subprocess.run([sys.executable, "-X", "importtime", *ITEMFORGE[1:], "--help"], capture_output=True)
    imported = {line.rpartition("|")[2].strip() for line in timings.stderr.decode().splitlines()}
    assert "click" in imported
    assert not imported & {"sympy", "numpy", "rich", "textual", "openai", "msgspec", "jsonschema", "asyncio"}


@pytest.mark.parametrize(
    ("typed", "offered"), [("val", "validate"), ("generate crt-sn", "crt-snail"), ("explain ill", "ill-posed")]
)
def test_the_shell_completes_commands_and_names(run, typed, offered):
    assert "_ITEMFORGE_COMPLETE" in run("completion", "zsh").stdout
    asking = {
        "_ITEMFORGE_COMPLETE": "bash_complete",
        "COMP_WORDS": f"itemforge {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert subprocess.check_output(ITEMFORGE, env=os.environ | asking, text=True).split() == [f"plain,{offered}"]
