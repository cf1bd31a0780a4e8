from pathlib import Path

import click

from itemforge.cli._shared import OUTPUT, PATH, force_option, say

_PAGES, _FIGURES = ("", ".html", ".htm"), (".svg", ".pdf")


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
    tables: Path | None,
    latex: Path | None,
    figures: Path | None,
    baseline: str,
    people_replies: bool,
    force: bool,
) -> None:
    """Say who fell for the traps and how often, with figures, intervals and paired tests.

    \b
    Examples:
      itemforge report scores.jsonl
      itemforge report small.jsonl large.jsonl -o report.html --tables tables/
      itemforge report scores.jsonl --figures paper/figures --latex paper/tables
    """
    from itemforge.cli._summary import print_summary
    from itemforge.errors import ItemforgeError
    from itemforge.evaluation.report import files
    from itemforge.evaluation.report.build import build_report
    from itemforge.files.writing import STDOUT, refuse_to_replace

    suffix = output.suffix.lower() if output else ""
    if output:
        if output.resolve() in {path.resolve() for path in scores}:
            raise ItemforgeError(f"{output} is one of the scores files. Name another, such as report.html.")
        if suffix not in _PAGES + _FIGURES:
            raise click.UsageError(
                f"This command cannot write {output.suffix}. End the name in .html, or in .svg or .pdf for the main "
                "figure. For tables, use --tables or --latex."
            )
        refuse_to_replace(output, force)
    report = build_report(scores, baseline, people_replies=people_replies)
    write_output = files.write_main_figure if suffix in _FIGURES else files.write_page
    writers = [(tables, files.write_tables), (latex, files.write_latex), (figures, files.write_figures)]
    for path, write in [*writers, (output, write_output)]:
        if path:
            write(report, path, force=force)
    print_summary(report, stderr=output == STDOUT)
    written = " and ".join(
        dict.fromkeys(str(path) for path in (output, tables, latex, figures) if path and path != STDOUT)
    )
    if written or not output:
        say(f"Wrote {written}." if written else "For the figures and every table, add -o report.html.")
    if suffix in _FIGURES:
        say(f"{output} holds the main figure alone. For the others, add --figures DIR.")
    if figures or suffix == ".pdf":
        from itemforge.evaluation.report.drawing import missing_letters

        if missing := missing_letters(panel for figure in report.figures.values() for panel in figure.panels):
            say(f"Warning: the fonts of a PDF lack the letters {missing[:20]}. Use the SVG, which keeps them.")
