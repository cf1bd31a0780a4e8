from pathlib import Path

import click

from itemforge.cli._shared import emit, say
from itemforge.cli.review._bank import bank_option, chosen_workspace
from itemforge.files.printable import counted


@click.command("withdraw")
@click.argument("whose", nargs=-1, required=True, metavar="NAME|PACKET...")
@click.option("--reason", default="", metavar="TEXT", help="Kept in the log.")
@bank_option
def command(whose: tuple[str, ...], reason: str, bank: Path | None) -> None:
    """Give up on packets that will not be finished.

    A name stands for all of that person's unfinished packets. `assign` then gives out what they have not judged.
    Their verdicts still count, even those that are merged later.

    \b
    Examples:
      itemforge review withdraw ben --reason "Left the course"
      itemforge review withdraw round2/ben.json
    """
    from itemforge.authoring.review.withdrawal import packets_of, withdraw
    from itemforge.authoring.review_log.records import Records

    records = Records(chosen_workspace(bank, Path(whose[0])))
    withdrawn = withdraw([packet for name in whose for packet in packets_of(name, records)], records, reason.strip())
    for assignment, kept, freed in withdrawn:
        if assignment.to_write:
            outcome = f"{counted(kept, 'draft')} kept, {freed:,} no longer awaited"
        else:
            outcome = f"{counted(kept, 'verdict')} kept, {counted(freed, 'item')} freed"
        emit(f"{assignment.reviewer}, packet {assignment.packet[:6]} of {assignment.at:%Y-%m-%d}: {outcome}")
    if withdrawn:
        say("Merge any answers that they still have. Then run `itemforge review assign` for those who take over.")
    else:
        say("Nothing to withdraw: those packets are finished, or withdrawn already.")
