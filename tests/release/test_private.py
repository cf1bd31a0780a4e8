"""A marker stands in every private place of a study, and nothing that is made with default settings shows one."""

import contextlib
import csv
import itertools
import json
import random
import re
import shutil
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

import itemforge
from itemforge.authoring.review.adjudication import Adjudication
from itemforge.authoring.review.editing import Edit
from itemforge.authoring.review.session import Session
from itemforge.bank.item import Item
from itemforge.cli import cli
from itemforge.evaluation.exporters import exporter_names
from itemforge.evaluation.release.public import Publisher
from itemforge.generators.registry import family_names
from itemforge.generators.secrecy import shipped_items
from itemforge.llm.model_names import public_model_name, public_model_names
from tests.expansion.scripted import capable, seed_bank
from tests.export import banks
from tests.llm.server import serving
from tests.making import write_bank

SEED = 918273645
MARKER = re.compile(rf"zq[a-z]+|{SEED}", re.IGNORECASE)
MODEL = "/home/zqhome/models/tiny.gguf"

TYPED = """\
Question,Answer,Author,Email,Student id,tag
A pen and a cap cost $21 together. The pen costs $16 more than the cap. What does the cap cost?,$2.50,Zqwriter,zqmail@example.org,zqstudent,zqremark
Who wrote Emma?,Austen,Zqwriter,zqmail@example.org,zqstudent,zqremark
Who wrote Ulysses?,Joyce,Zqother,zqmail@example.org,zqstudent,zqremark
Who wrote Beloved?,Morrison,Zqother,zqmail@example.org,zqstudent,zqremark
"""  # noqa: E501
STORY = """
[stories.{name}]
text.trap = "Each of {{count}} {people} shares one notebook with each of the others. How many notebooks are there?"
text.control = "Each of {{count}} {people} sends one letter to each of the others. How many letters are sent?"
numbers.members = {{ from = 5, to = 12 }}
"""
STORIES = (
    '# zqcomment\nfamily = "crt-handshakes"\n'
    f'credit = {{ author = "Zqcredit", note = "zqcreditnote", model = "{MODEL}", parents = ["zqparent"] }}\n'
    + STORY.format(name="pupils", people="pupils")
    + STORY.format(name="zqstory", people="zqpeople")
)


def run(*args):
    result = CliRunner().invoke(cli, list(map(str, args)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def markers(path):
    """In the names and contents of the file or folder."""
    files = [file for file in (Path(path), *Path(path).rglob("*")) if file.is_file()]
    assert files
    return {found.lower() for file in files for found in MARKER.findall(f"{file}\n{file.read_text(errors='replace')}")}


def make_bank():
    seed_bank("sunk-cost")
    with serving(capable) as server:
        run("expand", "items", "--to", 5, "--base-url", server.url, "--model", MODEL)
    Path("zqsheet.csv").write_text(TYPED)
    run("import", "zqsheet.csv", "-o", "items/zqfile.jsonl")
    Path("stories/zqstories.toml").write_text(STORIES)
    run("generate", "crt1", "-n", 4, "--seed", SEED, "--with-controls")
    run("generate", "crt-handshakes", "--story", "pupils", "-n", 2, "--seed", SEED)
    run("generate", "crt-handshakes", "--story", "zqstory", "-n", 2, "--seed", SEED, "-o", "items/held.jsonl")
    write_bank("items/held.jsonl", [replace(item, private=True) for item in itemforge.load("items/held.jsonl")])
    first, second, *others = itemforge.load("items/zqfile.jsonl")
    origin = replace(
        second.origin, note="zqnote", formula_by="Zqformula", parents=(itemforge.load("items/held.jsonl")[0].id,)
    )
    second = replace(second, origin=origin, flags=("zqflag",), waivers={"famous-original": "zqwaiver"})
    write_bank("items/zqfile.jsonl", [first, second, *others])


def review():
    keys = {item.question: item.key.text for item in itemforge.load("items")}
    run("review", "assign", "items", "--reviewers", "Zqann,Zqben", "-o", "round1")
    for packet in Path("round1").glob("*.json"):
        session = Session.open(packet)
        while session.done < session.total:
            is_known = session.question.question in keys
            session.lock(keys.get(session.question.question, "zqanswer"), "sure")
            session.judge(*(("accept", []) if is_known else ("reject", ["unclear"])), note="zqverdict")
        session.finish("zqguess about bias", "none")
        run("review", "merge", session.log)
    supervisor, typed = Adjudication([Path("items/zqfile.jsonl")], "Zqsupervisor"), itemforge.load("items/zqfile.jsonl")
    supervisor.rule(typed[3], "reject", "zqruling")
    supervisor.revise(typed[2], Edit.of(typed[2])._replace(question="Who is the author of Ulysses?"), "zqreason")


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zqfolder")
    with contextlib.chdir(folder):
        make_bank()
        review()
        run("split", "items", "--private", 0.3, "-o", "parts")
    return folder


@pytest.fixture(autouse=True)
def _in_the_study(study, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(study, tmp_path / "zqfolder"))


@pytest.mark.parametrize("bank", ["items", "parts", "parts/public.jsonl"])
def test_no_release_shows_one(bank):
    run("release", bank, "-o", "v1")
    run("release", bank, "-o", "v2", "--version", 2, "--previous", "v1")
    assert markers("v1") == markers("v2") == set()
    private = itemforge.load("items/held.jsonl" if bank == "items" else "parts/private.jsonl")
    everything = "".join(file.read_text() for file in Path("v2").rglob("*") if file.is_file())
    assert [item.id for item in private if item.id in everything] == []
    assert "Reviewer 2 (a person)" in everything and "Supervisor 1" in everything
    assert itemforge.validate("v1").errors == []


def test_each_marker_is_published_when_asked_for():
    asked = {
        ("--column", "Email"): {"zqmail"},
        ("--include", "seeds"): {str(SEED)},
        ("--include", "private"): {"zqstory", "zqpeople"},
        ("--include", "names"): {"zqwriter", "zqother", "zqcredit", "zqsheet", "zqann", "zqben", "zqsupervisor"}
        | {"zqformula"},
        ("--include", "notes"): {"zqnote", "zqflag", "zqwaiver", "zqcreditnote", "zqguess", "zqruling"},
    }
    for number, (options, expected) in enumerate(asked.items()):
        run("release", "items", "-o", number, *options)
        assert markers(str(number)) == expected


def test_a_private_part_is_known_by_its_name_or_by_its_items():
    public = len(itemforge.load("parts/public.jsonl"))
    write_bank("parts/private.jsonl", [replace(item, private=False) for item in itemforge.load("parts/private.jsonl")])
    assert "of a split's private part" in run("release", "parts", "-o", "v1").stderr
    assert len(itemforge.load("v1")) == public
    for bank in ("parts/private.jsonl", "items/held.jsonl"):
        assert "--include private" in CliRunner().invoke(cli, ["release", bank, "-o", "v2"]).stderr
    assert str(SEED) not in Path("parts/public.jsonl").read_text()


@pytest.mark.parametrize("kind", exporter_names())
def test_no_export_shows_one(kind):
    run("export", "parts", "--to", kind, "-o", "out")
    assert markers("out") == set()


@pytest.mark.parametrize(("kind", "shown"), [("survey", "lists"), ("qualtrics", "survey.txt"), ("jspsych", "site")])
def test_participants_get_nothing_but_the_questions(kind, shown):
    """Here the markers stand in all that a participant must not learn, and so a key and a lure are markers too."""
    sets = [
        banks.item(
            f"zqid-{n}-{role}",
            f"What is number {n}{'?' if role == 'trap' else ', then?'}",
            key="zqkey",
            lure="zqlure" if role == "trap" else None,
            role=role,
            family="zqfamily",
            set=f"zqset-{n}",
            story="zqtale",
            rationale="zqworking",
        )
        for n in range(4)
        for role in ("trap", "control")
    ]
    run(
        "export",
        write_bank("zqbank.jsonl", sets),
        "--to",
        kind,
        "--per-person",
        2,
        "--attention-checks",
        1,
        "-o",
        "out",
    )
    assert markers("out/rows.jsonl") >= {"zqid", "zqkey", "zqlure", "zqfamily", "zqset", "zqtale"}
    assert markers(f"out/{shown}") == set()
    files = [file for file in (Path("out", shown), *Path("out", shown).rglob("*")) if file.is_file()]
    everything = "\n".join(f"{file}\n{file.read_text()}" for file in files)
    telling = (
        r"itemforge|trap|twin|control|lure|intuiti|bias|heuristic|reflect|hypothes|attention|target|correct|\bpull"
    )
    assert re.findall(telling, everything, re.IGNORECASE) == []


def test_the_private_part_is_exported_where_it_is_named():
    assert "zqpeople" in run("export", "parts/private.jsonl").stdout


@pytest.mark.parametrize("kind", ["json", "html"])
def test_no_packet_shows_one(kind):
    run("review", "assign", "parts/public.jsonl", "--reviewers", "cy,di", "--format", kind, "-o", "round2")
    assert markers("round2") == set()


def test_no_errata_show_one():
    run("release", "items", "-o", "v1", "--include", "names,notes,seeds", "--column", "Email")
    first, second, third, *others = itemforge.load("items/zqfile.jsonl")
    first = replace(first, rationale="Half of 5.", flags=("zqflag",), extra={"Email": "zqmoved"})
    added = replace(second, id="new", set="new", question="Who wrote Persuasion?")
    write_bank("items/zqfile.jsonl", [first, replace(second, private=True), added, third, *others])
    run("release", "items", "-o", "v2", "--version", 2, "--previous", "v1")
    assert "1 added, 1 removed, 1 changed" in Path("v2/ERRATA.md").read_text()
    assert markers("v2") == set()


def pilot():
    """Scores of a local model, and of people whose ids, own words and other columns are private."""
    run("export", "parts", "-o", "zqrows.jsonl")
    with serving(lambda asked: "The answer is A.") as server:
        run("run", "zqrows.jsonl", "--base-url", server.url, "--model", MODEL, "-o", "zqreplies.jsonl")
    rows, chance = [json.loads(line) for line in Path("zqrows.jsonl").read_text().splitlines()], random.Random(0)
    with Path("zqanswers.csv").open("w", newline="", encoding="utf-8") as sheet:
        csv.writer(sheet).writerow(["PROLIFIC_PID", "IPAddress", "id", "response"])
        for person, row in itertools.product(range(30), rows):
            said = chance.choice([row["target"], row["target"], row["intuitive"], "I am zqself", "zqword"])
            csv.writer(sheet).writerow([f"zqperson{person}", "zqaddress", row["id"], said])
    scored = run("score", "zqrows.jsonl", "zqreplies.jsonl", "zqanswers.csv").stdout
    scores = [json.loads(line) for line in scored.splitlines()]
    scores[0]["scored_by"], scores[1]["scored_by"] = "person: Zqcoder", f"model: {MODEL}"
    assert markers(write_bank("zqscores.jsonl", scores)) >= {"zqperson", "zqself", "zqword"}
    return "zqscores.jsonl"


def test_no_report_analysis_or_selection_shows_one():
    scores = pilot()
    run("report", scores, "-o", "report.html", "--tables", "tables", "--latex", "latex", "--figures", "figures")
    assert "tiny.gguf" in Path("report.html").read_text() and "The answer is A." in Path("report.html").read_text()
    run("analyse", scores, "--bank", "parts/public.jsonl", "--tables", "analysis")
    run("select", "parts/public.jsonl", "--scores", scores, "-n", 3, "-o", "chosen.jsonl")
    run("release", "chosen.jsonl", "-o", "v1")
    assert "by 30 people" in Path("v1/README.md").read_text()
    for pdf in Path("figures").glob("*.pdf"):  # its packed bytes spell anything; the SVG beside it has its words
        pdf.unlink()
    outputs = ("report.html", "tables", "latex", "figures", "analysis", "v1")
    assert {name: markers(name) for name in outputs} == {name: set() for name in outputs}


@pytest.mark.parametrize("in_own_file", [False, True])
def test_a_release_carries_its_family_and_only_the_stories_and_wordings_that_it_needs(in_own_file):
    run("families", "--new", "cuts")
    text = Path("families/cuts.toml").read_text().replace('language = "en"', 'credit.author = "Zqfamily" # zqcomment')
    shown = 'text.trap = "One cut takes {each}. How long do {pieces} pieces of a LOG take?"\n'
    shown += 'text.control = "One cut takes {each}. How long do {pieces} pieces of a ring of LOG take?"\n'
    text += f'[wordings.plain]\ngroup = "b"\n{shown.replace("LOG", "zqwording")}[stories.zqheld]\ngroup = "b"\n'
    story = f'[wordings.log]\ngroup = "a"\n{shown.replace("LOG", "wood")}[stories.log]\ngroup = "a"\n'
    Path("families/cuts.toml").write_text(text + ("" if in_own_file else story))
    if in_own_file:
        Path("stories/cuts.toml").write_text(f'family = "cuts"\n{story}')
    run("generate", "cuts", "--story", "log", "-n", 2, "--with-controls", "-o", "cuts.jsonl")
    run("release", "cuts.jsonl", "-o", "v1")
    assert markers("v1") == set() and "steel bar" not in Path("v1/families/cuts.toml").read_text()
    assert "n pieces take n - 1 cuts." in Path("v1/METHODS.md").read_text()
    assert (itemforge.validate("v1").checked, itemforge.validate("v1").findings) == (4, [])
    assert len(itemforge.generate("cuts", 3, workspace="v1")) == 3


def test_a_field_that_is_added_later_is_private():
    later = msgspec.defstruct("Later", [("pay", str, "")], bases=(Item,), kw_only=True)
    item = later(**msgspec.structs.asdict(shipped_items("crt1")[0]), pay="zqpay")
    assert Publisher((), (), ()).item(item).pay == ""


def test_a_storys_tag_is_public():
    item = replace(shipped_items("crt1")[0], extra={"tag": "asking-price"})
    assert Publisher((), (), ()).item(item).extra == item.extra


def test_all_that_a_generated_item_says_is_public_but_its_seed():
    """A new field of generated items fails here until release/public.py names it."""
    for item in (item for family in family_names() for item in shipped_items(family)[:3]):
        assert Publisher((), (), ()).item(item) == replace(item, origin=replace(item.origin, seed=None))


@pytest.mark.parametrize(
    ("name", "public"),
    [
        ("gpt-4o", "gpt-4o"),
        ("meta-llama/Llama-2-13b-chat", "meta-llama/Llama-2-13b-chat"),
        ("/data/ana/llama/", "llama"),
        ("~/llama", "llama"),
        ("ana/llama.gguf", "llama.gguf"),
        ("openai-api/local//home/ana/llama", "llama"),
        ("C:\\Users\\ana\\llama", "llama"),
    ],
)
def test_a_models_path_loses_its_folders(name, public):
    assert public_model_name(name) == public


def test_two_models_never_share_a_name():
    assert list(public_model_names(["/a/m", "/b/m", "/a/m", "n"]).values()) == ["m (1)", "m (2)", "n"]
