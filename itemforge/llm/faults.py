"""What goes wrong with a request, sorted by what to do about it."""

import re
from collections.abc import Collection
from typing import NamedTuple

from itemforge.errors import ItemforgeError
from itemforge.files.printable import excerpt
from itemforge.llm.server import KEY_WITHHELD, Server


class Stopped(ItemforgeError):
    """No more requests will be sent: going on is pointless until the user acts. What has arrived is journalled."""


class CapReached(Stopped):
    """The user's own cap is spent."""


class Fault(Exception):
    """One request failed, and would fail again."""

    def __init__(self, message: str, *, may_be_billed: bool = False) -> None:
        super().__init__(message)
        self.may_be_billed = may_be_billed


class Transient(Fault):
    """One request failed, and is worth sending again."""

    def __init__(self, message: str, *, wait: float | None = None, may_be_billed: bool = False) -> None:
        super().__init__(message, may_be_billed=may_be_billed)
        self.wait = wait


class Unreachable(Transient):
    """No connection could be made."""


class Busy(Transient):
    """The server wants fewer requests for a while, or is still loading its model."""


class NoRoom(Fault):
    """The prompt and the longest reply allowed do not fit the model together. A shorter allowance may."""


class Unsupported(Fault):
    """The server lacks a feature that there is a way to do without."""

    def __init__(self, feature: str, message: str) -> None:
        super().__init__(message)
        self.feature = feature


LONGEST_WAIT = 120  # seconds; a server that asks for more has a daily limit, not a passing one
_MOST_READ = 4_000  # characters of an explanation

# Servers agree on neither status nor code, so their words are read too.
_BAD_KEY = re.compile(r"api key not valid|(?:invalid|incorrect)[ _]api[ _]key")
_SPENT = re.compile(r"insufficient_quota|billing_hard_limit|credit balance")
_OVER_QUOTA = "exceeded your current quota"  # spent credit at OpenAI; at Gemini, with a pause, a limit by the minute
_NO_MODEL = re.compile(r"model_not_found|deploymentnotfound|(?:invalid|unknown|not a valid) model|no models loaded")
_NO_ROOM = re.compile(
    r"maximum context length|context_length_exceeded"
    r"|max_\w{0,11}tokens.{0,80}(?:too large|less than|at most|<=|valid range|maximum allowed)"
)
_THIS_PROMPT = re.compile(r"moderation|too long|context (?:length|window|size)|(?:input|prompt) token")
_BUSY = re.compile(r"loading|overloaded")
_REFUSES = re.compile(r"unsupported|unrecognized|unknown|not permitted|not supp|not allowed|extra_forbidden")
_NOT_BOTH = re.compile(r"\bboth\b|same time|together|only one|mutually")
_ALLOWANCE = re.compile(r"max_(?:completion_)?tokens")
_LACKS = {
    "response_format": re.compile(r"response_format|json_schema|structured output|grammar|json mode"),
    "system": re.compile(r"system role|not support 'system'|developer instruction|roles must alternate"),
}
_FLAGS = ("temperature", "seed", "logprobs", "reasoning_effort")


class HttpError(NamedTuple):
    status: int
    said: str  # the server's explanation
    wait: float | None  # the seconds that it asks for before another attempt


def fault_of(error: HttpError, server: Server, model: str, sent: Collection[str]) -> Exception:
    """What an HTTP error means. `sent` names the request's fields and roles."""
    status, said, _ = error
    text = " ".join(said[:_MOST_READ].casefold().split())
    message = f"HTTP {status}: {excerpt(server.scrubbed(said), 300)}"
    denied = status == 403 and not (_THIS_PROMPT.search(text) or _NO_ROOM.search(text))
    if remedy := (
        _key_remedy(status, text, denied, server)
        or _quota_remedy(error, text, message)
        or _model_remedy(status, text, message, server, model, sent)
    ):
        return Stopped(remedy)
    if denied:
        return Stopped(f"{server.address} denied access ({message}). Check that the key may use {model!r}.")
    if status != 429:
        if feature := _lacking(text, sent, server):
            return Unsupported(feature, message)
        if _NO_ROOM.search(text):
            return NoRoom(message)
        if 400 <= status < 500 and (remedy := _refused_setting(text, sent, server)):
            return Stopped(f"{model} refuses a setting ({message}). {remedy}")
    return _by_status(error, text, message)


def _by_status(error: HttpError, text: str, message: str) -> Exception:
    """For an error that the user cannot mend: whether, and when, to try again."""
    status, _, wait = error
    if wait is not None and wait > LONGEST_WAIT:
        return Stopped(f"The server asks for a pause of {wait:,.0f} s ({message}). Run the command again after that.")
    if status == 429 or (status not in range(400, 500) and _BUSY.search(text)):
        return Busy(message, wait=wait)
    if status in (200, 408, 409) or status >= 500:
        return Transient(message, wait=wait, may_be_billed=status == 200)
    return Fault(message)


def _lacking(text: str, sent: Collection[str], server: Server) -> str:
    """The field or role that the server lacks, where the request can do without it."""
    if (named := _ALLOWANCE.search(text)) and "max_tokens" in sent and "max_completion_tokens" in sent:
        if "max_tokens" in text and "max_completion_tokens" in text and _NOT_BOTH.search(text):
            return "max_tokens"
        if _REFUSES.search(text):
            return named[0]
    elif named and named[0] == "max_completion_tokens" and named[0] in sent and _REFUSES.search(text):
        return named[0]
    optional = (name for name in _LACKS if name in sent and name not in server.options)
    return next((name for name in optional if _LACKS[name].search(text)), "")


def _refused_setting(text: str, sent: Collection[str], server: Server) -> str:
    """What to do where the server turns down a setting. To drop it would run another experiment than was asked for."""
    for name in (*_FLAGS, *server.options):
        if name in sent and re.search(rf"(?<![a-z]){re.escape(name.casefold())}(?![a-z])", text):
            flag = f"--{name.replace('_', '-')}" if name in _FLAGS else f"--request-option {name}"
            return f"Leave {flag} out, here and in itemforge.toml, or give it another value."
    return ""


def _key_remedy(status: int, text: str, denied: bool, server: Server) -> str:
    """What to do about a key that is missing or wrong; empty for any other fault."""
    if not server.is_trusted and (status == 401 or denied or _BAD_KEY.search(text)):
        return f"{server.address} wants an API key. {KEY_WITHHELD}"
    if status == 401 or _BAD_KEY.search(text):  # not quoted, as it often holds part of the key
        verdict = "refused the API key" if server.key else "wants an API key"
        return f"{server.address} {verdict}. Set {server.key_variable} to a valid one."
    return ""


def _quota_remedy(error: HttpError, text: str, message: str) -> str:
    if error.status == 429 and "perday" in text:
        return f"The day's quota is used up ({message}). Run the command again tomorrow to go on."
    if error.status == 402 or _SPENT.search(text) or (_OVER_QUOTA in text and error.wait is None):
        return f"The account's quota is spent ({message}). Add credit, then run the command again to go on."
    return ""


def _model_remedy(status: int, text: str, message: str, server: Server, model: str, sent: Collection[str]) -> str:
    if not (status in (404, 405) or _NO_MODEL.search(text) or "unexpected endpoint" in text):
        return ""
    if "prompt" in sent and server.is_openai:
        return f"OpenAI has shut down its base models ({message}). Leave out --completions, or use another server."
    return (
        f"{server.address} has no model {model!r} for this kind of request ({message}). "
        "Check --model, and that --base-url ends where the API begins, usually in /v1."
    )
