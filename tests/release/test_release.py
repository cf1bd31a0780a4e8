import hashlib
import json
import os
import subprocess
from pathlib import Path

import pytest
from msgspec.structs import replace

import itemforge
from itemforge.authoring.review.adjudication import Adjudication
from itemforge.authoring.review.proving import rule_on_formula, rule_on_story, story_to_rule_on
from itemforge.authoring.review.session import Session
from itemforge.bank.item import Answer, Item, Origin
from itemforge.evaluation.release import licences
from itemforge.evaluation.release.citation import citation_file
from itemforge.evaluation.release.manifest import read_manifest
from itemforge.evaluation.release.pages import BLANK, COLUMNS
from itemforge.formula import solve
from itemforge.generators.secrecy import shipped_items
from tests.expansion.scripted import bank, capable, seed_bank
from tests.llm.server import serving
from tests.making import items_of, write_bank
from tests.review.test_proving import RIGHT, WRONG, disagreed


def lines(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


@pytest.fixture
def released(run):
    write_bank("items/a.jsonl", items_of("crt-rank", 2) + items_of("illusion", 1) + items_of("framing", 1))
    return run("release", "items", "-o", "v1", "--licence", "CC0-1.0", "--author", "Ruiz, A.", "--author", "Bo")


def test_an_unreviewed_release_says_so_and_holds_its_canary_everywhere(run, released):
    card, methods = Path("v1/README.md").read_text(), Path("v1/METHODS.md").read_text()
    for text in (released.stderr, card, methods):
        assert "No person has reviewed any of these items." in text
    assert "Keys proved: 7. Unproved: 3." in methods and f"ethics approval: {BLANK}" in methods
    canary = json.loads(Path("v1/release.json").read_text())["canary"]
    assert canary in card and canary in Path("v1/croissant.json").read_text()
    assert {row["canary"] for row in lines("v1/rows.jsonl")} == {canary}
    assert {item["extra"]["canary"] for item in lines("v1/items/bank.jsonl")} == {canary}
    for line in Path("v1/SHA256SUMS").read_text().splitlines():
        digest, name = line.split("  ")
        assert hashlib.sha256(Path("v1", name).read_bytes()).hexdigest() == digest
    assert "7 keys proved" in run("validate", "v1", "--strict").stdout
    assert released.stderr.split()[-1] in run("release", "verify", "v1").stdout


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda: Path("v1/rows.jsonl").write_text("{}\n"), "rows.jsonl: changed"),
        (lambda: Path("v1/README.md").unlink(), "README.md: missing"),
        (lambda: Path("v1/items/more.jsonl").touch(), "items/more.jsonl: not part of the release"),
        (lambda: Path("v1/SHA256SUMS").write_text(""), "SHA256SUMS or release.json: changed"),
        (
            lambda: Path("v1/release.json").write_text(Path("v1/release.json").read_text().replace("CC0", "MIT")),
            "release.json: changed",
        ),
    ],
)
def test_verify_names_what_differs(run, released, damage, fault):
    damage()
    assert fault in run("release", "verify", "v1", status=1).stdout


def test_a_release_is_replaced_only_with_force_and_never_mixed_with_other_files(run, released):
    assert "--force" in run("release", "items", "-o", "v1", status=2).stderr
    run("release", "items", "-o", "v1", "--force", "--version", "2")
    run("release", "verify", "v1")
    run("release", "v1", "-o", "v2")
    (marks,) = {(item["extra"]["canary"], item["extra"]["earlier_canary"]) for item in lines("v2/items/bank.jsonl")}
    assert marks == (lines("v2/rows.jsonl")[0]["canary"], lines("v1/rows.jsonl")[0]["canary"])
    Path("v1/notes.txt").touch()
    assert "notes.txt" in run("release", "items", "-o", "v1", "--force", status=2).stderr
    assert "bank itself" in run("release", "items", "-o", ".", "--force", status=2).stderr
    assert "no release.json" in run("release", "verify", "items", status=2).stderr


def test_verify_passes_over_what_file_browsers_leave(run, released):
    for name in ("Thumbs.db", "items/desktop.ini", ".DS_Store", "__MACOSX/rows.jsonl", "rows.jsonl:Zone.Identifier"):
        Path("v1", name).parent.mkdir(exist_ok=True)
        Path("v1", name).touch()
    run("release", "verify", "v1")
    run("release", "items", "-o", "v1", "--force")


def test_a_release_counts_what_is_public_already(run):
    own = Item(format=1, id="a", family="quiz", role="trap", set="a", question="Who wrote Emma?", key=Answer("Austen"))
    write_bank("items/a.jsonl", [*shipped_items("framing")[:3], *itemforge.generate("crt1", 2), own])
    statement = "3 of the 6 items word for word, and 3 of their 3 stories"
    assert statement in run("release", "items", "-o", "v1").stderr
    assert statement in Path("v1/README.md").read_text() and statement in Path("v1/METHODS.md").read_text()


@pytest.mark.parametrize(
    ("given", "hub", "address"),
    [
        ("ODbL-1.0", "odbl", "https://spdx.org/licenses/ODbL-1.0.html"),
        ("odc-by", "odc-by", "https://spdx.org/licenses/ODC-By-1.0.html"),
        ("PDDL-1.0", "pddl", "https://spdx.org/licenses/PDDL-1.0.html"),
        ("GPL-3.0-or-later", "gpl-3.0", "https://spdx.org/licenses/GPL-3.0-or-later.html"),
        ("CC BY 4.0", "cc-by-4.0", "https://spdx.org/licenses/CC-BY-4.0.html"),
        ("https://example.org/terms", "other", "https://example.org/terms"),
        ("Ours-1.0", "other", "README.md"),
    ],
)
def test_a_licence_has_the_name_that_each_format_wants(run, given, hub, address):
    write_bank("items/a.jsonl", items_of("crt-rank", 1))
    run("release", "items", "-o", "v1", "--licence", given)
    metadata = json.loads(Path("v1/croissant.json").read_text())
    assert f'\nlicense: "{hub}"\n' in Path("v1/README.md").read_text() and metadata["license"] == address
    assert metadata["url"].startswith("urn:uuid:") and metadata["creator"][0]["name"] == "The authors of v1"


def test_the_citation_file_splits_only_the_names_that_show_how(released):
    text = Path("v1/CITATION.cff").read_text()
    assert text.endswith('authors:\n  - family-names: "Ruiz"\n    given-names: "A."\n  - name: "Bo"\n')
    assert '\nlicense: "CC0-1.0"\n' in text and '\nversion: "1.0.0"\n' in text


@pytest.mark.slow
def test_citation_files_fit_their_schema(run, released):
    run("release", "items", "-o", "v2", "--licence", "Ask: us", "--url", "ask us", "--version", "2")
    odd = ["--author", 'Zoë "Z" 😀: #1', "--author", "Li,", "--author", "Li,", "--name", "- [a]: b"]
    run("release", "items", "-o", "v3", *odd, "--url", "https://doi.org/10.5281/zenodo.1", "--licence", "http://a.b/c")
    manifest = read_manifest(Path("v1"))
    for number, name in enumerate(licences._HUB_NAMES):
        Path(f"{number}.cff").write_bytes(citation_file(replace(manifest, licence=name)))
    checker = Path(os.environ["ITEMFORGE_HARNESS_BIN"], "check-jsonschema")
    command = [checker, "--builtin-schema", "vendor.citation-file-format", "--force-filetype", "yaml"]
    checked = subprocess.run([*command, *Path().rglob("*.cff")], capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr


def test_each_row_has_its_formula_and_status_and_the_pages_count_them(run):
    def typed(name, question, key, **fields):
        return Item(format=1, id=name, family="quiz", role="trap", set=name, question=question, key=key, **fields)

    sum_ = "A pen and a cap cost $21 together. The pen costs $16 more than the cap. How much does the cap cost?"
    model = Origin("imported", formula_model="/home/ana/tiny.gguf")
    items = [
        typed("read", sum_, Answer("$2.50", "2.5", "USD")),
        typed("own", "I have 3 hens and buy 4. How many have I?", Answer("7", "7"), formula="3 + 4"),
        typed("misread", "I have 5 cats and lose 2. How many have I?", Answer("3", "3"), formula="5 + 2", origin=model),
        typed("fact", "Who wrote Emma?", Answer("Austen")),
    ]
    run("release", write_bank("items/a.jsonl", items), "-o", "v1")
    rows = lines("v1/rows.jsonl")
    assert [row["key_status"] for row in rows] == ["proved", "checked", "unchecked", "unchecked"]
    assert [row["formula"] and solve(row["formula"]).value for row in rows] == [2.5, 7, 7, ""]
    assert "Proved: 1. Unproved: 3 (checked: 1; unchecked: 2)" in Path("v1/README.md").read_text()
    assert json.loads(Path("v1/release.json").read_text())["checked"] == 1
    assert "/home" not in Path("v1/items/bank.jsonl").read_text()
    run("validate", "v1")  # a model's misreading is still only a warning


def test_a_bank_with_errors_is_refused(run):
    trap = items_of("crt1", 1)[0]
    write_bank("items/a.jsonl", [replace(trap, key=trap.lure)])
    assert "wrong-key" in run("release", "items", "-o", "v1", status=1).stderr
    assert not Path("v1").exists()


def test_users_words_stay_text(run):
    origin = Origin("written", author="<script>x</script> | [a](b)", note="{{ 7*7 }}")
    write_bank("items/a.jsonl", [replace(items_of("crt1", 1)[0], origin=origin)])
    assert "no licence" in run("release", "items", "-o", "v1", "--include", "names,notes").stderr
    methods = Path("v1/METHODS.md").read_text()
    assert r"\<script\>x\</script\> \| \[a\](b) (a person)" in methods and r"{{ 7\*7 }}" in methods


def test_the_pages_count_rulings_and_say_what_is_harder_paired_or_the_authors_own(run):
    run("families", "--new", "cuts")
    run("generate", "cuts", "-n", 1, "--with-controls")
    run("generate", "crt1", "-n", 2, "--distractors", 2)
    run("generate", "framing-pair", "-n", 1)
    write_bank("items/rope.jsonl", [disagreed()])
    work = Adjudication(list(Path("items").rglob("*.jsonl")), "sam")
    rule_on_formula(work, disagreed(), WRONG, "reject", "One cut too many")
    rule_on_formula(work, disagreed(), RIGHT, "confirm")
    rule_on_story(work, next(filter(None, map(story_to_rule_on, map(work.proof, work.items.values())))), "trust")
    run("release", "items", "-o", "v1")
    card, methods = Path("v1/README.md").read_text(), Path("v1/METHODS.md").read_text()
    assert "1 confirmed, 1 rejected" in methods and "1 trusted by a ruling (for 2 proved keys)" in methods
    assert "trap (4), version of a pair (2), control (1)" in methods
    for fact in ("wrong one: 4.", "trap: 1.", "pairs: 2.", "2 items, by setting: distractors 2 (2).", "** cuts."):
        assert fact in card
    assert "Proved: 5." in card and itemforge.validate("v1").checked == 3


def test_the_methods_are_counted_from_the_logs(run):
    seed_bank("sunk-cost")
    with serving(lambda asked: "no" if asked.number == 1 else capable(asked)) as server:
        run("expand", "items", "--to", 6, "--base-url", server.url, "--model", "drafter")
    items = {item.question: item for item in bank()}
    bad, skipped = bank()[0], bank()[3]
    run("review", "assign", "items", "--reviewers", "ann,ben", "-o", "packets")
    for packet in Path("packets").glob("*.json"):
        session = Session.open(packet)
        for place, question in enumerate(session.packet.questions):
            session.position = place
            if (item := items.get(question.question)) and item != skipped:
                session.lock(item.key.text, "sure")
                session.judge(*(("reject", ["unclear"]) if item == bad else ("accept",)))
        run("review", "merge", session.log)
    run("release", "items", "-o", "v1")
    methods = Path("v1/METHODS.md").read_text()
    for fact in (
        "wrote 3 drafts for these families. By model: drafter (3)",
        "By reason: not-json (1)",
        "kept 2, of which 1 had been revised",
        "| Rejected in review | 1 |\n| Left out with their rejected trap or version | 2 |",
        "| Kept | 15 |",
        "rejection in review: unclear (1)",
        "accepted 14 of the 15 items",
        "no person has reviewed 1.",
        "| Reviewer 2 (a person) | 17 |",
        "Krippendorff's alpha: 1.00",
    ):
        assert fact in methods
    assert len(list(Path("v1/stories").rglob("*.toml"))) == 2
    run("validate", "v1", "--strict")
    assert "Left out 3 items" in run("split", "items", "--private", 0.4, "-o", "parts").stderr
    run("release", "items", "-o", "v2", "--accepted-only")
    assert len(lines("v2/rows.jsonl")) == 12


_READ_CROISSANT = """
import json, mlcroissant
def plain(value):
    return value.decode() if isinstance(value, bytes) else [*map(plain, value)] if isinstance(value, list) else value
for record in mlcroissant.Dataset("v1/croissant.json").records("rows"):
    print(json.dumps({name.partition("/")[2]: plain(value) for name, value in record.items()}))
"""


@pytest.mark.slow
def test_mlcroissant_reads_every_record_unchanged(released):
    command = [Path(os.environ["ITEMFORGE_HARNESS_BIN"], "python"), "-c", _READ_CROISSANT]
    records = map(json.loads, subprocess.run(command, capture_output=True, check=True).stdout.splitlines())
    for record, row in zip(records, lines("v1/rows.jsonl"), strict=True):
        assert len(record) == len(COLUMNS) and record.items() <= row.items()
    with Path("v1/rows.jsonl").open("a") as rows:
        rows.write("\n")
    assert b"Hash" in subprocess.run(command, capture_output=True).stderr


def test_the_authors_are_cited_and_without_any_the_citation_is_blank(run, released):
    metadata = json.loads(Path("v1/croissant.json").read_text())
    assert [person["name"] for person in metadata["creator"]] == ["Ruiz, A.", "Bo"]
    assert metadata["citeAs"] == f"Ruiz, A.; Bo ({metadata['datePublished'][:4]}). v1, version 1.0.0. Data set."
    card = Path("v1/README.md").read_text()
    assert f"**Cite as** {metadata['citeAs']}\n" in card and '\nlicense: "cc0-1.0"\n' in card
    assert "Pass --author" in run("release", "items", "-o", "v2", "--licence", "Ask: us").stderr
    card = Path("v2/README.md").read_text()
    assert f"**Cite as** {BLANK}" in card and "license:" not in card


@pytest.mark.slow
def test_datasets_loads_a_release_unchanged(released):
    script = "import datasets, json; print(json.dumps(datasets.load_dataset('v1', split='test').to_list()))"
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_UPDATE_DOWNLOAD_COUNTS": "0", "HF_HOME": "hf-home"}
    command = [Path(os.environ["ITEMFORGE_HARNESS_BIN"], "python"), "-c", script]
    loaded = subprocess.run(command, capture_output=True, check=True, env=offline).stdout
    assert json.loads(loaded) == lines("v1/rows.jsonl")
