import asyncio
import inspect
import json
import pprint
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import msgspec
import numpy as np
import pandas as pd
import pytest
from msgspec.structs import replace

import itemforge
from itemforge.authoring.review.adjudication import Adjudication
from itemforge.cli import cli
from itemforge.llm.loop import run_to_end
from tests.llm.server import serving

UNCLEAR = "Some say 11, and Ana wrote 12 while Bo had 13."


@pytest.fixture
def items(run):
    return itemforge.generate("crt1", 6, seed=3, with_controls=True)


def lured(items):
    return [{"id": item.id, "response": (item.lure or item.key).text} for item in items]


def test_importing_the_package_loads_nothing_and_every_public_name_exists():
    code = "import sys, itemforge; print([name for name in sys.modules if name.startswith(('itemforge.', 'msgspec'))])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
    assert all(callable(getattr(itemforge, name)) for name in itemforge.__all__)


@pytest.mark.parametrize("name", ["export", "run", "score", "report", "analyse", "import"])
def test_a_function_takes_the_options_of_its_command(name):
    taken = set(inspect.signature(getattr(itemforge, name.replace("import", "import_items"))).parameters)
    if "asking" in taken:
        taken |= {*itemforge._api.study.Asking.__annotations__, "request_option"}
    flags = {flag for option in cli.get_command(None, name).params for flag in option.opts if flag.startswith("--")}
    missing = {flag[2:].replace("-", "_") for flag in flags} - taken
    assert missing == ({"output", "force"} if name == "score" else set())  # `save` writes scores


def test_the_api_does_what_the_command_line_does(run):
    items = itemforge.generate("crt2", 5, seed=7, with_controls=True)
    run("generate", "crt2", "-n", 5, "--seed", 7, "--with-controls", "-o", "cli.jsonl")
    itemforge.save(items, "api.jsonl")
    assert Path("api.jsonl").read_bytes() == Path("cli.jsonl").read_bytes()
    assert itemforge.load("api.jsonl") == items
    assert itemforge.validate("api.jsonl") == itemforge.validate(items) == itemforge.Report(15, 15, 0)
    assert itemforge.export(items, "rows.jsonl") == 15
    assert Path("rows.jsonl").read_text() == run("export", "cli.jsonl").stdout
    Path("replies.jsonl").write_text(json.dumps({"id": items[0].id, "response": items[0].lure.text}))
    assert [scored.outcome for scored in itemforge.score("rows.jsonl", "replies.jsonl")] == ["intuitive"]


def test_faults_are_findings_or_one_exception(run):
    good, bad = itemforge.generate("crt1", 2)
    items = [good, replace(bad, key=itemforge.Answer("$0.01"))]
    assert [(f.rule, f.file, f.line) for f in itemforge.validate(items).errors] == [("wrong-key", "", 2)]
    for call in (
        lambda: itemforge.export(items, "rows.jsonl"),
        lambda: itemforge.generate("crt9"),
        lambda: itemforge.generate("crt1", -1),
        lambda: itemforge.load("nowhere.jsonl"),
        lambda: itemforge.validate([good, "a.jsonl"]),
    ):
        with pytest.raises(itemforge.ItemforgeError):
            call()


@pytest.mark.parametrize(
    ("call", "remedy"),
    [
        (lambda items: itemforge.generate("crt1", 2.5), "`n` cannot be 2.5"),
        (lambda items: itemforge.generate("crt1", with_control=True), "Did you mean 'with_controls'"),
        (lambda items: itemforge.generate(), "family"),
        (lambda items: itemforge.load(None), "Give the path"),
        (lambda items: itemforge.save("a.jsonl", items), "Give the path"),
        (lambda items: itemforge.save(items, "a.csv"), "End the name in .jsonl"),
        (lambda items: itemforge.validate(pd.DataFrame(items)), "Give the list"),
        (lambda items: itemforge.export(items, "a.jsonl", limit=0), ">= 1"),
        (lambda items: itemforge.export(items, "a.jsonl", per_person=3), "`per_person` goes with `to`"),
        (lambda items: [itemforge.save(items, "a.jsonl") for _ in range(2)], "pass force=True"),
        (lambda items: itemforge.score(items, ["5", {}]), "Give paths, a data frame"),
        (lambda items: itemforge.score(items, [{"id": items[0].id, "response": object()}]), "as text"),
        (lambda items: itemforge.score(items, lured(items), model="m"), "add judge=True"),
        (lambda items: itemforge.report(items), "`Scored`"),
        (lambda items: itemforge.report([]), "no scores"),
        (lambda items: itemforge.analyse("a.jsonl", on="rats"), "one of 'people', 'models'"),
        (lambda items: itemforge.solve(), "Give either"),
    ],
)
def test_a_wrong_argument_is_an_error_with_its_remedy(items, call, remedy):
    with pytest.raises(itemforge.ItemforgeError, match=remedy):
        call(items)


def test_any_list_of_records_is_a_data_frame_and_each_stays_one_object(items):
    traps = [item for item in items if item.role == "trap"]
    frame = pd.DataFrame(traps)
    assert list(frame.columns[:3]) == ["id", "family", "role"]
    assert list(frame.key_text) == [trap.key.text for trap in traps]
    assert list(frame.lure_value) == [float(trap.lure.value) for trap in traps]
    scores = pd.DataFrame(itemforge.score(items, lured(items)))
    assert list(scores.columns) == list(itemforge.Scored.__struct_fields__)
    assert scores.groupby("role").outcome.first()["trap"] == "intuitive"
    assert isinstance(items, list) and np.array(items).shape == (18,)
    assert msgspec.json.decode(msgspec.json.encode(items), type=list[itemforge.Item]) == items
    assert pprint.pformat(items[0]) == repr(items[0])


def test_replies_in_memory_score_as_their_file_does(items, caplog):
    records = [record | {"model": "m", "repeat": 2} for record in lured(items)]
    records[0] = {"id": items[0].id, "response": "So the answer is", "model": "m", "finish_reason": "length"}
    itemforge.export(items, "rows.jsonl")
    Path("replies.jsonl").write_text("\n".join(map(json.dumps, records)))
    from_file = itemforge.score("rows.jsonl", "replies.jsonl")
    assert from_file[0].cut_off and from_file[1].repeat == 2
    assert itemforge.score(items, iter(records)) == itemforge.score("rows.jsonl", pd.DataFrame(records)) == from_file
    itemforge.score(items, [*records, {"id": items[0].id}])
    assert "<replies>:19: There is no `response`" in caplog.text
    assert itemforge.score(items, {items[0].id: "5"}) == itemforge.score(items, [{"id": items[0].id, "response": "5"}])
    people = itemforge.score(items, pd.DataFrame(lured(items)).assign(participant=7))
    assert {scored.respondent for scored in people} == {"7"}


def test_reports_and_analyses_have_the_tables_of_the_commands(run, items):
    scores = itemforge.score(items, lured(items), label="m")
    itemforge.save(scores, "scores.jsonl")
    for name, table in (("report", "overview"), ("analyse", "items")):
        run(name, "scores.jsonl", "--tables", name)
        tables = getattr(itemforge, name)(scores).tables
        assert set(tables) == {file.stem for file in Path(name).iterdir()}
        written = pd.read_csv(f"{name}/{table}.csv").dropna(axis=1)
        pd.testing.assert_frame_equal(pd.DataFrame(tables[table])[written.columns], written, check_dtype=False)
    assert scores[0].excerpt  # which a report drops from its own copies


def test_import_solve_and_status(run):
    question = "A cap and a pin cost $26 in total. The cap costs $20 more than the pin. How much does the pin cost?"
    Path("quiz.csv").write_text(f"Frage,Gut\n{question},$3\n{question.replace('26', '28')},$8\nWho won?,Ana\n")
    columns = {"question": "Frage", "key": 2}
    items = itemforge.import_items("quiz.csv", "items/quiz.jsonl", map=columns)
    assert items == itemforge.import_items("quiz.csv", map=columns) == itemforge.load("items")
    Adjudication([Path("items/quiz.jsonl")], "sam").rule(items[2], "reject", "Unclear.")
    right, wrong, unread = itemforge.status("items")
    assert (right.key_status, unread.key_status, unread.review) == ("proved", "unchecked", "rejected")
    assert (right.errors, wrong.errors) == ("", "wrong-key") and "$4" in wrong.reason
    assert (itemforge.solve(question).correct, itemforge.solve(formula="2 * x = 7; ask x").correct) == ("3", "3.5")


def test_a_run_and_a_judge_work_inside_a_running_event_loop(items):
    async def notebook_cell(url):
        replies = itemforge.run("rows.jsonl", "replies.jsonl", model="m", base_url=url, repeats=2)
        return replies, itemforge.score("rows.jsonl", replies, judge=True, model="j", base_url=url)

    itemforge.export(items, "rows.jsonl", limit=3)
    verdict = json.dumps({"status": "answered", "answer": "$123456"})
    asked = []
    with serving(lambda request: verdict if asked.append(request) or len(asked) > 6 else UNCLEAR) as server:
        replies, scores = asyncio.run(notebook_cell(server.url))
    assert [reply["response"] for reply in replies] == [UNCLEAR] * 6
    assert len(asked) > 6 and [scored.repeat for scored in scores] == [1, 2] * 3


def test_an_interrupt_in_a_notebook_stops_the_requests():
    ended = []

    async def requests():
        try:
            await asyncio.sleep(0.05)
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            await asyncio.sleep(30)
        except asyncio.CancelledError:
            ended.append("cancelled")
            raise

    async def notebook_cell():
        with pytest.raises(KeyboardInterrupt):
            run_to_end(requests())

    loop, handler = asyncio.new_event_loop(), signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        loop.run_until_complete(notebook_cell())
    finally:
        signal.signal(signal.SIGINT, handler)
        loop.close()
    assert ended == ["cancelled"]


def test_displays_escape_text_and_stay_small(items):
    markup = "<script>alert(1)</script>"
    items[0] = replace(items[0], question=markup * 400, family=markup, key=itemforge.Answer(markup))
    scores = itemforge.score(items[3:], lured(items[3:]), label=markup)
    tables = itemforge.analyse(scores).tables
    many = items[:]
    many *= 6000
    shown = [
        items[0],
        many,
        many[:5],
        scores,
        scores[0],
        itemforge.validate(items),
        itemforge.report(scores).tables["overview"],
    ]
    for page in (one._repr_html_() for one in shown):
        assert "<script" not in page and "&lt;script" in page and len(page) < 20_000
    assert re.search(r"first 10 of 108,000 rows", many._repr_html_())
    with pytest.raises(KeyError, match="Did you mean 'items'"):
        tables["item"]


def test_a_dry_run_sends_and_writes_nothing(run, caplog):
    itemforge.export(itemforge.generate("crt1", 2), "rows.jsonl")
    with serving(lambda asked: "$1") as server:
        assert itemforge.run("rows.jsonl", "replies.jsonl", model="m", base_url=server.url, dry_run=True) == []
    assert "2 requests to send" in caplog.text and not server.asked and not Path("replies.jsonl").exists()
