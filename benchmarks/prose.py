"""The rule readers on published CRT variants, on other wordings, on ordinary word problems, and against the clock.

python -m benchmarks.prose --data DIR [--show]
"""

import argparse
import csv
import json
import time
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from statistics import mean, median

from itemforge.english.questions import read
from itemforge.english.questions.output import record
from itemforge.limits import MAX_QUESTION_CHARS

AMBIGUOUS = ("in_sum_ambiguous", "stock_or_flow")
WORDINGS = Path(__file__).with_name("wordings")
ROUNDING = Fraction(1, 1000)


def rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def equal(text: str | None, number: object) -> bool:
    return text is number if None in (text, number) else Fraction(str(text)) == Fraction(str(number))


def published(data: Path, show: bool) -> None:
    tally: dict[str, Counter[str]] = {kind: Counter() for kind in ("keyed", "ambiguous", "ill-posed")}
    for row in rows(data / "crt-published.jsonl"):
        reading = read(row["question"])
        found, outcome = record(reading), str(reading.status)
        kind = "ambiguous" if row["flaw"] in AMBIGUOUS else "ill-posed" if row["correct"] is None else "keyed"
        if outcome == "solved" and not (equal(found["correct"], row["correct"]) and found["unit"] == row["unit"]):
            outcome = "WRONG"
        elif outcome == "solved":
            outcome += " with an assumption" * reading.assumed
            outcome += ", another lure" * (not equal(found["intuitive"], row["intuitive"]))
        tally[kind][outcome] += 1
        if show and outcome != {"keyed": "solved", "ambiguous": "solved with an assumption"}.get(kind, "flawed"):
            print(f"  {kind}, {outcome}: {row['question']} [{reading.reason}]")
    for kind, counts in tally.items():
        print(f"published, {kind} ({counts.total()}): {dict(counts)}")


def wordings() -> None:
    """A key of `none` marks a question that has no single answer."""
    for path in sorted(WORDINGS.glob("*.txt")):
        tally: dict[str, Counter[str]] = {kind: Counter() for kind in "123"}
        for line in path.read_text(encoding="utf-8").splitlines()[1:]:
            kind, key, question = line.split(" | ", 2)
            reading = read(question)
            outcome = str(reading.status)
            if outcome == "solved":
                right = key != "none" and abs(Fraction(record(reading)["correct"]) - Fraction(key)) < ROUNDING
                outcome = f"{'solved' if right else 'WRONG'} ({reading.support})"
            tally[kind][outcome] += 1
        for kind, counts in tally.items():
            print(f"{path.stem}, type {kind} ({counts.total()}): {dict(sorted(counts.items()))}")


def ordinary(formats: Path) -> Iterator[tuple[str, list[tuple[str, object]]]]:
    """Each set's questions, with their keys where those are numbers."""
    gsm8k = rows(formats / "gsm8k-300.jsonl")
    yield "GSM8K", [(row["question"], row["answer"].rpartition("####")[2].strip().replace(",", "")) for row in gsm8k]
    svamp = json.loads((formats / "svamp.json").read_text(encoding="utf-8"))
    yield "SVAMP", [(f"{row['Body']} {row['Question']}", row["Answer"]) for row in svamp]
    yield "AQuA", [(row["question"], None) for row in rows(formats / "aqua-dev.json")]
    files = [path for path in sorted(formats.glob("mmlu-*.csv")) if "redux" not in path.name]
    lines = [line for path in files for line in path.read_text(encoding="utf-8").splitlines(keepends=True)]
    yield "MMLU", [(row[0], None) for row in csv.reader(lines) if row]


def seconds(question: str) -> float:
    start = time.perf_counter()
    read(question)
    return time.perf_counter() - start


def others(data: Path) -> None:
    for name, questions in ordinary(data / "formats"):
        counts: Counter[str] = Counter()
        for question, key in questions:
            reading = read(question)
            wrong = reading.key and key is not None and not equal(reading.key.value or None, key)
            counts[("WRONG" if wrong else reading.status) + " with an assumption" * reading.assumed] += 1
            if reading.status != "unread":
                print(f"  {reading.status}, {reading.key.text if reading.key else reading.reason}: {question}")
        times = [seconds(question) * 1e6 for question, _ in questions]
        speed = f"median {median(times):.0f} µs, mean {mean(times):.0f} µs"
        print(f"{name} ({len(times)}): {dict(counts)}; {speed}")


def scaling() -> None:
    puzzle = "A cap and a pin cost $26. The cap costs $20 more than the pin. What does the pin cost?"
    scene, _ = "The shop is on a quiet street. ", read(puzzle)
    for size in (len(puzzle), MAX_QUESTION_CHARS // 10, MAX_QUESTION_CHARS):
        text = scene * ((size - len(puzzle)) // len(scene)) + puzzle
        print(f"{len(text):,} characters: {read(text).status} in {min(seconds(text) for _ in range(5)) * 1e3:.2f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the folder with crt-published.jsonl and formats/")
    parser.add_argument("--show", action="store_true", help="list the published rows that are not read as labelled")
    arguments = parser.parse_args()
    if arguments.data:
        published(arguments.data, arguments.show)
        others(arguments.data)
    wordings()
    scaling()


if __name__ == "__main__":
    main()
