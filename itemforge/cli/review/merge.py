from pathlib import Path

import click

from itemforge.cli._shared import PATH, emit, say
from itemforge.cli.review._bank import bank_option, chosen_workspace
from itemforge.errors import ItemforgeError
from itemforge.files.printable import counted


@click.command("merge")
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="FILE...")
@bank_option
def command(paths: tuple[Path, ...], bank: Path | None) -> None:
    """Take in the files that came back.

    Files, or folders of them, may come in any order and any number of times.

    \b
    Examples:
      itemforge review merge ann-answers-1a2b3c.jsonl ben-answers-4d5e6f.jsonl
      itemforge review merge returned/ --bank items/
    """
    from itemforge.authoring.review.merge import merge_file, returned_files
    from itemforge.authoring.review_log.events import person
    from itemforge.authoring.review_log.records import Records
    from itemforge.cli.review._status_text import not_counted

    files = returned_files(paths)
    workspace = chosen_workspace(bank, files[0])
    records, merged, faults = Records(workspace), 0, []
    people: set[str] = set()
    for file in files:
        try:
            result = merge_file(file, records)
        except ItemforgeError as error:
            faults.append(str(error))
            continue
        merged += 1
        people.update(by.name for by in result.reviewers if by.is_person)
        news = counted(result.new_verdicts, "new verdict") if result.new_events else "nothing new"
        if result.drafts:
            from itemforge.authoring.writing.packets import take_drafts

            added, refused = take_drafts(result.drafts, workspace)
            news = f"{news + ', ' if result.new_verdicts else ''}{counted(added, 'new question')}"
            faults += refused
        left = f" ({counted(result.left, 'question')} not done yet)" if result.left else ""
        emit(f"{file}: {', '.join(by.name for by in result.reviewers)}, {news}{left}")
        if result.torn:
            say(f"{file}: its last line was cut short, and is left out.")
    for name in sorted(people):
        if not records.trusts(name) and person(name) not in records.reviewer_rulings:
            say(f"Warning: {not_counted(name)}")
    if merged:
        say("`itemforge review status` shows where the items stand, and `review adjudicate` settles disputes.")
    for fault in faults:
        say(f"Error: {fault}")
    if faults:
        raise click.exceptions.Exit(1 if merged else 2)
