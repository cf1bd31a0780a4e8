from pathlib import Path

import click

from itemforge.cli._outputs import check_suffix
from itemforge.cli._shared import OUTPUT, PATH, force_option, say


@click.command("report")
@click.argument("scores", nargs=-1, required=True, type=PATH)
@click.option("-o", "--output", type=OUTPUT, help="Write the whole report as one HTML page.")
@click.option("--tables", type=PATH, metavar="DIR", help="Write each table as a CSV file in this folder.")
@click.option("--baseline", default="", metavar="CONDITION", help="Test every other condition against this one.")
@force_option
def command(scores: tuple[Path, ...], output: Path | None, tables: Path | None, baseline: str, force: bool) -> None:
    """Show the shares of correct, intuitive and atypical replies, with intervals and paired tests.

    \b
    Examples:
      itemforge report scores.jsonl
      itemforge report small.jsonl large.jsonl -o report.html --tables tables/
    """
    from itemforge.cli._summary import print_summary
    from itemforge.errors import ItemforgeError
    from itemforge.evaluation.report.build import build_report
    from itemforge.evaluation.report.files import write_page, write_tables
    from itemforge.files.writing import STDOUT, refuse_to_replace

    check_suffix(output, ".html")
    if output:
        if output.resolve() in {path.resolve() for path in scores}:
            raise ItemforgeError(f"{output} is one of the scores files. Name another, such as report.html.")
        refuse_to_replace(output, force)
    report = build_report(scores, baseline)
    if tables:
        write_tables(report, tables, force=force)
    if output:
        write_page(report, output, force=force)
    print_summary(report, stderr=output == STDOUT)
    written = " and ".join(str(path) for path in (output, tables) if path and path != STDOUT)
    if written or not output:
        say(f"Wrote {written}." if written else "For every table, add -o report.html.")
