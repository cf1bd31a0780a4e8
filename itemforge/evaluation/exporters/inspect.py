"""A task for Inspect."""

from collections.abc import Iterable

from itemforge.evaluation.exporters import Exporter, Job
from itemforge.evaluation.exporters._folder import IMPORT_GRADE, LOAD_ROWS, quoted, write_task
from itemforge.evaluation.row import Row

_TASK = f'''\
"""An Inspect task, written by `itemforge export`. `-T condition=NAME` runs one condition of several."""

import json
import sys
from pathlib import Path

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.scorer import Score, mean, scorer
from inspect_ai.solver import generate

{IMPORT_GRADE}
ROWS = Path(__file__).resolve().with_name("rows.jsonl")


@scorer(metrics={{"*": [mean()]}})
def outcomes(metrics=()):
    """Inspect wants each of `metrics` from every sample, and leaves a NaN out of its mean."""

    async def score(state, target):
        values, extracted = grade(state.metadata, state.output.completion)
        return Score(value=dict.fromkeys(metrics, float("nan")) | values, answer=extracted)

    return score


@task
def itemforge(condition=None):
{LOAD_ROWS}
    samples = [Sample(id=row["id"], input=row["input"], target=row["target"], metadata=row) for row in rows]
    kinds = {{bool(row["pull"]): row for row in rows}}  # keyed rows and pairs have different metrics
    metrics = [name for row in kinds.values() for name in grade(row, "")[0]]
    return Task(dataset=MemoryDataset(samples, name="itemforge"), solver=generate(), scorer=outcomes(metrics))
'''


def _write(rows: Iterable[Row], job: Job) -> str:
    write_task(rows, job, {"task.py": _TASK})
    return (
        f"  inspect eval {quoted(job.output / 'task.py')} --model PROVIDER/MODEL --log-format json --log-dir logs\n"
        f"  itemforge score {quoted(job.output)} logs/LOG.json -o scores.jsonl"
    )


EXPORTER = Exporter(_write, "folder")
