"""What goes wrong with a request, sorted by what to do about it."""

import re

from itemforge.errors import ItemforgeError
from itemforge.files.printable import excerpt
from itemforge.llm.server import Server


class Stopped(ItemforgeError):
    """No more requests will be sent: going on is pointless until the user acts. What has arrived is journalled."""


class CapReached(Stopped):
    """The user's own cap is spent."""


class Fault(Exception):
    """One request failed, and would fail again."""

    def __init__(self, message: str, *, may_be_billed: bool = False) -> None:
        super().__init__(message)
        self.may_be_billed = may_be_billed


class Passing(Fault):
    """One request failed, and is worth sending again."""

    def __init__(self, message: str, *, wait: float | None = None, may_be_billed: bool = False) -> None:
        super().__init__(message, may_be_billed=may_be_billed)
        self.wait = wait


class Unreachable(Passing):
    """No connection could be made."""


class Busy(Passing):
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
_SPENT = re.compile(r"insufficient_quota|exceeded your current quota|billing_hard_limit|credit balance")
_NO_MODEL = re.compile(r"model_not_found|deploymentnotfound|(?:invalid|unknown|not a valid) model|no models loaded")
_NO_ROOM = re.compile(
    r"maximum context length|context_length_exceeded|max_\w{0,11}tokens.{0,80}(?:too large|less than|at most|<=)"
)
_BUSY = re.compile(r"loading|overloaded")
_REFUSES = "(?:unsupported|unrecognized|unknown|not permitted|not supp)"
_LACKS = {
    "response_format": re.compile(r"response_format|json_schema|structured output|grammar|json mode"),
    "system": re.compile(r"system role|not support 'system'|developer instruction|roles must alternate"),
    "max_completion_tokens": re.compile(
        rf"{_REFUSES}.{{0,200}}max_completion_tokens|max_completion_tokens.{{0,200}}{_REFUSES}"
    ),
}


def fault_of(status: int, said: str, wait: float | None, server: Server, model: str, sent: set[str]) -> Exception:
    """What an HTTP error means. `said` is the server's explanation; `sent` names the request's parameters and roles."""
    text = " ".join(said[:_MOST_READ].casefold().split())
    message = f"HTTP {status}: {excerpt(server.scrubbed(said), 300)}"
    if remedy := _remedy(status, text, message, server, model):
        return Stopped(remedy)
    if status != 429:
        for feature, sign in _LACKS.items():
            if feature in sent and sign.search(text):
                return Unsupported(feature, message)
        if status < 500 and "temperature" in text and "temperature" in sent:
            return Stopped(f"{model} refuses this temperature ({message}). Leave --temperature out.")
        if _NO_ROOM.search(text):
            return NoRoom(message)
    if wait is not None and wait > LONGEST_WAIT:
        return Stopped(f"The server asks for a pause of {wait:,.0f} s ({message}). Run the command again after that.")
    if status == 429 or (status not in range(400, 500) and _BUSY.search(text)):
        return Busy(message, wait=wait)
    if status in (200, 408, 409) or status >= 500:
        return Passing(message, wait=wait, may_be_billed=status == 200)
    return Fault(message)


def _remedy(status: int, text: str, message: str, server: Server, model: str) -> str:
    """What to do about a fault of the key, the account or the model's name; empty for any other."""
    if status == 401 or _BAD_KEY.search(text):  # not quoted, as it often holds part of the key
        verdict = "refused the API key" if server.key else "wants an API key"
        return f"{server.address} {verdict}. Set {server.key_variable} to a valid one."
    if status == 402 or _SPENT.search(text):
        return f"The account's quota is spent ({message}). Add credit, then run the command again to go on."
    if status in (404, 405) or _NO_MODEL.search(text) or "unexpected endpoint" in text:
        return (
            f"{server.address} has no model {model!r} for this kind of request ({message}). "
            "Check --model, and that --base-url ends where the API begins, usually in /v1."
        )
    if status == 403 and "moderation" not in text:
        return f"{server.address} denied access ({message}). Check that the key may use {model!r}."
    return ""
