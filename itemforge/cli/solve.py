import click

from itemforge.cli._shared import emit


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
    all_solved = _solve_question(text, as_json) if text is not None else _solve_formula(formula or "", as_json)
    if not (all_solved or as_json):
        raise click.exceptions.Exit(1)


def _solve_formula(text: str, as_json: bool) -> bool:
    import json

    from itemforge.formula.output import described, record

    all_solved = True
    lines = click.open_file("-", encoding="utf-8-sig", errors="replace") if text == "-" else [text]
    for number, line in enumerate(lines, 1):
        fields = record(formula := line.rstrip("\r\n"))
        if as_json:
            click.echo(json.dumps(fields))
        else:
            emit(f"Line {number}: {described(formula)}\n" if text == "-" else described(formula))
        all_solved &= fields["status"] == "solved"
    return all_solved


def _solve_question(text: str, as_json: bool) -> bool:
    import json
    import sys

    from itemforge.english.questions import read
    from itemforge.english.questions.output import described, read_lines, record

    if text == "-" and sys.stdin.isatty():
        click.echo("Type one question a line; end with Ctrl-D.", err=True)
    all_solved = True
    for number, reading in enumerate(read_lines(sys.stdin.buffer) if text == "-" else [read(text)], 1):
        if as_json:
            click.echo(json.dumps(record(reading)))
        else:
            emit(f"Line {number}: {described(reading)}\n" if text == "-" else described(reading))
        all_solved &= reading.status == "solved"
    return all_solved
