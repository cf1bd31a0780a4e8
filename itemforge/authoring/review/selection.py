"""Choosing the items to assign."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, islice, zip_longest
from random import Random
from typing import NamedTuple

from itemforge.authoring.review.statuses import Statuses
from itemforge.authoring.review_log.assignment import version_of
from itemforge.authoring.review_log.records import Version
from itemforge.authoring.review_log.rule import STATUSES
from itemforge.bank.files import Placed
from itemforge.bank.item import ROLES, Item
from itemforge.errors import ItemforgeError, unknown_name


class Selection(NamedTuple):
    """Filters; an empty one lets everything through."""

    families: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()  # of items or of sets
    statuses: tuple[str, ...] = ("unreviewed",)
    limit: int | None = None

    def __str__(self) -> str:
        parts = {name: ", ".join(v) if isinstance(v, tuple) else v for name, v in self._asdict().items() if v}
        return "; ".join(f"{name}: {value}" for name, value in parts.items())

    def apply(self, items: list[Item], statuses: Statuses) -> list[Item]:
        for kind, names, known in (
            ("family", self.families, sorted({item.family for item in items})),
            ("role", self.roles, ROLES),
            ("status", self.statuses, STATUSES),
        ):
            for name in set(names).difference(known):
                raise unknown_name(kind, name, known)
        ids = set(self.ids)
        for name in ids.difference(chain.from_iterable((item.id, item.set) for item in items)):
            raise ItemforgeError(f"No item or set has the id {name!r}. `itemforge show` lists the ids.")
        return [
            item
            for item in items
            if (not self.families or item.family in self.families)
            and (not self.roles or item.role in self.roles)
            and (not ids or item.id in ids or item.set in ids)
            and (not self.statuses or statuses.to_assign(item) in self.statuses)
        ]


def distinct(placed: Iterable[Placed]) -> list[Placed]:
    """`placed` as a list. Verdicts find their item by its id, so an id that comes twice is an error."""
    seen: dict[str, Placed] = {}
    for one in placed:
        if (first := seen.setdefault(one.item.id, one)) is not one:
            raise ItemforgeError(
                f"{one.file}:{one.line}: the id {one.item.id!r} is also used at {first.file}:{first.line}. "
                "Remove one, or give it a new id."
            )
    return list(seen.values())


def drawn_sets(items: list[Item], limit: int | None, sent: set[Version], random: Random) -> list[list[Item]]:
    """Up to `limit` items, by set: from each family in turn, and first those that no packet holds yet."""
    by_set: dict[tuple[bool, str], list[Item]] = defaultdict(list)
    for item in items:
        by_set[bool(limit and sent) and (item.id, version_of(item)) in sent, item.set].append(item)
    by_family: dict[bool, dict[str, list[list[Item]]]] = {False: defaultdict(list), True: defaultdict(list)}
    for (was_sent, _), members in random.sample(list(by_set.items()), len(by_set)):
        by_family[was_sent][members[0].family].append(members)
    turns = chain.from_iterable(zip_longest(*families.values(), fillvalue=[]) for families in by_family.values())
    drawn: dict[str, list[Item]] = defaultdict(list)
    for item in islice((item for turn in turns for members in turn for item in members), limit):
        drawn[item.set].append(item)
    return list(drawn.values())
