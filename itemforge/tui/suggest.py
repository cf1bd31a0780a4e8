"""A reviewer's rewording of a question."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup
from textual.screen import ModalScreen

from itemforge.authoring.review_log.events import Suggestion
from itemforge.limits import MAX_QUESTION_CHARS
from itemforge.tui.base import unsaved_text
from itemforge.tui.widgets import Box, Card, Key, Line, caught_up, hotkey


class Suggest(ModalScreen[Suggestion | None]):
    BINDINGS: ClassVar[list[BindingType]] = [hotkey("enter,ctrl+s", "done"), hotkey("escape", "cancel")]

    def __init__(self, original: Suggestion, start: Suggestion, keep: str) -> None:
        super().__init__()
        self._original, self._keep = original, keep
        texts = enumerate((start.question, *start.options))
        self._boxes = [Box(text, unsaved_text(self).get(f"{keep}/{place}")) for place, text in texts]

    def typed(self) -> dict[str, str]:
        return {f"{self._keep}/{place}": box.changed_text for place, box in enumerate(self._boxes)}

    def compose(self) -> ComposeResult:
        with Card(classes="dialog") as card:
            card.border_title = "Suggest an edit"
            move = "Click or use the arrows to move" + (", and Tab for the options." if self._boxes[1:] else ".")
            yield Line(f"Change the wording to what it should be. {move}", classes="paragraph")
            yield self._boxes[0]
            for number, box in enumerate(self._boxes[1:], 1):
                yield HorizontalGroup(Line(str(number), classes="number"), box, classes="field")
            yield Line(classes="message")
            with HorizontalGroup(classes="keys"):
                yield Key("Enter", "Save my suggestion", "done", id="done")
                yield Key("Esc", "Back", "cancel", id="cancel")

    def on_mount(self) -> None:
        self.set_focus(self._boxes[0])

    async def action_done(self) -> None:
        await caught_up(self.focused)
        question, *options = (box.value for box in self._boxes)
        suggestion, message = Suggestion(question, tuple(options)), self.query_one(".message", Line)
        if suggestion == self._original:
            message.show("Nothing has changed yet.")
        elif not 0 < len(question) <= MAX_QUESTION_CHARS:
            message.show(f"A question needs between 1 and {MAX_QUESTION_CHARS:,} characters.")
        else:
            self.dismiss(suggestion)

    async def action_cancel(self) -> None:
        await caught_up(self.focused)
        self.dismiss(None)
