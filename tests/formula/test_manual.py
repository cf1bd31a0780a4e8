import re
from pathlib import Path

from itemforge.formula import solve

MANUAL = Path(__file__).parents[2] / "docs" / "formulas.md"


def test_each_example_gives_what_its_table_says():
    rows = re.findall(r"\| `([^`]+)` \| ([-\d./]+|[a-z ]+\d?) \|$", MANUAL.read_text(encoding="utf-8"), re.MULTILINE)
    assert len(rows) >= 30
    assert [(text, solve(text.replace("\\|", "|")).answer or "several answers") for text, _ in rows] == rows
