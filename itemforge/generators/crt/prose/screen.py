"""A first look at a text, so that most texts which are no CRT problem cost only microseconds."""

import re


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_WORD = re.compile(r"[a-z]+|[$€£¥₹¢+&%_]|\d[\d,.]*+")
_MOST_AMOUNTS = 2  # of a sum, in digits, apart from the 1 and 2 of "1 bat" or "2 items"
_MOST_NUMBERS = 9

_TIME = _set(
    "second seconds sec secs s minute minutes min mins minuts hour hours hr hrs h day days week weeks wk wks fortnight "
    "fortnights nights month months year years yr yrs decade decades century centuries"
)
_ASKS_TIME = re.compile(
    r"(?:how (?:l[on]{2}g|much time|quickly|fast|soon)|time|duration|(?:what|how) about|when w|_|\.\.\.|…|takes?\W*$"
    r"|(?:how m[an]{2}y|what|which|number of) (?:full |whole )?(?:sec|min|h[our]{1,3}s?\b|da?ys?\b|week|mon|year|per))"
)
_ASKS_DATE = re.compile(
    r"when|how old|how many [dcn]|(?:what|which|the) (?:point|moment|age|day|hour|week|month|year|min|sec|dec)"
)
_GROWS = re.compile(
    r"d[ou]{1,2}b[el]|tr[ie][pb]|uple|twice|thrice|times|fold|\dx|factor|split|divid|duplic|%|per ?cent|gr[eo]w"
    r"|spread|expand|increas|ris[ei]|multipl|creep|swell|gain|same|equal|fixed|constant|stead|linear|even"
)
_JOINED = _set("and plus with together total combined both sum altogether two pair all added + &")
_MEASURED = _set(
    "than then more less difference differ exceeds exceed twice times double half extra cheaper dearer $ € £ ¥ ₹ ¢ "
    "cost costs price priced pay pays paid dollar dollars euro euros cents pounds weigh weighs weight together "
    "combined sum length measure last"
)
_NO_SUM = re.compile(r"how m(?:any|uch) (?:more|fewer|less)|left\W*$|(?<!of )\beach\b")


def possible_families(question: str) -> list[str]:
    """The families whose words the text has, in the order in which to try them."""
    text = question.lower()
    words = set(_WORD.findall(text))
    timed = not _TIME.isdisjoint(words)
    summed = not _JOINED.isdisjoint(words) and not _MEASURED.isdisjoint(words)
    if not (timed or summed):
        return []
    numbers = len({word.rstrip(",.") for word in words if word[0].isdigit()} - {"1", "2"})
    timed = timed and numbers <= _MOST_NUMBERS
    fits = {
        "crt3": timed and _GROWS.search(text) and (_ASKS_TIME.search(text) or _ASKS_DATE.search(text)),
        "crt2": timed and _ASKS_TIME.search(text),
        "crt1": summed and numbers <= _MOST_AMOUNTS and not _NO_SUM.search(text),
    }
    return [family for family, fit in fits.items() if fit]
