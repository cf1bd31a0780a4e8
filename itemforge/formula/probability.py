"""Rewriting a problem about events as one about numbers.

The unknowns are the chances that some of the events all happen: P(a), P(b), P(a and b). Every other chance is a sum
of these with signs, and they form a distribution exactly when no combination of outcomes has a negative chance.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations

from itemforge.formula.errors import FormulaError, TooHard
from itemforge.formula.problem import EVENT_FACTS, Problem
from itemforge.formula.regions import Regions
from itemforge.formula.tree import Node, apply, const, name
from itemforge.limits import MAX_FORMULA_EVENTS


def as_numbers(problem: Problem) -> Problem:
    """The same problem with an unknown amount for each chance, and the laws of probability among its facts."""
    regions = Regions(problem)
    if len(regions.names) > MAX_FORMULA_EVENTS:
        raise TooHard(f"The formula has over {MAX_FORMULA_EVENTS} events. Use fewer, or multiply the chances out.")
    chances = _Chances(regions)
    facts = [fact for node in problem.facts for fact in chances.facts(node)]
    asked = tuple(map(chances.rewrite, problem.asked))
    facts += [apply(">", chances.of(condition), const(0)) for condition in chances.conditions]
    facts += [apply(">=", chances.of(1 << region), const(0)) for region in range(regions.count)]
    return Problem(tuple(facts), asked, problem.kind, problem.otherwise)


def chances_as_numbers(problem: Problem, tree: Node) -> Node:
    """A part of the problem, in the unknowns that `as_numbers` gives it."""
    return _Chances(Regions(problem)).rewrite(tree)


def _product(factors: list[Node]) -> Node:
    return reduce(lambda left, right: apply("*", left, right), factors)


class _Chances:
    def __init__(self, regions: Regions) -> None:
        self.regions = regions
        self.conditions: dict[int, None] = {}  # what is conditioned on, and so must be possible

    def of(self, mask: int) -> Node:
        """The chance of a set of regions."""
        count = self.regions.count
        weights = [mask >> region & 1 for region in range(count)]
        for bit in (1 << place for place in range(len(self.regions.names))):
            for region in range(count):
                if region & bit:
                    weights[region] -= weights[region ^ bit]
        terms = [self._term(region, weight) for region, weight in enumerate(weights) if weight] or [const(0)]
        return terms[0] if len(terms) == 1 else apply("sum", *terms)

    def _term(self, region: int, weight: int) -> Node:
        if not region:
            return const(weight)
        unknown = name(f"P({' and '.join(event for at, event in enumerate(self.regions.names) if region >> at & 1)})")
        return unknown if weight == 1 else apply("neg", unknown) if weight == -1 else apply("*", const(weight), unknown)

    def rewrite(self, node: Node) -> Node:
        if node.op != "p":
            return apply(node.op, *map(self.rewrite, node.args), value=node.value) if node.args else node
        event, condition = map(self.regions.mask, node.args)
        if condition == self.regions.everything:
            return self.of(event)
        self.conditions[condition] = None
        return apply("/", self.of(event & condition), self.of(condition))

    def facts(self, node: Node) -> Iterator[Node]:
        if node.op not in EVENT_FACTS:
            yield self.rewrite(node)
            return
        events = [self.regions.mask(arg) for arg in node.args]
        if len(events) > MAX_FORMULA_EVENTS + 1:
            raise FormulaError(f"{node.op} takes at most {MAX_FORMULA_EVENTS} events. Use fewer.", node.at)
        if node.op == "independent":
            yield from self._independence(events[:-1], events[-1])
            return
        ruled_out = reduce(int.__or__, (one & other for one, other in combinations(events, 2)))
        if node.op == "one_of":
            ruled_out |= self.regions.everything & ~reduce(int.__or__, events)
        for region in reversed(range(self.regions.count)):
            if ruled_out >> region & 1:
                yield apply("=", self.of(1 << region), const(0))

    def _independence(self, events: list[int], condition: int) -> Iterator[Node]:
        given = [] if condition == self.regions.everything else [self.of(condition)]
        if given:
            self.conditions[condition] = None
        for size in range(2, len(events) + 1):
            for group in combinations(events, size):
                together = _product([self.of(reduce(int.__and__, group, condition)), *given * (size - 1)])
                yield apply("=", together, _product([self.of(event & condition) for event in group]))
