"""The writer's app: choose a recipe, type a question, and see it checked."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.screen import Screen

from itemforge.authoring.review.recipes import INSTRUCTIONS, RECIPES, Recipe, get_recipe
from itemforge.authoring.review.unsaved import UnsavedText
from itemforge.authoring.writing.drafts import Check, Examined
from itemforge.authoring.writing.writer import Writer
from itemforge.errors import ItemforgeError
from itemforge.files.printable import counted
from itemforge.tui.base import BlindApp, unsaved_text
from itemforge.tui.closing import close_packet, send_back_words
from itemforge.tui.dialogs import Choice, Notice
from itemforge.tui.widgets import Box, Key, Line, LiveCheck, caught_up, hotkey, plain

_MARKS = {"good": ("✓", "$success"), "caution": ("!", "$warning"), "stop": ("✗", "$error"), "waiting": ("…", "")}


class WriteScreen(Screen[None]):
    AUTO_FOCUS = "Box"
    BINDINGS: ClassVar[list[BindingType]] = [
        hotkey("enter", "next"),
        hotkey("ctrl+s", "save"),
        hotkey("ctrl+o", "example"),
        hotkey("escape", "leave"),
    ]

    def __init__(self, writer: Writer, recipe: Recipe) -> None:
        super().__init__()
        self._writer, self._recipe = writer, recipe
        self._example = ""
        kept = unsaved_text(self).get
        self._boxes = {
            field.name: Box("", kept(f"{recipe.name}/{field.name}"), id=field.name) for field in recipe.fields
        }
        self._live = LiveCheck(self, self._show_checks)

    def compose(self) -> ComposeResult:
        yield HorizontalGroup(Line(self.app.title, id="title"), Line(id="progress"), classes="bar top")
        with VerticalScroll(classes="column", can_focus=False):
            recipe = Line(id="recipe")
            recipe.border_title = f"Recipe: {self._recipe.title}"
            yield recipe
            for field in self._recipe.fields:
                yield HorizontalGroup(Line(field.label, classes="label"), self._boxes[field.name], classes="field")
        yield Line(id="checks", classes="column")
        with HorizontalGroup(classes="bar bottom"):
            yield Key("Enter", "Next box", "next", id="next")
            yield Key("Ctrl+S", "Save", "save", id="save")
            yield Key("Ctrl+O", "Other example", "example", id="example")
            yield Key("Esc", "Menu", "leave", id="leave")

    def on_mount(self) -> None:
        self._start("Type your question.")
        self.on_text_area_changed()

    def typed(self) -> dict[str, str]:
        return {f"{self._recipe.name}/{name}": box.text for name, box in self._boxes.items()}

    def on_text_area_changed(self) -> None:
        if not any((fields := self._fields()).values()):
            self._live.cancel()
        else:
            self.query_one("#checks", Line).add_class("stale")
            self._live.request(partial(self._writer.check, self._recipe, fields, self._example))

    async def action_next(self) -> None:
        await caught_up(self.focused)
        self.focus_next(Box)

    def action_example(self) -> None:
        example = self._writer.example(self._recipe)
        self._example = example["question"]
        rest = [f"{field.label}: {example[field.name]}" for field in self._recipe.fields[1:] if field.name in example]
        shown = plain(f"Example: {self._example}\n{' · '.join(rest)}", "$primary")
        self.query_one("#recipe", Line).show(Content.assemble(" ".join(self._recipe.steps), "\n\n", shown))

    async def action_save(self) -> None:
        await caught_up(self.focused)
        self._live.cancel()
        writer = self._writer
        try:
            writer.save(self._recipe, self._fields(), self._example)
        except ItemforgeError as error:
            self._show_checks(Examined([Check("stop", str(error))], []))
            return
        for box in self._boxes.values():
            box.clear()
        self._start("Saved. Type your next question, or press Esc for the menu.")
        if writer.session and writer.saved == writer.session.packet.to_write:
            self.dismiss()

    async def action_leave(self) -> None:
        await caught_up(self.focused)
        self.dismiss()

    def _fields(self) -> dict[str, str]:
        return {name: box.value for name, box in self._boxes.items()}

    def _start(self, message: str) -> None:
        self.action_example()
        self.query_one("#progress", Line).show(_tally(self._writer))
        self.query_one("#checks", Line).remove_class("stale").show(message)
        self.set_focus(self._boxes["question"])

    def _show_checks(self, examined: Examined) -> None:
        checks = sorted(examined.checks, key=lambda check: check.state != "stop")  # a small window hides the last
        lines = [plain(f"{_MARKS[state][0]} {text}", _MARKS[state][1]) for state, text in checks]
        if examined.ready:
            lines.append(plain("Press Ctrl+S to save it.", "bold"))
        self.query_one("#checks", Line).remove_class("stale").show(Content("\n").join(lines))


class WriteApp(BlindApp):
    TITLE = "Question writing"

    def __init__(self, writer: Writer, recipe: Recipe | None = None) -> None:
        super().__init__(UnsavedText(writer.file))
        self.writer = writer
        self._first = recipe
        for each in RECIPES:  # the first example and check load the algebra, which would freeze a screen
            writer.check(each, writer.example(each))

    def on_mount(self) -> None:
        if self._first:
            self._chosen(self._first.name)
        else:
            self._menu()

    def parting_words(self) -> str:
        session = self.writer.session
        return send_back_words(session) if session else f"You have written {counted(self.writer.saved, 'question')}."

    def _menu(self, _: None = None) -> None:
        session = self.writer.session
        wanted = session.packet.to_write if session else 0
        reached = " That is all you were asked for: press F to finish." if 0 < wanted <= self.writer.saved else ""
        keys = [Choice(str(n), self._label(recipe), recipe.name) for n, recipe in enumerate(RECIPES, 1)]
        keys += [Choice("F", "Finish, and see what to send back", "finish")] if session else []
        instructions = session.packet.instructions if session and wanted else INSTRUCTIONS
        paragraphs = [*instructions, f"{_tally(self.writer)}.{reached or ' Choose a recipe:'}"]
        keys.append(Choice("Q", "Close", "close"))
        self.push_screen(Notice(f"Welcome, {self.writer.name}", paragraphs, keys, stacked=True), self._chosen)

    def _label(self, recipe: Recipe) -> str:
        has_draft = any(self.unsaved.get(f"{recipe.name}/{field.name}") for field in recipe.fields)
        return recipe.title + " (your unfinished question is here)" * has_draft

    def _chosen(self, result: str | None) -> None:
        if result == "finish" and self.writer.session:
            self._menu()
            close_packet(self, self.writer.session, send_back=True)
        elif result and result != "close":
            self.push_screen(WriteScreen(self.writer, get_recipe(result)), self._menu)
        else:
            self.exit()


def _tally(writer: Writer) -> str:
    wanted = writer.session.packet.to_write if writer.session else 0
    return f"{writer.saved:,} of {wanted:,} written" if wanted else f"{writer.saved:,} written"
