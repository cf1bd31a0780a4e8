"""A parsed formula."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from msgspec import Struct

Number = int | Fraction
Key = str | int  # a name, or the index of a number that was taken out of the text or worked out on the way
Values = dict[Key, Any]  # numbers and truth values; an irrational number is a sympy expression

COMPARISONS = frozenset({"=", "!=", "<", "<=", ">", ">="})
CONNECTIVES = frozenset({"and", "or", "not", "implies", "iff"})
LOOPS = frozenset({"sum over", "product over", "count over", "first over"})  # arguments: first, last, body


class Node(Struct, frozen=True):
    """An operation on `args`. A "const" holds its number in `value`, and a "name" or a loop holds a key there."""

    op: str
    args: tuple["Node", ...] = ()
    value: Any = None
    at: int | None = None  # its place in the text
    height: int = 0


def apply(op: str, *args: Node, value: Any = None, at: int | None = None) -> Node:
    return Node(op, args, value, at, 1 + max((arg.height for arg in args), default=0))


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
        stack.extend(reversed(node.args))


def keys_in(node: Node) -> dict[Key, None]:
    """The names that a node depends on, in order. A loop's own counter is not one of them."""
    if node.op == "name":
        return {node.value: None}
    found: dict[Key, None] = {}
    for place, arg in enumerate(node.args):
        inner = keys_in(arg)
        if node.op in LOOPS and place == 2:
            inner.pop(node.value, None)
        found |= inner
    return found


def substituted(node: Node, trees: dict[Key, Node]) -> Node:
    """The tree with another in place of each key that `trees` has."""
    if not node.args:
        return trees.get(node.value, node) if node.op == "name" else node
    return apply(node.op, *(substituted(arg, trees) for arg in node.args), value=node.value, at=node.at)


def with_numbers(node: Node, numbers: Values) -> Node:
    return substituted(node, {key: const(number) for key, number in numbers.items()})
