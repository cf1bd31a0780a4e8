"""Options that take names, and what the shell offers for them."""

from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from itemforge.files.printable import listed

Command = TypeVar("Command", bound=Callable[..., Any])
Known = Callable[[], Iterable[str]]


def names_option(flag: str, name: str, help: str, known: Known = tuple) -> Callable[[Command], Command]:
    """An option that may be repeated, or given several names with commas between."""
    return click.option(
        flag, name, multiple=True, metavar="NAMES", help=help, callback=_split, shell_complete=completing(known)
    )


def completing(known: Known) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    def complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
        done, comma, start = typed.rpartition(",")
        return [done + comma + name for name in known() if name.startswith(start)]

    return complete


def families() -> Iterable[str]:

    from itemforge.bank.workspace import Workspace
    from itemforge.generators.library import Library

    return Library(Workspace.of(Path.cwd())).family_names()


def roles() -> Iterable[str]:
    from itemforge.bank.item import ROLES

    return ROLES


def rules() -> Iterable[str]:
    from itemforge.authoring.validation.rule import all_rules

    return all_rules()


def exporters() -> Iterable[str]:
    from itemforge.evaluation.exporters import exporter_names

    return exporter_names()


def _split(context: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(listed(values))


def family_option(command: Callable[..., None]) -> Callable[..., None]:
    """--family, for a command whose bank is its `paths` or `path`."""

    @wraps(command)
    def with_groups(**options: Any) -> None:
        if options["families"]:
            from itemforge.authoring.family_groups import families_meant

            options["families"] = families_meant(options["families"], options.get("paths") or [options["path"]])
        command(**options)

    help = "Only these families. `crt`, `bias` and `pairs` name all of their kind."
    return names_option("--family", "families", help, families_and_groups)(with_groups)


def families_and_groups() -> Iterable[str]:
    from itemforge.generators.request import GROUPS

    return [*families(), *GROUPS]


role_option = names_option("--role", "roles", "Only these roles, such as trap,control.", roles)
