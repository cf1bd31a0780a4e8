"""How fast and how well replies are scored.

python -m benchmarks.scoring [--replies N] [--data DIR]
"""

import argparse
import json
import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks._timing import ITEMFORGE, measure
from itemforge.evaluation.row import Row
from itemforge.evaluation.scoring import judge
from itemforge.files.writing import write_jsonl
from itemforge.limits import MAX_REPLY_CHARS

LENGTH = 2_000
WORKING = [
    "Let me work through this carefully, one step at a time. ",
    "The question says that the wall is covered after {n} days, and that the area doubles every day. ",
    "It is tempting to take {n} / 2 = {half}, but growth here is not linear. ",
    "**Step:** write the area as $A(t) = A_0 \\cdot 2^t$, and compare it with the whole.\n\n",
    "A quantity that doubles was half as large in the period before, whatever its size at the start. ",
]


def open_row(index: int) -> Row:
    n = 2 * index + 10
    question = f"Moss doubles in area every day. It covers a wall in {n} days. When does it cover half of the wall?"
    return Row(id=str(index), input=question, question=question, target=f"{n - 1} days", intuitive=f"{n // 2} days")


def choice_row(index: int) -> Row:
    choices = ("Sell the site as it is", "Both are equally good", f"Spend {index} more")
    return Row(id=str(index), question=open_row(index).question, choices=choices, target="A", intuitive="C")


def illusion_row(index: int) -> Row:
    target = 'The question is wrong: it should say "Dickens", not "Hardy"'
    return Row(id=str(index), family="illusion", role="trap", target=target, intuitive="Scrooge", noticed=("Dickens",))


# The row, and what stands before and after the working.
STYLES: dict[str, tuple[Callable[[int], Row], str, str]] = {
    "announced at the end": (open_row, "", "\nFinal answer: {key} days"),
    "concluded at the end": (open_row, "", "\nSo it covers half of the wall after {key} days."),
    "another value at the end": (open_row, "", "\nSo it covers half of the wall after 3 days."),
    "given first": (open_row, "{key} days. ", ""),
    "a letter": (choice_row, "", "\nOption B is wrong, so the answer is (A)."),
    "an illusion": (illusion_row, "", "\nThe book is by Dickens, not Hardy."),
}


def replies(style: str, count: int, length: int = LENGTH) -> Iterator[tuple[Row, str]]:
    make, opening, closing = STYLES[style]
    chance = random.Random(0)
    for index in range(count):
        n = 2 * index + 10
        working = "".join(chance.choices(WORKING, k=length // 60))
        text = (opening + working).replace("{n}", str(n)).replace("{half}", str(n // 2))
        text = text[: text.rfind(". ", 0, length) + 1] + closing
        yield make(index), text.replace("{key}", str(n - 1))


def speed(count: int) -> None:
    for style in STYLES:
        with tempfile.TemporaryDirectory() as folder:
            rows, said, scores = (Path(folder, name) for name in ("rows.jsonl", "replies.jsonl", "scores.jsonl"))
            write_jsonl(rows, (row for row, _ in replies(style, count)))
            write_jsonl(said, ({"id": row.id, "response": text} for row, text in replies(style, count)))
            seconds, peak, _ = measure([*ITEMFORGE, "score", rows, said, "-o", scores])
            outcomes = Counter(json.loads(line)["outcome"] for line in scores.read_bytes().splitlines())
        print(f"{style}: {count / seconds:,.0f} replies/s, {peak:.0f} MB, {dict(outcomes)}")


def growth() -> None:
    """The slowest of many odd texts, at a tenth of the limit and at the limit."""
    units = [
        *"1 A(.$*{\n",
        "1, ",
        "a ",
        "one ",
        "1 + ",
        "answer: ",
        "\\boxed{",
        "<think>",
        "wait ",
        "A or ",
        "1. ",
        "A. x\n",
    ]
    units += ["not Hardy ", "Scrooge, ", "Scrooge. ", "mis", "if 5. ", "you ", "so ", "####"]
    for make in (open_row, choice_row, illusion_row):
        worst = max((_seconds(make(0), unit, MAX_REPLY_CHARS), unit) for unit in units)
        tenth = _seconds(make(0), worst[1], MAX_REPLY_CHARS // 10)
        print(f"{make.__name__}, slowest text {worst[1]!r}: {tenth:.3f} s at a tenth, {worst[0]:.3f} s at the limit")


def _seconds(row: Row, unit: str, length: int) -> float:
    start = time.process_time()
    judge(row, unit * (length // len(unit)))
    return time.process_time() - start


def agreement(data: Path) -> None:
    right = 0
    cases = _lines(data / "cases" / "replies.jsonl")
    for case in cases:
        choices = tuple(case.get("options", ()))
        row = Row(id="", target=case.get("correct", "A"), intuitive=case.get("intuitive", ""), choices=choices)
        verdict = judge(row, case["response"])
        right += verdict.extracted == case["extracted"] if choices else verdict.outcome == case["outcome"]
    print(f"cases: {right} of {len(cases)} right")

    labelled = _lines(data / "choice-replies.jsonl")
    differing = {}
    for number, line in enumerate(labelled, 1):
        row = Row(id="", target="A", question=line["question"], choices=tuple(line["options"]))
        if (extracted := judge(row, line["response"]).extracted) != (line["label"] or ""):
            differing[number] = extracted
    agreeing, wrong = 1 - len(differing) / len(labelled), sum(map(bool, differing.values())) / len(labelled)
    print(f"choice replies: {agreeing:.1%} agree, {wrong:.1%} name another option; lines {list(differing)} differ")

    typed: Counter[str] = Counter()
    for line in _lines(data / "typed-answers.jsonl"):
        row = Row(id="", target=line["correct"], intuitive=line["intuitive"])
        typed[judge(row, line["response"]).outcome] += line["count"]
    print(f"typed answers: {dict(typed)}")


def _lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replies", type=int, default=100_000, help="of each style")
    parser.add_argument("--data", type=Path, help="a folder with the outside sets of replies")
    arguments = parser.parse_args()
    if arguments.data:
        agreement(arguments.data)
    speed(arguments.replies)
    growth()
