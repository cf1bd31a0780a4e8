"""Checking that parsed statements make sense, and sorting them into what is given and what is asked."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Literal

from msgspec import Struct

from itemforge.formula.arithmetic import FUNCTIONS, MANY
from itemforge.formula.errors import FormulaError, TooHard
from itemforge.formula.tree import (
    COMPARISONS,
    CONNECTIVES,
    LOOPS,
    Node,
    Values,
    apply,
    const,
    keys_in,
    name,
    walk,
    with_numbers,
)
from itemforge.limits import MAX_FORMULA_NAMES

Kind = Literal["number", "truth", "option"]
_NUMBER, _TRUTH, _EVENT, _CLASS, _INDIVIDUAL = "an amount", "a claim", "an event", "a class", "an individual"

EVENT_FACTS = frozenset({"independent", "exclusive", "one_of"})
LOGICAL = frozenset({"all", "some", "no", "is", "proposition", "possible", "follows"})
_PICKS = ("which", "which_max", "which_min")
_ALIASES = {"pr": "p", "ceiling": "ceil", "combin": "choose", "average": "mean", "fact": "factorial", "power": "^"}
# What each function gives, what it takes, and the fewest and most arguments.
_SIGNATURES = {
    **{word: (_NUMBER, _NUMBER, least, most) for word, (_, least, most) in FUNCTIONS.items()},
    **dict.fromkeys(("+", "-", "*", "/", "^"), (_NUMBER, _NUMBER, 2, 2)),
    **dict.fromkeys(COMPARISONS, (_TRUTH, _NUMBER, 2, 2)),
    **dict.fromkeys(("all", "no"), (_TRUTH, _CLASS, 2, 2)),
    **dict.fromkeys(("possible", "follows"), (_TRUTH, _TRUTH, 1, 1)),
    **dict.fromkeys(EVENT_FACTS, (_TRUTH, _EVENT, 2, MANY)),
    "neg": (_NUMBER, _NUMBER, 1, 1),
    "whole": (_TRUTH, _NUMBER, 1, 1),
    "digits_in": (_TRUTH, _NUMBER, 2, 2),
    "some": (_TRUTH, _CLASS, 1, 2),
    "p": (_NUMBER, _EVENT, 1, 1),
}
_MISPLACED = {
    "given": "| belongs in P(a | b) or independent(a, b | c).",
    "to": "'to' belongs in a range, as in sum(k = 1 to 6, k).",
    **dict.fromkeys(_PICKS, "This must be the whole question, as in ask which(a > b, a < b)."),
}


class Problem(Struct, frozen=True):
    """Facts, and what is asked of them: one amount, one claim, or a claim for each option."""

    facts: tuple[Node, ...]
    asked: tuple[Node, ...]
    kind: Kind
    otherwise: int | None = None  # the option that is right when no other claim follows

    def with_numbers(self, numbers: Values) -> "Problem":
        facts, asked = ([with_numbers(tree, numbers) for tree in trees] for trees in (self.facts, self.asked))
        return Problem(tuple(facts), tuple(asked), self.kind, self.otherwise)

    def uses(self, ops: Collection[str]) -> Node | None:
        """The first node that is one of these operations."""
        return next((node for tree in self.facts + self.asked for node in walk(tree) if node.op in ops), None)


def problem_of(statements: tuple[Node, ...], givens: Collection[str] = ()) -> Problem:
    """Raises FormulaError, with its place, for a statement that has no meaning."""
    checker = _Checker(givens)
    asks = [node for node in statements if node.op == "ask"]
    if len(asks) > 1:
        raise FormulaError("A formula asks one thing. Take out the other 'ask'.", asks[1].at)
    stated = [node for node in statements if node.op != "ask"]
    question = asks[0].args[0] if asks else checker.unspoken_question(stated)
    facts = tuple(part for node in stated for part in _conjuncts(checker.fact(node)))
    pick = _word(question)
    if pick not in _PICKS:
        wanted = checker.sort_of(question)
        return Problem(facts, (checker.check(question, wanted),), "number" if wanted == _NUMBER else "truth")
    return _choice(checker, facts, question, pick)


def _choice(checker: "_Checker", facts: tuple[Node, ...], question: Node, pick: str) -> Problem:
    """The problem that asks which option is right."""
    if len(question.args) < 2:
        raise FormulaError(f"{pick} needs one entry for each option, parted by commas.", question.at)
    rest = [place for place, arg in enumerate(question.args) if _is_word(arg, "otherwise")]
    if len(rest) > 1:
        raise FormulaError("Only one option can be 'otherwise'.", question.args[rest[1]].at)
    wanted = _TRUTH if pick == "which" else _NUMBER
    claims = {place: checker.check(arg, wanted) for place, arg in enumerate(question.args) if place not in rest}
    if pick != "which":
        beats = ">" if pick == "which_max" else "<"
        claims = {place: _beats_the_rest(beats, place, claims) for place in claims}
    asked = tuple(claims.get(place, const(False)) for place in range(len(question.args)))
    return Problem(facts, asked, "option", rest[0] if rest else None)


def _beats_the_rest(op: str, place: int, amounts: dict[int, Node]) -> Node:
    wins = [apply(op, amounts[place], rival) for other, rival in amounts.items() if other != place]
    return apply("and", *wins) if len(wins) > 1 else wins[0] if wins else const(True)


def _conjuncts(node: Node) -> Iterator[Node]:
    if node.op == "and":
        for arg in node.args:
            yield from _conjuncts(arg)
    else:
        yield node


def _word(node: Node) -> str:
    """The operation of a node, or the standard name of the function that it calls."""
    return _ALIASES.get(node.value.lower(), node.value.lower()) if node.op == "call" else node.op


def _is_word(node: Node, *words: str) -> bool:
    return node.op == "name" and str(node.value).lower() in words


class _Checker:
    """Resolves calls, and sees that each name stands for one sort of thing throughout."""

    def __init__(self, givens: Collection[str]) -> None:
        self.givens = givens
        self.sorts: dict[str, str] = {}

    def unspoken_question(self, stated: list[Node]) -> Node:
        """What a formula without `ask` asks. If that is one of the statements, it is removed from them."""
        last = stated[-1]
        if _word(last) in _PICKS or self.sort_of(last) == _NUMBER:
            return stated.pop()
        keys = {key: None for node in stated for key in keys_in(self.fact(node))}
        unknown = [key for key in keys if isinstance(key, str) and key not in self.givens]
        if len(stated) == 1 and not unknown and set(self.sorts.values()) <= {_NUMBER}:
            return stated.pop()
        if len(unknown) == 1 and not self.givens and self.sorts.get(unknown[0]) == _NUMBER and last.op == "=":
            return name(unknown[0])
        if self.givens and len(stated) == 1:
            return stated.pop()
        raise FormulaError(f"Nothing is asked. End with a question, such as: ask {unknown[-1] if unknown else 'x'}")

    def fact(self, node: Node) -> Node:
        return self._call(node, _TRUTH) if _word(node) in EVENT_FACTS else self.check(node, _TRUTH)

    def sort_of(self, node: Node) -> str:
        word = _word(node)
        if word == "name":
            truth = _is_word(node, "true", "false") or self.sorts.get(node.value) == _TRUTH
            return _TRUTH if truth else _NUMBER
        if word == "if" and len(node.args) == 3:
            return self.sort_of(node.args[1])
        if word in _SIGNATURES:
            return _SIGNATURES[word][0]
        about_one = node.op == "call" and len(node.args) == 1 and node.args[0].op == "name"
        return _TRUTH if word in CONNECTIVES or (about_one and isinstance(node.args[0].value, str)) else _NUMBER

    def check(self, node: Node, wanted: str) -> Node:
        word = _word(node)
        if word in _MISPLACED:
            raise FormulaError(_MISPLACED[word], node.at)
        if word in EVENT_FACTS:
            raise FormulaError(f"{word}(...) must be a statement of its own.", node.at)
        if node.op in ("name", "const"):
            return self._leaf(node, wanted)
        if word in CONNECTIVES and wanted != _NUMBER:
            if node.op == "call":
                raise FormulaError(f"Write {word} between two claims.", node.at)
            return apply(word, *(self.check(arg, wanted) for arg in node.args), at=node.at)
        if word == "if" and wanted in (_NUMBER, _TRUTH):
            if len(node.args) != 3:
                raise FormulaError("Write if(condition, then, else), or p -> q for a conditional.", node.at)
            parts = zip(node.args, (_TRUTH, wanted, wanted), strict=True)
            return apply("if", *(self.check(*part) for part in parts), at=node.at)
        if f"{word} over" in LOOPS and node.args[0].op == "to" and wanted == _NUMBER:
            return self._loop(node, word)
        return self._call(node, wanted)

    def _leaf(self, node: Node, wanted: str) -> Node:
        if _is_word(node, "true", "false") and wanted != _NUMBER:
            return const(node.value.lower() == "true")
        if node.op == "const" or isinstance(node.value, int):
            if wanted != _NUMBER:
                raise _wrong_sort(_NUMBER, wanted, node)
            return node
        if node.value in self.givens and wanted in (_NUMBER, _TRUTH):
            return node
        self._declare(node, wanted)
        return (
            node if wanted == _NUMBER else Node("proposition" if wanted == _TRUTH else "set", (), node.value, node.at)
        )

    def _declare(self, node: Node, sort: str) -> None:
        if self.sorts.setdefault(node.value, sort) != sort:
            reason = f"{node.value} is {self.sorts[node.value]} elsewhere, and {sort} here. Use two names."
            raise FormulaError(reason, node.at)
        if len(self.sorts) > MAX_FORMULA_NAMES:
            raise TooHard(f"The formula has over {MAX_FORMULA_NAMES} names. Use fewer.", node.at)

    def _loop(self, node: Node, word: str) -> Node:
        start, last = node.args[0].args
        if (
            len(node.args) != 2
            or start.op != "="
            or start.args[0].op != "name"
            or not isinstance(start.args[0].value, str)
        ):
            raise FormulaError(f"Write a range and one term, as in {word}(k = 1 to 6, ...).", node.at)
        counter = start.args[0]
        if counter.value in self.givens:
            raise FormulaError(f"{counter.value} is already given. Count with another name.", counter.at)
        self._declare(counter, _NUMBER)
        body = self.check(node.args[1], _NUMBER if word in ("sum", "product") else _TRUTH)
        ends = self.check(start.args[1], _NUMBER), self.check(last, _NUMBER)
        return apply(f"{word} over", *ends, body, value=counter.value, at=node.at)

    def _call(self, node: Node, wanted: str) -> Node:
        word, args = _word(node), list(node.args)
        if word in CONNECTIVES or word == "if":
            raise _wrong_sort(self.sort_of(node), wanted, node)
        if word not in _SIGNATURES:
            return self._membership(node, wanted)
        gives, takes, least, most = _SIGNATURES[word]
        if gives != wanted:
            raise _wrong_sort(gives, wanted, node)
        if not least <= len(args) <= most:
            count = f"{least} or more" if most == MANY else str(least) if least == most else f"{least} or {most}"
            hint = "Join events with 'and'." if word == "p" else "Commas part them; decimals take a point."
            raise FormulaError(f"{node.value} takes {count} argument{'s' * (most > 1)}. {hint}", node.at)
        if word in ("p", "independent"):  # the condition goes last, and is `true` if there is none
            args[-1:] = args[-1].args if args[-1].op == "given" else (args[-1], name("true"))
        return apply(word, *(self.check(arg, takes) for arg in args), at=node.at)

    def _membership(self, node: Node, wanted: str) -> Node:
        """A claim such as mortal(socrates); any other call is of an unknown function."""
        if wanted != _TRUTH or self.sort_of(node) != _TRUTH:
            known = [word for word in (*_SIGNATURES, *_PICKS, "if", "count", "first") if word[0].isalpha()]
            nearest = [word for word in get_close_matches(node.value.lower(), known, n=1) if word != _word(node)]
            hint = f"Did you mean {nearest[0]}?" if nearest else f"To multiply, write {node.value} * (...)."
            if f"{_word(node)} over" in LOOPS:
                raise FormulaError(f"Write a range and a condition, as in {node.value}(k = 1 to 6, k > 2).", node.at)
            raise FormulaError(f"There is no function {node.value}. {hint}", node.at)
        self._declare(node, _CLASS)
        self._declare(node.args[0], _INDIVIDUAL)
        return apply("is", Node("set", (), node.value), value=node.args[0].value, at=node.at)


def _wrong_sort(found: str, wanted: str, node: Node) -> FormulaError:
    remedy = {
        _NUMBER: "To turn a claim into a number, write if(claim, 1, 0).",
        _TRUTH: "Compare it with something, or put 'ask' before it.",
    }.get(wanted, "Use names, joined by and, or and not.")
    return FormulaError(f"This is {found}, where {wanted} is needed. {remedy}", node.at)
