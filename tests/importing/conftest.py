import json
from pathlib import Path

import pytest

from itemforge.authoring.validation.run import validate_files
from itemforge.bank.files import read_items


@pytest.fixture
def imported(run):
    """Imports text, bytes, or a list of records as JSON Lines. Gives the items, and keeps the messages in `said`."""

    def invoke(content, *flags, name=None, status=0):
        if isinstance(content, list):
            content, name = "".join(json.dumps(record) + "\n" for record in content), name or "in.jsonl"
        file, bank = Path(name or "in.csv"), Path("bank.jsonl")
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        bank.unlink(missing_ok=True)
        invoke.said = run("import", file, "-o", bank, *flags, status=status).stderr
        return [placed.item for placed in read_items([bank])] if bank.exists() else []

    return invoke


@pytest.fixture
def faults(run):
    """The errors in the bank just imported, as (line, rule)."""

    def invoke():
        return [(error.line, error.rule) for error in validate_files([Path("bank.jsonl")]).report.errors]

    return invoke
