"""A session that is driven from elsewhere, one step at a time. A step is a log's event, less who and when."""

from collections.abc import Mapping
from functools import cached_property
from threading import Lock
from typing import Any, NamedTuple

import msgspec

from itemforge.authoring.review.recipes import get_recipe
from itemforge.authoring.review.session import ChangedElsewhere, Session
from itemforge.authoring.review_log import events
from itemforge.authoring.review_log.records import now
from itemforge.authoring.writing.writer import PacketWriter
from itemforge.errors import ItemforgeError
from itemforge.files.locks import locked

_NOT_A_STEP = "That step does not fit these questions. Reload the page."


class News(NamedTuple):
    """The log's events from place `start` on."""

    start: int
    events: list[events.Event]


class RemoteSession:
    """Safe to call from several threads. Hold `lock` while using `writer`."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.lock = Lock()

    @cached_property
    def writer(self) -> PacketWriter:
        if not self.session.packet.to_write:
            raise ItemforgeError(_NOT_A_STEP)
        return PacketWriter(self.session)

    def news(self, known: int) -> News:
        """What a caller who knows the first `known` events lacks. If it knows more than there are, it gets them all."""
        with self.lock:
            self.session.catch_up()
            log = self.session.progress.events
            start = known if 0 <= known <= len(log) else 0
            return News(start, log[start:])

    def take(self, known: int, step: Mapping[str, Any], example: str = "") -> None:
        """Record `step`, provided that the caller knows the whole log. So a step that is sent twice counts once."""
        session = self.session
        try:
            stamp = {"format": 1, "packet": session.packet.packet, "by": session.by, "at": now()}
            event = events.EVENTS.decode(msgspec.json.encode({**step, **stamp}))
        except msgspec.ValidationError:
            raise ItemforgeError(_NOT_A_STEP) from None
        with self.lock, locked(session.log):
            session.catch_up()
            if known != len(session.progress.events):
                raise ChangedElsewhere("Your work has moved on in another window.")
            if isinstance(event, events.Debrief):
                session.finish(event.purpose, event.familiar)
            elif isinstance(event, events.Draft):
                self.writer.save(get_recipe(event.recipe), event.fields, example)
            else:
                session.go_to(event.token)
                _on_question(session, event)


def _on_question(session: Session, event: events.Event) -> None:
    options = session.question.options
    match event:
        case events.Solve() if not options or event.answer in ("", *options):
            session.lock(event.answer, event.confidence, set(event.remarks), event.seconds)
        case events.Verdict() if not event.suggestion or len(event.suggestion.options) == len(options):
            session.judge(event.decision, set(event.reasons), event.note, event.suggestion, event.seconds)
        case events.Undo() if session.verdict:
            session.undo()
        case events.Skip() if not session.verdict:
            session.skip(event.seconds)
        case events.Note() if not session.verdict:
            session.write_note(event.note)
        case _:
            raise ItemforgeError(_NOT_A_STEP)
