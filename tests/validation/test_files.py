import json
from pathlib import Path

import msgspec
import pytest
from jsonschema import Draft202012Validator

from itemforge.authoring.validation import run as validation
from itemforge.bank.item import Item
from itemforge.bank.workspace import shipped
from tests.making import items_of, write_bank

PLAIN = {"format": 1, "id": "a", "family": "quiz", "role": "trap", "set": "a", "question": "Who?", "key": {"text": "x"}}


def report(run, *args, status):
    return json.loads(run("validate", *args, "--format", "json", status=status).stdout)


def places(result):
    return [(finding["rule"], Path(finding["file"]).name, finding["line"]) for finding in result["findings"]]


@pytest.mark.parametrize(
    ("line", "rule", "words"),
    [
        (b'{"format": 1, "id": "a', "damaged-line", "not valid JSON"),
        (b'{"question": "caf\xe9"}', "damaged-line", "not UTF-8"),
        (b'{"question": "' + b"x" * 3_000_000 + b'"}', "damaged-line", "1 MB"),
        (b'{"extra": ' + b"[" * 50_000, "damaged-line", "limit of 32"),
        (PLAIN | {"format": 2, "novel": 1}, "newer-format", "format 2"),
        (PLAIN | {"role": "boss", "id": 7}, "schema", "$.role"),
        (PLAIN | {"question": "x" * 20_001}, "schema", "20,000"),
        ({"question": "Who?", "answer": "x"}, "schema", "not a bank line"),
        (b"[1, 2]", "schema", "object"),
    ],
    ids=range(9),
)
def test_an_unreadable_line_is_a_finding_and_the_rest_is_checked(run, line, rule, words):
    first, second, third = items_of("crt1", 1)
    write_bank("bank.jsonl", [first, b"", line, second, third])
    result = report(run, "bank.jsonl", status=1)
    assert places(result) == [(rule, "bank.jsonl", 3)]
    assert words in result["findings"][0]["message"]
    assert (result["items"], result["proved"], result["unproved"]) == (3, 3, 0)


def test_repeats_and_broken_sets_are_found_across_files(run):
    (trap, control, _), (_, orphan, _) = items_of("crt2", 2)[:3], items_of("crt2", 2)[3:]
    write_bank("items/a.jsonl", [trap])
    write_bank("items/b/c.jsonl", [control, orphan, trap, msgspec.structs.replace(control, id="copy")])
    assert sorted(places(report(run, "items", status=1))) == [
        ("broken-set", "c.jsonl", 2),
        ("duplicate-id", "c.jsonl", 3),
        ("duplicate-item", "c.jsonl", 3),
        ("duplicate-item", "c.jsonl", 4),
    ]


def test_a_file_named_twice_is_read_once_and_skipped_files_are_named(run):
    write_bank("items/a.jsonl", items_of("crt3", 2))
    Path("items/notes.csv").write_text("x")
    result = run("validate", "items", "items/a.jsonl")
    assert "6 items: 6 keys proved" in result.stdout
    assert "notes.csv" in result.stderr


def test_text_findings_give_place_excerpt_and_remedy_and_no_escape_code(run):
    trap = items_of("crt3", 1)[0]
    write_bank("bank.jsonl", [msgspec.structs.replace(trap, key=trap.lure), b"\x1b[2J oops"])
    text = run("validate", "bank.jsonl", status=1).stdout
    assert "bank.jsonl:1: error [wrong-key]" in text and trap.question[:40] in text
    assert f"Remedy: Set the key to {trap.key.text}" in text
    assert r"\x1b[2J" in text
    github = run("validate", "bank.jsonl", "--format", "github", status=1).stdout
    assert "::error file=bank.jsonl,line=1,title=wrong-key::" in github


def test_warnings_fail_only_when_strict_and_can_be_ignored_or_waived(run):
    lost = PLAIN | {"story": "gone", "wording": "plain"}
    write_bank("items/a.jsonl", [lost])
    assert places(report(run, "items", status=0)) == [("unknown-story", "a.jsonl", 1)]
    run("validate", "items", "--strict", status=1)
    run("validate", "items", "--strict", "--ignore", "unknown-story")
    run("validate", "items", "--strict", "--select", "wrong-key")
    assert "Known: " in run("validate", "items", "--ignore", "nonsense", status=2).stderr
    write_bank("items/a.jsonl", [lost | {"waivers": {"unknown-story": "kept from a pilot"}}])
    assert report(run, "items", "--strict", status=0)["waived"] == 1
    write_bank("items/a.jsonl", [lost])
    Path("itemforge.toml").write_text('[validate]\nignore = ["unknown-story"]\n')
    run("validate", "items", "--strict")


def test_the_schema_and_the_decoder_accept_the_same_items():
    schema = Draft202012Validator(json.loads((shipped("schemas") / "item.schema.json").read_text()))
    good = json.loads(msgspec.json.encode(items_of("crt1", 1)[0]))
    odd = [None, "", "x", -1, 2, True, [], ["x"], [1], {}, {"x": "y"}, {"text": "t"}, {"text": "t", "option": -1}]
    records = [good | {field: value} for field in [*Item.__struct_fields__, "other"] for value in odd]
    records += [{name: value for name, value in good.items() if name != field} for field in good]
    verdicts = set()
    for record in records:
        try:
            decoded = bool(msgspec.json.decode(json.dumps(record), type=Item))
        except msgspec.ValidationError:
            decoded = False
        assert decoded == schema.is_valid(record), record
        verdicts.add(decoded)
    assert verdicts == {True, False}


def test_a_large_file_read_in_parts_gives_the_same_report(tmp_path, monkeypatch):
    items = items_of("crt1", 40)
    lines = [*items[:50], b"", b"{" + b" " * 2_000_000, *items[50:], items[0], b"oops"]
    file = write_bank(tmp_path / "bank.jsonl", lines)
    whole = validation.validate_files([file])
    assert [(f.rule, f.line) for f in whole.report.findings if f.rule == "damaged-line"] == [
        ("damaged-line", 52),
        ("damaged-line", 124),
    ]
    monkeypatch.setattr(validation, "_MOST_PART", 5_000)
    monkeypatch.setattr(validation, "_PARALLEL_BYTES", 0)
    assert validation.validate_files([file]) == whole


def test_a_file_is_not_compared_with_itself(run):
    run("generate", "crt1", "-n", 3, "-o", "items/mine.jsonl")
    run("validate", "items/mine.jsonl", "--against", "items", "--strict")
    Path("items/copy.jsonl").write_bytes(Path("items/mine.jsonl").read_bytes())
    assert run("validate", "items/mine.jsonl", "--against", "items", status=1).stdout.count("at items/copy.jsonl") == 3


def test_a_json_document_is_sent_to_import(run):
    Path("quiz.json").write_text('[\n {"question": "Why?"}\n]')
    assert "itemforge import quiz.json" in run("validate", "quiz.json", status=2).stderr


def test_an_export_gets_one_error_that_names_the_cause(run):
    run("generate", "crt1", "-n", 3, "-o", "bank.jsonl")
    run("export", "bank.jsonl", "-o", "rows.jsonl")
    said = run("validate", "rows.jsonl", status=1).stdout
    assert said.count("an exported row") == 1 and "all 3 lines" in said
