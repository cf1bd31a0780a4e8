import json

import pytest

CAP = "A cap and a pin cost $26. The cap costs $21 more than the pin. What does the pin cost?"
ROOF = "Moss doubles every day. It covers the whole rock in 20 days. When does it cover half of the roof?"


def objects(run, data):
    return [json.loads(line) for line in run("solve", "--json", "-", input=data).stdout.splitlines()]


def test_json_has_the_fields_of_the_contract(run):
    assert objects(run, CAP) == [
        {"status": "solved", "family": "crt1", "correct": "2.5", "intuitive": "5", "unit": "USD", "reason": None}
    ]


def test_every_line_gets_exactly_one_object(run):
    lines = [CAP, "", "What is love?", ROOF, "x" * 2_500_000, "a\x0cb\u2028c\x1b[2J", CAP]
    found = objects(run, "\r\n".join(lines).encode() + b"\n\xff\xfe\n")
    assert [row["status"] for row in found] == [
        "solved",
        "unread",
        "unread",
        "flawed",
        "unread",
        "unread",
        "solved",
        "unread",
    ]
    assert all(row["reason"] and row["correct"] is None for row in found if row["status"] != "solved")
    assert "20,000" in found[4]["reason"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(run, encoding):
    assert objects(run, CAP.replace("$", "€").encode(encoding))[0]["unit"] == "EUR"


def test_json_keeps_the_unit_of_the_total(run):
    (row,) = objects(run, f"{CAP} Answer in cents.")
    assert (row["correct"], row["unit"]) == ("2.5", "USD")


def test_an_irrational_answer_says_so(run):
    (row,) = objects(run, "Moss triples every day. It covers the rock in 12 days. When does it cover half of the rock?")
    assert 3 ** (float(row["correct"]) - 12) == pytest.approx(0.5, abs=1e-6)
    assert "six decimals" in row["reason"]


def test_people_get_the_steps(run):
    output = run("solve", CAP).stdout
    assert "2x + $21 = $26" in output
    assert "Key: $2.50\nLure: $5\n" in output


def test_people_get_the_flaw_and_a_failing_status(run):
    assert "about the roof" in run("solve", ROOF, status=1).stdout


def test_lines_may_end_in_a_carriage_return_alone(run):
    assert [row["status"] for row in objects(run, f"{CAP}\r{ROOF}\r".encode())] == ["solved", "flawed"]
