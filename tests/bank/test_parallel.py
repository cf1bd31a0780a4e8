import multiprocessing
import os
import sys

import pytest

from itemforge.errors import ItemforgeError
from itemforge.files import parallel

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux"),
    pytest.mark.filterwarnings("ignore:.*multi-threaded"),
]


@pytest.fixture(autouse=True)
def _two_cores(monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 2)


def test_results_come_in_order_from_other_processes():
    results = list(parallel.ordered_map(lambda n: (n * n, os.getpid()), range(7)))
    assert [square for square, _ in results] == [0, 1, 4, 9, 16, 25, 36]
    assert len({pid for _, pid in results} - {os.getpid()}) == 2


def test_tasks_taken_in_turn_alternate_between_the_workers():
    pids = list(parallel.ordered_map(lambda n: os.getpid(), range(200), in_turn=True))
    assert pids == pids[:2] * 100 and pids[0] != pids[1]


def test_a_free_worker_does_not_wait_for_a_busy_one():
    last_is_done = multiprocessing.Event()

    def work(n):
        if n == 500:
            last_is_done.set()
        return n if n or last_is_done.wait(30) else None

    assert list(parallel.ordered_map(work, range(501))) == list(range(501))


def test_a_workers_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(parallel.ordered_map(lambda n: 1 / n, [2, 1, 0]))


def test_a_worker_that_dies_is_an_error_not_a_short_result():
    with pytest.raises(ItemforgeError, match="worker process was ended"):
        list(parallel.ordered_map(lambda n: os._exit(1) if n == 2 else n, range(4)))
