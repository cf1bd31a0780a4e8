"""A typed quiz, in plain text or Markdown: a question a line, a paragraph or a number, with options and answer below.

Every line must be a question, a part of one or a heading. Any other stops the import, or it would become an item.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

from itemforge.authoring.importing.formats._answer_keys import Part, matched, parts_of
from itemforge.authoring.importing.formats._quiz_block import OPTIONS_HEADING, Block, StrayLine
from itemforge.authoring.importing.formats._quiz_lines import FIELD, NUMBERING, OPTION, Line, asks
from itemforge.authoring.importing.importer import Importer, Record, Request, Source
from itemforge.errors import ItemforgeError
from itemforge.files.decoding import TextFile
from itemforge.files.printable import counted, excerpt
from itemforge.limits import MAX_DOCUMENT_BYTES, MAX_QUESTION_CHARS

_OTHER_FORMATS = {".yaml": "YAML", ".yml": "YAML", ".xml": "XML", ".toml": "TOML"}


def _read(request: Request) -> Source:
    path = request.path
    if kind := _OTHER_FORMATS.get(path.suffix.lower()):
        raise ItemforgeError(f"{path} is {kind}, which is not imported. Convert it to JSON or CSV.")
    if path.stat().st_size > MAX_DOCUMENT_BYTES:
        raise ItemforgeError(f"{path} is over the limit of 500 MB for a typed quiz. Split it.")
    quiz = _Quiz(path)
    try:
        records = quiz.read(request)
    except StrayLine as stray:
        raise ItemforgeError(f"{path}:{stray.args[0]}: {stray.args[1]}") from None
    return Source(iter(records), quiz.describe)


class _Quiz:
    def __init__(self, path: Path) -> None:
        self._file = TextFile(path)
        self._too_long: list[int] = []
        self._headings: list[str] = []
        self._notes: dict[str, None] = {}

    def describe(self) -> str:
        headings = excerpt(", ".join(map(repr, self._headings)), 120)
        skipped = [f"{counted(len(self._headings), 'heading')} skipped: {headings}"] if headings else []
        return f"a typed quiz ({'; '.join([self._file.encoding, *self._notes, *skipped])})"

    def read(self, request: Request) -> list[Record]:
        lines = list(self._lines())
        has_header = len(lines) > 1 and lines[0].is_like_heading and request.knows(lines[0].text)
        records = [record for part in parts_of(lines) for record in self._records(part, has_header)]
        problem = "The line is over the limit of 1 MB. Keep one question a line."
        return sorted([*records, *(Record(number, {}, problem) for number in self._too_long)], key=lambda r: r.line)

    def _lines(self) -> Iterator[Line]:
        """Those that are not blank. A sentence that an editor has broken is one line."""
        held, after_blank = None, True
        for number, text in enumerate(self._file.lines(), 1):
            if text is None:
                self._too_long.append(number)
            elif text.strip():
                line = Line.of(number, text.strip(), after_blank)
                if held and len(held.raw) <= MAX_QUESTION_CHARS and held.is_continued_by(line):
                    line = held._replace(raw=f"{held.raw} {line.raw}", text=f"{held.text} {line.raw}")
                elif held:
                    yield held
                held = line
            after_blank = text is None or not text.strip()
        if held:
            yield held

    def _records(self, part: Part, has_header: bool) -> Iterator[Record]:
        blocks = self._blocks(part.lines)
        keys = matched([block.number for block in blocks], part.keys) if part.keys_at else [""] * len(blocks)
        if keys is None:
            sizes = f"{counted(len(part.keys), 'answer')} do not fit the {counted(len(blocks), 'question')} above them"
            raise StrayLine(part.keys_at, f"these {sizes}. Number both alike, with each answer on one line.")
        if part.keys_at:
            self._notes["answers under a heading of their own"] = None
        is_numbered = 2 * sum(block.is_numbered for block in blocks) > len(blocks)
        are_statements = not any("?" in block.question for block in blocks)
        for block, key in zip(blocks, keys, strict=True):
            fields = block.fields() | ({"answer key": key} if key else {})
            if "options" in fields:
                self._notes["unlabelled lines below a question are its options"] = None
            is_listed = are_statements and (block.is_numbered or has_header)
            is_asked = "?" in block.question or (asks(block.question) and (block.is_numbered or not is_numbered))
            if not (len(fields) > 1 or block.labelled or is_asked or is_listed):
                raise StrayLine(
                    block.line,
                    f"{excerpt(block.question, 60)!r} is neither a question nor a part of one. Start a heading with #, "
                    "an option with `A.` and an answer with `Answer:`, and keep premises with their question.",
                )
            yield Record(block.line, fields)

    def _blocks(self, lines: Sequence[Line]) -> list[Block]:
        blocks: list[Block] = []
        for paragraph in _paragraphs(lines):
            is_one_item = _is_one_item(paragraph)
            for place, line in enumerate(paragraph):
                below = paragraph[place + 1] if place + 1 < len(paragraph) else None
                if line.is_surely_heading:
                    self._headings += [line.text] if line.text else []
                elif line is not lines[-1] and _is_heading(line, below, blocks[-1] if blocks else None):
                    self._headings.append(line.text)
                elif not (blocks and blocks[-1].takes(line, is_one_item)):
                    blocks.append(Block(line, is_one_item))
        return blocks


def _paragraphs(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    starts = [place for place, line in enumerate(lines) if line.after_blank or not place]
    return (lines[start:end] for start, end in zip(starts, [*starts[1:], len(lines)], strict=False))


def _is_one_item(paragraph: Sequence[Line]) -> bool:
    """Whether it has one question, one first option and one answer at most, and any of them."""
    questions = sum(asks(line.text) for line in paragraph if line.is_plain or NUMBERING.match(line.text))
    asked = sum("?" in line.text for line in paragraph if not OPTION.match(line.text))
    options = sum(found[2] in "Aa" for line in paragraph if (found := OPTION.match(line.text)))
    answers = sum(line.text.lower().startswith("ans") and bool(FIELD.match(line.text)) for line in paragraph)
    return max(asked or questions, options, answers) == 1


def _is_heading(line: Line, below: Line | None, above: Block | None) -> bool:
    if not line.is_like_heading or OPTIONS_HEADING.fullmatch(line.text) or (above and not above.question):
        return False
    if below is None:
        return line.after_blank and not (above and above.awaits_answer)
    if numbering := NUMBERING.match(below.text):  # without a blank line before it, only where the numbers start again
        return line.after_blank or numbering[1] == "1"
    return below.is_plain and (above is None or (line.after_blank and not below.is_like_heading))


IMPORTER = Importer(_read, lambda request: 1)
