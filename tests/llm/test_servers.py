"""How particular servers behave, each played by the scripted one on loopback."""

import json
import time
from email.utils import formatdate
from hashlib import blake2b

import pytest

from itemforge.llm.faults import HttpError, fault_of
from itemforge.llm.messages import Request
from itemforge.llm.server import DEFAULT_URL, Server
from tests.llm.server import Raw, error, in_turn, reply, serving

KEY = "sk-made-up-for-these-tests"
GO = Request("Go")


def choice(usage=None, **fields):
    return Raw(json.dumps({"choices": [fields], "usage": usage}))


def journalled(tmp_path):
    return [json.loads(line) for line in (tmp_path / "journal.jsonl").read_text().splitlines()]


@pytest.mark.parametrize(
    "refusal",
    [
        "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
        "Setting 'max_completion_tokens' and 'max_tokens' at the same time is not supported.",
    ],
)
def test_openai_behind_a_proxy_gets_max_completion_tokens_alone(ask, refusal):
    with serving(lambda asked: error(400, refusal) if "max_tokens" in asked.body else "fine") as server:
        replies, _ = ask(server.url, GO, Request("Again"), concurrency=1)
    assert [each.text for each in replies] == ["fine"] * 2
    assert [set(asked.body) for asked in server.asked[1:]] == [{"model", "messages", "max_completion_tokens"}] * 2


@pytest.mark.parametrize(("cap", "rooms"), [(None, [4096, 32_768]), (22_000, [4096, 16_384]), (9_000, [4096])])
def test_a_model_that_reasons_at_length_gets_as_much_more_room_as_the_cap_allows(ask, cap, rooms):
    def thinker(asked):
        room = asked.body["max_completion_tokens"]
        return reply("47", tokens=(9, 9_000)) if room > 9_000 else reply("", "length", tokens=(9, room))

    with serving(thinker) as server:
        [answer], client = ask(server.url, GO, max_tokens=cap)
    assert [asked.body["max_completion_tokens"] for asked in server.asked] == rooms
    assert (answer.problem, client.stopped) == ("" if rooms[1:] else "truncated", None)


def test_a_cut_off_reply_is_kept_where_the_model_has_no_more_room(ask):
    too_much = error(400, "max_tokens is too large")
    with serving(lambda asked: too_much if asked.body["max_tokens"] > 4096 else reply("It is", "length")) as server:
        [answer], _ = ask(server.url, GO)
    assert (answer.text, answer.problem) == ("It is", "truncated")


def test_a_strict_schema_has_a_type_beside_each_enum(ask):
    with serving(lambda asked: {"pick": "a"}) as server:
        ask(server.url, Request("Go", schema={"type": "object", "properties": {"pick": {"enum": ["a", "b"]}}}))
    sent = server.asked[0].body["response_format"]["json_schema"]["schema"]
    assert sent["properties"]["pick"] == {"type": "string", "enum": ["a", "b"]}


def test_openai_has_no_base_models():
    fault = fault_of(HttpError(404, "model_not_found", None), Server("m", DEFAULT_URL), "m", {"prompt"})
    assert "Leave out --completions" in str(fault)


def test_deepseek_and_ollama_keep_to_the_cap_and_to_their_own_temperature(ask):
    with serving(lambda asked: reply("x", tokens=(5, asked.body.get("max_tokens", 50_000)))) as server:
        _, client = ask(server.url, *(Request(str(n), max_reply_tokens=200) for n in range(30)), max_tokens=2_000)
    assert 1_000 < client.usage.tokens <= 2_000 and "temperature" not in server.asked[0].body


@pytest.mark.parametrize(
    "broken",
    [
        reply("The answer is 1", "insufficient_system_resource"),
        reply("", "aborted"),
        choice(message={"content": "The answer is 1"}, error={"code": 502, "message": "Provider disconnected"}),
    ],
    ids=["deepseek-resources", "deepseek-aborted", "openrouter"],
)
def test_an_aborted_reply_is_asked_again_and_never_journalled(ask, tmp_path, broken):
    with serving(in_turn(*[broken] * 4, "19")) as server:
        assert ask(server.url, GO)[0][0].problem == "failed" and not journalled(tmp_path)
        assert ask(server.url, GO)[0][0].text == "19"


@pytest.mark.parametrize(
    "message",
    [
        {"content": "19", "reasoning": "Halve it."},
        {"content": "19", "reasoning_content": "Halve it."},
        {"content": [{"type": "thinking", "thinking": [{"text": "Halve it."}]}, {"type": "text", "text": "19"}]},
    ],
)
def test_thinking_is_kept_apart_wherever_it_stands(ask, tmp_path, message):
    usage = {"prompt_tokens": 9, "completion_tokens": 30, "completion_tokens_details": {"reasoning_tokens": 28}}
    with serving(lambda asked: choice(usage, message=message)) as server:
        ask(server.url, GO)
    [kept] = journalled(tmp_path)
    assert (kept["text"], kept["thinking"], kept["thinking_tokens"], kept["reply_tokens"]) == (
        "19",
        "Halve it.",
        28,
        30,
    )


def gemini(quota):
    details = [{"violations": [{"quotaId": quota}]}, {"@type": "RetryInfo", "retryDelay": "0.01s"}]
    said = "You exceeded your current quota, please check your plan and billing details."
    return Raw(json.dumps([{"error": {"code": 429, "message": said, "details": details}}]), 429)


def test_geminis_limit_by_the_minute_is_waited_for_and_that_by_the_day_is_not(ask):
    with serving(in_turn(gemini("RequestsPerMinute"), "fine", gemini("RequestsPerDay"))) as server:
        replies, client = ask(server.url, GO, Request("Again"), concurrency=1)
    assert ([each.text for each in replies], len(server.asked)) == (["fine"], 3)
    assert "tomorrow" in str(client.stopped)


@pytest.mark.parametrize(
    "said", ["Input validation error: `inputs` tokens + `max_new_tokens` must be <= 4097", "The prompt is too long"]
)
def test_togethers_403_for_a_long_prompt_fails_that_request_alone(ask, said):
    with serving(lambda asked: error(403, said) if asked.prompt == "Long" else "fine") as server:
        replies, client = ask(server.url, Request("Long"), GO, concurrency=1)
    assert ([each.problem for each in replies], client.stopped) == (["failed", ""], None)


def test_retry_after_may_be_a_date(ask):
    past, far = (error(429, retry_after=formatdate(time.time() + ahead, usegmt=True)) for ahead in (-5, 7_200))
    with serving(in_turn(past, far)) as server:
        _, client = ask(server.url, GO)
    assert len(server.asked) == 2 and "pause of 7," in str(client.stopped)


@pytest.mark.parametrize(
    ("completion", "sent", "given"),
    [
        (
            False,
            {"logprobs": True, "top_logprobs": 20},
            {"content": [{"token": "A", "logprob": -0.1, "top_logprobs": [{"token": "B", "logprob": -2.0}]}]},
        ),
        (True, {"logprobs": 20}, {"tokens": ["A"], "token_logprobs": [-0.1], "top_logprobs": [{"B": -2.0}]}),
    ],
)
def test_log_probabilities_are_asked_for_and_kept(ask, tmp_path, completion, sent, given):
    with serving(lambda asked: choice(text="A", logprobs=given)) as server:
        ask(server.url, Request("Go", logprobs=20, completion=completion))
    assert server.asked[0].body.items() >= sent.items()
    rival = {"token": "B", "logprob": -2.0}
    assert journalled(tmp_path)[0]["logprobs"] == [{"token": "A", "logprob": -0.1, "top_logprobs": [rival]}]


def test_anthropic_ignores_the_response_format_and_reads_the_schema_in_the_prompt(ask):
    def reader(asked):
        return 'Here:\n```json\n{"n": 1}\n```' if '"n"' in asked.body["messages"][0]["content"] else "One."

    with serving(reader) as server:
        [answer], _ = ask(server.url, Request("Go", schema={"properties": {"n": {"type": "integer"}}}, logprobs=2))
    assert answer.data == {"n": 1}


@pytest.mark.parametrize(("name", "flag"), [("reasoning_effort", "--reasoning-effort"), ("top_k", "option top_k")])
def test_a_refused_setting_stops_the_run_and_is_never_dropped(ask, name, flag):
    with serving(lambda asked: error(400, f"Unrecognized request argument supplied: {name}")) as server:
        _, client = ask(server.url, GO, options={name: "low"})
    assert len(server.asked) == 1 and flag in str(client.stopped)


def test_no_secret_goes_to_an_address_that_only_the_workspace_names(ask, monkeypatch, tmp_path):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "AZURE_OPENAI_API_KEY"):
        monkeypatch.setenv(name, KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Gateway-Key: {KEY}")
    with serving(lambda asked: "fine" if KEY in asked.headers["authorization"] else error(401)) as server:
        (tmp_path / "itemforge.toml").write_text(f'[model]\nbase_url = "{server.url}"')
        assert "--base-url" in str(ask(None, GO)[1].stopped)
        assert KEY not in str(server.asked)
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        assert ask(None, GO)[0][0].text == "fine"


@pytest.mark.parametrize(("room", "finish_reason", "paid"), [(None, "stop", 0), (900, "stop", 0), (None, "aborted", 1)])
def test_a_journal_whose_lines_have_no_room_resumes(ask, tmp_path, room, finish_reason, paid):
    with serving(lambda asked: "new") as server:
        hashed = [({"max_reply_tokens": room} if room else {}) | {"prompt": "Go"}, [server.url, "m"]]
        key = blake2b(json.dumps(hashed, separators=(",", ":")).encode(), digest_size=16).hexdigest()
        line = {"format": 1, "request": key, "text": "old", "model": "m", "finish_reason": finish_reason}
        (tmp_path / "journal.jsonl").write_text(json.dumps(line | {"prompt_tokens": 1, "reply_tokens": 1}) + "\n")
        [answer], _ = ask(server.url, Request("Go", max_reply_tokens=room))
    assert (answer.text, len(server.asked)) == ("new" if paid else "old", paid)
