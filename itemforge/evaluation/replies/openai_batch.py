"""The output and error files of OpenAI's Batch API."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct, field
from msgspec.structs import asdict

from itemforge.evaluation.replies.reply import Found, Reply, each_line, sample_id, text_of
from itemforge.files.jsonl import WrongShape
from itemforge.llm.messages import ABORTED, thinking_of


class _Message(Struct):
    type: str = "message"
    content: Any = None
    reasoning: Any = None
    reasoning_content: Any = None
    summary: Any = None  # of the thinking, in the Responses API


class _Choice(Struct):
    message: _Message = field(default_factory=_Message)
    text: str | None = None
    finish_reason: Any = None
    error: Any = None


class _Body(Struct):
    model: str = ""
    choices: list[_Choice] = []
    output: list[_Message] = []  # from the Responses API, as is `incomplete_details`
    incomplete_details: Any = None
    usage: Any = None
    error: Any = None


class _Response(Struct):
    status_code: int = 200
    body: _Body | None = None


class _Line(Struct):
    custom_id: str
    id: Any = None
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
        return
    choices = [_as_choice(body)] if body.output else body.choices
    for number, choice in enumerate(choices, 1):
        text = choice.text or text_of(choice.message.content)  # a refusal's own words are no answer
        yield Reply(
            line.custom_id,
            text,
            body.model,
            failed=bool(choice.error) or choice.finish_reason in ABORTED,
            cut_off=choice.finish_reason == "length",
            repeat=number if len(choices) > 1 else 0,
            sample=sample_id(line.id, body.model, number, text) if line.id else "",
            thinking=thinking_of(asdict(choice.message)),
        ).with_tokens(body.usage if number == 1 else None)


def _as_choice(body: _Body) -> _Choice:
    """A reply of the Responses API in the form of a chat's."""
    said = "\n".join(text_of(part.content) for part in body.output if part.type == "message")
    thoughts = [part.summary or part.content for part in body.output if part.type == "reasoning"]
    thinking = [piece for thought in thoughts if isinstance(thought, list) for piece in thought]
    ended = "length" if body.incomplete_details == {"reason": "max_output_tokens"} else "stop"
    return _Choice(_Message(content=said, reasoning=thinking), finish_reason=ended)
