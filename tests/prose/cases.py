"""Model-written questions in data/, a line each: `expected | question`.

`expected` is the key in the unit of the question's own total or time, with `~` before it where it rests on an
assumption; or `flawed`; or `unread`, for a near miss that a careless reader would solve.
"""

from pathlib import Path

from itemforge.english.questions.crt import read
from itemforge.english.questions.crt.output import record

DATA = Path(__file__).parent / "data"


def cases(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    return [tuple(line.split(" | ", 1)) for line in lines if line and not line.startswith("#")]


def outcome(question):
    reading = read(question)
    return "~" * reading.assumed + record(reading)["correct"] if reading.status == "solved" else reading.status
