"""One reviewer at work on one packet. Every action is on the disk before its method returns."""

import re
from collections import deque
from collections.abc import Iterable, Mapping
from hashlib import blake2b
from pathlib import Path
from statistics import median
from typing import Any

import msgspec

from itemforge.authoring.review.packet import Packet, Question, read_packet
from itemforge.authoring.review_log import events
from itemforge.authoring.review_log.events import EVENTS, Event, Reviewer
from itemforge.authoring.review_log.records import now
from itemforge.authoring.review_log.sheet import Sheet
from itemforge.errors import ItemforgeError
from itemforge.files.logs import DamagedLog, append, read_log

_PACE_WINDOW = 30  # the estimate of time left follows the reviewer's latest questions
_LEAST_FOR_PACE = 3


class Session:
    """The packet, the log, and the question in hand. `by` is for a model; otherwise it is the packet's reviewer."""

    def __init__(self, packet: Packet, log: Path, by: Reviewer | None = None) -> None:
        self.packet = packet
        self.log = log
        self.by = by or Reviewer(packet.reviewer, "person")
        self._places = {question.token: place for place, question in enumerate(packet.questions)}
        self.sheet = Sheet(self._earlier_events())
        latest = list(self.sheet.verdicts)[-_PACE_WINDOW:]
        self._pace = deque((self.sheet.seconds[token] for token in latest), _PACE_WINDOW)
        self.position = self._places.get(getattr(self.sheet.last, "token", ""), 0)
        if packet.questions and (self.verdict or isinstance(self.sheet.last, events.Skip)):
            self._advance()

    @classmethod
    def open(cls, path: Path, by: Reviewer | None = None) -> "Session":
        """The session of a packet file. Its log lies beside it, under a name that no other packet's log has."""
        packet = read_packet(path)
        name = re.sub(r"\W+", "-", packet.reviewer)[:40]
        if by and not by.is_person:
            name = f"model-{blake2b(msgspec.json.encode(by), digest_size=3).hexdigest()}"
        return cls(packet, path.absolute().with_name(f"{name}-answers-{packet.packet[:6]}.jsonl"), by)

    @property
    def question(self) -> Question:
        return self.packet.questions[self.position]

    @property
    def solve(self) -> events.Solve | None:
        return self.sheet.solves.get(self.question.token)

    @property
    def verdict(self) -> events.Verdict | None:
        return self.sheet.verdicts.get(self.question.token)

    @property
    def total(self) -> int:
        return len(self.packet.questions)

    @property
    def done(self) -> int:
        return len(self.sheet.verdicts)

    @property
    def debriefed(self) -> bool:
        """Whether the closing questions were answered, and no new question has been met since."""
        debrief, met = self.sheet.debrief, (*self.sheet.solves.values(), *self.sheet.drafts)
        return debrief is not None and all(event.at < debrief.at for event in met)

    @property
    def seconds_left(self) -> float | None:
        return median(self._pace) * (self.total - self.done) if len(self._pace) >= _LEAST_FOR_PACE else None

    def lock(
        self, answer: str, confidence: events.Confidence, remarks: Iterable[events.Remark] = (), seconds: float = 0
    ) -> None:
        """Record the answer to the question in hand: typed text, or the text of an option."""
        marks = tuple(sorted(remarks))
        if self.solve:
            raise ItemforgeError("Your answer to this question is locked already.")
        if not answer.strip() and set(marks) <= {"seen-before"}:
            raise ItemforgeError("Give an answer first, or tick why there is none.")
        self._on_question(events.Solve, seconds, answer=answer, confidence=confidence, remarks=marks)

    def judge(
        self,
        decision: events.Decision,
        reasons: Iterable[events.Reason] = (),
        note: str = "",
        suggestion: events.Suggestion | None = None,
        seconds: float = 0,
    ) -> None:
        """Record a verdict on the question in hand, and move to the next that has none."""
        given = tuple(sorted(reasons))
        if not self.solve:
            raise ItemforgeError("Answer the question before you judge it.")
        if decision == "reject" and not given and not note.strip():
            raise ItemforgeError("Tick a reason, or add a note, to say why you reject it.")
        if (decision == "edit") != (suggestion is not None):
            raise ItemforgeError("A suggested edit, and nothing else, comes with new wording.")
        self._on_question(
            events.Verdict, seconds, decision=decision, reasons=given, note=note.strip(), suggestion=suggestion
        )
        self._pace.append(self.sheet.seconds[self.question.token])
        self._advance()

    def skip(self, seconds: float = 0) -> bool:
        """Move on. False where no other question is left to do."""
        if self.verdict and self.position + 1 < self.total:
            self.position += 1
            return True
        if not self.verdict:
            self._on_question(events.Skip, seconds)
        return self._advance()

    def back(self) -> bool:
        moved = self.position > 0
        self.position -= moved
        return moved

    def undo(self) -> bool:
        """Withdraw the verdict on the question in hand, or else the latest one, and go to its question."""
        if not self.sheet.verdicts:
            return False
        token = self.question.token if self.verdict else next(reversed(self.sheet.verdicts))
        self._record(events.Undo, token=token)
        self.position = self._places[token]
        return True

    def finish(self, purpose: str, familiar: events.Familiarity) -> None:
        self._record(events.Debrief, purpose=purpose.strip(), familiar=familiar)

    def add_draft(self, recipe: str, fields: Mapping[str, str]) -> None:
        self._record(events.Draft, recipe=recipe, fields=dict(fields))

    def _advance(self) -> bool:
        for step in range(1, self.total):
            place = (self.position + step) % self.total
            if self.packet.questions[place].token not in self.sheet.verdicts:
                self.position = place
                return True
        return False

    def _on_question(self, kind: type[Event], seconds: float, **fields: Any) -> None:
        self._record(kind, token=self.question.token, seconds=round(seconds, 1), **fields)

    def _record(self, kind: type[Event], **fields: Any) -> None:
        moment = now(self.sheet.last.at if self.sheet.last else None)
        event = kind(format=1, packet=self.packet.packet, by=self.by, at=moment, **fields)
        append(self.log, [event])
        self.sheet.apply(event)

    def _earlier_events(self) -> list[Event]:
        if not self.log.exists():
            return []
        ask = "Leave it as it is, and send it to your supervisor."
        try:
            earlier = read_log(self.log, EVENTS)[0]
        except DamagedLog as error:
            cause = "needs a newer version of this program" if error.newer else f"is damaged at line {error.line}"
            raise ItemforgeError(f"Your answers file, {self.log}, {cause}. {ask}") from None
        for event in earlier:
            token = getattr(event, "token", None)
            if event.packet != self.packet.packet or (token is not None and token not in self._places):
                raise ItemforgeError(f"{self.log} holds answers to another packet. {ask}")
        return [event for event in earlier if event.by == self.by]
