"""The one reader of numbers.

`find_quantities` holds the grammar, and keeps the places in the text. For an answer, `respelled` first rewrites other
notations into that grammar, and `find_amounts` adds signs, nouns and compound units.
`stated_amount` does both to a key.
"""

from itemforge.english.numbers.amounts import Amount, find_amounts, stated_amount
from itemforge.english.numbers.notation import may_hold_amount, reads_two_ways, respelled, with_decimal_comma
from itemforge.english.numbers.quantities import (
    NUMBER_WORDS,
    Mention,
    answer_from_text,
    find_quantities,
    numerals,
    parse_quantity,
    quantity_of,
)

__all__ = [
    "NUMBER_WORDS",
    "Amount",
    "Mention",
    "answer_from_text",
    "find_amounts",
    "find_quantities",
    "may_hold_amount",
    "numerals",
    "parse_quantity",
    "quantity_of",
    "reads_two_ways",
    "respelled",
    "stated_amount",
    "with_decimal_comma",
]
