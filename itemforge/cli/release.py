from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from itemforge.cli._names import names_option
from itemforge.cli._outputs import warn_if_in_bank
from itemforge.cli._shared import PATH, emit, force_option, say
from itemforge.errors import unknown_name
from itemforge.files.printable import counted, excerpt

if TYPE_CHECKING:
    from itemforge.evaluation.release.facts import Facts

_PRIVATE = ("names", "notes", "seeds", "private")


@click.command("release")
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH... | verify DIR")
@click.option("-o", "--output", type=PATH, help="The folder to write.")
@click.option("--name", help="The data set's name. Default: the folder's.")
@click.option("--version", default="1.0.0", show_default=True, help="The data set's version.")
@click.option("--licence", "--license", help="Such as CC-BY-4.0. Default: the items' own, if they share one.")
@click.option("--author", "authors", multiple=True, metavar="NAME", help="For the citation. Give it once an author.")
@click.option("--url", default="", metavar="URL", help="Where it will be published, such as a reserved DOI's address.")
@click.option("--accepted-only", is_flag=True, help="Only items accepted in review.")
@click.option("--previous", type=PATH, metavar="DIR", help="The release that this one follows, for the errata.")
@names_option(
    "--include", "include", f"Also publish these, which are private: {', '.join(_PRIVATE)}.", lambda: _PRIVATE
)
@click.option("--column", "columns", multiple=True, metavar="NAME", help="Also publish this imported column.")
@force_option
def command(paths: tuple[Path, ...], output: Path | None, force: bool, **options: Any) -> None:
    """Freeze a bank as a citable data set, or verify one.

    A release holds the data, checksums, a card, a citation, Croissant metadata, a canary string and a methods section
    made from the logs. People's names, notes, extra columns and seeds stay out. A bank with errors is refused.

    \b
    Examples:
      itemforge release items/ -o traps-v1 --licence CC-BY-4.0 --author "Ruiz, Ana"
      itemforge release items/ -o traps-v2 --version 1.1.0 --previous traps-v1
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
    from itemforge.evaluation.release.freeze import ReleaseOptions, freeze

    options |= {name: (options[name] or "").strip() for name in ("name", "version", "licence", "url")}
    options["authors"] = tuple(filter(None, map(str.strip, options["authors"])))
    request = ReleaseOptions(**options)
    if not request.version:
        raise click.UsageError("--version is empty. Give one, such as 1.0.0.")
    for name in request.include:
        if name not in _PRIVATE:
            raise unknown_name("thing to include", name, _PRIVATE)
    with refusing_errors("Mend them first: a release never holds errors."):
        facts, fingerprint = freeze(bank_files(paths, say), output, request, force=force)
    kept = facts.kept
    keys = f"{counted(kept.proved, 'key')} proved, {kept.unproved:,} unproved"
    checked = f" ({kept.checked:,} checked)" if kept.checked else ""
    pairs = f"; {counted(kept.pairs, 'pair')}, with no key" if kept.paired else ""
    say(f"Released {counted(kept.items, 'item')} in {output}: {keys}{checked}{pairs}.")
    for remark in _remarks(facts):
        say(remark)
    warn_if_in_bank(output)
    say(f"Fingerprint, to cite: {fingerprint}")


def _remarks(facts: "Facts") -> Iterator[str]:
    from itemforge.evaluation.release.licences import licence_named
    from itemforge.evaluation.release.pages import public_statement, review_statement

    manifest = facts.manifest
    yield review_statement(facts)
    yield public_statement(manifest)
    if facts.previous and facts.difference:
        yield f"Since {facts.previous.manifest.version}: {facts.difference.summary} ERRATA.md has the details."
    if private := facts.left_out["private"]:
        yield f"Left out {counted(private, 'item')} of a split's private part."
    if columns := facts.publisher.withheld_columns:
        yield f"Left out these columns, which --column NAME would publish: {excerpt(', '.join(sorted(columns)), 300)}."
    if facts.people and "names" not in facts.publisher.include:
        yield "The items' authors are numbered. If they agree, or a licence demands credit, pass --include names."
    if not manifest.licence:
        yield "It states no licence. Pass --licence to give one."
    elif not licence_named(manifest.licence).address:
        yield "Hubs will not know its licence. Give an SPDX id such as CC-BY-4.0, or the licence's address."
    if not manifest.authors:
        yield "Its citation is blank, and an edit would break its checksums. Pass --author to fill it in."


def _verify(folder: Path) -> None:
    from itemforge.evaluation.release.manifest import verify

    manifest, faults, fingerprint = verify(folder)
    for fault in faults:
        emit(fault)
    if faults:
        say(f"{folder} is not as it was released. Fetch it again from its source.")
        raise click.exceptions.Exit(1)
    emit(f"{manifest.name} {manifest.version} is intact: {manifest.items:,} items. Fingerprint: {fingerprint}")
