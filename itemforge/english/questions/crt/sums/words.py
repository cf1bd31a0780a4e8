"""The vocabulary of sums, and the classes of words that its modules share."""

from itemforge.english.questions.crt.lexicon import Lexicon
from itemforge.english.questions.crt.spelling import is_participle, word_lists
from itemforge.english.questions.crt.tokens import Token

LEXICON = Lexicon("sums")

COMPARING = ("more", "less", "than", "gap")
VERBS = ("cost", "pay", "sell", "measure", "be", "have", "verb", "buy", "parted")
ORDER = ("first", "second", "one", "other")

_UNMARKED_PAST = ("paid", "cost", "cast", "put", "lent", "split", "spread", "hit")


def rank(token: Token) -> int:
    """1 for a word of a name such as 'the dearer', -1 for 'the cheaper', and otherwise 0."""
    return int(token.value) if token.tag == "" else 0


def are_rivals(one: str, other: str) -> bool:
    """As 'red' and 'blue' are, or 'north' and 'south'."""
    return one != other and any({one, other} <= set(group.split()) for group in word_lists("sums")["known_contrasts"])


def is_past(word: str) -> bool:
    return word in _UNMARKED_PAST or (is_participle(word) and not LEXICON.knows("not_past", word) and word != "red")
