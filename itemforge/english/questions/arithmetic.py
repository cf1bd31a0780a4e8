"""Bare arithmetic, such as "What is 8 - 1?" or "(3 + 4) × 2 ="."""

import re

from itemforge.bank.item import Answer
from itemforge.bank.numbers import exact_text, number_text
from itemforge.english.numbers import NUMBER_WORDS
from itemforge.english.questions.reading import Reading

_LONGEST = 500  # characters
_QUESTION = re.compile(
    r"(?:(?:what(?: is|'s| does)|how much is|calculate|compute|evaluate|work out|find|solve|simplify)"
    r"(?: the (?:value|result) of)?:? )?(?P<sum>.+?)(?: equal(?: to)?| ?=[ _]*)? ?[?.]?"
    r"(?: (?:answer with|give) (?:just |only )?(?:a|the) number(?: only)?\.?)?"
)
_OPERATORS = {"plus": "+", "minus": "-", "times": "*", "multiplied by": "*", "divided by": "/", "of": "*"}
_WORD = re.compile(rf"(?<=%) of\b|\b(?:plus|minus|times|multiplied by|divided by|{'|'.join(NUMBER_WORDS)})\b")
_SIGNS = str.maketrans({"×": "*", "·": "*", "x": "*", "−": "-", "–": "-"})
_NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?%?"
_OPERAND = rf"(?:-?\( ?)*-?{_NUMBER}(?: ?\))*"
_SUM = re.compile(rf"{_OPERAND}(?: ?[-+*/÷^] ?{_OPERAND})+")
# People disagree on -2^2, 2^3^2 and 200 + 10%; and 9/11, 24/7 and 1914-1918 need not be sums at all.
_UNSETTLED = re.compile(r"(?:^|[-+*/÷^(] ?)-[\d.]+ ?\^|\^[^-+*/÷]*\^|[-+] ?[\d.]+%(?! ?\*)|^\d+(?:[-/]\d+)+$|\b0\d")


def read(question: str) -> Reading | None:
    """None where the question is anything more than one sum."""
    asked = _QUESTION.fullmatch(" ".join(question.lower().split())) if len(question) <= _LONGEST else None
    if not asked:
        return None
    in_words = _WORD.sub(lambda word: str(_OPERATORS.get(word[0].strip(), NUMBER_WORDS.get(word[0]))), asked["sum"])
    written = in_words.replace("**", "^").translate(_SIGNS)
    if not _SUM.fullmatch(written) or (_UNSETTLED.search(written) and not re.fullmatch(r"\d\d?-\d\d?", written)):
        return None
    if re.search(r"(?:ty)-[a-z]", asked["sum"]):  # "twenty-one" is no difference
        return None
    # In "1/2 ÷ 3/4" and "1/2 / 3/4", the fractions come first.
    formula = re.sub(r"(?:÷|(?<= )/) ?([\d.]+/[\d.]+)", r"/ (\1)", written).replace("÷", "/").replace(",", "")
    is_spoken = len(set(re.findall(r"plus|minus", asked["sum"]))) > 0 and re.search(r"times| by ", asked["sum"])
    return _solved(
        formula, "Assumes that multiplying and dividing come before adding and subtracting." if is_spoken else ""
    )


def _solved(formula: str, assumption: str) -> Reading | None:
    from itemforge.formula import FormulaError, solve  # its parser takes a while to load

    try:
        result = solve(formula)
    except FormulaError:
        return None
    if result.value is None or not result.exact:
        return None
    key = Answer(number_text(result.value), exact_text(result.value))
    steps = (f"{formula} = {key.text}.",)
    return Reading(
        "solved", "arithmetic", "arithmetic", formula, key, assumption=assumption, reason=assumption, steps=steps
    )
