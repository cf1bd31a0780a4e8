"""The forms that an export takes. Each module without a leading underscore defines one `EXPORTER`."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

from itemforge.bank.files import Notify
from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError, unknown_name
from itemforge.evaluation.conditions.condition import Condition
from itemforge.evaluation.row import ROWS_FILE, Row
from itemforge.files.writing import STDOUT, refuse_to_replace


class People(NamedTuple):
    """How a study of people is run. None leaves a choice to the exporter."""

    per_person: int | None = None  # questions; by default one of every set
    attention_checks: int | None = None
    seen_before: bool | None = None  # whether to ask which questions were known
    welcome: str | None = None  # the text of the first page
    completion_code: str | None = None
    save_url: str | None = None  # where a browser posts the answers


class Job(NamedTuple):
    output: Path
    force: bool
    workspace: Workspace
    conditions: Mapping[str, Condition]
    seed: int
    model: str
    temperature: float | None
    people: People
    words: Mapping[str, Mapping[str, Any]]  # by language, the entries of `StudyWords` that the user gave
    notify: Notify


class Exporter(NamedTuple):
    write: Callable[[Iterable[Row], Job], str]  # returns how to use what it wrote
    writes: Literal["file", "folder"]
    holds_requests: bool = False  # whether a model and a temperature are part of what it writes
    people_options: tuple[str, ...] = ()  # the fields of `People` that it heeds

    def check(self, job: Job) -> None:
        """Raise now what would otherwise be raised after the bank has been validated."""
        if (job.model or job.temperature is not None) and not self.holds_requests:
            raise ItemforgeError("--model and --temperature go with --to openai-batch only. Leave them out here.")
        for name, value in job.people._asdict().items():
            if value is not None and name not in self.people_options:
                heeding = " or ".join(each for each in exporter_names() if name in get_exporter(each).people_options)
                raise ItemforgeError(f"--{name.replace('_', '-')} goes with --to {heeding} only. Leave it out here.")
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
