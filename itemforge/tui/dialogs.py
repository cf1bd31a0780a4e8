"""Pages and small windows that ask one thing."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.screen import ModalScreen

from itemforge.tui.base import unsaved_text
from itemforge.tui.widgets import Box, Card, Key, Line, caught_up, hotkey, plain


class Choice(NamedTuple):
    cap: str  # as printed; in lower case it is the key's name
    label: str
    result: str


class Notice(ModalScreen[str]):
    """Some paragraphs, and keys to choose from. Esc gives `on_escape`, where there is one."""

    BINDINGS: ClassVar[list[BindingType]] = [hotkey("pagedown,down", "scroll(1)"), hotkey("pageup,up", "scroll(-1)")]

    def __init__(
        self,
        title: str,
        paragraphs: Sequence[str | Content],
        choices: Sequence[Choice],
        *,
        on_escape: str | None = None,
        stacked: bool = False,
    ) -> None:
        super().__init__()
        self._title, self._paragraphs, self._choices, self._stacked = title, paragraphs, choices, stacked
        results = {choice.cap.lower(): choice.result for choice in choices}
        for key, result in (results if on_escape is None else {**results, "escape": on_escape}).items():
            self._bindings.bind(hotkey(key, "").key, f"choose({result!r})", priority=True)

    def compose(self) -> ComposeResult:
        with Card(classes="dialog") as card:
            card.border_title = plain(self._title)
            yield from (Line(paragraph, classes="paragraph") for paragraph in self._paragraphs)
            with VerticalGroup(classes="stack") if self._stacked else HorizontalGroup(classes="keys"):
                for cap, label, result in self._choices:
                    yield Key(cap, label, f"choose({result!r})", id=f"choose-{result}")

    def action_choose(self, result: str) -> None:
        self.dismiss(result)

    def action_scroll(self, pages: int) -> None:
        self.query_one(Card).turn_page(pages)


def message_box(title: str, text: str) -> Notice:
    """A notice with nothing to choose."""
    return Notice(title, [text], [Choice("Enter", "OK", "ok")], on_escape="ok")


class Ask(ModalScreen[str | None]):
    """A short text. Esc gives None.

    What is typed is kept under the name `keep` in the app's unsaved text, until the caller drops it.
    """

    BINDINGS: ClassVar[list[BindingType]] = [hotkey("enter", "done"), hotkey("escape", "cancel")]

    def __init__(
        self, title: str, prompt: str | Content, keep: str, value: str = "", *, required: bool = False
    ) -> None:
        super().__init__()
        self._title, self._prompt, self.keep, self._required = title, prompt, keep, required
        self._box = Box(value, unsaved_text(self).get(keep))

    def typed(self) -> dict[str, str]:
        return {self.keep: self._box.changed_text}

    def compose(self) -> ComposeResult:
        with Card(classes="dialog") as card:
            card.border_title = plain(self._title)
            yield Line(self._prompt, classes="paragraph")
            yield self._box
            yield Line(classes="message")
            with HorizontalGroup(classes="keys"):
                yield Key("Enter", "Done", "done", id="done")
                yield Key("Esc", "Back", "cancel", id="cancel")

    def on_mount(self) -> None:
        self._box.move_cursor(self._box.document.end)
        self.set_focus(self._box)

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and event.character:  # typed before the box had the focus
            self._box.insert(event.character)

    async def action_done(self) -> None:
        await caught_up(self.focused)
        if self._box.value or not self._required:
            self.dismiss(self._box.value)
        else:
            self.query_one(".message", Line).show("Type something first.")

    async def action_cancel(self) -> None:
        await caught_up(self.focused)
        self.dismiss(None)
