from collections import Counter

import pytest

from itemforge.authoring.review.assign import plan
from itemforge.authoring.review.at_bank import session_at_bank
from itemforge.authoring.review.session import Session
from itemforge.bank.files import append_items
from tests.review.study import Study, simple


def items_of(made):
    return Counter(slot.item for one in made for slot in one.assignment.slots.values())


def judge(study, packet, count):
    """The ids of the items that were judged."""
    session, judged = Session.open(packet), []
    for _ in range(count):
        judged.append(item := study.item_of(session))
        session.lock(item.key.text, "sure")
        session.judge("accept")
    return session.log, {item.id for item in judged}


def test_only_what_a_dropout_left_is_assigned_again_and_their_verdicts_stay(run, tmp_path):
    study = Study(tmp_path, [simple(n) for n in range(9)])
    ann, ben, cy = study.assign("ann", "ben", "cy")
    held = {item.id for item in study.items if item.question in ben.read_text()}
    log, judged = judge(study, ben, 2)
    assert "2 new verdicts (4 questions not done yet)" in run("review", "merge", log).stdout
    assert "2 verdicts kept, 4 items freed" in run("review", "withdraw", "BEN", "--reason", "Ill").stdout
    made = plan([study.file], ["ann", "dee", "eve"], checks=0)
    assert items_of(made) == dict.fromkeys(held - judged, 1)
    assert made[0].assignment.warnings[0].startswith("5 items left out")
    for packet in (ann, cy, *study.assign("ann", "dee", "eve")):
        study.fill(packet)
    assert study.statuses() == ["accepted"] * 9
    (dropout,) = (one for one in study.summary().screeners if one.by.name == "ben")
    assert (dropout.judged, dropout.assigned, dropout.withdrawn) == (2, 2, 4)
    assert "Nothing to withdraw" in run("review", "withdraw", "ben", "ann").stderr


def test_a_file_withdraws_one_packet_and_a_late_return_still_counts(run, tmp_path):
    study = Study(tmp_path, [simple(1)])
    (first,) = study.assign("ann", per_item=1)
    append_items(study.file, [simple(2)])
    (second,) = study.assign("ann", per_item=1)
    assert [one.question for one in Session.open(second).packet.questions] == [simple(2).question]
    run("review", "withdraw", first, first)
    assert len((tmp_path / "reviews" / "withdrawals.ndjson").read_text().splitlines()) == 1
    assert items_of(plan([study.file], ["ben"], per_item=1, checks=0)) == {"q1": 1}
    study.fill(first)
    assert study.statuses() == ["accepted", "unreviewed"]
    assert study.summary().screeners[0].withdrawn == 0


def test_items_that_are_all_out_go_out_again_with_a_warning(tmp_path):
    study = Study(tmp_path, [simple(1)])
    study.assign("ann", "ben")
    made = plan([study.file], ["cy", "dee"], checks=0)
    assert items_of(made) == {"q1": 2}
    assert "review withdraw" in made[0].assignment.warnings[0]


def test_work_at_the_bank_holds_no_item_back_and_is_not_held_back(run, tmp_path):
    study = Study(tmp_path, [simple(1)])
    study.assign("ann", "ben")
    append_items(study.file, [simple(2)])
    begun = session_at_bank(tmp_path / "items", "cy")
    assert {simple(1).question, simple(2).question} <= {one.question for one in begun.packet.questions}
    assert items_of(plan([study.file], ["dee", "eve"], checks=0)) == {"q2": 2}
    run("review", "withdraw", "cy")
    assert session_at_bank(tmp_path / "items", "cy").packet != begun.packet


def test_a_writers_packet_can_be_withdrawn(run, tmp_path):
    Study(tmp_path, [simple(1)])
    run("review", "assign", "items", "--reviewers", "dee", "--write", 3, "-o", "out")
    assert "0 of 3" in run("review", "status").stdout
    assert "3 no longer awaited" in run("review", "withdraw", "dee").stdout
    assert "0 of 3" not in run("review", "status").stdout


@pytest.mark.parametrize(
    ("whose", "message"),
    [("bem", "Did you mean 'ben'"), ("lost.json", "Could not read"), ("other/round1/cy.json", "was not assigned from")],
)
def test_a_bad_request_withdraws_nothing(run, tmp_path, whose, message):
    Study(tmp_path, [simple(1)]).assign("ann", "ben")
    Study(tmp_path / "other", [simple(1)]).assign("cy")
    assert message in run("review", "withdraw", "ann", whose, status=2).stderr
    assert not (tmp_path / "reviews" / "withdrawals.ndjson").exists()
