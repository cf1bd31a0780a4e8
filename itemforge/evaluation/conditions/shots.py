"""Drawing the solved examples that stand before a question."""

from collections import defaultdict
from collections.abc import Iterator

import msgspec

from itemforge.bank.files import ITEM_DECODER
from itemforge.bank.item import REPEATABLE_ROLES, Item
from itemforge.evaluation.conditions.choices import ILLUSION
from itemforge.generators.chance import Chance


class Shots:
    """Traps are the examples for traps, controls and twins alike, so that a set's members differ only in question."""

    def __init__(self, seed: int, *, from_other_bank: bool = False) -> None:
        self._seed = seed
        self._from_other_bank = from_other_bank
        # By family and role, and then by harder settings. Encoded, they take a third of the memory.
        self._pools: defaultdict[tuple[str, str], dict[str, list[bytes]]] = defaultdict(dict)
        self._imported: list[bytes] = []

    def add(self, item: Item) -> None:
        if item.role != _example_role(item) or not item.key or (item.options and item.position(item.key) is None):
            return
        encoded = msgspec.json.encode(msgspec.structs.replace(item, origin=None, selected=(), flags=(), waivers={}))
        self._pools[item.family, item.role].setdefault(_settings(item), []).append(encoded)
        if self._from_other_bank and _is_imported(item):
            self._imported.append(encoded)

    def draw(self, item: Item) -> Iterator[Item]:
        """Every fair example for `item`, in a seeded order: more shots add to fewer, and never replace them."""
        # Sums repeat across sets, so where an item's own kind runs out, traps follow.
        kinds = [self._pools.get((item.family, role), {}) for role in dict.fromkeys([_example_role(item), "trap"])]
        # Examples with the item's own settings come first, and ordinary ones next.
        pools = [kind.get(label, []) for kind in kinds for label in dict.fromkeys([_settings(item), "", *kind])]
        if not any(pools) and _is_imported(item):  # a data set's splits are often imported under different names
            pools = [self._imported]
        chance = Chance("shots", self._seed, item.set)
        sets, questions = {item.set}, {_plain(item.question)}
        for encoded in (pool[index] for pool in pools for index in chance.permutation(len(pool))):
            example = ITEM_DECODER.decode(encoded)
            question = _plain(example.question)
            if example.set not in sets and question not in questions and not _gives_away(example, item):
                sets.add(example.set)
                questions.add(question)
                yield example


def _example_role(item: Item) -> str:
    return item.role if item.role in REPEATABLE_ROLES else "trap"


def _settings(item: Item) -> str:
    return item.harder.label if item.harder else ""


def _is_imported(item: Item) -> bool:
    return item.origin is not None and item.origin.method == "imported"


def _plain(question: str) -> str:
    return " ".join(question.casefold().split())


def _gives_away(example: Item, item: Item) -> bool:
    """Whether `example` is the item's own problem in other words."""
    if not item.story or example.story != item.story:
        return False
    same_key = bool(example.key and item.key and example.key.text == item.key.text)
    return item.family == ILLUSION or same_key or (bool(item.params) and example.params == item.params)
