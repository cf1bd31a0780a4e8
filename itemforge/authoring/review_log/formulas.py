"""Who wrote an item's formula, and which reading of the item a ruling on it is about."""

from hashlib import blake2b

import msgspec

from itemforge.authoring.review_log.events import person
from itemforge.bank.item import Item
from itemforge.english.numbers import find_amounts, respelled


def reading_of(item: Item, formula: str) -> str:
    """A hash of all that gives a formula its meaning: the text, the options in their order, and the key's unit.

    The key's value is left out, so a wrong key can be mended after the formula is confirmed.
    """
    key = item.key
    units = [amount.quantity.unit for amount in find_amounts(respelled(key.text[:250].lower()))][:1] if key else []
    unit = key.unit if key and key.value else "".join(units)
    return blake2b(msgspec.json.encode([item.question, item.options, formula, unit]), digest_size=12).hexdigest()


def is_by_model(item: Item) -> bool:
    """Whether a language model wrote the item's formula, alone or with the whole item."""
    origin = item.origin
    return origin is not None and bool(origin.formula_model or (origin.model and not origin.formula_by))


def formula_authors(item: Item) -> set[str]:
    """The people who may have written the item's formula, each as `person` gives them. They cannot confirm it."""
    origin = item.origin
    if origin is None or origin.formula_model:
        return set()
    return {
        person(name) for name in ((origin.formula_by,) if origin.formula_by else (origin.author, *origin.edited_by))
    }
