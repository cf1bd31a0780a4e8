"""The supervisor's app: a list of items, the evidence on one, and rulings."""

from collections.abc import Callable
from typing import ClassVar, Literal

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container, HorizontalGroup
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Input, OptionList

from itemforge.authoring.proof.reasons import account_of
from itemforge.authoring.review.adjudication import VIEWS, Adjudication
from itemforge.authoring.review.editing import Edit
from itemforge.authoring.review.names import slug
from itemforge.authoring.review.unsaved import UnsavedText
from itemforge.authoring.review_log.events import person
from itemforge.bank.item import Item
from itemforge.errors import ItemforgeError
from itemforge.files.printable import counted, excerpt
from itemforge.tui.base import BaseApp, unsaved_text
from itemforge.tui.dialogs import Ask, Choice, Notice, message_box
from itemforge.tui.edit import EditScreen
from itemforge.tui.evidence import evidence, question_text
from itemforge.tui.proving import ProofScreen
from itemforge.tui.stray_keys import LoneKeys
from itemforge.tui.widgets import Card, Key, Line, caught_up, hotkey, plain

_MOST_ROWS = 500
_COLOURS = {"accepted": "$success", "rejected": "$error", "disputed": "$warning", "unreviewed": "$foreground 70%"}
_HIDDEN = (
    "The key and the verdicts are hidden, so that you can solve it first.\n"
    "Enter: give your answer.   K: show keys without solving (logged)."
)
_HELP = """\
↑ ↓     Choose an item. Page Up and Page Down scroll its evidence.
Enter   Give your own answer, then see the key and the verdicts.
K       Show keys without solving first, or stop doing so.
A  R    Accept or reject it, with a reason. That outranks the verdicts.
W       Withdraw your ruling.
P       Prove its key: rule on its formula, or on its story.
E       Edit it. Any change but to its formula voids its verdicts.
S       Edit it, starting from a reviewer's suggestion.
/       Search text, ids, families, roles and stories.
F       Choose which items are listed."""


class AdjudicateScreen(Screen[None]):
    AUTO_FOCUS = "OptionList"
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (120, "wide")]  # noqa: RUF012 (Textual's own declaration)
    BINDINGS: ClassVar[list[BindingType]] = [
        hotkey("enter", "enter"),
        hotkey("k", "keys"),
        *(hotkey(decision[0], f"rule({decision!r})") for decision in ("accept", "reject", "withdraw")),
        hotkey("p", "prove"),
        hotkey("e", "edit"),
        hotkey("s", "suggestion"),
        hotkey("slash", "search"),
        hotkey("f", "filter"),
        hotkey("escape", "clear"),
        hotkey("pageup", "page(-1)"),
        hotkey("pagedown", "page(1)"),
        hotkey("f1,question_mark", "help"),
        hotkey("q", "app.quit"),
    ]

    def __init__(self, work: Adjudication) -> None:
        super().__init__()
        self._work = work
        self._view = next((view for view in ("to decide", "to prove") if work.search(view)), "to decide")
        self._rows: list[Item] = []
        self._show_keys = False
        self._list, self._card, self._detail = OptionList(id="items"), Card(id="evidence"), Line()
        self._search = Input(placeholder="/ to search", compact=True, select_on_focus=False, id="search")

    def compose(self) -> ComposeResult:
        with HorizontalGroup(classes="bar top"):
            yield Line(self.app.title, id="title")
            yield Key("F", "", "filter", id="filter")
            yield self._search
        with Container(id="panes"):
            yield self._list
            with self._card:
                yield self._detail
        with HorizontalGroup(classes="bar bottom"):
            yield Key("Enter", "Solve", "enter", id="solve")
            yield Key("A", "Accept", "rule('accept')", id="accept")
            yield Key("R", "Reject", "rule('reject')", id="reject")
            yield Key("P", "Prove", "prove", id="prove")
            yield Key("E", "Edit", "edit", id="edit")
            yield Key("?", "Help", "help", id="help")
            yield Key("Q", "Quit", "app.quit", id="quit")

    @property
    def item(self) -> Item | None:
        place = self._list.highlighted
        return None if place is None or place >= len(self._rows) else self._rows[place]

    def hotkeys(self) -> str:
        return "" if self.focused is self._search else "karwpesfq/?"

    def take_text(self, text: str) -> None:
        self.action_search()
        self._search.replace(text, *self._search.selection)

    def on_mount(self) -> None:
        self._fill()

    def on_input_changed(self) -> None:
        self._fill(0)

    def on_option_list_option_highlighted(self) -> None:
        self._card.scroll_y = 0
        self._draw()

    def on_key(self, event: events.Key) -> None:
        if event.key == "down" and self.focused is self._search:
            self.set_focus(self._list)

    async def action_enter(self) -> None:
        await caught_up(self.focused)
        if self.focused is self._search:
            self.set_focus(self._list)
        elif (item := self.item) and item.id not in self._work.own_answers:
            prompt = Content.assemble(question_text(item), "\n\nYour answer (or leave it empty, and just look):")
            self._ask(
                Ask("Solve it first", prompt, f"{item.id}/answer"), lambda answer: self._work.unblind(item, answer)
            )

    def action_keys(self) -> None:
        self._show_keys = not self._show_keys
        self._draw()

    async def action_rule(self, decision: Literal["accept", "reject", "withdraw"]) -> None:
        if not (item := await self._revealed()):
            return
        if decision == "withdraw" and not self._work.records.ruling_on(item):
            self.app.push_screen(message_box("No ruling", "This item has no ruling to withdraw."))
            return
        faulty = decision == "accept" and any(f.severity == "error" for f in self._work.findings.get(item.id, ()))
        warning = "It has a validation error, which a ruling does not mend: export will refuse it.\n" if faulty else ""
        dialog = Ask(
            f"{decision.capitalize()}: {item.id}", f"{warning}Your reason:", f"{item.id}/{decision}", required=True
        )
        self._ask(dialog, lambda reason: self._work.rule(item, decision, reason))

    async def action_prove(self) -> None:
        if item := await self._revealed():
            self._attempt(lambda: self._prove(item))

    def _prove(self, item: Item) -> None:
        screen = ProofScreen(self._work, item)
        if screen.is_empty:
            reason, remedy = account_of(self._work.proof(item))
            self.app.push_screen(message_box("No formula to rule on", reason + " E edits it." * bool(remedy)))
        else:
            self.app.push_screen(screen, lambda _: self._fill())

    async def action_edit(self) -> None:
        if item := await self._revealed():
            self._edit(item, Edit.of(item))

    async def action_suggestion(self) -> None:
        if not (item := await self._revealed()):
            return
        edits = [
            Edit.of(item).suggested(opinion.verdict.suggestion, opinion.slot)
            for opinion in self._work.records.opinions_on(item)
            if opinion.verdict.suggestion
        ]

        def start(number: str | None) -> None:
            if number:
                self._edit(item, edits[int(number)], "A reviewer's suggestion")

        if len(edits) > 1:
            keys = [Choice(str(n + 1), edit.question, str(n)) for n, edit in enumerate(edits[:9])]
            self.app.push_screen(Notice("Start from which?", [], keys, on_escape="", stacked=True), start)
        elif edits:
            start("0")
        else:
            self.app.push_screen(
                message_box("No suggestion", "No reviewer suggested an edit. E edits the item as it is.")
            )

    def action_search(self) -> None:
        self.set_focus(self._search)
        self._search.select_all()

    def action_clear(self) -> None:
        self._search.value = ""
        self.set_focus(self._list)

    def action_filter(self) -> None:
        def choose(number: str | None) -> None:
            if number:
                self._view = VIEWS[int(number)]
                self._fill(0)

        keys = [Choice("1234567890P"[n], view.capitalize(), str(n)) for n, view in enumerate(VIEWS)]
        self.app.push_screen(Notice("List which items?", [], keys, on_escape="", stacked=True), choose)

    def action_page(self, step: int) -> None:
        self._card.turn_page(step)

    def action_help(self) -> None:
        self.app.push_screen(message_box("Help", _HELP))

    async def _revealed(self) -> Item | None:
        """The item in hand if its key has been seen. Otherwise it is offered for solving."""
        if (item := self.item) and item.id in self._work.own_answers:
            return item
        await self.action_enter()
        return None

    def _edit(self, item: Item, start: Edit, reason: str = "") -> None:
        self.app.push_screen(EditScreen(self._work, item, start, reason), lambda _: self._fill())

    def _ask(self, dialog: Ask, act: Callable[[str], None]) -> None:
        def answered(text: str | None) -> None:
            if text is not None and self._attempt(lambda: act(text)):
                unsaved_text(self).drop(dialog.keep)
                self._fill()

        self.app.push_screen(dialog, answered)

    def _attempt(self, act: Callable[[], None]) -> bool:
        """Whether `act` succeeded. Where it did not, the reason is shown."""
        try:
            act()
        except ItemforgeError as error:
            self._show_keys = False
            self.app.push_screen(message_box("Not saved", str(error)))
            return False
        return True

    def _fill(self, place: int | None = None) -> None:
        place = (self._list.highlighted or 0) if place is None else place
        found = self._work.search(self._view, self._search.value)
        self._rows = found[:_MOST_ROWS]
        self._list.set_options(map(self._row, self._rows))
        self._list.highlighted = min(place, len(self._rows) - 1) if self._rows else None
        cut = f" (the first {_MOST_ROWS} are listed)" if len(found) > _MOST_ROWS else ""
        self._list.border_title = f"{counted(len(found), 'item')}{cut}"
        self.query_one("#filter", Key).draw(label=f"Showing: {self._view}")
        self._draw()

    def _row(self, item: Item) -> Content:
        status = self._work.status(item)
        mark = "flagged" if status == "unreviewed" and self._work.open_flags(item) else status
        return Content.assemble((f"{mark:<11}", _COLOURS[status]), plain(excerpt(item.question)))

    def _draw(self) -> None:
        work, item = self._work, self.item
        if item and self._show_keys:
            self._attempt(lambda: work.unblind(item))
        seen = item is not None and item.id in work.own_answers
        self._card.border_title = plain(f"{item.id} · {item.family} {item.role}") if item and seen else None
        if item is None:
            self._detail.show("No item is listed. F chooses other items, and Esc clears a search.")
        else:
            rest = evidence(work, item) if seen else plain(_HIDDEN, "$foreground 70%")
            self._detail.show(Content.assemble(question_text(item), "\n\n", rest))


class AdjudicateApp(BaseApp):
    TITLE = "Adjudication"

    def __init__(self, work: Adjudication) -> None:
        super().__init__(UnsavedText(work.records.folder / f"{slug(person(work.name))}.json"))
        self.adjudication = work
        self.stray_keys = LoneKeys(self)

    def on_mount(self) -> None:
        self.push_screen(AdjudicateScreen(self.adjudication))

    def parting_words(self) -> str:
        work = self.adjudication
        words = f"Everything is saved. Left to decide: {counted(len(work.search(VIEWS[0])), 'item')}."
        if checked := len(work.search("to prove")):
            words += f"\nChecked, and waiting for a ruling to prove them: {counted(checked, 'key')}."
        if again := sum(work.needs_solvers(work.items[name]) for name in work.revised):
            words += f"\nEdited, and in need of fresh solvers: {counted(again, 'item')}. Run `itemforge review assign`."
        return words
