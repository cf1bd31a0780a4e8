"""Sending one request through the OpenAI SDK, once. Retries are the client's, so that the caps count them."""

import asyncio
import json
import math
import os
import re
import time
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from itertools import starmap, zip_longest
from typing import Any, NamedTuple

import httpx2
import openai

from itemforge.files.printable import excerpt
from itemforge.limits import MAX_REPLY_CHARS
from itemforge.llm.faults import Fault, HttpError, Transient, Unreachable, Unsupported, fault_of
from itemforge.llm.messages import ABORTED, Request, Tokens, thinking_of, tokens_of
from itemforge.llm.server import Server

_CONNECT_SECONDS = 10


class Received(NamedTuple):
    text: str
    model: str
    finish_reason: str
    tokens: Tokens
    thinking: str
    logprobs: Any


class Transport:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._lacks: set[tuple[str, str]] = set()  # a model, and a field or role that it refuses
        self._sdk = _sdk(server)

    async def close(self) -> None:
        await self._sdk.close()

    async def send(self, request: Request, room: int, timeout: float) -> Received:
        """The reply to `request`, of at most `room` tokens. Raises `Fault` or `Stopped`."""
        body = self._body(request, room)
        endpoint: Any = self._sdk.completions if request.completion else self._sdk.chat.completions
        needed = {name: body[name] for name in ("model", "prompt" if request.completion else "messages")}
        try:
            # The SDK's own time-out is between bytes, which a server that trickles would never reach.
            async with asyncio.timeout(timeout):
                raw = await endpoint.with_raw_response.create(**needed, extra_body=body)
        except openai.APIStatusError as error:
            raise self._fault(error.status_code, error.body, error.response.headers, body) from None
        except TimeoutError:
            raise Transient(f"No reply within {timeout:g} s (--timeout).", may_be_billed=True) from None
        except openai.APIConnectionError as error:
            cause = excerpt(self._server.scrubbed(str(error.__cause__ or "") or str(error)))
            if isinstance(error.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout):
                raise Unreachable(cause) from None
            raise Transient(f"The connection broke: {cause}", may_be_billed=True) from None
        reply = _parsed(raw.content)
        try:
            has_choices = bool(reply.get("choices"))
            if within := (reply["choices"][0] if has_choices else reply).get("error"):
                fault = self._fault(_status_within(within), within, raw.headers, body)
                if isinstance(fault, Fault):
                    fault.may_be_billed |= has_choices
                raise fault
            return self._read(reply, request, body["model"])
        except (LookupError, TypeError, AttributeError):
            start = excerpt(self._server.scrubbed(raw.content[:2_000].decode(errors="replace")), 200)
            message = f"The server sent something other than a model's reply; check --base-url. It began: {start}"
            raise Transient(message, may_be_billed=True) from None

    def _fault(self, status: int, error: object, headers: httpx2.Headers, body: dict[str, Any]) -> Exception:
        if isinstance(error, list) and error and isinstance(error[0], dict):  # Gemini's
            error = error[0].get("error", error)
        sent = {*body, *(message["role"] for message in body.get("messages", ()))}
        met = HttpError(status, _explanation(error), _pause(headers, error))
        fault = fault_of(met, self._server, body["model"], sent)
        if isinstance(fault, Unsupported):
            self._lacks.add((body["model"], fault.feature))
        return fault

    def _body(self, request: Request, room: int) -> dict[str, Any]:
        model = request.model or self._server.model
        body: dict[str, Any] = {"model": model}
        if request.completion:
            body["prompt"] = request.prompt
        elif (model, "system") in self._lacks:
            body["messages"] = [{"role": "user", "content": "\n\n".join(one["content"] for one in request.messages())}]
        else:
            body["messages"] = request.messages()
        body |= dict.fromkeys(self._allowance_fields(request, model), room)
        if request.schema is not None and not request.completion and (model, "response_format") not in self._lacks:
            schema = {"name": "reply", "schema": _typed(request.schema), "strict": True}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        return body | request.sampling() | dict(self._server.options)

    def _allowance_fields(self, request: Request, model: str) -> list[str]:
        """OpenAI refuses `max_tokens`, and DeepSeek and Ollama silently ignore its successor, so others get both."""
        if request.completion or (model, "max_completion_tokens") in self._lacks:
            return ["max_tokens"]
        if self._server.is_openai or self._server.is_azure or (model, "max_tokens") in self._lacks:
            return ["max_completion_tokens"]
        return ["max_completion_tokens", "max_tokens"]

    def _read(self, reply: Any, request: Request, model: str) -> Received:
        choice = reply["choices"][0]
        if choice.get("finish_reason") in ABORTED:
            raise Transient(f"The server broke off the reply ({choice['finish_reason']}).", may_be_billed=True)
        message = choice.get("message") or {"content": choice["text"]}
        refusal, text, thinking = message.get("refusal"), message.get("content") or "", thinking_of(message)
        if isinstance(text, list):
            text = "".join(part.get("text", "") for part in text)
        if not text and request.schema:  # a schema can keep a model from closing its thinking, so all is filed as such
            text, thinking = thinking, ""
        finish_reason = "refusal" if refusal else choice.get("finish_reason") or ""
        text, model, finish_reason = map(self._clean, (refusal or text, reply.get("model") or model, finish_reason))
        if len(text) > MAX_REPLY_CHARS:
            raise Fault(f"The reply is over the limit of {MAX_REPLY_CHARS:,} characters.", may_be_billed=True)
        logprobs = self._logprobs(choice.get("logprobs"))
        return Received(text, model, finish_reason, tokens_of(reply.get("usage")), self._clean(thinking), logprobs)

    def _logprobs(self, given: Any) -> list[dict[str, Any]] | None:
        """A record a token, in the form of chat replies but without `bytes`, whichever endpoint gave them."""

        def record(token: Any, logprob: object) -> dict[str, Any]:
            return {"token": self._clean(token), "logprob": logprob if isinstance(logprob, int | float) else None}

        if not isinstance(given, dict):
            return None
        if given.get("tokens"):
            tops = [list((top or {}).items()) for top in given.get("top_logprobs") or ()]
            found = list(zip_longest(given["tokens"], given["token_logprobs"], tops, fillvalue=()))
        else:
            chosen = given.get("content") or ()
            tops = [[(top["token"], top["logprob"]) for top in each.get("top_logprobs") or ()] for each in chosen]
            found = [(each["token"], each["logprob"], top) for each, top in zip(chosen, tops, strict=True)]
        return [record(token, own) | {"top_logprobs": list(starmap(record, top))} for token, own, top in found] or None

    def _clean(self, text: str) -> str:
        return self._server.scrubbed(text.encode(errors="replace").decode())  # half a surrogate pair cannot be saved


def _sdk(server: Server) -> openai.AsyncOpenAI:
    options: dict[str, Any] = {"max_retries": 0, "timeout": httpx2.Timeout(None, connect=_CONNECT_SECONDS)}
    if not server.is_trusted:  # the SDK adds these from the environment, and they may hold a gateway's key
        custom = re.findall(r"^\s*([\w-]+)\s*:", os.environ.get("OPENAI_CUSTOM_HEADERS", ""), re.MULTILINE)
        options["default_headers"] = dict.fromkeys(["OpenAI-Organization", "OpenAI-Project", *custom], openai.omit)
    if not server.azure_version:
        return openai.AsyncOpenAI(base_url=server.base_url, api_key=server.key or "none", **options)
    options["azure_ad_token" if server.key_variable == "AZURE_OPENAI_AD_TOKEN" else "api_key"] = server.key
    # A redirect to another host drops `Authorization`, but would take Azure's `api-key` along.
    options["http_client"] = openai.DefaultAsyncHttpxClient(follow_redirects=False)
    return openai.AsyncAzureOpenAI(azure_endpoint=server.base_url, api_version=server.azure_version, **options)


def _typed(schema: Any) -> Any:
    """`schema` with a `type` beside each `enum` of words, which OpenAI's strict mode demands."""
    if not isinstance(schema, dict):
        return schema
    is_words = isinstance(schema.get("enum"), list) and all(isinstance(each, str) for each in schema["enum"])
    return ({"type": "string"} if is_words else {}) | {name: _typed(value) for name, value in schema.items()}


def _parsed(content: bytes) -> Any:
    # Read here, not by the SDK, whose models take any shape unchecked and pass HTML on as a string.
    try:
        return json.loads(content.decode(errors="replace"))
    except (ValueError, RecursionError):
        return None


def _status_within(error: object) -> int:
    """Gateways send errors with status 200, and often the true status as the code."""
    code = str(error.get("code")) if isinstance(error, dict) else ""
    return int(code) if re.fullmatch(r"[45][0-9][0-9]", code) else 200


def _explanation(body: object) -> str:
    if isinstance(body, dict) and isinstance(body.get("message"), str):
        labels = dict.fromkeys(str(body[name]) for name in ("code", "type", "param") if body.get(name))
        labels |= dict.fromkeys(re.findall(r"'quotaId': '([\w-]+)", str(body.get("details"))))
        return f"{body['message']} [{', '.join(labels)}]" if labels else str(body["message"])
    return str(body or "no explanation")


def _pause(headers: httpx2.Headers, body: object) -> float | None:
    """The seconds that the server asks for: in a header, as a number or a date, or as Gemini's `retryDelay`."""
    delay = re.search(r"retryDelay\W{1,6}([0-9.]+)s", str(body))
    given = [(headers.get("retry-after-ms"), 1_000), (headers.get("retry-after"), 1), (delay and delay[1], 1)]
    for text, per_second in given:
        with suppress(ValueError):
            if 0 <= (wait := float(text or "") / per_second) < math.inf:
                return wait
        with suppress(ValueError, OverflowError):
            if date := parsedate_tz(text):
                return max(0.0, mktime_tz(date) - time.time())
    return None
