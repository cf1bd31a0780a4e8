"""Running a command in a forked process, which starts at once and may be limited, signalled or killed."""

import ctypes
import os
import resource
import sys
import tempfile
import traceback
from pathlib import Path
from typing import NamedTuple

from itemforge.cli import main


class Ended(NamedTuple):
    status: int  # negative for a signal
    output: str
    messages: str


class Child:
    """`work` is a command line, or a function. `prepare` runs first, in the child."""

    def __init__(self, work, prepare=lambda: None):
        self._files = [tempfile.TemporaryFile() for _ in range(2)]  # noqa: SIM115
        self.pid = os.fork()
        if not self.pid:
            os._exit(self._serve(work, prepare))

    def _serve(self, work, prepare):
        status = 1
        try:
            for descriptor, file in enumerate(self._files, 1):
                os.dup2(file.fileno(), descriptor)
            prepare()
            sys.stdin = open(0, closefd=False)  # noqa: SIM115
            sys.stdout = open(1, "w", closefd=False)  # noqa: SIM115
            sys.stderr = sys.__stderr__ = open(2, "w", closefd=False)  # noqa: SIM115
            sys.argv = ["itemforge", *work.split()] if isinstance(work, str) else []
            main() if isinstance(work, str) else work()
            status = 0
        except SystemExit as end:
            status = end.code or 0
        except BaseException:
            traceback.print_exc()
        try:
            sys.stderr.flush()
            sys.stdout.flush()
        except OSError:
            status = 120  # as Python's own exit does
        return status

    def wait(self):
        status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        texts = []
        for file in self._files:
            with file:
                file.seek(0)
                texts.append(file.read().decode(errors="replace"))
        return Ended(status, *texts)


def in_child(work, prepare=lambda: None):
    return Child(work, prepare).wait()


def limit(kind, most):
    resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


def obey_permissions():
    """Root gives up its capabilities, and with them the right to ignore a file's mode."""
    if os.geteuid() == 0:
        assert ctypes.CDLL(None).capset((ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()) == 0


def files_here():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}
