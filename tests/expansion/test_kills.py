import json
import random
import subprocess
import sys
import threading
import time
from collections import Counter

import pytest

from itemforge.generators.registry import family_names
from tests.expansion.scripted import bank, capable
from tests.llm.server import serving

KILLS, CONCURRENCY = 20, 4


@pytest.mark.slow
def test_killed_twenty_times_it_ends_whole_and_pays_only_for_what_was_in_flight(run, tmp_path):
    run("init", ".", "--seeds-only")
    chance, reached, kill_at = random.Random(1), threading.Event(), [0]

    def script(asked):
        if asked.number >= kill_at[0]:
            reached.set()
        return capable(asked)

    with serving(script) as server:
        command = [sys.executable, "-m", "itemforge", "expand", "items/bias", "--base-url", server.url]
        command += ["--concurrency", str(CONCURRENCY)]
        for _ in range(KILLS):
            kill_at[0] = len(server.asked) + chance.randint(1, 40)
            reached.clear()
            with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as process:
                assert reached.wait(120)
                time.sleep(chance.uniform(0, 0.05))
                process.kill()
            assert process.returncode < 0
        subprocess.run(command, cwd=tmp_path, check=True)
    assert Counter(item.family for item in bank() if item.role == "trap" and item.key) == dict.fromkeys(
        family_names("bias"), 16
    )
    run("validate", "items", "--strict")
    sent = Counter(json.dumps(asked.body) for asked in server.asked)
    assert len(sent) == 2 * 348
    assert sent.total() - len(sent) <= KILLS * CONCURRENCY
    events = [json.loads(line)["event"] for line in (tmp_path / "runs/drafts.jsonl").read_text().splitlines()]
    assert Counter(events) == {"asked": 348, "kept": 348}
