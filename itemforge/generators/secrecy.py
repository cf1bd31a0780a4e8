"""What anyone can have without being given it: the shipped bank, and the items of a seed that can be guessed."""

import secrets
from functools import cache
from itertools import islice

from itemforge.bank.files import read_items
from itemforge.bank.item import Item
from itemforge.bank.workspace import shipped
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.draws import draws
from itemforge.generators.registry import family_names, kind_of
from itemforge.generators.sets import marks_of

FEW_ITEMS = 100  # a story that gives fewer hides nothing: anyone can make them all
_LEAST_SECRET = 2**48  # above the numbers that people choose: counts, dates, times, telephone numbers


def secret_seed() -> int:
    return 2**62 + secrets.randbits(62)


def is_guessable(seed: int) -> bool:
    return seed < _LEAST_SECRET


@cache
def shipped_items(family: str) -> tuple[Item, ...]:
    """The family's items in the shipped bank; none if it does not ship."""
    if family not in family_names():
        return ()
    file = shipped("items") / kind_of(family) / f"{family}.jsonl"
    return tuple(placed.item for placed in read_items([file])) if file.is_file() else ()


def is_shipped(item: Item) -> bool:
    """Whether the shipped bank asks the same, in any family."""
    return item.fingerprint() in _shipped_fingerprints()


def why_not_secret(item: Item, story: BoundStory | None) -> str:
    """How anyone could come by `item`, which is from `story`; empty where no way is known."""
    if is_shipped(item):
        return "the shipped bank holds it"
    if "canary" in item.extra:
        return "it carries the canary of a published data set"
    origin = item.origin
    did_ship = bool(item.story and origin and origin.method == "generated" and not origin.story_hash)  # if it is gone
    if not (story.ships if story else did_ship):
        return ""
    if origin and origin.seed is not None and is_guessable(origin.seed):
        return "its story ships, and its seed can be guessed"
    if story and _has_few_items(story, story.is_varied(item.params)):
        return f"its story ships, and gives fewer than {FEW_ITEMS} different items"
    return ""


@cache
def _has_few_items(story: BoundStory, varied: bool) -> bool:
    return next(islice(draws(story, 0, varied), FEW_ITEMS - 1, None), None) is None


@cache
def _shipped_fingerprints() -> frozenset[bytes]:
    return frozenset(item.fingerprint() for family in family_names() for item in shipped_items(family))


def public_marks(family: str) -> frozenset[bytes | str]:
    """The ids of the family's shipped sets, and the fingerprints of their questions."""
    return frozenset(mark for item in shipped_items(family) for mark in marks_of([item]))
