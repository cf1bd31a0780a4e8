"""Quirks of published sets and of spreadsheets, which once changed an item without a word."""

import json

import pytest

from itemforge.authoring.importing import finishing
from tests.importing.workbook import workbook

Q = "Which metal is liquid at room temperature?"
OPTIONS = ("iron", "mercury", "tin")
PIN = "A cap and a pin cost $2.10 together. The cap costs $2 more than the pin. What does the pin cost?"


@pytest.mark.parametrize(
    ("number", "code", "shown"),
    [
        (0.1, 2, "0.10"),
        (7, "000", "007"),
        (0.1, 9, "10%"),
        (0.07, 10, "7.00%"),
        (0.125, 9, "12.5%"),
        (0.125, 2, "0.125"),
        (1250.5, '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "$1,250.50"),
        (-3, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', "-$3.00"),
        (2.5, "#,##0.00\\ [$€-407]", "2.50 €"),
        (47, '0 "days"', "47 days"),
        (10, '0"%"', "10%"),
        (0.75, 12, "3/4"),
        (4 / 3, 12, "1 1/3"),
        (0.123, 12, "0.123"),
        (100, 0, "100"),
        (1500, '#,##0,"k"', "1500"),
        (1500, "0.00E+00", "1500"),
        (5551234, "000\\-0000", "5551234"),
        (5, '[>1]0" days";0" day"', "5 days"),
    ],
)
def test_a_workbook_number_is_as_it_is_shown_but_never_rounded(imported, number, code, shown):
    rows = {3: [None, "question", "answer", "id"], 5: [None, Q, (number, code), 1], 6: [None, "And this?", 0.1, 2]}
    items = imported(workbook(Notes=[[(1, 9)]], Items=rows), name="in.xlsx")
    assert [(item.id, item.key.text) for item in items] == [("1", shown), ("2", "0.1")]


@pytest.mark.parametrize(
    "first",
    ["Ohm was:,tall,German,old,wise,B", "A keyboard is for,output,input,text,context,B", "Vowel:,C,A,B,D,B"],
)
@pytest.mark.parametrize("place", [0, 1])
def test_no_item_is_taken_for_a_header(imported, first, place):
    rows = ["What is two and two?,3,4,5,6,B", "What is two and one?,2,3,4,5,B", "What is one and one?,1,2,3,4,B"]
    rows.insert(place, first)
    items = imported("\n".join(rows))
    assert [",".join([item.question, *item.options, "ABCD"[item.key.option]]) for item in items] == rows


def test_a_header_may_end_in_option_letters(imported):
    assert imported(f"Aufgabe,A,B,C\n{Q},iron,mercury,tin\n", "--map", "question=Aufgabe")[0].options == OPTIONS


@pytest.mark.parametrize("odd", [["0,1", "1,0"], ["$1,50", "$2"]])
def test_one_odd_comma_changes_no_other_row(imported, odd):
    options = [odd, ["1,000", "2,000"], ["1,2", "2,3"]]
    items = imported([{"question": f"Which of set {n}?", "options": o, "answer": "A"} for n, o in enumerate(options)])
    assert [list(item.options) for item in items] == options


def test_lists_stay_beside_decimal_commas(imported):
    items = imported("question;A;B;key\nHow much?;0,5;1,50;A\nWhich hold?;1,2;1,2,3;A\n")
    assert [item.options for item in items] == [("0.5", "1.50"), ("1,2", "1,2,3")]


@pytest.mark.parametrize(
    "record",
    [
        *(
            {"question": Q + typed, "answer": "B"}
            for typed in [
                "\nA.iron\nB.mercury\nC.tin",
                "\nA. iron\nB. mercury\nC.tin",
                "\nA. iron\nB) mercury\nC: tin",
                "\nA、iron\nB、mercury\nC、tin",
                "\nOption A: iron\nOption B: mercury\nOption C: tin",
                "A. iron\nB. mercury\nC. tin",
                "\nA. iron B. mercury\nC. tin",
                "\n\nChoices:\n (A) iron\n (B) mercury\n (C) tin\n\nAnswer:",
                "\r\nA. iron\r\nB. mercury\r\nC. tin\r\nAnswer:",
            ]
        ),
        *(
            {"question": Q, "options": OPTIONS, "answer": key}
            for key in ["b - mercury", "B (mercury)", "The answer is B.", "**B**"]
        ),
        {"input": f"{Q}\nOptions:\n- iron\n- mercury\n- tin", "target": "mercury"},
        {"input": Q, "target": "Mercury is.", "target_scores": {"iron": 0, "mercury": 1, "tin": 0}},
        {"question": Q, "options": ["A)A)iron", "B)B)mercury", "C)C)tin"], "correct": "B"},
        {"question": Q, "options": "iron / mercury / tin", "answer": "B"},
    ],
)
def test_loosely_typed_options_and_keys(imported, record):
    (item,) = imported([record])
    assert (item.question, item.options, item.key.option) == (Q, OPTIONS, 1)


@pytest.mark.parametrize(
    ("record", "options"),
    [
        ({"question": "Plants need (A) salt (B) light", "answer": "B"}, ("salt", "light")),
        ({"question": "What to ask?\nA. Is it red?\nB. Is it blue?", "answer": "B"}, ("Is it red?", "Is it blue?")),
        ({"question": "Which?\nA. one\nand more\nB. two\nand less", "answer": "B"}, ("one\nand more", "two\nand less")),
        ({"question": "Which?", "options": ["A)5", "B)6", "C)", "D)8"], "correct": "B"}, ("5", "6", "", "8")),
        ({"question": "What ratio?", "options": ["1: 3", "2: 1"], "answer": "B"}, ("1: 3", "2: 1")),
        ({"question": "How much?", "options": "$1,000, $2,000", "answer": "B"}, ("$1,000", "$2,000")),
        ({"input": "Which?", "target_scores": {"a": 0.5, "b": 1.0, "c": 0}}, ("a", "b", "c")),
    ],
)
def test_options_keep_their_text(imported, record, options):
    (item,) = imported([record])
    assert (item.options, item.key.option) == (options, 1)


@pytest.mark.parametrize(
    ("question", "key"),
    [
        ("Ann lives in town A. Bo lives in town B. Which town is Bo's?", "B"),
        ("Ann lives in town A. Bo lives in town B. Name Bo's town.", "B"),
        ("Ann lives in town A. Bo lives in town B.\nWhich town is Bo's?", "B"),
        ("Follow the steps:\n1. take y\n2. move on by one", "z"),
    ],
)
def test_letters_in_a_story_are_no_options(imported, question, key):
    (item,) = imported([{"question": question, "answer": key}])
    assert (item.question, item.options) == (question, ())


def test_examples_without_text_ask_what_their_task_asks(imported):
    task = {"task_prefix": "Which is true?\n", "examples": [{"input": "", "target_scores": {"x": 0, "y": 1}}]}
    assert imported(json.dumps(task), name="task.json")[0].question == "Which is true?"


def test_options_for_several_questions_are_refused(imported):
    record = {"article": "It rained.", "question": "Why so? How so?", "options": [["a", "b"], ["c", "d"]]}
    assert not imported([record, record], status=1)
    assert "a row of its own" in imported.said


@pytest.mark.parametrize("options", [["10", "5"], ["10 cents", "None of the above"]])
def test_a_derived_key_finds_its_option(imported, faults, options):
    (item,) = imported([{"question": PIN, "options": options}])
    assert (item.key.option, item.lure.option, faults()) == (1, 0, [])


def test_workers_give_the_same_bank(imported, monkeypatch):
    text = "".join(PIN.replace("2.10", f"2.{cents}") + "\n" for cents in range(10, 70, 2))
    alone = imported(text, name="in.txt")
    for name, value in {"_BATCH_BYTES": 3_000, "_PARALLEL_ROWS": 4, "_WARMING_ROWS": 1, "_PART_ROWS": 3}.items():
        monkeypatch.setattr(finishing, name, value)
    assert imported(text, name="in.txt") == alone
    assert [float(item.key.value) for item in alone] == [cents / 100 for cents in range(5, 35)]
