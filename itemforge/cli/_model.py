"""The options of every command that asks a language model."""

import functools
from collections.abc import Callable
from typing import Any

import click

from itemforge.llm.options import ModelOptions


def _request_options(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, Any]:
    import msgspec

    options = {}
    for pair in pairs:
        name, _, value = (part.strip() for part in pair.partition("="))
        try:
            options[name] = msgspec.json.decode(value if name else "")
        except (ValueError, msgspec.DecodeError, RecursionError):
            raise click.BadParameter(
                f"{pair!r} is not KEY=JSON. Write it like top_p=0.9, or with text in quotes: 'verbosity=\"low\"'."
            ) from None
    return options


_CAP = click.IntRange(min=0)
_OPTIONS = [
    click.option("--model", metavar="NAME", help="Default: from itemforge.toml or OPENAI_MODEL, else OpenAI's."),
    click.option("--base-url", metavar="URL", help="An OpenAI-compatible server, such as http://127.0.0.1:8080/v1."),
    click.option("--concurrency", type=click.IntRange(1, 512), default=8, show_default=True, help="Requests at once."),
    click.option("--max-requests", type=_CAP, help="A hard cap on this run's requests, retries included."),
    click.option("--max-tokens", type=_CAP, help="A hard cap on this run's tokens, prompts included."),
    click.option("--timeout", type=click.FloatRange(0.01), help="Seconds a request. Default: 300 for 4,096 tokens."),
    click.option("--reasoning-effort", metavar="E", help="Such as none, low or high. Default: the server's own."),
    click.option(
        "--request-option",
        "request_options",
        metavar="KEY=JSON",
        multiple=True,
        callback=_request_options,
        help="One more field for each request, such as top_p=0.9. May be repeated.",
    ),
]
reply_tokens_option = click.option(
    "--max-reply-tokens",
    type=click.IntRange(min=1),
    help="The longest reply allowed, with any hidden reasoning. Default: 4,096, then up to 32,768 if it is cut off.",
)
MORE_ROOM = "Some replies were cut off. A model that reasons at length needs a higher --max-reply-tokens."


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
