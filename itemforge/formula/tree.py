"""A parsed formula."""

from collections.abc import Iterator
from fractions import Fraction
from operator import attrgetter
from typing import Any

from msgspec import Struct

Number = int | Fraction
Key = str | int  # a name, or the index of a number that was taken out of the text or worked out on the way
Values = dict[Key, Any]  # numbers and truth values; an irrational number is a sympy expression

COMPARISONS = frozenset({"=", "!=", "<", "<=", ">", ">="})
CONNECTIVES = frozenset({"and", "or", "not", "implies", "iff"})
LOOPS = frozenset({"sum over", "product over", "count over", "first over"})  # arguments: first, last, body


class Node(Struct, frozen=True, gc=False):
    """An operation on `args`. A "const" holds its number in `value`, and a "name" or a loop holds a key there."""

    op: str
    args: tuple["Node", ...] = ()
    value: Any = None
    at: int | None = None  # its place in the text
    height: int = 0


_height = attrgetter("height")


def apply(op: str, *args: Node, value: Any = None, at: int | None = None) -> Node:
    return Node(op, args, value, at, 1 + max(map(_height, args), default=0))


def const(value: Any) -> Node:
    return Node("const", value=value)


def name(key: Key) -> Node:
    return Node("name", value=key)


def walk(node: Node) -> Iterator[Node]:
    """The node and all below it, in the order of the text."""
    stack = [node]
    while stack:
        node = stack.pop()
        yield node
        stack += node.args[::-1]


def keys_in(node: Node) -> dict[Key, None]:
    """The names that a node depends on, in order. A loop's own counter is not one of them."""
    found: dict[Key, None] = {}
    stack = [node]
    while stack:
        node = stack.pop()
        if node.op == "name":
            found[node.value] = None
        elif node.op in LOOPS:
            first, last, body = map(keys_in, node.args)
            body.pop(node.value, None)
            found |= first | last | body
        else:
            stack += node.args[::-1]
    return found


def substituted(node: Node, trees: dict[Key, Node]) -> Node:
    """The tree with another in place of each key that `trees` has. It has no places, so it equals any like it."""
    if node.op == "name":
        return trees.get(node.value) or name(node.value)
    return apply(node.op, *[substituted(arg, trees) for arg in node.args], value=node.value) if node.args else node


def with_numbers(node: Node, numbers: Values) -> Node:
    return substituted(node, {key: const(number) for key, number in numbers.items()})
