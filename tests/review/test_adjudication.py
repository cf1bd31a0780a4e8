import pytest

from itemforge.authoring.review.editing import Edit
from itemforge.authoring.review.session import Session
from itemforge.authoring.review_log.events import Reviewer, Suggestion
from itemforge.authoring.validation.run import validate_files
from itemforge.english.questions.crt import read
from itemforge.errors import ItemforgeError
from tests.making import replace_item
from tests.review.study import Study, generated, simple


def test_the_queue_holds_doubts_flags_models_objections_and_keys_that_nobody_gave(tmp_path):
    study = Study(tmp_path, [simple(1), simple(2), simple(3), simple(4, flags=("A model disagreed.",)), simple(5)])
    (packet,) = study.assign("ann", per_item=1)
    for by, answers in (
        (None, {"q1": "2", "q2": "102", "q3": "77", "q4": "5", "q5": "6"}),
        (Reviewer("m", "model", "m"), {"q1": "2", "q2": "3", "q3": "4", "q4": "5", "q5": "0"}),
    ):
        session = Session.open(packet, by)
        for _ in range(5):
            session.lock(answers[study.item_of(session).id], "sure")
            session.judge("accept")
        study.merge(session.log)
    work = study.adjudication()
    assert [item.id for item in work.search("to decide")] == ["q2", "q3", "q4", "q5"]
    assert [item.id for item in work.search("answer differs")] == ["q2", "q3", "q5"]
    assert [item.id for item in work.search("all", "AFTER 2 own")] == ["q2"]
    assert study.statuses() == ["accepted", "disputed", "disputed", "accepted", "accepted"]


@pytest.mark.parametrize("more", [0, 2], ids=["another unit", "another number"])
def test_new_amounts_need_the_right_key_and_leave_the_story(tmp_path, more):
    study = Study(tmp_path, generated("crt3", 1, with_controls=True))
    item = study.items[0]
    study.fill(study.assign("ann", per_item=1)[0])
    days = int(item.params["steps"]) + more
    question = f"A patch of moss doubles in size every day. It takes {days} days to cover a wall. "
    edit = Edit.of(item)._replace(question=question + "How long does it take to cover half of the wall?")
    assert read(edit.question).status == "solved"
    work = study.adjudication()
    with pytest.raises(ItemforgeError, match="wrong-key"):
        work.revise(item, edit._replace(key=f"{days} days"), "Shorter.")
    work.revise(item, edit._replace(key=f"{days - 1} days"), "Shorter.")
    new = study.items[0]
    assert (new.id, new.origin.edited_by, new.params, new.wording) == (item.id, ("sam",), {}, "")
    assert (new.key.text, new.lure.text, new.rationale) == (f"{days - 1} days", f"{days // 2} days", "")
    assert study.statuses() == ["unreviewed", "accepted", "accepted"]
    report = validate_files([study.file]).report
    assert (report.proved, report.errors) == (3, [])


def test_rewording_keeps_the_parameters_and_undoing_it_brings_no_approval_back(tmp_path):
    study = Study(tmp_path, generated("sunk-cost", 1))
    (item,) = study.items
    study.fill(study.assign("ann", per_item=1)[0])
    work = study.adjudication()
    new = work.revise(item, Edit.of(item)._replace(question=f"Consider this. {item.question}"), "Abrupt.")
    assert (new.params, new.key, new.rationale) == (item.params, item.key, item.rationale)
    work.revise(new, Edit.of(item), "It was better.")
    assert study.statuses() == ["unreviewed"]
    (packet,) = study.assign("ann", "ben", "sam", per_item=1)
    assert packet.name == "ben.json"  # a fresh solver, and not its editor


def test_a_suggested_option_lands_in_its_own_place(tmp_path):
    study = Study(tmp_path, generated("sunk-cost", 1))
    (item,) = study.items
    (packet,) = study.assign("ann", per_item=1)
    shown = Session.open(packet).question.options
    options = tuple("Reworded" if option == item.key.text else option for option in shown)
    study.fill(packet, "edit", suggestion=Suggestion(item.question, options))
    work = study.adjudication()
    (opinion,) = work.records.opinions_on(item)
    new = work.revise(item, Edit.of(item).suggested(opinion.verdict.suggestion, opinion.slot), "Clearer.")
    assert (new.key.text, new.position(new.key), new.lure) == ("Reworded", item.position(item.key), item.lure)


def test_an_edit_may_not_copy_an_item_or_overwrite_another_edit(tmp_path):
    study = Study(tmp_path, [simple(1), simple(2)])
    work = study.adjudication()
    with pytest.raises(ItemforgeError, match="duplicate-item"):
        work.revise(simple(1), Edit.of(simple(2)), "Same.")
    replace_item(study.file, simple(1, question="Theirs?"))
    with pytest.raises(ItemforgeError, match="has changed"):
        work.revise(simple(1), Edit.of(simple(1))._replace(question="Mine?"), "Better.")
    assert study.items[0].question == "Theirs?"
