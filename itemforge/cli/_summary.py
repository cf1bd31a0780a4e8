"""A report's main tables in the terminal."""

from math import inf

from rich import box
from rich.table import Table as Grid
from rich.text import Text

from itemforge.cli._console import PlainConsole
from itemforge.evaluation.report.build import Report
from itemforge.evaluation.report.statistics import Estimate
from itemforge.evaluation.report.table import Cell, Table, interval_text, mark, percent, value_text
from itemforge.files.printable import counted, printable

_SHOWN = {
    "overview": ("Replies", "Correct", "Intuitive", "Atypical", "No answer", "Unclear"),
    "families": ("Replies", "Correct", "Intuitive", "Atypical", "No answer", "Unclear"),
    "conditions-intuitive": ("Change", "Holm's p"),
    "conditions": ("Change", "Holm's p"),
    "models-intuitive": ("Change", "Holm's p"),
    "models": ("Change", "Holm's p"),
    "harder": ("Trap", "Control", "Unanswerable"),
    "controls": ("Trap", "Control", "Holm's p", "Memorised"),
    "shift-overview": ("Pairs", "Unread", "Shift", "Holm's p"),
    "shifts": ("Pairs", "Shift", "Holm's p", "Size", "Scale"),
    "shift-conditions": ("First", "Second", "Change", "Holm's p"),
    "shift-models": ("First", "Second", "Change", "Holm's p"),
}
_WITH_INTERVAL = ("Correct", "Intuitive", "Change", "Trap", "Control", "Shift")
_SHORTER = {"Replies": "n", "No answer": "No ans."}
_MOST_ROWS = {"overview": inf, "shift-overview": inf, "shifts": 72}  # a longer table is left to the page
_USUAL_MOST_ROWS = 24


def print_summary(report: Report, *, brief: bool, stderr: bool) -> None:
    """The findings, tables and caveats. `brief` keeps to the overviews, for when a file has the other tables."""
    console = PlainConsole(stderr=stderr)
    for finding in report.findings:
        console.print(printable(finding))
    console.print(f"\n{report.extent}")
    for gap in report.gaps:
        console.print(printable(gap), style="bold red")
    for name, columns in _SHOWN.items():
        table = None if brief and not name.endswith("overview") else report.tables.get(name)
        repeats = name == "families" and table and len(table.rows) == len(report.tables["overview"].rows)
        if table and not repeats and len(table.rows) <= _MOST_ROWS.get(name, _USUAL_MOST_ROWS):
            console.print(f"\n{table.title}", style="bold")
            console.print(_grid(table.named(report.names), columns))
            if any(mark(cell) for column in columns for cell in table.column(column).values()):
                console.print(table.footnote(), style="dim")
    console.print("\nBrackets hold 95% intervals, which count stories and any people as samples.", style="dim")
    for caveat in report.caveats:
        console.print(printable(caveat))
    if suspects := report.tables.get("suspect-keys"):
        console.print(f"Replies suggest a bad key for {counted(len(suspects.rows), 'item')}; the page lists them.")


def _grid(table: Table, columns: tuple[str, ...]) -> Grid:
    """The first two labels head their rows, which keeps the table within 80 columns."""
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, padding=(0, 0, 0, 1))
    grid.add_column(overflow="fold")
    for name in columns:
        grid.add_column(_SHORTER.get(name, name), justify="right", no_wrap=True)
    heading = ""
    for row in table.rows:
        if heading != (heading := printable(f"{row[0]}: {row[1]}")):
            grid.add_row(Text(heading, style="bold"))
        label = printable(" → ".join(map(str, row[2 : table.labels])))
        grid.add_row(Text(f"  {label}"), *(_text(name, row[table.columns.index(name)]) for name in columns))
    return grid


def _text(column: str, cell: Cell) -> Text:
    interval = interval_text(cell) if column in _WITH_INTERVAL else ""
    value = percent(cell.value, 0) + mark(cell) if isinstance(cell, Estimate) and not cell.signed else value_text(cell)
    return Text.assemble(value, (f" [{interval}]" if interval else "", "dim"))
