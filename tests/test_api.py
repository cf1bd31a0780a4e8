import json
from pathlib import Path

import pytest
from msgspec.structs import replace

import itemforge


def test_the_public_names_are_these_and_all_exist():
    assert {name for name in itemforge.__all__ if name.islower()} == {
        "generate",
        "load",
        "save",
        "validate",
        "export",
        "score",
    }
    assert all(callable(getattr(itemforge, name)) for name in itemforge.__all__)


def test_the_api_does_what_the_command_line_does(run):
    items = itemforge.generate("crt2", 5, seed=7, with_controls=True)
    run("generate", "crt2", "-n", 5, "--seed", 7, "--with-controls", "-o", "cli.jsonl")
    itemforge.save(items, "api.jsonl")
    assert Path("api.jsonl").read_bytes() == Path("cli.jsonl").read_bytes()
    assert itemforge.load("api.jsonl") == items
    assert itemforge.validate("api.jsonl") == itemforge.validate(items) == itemforge.Report(15, 15, 0)
    assert itemforge.export(items, "rows.jsonl") == 15
    assert Path("rows.jsonl").read_text() == run("export", "cli.jsonl").stdout
    Path("replies.jsonl").write_text(json.dumps({"id": items[0].id, "response": items[0].lure.text}))
    assert [scored.outcome for scored in itemforge.score("rows.jsonl", "replies.jsonl")] == ["intuitive"]


def test_faults_are_findings_or_one_exception(run):
    good, bad = itemforge.generate("crt1", 2)
    items = [good, replace(bad, key=itemforge.Answer("$0.01"))]
    assert [(f.rule, f.file, f.line) for f in itemforge.validate(items).errors] == [("wrong-key", "", 2)]
    for call in (
        lambda: itemforge.export(items, "rows.jsonl"),
        lambda: itemforge.generate("crt9"),
        lambda: itemforge.generate("crt1", -1),
        lambda: itemforge.load("nowhere.jsonl"),
        lambda: itemforge.validate([good, "a.jsonl"]),
    ):
        with pytest.raises(itemforge.ItemforgeError):
            call()
