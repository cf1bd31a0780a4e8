"""Plain text or Markdown: a question a line, or numbered questions, each with its options and answer below it."""

import re
from collections.abc import Iterator
from itertools import islice

from itemforge.authoring.importing.importer import Importer, Record, Request, Source
from itemforge.bank.item import letter
from itemforge.errors import ItemforgeError
from itemforge.files.decoding import TextFile
from itemforge.files.printable import counted
from itemforge.limits import MAX_QUESTION_CHARS

_SAMPLE_LINES = 200
_LONGEST_NAME = 20  # of a heading such as "Questions:"
_TITLE_WORDS = 8
_OTHER_FORMATS = {".yaml": "YAML", ".yml": "YAML", ".xml": "XML", ".toml": "TOML"}

_NUMBERING = re.compile(r"(?:(?:Q|Question )?(\d{1,6})[.):]|Q:|Question:)(?:\s+|$)", re.IGNORECASE)
_BULLET = re.compile(r"[-*•]\s+")
_HEADING = re.compile(r"#{1,6} +|[-*_=]{3,}$")
_BOLD = re.compile(r"\*\*(\S[^*]*+)\*\*")
_OPTION = re.compile(r"(\*?)\(?([A-Za-z])(?:\) ?|:\s|\.(?:\s|(?=[^\W\d_]{2})))")
_FIELD = re.compile(
    r"(answer|ans|correct(?: answer)?|key|intuitive(?: answer)?|lure|explanation|rationale|solution) ?:\s*(.*)",
    re.IGNORECASE,
)
_OPTIONS_HEADING = re.compile(r"(?:answer )?(?:options|choices):", re.IGNORECASE)
_ANSWER_AFTER = re.compile(r"\? +(\()?(?:correct )?answer: *+(.{1,200})(?(1)\))$", re.IGNORECASE)
_KEYS_HEADING = re.compile(r"(?:#{1,6} +)?(?:answer key|answers|keys?):?", re.IGNORECASE)

Line = tuple[int, str | None]


def _read(request: Request) -> Source:
    if kind := _OTHER_FORMATS.get(request.path.suffix.lower()):
        raise ItemforgeError(f"{request.path} is {kind}, which is not imported. Convert it to JSON or CSV.")
    text = _Text(request)
    return Source(text.records(), text.describe)


class _Text:
    def __init__(self, request: Request) -> None:
        self._file, self._knows = TextFile(request.path), request.knows
        sample = [line for _, line in islice(self._lines(), _SAMPLE_LINES) if line]
        self._is_numbered = sum(bool(_NUMBERING.match(_unmarked(line))) for line in sample) > 1
        self._keys_at, self._keys = self._closing_keys() if self._is_numbered else (0, {})
        self._titles = 0

    def describe(self) -> str:
        titles = f", {counted(self._titles, 'heading')} skipped" if self._titles else ""
        keys = f", answers from line {self._keys_at} on" if self._keys_at else ""
        shape = "numbered questions" if self._is_numbered else "a question a line"
        return f"text with {shape} ({self._file.encoding}{titles}{keys})"

    def records(self) -> Iterator[Record]:
        block = None
        for number, line in self._lines():
            if number == self._keys_at:
                break
            if line is not None and self._is_title(line, first=block is None):
                self._titles += any(map(str.isalnum, line))
            elif not (block and line and block.takes(line)):
                if block:
                    yield block.record(self._keys)
                block = _Block(number, line, wraps=self._is_numbered)
        if block:
            yield block.record(self._keys)

    def _lines(self) -> Iterator[Line]:
        for number, line in enumerate(self._file.lines(), 1):
            if line is None or line.strip():
                yield number, line and _without_bold(line.strip())

    def _is_title(self, line: str, first: bool) -> bool:
        if "?" in line or _NUMBERING.match(_unmarked(line)):
            return False
        is_short = self._is_numbered and len(line.split()) <= _TITLE_WORDS and line[-1] != "."
        return bool(_HEADING.match(line)) or (first and (is_short or (len(line) < _LONGEST_NAME and self._knows(line))))

    def _closing_keys(self) -> tuple[int, dict[str, str]]:
        """The line of a heading such as "Answer key" that only answers to the questions follow, and those."""
        start, keys, asked = 0, dict[str, str](), set[str]()
        for number, line in self._lines():
            numbering = _NUMBERING.match(_unmarked(line or ""))
            if line and _KEYS_HEADING.fullmatch(line):
                start, keys = number, {}
            elif start and numbering and numbering[1] in asked and numbering[1] not in keys:
                keys[numbering[1]] = numbering.string[numbering.end() :]
            else:
                start = 0
                if numbering and numbering[1]:
                    asked.add(numbering[1])
        return (start, keys) if start and keys else (0, {})


class _Block:
    """One question, and the lines that belong to it."""

    def __init__(self, number: int, line: str | None, wraps: bool) -> None:
        self._line, self._too_long = number, line is None
        text = _unmarked(line or "")
        numbering = _NUMBERING.match(text)
        self._number = numbering[1] if numbering else None
        self._fields = {"question": text[numbering.end() :] if numbering else text}
        self._options = 0
        self._wraps = wraps and numbering is not None
        self._a = ""  # the text after "A:", which is the answer unless "B:" follows

    def takes(self, line: str) -> bool:
        fields, text = self._fields, _unmarked(line)
        if self._too_long or len(fields["question"]) > MAX_QUESTION_CHARS:
            return False
        if (field := _FIELD.match(text)) and field[1].lower() not in fields:
            fields[field[1].lower()] = field[2]
        elif _OPTIONS_HEADING.fullmatch(text):
            self._wraps = False
        elif (option := _OPTION.match(text)) and option[2].upper() == letter(self._options):
            fields["question"] += f"\n{option[2]}) {text[option.end() :].strip()}"
            self._options += 1
            self._a = text if text.startswith("A:") else ""
            if option[1]:
                fields["answer"] = ", ".join(filter(None, [fields.get("answer"), option[2].upper()]))
        elif self._runs_on() and not _NUMBERING.match(text):
            fields["question"] += f"\n{line}" if text != line else f" {line}"
        else:
            return False
        return True

    def _runs_on(self) -> bool:
        return self._wraps and not self._options and len(self._fields) == 1 and self._fields["question"][-1:] != "?"

    def record(self, keys: dict[str, str]) -> Record:
        if self._too_long:
            return Record(self._line, {}, "The line is over the limit of 1 MB. Keep one question a line.")
        fields = self._fields
        if self._a and "answer" not in fields:
            fields |= {"question": fields["question"].rpartition("\n")[0], "answer": self._a[2:]}
        elif not self._options and len(fields) == 1 and (after := _ANSWER_AFTER.search(fields["question"][-300:])):
            fields |= {"question": fields["question"].removesuffix(after[0][1:]), "answer": after[2]}
        return Record(self._line, fields | ({"answer key": keys[self._number]} if self._number in keys else {}))


def _unmarked(line: str) -> str:
    """Without the mark of a Markdown heading or list."""
    mark = _BULLET.match(line) or _HEADING.match(line)
    return line[mark.end() :] if mark else line


def _without_bold(line: str) -> str:
    """Only where the line starts in bold, as a label or a whole question does: 2**3**2 is no emphasis."""
    start = len(line) - len(_unmarked(line))
    bold = _BOLD.match(line, start)
    return line[:start] + bold[1] + line[bold.end() :] if bold else line


IMPORTER = Importer(lambda request: 1, _read)
