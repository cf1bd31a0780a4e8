import csv
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from itemforge.authoring.review_log.decisions import Decisions
from itemforge.bank.item import Answer
from itemforge.evaluation.export import export
from itemforge.evaluation.exporters import exporter_names, openai_batch
from itemforge.evaluation.selection import BankHasErrors
from itemforge.files.cells import guarded, unguarded
from tests.export.banks import item, odd_items, read, save


@pytest.fixture
def bank(run):
    run("generate", "crt", "--type", 3, "-n", 6, "--with-controls", "-o", "items/crt.jsonl")
    return read("items/crt.jsonl")


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def test_bare_gives_one_flat_row_an_item_in_bank_order(run, bank):
    save("items/mine.jsonl", [item("c", options=("x", "y", "z"), key=Answer("z", option=2), lure="x")])
    said = run("export", "items", "-o", "out.jsonl").stderr
    *rows, choice = read("out.jsonl")
    assert [(row["id"], row["input"], row["target"], row["proved"]) for row in rows] == [
        (each["id"], each["question"], each["key"]["text"], True) for each in bank
    ]
    assert (rows[0]["intuitive"], rows[1]["intuitive"]) == (bank[0]["lure"]["text"], "")
    assert rows[1]["memorised"] == rows[0]["target"]
    assert choice["input"] == "What is c?\n(A) x\n(B) y\n(C) z"
    assert (choice["target"], choice["intuitive"], choice["proved"]) == ("C", "A", False)
    assert len({tuple((name, type(value)) for name, value in row.items()) for row in (*rows, choice)}) == 1
    assert "18 keys proved, 1 unproved; 19 items unreviewed" in said


def test_errors_stop_an_export_unless_they_are_allowed(run, bank):
    wrong = bank[0] | {"key": {"text": "999 days", "value": "999", "unit": "day"}}
    lines = [json.dumps(each) for each in (wrong, *bank[1:], bank[5])]
    Path("items/crt.jsonl").write_text("\n".join([*lines, "{broken"]))
    assert "--allow-errors" in run("export", "items", "-o", "out.jsonl", status=1).stderr
    with pytest.raises(BankHasErrors):
        export([Path("items")], Path("out.jsonl"))
    assert not Path("out.jsonl").exists()
    assert "Left out 1 unreadable line" in run("export", "items", "--allow-errors", "-o", "out.jsonl").stderr
    rows = read("out.jsonl")
    assert (rows[0]["proved"], rows[3]["proved"]) == (False, True)
    assert len({row["id"] for row in rows}) == len(bank) + 1


def test_an_item_without_a_key_has_an_empty_target_and_is_reported(run):
    save("bank.jsonl", [item("a", key=None), item("b", options=("x", "y"), key="z")])
    assert "empty for 2 items" in run("export", "bank.jsonl", "--allow-errors", "-o", "out.jsonl").stderr
    assert [row["target"] for row in read("out.jsonl")] == ["", ""]


def test_review_decides_what_leaves(run, bank, monkeypatch):
    ids = [each["id"] for each in bank]
    verdicts = {ids[0]: "rejected", ids[4]: "rejected", ids[6]: "accepted", ids[9]: "disputed", "bad": "rejected"}
    monkeypatch.setattr(Decisions, "status", lambda self, item, **_: verdicts.get(item.id, "unreviewed"))
    save("items/more.jsonl", [item("bad", options=("x", "y"), key="z")])
    said = run("export", "items", "--condition", "few-shot-3", "-o", "out.jsonl").stderr
    rows = read("out.jsonl")
    assert [row["item_id"] for row in rows] == [ids[3], *ids[5:]]
    assert "3 rejected items" in said and "2 companions" in said and "12 items unreviewed" in said
    assert not any(bank[0]["question"] in row["input"] for row in rows)
    assert [row["item_id"] for row in rows if bank[9]["question"] in row["input"]] == [ids[9]]
    run("export", "items", "--accepted-only", "-o", "accepted.jsonl")
    assert [(row["id"], row["review"]) for row in read("accepted.jsonl")] == [(ids[6], "accepted")]


def test_filters(run, bank):
    save("items/mine.jsonl", [item("a")])
    rows = run("export", "items", "--family", "crt3", "--role", "trap,control").stdout.splitlines()
    assert Counter(json.loads(row)["role"] for row in rows) == {"trap": 6, "control": 6}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--family", "crt3,crt4"], "Known: crt3"),
        (["--role", "traps"], "Did you mean 'trap'"),
        (["--to", "lmeval"], "Did you mean 'lm-eval'"),
        (["--condition", "cott"], "Did you mean 'cot'"),
        (["--condition", "probe"], "nothing to export"),
        (["--accepted-only"], "18 items not yet accepted"),
        (["--shots-from", "items"], "needs a condition with examples"),
        (["--model", "m"], "openai-batch only"),
        (["--to", "survey", "--condition", "few-shot-1"], "other keys"),
        (["--to", "hf", "-o", "-"], "is a folder"),
        (["-o", "items/crt.jsonl", "--force"], "bank's own files"),
    ],
)
def test_a_request_that_cannot_be_met_is_explained_and_writes_nothing(run, bank, flags, message):
    assert message in run("export", "items", "-o", "out", *flags, status=2).stderr
    assert [path.name for path in Path().iterdir()] == ["items"]
    assert read("items/crt.jsonl") == bank


@pytest.mark.parametrize("to", exporter_names())
def test_every_exporter_is_repeatable_and_replaces_only_with_force(run, bank, to):
    def contents():
        return {file: file.read_bytes() for file in (Path("out"), *Path().glob("out/**/*")) if file.is_file()}

    flags = ["export", "items", "--to", to, "--condition", "choice", "-o", "out"]
    run(*flags)
    first = contents()
    assert "--force" in run(*flags, status=2).stderr
    run(*flags, "--force")
    assert contents() == first
    assert Path("out").is_file() or len(read("out/rows.jsonl")) == len(bank)
    assert to in "".join(run("export", "--help").output.split())


@given(st.text("'=+-@\t\r a", max_size=5))
def test_a_guarded_cell_is_never_a_formula_and_comes_back_whole(text):
    assert not guarded(text).lstrip(" ").startswith(("=", "+", "-", "@"))
    assert unguarded(guarded(text)) == text


def test_csv_is_safe_in_a_spreadsheet_and_holds_every_value(run):
    save("bank.jsonl", odd_items())
    run("export", "bank.jsonl", "-o", "out.jsonl")
    run("export", "bank.jsonl", "-o", "out.csv")
    for cells, row in zip(table("out.csv"), read("out.jsonl"), strict=True):
        assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells.values())
        assert row == {k: unguarded(v) if isinstance(row[k], str) else json.loads(v) for k, v in cells.items()}


def test_csv_comes_back_through_score_and_import(run):
    items = odd_items()
    save("bank.jsonl", items)
    run("export", "bank.jsonl", "-o", "out.csv")
    save("replies.jsonl", [{"id": each.id, "response": "A" if each.options else "-5"} for each in items])
    run("score", "out.csv", "replies.jsonl", "-o", "scores.jsonl")
    assert [row["outcome"] for row in read("scores.jsonl")] == ["correct"] * len(items)
    run("import", "out.csv", "-o", "again.jsonl")
    again = [(each["id"], each["question"].split(), each["key"]["text"]) for each in read("again.jsonl")]
    assert again == [(each.id, each.question.split(), each.key.text) for each in items]


def test_batch_requests_are_split_at_the_limit_and_old_parts_go(run, bank, monkeypatch):
    monkeypatch.setattr(openai_batch, "MAX_REQUESTS", 7)
    flags = ["export", "items", "--to", "openai-batch", "--model", "m"]
    run(*flags, "-o", "batch")
    parts = [read(f"batch/requests-{n}.jsonl") for n in (1, 2, 3)]
    assert [len(part) for part in parts] == [7, 7, 4]
    assert parts[1][0] == {
        "custom_id": bank[7]["id"],
        "method": "POST",
        "url": "/v1/chat/completions",
        "body": {"model": "m", "messages": [{"role": "user", "content": bank[7]["question"]}]},
    }
    assert "Name a folder" in run(*flags, "-o", "one.jsonl", status=2).stderr
    run(*flags, "--role", "trap", "-o", "batch", "--force")
    assert sorted(file.name for file in Path("batch").iterdir()) == ["requests-1.jsonl", "rows.jsonl"]


def test_promptfoo_gets_no_text_that_it_would_interpret(run):
    save("bank.jsonl", odd_items())
    run("export", "bank.jsonl", "--to", "promptfoo", "-o", "task")
    for test, row in zip(read("task/tests.jsonl"), read("task/rows.jsonl"), strict=True):
        text = test["vars"]["input"]
        assert "{" not in text + test["metadata"]["row"] and not text.startswith("file:")
        assert (unquote(text), test["metadata"]["id"]) == (row["input"], row["id"])


def test_a_task_says_what_to_install_where_itemforge_is_missing(run, bank):
    run("export", "items", "--to", "promptfoo", "-o", "task")
    done = subprocess.run([sys.executable, "-I", "-S", "task/outcomes.py"], capture_output=True, text=True)
    assert done.returncode == 1 and "pip install" in done.stderr and "Traceback" not in done.stderr


def test_survey_lists_are_counterbalanced_and_blind(run, bank):
    run("export", "items", "--role", "trap,control", "--condition", "choice-all-orders", "--to", "survey", "-o", "s")
    rows = {row["id"]: row for row in read("s/rows.jsonl")}
    lists = [table(file) for file in Path("s/lists").iterdir()]
    assert len(lists) == 12
    assert sorted(line["id"] for lines in lists for line in lines) == sorted(rows)
    for lines in lists:
        assert len({rows[line["id"]]["set"] for line in lines}) == len(lines) == 6
        assert Counter(rows[line["id"]]["role"] for line in lines) == {"trap": 3, "control": 3}
        for line in lines:
            assert line == {"participant": "", "id": line["id"], "question": rows[line["id"]]["input"], "response": ""}
            assert "crt" not in line["id"] and "control" not in line["id"]


def test_filled_survey_lists_come_back_through_score(run, bank):
    run("export", "items", "--to", "survey", "-o", "s")
    rows = {row["id"]: row for row in read("s/rows.jsonl")}
    lines = table("s/lists/list-1.csv")
    with Path("answers.csv").open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, lines[0])
        writer.writeheader()
        for person, says in (("p1", lambda row: row["target"]), ("p2", lambda row: "9999")):
            writer.writerows(line | {"participant": person, "response": says(rows[line["id"]])} for line in lines)
    run("score", "s", "answers.csv", "-o", "scores.jsonl")
    assert Counter(row["outcome"] for row in read("scores.jsonl")) == {"correct": 6, "atypical": 6}


def test_the_python_api_takes_a_group_of_families(run, bank):
    save("items/mine.jsonl", [item("a")])
    export([Path("items")], Path("crt.jsonl"), families="crt")
    assert {row["family"] for row in read("crt.jsonl")} == {"crt3"}
