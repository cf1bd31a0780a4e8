"""Thirty reviewers in Chromium at once, while the server is killed without warning."""

from random import Random

import pytest

from itemforge.authoring.review.session import Session
from tests.review.study import Study, simple

pytest.importorskip("playwright")
from tests.web.browsing import Server

pytestmark = pytest.mark.slow

REVIEWERS, KILLS = 30, 6

# Works through the form without pause. `shown` gets each answer that the page has confirmed, and each verdict.
WORK = """() => {
    window.shown = {answers: [], verdicts: 0};
    const get = (selector) => document.querySelector(selector);
    let pressed = "";
    get("#start").click();
    window.timer = setInterval(() => {
        const isLocked = !get("#judging").hidden;
        const screen = get("#place").textContent + isLocked;
        if (screen === pressed) return;
        pressed = screen;
        shown.verdicts = parseInt(get("#tally").textContent);
        if (isLocked) shown.answers.push(get("#locked").textContent);
        else get("#answer").value = String(Math.random());
        get(isLocked ? "[value=accept]" : "[value=sure]").click();
    }, 200 + 200 * Math.random());
}"""


def test_random_kills_lose_no_confirmed_step(visit, tmp_path):
    study, random = Study(tmp_path, [simple(n) for n in range(999)]), Random(0)
    packets = study.assign(*(f"r{n}" for n in range(REVIEWERS)), per_item=REVIEWERS)
    with Server(packets[0].parent, REVIEWERS) as server:
        links, tabs = server.links, []
        for packet in packets:
            tabs.append(visit(links[packet.stem], beside=tabs[0] if tabs else None))
            tabs[-1].sees("Welcome")
        for tab in tabs:
            tab.page.evaluate(WORK)
        for _ in range(KILLS):
            tabs[0].page.wait_for_timeout(random.uniform(1500, 3500))
            server.kill()
            for tab, packet in zip(tabs, packets, strict=True):
                shown, progress = tab.page.evaluate("shown"), Session.open(packet).progress
                stored = [solve.answer for solve in progress.solves.values()]
                assert stored[: len(shown["answers"])] == shown["answers"]
                assert shown["verdicts"] <= len(progress.verdicts) <= shown["verdicts"] + 1
                assert len(progress.events) == len(stored) + len(progress.verdicts)  # none is there twice
            server.start()
            assert server.links == links
        for tab in tabs:
            tab.page.evaluate("clearInterval(timer)")
            assert not tab.page.get_by_role("dialog").is_visible()
    assert all(study.merge(Session.open(packet).log).new_verdicts >= 2 for packet in packets)
