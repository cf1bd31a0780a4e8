"""Deciding what follows from claims about classes, individuals and propositions, by a search for a counterexample."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from itemforge.formula.errors import FormulaError, TooHard
from itemforge.formula.evaluation import compiled
from itemforge.formula.problem import LOGICAL, Problem
from itemforge.formula.regions import Regions
from itemforge.formula.result import Result, picked
from itemforge.formula.tree import CONNECTIVES, Node, Values, apply, walk
from itemforge.limits import MAX_FORMULA_CLASSES

_Goal = tuple[Node, bool]


class _World(NamedTuple):
    """What the claims taken so far require: regions that may hold things, and sets of regions that must hold one."""

    allowed: int
    occupied: tuple[int, ...] = ()
    individuals: dict[str, int] = {}  # noqa: RUF012 (never changed in place)
    propositions: dict[str, bool] = {}  # noqa: RUF012


def check_logic(problem: Problem, known: frozenset[str | int]) -> None:
    """Raises FormulaError if the problem mixes logic with unknown amounts, or has too many classes."""
    for node in (node for tree in problem.facts + problem.asked for node in walk(tree)):
        numeric = node.op not in LOGICAL and node.op not in CONNECTIVES and node.op != "if"
        mixed = numeric and any(inner.op in LOGICAL for inner in walk(node))
        if mixed or problem.kind == "number" or node.op == "p" or (node.op == "name" and node.value not in known):
            claim = problem.uses(LOGICAL)
            assert claim is not None
            reason = "This is a claim of logic, which cannot be mixed with unknown amounts or chances."
            if claim.op == "proposition":
                reason = f"{claim.value} stands alone, as a claim. Compare it with something, as in {claim.value} = 1."
            raise FormulaError(reason, claim.at)
    if modal := Problem(problem.facts, (), "truth").uses({"possible", "follows"}):
        raise FormulaError(f"{modal.op}(...) belongs after 'ask'.", modal.at)
    if len(Regions(problem).names) > MAX_FORMULA_CLASSES:
        raise TooHard(f"The formula has over {MAX_FORMULA_CLASSES} classes. Use fewer.")


def decide(problem: Problem, values: Values) -> Result:
    """The verdict when classes may be empty. If it differs when none is, that verdict is in `with_members`."""
    regions = Regions(problem)
    plain = _Search(problem, regions, values, _World(regions.everything)).verdict()
    members = tuple(regions.mask(Node("set", (), name)) for name in regions.names)
    assumed = _Search(problem, regions, values, _World(regions.everything, members)).verdict()
    if assumed.contradictory or (plain.truth, plain.option) == (assumed.truth, assumed.option):
        return plain
    return replace(plain, with_members=assumed)


class _Search:
    def __init__(self, problem: Problem, regions: Regions, values: Values, start: _World) -> None:
        self.problem, self.regions, self.values, self.start = problem, regions, values, start

    def verdict(self) -> Result:
        problem = self.problem
        if self.example() is None:
            return Result("none", problem.kind, reason="the premises contradict each other", contradictory=True)
        if problem.kind == "option":
            return picked([self.example((claim, False)) is None for claim in problem.asked], problem.otherwise)
        against = self.example((problem.asked[0], False))
        if against is None:
            return Result("one", "truth", truth=True, reason="no case makes the premises true and the conclusion false")
        is_open = self.example((problem.asked[0], True)) is not None
        reason = f"the premises hold and the conclusion fails where {self._describe(against)}"
        return Result("one", "truth", truth=False, left_open=is_open, reason=reason)

    def example(self, *goals: _Goal) -> _World | None:
        """A world in which the facts hold and each goal has the truth value that goes with it."""
        return next(self._worlds((*goals, *((fact, True) for fact in self.problem.facts)), self.start), None)

    def _worlds(self, goals: tuple[_Goal, ...], world: _World) -> Iterator[_World]:
        if not all(mask & world.allowed for mask in (*world.occupied, *world.individuals.values())):
            return
        if not goals:
            yield world
            return
        (node, wanted), rest = goals[0], goals[1:]
        if node.op in CONNECTIVES or node.op == "if":
            for branch in branches(node, wanted):
                yield from self._worlds(branch + rest, world)
        elif (narrowed := self._require(node, wanted, world)) is not None:
            yield from self._worlds(rest, narrowed)

    def _require(self, node: Node, wanted: bool, world: _World) -> _World | None:
        if node.op == "proposition":
            agrees = world.propositions.get(node.value, wanted) == wanted
            return world._replace(propositions={**world.propositions, node.value: wanted}) if agrees else None
        if node.op == "is":
            inside = self.regions.mask(node.args[0] if wanted else apply("not", node.args[0]))
            places = world.individuals.get(node.value, inside) & inside
            return world._replace(individuals={**world.individuals, node.value: places})
        if node.op in ("all", "some", "no"):
            subject, predicate = self.regions.mask(node.args[0]), self.regions.mask(node.args[-1])
            mask = subject & (~predicate if node.op == "all" else predicate)
            if wanted == (node.op == "some"):
                return world._replace(occupied=(*world.occupied, mask))
            return world._replace(allowed=world.allowed & ~mask)
        if node.op in ("possible", "follows"):
            holds = (self.example((node.args[0], node.op == "possible")) is not None) == (node.op == "possible")
        else:
            holds = bool(compiled(node)(self.values))
        return world if holds == wanted else None

    def _describe(self, world: _World) -> str:
        def place(mask: int) -> str:
            mask &= world.allowed
            return self.regions.describe((mask & -mask).bit_length() - 1)

        things = [f"something that is {where}" for where in dict.fromkeys(map(place, world.occupied))]
        things += [f"{who}, who is {place(mask)}" for who, mask in world.individuals.items()]
        parts = [f"{name} is {str(value).lower()}" for name, value in world.propositions.items()]
        if self.regions.names:
            parts.append(f"there is only {'; '.join(things)}" if things else "every class is empty")
        return ", and ".join(parts) or "nothing more is assumed"


def branches(node: Node, wanted: bool) -> list[tuple[_Goal, ...]]:
    """The ways in which a compound claim can have the wanted truth value."""
    first, last = node.args[0], node.args[-1]
    if node.op == "not":
        return [((first, not wanted),)]
    if node.op == "if":
        return [((first, True), (node.args[1], wanted)), ((first, False), (last, wanted))]
    if node.op == "iff":
        return [((first, True), (last, wanted)), ((first, False), (last, not wanted))]
    goals = ((first, not wanted), (last, wanted)) if node.op == "implies" else tuple((arg, wanted) for arg in node.args)
    return [goals] if wanted == (node.op == "and") else [(goal,) for goal in goals]
