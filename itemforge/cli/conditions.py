from pathlib import Path

import click

from itemforge.cli._shared import PATH, emit


@click.command("conditions")
@click.argument("name", required=False)
@click.option("--conditions-file", type=PATH, help="A TOML file with conditions of your own.")
@click.option("--words", "language", metavar="TAG", help="Print the words of a study of people, to translate.")
def command(name: str | None, conditions_file: Path | None, language: str | None) -> None:
    """List the prompt conditions, or print one as TOML to copy and change.

    \b
    Examples:
      itemforge conditions
      itemforge conditions rot > mine.toml
      itemforge conditions --conditions-file mine.toml
      itemforge conditions qa --words de > german.toml
    """
    import textwrap

    import msgspec
    import tomli_w

    from itemforge.evaluation.conditions.catalogue import Catalogue
    from itemforge.evaluation.conditions.condition import ConditionsFile
    from itemforge.evaluation.conditions.study_words import StudyWords

    catalogue = Catalogue(conditions_file)
    if name or language:
        file = catalogue.as_file(name) if name else ConditionsFile()
        words = {language: StudyWords(**catalogue.words.get(language, {}))} if language else {}
        parts = msgspec.to_builtins(msgspec.structs.replace(file, words=words))
        emit(tomli_w.dumps({key: table for key, table in parts.items() if table}).rstrip())
        return
    conditions = catalogue.descriptions() | {"NAME-shuffled": "Any of these, with its options in a seeded order"}
    groups = {group: ", ".join(members) for group, members in catalogue.groups.items()}
    width = max(map(len, conditions | groups)) + 2
    tables = [{"CONDITION": "WHAT IT ASKS"} | conditions, {"GROUP": "STANDS FOR"} | groups]
    wrapper = textwrap.TextWrapper(max(100, width + 40), subsequent_indent=" " * width, break_on_hyphens=False)
    emit("\n\n".join("\n".join(wrapper.fill(key.ljust(width) + table[key]) for key in table) for table in tables))
