"""The one place that decides whether two answers are the same.

`likeness` grades two amounts, and `key_words` two phrases. A proof accepts less than a score does: `compare` is its
verdict on a stored answer. `repeats` finds options that say the same. For what a person or a model replied, see
`english.replies`, which finds the answer and then asks here.
"""

from itemforge.english.sameness.amounts import FOR_SCORE, Agreement, likeness, rounds_to, value_in
from itemforge.english.sameness.answers import agrees, compare, is_none_of_them, is_ruled_out
from itemforge.english.sameness.options import repeats
from itemforge.english.sameness.words import (
    UNANSWERABLE,
    folded,
    key_word,
    key_words,
    marks,
    polarity,
    says_unanswerable,
    stem,
)

__all__ = [
    "FOR_SCORE",
    "UNANSWERABLE",
    "Agreement",
    "agrees",
    "compare",
    "folded",
    "is_none_of_them",
    "is_ruled_out",
    "key_word",
    "key_words",
    "likeness",
    "marks",
    "polarity",
    "repeats",
    "rounds_to",
    "says_unanswerable",
    "stem",
    "value_in",
]
