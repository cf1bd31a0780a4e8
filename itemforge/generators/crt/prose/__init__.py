"""The reader of CRT prose.

tokens → lexicon → clauses and entities → one reader a family (sums, work, growth) → solutions
"""

import re

from itemforge.bank.limits import MAX_QUESTION_CHARS
from itemforge.generators.crt.prose.reading import Reading

__all__ = ["Reading", "read"]

_OTHER = Reading("unread", reason="This is not one of the three kinds of CRT problem that the reader knows.")
_WORD = re.compile(r"[a-z]+|[$€£¥₹¢+&_]|\d[\d,.]*+")
_MOST_NUMBERS = {"timed": 9, "summed": 2}  # different ones in digits, apart from the 1 and 2 of "1 bat" or "2 items"


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# A text passes where it has a word from each set of one family. Most other texts stop here, at little cost.
_TIME = _set(
    "second seconds sec secs s minute minutes min mins minuts hour hours hr hrs h day days week weeks wk wks fortnight "
    "fortnights nights month months year years yr yrs decade decades century centuries"
)
_ASKS_TIME = re.compile(
    r"how (?:l[on]{2}g|much time|quickly|fast|soon|old)|\bwhen\b|\btime\b|duration|(?:what|how) about|_|\.\.\.|…"
    r"|(?:how m[an]{2}y|what|which|number of|the) (?:full |whole )?(?:sec|min|h[our]{1,3}s?\b|da?ys?\b|week|mon|year|dec|cen|point|period|moment|night)"
)
_JOINED = _set("and plus with together total combined both sum altogether two pair all added + &")
_COMPARED = _set("than then more less difference differ exceeds exceed twice times double half extra cheaper dearer")
_MEASURED = _set(
    "$ € £ ¥ ₹ ¢ cost costs price priced pay pays paid dollar dollars euro euros cents pounds weigh weighs weight "
    "together combined altogether sum length measure last"
)


def read(question: str) -> Reading:
    """Solve `question` if it is a sum-and-difference, parallel-work or growth problem, or one of their controls."""
    if len(question) > MAX_QUESTION_CHARS:
        return Reading("unread", reason=f"The question is over the limit of {MAX_QUESTION_CHARS:,} characters.")
    text = question.lower()
    words = set(_WORD.findall(text))
    timed = not _TIME.isdisjoint(words) and _ASKS_TIME.search(text) is not None
    summed = not _JOINED.isdisjoint(words) and not (_COMPARED.isdisjoint(words) and _MEASURED.isdisjoint(words))
    if timed or summed:
        numbers = len({word.rstrip(",.") for word in words if word[0].isdigit()} - {"1", "2"})
        timed, summed = timed and numbers <= _MOST_NUMBERS["timed"], summed and numbers <= _MOST_NUMBERS["summed"]
    if not (timed or summed):
        return _OTHER
    from itemforge.generators.crt.prose.reader import read_closely

    return read_closely(question, timed=timed, summed=summed) or _OTHER
