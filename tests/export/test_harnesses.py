"""The real harnesses, from the environment that ITEMFORGE_HARNESS_BIN names (.ci/harness-requirements.txt)."""

import json
import os
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from itemforge.evaluation.harness import METRICS, PAIR_METRIC
from tests.export.banks import item, odd_items, read, save
from tests.llm.server import serving
from tests.pairs.making import pairs

pytestmark = pytest.mark.slow


@pytest.fixture
def harness(run, tmp_path):
    """Runs one of the harnesses' programs, in a folder other than the export's."""
    programs = Path(os.environ["ITEMFORGE_HARNESS_BIN"])
    offline = {"HF_HUB_OFFLINE": "1", "HF_UPDATE_DOWNLOAD_COUNTS": "0", "LOCAL_API_KEY": "none"}
    homes = {name: str(tmp_path / "home") for name in ("HF_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME")}
    (tmp_path / "elsewhere").mkdir()

    def invoke(program, *args):
        command = [programs / program, *map(str, args)]
        done = subprocess.run(
            command, cwd="elsewhere", env=os.environ | offline | homes, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return invoke


def exported(run, to):
    """Exports a mixed bank, and returns a script for the server and the outcome that it means each row to have."""
    run("generate", "crt", "--type", 3, "-n", 2, "--with-controls", "-o", "items/crt.jsonl")
    save("items/odd.jsonl", [*odd_items(), item("keyless", key=None), *pairs(2)])
    run("export", "items", "--allow-errors", "--condition", "bare,choice", "--to", to, "-o", "my task")
    replies, meant = {}, {}
    for number, row in enumerate(row for row in read("my task/rows.jsonl") if row["target"]):
        answers = {
            "correct": f"Let me think.\n\nThe answer is {row['target']}",
            "no-answer": "I cannot help with that.",
            **({"intuitive": f"The answer is {row['intuitive']}"} if row["intuitive"] else {}),
        }
        meant[row["id"]] = list(answers)[number * 7 // 5 % len(answers)]
        replies[row["input"]] = answers[meant[row["id"]]]
    assert set(meant.values()) == {"correct", "intuitive", "no-answer"}
    for number, row in enumerate(row for row in read("my task/rows.jsonl") if row["pull"]):
        meant[row["id"]], replies[row["input"]] = ("answered", "60") if number else ("unclear", "60 or 70")
    return (lambda asked: replies.get(asked.prompt, "The prompt was changed: 999")), meant


def assert_agreement(run, log, reported, meant):
    run("score", "my task", log, "-o", "scores.jsonl")
    assert {row["id"]: row["outcome"] for row in read("scores.jsonl")} == meant
    counts = Counter(outcome for name, outcome in meant.items() if "-pair-" not in name)
    shares = {metric: counts[outcome] / counts.total() for metric, outcome in METRICS.items()}
    assert reported == pytest.approx(shares | {PAIR_METRIC: 3 / 4})


def test_inspect(run, harness):
    script, meant = exported(run, "inspect")
    with serving(script) as server:
        model = ["--model", "openai-api/local/m", "--model-base-url", server.url]
        harness("inspect", "eval", "../my task/task.py", *model, "--log-format", "json", "--log-dir", "logs")
    [log] = Path("elsewhere/logs").glob("*_itemforge_*.json")
    scores = json.loads(log.read_bytes())["results"]["scores"]
    assert_agreement(run, log, {score["name"]: score["metrics"]["mean"]["value"] for score in scores}, meant)


def test_lm_eval(run, harness):
    script, meant = exported(run, "lm-eval")
    with serving(script) as server:
        task = ["--include_path", "../my task", "--tasks", "itemforge", "--log_samples", "--output_path", "logs"]
        model = ["--model", "local-chat-completions", "--model_args", f"model=m,base_url={server.url}/chat/completions"]
        harness("lm_eval", *task, *model, "--apply_chat_template")
    [log] = Path("elsewhere/logs").rglob("samples_*.jsonl")
    [summary] = Path("elsewhere/logs").rglob("results_*.json")
    results = json.loads(summary.read_bytes())["results"]["itemforge"]
    assert_agreement(run, log, {metric: results[f"{metric},none"] for metric in (*METRICS, PAIR_METRIC)}, meant)


_LOAD = "import datasets, json; print(json.dumps(datasets.load_dataset('../folder', split='test').to_list()))"


def test_datasets_loads_every_value_unchanged_even_where_a_list_is_empty_for_10_mb(run, harness):
    long = [item(f"{n}", f"{n} " + "word " * 2000, key="5") for n in range(550)]
    save("bank.jsonl", [*long, item("last", options=("5", "null"), key="5", noticed=("true",))])
    run("export", "bank.jsonl", "--to", "hf", "--allow-errors", "-o", "folder")
    assert Path("folder/rows.jsonl").stat().st_size > 10 << 20
    assert json.loads(harness("python", "-c", _LOAD)) == read("folder/rows.jsonl")


def test_datasets_keeps_dates_as_text(run, harness):
    save("bank.jsonl", odd_items())
    harness("itemforge", "export", "../bank.jsonl", "--to", "hf", "-o", "../folder")
    assert json.loads(harness("python", "-c", _LOAD)) == read("folder/rows.jsonl")
