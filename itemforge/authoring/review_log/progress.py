"""One reviewer's log, folded into what they now say of each question."""

from collections import defaultdict
from collections.abc import Iterable

import msgspec

from itemforge.authoring.review_log.events import Debrief, Draft, Event, Note, Skip, Solve, Undo, Verdict


class Progress:
    """The state of one packet, by token. It does not depend on the order in which events are given, or on repeats."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.events: list[Event] = []  # the oldest first
        self.solves: dict[str, Solve] = {}
        self.verdicts: dict[str, Verdict] = {}  # the latest last
        self.undone: dict[str, Verdict] = {}
        self.notes: dict[str, str] = {}  # whether or not a verdict stands
        self.seconds: dict[str, float] = defaultdict(float)
        self.drafts: list[Draft] = []
        self.debrief: Debrief | None = None
        unique = {(event.at, msgspec.json.encode(event)): event for event in events}
        for stamp in sorted(unique):
            self.apply(unique[stamp])

    @property
    def last(self) -> Event | None:
        return self.events[-1] if self.events else None

    def apply(self, event: Event) -> None:
        self.events.append(event)
        if isinstance(event, Solve | Verdict | Skip):
            self.seconds[event.token] += event.seconds
        match event:
            case Solve():
                self.solves.setdefault(event.token, event)
            case Verdict() if (solve := self.solves.get(event.token)) and event.answer in (None, solve.answer):
                self.verdicts.pop(event.token, None)
                self.verdicts[event.token], self.notes[event.token] = event, event.note
            case Undo() if event.token in self.verdicts:
                self.undone[event.token] = self.verdicts.pop(event.token)
            case Note():
                self.notes[event.token] = event.note
            case Debrief():
                self.debrief = event
            case Draft():
                self.drafts.append(event)
