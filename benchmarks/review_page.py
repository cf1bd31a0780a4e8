"""How soon the review page opens and moves on in Chromium, with 20 questions and with 2,000.

    python -m benchmarks.review_page [--rounds 7]

Opening runs from the start of navigation until the welcome screen is drawn, with half of the packet done already.
A verdict runs from the press until the next question is drawn, so it includes saving.
"""

import argparse
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.review import items, packet_of
from itemforge.authoring.review.session import Session
from itemforge.web.page import page_of
from tests.web.browsing import Reviewer, Server, chromium

SIZES = (20, 2_000)

_CLOCK = """
window.drawn = (isReady) => new Promise((resolve) => {
    const look = () => (isReady() ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look));
    requestAnimationFrame(look);
});
window.opened = drawn(() => document.querySelector("#welcome:not([hidden])"));
"""
_VERDICT = """async () => {
    const get = (selector) => document.querySelector(selector);
    get("#start").click();
    get("[value=unanswerable]").click();
    get("[value=sure]").click();
    const start = await drawn(() => !get("#judging").hidden);
    get("[value=accept]").click();
    return (await drawn(() => get("#judging").hidden)) - start;
}"""


def half_done(root: Path, size: int) -> Session:
    session = Session.open(packet_of(root, items(size)))
    for _ in range(size // 2):
        session.lock("", "guess", ["unanswerable"])
        session.judge("accept")
    return session


def opened(browser, address: str, answers: Path | None = None) -> Reviewer:
    context = browser.new_context()
    context.add_init_script(_CLOCK)
    tab = Reviewer(context, address)
    if answers:
        tab.page.set_input_files("#upload", answers)
        tab.sees("Answers loaded")
    return tab


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, choices=range(1, 10), default=7, metavar="1..9")
    rounds, tabs, times = parser.parse_args().rounds, {}, defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, ExitStack() as servers:
        for size in SIZES:
            session = half_done(Path(folder, str(size)), size)
            (page := Path(folder, f"{size}.html")).write_bytes(page_of(session.packet))
            tabs["file", size] = opened(browser, page.as_uri(), session.log)
            tabs["server", size] = opened(browser, servers.enter_context(Server(session.log.parent, 1)).links["ann"])
        for _ in range(rounds):  # in turns, so that other load on the machine falls on all alike
            for case, tab in tabs.items():
                tab.page.reload()
                times[case].append((tab.page.evaluate("opened"), tab.page.evaluate(_VERDICT)))
    for (way, size), pairs in sorted(times.items()):
        opening, verdict = map(median, zip(*pairs, strict=True))
        print(f"{way:<6} {size:>5,} questions: opens in {opening:.0f} ms; next question in {verdict:.0f} ms (medians)")


if __name__ == "__main__":
    main()
