"""Solving equations once for any numbers: a list of steps, each of which works out one name from earlier ones.

Every step is forced by the equations, provided that it can be carried out. Where one cannot, as when these numbers
make it divide by zero, the plan says nothing and the caller turns to algebra.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import count

from msgspec import Struct

from itemforge.formula.arithmetic import divide
from itemforge.formula.tree import Key, Node, apply, const, keys_in, name, substituted, walk

_Form = dict[Key | None, Node]  # a sum of unknowns times known amounts; the constant term is under None
_MAX_MERGED = 3  # levels
_ZERO, _ONE, _MINUS_ONE = const(0), const(1), const(-1)


class Plan(Struct):
    """`steps` give names their values in turn, after which `checks` must hold.

    The names in `free` are not settled by the steps. Any values of theirs that pass the checks give a solution.
    """

    steps: list[tuple[Key, Node]]
    checks: list[Node]
    free: list[Key]

    def needed_for(self, trees: Iterable[Node]) -> list[tuple[Key, Node]]:
        """The steps that the trees or the checks depend on, and those that could fail.

        An amount that was held for one later step is written into that step, which saves making a Fraction of it.
        """
        wanted = Counter(key for tree in (*trees, *self.checks) for key in keys_in(tree))
        in_checks, kept = set(wanted), []
        for key, tree in reversed(self.steps):
            if key in wanted or not all(map(_cannot_fail, walk(tree))):
                wanted.update(node.value for node in walk(tree) if node.op == "name")
                kept.append((key, tree))
        steps, held = [], dict[Key, Node]()
        for key, step in reversed(kept):
            tree = substituted(step, held)
            is_spare = isinstance(key, int) and wanted[key] == 1 and key not in in_checks
            if is_spare and tree.height < _MAX_MERGED and all(map(_cannot_fail, walk(tree))):
                held[key] = tree
            else:
                steps.append((key, tree))
        return steps

    def depends_on_free(self, trees: Iterable[Node]) -> bool:
        loose = set(self.free)
        for key, tree in self.steps:
            if not loose.isdisjoint(keys_in(tree)):
                loose.add(key)
        return any(not loose.isdisjoint(keys_in(tree)) for tree in trees)


def _cannot_fail(node: Node) -> bool:
    if node.op == "/":
        return node.args[1].op == "const" and bool(node.args[1].value)
    return node.op in ("const", "name", "+", "-", "*", "neg")


def plan_for(facts: Iterable[Node], unknowns: Iterable[Key]) -> Plan:
    return _Planner(list(facts), list(unknowns)).run()


def _negated(node: Node) -> Node:
    return const(-node.value) if node.op == "const" else node.args[0] if node.op == "neg" else apply("neg", node)


def _plus(left: Node, right: Node) -> Node:
    if left.op == right.op == "const":
        return const(left.value + right.value)
    if _ZERO in (left, right):
        return right if left == _ZERO else left
    if left.op == "neg":
        left, right = right, left
    return apply("-", left, right.args[0]) if right.op == "neg" else apply("+", left, right)


def _times(left: Node, right: Node) -> Node:
    if right.op == "const":
        left, right = right, left
    if right.op == "const":
        return const(left.value * right.value)
    if left in (_ZERO, _ONE, _MINUS_ONE):
        return left if left == _ZERO else right if left == _ONE else _negated(right)
    return apply("*", left, right)


def _over(top: Node, bottom: Node) -> Node:
    if bottom.op == "const" and bottom.value:
        if top.op == "const":
            return const(divide(top.value, bottom.value))
        if bottom.value < 0:
            return _over(_negated(top), _negated(bottom))
    return top if bottom == _ONE else apply("/", top, bottom)


class _Planner:
    def __init__(self, facts: list[Node], unknowns: list[Key]) -> None:
        self.unknown = dict.fromkeys(unknowns)
        self.equations = [fact for fact in facts if fact.op == "="]
        self.plan = Plan([], [fact for fact in facts if fact.op != "="], [])
        self.spare_keys = count(-1, -1)

    def run(self) -> Plan:
        while self.unknown:
            if not self._solve_singles() and not (self._eliminate() and self._solve_singles()):
                defined = {equation.args[0].value for equation in self.equations}
                key = max(reversed(self.unknown), key=lambda key: key not in defined)
                self.plan.free.append(key)
                del self.unknown[key]
        self.plan.checks += self.equations
        return self.plan

    def _open(self, node: Node) -> list[Key]:
        return [key for key in keys_in(node) if key in self.unknown]

    def _hold(self, node: Node) -> Node:
        """A name for a known amount, so that it is worked out once however often it is used."""
        if not node.args or (node.op == "neg" and not node.args[0].args):
            return node
        self.plan.steps.append((key := next(self.spare_keys), node))
        return name(key)

    def _solve_singles(self) -> bool:
        """Solves each equation that has one unknown left. False if there is none that can be solved."""
        before, left = len(self.unknown), []
        for equation in self.equations:
            keys = self._open(equation)
            value = self._isolate(equation.args[0], equation.args[1], keys[0]) if len(keys) == 1 else None
            if value is None:
                left.append(equation)
                continue
            if not self._is_linear(apply("-", *equation.args)):
                self.plan.checks.append(equation)  # undoing a division or a root can bring in a false solution
            self.plan.steps.append((keys[0], value))
            del self.unknown[keys[0]]
        self.equations = left
        return len(self.unknown) < before

    def _isolate(self, left: Node, right: Node, key: Key) -> Node | None:
        if not self._open(left):
            left, right = right, left
        if left.op == "name" and not self._open(right):
            return right
        if (row := self._row(left, right)) is not None:
            return _over(_negated(row.get(None, _ZERO)), row[key]) if key in row else None
        inner = [arg for arg in left.args if self._open(arg)]
        if self._open(right) or len(inner) != 1:
            return None
        undone = _undo(left, inner[0] is left.args[0], right)
        return None if undone is None else self._isolate(inner[0], undone, key)

    def _is_linear(self, node: Node) -> bool:
        inner = [arg for arg in node.args if self._open(arg)]
        if not inner:
            return True
        scaled = len(inner) == 1 and (node.op == "*" or (node.op == "/" and inner[0] is node.args[0]))
        return (scaled or node.op in ("+", "-", "neg", "sum")) and all(map(self._is_linear, inner))

    def _row(self, left: Node, right: Node) -> _Form | None:
        """An equation as a form that equals zero; None if it is not linear, even when multiplied out."""
        tries = [apply("-", left, right)]
        tries += [
            apply("-", a.args[0], apply("*", b, a.args[1])) for a, b in ((left, right), (right, left)) if a.op == "/"
        ]
        return next((self._form(tree) for tree in tries if self._is_linear(tree)), None)

    def _form(self, node: Node) -> _Form:
        if not self._open(node):
            return {None: self._hold(node)}
        if node.op == "name":
            return {node.value: _ONE}
        forms = [self._form(arg) for arg in node.args]
        if node.op == "/":
            bottom = forms[1][None]
            return {key: self._hold(_over(part, bottom)) for key, part in forms[0].items()} or {
                None: self._hold(_over(_ZERO, bottom))
            }
        if node.op == "*":
            scale, form = forms if self._open(node.args[1]) else forms[::-1]
            return self._add({}, scale[None], form)
        total: _Form = {}
        for place, form in enumerate(forms):
            total = self._add(total, _MINUS_ONE if node.op == "neg" or (node.op == "-" and place) else _ONE, form)
        return total

    def _add(self, total: _Form, scale: Node, form: _Form) -> _Form:
        total = total | {
            key: self._hold(_plus(total.get(key, _ZERO), _times(scale, part))) for key, part in form.items()
        }
        return {key: part for key, part in total.items() if part != _ZERO}

    def _eliminate(self) -> bool:
        """Replaces the linear equations by equivalent ones with fewer unknowns each. False if there are too few."""
        rows, others = [], []
        for equation in self.equations:
            row = self._row(*equation.args) if self._open(equation) else None
            if row is None:
                others.append(equation)
                continue
            rows.append(row)
            if not self._is_linear(apply("-", *equation.args)):
                self.plan.checks.append(equation)
        for place in range(len(rows) if len(rows) > 1 else 0):
            row = rows[place]
            pivot = max((key for key in row if key is not None), key=lambda key: row[key].op == "const", default=None)
            for other in range(len(rows)):
                if pivot is not None and other != place and pivot in rows[other]:
                    scale = self._hold(_negated(_over(rows[other].pop(pivot), row[pivot])))
                    rows[other] = self._add(
                        rows[other], scale, {key: part for key, part in row.items() if key != pivot}
                    )
        self.equations = others + [_equation(row) for row in rows]
        return len(rows) > 1


def _equation(row: _Form) -> Node:
    terms = [_times(part, name(key)) for key, part in row.items() if key is not None] or [_ZERO]
    return apply("=", terms[0] if len(terms) == 1 else apply("sum", *terms), _negated(row.get(None, _ZERO)))


def _undo(node: Node, first: bool, result: Node) -> Node | None:
    """The only value that the first, or else the second, argument of `node` can have if the node equals `result`."""
    if node.op in ("neg", "sqrt"):
        return _negated(result) if node.op == "neg" else apply("*", result, result)
    if len(node.args) != 2:
        return None
    other = node.args[1 if first else 0]
    return {
        "+": apply("-", result, other),
        "-": apply("+", result, other) if first else apply("-", other, result),
        "*": apply("/", result, other),
        "/": apply("*", result, other) if first else apply("/", other, result),
        "^": None if first else apply("log", result, other),
        "log": apply("^", other, result) if first else None,
    }.get(node.op)
