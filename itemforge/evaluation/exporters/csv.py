"""The rows as a table."""

from collections.abc import Iterable

from itemforge.evaluation.exporters import Exporter, Job
from itemforge.evaluation.row import Row
from itemforge.files.cells import write_records


def _write(rows: Iterable[Row], job: Job) -> str:
    write_records(job.output, Row, rows, force=job.force)
    return ""


EXPORTER = Exporter(_write, "file")
