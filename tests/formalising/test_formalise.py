import json
import re

import pytest

from itemforge.authoring.formalising.prompts import APPROACHES, instructions
from itemforge.authoring.formalising.readings import checked_reading
from itemforge.authoring.review.proposals import proposals_of
from itemforge.bank.files import read_items
from itemforge.bank.item import Answer, Item
from itemforge.formula import FormulaError
from tests.llm.server import error, serving
from tests.making import items_of, write_bank

ROPE = "A rope is cut into 8 pieces. Each cut takes 30 seconds. How long does the cutting take?"
RIGHT, WRONG = "ask (8 - 1) * 30", "ask 8 * 30"


def item(question=ROPE, key="210 seconds", name="rope", **fields):
    return Item(format=1, id=name, family="quiz", role="trap", set=name, question=question, key=Answer(key), **fields)


def says(formula, unit="seconds"):
    return {"working": "", "formula": formula, "unit": unit}


@pytest.fixture
def formalise(run, tmp_path):
    """Runs the command on `lines`, and gives its output, the bank afterwards and the requests."""

    def invoke(lines, script, *flags, status=0):
        bank = tmp_path / "items" / "quiz.jsonl"
        if lines is not None:
            write_bank(bank, lines)
        with serving(script) as server:
            result = run("formalise", bank, "--base-url", server.url, "--model", "m", *flags, status=status)
        return result.output, [placed.item for placed in read_items([bank])], server.asked

    return invoke


def test_every_example_in_the_instructions_passes_the_gates_and_gives_its_answer():
    examples = re.findall(r"^Q: (.*)\nF: (.*)", instructions(), re.MULTILINE)
    answers = []
    for text, formula in examples:
        question, *options = re.split(r" \([A-C]\) ", text)
        answers.append(checked_reading(item(question, options=tuple(options)), formula, "").result.answer)
    assert answers == [
        *("6", "30", "24", "48", "0.09", "9", "8", "1/9", "135/523", "0.5", "follows", "does not follow", "true"),
        *("option 2", "option 3", "option 3", "option 2", "option 2"),
    ]


def test_two_readings_that_agree_check_the_key_and_no_request_shows_an_answer(formalise, run):
    secret = item(lure=Answer("240 seconds"), rationale="Seven cuts.")
    output, (saved, *rest), asked = formalise([secret, *items_of("crt1", 1)], lambda _: says(RIGHT))
    assert (saved.formula, saved.origin.formula_model, saved.key) == (RIGHT, "m", secret.key)
    assert rest == items_of("crt1", 1)
    assert "1 key checked" in output
    assert [one.prompt for one in asked] == [f"{approach}\n\n{ROPE}" for approach in APPROACHES]
    assert not re.search("210|240|Seven|quiz", json.dumps([one.body for one in asked]))
    assert json.loads(run("validate", "items", "--format", "json").stdout)["checked"] == 1


def test_a_key_that_differs_is_kept_and_gets_a_warning(formalise, run):
    output, [saved], _ = formalise([item(key="240 seconds")], lambda _: says(RIGHT))
    assert saved.key.text == "240 seconds"
    assert "1 key not borne out" in output
    report = json.loads(run("validate", "items", "--format", "json").stdout)
    assert (report["checked"], [finding["rule"] for finding in report["findings"]]) == (0, ["disputed-key"])


@pytest.mark.parametrize(("second", "proposed"), [(WRONG, [RIGHT, WRONG]), ("", [RIGHT])])
def test_readings_that_differ_are_left_for_the_supervisor(formalise, second, proposed):
    _, [saved], _ = formalise([item()], lambda asked: says(RIGHT if APPROACHES[0] in asked.prompt else second))
    assert (saved.formula, [proposal.formula for proposal in proposals_of(saved)]) == ("", proposed)
    _, [saved], _ = formalise(None, lambda _: says(RIGHT))
    assert (saved.formula, saved.flags) == (RIGHT, ())


def test_a_fault_goes_back_once(formalise):
    _, [saved], asked = formalise([item()], lambda asked: says(RIGHT if "At character" in asked.prompt else "(8 -"))
    assert (saved.formula, len(asked)) == (RIGHT, 4)
    output, [saved], asked = formalise([item()], lambda _: "I think 210.", status=1)
    assert (saved, len(asked)) == (item(), 4)
    assert "no usable formula" in output


def test_a_model_may_say_that_no_formula_fits(formalise):
    output, [saved], asked = formalise([item()], lambda _: says(""))
    assert (saved, len(asked)) == (item(), 2)
    assert "no formula fits" in output


@pytest.mark.parametrize(
    ("formula", "options"),
    [
        *((formula, ()) for formula in ("30", "210", "ask 7 * 30", "t = 30; u = t; ask u", "30 * 1", "2 + 2 + 1")),
        ("ask 210 + 8 - 8", ("210 seconds", "240 seconds")),
        *(
            (f"{facts}ask which({claims})", ("Long", "Short"))
            for facts, claims in [("", "true, false"), ("", "1 > 0, 1 < 0"), ("x = 1; ", "x = 1, x = 2")]
        ),
        ("valid; ask valid", ()),
    ],
)
def test_a_reading_that_states_its_answer_is_no_formula(formula, options):
    with pytest.raises(FormulaError, match=r"only states|does not give"):
        checked_reading(item(options=options), formula, "seconds")


@pytest.mark.parametrize(
    ("formula", "unit", "key", "agreement"),
    [
        (RIGHT, "seconds", "3.5 minutes", "same"),
        (RIGHT, "seconds", "210 minutes", "different"),
        (f"{RIGHT} / 60", "minutes", "210 seconds", "same"),
        ("cuts = 8 - 1; ask cuts / 8", "percent", "87.5", "same"),
        ("cuts = 8 - 1; ask cuts / 8", "percent", "87.5%", "same"),
        (RIGHT, "million dollars", "$210,000,000", "same"),
        (RIGHT, "pounds", "21,000p", "same"),
        ("cuts = 8 - 1; ask cuts / 8", "", "7/8", "same"),
    ],
)
def test_a_formula_is_brought_to_the_unit_of_the_key(formula, unit, key, agreement):
    assert checked_reading(item(f"{ROPE} Say it in minutes.", key), formula, unit).agreement == agreement


def test_a_formula_of_foreign_numbers_is_refused_for_them():
    with pytest.raises(FormulaError, match="It has 37, 41, which the question does not give"):
        checked_reading(item(), "ask 37 * 41", "")


def test_a_key_in_a_unit_of_another_kind_is_not_checked(formalise):
    _, [saved], _ = formalise([item(key="210 metres")], lambda _: says(RIGHT))
    assert not saved.formula
    assert proposals_of(saved)


def test_a_cap_keeps_what_is_done_and_a_failure_changes_nothing(formalise):
    two = [item(), item(ROPE.replace("rope", "wire"), name="wire")]
    _, saved, _ = formalise(two, lambda _: says(RIGHT), "--max-requests", 3, "--concurrency", 1, status=1)
    assert [one.formula for one in saved] == [RIGHT, ""]
    assert formalise(None, lambda _: error(400), status=1)[1] == saved


def test_an_edit_made_meanwhile_is_kept(formalise, tmp_path):
    def script(_):
        write_bank(tmp_path / "items" / "quiz.jsonl", [item(ROPE.replace("8", "9"))])
        return says(RIGHT)

    output, [saved], _ = formalise([item()], script, status=1)
    assert saved == item(ROPE.replace("8", "9"))
    assert "edited while" in output
