"""The end of a packet: two closing questions, then which file to send back."""

from typing import cast

from textual.content import Content

from itemforge.authoring.review.session import Session
from itemforge.authoring.review.wording import FAMILIARITY_LABELS, FAMILIARITY_QUESTION, PURPOSE_QUESTION
from itemforge.authoring.review_log.events import Familiarity
from itemforge.errors import ItemforgeError
from itemforge.tui.base import BaseApp
from itemforge.tui.dialogs import Ask, Choice, Notice
from itemforge.tui.widgets import plain

_BESIDE = "in the same folder as the file that you were sent"  # the folder's name may tell what the study is about


def close_packet(app: BaseApp, session: Session, *, send_back: bool) -> None:
    """Each step can be left with Esc, which returns to the questions."""

    def ask_familiarity(purpose: str | None) -> None:
        if purpose is not None:
            amounts = [Choice(str(n), label, name) for n, (name, label) in enumerate(FAMILIARITY_LABELS.items(), 1)]
            notice = Notice("Closing question 2 of 2", [FAMILIARITY_QUESTION], amounts, on_escape="")
            app.push_screen(notice, lambda familiar: record(purpose, familiar))

    def record(purpose: str, familiar: str | None) -> None:
        if not familiar:
            return
        try:
            session.finish(purpose, cast(Familiarity, familiar))
        except ItemforgeError as error:
            retry = Notice("Not saved", [str(error)], [Choice("Enter", "Try again", "again")])
            app.push_screen(retry, lambda _: record(purpose, familiar))
        else:
            app.unsaved.drop("purpose")
            thank()

    def thank() -> None:
        keys = [Choice("Q", "Close", "close"), Choice("B", "Go back", "back")]
        notice = Notice("Finished. Thank you!", _last_words(session, send_back), keys, on_escape="back")
        app.push_screen(notice, lambda result: app.exit() if result == "close" else None)

    if session.debriefed:
        thank()
    else:
        app.push_screen(Ask("Closing question 1 of 2", PURPOSE_QUESTION, "purpose", required=True), ask_familiarity)


def send_back_words(session: Session) -> str:
    if not session.log.exists():
        return "There is nothing to send yet. Run the same command to carry on."
    file = f"{session.log.name}, which is {_BESIDE}"
    if session.debriefed:
        return f"Thank you. Send your supervisor {file}."
    return f"Your work is saved. Run the same command to carry on.\nAt the end, send back {file}."


def _last_words(session: Session, send_back: bool) -> list[str | Content]:
    left = session.total - session.done
    saved = "Everything is saved." + (f" You left {left:,} without a verdict, and can come back." if left else "")
    if not send_back:
        return [saved, "There is nothing to send. Tell your supervisor that you have finished."]
    return [
        f"{saved} Please email this file to your supervisor:",
        plain(f"    {session.log.name}", "bold $accent"),
        f"It is {_BESIDE}.",
    ]
