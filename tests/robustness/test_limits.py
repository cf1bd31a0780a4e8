"""Whole commands on inputs at and past the limits, each under a cap on memory and processor time."""

from pathlib import Path

import pytest

from tests.robustness.child import in_child
from tests.robustness.oversized import AT_THE_LIMIT, PAST_THE_LIMIT, capped

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("workspace")]

SECONDS = 30  # ten times what the slowest takes, and far less than a quadratic reader would


def endings(file, make, commands):
    data = make()
    Path(file).write_bytes(data if isinstance(data, bytes) else data.encode())
    for command in commands:
        ended = in_child(command.format(file), lambda: capped(file, SECONDS))
        assert "Traceback" not in ended.messages and "not enough memory" not in ended.messages, (command, ended)
        yield command, ended.status, ended.output + ended.messages


@pytest.mark.parametrize("name", AT_THE_LIMIT)
def test_at_the_limit_there_is_a_result(name):
    for command, status, text in endings(*AT_THE_LIMIT[name]):
        assert status in (0, 1) and text, (command, status, text[-500:])


@pytest.mark.parametrize("name", PAST_THE_LIMIT)
def test_past_the_limit_the_refusal_names_it(name):
    for command, status, text in endings(*PAST_THE_LIMIT[name]):
        assert status in (1, 2) and "the limit of" in text, (command, status, text[-500:])
