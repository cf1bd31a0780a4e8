"""A self-contained JSON Schema of each file format, from its type."""

import json
from typing import Any

import msgspec

from itemforge.authoring.expansion.log import DraftEvent
from itemforge.authoring.review.packet import Packet
from itemforge.authoring.review.summary import Summary
from itemforge.authoring.review_log.assignment import Assignment
from itemforge.authoring.review_log.events import Event, SupervisorEvent, Withdrawal
from itemforge.authoring.validation.findings import Report
from itemforge.bank.item import Item
from itemforge.bank.workspace import Settings
from itemforge.evaluation.conditions.condition import ConditionsFile
from itemforge.evaluation.release.manifest import Manifest
from itemforge.evaluation.row import Row
from itemforge.evaluation.run import RunReply
from itemforge.evaluation.scoring.coding import Code
from itemforge.evaluation.scoring.scored import Scored
from itemforge.generators.declared.form import FamilyFile
from itemforge.generators.story import StoryFile
from itemforge.llm.journal import JournalEntry

FORMATS: dict[str, Any] = {
    "item": Item,
    "settings": Settings,
    "stories": StoryFile,
    "family": FamilyFile,
    "conditions": ConditionsFile,
    "packet": Packet,
    "assignment": Assignment,
    "review-log": Event,
    "rulings": SupervisorEvent,
    "withdrawals": Withdrawal,
    "drafts": DraftEvent,
    "journal": JournalEntry,
    "row": Row,
    "reply": RunReply,
    "score": Scored,
    "code": Code,
    "release": Manifest,
    "validation-report": Report,
    "review-status": Summary,
}


def schema(kind: Any) -> dict[str, Any]:
    generated = msgspec.json.schema(kind)
    definitions = generated.pop("$defs")
    # The root stands at the top, where people and tools look for `required` and `properties`.
    root = definitions.pop(generated["$ref"].rpartition("/")[2]) if "$ref" in generated else generated
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return head | root | ({"$defs": definitions} if definitions else {})


def files() -> dict[str, bytes]:
    return {
        f"schemas/{name}.schema.json": f"{json.dumps(schema(kind), indent=2, ensure_ascii=False)}\n".encode()
        for name, kind in FORMATS.items()
    }
