"""How a question and the reviewer's unsaved choices are drawn. Every question has the same form."""

from dataclasses import dataclass, field

from textual.app import ComposeResult
from textual.containers import Grid, HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import Input

from itemforge.authoring.review.events import REASONS, Confidence, Reason, Remark
from itemforge.authoring.review.session import Session
from itemforge.bank.text import excerpt
from itemforge.tui.widgets import Card, Key, Line, plain

REMARKS: dict[Remark, tuple[str, str]] = {
    "untrue": ("U", "Something in the question is untrue"),
    "unanswerable": ("X", "It cannot be answered"),
    "several-answers": ("M", "It has more than one answer"),
    "seen-before": ("B", "I have seen it before"),
}
CONFIDENCES: dict[Confidence, tuple[str, str]] = {
    "guess": ("G", "Guessing"),
    "fairly-sure": ("F", "Fairly sure"),
    "sure": ("S", "Sure"),
}
_VERDICTS = {"accept": "accepted it", "reject": "rejected it", "edit": "suggested an edit"}
_BAR_CELLS = 16


@dataclass
class Form:
    """What has been entered for one question and is not saved yet."""

    typing: bool = False
    choice: int | None = None
    remarks: set[Remark] = field(default_factory=set)
    reasons: set[Reason] = field(default_factory=set)
    note: str = ""


class QuestionView(VerticalGroup):
    """Its widgets are made once and reused, so that a new question costs the same in any packet."""

    def __init__(self, session: Session) -> None:
        super().__init__(classes="column")
        self._session = session
        most = max(len(question.options) for question in session.packet.questions)
        self.card = Card(id="card")
        self.input = Input(placeholder="Type here", max_length=500, compact=True, select_on_focus=False, id="answer")
        self.input.cursor_blink = False
        self.message = Line(classes="message")
        self.options = [Key(str(n + 1), "", f"digit({n + 1})", id=f"option-{n + 1}") for n in range(most)]
        self._text, self._step, self._locked = Line(id="text"), Line(classes="step"), Line(id="own")
        self._remarks = {name: Key(*REMARKS[name], f"remark({name!r})", id=name, tick=False) for name in REMARKS}
        self._sure = [Key(*CONFIDENCES[name], f"lock({name!r})", id=name) for name in CONFIDENCES]
        self._reasons = {
            name: Key(str(n), name.replace("-", " ").capitalize(), f"reason({n})", id=f"reason-{name}", tick=False)
            for n, name in enumerate(REASONS, 1)
        }
        self._note = Key("N", "Add a note", "note", id="note")
        self._solving, self._judging = VerticalGroup(classes="panel"), VerticalGroup(classes="panel")

    def compose(self) -> ComposeResult:
        with self.card:
            yield self._text
            yield from self.options
        with self._solving:
            yield HorizontalGroup(self._step, self.input)
            yield Grid(*self._remarks.values(), id="remarks")
            yield HorizontalGroup(Line("2. How sure are you?", classes="step"), *self._sure, classes="keys")
        with self._judging:
            yield self._locked
            yield HorizontalGroup(
                Line("3. Is it well written?", classes="step"),
                Key("A", "Accept", "accept", id="accept"),
                Key("R", "Reject", "reject", id="reject"),
                Key("E", "Suggest an edit", "edit", id="edit"),
                classes="keys",
            )
            yield Grid(*self._reasons.values(), self._note, id="reasons")
        yield self.message

    def draw(self, form: Form, message: str | Content = "") -> None:
        session, question = self._session, self._session.question
        solve = session.solve
        self.card.border_title = f"Question {session.position + 1:,} of {session.total:,}"
        self._text.show(question.question + ("\n" if question.options else ""))
        for place, key in enumerate(self.options):
            key.display = place < len(question.options)
            if key.display:
                option = question.options[place]
                key.draw(label=option, tick=option == solve.answer if solve else place == form.choice, live=not solve)
        self._solving.display, self._judging.display = not solve, bool(solve)
        if solve:
            self._draw_judging(form)
        else:
            self._draw_solving(form)
        self.message.show(message or plain(self._hint(form), "italic $foreground 70%"), layout=False)

    def _draw_solving(self, form: Form) -> None:
        has_options = bool(self._session.question.options)
        self._step.show("1. Choose your answer above." if has_options else "1. Your answer:")
        self.input.display = not has_options
        for name, key in self._remarks.items():
            key.draw(tick=name in form.remarks, live=not form.typing)
        for key in self._sure:
            key.draw(live=not form.typing)

    def _draw_judging(self, form: Form) -> None:
        if solve := self._session.solve:
            said = [solve.answer, *(REMARKS[name][1].lower() for name in solve.remarks)]
            answer = excerpt("; ".join(filter(None, said)), 48)
            self._locked.show(Content.assemble(("✓ Answer locked: ", "$success"), plain(answer)), layout=False)
        for name, key in self._reasons.items():
            key.draw(tick=name in form.reasons)
        self._note.draw(label=f"Note: {excerpt(form.note, 28)}" if form.note else "Add a note")

    def _hint(self, form: Form) -> str:
        session = self._session
        if session.verdict:
            return f"You {_VERDICTS[session.verdict.decision]}. Judge it again to change that, or move on with →."
        if session.solve:
            return "Press A if it is fine. If not, tick what is wrong (1 to 6), then R or E."
        if form.typing:
            return "Type your answer and press Enter. If you have none, just press Enter."
        if session.question.options and form.choice is None and not form.remarks:
            return "Press the number of your answer, or click it."
        change = "" if session.question.options else " Enter changes it."
        return f"Tick any that apply. G, F or S then locks your answer.{change}"


def progress_text(session: Session) -> Content:
    full = _BAR_CELLS * session.done // session.total
    seconds = session.seconds_left
    left = "" if seconds is None or session.done == session.total else f" · {_duration(seconds)} left"
    bar = Content.assemble(("━" * full, "$success"), ("━" * (_BAR_CELLS - full), "$foreground 25%"))
    return Content.assemble(bar, f" {session.done:,} of {session.total:,} done{left}")


def _duration(seconds: float) -> str:
    minutes = max(1, round(seconds / 60))
    return f"about {minutes} min" if minutes < 100 else f"about {minutes / 60:,.0f} h"
