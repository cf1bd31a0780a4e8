"""JSON Lines of `id` and `response`, as `itemforge run` writes them and as any script can."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from msgspec import UNSET, Struct

from itemforge.evaluation.replies.reply import Found, Reply, each_line, text_of
from itemforge.files.jsonl import WrongShape


class Line(Struct, kw_only=True):
    format: Literal[1] = 1
    id: str | int
    response: Any = UNSET
    model: str | None = None
    respondent: str | int | None = None
    error: Any = None
    finish_reason: Any = None
    scored_by: Any = None  # only to tell a scores file


def read(path: Path) -> Iterator[Found]:
    return each_line(path, Line, replies_of)


def replies_of(line: Line) -> Iterator[Reply]:
    if line.scored_by:
        raise WrongShape("This is a score, not a reply.", "Name the replies, or give the scores to `itemforge report`.")
    if line.response is UNSET and not line.error:
        raise WrongShape("There is no `response`.", 'Write each reply as {"id": "...", "response": "..."}.')
    text = "" if line.error else text_of(line.response)
    respondent = "" if line.respondent is None else str(line.respondent)
    yield Reply(str(line.id), text, line.model or "", respondent, bool(line.error), line.finish_reason == "length")
