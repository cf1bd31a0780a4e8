from itemforge.authoring.review.session import Session
from itemforge.authoring.writing.writer import open_writer
from itemforge.tui.adjudicate import AdjudicateApp
from itemforge.tui.write import WriteApp
from tests.review.study import Study, generated, simple
from tests.review.test_assign import TELLING
from tests.review.test_writing import KITE
from tests.tui.driving import drive


def test_search_filter_and_live_validation(tmp_path):
    study = Study(tmp_path, [simple(1), *generated("crt3", 1)])

    async def script(user):
        await user.press("f")
        await user.press("0")
        assert "2 items" in user.text
        await user.press("/", *"crt3", "enter")
        assert "1 item " in user.text
        await user.press("k")
        await user.press("e")
        await user.until("The key is proved")
        await user.click("#key")
        await user.press("home")
        await user.press("9")
        await user.until("wrong-key")
        await user.click("#reason")
        await user.press("x", "ctrl+s")
        assert "Not saved" in user.text

    before = study.items
    drive(AdjudicateApp(study.adjudication()), script)
    assert study.items == before


def test_a_writer_is_checked_as_they_type_and_told_what_to_send_back(run, tmp_path):
    Study(tmp_path, [simple(1)])
    run("review", "assign", "items", "--reviewers", "dee", "--write", "1", "-o", "out")
    packet = tmp_path / "out" / "dee.json"

    async def script(user):
        await user.press("1")
        user.app.focused.insert(KITE)
        await user.press("enter", "6")
        await user.until("gives another answer")
        await user.press("ctrl+s")
        assert "Not saved" in user.text
        await user.press("backspace")
        await user.press("3")
        await user.until("Your answer agrees")
        await user.press("enter", *"6/2")
        await user.until("The formula has 6")
        await user.press("ctrl+s")
        assert "1 of 1 written" in user.text
        await user.press("f")
        await user.press("?", "enter")
        await user.press("2")
        assert Session.open(packet).log.name in user.text

    for text in drive(WriteApp(open_writer(packet, None)), script).seen:
        # An example may be about a bunch of keys, so its own words are left out.
        lines = [text.split("Example:")[0], *text.split("Question  ")[1:]]
        assert not TELLING.search("\n".join(lines).replace(str(tmp_path), "")), text
    (draft,) = Session.open(packet).progress.drafts
    assert draft.fields == {"question": KITE, "answer": "3", "formula": "6/2"}
