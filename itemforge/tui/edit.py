"""The supervisor's editor, which validates as they type."""

from functools import partial
from hashlib import blake2b
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.screen import Screen

from itemforge.authoring.proof.reasons import LABELS, account_of
from itemforge.authoring.review.adjudication import Adjudication
from itemforge.authoring.review.editing import Edit
from itemforge.bank.item import Item, letter
from itemforge.errors import ItemforgeError
from itemforge.tui.base import unsaved_text
from itemforge.tui.dialogs import Choice, Notice
from itemforge.tui.evidence import finding_lines
from itemforge.tui.widgets import Box, Key, Line, LiveCheck, caught_up, hotkey, plain


class EditScreen(Screen[bool]):
    """Gives whether the edit was saved."""

    AUTO_FOCUS = "Box"
    BINDINGS: ClassVar[list[BindingType]] = [hotkey("ctrl+s", "save"), hotkey("escape", "cancel")]

    def __init__(self, work: Adjudication, item: Item, start: Edit, reason: str = "") -> None:
        super().__init__()
        self._work, self._item = work, item
        self._boxes: dict[str, Box] = {}  # by their names in the app's unsaved text
        self._prefix = f"{item.id}/edit/{blake2b(repr(start).encode(), digest_size=6).hexdigest()}/"
        self._question = self._box("question", start.question)
        self._options = [self._box(f"option-{place}", text) for place, text in enumerate(start.options)]
        self._key, self._lure = self._box("key", start.key), self._box("lure", start.lure)
        self._formula = self._box("formula", start.formula)
        self._reason = self._box("reason", reason)
        self._checks = Line(id="checks", classes="column")
        self._live = LiveCheck(self, self._checks.show)

    def compose(self) -> ComposeResult:
        yield HorizontalGroup(Line(f"Editing {self._item.id}", id="title"), classes="bar top")
        by_letter = " (letter)" if self._options else ""
        rows = {
            "Question": self._question,
            **{f"Option {letter(place)}": box for place, box in enumerate(self._options)},
            f"Key{by_letter}": self._key,
            f"Lure{by_letter}": self._lure,
            "Formula": self._formula,
            "Reason": self._reason,
        }
        if self._item.is_paired:
            rows = {label: box for label, box in rows.items() if box not in (self._key, self._lure)}
        with VerticalScroll(classes="column", can_focus=False):
            for label, box in rows.items():
                yield HorizontalGroup(Line(label, classes="label"), box, classes="field")
        yield self._checks
        with HorizontalGroup(classes="bar bottom"):
            yield Key("Tab", "Next box", "app.focus_next")
            yield Key("Ctrl+S", "Save", "save", id="save")
            yield Key("Esc", "Cancel", "cancel", id="cancel")

    def typed(self) -> dict[str, str]:
        return {name: box.changed_text for name, box in self._boxes.items()}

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
            self._close(saved=True)

    async def action_cancel(self) -> None:
        await caught_up(self.focused)
        if not any(self.typed().values()):
            self._close(saved=False)
            return
        keys = [Choice("Enter", "Keep editing", "stay"), Choice("D", "Discard it", "leave")]
        notice = Notice("Not saved", ["This edit is not saved yet."], keys, on_escape="stay")
        self.app.push_screen(notice, lambda result: self._close(saved=False) if result == "leave" else None)

    def _close(self, *, saved: bool) -> None:
        self._boxes = {}
        unsaved_text(self).drop(self._prefix)
        self.dismiss(saved)

    def _box(self, name: str, text: str) -> Box:
        box = self._boxes[self._prefix + name] = Box(text, unsaved_text(self).get(self._prefix + name), id=name)
        return box

    def _edit(self) -> Edit:
        options = tuple(box.value for box in self._options)
        return Edit(self._question.value, options, self._key.value, self._lure.value, self._formula.value)

    def _validated(self, edit: Edit) -> Content:
        try:
            edited, findings, proof = self._work.preview(self._item, edit)
        except ItemforgeError as error:
            return plain(str(error), "$error")
        reason = account_of(proof).reason if proof.status == "checked" else ""  # otherwise the findings say why
        status = plain(f"! The key is {LABELS[proof.status]}. {reason}", "$warning")
        if proof.proved:
            status = plain("✓ The key is proved.", "$success")
        if self._item.is_paired:
            status = plain("It is a version of a pair, and has no key.")
        found = finding_lines(findings) or [plain("✓ No findings.", "$success")]
        voided = [] if edit.keeps_all_but_formula(self._item) else ["Saving voids its earlier verdicts."]
        return Content("\n").join([status, *found, *map(plain, [*edited.consequences, *voided])])
