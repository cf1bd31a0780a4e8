import pytest

from itemforge.authoring.review.session import Session
from itemforge.authoring.review_log.events import Suggestion
from itemforge.bank.item import Answer
from itemforge.errors import ItemforgeError
from itemforge.tui.adjudicate import AdjudicateApp
from itemforge.tui.review import ReviewApp
from tests.review.study import Study, simple
from tests.tui.driving import drive


@pytest.fixture
def packet(tmp_path):
    return Study(tmp_path, [simple(n) for n in range(5)]).assign("ann", "ben")[0]


def test_skip_back_undo_and_resume(packet):
    session = Session.open(packet)

    async def script(user):
        await user.press("enter")
        await user.press("right")
        assert "Question 2 of 5" in user.text
        await user.press(*"as 7", "enter", "S", "A")  # letters are text while typing, and Caps Lock does no harm
        assert "1 of 5 done" in user.text
        await user.press("left")
        assert "You accepted it" in user.text
        await user.press("right", "ctrl+z")
        assert all(part in user.text for part in ("Question 2 of 5", "0 of 5 done", "locked: as 7"))
        await user.press("r")
        assert "Tick a reason" in user.text
        await user.press("n")
        await user.press(*"Odd", "enter")
        await user.press("3", "r", *"1", "enter", "g", "a", *"2", "enter", "g", "a")
        assert "about 1 min left" in user.text

    drive(ReviewApp(session), script)
    resumed = Session.open(packet)
    verdict = next(iter(resumed.progress.verdicts.values()))
    assert (verdict.decision, verdict.reasons, verdict.note) == ("reject", ("several-answers",), "Odd")
    assert [solve.answer for solve in resumed.progress.solves.values()] == ["as 7", "1", "2"]
    assert "Welcome back" in drive(ReviewApp(resumed), lambda user: user.press("enter")).seen[0]
    assert resumed.position == 4


@pytest.mark.parametrize("size", [(80, 24), (200, 60)])
def test_the_mouse_alone_is_enough_and_a_long_question_hides_no_control(tmp_path, size):
    item = simple(1, question="Word " * 900, options=("2", "101"))
    session = Session.open(Study(tmp_path, [item]).assign("ann", "ben")[0])

    async def script(user):
        await user.click("#choose-start")
        assert ("Page Down shows more" in user.text) == ("○ 101" not in user.text)
        await user.press(*["pagedown"] * 6)
        await user.click("#option-2")
        for words in ("is untrue", "Fairly sure", "Typo", "Reject"):
            await user.click_on(words)
        await user.until("study is about")

    drive(ReviewApp(session), script, size)
    solve = session.solve
    assert (solve.answer, solve.remarks, solve.confidence) == (session.question.options[1], ("untrue",), "fairly-sure")
    assert session.verdict.reasons == ("typo",)


def test_markup_and_escape_codes_show_as_text(tmp_path):
    odd, spelled = "[b]x[/nope] [@click=app.quit]$y \x1b[2J\x1b]0;t\x07", r"[b]x[/nope] [@click=app.quit]$y \x1b[2J"
    item = simple(1, id="[/i]\x1b[1m", question=f"Q {odd}", options=(f"O {odd}", "2"), key=Answer("2"), lure=None)
    study = Study(tmp_path, [item])
    ann, ben = study.assign("ann", "ben")
    session = Session.open(ann)

    async def review(user):
        await user.press("enter")
        assert f"Q {spelled}" in user.text
        assert f"O {spelled}" in user.text
        await user.press(str(session.question.options.index(f"O {odd}") + 1), "s", "e")
        assert user.text.count(f"Q {spelled}") >= 1

    async def adjudicate(user):
        await user.press("k")
        assert f"Note      {spelled}" in user.text
        await user.press("e")
        await user.until("unproved")

    seen = drive(ReviewApp(session), review).seen
    study.fill(ben, "edit", note=odd, suggestion=Suggestion(odd, ("[/]", "[/]")))
    seen += drive(AdjudicateApp(study.adjudication()), adjudicate, (140, 40)).seen
    assert not any(code in text for text in seen for code in "\x1b\x07")


def test_a_full_disk_is_said_and_the_question_stays(packet):
    session = Session.open(packet)
    session.log.mkdir()

    async def script(user):
        await user.press("enter")
        await user.press("1", "enter", "s")
        assert "Not saved" in user.text
        session.log.rmdir()
        await user.press("enter")
        await user.press("s")
        assert "locked: 1" in user.text

    drive(ReviewApp(session), script)


def test_a_crash_shows_no_traceback(packet, monkeypatch, capsys):
    app = ReviewApp(Session.open(packet))
    monkeypatch.setattr(app, "run", lambda: ReviewApp.run(app, headless=True))
    app.session.progress = None
    with pytest.raises(ItemforgeError, match="stopped unexpectedly"):
        app.work()
    assert capsys.readouterr() == ("", "")


def test_without_a_terminal_it_says_so(run, packet):
    assert "needs a terminal" in run("review", "open", packet, status=2).stderr


def test_options_that_are_named_by_letter_show_their_letters(tmp_path):
    item = simple(1, options=("Two", "2", "Both A and B"))
    session = Session.open(Study(tmp_path, [item]).assign("ann", "ben")[0])
    seen = drive(ReviewApp(session), lambda user: user.press("enter")).seen[-1]
    assert f"1  ○ (A) {session.question.options[0]}" in seen and "3  ○ (C) Both A and B" in seen


@pytest.mark.parametrize("answer", ["4.20", "$4", "cats"])
def test_an_answer_typed_after_a_stray_enter_is_not_lost(packet, answer):
    session = Session.open(packet)

    async def script(user):
        await user.press("enter")
        await user.press("enter", *answer, "enter", "s")

    drive(ReviewApp(session), script)
    assert (session.solve.answer, session.solve.remarks) == (answer, ())
