"""JSON records that hold several questions, as the sets about passages do."""

from collections.abc import Iterable, Iterator
from typing import Any

from itemforge.authoring.importing.importer import Record

_HOLDERS = ("paragraphs", "qas", "qa_pairs", "questions")
_OWN = ("question", "query", "input", "prompt")


def one_question_each(records: Iterable[Record]) -> Iterator[Record]:
    """Each question takes the fields around it, such as its passage."""
    for record in records:
        for fields in _questions(record.fields):
            yield record if fields is record.fields else Record(record.line, fields)


def _questions(fields: dict[str, Any]) -> Iterator[dict[str, Any]]:
    holder = next((name for name in _HOLDERS if name in fields), "")
    held = fields.get(holder)
    if not isinstance(held, list) or not held or any(name in fields for name in _OWN):
        yield fields
    elif all(isinstance(part, dict) for part in held):
        around = _around(fields, holder)
        for part in held:
            yield from _questions(around | part)
    elif holder == "questions" and all(isinstance(part, str) for part in held):
        yield from _from_parallel_lists(fields, len(held))
    else:
        yield fields


def _around(fields: dict[str, Any], holder: str) -> dict[str, Any]:
    around = {name: value for name, value in fields.items() if name != holder}
    if "id" in around:  # it is the passage's, and each question may have its own under another name
        around["passage_id"] = around.pop("id")
    return around


def _from_parallel_lists(fields: dict[str, Any], count: int) -> Iterator[dict[str, Any]]:
    parallel = [name for name, value in fields.items() if isinstance(value, list) and len(value) == count]
    # One list of plain options is shared by all the questions, however many those are.
    parallel = [name for name in parallel if name not in ("options", "choices") or isinstance(fields[name][0], list)]
    for place in range(count):
        yield fields | {name: fields[name][place] for name in parallel}
