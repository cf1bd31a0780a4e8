"""The one exception that users see."""

from collections.abc import Iterable
from difflib import get_close_matches

_MOST_LISTED = 20


class ItemforgeError(Exception):
    """The work could not be done. The message gives the place, the cause and the remedy."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> ItemforgeError:
    """The error for a name that is not among `known`: it suggests the nearest, and lists all unless they bury it."""
    names = list(known)
    nearest = get_close_matches(name, names, n=3)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    if nearest and len(names) > _MOST_LISTED:
        others = f" Also near: {', '.join(nearest[1:])}." if nearest[1:] else ""
        return ItemforgeError(f"Unknown {kind} {name!r}.{hint}{others}")
    return ItemforgeError(f"Unknown {kind} {name!r}.{hint} Known: {', '.join(names) or 'none'}.")
