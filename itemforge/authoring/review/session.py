"""One reviewer at work on one packet. Every action is on the disk before its method returns."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path
from statistics import median
from typing import Any

import msgspec

from itemforge.authoring.review.names import slug
from itemforge.authoring.review.packet import Packet, Question, read_packet
from itemforge.authoring.review.wording import NO_ANSWER, NO_REASON
from itemforge.authoring.review_log import events
from itemforge.authoring.review_log.events import EVENTS, Event, Reviewer
from itemforge.authoring.review_log.progress import Progress
from itemforge.authoring.review_log.records import now
from itemforge.errors import ItemforgeError
from itemforge.files.locks import locked
from itemforge.files.logs import DamagedLog, append, logged

_PACE_WINDOW = 30  # the estimate of time left follows the reviewer's latest questions
_LEAST_FOR_PACE = 3


class ChangedElsewhere(ItemforgeError):
    """Another window changed what this step was about. The step is not recorded, and the session has caught up."""


class NotSaved(ItemforgeError):
    """The disk refused the step. It may be tried again."""


class Session:
    """The packet, the log, and the question in hand. `by` is for a model; otherwise it is the packet's reviewer."""

    def __init__(self, packet: Packet, log: Path, by: Reviewer | None = None) -> None:
        self.packet = packet
        self.log = log
        self.by = by or Reviewer(packet.reviewer, "person")
        self._places = {question.token: place for place, question in enumerate(packet.questions)}
        self._log_size = self._size_on_disk()
        self.progress = Progress(self._earlier_events())
        latest = list(self.progress.verdicts)[-_PACE_WINDOW:]
        self._pace = deque((self.progress.seconds[token] for token in latest), _PACE_WINDOW)
        self.position = self._places.get(getattr(self.progress.last, "token", ""), 0)
        if packet.questions and (self.verdict or isinstance(self.progress.last, events.Skip)):
            self._advance()

    @classmethod
    def open(cls, path: Path, by: Reviewer | None = None) -> "Session":
        """The session of a packet file. Its log lies beside it, under a name that no other packet's log has."""
        packet = read_packet(path)
        return cls(packet, path.absolute().with_name(answers_name(packet, by)), by)

    @property
    def question(self) -> Question:
        return self.packet.questions[self.position]

    @property
    def solve(self) -> events.Solve | None:
        return self.progress.solves.get(self.question.token)

    @property
    def verdict(self) -> events.Verdict | None:
        return self.progress.verdicts.get(self.question.token)

    @property
    def note(self) -> str:
        return self.progress.notes.get(self.question.token, "")

    @property
    def total(self) -> int:
        return len(self.packet.questions)

    @property
    def done(self) -> int:
        return len(self.progress.verdicts)

    @property
    def debriefed(self) -> bool:
        """Whether the closing questions were answered, and no new question has been met since."""
        debrief, met = self.progress.debrief, (*self.progress.solves.values(), *self.progress.drafts)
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
            raise ItemforgeError(NO_ANSWER)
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
            raise ItemforgeError(NO_REASON)
        if (decision == "edit") != (suggestion is not None):
            raise ItemforgeError("A suggested edit, and nothing else, comes with new wording.")
        said = {"decision": decision, "reasons": given, "note": note.strip(), "suggestion": suggestion}
        self._on_question(events.Verdict, seconds, answer=self.solve.answer, **said)
        self._pace.append(self.progress.seconds[self.question.token])
        self._advance()

    def write_note(self, note: str) -> None:
        """Record a note on the question in hand, and stay on it. A verdict that stands is given again with the note."""
        verdict, note = self.verdict, note.strip()
        if note == self.note:
            return
        if verdict is None:
            self._record(events.Note, token=self.question.token, note=note)
        else:
            here = self.position
            self.judge(verdict.decision, verdict.reasons, note, verdict.suggestion)
            self.position = here

    def go_to(self, token: str) -> None:
        if token not in self._places:
            raise ItemforgeError("That question is not in this packet.")
        self.position = self._places[token]

    def catch_up(self) -> None:
        """Read what other windows have added to the log."""
        if (size := self._size_on_disk()) != self._log_size:
            self.progress, self._log_size = Progress(self._earlier_events()), size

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
        if not self.progress.verdicts:
            return False
        token = self.question.token if self.verdict else next(reversed(self.progress.verdicts))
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
            if self.packet.questions[place].token not in self.progress.verdicts:
                self.position = place
                return True
        return False

    def _on_question(self, kind: type[Event], seconds: float, **fields: Any) -> None:
        self._record(kind, token=self.question.token, seconds=round(seconds, 1), **fields)

    def _record(self, kind: type[Event], **fields: Any) -> None:
        with self._up_to_date(fields.get("token", "")):
            moment = now(self.progress.last.at if self.progress.last else None)
            event = kind(format=1, packet=self.packet.packet, by=self.by, at=moment, **fields)
            try:
                append(self.log, [event])
            except ItemforgeError as error:
                if not isinstance(cause := error.__cause__, OSError):
                    raise
                raise NotSaved(  # without the folder, whose name may tell what the study is about
                    f"Could not save: {cause.strerror or cause}. Earlier work is safe. "
                    "Check the free space and the folder's permissions, then try again."
                ) from None
            self.progress.apply(event)
            self._log_size = self._size_on_disk()

    @contextmanager
    def _up_to_date(self, token: str) -> Iterator[None]:
        """Hold the log, and raise if another window has changed what is said of this question."""

        def said() -> object:
            return self.progress.solves.get(token), self.progress.verdicts.get(token), self.progress.notes.get(token)

        with locked(self.log):
            shown = said()
            self.catch_up()
            if said() != shown:
                raise ChangedElsewhere("This question was changed in another window, so this step was not saved.")
            yield

    def _size_on_disk(self) -> int:
        return self.log.stat().st_size if self.log.is_file() else 0

    def _earlier_events(self) -> list[Event]:
        ask = "Leave it as it is, and send it to your supervisor."
        try:
            earlier = logged(self.log, EVENTS)
        except DamagedLog as error:
            cause = "needs a newer version of this program" if error.newer else f"is damaged at line {error.line}"
            raise ItemforgeError(f"Your answers file, {self.log.name}, {cause}. {ask}") from None
        for event in earlier:
            token = getattr(event, "token", None)
            if event.packet != self.packet.packet or (token is not None and token not in self._places):
                raise ItemforgeError(f"{self.log.name} holds answers to another packet. {ask}")
        return [event for event in earlier if event.by == self.by]


def answers_name(packet: Packet, by: Reviewer | None = None) -> str:
    """The name of the file that goes back to the supervisor. No other packet's or model's file has it."""
    name = slug(packet.reviewer)[:40]
    if by and not by.is_person:
        name = f"model-{blake2b(msgspec.json.encode(by), digest_size=3).hexdigest()}"
    return f"{name}-answers-{packet.packet[:6]}.jsonl"
