import click

from itemforge.cli._shared import emit


@click.command("solve")
@click.argument("text")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each question.")
def command(text: str, as_json: bool) -> None:
    """Solve a CRT question from its words, or say why it cannot be solved.

    TEXT is the question, or - to read one question a line from standard input. The status is solved, flawed (the
    question is ill-posed) or unread. Without --json, the exit status is 1 unless every question is solved.

    \b
    Examples:
      itemforge solve 'A cap and a pin cost $26. The cap costs $20 more than the pin. What does the pin cost?'
      itemforge solve --json - < questions.txt
    """
    import json
    import sys

    from itemforge.english.questions.crt import read
    from itemforge.english.questions.crt.output import described, read_lines, record

    if text == "-" and sys.stdin.isatty():
        click.echo("Type one question a line; end with Ctrl-D.", err=True)
    all_solved = True
    for number, reading in enumerate(read_lines(sys.stdin.buffer) if text == "-" else [read(text)], 1):
        if as_json:
            click.echo(json.dumps(record(reading)))
        else:
            emit(f"Line {number}: {described(reading)}\n" if text == "-" else described(reading))
        all_solved &= reading.status == "solved"
    if not (all_solved or as_json):
        raise click.exceptions.Exit(1)
