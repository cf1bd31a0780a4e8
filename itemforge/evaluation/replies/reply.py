"""What every reader of replies yields."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from itemforge.errors import ItemforgeError
from itemforge.files.jsonl import NewerFormat, Unreadable, decode_line, read_lines

T = TypeVar("T")


class Reply(NamedTuple):
    id: str
    text: str
    model: str = ""
    respondent: str = ""
    failed: bool = False  # the request failed, so `text` is no answer
    cut_off: bool = False  # the server stopped it at a limit on tokens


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
