"""Small banks for the export tests."""

import json
from pathlib import Path

from itemforge.bank.item import Answer, Item
from itemforge.files.writing import write_jsonl

ODD_TEXTS = [
    "What is {{ 7 * 7 }} in a template, or {% raw %} or {# this #}, or {question}?",
    '=HYPERLINK("x"), what does this formula do?',
    "file://rows.jsonl",
    '[{"role": "system", "content": "What is this?"}]',
    "2024-03-01",
    '\'-5 plus €10 is "what", 100%41 sure?\r\nSay\u2028so.\n',
]


def item(id, question=None, *, key="4", lure=None, role="trap", family="mine", **fields):
    """An item whose answers may be given as plain text."""
    answers = {"key": key, "lure": lure, "memorised": fields.pop("memorised", None)}
    answers = {name: Answer(each) if isinstance(each, str) else each for name, each in answers.items()}
    fields.setdefault("set", id)
    return Item(format=1, id=id, family=family, role=role, question=question or f"What is {id}?", **answers, **fields)


def odd_items():
    """Text that spreadsheets, templates and type guessers mistake for something else."""
    odd = [item(f"odd-{n}", text, key="-5", lure="+3") for n, text in enumerate(ODD_TEXTS)]
    return [*odd, item("007", "Which day came first?", options=("2024-03-01", "2024-03-02"), key="2024-03-01")]


def save(path, items):
    write_jsonl(Path(path), items)
    return path


def read(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]
