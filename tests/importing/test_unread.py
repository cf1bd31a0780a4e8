"""A column that holds keys, options or premises is read, or the import stops and names it."""

import json
import shlex

import pytest

from itemforge.bank.item import Answer

Q = "Which metal is liquid?"
OPTIONS = ("iron", "mercury", "tin")
PIN = "A cap and a pin cost $46 together. The cap costs $40 more than the pin. How much does the pin cost?"
MAJOR, MINOR, CLAIM = "All oaks are trees.", "Some trees are pines.", "Some oaks are pines."
VALID = "Is this valid?"


@pytest.mark.parametrize(
    "fields",
    [
        {"answers": [], "keywords": {"correct": ["$6"], "intuitive": ["$3"]}},
        {"meta": {"scoring": {"answer": "$6"}}},
        {"answer": {"correct": "$6", "intuitive": "$3"}},
        {"target_answer": "$6", "incorrect_answer": "$3"},
        {"answer": "$6", "meta": {"correct_answer": "$3"}},
        {"question": f"{PIN} Answer: $6"},
        {"explanation": "Take $40 from $46.\n#### $6"},
    ],
)
def test_a_key_that_is_hard_to_find_is_not_derived(imported, faults, fields):
    (item,) = imported([{"question": PIN} | fields])
    assert item.key.text == "$6" and "key" not in item.origin.derived and (1, "wrong-key") in faults()


def test_map_reaches_any_nested_field(imported):
    records = json.dumps({"0": {"question": PIN, "x": {"y": {"z": "$6"}}}})
    assert imported(records, "--map", "key=x.y.z", name="in.json")[0].key.text == "$6"


@pytest.mark.parametrize(
    ("record", "question", "options", "key"),
    [
        ({"question": Q, "multiple_choice": OPTIONS, "correct_answer": "mercury"}, Q, OPTIONS, "mercury"),
        ({"question": Q, "data": {"choices": OPTIONS, "answer": "B"}}, Q, OPTIONS, "mercury"),
        ({"question": Q, "options": {"A": {"text": "iron"}, "B": {"text": "Hg"}}, "key": "B"}, Q, ("iron", "Hg"), "Hg"),
        (
            {"text": Q, "option_a": {"n": 1, "option_text": "iron"}, "option_b": {"option_text": "Hg"}, "target": 2},
            Q,
            ("iron", "Hg"),
            "Hg",
        ),
        ({"given_info": MAJOR, "question": VALID, "answer": "no"}, f"{MAJOR} {VALID}", (), "no"),
        ({"premises": [MAJOR, MINOR], "question": VALID, "label": "no"}, f"{MAJOR}\n{MINOR}\n\n{VALID}", (), "no"),
        (
            {"major_premise": MAJOR, "minor_premise": MINOR, "syllogism": "AI4", "question": VALID, "answer": "no"},
            f"{MAJOR}\n{MINOR}\n\n{VALID}",
            (),
            "no",
        ),
        ({"input": f"{Q}\nOptions:\n(A) iron\n(B) tin", "target": "iron, tin"}, Q, ("iron", "tin"), "iron, tin"),
        ({"question": Q, "answer": "[0, 1]"}, Q, (), "[0, 1]"),
    ],
)
def test_what_is_plain_is_read(imported, record, question, options, key):
    (item,) = imported([record])
    assert (item.question, item.options, item.key.text) == (question, options, key)


def test_a_list_in_a_cell_is_a_key_with_aliases(imported):
    assert imported(f"question,answer\n{Q},\"['mercury', 'Hg']\"\n")[0].key == Answer("mercury", aliases=("Hg",))


@pytest.mark.parametrize(
    ("records", "flag", "expected"),
    [
        ([{"question": PIN, "Lösung": 7}], "key=Lösung", "7"),
        ([{"question": PIN, "Svar": 7}], "key=Svar", "7"),
        ([{"question": Q, "options": OPTIONS, "scores": [0, 1, 0]}], "key=scores", "mercury"),
        ([{"question": Q, "answers": [{"text": text} for text in OPTIONS]}], "options=answers", "tin"),
        ([{"instruction": "Solve it now.", "input": text} for text in (PIN, "")], "context=input", PIN),
        ([{"question": PIN, "id": "a", "value": 6}], "key=value", "6"),
        ([{"question": PIN, "x": "7 dollars"}], "key=x", "7 dollars"),
        ([{"question": PIN, "answer": "", "gold_standard": "$7"}], "key=gold_standard", "$7"),
        ([{"question": PIN, "output": "It is $6.", "gold_standard": "$3"}], "key=gold_standard", "$3"),
        ([{"question": f"{MAJOR} {VALID}", "is_valid": False}], "key=is_valid", "false"),
        ([{"question": f"{MAJOR} {VALID}", "sound": "no"}], "key=sound", "no"),
        ([{"question": Q, "options": OPTIONS, "pick": "B"}], "key=pick", "mercury"),
        ([{"question": Q, "answers": OPTIONS}], "options=answers", "tin"),
        ([{"question": Q, "mc": OPTIONS, "answer": "mercury"}], "options=mc", "tin"),
        ([{"question": Q, "mc": str(list(OPTIONS)), "answer": 0}], "options=mc", "tin"),
        ([{"question": Q, "shuffled_choices": "iron | mercury | tin"}], "options=shuffled_choices", "tin"),
        ([{"question": Q, "first": "iron", "second": "tin", "answer": "A"}], "options=first,second", "tin"),
        ([{"question": Q, "hyp1": "iron", "hyp2": "tin", "label": 2}], "options=hyp1,hyp2", "tin"),
        ([{"facts": MAJOR, "rules": MINOR, "question": VALID, "answer": "no"}], "context=facts,rules", MINOR),
        (
            [{"premises": MAJOR, "conclusion": CLAIM, "question": VALID, "answer": "no"}],
            "context=premises,conclusion",
            f"Conclusion: {CLAIM}",
        ),
        ([{"Vorgabe": MAJOR, "question": VALID, "answer": "no"}], "context=Vorgabe", MAJOR),
        ([{"question": VALID, "answer": "no", "x": x} for x in (MAJOR[:-1], MINOR[:-1])], "context=x", MAJOR[:-1]),
        ([{"task": "crt_1", "Aufgabe": Q, "answer": "Hg"}], "question=Aufgabe", Q),
    ],
)
def test_what_is_doubtful_stops_and_the_map_that_it_names_works(imported, records, flag, expected):
    assert imported(records, status=2) == []
    assert f"Pass --map {shlex.quote(flag)}," in imported.said
    item = imported(records, "--map", flag)[0]
    assert expected in {"key": [item.key and item.key.text], "options": item.options}.get(
        flag.partition("=")[0], item.question
    )


def test_an_empty_map_says_that_there_is_no_such_column(imported):
    (item,) = imported([{"question": PIN, "result": "12 s"}], "--map", "key=")
    assert (item.key.value, item.extra) == ("3", {"result": "12 s"})
    assert imported([{"question": Q, "answers": ["mercury", "Hg"]}], "--map", "key=answers")[0].key.aliases == ("Hg",)


def test_columns_about_an_item_do_not_stop_it(imported):
    about = {"model_answer": "$6", "answer_type": "money", "total": "$46", "tags": ["x", "y"], "rating": 4}
    (item,) = imported([{"Notes": "Written on a train by Ana.", "question": PIN, "full": f"Be brief. {PIN}"} | about])
    assert item.key.value == "3"


@pytest.mark.parametrize(
    "marked",
    ["*mercury", "mercury*", "**mercury**", "mercury ✓", "✔️ mercury", "mercury (Correct)", "mercury <-- correct"],
)
@pytest.mark.parametrize("key", ["", "B", None])
def test_marks_are_removed(imported, marked, key):
    (item,) = imported([{"question": Q, "options": ["iron", marked, "tin"], "answer": marked if key is None else key}])
    assert (item.options, item.key.option, item.flags) == (OPTIONS, 1, ())


@pytest.mark.parametrize(
    "fields",
    [
        {"question": f"{Q}\na) iron\n*b) mercury\nc) tin", "answer": "b"},
        {"question": f"{Q} (a) iron (b) mercury ✓ (c) tin", "answer": "mercury"},
        {"question": Q, "options": ["A) iron ✗", "✓ B) mercury", "C) tin (incorrect)"]},
        {"question": f"{Q}\nA. iron\nB. mercury *\nC. tin", "options": OPTIONS, "answer": "B"},
    ],
)
def test_marks_among_labels(imported, fields):
    (item,) = imported([fields])
    assert (item.question, item.options, item.key.option) == (Q, OPTIONS, 1)


def test_a_mark_that_is_not_on_the_key_is_removed_and_flagged(imported):
    (item,) = imported([{"question": Q, "options": ["*iron", "mercury", "tin"], "answer": "B"}])
    assert (item.options, item.flags) == (OPTIONS, ("The key is option B, but the file marks A.",))


@pytest.mark.parametrize(
    ("question", "options"),
    [("Which search is best?", ["A*", "BFS"]), ("Which is a pointer?", ["int", "char*"]), ("Which?", ["2*3", "5"])],
)
def test_a_star_may_be_notation(imported, question, options):
    assert list(imported([{"question": question, "options": options, "answer": "B"}])[0].options) == options
