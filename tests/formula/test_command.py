import json


def test_steps(run):
    printed = run("solve", "--formula", "bat + ball = 1.10; bat - ball = 1; ask ball").stdout
    assert printed.startswith("solved\n") and "bat = 1.05" in printed and printed.endswith("Key: 0.05\n")


def test_a_mistake_is_pointed_at(run):
    assert "  3 + * 4\n      ^\n" in run("solve", "--formula", "3 + * 4", status=1).stdout


def test_json_has_the_fields_of_a_question(run):
    formulas = ["-1 / 3", "all(a, b); ask all(b, a)", "ask which(1 > 2, 1 < 2)", "a + b = 1; ask a", "1 +", ""]
    lines = run("solve", "--json", "--formula", "-", input="\r\n".join(formulas) + "\n").stdout.splitlines()
    records = [json.loads(line) for line in lines]
    assert [(record["status"], record["correct"]) for record in records] == [
        *[("solved", correct) for correct in ("-1/3", "no", "B")],
        *[(status, None) for status in ("flawed", "unread", "unread")],
    ]
    assert records[0].keys() == json.loads(run("solve", "--json", "Why?").stdout).keys()


def test_it_takes_a_question_or_a_formula(run):
    run("solve", status=2)
    run("solve", "Why?", "--formula", "1", status=2)
