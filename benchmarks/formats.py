"""Importing and validating published item files, and the cost of importing a large one.

python -m benchmarks.formats --data DIR [--rows 200000]

DIR holds formats/, a folder of item files, and cases/. Every error that validation finds is printed, to be judged.
"""

import argparse
import csv
import json
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks._timing import ITEMFORGE, measure


def large_rows(count: int) -> Iterator[dict[str, str]]:
    for n in range(count):
        question = f"A depot holds {n + 40} crates and sends {n % 37 + 2} away by rail. How many stay in the depot?"
        left = n + 38 - n % 37
        options = {label: str(left + (place - n) % 4) for place, label in enumerate("ABCD")}
        yield {"question": question, **options, "answer": "ABCD"[n % 4], "topic": "subtraction"}


def write_large(file: Path, count: int) -> None:
    rows = large_rows(count)
    with file.open("w", newline="", encoding="utf-8") as stream:
        if file.suffix == ".csv":
            writer = csv.DictWriter(stream, next(large_rows(1)))
            writer.writeheader()
            writer.writerows(rows)
        elif file.suffix == ".jsonl":
            stream.writelines(json.dumps(row) + "\n" for row in rows)
        else:
            stream.writelines(("," if n else "[") + json.dumps(row, indent=1) for n, row in enumerate(rows))
            stream.write("]")


def time_large(folder: Path, rows: int) -> None:
    for suffix in (".csv", ".jsonl", ".json"):
        for count in (rows // 10, rows):
            write_large(file := folder / f"large{suffix}", count)
            cost = measure([*ITEMFORGE, "import", file, "-o", folder / "bank.jsonl", "--force"])
            print(f"import {count:>7,} rows of {suffix:<6} {cost.seconds:6.1f} s {cost.peak_mb:5.0f} MB")
    cost = measure([*ITEMFORGE, "validate", folder / "bank.jsonl", "--format", "json"])
    print(f"validate those {rows:,} items: {cost.seconds:.1f} s, {cost.peak_mb:.0f} MB")


def check(file: Path, bank: Path) -> None:
    # Imported here, so that this process is small while it measures its children.
    from itemforge.authoring.importing.run import import_file
    from itemforge.authoring.validation.run import validate_files
    from itemforge.bank.files import read_items

    result = import_file(file, bank, force=True)
    items = [placed.item for placed in read_items([bank])]
    report = validate_files([bank]).report
    keyed = sum(item.position(item.key) is not None if item.options else item.key is not None for item in items)
    warnings = ", ".join(f"{n} {rule}" for rule, n in Counter(found.rule for found in report.warnings).most_common())
    print(
        f"{file.name}: {result.items:,} items, {len(result.unread)} rows unread, {keyed:,} keyed, "
        f"{sum(bool(item.options) for item in items):,} with options, {report.proved} proved; warnings: {warnings or 0}"
    )
    for error in report.errors:
        print(f"    item {error.line}: {error.rule}: {error.message} | {error.excerpt}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--rows", type=int, default=200_000, help="0 leaves the large files out")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        if arguments.rows:
            time_large(Path(name), arguments.rows)
        for file in [*sorted(arguments.data.glob("formats/*")), *sorted(arguments.data.glob("cases/*.csv"))]:
            check(file, Path(name) / "bank.jsonl")


if __name__ == "__main__":
    main()
