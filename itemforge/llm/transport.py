"""Sending one request through the OpenAI SDK, once. Retries are the client's, so that the caps count them."""

import asyncio
import json
import math
from typing import Any, NamedTuple

import httpx2
import openai

from itemforge.bank.limits import MAX_REPLY_CHARS
from itemforge.bank.text import excerpt
from itemforge.llm.faults import Fault, Passing, Unreachable, Unsupported, fault_of
from itemforge.llm.messages import Request
from itemforge.llm.server import Server

_CONNECT_SECONDS = 10


class Received(NamedTuple):
    text: str
    model: str
    finish_reason: str
    tokens: tuple[int, int] | None  # prompt and reply, where the server counts them


class Transport:
    def __init__(self, server: Server, timeout: float) -> None:
        self._server = server
        self._timeout = timeout
        self._lacks: set[tuple[str, str]] = set()  # a model, and a parameter that it refuses
        self._sdk = _sdk(server)

    async def close(self) -> None:
        await self._sdk.close()

    async def send(self, request: Request, model: str) -> Received:
        body = self._body(request, model)
        endpoint: Any = self._sdk.completions if request.completion else self._sdk.chat.completions
        try:
            # The SDK's own time-out is between bytes, which a server that trickles would never reach.
            async with asyncio.timeout(self._timeout):
                raw = await endpoint.with_raw_response.create(**body)
        except openai.APIStatusError as error:
            wait = _retry_after(error.response.headers)
            fault = fault_of(error.status_code, _explanation(error.body), wait, self._server, model, set(body))
            if isinstance(fault, Unsupported):
                self._lacks.add((model, fault.feature))
            raise fault from None
        except TimeoutError:
            raise Passing(f"No reply within {self._timeout:g} s (--timeout).", may_be_billed=True) from None
        except openai.APIConnectionError as error:
            cause = excerpt(self._server.scrubbed(str(error.__cause__ or "") or str(error)))
            if isinstance(error.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout):
                raise Unreachable(cause) from None
            raise Passing(f"The connection broke: {cause}", may_be_billed=True) from None
        return self._read(raw.content, model)

    def _body(self, request: Request, model: str) -> dict[str, Any]:
        body: dict[str, Any] = {"model": model}
        if request.completion:
            body["prompt"] = request.prompt
        else:
            body["messages"] = request.messages()
        is_older = request.completion or (model, "max_completion_tokens") in self._lacks
        body["max_tokens" if is_older else "max_completion_tokens"] = request.max_reply_tokens
        if request.schema is not None and not request.completion and (model, "response_format") not in self._lacks:
            schema = {"name": "reply", "schema": request.schema, "strict": True}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        if request.temperature is not None:
            body["temperature"] = request.temperature
        if request.stop:
            body["stop"] = list(request.stop)
        return body

    def _read(self, content: bytes, model: str) -> Received:
        # Read here, not by the SDK, whose models take any shape unchecked and pass HTML on as a string.
        try:
            reply = json.loads(content.decode(errors="replace"))
            choice = reply["choices"][0]
            message = choice.get("message") or {"content": choice["text"]}
            refusal, text = message.get("refusal"), message.get("content") or ""
            if isinstance(text, list):
                text = "".join(part.get("text", "") for part in text)
            finish_reason = "refusal" if refusal else choice.get("finish_reason") or ""
            text, model, finish_reason = map(self._clean, (refusal or text, reply.get("model") or model, finish_reason))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            start = excerpt(self._server.scrubbed(content[:2_000].decode(errors="replace")), 200)
            message = f"The server sent something other than a model's reply; check --base-url. It began: {start}"
            raise Passing(message, may_be_billed=True) from None
        if finish_reason == "error":
            raise Passing("The server broke off the reply with an error.", may_be_billed=True)
        if len(text) > MAX_REPLY_CHARS:
            fault = Fault(f"The reply is over the limit of {MAX_REPLY_CHARS:,} characters.")
            fault.may_be_billed = True
            raise fault
        return Received(text, model, finish_reason, _tokens(reply.get("usage")))

    def _clean(self, text: str) -> str:
        return self._server.scrubbed(text.encode(errors="replace").decode())  # half a surrogate pair cannot be saved


def _sdk(server: Server) -> openai.AsyncOpenAI:
    options: dict[str, Any] = {"max_retries": 0, "timeout": httpx2.Timeout(None, connect=_CONNECT_SECONDS)}
    if not server.azure_version:
        return openai.AsyncOpenAI(base_url=server.base_url, api_key=server.key or "none", **options)
    options["azure_ad_token" if server.key_variable == "AZURE_OPENAI_AD_TOKEN" else "api_key"] = server.key
    return openai.AsyncAzureOpenAI(azure_endpoint=server.base_url, api_version=server.azure_version, **options)


def _explanation(body: object) -> str:
    if isinstance(body, dict) and isinstance(body.get("message"), str):
        labels = dict.fromkeys(str(body[name]) for name in ("code", "type", "param") if body.get(name))
        return f"{body['message']} [{', '.join(labels)}]" if labels else str(body["message"])
    return str(body or "no explanation")


def _retry_after(headers: httpx2.Headers) -> float | None:
    for name, per_second in (("retry-after-ms", 1_000), ("retry-after", 1)):
        try:
            wait = float(headers[name]) / per_second
        except (KeyError, ValueError):
            continue
        if math.isfinite(wait) and wait >= 0:
            return wait
    return None


def _tokens(usage: object) -> tuple[int, int] | None:
    if not isinstance(usage, dict):
        return None
    prompt, reply, total = (usage.get(f"{name}_tokens") for name in ("prompt", "completion", "total"))
    if not (isinstance(prompt, int) and isinstance(reply, int) and prompt > 0 and reply >= 0):
        return None
    return prompt, max(reply, total - prompt) if isinstance(total, int) else reply  # some count reasoning only there
