"""The results that `promptfoo eval -o` writes, as JSON or JSON Lines."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from msgspec import Struct, field

from itemforge.evaluation.replies.documents import read_document
from itemforge.evaluation.replies.reply import Found, Reply, each_line, fingerprint, sample_id, settings_text, text_of
from itemforge.llm.messages import ABORTED, thinking_of

# A provider's configuration may also hold its key.
_SAMPLING = ("temperature", "top_p", "seed", "max_tokens", "max_completion_tokens", "reasoning_effort", "thinking")


class _Metadata(Struct):
    id: str | int


class _TestCase(Struct):
    metadata: _Metadata
    vars: dict[str, Any] | None = None


class _Provider(Struct):
    id: str = ""
    label: str | None = None
    config: Any = None


class _Response(Struct, rename="camel"):
    finish_reason: Any = None
    output: Any = None
    token_usage: Any = None
    error: Any = None


class _Result(Struct, rename="camel"):
    test_case: _TestCase
    id: Any = None
    provider: _Provider = field(default_factory=_Provider)
    response: _Response | None = None  # a result's own `error` may be a mere failed assertion


class _Results(Struct):
    results: list[_Result]


class _Log(Struct):
    results: _Results | list[_Result]


def read(path: Path) -> Iterator[Found]:
    results = read_document(path, _Log).results
    asked: Counter[tuple[str, str]] = Counter()
    return (_reply(result, asked) for result in (results if isinstance(results, list) else results.results))


def read_lines(path: Path) -> Iterator[Found]:
    asked: Counter[tuple[str, str]] = Counter()
    return each_line(path, _Result, lambda result: iter([_reply(result, asked)]))


def _reply(result: _Result, asked: Counter[tuple[str, str]]) -> Reply:
    """`asked` counts each row's results so far by provider, which numbers those of `--repeat`."""
    response, provider = result.response or _Response(), result.provider
    row_id, model, text = str(result.test_case.metadata.id), provider.label or provider.id, text_of(response.output)
    asked[row_id, model] += 1
    config, usage = _table(provider.config), _table(response.token_usage)
    return Reply(
        row_id,
        text,
        model,
        failed=bool(response.error) or response.output is None or response.finish_reason in ABORTED,
        cut_off=response.finish_reason == "length",
        repeat=asked[row_id, model],
        prompt=fingerprint(unquote(text_of(_table(result.test_case.vars).get("input")))),  # the export encodes it
        sample=sample_id(result.id, model, text) if result.id else "",
        thinking=thinking_of({"content": response.output}),
        settings=settings_text({name: config.get(name) for name in _SAMPLING}),
    ).with_tokens(
        {
            "prompt_tokens": usage.get("prompt"),
            "completion_tokens": usage.get("completion"),
            "reasoning_tokens": _table(usage.get("completionDetails")).get("reasoning"),
        }
    )


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
