"""`review`: each module here without a leading underscore is a subcommand. Any other first word is a bank's path."""

import importlib
import pkgutil
from pathlib import Path

import click

from itemforge.cli.review._blind import BlindContext
from itemforge.errors import unknown_name


class _Review(click.Group):
    context_class = BlindContext

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_")

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        found: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return found

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        known = self.list_commands(ctx)
        if args[0] in known or ctx.resilient_parsing:
            return super().resolve_command(ctx, args)
        if not Path(args[0]).exists() and not any(arg.split("=")[0] == "--as" for arg in args):
            raise click.UsageError(str(unknown_name("command or path", args[0], known)), ctx)
        if len(args) == 1 and args[0].lower().endswith(".json"):  # a packet, with `open` forgotten
            return super().resolve_command(ctx, ["open", *args])
        from itemforge.cli.review._at_bank import command as at_bank

        return "", at_bank, args


@click.group(
    "review",
    cls=_Review,
    subcommand_metavar="PATH --as NAME | COMMAND [ARGS]...",
    options_metavar="",
    context_settings={"ignore_unknown_options": True},
)
def command() -> None:
    """Have people answer and judge questions.

    \b
    If you were sent a packet:   ... review open ann.json
    If you work in the folder:   ... review items/ --as ann [--limit 50]

    The commands other than `open` and `serve` are for the supervisor.
    """
