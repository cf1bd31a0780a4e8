"""The numbers of a text, read quickly and roughly: enough to tell one puzzle's numbers from another's."""

import re

from itemforge.english.numbers import NUMBER_WORDS

_WORDS = {word: str(value) for word, value in NUMBER_WORDS.items()} | {
    **dict.fromkeys(["twice", "double", "doubles", "doubled", "doubling", "twofold"], "×2"),
    **dict.fromkeys(["thrice", "triple", "triples", "tripled", "tripling", "threefold"], "×3"),
    **dict.fromkeys(["quadruple", "quadruples", "quadrupled", "fourfold"], "×4"),
    **{word: word for word in ("half", "third", "quarter", "fourth", "fifth", "eighth", "ninth", "tenth")},
    **{"dozen": "12", "hundred": "100", "thousand": "1000", "million": "1000000"},
}
_TENS = frozenset(word for word, value in NUMBER_WORDS.items() if value >= 20)
_TOKEN = re.compile(r"[a-z]{3,}|[0-9]+(?:[.,][0-9]+)*")


def numerals(text: str) -> tuple[str, ...]:
    """In order, and spelt one way: 1,000.50 is "1000.5", twenty-five is "25" and doubles is "×2"."""
    found: list[str] = []
    previous = ""
    for token in _TOKEN.findall(text.lower()):
        if token in _WORDS:
            value = _WORDS[token]
            if previous in _TENS and len(value) == 1:
                value = found.pop()[0] + value
            found.append(value)
        elif token < "a":
            digits = token.replace(",", "")
            found.append(digits.rstrip("0").rstrip(".") if "." in digits else digits)
        previous = token
    return tuple(found)
