"""How results show in a notebook. Users' text is escaped, and no display grows with the number of records."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any, SupportsIndex, TypeVar, overload

from msgspec import Struct

from itemforge._api.frames import ITEM_COLUMNS, give_columns
from itemforge.authoring.validation.findings import Finding, Report
from itemforge.bank.item import Item, letter
from itemforge.errors import unknown_name
from itemforge.evaluation.scoring.scored import Scored
from itemforge.files.printable import counted, excerpt, printable

T = TypeVar("T")

_MOST_ROWS, _MOST_COLUMNS, _MOST_CHARS, _MOST_CHARS_ALONE = 10, 24, 400, 4000
_TEXT = "text-align:left;vertical-align:top"
_IN_LISTS: dict[type, Sequence[str]] = {}  # the columns that a list of each kind of record shows
# Jupyter would set what stands between two prices as mathematics.
_NO_MATHS = "tex2jax_ignore mathjax_ignore"


class Records(list[T]):
    """A list that shows its start as a table. So does a slice of it."""

    @overload
    def __getitem__(self, place: SupportsIndex, /) -> T: ...
    @overload
    def __getitem__(self, place: slice, /) -> list[T]: ...
    def __getitem__(self, place: SupportsIndex | slice, /) -> T | list[T]:
        return Records(super().__getitem__(place)) if isinstance(place, slice) else super().__getitem__(place)

    def _repr_html_(self) -> str:
        return _block(_grid(self))

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        shown = [excerpt(repr(record), _MOST_CHARS) for record in self[:_MOST_ROWS]]
        more = [f"… and {len(self) - _MOST_ROWS:,} more"] if len(self) > _MOST_ROWS else []
        printer.text("[" + ",\n ".join(shown + more) + "]")


class Table(Records[dict[str, Any]]):
    """A list of rows, each a dict by column, as `pandas.DataFrame` takes them. `note` says how to read it."""

    def __init__(self, rows: Iterable[dict[str, Any]] = (), title: str = "", note: str = "") -> None:
        super().__init__(rows)
        self.title, self.note = title, note

    def _repr_html_(self) -> str:
        return _block(f"<b>{_text(self.title)}</b>", _grid(self), _paragraphs([self.note]))


class Tables(dict[str, Table]):
    """Names those that there are, where one is missing: the scores decide which can be filled."""

    def __missing__(self, name: str) -> Table:
        raise KeyError(str(unknown_name("table", str(name), self)))


@dataclass(frozen=True, repr=False)
class Results:
    """What `report` or `analyse` found."""

    findings: list[str]  # the answer, in a few sentences
    notes: list[str]  # what it rests on, and what to beware of
    tables: dict[str, Table]  # by the names of their CSV files; only those that the scores can fill
    _draw: Callable[[], bytes] | None = field(default=None, compare=False)  # the main figure, as SVG

    def __repr__(self) -> str:
        return printable("\n".join([*self.findings, *self.notes, f"Tables: {', '.join(self.tables)}."]))

    def _repr_html_(self) -> str:
        source = f"data:image/svg+xml;base64,{b64encode(self._draw()).decode()}" if self._draw else ""
        figure = source and f'<img alt="The main figure" style="background:white" src="{source}">'
        tables = (
            f"<details><summary><code>{_text(name)}</code>: {_text(one.title)}</summary>{one._repr_html_()}</details>"
            for name, one in self.tables.items()
        )
        return _block(_paragraphs(self.findings), figure, _paragraphs(self.notes), *tables)


def show_in_notebooks(kind: type[Struct], in_lists: str, alone: Callable[[Any], str] | None = None) -> None:
    """Give `kind` its displays. `in_lists` names the columns that a list shows, with spaces between."""
    _IN_LISTS[kind] = in_lists.split()
    display = alone or (lambda record: _fields({name: getattr(record, name) for name in _IN_LISTS[kind]}))
    kind._repr_html_ = lambda record: _block(display(record))  # type: ignore[attr-defined]


def _item(item: Item) -> str:

    answers = {"Key": item.key, "Lure": item.lure, "Memorised": item.memorised, "Pull": item.pull}
    return _fields(
        {"Item": f"{item.id} ({item.family} {item.role})", "Question": item.question}
        | {"Options": "\n".join(f"({letter(n)}) {option}" for n, option in enumerate(item.options))}
        | {name: item.labelled(answer, "") for name, answer in answers.items()}
        | {"Formula": item.formula, "Solution": item.rationale, "Flags": item.flags}
    )


def _validated(report: Report) -> list[str]:
    keys = f"{counted(report.proved, 'key')} proved, {report.unproved:,} unproved ({report.checked:,} of them checked)"
    pairs = f"; {report.pairs_proved:,} of {counted(report.pairs, 'pair')} proved" if report.pairs else ""
    found = f"{counted(len(report.errors), 'error')}, {counted(len(report.warnings), 'warning')}."
    return [f"{counted(report.items, 'item')}: {keys}{pairs}.", found]


def _validation(report: Report) -> str:
    worst_first = sorted(report.findings, key=lambda finding: finding.severity != "error")
    return _paragraphs([" ".join(_validated(report))]) + (_grid(worst_first) if worst_first else "")


def _grid(records: Sequence[Any]) -> str:
    """The first rows, without the columns that are empty in all of them."""
    rows = [_cells(record) for record in records[:_MOST_ROWS]]
    columns = [*dict.fromkeys(name for row in rows for name in row)]
    columns = [name for name in columns if any(_text(row.get(name)) for row in rows)][:_MOST_COLUMNS]
    head = "".join(f'<th style="{_TEXT}">{_text(name)}</th>' for name in columns)
    body = "".join(f"<tr>{''.join(_cell(row.get(name)) for name in columns)}</tr>" for row in rows)
    extent = f"The first {_MOST_ROWS} of " * (len(records) > _MOST_ROWS) + counted(len(records), "row")
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table><p>{extent}.</p>"


def _cells(record: Any) -> Mapping[str, object]:
    if isinstance(record, Mapping):
        return record
    return {name: getattr(record, name) for name in _IN_LISTS.get(type(record), ())} or {"": record}


def _cell(value: object) -> str:
    text = _text(value)
    style = "vertical-align:top" if isinstance(value, int | float) else _TEXT
    return f'<td style="{style};{"min-width:18em" if len(text) > 40 else "white-space:nowrap"}">{text}</td>'


def _fields(fields: Mapping[str, object]) -> str:
    rows = (
        f'<tr><th style="{_TEXT};white-space:nowrap">{name}</th>'
        f'<td style="{_TEXT};white-space:pre-wrap">{text}</td></tr>'
        for name, value in fields.items()
        if (text := _text(value, _MOST_CHARS_ALONE))
    )
    return f'<table style="table-layout:auto">{"".join(rows)}</table>'


def _paragraphs(texts: Sequence[str]) -> str:
    shown = "".join(f"<p>{_text(text, _MOST_CHARS_ALONE)}</p>" for text in texts[: 3 * _MOST_ROWS] if text)
    return shown + (f"<p>… and {len(texts) - 3 * _MOST_ROWS:,} more.</p>" if texts[3 * _MOST_ROWS :] else "")


def _block(*parts: str) -> str:
    return f'<div class="{_NO_MATHS}" style="overflow-x:auto">{"".join(parts)}</div>'


def _text(value: object, most: int = _MOST_CHARS) -> str:
    if isinstance(value, tuple):
        value = " | ".join(map(str, value))
    text = "" if value is None else f"{value:.3g}" if isinstance(value, float) and abs(value) < 100 else str(value)
    text = escape(printable(text if len(text) <= most else f"{text[:most]}…"))
    return text.replace("$", "<span>$</span>")  # JupyterLab takes no notice of the classes


give_columns(Item, ITEM_COLUMNS)
give_columns(Scored)
give_columns(Finding)
show_in_notebooks(Item, "id role question options key_text lure_text pull_text", _item)
show_in_notebooks(Scored, "id model condition role outcome extracted target excerpt")
show_in_notebooks(Finding, "severity rule file line id message remedy")
show_in_notebooks(Report, "", _validation)
Report._repr_pretty_ = lambda report, printer, _cycle: printer.text(" ".join(_validated(report)))  # type: ignore[attr-defined]
