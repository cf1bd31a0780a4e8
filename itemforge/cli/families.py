from pathlib import Path
from typing import TYPE_CHECKING

import click

from itemforge.cli._names import completing, families
from itemforge.cli._shared import emit, say
from itemforge.errors import ItemforgeError

if TYPE_CHECKING:
    from itemforge.generators.library import Library


@click.command("families")
@click.argument("family", required=False, shell_complete=completing(families))
@click.option("--new", metavar="NAME", help="Write families/NAME.toml, a small family to edit. NAME-pair gives a pair.")
def command(family: str | None, new: str | None) -> None:
    """List the item families, describe one, or start one of your own.

    A family's description includes what a story of your own must supply. Your own family is checked first.

    \b
    Examples:
      itemforge families
      itemforge families crt3
      itemforge families --new fence-posts
    """

    from itemforge.bank.workspace import Workspace
    from itemforge.generators.harder.suiting import settings_guide
    from itemforge.generators.library import Library
    from itemforge.generators.manual import description, story_guide
    from itemforge.generators.starting import start_family

    workspace = Workspace.of(Path.cwd())
    library = Library(workspace)
    if new is not None and family:
        raise click.UsageError("Name a family to describe, or give --new, but not both.")
    if new is not None:
        path = start_family(new, workspace)
        say(f"Wrote {path}. Edit it, check it with `itemforge families {new}`, then `itemforge generate {new} -n 4`.")
    elif family:
        found = library.family(library.resolve(family))
        for message in (*library.shadowed(), *library.set_aside(found.name).values()):
            say(message)
        stories = list(library.bound_stories(found.name).values())
        emit(f"{description(found)}\n\n{story_guide(found)}\n\n{settings_guide(stories)}")
    else:
        _list(library)


def _list(library: "Library") -> None:

    rows, faults = [("FAMILY", "STORIES", "KEYS", "TITLE")], library.shadowed()
    for name in library.family_names():
        try:
            family, stories = library.family(name), library.bound_stories(name)
        except ItemforgeError as error:
            rows.append((name, "-", "-", "has a mistake: see below"))
            faults.append(str(error))
        else:
            keys = "computed" if family.provable else "none" if family.paired else "unproved"
            rows.append((name, str(len(stories)), keys, family.title))
            faults += library.set_aside(name).values()
    width = max(len(row[0]) for row in rows)
    emit("\n".join(f"{name:<{width}}  {stories:>7}  {keys:<8}  {title}" for name, stories, keys, title in rows))
    for fault in dict.fromkeys(faults):
        say(fault)
