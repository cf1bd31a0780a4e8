"""How soon the next question shows after a verdict, in a small and a large packet; and what status costs.

    python -m benchmarks.review [--verdicts 60] [--bank 200000]

The real program runs in a pseudo-terminal of 80×24. The clock runs from the verdict's key until the last line of the
next question's form has been sent to the terminal, so it includes the write to disk.
"""

import argparse
import os
import pty
import select
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

from benchmarks._timing import ITEMFORGE
from itemforge.authoring.review.assign import deliver, plan
from itemforge.authoring.review.merge import merge_file
from itemforge.authoring.review.selection import Selection
from itemforge.authoring.review.session import Session
from itemforge.authoring.review_log.decisions import Decisions
from itemforge.authoring.review_log.records import Records
from itemforge.bank.item import Answer, Item
from itemforge.bank.workspace import Workspace
from itemforge.files.writing import write_jsonl


def items(count: int) -> list[Item]:
    """Open questions and longer ones with options, in turn."""
    made = []
    for n in range(count):
        text = f"A depot holds {n} crates, and one more arrives. " + "Nothing else comes or goes. " * (n % 2 * 10)
        options = tuple(f"{n + k} crates" for k in (1, 2, 3)) if n % 2 else ()
        question, key = text + "How many are there?", Answer(f"{n + 1} crates")
        made.append(
            Item(
                format=1,
                id=f"q{n}",
                family="own",
                role="trap",
                set=f"q{n}",
                question=question,
                options=options,
                key=key,
            )
        )
    return made


def packet_of(root: Path, bank: list[Item], limit: int | None = None) -> Path:
    file = root / "items" / "bank.jsonl"
    write_jsonl(file, bank)
    return deliver(plan([file], ["ann"], Selection(limit=limit), per_item=1, checks=0), Workspace(root), root / "out")[
        0
    ]


def timings(packet: Path, verdicts: int) -> Iterator[float]:
    """Seconds until the first screen, and then until each next question."""
    questions = Session.open(packet).packet.questions
    terminal, its_side = pty.openpty()

    def seconds_until(keys: bytes, *words: bytes) -> float:
        start, shown = time.perf_counter(), b""
        os.write(terminal, keys)
        while not all(word in shown for word in words):
            if not select.select([terminal], [], [], 60)[0]:
                raise SystemExit(f"The screen never showed {words}.")
            shown += os.read(terminal, 65536)
        taken = time.perf_counter() - start
        while select.select([terminal], [], [], 0.1)[0]:  # a person does not type during a redraw
            os.read(terminal, 65536)
        return taken

    environment = os.environ | {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}
    command = [*ITEMFORGE, "review", "open", str(packet)]
    with subprocess.Popen(command, stdin=its_side, stdout=its_side, stderr=its_side, env=environment) as process:
        try:
            yield seconds_until(b"", b"Close")
            seconds_until(b"\r", b"How sure")
            for place in range(verdicts):
                seconds_until(b"1s" if questions[place].options else b"1\rs", b"Answer locked")
                start = " ".join(questions[place + 1].question.split()[:5]).encode()
                yield seconds_until(b"a", start, b"How sure")
        finally:
            process.kill()


def status_seconds(root: Path, size: int) -> float:
    """Reading the logs and asking for every item's status, where 200 have been reviewed."""
    bank = items(size)
    session = Session.open(packet_of(root, bank, 200))
    for _ in range(session.total):
        session.lock("?", "guess")
        session.judge("reject", ["unclear"])
    merge_file(session.log, Records(Workspace(root)))
    start = time.perf_counter()
    decisions = Decisions(Workspace(root))
    rejected = sum(decisions.status(item) == "rejected" for item in bank)
    if rejected != session.total:
        raise SystemExit(f"{rejected} items are rejected, not {session.total}.")
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--verdicts", type=int, choices=range(2, 100), default=60, metavar="2..99")
    parser.add_argument("--bank", type=int, default=200_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sizes = (100, 10_000)
        runs = [timings(packet_of(Path(folder, str(size)), items(size)), options.verdicts) for size in sizes]
        turns = list(zip(*runs, strict=True))  # in turns, so that other load on the machine falls on both alike
        for size, (opening, *rest) in zip(sizes, zip(*turns, strict=True), strict=True):
            times = [1000 * taken for taken in rest]
            print(
                f"packet of {size:>6,}: opens in {opening:.2f} s; next question in {median(times):.1f} ms "
                f"(median), {quantiles(times, n=20, method='inclusive')[-1]:.1f} ms (95th percentile)"
            )
        seconds = status_seconds(Path(folder, "large"), options.bank)
        print(f"status of {options.bank:,} items, 200 of them reviewed: {seconds:.3f} s")


if __name__ == "__main__":
    main()
