"""Model-written CRT questions in data/, a line each: `expected | question`.

`expected` is the key in the unit of the question's own total or time, with `~` before it where it rests on an
assumption; or `flawed`; or `other`, for a near miss that is not the puzzle that it looks like. A near miss may be read
under an assumption, and never without one.
"""

from pathlib import Path

from itemforge.english.questions import read
from itemforge.english.questions.output import record

DATA = Path(__file__).parent / "data"
FORMS = [DATA / "syllogisms.txt", DATA / "conjunctions.txt"]
PUZZLES = sorted(set(DATA.glob("*.txt")) - set(FORMS))


def cases(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    return [tuple(line.split(" | ", 1)) for line in lines if line and not line.startswith("#")]


def outcome(question):
    reading = read(question)
    return "~" * reading.assumed + record(reading)["correct"] if reading.status == "solved" else reading.status


def is_as_expected(expected, question):
    found = outcome(question)
    return found == expected or (expected == "other" and (found == "unread" or found.startswith("~")))
