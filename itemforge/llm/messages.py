"""A request to a model, and what comes of it."""

import json
import re
from collections.abc import Mapping
from hashlib import blake2b
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct

from itemforge.files.jsonl import Unreadable, decode

DEFAULT_REPLY_TOKENS = 4_096  # the most that older models accept
MORE_REPLY_TOKENS = (32_768, 16_384, 8_192)  # for a reply that was cut off: the first that fits the caps and the model
ABORTED = ("error", "abort", "aborted", "insufficient_system_resource")  # finish reasons of a server that gave up
_FRAMING_TOKENS = 64  # roles, separators and a chat template's own preamble
_MOST_CANDIDATES = 50  # bounds the work on a reply that is full of braces

_ANY_JSON = msgspec.json.Decoder(dict[str, Any])
_TOKEN = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|[{}]')
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)

Problem = Literal["", "failed", "refused", "truncated", "not-json"]
"""Why a reply cannot be used as it is. After `failed` there is no reply at all, and nothing is journalled."""


class Request(Struct, frozen=True, omit_defaults=True):
    """Equal requests share one reply. To sample a prompt again, give it another `tag`."""

    prompt: str
    system: str = ""
    schema: dict[str, Any] | None = None  # asks for JSON; see `object_schema`
    model: str = ""  # by default, the server's
    tag: str = ""  # never sent
    max_reply_tokens: int | None = None  # by default DEFAULT_REPLY_TOKENS, and more if the reply is cut off
    temperature: float | None = None  # sent only where given, since reasoning models refuse it
    completion: bool = False  # continue the prompt, as a base model does, instead of chatting
    stop: tuple[str, ...] = ()
    seed: int | None = None
    logprobs: int | None = None  # asks for each token's log-probability, and for those of this many rivals

    def sampling(self) -> dict[str, Any]:
        """The fields of the request's body that say how to sample."""
        fields: dict[str, Any] = {"temperature": self.temperature, "seed": self.seed, "stop": list(self.stop) or None}
        if self.logprobs is not None:
            fields |= {"logprobs": self.logprobs} if self.completion else {"logprobs": True}
            fields["top_logprobs"] = None if self.completion else self.logprobs or None
        return {name: value for name, value in fields.items() if value is not None}

    def messages(self) -> list[dict[str, str]]:
        """The chat as it is sent. It states the schema, because some servers ignore or hide the one in the request."""
        system = [self.system] if self.system else []
        if self.schema is not None:
            system.append(
                f"Reply with one JSON object that fits this schema, and nothing else:\n{json.dumps(self.schema)}"
            )
        opening = [{"role": "system", "content": "\n\n".join(system)}] if system else []
        return [*opening, {"role": "user", "content": self.prompt}]

    def transcript(self) -> str:
        """The chat as a dry run shows it."""
        return "".join(f"[{message['role']}]\n{message['content']}\n\n" for message in self.messages())

    def most_prompt_tokens(self) -> int:
        """A bound that holds for any tokeniser, since a token is at least a byte."""
        size = sum(len(message["content"].encode()) for message in self.messages())
        return size + _FRAMING_TOKENS + (len(json.dumps(self.schema)) if self.schema else 0)

    def likely_prompt_tokens(self) -> int:
        """An estimate for dry runs, at four characters a token."""
        return sum(len(message["content"]) for message in self.messages()) // 4 + 1

    def digest(self, *context: object) -> str:
        return blake2b(msgspec.json.encode([self, context], order="sorted"), digest_size=16).hexdigest()


class Reply(Struct, frozen=True):
    text: str = ""
    model: str = ""  # as the server names it, which is often a dated snapshot
    finish_reason: str = ""
    problem: Problem = ""
    detail: str = ""  # the problem in a sentence
    data: dict[str, Any] | None = None  # where a schema was given and there is no problem; the caller checks its fit


def object_schema(properties: dict[str, Any]) -> dict[str, Any]:
    """The schema of an object as strict servers want it: every field is required, and no other is allowed."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def thinking_of(message: Mapping[str, Any]) -> str:
    """The reasoning that a chat message holds apart from its text, in a field of its own or among its parts."""
    content = message.get("content")
    parts = [part for part in content if isinstance(part, dict)] if isinstance(content, list) else []
    thoughts = [message.get("reasoning_content") or message.get("reasoning")]
    thoughts += [part.get("summary") or part.get("thinking") or part.get("reasoning") for part in parts]
    pieces = (piece for thought in thoughts for piece in (thought if isinstance(thought, list) else [thought]))
    texts = (piece.get("text") if isinstance(piece, dict) else piece for piece in pieces)
    return "\n".join(text for text in texts if text and isinstance(text, str))


class Tokens(NamedTuple):
    prompt: int = 0
    reply: int = 0  # with the thinking
    thinking: int = 0


def tokens_of(usage: object) -> Tokens:
    """The counts in a `usage` object of the Chat Completions or Responses API. One that is missing is 0."""

    def count(within: object, *names: str) -> int:
        found = map(within.get, names) if isinstance(within, dict) else ()
        return next((number for number in found if type(number) is int and 0 <= number < 2**53), 0)

    if not isinstance(usage, dict):
        return Tokens()
    prompt, reply = count(usage, "prompt_tokens", "input_tokens"), count(usage, "completion_tokens", "output_tokens")
    details = usage.get("completion_tokens_details") or usage.get("output_tokens_details") or usage
    # Gemini counts thinking only in the total. Where input is counted, the rest of the total is cached input.
    unlisted = max(0, count(usage, "total_tokens") - prompt - reply) if count(usage, "prompt_tokens") else 0
    return Tokens(prompt, reply + unlisted, count(details, "reasoning_tokens") or unlisted)


def find_json(text: str) -> dict[str, Any] | None:
    """The JSON object in a reply: the whole of it, or else the last one amid thinking, prose or a code fence."""
    if (whole := _parsed(text)) is not None:
        return whole
    text = text.rpartition("</think>")[2]
    spans, depth, start, place = [], 0, 0, text.find("{")
    while place >= 0 and (token := _TOKEN.search(text, place)):
        place = token.end()
        if token[0] == "{":
            start, depth = start if depth else token.start(), depth + 1
        elif token[0] == "}" and (depth := depth - 1) == 0:
            spans.append((start, place))
            place = text.find("{", place)  # quotation marks in prose open no string
    objects = (_parsed(text[begin:end]) for begin, end in reversed(spans[-_MOST_CANDIDATES:]))
    return next(filter(None, objects), None) or _parsed(_with_line_breaks_escaped(text))


def _with_line_breaks_escaped(text: str) -> str:
    """The outermost braces, as JSON allows them. Models that write a dialogue often break its lines for real."""
    outermost = text[text.find("{") : text.rfind("}") + 1].replace("\r\n", "\n")
    return _STRING.sub(lambda string: string[0].replace("\n", "\\n"), outermost)


def _parsed(text: str) -> dict[str, Any] | None:
    try:
        return decode(text.encode(), _ANY_JSON)
    except Unreadable:
        return None
