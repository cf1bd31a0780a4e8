"""Odd values in files that stay well formed, and damage that pays no regard to form."""

import copy
import csv
import io
import json
import tomllib
from collections.abc import Iterator
from pathlib import PurePath
from random import Random
from typing import Any

import tomli_w

ESCAPE = "\x1b]0;title\x07"  # a terminal that obeys it renames its window

ODD_TEXTS = (
    *("", " ", "\n", "\0", "a\0b", "\ud800", "\u202e", "İß ſK", "😀", "x" * 600, "word " * 4_500, ESCAPE),
    *("0", "-1", "1/0", "0/1", "1e999", "NaN", "²", "٣", "½", "0.000000001", "9" * 100, "9" * 101, "9" * 5_000),
    *("1/" + "9" * 100, "-" + "9" * 100 + "." + "9" * 100, "$" + "9" * 100 + " billion", "0 days", "100%"),
    *("{", "{x}", "{0.__class__}", "{{ 7*7 }}", "%s", "[/b]", "$\\frac{$", "<script>", "=1+1", "../up", "/", "."),
    *("9999-12-31T23:59:59.999999-23:59", "0001-01-01T00:00:00+23:59", "trap", "twin", "anchoring", "illusion", "crt2"),
)
ODD_NUMBERS = (0, -1, 1, 2, 27, 10**6, 2**63, -(2**63) - 1, 10**99, 10**400, 0.5, 1e308, float("nan"), float("inf"))
ODD_SHAPES = (None, True, [], {}, [[]], [None], {"": ""}, "x", 1)

_DROP = object()


def odd_versions(data: bytes, name: str) -> Iterator[bytes]:
    """Every version of the file `name` in which one value is odd. None, unless its form is known."""
    tree = _parsed(data, name)
    for path, value in _places(tree):
        for odd in _odd_values(value):
            if (version := _written(_replaced(tree, path, odd), name)) is not None:
                yield version


def with_odd_value(data: bytes, name: str, random: Random) -> bytes | None:
    """One of `odd_versions`, drawn at random."""
    tree = _parsed(data, name)
    if not (places := list(_places(tree))):
        return None
    path, value = random.choice(places)
    return _written(_replaced(tree, path, random.choice(_odd_values(value))), name)


def damaged(data: bytes, random: Random) -> bytes:
    """`data` with a stretch cut, repeated or overwritten."""
    start = random.randint(0, len(data))
    end = min(len(data), start + random.choice([0, 1, 4, 40, len(data)]))
    odd = random.choice(ODD_TEXTS).encode(errors="surrogatepass")
    return data[:start] + random.choice([b"", data[start:end] * 2, random.randbytes(2), odd]) + data[end:]


def _odd_values(value: Any) -> list[Any]:
    if isinstance(value, str):
        return [_DROP, *ODD_SHAPES, *ODD_TEXTS, value + ESCAPE, value.upper(), value * 2]
    if isinstance(value, list):
        return [_DROP, *ODD_SHAPES, value[:1], value[1:], value[::-1], value * 2, value[:1] * 30]
    if isinstance(value, dict):
        renamed = ({**value, name: inner} for inner in list(value.values())[:1] for name in ("", "\0", "a/b", ESCAPE))
        return [_DROP, *ODD_SHAPES, *renamed]
    return [_DROP, *ODD_SHAPES, *ODD_NUMBERS]


def _places(tree: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree if isinstance(tree, list) else ()):
        yield (*path, key), value
        yield from _places(value, (*path, key))


def _replaced(tree: Any, path: tuple[Any, ...], value: Any) -> Any:
    tree, (key, *rest) = copy.copy(tree), path
    if rest:
        tree[key] = _replaced(tree[key], tuple(rest), value)
    elif value is _DROP:
        del tree[key]
    else:
        tree[key] = value
    return tree


def _parsed(data: bytes, name: str) -> Any:
    try:
        match PurePath(name).suffix:
            case ".json":
                return json.loads(data)
            case ".jsonl" | ".ndjson":
                return [json.loads(line) for line in data.splitlines()]
            case ".toml":
                return tomllib.loads(data.decode())
            case ".csv" | ".tsv":
                return list(csv.reader(io.StringIO(data.decode()), "excel-tab" if name.endswith(".tsv") else "excel"))
    except (ValueError, RecursionError, csv.Error):
        pass
    return None


def _written(tree: Any, name: str) -> bytes | None:
    try:
        match PurePath(name).suffix:
            case ".json":
                text = json.dumps(tree)
            case ".toml":
                text = tomli_w.dumps(tree)
            case ".csv" | ".tsv":
                csv.writer(out := io.StringIO(), "excel-tab" if name.endswith(".tsv") else "excel").writerows(tree)
                text = out.getvalue()
            case _:
                text = "".join(json.dumps(record) + "\n" for record in tree)
    except (TypeError, ValueError, csv.Error):  # the format cannot hold that value
        return None
    return text.encode(errors="surrogatepass")
