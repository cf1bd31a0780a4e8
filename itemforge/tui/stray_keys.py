"""Telling a word from hotkeys, so that typing outside a box neither locks an answer nor judges a question."""

import re
from abc import ABC, abstractmethod
from typing import Protocol, runtime_checkable

from textual import events
from textual.timer import Timer

from itemforge.tui.base import OrderedApp
from itemforge.tui.question import QuestionScreen

# Remarks, a confidence, then a verdict or note.
_SOLVING_KEYS = re.compile(r"\A(?:([uxmb])(?!.*\1)){0,4}(?:[gfs][aren]?)?")
_JUDGING_KEYS = re.compile(r"[aren]?")

# In seconds.
_WITHIN_A_BURST = 0.02
_WITHIN_A_WORD = 0.45
_STILL_TYPING = 2.0  # after the last key in the answer box
_TOO_SOON_TO_HAVE_READ = 0.25  # the next question


@runtime_checkable
class HasOneBox(Protocol):
    """A screen or app of one-key commands, with a box for whatever else is typed."""

    def hotkeys(self) -> str:
        """The characters that are commands just now, in lower case; none while the box has the focus."""

    def take_text(self, text: str) -> None:
        """Put `text` in the box, and the focus there."""


class HeldKeys(ABC):
    """Keys that wait to be passed on as hotkeys, or taken as a word."""

    def __init__(self, app: OrderedApp) -> None:
        self._app, self._pass_on = app, app.take_input
        self.held: list[events.Key] = []
        self._timer: Timer | None = None

    @abstractmethod
    async def handle(self, event: events.Event) -> None:
        """Take any input event of the app, in the order of typing."""

    def _release_after(self, seconds: float) -> None:
        async def release_if_last() -> None:
            if self.held and self.held[-1] is key:
                await self._release()

        key = self.held[-1]
        self._stop_timer()
        self._timer = self._app.set_timer(seconds, release_if_last)

    async def _release(self) -> None:
        keys = self.held
        self._take_word()
        for key in keys:
            await self._pass_on(key)

    def _take_word(self) -> str:
        keys, self.held = self.held, []
        self._stop_timer()
        return "".join(key.character or "" for key in keys)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.stop()


class LoneKeys(HeldKeys):
    """On a `HasOneBox` screen, a letter or digit is a command only where no other character follows it at once."""

    async def handle(self, event: events.Event) -> None:
        screen, character = self._app if isinstance(self._app, HasOneBox) else self._app.screen, _character(event)
        if not (isinstance(screen, HasOneBox) and screen.hotkeys()):
            await self._pass_on(event)
        elif isinstance(event, events.Paste):
            screen.take_text(self._take_word() + " ".join(event.text.splitlines()))
        elif character and (self.held or (character != " " and character.lower() not in screen.hotkeys())):
            screen.take_text(self._take_word() + character)
        elif isinstance(event, events.Key) and character.isalnum():
            self.held.append(event)
            self._release_after(_WITHIN_A_WORD)
        else:
            await self._release()
            await self._pass_on(event)


class StrayKeys(HeldKeys):
    """Holds letters back until they pause. If together they make sense as hotkeys they are passed on, else typed.

    The wait is noticeable only where a word is likely, or where its first letter would do what cannot be undone.
    """

    def __init__(self, app: OrderedApp) -> None:
        super().__init__(app)
        self._typed_at = 0.0
        self._accept: events.Key | None = None  # the last key, if it accepted a question on its own

    async def handle(self, event: events.Event) -> None:
        screen, character = self._app.screen, _character(event)
        accept, self._accept = self._accept, None
        if not isinstance(screen, QuestionScreen):
            await self._pass_on(event)
        elif accept and _continues_word(character) and event.time - accept.time < _TOO_SOON_TO_HAVE_READ:
            screen.action_undo()
            await screen.take_text(f"{accept.character}{character}")
        elif screen.is_typing:
            self._typed_at = event.time
            await self._pass_on(event)
        elif isinstance(event, events.Paste):
            await screen.take_text(self._take_word() + event.text)
        elif isinstance(event, events.Key) and character.isalpha():
            await self._hold(event, screen)
        elif (self.held and character in (" ", ",", "'")) or (not self.held and screen.continues_answer(character)):
            await screen.take_text(self._take_word() + character)
        elif self.held:
            await self._release()
            await self.handle(event)
        else:
            await self._pass_on(event)

    async def _hold(self, key: events.Key, screen: QuestionScreen) -> None:
        self.held.append(key)
        word = "".join(key.character or "" for key in self.held).lower()
        are_hotkeys = (_JUDGING_KEYS if screen.is_locked else _SOLVING_KEYS).fullmatch(word)
        if not are_hotkeys and (len(word) > 1 or screen.has_answer_box):
            await screen.take_text(self._take_word())
        elif word == "n" and screen.is_locked:  # what follows is the note
            await self._release()
        else:
            is_harmless = word == "a" and screen.is_accept_reversible
            may_be_word = screen.is_locked or key.time - self._typed_at < _STILL_TYPING or len(word) > 1
            wait = _WITHIN_A_WORD if not are_hotkeys or (may_be_word and not is_harmless) else _WITHIN_A_BURST
            self._release_after(wait)

    async def _release(self) -> None:
        keys, screen = self.held, self._app.screen
        done = screen.done if isinstance(screen, QuestionScreen) else 0
        await super()._release()
        if [key.character for key in keys] in (["a"], ["A"]) and isinstance(screen, QuestionScreen):
            self._accept = keys[0] if screen.done > done else None


def _character(event: events.Event) -> str:
    return event.character or "" if isinstance(event, events.Key) and event.is_printable else ""


def _continues_word(character: str) -> bool:
    return character.isalpha() or character == " "
