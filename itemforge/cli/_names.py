"""Options that take names, and what the shell offers for them."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from itemforge.bank.text import listed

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
    from itemforge.generators.registry import family_names

    return family_names()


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


family_option = names_option("--family", "families", "Only these families.", families)
role_option = names_option("--role", "roles", "Only these roles, such as trap,control.", roles)
