"""Attention checks: ordinary questions with one glaring defect.

They are not made from the bank's items, because a damaged copy would prime a reviewer for the real one.
"""

from collections.abc import Callable, Iterator
from itertools import cycle, product
from random import Random
from typing import NamedTuple

from itemforge.authoring.review_log.events import Reason


class Planted(NamedTuple):
    question: str
    options: tuple[str, ...]
    defect: Reason


class _Scene(NamedTuple):
    place: str
    things: str
    holder: str
    holders: str


_SCENES = (
    _Scene("bakery", "rolls", "tray", "trays"),
    _Scene("library", "books", "shelf", "shelves"),
    _Scene("garden centre", "seedlings", "crate", "crates"),
    _Scene("workshop", "hinges", "drawer", "drawers"),
    _Scene("cafe", "cups", "rack", "racks"),
    _Scene("market stall", "melons", "basket", "baskets"),
    _Scene("print shop", "posters", "folder", "folders"),
    _Scene("sports club", "helmets", "locker", "lockers"),
)


def _missing_fact(scene: _Scene, count: int, each: int) -> str:
    return (
        f"A {scene.place} keeps its {scene.things} in {count} {scene.holders}. It then gives away {each} of the "
        f"{scene.things}. How many years has the manager worked there?"
    )


def _broken_off(scene: _Scene, count: int, each: int) -> str:
    return (
        f"A {scene.place} has {count} {scene.holders} of {scene.things}. If each of the than it was before, and {each} "
        f"more of which the. How many {scene.things} does the other"
    )


def _misspelt(scene: _Scene, count: int, each: int) -> str:
    return (
        f"A {scene.place} hsa {count} {scene.holders}, and and evrey {scene.holder} hodls {each} {scene.things}. "
        f"How mnay {scene.things} are thre in in toatl?"
    )


def _absurd(scene: _Scene, count: int, each: int) -> str:
    return (
        f"A small {scene.place} has {count} {scene.holders}, and each {scene.holder} holds {each} billion "
        f"{scene.things}. One clerk carries them all home in a coat pocket. How many {scene.holders} is that?"
    )


_DEFECTS: tuple[tuple[Reason, Callable[[_Scene, int, int], str]], ...] = (
    ("unanswerable", _missing_fact),
    ("unclear", _broken_off),
    ("typo", _misspelt),
    ("implausible", _absurd),
)


def planted_questions(random: Random, option_counts: list[int]) -> Iterator[Planted]:
    """One check for each of `option_counts`, so that checks have the form of the items around them."""
    defects, scenes = cycle(random.sample(_DEFECTS, len(_DEFECTS))), cycle(random.sample(_SCENES, len(_SCENES)))
    amounts = random.sample(list(product(range(3, 10), range(11, 26))), len(option_counts))  # so that none repeats
    for size, (count, each), (defect, write), scene in zip(option_counts, amounts, defects, scenes, strict=False):
        numbers = [count * each, count, *random.sample(range(300, 400 + size), size)][:size]
        yield Planted(write(scene, count, each), tuple(map(str, random.sample(numbers, size))), defect)
