import json
from pathlib import Path

import pytest

from itemforge.errors import ItemforgeError
from itemforge.evaluation.replies.reply import Damage, fingerprint
from tests.importing.workbook import workbook
from tests.replies.conftest import ROWS


def said(replies):
    return [(each.respondent, each.id, each.text) for each in replies]


@pytest.mark.parametrize("name", ["PROLIFIC_PID", "worker_id", "WorkerId", "subject", "Subject ID", "subject_nr"])
def test_the_usual_columns_name_the_respondent(read, name):
    expected = [("a", "mug", "7"), ("b", "mug", "14")]
    assert said(read(f"{name},id,response\na,mug,7\nb,mug,14\n")) == expected
    assert said(read(f"{name},mug\na,7\nb,14\n")) == expected


def test_id_may_name_the_person_and_a_name_holds_for_the_rows_below(read):
    expected = [("1", "mug", "7"), ("1", "wet", "A")]
    assert said(read("id,item,answer\n1,mug,7\n1,wet,A\n")) == expected
    assert said(read("participant,id,response\n1,mug,7\n,wet,A\n")) == expected


def test_people_without_names_differ_from_file_to_file(read):
    for text in ("mug,wet\n7,\n", "participant,id,response\n,mug,7\n"):
        assert read(text, "one.csv")[0].respondent != read(text, "two.csv")[0].respondent


def test_an_error_column_fails_a_models_request_and_never_a_persons_answer(read):
    assert [each.failed for each in read("participant,id,response,error\np,mug,7,0\np,mug,14,1\n")] == [False, False]
    assert [each.failed for each in read("model,id,response,error\nm,mug,7,0\nm,mug,,timeout\n")] == [False, True]


def test_a_list_is_bound_to_the_wording_that_it_showed(read):
    old, curly = ROWS[0]["question"].replace("34", "30"), ROWS[1]["question"].replace("'", "’")
    found = read(f"id,question,response\nmug,{old},5\nmug,mug problem,7\nhens,{curly},A")
    assert [each.prompt for each in found] == [fingerprint(old), "", ""]


QUALTRICS = """\
Status,Progress,Finished,ResponseId,DistributionChannel,PROLIFIC_PID,mug,Q2
Response Type,Progress,Finished,Response ID,Distribution Channel,PROLIFIC_PID,MUG Type a number.,Which is wet?
{ids}{preview},100,{yes},R_0,preview,,1,1
{real},100,{yes},R_1,anonymous,p1,7,{field}
{real},40,{no},R_2,anonymous,p2,14,
{real},100,{yes},R_3,anonymous,{{{{%PROLIFIC_PID%}}}},-99,
"""


@pytest.mark.parametrize("ids", ["", ",".join(['"{""ImportId"":""x""}"'] * 8) + "\n"])
@pytest.mark.parametrize(
    "words",
    [
        {"preview": "1", "real": "0", "yes": "1", "no": "0", "field": "2"},
        {"preview": "Survey Preview", "real": "IP Address", "yes": "True", "no": "False", "field": "(B)"},
        {"preview": "Vorschau", "real": "IP-Adresse", "yes": "Wahr", "no": "Falsch", "field": "(B)"},
    ],
)
def test_qualtrics(read, ids, words):
    found = read(QUALTRICS.format(ids=ids, **words))
    assert said(found) == [("p1", "mug", "7"), ("p1", "wet", "(B)"), ("R_3", "mug", "")]
    assert (found[0].sample, found[0].prompt) == ("R_1", "")
    assert "left out 1 preview, test or spam row and 1 unfinished response" in "".join(read.said)


def test_a_legacy_qualtrics_file_and_a_label_with_other_numbers(read):
    table = "V1,V10,mug\nResponseID,Finished,A teapot and a mug cost $34. The teapot costs $2...\nR_1,1,5\nR_2,0,5"
    assert [(each.respondent, each.prompt) for each in read(table)] == [("R_1", "")]
    assert read(table.replace("34", "30"))[0].prompt


@pytest.mark.parametrize(
    ("table", "codes", "texts"),
    [
        ("p,wet\na,1\nb,3", "", ["(A)", "(C)"]),
        ("p,wet\na,0\nb,2.0", "", ["(A)", "(C)"]),
        ("p,hens,wet\na,2,A field", "", ["2", "A field"]),
        ("p,hens\na,2", "from-1", ["(B)"]),
        ("p,hens\na,2", "from-0", ["(C)"]),
        ("p,hens\na,2", "text", ["2"]),
    ],
)
def test_codes_are_read_where_one_meaning_fits_or_is_given(read, table, codes, texts):
    assert [each.text for each in read(table, codes=codes)] == texts


@pytest.mark.parametrize("table", ["p,wet\na,1\nb,2", "p,hens\na,1\nb,3", "p,wet\na,4\nb,6"])
def test_codes_that_cannot_be_told_stop_with_a_question(read, table):
    with pytest.raises(ItemforgeError, match="--choice-codes"):
        read(table)


TRIALS = [
    {"trial_type": "instructions", "trial_index": 0},
    {"trial_type": "survey-text", "response": {"mug": "7", "age": "31"}},
    {"trial_type": "survey-multi-choice", "response": {"hens": "3", "wet": "Tom &amp; Jo"}},
    {"trial_type": "html-button-response", "stimulus": "<p>Which is wet?</p>", "response": 0},
    {"trial_type": "survey-text", "item": "mug", "response": {"Q0": ""}},
]


def as_csv(trials):
    names = ["subject", "trial_type", "trial_index", "time_elapsed", "item", "stimulus", "response"]
    rows = [names, *([trial.get(name, "") for name in names] for trial in trials)]
    texts = ([each if isinstance(each, str) else json.dumps(each) for each in row] for row in rows)
    return "\r\n".join(",".join('"' + text.replace('"', '""') + '"' for text in row) for row in texts)


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("data.csv", as_csv),
        ("data.json", lambda trials: json.dumps(trials, indent=1)),
        ("data.json", lambda trials: json.dumps({"trials": trials})),
        ("results.txt", lambda trials: f"{json.dumps(trials[:2])}\n{json.dumps(trials[2:])}\n"),
    ],
)
def test_jspsych(read, name, saved):
    found = read(saved([trial | {"subject": 12} for trial in TRIALS]), name)
    answers = [("mug", "7"), ("hens", "(B)"), ("wet", "(C)"), ("wet", "(A)"), ("mug", "")]
    assert said(found) == [("12", *answer) for answer in answers] and read.said[0].endswith("row: age")
    assert len({each.respondent for each in read(saved(TRIALS * 2), name)}) == 2


@pytest.mark.parametrize(
    ("title", "row_id"),
    [
        ("Question: MUG\nAnswer:", "mug"),
        ("3. MUG *", "mug"),
        ("HENS\n(A) 2\n(B) 3\n(C) 1", "hens"),
        ('""HENS (A) 2 (B) 3 (C) 1""', "hens"),
        (ROWS[1]["question"].replace("'", "’"), "hens"),
    ],
)
@pytest.mark.parametrize("stamp", ["Timestamp", "Zeitstempel"])
def test_google_forms_with_titles_pasted_from_a_list(read, title, row_id, stamp):
    found = read(f'{stamp},"{title}","{title}"\nnoon,A,\nlater,,B\n')
    assert [(each.id, each.text) for each in found] == [(row_id, "A"), (row_id, "B")]


def test_a_title_that_was_edited_since_is_named_and_not_scored(read):
    [found] = read(f"Timestamp,{ROWS[0]['question'].replace('34', '30')}\nnoon,5\n")
    assert isinstance(found, Damage) and "It is like mug" in found.message


def test_every_sheet_is_read_or_named(read):
    sheets = {"Mon": [["participant", "mug"], ["a", 7]], "Notes": [["Room 4"]], "Tue": [["subject", "mug"], ["b", 14]]}
    Path("answers.xlsx").write_bytes(workbook(**sheets))
    assert said(read(None, "answers.xlsx")) == [("a", "mug", "7"), ("b", "mug", "14")]
    assert read.said[-1].endswith("sheets: Notes")
