"""The screen on which the supervisor reads a text beside its formula, and rules on that."""

from collections.abc import Callable, Iterator
from functools import partial
from time import monotonic
from typing import ClassVar, Literal

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.screen import Screen

from itemforge.authoring.proof.reasons import LABELS
from itemforge.authoring.review import proving
from itemforge.authoring.review.adjudication import Adjudication
from itemforge.authoring.review.editing import Edit
from itemforge.bank.item import Item
from itemforge.errors import ItemforgeError
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.range_ends import harder_entries
from itemforge.tui.base import unsaved_text
from itemforge.tui.dialogs import Ask
from itemforge.tui.edit import EditScreen
from itemforge.tui.evidence import field, question_text
from itemforge.tui.widgets import Card, Key, Line, hotkey, plain

TOO_SOON_TO_HAVE_READ = 0.5  # seconds
_MOST_CHOICES = 4
_RULED = {"confirm": "confirmed", "trust": "trusted", "reject": "rejected"}


class ProofScreen(Screen[None]):
    """Only a digit confirms, and only once all has been on show. So no word, and no key typed ahead, can."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *(hotkey(str(place + 1), f"confirm({place})") for place in range(_MOST_CHOICES)),
        hotkey("r", "reject"),
        hotkey("w", "withdraw"),
        hotkey("e", "edit"),
        hotkey("pagedown,down,space", "page(1)"),
        hotkey("pageup,up", "page(-1)"),
        hotkey("escape", "dismiss"),
    ]

    def __init__(self, work: Adjudication, item: Item) -> None:
        super().__init__()
        self._work, self._item = work, item
        self._story = proving.story_to_rule_on(work.proof(item))
        self._candidates = proving.candidates(work, item)[: _MOST_CHOICES - 1]
        self._examples = proving.story_examples(work, self._story) if self._story else []
        self._card, self._message = Card(id="evidence"), Line(classes="message")
        self._shown_at = float("inf")
        self._has_seen_end = False

    @property
    def is_empty(self) -> bool:
        return not (self._story or self._candidates)

    def compose(self) -> ComposeResult:
        title = "Does the story always say what its formula does?" if self._story else "Is this what the text says?"
        yield HorizontalGroup(Line(title, id="title"), classes="bar top")
        with self._card as card:
            card.border_title = plain(f"{self._item.id} · {LABELS[self._work.proof(self._item).status]}")
            yield Line(Content("\n").join([*self._item_lines(), *self._story_lines()]))
        yield self._message
        with HorizontalGroup(classes="bar bottom"):
            for place, (label, _) in enumerate(self._confirmations()):
                yield Key(str(place + 1), label, f"confirm({place})", id=f"confirm-{place + 1}")
            yield Key("R", "Reject", "reject", id="reject")
            if self._has_ruling():
                yield Key("W", "Undo", "withdraw", id="withdraw")
            yield Key("E", "Edit", "edit", id="edit")
            yield Key("Esc", "Back", "dismiss", id="back")

    def on_mount(self) -> None:
        self.call_after_refresh(lambda: setattr(self, "_shown_at", monotonic()))

    def action_page(self, step: int) -> None:
        self._has_seen_end |= self._card.is_vertical_scroll_end
        self._card.turn_page(step)
        self._message.show("")

    def action_confirm(self, place: int) -> None:
        if place >= len(choices := self._confirmations()) or self._is_too_soon():
            return
        if not (self._has_seen_end or self._card.is_vertical_scroll_end):
            self._message.show("Read to the end first: Page Down shows more.")
        else:
            self._rule(choices[place][1])

    def action_reject(self) -> None:
        what = f"the story {self._story.id}" if self._story else "each formula shown"
        self._with_reason("reject", f"Reject {what}")

    def action_withdraw(self) -> None:
        if self._has_ruling():
            self._with_reason("withdraw", "Withdraw the ruling")

    def action_edit(self) -> None:
        if self._is_too_soon():
            return
        start = Edit.of(self._item)
        if self._candidates and not start.formula:
            start = start._replace(formula=self._candidates[0].formula)
        self.app.push_screen(EditScreen(self._work, self._item, start), self._close_if)

    def _is_too_soon(self) -> bool:
        """Whether the key in hand was typed before anyone could have read the page, as the R of "price" is."""
        if is_soon := monotonic() - self._shown_at < TOO_SOON_TO_HAVE_READ:
            self._shown_at = max(self._shown_at, monotonic())  # the rest of the word, or a key that is held down
            self._message.show("Read it first, then press the key again.")
        return is_soon

    def _close_if(self, saved: bool | None) -> None:
        if saved:
            self.dismiss()

    def _confirmations(self) -> list[tuple[str, Callable[[], None]]]:
        work, story = self._work, self._story
        choices: list[tuple[str, Callable[[], None]]] = [
            ("Only this item" if story else "Confirm", partial(self._on_formula, one, "confirm"))
            for one in self._candidates
        ]
        return [("Trust story", partial(proving.rule_on_story, work, story, "trust")), *choices] if story else choices

    def _has_ruling(self) -> bool:
        return bool(self._story and self._work.decisions.on_story(self._story)) or any(
            one.ruling for one in self._candidates
        )

    def _with_reason(self, decision: Literal["reject", "withdraw"], title: str) -> None:
        if self._is_too_soon():
            return
        dialog = Ask(title, "Your reason:", f"{self._item.id}/formula/{decision}", required=True)

        def rule(reason: str) -> None:
            if self._story:
                proving.rule_on_story(self._work, self._story, decision, reason)
            for one in self._candidates:
                if one.ruling or (decision == "reject" and not self._story):
                    self._on_formula(one, decision, reason)
            unsaved_text(self).drop(dialog.keep)

        self.app.push_screen(dialog, lambda reason: self._rule(partial(rule, reason)) if reason else None)

    def _on_formula(
        self, candidate: proving.Candidate, decision: Literal["confirm", "reject", "withdraw"], reason: str = ""
    ) -> None:
        proving.rule_on_formula(self._work, self._item, candidate.formula, decision, reason)

    def _rule(self, act: Callable[[], None]) -> None:
        try:
            act()
        except ItemforgeError as error:
            self._message.show(str(error))
        else:
            self._shown_at = float("inf")  # keys that are still queued do nothing
            self.dismiss()

    def _item_lines(self) -> Iterator[Content]:
        yield from (question_text(self._item), field("Key", self._item.labelled(self._item.key)))
        for number, one in enumerate(self._candidates, 2 if self._story else 1):
            verdict = ("the key", "$success") if one.agrees else ("not the key", "$warning")
            yield Content()
            yield Content.assemble(field("Formula" if self._story else f"Formula {number}", ""), _formula(one.formula))
            yield Content.assemble(field("Gives", one.gives), "  ", verdict)
            yield field("Whose", one.whose + (f"; {_RULED[one.ruling]} by a ruling" if one.ruling else ""))
            yield from (plain(remark, "$warning") for remark in (*one.remarks, one.obstacle) if remark)

    def _story_lines(self) -> Iterator[Content]:
        if (story := self._story) is None:
            return
        yield from (Content(), field("Story", story.id + _state(self._work, story)), field("File", story.place))
        yield plain("Trusting it proves all its items. Here it is at both ends of each range:")
        for members in self._examples:
            numbers = ", ".join(f"{name} = {text}" for name, text in members[0].params.items())
            harder = f" · {members[0].harder.label}" if members[0].harder else ""
            yield from (Content(), plain(f"── {numbers}{harder}", "$accent"))
            for item in members:
                yield Content.assemble(field(item.role.capitalize() + " ", ""), question_text(item))
                if item.formula:
                    yield Content.assemble(field("Formula", ""), _formula(item.formula))
                lure = f"   (lure: {item.labelled(item.lure)})" if item.lure else ""
                yield field("Key", item.labelled(item.key) + lure)
        if entries := harder_entries(story):
            yield from (Content(), plain("── Trusting it also vouches for these words of its harder items", "$accent"))
            yield from (plain(f"{name}: {text}") for name, text in entries)


def _formula(text: str) -> Content:
    return plain(text, "$accent")


def _state(work: Adjudication, story: BoundStory) -> str:
    if work.decisions.has_rejected_item(story):
        return "; not trusted, as one of its items is rejected"
    ruling = work.decisions.on_story(story)
    return f"; {_RULED[ruling]} by a ruling" if ruling else ""
