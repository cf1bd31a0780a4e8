"""Lists as tables, to print or to paste into any survey tool."""

import codecs
from collections.abc import Iterable

from itemforge.evaluation.exporters import Exporter, Job
from itemforge.evaluation.exporters._study import planned_study
from itemforge.evaluation.row import Row
from itemforge.files.cells import write_csv

_COLUMNS = ("participant", "id", "question", "response")


def _write(rows: Iterable[Row], job: Job) -> str:
    seen = ["seen before"] if job.people.seen_before else []
    with planned_study(rows, job, "survey", usual_checks=0) as study:
        (study.folder / "lists").mkdir()
        for number, shown in enumerate(study.lists, 1):
            lines = (["", row.id, row.input, "", *[""] * len(seen)] for row in shown)
            with (study.folder / "lists" / f"list-{number}.csv").open("wb") as stream:
                stream.write(codecs.BOM_UTF8)  # or Excel misreads € and £
                write_csv(stream, [[*_COLUMNS, *seen], *lines])
    return study.next_step(["Give each participant one file from lists/."], "ANSWERS.csv")


EXPORTER = Exporter(_write, "folder", people_options=("per_person", "attention_checks", "seen_before"))
