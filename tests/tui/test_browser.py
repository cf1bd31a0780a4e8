"""`review serve` in headless Chromium."""

import shutil
import signal
import subprocess
import sys
import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from itemforge.authoring.review.session import Session
from tests.review.study import Study, simple
from tests.review.test_assign import TELLING

pytestmark = pytest.mark.slow

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture
def served(tmp_path):
    study = Study(tmp_path / "a folder; $(x)", [simple(1), simple(2)])
    packet = study.assign("ann", "ben")[0]
    command = [sys.executable, "-m", "itemforge", "review", "serve", packet]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield packet, server.stdout.readline().strip()
            server.send_signal(signal.SIGINT)
            assert "Traceback" not in server.communicate(timeout=60)[1]
            assert server.returncode == 0
        finally:
            server.kill()


def test_a_review_in_the_browser(served):
    from playwright.sync_api import sync_playwright

    packet, link = served
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    assert chromium, "Install Chromium."
    assert link.startswith("http://127.0.0.1:")
    asked, frames = [], []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=QUIET).new_page()
        page.on("request", lambda request: asked.append(request.url))
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))

        def wait_for(words):  # the terminal is a canvas, so read what is drawn on it
            deadline = time.monotonic() + 120
            while words.encode() not in b"".join(frame for frame in frames if isinstance(frame, bytes)):
                assert time.monotonic() < deadline, words
                page.wait_for_timeout(50)
            frames.clear()

        page.goto(link)
        wait_for("Welcome, ann")
        page.keyboard.press("Enter")  # without a click first
        wait_for("Question 1 of 2")
        page.keyboard.type("42\nsa")
        wait_for("1 of 2 done")
        page.reload()
        wait_for("Welcome back")
        assert not TELLING.search(page.title() + page.inner_text("body") + link)
        assert "itemforge" not in page.content()
        assert all(url.startswith(link) for url in asked), asked
        assert page.goto(link[:-2] + "x/").status == 403
        assert "not valid" in page.content()
    session = Session.open(packet)
    assert (session.done, [solve.answer for solve in session.progress.solves.values()]) == (1, ["42"])


def test_nothing_is_served_without_the_whole_link_or_to_another_site(served):
    _, link = served
    root, fetch = link.rsplit("/", 2)[0], build_opener(ProxyHandler({})).open
    assert fetch(link.removesuffix("/")).url == link
    for request in (
        Request(f"{root}/"),
        Request(f"{root}/ws"),
        Request(f"{root}/static/js/textual.js"),
        Request(f"{root}/{'0' * 32}/ws"),
        Request(f"{link}ws", headers={"Origin": "http://elsewhere.invalid"}),
        Request(link, headers={"Host": "elsewhere.invalid"}),
    ):
        with pytest.raises(HTTPError, match="403"):
            fetch(request)
