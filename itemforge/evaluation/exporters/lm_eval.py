"""A task for lm-evaluation-harness."""

from collections.abc import Iterable

from itemforge.evaluation.exporters import Exporter, Job
from itemforge.evaluation.exporters._folder import IMPORT_GRADE, LOAD_ROWS, quoted, write_task
from itemforge.evaluation.harness import METRICS, PAIR_METRIC
from itemforge.evaluation.row import Row

# A bare column name is read as it stands, where "{{input}}" would go through the template engine.
# The harness's own defaults, 256 tokens and a stop at the first blank line, would cut reasoning short.
_TASK = """\
# Written by `itemforge export`. Each prompt is whole, with its examples, so leave --num_fewshot at 0.
task: itemforge
custom_dataset: !function utils.load
test_split: test
output_type: generate_until
num_fewshot: 0
doc_to_text: input
doc_to_target: target
process_results: !function utils.outcomes
generation_kwargs:
  until: ["\\n\\nQuestion:", "\\n\\nQ:"]
  max_gen_toks: 2048
  do_sample: false
  temperature: 0
metadata:
  version: 1
metric_list:
""" + "".join(
    f"  - {{metric: {name}, aggregation: mean, higher_is_better: {str(name in ('accuracy', PAIR_METRIC)).lower()}}}\n"
    for name in (*METRICS, PAIR_METRIC)
)

_UTILS = f'''\
"""Loading and scoring for the task beside this file, written by `itemforge export`."""

import json
import sys
from pathlib import Path

import datasets

{IMPORT_GRADE}
ROWS = Path(__file__).resolve().with_name("rows.jsonl")


def load(condition=None, **_):
    """`--metadata '{{"condition": "NAME"}}'` runs one condition of several."""
{LOAD_ROWS}
    return {{"test": datasets.Dataset.from_list(rows)}}


def outcomes(doc, results):
    return grade(doc, results[0] or "")[0]
'''


def _write(rows: Iterable[Row], job: Job) -> str:
    write_task(rows, job, {"itemforge.yaml": _TASK, "utils.py": _UTILS})
    return (
        f"  lm_eval --include_path {quoted(job.output)} --tasks itemforge --log_samples --output_path logs \\\n"
        "    --model local-chat-completions --apply_chat_template --model_args model=MODEL,base_url=URL\n"
        f"  itemforge score {quoted(job.output)} logs/MODEL/samples_itemforge_TIME.jsonl -o scores.jsonl"
    )


EXPORTER = Exporter(_write, "folder")
