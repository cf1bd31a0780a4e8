"""An output folder that is written again keeps nothing of the earlier output."""

import json
from pathlib import Path

from tests.making import items_of, write_bank


def names():
    return {file.relative_to("out").as_posix() for file in Path("out").rglob("*") if file.is_file()}


def test_an_export_in_another_format_leaves_no_old_rows(run):
    write_bank("bank.jsonl", items_of("crt-rank", 2))
    run("export", "bank.jsonl", "--to", "survey", "-o", "out")
    Path("out/notes.txt").touch()
    run("export", "bank.jsonl", "--to", "hf", "-o", "out", "--force")
    assert names() == {"README.md", "rows.jsonl", "notes.txt"}


def test_a_table_that_the_new_scores_cannot_fill_goes(run):
    write_bank("bank.jsonl", items_of("crt-rank", 4))
    for roles, has_controls in (("trap,control", True), ("trap", False)):
        run("export", "bank.jsonl", "--role", roles, "-o", "rows.jsonl", "--force")
        rows = map(json.loads, Path("rows.jsonl").read_text().splitlines())
        write_bank("replies.jsonl", [{"id": row["id"], "response": row["target"]} for row in rows])
        run("score", "rows.jsonl", "replies.jsonl", "-o", "scores.jsonl", "--force")
        run("report", "scores.jsonl", "--tables", "out", "--force")
        assert ("controls.csv" in names()) == has_controls
