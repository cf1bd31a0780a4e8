"""The other ways to write a number, rewritten as plain digits: ordinals, idioms, decimal commas, powers of ten."""

import re
from fractions import Fraction

from itemforge.bank.numbers import exact_text
from itemforge.english.numbers.quantities import NUMBER_WORDS

_ORDINALS = {"first": 1, "second": 2, "third": 3, "fifth": 5, "eighth": 8, "ninth": 9, "twelfth": 12} | {
    f"{word[:-1]}ieth" if word.endswith("y") else f"{word}th": n for word, n in NUMBER_WORDS.items() if n > 3
}
_TENS = "|".join(word for word, n in NUMBER_WORDS.items() if n >= 20)
_PARTS = {"half": 2, "halve": 2, "quarter": 4} | {word: n for word, n in _ORDINALS.items() if 2 < n <= 10}
_PERIOD = r"(?:second|minute|hour|day|week|month|year|dollar)"
_IDIOMS = {
    "a nickel": "5 cents",
    "a dime": "10 cents",
    "a penny": "1 penny",
    "a buck": "1 dollar",
    "an hour and a half": "1.5 hours",
    **{f"a {period} and a half": f"1.5 {period}s" for period in ("second", "minute", "day", "week", "month", "year")},
    "a quarter of an hour": "15 minutes",
    "three quarters of an hour": "45 minutes",
}
_DIGIT_NAMES = "|".join(list(NUMBER_WORDS)[:10])
_WORDED = re.compile(
    rf"""\b(?:(?P<idiom>{"|".join(map(re.escape, _IDIOMS))})
    |(?:half\ an?|a\ half)[\ -](?P<halved>{_PERIOD})
    |(?:^|(?<=takes\ )|(?<=take\ )|(?<=is\ )|(?<=about\ )|(?<=just\ )|(?<=costs\ ))
        an?\ (?P<single>{_PERIOD})(?=\W*$|\ (?:to|and)\b)
    |(?P<count>{_DIGIT_NAMES})[\ -](?P<part>{"|".join(_PARTS)})s?
    |(?P<whole>{"|".join(NUMBER_WORDS)})\ point(?P<decimals>(?:\ (?:{_DIGIT_NAMES})){{1,6}})
    |(?:(?P<tens>{_TENS})[\ -])?(?P<ordinal>{"|".join(_ORDINALS)})
        (?=\ (?:day|week|month|year|hour|night|place|position)\b)
    |(?:^|(?<=\bin\ )|(?<=\bis\ )|(?<=\bare\ )|(?<='re\ )|(?<=\bbe\ )|(?<=now\ ))
        (?P<rank>{"|".join(_ORDINALS)})(?=[.!]?$)
    )\b""",
    re.VERBOSE,
)
# Whatever `_WORDED` matches has one of these words, or "a" before a period.
_HINTS = frozenset([*_ORDINALS, *_PARTS, *(f"{part}s" for part in _PARTS), "nickel", "dime", "penny", "buck", "point"])
_HINTS -= {"half"}
_A_PERIOD = re.compile(rf"a(?:n? (?:half[ -])?{_PERIOD}|lf(?<=one.half))")
_NUMERAL_WORDS = _HINTS | {*NUMBER_WORDS, "dozen", "hundred", "thousand", "million", "billion"}
_WORD = re.compile(r"[a-z]++")
_DIGIT = re.compile(r"[\d¼-¾⅐-⅞]")
_ODD_DIGITS = re.compile(r"\d(?:[a-z,']| [\dx×*oi]|[×*])")
_RESPELLED = re.compile(
    r"""(?=\d)(?<![\d.,])(?:(?P<nth>\d{1,9})(?:st|nd|rd|th)\b
    |(?P<units>\d{1,9}|\d{1,3}(?:[.\ ]\d{3}){1,5}),(?P<cents>\d\d?|\d{4,9}|(?<=\b0,)\d{3})(?!,?\d)
    |(?P<spaced>\d{1,3}(?:[\ ']\d{3}){1,5})(?![\d/%])|(?P<hours>\d{1,3}h(?:rs?)?)(?=\d)
    |(?P<mantissa>\d{1,9}(?:\.\d{1,20})?)(?:(?:e\^?\+?|\ ?[x×*]\ ?10\^)(?P<power>-?\d\d?)(?!\d)|(?P<thousands>k)\b)
    |(?P<top>\d{1,9})\ (?:out\ of|in)\ (?P<bottom>[1-9]\d{0,8})(?=\W*$|\ chance))""",
    re.VERBOSE,
)
_PER = re.compile(r"(k?m)[ ·]{1,3}([hs])r?(?:\^?-1|⁻¹)")
_A_PART = re.compile(rf"(?:a[ -]|(?=half))({'|'.join(_PARTS)})[.!]?")
_BELOW_ZERO = re.compile(r"(?<![\w.,-])(\d+(?:\.\d+)?)( ?(?:degrees?|°[cf]?))? below zero")
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3}){2,5}(?![.,]?\d)")
_THREE_DECIMALS = re.compile(r"[.,]\d{3}")  # far quicker to rule out
_TWO_WAYS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![.,]?\d)")


def may_hold_amount(lower: str) -> bool:
    """A quick test that passes every text in which `find_amounts` finds something."""
    if _DIGIT.search(lower):
        return True
    return not _NUMERAL_WORDS.isdisjoint(_WORD.findall(lower)) or _A_PERIOD.search(lower) is not None


def respelled(lower: str) -> str:
    """`lower` with ordinals, idioms, decimal commas and powers of ten as plain numbers."""
    if len(lower) < 12 and (part := _A_PART.fullmatch(lower)):
        return f"1/{_PARTS[part[1]]}"
    if "below zero" in lower:
        lower = _BELOW_ZERO.sub(lambda match: f"-{match[1]}{match[2] or ''}", lower)
    if lower.count(".") > 1:
        lower = _GROUPED.sub(lambda match: match[0].replace(".", ""), lower)
    if "-1" in lower or "⁻¹" in lower:
        lower = _PER.sub(r"\1/\2", lower)
    if _A_PERIOD.search(lower) or not _HINTS.isdisjoint(_WORD.findall(lower)):
        lower = _WORDED.sub(_from_words, lower)
    return _RESPELLED.sub(_from_digits, lower) if _ODD_DIGITS.search(lower) else lower


def reads_two_ways(text: str) -> bool:
    """Whether `text` has a number such as 1.250 or 1,250, whose value depends on the language."""
    return _THREE_DECIMALS.search(text) is not None and _TWO_WAYS.search(text) is not None


def with_decimal_comma(text: str) -> str:
    """`text` with each such number as German or Spanish means it, in English notation: 1.250 becomes 1250."""
    return _TWO_WAYS.sub(lambda match: match[0].replace(".", "").replace(",", "."), text)


def _from_words(match: re.Match[str]) -> str:
    if match["idiom"]:
        return _IDIOMS[match["idiom"]]
    if match["halved"] or match["single"]:
        return f"0.5 {match['halved']}" if match["halved"] else f"1 {match['single']}"
    if match["part"]:
        return f"{NUMBER_WORDS[match['count']]}/{_PARTS[match['part']]}"
    if match["whole"]:
        return f"{NUMBER_WORDS[match['whole']]}." + "".join(str(NUMBER_WORDS[d]) for d in match["decimals"].split())
    return str(NUMBER_WORDS.get(match["tens"], 0) + _ORDINALS[match["ordinal"] or match["rank"]])


def _from_digits(match: re.Match[str]) -> str:
    if match["nth"]:
        return match["nth"]
    if match["spaced"] or match["hours"]:
        return match[0].replace(" ", "").replace("'", "") if match["spaced"] else f"{match[0]} "
    if match["units"]:
        return match["units"].replace(".", "").replace(" ", "") + "." + match["cents"]
    if match["top"]:
        return f"{match['top']}/{match['bottom']}"
    return exact_text(Fraction(match["mantissa"]) * Fraction(10) ** int(match["power"] or 3))
