"""Plain text with a question a line. Lines that begin `A.` or `Answer:` belong to the question above them."""

import re
from collections.abc import Iterator

from itemforge.authoring.importing.importer import Importer, Record, Request, Source
from itemforge.bank.decoding import TextFile
from itemforge.bank.item import letter

_LONGEST_HEADING = 20  # such as "Questions:"
_NUMBERING = re.compile(r"(?:(?:Q|Question )?\d{1,6}[.):]|Q:|Question:|[-*•])\s+")
_OPTION = re.compile(r"\(?([A-Za-z])[.)]\s")
_ANSWER = re.compile(r"(answer|correct(?: answer)?|key|intuitive(?: answer)?|lure) ?:\s*(.*)", re.IGNORECASE)


def _read(request: Request) -> Source:
    file = TextFile(request.path)
    return Source(_records(file, request), lambda: f"text with a question a line ({file.encoding})")


def _records(file: TextFile, request: Request) -> Iterator[Record]:
    record, options = None, 0
    for number, line in enumerate(file.lines(), 1):
        if line is not None and not (line := line.strip()):
            continue
        if record is None and line and len(line) < _LONGEST_HEADING and request.knows(line):
            continue
        if record and line and not record.problem:
            if (answer := _ANSWER.match(line)) and answer[1].lower() not in record.fields:
                record.fields[answer[1].lower()] = answer[2]
                continue
            if (option := _OPTION.match(line)) and option[1].upper() == letter(options):
                record.fields["question"] += f"\n{line}"
                options += 1
                continue
        if record:
            yield record
        record, options = _start(number, line), 0
    if record:
        yield record


def _start(number: int, line: str | None) -> Record:
    if line is None:
        return Record(number, {}, "The line is over the limit of 1 MB. Keep one question a line.")
    numbering = _NUMBERING.match(line)
    return Record(number, {"question": line[numbering.end() :] if numbering else line})


IMPORTER = Importer(lambda request: 1, _read)
