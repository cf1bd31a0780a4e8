"""A Hugging Face data set folder: the rows, and a card that declares each column's type."""

import re
from collections import Counter
from collections.abc import Iterable
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

import msgspec

from itemforge.evaluation.exporters import Exporter, Job
from itemforge.evaluation.exporters._folder import export_folder, saving_rows, write_texts
from itemforge.evaluation.row import ROWS_FILE, Row

# Left to guess, `datasets` fails on a list that is empty in the first rows.
_TYPES: dict[object, tuple[str, str]] = {
    str: ("dtype", "string"),
    int: ("dtype", "int64"),
    bool: ("dtype", "bool"),
    tuple[str, ...]: ("sequence", "string"),
    tuple[int, ...]: ("sequence", "int64"),
}
_COLUMNS = {field.name: _TYPES[field.type] for field in msgspec.structs.fields(Row)}

# Whatever the card declares, `datasets` rewrites a JSON column of such values. Parquet is safe from that.
_DATE = re.compile(rb'[:,\[]"\d{4}-\d\d-\d\d(?:[ T][\d:.Z+-]{2,30})?"')
_PARQUET_FILE = "rows.parquet"
_BATCH_ROWS = 10_000

_ABOUT = """\
Questions with a correct answer and, in traps, a tempting wrong one. Exported by itemforge.

`input` is the whole prompt. `target` is the correct answer and `intuitive` the tempting one: letters where there are
`choices`. `proved` says whether itemforge derived the key from the question's text. Rows with the same `set` are
versions of one problem, so ask them in separate contexts and keep them in one split. The two versions of a pair have
no `target`: `pull` is the way in which the bias would move the answer to each.
"""


def _write(rows: Iterable[Row], job: Job) -> str:
    with export_folder(job) as folder:
        counts = Counter((row.condition, row.proved) for row in saving_rows(rows, folder))
        with (folder / ROWS_FILE).open("rb") as lines:
            has_dates = any(map(_DATE.search, lines))
        as_parquet = has_dates and find_spec("pyarrow") is not None
        if as_parquet:
            _write_parquet(folder)
        write_texts(folder, {"README.md": _card(counts, _PARQUET_FILE if as_parquet else ROWS_FILE)})
    warning = "  Some values look like dates, which `datasets` may rewrite: `pip install pyarrow`, and export again.\n"
    loading = f'  datasets.load_dataset({str(job.output)!r}, split="test")'
    return warning + loading if has_dates and not as_parquet else loading


def _write_parquet(folder: Path) -> None:
    import pyarrow
    import pyarrow.parquet

    schema = pyarrow.schema(
        (name, pyarrow.list_(pyarrow.type_for_alias(kind)) if shape == "sequence" else kind)
        for name, (shape, kind) in _COLUMNS.items()
    )
    with (folder / ROWS_FILE).open("rb") as lines, pyarrow.parquet.ParquetWriter(folder / _PARQUET_FILE, schema) as out:
        while batch := [msgspec.json.decode(line) for line in islice(lines, _BATCH_ROWS)]:
            out.write_table(pyarrow.Table.from_pylist(batch, schema))


def declared_columns(*more: str) -> str:
    """The part of a card's YAML that gives the types of a row's columns, and of `more` columns of text."""
    columns = _COLUMNS | dict.fromkeys(more, _TYPES[str])
    features = (f'  - name: "{name}"\n    {shape}: {kind}\n' for name, (shape, kind) in columns.items())
    return f"dataset_info:\n  features:\n{''.join(features)}"


def _card(counts: Counter[tuple[str, bool]], data_file: str) -> str:
    table = (
        f"| {name} | {counts[name, True] + counts[name, False]:,} | {counts[name, True]:,} |\n"
        for name in dict.fromkeys(name for name, _ in counts)
    )
    return (
        "---\ntask_categories:\n- question-answering\n"
        f"configs:\n- config_name: default\n  data_files:\n  - split: test\n    path: {data_file}\n"
        f"{declared_columns()}---\n\n# Reasoning traps\n\n{_ABOUT}\n"
        f"| Condition | Rows | With a proved key |\n|---|---|---|\n{''.join(table)}"
    )


EXPORTER = Exporter(_write, "folder")
