"""Whatever the user names as a plain file that can be read several times."""

import gzip
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from itemforge.errors import ItemforgeError
from itemforge.files.jsonl import open_binary
from itemforge.files.writing import STDOUT
from itemforge.limits import MAX_UNPACKED_BYTES


@contextmanager
def plain_file(path: Path, place: str) -> Iterator[Path]:
    """`path`, or a copy where it is a pipe, standard input or packed with gzip. Errors call the copy `place`."""
    if path != STDOUT and path.is_dir():
        raise ItemforgeError(f"{path} is a folder. Import its files one by one.")
    if path != STDOUT and path.is_file() and not _is_packed(path):
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / f"input{Path(path.name.lower().removesuffix('.gz')).suffix}"
        with nullcontext(sys.stdin.buffer) if path == STDOUT else open_binary(path) as pipe, file.open("wb") as stream:
            shutil.copyfileobj(pipe, stream)
        if _is_packed(file):
            _unpack(file.rename(Path(folder) / "packed"), file, place)
        try:
            yield file
        except ItemforgeError as error:
            raise ItemforgeError(str(error).replace(str(file), place)) from None


def _is_packed(path: Path) -> bool:
    with open_binary(path) as stream:
        return stream.read(2) == b"\x1f\x8b"


def _unpack(packed: Path, file: Path, place: str) -> None:
    try:
        with gzip.open(packed) as source, file.open("wb") as stream:
            while chunk := source.read(1 << 20):
                if stream.tell() + len(chunk) > MAX_UNPACKED_BYTES:
                    raise ItemforgeError(f"{place} is over the limit of 500 MB unpacked. Unpack it first, or split it.")
                stream.write(chunk)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ItemforgeError(f"{place} is a damaged gzip file ({error}). Download or pack it again.") from None
