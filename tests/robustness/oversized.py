"""Inputs at and past the limits. Each is a file, what makes it, and the commands that read it ({} is the file)."""

import io
import json
import os
import resource
import zipfile
from pathlib import Path

from fuzz.sample import QUESTIONS, sample
from tests.importing.workbook import workbook
from tests.robustness.child import limit

MEMORY = 600_000_000  # on top of what the process has mapped already

BANK = (
    "validate {}",
    "show {}",
    "stats {}",
    "export {} --allow-errors --condition bare,cot-shuffled -o out.csv",
    "review assign {} --reviewers a,b -o round",
)
IMPORT = ("import {} -o out.jsonl",)
SCORE = ("score rows.jsonl {} -o out.jsonl",)
STORY = ("generate crt1 --story drum -o out.jsonl",)
CONDITIONS = ("conditions --conditions-file {}",)
ODD_RUNS = ("1 ", "a ", "(", "$1, ", "one hundred and ", "not 3 ", "1/2", " ", "\n", "*", "\\boxed{", "(A) or ", "é.")


def capped(stdin, seconds):
    mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    limit(resource.RLIMIT_AS, mapped + MEMORY)
    limit(resource.RLIMIT_CPU, seconds)
    limit(resource.RLIMIT_CORE, 0)
    os.dup2(os.open(stdin, os.O_RDONLY), 0)


def run_of(piece, length):
    return (piece * (length // len(piece) + 1))[:length]


def long_questions(length):
    pieces = (*ODD_RUNS[:8], *(f"{question} " for question in QUESTIONS))
    return [f"If {run_of(piece, length - 3 - len(q))}{q}" for piece, q in zip(pieces, QUESTIONS * 9, strict=False)]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def item(number=0, **fields):
    plain = {"format": 1, "id": f"q{number}", "family": f"crt{number % 3 + 1}", "role": "trap", "set": f"s{number}"}
    return plain | {"question": QUESTIONS[0], "key": {"text": "$3"}} | fields


def replies(length, pieces):
    ids = [json.loads(line)["id"] for line in sample()["rows.jsonl"].splitlines()]
    kinds = {name.partition("-")[0]: name for name in ids}
    asked = [kinds[kind] for kind in ("sunk", "crt1", "illusion")]
    return lines({"id": name, "response": run_of(p, length), "respondent": p} for name in asked for p in pieces)


def nested(depth):
    return "[" * depth + "]" * depth


def archive(members, old=None):
    """Each member is a piece and how often it repeats. Those of the archive `old` come along."""
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for name, (piece, times) in members.items():
            with new.open(name, "w") as stream:
                stream.writelines([piece] * times)
        for path in (old := zipfile.ZipFile(io.BytesIO(old))).namelist() if old else ():
            if path not in members:
                new.writestr(path, old.read(path))
    return data.getvalue()


def story(old, new):
    return sample()["stories/own.toml"].decode().replace(old, new)


def repeated_cells():
    cell = '<table:table-cell table:number-columns-repeated="16000" office:value-type="string"><text:p>a</text:p>'
    row = f'<table:table-row table:number-rows-repeated="6000">{cell}</table:table-cell></table:table-row>'
    files = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f'<office:body><table:table table:name="a">{row}</table:table></office:body>',
    }
    return archive({name: (text.encode(), 1) for name, text in files.items()})


def one_string_in_every_cell():
    cells = "".join(f'<row r="{n}"><c r="A{n}" t="s"><v>0</v></c></row>' for n in range(1, 50_000))
    members = {
        "xl/sharedStrings.xml": (f"<sst><si><t>{'x' * 100_000}</t></si></sst>".encode(), 1),
        "xl/worksheets/sheet1.xml": (f"<worksheet><sheetData>{cells}</sheetData></worksheet>".encode(), 1),
    }
    return archive(members, workbook(Items=[]))


_DIGITS = "9" * 100
_HUGE = [
    f"A cap and a pin cost ${_DIGITS} together. The cap costs $1 more than the pin. What does the pin cost?",
    f"If 4 clerks need {_DIGITS} hours to sort 4 sacks, how long do {_DIGITS} clerks need to sort 7 sacks?",
    f"A stain doubles in size every day. It covers a cloth in {_DIGITS} days. When does it cover 1/{_DIGITS} of it?",
    f"A stain grows by 0.{'0' * 98}1% every day. It covers a cloth in {_DIGITS} days. When does it cover half of it?",
]
_HUGE += [question.replace(_DIGITS, "9" * length) for length in (101, 5_000) for question in _HUGE]
_OPTIONS = [f"Choice number {n}" for n in range(5_000)]

AT_THE_LIMIT = {
    "long questions to solve": (
        "q.txt",
        lambda: "\n".join(q.replace("\n", "\t") for q in long_questions(20_000)),
        ("solve --json -",),
    ),
    "long questions to import": ("q.jsonl", lambda: lines({"question": q} for q in long_questions(20_000)), IMPORT),
    "long questions in a bank": (
        "b.jsonl",
        lambda: lines(item(n, question=q) for n, q in enumerate(long_questions(20_000))),
        BANK,
    ),
    "long numbers to solve": ("q.txt", lambda: "\n".join(_HUGE), ("solve --json -", *IMPORT)),
    "long numbers in a bank": (
        "b.jsonl",
        lambda: lines(item(n, question=q, key={"text": _DIGITS, "value": _DIGITS}) for n, q in enumerate(_HUGE)),
        BANK,
    ),
    "many options in a bank": ("b.jsonl", lambda: lines([item(options=_OPTIONS, key={"text": _OPTIONS[-1]})]), BANK),
    "many options that refer to others": (
        "b.jsonl",
        lambda: lines([item(options=[f"The first option, or {n}" for n in range(5_000)])]),
        BANK,
    ),
    "many numeric options": ("b.jsonl", lambda: lines([item(options=[f"${n}" for n in range(5_000)])]), BANK),
    "many options to import": (
        "q.jsonl",
        lambda: lines([{"question": "Which?", "options": _OPTIONS, "answer": _OPTIONS[-1]}]),
        IMPORT,
    ),
    "many options to score": (
        "r.jsonl",
        lambda: lines([{"id": "a", "target": "A", "choices": _OPTIONS, "response": ". ".join(_OPTIONS)}]),
        ("score {0} {0}",),
    ),
    "many columns": ("q.csv", lambda: f"question,answer{',x' * 20_000}\nWhy?,2{',1' * 20_000}\n", IMPORT),
    "many members of a set": (
        "b.jsonl",
        lambda: lines(item(n, set="s", question=f"What is {n}?") for n in range(3_000)),
        BANK,
    ),
    "open quotes": ("q.csv", lambda: "question,answer\n" + '"a,b\n"""\n' * 20_000, IMPORT),
    "groups of groups": (
        "c.toml",
        lambda: "[groups]\ng30 = ['cot']\n" + "".join(f"g{n} = ['g{n + 1}', 'g{n + 1}']\n" for n in range(30)),
        CONDITIONS,
    ),
    **{
        f"long replies of {piece!r}": (
            "r.jsonl",
            lambda piece=piece: replies(450_000 if len(json.dumps(piece)) < len(piece) + 4 else 250_000, [piece]),
            SCORE,
        )
        for piece in ODD_RUNS
    },
}

_BOMB = (b" " * 1_000_000, 501)
PAST_THE_LIMIT = {
    "question to solve": ("q.txt", lambda: "x" * 20_000 + "?", ("solve -", *IMPORT)),
    "question in a bank": ("b.jsonl", lambda: lines([item(question="x" * 20_001)]), BANK[:3]),
    "line": (
        "b.jsonl",
        lambda: lines([item(rationale="x" * 30_000_000)]),
        (*BANK[:3], *IMPORT, "report {}", "score {} replies/own.jsonl", "review merge {}", "solve -"),
    ),
    "row": ("q.csv", lambda: "id,question,response\n1,Why?," + "x" * 30_000_000, (*IMPORT, *SCORE)),
    "reply": ("r.jsonl", lambda: replies(500_001, ["x"]), SCORE),
    "nesting in a line": (
        "b.jsonl",
        lambda: lines([item(extra={"a": "?"})]).replace('"?"', nested(100_000)),
        (*BANK[:3], *IMPORT, *SCORE, "report {}", "review merge {}"),
    ),
    "nesting in a document": ("q.json", lambda: f'{{"results":\n{nested(100_000)}}}', (*IMPORT, *SCORE)),
    "nesting in a manifest": ("release/release.json", lambda: nested(33), ("release verify release",)),
    "nesting in TOML": ("c.toml", lambda: f"a = {nested(33)}", CONDITIONS),
    "nesting past the stack": ("itemforge.toml", lambda: f"a = {nested(100_000)}", ("validate items",)),
    "dotted key": ("stories/own.toml", lambda: "a" + ' . "a"' * 100_000 + " = 1", STORY),
    "chain of bases": (
        "c.toml",
        lambda: "".join(f"conditions.c{n}.base = 'c{n + 1}'\n" for n in range(3_000)),
        CONDITIONS,
    ),
    "chain of groups": ("c.toml", lambda: "".join(f"groups.g{n} = ['g{n + 1}']\n" for n in range(3_000)), CONDITIONS),
    "TOML file": ("c.toml", lambda: "#" * 5_000_001, CONDITIONS),
    "number in TOML": ("stories/own.toml", lambda: story("to = 70", f"to = {_DIGITS}9"), STORY),
    "word of a story": ("stories/own.toml", lambda: story('"drum"', f'"{"x" * 30_000}"'), STORY),
    "slots of a story": ("stories/own.toml", lambda: story("At a stall", "{large}" * 100_000), STORY),
    "text of a story": ("stories/own.toml", lambda: story("At a stall", "So " * 7_000), STORY),
    "workbook": (
        "q.xlsx",
        lambda: archive({"xl/sharedStrings.xml": _BOMB}, workbook(Items=[["question"]])),
        (*IMPORT, *SCORE),
    ),
    "far cell": ("q.xlsx", lambda: workbook(Items={1: ["question"], 1_000_000: [None] * 16_000 + ["x"]}), IMPORT),
    "shared string": ("q.xlsx", one_string_in_every_cell, IMPORT),
    "repeated cells": ("q.ods", repeated_cells, IMPORT),
    "orders of options": (
        "b.jsonl",
        lambda: lines([item(options=_OPTIONS)]),
        ("export {} --allow-errors --condition choice-all-orders",),
    ),
    "log archive": ("r.eval", lambda: archive({"header.json": _BOMB}), SCORE),
}
