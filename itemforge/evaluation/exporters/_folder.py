"""What the exporters that write a folder share."""

import re
import shlex
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import msgspec

from itemforge.evaluation.exporters import ROWS_FILE, Job
from itemforge.evaluation.row import Row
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


@contextmanager
def export_folder(job: Job, stale: str = "") -> Iterator[Path]:
    """A scratch folder that becomes the export. An earlier export's files that match `stale` are removed."""
    replaces = job.force and (job.output / ROWS_FILE).is_file()
    with atomic_folder(job.output, force=job.force) as folder:
        yield folder
        fresh = {file.relative_to(folder) for file in folder.rglob("*")}
    if stale and replaces:
        for file in list(job.output.rglob("*")):
            name = file.relative_to(job.output)
            if name not in fresh and re.fullmatch(stale, name.as_posix()):
                file.unlink()


def kept(rows: Iterable[Row], folder: Path) -> Iterator[Row]:
    """`rows`, each saved to the folder's plain file as it passes."""
    with (folder / ROWS_FILE).open("wb") as stream:
        for row in rows:
            stream.write(msgspec.json.encode(row) + b"\n")
            yield row


def write_task(rows: Iterable[Row], job: Job, texts: Mapping[str, str]) -> None:
    """A folder of the plain rows and some fixed files."""
    with export_folder(job) as folder:
        for _ in kept(rows, folder):
            pass
        write_texts(folder, texts)


def write_texts(folder: Path, texts: Mapping[str, str]) -> None:
    for name, text in texts.items():
        (folder / name).write_bytes(text.encode())


def quoted(path: Path) -> str:
    """`path` as it is typed in a shell."""
    return shlex.quote(str(path))
