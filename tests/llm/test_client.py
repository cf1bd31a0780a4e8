import json
import socket
import threading
import time

import pytest

from itemforge.errors import ItemforgeError
from itemforge.llm import client as client_module
from itemforge.llm.faults import CapReached
from itemforge.llm.journal import Journal
from itemforge.llm.messages import Request, find_json
from tests.llm.server import HANG_UP, HTML, Raw, error, in_turn, reply, serving

SCHEMA = {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"], "additionalProperties": False}
KEY = "sk-made-up-for-these-tests"


def many(count, **fields):
    return [Request(f"Question {n}", **fields) for n in range(count)]


def test_a_request_carries_only_what_every_model_accepts(ask):
    with serving(lambda asked: "47 days") as server:
        [answer], client = ask(server.url, Request("How long?"))
    assert server.asked[0].path == "/v1/chat/completions"
    assert server.asked[0].body == {
        "model": "m",
        "messages": [{"role": "user", "content": "How long?"}],
        "max_completion_tokens": 4096,
        "max_tokens": 4096,
    }
    assert (answer.text, answer.problem, client.usage.tokens) == ("47 days", "", 15)


@pytest.mark.parametrize(
    ("sent", "problem"),
    [
        (reply('{"n": 1}', "length"), "truncated"),
        (reply(None, refusal="No."), "refused"),
        (reply("", "content_filter"), "refused"),
        (reply("Sure, here you go."), "not-json"),
        (reply("[1, 2]"), "not-json"),
        (reply("x" * 500_001), "failed"),
        (HTML, "failed"),
        (HANG_UP, "failed"),
        (Raw('{"choices": []}'), "failed"),
        (Raw('{"choices": [{"message": {"content": 5}}]}'), "failed"),
        (Raw('{"error": {"message": "upstream"}}'), "failed"),
        (error(400, "The prompt is too long"), "failed"),
        (error(503), "failed"),
    ],
    ids=range(13),
)
def test_a_bad_reply_never_gives_data(ask, sent, problem):
    with serving(lambda asked: sent) as server:
        [answer], client = ask(server.url, Request("Go", schema=SCHEMA))
    assert (answer.problem, answer.data, client.stopped) == (problem, None, None)
    assert answer.detail


@pytest.mark.parametrize(
    "text",
    [
        '```json\n{"n": 1}\n```',
        'The set {a, b} of 5" nails:\n{"n": 1}\nDone {}.',
        '<think>Perhaps {"n": 2}, or { not.</think>{"n": 1}',
        '\ufeff{"n": 1}',
    ],
)
def test_json_is_found_amid_other_text(text):
    assert find_json(text) == {"n": 1}


def test_part_of_a_broken_object_is_not_taken_for_the_whole():
    assert find_json('{"story": {"n": 1}, "more": ') is None
    assert find_json('Here: {"text": "a } and a {slot}"}') == {"text": "a } and a {slot}"}


@pytest.mark.parametrize("fault", [error(429), error(500), error(408), HTML, HANG_UP])
def test_passing_faults_are_retried_and_counted(ask, fault):
    with serving(in_turn(fault, fault, "fine")) as server:
        [answer], client = ask(server.url, Request("Go"))
    assert (answer.text, client.usage.requests, len(server.asked)) == ("fine", 3, 3)


def test_a_time_out_is_retried_and_charged_in_full(ask):
    over = threading.Event()
    with serving(lambda asked: "fine" if asked.number > 1 or over.wait(30) else "") as server:
        [answer], client = ask(server.url, Request("Go"), timeout=1.5)
        over.set()
    assert answer.text == "fine"
    assert client.usage.unreported_tokens > 4096


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [
        (error(401, f"Incorrect key {KEY[:9]}***"), "Set OPENAI_API_KEY"),
        (error(403, f"{KEY} may not"), "denied access"),
        (error(404, "No such model", "model_not_found"), "Check --model"),
        (error(429, "Check your plan", "insufficient_quota"), "Add credit"),
        (error(429, retry_after=3600), "3,600 s"),
        (error(400, "Unsupported value: 'temperature'"), "Leave --temperature out"),
    ],
)
def test_fatal_faults_stop_at_once_without_showing_the_key(ask, monkeypatch, fault, remedy):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with serving(lambda asked: fault) as server:
        replies, client = ask(server.url, *many(50, temperature=0), concurrency=2)
    assert (replies, server.asked[0].headers["authorization"]) == ([], f"Bearer {KEY}")
    assert len(server.asked) <= 2
    assert remedy in str(client.stopped)
    assert KEY[:9] not in str(client.stopped) + repr(client.server)


def test_a_key_that_the_server_repeats_is_not_saved(ask, monkeypatch, tmp_path):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with serving(lambda asked: asked.headers["authorization"] + "\ud83d") as server:
        [answer], _ = ask(server.url, Request("Go"))
    assert answer.text == "Bearer [API key]?"
    assert KEY not in (tmp_path / "journal.jsonl").read_text()


def test_a_server_that_is_not_listening_stops_the_run(ask):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        _, client = ask(f"http://127.0.0.1:{held.getsockname()[1]}/v1", *many(30), concurrency=1)
    assert "Could not reach" in str(client.stopped)
    assert client.usage.requests == client_module.ATTEMPTS


def test_a_server_that_fails_everything_stops_the_run(ask):
    with serving(lambda asked: error(400)) as server:
        _, client = ask(server.url, *many(100), concurrency=1)
    assert len(server.asked) == client_module.FAILURES_IN_A_ROW
    assert "in a row" in str(client.stopped)


def test_older_servers_get_plain_json_and_max_tokens(ask):
    def older(asked):
        if "response_format" in asked.body:
            return error(400, "'response_format' of type 'json_schema' is not supported with this model.")
        if "max_completion_tokens" in asked.body:
            return error(400, "Unrecognized request argument supplied: max_completion_tokens")
        return '```json\n{"n": 3}\n```'

    with serving(older) as server:
        replies, _ = ask(server.url, *many(3, schema=SCHEMA), concurrency=1)
    assert [answer.data for answer in replies] == [{"n": 3}] * 3
    assert len(server.asked) == 5
    assert server.asked[0].body["response_format"]["json_schema"]["schema"] == SCHEMA
    assert server.asked[-1].body["max_tokens"] == 4096
    assert json.dumps(SCHEMA) in server.asked[-1].body["messages"][0]["content"]


def test_requests_go_out_together_up_to_the_limit(ask):
    together = threading.Barrier(4, timeout=30)
    with serving(lambda asked: str(together.wait())) as server:
        replies, _ = ask(server.url, *many(12), concurrency=4)
    assert (len(replies), len(server.asked), server.most_at_once) == (12, 12, 4)


def test_the_cap_on_requests_counts_retries(ask):
    with serving(lambda asked: error(500) if asked.number % 2 else "fine") as server:
        _, client = ask(server.url, *many(40), max_requests=11)
    assert len(server.asked) == 11
    assert isinstance(client.stopped, CapReached)


@pytest.mark.parametrize("reports_usage", [True, False])
def test_the_cap_on_tokens_holds_when_every_reply_is_as_long_as_allowed(ask, reports_usage):
    def dear(asked):
        time.sleep(0.01)
        return reply("x", tokens=(len(asked.prompt), 200) if reports_usage else None)

    with serving(dear) as server:
        _, client = ask(server.url, *many(40, max_reply_tokens=200), max_tokens=2000, concurrency=16)
    assert 1400 < sum(len(asked.prompt) + 200 for asked in server.asked) <= client.usage.tokens <= 2000
    assert "--max-tokens 2,000" in str(client.stopped)


def test_the_journal_answers_by_request_and_survives_a_torn_line(ask, tmp_path):
    requests, file = many(4), tmp_path / "journal.jsonl"
    with serving(lambda asked: asked.prompt) as server:
        ask(server.url, *requests, concurrency=1)
        file.write_bytes(file.read_bytes()[:-20])
        replies, client = ask(server.url, *reversed(requests))
        assert [answer.text for answer in replies] == [f"Question {n}" for n in (3, 2, 1, 0)]
        assert (client.usage.requests, client.usage.from_journal) == (1, 3)
        replies, _ = ask(server.url, Request("new"), *requests, max_requests=0)
    assert (len(replies), len(server.asked)) == (4, 5)


def test_equal_requests_are_paid_for_once_and_a_tag_or_model_makes_another(ask):
    with serving(lambda asked: "fine") as server:
        replies, _ = ask(server.url, *[Request("Go")] * 5, Request("Go", tag="2"), Request("Go", model="other"))
    assert (len(replies), sorted(asked.body["model"] for asked in server.asked)) == (7, ["m", "m", "other"])


def test_a_newer_journal_is_named(tmp_path):
    (tmp_path / "j.jsonl").write_text('{"format": 2}\n')
    with pytest.raises(ItemforgeError, match="Upgrade"):
        Journal(tmp_path / "j.jsonl")


@pytest.mark.parametrize(
    ("version", "path", "header"),
    [
        ("2025-01-01", "/openai/deployments/m/chat/completions?api-version=2025-01-01", "api-key"),
        ("", "/openai/v1/chat/completions", "authorization"),
    ],
)
def test_azure(ask, monkeypatch, version, path, header):
    with serving(lambda asked: "fine") as server:
        endpoint = server.url.removesuffix("v1")
        monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", endpoint)
        monkeypatch.setenv("AZURE_OPENAI_API_KEY", KEY)
        monkeypatch.setenv("OPENAI_API_VERSION", version)
        ask(endpoint, Request("Go"))
    assert server.asked[0].path == path
    assert server.asked[0].headers[header].endswith(KEY)


def within_200(fault):
    return Raw(json.dumps({"error": fault}))


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [
        (within_200({"code": 402, "message": "Insufficient credits"}), "Add credit"),
        (within_200("Unexpected endpoint or method. Returning 200 anyway"), "usually in /v1"),
        (Raw('[{"error": {"code": 400, "message": "API key not valid."}}]', 400), "Set OPENAI_API_KEY"),
        (error(400, "No models loaded. Please load a model."), "Check --model"),
    ],
    ids=range(4),
)
def test_a_fatal_fault_under_another_status_stops_at_once(ask, fault, remedy):
    with serving(lambda asked: fault) as server:
        _, client = ask(server.url, *many(5), concurrency=1)
    assert remedy in str(client.stopped)
    assert (len(server.asked), client.usage.tokens) == (1, 0)


@pytest.mark.parametrize("fault", [error(503, "Loading model"), within_200({"code": 429, "message": "Slow down"})])
def test_a_busy_server_is_waited_for(ask, fault):
    with serving(in_turn(*[fault] * 6, "fine")) as server:
        [answer], _ = ask(server.url, Request("Go"))
    assert answer.text == "fine"


def test_a_model_without_a_system_role_gets_one_message(ask):
    def plain(asked):
        return error(500, "System role not supported") if len(asked.body["messages"]) > 1 else {"n": 3}

    with serving(plain) as server:
        replies, _ = ask(server.url, *many(2, schema=SCHEMA), concurrency=1)
    assert ([answer.data for answer in replies], len(server.asked)) == ([{"n": 3}] * 2, 3)
    assert json.dumps(SCHEMA) in server.asked[-1].prompt and server.asked[-1].prompt.endswith("Question 1")


@pytest.mark.parametrize("said", ["This model's maximum context length is 8192 tokens.", "max_tokens is too large"])
@pytest.mark.parametrize(("room", "problem", "last"), [(3000, "", 2048), (0, "failed", 1024)])
def test_the_reply_allowance_shrinks_to_fit_the_model(ask, said, room, problem, last):
    with serving(lambda asked: error(400, said) if asked.body["max_completion_tokens"] > room else "fine") as server:
        [answer], _ = ask(server.url, Request("Go"))
        assert (answer.problem, server.asked[-1].body["max_completion_tokens"]) == (problem, last)
        assert ask(server.url, Request("Go"))[1].usage.from_journal == (not problem)


def test_json_filed_as_thinking_is_read_but_thinking_is_no_answer(ask):
    message = {"content": "", "reasoning_content": '{"n": 1}'}
    with serving(lambda asked: Raw(json.dumps({"choices": [{"message": message}]}))) as server:
        (structured, free), _ = ask(server.url, Request("Go", schema=SCHEMA), Request("Go"))
    assert (structured.data, free.text) == ({"n": 1}, "")


def test_real_line_breaks_within_a_string_are_forgiven():
    assert find_json('```json\n{"text": "Al: {x}?\r\nBo: \\"No\\""}\n```') == {"text": 'Al: {x}?\nBo: "No"'}
