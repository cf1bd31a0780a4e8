"""JSON Lines of `id` and `response`, as `itemforge run` writes them and as any script can."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from msgspec import UNSET, Struct

from itemforge.evaluation.replies.reply import Found, Reply, each_line, fingerprint, settings_text, text_of
from itemforge.files.jsonl import WrongShape
from itemforge.llm.messages import ABORTED


class Line(Struct, kw_only=True):
    format: Literal[1] | None = None
    id: str | int
    response: Any = UNSET
    model: str | None = None
    respondent: str | int | None = None
    error: Any = None
    finish_reason: Any = None
    scored_by: Any = None  # only to tell a scores file
    # A user's script may give these names to other things, so a value of another type is passed over.
    input: Any = None
    prompt_hash: Any = None
    repeat: Any = None
    sample: Any = None
    settings: Any = None
    thinking: Any = None
    thinking_tokens: Any = None
    prompt_tokens: Any = None
    reply_tokens: Any = None


def read(path: Path) -> Iterator[Found]:
    return each_line(path, Line, replies_of)


def replies_of(line: Line) -> Iterator[Reply]:
    if line.scored_by:
        raise WrongShape("This is a score, not a reply.", "Name the replies, or give the scores to `itemforge report`.")
    if line.response is UNSET and not line.error:
        raise WrongShape("There is no `response`.", 'Write each reply as {"id": "...", "response": "..."}.')
    failed, repeat = bool(line.error) or line.finish_reason in ABORTED, _count(line.repeat)
    text = "" if failed else text_of(line.response)
    is_from_run = line.format is not None  # and so `sample` and `prompt_hash` mean what they do there
    yield Reply(
        str(line.id),
        text,
        line.model or "",
        str(repeat or "") if line.respondent is None else str(line.respondent),
        failed,
        line.finish_reason == "length",
        repeat=repeat if line.respondent is None else 0,
        prompt=(is_from_run and _text(line.prompt_hash)) or fingerprint(_text(line.input)),
        sample=_text(line.sample) if is_from_run else "",
        thinking=_text(line.thinking),
        thinking_tokens=_count(line.thinking_tokens),
        prompt_tokens=_count(line.prompt_tokens),
        reply_tokens=_count(line.reply_tokens),
        settings=settings_text(line.settings),
    )


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""


def _count(value: object) -> int:
    return value if type(value) is int and 0 <= value < 2**53 else 0
