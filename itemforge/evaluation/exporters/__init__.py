"""The forms that an export takes. Each module without a leading underscore defines one `EXPORTER`."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError, unknown_name
from itemforge.evaluation.conditions.condition import Condition
from itemforge.evaluation.row import Row
from itemforge.files.writing import STDOUT, refuse_to_replace

ROWS_FILE = "rows.jsonl"
"""In every export folder: the plain rows, which `score` reads."""


class Job(NamedTuple):
    output: Path
    force: bool
    workspace: Workspace
    conditions: Mapping[str, Condition]
    seed: int
    model: str
    temperature: float | None


class Exporter(NamedTuple):
    write: Callable[[Iterable[Row], Job], str]  # returns how to use what it wrote
    writes: Literal["file", "folder"]
    holds_requests: bool = False  # whether a model and a temperature are part of what it writes

    def check(self, job: Job) -> None:
        """Raise now what would otherwise be raised after the bank has been validated."""
        if (job.model or job.temperature is not None) and not self.holds_requests:
            raise ItemforgeError("--model and --temperature go with --to openai-batch only. Leave them out here.")
        if self.writes == "file":
            refuse_to_replace(job.output, job.force)
        elif job.output == STDOUT and not self.holds_requests:
            raise ItemforgeError("This export is a folder. Name it with -o FOLDER.")
        else:
            refuse_to_replace(job.output / ROWS_FILE, job.force)


def exporter_names() -> list[str]:
    return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__) if module.name[0] != "_")


def get_exporter(name: str) -> Exporter:
    if name not in exporter_names():
        raise unknown_name("export format", name, exporter_names())
    exporter: Exporter = importlib.import_module(f"{__name__}.{name.replace('-', '_')}").EXPORTER
    return exporter
