"""The screen on which a reviewer solves and judges one question after another."""

from collections.abc import Callable
from time import monotonic
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup
from textual.message import Message
from textual.screen import Screen

from itemforge.authoring.review.session import NotSaved, Session
from itemforge.authoring.review_log.events import REASONS, Confidence, Decision, Remark, Suggestion
from itemforge.errors import ItemforgeError
from itemforge.tui.dialogs import Ask, Choice, Notice, told
from itemforge.tui.question_view import CONFIDENCES, REMARKS, QuestionView, UnsavedEntries, progress_text
from itemforge.tui.suggest import Suggest
from itemforge.tui.widgets import Key, Line, caught_up, hotkey, plain

_ROWS_BESIDE_CARD = 10
_ANSWERING_KEYS = {" ", "?", *(cap for cap, _ in (*REMARKS.values(), *CONFIDENCES.values()))}
_LONGEST_LOOK = 600  # seconds; beyond this the reviewer has walked away


class QuestionScreen(Screen[None]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        *(hotkey(str(n), f"digit({n})") for n in range(1, 10)),
        *(hotkey(cap.lower(), f"remark({name!r})") for name, (cap, _) in REMARKS.items()),
        *(hotkey(cap.lower(), f"lock({name!r})") for name, (cap, _) in CONFIDENCES.items()),
        *(hotkey(action[0], action) for action in ("accept", "reject", "edit", "note")),
        hotkey("enter,tab", "enter"),
        hotkey("left", "arrow(-1)"),
        hotkey("right", "arrow(1)"),
        hotkey("up", "move(-1)"),
        hotkey("down", "move(1)"),
        hotkey("pageup", "page(-1)"),
        hotkey("pagedown", "page(1)"),
        hotkey("ctrl+z", "undo"),
        hotkey("f1,question_mark", "app.help"),
        hotkey("escape", "app.pause"),
    ]

    class Finished(Message):
        """No question is left, or the reviewer chose to leave the rest."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._view = QuestionView(session)
        self._progress = Line(id="progress")
        self._form = UnsavedEntries()
        self._since = monotonic()
        self._rejecting = False

    def compose(self) -> ComposeResult:
        yield HorizontalGroup(Line(self.app.title, id="title"), self._progress, classes="bar top")
        yield self._view
        with HorizontalGroup(classes="bar bottom"):
            yield Key("←", "Back", "back", id="back")
            yield Key("→", "Skip", "skip", id="skip")
            yield Key("Ctrl+Z", "Undo verdict", "undo", id="undo")
            yield Key("F1", "Help", "app.help", id="help")
            yield Key("Esc", "Pause", "app.pause", id="pause")

    def on_mount(self) -> None:
        self._new_question()

    def on_resize(self, event: events.Resize) -> None:
        roomy = event.size.height >= 34
        self.set_class(roomy, "roomy")
        self._view.card.styles.max_height = max(4, event.size.height - _ROWS_BESIDE_CARD - 8 * roomy)

    def on_descendant_focus(self) -> None:
        if self.focused is self._view.input and not self._form.typing:  # by a click
            self._type(True)

    def type_into_answer(self, character: str) -> bool:
        """After a stray Enter the box has lost the focus. A key with no other meaning takes the typing up again."""
        session = self._session
        if self._form.typing or session.solve or session.question.options or character.upper() in _ANSWERING_KEYS:
            return False
        self._type(True)
        self._view.input.insert_text_at_cursor(character)
        return True

    def stop_clock(self) -> Callable[[object], None]:
        """Time on a question leaves out breaks. Call the result when one ends."""
        stopped = monotonic()

        def restart(_: object) -> None:
            self._since += monotonic() - stopped

        return restart

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "arrow":  # within typed text the arrows move the cursor
            return not (self._form.typing and self._view.input.value)
        if action in ("remark", "lock"):
            return not self._session.solve
        return bool(self._session.solve) or action not in ("accept", "reject", "edit", "note", "reason")

    async def action_enter(self) -> None:
        await caught_up(self.focused)
        if self._session.solve and self._rejecting:
            self.action_reject()
        elif not self._session.solve and not self._session.question.options:
            self._type(not self._form.typing)

    def action_digit(self, number: int) -> None:
        if self._session.solve:
            self.action_reason(number)
        elif number <= len(self._session.question.options):
            self._form.choice = None if self._form.choice == number - 1 else number - 1
            self._view.draw(self._form)

    def action_move(self, step: int) -> None:
        count, choice = len(self._session.question.options), self._form.choice
        if count and not self._session.solve:
            self._form.choice = (min(step, 0) if choice is None else choice + step) % count
            self._view.draw(self._form)
            self._view.options[self._form.choice].scroll_visible()
        else:
            self._view.card.scroll_relative(y=step, animate=False, immediate=True)

    def action_page(self, step: int) -> None:
        self._view.card.turn_page(step)

    def action_remark(self, name: Remark) -> None:
        self._form.remarks ^= {name}
        self._type(False)

    def action_lock(self, confidence: Confidence) -> None:
        form, options = self._form, self._session.question.options
        answer = self._view.input.value.strip() if form.choice is None else options[form.choice]
        if self._saved(lambda seconds: self._session.lock(answer, confidence, form.remarks, seconds)):
            self._type(False)

    def action_reason(self, number: int) -> None:
        if number <= len(REASONS):
            self._form.reasons ^= {REASONS[number - 1]}
            self._view.draw(self._form, plain("Press R again to reject it.", "$accent") if self._rejecting else "")

    def action_note(self) -> None:
        def keep(note: str | None) -> None:
            self._form.note = self._form.note if note is None else note
            self._view.draw(self._form)

        self.app.push_screen(Ask("Note", "This is saved with your verdict on the question.", self._form.note), keep)

    def action_accept(self) -> None:
        self._judge("accept")

    def action_reject(self) -> None:
        self._rejecting = True
        self._judge("reject")

    def action_edit(self) -> None:
        question, verdict = self._session.question, self._session.verdict
        original = Suggestion(question.question, question.options)
        editor = Suggest(original, (verdict and verdict.suggestion) or original)
        self.app.push_screen(editor, lambda suggestion: self._judge("edit", suggestion) if suggestion else None)

    def action_arrow(self, step: int) -> None:
        (self.action_skip if step > 0 else self.action_back)()

    def action_back(self) -> None:
        self._new_question("" if self._session.back() else "This is the first question.")

    def action_skip(self) -> None:
        session, before = self._session, self._session.position
        if not self._saved(session.skip):
            return
        self._new_question("These are the ones that you skipped." if session.position < before else "")
        if session.done == session.total and session.position == before:
            self.post_message(self.Finished())
        elif session.position == before:
            keys = [Choice("Enter", "Stay", "stay"), Choice("F", "Finish without it", "finish")]
            notice = Notice("Last one", ["This is the only question left."], keys, on_escape="stay")
            self.app.push_screen(notice, self._finish_if_chosen)

    def action_undo(self) -> None:
        if not self._session.done:
            self._view.draw(self._form, "There is no verdict to undo. A locked answer cannot be changed.")
        elif self._saved(lambda _: self._session.undo()):
            self._new_question("Your verdict is undone. Judge this question again.")

    def _finish_if_chosen(self, result: str | None) -> None:
        if result == "finish":
            self.post_message(self.Finished())

    def _judge(self, decision: Decision, suggestion: Suggestion | None = None) -> None:
        form, session = self._form, self._session
        if self._saved(lambda seconds: session.judge(decision, form.reasons, form.note, suggestion, seconds)):
            self._new_question()
            if session.done == session.total:
                self.post_message(self.Finished())

    def _saved(self, action: Callable[[float], object]) -> bool:
        try:
            action(min(_LONGEST_LOOK, max(0, monotonic() - self._since)))
        except ItemforgeError as error:
            if isinstance(error, NotSaved):
                self.app.push_screen(told("Not saved", str(error)))
            else:
                self._view.draw(self._form, str(error))
            return False
        self._since = monotonic()
        return True

    def _new_question(self, message: str = "") -> None:
        session, verdict = self._session, self._session.verdict
        self._form = UnsavedEntries(reasons=set(verdict.reasons), note=verdict.note) if verdict else UnsavedEntries()
        self._since, self._rejecting = monotonic(), False
        self._view.input.value = ""
        self._view.card.scroll_y = 0
        self._progress.show(progress_text(session), layout=False)
        self._type(not session.solve and not session.question.options, message)

    def _type(self, typing: bool, message: str = "") -> None:
        self._form.typing = typing
        self._view.draw(self._form, message)
        self.set_focus(self._view.input if typing else None, scroll_visible=False)
