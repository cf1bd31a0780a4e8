import click

from itemforge.cli._names import completing, families
from itemforge.cli._shared import emit


@click.command("families")
@click.argument("family", required=False, shell_complete=completing(families))
def command(family: str | None) -> None:
    """List the item families, or describe one.

    A family's description includes what a story of your own must supply.

    \b
    Examples:
      itemforge families
      itemforge families crt3
    """
    from pathlib import Path

    from itemforge.bank.workspace import Workspace
    from itemforge.generators.library import Library
    from itemforge.generators.manual import description, story_guide
    from itemforge.generators.registry import family_names, get_family

    if family:
        emit(f"{description(get_family(family))}\n\n{story_guide(get_family(family))}")
        return
    library = Library(Workspace.of(Path.cwd()))
    rows = [("FAMILY", "STORIES", "KEYS", "TITLE")]
    for known in map(get_family, family_names()):
        keys = "computed" if known.provable else "unproved"
        rows.append((known.name, str(len(library.bound_stories(known.name))), keys, known.title))
    width = max(len(row[0]) for row in rows)
    emit("\n".join(f"{name:<{width}}  {stories:>7}  {keys:<8}  {title}" for name, stories, keys, title in rows))
