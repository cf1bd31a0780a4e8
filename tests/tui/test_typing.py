"""Nothing that a person types is lost, and no stray key judges."""

import asyncio

import pytest

from itemforge.authoring.review.recipes import get_recipe
from itemforge.authoring.review.session import Session
from itemforge.authoring.writing.writer import open_writer
from itemforge.tui import stray_keys
from itemforge.tui.adjudicate import AdjudicateApp
from itemforge.tui.review import ReviewApp
from itemforge.tui.write import WriteApp
from tests.review.study import Study, simple
from tests.tui.driving import drive


@pytest.fixture
def study(tmp_path):
    return Study(tmp_path / "crt-study", [simple(n) for n in range(3)])


@pytest.fixture
def packet(study):
    return study.assign("ann", "ben")[0]


def sit(packet, *steps):
    """One sitting. A step is a list of keys, or a text to paste. Returns the session as stored, and the driver."""

    async def script(user):
        await user.press("enter")
        for step in steps:
            await (user.paste(step) if isinstance(step, str) else user.press(*step))

    user = drive(ReviewApp(Session.open(packet)), script)
    return Session.open(packet), user


LOCK = ["7", "enter", "s"]


def test_notes_survive_skip_back_and_undo_and_reach_the_supervisor(study, packet):
    session, user = sit(
        packet,
        *(LOCK, ["n", *"Odd", "enter"], ["right"]),
        *(LOCK, ["5", "n"], "Two\nlines", ["enter"], ["e"], [*"So: ", "enter"]),
        *(["left"], ["n", "!", "escape"], ["right"]),
        *(["ctrl+z"], ["e"]),
    )
    assert "So: What" in user.seen[-1]
    first, second, _ = (question.token for question in session.packet.questions)
    assert session.progress.notes == {first: "Odd", second: "Two\nlines!"}
    assert session.progress.undone[second].note == "Two\nlines!"
    session, _ = sit(packet, ["r"])
    assert (session.progress.verdicts[second].reasons, session.progress.verdicts[second].note) == (
        ("typo",),
        "Two\nlines!",
    )
    study.merge(session.log)
    work = study.adjudication()
    assert ["Odd"] in map(work.notes_without_verdict, work.search("to decide"))


def test_an_unlocked_answer_and_a_half_typed_rewording_survive_ctrl_c(packet):
    _, user = sit(packet, "4.50\nfrancs", ["enter"], ["right"], LOCK, ["e"], [*"So: ", "ctrl+c"])
    assert user.app.unsaved
    session, user = sit(packet, ["e"], ["enter"], ["left"], ["left"], ["enter", "s"])
    assert [solve.answer for solve in session.progress.solves.values()] == ["7", "4.50 francs"]
    assert next(iter(session.progress.verdicts.values())).suggestion.question.startswith("So: What")


@pytest.mark.parametrize("more", [" francs", "francs", "sacks", "seconds", "/2"])
def test_typing_on_after_enter_goes_on_with_the_answer(packet, more):
    session, user = sit(packet, [*"4.50", "enter", *more])
    assert (session.progress.events, f"4.50{more}" in user.seen[-1]) == ([], True)


@pytest.mark.parametrize("pause", [0, 0.05])
def test_a_note_typed_without_n_judges_nothing(packet, pause, monkeypatch):
    monkeypatch.setattr(stray_keys, "_TOO_SOON_TO_HAVE_READ", 30)  # however busy the machine is

    async def script(user):
        await user.press("enter")
        await user.press(*LOCK)
        await user.press("a", *"" if pause else "m")
        await asyncio.sleep(pause)
        await user.press(*"m" if pause else "", *"biguous", "enter")

    drive(ReviewApp(session := Session.open(packet)), script)
    assert (session.done, session.position, session.note) == (0, 0, "ambiguous")


@pytest.mark.parametrize("word", ["rope", "apple", "a rope", "kite", "queen", "bear", "r2"])
def test_a_word_typed_on_the_supervisors_list_is_searched_for_and_rules_on_nothing(study, word):
    work = study.adjudication()
    work.unblind(study.items[0])

    async def script(user):
        await user.press("f")
        await user.press("0")
        await user.press(*word, "enter")
        assert user.app.screen.query_one("#search").value == word

    drive(AdjudicateApp(work), script)
    assert len(study.adjudication().records.supervisor_log) == 1


def test_backspaces_and_arrows_in_a_burst_of_letters_keep_their_order(packet):
    slips = [*"xy", "backspace", "backspace", *"13", "left", "2"]
    session, _ = sit(packet, [*slips, "enter"], ["s"], ["n"], [*slips, "enter"], ["a"])
    assert [solve.answer for solve in session.progress.solves.values()] == ["123"]
    assert [verdict.note for verdict in session.progress.verdicts.values()] == ["123"]


def test_ctrl_z_in_a_typed_answer_leaves_the_last_verdict_alone(packet):
    session, user = sit(packet, [*LOCK, "a"], [*"12", "ctrl+z"])
    assert (session.done, "Question 2 of 3" in user.seen[-1]) == (1, True)


def test_a_second_window_cannot_judge_on_the_strength_of_another_answer(packet):
    other = Session.open(packet)

    async def script(user):
        await user.press("enter")
        other.lock("1", "sure")
        await user.press("2", "enter", "g", "a")
        assert "you had typed: 2" in user.text
        await user.press("enter")
        assert "Answer locked: 1" in user.text

    drive(ReviewApp(Session.open(packet)), script)
    assert Session.open(packet).progress.events == other.progress.events


def test_the_last_screen_does_not_name_the_folder(packet):
    session, user = sit(packet, ["escape"], ["f"], [*"Sums", "enter"], ["1"])
    said = user.seen[-1] + user.app.parting_words()
    assert (said.count(session.log.name), "crt-study" in said) == (2, False)


def test_a_writers_draft_survives_ctrl_c(study):
    def app():
        return WriteApp(open_writer(study.root, "dee"), get_recipe("growth"))

    drive(app(), lambda user: user.press(*"Moss doubles", "ctrl+c"))
    assert "Moss doubles" in drive(app(), lambda user: user.press()).seen[-1]


def test_a_supervisors_edit_survives_ctrl_c_until_it_is_discarded(study):
    def sitting(*steps):
        async def script(user):
            for keys in (["f"], ["0"], ["k"], ["e"], *steps):
                await user.press(*keys)

        return drive(AdjudicateApp(study.adjudication()), script).seen

    sitting([*"So: ", "ctrl+c"])
    *_, resumed, _, _, afresh = sitting(["escape"], ["d"], ["e"])
    assert ("So: What" in resumed, "So: " in afresh) == (True, False)
