"""The time, memory and size of a report on 20,000 and on 200,000 replies.

Simulated models answer the shipped bank under three conditions, with as many repeats as it takes. Every reply has a
text of full length. `--keep DIR` leaves the scores and the pages there, to be looked at.
"""

import argparse
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks._timing import ITEMFORGE, measure
from itemforge.bank.item import letter
from itemforge.evaluation.export import export
from itemforge.evaluation.row import Row
from itemforge.evaluation.scoring.rows import read_rows
from itemforge.evaluation.scoring.scored import Scored
from itemforge.files.writing import write_jsonl

BANK = Path(__file__).parent.parent / "items"
CONDITIONS = {"direct": 1.0, "cot": 0.6, "rot": 0.35}  # and how much of a model's bias each leaves
_COPIED = [name for name in Scored.__struct_fields__ if name in Row.__struct_fields__ and name != "format"]
_WORKING = "Let me set out what is given and what is asked, and then work through it one step at a time… " * 3


def simulated(row: Row, model: str, bias: float, draw: Random, **fields: object) -> Scored:
    """One reply of a model that follows the lure or the pull with a chance of about `bias`."""
    follows = draw.random() < bias * Random(row.family).uniform(0.2, 1.4) * Random(row.story).uniform(0.6, 1.4)
    if not row.pull:
        outcome = "intuitive" if follows and row.intuitive else "correct" if draw.random() < 0.93 else "atypical"
        answer = {"intuitive": row.intuitive, "correct": row.target}.get(outcome, str(draw.randrange(1000)))
    elif row.choices:
        outcome, answer = "answered", row.pull if follows else letter(draw.randrange(len(row.choices)))
    else:
        outcome, answer = "answered", str(draw.randint(3, 5) + follows * (2 if row.pull == "higher" else -2))
    copied = {name: getattr(row, name) for name in _COPIED}
    text = f"{_WORKING}The answer is {answer}."
    return Scored(**copied, outcome=outcome, extracted=answer, model=model, excerpt=text, **fields)


def replies(rows: Sequence[Row], models: int) -> Iterator[Scored]:
    draw = Random(0)
    for repeat in count(1):
        for row in rows:
            for model in range(models):
                bias = (0.15 + 0.6 * model / models) * CONDITIONS[row.condition]
                yield simulated(row, f"model-{model + 1}", bias, draw, repeat=repeat)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.report", description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[20_000, 200_000])
    parser.add_argument("--models", type=int, default=8)
    parser.add_argument("--keep", type=Path, metavar="DIR")
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        export([BANK], folder / "rows.jsonl", conditions=list(CONDITIONS), force=True)
        rows = [row for _, row in read_rows(folder / "rows.jsonl")]
        rows.sort(key=lambda row: Random(row.set).random())  # so that the smaller study has every family too
        seconds = []
        for size in args.sizes:
            scores, page = folder / f"scores-{size}.jsonl", folder / f"report-{size}.html"
            write_jsonl(scores, islice(replies(rows, args.models), size), force=True)
            cost = measure([*ITEMFORGE, "report", scores, "-o", page, "--tables", folder / "tables", "--force"])
            seconds.append(cost.seconds)
            print(
                f"{size:>9,} replies: {cost.seconds:5.1f} s ({cost.seconds / seconds[0]:.1f} times the first), "
                f"{cost.peak_mb:4.0f} MB of memory, a page of {page.stat().st_size / 1e6:.1f} MB"
            )


if __name__ == "__main__":
    main()
