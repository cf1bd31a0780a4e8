"""What all the screens' apps share."""

import os
import sys
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.theme import Theme

from itemforge.errors import ItemforgeError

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
    if not (os.environ.get("TEXTUAL_DRIVER") or (sys.stdin.isatty() and sys.stdout.isatty())):
        raise ItemforgeError("This needs a terminal window. Run it in one, without < or > or |.")


class BaseApp(App[None]):
    """Without Textual's command palette and notices, which a newcomer would open by accident."""

    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True, id="quit")]

    def __init__(self) -> None:
        super().__init__()
        self.register_theme(_THEME)
        self.theme = _THEME.name
        self.animation_level = "none"

    def parting_words(self) -> str:
        return "Everything is saved."

    def work(self) -> str:
        """Run until it is closed, and return what to print then."""
        self.run()
        if self.return_code:
            raise ItemforgeError(
                "The program stopped unexpectedly. Your saved work is safe: start it again, and tell your supervisor."
            )
        return self.parting_words()


class BlindApp(BaseApp):
    """For assistants."""

    def _print_error_renderables(self) -> None:
        # Textual's traceback shows paths and local variables, either of which could unblind its reader.
        if "debug" in self.features:
            super()._print_error_renderables()
