"""The log of drafts: each prompt, and what became of its reply. An interrupted run resumes from it."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct

from itemforge.bank.workspace import Workspace
from itemforge.files.logs import append, logged

Result = TypeVar("Result", bound="Refused | Kept")


class Step(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="event"):
    """What every line has."""

    format: Literal[1]
    family: str
    number: Annotated[int, Meta(description="Which of the family's drafts. Its retries share the number.")]
    attempt: Annotated[int, Meta(description="Counted from 1.")]


class Asked(Step, frozen=True, kw_only=True, tag="asked"):
    """A prompt, as it was sent."""

    mode: Literal["story", "free"]
    prompt: str
    prompt_hash: str
    parents: tuple[str, ...]

    def followed_by(self, kind: type[Result], **fields: Any) -> Result:
        """The line that says what became of this attempt."""
        return kind(format=1, family=self.family, number=self.number, attempt=self.attempt, **fields)


class Refused(Step, frozen=True, kw_only=True, tag="rejected"):
    """A reply that failed a gate."""

    model: str
    reason: str
    findings: tuple[str, ...]
    reply: str
    last: Annotated[bool, Meta(description="No retry follows.")]


class Kept(Step, frozen=True, kw_only=True, tag="kept"):
    """A reply that entered the bank."""

    model: str
    set: str
    flags: tuple[str, ...] = ()


DraftEvent = Asked | Refused | Kept

_DECODER: "msgspec.json.Decoder[DraftEvent]" = msgspec.json.Decoder(DraftEvent)


class Unfinished(NamedTuple):
    first: Asked
    latest: Asked | Refused


class DraftLog:
    def __init__(self, workspace: Workspace) -> None:
        self.path = workspace.runs / "drafts.jsonl"
        self.events = logged(self.path, _DECODER)

    def add(self, event: DraftEvent) -> None:
        append(self.path, [event])
        self.events.append(event)

    def next_number(self, family: str) -> int:
        return 1 + max((event.number for event in self.events if event.family == family), default=0)

    def unfinished(self, family: str) -> Iterator[Unfinished]:
        events = [event for event in self.events if event.family == family]
        latest = {event.number: event for event in events}
        for first in events:
            end = latest[first.number]
            if isinstance(end, Kept) or (isinstance(end, Refused) and end.last):
                continue
            if isinstance(first, Asked) and first.attempt == 1:
                yield Unfinished(first, end)
