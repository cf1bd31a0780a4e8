"""Which server and model to ask: from flags, then itemforge.toml, then the usual environment variables."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import msgspec

from itemforge.bank.workspace import ModelSettings, Workspace
from itemforge.errors import ItemforgeError

DEFAULT_MODEL = "gpt-5.5"  # the SDK lists it with no shutdown date
DEFAULT_URL = "https://api.openai.com/v1"

_AZURE_HOSTS = (".openai.azure.com", ".cognitiveservices.azure.com", ".services.ai.azure.com", ".openai.azure.us")
_SHORTEST_SECRET = 12  # shorter keys are stand-ins such as "none", which also occur as words
KEY_WITHHELD = (
    "No key is sent to an address that only itemforge.toml names. If you trust it, pass it with --base-url or set "
    "OPENAI_BASE_URL."
)
# Fields that would change what is asked, hide a reply, or get round the caps; each with what to use instead.
_OWN_FIELDS = {
    "model": "--model",
    "messages": "--system, or a condition",
    "prompt": "a condition",
    "n": "--repeats",
    "best_of": "--repeats",
    "stream": "no option, since replies are read whole",
    **dict.fromkeys(("max_tokens", "max_completion_tokens", "n_predict"), "--max-reply-tokens"),
}


class MissingKey(ItemforgeError):
    """The server needs an API key, and none is set."""


@dataclass(frozen=True)
class Server:
    model: str
    base_url: str = field(repr=False)  # it may hold a password
    key: str = field(default="", repr=False)
    key_variable: str = "OPENAI_API_KEY"
    azure_version: str = ""  # where set, requests go to Azure's versioned deployment paths
    is_trusted: bool = True  # not where only a workspace's file names this address, which then gets no key
    options: Mapping[str, Any] = field(default_factory=dict)  # fields that the user adds to every request

    @property
    def is_openai(self) -> bool:
        return f".{_host(self.base_url)}".endswith(".api.openai.com")

    @property
    def is_azure(self) -> bool:
        return self.key_variable.startswith("AZURE") or _host(self.base_url).endswith(_AZURE_HOSTS)

    @property
    def address(self) -> str:
        """The base URL, fit to print."""
        parts = urlsplit(self.base_url)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"

    def scrubbed(self, text: str) -> str:
        """`text` without the key, which some servers repeat in their errors."""
        return text.replace(self.key, "[API key]") if len(self.key) >= _SHORTEST_SECRET else text


def model_name(workspace: Workspace, model: str | None = None) -> str:
    named = workspace.settings().model.name  # read even where a flag overrides it, so that a slip in the file shows
    return model or named or _variable("OPENAI_MODEL") or DEFAULT_MODEL


def find_server(
    workspace: Workspace,
    model: str | None = None,
    base_url: str | None = None,
    *,
    needs_key: bool = True,
    options: Mapping[str, Any] | None = None,
) -> Server:
    """The server to ask. Only OpenAI and Azure must have a key, and a dry run (`needs_key=False`) needs none.

    A workspace may be someone else's, so the key goes only to an address from a flag, the environment or the default.
    """
    settings = workspace.settings().model
    endpoint = _plain(_variable("AZURE_OPENAI_ENDPOINT"))
    usual = _plain(_variable("OPENAI_BASE_URL")) or endpoint or DEFAULT_URL
    url = _plain(base_url or settings.base_url) or usual
    host = _host(url)
    is_azure = host.endswith(_AZURE_HOSTS) or url == endpoint
    # Azure's credentials go to Azure alone.
    variables = ["AZURE_OPENAI_API_KEY", "AZURE_OPENAI_AD_TOKEN", "OPENAI_API_KEY"] if is_azure else ["OPENAI_API_KEY"]
    variable = next(filter(_variable, variables), variables[0])
    is_trusted = bool(base_url) or url in (usual, endpoint, DEFAULT_URL)
    key = _key_in(variable) if is_trusted else ""
    url, version = _azure_address(url) if is_azure else (url, "")
    server = Server(model_name(workspace, model), url, key, variable, version, is_trusted, _options(settings, options))
    if needs_key and not key and (is_azure or server.is_openai):
        remedy = f"Set one with `export {variable}=...`, or name a local server with --base-url, which needs none."
        raise MissingKey(f"No API key is set for {host}. {remedy if is_trusted else KEY_WITHHELD}")
    return server


def _key_in(variable: str) -> str:
    key = _variable(variable)
    if not (key.isascii() and key.isprintable()):
        raise ItemforgeError(f"{variable} holds characters that no API key has. Copy the key again.")
    return key


def _azure_address(url: str) -> tuple[str, str]:
    """The base URL and the API version. Where there is no version, the URL is that of Azure's v1 API."""
    if url.endswith("/openai/v1"):
        return url, ""
    version = _variable("OPENAI_API_VERSION")
    return url.partition("/openai/")[0].removesuffix("/openai") + ("" if version else "/openai/v1"), version


def _options(settings: ModelSettings, flags: Mapping[str, Any] | None) -> dict[str, Any]:
    effort = {"reasoning_effort": settings.reasoning_effort} if settings.reasoning_effort else {}
    options: dict[str, Any] = msgspec.to_builtins({**settings.request_options, **effort, **(flags or {})})
    for name in sorted(options.keys() & _OWN_FIELDS.keys()):
        raise ItemforgeError(f"`{name}` cannot be a request option. Use {_OWN_FIELDS[name]}.")
    return options


def _plain(url: str) -> str:
    return url.strip().rstrip("/").removesuffix("/chat/completions").removesuffix("/completions")


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _host(url: str) -> str:
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.port != 0 and url.isprintable() and " " not in url
        if sound and parts.hostname and not parts.query and not parts.fragment:
            return parts.hostname
    except ValueError:
        pass
    raise ItemforgeError(
        "The server's address is not a plain URL. Write it like http://127.0.0.1:8080/v1, with nothing after a '?', "
        "in --base-url, itemforge.toml or OPENAI_BASE_URL."
    )
