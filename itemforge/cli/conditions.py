from pathlib import Path

import click

from itemforge.cli._shared import PATH, emit


@click.command("conditions")
@click.argument("name", required=False)
@click.option("--conditions-file", type=PATH, help="A TOML file with conditions of your own.")
def command(name: str | None, conditions_file: Path | None) -> None:
    """List the prompt conditions, or print one as TOML to copy and change.

    \b
    Examples:
      itemforge conditions
      itemforge conditions rot > mine.toml
      itemforge conditions --conditions-file mine.toml
    """
    import textwrap

    import msgspec
    import tomli_w

    from itemforge.evaluation.conditions.catalogue import Catalogue

    catalogue = Catalogue(conditions_file)
    if name:
        emit(tomli_w.dumps(msgspec.to_builtins(catalogue.as_file(name))).rstrip())
        return
    conditions = catalogue.descriptions() | {"NAME-shuffled": "Any of these, with its options in a seeded order"}
    groups = {group: ", ".join(members) for group, members in catalogue.groups.items()}
    width = max(map(len, conditions | groups)) + 2
    tables = [{"CONDITION": "WHAT IT ASKS"} | conditions, {"GROUP": "STANDS FOR"} | groups]
    wrapper = textwrap.TextWrapper(max(100, width + 40), subsequent_indent=" " * width, break_on_hyphens=False)
    emit("\n\n".join("\n".join(wrapper.fill(key.ljust(width) + table[key]) for key in table) for table in tables))
