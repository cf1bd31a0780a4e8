"""Which server and model to ask: from flags, then itemforge.toml, then the usual environment variables."""

import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError

DEFAULT_MODEL = "gpt-5.5"  # the SDK lists it with no shutdown date
DEFAULT_URL = "https://api.openai.com/v1"

_AZURE_HOSTS = (".openai.azure.com", ".cognitiveservices.azure.com", ".services.ai.azure.com", ".openai.azure.us")
_SHORTEST_SECRET = 12  # shorter keys are stand-ins such as "none", which also occur as words


class MissingKey(ItemforgeError):
    """The server needs an API key, and none is set."""


@dataclass(frozen=True)
class Server:
    model: str
    base_url: str = field(repr=False)  # it may hold a password
    key: str = field(default="", repr=False)
    key_variable: str = "OPENAI_API_KEY"
    azure_version: str = ""  # where set, requests go to Azure's versioned deployment paths

    @property
    def address(self) -> str:
        """The base URL, fit to print."""
        parts = urlsplit(self.base_url)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"

    def scrubbed(self, text: str) -> str:
        """`text` without the key, which some servers repeat in their errors."""
        return text.replace(self.key, "[API key]") if len(self.key) >= _SHORTEST_SECRET else text


def model_name(workspace: Workspace, model: str | None = None) -> str:
    return model or workspace.settings().model.name or _variable("OPENAI_MODEL") or DEFAULT_MODEL


def find_server(
    workspace: Workspace, model: str | None = None, base_url: str | None = None, *, needs_key: bool = True
) -> Server:
    """The server to ask. Only OpenAI and Azure must have a key, and a dry run (`needs_key=False`) needs none."""
    endpoint = _variable("AZURE_OPENAI_ENDPOINT").rstrip("/")
    url = base_url or workspace.settings().model.base_url or _variable("OPENAI_BASE_URL") or endpoint or DEFAULT_URL
    url = url.strip().rstrip("/").removesuffix("/chat/completions").removesuffix("/completions")
    host = _host(url)
    is_azure = host.endswith(_AZURE_HOSTS) or url == endpoint
    # Azure's credentials go to Azure alone.
    variables = ["AZURE_OPENAI_API_KEY", "AZURE_OPENAI_AD_TOKEN", "OPENAI_API_KEY"] if is_azure else ["OPENAI_API_KEY"]
    variable = next(filter(_variable, variables), variables[0])
    key = _variable(variable)
    if needs_key and not key and (is_azure or f".{host}".endswith(".api.openai.com")):
        raise MissingKey(
            f"No API key is set for {host}. Set one with `export {variable}=...`, "
            "or name a local server with --base-url, which needs none."
        )
    if not (key.isascii() and key.isprintable()):
        raise ItemforgeError(f"{variable} holds characters that no API key has. Copy the key again.")
    version = ""
    if is_azure and not url.endswith("/openai/v1"):
        version = _variable("OPENAI_API_VERSION")
        url = url.partition("/openai/")[0].removesuffix("/openai") + ("" if version else "/openai/v1")
    return Server(model_name(workspace, model), url, key, variable, version)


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
