"""The supervisor's editor, which validates as they type."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.screen import Screen

from itemforge.authoring.review.adjudication import Adjudication
from itemforge.authoring.review.editing import Edit
from itemforge.bank.item import Item, letter
from itemforge.errors import ItemforgeError
from itemforge.tui.evidence import finding_lines
from itemforge.tui.widgets import Box, Key, Line, Live, caught_up, hotkey, plain


class EditScreen(Screen[bool]):
    """Gives whether the edit was saved."""

    AUTO_FOCUS = "Box"
    BINDINGS: ClassVar[list[BindingType]] = [hotkey("ctrl+s", "save"), hotkey("escape", "cancel")]

    def __init__(self, work: Adjudication, item: Item, start: Edit, reason: str = "") -> None:
        super().__init__()
        self._work, self._item = work, item
        self._question, self._options = Box(start.question, id="question"), [Box(text) for text in start.options]
        self._key, self._lure = Box(start.key, id="key"), Box(start.lure, id="lure")
        self._reason = Box(reason, id="reason")
        self._checks = Line(id="checks", classes="column")
        self._live = Live(self, self._checks.show)

    def compose(self) -> ComposeResult:
        yield HorizontalGroup(Line(f"Editing {self._item.id}", id="title"), classes="bar top")
        by_letter = " (letter)" if self._options else ""
        rows = {
            "Question": self._question,
            **{f"Option {letter(place)}": box for place, box in enumerate(self._options)},
            f"Key{by_letter}": self._key,
            f"Lure{by_letter}": self._lure,
            "Reason": self._reason,
        }
        with VerticalScroll(classes="column", can_focus=False):
            for label, box in rows.items():
                yield HorizontalGroup(Line(label, classes="label"), box, classes="field")
        yield self._checks
        with HorizontalGroup(classes="bar bottom"):
            yield Key("Tab", "Next box", "app.focus_next")
            yield Key("Ctrl+S", "Save, and void earlier verdicts", "save", id="save")
            yield Key("Esc", "Cancel", "cancel", id="cancel")

    def on_mount(self) -> None:
        self.on_text_area_changed()

    def on_text_area_changed(self) -> None:
        self._live.request(partial(self._validated, self._edit()))

    async def action_save(self) -> None:
        await caught_up(self.focused)
        self._live.cancel()
        try:
            self._work.revise(self._item, self._edit(), self._reason.value)
        except ItemforgeError as error:
            self._checks.show(Content("\n").join([plain(str(error), "bold $error"), self._validated(self._edit())]))
        else:
            self.dismiss(True)

    def action_cancel(self) -> None:
        self.dismiss(False)

    def _edit(self) -> Edit:
        return Edit(self._question.value, tuple(box.value for box in self._options), self._key.value, self._lure.value)

    def _validated(self, edit: Edit) -> Content:
        try:
            edited, findings, proved = self._work.preview(self._item, edit)
        except ItemforgeError as error:
            return plain(str(error), "$error")
        proof = plain("✓ The key is proved.", "$success") if proved else plain("! The key is unproved.", "$warning")
        found = finding_lines(findings) or [plain("✓ No findings.", "$success")]
        return Content("\n").join([proof, *found, *map(plain, edited.consequences)])
