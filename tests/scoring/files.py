import json
from pathlib import Path

ROWS = [
    {"id": "moss", "question": "When is half the wall covered?", "target": "19 days", "intuitive": "10 days"},
    {"id": "mug", "question": "What does the mug cost?", "target": "$7", "intuitive": "$14"},
    {"id": "roof", "question": "Which is wet?", "choices": ["A pond", "A field", "A roof"], "target": "A"},
]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def write(path, records):
    Path(path).write_text(lines(records))


def read(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]
