"""Items for tests."""

from pathlib import Path

import msgspec

from itemforge.bank.files import read_items, rewrite_items
from itemforge.generators.library import Library
from itemforge.generators.sets import make_sets


def sets_of(family, n, seed=0, varied=False):
    return list(make_sets(Library().bound_stories(family).values(), n, seed=seed, with_controls=True, varied=varied))


def items_of(family, n, seed=0, varied=False):
    return [item for members in sets_of(family, n, seed, varied) for item in members]


def write_bank(path, lines):
    """Items, dicts and raw bytes, one a line."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"".join((x if isinstance(x, bytes) else msgspec.json.encode(x)) + b"\n" for x in lines))
    return path


def replace_item(path, new):
    """Put `new` in place of the item that has its id."""
    rewrite_items(path, [(item, new) for item, _, _ in read_items([path]) if item.id == new.id])
