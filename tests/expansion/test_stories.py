"""Expansion by stories, through the real SDK and a scripted server."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from itemforge.english.questions import read
from itemforge.generators.registry import family_names
from tests.expansion.scripted import bank, capable, is_solve, logged, new_traps, seed_bank, solved, unseen_stories
from tests.llm.server import HANG_UP, HTML, error, in_turn, reply, serving

FAMILY = "sunk-cost"


def expand(run, bound_story, *args, to=5, status=0):
    with serving(bound_story) as server:
        result = run("expand", "items", "--to", to, "--base-url", server.url, "--model", "m", *args, status=status)
    return result.stderr, server.asked


def validated(run):
    return json.loads(run("validate", "items", "--strict", "--format", "json").stdout)


def good():
    return dict(unseen_stories(FAMILY)[0])


def test_116_seeds_become_464_valid_traps(run):
    seed_bank(*family_names("bias"))
    summary, asked = expand(run, capable, to=16)
    assert Counter(item.family for item in bank() if item.role == "trap") == dict.fromkeys(family_names("bias"), 16)
    assert len(asked) == 2 * 348 and "Yield: 348 of 348" in summary
    assert len(list(Path("stories").rglob("*.toml"))) == 348
    seeds = [item for item in bank() if item.is_seed and item.family != "functional-fixedness"]
    by_form = [i for i in bank() if not i.is_seed and read(i.question, i.options).support == "every word"]
    assert {item.family for item in by_form} <= {"belief-bias", "conjunction"}
    assert validated(run)["proved"] == len(seeds) + len(by_form), "only a rule reader proves a model's wording"


def test_a_kept_draft_records_its_origin_and_its_story_can_be_used_again(run):
    seed_bank(FAMILY)
    seeds = [item for item in bank() if item.role == "trap"]
    _, (draft, check) = expand(run, capable, "--check-model", "checker")
    (trap,) = new_traps()
    assert (trap.origin.model, trap.origin.parents) == ("m", tuple(seed.id for seed in seeds))
    assert [line["prompt_hash"] for line in logged("asked")] == [trap.origin.prompt_hash]
    assert (draft.body["model"], check.body["model"]) == ("m", "checker")
    assert trap.question in check.prompt and trap.rationale not in check.prompt
    run("generate", FAMILY, "--story", trap.story, "-n", 3, "--with-controls")
    assert validated(run)["unproved"] == 12


def test_the_blind_solve_flags_a_flipped_key_and_never_changes_it(run):
    seed_bank(FAMILY)
    story = good()
    labels = [name for name in story if name.startswith("options.")][:2]
    flipped = story | {labels[0]: story[labels[1]], labels[1]: story[labels[0]]}
    expand(run, lambda asked: solved("A") if is_solve(asked) else story)
    truth = new_traps()[0].key.text

    def solver(asked):
        return solved(re.search(rf"\((\w)\) {re.escape(truth)}", asked.prompt)[1])

    for draft, flagged in ((story, False), (flipped, True)):
        seed_bank(FAMILY)
        expand(run, lambda asked, draft=draft: solver(asked) if is_solve(asked) else draft)
        (trap,) = new_traps()
        assert bool(trap.flags) == flagged == (trap.key.text != truth)


def edited(old, new):
    return lambda story: story | {"text.trap": re.sub(old, new, story["text.trap"], count=1)}


def copied_seed(story):
    from itemforge.authoring.expansion.story_form import filled_form, form_for
    from itemforge.generators.library import Library

    bound_stories = list(Library().bound_stories(FAMILY).values())
    form = form_for(bound_stories[0].family, [bound_story.story for bound_story in bound_stories])
    return filled_form(
        form,
        bound_stories[0].family,
        next(bound_story.story for bound_story in bound_stories if bound_story.story.seed),
    )


@pytest.mark.parametrize(
    ("spoil", "reason", "finding"),
    [
        (copied_seed, "near-copy", "100% the same"),
        (edited(r"\{spent\}", "a lot"), "faulty-story", "lacks the slot {spent}"),
        (edited(r"\?", " by 2031?"), "faulty-story", "stray number 2031"),
        (edited(r"\?", " {{ 7*7 }}?"), "faulty-story", "brace"),
        (edited(r"\?", " {spent.__class__}?"), "faulty-story", "brace"),
        (edited(r"\?", ", avoiding the sunk cost fallacy?"), "names-the-bias", "gives the game away"),
        (edited(r"\?", "\x1b[2J?"), "schema", "control characters"),
        (edited(r"\?", " and so on" * 3000), "faulty-story", "20,000"),
        (lambda story: story | {"numbers.step": "lots"}, "faulty-story", "not a number"),
        (lambda story: {"title": "A story"}, "schema", "'title' was unexpected"),
        (lambda story: {"situation": "x"}, "faulty-story", "It has no text"),
        (lambda story: reply("Sure! Here is a story."), "not-json", "no JSON"),
        (lambda story: reply(json.dumps(story)[:90], "length"), "truncated", "cut off"),
        (lambda story: reply(None, refusal="No."), "refused", "declined"),
    ],
)
def test_a_faulty_draft_is_logged_and_retried_with_its_findings(run, spoil, reason, finding):
    seed_bank(FAMILY)
    summary, asked = expand(run, in_turn(spoil(good()), good(), solved("A")), "--max-reply-tokens", 4096)
    (rejected,) = logged("rejected")
    assert rejected["reason"] == reason and f"Rejected: {reason} 1" in summary
    assert finding in asked[1].prompt.partition("was rejected")[2]
    assert len(new_traps()) == 1 and not validated(run)["findings"]


def test_an_amount_in_words_is_flagged(run):
    seed_bank(FAMILY)
    expand(run, in_turn(edited(r"\?", ", with forty dollars in fees?")(good()), solved("A")))
    assert any("forty dollars" in flag for flag in new_traps()[0].flags)


def test_a_family_left_short_says_why_and_the_next_run_asks_afresh(run):
    seed_bank(FAMILY)
    summary, asked = expand(run, lambda asked: "no", status=1)
    assert len(asked) == 3 and "1 short: every attempt was rejected, the last as not-json" in summary
    assert new_traps() == [] and not Path("stories").exists()
    expand(run, in_turn(good(), solved("A")))
    assert len(new_traps()) == 1


@pytest.mark.parametrize(
    "fault", [error(429, "Slow down"), error(500), HANG_UP, HTML], ids=["429", "500", "cut", "html"]
)
def test_a_passing_fault_costs_only_a_request(run, fault):
    seed_bank(FAMILY)
    expand(run, in_turn(fault, f"```json\n{json.dumps(good())}\n```", solved("A")))
    assert len(new_traps()) == 1


def test_a_time_out_is_tried_again(run):
    import time

    seed_bank(FAMILY)
    expand(run, lambda asked: time.sleep(3) or "late" if asked.number == 1 else capable(asked), "--timeout", 1)
    assert len(new_traps()) == 1


def test_a_model_without_structured_replies_is_asked_for_plain_json(run):
    seed_bank(FAMILY)
    refusal = error(400, "Invalid parameter: 'response_format' of type 'json_schema' is not supported with this model.")
    _, asked = expand(run, lambda asked: refusal if "response_format" in asked.body else capable(asked))
    assert "response_format" in asked[0].body and len(new_traps()) == 1


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [
        (error(401, "Incorrect API key: sk-secret-secret-secret", "invalid_api_key"), "OPENAI_API_KEY"),
        (error(404, "The model `m` does not exist", "model_not_found"), "--model"),
        (error(429, "You exceeded your quota", "insufficient_quota"), "quota"),
    ],
    ids=["key", "model", "quota"],
)
def test_a_fatal_fault_stops_at_once_and_never_shows_the_key(run, monkeypatch, fault, remedy):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret-secret-secret")
    seed_bank(FAMILY)
    message, asked = expand(run, lambda asked: fault, "--concurrency", 1, to=16, status=2)
    assert len(asked) == 1 and remedy in message
    assert "sk-secret" not in message + "".join(path.read_text() for path in Path().rglob("*.*"))


def test_a_cap_holds_and_the_next_run_pays_only_for_the_rest(run):
    seed_bank(FAMILY)
    with serving(capable) as server:
        command = ["expand", "items", "--base-url", server.url]
        assert "--max-requests 9" in run(*command, "--max-requests", 9, status=1).stderr
        assert len(server.asked) == 9
        assert "--max-tokens" in run(*command, "--max-tokens", 100, status=1).stderr
        assert len(server.asked) == 9
        run(*command)
    assert len(server.asked) == 24 and len(new_traps()) == 12


def test_a_dry_run_shows_prompts_and_changes_nothing(run):
    seed_bank(FAMILY, "framing")
    with serving(capable) as server:
        shown = run("expand", "items", "--dry-run", "--base-url", server.url).stdout
    assert shown.count("# Situations already used") == 2 and "48 requests" in shown
    assert server.asked == [] and [path.name for path in Path().iterdir()] == ["items"]


def test_with_no_key_the_message_offers_offline(run, monkeypatch):
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", "http://127.0.0.1:9")
    seed_bank(FAMILY)
    message = run("expand", "items", status=2).stderr
    assert "API_KEY" in message and "--offline" in message


def test_offline_reaches_the_target_in_new_situations(run):
    run("init", ".", "--seeds-only")
    run("expand", "items/bias", "--to", 16, "--offline")
    assert len({item.story for item in bank() if not item.is_paired}) == 464
    run("expand", "items/bias", "--to", 20, "--offline", "--family", FAMILY)
    assert sum(item.role == "trap" and not item.is_paired for item in bank()) == 468 and not validated(run)["findings"]
    assert "nothing to do" in run("expand", "items/bias").stderr


def test_a_prompt_that_the_server_always_refuses_does_not_block_the_next_run(run):
    seed_bank(FAMILY)
    summary, asked = expand(run, in_turn("no", error(400, "The prompt is too long")), status=1)
    assert "a request failed" in summary
    refused = asked[-1].prompt
    expand(run, lambda asked: error(400, "The prompt is too long") if asked.prompt == refused else capable(asked))
    assert len(new_traps()) == 1


def nested(story):
    tables = {}
    for name, value in story.items():
        table, _, entry = name.partition(".")
        tables[table] = tables.get(table, {}) | {entry: value} if entry else value
    return tables


@pytest.mark.parametrize(
    "loosen",
    [
        nested,
        lambda story: {"type": "object", "properties": story},
        lambda story: {name: value or None for name, value in story.items()},
        lambda story: story | {"numbers.step": [100, 200]},
    ],
)
def test_a_loose_shape_from_a_model_without_structured_replies_is_no_fault(run, loosen):
    seed_bank(FAMILY)
    summary, _ = expand(run, in_turn(loosen(good()), solved("A")))
    assert "Yield: 1 of 1 draft" in summary


def test_a_model_that_reasons_at_length_can_be_given_room(run):
    def thinker(asked):
        return capable(asked) if asked.body["max_completion_tokens"] > 9000 else reply("", "length")

    seed_bank(FAMILY)
    assert "--max-reply-tokens" in expand(run, thinker, "--max-reply-tokens", 4096, status=1)[0]
    expand(run, thinker)
    assert not any("no answer" in flag for flag in new_traps()[0].flags)


def test_a_model_that_never_writes_json_is_given_up_on_early(run):
    seed_bank(FAMILY, "framing")
    summary, asked = expand(run, lambda asked: "Sure!", to=100, status=1)
    assert len(asked) <= 24 + 8 and "Stopped early" in summary and "not-json" in summary


def test_a_failing_request_is_tried_only_as_often_as_the_client_tries_it(run):
    seed_bank(FAMILY)
    assert len(expand(run, lambda asked: error(500), status=1)[1]) == 3
