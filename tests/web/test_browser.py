"""Whole studies in Chromium. The accessibility check needs axe-core, whose script ITEMFORGE_AXE names."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import msgspec
import pytest

from itemforge.authoring.review.session import Session
from itemforge.authoring.review_log.records import Records
from itemforge.bank.item import Answer
from itemforge.tui.review import ReviewApp
from itemforge.web.page import page_of
from tests.review.study import Study, simple
from tests.review.test_writing import KITE
from tests.tui.driving import drive

pytest.importorskip("playwright")
from tests.web.browsing import LAPTOP, PHONE, Server, expect

pytestmark = pytest.mark.slow

ZOOMED = {"viewport": {"width": 320, "height": 360}}
NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied'); }})"
NOTE = "Line one\nLine two: naïve 👍"


def as_file(packet):
    page = packet.with_suffix(".html")
    page.write_bytes(page_of(Session.open(packet).packet))
    return page.as_uri()


@pytest.fixture
def study(tmp_path):
    return Study(tmp_path / "study", [simple(n) for n in range(3)])


@pytest.fixture
def packet(study):
    return study.assign("ann", per_item=1)[0]


def records(study):
    """What was merged, but for times."""
    (progress,) = Records(study.workspace).progress.values()
    events = [{**event, "at": 0, "seconds": 0} for event in msgspec.to_builtins(progress.events)]
    return events, study.statuses()


def in_the_terminal(packet):
    steps = [
        *(["enter"], "4.50\nfrancs", ["enter", "b", "f"], ["n"], NOTE, ["enter"], ["right"]),
        *([*"2", "enter", "s"], ["5", "e"], [*"So: ", "enter"]),
        *(["enter", "x", "g"], ["2", "r"]),
        *(["ctrl+z"], ["r"], ["right"], ["enter"], ["a"]),
        *([*"Sums", "enter"], ["2"]),
    ]

    async def script(user):
        for step in steps:
            await (user.paste(step) if isinstance(step, str) else user.press(*step))
        assert "Thank you" in user.text

    with ThreadPoolExecutor() as thread:  # playwright holds this thread's event loop
        thread.submit(drive, ReviewApp(Session.open(packet)), script).result()
    return Session.open(packet).log


def in_the_browser(ann, restart):
    ann.press("Start")
    ann.paste("Your answer", "4.50\nfrancs")
    ann.tick("I have seen it before")
    ann.page.reload()
    ann.press("Start")
    ann.press("Fairly sure")
    ann.sees("Answer locked")
    ann.paste("Note", NOTE)
    ann.press("Skip")
    ann.sees("Question 2 of 3")
    ann.answer("2")
    ann.tick("Typo")
    ann.press("Suggest an edit")
    ann.box("Question").fill(f"So: {ann.box('Question').input_value()}")
    restart()
    ann.press("Carry on")
    ann.press("Suggest an edit")
    ann.press("Save my suggestion")
    ann.sees("Question 3 of 3")
    ann.tick("It cannot be answered")
    ann.press("Guessing")
    ann.press("Reject")
    ann.sees("Tick a reason")
    ann.tick("Unanswerable")
    ann.press("Reject")
    ann.sees("the ones that you skipped")
    ann.press("Undo verdict")
    ann.sees("Your verdict is undone")
    ann.press("Reject")
    ann.sees("Question 1 of 3")
    ann.press("Skip")
    ann.sees("only question left")
    expect(ann.box("Note")).to_have_value(NOTE)
    ann.press("Accept")
    ann.sees("Two closing questions")
    ann.press("Back to the questions")
    ann.press("Next")
    ann.sees("You suggested an edit")
    ann.press("Back")
    ann.sees("You accepted it")
    ann.press("Menu")
    ann.press("Finish now")
    ann.box("this study is about").fill("Sums")
    ann.press("Some", "radio")
    ann.press("Finish")
    ann.sees("Thank you")


@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
@pytest.mark.parametrize("served", [False, True], ids=["file", "server"])
def test_a_whole_study_merges_to_the_terminals_records(visit, study, packet, tmp_path, served, device):
    twin = Study(tmp_path / "twin", study.items)
    shutil.copytree(study.root, twin.root, dirs_exist_ok=True)
    twin.merge(in_the_terminal(twin.root / packet.relative_to(study.root)))
    with ExitStack() as stack:
        server = stack.enter_context(Server(packet.parent, 1)) if served else None
        ann = visit(server.links["ann"] if served else as_file(packet), device)

        def restart():
            if served:
                server.kill()
                server.start()
            ann.page.reload()

        in_the_browser(ann, restart)
        study.merge(Session.open(packet).log if served else ann.download(tmp_path, "Download my answers"))
    assert records(study) == records(twin)
    assert len(records(study)[0]) == 12


@pytest.mark.parametrize("served", [False, True], ids=["file", "server"])
def test_a_second_tab_catches_up_and_cannot_change_a_locked_answer(visit, study, packet, tmp_path, served):
    with ExitStack() as stack:
        address = stack.enter_context(Server(packet.parent, 1)).links["ann"] if served else as_file(packet)
        first = visit(address)
        second = visit(address, beside=first)
        for tab in (first, second):
            tab.press("Start")
        second.box("Your answer").fill("99")
        first.answer("1")
        second.page.evaluate("document.querySelector('[value=guess]').click()")  # whether or not it has caught up
        second.sees("Open twice")
        second.press("OK")
        second.sees("Answer locked: 1")
        second.press("Accept")
        second.sees("1 of 3 done")
        study.merge(Session.open(packet).log if served else second.download(tmp_path))
    assert [(event["event"], event.get("answer")) for event in records(study)[0]] == [("solve", "1"), ("verdict", "1")]


def test_a_lost_connection_is_shown_and_loses_nothing(visit, packet):
    with Server(packet.parent, 1) as server:
        ann = visit(server.links["ann"], PHONE)
        ann.press("Start")
        ann.box("Your answer").fill("7")
        server.kill()
        ann.press("Sure")
        ann.sees("No connection")
        expect(ann.page.get_by_text("Answer locked")).to_be_hidden()
        server.start()
        ann.sees("Answer locked: 7")
        # This time the step arrives, and only the reply is lost.
        ann.page.route("**/steps", lambda route: (route.fetch(), route.abort()), times=1)
        ann.press("Accept")
        ann.sees("Question 2 of 3")
        expect(ann.page.get_by_text("No connection")).to_be_hidden()
        expect(ann.page.get_by_role("dialog")).to_be_hidden()
    assert len(Session.open(packet).progress.events) == 2


def test_a_browser_that_cannot_store_says_so_first_and_answers_move_to_another(visit, study, packet, tmp_path):
    ann = visit(as_file(packet), before=NO_STORAGE)
    ann.sees("cannot save your work")
    ann.press("Go on without saving")
    ann.answer("7")
    ann.press("Accept")
    ann.sees("1 of 3 done")
    half = ann.download(tmp_path)
    assert study.merge(half).left == 2
    ann = visit(as_file(packet))
    for file, words in ((packet, "Not loaded"), (half, "carry on where you stopped")):
        ann.press("Menu")
        ann.page.get_by_label("Load the answers").set_input_files(file)
        ann.sees(words)
        ann.press("OK")
    ann.press("Carry on")
    ann.sees("Question 2 of 3")
    ann.answer("8")
    assert study.merge(ann.download(tmp_path)).new_events == 1


def test_the_keyboard_is_enough_and_no_stray_key_or_second_click_judges(visit, packet):
    ann = visit(as_file(packet))
    keys = ann.page.keyboard
    ann.sees("Welcome")
    for key in ("Tab", "Enter", *"4.50", "Enter", "Enter", *" francs", "Enter", "ArrowLeft", "Enter"):
        keys.press(key)
    ann.sees("Answer locked: 4.50 francs")
    keys.type("a bit odd")
    expect(ann.box("Note")).to_have_value("a bit odd")
    for key in ("Tab", "Enter"):
        keys.press(key)
    ann.sees("Question 2 of 3")
    keys.type("5")
    ann.page.get_by_role("button", name="Guessing").dblclick(delay=50)
    ann.sees("Answer locked: 5")
    ann.sees("1 of 3 done")


def test_item_text_stays_text(visit, tmp_path):
    odd = '</script><img src=x onerror="document.title=1"> {{ 1 }} &amp; <!-- \u2028'
    study = Study(tmp_path, [simple(1, question=f"Q {odd}", options=(f"O {odd}", "2"), key=Answer("2"), lure=None)])
    ann = visit(as_file(study.assign("O'Neil", per_item=1)[0]))
    ann.sees("Welcome, O'Neil")
    ann.press("Start")
    assert ann.page.text_content("#text") == f"Q {odd}"
    ann.page.get_by_role("radio", name="O </script>").click()
    ann.press("Sure")
    ann.sees("Answer locked: O </script>")
    assert (ann.page.locator("img").count(), ann.page.title()) == (0, "Question review")
    study.merge(ann.download(tmp_path))
    assert records(study)[0][0]["answer"] == f"O {odd}"


def test_options_that_are_named_by_letter_show_their_letters_and_a_choice_can_be_cleared(visit, tmp_path):
    study = Study(tmp_path, [simple(1, options=("Two", "2", "Both A and B"))])
    ann = visit(as_file(study.assign("ann", per_item=1)[0]), PHONE)
    ann.press("Start")
    ann.press("(C) Both A and B", "radio")
    ann.press("Clear my choice")
    ann.press("Sure")
    ann.sees("Give an answer first")


def writing_packet(run, root):
    Study(root, [simple(1)])
    run("review", "assign", "items", "--reviewers", "dee", "--write", 1, "-o", "out")
    return root / "out"


def test_a_writer_is_checked_live_and_keeps_a_draft_through_a_reload(visit, run, tmp_path):
    with Server(writing_packet(run, tmp_path), 1) as server:
        dee = visit(server.links["dee"], PHONE)
        dee.press("Start")
        dee.sees("Example:")
        dee.box("Question").fill(KITE)
        dee.box("Its answer").fill("$6")
        dee.sees("gives another answer")
        dee.press("Save question")
        dee.sees("Not saved")
        dee.page.reload()
        dee.press("Start")
        expect(dee.box("Question")).to_have_value(KITE)
        dee.box("Its answer").fill("$3")
        dee.box("Its formula").fill("46 - 40")
        dee.sees("not your answer")
        dee.box("Its formula").fill("(46 - 40) / 2")
        dee.sees("Your formula gives your answer")
        dee.press("Save question")
        dee.sees("Two closing questions")
    assert "1 new question" in run("review", "merge", "out").stdout
    assert "(46 - 40) / 2" in run("show", "items/written").stdout


@pytest.mark.parametrize(("device", "scheme"), [(PHONE, "dark"), (LAPTOP, "light"), (ZOOMED, "light")])
def test_every_screen_passes_axe_and_fits_the_width(visit, run, tmp_path, device, scheme):
    if "ITEMFORGE_AXE" not in os.environ:
        pytest.skip("Set ITEMFORGE_AXE, as .ci/run does.")
    axe = Path(os.environ["ITEMFORGE_AXE"]).read_text()

    def check(tab, words):
        tab.sees(words)
        found = tab.page.evaluate("axe.run()")
        assert found["passes"]
        assert [(one["id"], [node["html"] for node in one["nodes"]]) for one in found["violations"]] == [], words
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"], words

    items = [simple(1, question="Long" * 60, options=("2", "101")), simple(2)]
    (packet,) = Study(tmp_path / "study", items).assign("ann", per_item=1)
    ann = visit(as_file(packet), device, before=axe, color_scheme=scheme)
    check(ann, "Welcome")
    ann.press("Start")
    for number in (1, 2):
        ann.sees(f"Question {number} of 2")
        ann.press("Sure")
        check(ann, "Give an answer first")
        ann.tick("It cannot be answered")
        ann.press("Sure")
        check(ann, "Answer locked")
        ann.press("Suggest an edit")
        check(ann, "Change the wording")
        ann.press("Back")
        ann.press("Accept")
    check(ann, "Two closing questions")
    ann.box("this study is about").fill("Sums")
    ann.press("None", "radio")
    ann.press("Finish")
    check(ann, "Thank you")
    ann.press("Menu")
    check(ann, "Read the instructions again")
    with Server(writing_packet(run, tmp_path), 1) as server:
        dee = visit(server.links["dee"], device, before=axe, color_scheme=scheme)
        dee.press("Start")
        dee.box("Question").fill(KITE)
        dee.box("Its answer").fill("$6")
        check(dee, "gives another answer")
