"""Each step of a study on 20,000 and on 200,000 items: whether time grows in proportion, and memory stays small."""

import argparse
import csv
import json
import tempfile
from pathlib import Path

from benchmarks._timing import ITEMFORGE, Cost, measure


def study(n: int, folder: Path) -> dict[str, Cost]:
    def step(command: str) -> Cost:
        return measure([*ITEMFORGE, *command.split()], cwd=folder)

    costs = {"generate": step(f"generate crt1 -n {n} -o made.jsonl")}
    costs["validate (from stories)"] = step("validate made.jsonl --strict")
    costs["export"] = step("export made.jsonl -o rows.jsonl")
    _sheet_and_replies(folder)
    costs["import"] = step("import sheet.csv -o typed.jsonl")
    costs["validate (imported, so read as prose)"] = step("validate typed.jsonl")
    costs["score"] = step("score rows.jsonl replies.jsonl -o scores.jsonl")
    return costs


def _sheet_and_replies(folder: Path) -> None:
    with (
        (folder / "rows.jsonl").open() as rows,
        (folder / "sheet.csv").open("w", newline="") as sheet,
        (folder / "replies.jsonl").open("w") as replies,
    ):
        table = csv.writer(sheet)
        table.writerow(["question", "answer", "intuitive"])
        for row in map(json.loads, rows):
            table.writerow([row["question"], row["target"], row["intuitive"]])
            response = f"It is tempting to say {row['intuitive']}, but that is wrong. The answer is {row['target']}."
            print(json.dumps({"id": row["id"], "response": response}), file=replies)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=200_000, help="the larger size; the smaller is a tenth of it")
    n = parser.parse_args().n
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        small, large = study(n // 10, Path(one)), study(n, Path(other))
    for name, cost in large.items():
        ratio = cost.seconds / small[name].seconds
        print(f"{name}, {n:,}: {cost.seconds:.1f} s, {cost.peak_mb:.0f} MB, {ratio:.1f} times the time for a tenth")


if __name__ == "__main__":
    main()
