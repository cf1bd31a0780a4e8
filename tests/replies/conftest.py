from pathlib import Path

import pytest

from itemforge.evaluation.replies.detect import read_replies
from itemforge.evaluation.scoring.rows import ExportedRows
from tests.scoring.files import write

MUG = "A teapot and a mug cost $34. The teapot costs $20 more. What does the mug cost?"
HENS = "All but 2 of the farmer's 5 hens ran off. How many are left?"
ROWS = [
    {"id": "mug", "question": MUG, "input": f"Question: {MUG}\nAnswer:", "target": "$7"},
    {"id": "hens", "question": HENS, "input": f"{HENS}\n(A) 2\n(B) 3\n(C) 1", "choices": list("231"), "target": "A"},
    {"id": "wet", "question": "Which is wet?", "choices": ["A pond", "A field", "Tom & Jo"], "target": "A"},
]


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Saves a file, and reads it against ROWS. `read.said` holds the notices."""
    monkeypatch.chdir(tmp_path)
    write("rows.jsonl", ROWS)

    def replies(text, name="answers.csv", codes=""):
        if text is not None:
            Path(name).write_text(text.replace("MUG", MUG).replace("HENS", HENS), encoding="utf-8")
        return list(read_replies(Path(name), ExportedRows(Path("rows.jsonl")), replies.said.append, codes))

    replies.said = []
    return replies
