"""Built items as finished bank lines. Solving their questions is the slow part of an import, so it uses every core."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec
from msgspec import Struct

from itemforge.authoring.importing.derivation import complete
from itemforge.authoring.importing.values import Unfit
from itemforge.bank.files import ITEM_DECODER
from itemforge.bank.item import Item
from itemforge.files.jsonl import Unreadable, decode_line
from itemforge.files.parallel import ordered_map

_ENCODER = msgspec.json.Encoder(enc_hook=float)  # for numbers that remember their digits
_BATCH_BYTES = 8_000_000  # held in memory at once
_PART_ROWS = 200
_PARALLEL_ROWS = 2_000  # below this, starting workers costs more than it saves
_WARMING_ROWS = 50


class Built(Struct, gc=False):
    line: int
    encoded: bytes
    hint: str | None  # its family if the question cannot be read; None for a bank line, which stays as it is


class Finished(Struct, gc=False):
    line: int
    encoded: bytes = b""
    family: str = ""
    derived: tuple[str, ...] = ()
    extra: tuple[str, ...] = ()
    flagged: bool = False
    keyed: bool = True  # or needs no key
    problem: str = ""


def encoded(item: Item) -> bytes:
    """The item's line, once it is sure that every other command can read it."""
    try:
        line = _ENCODER.encode(item) + b"\n"
        decode_line(line, ITEM_DECODER)
    except UnicodeError:
        raise Unfit("The text holds half of a character (a lone surrogate). Remove it.") from None
    except Unreadable as error:
        raise Unfit(f"As a bank line: {error}") from None
    return line


def finished(rows: Iterable[Built]) -> Iterator[Finished]:
    """In the order of `rows`."""
    for batch in _batches(rows):
        # Some are finished here first, so that workers inherit a loaded reader and need not each load it again.
        here = len(batch) if len(batch) < _PARALLEL_ROWS else _WARMING_ROWS
        yield from map(_finish, batch[:here])
        parts = [batch[start : start + _PART_ROWS] for start in range(here, len(batch), _PART_ROWS)]
        for part in ordered_map(_finish_all, parts):
            yield from part


def _batches(rows: Iterable[Built]) -> Iterator[list[Built]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += len(row.encoded)
        if size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch


def _finish_all(rows: Sequence[Built]) -> list[Finished]:
    return list(map(_finish, rows))


def _finish(row: Built) -> Finished:
    item = ITEM_DECODER.decode(row.encoded)
    if row.hint is None:
        return Finished(row.line, row.encoded, item.family)
    is_changed = complete(item, row.hint)
    derived = item.origin.derived if item.origin else ()
    try:
        line = encoded(item) if is_changed else row.encoded
        keyed = item.key is not None or item.is_paired
        return Finished(row.line, line, item.family, derived, tuple(item.extra), bool(item.flags), keyed)
    except Unfit as error:
        return Finished(row.line, problem=str(error))
