import json
import random
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from itemforge.bank.workspace import ModelSettings, Workspace
from itemforge.evaluation.run import requests_for
from itemforge.evaluation.run import run as run_all
from itemforge.llm.budget import Limits
from itemforge.llm.server import find_server
from tests.export.banks import item, read, save
from tests.llm.server import Raw, error, reply, serving


@pytest.fixture
def ask(run):
    save("bank.jsonl", [item(f"q{n}") for n in range(6)])
    run("export", "bank.jsonl", "-o", "rows.jsonl")

    def invoke(server, *flags, status=0, export="rows.jsonl", output="replies.jsonl"):
        return run("run", export, "--model", "m", "--base-url", server.url, "-o", output, *flags, status=status)

    return invoke


def echo(asked):
    return asked.prompt


def test_replies_are_written_in_the_order_of_the_export(ask):
    with serving(echo) as server:
        ask(server)
    assert [(each["id"], each["response"], each["model"], each["finish_reason"]) for each in read("replies.jsonl")] == [
        (f"q{n}", f"What is q{n}?", "m", "stop") for n in range(6)
    ]


def test_a_failure_is_recorded_as_one_and_retried_by_the_next_run(ask):
    special = {"What is q1?": error(400, "Too long"), "What is q2?": reply("It is", "length"), "What is q3?": ""}
    with serving(lambda asked: special.get(asked.prompt, "4")) as server:
        said = ask(server, status=1).stderr
        replies = read("replies.jsonl")
        assert "response" not in replies[1] and "Too long" in replies[1]["error"]
        assert (replies[2]["finish_reason"], replies[3]["response"]) == ("length", "")
        assert "1 request failed" in said and "1 reply ran out of room" in said
        special.clear()
        ask(server)
    assert len(server.asked) == 8  # q2 twice, the second time with all the room there is
    assert read("replies.jsonl")[1]["response"] == "4"


def test_a_capped_run_goes_on_where_it_stopped(ask):
    with serving(echo) as server:
        assert "2 prompts not asked" in ask(server, "--max-requests", 4, status=1).stderr
        assert len(read("replies.jsonl")) == 4
        assert "4 replies from the journal" in ask(server).stderr
    assert len(read("replies.jsonl")) == len(server.asked) == 6


def test_a_dry_run_counts_what_is_still_to_send_and_changes_nothing(ask):
    with serving(echo) as server:
        before = sorted(Path().rglob("*"))
        shown = ask(server, "--dry-run", "--repeats", 2, "--system", "Be brief.").stdout
        assert shown.startswith("[system]\nBe brief.\n\n[user]\nWhat is q0?\n\n12 requests to send")
        assert not server.asked and sorted(Path().rglob("*")) == before
        ask(server, "--max-requests", 4, status=1)
        assert "2 requests to send" in ask(server, "--dry-run").stdout
    assert len(server.asked) == 4


def test_other_replies_are_not_replaced_and_a_new_output_is_a_new_sample(ask):
    with serving(echo) as server:
        ask(server)
        assert "--force" in ask(server, "--temperature", 1, status=2).stderr
        assert "--force" in ask(server, output="bank.jsonl", status=2).stderr
        assert "export itself" in ask(server, "--force", output="rows.jsonl", status=2).stderr
        assert len(server.asked) == 6
        ask(server, output="again.jsonl")
    assert len(server.asked) == 12


def test_a_run_that_cannot_start_writes_nothing(ask):
    with serving(lambda asked: error(401)) as server:
        assert "OPENAI_API_KEY" in ask(server, status=2).stderr
    assert not Path("replies.jsonl").exists()


def test_completions_for_base_models(ask):
    with serving(echo) as server:
        ask(server, "--completions", "--temperature", 0, "--concurrency", 1)
    first = server.asked[0]
    assert (first.path, first.body["prompt"]) == ("/v1/completions", "What is q0?")
    assert (first.body["max_tokens"], first.body["temperature"]) == (500, 0)
    assert read("replies.jsonl")[0]["response"] == "What is q0?"


@pytest.mark.parametrize(("to", "name"), [("csv", "rows.csv"), ("hf", "folder")])
def test_other_forms_of_export_run_too(ask, run, to, name):
    run("export", "bank.jsonl", "--to", to, "-o", name)
    with serving(echo) as server:
        ask(server, export=name)
    assert [each["response"] for each in read("replies.jsonl")] == [f"What is q{n}?" for n in range(6)]


def test_a_bank_or_a_newer_export_is_refused_before_anything_is_sent(ask):
    save("newer.jsonl", [*read("rows.jsonl"), {"format": 2, "id": "x", "input": "Why?", "target": "4"}])
    with serving(echo) as server:
        assert "Upgrade" in ask(server, export="newer.jsonl", status=2).stderr
        assert "itemforge export" in ask(server, export="bank.jsonl", status=2).stderr
    assert not server.asked


def test_settings_come_from_flags_or_the_file_are_sent_and_are_kept(ask):
    Path("itemforge.toml").write_text(
        '[model]\nrepeats = 2\nseed = 7\nsystem = "Be brief."\nlogprobs = true\nreasoning_effort = "high"\n'
        "request_options = { top_p = 0.9, top_k = 1 }"
    )
    with serving(echo) as server:
        said = ask(server, "--reasoning-effort", "none", "--request-option", "top_k=40", "--concurrency", 1).stderr
    settings = {"seed": 8, "logprobs": True, "top_logprobs": 5, "top_p": 0.9, "top_k": 40, "reasoning_effort": "none"}
    assert server.asked[6].body.items() >= settings.items() and "n" not in server.asked[6].body
    assert server.asked[6].body["messages"][0] == {"role": "system", "content": "Be brief."}
    first, second, *_ = read("replies.jsonl")
    assert (first["id"], first["repeat"], first["settings"]["seed"], second["repeat"]) == ("q0", 1, 7, 2)
    assert second["settings"] == settings | {"system": "Be brief.", "max_reply_tokens": 4096}
    assert "12 replies came without log-probabilities" in said


def test_more_repeats_pay_only_for_the_new_ones(ask):
    with serving(lambda asked: str(asked.number)) as server:
        ask(server)
        ask(server, "--repeats", 3)
        assert "--force" in ask(server, "--repeats", 2, status=2).stderr
    assert len(server.asked) == len({each["response"] for each in read("replies.jsonl")}) == 18


@pytest.mark.parametrize(
    ("toml", "flags", "message"),
    [
        ("[model]\nreasoning-effort = 'low'", (), "unknown field `reasoning-effort`"),
        ("[model]\nrepeats = 0", (), "repeats"),
        ("", ("--request-option", "n=3"), "--repeats"),
        ("[model.request_options]\nmax_tokens = 99999", (), "--max-reply-tokens"),
        ("", ("--request-option", "verbosity=low"), "KEY=JSON"),
    ],
)
def test_a_bad_setting_is_refused_even_where_flags_name_the_model(ask, toml, flags, message):
    Path("itemforge.toml").write_text(toml)
    with serving(echo) as server:
        assert message in ask(server, *flags, status=2).stderr
    assert not server.asked


def test_more_room_is_paid_for_only_where_a_reply_was_cut_off(ask):
    def long_on_q2(asked):
        return reply("It", "length") if "q2" in asked.prompt and asked.body["max_tokens"] < 200 else "4"

    with serving(long_on_q2) as server:
        ask(server, "--max-reply-tokens", 100)
        ask(server, "--max-reply-tokens", 100)
        assert len(server.asked) == 6
        ask(server, "--max-reply-tokens", 200)
    assert len(server.asked) == 7 and {each["response"] for each in read("replies.jsonl")} == {"4"}


def test_two_equal_commands_at_once_pay_once(ask):
    requests = requests_for(Path("rows.jsonl"), ModelSettings())
    with serving(lambda asked: time.sleep(0.05) or "4") as server, ThreadPoolExecutor() as pool:
        found = find_server(Workspace(Path.cwd()), "m", server.url)
        ran = list(pool.map(lambda _: run_all(requests, Path("replies.jsonl"), found, Limits()), range(2)))
    assert len(server.asked) == 6 and [each.counts["answered"] for each in ran] == [6, 6]


def test_a_line_with_endless_thinking_can_still_be_scored(ask, run):
    thought = Raw(json.dumps({"choices": [{"message": {"content": "4", "reasoning": "Hm. " * 300_000}}]}))
    with serving(lambda asked: thought if "q0" in asked.prompt else "4") as server:
        assert "The journal has them whole" in ask(server).stderr
    assert "Scored 6 replies" in run("score", "rows.jsonl", "replies.jsonl").stderr


@pytest.mark.slow
def test_killed_again_and_again_it_repeats_only_requests_in_flight(run):
    save("bank.jsonl", [item(f"q{n}") for n in range(300)])
    run("export", "bank.jsonl", "-o", "rows.jsonl")
    chance, kills, at_once, arrived = random.Random(0), 10, 4, threading.Semaphore(0)

    def slow(asked):
        arrived.release()
        time.sleep(0.03)
        return asked.prompt

    with serving(slow) as server:
        command = [sys.executable, "-m", "itemforge", "run", "rows.jsonl", "--base-url", server.url, "-o", "out.jsonl"]
        command += ["--model", "m", "--concurrency", str(at_once)]
        for _ in range(kills):
            with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
                started = all(arrived.acquire(timeout=120) for _ in range(chance.randint(6, 20)))
                time.sleep(chance.random() / 25)
                process.kill()
            assert started
        subprocess.run(command, check=True)
    assert [each["response"] for each in read("out.jsonl")] == [f"What is q{n}?" for n in range(300)]
    assert len(server.asked) <= 300 + kills * at_once
