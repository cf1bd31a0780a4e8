"""The solver against brute force, on seeded random formulas."""

import operator
from fractions import Fraction
from functools import partial
from itertools import combinations, product
from random import Random

import numpy as np
import pytest

from itemforge.formula import TooHard, solve, write_number
from itemforge.formula.clock import timed
from itemforge.formula.linear import decide_linear
from itemforge.formula.search import search
from itemforge.formula.simplex import Inequality, feasible_point
from itemforge.formula.solver import shape_of

SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))]
OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
RELATIONS = {"=": operator.eq, "<": operator.lt, ">=": operator.ge, "!=": operator.ne}


def amount(chance, names, depth, operations="+-*/"):
    """A random expression, as text and as a Python function of the names' values."""
    if not depth or chance.random() < 0.2:
        if names and chance.random() < 0.6:
            name = chance.choice(names)
            return name, lambda values: Fraction(values[name])
        number = Fraction(chance.randint(-2, 4))
        return write_number(number), lambda values: number
    sign = chance.choice(operations)
    (left, first), (right, second) = (amount(chance, names, depth - 1, operations) for _ in range(2))
    return f"({left} {sign} {right})", lambda values: OPERATIONS[sign](first(values), second(values))


def claim(chance, names, depth):
    """A random compound of names, as text and as a Python function."""
    if not depth or chance.random() < 0.3:
        name = chance.choice(names)
        return (name, lambda world: world[name]) if chance.random() < 0.6 else (f"(not {name})", lambda w: not w[name])
    sign, join = chance.choice(
        [("and", operator.and_), ("or", operator.or_), ("->", operator.le), ("iff", operator.eq)]
    )
    (left, first), (right, second) = claim(chance, names, depth - 1), claim(chance, names, depth - 1)
    return f"({left} {sign} {right})", lambda world: join(first(world), second(world))


def or_none(function, values):
    try:
        return function(values)
    except ZeroDivisionError:
        return None


def worlds_of(names):
    return [dict(zip(names, row, strict=True)) for row in product([False, True], repeat=len(names))]


def test_expressions():
    chance = Random(0)
    for _ in range(150):
        text, function = amount(chance, "", 4)
        assert solve(text).value == or_none(function, {}), text


@pytest.mark.parametrize("seed", SEEDS)
def test_linear_systems_of_one_shape_against_their_ranks(seed):
    chance, outcomes = Random(seed), set()
    for _ in range(80):
        rows = np.array([[chance.choice([0, 0, 1, 2]) for _ in range(4)] for _ in range(3)])
        result = solve("".join(f"{a} * x + {b} * y - {c} * z = {d}; " for a, b, c, d in rows) + "ask x")
        left, rank = rows[:, :3] * [1, 1, -1], np.linalg.matrix_rank
        fixed = rank(np.vstack([left, [1, 0, 0]])) == rank(left)
        assert result.outcome == ("none" if rank(rows) > rank(left) else "one" if fixed else "several"), rows
        if result.outcome == "one":
            assert float(result.value) == pytest.approx(np.linalg.lstsq(left, rows[:, 3], rcond=None)[0][0])
        for witness in result.witnesses:
            assert list(left @ [Fraction(witness.values[name]) for name in "xyz"]) == list(rows[:, 3])
        outcomes.add(result.outcome)
    assert len(outcomes) == 3


@pytest.mark.parametrize("seed", SEEDS)
def test_non_linear_systems_against_a_grid(seed):
    """A grid cannot show that there is no other solution, but each of its solutions must be accounted for."""
    chance, answered = Random(seed), 0
    grid = [{"x": Fraction(x, 2), "y": Fraction(y, 2)} for x, y in product(range(-6, 9), repeat=2)]
    for _ in range(30):
        signs = ["=", chance.choice(list(RELATIONS))]
        facts = [(amount(chance, "xy", 2), sign, amount(chance, "xy", 1)) for sign in signs]
        text = "".join(f"{left[0]} {sign} {right[0]}; " for left, sign, right in facts) + "ask x + 0 * y"

        def fits(point, facts=facts):
            return all(RELATIONS[sign](left[1](point), right[1](point)) for left, sign, right in facts)

        try:
            result = solve(text)
        except TooHard:
            continue
        answered += 1
        if result.outcome != "several":
            assert {point["x"] for point in grid if or_none(fits, point)} <= {result.value}, text
        for values in (witness.values for witness in result.witnesses):
            assert "about" in str(values) or fits(values), text
    assert answered >= 25


@pytest.mark.parametrize("seed", SEEDS)
def test_chances_against_the_distribution_that_they_were_taken_from(seed):
    chance, worlds, outcomes = Random(seed), worlds_of("ab"), set()
    for _ in range(25):
        weighted = [(world, chance.randint(0, 5)) for world in worlds]
        terms = []
        while len(terms) < 4:
            (event, happens), (given, holds) = claim(chance, "ab", 1), claim(chance, "ab", 1)
            if total := sum(weight for world, weight in weighted if holds(world)):
                share = Fraction(sum(weight for world, weight in weighted if holds(world) and happens(world)), total)
                terms.append((f"P({event} | {given})", share))
        result = solve("".join(f"{term} = {write_number(share)}; " for term, share in terms[1:]) + f"ask {terms[0][0]}")
        assert result.outcome == "several" or result.value == terms[0][1], terms
        outcomes.add(result.outcome)
    assert outcomes == {"one", "several"}


def test_one_chance_is_surely_no_greater_exactly_where_its_event_implies_the_other():
    chance = Random(0)
    for _ in range(12):
        (one, first), (other, second) = claim(chance, "abc", 2), claim(chance, "abc", 1)
        implies = all(second(world) for world in worlds_of("abc") if first(world))
        assert bool(solve(f"ask P({one}) <= P({other})").truth) == implies


def test_binomial_tails_against_counting():
    for least in range(-1, 7):
        throws = list(product(range(3), repeat=5))
        hits = Fraction(sum(throw.count(0) >= least for throw in throws), len(throws))
        assert solve(f"at_least(5, {least}, 1/3)").value == hits == solve(f"1 - at_most(5, {least} - 1, 1/3)").value


def test_propositions_against_truth_tables():
    chance = Random(0)
    for _ in range(100):
        (one, first), (other, second), (asked, third) = (claim(chance, "pqr", 2) for _ in range(3))
        verdicts = {third(world) for world in worlds_of("pqr") if first(world) and second(world)}
        result = solve(f"{one}; {other}; ask {asked} and true")
        assert (result.truth, result.left_open) == (verdicts == {True} if verdicts else None, len(verdicts) == 2)


MOODS = {
    "all({}, {})": lambda one, other: one <= other,
    "no({}, {})": lambda one, other: not one & other,
    "some({}, {})": lambda one, other: bool(one & other),
    "some({}, not {})": lambda one, other: bool(one - other),
}


def test_all_256_syllogisms_against_sets():
    subsets = [set(members) for size in range(4) for members in combinations(range(3), size)]
    models = [dict(zip("smp", sets, strict=True)) for sets in product(subsets, repeat=3)]
    valid, valid_with_members = 0, 0
    for moods, major, minor in product(product(MOODS, repeat=3), ("mp", "pm"), ("sm", "ms")):
        lines = list(zip(moods, (major, minor, "sp"), strict=True))
        against = [
            model
            for model in models
            if [MOODS[mood](model[one], model[other]) for mood, (one, other) in lines] == [True, True, False]
        ]
        follows, with_members = not against, not any(all(model.values()) for model in against)
        result = solve("{}; {}; ask {}".format(*(mood.format(*terms) for mood, terms in lines)))
        assert (result.truth, result.needs_members) == (follows, with_members and not follows)
        valid, valid_with_members = valid + follows, valid_with_members + with_members
    assert (valid, valid_with_members) == (15, 24)


def test_linear_inequalities_against_a_grid():
    chance, grid = Random(0), list(product([Fraction(n, 2) for n in range(-4, 5)], repeat=2))
    found = set()
    for _ in range(100):
        system = [
            Inequality(
                {index: Fraction(weight) for index in range(2) if (weight := chance.randint(-2, 2))},
                Fraction(chance.randint(-2, 2)),
                chance.random() < 0.5,
            )
            for _ in range(4)
        ]
        point = feasible_point(system, 2)
        assert any(all(each.holds(at) for each in system) for at in ([point] if point else grid)) == bool(point)
        found.add(bool(point))
    assert found == {True, False}


@pytest.mark.parametrize("sign", ["<", "<=", "=", ">=", ">"])
@pytest.mark.parametrize("other", [20, 70, 90])
def test_conditional_chances_are_decided_as_linear_and_as_the_general_search_does(sign, other):
    claims = "P(a) < 70%, P(a) = 70%, P(a) > 70%, otherwise"
    shape, values = shape_of(f"P(a | b) = 70%; P(a | not b) {sign} {other}%; ask which({claims})")
    problem = shape.problem.with_numbers(values)
    assert decide_linear(problem, shape.unknowns) == timed(partial(search, problem, shape.unknowns))


@pytest.mark.parametrize("seed", SEEDS)
def test_linear_claims_against_the_general_search(seed):
    chance, decided = Random(seed), set()

    def comparison(signs):
        return f" {chance.choice(signs)} ".join(amount(chance, ["x", "y"], 1, "++--*/")[0] for _ in range(2))

    for _ in range(150):
        facts = "; ".join(comparison(["=", "<", "<=", ">", ">="]) for _ in range(3))
        first, second = (comparison(["=", "!=", "<", "<=", ">", ">="]) for _ in range(2))
        shape, values = shape_of(f"{facts}; ask " + chance.choice([first, f"which({first}, {second}, otherwise)"]))
        problem = shape.problem.with_numbers(values)
        if result := decide_linear(problem, shape.unknowns):
            decided.add((result.outcome, result.truth, result.option))
            assert result == timed(partial(search, problem, shape.unknowns)), facts
    assert len(decided) >= 4
