"""The page's text and the server's replies, without a browser."""

import asyncio
import json
import re

import pytest
from aiohttp.test_utils import TestClient, TestServer

from itemforge.authoring.review.packet import read_packet
from itemforge.authoring.review.session import Session
from itemforge.web.page import page_of
from itemforge.web.server import application, secret_of
from tests.review.study import Study, generated, simple
from tests.review.test_assign import TELLING
from tests.review.test_writing import KITE

LANGUAGE = {"id", "key"}  # words of HTML and JavaScript themselves, with the attribute "role"


def talk(packets, script):
    """Run `script(client, links)` against a server of these packets."""

    async def run():
        sessions = list(map(Session.open, packets))
        async with TestClient(TestServer(application(sessions), host="127.0.0.1")) as client:
            await script(client, [f"/{secret_of(session.packet)}/" for session in sessions])

    asyncio.run(run())


def solve(packet, answer="2", **fields):
    token = read_packet(packet).questions[0].token
    return {"event": "solve", "token": token, "answer": answer, "confidence": "sure"} | fields


@pytest.fixture
def packets(tmp_path):
    return Study(tmp_path / "crt-study", [simple(1), simple(2)]).assign("ann", "ben")


def test_pages_are_alone_in_their_folder_and_tell_nothing(run, tmp_path):
    items = [item for family in ("crt1", "illusion") for item in generated(family, 1, with_controls=True)]
    Study(tmp_path, items)
    run("review", "assign", "items", "--reviewers", "ann,ben", "--format", "html", "-o", "out")
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["ann.html", "ben.html"]
    page = (tmp_path / "out" / "ann.html").read_text()
    assert not any(name in page for item in items for name in (item.id, item.set, item.story, str(tmp_path)))
    assert not re.search(r"https?:|\bsrc=|url\(", page)
    frame = re.sub(r'"questions":\[.*', "", page).replace(' role="alert"', "").replace("autocorrect", "")
    assert {found[0] for found in TELLING.finditer(frame.replace(".keys()", ""))} <= LANGUAGE
    assert len(read_packet(tmp_path / "out" / "ann.html").questions) == len(items) + 3
    assert "6 items freed" in run("review", "withdraw", "out/ann.html").stdout


def test_writers_need_the_server_and_their_page_tells_nothing(run, tmp_path):
    Study(tmp_path, [simple(1)])
    command = ["review", "assign", "items", "--reviewers", "dee", "--write", 1, "-o", "out"]
    assert "review serve" in run(*command, "--format", "html", status=2).stderr
    run(*command)
    page = page_of(read_packet(tmp_path / "out" / "dee.json"), served=True).decode()
    assert not re.search("crt|illusion|lure|itemforge", page)


def test_a_wrong_link_gets_nothing_and_anothers_link_none_of_ones_work(packets):
    async def script(client, links):
        ann, ben = links
        await client.post(f"{ann}steps", json={"known": 0, "step": solve(packets[0], "Ann's own")})
        for path in ("/", "/favicon.ico", ann[:-2] + "/", ann.upper(), f"{ann}ann.json", "/ann.json", "/%ff/steps"):
            for response in (await client.get(path), await client.post(path, json={"known": 0})):
                assert (response.status, "not valid" in await response.text()) == (403, True), path
        assert await (await client.post(f"{ben}steps", json={"known": 0})).json() == {"start": 0, "events": []}
        assert (await client.post(f"{ben}steps", json={"known": 0, "step": solve(packets[0])})).status == 422
        page = await (await client.get(ben[:-1])).text()
        assert "Welcome" in page and solve(packets[0])["token"] not in page and ann not in page

    talk(packets, script)
    assert [len(Session.open(packet).progress.events) for packet in packets] == [1, 0]


def test_a_step_counts_once_and_a_locked_answer_stays_locked(packets):
    async def script(client, links):
        async def send(known, step):
            return await (await client.post(f"{links[0]}steps", json={"known": known, "step": step})).json()

        first = await send(0, solve(packets[0], by={"name": "ben", "kind": "person"}))
        assert await send(0, solve(packets[0])) == await send(0, solve(packets[0], "3")) == first
        assert "locked already" in (await send(1, solve(packets[0], "3")))["problem"]

    talk(packets, script)
    assert [(event.answer, event.by.name) for event in Session.open(packets[0]).progress.events] == [("2", "ann")]


def test_bad_steps_and_a_full_disk_are_refused_in_neutral_words(packets):
    token = solve(packets[0])["token"]
    steps = [{}, solve(packets[0], ""), solve(packets[0], seconds=-1), {"event": "undo", "token": token}]
    steps += [{"event": "verdict", "token": token, "decision": "accept"}, solve(packets[0], "x" * 2_000_000)]
    steps += [{"event": "draft", "recipe": "growth", "fields": {}}, solve(packets[0])]
    Session.open(packets[0]).log.mkdir()

    async def script(client, links):
        for body in ["{", "[]", *(json.dumps({"known": 0, "step": step}) for step in steps)]:
            problem = (await (await client.post(f"{links[0]}steps", data=body)).json())["problem"]
            assert not TELLING.search(problem)
        assert "Could not save" in problem

    talk(packets, script)


def test_a_writer_is_checked_and_only_a_sound_draft_is_saved(run, tmp_path):
    Study(tmp_path, [simple(1)])
    run("review", "assign", "items", "--reviewers", "dee", "--write", 1, "-o", "out")

    async def script(client, links):
        for answer, words, status in (("$6", "another answer", 422), ("$3", "agrees", 200)):
            form = {"recipe": "two-amounts", "fields": {"question": KITE, "answer": answer}}
            assert words in await (await client.post(f"{links[0]}check", json=form)).text()
            step = {"known": 0, "step": form | {"event": "draft"}}
            assert (await client.post(f"{links[0]}steps", json=step)).status == status

    talk([tmp_path / "out" / "dee.json"], script)
    assert "1 new question" in run("review", "merge", "out").stdout


def test_serve_names_what_is_wrong(run, tmp_path):
    (tmp_path / "notes.json").write_text("{}")
    said = run("review", "serve", ".", status=2).stderr
    assert "notes.json is not served" in said and "holds no packet" in said
    assert "https://" in run("review", "serve", ".", "--public-url", "lab", status=2).stderr
