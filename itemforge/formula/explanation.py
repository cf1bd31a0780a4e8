"""The steps from a formula to its answer, in plain words."""

from collections.abc import Iterator
from contextlib import suppress

from itemforge.formula.clock import timed
from itemforge.formula.errors import Undefined
from itemforge.formula.evaluation import compiled
from itemforge.formula.numerals import write_number
from itemforge.formula.probability import chances_as_numbers
from itemforge.formula.problem import Problem
from itemforge.formula.result import Result, shown
from itemforge.formula.solver import Shape, shape_of, solve
from itemforge.formula.tree import COMPARISONS, CONNECTIVES, LOOPS, Node, Values, const, keys_in, with_numbers

_MAX_WORKING = 12
_TIGHTNESS = {"implies": 1, "iff": 1, "or": 2, "and": 3, "not": 4, "+": 6, "-": 6, "*": 7, "/": 7, "neg": 8, "^": 9}
_TIGHTNESS |= dict.fromkeys(COMPARISONS, 5)


def explain(text: str) -> list[str]:
    """Sentences that lead to the answer, or to why there is none or several. Raises as `solve` does."""
    result, (shape, values) = solve(text), shape_of(text)
    return timed(lambda: list(_steps(shape, values, result)))


def _steps(shape: Shape, values: Values, result: Result) -> Iterator[str]:
    stated = shape.stated
    facts, asked = ([with_numbers(tree, values) for tree in trees] for trees in (stated.facts, stated.asked))
    if facts:
        yield f"Given: {'; '.join(map(written, facts))}."
    if result.outcome == "one" and not shape.is_logic:
        known = _unknowns_found(shape, values)
        stated_outright = {written(fact) for fact in facts}
        found = [line for key in known if (line := f"{key} = {shown(known[key])}") not in stated_outright]
        if found:
            yield f"These give {', '.join(found[:_MAX_WORKING])}."
        if stated.kind != "option" and asked[0].op != "name":
            tree = asked[0] if shape.problem is stated else chances_as_numbers(stated, asked[0])
            yield from _working(tree, known)[-_MAX_WORKING:]
    yield from _conclusion(stated, asked, result)
    if result.with_members is not None:
        yield f"If no class is empty, the answer is: {result.with_members.answer or result.with_members.reason}."


def _unknowns_found(shape: Shape, values: Values) -> Values:
    """The unknowns to which the plan gives one value."""
    known = dict(values)
    with suppress(Undefined):
        for key, tree in shape.plan.steps:
            if all(needed in known for needed in keys_in(tree)):
                known[key] = compiled(tree)(known)
    return {key: value for key, value in known.items() if isinstance(key, str)}


def _working(tree: Node, known: Values) -> list[str]:
    """One line for each operation, innermost first."""
    lines: list[str] = []

    def work(node: Node) -> Node:
        if not node.args:
            return const(compiled(node)(known))
        if node.op not in LOOPS and node.op not in CONNECTIVES and node.op != "if":
            node = Node(node.op, tuple(map(work, node.args)), node.value)
        value = const(compiled(node)(known))
        if written(node).replace(" ", "").strip("()") != shown(value.value) and node.op != "neg":
            lines.append(f"{written(node)} {'is' if isinstance(value.value, bool) else '='} {shown(value.value)}.")
        return value

    if all(key in known for key in keys_in(tree)):
        work(tree)
    return lines


def _conclusion(stated: Problem, asked: list[Node], result: Result) -> Iterator[str]:
    if result.outcome != "one":
        yield f"There {'is no answer' if result.outcome == 'none' else 'are several answers'}: {result.reason}."
        for witness in result.witnesses:
            if witness.values:
                where = ", ".join(f"{key} = {value}" for key, value in list(witness.values.items())[:_MAX_WORKING])
                yield f"It is {witness.answer} where {where}."
    elif result.option is not None and result.option == stated.otherwise:
        yield f"No other option follows, so the answer is {result.answer}."
    elif result.option is not None:
        yield f"Only {result.answer} follows: {written(asked[result.option])}."
    elif result.reason:
        yield f"{written(asked[0])} {result.answer}: {result.reason}."
    elif stated.facts or keys_in(asked[0]) or stated.uses({"p"}):
        yield f"So {written(asked[0])} is {result.answer}."
    else:
        yield f"So the answer is {result.answer}."


def written(node: Node, tightness: int = 0) -> str:
    """A tree as the text of a formula, in brackets if it binds less tightly than its place needs."""
    own = _TIGHTNESS.get(node.op)
    if own is None:
        return _written_whole(node, tightness)
    if len(node.args) == 1:
        text = ("-" if node.op == "neg" else "not ") + written(node.args[0], own)
    else:
        first = written(node.args[0], own + (node.op in ("^", "implies", "iff")))
        text = f" {node.op} ".join([first, *(written(arg, own + 1) for arg in node.args[1:])])
    return f"({text})" if own < tightness else text


def _written_whole(node: Node, tightness: int) -> str:
    if node.op == "const":
        text = shown(node.value)
        return (
            write_number(node.value)
            if tightness > _TIGHTNESS["="] + 1 and text[-1].isdigit() and " " not in text
            else text
        )
    if not node.args:
        return str(node.value)
    args = [written(arg) for arg in node.args]
    if node.op in LOOPS:
        return f"{node.op.split()[0]}({node.value} = {args[0]} to {args[1]}, {args[2]})"
    if node.op == "is":
        return f"{args[0]}({node.value})"
    if node.op in ("p", "independent"):
        condition = "" if args[-1] == "true" else f" | {args[-1]}"
        return f"{'P' if node.op == 'p' else node.op}({', '.join(args[:-1])}{condition})"
    return f"{node.op}({', '.join(args)})"
