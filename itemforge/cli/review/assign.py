import re
from pathlib import Path
from typing import Any

import click

from itemforge.cli._names import family_option, role_option
from itemforge.cli._shared import PATH, bank_paths, emit, force_option, id_option, say
from itemforge.files.printable import counted, listed

_COUNT = click.IntRange(min=1)


@click.command("assign")
@bank_paths
@click.option("--reviewers", required=True, metavar="NAMES", help="Their names, with commas between.")
@click.option("-o", "--output", "folder", required=True, type=PATH, metavar="DIR", help="The folder for the packets.")
@click.option("--per-item", type=_COUNT, default=2, show_default=True, help="People who must agree on each item.")
@family_option
@role_option
@id_option
@click.option("--status", "statuses", multiple=True, default=["unreviewed"], show_default=True, help="May be repeated.")
@click.option("-n", "--limit", type=_COUNT, help="At most this many items, drawn at random from each family in turn.")
@click.option("--checks", type=click.IntRange(0, 100), default=3, show_default=True, help="Attention checks a packet.")
@click.option("--write", "to_write", type=_COUNT, metavar="N", help="Instead, ask each person for N new questions.")
@click.option(
    "--format",
    "style",
    type=click.Choice(["json", "html"]),
    default="json",
    show_default=True,
    help="json is for `review serve` and `review open`; html is a page that needs only a browser.",
)
@force_option
def command(
    paths: tuple[Path, ...],
    reviewers: str,
    folder: Path,
    per_item: int,
    checks: int,
    to_write: int | None,
    style: str,
    force: bool,
    **filters: Any,
) -> None:
    """Make a packet for each reviewer.

    The mapping back to the items stays in the workspace's reviews/. Send each person only their own packet.

    \b
    Examples:
      itemforge review assign items/ --reviewers ann,ben -o packets
      itemforge review assign items/ --reviewers ann,ben --format html -o pages
      itemforge review assign items/ --reviewers ann,ben,cy --role trap --limit 60 -o round2
      itemforge review assign items/ --reviewers dee --write 10 -o writers
    """
    from itemforge.authoring.review.assign import deliver, plan, workspace_of
    from itemforge.authoring.review.selection import Selection
    from itemforge.bank.files import bank_files
    from itemforge.web.page import page_of

    names = listed(re.sub("[，、،]", ",", reviewers))
    files = bank_files(paths, say)
    if to_write:
        from itemforge.authoring.writing.packets import writing_packets

        if any(filters[name] for name in ("families", "roles", "ids", "limit")):
            raise click.UsageError("--write assigns no items, so it takes no filter and no limit.")
        if style == "html":
            raise click.UsageError("Writers' checks need a server. Leave out --format html, and use `review serve`.")
        made = writing_packets(files, names, to_write)
    else:
        made = plan(files, names, Selection(**filters), per_item=per_item, checks=checks)
    workspace = workspace_of(files)
    written = deliver(made, workspace, folder, force=force, as_page=page_of if style == "html" else None)
    for (packet, _), path in zip(made, written, strict=True):
        size = f"{counted(len(packet.questions) - checks, 'item')} and {counted(checks, 'attention check')}"
        emit(f"{path}: {f'{to_write:,} to write' if to_write else size}")
    if any(entry.suffix != f".{style}" for entry in folder.iterdir()):
        say(f"Warning: {folder} holds other files too. Send the packets one by one, never the folder.")
    for warning in made[0].assignment.warnings:
        say(f"Warning: {warning}")
    how = "their page" if style == "html" else "their packet, or their link from `itemforge review serve`,"
    say(f"Send each person {how} and a copy of docs/assistants.md. Keep {workspace.reviews}: merging needs it.")
