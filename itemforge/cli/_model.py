"""The options of every command that asks a language model."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import click

if TYPE_CHECKING:
    from itemforge.bank.workspace import Workspace
    from itemforge.llm.budget import Limits
    from itemforge.llm.server import Server

_CAP = click.IntRange(min=0)
_OPTIONS = [
    click.option("--model", metavar="NAME", help="Default: from itemforge.toml or OPENAI_MODEL, else OpenAI's."),
    click.option("--base-url", metavar="URL", help="An OpenAI-compatible server, such as http://127.0.0.1:8080/v1."),
    click.option("--concurrency", type=click.IntRange(1, 512), default=8, show_default=True, help="Requests at once."),
    click.option("--max-requests", type=_CAP, help="A hard cap on this run's requests, retries included."),
    click.option("--max-tokens", type=_CAP, help="A hard cap on this run's tokens, prompts included."),
    click.option("--timeout", type=click.FloatRange(0.01), default=300, show_default=True, help="Seconds a request."),
]
reply_tokens_option = click.option(
    "--max-reply-tokens",
    type=click.IntRange(min=1),
    default=4_096,
    show_default=True,
    help="The longest reply allowed, with any hidden reasoning.",
)
MORE_ROOM = "Some replies were cut off. A model that reasons at length needs a higher --max-reply-tokens."


class ModelOptions(NamedTuple):
    model: str | None
    base_url: str | None
    concurrency: int
    max_requests: int | None
    max_tokens: int | None
    timeout: float

    def server(self, workspace: "Workspace", *, needs_key: bool = True) -> "Server":
        from itemforge.llm.server import find_server

        return find_server(workspace, self.model, self.base_url, needs_key=needs_key)

    def limits(self) -> "Limits":
        from itemforge.llm.budget import Limits

        return Limits(self.concurrency, self.max_requests, self.max_tokens, self.timeout)


def model_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options, and hands them to the command as one argument, `asking: ModelOptions`."""

    @functools.wraps(command)
    def gathered(**options: Any) -> None:
        asking = ModelOptions(*(options.pop(name) for name in ModelOptions._fields))
        command(asking=asking, **options)

    decorated: Callable[..., None] = gathered
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated
