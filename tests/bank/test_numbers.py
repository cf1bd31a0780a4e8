from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from itemforge.bank.numbers import exact_text, number_text, parse_exact


@given(st.fractions(-(10**12), 10**12, max_denominator=10**6))
def test_exact_text_reads_back(value):
    assert parse_exact(exact_text(value)) == value


@pytest.mark.parametrize(
    ("value", "places", "text"),
    [
        (Fraction(2501, 2), None, "1,250.5"),
        (Fraction(1, 3), None, "1/3"),
        (Fraction(1, 8), 2, "0.13"),
        (Fraction(-1, 1000), 2, "0.00"),
        (Fraction(-5, 2), 0, "-3"),
    ],
)
def test_numbers_for_readers(value, places, text):
    assert number_text(value, places) == text


@pytest.mark.parametrize("text", ["1e999999999", "9" * 101, "1/0", "nan", "", "1,000", "٣"])
def test_anything_else_is_not_a_number(text):
    assert parse_exact(text) is None
