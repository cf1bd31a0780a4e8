"""Draws docs/images/review*.svg from a scripted study. From the root: python -m tools.review_screenshots"""

import re
import tempfile
from pathlib import Path
from random import Random

from itemforge.authoring.review.session import Session
from itemforge.authoring.review_log.events import Suggestion
from itemforge.authoring.writing.recipes import get_recipe
from itemforge.authoring.writing.writer import open_writer
from itemforge.tui.adjudicate import AdjudicateApp
from itemforge.tui.review import ReviewApp
from itemforge.tui.write import WriteApp
from tests.review.study import Study, generated, simple
from tests.tui.driving import drive

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def save(user, name):
    # Without the links to a remote font, so that viewing the docs asks nothing of another host.
    svg = re.sub(r"@font-face \{[^}]*\}", "", user.app.export_screenshot(simplify=True))
    (IMAGES / f"{name}.svg").write_text(svg.replace("Fira Code,", "Fira Code, Menlo, Consolas, DejaVu Sans Mono,"))


def reviewing(root):
    """Assistants see these pictures, so the question is a plain one."""
    text = "A ferry leaves the harbour at 9:40, and the crossing takes 35 minutes. At what time does it arive?"
    study = Study(root, [simple(n, question=text, options=("10:05", "10:15", "10:25")) for n in range(48)])
    session = Session.open(study.assign("ann", "ben", random=Random(1))[0])
    for _ in range(17):
        session.lock("10:15", "sure", seconds=25)
        session.judge("accept")

    async def script(user):
        await user.press("enter")
        await user.press(str(session.question.options.index("10:15") + 1))
        save(user, "review-answer")
        await user.press("s", "5")
        save(user, "review-verdict")

    drive(ReviewApp(session), script)


def adjudicating(root):
    study = Study(root, [item for family in ("crt1", "crt2", "crt3", "illusion") for item in generated(family, 2)])
    ann, ben = study.assign("ann", "ben")
    study.fill(ann, answer="lure")
    session = Session.open(ben)
    while session.done < session.total:
        item = study.item_of(session)
        session.lock(item.key.text, "sure")
        wording = Suggestion(item.question.replace("One of each costs", "Together, the two cost"))
        session.judge("edit", ["unclear"], "I had to read it twice.", wording)
    study.merge(session.log)

    async def script(user):
        await user.press("enter")
        await user.press(*study.items[0].key.text, "enter")
        save(user, "review-adjudicate")

    drive(AdjudicateApp(study.adjudication()), script, (120, 26))


def writing(root):
    async def script(user):
        user.app.focused.insert(
            "A kite and its reel cost $46 together. The kite costs $40 more than the reel. How much is the reel?"
        )
        await user.press("enter", "$", "3")
        await user.until("Your answer agrees")
        save(user, "review-write")

    drive(WriteApp(open_writer(root, "dee"), get_recipe("two-amounts")), script)


if __name__ == "__main__":
    for draw in (reviewing, adjudicating, writing):
        with tempfile.TemporaryDirectory() as folder:
            draw(Path(folder))
