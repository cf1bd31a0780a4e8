"""Whose verdicts count, which rejections hold, and where a bank's history goes."""

import json
from collections import Counter

import pytest
from msgspec.structs import replace

from itemforge.authoring.review.assign import NothingToAssign, plan
from itemforge.authoring.review.editing import Edit
from itemforge.authoring.review.history import carry_history
from itemforge.authoring.review.session import Session
from itemforge.authoring.review_log.decisions import Decisions
from itemforge.bank.files import append_items
from itemforge.bank.item import Answer
from itemforge.bank.workspace import Workspace
from itemforge.files.writing import write_jsonl
from tests.making import replace_item
from tests.review.study import Study, generated, simple


def exported(run, *options):
    return [json.loads(row)["id"] for row in run("export", "items", "-o", "-", *options).stdout.splitlines()]


def work_through(study, packet, caught, remarks=()):
    """Accept everything but the first `caught` attention checks."""
    session = Session.open(packet)
    while session.done < session.total:
        item = study.item_of(session)
        session.lock(item.key.text if item else "9", "sure", () if item else remarks)
        caught -= item is None
        session.judge(*(("reject", ["unclear"]) if item is None and caught >= 0 else ("accept",)))
    return session.log


@pytest.mark.parametrize(
    ("checks", "caught", "remarks", "status"),
    [
        (3, 0, (), "unreviewed"),
        (3, 1, (), "unreviewed"),
        (3, 2, (), "accepted"),
        (2, 1, (), "accepted"),
        (3, 0, ("untrue",), "accepted"),  # as the instructions ask
        (3, 0, ("seen-before",), "unreviewed"),
    ],
)
def test_a_reviewer_who_misses_most_checks_does_not_count(tmp_path, checks, caught, remarks, status):
    study = Study(tmp_path, [simple(1)])
    study.merge(work_through(study, study.assign("ann", per_item=1, checks=checks)[0], caught, remarks))
    assert study.statuses() == [status]


def test_the_supervisor_rules_on_a_reviewer(run, tmp_path):
    study = Study(tmp_path, [simple(1)])
    ann, ben = study.assign("ann", "ben", checks=3)
    said = run("review", "merge", work_through(study, ann, 3), work_through(study, ben, 1)).stderr
    assert "review count ben" in said and "count ann" not in said
    assert "ben (not counted)" in run("review", "status").stdout
    assert study.summary().agreement.items == 0
    assert [one.packet.reviewer for one in plan([study.file], ["ann", "ben", "cy"])] == ["cy"]
    assert "Did you mean 'ben'" in run("review", "count", "bem", "--reason", "x", status=2).stderr
    run("review", "count", "Ben", "--reason", "He read them.", "--as", "sam")
    assert study.statuses() == ["accepted"]
    assert "ben counts, by sam's ruling: He read them." in run("review", "status").stdout
    run("review", "count", "ann", "--exclude", "--reason", "Used a chatbot.")
    assert study.statuses() == ["unreviewed"]


def test_an_unproved_key_that_no_solver_gave_is_disputed(run, tmp_path):
    study = Study(tmp_path, [simple(1), proved := generated("crt1", 1)[0]])
    for packet in study.assign("ann", "ben"):
        study.fill(packet, answer="lure")
    assert (study.summary().total.disputed, study.summary().total.accepted) == (1, 1)
    assert exported(run, "--accepted-only") == [proved.id]


@pytest.mark.parametrize("by_ruling", [False, True])
@pytest.mark.parametrize(
    ("question", "is_real"), [("What is  the number\nafter 1? ", False), ("Which number follows 1?", True)]
)
def test_a_rejection_survives_spacing_and_edits(run, tmp_path, by_ruling, question, is_real):
    study = Study(tmp_path, [simple(1)])
    if by_ruling:
        study.adjudication().rule(simple(1), "reject", "Dull.")
    else:
        study.fill(study.assign("ann", per_item=1)[0], "reject")
    replace_item(study.file, simple(1, question=question))
    append_items(study.file, [simple(2)])
    study.adjudication().rule(simple(2), "accept", "Fine.")
    assert exported(run) == ["q2"]
    assert len(study.adjudication().search("to decide")) == study.summary().edited_since_rejection == is_real
    if not is_real:
        with pytest.raises(NothingToAssign):
            study.assign("ben", "cy")
        return
    ben, cy = study.assign("ben", "cy")
    study.fill(ben)
    assert exported(run) == ["q2"]
    study.fill(cy)
    assert exported(run) == ["q1", "q2"]
    replace_item(study.file, simple(1, question="And what follows 1?"))
    assert study.statuses()[0] == "unreviewed"


def test_the_supervisors_own_edit_does_not_lift_a_rejection(tmp_path):
    study = Study(tmp_path, [item := simple(1)])
    work = study.adjudication()
    work.rule(item, "reject", "Dull.")
    edited = work.revise(item, Edit.of(item)._replace(question="Which number follows 1?"), "Livelier.")
    assert (work.status(edited), study.statuses()) == ("rejected", ["rejected"])
    work.rule(edited, "accept", "Better.")
    assert (work.status(edited), study.statuses()) == ("accepted", ["accepted"])


def test_a_verdict_from_a_second_device_is_not_paired_with_the_first_ones_answer(tmp_path):
    study = Study(tmp_path, [simple(1)])
    (packet,) = study.assign("ann", per_item=1)
    laptop = Session.open(packet)
    phone = Session(laptop.packet, tmp_path / "phone.jsonl")
    laptop.lock("2", "sure")
    phone.lock("55", "sure")
    phone.judge("accept")
    for session in (phone, laptop):
        study.merge(session.log)
    assert study.statuses() == ["unreviewed"]


def shared_sum(n, **fields):
    return simple(n, role="arithmetic", question="What is 8 - 1?", **{"key": Answer("7", "7"), "lure": None} | fields)


def test_a_shared_question_is_asked_once_and_its_verdicts_hold_for_every_copy(tmp_path):
    study = Study(tmp_path, [shared_sum(1), shared_sum(2), simple(3)])
    for packet in study.assign("ann", "ben"):
        assert study.fill(packet).total == 2
    append_items(study.file, [shared_sum(4)])
    assert study.statuses() == ["accepted"] * 4
    assert study.summary().agreement.items == 2


def test_nobody_meets_a_question_twice_even_under_another_key_or_in_a_later_round(tmp_path):
    study = Study(tmp_path, [shared_sum(n, key=Answer(f"7 {unit}")) for n, unit in enumerate(["days", "weeks"])])
    packets = study.assign("ann", "ben", "cy")
    append_items(study.file, [shared_sum(9)])
    packets += study.assign("ann", "dee")
    sessions = map(Session.open, packets)
    assert Counter(one.by.name for one in sessions for _ in one.packet.questions) == Counter(
        ["ann", "ben", "cy", "dee"]
    )


def test_names_in_any_script(run, tmp_path):
    names = ["अनुष्का", "สมศักดิ์", "王小明", "عَلِيّ", "علی\u200cرضا", "Zoe\u0308", "ジョン・スミス"]
    study = Study(tmp_path, [simple(1, author="ZOË"), simple(2)])
    run("review", "assign", "items", "--reviewers", "、".join(names), "--per-item", 7, "--checks", 0, "-o", "out")
    sessions = [study.fill(tmp_path / "out" / f"{name}.json") for name in names]
    assert [session.total for session in sessions] == [2, 2, 2, 2, 2, 1, 2]
    assert sessions[0].log.name.startswith("अनुष्का-answers-")
    assert {one.by.name for one in study.summary().screeners} == set(names)


def test_status_shows_each_reviewers_verdicts_and_half_judged_families(run, tmp_path):
    study = Study(tmp_path, [simple(n, family=f"kind{n}") for n in range(8)])
    study.fill(study.assign("ann", "ben")[0], "reject")
    text = run("review", "status").stdout
    assert "not begun" not in text
    rows = [line.split() for line in text.split("Progress\n")[1].splitlines()[:2]]
    assert (rows[0][:5], rows[1][:7]) == (
        ["reviewer", "judged", "accept", "reject", "edit"],
        ["ann", "8", "of", "8", "0", "8", "0"],
    )


@pytest.mark.parametrize("name", ["parts/public.jsonl", "parts/deep/er.jsonl"])
def test_history_follows_items_out_of_their_workspace(tmp_path, name):
    study = Study(tmp_path / "home", [simple(1), simple(2)])
    study.fill(study.assign("ann", per_item=1)[0])
    write_jsonl(file := tmp_path / name, study.items)
    assert carry_history([study.file], tmp_path / "parts") == tmp_path / "parts" / "reviews"
    assert [Decisions(Workspace.of(file)).status(item) for item in study.items] == ["accepted"] * 2


def test_history_joins_that_of_another_workspace_and_the_later_ruling_stands(tmp_path):
    home, away = Study(tmp_path / "home", [simple(1)]), Study(tmp_path / "away", [simple(1)])
    home.adjudication().rule(simple(1), "accept", "Fine.")
    away.adjudication().rule(simple(1), "reject", "Dull.")
    for _ in range(2):
        carry_history([home.file], away.file)
    assert away.statuses() == ["rejected"]
    assert len((away.workspace.reviews / "rulings.ndjson").read_text().splitlines()) == 2


def test_items_with_no_history_take_no_names_along(tmp_path):
    study = Study(tmp_path / "home", [simple(1)])
    study.fill(study.assign("ann", per_item=1)[0])
    write_jsonl(tmp_path / "form" / "new.jsonl", [replace(simple(1), id="new")])
    assert carry_history([study.file], tmp_path / "form") is None
    assert [path.name for path in (tmp_path / "form").iterdir()] == ["new.jsonl"]
