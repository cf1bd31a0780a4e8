"""What formulas mean, and what a mistake is told."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction as F

import pytest

from itemforge.formula import (
    FormulaError,
    NoSingleAnswer,
    Template,
    TooHard,
    clock,
    explain,
    is_formula,
    numbers_in,
    solve,
    write_number,
)

BAYES = "P(ill) = 1/1000; P(pos | ill) = 1; P(pos | not ill) = 5%; ask P(ill | pos)"
MONTY = "one_of(a, b, c); P(a) = 1/3; P(b) = 1/3; P(opens | a) = 1/2; P(opens | b) = 1; P(opens | c) = 0"
AMOUNTS = {
    "(60 + 30) / 2": 45,
    "ask ceil((10 - 3) / (3 - 2)) + 1": 8,
    "bat + ball = 1.10; bat - ball = 1; ask ball": F(1, 20),
    "bat + ball = $1.10\r\nbat = ball + $1\r\nAsk ball\r\n": F(1, 20),
    "( 76.0 - 25.0 )": 51,
    "=1,000 × 2 − 3 ÷ 4": F(7997, 4),
    "CEIL(1,250.5)": 1251,
    "max(1,000, 2,000)": 2000,
    "max(400,500)": 500,
    "choose(5,2)": 10,
    "größe = 2; 長さ = 3; ask größe² * 長さ": 12,
    "(1 +\n 2) * ½": F(3, 2),
    "-2^2 + 2^3^2 + 2^-1": F(1017, 2),
    "5 % * 80 + (10 + 10)%": F(21, 5),
    "2x + 3 = 7": 2,
    "2(3 + 4)(1 + 1) + 3! + 1e3": 1034,
    "round(2.5) + round(-2.5) + round(1.005, 2) + round(149, -2)": F(10101, 100),
    "mod(-7, 3) + gcd(12, 18) + lcm(4, 6) + mean(1, 2, 6) + abs(-1)": 24,
    "if(0 = 0, 1, 1 / 0)": 1,
    "sum(k = 1 to 200, k) + product(k = 1 to 4, k)": 20124,
    "count(k = 1 to 20, mod(k, 3) = 0) + first(k = 1 to 50, 2^k > 1000)": 16,
    "sum(a = 1 to 6, count(b = 1 to 6, a + b = 7)) / 36": F(1, 6),
    "log(2^47) / log(2)": 47,
    "log(1/8, 4) + log(1000) + 27^(2/3)": F(21, 2),
    "ceil(log(2^60 + 1, 2)) + floor(sqrt(10^20 - 1))": 61 + 10**10 - 1,
    "sqrt(2) * sqrt(8)": 4,
    "2^t = 2^48 / 2; ask t": 47,
    "start * 2^48 = full; start * 2^t = full / 2; start > 0; ask t": 47,
    "1.05^t = 2; ask ceil(t)": 15,
    "1/t = 1/4 + 1/12; ask t": 3,
    "x^2 = 4; x > 0; ask x": 2,
    "x * y = 12; x + y = 7; x > y; ask x": 4,
    "x^2 + y^2 = 25; x^2 - y^2 = 7; x > 0; ask x": 4,
    "ask 2 * d / (d / 30 + d / 60)": 40,
    "a + b = 7; ask 2 * a + 2 * b": 14,
    "whole(x); 3 < x < 5; ask x": 4,
    "x >= 2; x <= 2; ask x": 2,
    "0 * x + y = 1; x + y = 3; ask x": 2,
    BAYES: F(20, 1019),
    f"{MONTY}; ask P(b | opens)": F(2, 3),
    "P(a) = 30%; P(b) = 0.5; independent(a, b); ask P(a or b)": F(13, 20),
    "P(b) = 1/2; independent(a, b); ask P(b | a)": F(1, 2),
    "P(a) = 0; ask P(a and b)": 0,
    "P(h) = 1/2; P(a | h) = 3/4; P(b | h) = 3/4; P(a | not h) = 1/4; P(b | not h) = 1/4\n"
    "independent(a, b | h); independent(a, b | not h); ask P(h | a and b)": F(9, 10),
}


@pytest.mark.parametrize("text", AMOUNTS)
def test_amounts(text):
    result = solve(text)
    assert (result.outcome, result.value, result.exact) == ("one", AMOUNTS[text], True)
    assert explain(text)[-1].endswith(f" is {result.answer}.")


ANSWERS = {
    "sqrt(2)": "about 1.4142136",
    "100 * 1.05^0.123456789": f"about {100 * 1.05**0.123456789:.5f}",
    "ask 2^0.142857 < 2^(1/7)": "true",
    "ask 3 > 2 >= 2 and not 1 = 2": "true",
    "ask P(a and b) <= P(a)": "true",
    "ask P(a and b | c) > P(a | c)": "false",
    "ask which(400 > 50% * 1000, 400 < 50% * 1000)": "option 2",
    "ask which(P(a) > P(b), P(a) < P(b), otherwise)": "option 3",
    "ask which_min(3, 1, 2)": "option 2",
    "ask which_max(3, 3, otherwise)": "option 3",
    "x > 3; ask which(x > 2, x > 4)": "option 1",
    "all(man, mortal); man(socrates); ask mortal(socrates)": "follows",
    "all(man, mortal); mortal(tom); ask man(tom)": "does not follow",
    "cat(tom); not black(tom); ask some(cat, not black)": "follows",
    "all(a, b or c); no(a, b); ask all(a, c)": "follows",
    "p -> q; not q; ask which(follows(not p), not follows(not p))": "option 1",
    "ask possible(not even and not (vowel -> even))": "follows",
    "ask possible(even and not (vowel -> even))": "does not follow",
}


@pytest.mark.parametrize("text", ANSWERS)
def test_other_answers(text):
    assert solve(text).answer == ANSWERS[text]
    assert explain(text)


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        *[(text, "none") for text in ("1 / 0", "sqrt(-1)", "x = 1; x = 2; ask x", "x^2 = -1; ask x", "0 * x = 1")],
        *[
            (text, "none")
            for text in ("sqrt(x) = -2", "2^t = 0", "x / (x - 1) = 1 / (x - 1)", "ask which(1 > 2, 1 = 2)")
        ],
        *[
            (text, "none")
            for text in ("P(a) = 120%; ask P(a)", "P(a) = 0; ask P(b | a)", "some(a); no(a, a); ask some(b)")
        ],
        ("P(a) = 0.2; P(a and b) = 0.3; ask P(a)", "none"),
        *[(text, "several") for text in ("0 * x = 0", "x^2 = 4", "1^t = 1", "a + b = 1.10; ask b", "x > 3; ask x > 4")],
        *[(text, "several") for text in ("ask P(a and b) < P(a)", "ask which(1 < 2, 1 < 3)", "ceil(x) = 3")],
        ("s * 2^48 = f; s * 2^t = f / 2; ask t", "several"),  # s may be 0
        ("P(pos | ill) = 1; P(pos | not ill) = 5%; ask P(ill | pos)", "several"),
    ],
)
def test_none_or_several(text, outcome):
    result = solve(text)
    assert (result.outcome, result.answer, bool(result.reason)) == (outcome, "", True)
    assert len({witness.answer for witness in result.witnesses}) == (2 if outcome == "several" else 0)


@pytest.mark.parametrize("text", ["2^x = 2 * x", "x^x = 1/4", "(-1)^n = 1"])
def test_an_equation_beyond_the_solver_is_never_given_one_answer(text):
    try:
        assert solve(text).outcome == "several"
    except TooHard as refusal:
        assert "cannot tell" in refusal.reason


@pytest.mark.parametrize(
    ("text", "position", "advice"),
    [
        ("1,5 + 2", 1, "decimals with a point"),
        ("max(1,200, 3)", 4, "Write 1200 or 1, 200"),
        ("1 000 + 2", 2, "spaces inside a number"),
        ("5 days * 2", 2, "Leave out units"),
        ("5 x 3", 2, "Write *"),
        ("5% of 80", 3, "Write * for 'of'"),
        ("6/2(1 + 2)", 3, "two ways"),
        ("(1 + 2", 6, "not closed"),
        ("1 + 2)", 5, "No bracket is open"),
        ("max(1; 2)", 5, "parted by commas"),
        ("ceel(2.5)", 0, "Did you mean ceil"),
        ("ceil(2,5)", 0, "takes 1 argument"),
        ("1 + (2 > 1)", 7, "if(claim, 1, 0)"),
        ("a = 1; ask P(a)", 13, "Use two names"),
        ("a = 1; ask a; ask a", 14, "one thing"),
        ("a + b = 3; a - b = 1", None, "Nothing is asked"),
        ("x; y = 2; ask y", 0, "stands alone"),
        ("__import__('os')", 11, "cannot stand here"),
        (" ; ", None, "empty"),
    ],
)
def test_a_mistake_gets_its_place_and_a_remedy(text, position, advice):
    with pytest.raises(FormulaError) as caught:
        solve(text)
    assert advice in caught.value.reason
    assert caught.value.position == position


SQUARES = "a0 = 99999; " + "; ".join(f"a{n + 1} = a{n} * a{n}" for n in range(35)) + "; ask a35"
PAST_LIMITS = [
    "9^9^9",
    "sqrt(2)^(10^9)",
    "x^2 = 10^40; y = 2^x; ask y",
    "1e999",
    "9" * 101,
    "9999!",
    "choose(10^50, 5000)",
    "sum(k = 1 to 10^9, k)",
    "1+" * 2001 + "1",
    "-" * 200 + "1",
    SQUARES,
    " + ".join(f"a{n}" for n in range(41)),
    "ask P(" + " and ".join("abcdefghi") + ")",
    "ask some(" + " and ".join("abcdefghijklm") + ")",
]


@pytest.mark.parametrize("text", PAST_LIMITS, ids=lambda text: text[:20])
def test_limits(text):
    with pytest.raises(TooHard):
        solve(text)


def test_slow_work_is_stopped_in_any_thread(monkeypatch):
    monkeypatch.setattr(clock, "MAX_FORMULA_SECONDS", 0.05)
    with ThreadPoolExecutor(1) as pool, pytest.raises(TooHard, match="seconds"):
        pool.submit(solve, "sum(a = 1 to 9999, sum(b = 1 to 9999, a * b))").result()


def test_a_comma_is_read_by_its_digits_whatever_shape_came_before():
    assert [solve(text).value for text in ("max(1,2, 3)", "max(1,000, 3)", "max(4,2, 3)")] == [3, 1000, 4]


def test_a_template_gives_what_its_filled_text_gives():
    template = pickle.loads(pickle.dumps(Template("x + y = total; x - y = 2gap^2; ask y", ["total", "gap", "idle"])))
    values = {"total": F(7, 3), "gap": -2}
    assert template.fill(values) == "x + y = (7/3); x - y = 2 * (-2)^2; ask y"
    assert template.evaluate(values) == solve(template.fill(values)).value == F(-17, 6)
    assert (template.uses, template.unknowns) == (("total", "gap"), ("x", "y"))


def test_a_template_asks_only_for_the_values_that_it_needs():
    guard = Template("n > 0 and digits_in(n, other)", ["n", "other"])
    assert [guard.evaluate(values) for values in ({"n": 0}, {"n": 5, "other": 150})] == [False, True]
    with pytest.raises(NoSingleAnswer):
        Template("a * x = a; ask x", ["a"]).evaluate({"a": 0})


def test_numbers():
    assert numbers_in("x1 = 5% * 1,000 - .5") == (F(1, 20), 1000, F(1, 2))
    for value in (0, -3, F(1, 20), F(-1, 3), F(1, 2**50), 10**99):
        assert solve(f"0 - {write_number(value)}^1").value == -value


def test_other_things_called_formulas_are_told_apart():
    assert not any(map(is_formula, ("H2O", "E = m * c^2", "divide(6, 2)", "=SUM(A1:A3)", "Ca(OH)2", "length * width")))
    assert all(map(is_formula, ("6 / 2", "2x = 6", "x = ; ask x", "ask P(a) > P(b)", "all(a, b); ask some(a, b)")))


def test_the_usual_formulas_need_no_sympy():
    texts = ["a + b = 1.1; a - b = 1; ask b", "2^t = 2^48 / 2", "a + b = 1; ask b", BAYES, "all(a, b); ask no(a, b)"]
    code = f"import sys, itemforge.formula as f; [f.solve(t) for t in {texts!r}]; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
