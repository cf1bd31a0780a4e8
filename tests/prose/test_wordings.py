"""The reader on paraphrases and near misses, and on texts that are made to break it."""

import random
import re
import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from itemforge.english.questions.crt import read
from itemforge.english.questions.crt.lexicon import spelled_out
from itemforge.english.questions.crt.spelling import word_lists
from itemforge.english.questions.crt.sums import shapes
from itemforge.limits import MAX_QUESTION_CHARS
from tests.prose.cases import DATA, cases, outcome

BEYOND = DATA / "beyond.txt"
CAP = "A cap and a pin cost $26. The cap costs $20 more than the pin. What does the pin cost?"
QUESTIONS = [question for path in sorted(DATA.glob("*.txt")) for _, question in cases(path)]


@pytest.mark.parametrize("path", sorted(set(DATA.glob("*.txt")) - {BEYOND}), ids=lambda path: path.stem)
def test_each_question_is_read_as_labelled(path):
    assert [(expected, found, text) for expected, text in cases(path) if (found := outcome(text)) != expected] == []


def test_what_is_beyond_the_reader_is_never_misread():
    assert [text for expected, text in cases(BEYOND) if outcome(text) not in (expected, "unread")] == []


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


def test_a_remembered_wording_reads_as_a_new_one_does(monkeypatch):
    chance, digits = random.Random(1), re.compile(r"\d+(?:[.,]\d+)*")
    numbers = ["0", "1", "2", "2.0", "3", "7", "7.00", "0.5", "1.10", "1.100", "90", "1,200", "1850", "2020"]
    sums = [text for _, text in cases(DATA / "sums.txt") + cases(DATA / "sums-near-misses.txt")]
    texts = [
        digits.sub(lambda _: chance.choice(numbers), text)
        for text in chance.sample([text for text in sums if digits.search(text)], 150)
        for _ in range(6)
    ]
    with_memory = [read(text) for text in texts]
    assert sum(reading.status == "solved" for reading in with_memory) > 100
    monkeypatch.setattr(shapes, "_LONGEST", 0)
    assert [text for text, reading in zip(texts, with_memory, strict=True) if read(text) != reading] == []


def test_no_verb_turns_the_outputs_into_workers():
    listed = word_lists("work")
    phrases = [phrase for pattern in listed["staff"] + listed["say"] for phrase in spelled_out(pattern)]
    verbs = {phrase for phrase in phrases if phrase.isalpha()} | {"do", "check", "show", "take", "make"}
    question = "If 9 goats {0} 45 printers in 6 minutes, how long will they take to {0} 180 printers?"
    keys = {
        outcome(question.format(f"{verb} {particle}"))
        for verb in verbs - {"using"}
        for particle in ("", "up", "in", "over")
        if f"{verb} {particle}" != "take "
    }
    assert keys == {"24", "unread"}
