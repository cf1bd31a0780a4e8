"""The reviewer's app: instructions, the questions, and the closing questions."""

from textual.content import Content

from itemforge.authoring.review.session import Session
from itemforge.authoring.review.unsaved import UnsavedText
from itemforge.tui.base import BlindApp
from itemforge.tui.closing import close_packet, send_back_words
from itemforge.tui.dialogs import Choice, Notice
from itemforge.tui.question import QuestionScreen
from itemforge.tui.stray_keys import StrayKeys
from itemforge.tui.widgets import plain

_HELP = {
    "Answer": "Type it and press Enter, or press its number.",
    "U X M B": "Tick a remark about the question, if one applies.",
    "G F S": "Say how sure you are. This locks your answer for good.",
    "A R E": "Accept, reject, or suggest an edit.",
    "1 to 6, N": "Tick what is wrong, or add a note, before A, R or E.",
    "← →": "Go back, or skip. Skipped questions return at the end.",
    "Ctrl+Z": "Take back your last verdict.",
    "Page Down": "Scroll a long question. So does the mouse wheel.",
    "Esc": "Pause or close. Nothing that you have typed is lost.",
}
_CARRY_ON = Choice("Enter", "Carry on", "on")


class ReviewApp(BlindApp):
    TITLE = "Question review"

    def __init__(self, session: Session, *, send_back: bool = True) -> None:
        super().__init__(UnsavedText(session.log))
        self.stray_keys = StrayKeys(self)
        self.session = session
        self._send_back = send_back
        self._questions: QuestionScreen | None = None

    def on_mount(self) -> None:
        session = self.session
        greeting = f"Welcome back, {session.by.name}" if session.progress.last else f"Welcome, {session.by.name}"
        state = f"You have done {session.done:,} of {session.total:,}." if session.progress.last else ""
        saving = f"{state} Your work is saved as you go, so you can stop at any time.".strip()
        keys = [Choice("Enter", "Carry on" if state else "Start", "start"), Choice("Q", "Close", "close")]
        self.push_screen(Notice(greeting, [*session.packet.instructions, saving], keys), self._start)

    def parting_words(self) -> str:
        if self._send_back:
            return send_back_words(self.session)
        if self.session.done == self.session.total:
            return "Everything is saved. Thank you."
        return f"Saved: {self.session.done:,} of {self.session.total:,} done. Run the same command to carry on."

    def on_question_screen_finished(self) -> None:
        close_packet(self, self.session, send_back=self._send_back)

    def action_help(self) -> None:
        rows = (Content.assemble(plain(f"{keys:<11}", "bold $primary"), text) for keys, text in _HELP.items())
        paragraphs: list[str | Content] = [
            Content("\n").join(rows),
            "You can also click anything that has a coloured label.",
        ]
        keys = [_CARRY_ON, Choice("I", "Read the instructions again", "instructions")]
        self._interrupt(Notice("Help", paragraphs, keys, on_escape="on"))

    def action_pause(self) -> None:
        saved = "Your work is saved. If you close, the same command brings you back here."
        keys = [_CARRY_ON, Choice("Q", "Close for now", "close"), Choice("F", "Finish early", "finish")]
        self._interrupt(Notice("Paused", [saved], keys, on_escape="on"))

    async def _start(self, result: str | None) -> None:
        if result == "close":
            self.exit()
            return
        self._questions = QuestionScreen(self.session)
        await self.push_screen(self._questions)
        if self.session.done == self.session.total:
            self.on_question_screen_finished()

    def _interrupt(self, notice: Notice) -> None:
        restart = self._questions.stop_clock() if self._questions else None

        def resume(result: str | None) -> None:
            if restart:
                restart(result)
            if result == "close":
                self.exit()
            elif result == "finish":
                self.on_question_screen_finished()
            elif result == "instructions":
                self._interrupt(Notice("Instructions", self.session.packet.instructions, [_CARRY_ON], on_escape="on"))

        self.push_screen(notice, resume)
