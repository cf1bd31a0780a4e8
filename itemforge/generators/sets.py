"""Making sets of items from stories."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from hashlib import blake2b
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from itemforge.bank.item import REPEATABLE_ROLES, Harder, Item, Origin, Role
from itemforge.errors import ItemforgeError
from itemforge.generators.bound_story import Arrange, BoundStory
from itemforge.generators.chance import Chance
from itemforge.generators.draws import Draw, draws
from itemforge.generators.family import Version
from itemforge.generators.harder.story import all_under

T = TypeVar("T")

Marks = list[bytes | str]
"""A set's id and the fingerprints of its questions."""


class TooFewSets(ItemforgeError):
    """The stories give fewer sets than were asked for."""


class Taken:
    """The ids and questions that a new item must not repeat."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self._marks: set[bytes | str] = set()
        self.avoided: frozenset[bytes | str] = frozenset()  # marks that are refused although nothing has taken them
        for item in items:
            self._marks.update(marks_of([item]))

    @property
    def size(self) -> int:
        return len(self._marks)

    def claim(self, members: Sequence[Item]) -> bool:
        """Take the set's ids and questions, unless one is taken already."""
        return self.claim_marks(marks_of(members))

    def claim_marks(self, marks: Marks) -> bool:
        free = self._marks.isdisjoint(marks) and self.avoided.isdisjoint(marks)
        if free:
            self._marks.update(marks)
        return free


def make_sets(
    bound_stories: Iterable[BoundStory],
    n: int,
    *,
    seed: int,
    with_controls: bool = False,
    varied: bool = False,
    taken: Taken | None = None,
    start: int = 0,
) -> Iterator[list[Item]]:
    """`n` sets, each with its trap first. Every story is used before any comes again.

    `start` is how many traps the family has already, so that keys go on taking turns among the positions.
    """
    rounds = Rounds(bound_stories, n, seed=seed, with_controls=with_controls, varied=varied)
    return rounds.sets(taken or Taken(), start)


class Rounds:
    """The stories of one run, which take turns in a seeded order."""

    def __init__(
        self,
        bound_stories: Iterable[BoundStory],
        n: int,
        *,
        seed: int,
        with_controls: bool,
        varied: bool,
        harder: Harder | None = None,
    ) -> None:
        self._bound_stories = [bound_story for bound_story in bound_stories if varied or not bound_story.story.varied]
        if not self._bound_stories:
            raise ItemforgeError("These stories are used only with --varied. Add it.")
        if harder and harder.label:
            self._bound_stories = all_under(self._bound_stories, harder)
        self.n, self._seed, self._varied = n, seed, varied
        self.family = self._bound_stories[0].family
        if n > (most := sum(bound_story.most_items(varied) for bound_story in self._bound_stories)):
            raise self.too_many(f"at most {most:,}")
        self.makers = [SetMaker(bound_story, seed, varied) for bound_story in self._bound_stories]
        roles, whole = self._bound_stories[0].roles, with_controls or self.family.paired
        self.roles: Sequence[Role] = [role for role in roles if whole or role in ("trap", "unanswerable")]

    def sets(self, taken: Taken, start: int = 0) -> Iterator[list[Item]]:
        return self.chosen([partial(maker.offer, self.roles) for maker in self.makers], taken, start)

    def chosen(
        self, sources: list[Callable[[int], tuple[Marks, T] | None]], taken: Taken, start: int = 0
    ) -> Iterator[T]:
        """The first `n` offers that are not taken. Each source offers one maker's sets, given a place in the run."""
        made = 0
        for round_number in count():
            if made < self.n and not sources:
                raise self.too_many(f"only {made:,} new ones")
            for source in Chance(self.family.name, self._seed, "round", round_number).shuffled(sources):
                if made == self.n:
                    return
                while offer := source(start + made):
                    if taken.claim_marks(offer[0]):
                        made += 1
                        yield offer[1]
                        break
                else:
                    sources.remove(source)
            if made == self.n:
                return

    def too_many(self, available: str) -> TooFewSets:
        can_vary = not self._varied and any(axis.varied for axis in self.family.axes.values())
        return TooFewSets(
            f"You asked for {self.n:,} {self.family.name} traps, but its stories give {available} within their "
            f"plausible ranges. Ask for fewer, {'add --varied, ' if can_vary else ''}or add stories under stories/."
        )


class SetMaker:
    """The sets that one story has left."""

    def __init__(self, bound_story: BoundStory, seed: int, varied: bool) -> None:
        credit = bound_story.credit
        self.bound_story = bound_story
        self._seed = seed
        self.draws = draws(bound_story, seed, varied)
        self._origin = Origin(
            "generated",
            author=credit.author,
            model=credit.model,
            note=credit.note,
            seed=seed,
            story_hash="" if bound_story.ships else bound_story.digest,
            prompt_hash=credit.prompt_hash,
            parents=credit.parents,
            licence=credit.licence,
        )

    def offer(self, roles: Sequence[Role], place: int) -> tuple[Marks, list[Item]] | None:
        """Its next set, if it has one left. `place` decides the order of the options."""
        family = self.bound_story.family
        for draw in self.draws:
            arrange = _arranger(family.name, self._seed, place) if family.options else None
            if members := self.members(draw, roles, arrange):
                return marks_of(members), members
        return None

    def members(self, draw: Draw, roles: Sequence[Role], arrange: Arrange | None) -> list[Item] | None:
        """The set that `draw` gives; None where two of its options fall together."""
        bound_story, family = self.bound_story, self.bound_story.family.name
        # Named by what was drawn, not by its text, so that mending a story's wording keeps the ids.
        drawn = " ".join([bound_story.id, draw.wording, *draw.stored.values()])
        if settings := bound_story.settings:
            drawn += f" {settings.label}"
        name = f"{family}-{blake2b(drawn.encode(), digest_size=7).hexdigest()}"
        members = []
        for role in roles:
            made = bound_story.render(draw.params, draw.wording, role, arrange)
            if made.options and len(set(made.options)) < len(made.options):
                return None
            version = made.version
            # Python builds a dict for a call with more than 15 keywords, which is slow, so the rest are set after.
            item = Item(
                format=1,
                id=name if role == "trap" else f"{name}-{role}",
                family=family,
                role=role,
                set=name,
                question=made.question,
                key=made.key,
                lure=made.lure,
                formula=made.formula,
                rationale=version.rationale,
                language=bound_story.language,
                story=bound_story.id,
                wording=draw.wording,
                params=draw.stored,
                origin=replace(self._origin, source=version.source) if version.source else self._origin,
            )
            item.options, item.memorised, item.noticed = made.options, made.memorised, version.noticed
            if settings:
                item.harder = settings
            if made.pull:
                item.pull, item.difference, item.response = made.pull, made.difference, version.response
            if bound_story.story.tag:
                item.extra = {"tag": bound_story.story.tag}
            members.append(item)
        return members


def _arranger(family: str, seed: int, index: int) -> Arrange:
    """One order of options for a whole set, in which the trap's key and lure take each position in turn."""
    order: list[str] = []

    def arrange(version: Version) -> list[str]:
        if not order:
            block, turn = divmod(index, len(version.options))
            chance = Chance(family, seed, "options", block)
            first = version.key or version.pull
            ranked = sorted(version.options, key=lambda label: (label != first, label != version.lure))
            ring = [ranked[0], *chance.shuffled(ranked[1:])]
            shift = chance.shuffled(range(len(ring)))[turn]
            order.extend(ring[shift:] + ring[:shift])
        if set(order) == set(version.options):
            return order
        return Chance(family, seed, "options", index, *version.options).shuffled(version.options)

    return arrange


def marks_of(members: Sequence[Item]) -> Marks:
    marks: Marks = [members[0].set]
    for item in members:
        if item.role not in REPEATABLE_ROLES:
            marks.append(item.fingerprint())
    return marks
