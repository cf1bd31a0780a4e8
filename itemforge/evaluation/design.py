"""The design of a study of people: what `export` planned, and `score` holds the replies to."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from itemforge.evaluation.replies.documents import read_document
from itemforge.evaluation.row import ROWS_FILE, Row

DESIGN_FILE = "design.json"
"""Beside the rows of a study. Like them, it is not for participants."""


class Design(Struct, kw_only=True):
    format: Literal[1] = 1
    tool: str  # the exporter's name
    per_person: Annotated[int, Meta(ge=1)]  # questions, without the checks
    checks: tuple[Row, ...] = ()  # of attention; every list has them all
    lists: tuple[tuple[str, ...], ...] = ()  # the ids in each, as shown
    yes: str = "Yes"  # the answers to "seen before", as shown
    no: str = "No"


def design_beside(rows: Path) -> Design | None:
    """The design of the study whose `rows.jsonl` this is. An export for models has none."""
    path = rows.with_name(DESIGN_FILE)
    return read_document(path, Design) if rows.name == ROWS_FILE and path.is_file() else None
