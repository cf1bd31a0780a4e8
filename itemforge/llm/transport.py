"""Sending one request through the OpenAI SDK, once. Retries are the client's, so that the caps count them."""

import asyncio
import json
import math
import re
from typing import Any, NamedTuple

import httpx2
import openai

from itemforge.files.printable import excerpt
from itemforge.limits import MAX_REPLY_CHARS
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
        self._lacks: set[tuple[str, str]] = set()  # a model, and a parameter or role that it refuses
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
            raise self._fault(error.status_code, error.body, error.response.headers, body) from None
        except TimeoutError:
            raise Passing(f"No reply within {self._timeout:g} s (--timeout).", may_be_billed=True) from None
        except openai.APIConnectionError as error:
            cause = excerpt(self._server.scrubbed(str(error.__cause__ or "") or str(error)))
            if isinstance(error.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout):
                raise Unreachable(cause) from None
            raise Passing(f"The connection broke: {cause}", may_be_billed=True) from None
        reply = _parsed(raw.content)
        if isinstance(reply, dict) and reply.get("error") and not reply.get("choices"):
            raise self._fault(_status_within(reply["error"]), reply["error"], raw.headers, body)
        try:
            return self._read(reply, request, model)
        except (LookupError, TypeError, AttributeError):
            start = excerpt(self._server.scrubbed(raw.content[:2_000].decode(errors="replace")), 200)
            message = f"The server sent something other than a model's reply; check --base-url. It began: {start}"
            raise Passing(message, may_be_billed=True) from None

    def _fault(self, status: int, error: object, headers: httpx2.Headers, body: dict[str, Any]) -> Exception:
        sent = {*body, *(message["role"] for message in body.get("messages", ()))}
        fault = fault_of(status, _explanation(error), _retry_after(headers), self._server, body["model"], sent)
        if isinstance(fault, Unsupported):
            self._lacks.add((body["model"], fault.feature))
        return fault

    def _body(self, request: Request, model: str) -> dict[str, Any]:
        body: dict[str, Any] = {"model": model}
        if request.completion:
            body["prompt"] = request.prompt
        elif (model, "system") in self._lacks:
            body["messages"] = [{"role": "user", "content": "\n\n".join(one["content"] for one in request.messages())}]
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

    def _read(self, reply: Any, request: Request, model: str) -> Received:
        choice = reply["choices"][0]
        message = choice.get("message") or {"content": choice["text"]}
        refusal, text = message.get("refusal"), message.get("content") or ""
        if isinstance(text, list):
            text = "".join(part.get("text", "") for part in text)
        if not text and request.schema:  # a schema can keep a model from closing its thinking, so all is filed as such
            text = message.get("reasoning_content") or ""
        finish_reason = "refusal" if refusal else choice.get("finish_reason") or ""
        text, model, finish_reason = map(self._clean, (refusal or text, reply.get("model") or model, finish_reason))
        if finish_reason == "error":
            raise Passing("The server broke off the reply with an error.", may_be_billed=True)
        if len(text) > MAX_REPLY_CHARS:
            raise Fault(f"The reply is over the limit of {MAX_REPLY_CHARS:,} characters.", may_be_billed=True)
        return Received(text, model, finish_reason, _tokens(reply.get("usage")))

    def _clean(self, text: str) -> str:
        return self._server.scrubbed(text.encode(errors="replace").decode())  # half a surrogate pair cannot be saved


def _sdk(server: Server) -> openai.AsyncOpenAI:
    options: dict[str, Any] = {"max_retries": 0, "timeout": httpx2.Timeout(None, connect=_CONNECT_SECONDS)}
    if not server.azure_version:
        return openai.AsyncOpenAI(base_url=server.base_url, api_key=server.key or "none", **options)
    options["azure_ad_token" if server.key_variable == "AZURE_OPENAI_AD_TOKEN" else "api_key"] = server.key
    return openai.AsyncAzureOpenAI(azure_endpoint=server.base_url, api_version=server.azure_version, **options)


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
    if isinstance(body, list) and body and isinstance(body[0], dict):
        body = body[0].get("error", body)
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
