"""The output and error files of OpenAI's Batch API."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from itemforge.evaluation.replies.reply import Found, Reply, each_line, text_of
from itemforge.files.jsonl import WrongShape


class _Message(Struct):
    type: str = "message"
    content: Any = None


class _Choice(Struct):
    message: _Message = field(default_factory=_Message)
    text: str | None = None
    finish_reason: Any = None


class _Body(Struct):
    model: str = ""
    choices: list[_Choice] = []
    output: list[_Message] = []  # from the Responses API, as is `incomplete_details`
    incomplete_details: Any = None
    error: Any = None


class _Response(Struct):
    status_code: int = 200
    body: _Body | None = None


class _Line(Struct):
    custom_id: str
    response: _Response | None = None
    error: Any = None
    url: str = ""


def read(path: Path) -> Iterator[Found]:
    return each_line(path, _Line, _replies)


def _replies(line: _Line) -> Iterator[Reply]:
    if line.url:
        raise WrongShape("This is a request, not its result.", "Download the batch's output file, and score that.")
    body = line.response.body if line.response and line.response.status_code == 200 else None
    if line.error or body is None or body.error or not (body.choices or body.output):
        yield Reply(line.custom_id, "", failed=True)
    elif body.output:
        said = (text_of(part.content) for part in body.output if part.type == "message")
        yield Reply(
            line.custom_id,
            "\n".join(said),
            body.model,
            cut_off=body.incomplete_details == {"reason": "max_output_tokens"},
        )
    else:
        for choice in body.choices:  # a refusal's own words are no answer, whatever numbers they hold
            text = choice.text or text_of(choice.message.content)
            yield Reply(line.custom_id, text, body.model, cut_off=choice.finish_reason == "length")
