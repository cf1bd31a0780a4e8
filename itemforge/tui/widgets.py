"""Small parts of screens. All text passes through `plain`, so that markup and escape codes are shown, not obeyed."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from textual import events
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.style import Style
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Input, Static, TextArea

from itemforge.files.printable import printable

T = TypeVar("T")

_TYPING_PAUSE = 0.25


def plain(text: str, style: str = "") -> Content:
    return Content.styled(printable(text).expandtabs(4), style)


def hotkey(keys: str, action: str) -> Binding:
    """A binding that is handled in the order of typing, and works with Caps Lock on."""
    spelled = [spelling for key in keys.split(",") for spelling in {key, key.upper() if len(key) == 1 else key}]
    return Binding(",".join(spelled), action, priority=True, id=action)


async def caught_up(widget: Widget | None) -> None:
    """Wait for `widget` to take in what was typed before the hotkey that is now being handled."""
    done = asyncio.Event()
    if widget and widget.call_later(done.set):
        await done.wait()


class Line(Static):
    """Text that is drawn again only when it changes."""

    def __init__(self, text: str | Content = "", *, id: str | None = None, classes: str | None = None) -> None:
        self._shown = plain(text) if isinstance(text, str) else text
        super().__init__(self._shown, id=id, classes=classes, markup=False)

    def show(self, text: str | Content, *, layout: bool = True) -> None:
        content = plain(text) if isinstance(text, str) else text
        if not content.is_same(self._shown):
            self._shown = content
            self.update(content, layout=layout)


class Key(Line):
    """A button that shows its key. A click runs the screen's action, as the key does."""

    def __init__(self, cap: str, label: str, action: str, *, id: str | None = None) -> None:
        self._cap, self._label, self._action = cap, label, action
        super().__init__(_key_text(cap, label, None, live=True), id=id)

    def draw(self, *, tick: bool | None = None, live: bool = True, label: str | None = None) -> None:
        """`tick` is None where it is no tick box. Unless it is `live`, only a click works, and its key is dimmed."""
        relabelled = label is not None and label != self._label
        self._label = self._label if label is None else label
        self.show(_key_text(self._cap, self._label, tick, live), layout=relabelled)

    async def on_click(self, event: events.Click) -> None:
        event.stop()
        if event.chain == 1:  # the second half of a double click would land on the next question
            await self.screen.run_action(self._action)


class PadKey(NamedTuple):
    cap: str
    label: str
    action: str
    tick: bool | None = None
    width: int = 0  # of its column


class Pad(Line):
    """Rows of keys in one widget of fixed size. Swapping them needs no layout, which is most of a redraw's cost."""

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._rows: Sequence[Sequence[PadKey | Content]] = ()
        self._live = True
        self._under_mouse = ""

    def draw(self, rows: Sequence[Sequence[PadKey | Content]], *, live: bool = True) -> None:
        self._rows, self._live = rows, live
        self.show(Content("\n").join(Content.assemble(*map(self._drawn, row)) for row in rows), layout=False)

    async def on_click(self, event: events.Click) -> None:
        if (action := event.style.meta.get("action")) and event.chain == 1:
            await self.screen.run_action(action)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point_at(event.style.meta.get("action", ""))

    def on_leave(self) -> None:
        self._point_at("")

    def _point_at(self, action: str) -> None:
        if action != self._under_mouse:
            self._under_mouse = action
            self.styles.pointer = "pointer" if action else "default"
            self.draw(self._rows, live=self._live)

    def _drawn(self, part: PadKey | Content) -> Content:
        if isinstance(part, Content):
            return part
        text = _key_text(part.cap, part.label, part.tick, self._live).stylize(Style.from_meta({"action": part.action}))
        if part.action == self._under_mouse:
            text = text.stylize_before("on $panel")
        return text + " " * max(2, part.width - text.cell_length)


def _key_text(cap: str, label: str, tick: bool | None, live: bool) -> Content:
    shown = plain(f" {cap} ", "bold $foreground on $key" if live else "$foreground 45% on $surface")
    mark = {None: "", False: "○ ", True: "● "}[tick]
    return Content.assemble(shown, " ", plain(mark + label, "bold $accent" if tick else ""))


class Card(VerticalScroll, can_focus=False):
    """A frame around text, which says so when there is more than fits."""

    def watch_show_vertical_scrollbar(self, scrolls: bool) -> None:
        self.border_subtitle = "Page Down shows more" if scrolls else None

    def turn_page(self, step: int) -> None:
        self.scroll_relative(y=step * max(1, self.size.height - 1), animate=False, immediate=True)


class AnswerBox(Input):
    """One line, into which a paste of several lines goes whole."""

    def _on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        self.replace(" ".join(event.text.splitlines()), *self.selection)


class Box(TextArea):
    """An editor for other people's text. It starts with `resumed`, where an earlier sitting changed `text` to that."""

    def __init__(self, text: str = "", resumed: str = "", *, id: str | None = None) -> None:
        super().__init__(printable(resumed or text), id=id, compact=True, highlight_cursor_line=False)
        self._original = text

    @property
    def changed_text(self) -> str:
        """The text as it stands; empty where it is untouched."""
        return "" if self.text == printable(self._original) else self.text

    @property
    def value(self) -> str:
        """What was typed; untouched text comes back exactly, although its escape codes were spelled out."""
        return self._original if self.text == printable(self._original) else self.text.strip()


class LiveCheck(Generic[T]):
    """Runs a check in a thread once typing pauses, and shows only the result for the latest text."""

    def __init__(self, owner: Widget, show: Callable[[T], None]) -> None:
        self._owner, self._show = owner, show
        self._timer: Timer | None = None
        self._latest: Callable[[], T] | None = None

    def request(self, check: Callable[[], T]) -> None:
        async def run() -> None:
            result = await asyncio.to_thread(check)
            if self._latest is check:
                self._show(result)

        def start() -> None:
            self._owner.run_worker(run())

        self.cancel()
        self._latest = check
        self._timer = self._owner.set_timer(_TYPING_PAUSE, start)

    def cancel(self) -> None:
        self._latest = None
        if self._timer:
            self._timer.stop()
