"""Cells and JSON values as text and as lists."""

import json
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from itemforge.files.jsonl import deeper_than
from itemforge.limits import MAX_NESTING

_QUOTED = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')"""
_ELEMENT = re.compile(rf"\s*+({_QUOTED}|[^\s,'\"\[\]()][^,\[\]]*+)\s*+,?", re.DOTALL)
_ESCAPE = re.compile(r"\\(x[0-9a-f]{2}|u[0-9a-f]{4}|[nt\\'\"])")


class Unfit(Exception):
    """A record cannot become an item. The message gives the cause and the remedy."""


class TypedNumber(float):
    """A JSON number that remembers its digits, so that 0.10 stays 0.10."""

    text: str

    def __new__(cls, text: str) -> "TypedNumber":
        number = super().__new__(cls, text)
        has_exponent = "e" in text.lower() and 1e-30 < abs(number) < 1e30  # a program's spelling, not a person's
        number.text = f"{Decimal(text).normalize():f}" if has_exponent else text
        return number


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, TypedNumber):
        return value.text
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def is_empty(value: object) -> bool:
    return value is None or value in ([], {}) or (isinstance(value, str) and not value.strip())


def as_list(value: object, separators: Sequence[str] = "\n|;") -> list[Any]:
    """A list as it is, or from a cell: as JSON, Python or numpy print one, or parted by the first separator found."""
    if isinstance(value, list):
        return value
    text = as_text(value)
    if isinstance(listed := structure_in(text), list):
        return listed
    separator = next((mark for mark in separators if mark in text), None)
    return [part.strip() for part in (text.split(separator) if separator else [text]) if part.strip()]


def structure_in(text: str) -> list[Any] | dict[str, Any] | None:
    """The list or object that a cell spells out, if it does. Numbers in it stay text."""
    if text[:1] + text[-1:] not in ("[]", "{}"):
        return None
    for spelling in (str, _as_json):
        try:
            parsed: list[Any] | dict[str, Any] = json.loads(spelling(text), parse_float=str, parse_int=str)
        except (ValueError, RecursionError):
            continue
        return None if deeper_than(parsed, MAX_NESTING) else parsed
    return _elements(text[1:-1].strip()) if text[0] == "[" else None


def _as_json(text: str) -> str:
    """What Python prints, with JSON's quotes and without numpy's wrappers."""

    def token(match: re.Match[str]) -> str:
        return json.dumps(_unquoted(match[0])) if match[0][0] in "'\"" and len(match[0]) > 1 else ""

    return re.sub(rf"{_QUOTED}|array\(|,\s{{0,40}}dtype=\w+\)|['\"].*", token, text, flags=re.DOTALL)


def _elements(text: str) -> list[str] | None:
    elements, position = [], 0
    while position < len(text):
        if not (match := _ELEMENT.match(text, position)):
            return None
        elements.append(_unquoted(match[1]) if match[1][0] in "'\"" else match[1].strip())
        position = match.end()
    return elements


def _unquoted(literal: str) -> str:
    def unescaped(match: re.Match[str]) -> str:
        return chr(int(match[1][1:], 16)) if len(match[1]) > 1 else {"n": "\n", "t": "\t"}.get(match[1], match[1])

    return _ESCAPE.sub(unescaped, literal[1:-1])
