import json
from itertools import islice

import pytest

from itemforge.authoring.review.recipes import INSTRUCTIONS, RECIPES, get_recipe
from itemforge.authoring.validation.run import validate_files
from itemforge.authoring.writing.examples import examples
from itemforge.authoring.writing.writer import open_writer
from itemforge.bank.files import read_items
from itemforge.bank.item import Answer
from itemforge.errors import ItemforgeError
from tests.review.study import Study, generated, simple
from tests.review.test_assign import TELLING

AMOUNTS, GROWTH, DETAIL = map(get_recipe, ("two-amounts", "growth", "changed-detail"))
KITE = "A kite and a reel cost $46 together. The kite costs $40 more than the reel. How much does the reel cost?"
FACT = {"question": "Which fruit is dried in the sun to make raisins?", "answer": "grapes", "source": "A dictionary"}
FACT |= {"term": "raisins", "replacement": "prunes"}


@pytest.fixture
def writer(tmp_path):
    return open_writer(tmp_path, "Ann Lee")


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.name)
def test_examples_are_fresh_pass_their_own_checks_and_cannot_be_copied(writer, recipe):
    shown = list(islice(examples(recipe), 5))
    assert len({example["question"] for example in shown}) == 5
    assert not TELLING.search(" ".join([recipe.name, recipe.text, *INSTRUCTIONS, *(f.label for f in recipe.fields)]))
    for example in shown:
        assert writer.check(recipe, example | {"source": "A book"}).ready, example
        assert not writer.check(recipe, example | {"source": "A book"}, example["question"]).ready


def test_a_saved_question_has_its_author_a_proved_key_and_a_derived_lure(writer):
    writer.save(AMOUNTS, {"question": KITE, "answer": "3 dollars"})
    ((item, _, _),) = read_items([writer.file])
    assert (item.family, item.key.value, item.lure.value, item.origin.author) == ("crt1", "3", "6", "Ann Lee")
    report = validate_files([writer.file]).report
    assert (report.proved, report.findings) == (1, [])
    with pytest.raises(ItemforgeError, match="exists already"):
        open_writer(writer.file.parent, "ben").save(AMOUNTS, {"question": KITE.upper(), "answer": "3"})


def test_the_lure_gets_the_same_words_as_any_wrong_answer(writer):
    lured, wrong = (writer.check(AMOUNTS, {"question": KITE, "answer": answer}) for answer in ("$6", "$17"))
    assert lured.checks == wrong.checks
    assert not lured.ready


@pytest.mark.parametrize(
    ("recipe", "fields", "words"),
    [
        (GROWTH, {"question": KITE, "answer": "$3"}, "does not follow this recipe"),
        (AMOUNTS, {"question": KITE.replace("$40", "$50"), "answer": "$2"}, "no single answer"),
        (AMOUNTS, {"question": "A kite and", "answer": "$2"}, "numbers yet"),
        (AMOUNTS, {"question": "x" * 30_000}, "over the limit"),
        (DETAIL, FACT | {"term": "figs"}, "exactly once"),
        (DETAIL, FACT | {"answer": "fruit"}, "gives its own answer away"),
        (DETAIL, FACT | {"source": ""}, "where the fact can be checked"),
        (
            AMOUNTS,
            {
                "question": "A bat and a ball cost $1.10 in total. The bat costs $1.00 more than the ball. "
                "How much does the ball cost?",
                "answer": "5 cents",
            },
            "too close to a question that exists",
        ),
    ],
)
def test_faulty_drafts_are_stopped_in_neutral_words(writer, recipe, fields, words):
    examined = writer.check(recipe, fields)
    said = " ".join(check.text for check in examined.checks)
    assert not examined.ready
    assert words in said
    assert not TELLING.search(said)


def test_a_question_that_cannot_be_read_is_kept_unproved_and_flagged(writer):
    (item,) = writer.save(AMOUNTS, {"question": "Zib 46; zab outdoes zob by 40 or so. Zob?", "answer": "3"})
    assert item.flags
    assert validate_files([writer.file]).report.proved == 0


def test_a_changed_detail_gives_a_trap_and_its_control(writer):
    trap, control = writer.save(DETAIL, FACT)
    assert (trap.question, trap.lure.text) == ("Which fruit is dried in the sun to make prunes?", "grapes")
    assert (control.question, control.key.text, control.set) == (FACT["question"], "grapes", trap.set)
    assert validate_files([writer.file]).report.findings == []


def test_writing_from_a_packet(run, tmp_path):
    study = Study(tmp_path, [*generated("crt1", 1), simple(1)])
    held = study.items[0]
    run("review", "assign", "items", "--reviewers", "dee,eve", "--write", "2", "-o", "out")
    text = (tmp_path / "out" / "dee.json").read_text()
    assert json.loads(text)["questions"] == []
    assert not TELLING.search(text)
    dee, eve = (open_writer(tmp_path / "out" / f"{name}.json", None) for name in ("dee", "eve"))
    assert not dee.check(AMOUNTS, {"question": held.question, "answer": held.key.text}).ready
    for writer in (dee, eve):
        writer.save(AMOUNTS, {"question": KITE, "answer": "$3"})
    assert open_writer(tmp_path / "out" / "dee.json", None).saved == 1
    assert "1 new question" in run("review", "merge", dee.session.log).stdout
    assert "0 new questions" in run("review", "merge", dee.session.log).stdout
    assert "exists already" in run("review", "merge", eve.session.log, status=1).stderr
    ((item, _, _),) = read_items((tmp_path / "items" / "written").iterdir())
    assert (item.question, item.origin.author) == (KITE, "dee")
    assert AMOUNTS.text in json.loads(run("review", "status", "--format", "json").stdout)["writer_instructions"]


MOSS = "A patch of moss doubles in size every day. It takes 2 weeks to cover a rock. "
MOSS += "How long does it take to cover half of the rock?"


def test_the_key_keeps_the_writers_unit(writer):
    (item,) = writer.save(GROWTH, {"question": MOSS, "answer": "13 days"})
    assert (item.key, item.lure) == (Answer("13 days", "13", "day"), Answer("7 days", "7", "day"))
    assert validate_files([writer.file]).report.findings == []


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("$3, because 46 - 40 = 6 and half of 6 is 3", "agrees"),
        ("$3 (46 - 40 = 6, halved)", "agrees"),
        ("3 dollars, since the kite is $43", "agrees"),
        ("(46 - 40) / 2 = $3", "agrees"),
        ("46 - 40 = 6, so the reel costs $3", "agrees"),
        ("$3: 43 + 3 = 46", "agrees"),
        ("$6, because 46 - 40 = 6 and not 3", "another answer"),
        ("$3 or $6", "answer alone"),
        ("The reel is $3 and the kite is $43", "answer alone"),
    ],
)
def test_an_answer_may_come_with_its_working(writer, answer, words):
    examined = writer.check(AMOUNTS, {"question": KITE, "answer": answer})
    assert (examined.ready, any(words in check.text for check in examined.checks)) == (words == "agrees", True)


@pytest.mark.parametrize(
    ("recipe", "question", "answer"),
    [
        (AMOUNTS, KITE.replace("does the reel", "does the kite"), "$43"),
        (AMOUNTS, KITE.replace("$40 more than", "22 times as much as"), "$2"),
        (GROWTH, MOSS.replace("half", "a quarter"), "12 days"),
    ],
)
def test_a_question_must_ask_what_its_recipe_asks(writer, recipe, question, answer):
    (check, *_) = writer.check(recipe, {"question": question, "answer": answer}).checks
    assert (check.state, recipe.asks in check.text) == ("stop", True)


def test_an_id_does_not_depend_on_its_writer_and_one_that_did_is_still_known(tmp_path):
    form = {"question": KITE, "answer": "$3"}
    ann, ben = (open_writer(tmp_path, name).check(AMOUNTS, form).items[0] for name in ("ann", "ben"))
    assert ann.id == ben.id
    Study(tmp_path, [simple(1, id="crt1-31a6ae079709f6")])  # as format 1 stored ann's draft, and edited since
    assert [open_writer(tmp_path, name).has_saved(AMOUNTS, form) for name in ("ann", "ben")] == [True, False]
