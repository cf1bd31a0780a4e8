"""One JSON object a row."""

from collections.abc import Iterable

from itemforge.evaluation.exporters import Exporter, Job
from itemforge.evaluation.row import Row
from itemforge.files.writing import write_jsonl


def _write(rows: Iterable[Row], job: Job) -> str:
    write_jsonl(job.output, rows, force=job.force)
    return ""


EXPORTER = Exporter(_write, "file")
