"""The mapping from a packet's tokens to items. It stays with the bank."""

from hashlib import blake2b
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from itemforge.authoring.review_log.events import Moment, Reason, Vouched
from itemforge.bank.item import Answer, Item
from itemforge.bank.locales import is_english


class Slot(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """What stands behind one token: a version of an item with its answers at the time, or a planted defect."""

    item: str = ""
    version: str = ""
    set: str = ""
    order: Annotated[tuple[int, ...], Meta(description="For each option shown, its place in the item.")] = ()
    key: Answer | None = None
    lure: Annotated[Answer | None, Meta(description="The lure, or a control's memorised reply.")] = None
    untrue: Annotated[bool, Meta(description="Whether 'something in the question is untrue' is the key.")] = False
    noticed: tuple[str, ...] = ()
    story: Vouched | None = None
    planted: Annotated[Reason | None, Meta(description="The defect of an attention check.")] = None
    paired: Annotated[bool, Meta(description="Whether it is a version of a pair, so that no answer is wrong.")] = False
    unanswerable: Annotated[bool, Meta(description="Whether 'it cannot be answered' is the key.")] = False
    language: Annotated[str, Meta(description="The item's, where it is not English.")] = ""


class Assignment(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """One packet as the supervisor knows it."""

    format: Literal[1]
    packet: str
    reviewer: str
    at: Moment
    per_item: Annotated[int, Meta(ge=1, description="How many people must agree on each item.")]
    selection: Annotated[str, Meta(description="The paths, filters and limit that chose the items.")]
    instructions: tuple[str, ...]
    warnings: tuple[str, ...] = ()
    to_write: int = 0
    slots: dict[str, Slot]


def version_of(item: Item) -> str:
    """A hash of what a reviewer sees and of the key. Any edit changes it, and so voids what was said before."""
    key = item.key and (item.key.text, item.key.value, item.key.unit)
    editors = item.origin.edited_by if item.origin else ()
    return blake2b(msgspec.json.encode([item.question, sorted(item.options), key, editors]), digest_size=12).hexdigest()


def has_untrue_premise(item: Item) -> bool:
    return item.role == "trap" and (item.family == "illusion" or bool(item.noticed))


def slot_of(item: Item, order: tuple[int, ...] = (), story: Vouched | None = None) -> Slot:
    lure = item.lure or item.memorised
    answers = item.key, lure, has_untrue_premise(item), item.noticed
    kind = item.is_paired, item.role == "unanswerable", "" if is_english(item.language) else item.language
    return Slot(item.id, version_of(item), item.set, order, *answers, story, None, *kind)
