"""The results that `promptfoo eval -o` writes, as JSON or JSON Lines."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from itemforge.evaluation.replies.documents import read_document
from itemforge.evaluation.replies.reply import Found, Reply, each_line, text_of


class _Metadata(Struct):
    id: str | int


class _TestCase(Struct):
    metadata: _Metadata


class _Provider(Struct):
    id: str = ""
    label: str | None = None


class _Response(Struct, rename="camel"):
    finish_reason: Any = None
    output: Any = None
    error: Any = None


class _Result(Struct, rename="camel"):
    test_case: _TestCase
    provider: _Provider = field(default_factory=_Provider)
    response: _Response | None = None  # a result's own `error` may be a mere failed assertion


class _Results(Struct):
    results: list[_Result]


class _Log(Struct):
    results: _Results | list[_Result]


def read(path: Path) -> Iterator[Found]:
    results = read_document(path, _Log).results
    for result in results if isinstance(results, list) else results.results:
        yield from _replies(result)


def read_lines(path: Path) -> Iterator[Found]:
    return each_line(path, _Result, _replies)


def _replies(result: _Result) -> Iterator[Reply]:
    response = result.response or _Response()
    model = result.provider.label or result.provider.id
    failed = bool(response.error) or response.output is None
    cut_off = response.finish_reason == "length"
    yield Reply(str(result.test_case.metadata.id), text_of(response.output), model, failed=failed, cut_off=cut_off)
