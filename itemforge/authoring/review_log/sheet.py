"""One reviewer's log, folded into what they now say of each question."""

from collections import defaultdict
from collections.abc import Iterable

import msgspec

from itemforge.authoring.review_log.events import Debrief, Draft, Event, Skip, Solve, Undo, Verdict


class Sheet:
    """The result does not depend on the order in which events are given, or on repeats."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.solves: dict[str, Solve] = {}
        self.verdicts: dict[str, Verdict] = {}  # the latest last
        self.seconds: dict[str, float] = defaultdict(float)
        self.drafts: list[Draft] = []
        self.debrief: Debrief | None = None
        self.last: Event | None = None
        unique = {(event.at, msgspec.json.encode(event)): event for event in events}
        for stamp in sorted(unique):
            self.apply(unique[stamp])

    def apply(self, event: Event) -> None:
        self.last = event
        if isinstance(event, Solve | Verdict | Skip):
            self.seconds[event.token] += event.seconds
        if isinstance(event, Verdict | Undo):
            self.verdicts.pop(event.token, None)
        if isinstance(event, Solve):
            self.solves.setdefault(event.token, event)
        elif isinstance(event, Verdict) and event.token in self.solves:
            self.verdicts[event.token] = event
        elif isinstance(event, Debrief):
            self.debrief = event
        elif isinstance(event, Draft):
            self.drafts.append(event)
