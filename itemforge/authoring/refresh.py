"""A parallel form of a bank: the same stories, roles and key positions, with new numbers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from itemforge.authoring.review_log.decisions import Decisions
from itemforge.authoring.split import PRIVATE_FILE, PUBLIC_FILE, without_clues
from itemforge.bank.files import Notify, Placed, read_items
from itemforge.bank.item import Item
from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError
from itemforge.generators.bound_story import Arrange, BoundStory
from itemforge.generators.chance import Chance
from itemforge.generators.family import Version
from itemforge.generators.harder.story import under
from itemforge.generators.library import Library
from itemforge.generators.remaking import story_as_set
from itemforge.generators.request import held_in
from itemforge.generators.secrecy import public_marks
from itemforge.generators.sets import SetMaker, Taken

_TRIES_FOR_SAME_MEANING = 200


class ParallelForm(NamedTuple):
    items: dict[Path, list[Item]]  # by the file that they answer to
    missed: list[tuple[Placed, str]]  # with the reason
    rejected: int  # sets left out because reviewers rejected their trap


def fresh_form(files: Sequence[Path], seed: int, against: Sequence[Path], notify: Notify) -> ParallelForm:
    """It shares no item with `files`, the rest of their workspace's items/, the shipped bank or the files `against`."""
    workspace = Workspace.of(files[0])
    sets = _sets_in(files)
    old = [placed.item for members in sets for placed in members]
    taken = held_in(workspace, notify, chain(old, (placed.item for placed in read_items(against))))
    taken.avoided = frozenset().union(*map(public_marks, {item.family for item in old}))
    used: dict[bool, set[str]] = {False: set(), True: set()}  # the stories of the public items, and of the private
    for item in old:
        used[item.private].add(item.story)
    is_split = bool(used[True]) or any(file.name == PUBLIC_FILE for file in files)
    remaker = _Remaker(workspace, seed, taken, used, is_split)
    items: dict[Path, list[Item]] = defaultdict(list)
    missed, rejected = [], 0
    for members in sets:
        decisive = members if members[0].item.is_paired else members[:1]
        if any(remaker.decisions.status(placed.item) == "rejected" for placed in decisive):
            rejected += 1
        elif isinstance(new := remaker.again([placed.item for placed in members]), str):
            missed += [(placed, new) for placed in members]
        else:
            for placed, item in zip(members, new, strict=True):
                item.private = placed.item.private
                # Both parts are drawn from one seed, so the public one must not show it.
                items[placed.file].append(without_clues(item, ()) if used[True] and not item.private else item)
    return ParallelForm(items, missed, rejected)


def _sets_in(files: Sequence[Path]) -> list[list[Placed]]:
    """Each set's members, with its trap first."""
    sets: dict[str, list[Placed]] = defaultdict(list)
    for placed in read_items(files):
        placed.item.private |= placed.file.name == PRIVATE_FILE
        sets[placed.item.set].append(placed)
    if not sets:
        raise ItemforgeError("There is no item in these files. Name a bank that has some.")
    return [sorted(members, key=lambda placed: placed.item.role != "trap") for members in sets.values()]


class _Remaker:
    def __init__(
        self, workspace: Workspace, seed: int, taken: Taken, used: dict[bool, set[str]], is_split: bool
    ) -> None:
        self._library, self.decisions, self._seed = Library(workspace), Decisions(workspace), seed
        self._taken, self._used = taken, used[False] | used[True]
        # In a part of a split, any story that the part does not use may belong to the other part.
        self._stories_of_part = used if is_split else None
        self._makers: dict[tuple[str, bool, object, object], SetMaker] = {}

    def again(self, old: Sequence[Item]) -> list[Item] | str:
        """A new set in place of `old`, or the reason why there is none."""
        trap, roles = old[0], [item.role for item in old]
        remade = self._library.remake(trap)
        if remade.as_made and remade.made is None:
            return f"the design of {trap.family} was replaced, so generate that family afresh"
        bound_story = remade.bound_story and story_as_set(trap, remade.bound_story)
        params = bound_story.read_params(trap.params) if bound_story else None
        if bound_story is None or params is None or trap.wording not in bound_story.wordings:
            return "it does not come from a story at hand"
        if trap.role != "trap" or len(set(roles)) < len(roles) or not set(roles) <= set(bound_story.roles):
            return "its set is broken"
        meaning = _meaning(bound_story.pose(params, trap.wording, "trap")) if trap.options else None
        varied = bound_story.is_varied(trap.params)
        candidates = self._candidates(bound_story, varied, trap.private)
        for candidate in filter(None, (under(story, trap.harder) if trap.harder else story for story in candidates)):
            # Where it can, the key keeps its meaning ("stop", "switch"), since that is balanced too.
            if new := self._from(candidate, varied, old, meaning) or self._from(candidate, varied, old, None):
                self._used.add(candidate.id)
                return new
        return "its family's stories give nothing that this bank and the shipped one do not hold"

    def _candidates(self, bound_story: BoundStory, varied: bool, private: bool) -> Iterator[BoundStory]:
        """Its own story, then those that the bank does not use, then any."""
        if own := self._library.find(bound_story.family.name, bound_story.id):  # as it stands, never a retired one
            yield own
        others = [
            s for s in self._library.bound_stories(bound_story.family.name).values() if varied or not s.story.varied
        ]
        others = [other for other in others if not self.decisions.rejects(other)]
        if self._stories_of_part:
            others = [other for other in others if other.id in self._stories_of_part[private]]
        yield from sorted(Chance(bound_story.id, self._seed).shuffled(others), key=lambda other: other.id in self._used)

    def _from(self, bound_story: BoundStory, varied: bool, old: Sequence[Item], meaning: object) -> list[Item] | None:
        # One walk a meaning, so that the draws which it passes over are not used up.
        walk = bound_story.id, varied, meaning, bound_story.settings
        if walk not in self._makers:
            self._makers[walk] = SetMaker(bound_story, self._seed, varied)
        maker = self._makers[walk]
        draws = maker.draws
        if meaning is not None:
            trial = islice(draws, _TRIES_FOR_SAME_MEANING)
            draws = (d for d in trial if _meaning(bound_story.pose(d.params, d.wording, "trap")) == meaning)
        for draw in draws:
            new = maker.members(draw, [item.role for item in old], _same_places(old[0], self._seed))
            if new and self._taken.claim(new):
                return new
        return None


def _meaning(version: Version) -> object:
    """The label of the option that is right or, in a pair, that the bias favours."""
    return version.key or version.pull


def _same_places(trap: Item, seed: int) -> Arrange:
    """One order for the whole set, with the trap's key and lure where the old trap had them."""
    order: list[str] = []

    def arrange(version: Version) -> list[str]:
        if set(order) != set(version.options):
            order[:] = Chance(trap.id, seed).shuffled(version.options)
            first = _meaning(version), trap.position(trap.key or trap.pull)
            for label, place in ((version.lure, trap.position(trap.lure)), first):
                if isinstance(label, str) and place is not None and place < len(order):
                    now = order.index(label)
                    order[now], order[place] = order[place], order[now]
        return order

    return arrange
