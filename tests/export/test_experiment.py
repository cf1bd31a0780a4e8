"""The jsPsych export, taken in Chromium with the real library. ITEMFORGE_SHOTS names a folder for screenshots."""

import json
import os
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from itemforge.evaluation.export import export
from tests.export.banks import item, read, save

pytestmark = pytest.mark.slow

MARKUP = 'Is <img src=x onerror="document.title=1"> & </script> {{ 7*7 }} &amp; text?\nSay so.'
OPTIONS = ('"><b>yes</b>', "it's &lt; that\nor so", "(A) 2")


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    """What the documented `npm install` puts into an exported site."""
    folder = tmp_path_factory.mktemp("installed")
    export([Path(save(folder / "bank.jsonl", [item("a")]))], folder / "study", to="jspsych")
    subprocess.run(["npm", "install", "--silent", "--no-audit", "--no-fund"], cwd=folder / "study", check=True)
    return folder / "study" / "site" / "jspsych"


@pytest.fixture(scope="module")
def browser():
    from tests.web.browsing import chromium

    with chromium() as launched:
        yield launched


@pytest.fixture
def study(run, library):
    def make(*flags):
        run("generate", "crt3", "-n", 2, "--with-controls", "-o", "items/crt.jsonl")
        run("generate", "framing-pair", "-n", 1, "-o", "items/framing.jsonl")
        save("items/mine.jsonl", [item("odd", MARKUP, options=OPTIONS, key=OPTIONS[1], lure=OPTIONS[0])])
        run("export", "items", "--to", "jspsych", "--completion-code", "C0DE", "-o", "s", *flags)
        shutil.copytree(library, "s/site/jspsych")
        return Path("s/site").resolve()

    return make


@pytest.fixture
def visit(browser):
    """Opens a page, which may neither fail nor ask for anything outside its own site."""
    from tests.web import browsing

    faults = []

    def open_page(site, query="", device="LAPTOP"):
        page = browser.new_context(**getattr(browsing, device)).new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith((site, "data:", "blob:")) or faults.append(request))
        page.goto(f"{site}/index.html?{query}")
        return page

    yield open_page
    assert faults == []


def look(page, name):
    assert page.evaluate(
        "[...document.querySelectorAll('body *')].every(e => e.getBoundingClientRect().right <= innerWidth)"
    )
    assert page.evaluate("innerWidth") == page.viewport_size["width"] and page.title() == "Study"
    if folder := os.environ.get("ITEMFORGE_SHOTS"):
        page.screenshot(path=f"{folder}/{page.viewport_size['width']}-{name}.png")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def take(page, *, is_careless=False, knows=lambda row: False):
    """Answers by the words on the screen: the key, or in a pair B or 65. Returns the rows that were shown."""
    checks = json.loads(Path("s/design.json").read_text())["checks"]
    rows = {row["question"]: row for row in (*read("s/rows.jsonl"), *checks)}
    page.get_by_text("Thank you for taking part").wait_for()
    look(page, "welcome")
    press(page, "Start")
    shown = []
    for number in range(1, len(page.evaluate("questions")) + 1):
        page.get_by_text(f"Question {number} of").wait_for()
        shown.append(row := rows[page.locator("#prompt").inner_text()])
        if row["choices"]:
            labels = [" ".join(label.split()) for label in page.locator("label").all_inner_texts()]
            assert [label[4:] for label in labels] == [" ".join(text.split()) for text in row["choices"]]
            page.get_by_role("radio").nth("ABCD".index(row["target"] or "B") - (is_careless and row in checks)).check()
        else:
            page.get_by_role("textbox", name=row["question"]).fill(row["target"] or "65")
        look(page, f"question-{number}")
        page.wait_for_timeout(50)
        press(page, "Next")
    press(page, "Yes" if any(map(knows, shown)) else "No")
    for row in shown if any(map(knows, shown)) else ():
        page.locator(".quoted").get_by_text(row["question"]).wait_for()
        look(page, "seen")
        press(page, "Yes" if knows(row) else "No")
    return [row for row in shown if row not in checks]


def test_it_runs_from_a_folder_and_its_files_are_scored_as_given(run, study, visit):
    site = study().as_uri()
    visits = {
        "ann": ("list=1", "LAPTOP", {}),
        "ben": ("list=2", "PHONE", {"knows": lambda row: row["item_id"] == "odd"}),
        "cy": ("", "LAPTOP", {"is_careless": True}),
    }
    shown = {}
    for name, (query, device, manner) in visits.items():
        page = visit(site, f"PROLIFIC_PID={name}&STUDY_ID=st&SESSION_ID=se&{query}", device)
        with page.expect_download() as download:
            shown[name] = take(page, **manner)
        download.value.save_as(f"{name}.json")
        assert page.locator(".code").inner_text() == "C0DE"
        look(page, "end")
    assert {(trial["STUDY_ID"], trial["SESSION_ID"]) for trial in json.loads(Path("ann.json").read_text())} == {
        ("st", "se")
    }
    shutil.copy("ann.json", "ann-again.json")
    said = run("score", "s", *sorted(Path().glob("*.json")), "-o", "scores.jsonl").stderr
    scores = read("scores.jsonl")
    expected = [("ann", row["id"]) for row in shown["ann"]]
    expected += [("ben", row["id"]) for row in shown["ben"] if row["item_id"] != "odd"]
    assert [(row["respondent"], row["id"]) for row in scores] == expected and len(expected) == 7
    assert {row["outcome"] for row in scores if not row["pull"]} == {"correct"}
    assert {(row["role"], row["outcome"]) for row in scores if row["pull"]} == {
        ("trap", "answered"),
        ("twin", "answered"),
    }
    assert all(0.05 <= row["seconds"] < 60 for row in scores)
    assert (scores[0]["excluded_people"], scores[0]["excluded_replies"]) == (1, 1)
    assert "attention check: cy" in said and "no exported row" not in said and "missing" not in said

    Path("items/mine.jsonl").write_text(Path("items/mine.jsonl").read_text().replace("Say so", "Say why"))
    run("export", "items", "--to", "jspsych", "-o", "edited")
    assert "1 reply to another wording" in run("score", "edited", "ann.json", status=1).stderr


class Collector(SimpleHTTPRequestHandler):
    """Serves the site, and appends what is posted to a file, once that file exists."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if is_up := Path("posted.jsonl").exists():
            with Path("posted.jsonl").open("ab") as stream:
                stream.write(body)
        self.send_response(204 if is_up else 503)
        self.end_headers()


def test_online_the_code_is_shown_only_once_the_answers_are_stored(run, study, visit):
    site = study("--save-url", "save", "--per-person", 2)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Collector, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            address = f"http://127.0.0.1:{server.server_port}"
            page = visit(address, "PROLIFIC_PID=ann", "PHONE")
            first = take(page)
            page.get_by_text("could not be sent").wait_for()
            look(page, "unsent")
            assert "C0DE" not in page.inner_text("body")
            Path("posted.jsonl").touch()
            press(page, "Try again")
            page.get_by_text("C0DE").wait_for()
            page = visit(address, "PROLIFIC_PID=ann")
            assert take(page) == first
            page.get_by_text("C0DE").wait_for()
            take(page := visit(address, "PROLIFIC_PID={{%25PROLIFIC_PID%25}}"))
            page.get_by_text("C0DE").wait_for()
        finally:
            server.shutdown()
    run("score", "s", "posted.jsonl", "-o", "scores.jsonl")
    names = [row["respondent"] for row in read("scores.jsonl")]
    assert names[:2] == ["ann", "ann"] and len(names) == 4 and names[2] == names[3] != "ann"


def test_without_the_library_the_page_says_how_to_get_it(study, visit):
    site = study()
    shutil.rmtree(site / "jspsych")
    assert "npm install" in visit(site.as_uri()).inner_text("main")
