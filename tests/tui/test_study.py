"""A whole study by key presses, with every screen that an assistant sees scanned for leaks."""

import asyncio
import json
import re

from itemforge.authoring.review.session import Session
from itemforge.tui.adjudicate import AdjudicateApp
from itemforge.tui.review import ReviewApp
from tests.review.study import Study, generated
from tests.review.test_assign import TELLING
from tests.tui.driving import drive


def review(study, packet, objections):
    session = Session.open(packet)

    async def script(user):
        await user.press("enter")
        for keys in (["f1"], ["i"], ["enter"], ["escape"], ["enter"]):
            await user.press(*keys)
        for _ in range(session.total):
            item, options = study.item_of(session), session.question.options
            if item is None:
                await asyncio.sleep(0.3)  # a letter straight after A would make a word, and undo that verdict
                await user.press(*([] if options else ["enter"]), "x", "g")
            elif options:
                await user.press(str(options.index(item.lure.text) + 1), "f")
            elif item.family == "illusion":
                await user.press("enter", "u", "s")
            else:
                await user.press(*item.key.text, "enter", "s")
            assert "Answer locked" in user.text
            for keys in objections.get(item.family, [["a"]]) if item else [["2", "r"]]:
                await user.press(*keys)
        await user.until("study is about")
        await user.press(*"Sums", "enter")
        await user.press("1")
        assert session.log.name in user.text
        await user.press("q")

    app = ReviewApp(session)
    shown = [*drive(app, script).seen, app.title, app.parting_words(), session.log.name]
    own_words = {
        word for one in session.packet.questions for word in re.findall(r"\w+", f"{one.question}{one.options}")
    }
    items = study.items
    for text in shown:
        text = text.replace(str(study.root), "")
        assert not {found[0] for found in TELLING.finditer(text)} - own_words, text
        assert not any(item.id in text or item.story in text for item in items)
    assert not any(item.key.text in text for item in items if item.family == "illusion" for text in shown)
    return session.log


def test_assign_review_merge_adjudicate_export(run, tmp_path):
    study = Study(tmp_path, [generated(family, 1)[0] for family in ("crt1", "crt2", "crt3", "sunk-cost", "illusion")])
    run("review", "assign", "items", "--reviewers", "ann,ben", "--checks", "1", "-o", "out")
    suggest = [["e"], [*"Now: ", "enter"]]
    ann = review(study, tmp_path / "out" / "ann.json", {"crt1": [["1", "r"]], "crt2": [["5", "r"]]})
    ben = review(study, tmp_path / "out" / "ben.json", {"crt2": [["r", "4", "r"]], "crt3": suggest})
    run("review", "merge", ben, ann)
    assert study.statuses() == ["disputed", "rejected", "disputed", "accepted", "accepted"]
    assert [(one.checks_caught, one.purpose_guesses) for one in study.summary().screeners] == [(1, ["Sums"])] * 2

    async def adjudicate(user):
        assert "2 items" in user.text
        assert "proved" not in user.text
        await user.press("enter")
        await user.press(*study.items[0].key.text, "enter")
        assert all(part in user.text for part in ("proved", "Working", "rejects (unclear)", "Reviewer 2 accepts"))
        await user.press("a")
        await user.press(*"Clear", "enter")
        await user.press("k")
        assert "{+Now: +}" in user.text
        await user.press("s")
        await user.until("No findings")
        await user.press("ctrl+s")
        assert "No item is listed" in user.text

    seen = drive(app := AdjudicateApp(study.adjudication()), adjudicate, (140, 40)).seen
    assert "in need of fresh solvers: 1 item" in app.parting_words()
    assert not re.search(r"\b(ann|ben)\b", "".join(seen))
    assert study.items[2].question.startswith("Now: ")
    assert study.statuses() == ["accepted", "rejected", "unreviewed", "accepted", "accepted"]
    assert [(one.unblindings, one.solved_first) for one in study.summary().supervisors] == [(2, 1)]
    rows = run("export", "items", "--accepted-only", "-o", "-").stdout.splitlines()
    assert [json.loads(row)["family"] for row in rows] == ["crt1", "sunk-cost", "illusion"]
