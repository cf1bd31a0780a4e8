"""What the readers of harness logs hand to the scorer, beside the text."""

import json
from pathlib import Path

from itemforge.evaluation.replies.reply import fingerprint
from tests.scoring.files import lines

PROMPT = "What is 5% of {x}?"


def costs(reply):
    return reply.thinking, reply.prompt_tokens, reply.reply_tokens, reply.thinking_tokens


def test_inspect(read):
    content = [{"type": "reasoning", "reasoning": "attachment://t"}, {"type": "text", "text": "7"}]
    usage = {"input_tokens": 9, "output_tokens": 30, "total_tokens": 50, "reasoning_tokens": 28}
    output = {"choices": [{"message": {"content": content}, "stop_reason": "max_tokens"}], "usage": usage}
    done = {"id": "mug", "epoch": 1, "uuid": "u", "input": PROMPT, "output": output, "attachments": {"t": "Hm."}}

    def log(*samples):
        task = {"model": "m", "model_generate_config": {"seed": 1, "extra_headers": {"key": "secret"}}}
        return read(json.dumps({"eval": task, "samples": samples}), "log.json")

    first, failed = log(done, {"id": "mug", "epoch": 2, "error": {"message": "500"}})
    assert (first.prompt, first.cut_off, first.settings) == (fingerprint(PROMPT), True, '{"seed":1}')
    assert costs(first) == ("Hm.", 9, 30, 28) and (failed.failed, failed.repeat) == (True, 2)
    copied, fresh = log(done, done | {"uuid": "v"})
    assert first.sample == copied.sample != fresh.sample


def test_lm_eval(read):
    arguments = {"gen_args_0": {"arg_0": f"<user>{PROMPT}", "arg_1": {"temperature": 0}}}
    Path("gpt-5.5").mkdir()
    Path("gpt-5.5/results_2026-01-02T03-04-05.6.json").write_text('{"model_source": "openai-chat-completions"}')
    log = lines([{"doc": {"id": "mug", "input": PROMPT}, "resps": [["7", ""]], "arguments": arguments}])
    first, second = read(log, "gpt-5.5/samples_itemforge_2026-01-02T03-04-05.6.jsonl")
    assert (first.prompt, first.settings, second.repeat) == (fingerprint(PROMPT), '{"temperature":1}', 2)
    assert first.sample != second.sample and "1 empty reply" in read.said[0]
    assert read(log, "samples.jsonl")[0].settings == '{"temperature":0}'


def test_promptfoo(read):
    usage = {"prompt": 9, "completion": 30, "completionDetails": {"reasoning": 28}}
    result = {
        "testCase": {"metadata": {"id": "mug"}, "vars": {"input": "What is 5%25 of %7Bx%7D?"}},
        "provider": {"id": "m", "config": {"seed": 1, "apiKey": "secret"}},
        "response": {"output": "7", "tokenUsage": usage},
    }
    first, second = read(lines(result | {"id": name} for name in "ab"), "log.jsonl")
    assert (first.prompt, first.settings, costs(first)) == (fingerprint(PROMPT), '{"seed":1}', ("", 9, 30, 28))
    assert second.repeat == 2 and first.sample != second.sample


def test_batch_output(read):
    thought = {"type": "reasoning", "summary": [{"type": "summary_text", "text": "Hm."}]}
    bodies = [
        {
            "output": [thought, {"type": "message", "content": [{"type": "output_text", "text": "7"}]}],
            "usage": {"input_tokens": 9, "output_tokens": 30, "output_tokens_details": {"reasoning_tokens": 28}},
        },
        {"choices": [{"message": {"content": "1"}, "finish_reason": "aborted"}]},
    ]
    log = lines({"id": "b", "custom_id": "mug", "response": {"body": body}} for body in bodies)
    done, aborted = read(log, "out.jsonl")
    assert (done.text, costs(done), done.failed, aborted.failed) == ("7", ("Hm.", 9, 30, 28), False, True)


def test_a_scripts_own_fields_are_not_taken_for_those_of_run(read):
    own = {"id": "mug", "response": "7", "sample": "pilot", "repeat": "yes", "settings": "fast", "thinking": True}
    of_run = {"format": 1, "id": "mug", "response": "7", "sample": "ab", "repeat": 2, "prompt_hash": "cd"}
    first, second = read(lines([own, of_run]), "replies.jsonl")
    assert (first.text, first.sample, first.repeat, first.settings, first.thinking) == ("7", "", 0, "", "")
    assert (second.sample, second.repeat, second.prompt) == ("ab", 2, "cd")
