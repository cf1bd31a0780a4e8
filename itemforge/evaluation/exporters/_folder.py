"""What the exporters that write a folder share."""

import re
import shlex
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from pathlib import Path

import msgspec

from itemforge.evaluation.exporters import Job
from itemforge.evaluation.row import ROWS_FILE, Row
from itemforge.files.writing import atomic_folder

IMPORT_GRADE = """\
try:
    from itemforge.evaluation.harness import grade
except ImportError as error:
    raise SystemExit(
        f"This task scores replies with itemforge, which {sys.executable} cannot import ({error}). "
        f"Install it from your clone: {sys.executable} -m pip install PATH/TO/itemforge"
    ) from error
"""

LOAD_ROWS = """\
    with ROWS.open("rb") as lines:
        rows = [row for row in map(json.loads, lines) if row["target"] or row["pull"]]
    rows = [row for row in rows if condition in (None, row["condition"])]
    if not rows:
        raise ValueError(f"{ROWS} has no row with a key or a pull under the condition {condition!r}.")\
"""
# The files that hold rows. Left beside newer rows, they would ask other questions than `score` expects.
_EXPORTED = re.compile(
    r"rows\.parquet|tests\.jsonl|requests-\d+\.jsonl|design\.json|survey\.txt|lists/list-\d+\.csv|site/lists/list-\d+\.js"
)


def export_folder(job: Job) -> AbstractContextManager[Path]:
    """A scratch folder that becomes the export. An earlier export's rows go, whatever its format."""
    is_export = (job.output / ROWS_FILE).is_file()
    return atomic_folder(job.output, force=job.force, stale=_EXPORTED.fullmatch if is_export else None, index=ROWS_FILE)


def saving_rows(rows: Iterable[Row], folder: Path) -> Iterator[Row]:
    """`rows`, each saved to the folder's plain file as it passes."""
    with (folder / ROWS_FILE).open("wb") as stream:
        for row in rows:
            stream.write(msgspec.json.encode(row) + b"\n")
            yield row


def write_task(rows: Iterable[Row], job: Job, texts: Mapping[str, str]) -> None:
    """A folder of the plain rows and some fixed files."""
    with export_folder(job) as folder:
        for _ in saving_rows(rows, folder):
            pass
        write_texts(folder, texts)


def write_texts(folder: Path, texts: Mapping[str, str]) -> None:
    for name, text in texts.items():
        (folder / name).write_bytes(text.encode())


def quoted(path: Path) -> str:
    """`path` as it is typed in a shell."""
    return shlex.quote(str(path))
