"""Formulas that a model proposed and a second reading did not confirm. They wait among an item's flags."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from itemforge.bank.item import Item, Origin

_FLAG = re.compile(r"Unconfirmed reading by (.*?): (.+)", re.DOTALL)


class Proposal(NamedTuple):
    model: str
    formula: str


def proposals_of(item: Item) -> list[Proposal]:
    return [Proposal(match[1], match[2]) for flag in item.flags if (match := _FLAG.fullmatch(flag))]


def with_proposals(item: Item, proposals: Sequence[Proposal]) -> Item:
    """`item` with these in place of any earlier ones."""
    kept = [flag for flag in item.flags if not _FLAG.fullmatch(flag)]
    new = [f"Unconfirmed reading by {model.replace(': ', ' ')}: {formula}" for model, formula in proposals]
    return replace(item, flags=(*kept, *dict.fromkeys(new)))


def with_formula(item: Item, formula: str, *, person: str = "", model: str = "") -> Item:
    """`item` with a formula that a `person` or a `model` wrote, and so without proposals."""
    origin = replace(item.origin or Origin("imported"), formula_by=person, formula_model=model)
    return replace(with_proposals(item, []), formula=formula, origin=origin)
