"""One table of answers, and which of its columns say who gave them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from itemforge.files.cells import unguarded
from itemforge.files.tables import Row, column_key

PEOPLE = "people"

# Best first, as `column_key` writes them.
ID = ("id", "rowid", "questionid", "itemid", "item", "code")
RESPONSE = ("response", "answer", "reply", "output", "completion")
SEEN = "seenbefore"
GROUP = ("model", "group")
WHO = (
    *(name + end for name in ("participant", "respondent") for end in ("", "id", "code", "number", "nr", "no")),
    *("prolificpid", "prolificid", "workerid", "mturkid", "sonaid"),
    *(name + end for name in ("subject", "subj", "person") for end in ("id", "number", "nr", "")),
    *("studentid", "userid", "pid", "ppt", "pp", "responseid", "sessionid", "assignmentid", "runid"),
)
_NOTHING = ("", "na", "n/a", "null", "undefined", "-99")
_TIME = re.compile(r"([0-9]{1,3}(?:[\s.,'][0-9]{3})+?(?=[.,])|[0-9]{1,9})(?:[.,]([0-9]+))?([eE][-+]?0*[0-9])?")


@dataclass
class Sheet:
    path: Path
    name: str  # of a workbook's sheet, where it has several
    columns: list[str]
    rows: Iterator[Row]
    labels: Mapping[int, str] = field(default_factory=dict)  # the questions as shown, where a second header has them
    first_code: int | None = None  # from which the tool that wrote the table counts a question's options
    unread_times: list[str] = field(default_factory=list)

    def duration(self, text: str) -> float:
        """The time in a cell; 0 where it has none. The last point or comma is the decimal mark."""
        if found := _TIME.fullmatch(text):
            return float(f"{re.sub(r'[^0-9]', '', found[1])}.{found[2] or 0}{found[3] or ''}")
        if text.casefold() not in _NOTHING:
            self.unread_times.append(text)
        return 0.0

    def place(self, row: Row | None = None) -> str:
        """The file, and any sheet and line, for a message."""
        return f"{self.path}{f' [{self.name}]' if self.name else ''}{f':{row.line}' if row else ''}"

    def unnamed(self, row: Row | None = None) -> str:
        """A name for a respondent who has none. It differs from file to file, as the people do."""
        parts = (self.path.parent.name, self.path.stem, self.name, f"line {row.line}" if row else "")
        return " ".join(filter(None, parts))

    def all_named(self, names: Iterable[str]) -> list[int]:
        """The places of the columns that have one of `names`, in the order of `names`."""
        keys = [column_key(name) for name in self.columns]
        return [keys.index(name) for name in names if name in keys]

    def named(self, *names: str) -> int | None:
        return next(iter(self.all_named(names)), None)


def cell(row: Row, place: int | None) -> str:
    return "" if place is None else unguarded(row.cells[place])


def first_filled(row: Row, places: Iterable[int]) -> str:
    """The first of the cells that names someone. A link that was opened by hand leaves its placeholder unfilled."""
    return next((text for place in places if names_someone(text := cell(row, place))), "")


def names_someone(text: str) -> bool:
    return text.casefold() not in _NOTHING and not text.startswith(("{{", "${"))
