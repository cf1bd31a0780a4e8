"""Draws docs/images/review* from a scripted study. From the root: python -m tools.review_screenshots"""

import re
import tempfile
from pathlib import Path

from itemforge.authoring.review.assign import Terms, deliver, made_for
from itemforge.authoring.review.packet import INSTRUCTIONS, Question, new_token
from itemforge.authoring.review.session import Session
from itemforge.authoring.review_log.events import Suggestion
from itemforge.authoring.writing.packets import writing_packets
from itemforge.tui.adjudicate import AdjudicateApp
from itemforge.tui.review import ReviewApp
from itemforge.web.page import page_of
from tests.review.study import Study, generated, simple
from tests.tui.driving import drive
from tests.web.browsing import PHONE, Reviewer, Server, chromium

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def save(user, name):
    # Without the links to a remote font, so that viewing the docs asks nothing of another host.
    svg = re.sub(r"@font-face \{[^}]*\}", "", user.app.export_screenshot(simplify=True))
    (IMAGES / f"{name}.svg").write_text(svg.replace("Fira Code,", "Fira Code, Menlo, Consolas, DejaVu Sans Mono,"))


def photograph(tab, name):
    tab.page.mouse.move(0, 0)
    tab.page.screenshot(path=IMAGES / f"{name}.png")


def plain_packet(options):
    """Assistants see these pictures, so the question is a plain one."""
    text = "A ferry leaves the harbour at 9:40, and the crossing takes 35 minutes. At what time does it arive?"
    questions = tuple(Question(new_token(), text, options) for _ in range(48))
    return made_for("Ann", Terms(INSTRUCTIONS), {}, salt=new_token(), questions=questions).packet


def in_the_terminal(root):
    session = Session(plain_packet(("10:05", "10:15", "10:25")), root / "answers.jsonl")
    for _ in range(17):
        session.lock("10:15", "sure", seconds=25)
        session.judge("accept")

    async def script(user):
        await user.press("enter")
        await user.press(str(session.question.options.index("10:15") + 1))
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


def in_the_browser(root):
    page = root / "Ann.html"
    page.write_bytes(page_of(plain_packet(())))
    with chromium() as browser:
        for name, device, scheme in (
            ("laptop", {"viewport": {"width": 900, "height": 700}}, "light"),
            ("phone", PHONE, "dark"),
        ):
            context = browser.new_context(**device, color_scheme=scheme, device_scale_factor=1 + (device is PHONE))
            ann = Reviewer(context, page.as_uri())
            ann.press("Start")
            for _ in range(2):
                ann.answer("10:15")
                ann.press("Accept")
            ann.box("Your answer").fill("10:15")
            photograph(ann, f"review-{name}-answer")
            ann.press("Sure")
            ann.tick("Typo")
            ann.box("Note").fill("“arive” should be “arrive”.")
            photograph(ann, f"review-{name}-verdict")


def writing(root):
    study = Study(root, [simple(1)])
    deliver(writing_packets([study.file], ["Dee"], 10), study.workspace, root / "writers")
    with Server(root / "writers", 1) as server, chromium() as browser:
        dee = Reviewer(browser.new_context(viewport={"width": 900, "height": 1080}), server.links["Dee"])
        dee.press("Start")
        dee.box("Question").fill(
            "A kite and its reel cost $46 together. The kite costs $40 more than the reel. How much is the reel?"
        )
        dee.box("Its answer").fill("$3")
        dee.box("Its formula").fill("(46 - 40) / 2")
        dee.sees("Your formula gives your answer")
        photograph(dee, "review-write")


if __name__ == "__main__":
    for draw in (in_the_terminal, adjudicating, in_the_browser, writing):
        with tempfile.TemporaryDirectory() as folder:
            draw(Path(folder))
