"""JSON Lines, whatever the file is called."""

from collections.abc import Iterator
from itertools import islice

from itemforge.authoring.importing.formats._json_values import record_from
from itemforge.authoring.importing.formats._nested import one_question_each
from itemforge.authoring.importing.importer import Importer, Request, Source
from itemforge.files.decoding import TextFile

_SAMPLE_LINES = 6


def _fit(request: Request) -> int:
    lines = [(line or "{}").strip() for _, line in islice(_filled(TextFile(request.path)), _SAMPLE_LINES)]
    is_named = request.path.suffix.lower() in (".jsonl", ".ndjson")
    whole = [line[0] in ('{["' if is_named else "{") and not record_from(0, line).problem for line in lines]
    # A document with a record a line has a whole one too: its last, which no comma follows.
    if len(lines) > 1 and (whole[0] or sum(whole) > 1 or (is_named and lines[0][0] == "{" and whole[1])):
        return 3
    return 2 if is_named and lines and len(lines[0]) > 1 and lines[0][0] == "{" and not whole[0] else 0


def _read(request: Request) -> Source:
    file = TextFile(request.path)
    return Source(
        one_question_each(record_from(*line) for line in _filled(file)), lambda: f"JSON Lines ({file.encoding})"
    )


def _filled(file: TextFile) -> Iterator[tuple[int, str | None]]:
    return ((number, line) for number, line in enumerate(file.lines(), 1) if line is None or line.strip())


IMPORTER = Importer(_read, _fit)
