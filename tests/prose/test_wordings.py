"""The reader on paraphrases and near misses, and on texts that are made to break it."""

import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from itemforge.english.questions import read
from itemforge.formula import solve
from itemforge.limits import MAX_QUESTION_CHARS
from tests.prose.cases import DATA, PUZZLES, cases, is_as_expected, outcome

BEYOND = DATA / "beyond.txt"
CAP = "A cap and a pin cost $26. The cap costs $20 more than the pin. What does the pin cost?"
QUESTIONS = [question for path in PUZZLES for _, question in cases(path)]


@pytest.mark.parametrize("path", sorted(set(PUZZLES) - {BEYOND}), ids=lambda path: path.stem)
def test_each_question_is_read_as_labelled(path):
    assert [(label, outcome(text), text) for label, text in cases(path) if not is_as_expected(label, text)] == []


def test_what_is_beyond_the_reader_is_never_misread():
    assert [text for expected, text in cases(BEYOND) if outcome(text).lstrip("~") not in (expected, "unread")] == []


def test_the_solver_gets_each_key_from_the_formula():
    readings = [reading for reading in map(read, QUESTIONS[::5]) if reading.key]
    assert len(readings) > 300
    for reading in readings:
        gap = abs(solve(reading.formula).value - Fraction(reading.key.value))
        assert gap < Fraction(1, 10**6) if reading.rounded else gap == 0, reading


@given(st.integers(1, 10**6), st.integers(1, 10**6), st.booleans())
def test_a_sum_gives_back_the_prices_that_it_was_made_from(pin, gap, asks_for_cap):
    cap, asked = pin + gap, "cap" if asks_for_cap else "pin"
    total = f"${(cap + pin) // 100:,}.{(cap + pin) % 100:02}"
    text = f"A pin is {gap} cents cheaper than a cap. The two cost {total}. How much is the {asked}?"
    assert Fraction(read(text).key.value) == Fraction(cap if asks_for_cap else pin, 100)


@given(st.integers(2, 9), st.integers(1, 4), st.integers(1, 9), st.integers(2, 40), st.integers(1, 6))
def test_work_agrees_with_a_simulation(workers, each, minutes, new_workers, new_each):
    text = (
        f"{workers} cooks peel {workers * each} pears in {each * minutes} minutes. "
        f"How long do {new_workers} cooks take to peel {new_workers * new_each} pears?"
    )
    clock, left = 0, new_workers * new_each
    while left > 0:
        clock, left = clock + minutes, left - new_workers
    assert Fraction(read(text).key.value) == clock


@given(st.sampled_from([(2, "doubles"), (3, "triples")]), st.integers(1, 5), st.integers(5, 30), st.integers(1, 3))
def test_growth_agrees_with_a_simulation(law, period, steps, back):
    factor, verb = law
    text = (
        f"Moss {verb} every {period} days. It covers the roof after {steps * period} days. "
        f"When does it cover 1/{factor**back} of the roof?"
    )
    day, size = 0, 1
    while size * factor**back < factor**steps:
        day, size = day + period, size * factor
    assert Fraction(read(text).key.value) == day


@given(st.sampled_from(QUESTIONS), st.sampled_from(QUESTIONS), st.randoms(use_true_random=False))
def test_scrambled_questions_raise_nothing(one, other, chance):
    words = one.split()
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(words))
        words[at : at + chance.randint(0, 2)] = chance.sample(other.split(), chance.randint(1, 2))
    reading = read(" ".join(words))
    assert (reading.key is not None) == (reading.status == "solved")


def test_lures_and_memorised_replies():
    trap, control = read(CAP), read(CAP.replace(" more than the pin", ""))
    assert (trap.key.text, trap.lure.text, trap.memorised, trap.is_control) == ("$3", "$6", None, False)
    assert (control.key.text, control.lure, control.memorised.text, control.is_control) == ("$6", None, "$3", True)
    unmatched = read("3 cooks make 3 pies in 30 minutes. How long do 9 cooks take to make 9 pies?")
    assert (unmatched.key.text, unmatched.lure, unmatched.assumed) == ("30 minutes", None, False)
    assert "No lure" in unmatched.reason


def test_words_beyond_the_grammar_are_told_apart_from_what_the_text_leaves_open():
    loose = read("Moss doubles every day. It smothers the roof in 20 days. When does it smother half of the roof?")
    open_ = read("If 2 pilots fly 1 plane to Rome in 3 hours, how long would it take 4 pilots to fly 1 plane to Rome?")
    assert [(reading.support, reading.is_only_wording) for reading in (loose, open_)] == [
        ("assumption", True),
        ("assumption", False),
    ]


def test_the_key_is_in_the_unit_that_is_asked_for():
    reading = read(f"{CAP} Answer in cents.")
    assert (reading.key.value, reading.key.unit, reading.lure.value, reading.unit) == ("300", "cent", "600", "USD")


def test_growth_is_counted_in_doublings():
    reading = read("Moss quadruples every 2 days. It covers the roof in 20 days. When does it cover a quarter of it?")
    assert (reading.growth, reading.numbers, reading.lure.text) == (20, ("4", "2", "20", "1"), "5 days")


def test_a_long_scene_is_read_up_to_the_limit():
    scene = "The shop is on a quiet street. "
    assert read(scene * ((MAX_QUESTION_CHARS - len(CAP)) // len(scene)) + CAP).key.text == "$3"
    assert "20,000" in read(scene * 700 + CAP).reason


def test_other_texts_do_not_load_sympy():
    code = (
        "import sys; from itemforge.english.questions.crt import read; read('What is the capital of Peru?'); "
        "read('A hat and a pin cost $26. The hat costs $20 more than a scarf. How much is the pin?'); "
        "sys.exit('sympy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
