from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from itemforge.bank.item import Answer
from itemforge.bank.numbers import number_text
from itemforge.bank.quantities import Quantity
from itemforge.bank.units import SPELLINGS, UNITS, convert
from itemforge.english.numbers import answer_from_text, find_quantities, parse_quantity, quantity_of


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("$1,250.50", "1250.5", "USD"),
        ("-$5", "-5", "USD"),
        ("€ 3", "3", "EUR"),
        (".5 hours", "1/2", "hour"),
        ("4 1/2 months", "9/2", "month"),
        ("2¾ miles", "11/4", "mile"),
        ("Forty-seven days.", "47", "day"),
        ("two and a half weeks", "5/2", "week"),
        ("a dozen", "12", ""),
        ("one hundred and five", "105", ""),
        ("two million three hundred thousand", "2300000", ""),
        ("1.5 million", "1500000", ""),
        ("35 per cent", "35", "%"),
        ("60 miles per hour", "60", "mph"),
    ],
)
def test_a_quantity(text, value, unit):
    assert parse_quantity(text) == (Fraction(value), unit)


@pytest.mark.parametrize("text", ["", "often", "5 or 6", "12 trips", "1/0", "A4", "9" * 101])
def test_other_text_is_not_one_quantity(text):
    assert parse_quantity(text) is None


def test_mentions_have_their_places_and_take_no_part_of_a_word():
    text = "Someone spent $3 on 2 maps in ten mins, 5-6 times"
    assert [text[start:end] for start, end, _ in find_quantities(text)] == ["$3", "2", "ten mins", "5", "6"]


def test_every_spelling_is_read():
    for spelling, unit in SPELLINGS.items():
        assert parse_quantity(f"3 {spelling.upper()}") == (3, unit.name)


@given(st.fractions(min_value=-(10**9), max_value=10**9, max_denominator=1000))
def test_what_is_written_is_read_back(value):
    assert parse_quantity(number_text(value)) == (value, "")


@pytest.mark.parametrize(
    ("source", "target", "factor"),
    [
        ("hour", "minute", 60),
        ("week", "day", 7),
        ("cent", "USD", Fraction(1, 100)),
        ("EUR", "cent", 100),
        ("pound", "GBP", 1),
        ("mile", "metre", Fraction("1609.344")),
        ("pound", "ounce", 16),
        ("month", "day", None),
        ("USD", "EUR", None),
        ("trips", "day", None),
    ],
)
def test_conversion(source, target, factor):
    assert convert(1, source, target) == factor


def test_conversions_go_back_exactly():
    for source in UNITS:
        for target in UNITS:
            there = convert(7, source, target)
            assert there is None or convert(there, target, source) == 7


def test_a_bare_number_takes_the_other_unit():
    assert Quantity(Fraction(5)).equals(Quantity(Fraction(5), "day"))
    assert not Quantity(Fraction(5), "hour").equals(Quantity(Fraction(5), "day"))


def test_answers_keep_their_text():
    assert answer_from_text("ten cents") == Answer("ten cents", "10", "cent")
    assert quantity_of(Answer("a week", "7", "day")) == (7, "day")
    assert quantity_of(answer_from_text("Rome")) is None
