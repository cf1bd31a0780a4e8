"""Studies of people, from the export to the scores."""

import csv
import html
import json
import re
from collections import Counter
from pathlib import Path

import pytest

from tests.export.banks import item, read, save

ODD = "Is [[PageBreak]] or ${e://Field/x} <b>bold</b> & “odd” at €5?\n[[Block:x]]\u2028Say which one."


@pytest.fixture(autouse=True)
def bank(run):
    run("generate", "crt3", "-n", 4, "--with-controls", "-o", "items/crt.jsonl")
    numbers = item("n", "How many of the three lamps are lit?", options=("3", "1", "2"), key="1", lure="2")
    save("items/mine.jsonl", [numbers, item("odd", ODD, options=('"<i>a</i>"', "[[b]] & £"), key="[[b]] & £")])


def keys(folder="s"):
    checks = json.loads(Path(folder, "design.json").read_text())["checks"]
    return {row["id"]: row for row in (*read(f"{folder}/rows.jsonl"), *checks)}


def write_table(rows, name="answers.csv"):
    with Path(name).open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(rows)


def qualtrics_lists():
    """Each List block's questions, as a tag, a text and options. It accepts only the format's own tags."""
    start, *blocks = re.split(r"^\[\[Block:(.+)\]\]$", Path("s/survey.txt").read_text("ascii"), flags=re.MULTILINE)
    assert start.startswith("[[AdvancedFormat]]\n") and "[[ED:PROLIFIC_PID]]" in start
    assert (blocks[0], blocks[-2]) == ("Welcome", "End")
    text = r"[^\[\]{}\n]+"
    question = re.compile(
        rf"\[\[Question:(?:TextEntry:SingleLine|MC:SingleAnswer:Vertical)\]\]\n\[\[ID:(\w+)\]\]\n({text})"
        rf"(?:\n\[\[AdvancedChoices\]\]((?:\n\[\[Choice:\d\]\]\n{text})+))?"
    )
    pages = [[question.fullmatch(page.strip()) for page in block.split("[[PageBreak]]")] for block in blocks[3:-2:2]]
    return [[(page[1], page[2], (page[3] or "").split("\n")[2::2]) for page in block] for block in pages]


def test_the_qualtrics_file_has_unique_tags_and_keeps_text_as_text(run):
    Path("consent.txt").write_text("You may stop <at any time>.", "utf-16")
    run("export", "items", "--to", "qualtrics", "--welcome", "consent.txt", "--completion-code", "C0DE", "-o", "s")
    questions = [question for block in qualtrics_lists() for question in block]
    assert len({tag for tag, _, _ in questions}) == len(questions) == 3 * (6 + 6 + 2)
    _, text, options = next(question for question in questions if "bold" in question[1])
    assert [html.unescape(line) for line in text.split("<br>")] == ODD.splitlines()
    assert [html.unescape(option) for option in options] == ['(A) "<i>a</i>"', "(B) [[b]] & £"]
    whole = Path("s/survey.txt").read_text()
    assert set(re.findall("<[^>]*>", whole)) == {"<br>"} and "C0DE" in whole and "stop &lt;at any time&gt;" in whole


@pytest.mark.parametrize("download", ["numbers", "labels", "escaped labels"])
def test_a_qualtrics_download_is_scored_as_it_comes(run, download):
    run("export", "items", "--to", "qualtrics", "--per-person", 3, "-o", "s")
    rows, blocks = keys(), qualtrics_lists()
    labels = {tag: text.replace("<br>", " ") for block in blocks for tag, text, _ in block}
    labels |= {f"{tag}_time_Page Submit": "Timing - Page Submit" for tag in labels if not tag.endswith("seen")}

    def answers(block, is_careless=False, has_seen=False):
        for tag, _, options in block:
            row = rows[tag[:13]]
            place = int(not has_seen) if tag.endswith("seen") else ord(row["target"][0]) - ord("A")
            place = (place + 1) % 4 if is_careless and not row["set"] else place
            if not options:
                yield tag, row["target"]
            elif download == "numbers":
                yield tag, place + 1
            else:
                yield tag, html.unescape(options[place]) if download == "labels" else options[place]
            yield f"{tag}_time_Page Submit", "12.5"

    people = {f"p{n}": answers(block) for n, block in enumerate(blocks)}
    people |= {"careless": answers(blocks[0], is_careless=True), "knowing": answers(blocks[1], has_seen=True)}
    head = ["ResponseId", "Finished", "PROLIFIC_PID"]
    lines = ([f"R_{name}", "1", name, *map(dict(given).get, labels)] for name, given in people.items())
    write_table([[*head, *labels], [*head, *labels.values()], ['{"ImportId":"x"}'] * (3 + len(labels)), *lines])
    said = run("score", "s", "answers.csv", "-o", "scores.jsonl").stderr
    scores = read("scores.jsonl")
    assert Counter(row["respondent"] for row in scores) == {f"p{n}": 3 for n in range(len(blocks))}
    assert {(row["outcome"], row["seconds"], row["planned"]) for row in scores} == {("correct", 12.5, 3)}
    assert [sum(row[name] for row in scores) for name in ("excluded_people", "excluded_replies")] == [1, 3]
    assert "attention check: careless" in said and "3 replies to questions seen before" in said


def filled_list(number, person, *, check=lambda row: row["target"], seen=""):
    rows = keys()
    with Path(f"s/lists/list-{number}.csv").open(encoding="utf-8-sig", newline="") as stream:
        shown = [(rows[line["id"]], line["question"]) for line in csv.DictReader(stream)]
    return [[person, row["id"], text, row["target"] if row["set"] else check(row), seen, "4,5"] for row, text in shown]


@pytest.fixture
def survey(run):
    run("export", "items", "--to", "survey", "--per-person", 2, "--attention-checks", 1, "--seen-before", "-o", "s")
    assert Path("s/lists/list-1.csv").read_text("utf-8-sig").startswith("participant,id,question,response,seen before")

    def score(lines, *flags, status=0):
        write_table([["participant", "id", "question", "response", "seen before", "seconds"], *lines])
        return run("score", "s", "answers.csv", "-o", "scores.jsonl", "--force", *flags, status=status).stderr

    return score


def test_a_planned_sample_is_not_an_incomplete_run(run, survey):
    said = survey(filled_list(1, "ann") + filled_list(2, "ben"))
    assert "2 people took part" in said and "missing" not in said
    assert [row["seconds"] for row in read("scores.jsonl")] == [4.5] * 4
    run("report", "scores.jsonl", "-o", "report.html")
    assert "Incomplete" not in Path("report.html").read_text()


def test_times_are_read_as_spreadsheets_save_them(survey):
    times = {"7": 7, "1,204": 1.204, "1,204.5": 1204.5, "1.204,5": 1204.5, "1 204,5": 1204.5, "5.25E+00": 5.25}
    times |= {"-99": 0, "": 0, "0:12": 0}
    said = survey([[*line[:-1], text] for n, text in enumerate(times) for line in filled_list(1, f"p{n}")])
    assert [row["seconds"] for row in read("scores.jsonl")[::2]] == list(times.values())
    assert "left out 3 times such as '0:12'" in said


def test_a_model_that_runs_the_study_is_held_to_all_its_rows(run, survey):
    first, *others = read("s/rows.jsonl")
    Path("model.jsonl").write_text(json.dumps({"id": first["id"], "response": "1"}))
    assert f"{len(others)} exported rows are missing" in run("score", "s", "model.jsonl", "-o", "scores.jsonl").stderr
    assert [(row["exported"], row["planned"]) for row in read("scores.jsonl")] == [(len(others) + 1, 0)]


def test_exclusions_can_be_kept_with_a_flag(survey):
    skipper = filled_list(2, "ben", check=lambda row: "")
    lines = filled_list(1, "ann", seen="no") + skipper + filled_list(3, "cy", seen="Yes")
    survey(lines)
    assert {row["respondent"] for row in read("scores.jsonl")} == {"ann"}
    survey(lines, "--keep-excluded")
    found = {(row["respondent"], row["flag"], row["excluded_people"]) for row in read("scores.jsonl")}
    assert found == {("ann", "", 0), ("ben", "failed-attention", 0), ("cy", "seen-before", 0)}
    assert "--keep-excluded" in survey(skipper, status=2)


def test_what_does_not_fit_the_design_is_named(survey):
    twice = [line for number in range(1, 5) for line in filled_list(number, "ann")]
    said = survey(twice + filled_list(1, "ben")[:2] + filled_list(2, "cy", seen="perhaps"))
    assert re.search(r"more than once.*: ann\n.*fewer questions.*: ben\n.*neither yes nor no.*: cy\n", said)
    checks = {name for name, row in keys().items() if not row["set"]}
    assert "kept unchecked" in survey([line for line in filled_list(1, "ann") if line[1] not in checks])


def test_a_later_export_leaves_no_list_or_design_behind(run):
    for kind in ("jspsych", "qualtrics", "hf"):
        run("export", "items", "--to", kind, "-o", "s", "--force")
    assert [path for pattern in ("list-*", "design.json", "survey.txt") for path in Path("s").rglob(pattern)] == []
