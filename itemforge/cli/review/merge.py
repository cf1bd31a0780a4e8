from pathlib import Path

import click

from itemforge.cli._shared import PATH, emit, say


@click.command("merge")
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="FILE...")
@click.option("--bank", type=PATH, help="The bank that the packets came from.  [default: this workspace]")
def command(paths: tuple[Path, ...], bank: Path | None) -> None:
    """Take in the files that came back.

    Files, or folders of them, may come in any order and any number of times.

    \b
    Examples:
      itemforge review merge ann-answers-1a2b3c.jsonl ben-answers-4d5e6f.jsonl
      itemforge review merge returned/ --bank items/
    """
    from itemforge.authoring.review.merge import merge_file, returned_files
    from itemforge.authoring.review.records import Records
    from itemforge.bank.errors import ItemforgeError
    from itemforge.bank.text import counted
    from itemforge.bank.workspace import Workspace

    if bank and not bank.exists():
        raise ItemforgeError(f"{bank} does not exist. Name the bank that the packets came from.")
    files = returned_files(paths)
    workspace = Workspace.of(bank or Path())
    if not bank and not workspace.reviews.is_dir():
        workspace = Workspace.of(files[0])
    records, merged, faults = Records(workspace), 0, []
    for file in files:
        try:
            result = merge_file(file, records)
        except ItemforgeError as error:
            faults.append(str(error))
            continue
        merged += 1
        news = f"{counted(result.new_verdicts, 'new verdict')}" if result.new_events else "nothing new"
        if result.drafts:
            from itemforge.authoring.writing.packets import take_drafts

            added, refused = take_drafts(result.drafts, workspace)
            news = f"{news + ', ' if result.new_verdicts else ''}{counted(added, 'new question')}"
            faults += refused
        emit(f"{file}: {', '.join(by.name for by in result.reviewers)}, {news}")
        if result.torn:
            say(f"{file}: its last line was cut short, and is left out.")
    for fault in faults:
        say(f"Error: {fault}")
    if faults:
        raise click.exceptions.Exit(1 if merged else 2)
