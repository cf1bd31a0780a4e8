import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import click

from itemforge.cli._shared import emit

_Solution = tuple[dict[str, Any], Callable[[], str]]  # its fields for JSON, and what puts it in words


@click.command("solve")
@click.argument("text", required=False)
@click.option("--formula", metavar="TEXT", help="Solve this formula, and show the steps. With -, read one a line.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each question.")
def command(text: str | None, formula: str | None, as_json: bool) -> None:
    """Solve a question from its words, or a formula, or say why it cannot be solved.

    TEXT is the question, or - to read one question a line from standard input. The status is solved, flawed (the
    question is ill-posed) or unread. Without --json, the exit status is 1 unless every question is solved.

    \b
    Examples:
      itemforge solve 'A cap and a pin cost $26. The cap costs $20 more than the pin. What does the pin cost?'
      itemforge solve --formula 'cap + pin = 26; cap - pin = 20; ask pin'
      itemforge solve --json - < questions.txt
    """
    if (text is None) == (formula is None):
        raise click.UsageError("Give either a question or --formula, in quotes.")
    all_solved = True
    for number, (fields, in_words) in enumerate(_formulas(formula or "") if text is None else _questions(text), 1):
        if as_json:
            click.echo(json.dumps(fields))
        else:
            emit(f"Line {number}: {in_words()}\n" if "-" in (text, formula) else in_words())
        all_solved &= fields["status"] == "solved"
    if not (all_solved or as_json):
        raise click.exceptions.Exit(1)


def _formulas(text: str) -> Iterator[_Solution]:
    from itemforge.formula.output import described, record

    for line in click.open_file("-", encoding="utf-8-sig", errors="replace") if text == "-" else [text]:
        yield record(formula := line.rstrip("\r\n")), partial(described, formula)


def _questions(text: str) -> Iterator[_Solution]:
    from itemforge.english.questions import read
    from itemforge.english.questions.output import described, read_lines, record

    if text == "-" and sys.stdin.isatty():
        click.echo("Type one question a line; end with Ctrl-D.", err=True)
    for reading in read_lines(sys.stdin.buffer) if text == "-" else [read(text)]:
        yield record(reading), partial(described, reading)
