"""The command line. Each module without a leading underscore defines one `command`: it parses, calls and prints.

`--help` imports them all, so they import anything heavier than click inside their function.
"""

import gc
import importlib
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from itemforge.cli._streams import prepare_streams, settle_output
from itemforge.errors import ItemforgeError, unknown_name
from itemforge.files.printable import excerpt, printable

_STAGES = {
    "Make items": ("init", "families", "generate", "import", "write", "expand"),
    "Check them": ("validate", "solve", "formalise", "show", "stats", "explain", "review"),
    "Ask models or people": ("conditions", "export", "run"),
    "Read the replies": ("score", "code", "report", "analyse", "select"),
    "Publish": ("split", "refresh", "diff", "release"),
    "Set up your shell": ("completion",),
}


def _command(name: str) -> click.Command:
    module = importlib.import_module(f"{__name__}.{'import_' if name == 'import' else name}")
    command: click.Command = module.command
    return command


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        # `import_` has its underscore because `import` is a keyword.
        return sorted(module.name.rstrip("_") for module in pkgutil.iter_modules(__path__) if module.name[0] != "_")

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        known = self.list_commands(ctx)
        if cmd_name not in known:
            if ctx.resilient_parsing:
                return None
            raise click.UsageError(str(unknown_name("command", cmd_name, known)), ctx)
        return _command(cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the commands by the stage of a study at which they are used."""
        width = max(map(len, self.list_commands(ctx)))
        for stage, names in _STAGES.items():
            with formatter.section(stage):
                formatter.write_dl((name.ljust(width), _command(name).get_short_help_str(limit=150)) for name in names)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _plain_errors():  # --help and --version print from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with _plain_errors():
            try:
                result = super().invoke(ctx)
            except click.exceptions.Exit:
                sys.stdout.flush()
                raise
            sys.stdout.flush()
            return result


@contextmanager
def _plain_errors() -> Iterator[None]:
    status = 2
    try:
        yield
        return
    except BrokenPipeError:  # the reader has all that it wants
        status, message = 0, ""
    except KeyboardInterrupt:
        status, message = 130, "\nInterrupted."
    except ItemforgeError as error:
        message = f"Error: {error}"
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        message = f"Error: {place}{error.strerror or error}. Check the path, its permissions and the free space."
    except RuntimeError as error:
        if not str(error).startswith("Symlink loop"):  # as pathlib reports it before Python 3.13
            raise
        message = f"Error: {error}. Remove the link, or name another path."
    except MemoryError:
        message = "Error: There is not enough memory. Split the input, or allow the command more."
    except UnicodeEncodeError as error:  # files are checked as they are read, so it came from the command line
        message = f"Error: '{excerpt(error.object)}' is not UTF-8 text. Type it again, or rename the file."
    settle_output()
    if message:
        click.echo(printable(message), err=True)
    raise click.exceptions.Exit(status)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="itemforge", prog_name="itemforge")
def cli() -> None:
    """Author and validate test sets of reasoning traps. A key is proved, or itemforge says that it is not.

    \b
    Start with:
      itemforge generate crt --type 3 -n 50
      itemforge validate items/
      itemforge export items/ -o crt.jsonl

    Exit status: 0 fine; 1 errors found, or part of the work not done; 2 could not run; 130 interrupted.
    """


def main() -> None:
    prepare_streams()
    # The commands make millions of small objects and hardly any cycles, so the default collects far too often.
    gc.set_threshold(100_000, 20, 100)
    try:
        cli(prog_name="itemforge")
    finally:
        gc.freeze()  # or the interpreter sweeps all of sympy on its way out
