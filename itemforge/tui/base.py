"""What all the screens' apps share."""

import sys
from typing import TYPE_CHECKING, ClassVar, Protocol, cast, runtime_checkable

from textual import events
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.theme import Theme
from textual.widget import Widget
from textual.widgets import Input, TextArea

from itemforge.authoring.review.unsaved import UnsavedText
from itemforge.errors import ItemforgeError
from itemforge.tui.widgets import caught_up

if TYPE_CHECKING:
    from itemforge.tui.stray_keys import HeldKeys

_KEEP_EVERY = 0.5  # seconds

_THEME = Theme(
    name="calm",
    primary="#7fb4e8",
    secondary="#5f87af",
    accent="#f0c674",
    foreground="#e4e8ee",
    background="#161b22",
    surface="#1f2630",
    panel="#2d3745",
    success="#8fd19e",
    warning="#f0c674",
    error="#f08a8a",
    variables={"key": "#35597f"},
)


def need_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise ItemforgeError("This needs a terminal window. Run it in one, without < or > or |.")


@runtime_checkable
class HasTyping(Protocol):
    """A screen whose unconfirmed text the app keeps."""

    def typed(self) -> dict[str, str]:
        """The texts by their names in `BaseApp.unsaved`; empty where there is nothing to keep."""


class OrderedApp(App[None]):
    """Applies keys in the order of typing. Textual alone lets letters overtake a Backspace, an arrow or a Tab."""

    stray_keys: "HeldKeys | None" = None  # holds input back, and passes it on to `take_input`

    async def on_event(self, event: events.Event) -> None:
        # Here keys are still in that order, and none has been taken for a hotkey.
        if isinstance(event, events.Key | events.Paste | events.MouseDown) and not event.is_forwarded:
            await (self.stray_keys.handle if self.stray_keys else self.take_input)(event)
        else:
            await super().on_event(event)

    async def take_input(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_printable and isinstance(self.focused, Input | TextArea):
            await caught_up(self.focused)
            if await self._check_bindings(event.key, priority=True) or await self._check_bindings(event.key):
                return
        await super().on_event(event)


class BaseApp(OrderedApp):
    """Without Textual's command palette and notices, which a newcomer would open by accident."""

    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True, id="quit")]

    def __init__(self, unsaved: UnsavedText) -> None:
        super().__init__()
        self.unsaved = unsaved
        self.register_theme(_THEME)
        self.theme = _THEME.name
        self.animation_level = "none"

    def on_ready(self) -> None:
        self.set_interval(_KEEP_EVERY, self.keep_typing)

    def keep_typing(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, HasTyping):
                self.unsaved.update(screen.typed())
        self.unsaved.write()

    def pop_screen(self) -> AwaitComplete:
        self.keep_typing()
        return super().pop_screen()

    async def action_quit(self) -> None:
        await caught_up(self.focused)
        self.keep_typing()
        self.exit()

    def parting_words(self) -> str:
        return "Everything is saved."

    def work(self) -> str:
        """Run until it is closed, and return what to print then."""
        self.run()
        is_kept = self.unsaved.write()
        if self.return_code:
            raise ItemforgeError(
                "The program stopped unexpectedly. Your saved work is safe: start it again, and tell your supervisor."
            )
        if not is_kept:
            raise ItemforgeError("What you typed last could not be saved. Check the free space. Earlier work is safe.")
        kept = "\nWhat you typed and did not confirm is kept, and will be there next time." if self.unsaved else ""
        return self.parting_words() + kept


def unsaved_text(screen: Widget) -> UnsavedText:
    return cast(BaseApp, screen.app).unsaved


class BlindApp(BaseApp):
    """For assistants."""

    def _print_error_renderables(self) -> None:
        # Textual's traceback shows paths and local variables, either of which could unblind its reader.
        if "debug" in self.features:
            super()._print_error_renderables()
