"""Timing whole processes."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

ITEMFORGE = [sys.executable, "-m", "itemforge"]

Command = Sequence[str | Path]


class Cost(NamedTuple):
    seconds: float
    peak_mb: float  # of the largest process
    cpu_seconds: float  # with those of its workers


def measure(command: Command, *, cwd: Path | None = None) -> Cost:
    """A command that fails is an error, not a fast result."""
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        messages = process.stderr.read() if process.stderr else b""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{messages.decode()[-2000:]}")
    peak_mb = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - start, peak_mb, usage.ru_utime + usage.ru_stime)
