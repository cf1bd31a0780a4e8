"""Classes and events as regions of a Venn diagram."""

from functools import cache, reduce

from itemforge.formula.problem import Problem
from itemforge.formula.tree import Node, walk


@cache
def _circle(place: int, circles: int) -> int:
    return sum(1 << region for region in range(1 << circles) if region >> place & 1)


class Regions:
    """Region r lies inside the nth name if bit n of r is set. A set of regions is an int with a bit for each."""

    def __init__(self, problem: Problem) -> None:
        trees = problem.facts + problem.asked
        self.names: list[str] = list({node.value: None for tree in trees for node in walk(tree) if node.op == "set"})
        self.count = 1 << len(self.names)

    @property
    def everything(self) -> int:
        return (1 << self.count) - 1

    def mask(self, node: Node) -> int:
        """The regions that a class or an event covers."""
        if node.op == "set":
            return _circle(self.names.index(node.value), len(self.names))
        if node.op == "const":
            return self.everything if node.value else 0
        masks = [self.mask(arg) for arg in node.args]
        if node.op in ("and", "or"):
            return reduce(int.__and__ if node.op == "and" else int.__or__, masks)
        outside = self.everything ^ masks[0]
        return outside if node.op == "not" else outside | masks[1] if node.op == "implies" else outside ^ masks[1]

    def describe(self, region: int) -> str:
        return " and ".join(name if region >> at & 1 else f"not {name}" for at, name in enumerate(self.names))
