"""The rows as a table. Text stands as it is, but guarded; numbers, flags and lists are written as JSON."""

from collections.abc import Iterable
from itertools import chain

import msgspec

from itemforge.bank.cells import write_csv
from itemforge.bank.writing import atomic_write
from itemforge.evaluation.exporters import Exporter, Job
from itemforge.evaluation.row import Row


def _write(rows: Iterable[Row], job: Job) -> str:
    with atomic_write(job.output, force=job.force) as stream:
        write_csv(stream, chain([Row.__struct_fields__], map(_cells, rows)))
    return ""


def _cells(row: Row) -> list[str]:
    values = msgspec.structs.astuple(row)
    return [value if isinstance(value, str) else msgspec.json.encode(value).decode() for value in values]


EXPORTER = Exporter(_write, "file")
