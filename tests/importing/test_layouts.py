"""Files in which an item is not one row or one line, and headers that are not the usual names."""

import json

import pytest

from itemforge.authoring.importing.formats import json_document

Q1, Q2 = "Which metal is liquid?", "Which bird swims?"
EXPECTED = [(Q1, ("iron", "mercury"), "mercury"), (Q2, ("swan", "wren"), "swan")]
ROWS = f"{Q1},iron,mercury,B\n{Q2},swan,wren,A\n"
IMPORT_IDS = ",".join(['"{""ImportId"":""x""}"'] * 5)
DATED = "".join(f"2026-01-01,{row}\n" for row in ROWS.splitlines())

FILES = {
    "form.csv": f"Timestamp,Write your question,Option A,Option B,Which option is correct?\n{DATED}",
    "qualtrics.csv": "StartDate,Q1,Q2_1,Q2_2,Q3\n"
    f"Start Date,Please type your question,Option A,Option B,What is the right answer?\n{IMPORT_IDS}\n{DATED}",
    "qualtrics-named.csv": f"StartDate,question,A,B,answer\nStart Date,Type it,One,Two,Which?\n{IMPORT_IDS}\n{DATED}",
    "template.csv": f"Question - max 120 characters,Answer 1 - max 75,Answer 2 - max 75,Correct answer(s)\n{ROWS}",
    "merged.csv": f"Question,Options,,Correct\n{ROWS}",
    "starred.csv": f"Question,A,B\n{Q1},iron,*mercury\n{Q2},swan (correct),wren\n",
    "letter-last.csv": f"Question,A,B,Key\n{Q1},iron,mercury,mercury (B)\n{Q2},swan,wren,A\n",
    "long.csv": f"Question,Option,Correct?\n{Q1},iron,\n{Q1},mercury,x\n{Q2},swan,x\n{Q2},wren,\n",
    "long-merged.csv": f"Question,Answer,Is correct\n{Q1},iron,FALSE\n,mercury,TRUE\n{Q2},swan,TRUE\n,wren,FALSE\n",
    "word.txt": f"Week 3\n\n1.\t{Q1}\n\ta)\tiron\n\t*b)\tmercury\n2.\t{Q2}\n\t*a)\tswan\n\tb)\twren\n",
    "chat.md": f"# Quiz\n**1. {Q1}**\n- A) iron\n- B) mercury\n**Answer:** B\n---\n### Question 2:\n{Q2}\n"
    "A.swan\nB.wren\n**Answer: A**\n",
    "unordered.json": json.dumps(
        [{"question": q, "options": {"B": o[1], "A": o[0]}, "key": k} for q, o, k in EXPECTED]
    ),
    "wrapped.txt": "1. Which metal\n   is liquid?\nA. iron\nB. mercury\n"
    f"2. {Q2}\nA. swan\nB. wren\nAnswer key\n1. B\n2. A",
    "colons.txt": f"Question 1: {Q1}\nOptions:\nA: iron\nB: mercury\nAns: B\nQ2: {Q2}\nA: swan\nB: wren\nKey: A",
    "split.json": json.dumps({"columns": ["question", "choices", "answer"], "index": [0, 1], "data": EXPECTED}),
    "parallel.json": json.dumps({"questions": [Q1, Q2], "options": [e[1] for e in EXPECTED], "answers": ["B", "A"]}),
    "marked.json": json.dumps(
        [
            {"questionText": question, "answerOptions": [{"answerText": o, "isCorrect": o == key} for o in options]}
            for question, options, key in EXPECTED
        ]
    ),
}


def essence(items):
    return [(item.question, item.options, item.key and item.key.text) for item in items]


@pytest.mark.parametrize("name", FILES)
def test_each_layout_gives_the_same_items(imported, name):
    assert essence(imported(FILES[name], name=name)) == EXPECTED


QAS = [{"question": Q1, "answers": [{"text": "mercury"}]}, {"question": Q2, "answers": [{"text": "swan"}]}]


@pytest.mark.parametrize(
    "document",
    [
        {"data": [{"title": "T", "paragraphs": [{"context": "It is so.", "qas": QAS}]}]},
        {"passage": "It is so.", "questions": QAS},
        [{"article": "It is so.", "questions": [Q1, Q2], "answers": ["mercury", "swan"]}],
        [qa | {"text": "It is so."} for qa in QAS],
        [qa | {"CONTEXTS": ["It is so."]} for qa in QAS],
        [qa | {"flores_passage": "It is so."} for qa in QAS],
    ],
)
def test_questions_keep_their_passage(imported, document):
    items = imported(json.dumps(document), name="in.json")
    assert essence(items) == [(f"It is so. {question}", (), key) for question, _, key in EXPECTED]


def test_a_text_that_holds_the_question_is_no_passage(imported):
    assert imported([{"question": Q1, "text": f"Answer this: {Q1} Be brief."}] * 2)[0].question == Q1


def test_q_and_a_lines(imported):
    items = imported(f"Q: {Q1}\nA: mercury\nExplanation: It melts at -39.\nQ: {Q2}\nA: swan\n", name="in.txt")
    assert [(item.key.text, item.rationale) for item in items] == [("mercury", "It melts at -39."), ("swan", "")]


def test_lines_that_only_look_like_parts_of_a_question(imported):
    lines = [
        f"1. {Q1}",
        "What is 2**3**2?",
        "2. Name a bird.",
        "3. A.J. has a hat. Who has it?",
        "A.J. is tall. Who is?",
    ]
    questions = [item.question for item in imported("\n".join(lines), name="in.txt")]
    assert questions == [Q1, lines[1], lines[2][3:], lines[3][3:], lines[4]]


def test_rows_of_options_keep_their_own_notes(imported):
    (item,) = imported(f"Question,Option,Correct,Note\n{Q1},iron,0,solid\n,mercury,1,liquid\n")
    assert item.extra["Note by option"] == ["solid", "liquid"]


def test_stars_are_text_beside_a_key_or_on_several_options(imported):
    items = imported(f"Question,A,B,Key\n{Q1},*p,&p,B\n{Q2},*p,*q,\n")
    assert essence(items) == [(Q1, ("*p", "&p"), "&p"), (Q2, ("*p", "*q"), None)]


def test_a_column_about_the_answer_is_not_the_key(imported):
    (item,) = imported(f"Question,Percent giving the correct answer,Why is that answer right?\n{Q1},40,It melts\n")
    assert item.key is None and "No key was found for 1 item. If a column holds" in imported.said


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (f"Question,{Q1},Which of these birds swims?\nAnswer,mercury,swan\n", "in.csv", "Transpose it"),
        ("<!DOCTYPE html><html>Sign in, please</html>", "in.csv", "a web page"),
        ("version https://git-lfs.github.com/spec/v1\nsize 5\n", "in.jsonl", "git lfs pull"),
        (f"- question: {Q1}\n", "in.yaml", "is YAML"),
    ],
)
def test_what_is_no_item_file_is_named(imported, content, name, cause):
    assert imported(content, name=name, status=2) == [] and cause in imported.said


def test_a_document_has_a_size_limit_and_json_lines_have_none(imported, monkeypatch):
    monkeypatch.setattr(json_document, "MAX_DOCUMENT_BYTES", 50)
    assert imported(json.dumps(QAS), name="in.json", status=2) == [] and "limit of 500 MB" in imported.said
    assert len(imported(QAS)) == 2


@pytest.mark.parametrize(
    "header",
    ["Item,Problem,Answer (intuitive),Answer (correct)", "Item,Wording,System 1 answer,System 2 answer"],
)
def test_the_intuitive_answer_is_never_taken_for_the_key(imported, header):
    (item,) = imported(f"{header}\n1,{Q1},iron,mercury\n")
    assert (item.question, item.key.text, item.lure.text) == (Q1, "mercury", "iron")


def test_a_wrong_answer_is_never_taken_for_the_key(imported):
    assert imported(f"Question,Answer (wrong),Answer (right)\n{Q1},iron,mercury\n")[0].key.text == "mercury"


def test_a_column_of_row_numbers_is_not_the_question(imported):
    assert imported(f"Item,Aufgabe,Answer\n1,{Q1},mercury\n", status=2) == [] and "--map question=" in imported.said


def test_an_answer_on_the_line_of_its_question(imported):
    items = imported(f"{Q1} (Answer: mercury)\n{Q2} Answer: swan (mute)\n", name="in.txt")
    assert essence(items) == [(Q1, (), "mercury"), (Q2, (), "swan (mute)")]


def test_unmarked_options_are_not_taken_for_answers(imported):
    records = [{"qtext": Q1, "ra": 2, "answers": [{"aid": 1, "atext": "iron"}, {"aid": 2, "atext": "mercury"}]}] * 2
    assert imported(records, status=1) == [] and "--map options=" in imported.said
    assert essence(imported(records, "--map", "options=answers,key=ra"))[0] == EXPECTED[0]
