"""What an import chose and did, for the user."""

from pathlib import Path

from itemforge.authoring.importing.run import Imported
from itemforge.files.printable import counted, excerpt
from itemforge.files.writing import STDOUT

_STYLES = {
    "letter": "the options' labels",
    "text": "the options' text",
    "from-0": "options counted from 0",
    "from-1": "options counted from 1",
}


def mapping_lines(result: Imported, file: Path) -> list[str]:
    fields = {name: ", ".join(columns) for name, columns in result.columns.items()}
    if result.key_style and "key" in fields:
        fields["key"] += f" ({_STYLES[result.key_style]})"
    if result.marked:
        fields.setdefault("key", "the option that is marked as correct")
    if extra := [name for name in result.extra if name not in result.columns or not result.pairs]:
        fields["extra"] = ", ".join(extra)
    width = max(map(len, fields), default=0)
    table = [f"  {name:<{width}} <- {excerpt(columns, 200)}" for name, columns in fields.items()]
    return [f"Read {'standard input' if file == STDOUT else file} as {result.read_as}.", *table]


def outcome_lines(result: Imported, output: Path | None) -> list[str]:
    """`output` is None where the items stay in memory."""
    lines = []
    if result.decimal_commas:
        lines.append("Decimal commas in answers and options became points.")
    if derived := [counted(result.derived[name], name) for name in ("key", "lure") if result.derived[name]]:
        lines.append(f"Derived from the questions, and marked so: {' and '.join(derived)}.")
    if result.unkeyed:
        hint = "" if "key" in result.columns or not result.extra else " If a column holds them, pass --map key=COLUMN."
        lines.append(f"No key was found for {counted(result.unkeyed, 'item')}.{hint}")
    if result.pairs:
        lines.append(f"Read {counted(result.pairs, 'pair')}. `itemforge show` gives each version's pull and slot.")
    if result.without_slot:
        lines.append(
            f"No one slot was found in {counted(result.without_slot, 'pair')}. To have them proved, put [[ and ]] "
            "around what differs in each version."
        )
    if result.renamed:
        lines.append(f"{counted(result.renamed, 'repeated id')} got a suffix, such as ~2.")
    if result.merged:
        lines.append(f"Left out {counted(result.merged, 'row')} that put an item under a further condition or order.")
    if result.flagged:
        lines.append(f"Flagged {counted(result.flagged, 'item')} for a closer look: `itemforge show` says why.")
    unread = f" {counted(len(result.unread), 'row')} could not be read." if result.unread else ""
    if not result.items:
        return [*lines, f"Nothing was written.{unread}"]
    families = excerpt(", ".join(f"{count:,} {name}" for name, count in result.families.most_common()), 200)
    wrote = f"{'Wrote' if output else 'Read'} {counted(result.items, 'item')} ({families})"
    if output in (STDOUT, None):
        return [*lines, f"{wrote}.{unread}"]
    return [*lines, f"{wrote} to {output}.{unread} Check with `itemforge validate {output}`."]
