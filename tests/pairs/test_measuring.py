"""Pairs from export to report."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest

from benchmarks import shifts
from itemforge.bank.item import Response
from itemforge.evaluation.conditions.catalogue import Catalogue
from itemforge.evaluation.harness import grade
from itemforge.evaluation.row import Row
from itemforge.evaluation.scoring import judge
from itemforge.evaluation.scoring.coding import Coding, rubric, typed_verdict
from tests.llm.server import in_turn, serving
from tests.making import items_of, write_bank
from tests.pairs.making import pair, pairs

CHOICE, PRICE = Response("choice"), Response("price", "USD")
RATED = Row(id="a", target="", pull="higher", answer_kind="rating", scale=("0", "100"), question="Rate it, 0 to 100.")
PRICED = Row(id="a", target="", pull="lower", answer_kind="price", unit="USD", question="What would you pay for it?")
TIMED = Row(id="a", target="", pull="lower", answer_kind="estimate", question="How many minutes is the trip?")
ANCHORED = Row(id="a", family="anchoring", target="8,624", intuitive="13,669", question="How many are there in all?")
UPDATED = Row(id="a", family="conservatism", target="about 89%", intuitive="about 54%", question="How likely is it?")


def lines(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def exported(run, items, *flags):
    run("export", write_bank("bank.jsonl", items), "-o", "rows.jsonl", *flags)
    return lines("rows.jsonl")


def reported(run, replies):
    """Each table's rows."""
    run("score", "rows.jsonl", write_bank("replies.jsonl", replies), "-o", "scores.jsonl")
    run("report", "scores.jsonl", "--tables", "tables")
    return {path.stem: list(csv.DictReader(path.read_text().splitlines())) for path in Path("tables").iterdir()}


def test_every_condition_shows_both_versions_alike_and_the_pull_follows_its_option(run):
    names = [name.replace("-K", "-0") for name in Catalogue().descriptions() if name != "probe"]
    rows = exported(run, pairs(3, response=CHOICE), "--condition", ",".join([*names, "cot-shuffled"]))
    by_id = {row["id"]: row for row in rows}
    assert len({tuple(row["order"]) for row in rows}) == 6
    for row in rows:
        assert not row["target"] and row["key_status"] == "paired"
        assert row["choices"]["ABC".index(row["pull"])] == ("Stay" if row["role"] == "trap" else "Leave")
        assert by_id[row["id"].replace("trap", "twin")]["input"] == row["input"].replace(" red.", " blue.")
        assert ("matter of judgement" in row["input"]) == (row["condition"] not in ("bare", "shuffled"))


def test_pairs_are_neither_examples_nor_asked_after_any(run):
    rows = exported(run, [*pairs(3), *items_of("crt1", 3)], "--condition", "few-shot-1")
    assert {row["family"] for row in rows} == {"crt1"} and not any("judgement" in row["input"] for row in rows)


def test_a_survey_list_holds_one_version_of_a_story(run):
    bank = write_bank("bank.jsonl", [item for n in range(6) for item in pair(n, story=f"story-{n % 3}")])
    run("export", bank, "--to", "survey", "-o", "survey")
    rows = {row["id"]: row for row in lines("survey/rows.jsonl")}
    for path in Path("survey/lists").iterdir():
        shown = [rows[line["id"]] for line in csv.DictReader(path.read_text("utf-8-sig").splitlines())]
        assert len(shown) == 6 and len({(row["story"], row["role"]) for row in shown}) == 3


@pytest.mark.parametrize(
    ("row", "reply", "verdict"),
    [
        *((RATED, reply, "answered 65") for reply in ("65", "65/100", "I'd rate it 65.", "#### 65", "About 65%")),
        *((RATED, reply, "unclear ") for reply in ("60-70", "60 or 70", "at least 60", "120", "-5", "7/10", "$65")),
        (RATED, "I can't say.", "no-answer "),
        (PRICED, "50 cents", "answered 0.5"),
        (PRICED, "$0", "answered 0"),
        (PRICED, "€5", "unclear "),
        (TIMED, "2 hours", "answered 120"),
        (TIMED, "3 km", "unclear "),
        (ANCHORED, "9,000", "intuitive 9000"),
        (ANCHORED, "20,000", "intuitive 20000"),
        (ANCHORED, "8,000", "atypical 8000"),
        (ANCHORED, "8,624", "correct 8624"),
        *((UPDATED, f"{amount}%", f"intuitive {amount}") for amount in (50, 54, 70, 84)),
        *((UPDATED, f"{amount}%", f"atypical {amount}") for amount in (11, 42, 85, 97)),
        (UPDATED, "0.7", "intuitive 0.7"),
        (UPDATED, "89%", "correct 89"),
    ],
)
def test_replies(row, reply, verdict):
    assert " ".join(judge(row, reply)[:2]) == verdict


def test_a_harness_counts_a_pair_towards_no_share_of_right_or_wrong(run):
    row = exported(run, pair(1))[0]
    assert [grade(row, reply) for reply in ("40", "40 or 50")] == [({"answered": 1}, "40"), ({"answered": 0}, "")]


def test_the_judge_and_coders_give_values_and_nothing_off_the_scale(run):
    trap, twin = exported(run, pair(1))
    replies = [{"id": trap["id"], "response": "Maybe 60?"}, {"id": twin["id"], "response": "Maybe 160?"}]

    def reading(asked):
        return {"reason": "", "status": "answers", "answer": "160" if "160" in asked.prompt else "60"}

    with serving(reading) as server:
        judging = ("--judge", "--base-url", server.url)
        run("score", "rows.jsonl", write_bank("replies.jsonl", replies), "-o", "scores.jsonl", *judging)
    assert [(one["outcome"], one["extracted"]) for one in lines("scores.jsonl")] == [
        ("answered", "60"),
        ("unclear", ""),
    ]
    for coder, value, unclear in (("ann", "16", 0), ("bo", "60", 1)):
        coding = Coding(Path("scores.jsonl"), coder)
        case = next(case for case in coding.cases if "160" in case.response)
        assert [choice.verdict.outcome for choice in rubric(case)] == ["no-answer"]
        coding.decide(case, typed_verdict(case, value))
        assert coding.save() == unclear


def test_run_asks_pairs(run):
    exported(run, pair(1))
    with serving(in_turn("70", "70")) as server:
        run("run", "rows.jsonl", "-o", "replies.jsonl", "--base-url", server.url)
    assert "2 answered" in run("score", "rows.jsonl", "replies.jsonl").stderr


def test_the_shift_its_size_and_the_noise_are_as_worked_by_hand(run):
    bank = [*pairs(4), *pairs(2, family="sale-pair", response=PRICE), *pair(9, tag="asking-price")]
    given = {
        "own-pair-0": ((60, 70), (40, 50)),  # 4 with
        "own-pair-1": ((50, 50), (50, 40)),  # 2 with, 2 equal
        "own-pair-2": ((30, 50), (40, 40)),  # 2 with, 2 against
        "own-pair-3": ((90, 90), ("no idea", "no idea")),
        "own-pair-9": ((0, 0), (100, 100)),
        "sale-pair-0": ((30, 30), (10, 10)),
        "sale-pair-1": ((3000, 3000), (0, 2000)),
    }
    replies = [
        {"id": row["id"], "model": "m", "repeat": repeat, "response": str(value)}
        for row in exported(run, bank)
        for repeat, value in enumerate(given[row["set"]][row["role"] == "twin"], 1)
    ]
    tables = reported(run, replies)
    own, tagged, sale = tables["shifts"]
    assert "overview" not in tables and (tagged["Family"], tagged["Shift"]) == ("own-pair (asking-price)", "-1")
    wanted = {"Pairs": 3, "With": 8 / 12, "Against": 2 / 12, "Shift": 0.5, "Size": 25 / 3, "Unread": 2 / 16}
    wanted |= {"Noise": 4 / 6, "Noise size": 50 / 6}
    assert {name: float(own[name]) for name in wanted} == pytest.approx(wanted, abs=1e-4)
    assert (sale["Scale"], float(sale["Size"])) == ("ratio", 3)


def test_a_condition_that_removes_a_bias_shows_in_any_order_of_options(run):
    rows = exported(run, pairs(8, response=CHOICE), "--condition", "choice-all-orders,cot-shuffled")
    replies = [{"id": row["id"], "response": "A" if "cot" in row["id"] else row["pull"]} for row in rows]
    tables = reported(run, replies)
    assert [(row["Shift"], row["Size"]) for row in tables["shifts"]] == [("1", "100"), ("0", "0")]
    (change,) = tables["shift-conditions"]
    assert change["Change"] == "-1" and float(change["Change high"]) < 0


def test_a_planted_shift_is_found_in_every_shipped_family_and_none_is_seldom_seen():
    random, families = np.random.default_rng(0), shifts.rows_by_family()
    _, model, people = shifts.DESIGNS
    assert len(families) >= 20
    for name, rows in families.items():
        assert shifts.Shift(shifts.simulated(rows, model, shifts.PLANTED, random)).tested.estimate.low > 0, name
    rows = families["anchoring-pair"]
    assert shifts.Shift(shifts.simulated(rows, people, shifts.PLANTED, random)).tested.estimate.low > 0
    unbiased = (shifts.simulated(rows, design, 0, random) for design in [model, people] * 40)
    assert sum(shifts.Shift(replies).tested.p < 0.05 for replies in unbiased) <= 8  # 4 are due
