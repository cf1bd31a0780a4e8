"""Importing, validating and exporting typed CRT questions, side by side with an earlier version.

python -m benchmarks.typed [--earlier PATH/TO/itemforge] [-n 20000]

Each command is a new process, and nothing is kept between them. Times are CPU seconds, worker processes included.
"""

import argparse
import csv
import json
import random
import subprocess
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from benchmarks._timing import ITEMFORGE, Command, measure

SUMS = """A {a} and a {b} cost ${total} in total. The {a} costs ${gap} more than the {b}. How much does the {b} cost?
Together, a {a} and a {b} cost £{total}. The {b} is £{gap} cheaper than the {a}. What is the price of the {b}?
{name} paid {total} euros for a {a} and a {b}. The {a} cost {gap} euros more than the {b}. How much was the {b}?
a {a} plus a {b} is ${total}, the {a} is ${gap} more than the {b}. how much is the {b}
A {a} and a {b} weigh {total} kg together. The {a} is {gap} kg heavier than the {b}. What does the {b} weigh?
The total price of a {a} and a {b} is ${total}. If the {a} costs ${gap} more than the {b}, what does the {b} cost?
At a market, a {a} and a {b} come to ${total}. The {a} costs ${gap} more than the {b}. Find the cost of the {b}.
{name} buys a {a} and a {b}. The bill is ${total}. The {a} is ${gap} dearer than the {b}. How much is the {b}?"""
WORK = """If it takes {n} {who} {n} {unit}s to {do} {n} {what}, how long would it take {m} {who} to {do} {m} {what}?
{n} {who} {do} {n} {what} in {n} {unit}s. How many {unit}s do {m} {who} need to {do} {m} {what}?
In {n} {unit}s, {n} {who} can {do} {n} {what}. At the same rate, how long will {m} {who} take to {do} {m} {what}?
Suppose that {n} {who} need {n} {unit}s to {do} {n} {what}. How much time do {m} {who} need to {do} {m} {what}?
A team of {n} {who} takes {n} {unit}s to {do} {n} {what}. How long does a team of {m} {who} take to {do} {m} {what}?
{n} {who}, {n} {what}, {n} {unit}s. How long for {m} {who} to {do} {m} {what}?
{name} has {n} {who} that {do} {n} {what} in {n} {unit}s. How long would {m} such {who} take to {do} {m} {what}?
if {n} {who} {do} {n} {what} in {n} {unit}s how long do {m} {who} take to {do} {m} {what}"""
GROWTH = """A patch of {it} doubles in size every {unit}. It covers a {place} in {t} {unit}s. When does it cover half?
Every {unit}, the {it} on a {place} doubles in area. If it takes {t} {unit}s to cover the {place}, how long does it \
take to cover half of the {place}?
The area covered by {it} doubles each {unit}. After {t} {unit}s the {it} covers the whole {place}. After how many \
{unit}s did it cover half the {place}?
There is {it} on a {place}. It doubles every {unit}. The {place} is fully covered after {t} {unit}s. When was it \
half covered?
{name} notices that the {it} on a {place} doubles every {unit}. It covers the entire {place} in {t} {unit}s. How \
long did it take to cover 50% of the {place}?
How long does {it} take to cover half a {place} if it doubles every {unit} and covers all of it in {t} {unit}s?
{it} doubles every {unit} and covers a {place} in {t} {unit}s. how many {unit}s to cover half the {place}
Some {it} grows to twice its size each {unit}, and needs {t} {unit}s to cover a {place}. When is half of it covered?"""
GOODS = "lamp kettle helmet jacket guitar printer tent saddle drill clock, bulb mug strap scarf pick cable peg brush"
JOBS = """bakers bake pies, robots assemble toys, tailors sew shirts, painters paint doors, machines make bolts,
    printers print posters, mechanics service vans, clerks check forms, gardeners plant trees, cooks peel onions"""
GROWERS = "moss ivy mould duckweed rust lichen clover frost, wall roof pond field rock fence path lawn"
NAMES = "Ada Bruno Chen Dara Emeka Farah Goran Hana"
STEPS = {"import": "import sheet.csv -o bank.jsonl", "validate": "validate bank.jsonl"}
STEPS["export"] = "export bank.jsonl -o rows.jsonl"


def typed_questions(rng: random.Random) -> Iterator[tuple[str, int]]:
    """Questions of the three types in turn, each with its key, in wordings that range from plain to careless."""

    def one_of(words: str, part: int = 0) -> str:
        return rng.choice(words.split(",")[part].split())

    while True:
        low, gap, n, t = rng.randint(2, 40), rng.randint(50, 400), rng.randint(3, 30), rng.randint(8, 60)
        slots = dict(zip(("who", "do", "what"), rng.choice(JOBS.split(",")).split(), strict=True))
        slots |= {"a": one_of(GOODS), "b": one_of(GOODS, 1), "it": one_of(GROWERS), "place": one_of(GROWERS, 1)}
        slots |= {"name": one_of(NAMES), "unit": one_of("minute hour day week")}
        for wordings, key in ((SUMS, low), (WORK, n), (GROWTH, t - 1)):
            wording = rng.choice(wordings.splitlines())
            yield wording.format(total=gap + 2 * low, gap=gap, n=n, m=n + gap, t=t, **slots), key


def plain_questions(rng: random.Random) -> Iterator[tuple[str, int]]:
    """Word problems that are none of the CRT problems."""
    while True:
        had, lost, name = rng.randint(100, 999), rng.randint(3, 99), rng.choice(NAMES.split())
        yield f"{name} had {had} stamps and gave {lost} of them to a friend. How many stamps are left?", had - lost


def story_questions(count: int) -> list[tuple[str, str]]:
    """The shipped stories' questions, which are longer, as if someone had typed them in."""
    command = [*ITEMFORGE, "generate", "crt1", "crt2", "crt3", "-n", str(count // 3 + 1), "--varied", "-o", "-"]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    return [(item["question"], item["key"]["text"]) for item in map(json.loads, lines)]


def distinct(questions: Iterator[tuple[str, int]], count: int) -> list[tuple[str, int]]:
    seen: set[str] = set()
    return list(islice((row for row in questions if row[0] not in seen and not seen.add(row[0])), count))


def write_sheet(path: Path, rows: list) -> None:
    with path.open("w", newline="", encoding="utf-8") as sheet:
        csv.writer(sheet).writerows([("question", "answer"), *rows])


def costs(programs: dict[str, Command], rows: list, repeats: int) -> dict[tuple[str, str], float]:
    """The least CPU time of each step and program. The programs take turns, so a busy machine slows both."""
    best: dict[tuple[str, str], float] = {}
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as folder:
            for name in programs:
                Path(folder, name).mkdir()
                write_sheet(Path(folder, name, "sheet.csv"), rows)
            for step, arguments in STEPS.items():
                for name, program in programs.items():
                    seconds = measure([*program, *arguments.split()], cwd=Path(folder, name)).cpu_seconds
                    best[step, name] = min(seconds, best.get((step, name), seconds))
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--earlier", type=Path, help="the `itemforge` program of an earlier version")
    parser.add_argument("-n", type=int, default=20_000, help="questions in each bank")
    parser.add_argument("--repeats", type=int, default=1)
    args = parser.parse_args()
    programs = {"now": ITEMFORGE} | ({"earlier": [args.earlier.absolute()]} if args.earlier else {})
    banks = {
        "typed CRT": distinct(typed_questions(random.Random(0)), args.n),
        "CRT stories, as typed": story_questions(args.n)[: args.n],
        "not CRT": distinct(plain_questions(random.Random(0)), args.n),
    }
    for bank, rows in banks.items():
        found = costs(programs, rows, args.repeats)
        for step in STEPS:
            now, earlier = found[step, "now"], found.get((step, "earlier"))
            beside = f"; earlier {earlier:.1f} s, so {earlier / now:.1f} times as fast" if earlier else ""
            print(f"{bank} ({len(rows):,}), {step}: {now:.1f} s{beside}", flush=True)


if __name__ == "__main__":
    main()
