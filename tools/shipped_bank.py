"""The bank that ships, made from the shipped stories."""

from collections.abc import Iterator

import msgspec

from itemforge.bank.item import Item
from itemforge.generators.library import Library
from itemforge.generators.registry import CLASSIC_CRT, family_names, kind_of
from itemforge.generators.sets import make_sets

SEED = 0
CLASSIC_TRAPS = 50  # every other family ships one trap a story


def shipped_sets(family: str) -> Iterator[list[Item]]:
    bound_stories = Library().bound_stories(family)
    n = CLASSIC_TRAPS if family in CLASSIC_CRT else len(bound_stories)
    for members in make_sets(bound_stories.values(), n, seed=SEED, with_controls=True):
        yield [msgspec.structs.replace(item, is_seed=bound_stories[item.story].story.seed) for item in members]


def files() -> dict[str, bytes]:
    encode = msgspec.json.Encoder().encode_lines
    return {
        f"items/{kind_of(family)}/{family}.jsonl": b"".join(map(encode, shipped_sets(family)))
        for family in family_names()
    }
