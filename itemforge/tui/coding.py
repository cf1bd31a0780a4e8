"""The screen on which a person decides unclear replies. It shows no model, condition, family or other coder's view."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Footer, Input, OptionList, Static

from itemforge.errors import ItemforgeError
from itemforge.evaluation.scoring.coding import Coding, rubric, typed_verdict
from itemforge.evaluation.scoring.scored import Scored
from itemforge.evaluation.scoring.verdicts import Verdict
from itemforge.files.printable import printable
from itemforge.tui.base import OrderedApp
from itemforge.tui.stray_keys import LoneKeys


class CodingApp(OrderedApp):
    TITLE = "itemforge"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = "#rubric"
    CSS = """
    #progress { padding: 0 1; background: $panel; text-style: bold; }
    VerticalScroll, #rubric, #typed { border: round $primary 50%; padding: 0 1; border-title-color: $text; }
    VerticalScroll:focus, #rubric:focus, #typed:focus { border: round $accent; }
    #asked { height: auto; max-height: 30%; }
    #said { height: 1fr; }
    #rubric { height: auto; max-height: 40%; }
    #typed { display: none; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("1", "choose(0)", "Choose", key_display="1-9", id="choose"),
        *(Binding(str(n + 1), f"choose({n})", show=False) for n in range(1, 9)),
        Binding("t", "type", "Type its answer", priority=True, id="type"),
        Binding("s", "skip", "Skip", id="skip"),
        Binding("u", "undo", "Undo", id="undo"),
        Binding("pagedown", "page(1)", "Scroll", key_display="PgDn", priority=True, id="page-down"),
        Binding("pageup", "page(-1)", show=False, priority=True, id="page-up"),
        Binding("escape", "close_input", show=False),
        Binding("q", "quit", "Quit", id="quit"),
    ]

    def __init__(self, coding: Coding) -> None:
        super().__init__()
        self.failure: ItemforgeError | None = None
        self._coding = coding
        self._decided: list[bool] = []  # for each case passed, whether it was decided or skipped
        self.stray_keys = LoneKeys(self)

    def hotkeys(self) -> str:
        return "" if isinstance(self.focused, Input) else "123456789tsuq"

    def take_text(self, text: str) -> None:
        if self._case:
            self.action_type()
            self.query_one(Input).insert_text_at_cursor(text)

    @property
    def _case(self) -> Scored | None:
        cases, place = self._coding.cases, len(self._decided)
        return cases[place] if place < len(cases) else None

    def compose(self) -> ComposeResult:
        yield Static(id="progress")
        yield VerticalScroll(Static(id="question"), id="asked")
        yield VerticalScroll(Static(id="reply"), id="said")
        yield OptionList(id="rubric")
        yield Input(placeholder="The reply's final answer, such as 12 days", select_on_focus=False, id="typed")
        yield Footer()

    def on_mount(self) -> None:
        for name, title in {"asked": "Question", "said": "Reply", "rubric": "What is its final answer?"}.items():
            self.query_one(f"#{name}").border_title = title
        self._show()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_choose(event.option_index)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self._case and (verdict := typed_verdict(self._case, event.value)).outcome not in ("unclear", "no-answer"):
            self._decide(self._case, verdict)
        else:
            self.notify("That is not one answer. Type it plainly, or press Escape.", severity="warning")

    def action_choose(self, place: int) -> None:
        if self._case and place < len(choices := rubric(self._case)):
            self._decide(self._case, choices[place].verdict)

    def action_type(self) -> None:
        if self._case:
            typed = self.query_one(Input)
            typed.display = True
            self.set_focus(typed)

    def action_close_input(self) -> None:
        typed = self.query_one(Input)
        typed.value, typed.display = "", False
        self.set_focus(self.query_one(OptionList))

    def action_skip(self) -> None:
        if self._case:
            self._decided.append(False)
            self._show()

    def action_undo(self) -> None:
        if self._decided and self._decided.pop() and self._case:
            self._record(self._case, Verdict("unclear"))
        self._show()

    def action_page(self, pages: int) -> None:
        said = self.query_one("#said")
        said.scroll_relative(y=pages * max(1, said.size.height - 1), animate=False)

    def _decide(self, case: Scored, verdict: Verdict) -> None:
        self._record(case, verdict)
        self._decided.append(True)
        self._show()

    def _record(self, case: Scored, verdict: Verdict) -> None:
        try:
            self._coding.decide(case, verdict)
        except ItemforgeError as error:
            self.failure = error
            self.exit()

    def _show(self) -> None:
        case, total = self._case, len(self._coding.cases)
        done = f"Coded {sum(self._decided):,} of {total:,}. Press q to leave, or u to go back."
        self.query_one("#progress", Static).update(f"Reply {len(self._decided) + 1:,} of {total:,}" if case else done)
        self.query_one("#question", Static).update(Text(printable(case.question) if case else ""))
        self.query_one("#reply", Static).update(Text(printable(case.response) if case else ""))
        self.query_one("#said").scroll_home(animate=False)
        choices = enumerate(rubric(case) if case else [], 1)
        self.query_one(OptionList).set_options(
            Text.assemble((f"{number}  ", "bold"), printable(choice.label)) for number, choice in choices
        )
        self.action_close_input()
