"""What every reader of replies yields."""

from collections.abc import Callable, Iterator
from hashlib import blake2b
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

import msgspec

from itemforge.errors import ItemforgeError
from itemforge.evaluation.row import Row
from itemforge.files.jsonl import NewerFormat, Unreadable, decode_line, read_lines
from itemforge.llm.messages import tokens_of

T = TypeVar("T")
Exclusion = Literal["", "failed-attention", "seen-before"]
"""Why a person's reply is excluded."""


class Reply(NamedTuple):
    """One reply, with all that its file records about it. What a file does not record is empty or 0."""

    id: str
    text: str
    model: str = ""
    respondent: str = ""  # the person, or else the number of the repeat
    failed: bool = False  # the request failed, so `text` is no answer
    cut_off: bool = False  # the server stopped it at a limit on tokens
    repeat: int = 0  # which of a model's epochs or repeats this is, from 1; 0 for a person
    prompt: str = ""  # the `fingerprint` of the prompt that it answered
    sample: str = ""  # replies to one row with the same `sample` are one reply, logged twice
    thinking: str = ""  # reasoning that the server returned apart from `text`
    thinking_tokens: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0  # with the thinking
    settings: str = ""  # what the request set, such as the temperature, as a JSON object
    seconds: float = 0.0  # that a person took
    seen_before: str = ""  # what a person said to whether they knew the question
    planned: int = 0  # how many questions the study's design gives this person
    flag: Exclusion = ""

    def with_tokens(self, usage: object) -> "Reply":
        """This reply with the counts of a `usage` object in one of OpenAI's forms."""
        prompt, reply, thinking = tokens_of(usage)
        return self._replace(prompt_tokens=prompt, reply_tokens=reply, thinking_tokens=thinking)


class Questions(Protocol):
    """The exported rows, as far as a reader of people's files needs them."""

    by_id: dict[str, Row]
    prompts: dict[str, str]  # the fingerprint of each row's input
    tool: str  # the exporter, where they are a study of people

    def id_of(self, name: str) -> str | None:
        """The row that a survey's column stands for, if any."""


def fingerprint(prompt: str) -> str:
    """A short hash of a prompt, whatever its spacing and line breaks. An empty prompt has an empty one."""
    bare = b"".join(prompt.encode(errors="replace").split())
    return blake2b(bare, digest_size=8).hexdigest() if bare else ""


def sample_id(*marks: object) -> str:
    """A reply's `sample`, from what a log records about it that a copy keeps and another sample does not."""
    return fingerprint(repr(marks))


def settings_text(settings: object) -> str:
    """A request's settings as one JSON text, without those that are not set."""
    given = {name: value for name, value in settings.items() if value is not None} if isinstance(settings, dict) else {}
    return msgspec.json.encode(given, order="sorted").decode() if given else ""


class Damage(NamedTuple):
    """A part of a file that could not be read. The rest still is."""

    message: str


Found = Reply | Damage


def each_line(path: Path, kind: type[T], replies_of: Callable[[T], Iterator[Reply]]) -> Iterator[Found]:
    """The replies of a JSON Lines file whose lines are of `kind`."""
    decoder = msgspec.json.Decoder(kind)
    for number, line in read_lines(path):
        try:
            yield from replies_of(decode_line(line, decoder))
        except NewerFormat as error:
            raise ItemforgeError(f"{path}:{number}: {error}") from None
        except Unreadable as error:
            yield Damage(f"{path}:{number}: {error}")


def text_of(content: Any) -> str:
    """A message's text, whether it is a string, a number, a list of parts or a JSON answer. Thoughts are left out."""
    if content is None or isinstance(content, str):
        return content or ""
    if isinstance(content, list) and all(isinstance(part, dict) and "type" in part for part in content):
        said = (part for part in content if part["type"] in ("text", "output_text", "refusal"))
        return "\n".join(text_of(part.get("text") or part.get("refusal")) for part in said)
    return msgspec.json.encode(content).decode()
