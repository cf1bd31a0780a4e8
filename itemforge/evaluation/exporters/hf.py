"""A Hugging Face data set folder: the rows, and a card that declares each column's type."""

from collections import Counter
from collections.abc import Iterable

import msgspec

from itemforge.evaluation.exporters import ROWS_FILE, Exporter, Job
from itemforge.evaluation.exporters._folder import export_folder, kept, write_texts
from itemforge.evaluation.row import Row

# Left to guess, `datasets` fails on a list that is empty in the first rows.
_TYPES: dict[object, str] = {
    str: "dtype: string",
    int: "dtype: int64",
    bool: "dtype: bool",
    tuple[str, ...]: "sequence: string",
    tuple[int, ...]: "sequence: int64",
}

_ABOUT = """\
Questions with a correct answer and, in traps, a tempting wrong one. Exported by itemforge.

`input` is the whole prompt. `target` is the correct answer and `intuitive` the tempting one: letters where there are
`choices`. `proved` says whether itemforge derived the key from the question's text. Rows with the same `set` are
versions of one problem, so ask them in separate contexts and keep them in one split.
"""


def _write(rows: Iterable[Row], job: Job) -> str:
    with export_folder(job) as folder:
        counts = Counter((row.condition, row.proved) for row in kept(rows, folder))
        write_texts(folder, {"README.md": _card(counts)})
    return f'  datasets.load_dataset({str(job.output)!r}, split="test")'


def _card(counts: Counter[tuple[str, bool]]) -> str:
    features = (f'  - name: "{field.name}"\n    {_TYPES[field.type]}\n' for field in msgspec.structs.fields(Row))
    table = (
        f"| {name} | {counts[name, True] + counts[name, False]:,} | {counts[name, True]:,} |\n"
        for name in dict.fromkeys(name for name, _ in counts)
    )
    return (
        "---\ntask_categories:\n- question-answering\n"
        f"configs:\n- config_name: default\n  data_files:\n  - split: test\n    path: {ROWS_FILE}\n"
        f"dataset_info:\n  features:\n{''.join(features)}---\n\n# Reasoning traps\n\n{_ABOUT}\n"
        f"| Condition | Rows | With a proved key |\n|---|---|---|\n{''.join(table)}"
    )


EXPORTER = Exporter(_write, "folder")
