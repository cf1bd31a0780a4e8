import json
import sys
from pathlib import Path

import pytest

from itemforge.evaluation.scoring.run import score
from itemforge.limits import MAX_REPLY_CHARS
from tests.scoring.files import ROWS, lines, read, write

if sys.version_info >= (3, 14):
    import zipfile
else:
    from backports.zstd import zipfile

EXPECTED = [("moss", "correct", "19"), ("mug", "intuitive", "14"), ("roof", "atypical", "C")]
SAID = {"moss": "19 days", "mug": "It costs $14.", "roof": "(C)"}


def scored(run, name, *options, status=0):
    write("rows.jsonl", ROWS)
    result = run("score", "rows.jsonl", name, "-o", "scores.jsonl", *options, status=status)
    return [(row["id"], row["outcome"], row["extracted"]) for row in read("scores.jsonl")], result.stderr


def batch_line(row_id, text):
    body = {"model": "m", "choices": [{"message": {"role": "assistant", "content": text}}]}
    return {"id": "batch_req_1", "custom_id": row_id, "response": {"status_code": 200, "body": body}, "error": None}


def inspect_sample(row_id, text):
    content = [{"type": "reasoning", "reasoning": "10 days"}, {"type": "text", "text": text}]
    return {"id": row_id, "epoch": 1, "output": {"choices": [{"message": {"content": content}}]}}


def promptfoo_result(row_id, text):
    result = {"testCase": {"metadata": {"id": row_id}}, "provider": {"id": "m", "label": ""}}
    return result | {"error": "An assertion failed", "response": {"output": text}}


def each(make):
    return [make(*pair) for pair in SAID.items()]


FILES = {
    "own.jsonl": lines(each(lambda row_id, text: {"id": row_id, "response": text, "model": "m"})),
    "array.json": json.dumps(each(lambda row_id, text: {"id": row_id, "response": text, "model": "m"}), indent=1),
    "batch.jsonl": lines(each(batch_line)),
    "lm-eval.jsonl": lines(
        {"doc": {"id": row_id}, "resps": [[text]], "filter": name} for name in "ab" for row_id, text in SAID.items()
    ),
    "inspect.json": json.dumps(
        {"eval": {"model": "m"}, "results": {"stderr": float("nan")}, "samples": each(inspect_sample)}, indent=2
    ),
    "promptfoo.json": json.dumps({"evalId": "e", "results": {"results": each(promptfoo_result)}}),
    "promptfoo.jsonl": lines(each(promptfoo_result)),
    "long.csv": "\ufeffParticipant;ID;Response\r\n" + "".join(f"p1;{k};{v}\r\n" for k, v in SAID.items()),
    "wide.csv": "participant,age,MOSS,mug,roof\np1,31,19 days,It costs $14.,\np2,45,,,(C)\nTotal,76,19,14,\n",
    "qualtrics.csv": 'ResponseId,moss,mug,roof\nID,Moss?,Mug?,Roof?\nx,"{""ImportId"":""1""}",y,z\nR_1,19,14,c\n',
    "forms.tsv": "\t".join(["Timestamp", *(row["question"] for row in ROWS)]) + "\nnoon\t19\t14\tA roof\n",
}


@pytest.mark.parametrize("name", FILES)
def test_every_kind_of_file_gives_the_same_scores(run, name):
    Path(name).write_text(FILES[name], encoding="utf-8")
    assert scored(run, name)[0] == EXPECTED


def test_an_inspect_archive(run):
    with zipfile.ZipFile("log.eval", "w", zipfile.ZIP_ZSTANDARD) as archive:
        archive.writestr("header.json", json.dumps({"eval": {"model": "m"}}))
        for sample in each(inspect_sample):
            archive.writestr(f"samples/{sample['id']}_epoch_1.json", json.dumps(sample))
    assert scored(run, "log.eval")[0] == EXPECTED
    Path("cut.eval").write_bytes(Path("log.eval").read_bytes()[:200])
    assert "not a whole Inspect log" in run("score", "rows.jsonl", "cut.eval", status=2).stderr


@pytest.mark.parametrize(
    ("good", "failed"),
    [
        ({"id": "moss", "response": "19"}, {"id": "mug", "response": "", "error": "HTTP 500"}),
        (batch_line("moss", "19"), {"custom_id": "mug", "response": {"status_code": 429, "body": {"error": {}}}}),
        (batch_line("moss", "19"), {"custom_id": "mug", "response": None, "error": {"code": "batch_expired"}}),
        (promptfoo_result("moss", "19"), promptfoo_result("mug", "") | {"response": {"error": "API error"}}),
    ],
)
def test_a_failed_request_is_never_scored(run, good, failed):
    write("replies.jsonl", [good, failed])
    rows, messages = scored(run, "replies.jsonl", status=1)
    assert rows == EXPECTED[:1]
    assert "1 failed request, not scored: mug" in messages
    assert "1 exported row is missing a reply: roof" in messages


def test_a_failure_that_later_succeeded_is_forgotten_and_repeats_all_count(run):
    replies = [{"id": "moss", "error": "timeout", "model": "m"}]
    write("replies.jsonl", replies + [{"id": "moss", "response": n, "model": "m-2026"} for n in (19, 10, None)])
    rows, messages = scored(run, "replies.jsonl")
    assert [outcome for _, outcome, _ in rows] == ["correct", "intuitive", "no-answer"]
    assert "failed" not in messages


def test_what_cannot_be_scored_is_named_and_the_rest_is_scored(run):
    long = {"id": "mug", "response": "7" * (MAX_REPLY_CHARS + 1)}
    good = [{"id": "moss", "response": "19"}, {"id": "nope", "response": "1"}, long, {"id": "roof", "answer": "A"}]
    Path("replies.jsonl").write_text(lines(good) + '{"id": "ro')
    rows, messages = scored(run, "replies.jsonl", status=1)
    assert rows == EXPECTED[:1]
    for part in [
        "unknown id, not in the export: nope",
        "limit of 500,000",
        ":4: There is no `response`",
        ":5: This is not",
    ]:
        assert part in messages


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["replies.jsonl", "rows.jsonl"], "not an exported row"),
        (["rows.jsonl", "other.jsonl"], "No reply could be scored"),
        (["rows.jsonl", "plain.csv"], "neither the columns"),
        (["twice.jsonl", "replies.jsonl"], "used twice"),
        (["rows.jsonl", "replies.jsonl", "-o", "replies.jsonl", "--force"], "one of the inputs"),
        (["rows.jsonl", "replies.jsonl", "-o", "other.jsonl"], "exists already"),
        (["rows.jsonl", "replies.jsonl", "--model", "m"], "use --label"),
        (["rows.jsonl", "absent.jsonl"], "Could not read"),
    ],
)
def test_bad_input_is_explained(run, arguments, message):
    write("rows.jsonl", ROWS)
    write("twice.jsonl", ROWS * 2)
    write("replies.jsonl", [{"id": "moss", "response": "19"}])
    write("other.jsonl", [{"id": "other", "response": "19"}])
    Path("plain.csv").write_text("a,b\n1,2\n")
    assert message in run("score", *arguments, status=2).stderr


@pytest.mark.parametrize(("kind", "export"), [("jsonl", "rows.jsonl"), ("csv", "rows.csv"), ("hf", "folder")])
def test_an_export_of_any_shape_scores_its_own_keys_and_lures(run, kind, export):
    for family in ("crt1", "crt3", "anchoring", "framing", "illusion"):
        run("generate", family, "-n", 2, "--with-controls", "-o", f"bank/{family}.jsonl")
    conditions = ["--condition", "bare,choice", "--allow-errors"]
    run("export", "bank", *conditions, "-o", "plain.jsonl")
    run("export", "bank", *conditions, "--to", kind, "-o", export)
    rows = read("plain.jsonl")
    for column, outcome in [("target", "correct"), ("intuitive", "intuitive"), ("memorised", "atypical")]:
        write("replies.jsonl", [{"id": row["id"], "response": row[column]} for row in rows if row[column]])
        scores = score(Path(export), [Path("replies.jsonl")], label="echo")
        assert {(row.outcome, row.model, row.as_memorised) for row in scores.rows} == {
            (outcome, "echo", column == "memorised")
        }
        if column == "intuitive":
            anchored = [row for row in scores.rows if row.family == "anchoring"]
            assert anchored
            assert all(f"{int(row.anchor):,}" in row.question for row in anchored)


def test_many_replies_keep_their_order(tmp_path):
    write(tmp_path / "rows.jsonl", ROWS)
    write(tmp_path / "replies.jsonl", [{"id": "moss", "response": n} for n in range(1_200)])
    scores = score(tmp_path / "rows.jsonl", [tmp_path / "replies.jsonl"])
    assert [row.extracted for row in scores.rows] == [str(n) for n in range(1_200)]


def test_a_row_without_a_key_needs_no_reply(run):
    write("rows.jsonl", [*ROWS, {"id": "open", "target": ""}])
    Path("own.jsonl").write_text(FILES["own.jsonl"])
    assert score(Path("rows.jsonl"), [Path("own.jsonl")]).missing == []


@pytest.mark.parametrize(
    ("name", "whole", "cut"),
    [
        ("own.jsonl", '"response": "19 days"', '"finish_reason": "length"'),
        ("batch.jsonl", '"message": {"role": "assistant", "content": "19 days"}', '"finish_reason": "length"'),
        ("promptfoo.json", '"output": "19 days"', '"finishReason": "length"'),
        ("inspect.json", '"message": {', '"stop_reason": "max_tokens"'),
    ],
)
def test_a_reply_that_the_server_cut_off_is_marked(run, name, whole, cut):
    Path(name).write_text(FILES[name].replace(whole, f"{cut}, {whole}", 1))
    scored(run, name)
    assert [row["cut_off"] for row in read("scores.jsonl")] == [True, False, False]
    assert read("scores.jsonl")[0]["outcome"] == "no-answer"
