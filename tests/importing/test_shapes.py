"""One question, in every shape that item sets come in."""

import json

import pytest

Q = "Which metal is liquid at room temperature?"
OPTIONS = ["iron", "mercury", "tin"]
LABELLED = [{"label": label, "text": text} for label, text in zip("ABC", OPTIONS, strict=True)]

RECORDS = [
    {"question": Q, "options": OPTIONS, "answer": "B"},
    {"prompt": Q, "choices": OPTIONS, "target": "mercury"},
    {"task": Q, "choices": OPTIONS, "correct": "(b)"},
    {"task": "chemistry", "input": Q, "choices": OPTIONS, "gold": "Option B"},
    {"question": Q, "options": ["A)iron", "B)mercury", "C)tin"], "correct": "B) mercury"},
    {"question": Q, "options": ["1. iron", "2. mercury", "3. tin"], "correct": 2},
    {"question": Q, "choices": {"text": OPTIONS, "label": ["A", "B", "C"]}, "answerKey": "B"},
    {"question": Q, "choices": {"text": OPTIONS, "label": ["1", "2", "3"]}, "answerKey": "2"},
    {"question": {"stem": Q, "choices": LABELLED}, "answerKey": "B"},
    {"row_idx": 0, "row": {"question": Q, "options": OPTIONS, "answer": "Mercury."}},
    {"question": Q, "options": dict(zip("ABC", OPTIONS, strict=True)), "answer": "mercury", "answer_idx": "B"},
    {"input": Q, "target_scores": {"iron": 0, "mercury": 1, "tin": 0}},
    {"question": Q, "mc1_targets": {"choices": OPTIONS, "labels": [0, 1, 0]}},
    {"question": Q, "answers": [{"text": text, "correct": text == "mercury"} for text in OPTIONS]},
    {"question": Q, "answers": OPTIONS, "correct": "B"},
    {"question": Q, "option_a": "iron", "option_b": "mercury", "option_c": "tin", "answer": "option_b"},
    {"Question": Q, "Choice 1": "iron", "Choice 2": "mercury", "Choice 3": "tin", "Correct Answer": "B"},
    {"question": Q, "opa": "iron", "opb": "mercury", "opc": "tin", "cop": "b"},
    {"Problem": Q, "options": "a ) iron , b ) mercury , c ) tin", "correct": "b"},
    {"question": Q, "options": "iron | mercury | tin", "answer": "B"},
    {"question": Q, "options": "['iron' 'mercury'\n 'tin']", "answer": "B"},
    {"question": Q, "choices": "{'text': array(['iron', 'mercury', 'tin'], dtype=object)}", "answer": "B"},
    {"question": f"{Q}\nA. iron\nB. mercury\nC. tin\nAnswer:", "answer": "B"},
    {"input": f"{Q}\nOptions:\n(A) iron\n(B) mercury\n(C) tin", "target": "(B)"},
    {"question": f"{Q} (a) iron (b) mercury (c) tin", "answer": "mercury"},
    {"question": f"{Q}\nA) iron\nB) mercury\nC) tin", "choices": OPTIONS, "answer": "B"},
    {"input": [{"role": "user", "content": Q}], "choices": OPTIONS, "ideal": ["B"]},
]

FILES = {
    "columns.csv": f"Question,A,B,C,D,Answer\n{Q},iron,mercury,tin,,B\n",
    "headless.csv": f"{Q},iron,mercury,tin,B\n",
    "headless.txt": f"{Q}\tiron\tmercury\ttin\tB\n",
    "list.tsv": f"question\tchoices\tanswer\n{Q}\t{OPTIONS}\tB\n",
    "table.md": f"| Question | Options | Key |\n|---|---|:---:|\n| {Q} | iron; mercury; tin | B |\n",
    "quiz.txt": f"Questions\n\n1. {Q}\nA. iron\nB. mercury\nC. tin\nANSWER: B\n",
    "list.json": json.dumps(RECORDS[:1], indent=2),
    "list.jsonl": json.dumps(RECORDS[:1]),
    "one.json": json.dumps(RECORDS[8], indent=2),
    "held.json": json.dumps({"name": "metals", "keywords": ["tin"], "examples": RECORDS[:1]}),
    "splits.json": json.dumps({"train": [], "test": RECORDS[:1]}),
    "by-id.json": json.dumps({"q7": RECORDS[0]}),
    "columns.json": json.dumps({name: [value] for name, value in RECORDS[0].items()}),
    "frame.json": json.dumps({name: {"0": value} for name, value in RECORDS[0].items()}),
    "nan.json": json.dumps([RECORDS[0] | {"note": float("nan")}], indent=1),
    "fenced.json": f"```json\n{json.dumps(RECORDS[:1], indent=1)}\n```\n",
}


def essence(items):
    return [(item.question, list(item.options), item.position(item.key)) for item in items]


@pytest.mark.parametrize("record", RECORDS)
def test_record(imported, record):
    assert essence(imported([record])) == [(Q, OPTIONS, 1)]


@pytest.mark.parametrize("name", FILES)
def test_file(imported, name):
    assert essence(imported(FILES[name], name=name)) == [(Q, OPTIONS, 1)]


def test_records_of_one_file_may_differ_in_shape(imported):
    assert essence(imported(RECORDS)) == [(Q, OPTIONS, 1)] * len(RECORDS)


def test_distractors_do_not_leave_the_key_in_one_place(imported):
    rows = [
        {"question": f"{Q} ({n})", "correct_answer": "mercury", "distractor1": "iron", "distractor2": "tin"}
        for n in range(30)
    ]
    items = imported(rows)
    assert {(item.key.text, *sorted(item.options)) for item in items} == {("mercury", *OPTIONS)}
    assert {item.position(item.key) for item in items} == {0, 1, 2}


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("A bag holds 4 pens. Find (a) half of them and (b) twice as many.", "2 and 8"),
        ("Two facts:\n1. Ida is 9.\n2. Ola is 11.\nHow many years part them?", "2"),
        ("Plan A. costs more than plan B. Which is cheaper?", "B"),
        ("Which is heavier, (a) lead or (b) cork?", "lead"),
    ],
)
def test_labels_inside_an_open_question_stay(imported, question, answer):
    assert essence(imported([{"question": question, "answer": answer}])) == [(question, [], None)]


@pytest.mark.parametrize(
    ("record", "question", "key", "aliases", "rationale"),
    [
        ({"question": Q, "answer": "It melts at -39.\n#### mercury"}, Q, "mercury", (), "It melts at -39."),
        ({"problem": Q, "solution": r"So $\boxed{\text{Hg}}$."}, Q, r"\text{Hg}", (), r"So $\boxed{\text{Hg}}$."),
        ({"question": Q, "answer": "Hg", "solution": "It melts early."}, Q, "Hg", (), "It melts early."),
        ({"question": Q, "answer": ["mercury", "Hg"]}, Q, "mercury", ("Hg",), ""),
        ({"question": Q, "answers": {"text": ["mercury", "Hg"], "answer_start": [0, 9]}}, Q, "mercury", ("Hg",), ""),
        (
            {"Question": Q, "Best Answer": "Hg", "Correct Answers": "Hg; mercury", "Incorrect Answers": "tin"},
            Q,
            "Hg",
            ("mercury",),
            "",
        ),
        ({"Body": "It is warm.", "Question": Q, "Answer": "Hg"}, f"It is warm. {Q}", "Hg", (), ""),
        ({"instruction": "Be brief.", "input": Q, "output": "Hg"}, f"Be brief. {Q}", "Hg", (), ""),
        ({"messages": [{"role": "user", "content": Q}, {"role": "assistant", "content": "Hg"}]}, Q, "Hg", (), ""),
    ],
)
def test_open_question(imported, record, question, key, aliases, rationale):
    (item,) = imported([record])
    assert (item.question, item.options, item.rationale) == (question, (), rationale)
    assert (item.key.text, item.key.aliases) == (key, aliases)


def test_an_option_that_is_also_a_column_name_makes_no_header(imported):
    items = imported("What is salt in water?,solution,text,gas,A\nWhat is milk in tea?,solid,mixture,gas,B\n")
    assert [item.key.text for item in items] == ["solution", "mixture"]


def test_plain_text_is_a_question_a_line(imported):
    lines = ["If it rains, is the road wet?", "If it snows, is the road white?"]
    assert [item.question for item in imported("\n\n".join(lines), name="in.txt")] == lines
    assert [item.question for item in imported("question\n" + "\n".join(lines))] == lines


def test_other_columns_are_kept(imported):
    (item,) = imported([{"question": Q, "answer": "Hg", "set": "train", "role": "quiz", "meta": {"level": 0.5}}])
    assert (item.role, item.extra) == ("trap", {"set": "train", "role": "quiz", "meta": {"level": 0.5}})
