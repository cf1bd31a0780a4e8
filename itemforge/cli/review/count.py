from pathlib import Path

import click

from itemforge.cli._shared import say
from itemforge.cli.review._bank import bank_option, chosen_workspace, supervisor_option


@click.command("count")
@click.argument("reviewer", metavar="NAME")
@click.option("--reason", required=True, metavar="TEXT", help="Kept in the log.")
@click.option("--exclude", is_flag=True, help="Rule instead that their verdicts do not count.")
@supervisor_option
@bank_option
def command(reviewer: str, reason: str, exclude: bool, name: str, bank: Path | None) -> None:
    """Rule on whether a reviewer's verdicts count.

    Someone who misses most attention checks does not count until you rule that they do. The last ruling stands.

    \b
    Examples:
      itemforge review count ben --reason "His notes show that he read each question"
      itemforge review count cy --exclude --reason "Used a chatbot"
    """
    from itemforge.authoring.review.reviewers import rule_on_reviewer
    from itemforge.authoring.review_log.records import Records

    records = Records(chosen_workspace(bank, Path()))
    ruling = rule_on_reviewer(records, reviewer, "exclude" if exclude else "count", reason, name)
    again = " Run `itemforge review assign` to give their items to others." if exclude else ""
    say(f"The verdicts of {ruling.reviewer} {'do not count' if exclude else 'count'}.{again}")
