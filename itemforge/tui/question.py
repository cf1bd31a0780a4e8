"""The screen on which a reviewer solves and judges one question after another."""

from collections.abc import Callable
from time import monotonic
from typing import ClassVar

import msgspec
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup
from textual.message import Message
from textual.screen import Screen

from itemforge.authoring.review.session import ChangedElsewhere, NotSaved, Session
from itemforge.authoring.review_log.events import REASONS, Confidence, Decision, Remark, Suggestion
from itemforge.errors import ItemforgeError
from itemforge.tui.base import unsaved_text
from itemforge.tui.dialogs import Ask, Choice, Notice, message_box
from itemforge.tui.question_view import CONFIDENCES, REMARKS, Entries, QuestionView, progress_text
from itemforge.tui.suggest import Suggest
from itemforge.tui.widgets import Key, Line, caught_up, hotkey, plain

_ROWS_BESIDE_CARD = 10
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
        hotkey("ctrl+z", "undo_key"),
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
        self._form = Entries()
        self._since = monotonic()
        self._rejecting = False
        self._token = ""  # of the question that the form belongs to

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
        if self.focused is self._view.input and not self.is_typing:  # by a click
            self._type(True)

    @property
    def is_typing(self) -> bool:
        return self._view.typing

    @property
    def is_locked(self) -> bool:
        return self._session.solve is not None

    @property
    def has_answer_box(self) -> bool:
        return not self.is_locked and not self._session.question.options

    @property
    def done(self) -> int:
        return self._session.done

    @property
    def is_accept_reversible(self) -> bool:
        """Whether accepting now would neither replace a verdict nor end the packet."""
        return self._session.verdict is None and self._session.done + 1 < self._session.total

    def continues_answer(self, character: str) -> bool:
        """Whether this key, which is no letter, takes up the typing again after a stray Enter."""
        return self.has_answer_box and character not in ("", "?")

    async def take_text(self, text: str) -> None:
        """Put text that was typed outside a box where it belongs: in the answer, or else in the note."""
        if self.has_answer_box:
            self._type(True)
            self._view.input.insert_text_at_cursor(" ".join(text.splitlines()))
        else:
            await self.action_note(f"{self._form.note} {text}".lstrip())

    def typed(self) -> dict[str, str]:
        if not self._token or self._token != self._session.question.token:
            return {}
        self._form.answer = self._view.input.value
        is_recorded = self._form == self._recorded()
        return {self._token: "" if is_recorded else msgspec.json.encode(self._form, order="sorted").decode()}

    def stop_clock(self) -> Callable[[object], None]:
        """Time on a question leaves out breaks. Call the result when one ends."""
        stopped = monotonic()

        def restart(_: object) -> None:
            self._since += monotonic() - stopped

        return restart

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "arrow":  # within typed text the arrows move the cursor
            return not (self.is_typing and self._view.input.value)
        if action in ("remark", "lock"):
            return not self._session.solve
        return bool(self._session.solve) or action not in ("accept", "reject", "edit", "reason")

    async def action_enter(self) -> None:
        await caught_up(self.focused)
        if self._session.solve and self._rejecting:
            self.action_reject()
        elif self.has_answer_box:
            self._type(not self.is_typing)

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
            self._form, self._view.input.value = Entries(note=form.note), ""
            self._type(False)

    def action_reason(self, number: int) -> None:
        if number <= len(REASONS):
            self._form.reasons ^= {REASONS[number - 1]}
            self._view.draw(self._form, plain("Press R again to reject it.", "$accent") if self._rejecting else "")

    async def action_note(self, start: str = "") -> None:
        unsaved, name = unsaved_text(self), f"{self._token}/note"

        def keep(note: str | None) -> None:
            self._form.note = unsaved.get(name, self._form.note).strip() if note is None else note
            unsaved.drop(name)
            if self._note_saved():
                self._view.draw(self._form)

        unsaved.update({name: start})
        await self.app.push_screen(Ask("Note", "Your supervisor reads this.", name, self._form.note), keep)

    def action_accept(self) -> None:
        if self._rejecting:  # "ra" is more likely part of a word than a change of mind
            self._rejecting = False
            self._view.draw(self._form, "You pressed R, then A. Press A again to accept it.")
        else:
            self._judge("accept")

    def action_reject(self) -> None:
        self._rejecting = True
        self._judge("reject")

    async def action_edit(self) -> None:
        question = self._session.question
        verdict = self._session.verdict or self._session.progress.undone.get(question.token)
        original = Suggestion(question.question, question.options)
        editor = Suggest(original, (verdict and verdict.suggestion) or original, f"{self._token}/edit")
        await self.app.push_screen(editor, lambda suggestion: self._judge("edit", suggestion) if suggestion else None)

    async def action_arrow(self, step: int) -> None:
        await caught_up(self.focused)
        if self.check_action("arrow", ()):
            (self.action_skip if step > 0 else self.action_back)()

    def action_back(self) -> None:
        if self._note_saved():
            self._new_question("" if self._session.back() else "This is the first question.")

    def action_skip(self) -> None:
        session, before = self._session, self._session.position
        if not (self._note_saved() and self._saved(session.skip)):
            return
        self._new_question("These are the ones that you skipped." if session.position < before else "")
        if session.done == session.total and session.position == before:
            self.post_message(self.Finished())
        elif session.position == before:
            keys = [Choice("Enter", "Stay", "stay"), Choice("F", "Finish without it", "finish")]
            notice = Notice("Last one", ["This is the only question left."], keys, on_escape="stay")
            self.app.push_screen(notice, self._finish_if_chosen)

    async def action_undo_key(self) -> None:
        await caught_up(self.focused)
        if self.is_typing and self._view.input.value:
            self._view.draw(self._form, "Backspace changes your text. To undo a verdict, press Enter first.")
        else:
            self.action_undo()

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
            unsaved_text(self).drop(self._token)
            self._new_question()
            if session.done == session.total:
                self.post_message(self.Finished())

    def _note_saved(self) -> bool:
        since = self._since
        saved = self._saved(lambda _: self._session.write_note(self._form.note))
        self._since = since  # a note carries no time, so the clock runs on
        return saved

    def _saved(self, action: Callable[[float], object]) -> bool:
        unsaved_text(self).update(self.typed())
        try:
            action(min(_LONGEST_LOOK, max(0, monotonic() - self._since)))
        except ChangedElsewhere as error:
            yours = f" Here you had typed: {self._form.answer}" if self._form.answer else ""
            self._form, self._view.input.value = Entries(note=self._form.note or self._session.note), ""
            self._progress.show(progress_text(self._session), layout=False)
            self._type(self.has_answer_box)
            self.app.push_screen(message_box("Open twice", f"{error}{yours}\n\nPlease use one window at a time."))
        except NotSaved as error:
            self.app.push_screen(message_box("Not saved", str(error)))
        except ItemforgeError as error:
            self._view.draw(self._form, str(error))
        else:
            self._since = monotonic()
            return True
        return False

    def _recorded(self) -> Entries:
        """The form as the log has it. An undone verdict leaves its ticks and its note."""
        session = self._session
        verdict = session.verdict or session.progress.undone.get(session.question.token)
        return Entries(reasons=set(verdict.reasons if verdict else ()), note=session.note)

    def _new_question(self, message: str = "") -> None:
        unsaved, self._token = unsaved_text(self), self._session.question.token
        kept = unsaved.get(self._token)
        self._form = msgspec.json.decode(kept, type=Entries) if kept else self._recorded()
        self._form.note = unsaved.get(f"{self._token}/note", self._form.note)
        self._since, self._rejecting = monotonic(), False
        self._view.input.value = "" if self.is_locked else self._form.answer
        self._view.input.cursor_position = len(self._view.input.value)
        self._view.card.scroll_y = 0
        self._progress.show(progress_text(self._session), layout=False)
        self._type(self.has_answer_box, message)

    def _type(self, typing: bool, message: str = "") -> None:
        self._view.typing = typing
        self._view.draw(self._form, message)
        self.set_focus(self._view.input if typing else None, scroll_visible=False)
