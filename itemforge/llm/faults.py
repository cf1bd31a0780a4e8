"""What goes wrong with a request, sorted by what to do about it."""

from itemforge.bank.errors import ItemforgeError
from itemforge.bank.text import excerpt
from itemforge.llm.server import Server


class Stopped(ItemforgeError):
    """No more requests will be sent: going on is pointless until the user acts. What has arrived is journalled."""


class CapReached(Stopped):
    """The user's own cap is spent."""


class Fault(Exception):
    """One request failed, and would fail again."""

    may_be_billed = False


class Passing(Fault):
    """One request failed, and is worth sending again."""

    def __init__(self, message: str, *, wait: float | None = None, may_be_billed: bool = False) -> None:
        super().__init__(message)
        self.wait = wait
        self.may_be_billed = may_be_billed


class Unreachable(Passing):
    """No connection could be made."""


class RateLimited(Passing):
    """The server wants fewer requests for a while."""


class Unsupported(Fault):
    """The server lacks a feature that there is a way to do without."""

    def __init__(self, feature: str, message: str) -> None:
        super().__init__(message)
        self.feature = feature


LONGEST_WAIT = 120  # seconds; a server that asks for more has a daily limit, not a passing one

_SPENT = ("insufficient_quota", "exceeded your current quota", "billing_hard_limit", "credit balance")
_NO_MODEL = ("model_not_found", "deploymentnotfound", "invalid model", "unknown model", "not a valid model")
_SCHEMA = ("response_format", "json_schema", "structured output", "grammar")


def fault_of(status: int, said: str, wait: float | None, server: Server, model: str, sent: set[str]) -> Exception:
    """What an HTTP error means. `said` is the server's explanation, and `sent` holds the request's parameter names."""
    text = said.casefold()
    message = f"HTTP {status}: {excerpt(server.scrubbed(said), 300)}"
    if status == 401:  # its text often quotes part of the key
        verdict = "refused the API key" if server.key else "wants an API key"
        return Stopped(f"{server.address} {verdict}. Set {server.key_variable} to a valid one.")
    if status == 402 or any(sign in text for sign in _SPENT):
        return Stopped(f"The account's quota is spent ({message}). Add credit, then run the command again to go on.")
    if status in (404, 405) or any(sign in text for sign in _NO_MODEL):
        return Stopped(
            f"{server.address} has no model {model!r} for this kind of request ({message}). "
            "Check --model, and that --base-url ends where the API begins, usually in /v1."
        )
    if status == 403 and "moderation" not in text:
        return Stopped(f"{server.address} denied access ({message}). Check that the key may use {model!r}.")
    if status != 429:
        if "response_format" in sent and any(sign in text for sign in _SCHEMA):
            return Unsupported("response_format", message)
        refuses = any(sign in text for sign in ("unsupported", "unrecognized", "unknown", "not permitted", "not supp"))
        if refuses and "max_completion_tokens" in text and "max_completion_tokens" in sent:
            return Unsupported("max_completion_tokens", message)
        if status < 500 and "temperature" in text and "temperature" in sent:
            return Stopped(f"{model} refuses this temperature ({message}). Leave --temperature out.")
    if wait is not None and wait > LONGEST_WAIT:
        return Stopped(f"The server asks for a pause of {wait:,.0f} s ({message}). Run the command again after that.")
    if status == 429:
        return RateLimited(message, wait=wait)
    return Passing(message, wait=wait) if status in (408, 409) or status >= 500 else Fault(message)
