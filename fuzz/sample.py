"""A small workspace that holds one file of every kind that itemforge reads."""

import csv
import io
import json
import shutil
import tempfile
import zipfile
from contextlib import chdir
from functools import cache
from itertools import cycle
from pathlib import Path

from click.testing import CliRunner, Result

from itemforge.authoring.review.adjudication import Adjudication
from itemforge.authoring.review.session import Session
from itemforge.bank.files import read_items
from itemforge.cli import cli
from itemforge.errors import ItemforgeError
from itemforge.evaluation.scoring.coding import CodingLog
from itemforge.evaluation.scoring.scored import read_scores
from itemforge.evaluation.scoring.verdicts import Verdict
from tests.importing.workbook import workbook

QUESTIONS = (
    "A cap and a pin cost $26 together. The cap costs $20 more than the pin. What does the pin cost?",
    "If 4 clerks need 4 hours to sort 4 sacks, how long do 28 clerks need to sort 28 sacks?",
    "A stain doubles in size every 3 minutes. It covers a cloth in 24 minutes. When does it cover half of it?",
)

_STORY = """\
format = 1
family = "crt1"
credit = { author = "Ann", licence = "MIT" }

[wordings.stall]
group = "stall"
text.trap = "At a stall, {a_large} and {a_small} cost {total}. The {large} costs {gap} more than the {small}. \
What does the {small} cost?"
text.control = "At a stall, {a_large} and {a_small} cost {total}. The {large} costs {larger}. \
What does the {small} cost?"

[stories.drum]
group = "stall"
words = { large = "drum", a_large = "a drum", small = "stick", a_small = "a stick" }
numbers.gap = { from = 22, to = 70, step = 2 }
numbers.smaller = [2, 2.5, "7/2"]
"""

_CONDITIONS = """\
format = 1
groups.both = ["mine", "cot"]

[conditions.mine]
base = "direct"
prompt = "{examples}{steps}\\n{question}\\n{format}"
steps = ["Read it.", "Answer it."]
without_step = 1
shots = 1
option = "\\n{letter}. {text}"
make_choices = true
order = "all"
roles = ["trap"]
"""

_SETTINGS = """\
format = 1

[validate]
ignore = ["near-duplicate"]

[model]
name = "local"
base_url = "http://127.0.0.1:9/v1"
"""


def run(line: str) -> Result:
    """Run `itemforge LINE` here. Whatever it raises, other than ItemforgeError, is raised again."""
    name, *arguments = line.split()
    command = cli.get_command(cli.make_context("", [name]), name)
    result = CliRunner().invoke(command, arguments, color=True, **cli.context_settings)
    if not isinstance(result.exception, ItemforgeError | SystemExit | None):
        raise result.exception
    return result


def lay_out(files: dict[str, bytes], folder: Path) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


@cache
def sample() -> dict[str, bytes]:
    """The workspace's files, by path."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        texts = {"stories/own.toml": _STORY, "conditions.toml": _CONDITIONS, "itemforge.toml": _SETTINGS}
        lay_out({name: text.encode() for name, text in texts.items()} | _sources(), Path())
        _make_bank()
        _review()
        _must("export items -o rows.jsonl", "export items -o rows.csv", "release items -o release")
        lay_out(_replies(), Path())
        _must("score rows.jsonl replies/own.jsonl -o scores.jsonl")
        case = next(scored for scored in read_scores(Path("scores.jsonl")) if scored.outcome == "unclear")
        CodingLog(Path("scores.codes.jsonl")).record(case, "ann", "person", Verdict("correct"))
        return {path.as_posix(): path.read_bytes() for path in sorted(Path().rglob("*")) if path.is_file()}


def _must(*lines: str) -> None:
    for line in lines:
        result = run(line)
        assert result.exit_code == 0, (line, result.output, result.exception)


def _make_bank() -> None:
    _must(
        "generate crt1 -n 1 --story drum --with-controls -o items/own.jsonl",
        "generate crt3 -n 2 -o items/growth.jsonl",
        "generate sunk-cost -n 1 -o items/choice.jsonl",
        "generate illusion -n 1 -o items/illusion.jsonl",
        "import sources/table.csv -o items/typed.jsonl",
    )


def _review() -> None:
    _must("review assign items --family sunk-cost --family crt2 --reviewers ann --per-item 1 --checks 1 -o packets")
    session = Session.open(Path("packets/ann.json"))
    real = {placed.item.question for placed in read_items(Path("items").iterdir())}
    while session.done < session.total:
        decision = "accept" if session.question.question in real else "reject"
        session.lock((*session.question.options, "3")[0], "sure", ["seen-before"], seconds=4)
        session.judge(decision, ["typo"] if decision == "reject" else [], "A note.", seconds=2)
    session.finish("Arithmetic.", "some")
    session.add_draft("two-amounts", {"question": QUESTIONS[0].replace("26", "28")})
    shutil.move(session.log, "answers.jsonl")
    run("review merge answers.jsonl")
    shutil.rmtree("items/written", ignore_errors=True)
    bank = Path("items/growth.jsonl")
    Adjudication([bank], "sam").rule(next(read_items([bank])).item, "accept", "It is clear.")


def _table(rows: list[list[str]], delimiter: str = ",") -> bytes:
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue().encode()


def _lines(records: list[dict]) -> bytes:
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def _sources() -> dict[str, bytes]:
    typed = [["Question", "Correct answer", "Intuitive answer"], [QUESTIONS[1], "4 hours", "28"]]
    choice = [["id", "question", "A", "B", "answer", "topic"], ["q1", "Which is heavier?", "Lead", "Cork", "A", "mass"]]
    record = {"id": 7, "question": QUESTIONS[0], "choices": ["$3", "$6"], "answer": 0, "meta": {"year": 2020}}
    scored = {"input": "Which is heavier?", "target_scores": {"Lead": 1, "Cork": 0}}
    return {
        "sources/table.csv": _table(typed),
        "sources/titled.csv": b"Week 1;;\n" + _table([*typed, [QUESTIONS[0], "3,00", ""]], ";"),
        "sources/choice.tsv": _table(choice, "\t"),
        "sources/book.xlsx": workbook(Notes=[["Read me"]], Items=[*choice, ["q2", "Twice two?", 4, 5.5, "A"]]),
        "sources/lines.jsonl": _lines([record, {"question": QUESTIONS[2], "answer": "21 minutes", "role": "trap"}]),
        "sources/document.json": json.dumps({"name": "Quiz", "examples": [record, scored]}).encode(),
        "sources/long.csv": _table([["Question", "Option", "Correct"], [QUESTIONS[0], "$3", "x"], ["", "$6", ""]]),
        "sources/passage.json": json.dumps({"data": [{"context": "It is so.", "qas": [record, record]}]}).encode(),
        "sources/split.json": json.dumps({"columns": typed[0], "data": typed[1:]}).encode(),
        "sources/quiz.md": b"# Quiz\n**1. Which\nis heavier?**\n- *a) Lead\n- b) Cork\nQ2. Why?\nAnswers\n2. Mass\n",
        "sources/text.txt": "\n".join(QUESTIONS).encode(),
    }


def _replies() -> dict[str, bytes]:
    ids = [json.loads(line)["id"] for line in Path("rows.jsonl").read_bytes().splitlines()]
    texts = ["(A)", "Either 3 or 4.", "That is not so.", "**$2.50**", "Either 3 or 4.", "The answer is 4 hours."]
    said = [{"id": name, "response": text, "model": "m", "respondent": 1} for name, text in zip(ids, cycle(texts))]
    choices = [{"message": {"content": [{"type": "text", "text": "A"}]}}]
    body = {"model": "m", "choices": choices}
    one = {"id": ids[0], "epoch": 1, "output": {"completion": "attachment://a", **body}, "attachments": {"a": "A"}}
    result = {"testCase": {"metadata": {"id": ids[0]}}, "provider": {"id": "m"}, "response": {"output": "A"}}
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as members:
        members.writestr(zipfile.ZipInfo("header.json"), json.dumps({"eval": {"model": "m"}}))
        members.writestr(zipfile.ZipInfo("samples/1.json"), json.dumps(one), zipfile.ZIP_DEFLATED)
    return {
        "replies/own.jsonl": _lines(said),
        "replies/long.csv": _table([["id", "response", "participant"], [ids[0], "A", "p1"], [ids[1], "3", "p1"]]),
        "replies/wide.csv": _table([["participant", *ids[:2]], ["p1", "A", "3"], ["p2", "B", ""]]),
        "replies/batch.jsonl": _lines([{"custom_id": ids[0], "response": {"status_code": 200, "body": body}}]),
        "replies/lm-eval.jsonl": _lines([{"doc_id": 0, "doc": {"id": ids[0]}, "resps": [["A"]], "filter": "none"}]),
        "replies/inspect.json": json.dumps({"eval": {"model": "m"}, "samples": [one]}).encode(),
        "replies/inspect.eval": archive.getvalue(),
        "replies/promptfoo.json": json.dumps({"results": {"results": [result]}}).encode(),
    }
