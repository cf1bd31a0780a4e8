import re
import subprocess
import sys

import pytest

from tests.robustness.patterns import ROOT, worst_text

pytestmark = pytest.mark.slow


def test_no_pattern_is_worse_than_linear():
    # A new process, since patterns are found as their modules are imported.
    command = [sys.executable, "-m", "tests.robustness.patterns"]
    *slow, total = subprocess.check_output(command, cwd=ROOT.parent, text=True).splitlines()
    assert slow == []
    assert int(total.split()[0]) >= sum(path.read_text().count("re.compile(") for path in ROOT.rglob("*.py"))


@pytest.mark.parametrize(
    ("pattern", "method", "is_slow"),
    [
        (r"\s+$", "finditer", True),
        (r"x(?:a|a)+y", "match", True),
        (r"\s+$", "match", False),
        (r"\bcorrect\b.* index$", "finditer", True),
    ],
)
def test_the_search_tells_slow_patterns_from_quick_ones(pattern, method, is_slow):
    assert bool(worst_text(re.compile(pattern), method)) == is_slow
