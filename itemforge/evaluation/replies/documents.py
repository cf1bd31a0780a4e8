"""Logs that are one JSON document."""

import codecs
import re
from pathlib import Path
from typing import TypeVar

import msgspec

from itemforge.errors import ItemforgeError
from itemforge.files.jsonl import Unreadable, decode, open_binary
from itemforge.limits import MAX_DOCUMENT_BYTES

T = TypeVar("T")


# Python's own JSON writer, which harnesses use, prints an undefined metric as NaN.
_STRING_OR_NAN = re.compile(rb'("(?:[^"\\]++|\\.)*+"?)|NaN|-?Infinity', re.DOTALL)


def read_document(path: Path, kind: type[T]) -> T:
    with open_binary(path) as stream:
        check_size(path.stat().st_size, str(path))
        data = stream.read()
    return decode_document(data.removeprefix(codecs.BOM_UTF8), kind, str(path))


def decode_document(data: bytes, kind: type[T], place: str) -> T:
    if b"NaN" in data or b"Infinity" in data:
        data = _STRING_OR_NAN.sub(lambda match: match[1] or b"null", data)
    try:
        return decode(data, msgspec.json.Decoder(kind))
    except Unreadable as error:
        raise ItemforgeError(f"{place}: {error}") from None


def check_size(size: int, place: str) -> None:
    if size > MAX_DOCUMENT_BYTES:
        raise ItemforgeError(f"{place} is over the limit of 500 MB for one JSON document. Log the run in parts.")
