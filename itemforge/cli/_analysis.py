"""What `analyse` and `select` share, and an analysis in the terminal."""

from typing import TYPE_CHECKING

import click

from itemforge.files.printable import printable

if TYPE_CHECKING:
    from itemforge.evaluation.analysis.run import Analysis

on_option = click.option(
    "--on",
    type=click.Choice(["people", "models"]),
    help="Whose replies the items are judged on.  [default: whichever are more]",
)
condition_option = click.option(
    "--condition",
    "conditions",
    multiple=True,
    metavar="NAME[,NAME]",
    help="Judge items under these conditions, pooled.  [default: each family's commonest]",
)

_SHOWN = {
    "flags": ("Item", "Flag", "Evidence"),
    "reliability": ("Family", "Traps", "Alpha", "Alpha low", "Alpha high", "As taken", "Modelled"),
    "agreement": ("Items", "Model", "Condition", "Traps", "Agreement", "Lure agreement"),
    "consistency": ("Items", "Model", "Condition", "Prompts", "Same answer", "Kappa"),
    "plan": ("Items", "For", "Stories", "People per group", "Each", "Power"),
}
_MOST_ROWS = 15


def print_analysis(analysis: "Analysis") -> None:
    from rich import box
    from rich.table import Table as Grid
    from rich.text import Text

    from itemforge.cli._console import PlainConsole
    from itemforge.evaluation.report.table import value_text

    console = PlainConsole()
    console.print(printable(analysis.extent), analysis.flagged)
    for name, columns in _SHOWN.items():
        table = analysis.tables.get(name)
        places = list(map(table.columns.index, columns)) if table else []
        # A row without figures is explained by the notes.
        if table and (rows := [row for row in table.rows if any(row[place] is not None for place in places[-2:])]):
            grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
            for column, place in zip(columns, places, strict=True):
                is_text = isinstance(rows[0][place], str)
                grid.add_column(column, justify="left" if is_text else "right", overflow="fold")
            for row in rows[:_MOST_ROWS]:
                grid.add_row(*(Text(printable(value_text(row[place]))) for place in places))
            console.print(f"\n{table.title}", style="bold")
            console.print(grid)
            if len(rows) > _MOST_ROWS:
                console.print(f"… and {len(rows) - _MOST_ROWS:,} more, which --tables writes to {name}.csv.")
            console.print(table.note, style="dim")
    console.print()
    for note in analysis.notes:
        console.print(printable(note))
