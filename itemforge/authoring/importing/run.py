"""Importing a file. It is read twice, and only its ids are held in memory."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from itemforge.authoring.importing import own_files
from itemforge.authoring.importing.building import Builder
from itemforge.authoring.importing.conventions import Conventions
from itemforge.authoring.importing.drafts import SourceRecord, draft_from
from itemforge.authoring.importing.finishing import Built, encoded, finished
from itemforge.authoring.importing.importer import Record, Request, Source, importer_for
from itemforge.authoring.importing.keys import Style
from itemforge.authoring.importing.mapping import Mapper, parse_map
from itemforge.authoring.importing.names import NAMES, is_known
from itemforge.authoring.importing.nesting import flattened
from itemforge.authoring.importing.pair_layouts import layout_of
from itemforge.authoring.importing.pairs import TypedVersion, make_pair, restore_version
from itemforge.authoring.importing.unpacking import plain_file
from itemforge.authoring.importing.unread import UnreadColumns
from itemforge.authoring.importing.values import Unfit, as_text
from itemforge.bank.item import Item
from itemforge.errors import ItemforgeError
from itemforge.files.printable import printable
from itemforge.files.tables import column_key
from itemforge.files.workbooks import is_workbook
from itemforge.files.writing import STDOUT, atomic_write, refuse_to_replace

_SAMPLE_RECORDS = 200


@dataclass
class Imported:
    """What an import chose and did."""

    read_as: str = ""
    columns: dict[str, list[str]] = field(default_factory=dict)  # by field
    key_style: Style | None = None
    decimal_commas: bool = False
    families: Counter[str] = field(default_factory=Counter)  # of the items written
    derived: Counter[str] = field(default_factory=Counter)  # by field
    extra: Counter[str] = field(default_factory=Counter)  # by column
    flagged: int = 0
    unkeyed: int = 0
    pairs: int = 0
    without_slot: int = 0  # pairs in which no one slot is marked or can be found
    marked: int = 0  # rows whose key is a mark on an option
    renamed: int = 0  # ids that the source repeats
    merged: int = 0  # exported rows that put an earlier row's item under another condition
    unread: list[tuple[int, str]] = field(default_factory=list)  # line and problem

    @property
    def items(self) -> int:
        return self.families.total()


def import_file(
    path: Path,
    output: Path,
    *,
    mapping: Iterable[str] = (),
    keys: Style | None = None,
    family: str = "",
    sheet: str | None = None,
    force: bool = False,
    progress: Callable[[int], AbstractContextManager[Callable[[int], None]]] | None = None,
) -> Imported:
    """Write the items of `path` to the bank `output`. `mapping` holds texts such as "question=Frage".

    Nothing is written where no row can be read. `progress` is given the number of rows, and yields their counter.
    """
    refuse_to_replace(output, force)
    if STDOUT not in (path, output) and output.exists() and path.exists() and output.samefile(path):
        raise ItemforgeError(f"{output} is the file being imported. Write the bank to another.")
    place = "standard input" if path == STDOUT else str(path)
    with plain_file(path, place) as file:
        if sheet is not None and not is_workbook(file):
            raise ItemforgeError(f"{path} is not a workbook, so it has no sheet {sheet!r}. Leave out --sheet.")
        run = _Run(file, place, parse_map(mapping), keys, sheet)
        rows = run.survey()
        with progress(rows) if progress else nullcontext(lambda done: None) as advance:
            source = "" if path == STDOUT else printable(path.name)  # a file's name need not be UTF-8
            lines = run.lines(Builder(run.conventions, source, family.strip()), advance)
            if (first := next(lines, None)) is not None:
                with atomic_write(output, force=force) as stream:
                    stream.writelines(chain([first], lines))
    return run.result


class _Run:
    def __init__(self, file: Path, place: str, wanted: dict[str, str], keys: Style | None, sheet: str | None) -> None:
        self._columns = {part.strip() for text in wanted.values() for part in (text, *text.split(","))}
        named = {name for name in map(column_key, self._columns) if len(name) > 1 and not name.isdigit()}
        self._request = Request(file, lambda name: is_known(name) or column_key(name) in named, sheet)
        self._importer = importer_for(self._request)
        self._place = place
        sample = list(islice(self._source().records, _SAMPLE_RECORDS))
        others = [record.fields for record in sample if not own_files.is_own(record.fields)]
        self._layout = layout_of(others, wanted, place)
        taken = self._layout.columns if self._layout else ()
        self._wanted = {field: column for field, column in wanted.items() if field in NAMES and field not in taken}
        if self._layout and self._layout.question_column:
            self._wanted.setdefault("question", self._layout.question_column)
        self._mapper = Mapper([flattened(one.fields, self._columns) for one in self._flat(sample)], self._wanted)
        self.conventions = Conventions(keys)
        self.result = Imported()

    def survey(self) -> int:
        """Learn the file's conventions, and count its rows. Raises where it could only be misread."""
        source, conventions = self._source(), self.conventions
        conventions.delimiter = source.delimiter
        rows, needs_columns, unread = 0, False, UnreadColumns(self._wanted | ({"key": ""} if self._layout else {}))
        for record in self._flat(source.records):
            rows += 1
            try:
                draft = self._draft(record)
            except Unfit:
                needs_columns |= not record.problem and "format" not in record.fields
                continue
            needs_columns |= isinstance(draft, SourceRecord)
            conventions.learn(draft, record.line)
            if isinstance(draft, SourceRecord) and not own_files.is_exported_row(record.fields):
                unread.learn(draft)
        if not rows:
            raise ItemforgeError(f"{self._place} has no rows to import. Check that it is the right file.")
        if needs_columns:
            self._mapper.check(self._place)
        unread.check(self._place)
        conventions.keys.settle(self._place)
        self.result = Imported(
            source.describe(),
            self._columns_used(),
            next(iter(conventions.keys.order), None),
            conventions.decimal_commas,
        )
        return rows

    def lines(self, builder: Builder, advance: Callable[[int], None]) -> Iterator[bytes]:
        result = self.result
        for done in finished((self._built_pairs if self._layout else self._built)(builder, advance)):
            if done.problem:
                result.unread.append((done.line, done.problem))
                continue
            result.families[done.family] += 1
            for name in done.derived:
                result.derived[name] += 1
            for name in done.extra:
                result.extra[name] += 1
            result.flagged += done.flagged
            result.unkeyed += not done.keyed
            yield done.encoded
        result.unread.sort()
        result.renamed = builder.renamed

    def _built(self, builder: Builder, advance: Callable[[int], None]) -> Iterator[Built]:
        exported_items = set[str]()
        for record in self._source().records:
            advance(1)
            exported = own_files.is_exported_row(record.fields)
            item_id = as_text(record.fields["item_id"]) if exported else ""
            if item_id in exported_items and "~" not in as_text(record.fields.get("id")):  # ~ marks another item
                self.result.merged += 1
                continue
            try:
                draft = self._draft(record)
                if isinstance(draft, Item):
                    built = Built(record.line, encoded(builder.kept(draft)), None)
                else:
                    self.result.marked += bool(draft.options.marked) and "key" not in draft.columns
                    item = builder.built(draft, record.line, exported=exported)
                    if exported and (cells := own_files.version_cells(record.fields)):
                        restore_version(TypedVersion(item, draft.options, cells))
                    built = Built(record.line, encoded(item), builder.family_hint(draft))
            except Unfit as error:
                self.result.unread.append((record.line, str(error)))
                continue
            if item_id:
                exported_items.add(item_id)
            yield built

    def _built_pairs(self, builder: Builder, advance: Callable[[int], None]) -> Iterator[Built]:
        """A version that cannot be read takes the other with it."""
        assert self._layout is not None
        for members in self._layout.pairs(self._source().records):
            advance(len(members))
            versions = []
            try:
                for record in members:
                    draft = self._draft(record)
                    if isinstance(draft, Item):
                        raise Unfit("This is a bank line, among rows of pairs. Import it from a file of its own.")
                    item = builder.built(draft, record.line, exported=False)
                    versions.append(TypedVersion(item, draft.options, record.version))
                builder.name_versions([version.item for version in versions], members[0].version["pair"])
                make_pair(versions)
                built = [Built(one.line, encoded(v.item), "") for one, v in zip(members, versions, strict=True)]
            except Unfit as error:
                self.result.unread += [(line, str(error)) for line in dict.fromkeys(one.line for one in members)]
                continue
            self.result.pairs += 1
            self.result.without_slot += versions[0].item.difference is None
            yield from built

    def _flat(self, records: Iterable[Record]) -> Iterable[Record]:
        """One record an item, whether or not a row holds both versions of a pair."""
        return chain.from_iterable(self._layout.pairs(records)) if self._layout else records

    def _columns_used(self) -> dict[str, list[str]]:
        used = {field: list(columns) for field, columns in self._mapper.used.items() if columns}
        if self._layout is not None and "twin" in self._layout.columns:
            del used["question"]  # the layout put it together
        return used | (self._layout.described() if self._layout else {})

    def _source(self) -> Source:
        return self._importer.read(self._request)

    def _draft(self, record: Record) -> SourceRecord | Item:
        if record.problem:
            raise Unfit(record.problem)
        fields = record.fields
        if item := own_files.bank_item(fields):
            return item
        exported = own_files.is_exported_row(fields)
        fields = own_files.item_fields(fields) if exported else flattened(fields, self._columns)
        return draft_from(fields, self._mapper.columns_for(tuple(fields)))
