from pathlib import Path
from typing import Any

import click

from itemforge.cli._shared import OUTPUT, force_option, progress, say
from itemforge.files.suffixes import check_suffix

_LONG_RUN_ROWS = 2_000


@click.command("import")
@click.argument("file", type=OUTPUT)
@click.option("-o", "--output", type=OUTPUT, default="-", help="The bank to write.  [default: standard output]")
@click.option(
    "--map",
    "mapping",
    multiple=True,
    metavar="FIELD=COLUMN",
    help="Take a field (question, options, key, lure, id, ...) from this column, by name or number. May be repeated.",
)
@click.option(
    "--keys",
    type=click.Choice(["letter", "text", "from-0", "from-1"]),
    help="How keys name their options, where the file does not show it.",
)
@click.option(
    "--family", default="", metavar="NAME", help="The family of every item. With `crt`, each question gives its type."
)
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook.  [default: the first with a header]")
@force_option
def command(file: Path, output: Path, **options: Any) -> None:
    """Make a bank from CSV, TSV, XLSX, JSON, JSONL or text with a question a line.

    Format and columns are detected, and shown. Faulty items are imported, for `validate` to report.

    \b
    Examples:
      itemforge import variants.xlsx -o items/variants.jsonl
      itemforge import quiz.csv --map question=Frage --map options=3,4,5 --map key=6 --keys from-1 -o quiz.jsonl
    """
    from itemforge.authoring.importing.output import mapping_lines, outcome_lines
    from itemforge.authoring.importing.run import import_file

    check_suffix(output, ".jsonl")
    result = import_file(
        file, output, **options, progress=lambda rows: progress("Importing", rows, worth_it=rows >= _LONG_RUN_ROWS)
    )
    unread = [f"{file}:{line}: {problem}" for line, problem in result.unread]
    say("\n".join([*mapping_lines(result, file), *unread, *outcome_lines(result, output)]))
    if result.unread:
        raise click.exceptions.Exit(1)
