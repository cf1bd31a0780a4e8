"""Standard streams that are closed, full or narrow."""

import io
import os
import sys


class _Messages(io.FileIO):
    """Where nobody is left to read the messages, the work still goes on to its end."""

    def write(self, data: bytes) -> int:  # type: ignore[override]
        try:
            return super().write(data) or len(data)
        except OSError:
            return len(data)


def prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed, as by >&-
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    if (own := sys.__stderr__) and own is sys.stderr and not own.isatty():
        raw = _Messages(own.fileno(), "w", closefd=False)
        sys.stderr = io.TextIOWrapper(io.BufferedWriter(raw), own.encoding, line_buffering=True)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a narrow locale must not turn "€" into a crash
            stream.reconfigure(errors="backslashreplace")


def settle_output() -> None:
    """Python flushes standard output as it exits. Where that would fail, give it somewhere else to write."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
