from pathlib import Path

import click

from itemforge.cli._shared import OUTPUT, PATH, force_option, say


@click.command("report")
@click.argument("scores", nargs=-1, required=True, type=PATH)
@click.option("-o", "--output", type=OUTPUT, help="The whole report as .html, or its main figure as .svg or .pdf.")
@click.option("--tables", type=PATH, metavar="DIR", help="Write each table as a CSV file in this folder.")
@click.option("--latex", type=PATH, metavar="DIR", help="Write each table as a LaTeX file in this folder.")
@click.option("--figures", type=PATH, metavar="DIR", help="Write each figure as SVG and PDF in this folder.")
@click.option("--baseline", default="", metavar="CONDITION", help="Test every other condition against this one.")
@click.option("--people-replies", is_flag=True, help="Show people's own words on the page, as it shows models'.")
@force_option
def command(
    scores: tuple[Path, ...],
    output: Path | None,
    baseline: str,
    people_replies: bool,
    force: bool,
    **folders: Path | None,
) -> None:
    """Say who fell for the traps and how often, with figures, intervals and paired tests.

    \b
    Examples:
      itemforge report scores.jsonl
      itemforge report small.jsonl large.jsonl -o report.html --tables tables/
      itemforge report scores.jsonl --figures paper/figures --latex paper/tables
    """
    from itemforge.cli._summary import print_summary
    from itemforge.evaluation.report.build import build_report
    from itemforge.evaluation.report.files import Destinations
    from itemforge.files.writing import STDOUT

    destinations = Destinations(output, **folders)
    destinations.check(scores, force)
    report = build_report(scores, baseline, people_replies=people_replies)
    messages = destinations.write(report, force)
    has_tables = bool(
        folders["tables"] or folders["latex"] or (output and output.suffix.lower() not in (".svg", ".pdf"))
    )
    print_summary(report, brief=has_tables, stderr=output == STDOUT)
    for message in messages if any(destinations) else ["For the figures and every table, add -o report.html."]:
        say(message)
