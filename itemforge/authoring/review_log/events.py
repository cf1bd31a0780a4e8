"""The lines of the logs. Each stands alone, so logs can be joined in any order."""

import unicodedata
from datetime import datetime
from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from itemforge.bank.item import Item, Role

Token = Annotated[str, Meta(pattern="^[0-9a-f]{16}$", max_length=16)]
Moment = Annotated[datetime, Meta(tz=True)]
Seconds = Annotated[float, Meta(ge=0, le=1e7, description="Time spent on the question since its last event.")]
Vouched = Annotated[tuple[str, str, Role], Meta(description="The workspace story it renders from, its hash, its role.")]
Confidence = Literal["guess", "fairly-sure", "sure"]
Remark = Literal["untrue", "unanswerable", "several-answers", "seen-before"]
Decision = Literal["accept", "reject", "edit"]
Reason = Literal["unclear", "unanswerable", "several-answers", "implausible", "typo", "seen-before"]
Familiarity = Literal["none", "some", "many"]

DECISIONS: tuple[Decision, ...] = get_args(Decision)
REASONS: tuple[Reason, ...] = get_args(Reason)


class Reviewer(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Who filled in a packet. A model's verdicts are shown to the supervisor, and never count as a person's."""

    name: str
    kind: Literal["person", "model"]
    model: str = ""
    prompt_hash: str = ""

    @property
    def is_person(self) -> bool:
        return self.kind == "person" and not self.model

    @property
    def identity(self) -> "str | Reviewer":
        """Equal for one person however their name is typed, and for one model under one prompt."""
        return person(self.name) if self.is_person else self


class Act(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="event"):
    """What every line of a reviewer's log has."""

    format: Literal[1]
    packet: Token
    by: Reviewer
    at: Moment


class Solve(Act, frozen=True, kw_only=True, tag="solve"):
    """A locked answer: the typed text, or the text of the chosen option. Only the first for a token counts."""

    token: str
    answer: str
    confidence: Confidence
    remarks: tuple[Remark, ...] = ()
    seconds: Seconds = 0


class Suggestion(Struct, frozen=True, forbid_unknown_fields=True):
    """A reviewer's rewording, with the options in the order shown."""

    question: str
    options: tuple[str, ...] = ()


class Verdict(Act, frozen=True, kw_only=True, tag="verdict"):
    """A judgement of a solved question. The last for a token counts, of those given with the answer that counts."""

    token: str
    decision: Decision
    reasons: tuple[Reason, ...] = ()
    note: str = ""
    suggestion: Suggestion | None = None
    answer: Annotated[str | None, Meta(description="The locked answer that was on the screen.")] = None
    seconds: Seconds = 0


class Undo(Act, frozen=True, kw_only=True, tag="undo"):
    """Withdraws a verdict. The answer stays locked."""

    token: str


class Skip(Act, frozen=True, kw_only=True, tag="skip"):
    """Leaves a question for later."""

    token: str
    seconds: Seconds = 0


class Note(Act, frozen=True, kw_only=True, tag="note"):
    """A note on a question that has no verdict yet. The last for a token counts."""

    token: str
    note: str


class Debrief(Act, frozen=True, kw_only=True, tag="debrief"):
    """The closing questions: what the study seems to be about, and how many questions were familiar."""

    purpose: str
    familiar: Familiarity


class Draft(Act, frozen=True, kw_only=True, tag="draft"):
    """A question written from a packet, as it was typed. Merging checks it again and makes the item."""

    recipe: str
    fields: dict[str, str]


Event = Solve | Verdict | Undo | Skip | Note | Debrief | Draft


class Supervised(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="event"):
    """What the supervisor's log has in every line about an item."""

    format: Literal[1]
    by: str
    at: Moment
    item: str
    version: str


class Ruling(Supervised, frozen=True, kw_only=True, tag="ruling"):
    """The supervisor's decision on one version of an item. The last counts; `withdraw` takes the earlier ones back."""

    decision: Literal["accept", "reject", "revise", "withdraw"]
    reason: str
    story: Vouched | None = None
    before: Annotated[Item | None, Meta(description="On a revision: the item as it was.")] = None


class Unblinding(Supervised, frozen=True, kw_only=True, tag="unblinding"):
    """Someone was shown an item's key."""

    answer: Annotated[str, Meta(description="Their own answer, where they solved it first.")] = ""


class ReviewerRuling(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="event", tag="reviewer"):
    """The supervisor's decision on whether a person's verdicts count. The last outranks their attention checks."""

    format: Literal[1]
    by: str
    at: Moment
    reviewer: str
    decision: Literal["count", "exclude"]
    reason: str


class StoryRuling(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="event", tag="story"):
    """Whether one version of a workspace's story says what its family's formula does, over all its ranges.

    Nothing else makes such a story trusted. The last ruling counts; `withdraw` takes the earlier ones back.
    """

    format: Literal[1]
    by: str
    at: Moment
    story: str
    story_hash: str
    decision: Literal["trust", "reject", "withdraw"]
    reason: str = ""


class FormulaRuling(Supervised, frozen=True, kw_only=True, tag="formula"):
    """Whether a formula is what an item's text says. The last ruling counts, but not its author's confirmation.

    `replace` is no ruling: it keeps the formula that an editor wrote over, in an edit that changed nothing else.
    """

    formula: str
    reading: Annotated[str, Meta(description="A hash of the text, the options, the formula and the key's unit.")]
    decision: Literal["confirm", "reject", "withdraw", "replace"]
    reason: str = ""


class Referral(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="event", tag="referral"):
    """A command asks the supervisor to look at an item. Its last line counts, and one with no reason takes it back."""

    format: Literal[1]
    tool: str
    at: Moment
    item: str
    reason: str


SupervisorEvent = Ruling | Unblinding | ReviewerRuling | StoryRuling | FormulaRuling | Referral


class Withdrawal(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The supervisor no longer waits for a packet. Its verdicts still count, whenever they come back."""

    format: Literal[1]
    packet: Token
    at: Moment
    reason: str = ""


EVENTS: "msgspec.json.Decoder[Event]" = msgspec.json.Decoder(Event)
SUPERVISOR_EVENTS: "msgspec.json.Decoder[SupervisorEvent]" = msgspec.json.Decoder(SupervisorEvent)
WITHDRAWALS = msgspec.json.Decoder(Withdrawal)


def person(name: str) -> str:
    """The form in which names are compared: whatever their case, spacing or encoding of accents."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
