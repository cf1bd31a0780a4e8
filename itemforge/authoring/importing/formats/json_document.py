"""One JSON document: a list of records, an object that holds such lists, records by id, or a list a column."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Raw

from itemforge.authoring.importing.formats._json_values import TOO_DEEP, record_from
from itemforge.authoring.importing.formats._nested import one_question_each
from itemforge.authoring.importing.importer import Importer, Record, Request, Source
from itemforge.errors import ItemforgeError
from itemforge.files.decoding import TextFile
from itemforge.files.printable import excerpt
from itemforge.files.tables import distinct_names
from itemforge.limits import MAX_DOCUMENT_BYTES

_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[{"\]])')
_STRING_OR_NAN = re.compile(rb'("(?:[^"\\]++|\\.)*+"?)|\bNaN\b', re.DOTALL)
_LISTS = ("examples", "items", "questions", "data", "rows", "records", "instances", "samples")
_PASSAGES = ("context", "passage", "article")
_PARTS = msgspec.json.Decoder(list[Raw] | dict[str, Raw])


def _fit(request: Request) -> int:
    start = ""
    for line in TextFile(request.path).lines():
        if len(start := (start + (line if line is not None else "[]")).strip()) > 1:
            break
    # Never 3: what is also JSON Lines is read line by line. It goes before a table of the same fit.
    return 2 if _START.match(start) or request.path.suffix.lower() == ".json" else 0


def _read(request: Request) -> Source:
    if request.path.stat().st_size > MAX_DOCUMENT_BYTES:
        raise ItemforgeError(
            f"{request.path} is over the limit of 500 MB for one JSON document. Save it as JSON Lines, which has none."
        )
    document = _Document(request)
    return Source(one_question_each(document.records()), document.describe)


class _Document:
    """It is held as bytes and split without being decoded, so that only one record at a time becomes objects."""

    def __init__(self, request: Request) -> None:
        self._knows = request.knows
        self._file = TextFile(request.path)
        self._data = bytearray()
        self._offset, self._line = 0, 1
        self._unread: list[str] = []

    def describe(self) -> str:
        unread = f"; not read: {excerpt(', '.join(self._unread), 200)}" if self._unread else ""
        return f"JSON ({self._file.encoding}{unread})"

    def records(self) -> Iterator[Record]:
        for line in self._file.lines(limit=None):
            self._data += (line or "").encode()
        if self._data.strip():
            top = self._split()
            yield from map(self._record, top) if isinstance(top, list) else self._from_object(top, Raw(self._data))

    def _split(self) -> Any:
        try:
            return _PARTS.decode(self._data)
        except RecursionError:
            raise ItemforgeError(f"{self._file.path}: {TOO_DEEP}") from None
        except msgspec.DecodeError as error:
            place = re.search(r" \(byte (\d+)\)", str(error))
            offset = int(place[1]) if place else len(self._data)
            if self._data[offset : offset + 3] == b"NaN":  # as pandas writes an empty cell
                self._data = bytearray(_STRING_OR_NAN.sub(lambda match: match[1] or b"null", self._data))
                return self._split()
            line, cause = self._data.count(b"\n", 0, offset) + 1, str(error).partition(" (byte")[0]
            raise ItemforgeError(f"{self._file.path}:{line}: {cause}. Mend it, or restore it from a copy.") from None

    def _from_object(self, members: dict[str, Raw], whole: Raw) -> Iterator[Record]:
        parts: dict[str, Any] = {name: _PARTS.decode(raw) for name, raw in members.items() if _opens(raw) in b"[{"}
        lists = {name: part for name, part in parts.items() if isinstance(part, list) and part}
        named = [name for name in lists if name.lower() in _LISTS and _opens(lists[name][0]) == b"{"]
        if names := _column_names(lists):
            yield from (_named(self._record(raw), names) for raw in lists["data"])
        elif not named and any(map(self._knows, members)):
            yield from self._from_columns(parts) if self._are_columns(members, parts) else [self._record(whole)]
        elif chosen := named or _lists_of_records(lists):
            yield from self._from_lists({name: lists[name] for name in chosen}, members)
        else:
            yield from self._from_members(members, parts, whole)

    def _from_members(self, members: dict[str, Raw], parts: dict[str, Any], whole: Raw) -> Iterator[Record]:
        """An object of objects holds records by id, or wraps the document. Any other is one record."""
        if not (members and all(isinstance(parts.get(name), dict) for name in members)):
            yield self._record(whole)
        elif len(members) == 1 and any(key.lower() in _LISTS for part in parts.values() for key in part):
            yield from self._from_object(*parts.values(), *members.values())
        else:
            yield from (_with(self._record(raw), "id", name) for name, raw in members.items())

    def _from_lists(self, lists: dict[str, list[Raw]], members: dict[str, Raw]) -> Iterator[Record]:
        """The records of the document's lists, each with the passage or task that the document gives for them all."""
        task, context = _task_of(members), _context_of(members)
        self._unread = [name for name in members if name not in lists and name not in context]
        for name, raws in lists.items():
            for raw in raws:
                record = _with(self._record(raw), "split", name if len(lists) > 1 else "")
                if record.fields.get("input") == "" and "target_scores" in record.fields:
                    record.fields["input"] = task
                yield record._replace(fields=context | record.fields) if context and record.fields else record

    @staticmethod
    def _are_columns(members: dict[str, Raw], parts: dict[str, Any]) -> bool:
        shapes = {len(part) if isinstance(part, list) else tuple(part) for part in parts.values()}
        numbered = all(key.isdigit() for part in parts.values() if isinstance(part, dict) for key in part)
        chat = any(b'"role"' in bytes(part[0]) for part in parts.values() if isinstance(part, list) and part)
        return len(parts) == len(members) and len(shapes) == 1 and numbered and not chat

    @staticmethod
    def _from_columns(parts: dict[str, Any]) -> Iterator[Record]:
        """Records are numbered here, since none has a line of its own."""
        names = [msgspec.json.encode(name) + b":" for name in parts]
        columns = (part.values() if isinstance(part, dict) else part for part in parts.values())
        for number, cells in enumerate(zip(*columns, strict=True), 1):
            fields = b",".join(name + bytes(cell) for name, cell in zip(names, cells, strict=True))
            yield record_from(number, f"{{{fields.decode()}}}")

    def _record(self, raw: Raw) -> Record:
        text = bytes(raw)
        start = self._data.index(text, self._offset)
        line = self._line + self._data.count(b"\n", self._offset, start)
        self._offset, self._line = start + len(text), line + text.count(b"\n")
        return record_from(line, text.decode())


def _lists_of_records(lists: dict[str, list[Raw]]) -> list[str]:
    return [name for name in lists if _opens(lists[name][0]) == b"{" or name.lower() in _LISTS]


def _column_names(lists: dict[str, list[Raw]]) -> list[str]:
    """Where rows are lists under `data`, and their names stand apart, as pandas can write them."""
    if "data" not in lists or any(_opens(raw) != b"[" for raw in lists["data"]):
        return []
    names = [msgspec.json.decode(raw, type=str) for raw in lists.get("columns", []) if _opens(raw) == b'"']
    return distinct_names(names) if len(names) == len(lists.get("columns", [])) else []


def _named(record: Record, names: list[str]) -> Record:
    if record.problem:
        return record
    if len(record.fields) != len(names):
        return Record(record.line, {}, f"The row has {len(record.fields)} cells for {len(names)} columns. Mend it.")
    return Record(record.line, dict(zip(names, record.fields.values(), strict=True)))


def _context_of(members: dict[str, Raw]) -> dict[str, str]:
    """The passage that a document's questions are all about."""
    texts = {name: raw for name, raw in members.items() if name in _PASSAGES and _opens(raw) == b'"'}
    return {name: msgspec.json.decode(raw, type=str) for name, raw in texts.items()}


def _task_of(members: dict[str, Raw]) -> str:
    """What a BIG-bench task asks of those examples that have options and no text."""
    texts = (members[name] for name in ("task_prefix", "example_input_prefix", "description") if name in members)
    asked = (msgspec.json.decode(raw, type=str).strip() for raw in texts if _opens(raw) == b'"')
    return next((text for text in asked if " " in text), "")


def _opens(raw: Raw) -> bytes:
    return bytes(memoryview(raw)[:1])


def _with(record: Record, name: str, value: str) -> Record:
    if value:
        record.fields.setdefault(name, value)
    return record


IMPORTER = Importer(_read, _fit)
