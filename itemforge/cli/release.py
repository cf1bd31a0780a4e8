from pathlib import Path

import click

from itemforge.cli._outputs import warn_if_in_bank
from itemforge.cli._shared import PATH, emit, force_option, say


@click.command("release")
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH... | verify DIR")
@click.option("-o", "--output", type=PATH, help="The folder to write.")
@click.option("--name", help="The data set's name. Default: the folder's.")
@click.option("--version", default="1.0.0", show_default=True, help="The data set's version.")
@click.option("--licence", "--license", help="Such as CC-BY-4.0. Default: the items' own, if they share one.")
@click.option("--author", "authors", multiple=True, metavar="NAME", help="For the citation. Give it once an author.")
@click.option("--url", default="", metavar="URL", help="Where it will be published, such as a reserved DOI's address.")
@click.option("--accepted-only", is_flag=True, help="Only items accepted in review.")
@force_option
def command(
    paths: tuple[Path, ...],
    output: Path | None,
    name: str | None,
    version: str,
    licence: str | None,
    authors: tuple[str, ...],
    url: str,
    accepted_only: bool,
    force: bool,
) -> None:
    """Freeze a bank as a citable data set, or verify one.

    A release holds the data, checksums, a card, Croissant metadata, a canary string and a methods section made from
    the logs. A bank with errors is refused.

    \b
    Examples:
      itemforge release items/ -o traps-v1 --licence CC-BY-4.0 --author "Ana Ruiz"
      itemforge release verify traps-v1
    """
    if str(paths[0]) == "verify" and output is None:
        if len(paths) != 2:
            raise click.UsageError("Name one release: itemforge release verify DIR")
        _verify(paths[1])
        return
    if output is None:
        raise click.UsageError("Name the release's folder with -o DIR.")

    from itemforge.bank.files import bank_files
    from itemforge.cli._findings import refusing_errors
    from itemforge.evaluation.release.freeze import Label, freeze
    from itemforge.evaluation.release.pages import review_statement

    label = Label(
        name or output.resolve().name, version, licence or "", tuple(filter(None, map(str.strip, authors))), url
    )
    with refusing_errors("Mend them first: a release never holds errors."):
        facts, fingerprint = freeze(bank_files(paths, say), output, label, accepted_only=accepted_only, force=force)
    kept = facts.kept
    say(f"Released {kept.items:,} items in {output}: {kept.proved:,} keys proved, {kept.unproved:,} unproved.")
    say(review_statement(facts))
    if not facts.manifest.licence:
        say("It states no licence. Pass --licence to give one.")
    if not label.authors:
        say("Its citation is blank, and an edit would break its checksums. Pass --author to fill it in.")
    warn_if_in_bank(output)
    say(f"Fingerprint, to cite: {fingerprint}")


def _verify(folder: Path) -> None:
    from itemforge.evaluation.release.manifest import verify

    manifest, faults, fingerprint = verify(folder)
    for fault in faults:
        emit(fault)
    if faults:
        say(f"{folder} is not as it was released. Fetch it again from its source.")
        raise click.exceptions.Exit(1)
    emit(f"{manifest.name} {manifest.version} is intact: {manifest.items:,} items. Fingerprint: {fingerprint}")
