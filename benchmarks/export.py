"""The time and memory that exporting a large bank takes, validation included."""

import argparse
import tempfile
from pathlib import Path

from benchmarks._timing import ITEMFORGE, measure

EXPORTS = [("jsonl", "bare"), ("csv", "bare"), ("jsonl", "few-shot-2")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=200_000, help="how many items")
    count = parser.parse_args().n
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        measure([*ITEMFORGE, "generate", "crt1", "-n", str(count), "-o", "items/bank.jsonl"], cwd=folder)
        for to, condition in EXPORTS:
            flags = ["--to", to, "--condition", condition, "-o", "export", "--force"]
            cost = measure([*ITEMFORGE, "export", "items", *flags], cwd=folder)
            print(f"{count:,} items, {condition} to {to}: {cost.seconds:.1f} s, {cost.peak_mb:.0f} MB")


if __name__ == "__main__":
    main()
