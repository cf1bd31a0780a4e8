"""Files as people save them, and damaged ones."""

import codecs
import csv
import gzip
import io
import json
import sys

import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from itemforge.authoring.importing import unpacking
from itemforge.authoring.importing.run import import_file
from itemforge.bank.files import read_items
from itemforge.errors import ItemforgeError
from itemforge.files import decoding
from itemforge.files.tables import read_table
from tests.importing.workbook import ods, workbook

ROWS = [
    ["id", "question", "answer"],
    ["007", "Où est le café, “really”?", "None"],
    ["2", 'What is a "tenth";\nof €1?', "0.10"],
]


def table(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


CLEAN = table(ROWS)
SAVED = {
    "clean": CLEAN.encode(),
    "mark": CLEAN.encode("utf-8-sig"),
    "utf-16": table(ROWS, "\t").encode("utf-16"),
    "utf-16, big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16, no mark": CLEAN.encode("utf-16-le"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows": table(ROWS, ";").replace("\n", "\r\n").encode("cp1252"),
    "gzip": gzip.compress(CLEAN.encode()),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "declared": f"sep=;\n{table(ROWS, ';')}".encode(),
    "titles": f"Questions\nby Ana, week 2\n,,\n\n{CLEAN},,\n".encode(),
    "shouting": table([[" ID", "QUESTION ", "Answer:"], *ROWS[1:]]).encode(),
    "joined": (table(ROWS[:2]) + "\ufeff" + table(ROWS[::2])).encode(),
    "margins": table([["", *row, ""] for row in ROWS]).encode(),
    "workbook": workbook(Empty=[], Notes=[["Ask Ana"]], Items=[["Week 2"], [], *ROWS]),
}


@pytest.mark.parametrize("how", SAVED)
def test_same_items_however_saved(imported, how):
    assert [[item.id, item.question, item.key.text] for item in imported(SAVED[how])] == ROWS[1:]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("layout", ["{0}\n{0}\n", "[\n{0},\n{0}\n]"])
def test_json_numbers_stay_as_typed(imported, encoding, layout):
    items = imported(layout.format('{"question": "A tenth of €1?", "answer": 0.10}').encode(encoding), name="in.json")
    assert [(item.question, item.key.text, item.key.value) for item in items] == [("A tenth of €1?", "0.10", "0.1")] * 2


@pytest.mark.parametrize(
    ("encoding", "question", "key"),
    [
        ("mac-roman", "A cap and a pin cost €26. What does the café’s pin cost?", "René"),
        ("cp850", "A cap and a pin cost £26. Who painted the café wall?", "René"),
        ("cp1251", "Сколько стоит мяч и сколько стоит бита?", "пять копеек"),
    ],
)
def test_code_pages(imported, encoding, question, key):
    (item,) = imported(f"question,answer\n{question},{key}\n".encode(encoding))
    assert (item.question, item.key.text) == (question, key)


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "cp850"])
@pytest.mark.parametrize("rows", [1, 200])
def test_a_file_of_mixed_encodings_is_refused_with_a_line_of_each(imported, encoding, rows):
    row = "Who painted the café wall?,René\n"
    assert not imported(f"question,answer\n{row * rows}".encode() + row.encode(encoding), status=2)
    assert f"line 2 is UTF-8, and line {rows + 2} is not" in imported.said


def test_a_line_that_is_valid_utf8_by_chance_is_no_mixture():
    text = "question,answer\nWhere is l’école?,Here\nOù est le café de René, à côté?,Là\n"
    assert decoding.encoding_of(text.encode("mac-roman"), "in.csv").lower() != "utf-8"


def test_a_packed_file_has_a_limit_and_keeps_its_name_in_messages(imported, monkeypatch):
    assert not imported(gzip.compress(b'[\n{"question": "Why?"},\n]'), name="in.json.gz", status=2)
    assert "Error: in.json.gz:3: " in imported.said
    monkeypatch.setattr(unpacking, "MAX_UNPACKED_BYTES", 20)
    assert not imported(SAVED["gzip"], name="in.csv.gz", status=2) and "limit of 500 MB" in imported.said


def parquet(table):
    pyarrow.parquet.write_table(table, data := io.BytesIO())
    return data.getvalue()


def test_parquet(imported, monkeypatch):
    chance = pyarrow.array([0.1, None], pyarrow.float32())
    items = imported(parquet(pyarrow.table({"question": ["How likely?", "Why?"], "answer": chance})), name="in.parquet")
    assert [item.key and item.key.text for item in items] == ["0.1", None]
    nested = {"question": ["Which?"], "choices": [{"text": ["x", "y"], "label": ["A", "B"]}], "answerKey": ["B"]}
    assert imported(data := parquet(pyarrow.table(nested)), name="in.parquet")[0].key.text == "y"
    assert not imported(data[:-20], name="in.parquet", status=2) and "cannot be read as Parquet" in imported.said
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert not imported(data, name="in.parquet", status=2) and "pip install pyarrow" in imported.said


def test_parquet_gives_class_labels_by_name_and_refuses_images(imported):
    about = {"huggingface": json.dumps({"info": {"features": {"label": {"names": ["valid", "invalid"]}}}})}
    table = pyarrow.table({"question": ["Is it?", "And this?", "Or this?"], "label": [1, 0, -1]}, metadata=about)
    assert [item.key and item.key.text for item in imported(parquet(table))] == ["invalid", "valid", None]
    assert not imported(parquet(table.append_column("image", [[{"bytes": b"x"}] * 3])), status=2)
    assert "'image' holds binary data" in imported.said


def test_ods_numbers_are_as_shown(imported):
    book = ods(["question", "answer"], ["How much?", (0.25, "25%")], ["And?", (0.125, "13 %")], ["So?", (2.5, "2,50")])
    assert [item.key.text for item in imported(book, name="in.ods")] == ["25%", "12.5 %", "2.5"]


def test_decimal_commas_in_a_workbook(imported):
    book = workbook(One=[["question", "answer", "lure"], ["How heavy?", "1.250,75", "2.500"], ["How much?", "2,5", 5]])
    items = imported(book, name="in.xlsx")
    assert [item.key.text for item in items] == ["1250.75", "2.5"] and "2.500" in items[0].flags[0]


@pytest.mark.parametrize("delimiter", "\t,")
def test_stray_quotes_join_no_rows(imported, delimiter):
    rows = [["question", "answer"], ['"Tall is the opposite of what?', "short"], ["How long is a foot?", '12"']]
    items = imported("\n".join(map(delimiter.join, rows)))
    assert [[item.question, item.key.text] for item in items] == rows[1:]


def test_workbook_numbers_rows_and_sheets(imported):
    book = workbook(
        One={3: [None, "question", "key"], 5: [None, "How much?", 0.1 + 0.2]}, Two=[["q", "key"], ["Why?", 7]]
    )
    (item,) = imported(book, name="in.xlsx")
    assert (item.key.text, item.origin.line) == ("0.3", 5)
    assert "not read: 'Two'" in imported.said
    assert imported(book, "--sheet", "Two", name="in.xlsx")[0].key.text == "7"


def test_decimal_commas(imported):
    items = imported("question;answer\nHow much?;2,50\nHow dear?;1.250,5 €\nHow far?;1,250\nWhich?;red, blue\n")
    assert [item.key.text for item in items] == ["2.50", "1250.5 €", "1.250", "red, blue"]


def test_commas_that_may_not_be_decimal_stay(imported):
    assert imported('question,answer\nHow far?,"1,250"\n')[0].key.value == "1250"
    assert imported("question;A;B;key\nWhich hold?;1,2;2,3;A\n")[0].options == ("1,2", "2,3")
    assert "decimal comma" in imported("question;answer\nHow far?;1,250\n")[0].flags[0]


def test_unreadable_rows_are_listed_and_the_rest_imported(imported):
    text = 'question,answer\nOne?,1\n"Two?,2\n"Three, then?",3\nFour, then?,4\n,5\n"Six" or so?,6\n'
    items = imported(text + "x" * 20_001 + ",7\n" + "x" * 1_000_001 + "\nNine?,9", status=1)
    assert [item.question for item in items] == ["One?", "Three, then?", '"Six" or so?', "Nine?"]
    causes = {
        3: "A quote",
        5: "The row has 3 cells",
        6: "The row has no question",
        8: "The question is",
        9: "The row is",
    }
    assert all(f"in.csv:{line}: {cause}" in imported.said for line, cause in causes.items())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"question": "Cut sh', "not valid JSON"),
        ("17", "bare value"),
        ('{"question": "Deep?", "x": ' + "[" * 40 + "]" * 40 + "}", "limit of 32"),
        ("[" * 100_000, "limit of 32"),
        ('{"question": "Big?", "answer": ' + "9" * 5_000 + "}", "100 digits"),
        ('{"question": "\\ud800?"}', "surrogate"),
        ('{"question": "One?", "question": "Two?"}', "given twice"),
        ('{"format": 2, "id": "a", "family": "f", "role": "trap", "set": "a", "question": "New?"}', "Upgrade"),
    ],
    ids=range(8),
)
@pytest.mark.parametrize("place", [0, 1, 2])
def test_one_bad_json_line(imported, line, cause, place):
    lines = ['{"question": "Fine?"}', '{"question": "Good?"}']
    lines.insert(place, line)
    assert len(imported("\n".join(lines), name="in.jsonl", status=1)) == 2
    assert cause in imported.said.partition(f"in.jsonl:{place + 1}: ")[2]


def test_a_document_gives_lines_too(imported):
    imported(json.dumps([{"question": "Fine?"}, {"question": ""}], indent=1), name="in.json", status=1)
    assert "in.json:5: The row has no question" in imported.said


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (b"", "in.csv", "no rows"),
        (b"question,answer\n", "in.csv", "no rows"),
        (b"%PDF-1.7", "in.csv", "application/pdf"),
        (bytes(range(256)), "in.txt", "binary"),
        (gzip.compress(CLEAN.encode())[:-12], "in.csv.gz", "in.csv.gz is a damaged gzip file"),
        (b'[\n{"question": "Why?"},\n]', "in.json", "in.json:3: "),
        (b"[" * 100_000, "in.json", "limit of 32"),
        (workbook(One=ROWS)[:200], "in.xlsx", "cannot be read as a workbook"),
        (workbook(One={1: ["question"], 1_000_000: [None] * 500 + ["x"]}), "in.xlsx", "limit of 10,000,000 cells"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_read_names_the_cause(imported, content, name, cause):
    assert imported(content, name=name, status=2) == []
    assert cause in imported.said


_CELL = st.text(' ,;\t"\n|aé1', max_size=8).map(str.strip)
_REUSED = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@_REUSED
@given(st.lists(st.tuples(_CELL.filter(bool), _CELL).map(list), max_size=6), st.sampled_from(",;\t|"))
def test_any_well_formed_table_comes_back(tmp_path, rows, delimiter):
    (file := tmp_path / "table.csv").write_bytes(table([["x", "y"], *rows], delimiter).encode())
    assert [row.cells for row in read_table(file, {"x", "y"}.__contains__).rows] == rows


_NAMES = st.sampled_from(["question", "options", "answer", "id", "A", "B", "text", "label", "data", "role", "1"])
_LEAVES = st.none() | st.booleans() | st.integers(-1, 3) | st.sampled_from(["", "A", "Why so?", "[1, 'a']", "{}", 0.5])
_VALUES = st.recursive(_LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_NAMES, inner, max_size=4))


@settings(_REUSED, max_examples=150)
@given(st.lists(st.dictionaries(_NAMES, _VALUES, max_size=5), min_size=1, max_size=2))
def test_any_json_gives_a_readable_bank_or_a_message(tmp_path, records):
    file, bank = tmp_path / "in.json", tmp_path / "bank.jsonl"
    file.write_text("\n".join(map(json.dumps, records)))
    try:
        result = import_file(file, bank, force=True)
    except ItemforgeError as error:
        assert "in.json" in str(error)
    else:
        assert len(list(read_items([bank]))) == result.items if result.items else result.unread
