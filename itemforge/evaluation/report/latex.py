"""A table as LaTeX, for the packages booktabs and graphicx."""

from collections.abc import Mapping

from itemforge.evaluation.report.table import Cell, Table, interval_text, value_text
from itemforge.files.printable import printable

_ROWS_A_PAGE, _PARAGRAPHS_A_PAGE = 40, 6
_LONG_TEXT = 45  # characters, past which a column wraps
_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_{}"}
    | {sign: "{" + sign + "}" for sign in "[]*"}  # after \\, these would be its arguments
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "`": r"\textasciigrave{}", '"': "''", "…": r"\ldots{}"}
    | {"−": "$-$", "–": "--", "†": r"\textsuperscript{\dag}", "‡": r"\textsuperscript{\ddag}"}
)


def as_latex(table: Table, names: Mapping[str, str]) -> str:
    """A float that shrinks to the width of the text. A long table goes on in further floats."""
    table = table.named(names)
    columns = list(zip(*table.rows, strict=True))
    aligns = "".join(_align(cells) for cells in columns)
    step = _PARAGRAPHS_A_PAGE if "p" in aligns else _ROWS_A_PAGE
    intervals = "Brackets hold 95% intervals." * any(interval_text(cell) for cells in columns for cell in cells)
    caption = _escaped(f"{table.title}. {table.note.replace('`', '')} {intervals} {table.footnote()}")
    lines = [r"% Needs \usepackage{booktabs,graphicx}"]
    for start in range(0, len(table.rows), step):
        lines += [
            r"\begin{table}[htbp]\centering\small",
            rf"\caption{{{_escaped(table.title)}, continued.}}"
            if start
            else rf"\caption{{{caption}}}\label{{tab:{table.name}}}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{aligns}}}",
            r"\toprule",
            _row(table.columns),
            r"\midrule",
            *map(_row, table.rows[start : start + step]),
            r"\bottomrule",
            r"\end{tabular}}",
            r"\end{table}",
        ]
    return "\n".join(lines) + "\n"


def _align(cells: tuple[Cell, ...]) -> str:
    lengths = [len(cell) for cell in cells if isinstance(cell, str)]
    return "r" if not lengths else "p{6cm}" if max(lengths) > _LONG_TEXT else "l"


def _row(cells: tuple[Cell, ...]) -> str:
    texts = (value_text(cell) + (f" [{ends}]" if (ends := interval_text(cell)) else "") for cell in cells)
    return " & ".join(map(_escaped, texts)) + r" \\"


def _escaped(text: str) -> str:
    return " ".join(printable(text).split()).translate(_ESCAPES)
