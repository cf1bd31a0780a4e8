"""Making sets of items from stories."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import count

from msgspec.structs import replace

from itemforge.bank.errors import ItemforgeError
from itemforge.bank.item import REPEATABLE_ROLES, Item, Origin, Role
from itemforge.generators.chance import Chance
from itemforge.generators.draws import Draw, draws
from itemforge.generators.family import Version
from itemforge.generators.script import Arrange, Script


class Taken:
    """The ids and questions that a new item must not repeat."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self._marks: set[bytes | str] = set()
        for item in items:
            self._marks.update(_marks([item]))

    def claim(self, members: Sequence[Item]) -> bool:
        """Take the set's ids and questions, unless one is taken already."""
        marks = _marks(members)
        free = self._marks.isdisjoint(marks)
        if free:
            self._marks.update(marks)
        return free


def make_sets(
    scripts: Iterable[Script],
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
    usable = [script for script in scripts if varied or not script.story.varied]
    if not usable:
        raise ItemforgeError("These stories are used only with --varied. Add it.")
    most = sum(script.most_items(varied) for script in usable)
    if n > most:
        raise _too_many(usable, n, f"at most {most:,}", varied)
    makers = [SetMaker(script, seed, varied) for script in usable]
    roles: Sequence[Role] = usable[0].family.roles if with_controls else ("trap",)
    return _in_rounds(makers, roles, n, seed, varied, taken or Taken(), start)


def _in_rounds(
    makers: list["SetMaker"], roles: Sequence[Role], n: int, seed: int, varied: bool, taken: Taken, start: int
) -> Iterator[list[Item]]:
    scripts = [maker.script for maker in makers]
    family, has_options = scripts[0].family.name, bool(scripts[0].family.options)
    made = 0
    for round_number in count():
        if made < n and not makers:
            raise _too_many(scripts, n, f"only {made:,} new ones", varied)
        for maker in Chance(family, seed, "round", round_number).shuffled(makers):
            if made == n:
                return
            for draw in maker.draws:
                arrange = _arranger(family, seed, start + made) if has_options else None
                members = maker.members(draw, roles, arrange)
                if members and taken.claim(members):
                    made += 1
                    yield members
                    break
            else:
                makers.remove(maker)
        if made == n:
            return


class SetMaker:
    """The sets that one story has left."""

    def __init__(self, script: Script, seed: int, varied: bool) -> None:
        credit = script.credit
        self.script = script
        self.draws = draws(script, seed, varied)
        self._origin = Origin(
            "generated",
            author=credit.author,
            model=credit.model,
            note=credit.note,
            seed=seed,
            story_hash="" if script.ships else script.digest,
            prompt_hash=credit.prompt_hash,
            parents=credit.parents,
            licence=credit.licence,
        )

    def members(self, draw: Draw, roles: Sequence[Role], arrange: Arrange | None) -> list[Item] | None:
        """The set that `draw` gives; None where two of its options fall together."""
        script, family = self.script, self.script.family.name
        # Named by what was drawn, not by its text, so that mending a story's wording keeps the ids.
        drawn = " ".join([script.id, draw.wording, *draw.stored.values()])
        name = f"{family}-{blake2b(drawn.encode(), digest_size=7).hexdigest()}"
        members = []
        for role in roles:
            made = script.render(draw.params, draw.wording, role, arrange)
            if made.options and len(set(made.options)) < len(made.options):
                return None
            source = made.version.source
            members.append(
                Item(
                    format=1,
                    id=name if role == "trap" else f"{name}-{role}",
                    family=family,
                    role=role,
                    set=name,
                    question=made.question,
                    options=made.options,
                    key=made.key,
                    lure=made.lure,
                    memorised=made.memorised,
                    noticed=made.version.noticed,
                    rationale=made.version.rationale,
                    story=script.id,
                    wording=draw.wording,
                    params=draw.stored,
                    origin=replace(self._origin, source=source) if source else self._origin,
                )
            )
        return members


def _arranger(family: str, seed: int, index: int) -> Arrange:
    """One order of options for a whole set, in which the trap's key and lure take each position in turn."""
    order: list[str] = []

    def arrange(version: Version) -> list[str]:
        if not order:
            block, turn = divmod(index, len(version.options))
            chance = Chance(family, seed, "options", block)
            ranked = sorted(version.options, key=lambda label: (label != version.key, label != version.lure))
            ring = [ranked[0], *chance.shuffled(ranked[1:])]
            shift = chance.shuffled(range(len(ring)))[turn]
            order.extend(ring[shift:] + ring[:shift])
        if set(order) == set(version.options):
            return order
        return Chance(family, seed, "options", index, *version.options).shuffled(version.options)

    return arrange


def _marks(members: Sequence[Item]) -> list[bytes | str]:
    marks: list[bytes | str] = [members[0].set]
    for item in members:
        if item.role not in REPEATABLE_ROLES:
            marks.append(item.fingerprint())
    return marks


def _too_many(scripts: Sequence[Script], n: int, available: str, varied: bool) -> ItemforgeError:
    family = scripts[0].family
    can_vary = not varied and any(axis.varied for axis in family.axes.values())
    return ItemforgeError(
        f"You asked for {n:,} {family.name} traps, but its stories give {available} within their plausible ranges. "
        f"Ask for fewer, {'add --varied, ' if can_vary else ''}or add stories under stories/."
    )
