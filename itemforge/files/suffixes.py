"""Keeping a file's name true to what is in it."""

from pathlib import Path

from itemforge.errors import ItemforgeError

_FOREIGN = {".csv", ".tsv", ".xls", ".xlsx", ".ods", ".pdf", ".doc", ".docx", ".html", ".parquet", ".sav"}


def check_suffix(output: Path | None, *fitting: str) -> None:
    """Refuse a name that promises another kind of file than is written."""
    if output and output.suffix.lower() in _FOREIGN - set(fitting):
        raise ItemforgeError(f"This command cannot write {output.suffix}. End the name in {' or '.join(fitting)}.")
