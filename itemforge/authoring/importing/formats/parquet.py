"""Parquet, as Hugging Face serves data sets. It needs the extra `parquet`."""

import json
from collections.abc import Iterator
from typing import Any

from itemforge.authoring.importing.formats._json_values import record_from
from itemforge.authoring.importing.formats._nested import one_question_each
from itemforge.authoring.importing.importer import Importer, Record, Request, Source
from itemforge.errors import ItemforgeError
from itemforge.limits import MAX_UNPACKED_BYTES

_BATCH_ROWS = 100


def _read(request: Request) -> Source:
    return Source(one_question_each(_records(request)), lambda: "Parquet")


def _records(request: Request) -> Iterator[Record]:
    """Each row passes through JSON, so that it meets the same limits as any other record."""
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise ItemforgeError(f"{request.path} is Parquet. To read it: pip install pyarrow.") from None
    too_large = ItemforgeError(f"{request.path} is over the limit of 500 MB unpacked. Split it.")
    try:
        with ParquetFile(request.path) as file:
            if sum(file.metadata.row_group(n).total_byte_size for n in range(file.num_row_groups)) > MAX_UNPACKED_BYTES:
                raise too_large
            if binary := [field.name for field in file.schema_arrow if "binary" in str(field.type)]:
                raise ItemforgeError(
                    f"{request.path}: the column {binary[0]!r} holds binary data, such as images, and an item holds "
                    "only text. Remove that column if the questions can do without it."
                )
            classes, size = _class_names(file.schema_arrow.metadata or {}), 0
            rows = (row for batch in file.iter_batches(_BATCH_ROWS) for row in _rows(batch))
            for number, row in enumerate(rows, 1):
                row |= {name: names.get(row[name]) for name, names in classes.items() if type(row.get(name)) is int}
                text = json.dumps(row, ensure_ascii=False, default=str)
                if (size := size + len(text)) > MAX_UNPACKED_BYTES:  # a repeated value is stored only once
                    raise too_large
                yield record_from(number, text)
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise ItemforgeError(f"{request.path} cannot be read as Parquet ({error}). Download it again.") from None


def _rows(batch: Any) -> Iterator[dict[str, Any]]:
    # By way of text, or 0.1 in single precision would become 0.10000000149.
    columns = (each.cast("string").cast("double") if each.type == "float" else each for each in batch.columns)
    for cells in zip(*(column.to_pylist() for column in columns), strict=True):
        yield dict(zip(batch.schema.names, cells, strict=True))


def _class_names(metadata: dict[bytes, bytes]) -> dict[str, dict[int, str]]:
    """By column, what its numbers stand for, where Hugging Face's `datasets` has stored that: 0 for "valid"."""
    try:
        features = json.loads(metadata[b"huggingface"])["info"]["features"]
        labels = {name: kind for name, kind in features.items() if isinstance(kind, dict)}
        return {name: dict(enumerate(kind["names"])) for name, kind in labels.items() if "names" in kind}
    except (LookupError, TypeError, AttributeError, ValueError):
        return {}


IMPORTER = Importer(_read, signatures=(b"PAR1\x15",))
