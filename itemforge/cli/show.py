from functools import cache
from pathlib import Path

import click

from itemforge.cli._names import family_option, role_option
from itemforge.cli._shared import bank_paths, emit, id_option, say
from itemforge.errors import unknown_name


@click.command("show")
@bank_paths
@id_option
@family_option
@role_option
@click.option("-n", "--limit", type=click.IntRange(min=1), help="Stop after this many.")
def command(
    paths: tuple[Path, ...], ids: tuple[str, ...], families: tuple[str, ...], roles: tuple[str, ...], limit: int | None
) -> None:
    """Print items with their answers, formulas and worked solutions, and the status of each key.

    \b
    Examples:
      itemforge show items/ -n 5
      itemforge show items/bias --family framing --role trap
    """

    from itemforge.authoring.proof import Context, Proof
    from itemforge.authoring.proof.reasons import LABELS, account_of, working_of
    from itemforge.bank.files import bank_files, read_items
    from itemforge.bank.item import ROLES
    from itemforge.bank.workspace import Workspace
    from itemforge.cli._items import described

    for role in set(roles) - set(ROLES):
        raise unknown_name("role", role, ROLES)
    context_of = cache(lambda file: Context(Workspace.of(file)))
    shown, seen_families = 0, set()
    for item, file, _ in read_items(bank_files(paths, say)):
        seen_families.add(item.family)
        if (ids and item.id not in ids and item.set not in ids) or (families and item.family not in families):
            continue
        if roles and item.role not in roles:
            continue
        proof = Proof(item, context_of(file))
        item.rationale = item.rationale or working_of(proof)
        formula = item.formula or proof.formula
        formulas = {"Formula": formula, "Read as": "" if proof.formula == formula else proof.formula}
        notes = {label: text.replace("\n", "; ") for label, text in formulas.items()}
        notes["Status"] = " ".join(account_of(proof))
        if item.is_paired:
            outcomes = (item.formula, *(item.difference.outcomes if item.difference else ()))
            notes = {"Outcomes": " | ".join(filter(None, outcomes)), "Tag": str(item.extra.get("tag", ""))}
        emit(described(item, proof=LABELS[proof.status], notes=notes) + "\n")
        if (shown := shown + 1) == limit:
            return
    for family in set(families) - seen_families:
        raise unknown_name("family", family, sorted(seen_families))
    if not shown:
        say("No item matches.")
        raise click.exceptions.Exit(1)
