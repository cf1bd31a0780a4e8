"""The real program in a real terminal, killed without warning."""

import os
import pty
import re
import select
import subprocess
import sys
import time
from random import Random

import pytest

from itemforge.authoring.review.session import Session
from tests.review.study import Study, simple

PATIENCE = 120


def read_until(terminal, words):
    shown, deadline = b"", time.monotonic() + PATIENCE
    while words not in shown:
        assert select.select([terminal], [], [], max(0, deadline - time.monotonic()))[0], shown
        shown += os.read(terminal, 65536)
    return shown


def work_until_killed(packet, random):
    """The highest count of verdicts that the screen confirmed."""
    terminal, its_side = pty.openpty()
    command = [sys.executable, "-m", "itemforge", "review", "open", packet]
    environment = os.environ | {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}
    with subprocess.Popen(command, stdin=its_side, stdout=its_side, stderr=its_side, env=environment) as process:
        try:
            read_until(terminal, b"Close")
            os.write(terminal, b"\r")
            shown = read_until(terminal, b" of 999 done")
            if Session.open(packet).solve:  # the last kill came between an answer and its verdict
                os.write(terminal, b"a")
            end = time.monotonic() + random.uniform(0.02, 0.6)
            while time.monotonic() < end:
                os.write(terminal, b"1sa")  # answer, lock, accept
                time.sleep(random.uniform(0, 0.06))
                while select.select([terminal], [], [], 0)[0]:
                    shown += os.read(terminal, 65536)
        finally:
            process.kill()
    while select.select([terminal], [], [], 0)[0]:
        shown += os.read(terminal, 65536)
    os.close(terminal)
    os.close(its_side)
    assert b"itemforge" not in shown
    return max(map(int, re.findall(rb" (\d+) of 999 done", shown)))


@pytest.mark.slow
def test_fifty_kills_lose_no_confirmed_verdict(tmp_path):
    study = Study(tmp_path, [simple(n, options=(str(n + 1), str(n + 100))) for n in range(999)])
    (packet,) = study.assign("ann", per_item=1)
    random, kept = Random(0), {}
    for _ in range(50):
        confirmed = work_until_killed(packet, random)
        session = Session.open(packet)
        assert session.done >= confirmed >= len(kept)
        assert kept.items() <= session.progress.verdicts.items()
        kept = session.progress.verdicts
    assert len(kept) >= 25
    assert study.merge(session.log).new_verdicts == len(kept)
