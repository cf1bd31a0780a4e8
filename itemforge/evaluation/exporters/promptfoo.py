"""A configuration for promptfoo.

promptfoo takes a variable for a template, or for a file to load if it starts with `file://`. So the characters that
could mean either are percent-encoded in the tests, and a filter restores them as the very last step.
"""

import re
from collections.abc import Iterable

import msgspec

from itemforge.evaluation.exporters import Exporter, Job
from itemforge.evaluation.exporters._folder import IMPORT_GRADE, export_folder, quoted, saving_rows, write_texts
from itemforge.evaluation.row import Row

_MEANINGFUL = re.compile(r"[%{}]|(?<=^file):|(?<=^package):|\n\Z")

_CONFIG = """\
# Written by `itemforge export`. Name a model with `promptfoo eval -r PROVIDER`, or list some under `providers`.
description: itemforge
prompts:
  - '[{"role": "user", "content": {{ input | restore | dump }} }]'
providers: []
nunjucksFilters:
  restore: restore.cjs
defaultTest:
  assert:
    - type: python
      value: file://outcomes.py
tests: file://tests.jsonl
"""

_RESTORE = """\
// Undoes the percent-encoding that keeps an item's text from being read as a template.
module.exports = (text) => decodeURIComponent(text);
"""

_OUTCOMES = f'''\
"""promptfoo's assertion, written by `itemforge export`. PROMPTFOO_PYTHON chooses the Python that runs it."""

import json
import sys
from urllib.parse import unquote

{IMPORT_GRADE}

def get_assert(output, context):
    row = json.loads(unquote(context["test"]["metadata"]["row"]))
    values, extracted = grade(row, output if isinstance(output, str) else json.dumps(output))
    if row["pull"]:  # no answer is wrong, so it fails only where none can be read
        read = values["answered"]
        reason = f"answered: {{extracted}}" if read else "no single answer could be read"
        return {{"pass": bool(read), "score": read, "reason": reason, "namedScores": values}}
    outcome = max(values, key=values.get).replace("accuracy", "correct")
    correct = values["accuracy"]
    return {{"pass": bool(correct), "score": correct, "reason": f"{{outcome}}: {{extracted}}", "namedScores": values}}
'''


def _write(rows: Iterable[Row], job: Job) -> str:
    with export_folder(job) as folder:
        with (folder / "tests.jsonl").open("wb") as tests:
            scored = (row for row in saving_rows(rows, folder) if row.is_scored)
            tests.writelines(msgspec.json.encode(_test(row)) + b"\n" for row in scored)
        write_texts(folder, {"promptfooconfig.yaml": _CONFIG, "restore.cjs": _RESTORE, "outcomes.py": _OUTCOMES})
    return (
        f"  promptfoo eval -c {quoted(job.output / 'promptfooconfig.yaml')} -r PROVIDER -o log.json\n"
        f"  itemforge score {quoted(job.output)} log.json -o scores.jsonl"
    )


def _test(row: Row) -> dict[str, object]:
    whole = _inert(msgspec.json.encode(row).decode())
    metadata = {"id": row.id, "condition": row.condition, "role": row.role, "row": whole}
    return {"vars": {"input": _inert(row.input)}, "metadata": metadata}


def _inert(text: str) -> str:
    return _MEANINGFUL.sub(lambda match: f"%{ord(match[0]):02X}", text)


EXPORTER = Exporter(_write, "folder")
