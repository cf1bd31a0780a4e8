from fractions import Fraction

import pytest

from itemforge.generators.model import Model
from itemforge.generators.template import Template


def test_solutions_are_exact():
    model = Model(lambda total, *, part: [(3 * part, total)])
    assert model.solve(10) == {"part": Fraction(10, 3)}
    assert model.solve(3 * 10**40 + 3) == {"part": 10**40 + 1}


@pytest.mark.parametrize(
    "equations",
    [
        lambda a, *, x: [(x * x, a)],
        lambda a, *, x, y: [(x + y, a)],
        lambda a, *, x: [(x, a), (x, a + 1)],
    ],
    ids=["two solutions", "underdetermined", "contradictory"],
)
def test_a_system_without_exactly_one_solution_is_refused(equations):
    with pytest.raises(ValueError, match="exactly one solution"):
        Model(equations).solve(4)


def test_a_float_in_the_check_is_refused():
    with pytest.raises(ArithmeticError):
        Model(lambda a, b, *, x: [(x, a / b)]).solve(1, 2)


@pytest.mark.parametrize(
    ("number", "phrase"),
    [("8%", "An 8%"), ("11", "An 11"), ("110", "A 110"), ("$18,000", "An $18,000"), ("1,800", "A 1,800")],
)
def test_the_article_follows_the_sound_of_a_number(number, phrase):
    assert Template("{A n}").fill({"n": number}) == phrase


def test_values_and_other_braces_stay_text():
    filled = Template("{Who} {x.__class__} {0} {what}").bind({"who": "{what}"}).fill({"what": "{who}"})
    assert filled == "{what} {x.__class__} {0} {who}"
