"""How a question and the reviewer's unsaved choices are drawn. Every question has the same form."""

from msgspec import Struct
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content

from itemforge.authoring.review.options import labels
from itemforge.authoring.review.session import Session
from itemforge.authoring.review.wording import CONFIDENCE_LABELS, DECISION_LABELS, REASON_LABELS, REMARK_LABELS
from itemforge.authoring.review_log.events import REASONS, Reason, Remark, Solve
from itemforge.files.printable import excerpt
from itemforge.tui.widgets import AnswerBox, Card, Key, Line, Pad, PadKey, plain

REMARKS = {name: (cap, label) for cap, (name, label) in zip("UXMB", REMARK_LABELS.items(), strict=True)}
CONFIDENCES = {name: (label[0], label) for name, label in CONFIDENCE_LABELS.items()}
_DECISIONS = [PadKey(name[0].upper(), label, name) for name, label in DECISION_LABELS.items()]
_VERDICTS = {"accept": "accepted it", "reject": "rejected it", "edit": "suggested an edit"}
_BAR_CELLS = 16


class Entries(Struct):
    """What the form holds for one question."""

    answer: str = ""
    choice: int | None = None
    remarks: set[Remark] = set()
    reasons: set[Reason] = set()
    note: str = ""


class QuestionView(VerticalGroup):
    """Its widgets are made once and reused, so that a new question costs the same in any packet."""

    def __init__(self, session: Session) -> None:
        super().__init__(classes="column")
        self._session = session
        most = max(len(question.options) for question in session.packet.questions)
        self.typing = False  # whether keys go to the answer box
        self.card = Card(id="card")
        self.input = AnswerBox(placeholder="Type here", compact=True, select_on_focus=False, id="answer")
        self.input.cursor_blink = False
        self.message = Line(classes="message")
        self.options = [Key(str(n + 1), "", f"digit({n + 1})", id=f"option-{n + 1}") for n in range(most)]
        self._text, self._step, self._pad = Line(id="text"), Line(id="step"), Pad(id="pad")

    def compose(self) -> ComposeResult:
        with self.card:
            yield self._text
            yield from self.options
        yield HorizontalGroup(self._step, self.input, id="answering")
        yield self._pad
        yield self.message

    def draw(self, form: Entries, message: str | Content = "") -> None:
        session, question = self._session, self._session.question
        solve = session.solve
        self.card.border_title = f"Question {session.position + 1:,} of {session.total:,}"
        self._text.show(question.question + ("\n" if question.options else ""))
        shown = labels(question.question, question.options)
        for place, key in enumerate(self.options):
            key.display = place < len(question.options)
            if key.display:
                chosen = question.options[place] == solve.answer if solve else place == form.choice
                key.draw(label=shown[place], tick=chosen, live=not solve)
        self.input.display = not solve and not question.options
        if solve:
            self._draw_judging(form, solve)
        else:
            self._draw_solving(form)
        self.message.show(message or plain(self._hint(form), "italic $foreground 70%"), layout=False)

    def _draw_solving(self, form: Entries) -> None:
        self._step.show(plain("1. Your answer:" if self.input.display else "1. Choose your answer above.", "bold"))
        remarks = [
            PadKey(*REMARKS[name], f"remark({name!r})", name in form.remarks, width)
            for name, width in zip(REMARKS, (43, 0, 43, 0), strict=True)
        ]
        sure = [PadKey(*CONFIDENCES[name], f"lock({name!r})") for name in CONFIDENCES]
        step = plain("2. How sure are you?  ", "bold")
        self._pad.draw([remarks[:2], remarks[2:], [], [step, *sure]], live=not self.typing)

    def _draw_judging(self, form: Entries, solve: Solve) -> None:
        said = "; ".join(filter(None, [solve.answer, *(REMARKS[name][1].lower() for name in solve.remarks)]))
        self._step.show(Content.assemble(("✓ Answer locked: ", "$success"), plain(excerpt(said, 48))))
        reasons = [
            PadKey(str(n), REASON_LABELS[name], f"reason({n})", name in form.reasons, width)
            for n, (name, width) in enumerate(zip(REASONS, (15, 20, 0, 0, 15, 20), strict=True), 1)
        ]
        note = PadKey("N", f"Note: {excerpt(form.note, 28)}" if form.note else "Add a note", "note")
        self._pad.draw(
            ((plain("3. Is it well written?  ", "bold"), *_DECISIONS), (), reasons[:4], (*reasons[4:], note))
        )

    def _hint(self, form: Entries) -> str:
        session = self._session
        if session.verdict and form.reasons != set(session.verdict.reasons):
            return "Judge it again, with A, R or E, to save these ticks."
        if session.verdict:
            return f"You {_VERDICTS[session.verdict.decision]}. Judge it again to change that, or move on with →."
        if session.solve:
            return "Press A if it is fine. If not, tick what is wrong (1 to 6), then R or E."
        if self.typing:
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
