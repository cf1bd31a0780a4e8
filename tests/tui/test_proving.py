import asyncio
from pathlib import Path

from itemforge.authoring.review.adjudication import Adjudication
from itemforge.tui.adjudicate import AdjudicateApp
from itemforge.tui.proving import TOO_SOON_TO_HAVE_READ
from tests.generators.test_harder import FENCE, write_family
from tests.generators.test_own_stories import STORY, save
from tests.review.study import Study
from tests.review.test_proving import RIGHT, WRONG, disagreed, rope, status
from tests.tui.driving import drive


def test_one_key_proves_a_reading_but_not_one_that_was_typed_ahead(tmp_path):
    study = Study(tmp_path, [disagreed()])

    async def script(user):
        assert RIGHT not in user.text and WRONG not in user.text
        await user.press("k")
        await user.press("p")
        await user.press(*"rice2", "enter")
        assert all(text in user.text for text in ("A rope is cut", RIGHT, WRONG, "not the key"))
        assert status(study) == "unchecked" and study.adjudication().search("to decide")
        await asyncio.sleep(TOO_SOON_TO_HAVE_READ)
        await user.press("2", "1")
        assert "0 items" in user.text

    drive(AdjudicateApp(study.adjudication()), script)
    assert status(study) == "proved"


def test_a_formula_is_rejected_with_a_reason_and_the_ruling_can_be_withdrawn(tmp_path):
    study = Study(tmp_path, [rope(formula=RIGHT)])

    async def script(user):
        await user.press("k")
        await user.press("f")
        await user.press("0")
        for key, outcome in (("r", "unchecked"), ("w", "checked")):
            await user.press("p")
            await asyncio.sleep(TOO_SOON_TO_HAVE_READ)
            await user.press(key)
            await user.press(*"Misread", "enter")
            assert status(study) == outcome and outcome in user.text

    drive(AdjudicateApp(study.adjudication()), script)


def test_a_story_is_trusted_only_after_both_its_ends_were_on_show(run):
    save(STORY)
    run("generate", "crt-handshakes", "--story", "pen-pals", "-n", 2)
    work = Adjudication(list(Path("items").rglob("*.jsonl")), "sam")

    async def script(user):
        await user.press("k")
        await user.press("p")
        await asyncio.sleep(TOO_SOON_TO_HAVE_READ)
        await user.press("1")
        assert "Read to the end" in user.text and len(work.search("to prove")) == 2
        for _ in range(3):
            await user.press("pagedown")
        await user.press("1")

    seen = "".join(drive(AdjudicateApp(work), script).seen)
    assert all(text in seen for text in ("Each of 5 pupils", "Each of 9 pupils", "9 * (9 - 1) / 2"))
    assert "2 keys proved" in run("validate", "items").output


def test_a_ruling_proves_harder_items_so_their_words_and_formulas_are_on_show(run):
    write_family(FENCE.replace("before * number", "before + number"))
    run("generate", "fence", "-n", 1)
    work = Adjudication(list(Path("items").rglob("*.jsonl")), "sam")

    async def script(user):
        await user.press("k")
        await user.press("p")
        for _ in range(4):
            await user.press("pagedown")

    seen = "".join(drive(AdjudicateApp(work), script).seen)
    shown = ("chains.paint.1.value: before + number", "distractors.2: The timber", "steps 2", "has several thin posts")
    assert all(text in seen for text in shown)
