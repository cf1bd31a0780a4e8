from pathlib import Path

import click

from itemforge.cli._names import names_option, rules
from itemforge.cli._shared import PATH, bank_paths, emit, say, validation_progress


@click.command("validate")
@bank_paths
@click.option("--format", "style", type=click.Choice(["text", "json", "github"]), default="text", show_default=True)
@click.option("--strict", is_flag=True, help="Exit with 1 for warnings too.")
@names_option("--select", "select", "Run only these rules.", rules)
@names_option("--ignore", "ignore", "Skip these rules.", rules)
@click.option("--against", multiple=True, type=PATH, help="Also look for copies of the items in this bank.")
@click.option("--unproved", is_flag=True, help="List each item that is not proved, why not, and what would prove it.")
def command(
    paths: tuple[Path, ...],
    style: str,
    strict: bool,
    select: tuple[str, ...],
    ignore: tuple[str, ...],
    against: tuple[Path, ...],
    unproved: bool,
) -> None:
    """Check banks, and count the keys and the pairs that are proved.

    \b
    Examples:
      itemforge validate items/
      itemforge validate mine.jsonl --unproved
      itemforge validate mine.jsonl --against items/ --strict
      itemforge validate items/ --ignore near-duplicate --format json
    """
    import msgspec

    from itemforge.authoring.validation.bank import unproved_in
    from itemforge.authoring.validation.run import validate_files
    from itemforge.bank.files import bank_files
    from itemforge.cli._findings import as_annotation, as_text, summary

    files = bank_files(paths, say)
    with validation_progress(files) as advance:
        report, entries = validate_files(
            files,
            select=select,
            ignore=ignore,
            against=bank_files(against, say),
            with_reasons=unproved,
            advance=advance,
        )
    unproved_items = unproved_in(entries) if unproved else []
    if style == "json":
        listed = {"unproved_items": unproved_items} if unproved else {}
        click.echo(msgspec.json.encode(msgspec.structs.asdict(report) | listed))
    else:
        for entry in unproved_items:
            emit(f"{entry.file}:{entry.line}: {entry.key_status} [{entry.id}] {entry.reason}")
            emit(f"    To prove it: {entry.remedy}\n")
        for finding in report.findings:
            emit(as_text(finding) if style == "text" else as_annotation(finding))
        emit(summary(report))
    if not report.items and not report.findings:
        say("There is no item in these files.")
    if report.errors or (strict and report.findings):
        raise click.exceptions.Exit(1)
