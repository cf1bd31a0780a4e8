"""A key against what a formula or a rule reader gives."""

import re
from fractions import Fraction
from functools import lru_cache

from itemforge.bank.item import Answer, Item, letter
from itemforge.bank.locales import is_english
from itemforge.bank.numbers import decimal_places, exact_text, number_text, parse_exact
from itemforge.bank.quantities import Quantity
from itemforge.bank.units import CURRENCY_SIGNS, UNITS, convert
from itemforge.english.numbers import stated_amount
from itemforge.english.phrasing import amount
from itemforge.english.sameness import Agreement, compare, is_none_of_them, polarity, says_unanswerable
from itemforge.formula import FormulaError, Result
from itemforge.limits import MAX_DIGITS

UNANSWERABLE = Answer("cannot be answered")

_ROUGHLY = re.compile(
    r"\s*(?:(?:about|around|roughly|approximately|approx\.?|circa|close to)\s|[~≈])\s*", re.IGNORECASE
)
_ASKS_TO_ROUND = re.compile(
    r"\b(?:(?:to the|is) (?:nearest|closest)|round(?:ed)? (?:to|your)|decimal places?|significant (?:figure|digit)s?"
    r"|(?:approximately|roughly|about) (?:how|what))\b",
    re.IGNORECASE,
)
_OPEN = re.compile(
    r"(?:(?:it|we|you|one) )?(?:(?:can ?not|can't) (?:tell|say)|(?:is )?(?:uncertain|unknown|undetermined))\.?"
)
_FOLLOWS = re.compile(r"(?:(?:it|the conclusion) )?(?:(follows)|does(?: not|n't) follow)\.?")
_LABEL = re.compile(r"\(?([A-Za-z])[.)]?|\(([A-Za-z])\) .*", re.DOTALL)
_DIGITS = re.compile(r"(\d[\d,]*)(?:\.(\d+))?")
_stored_value = lru_cache(maxsize=65_536)(parse_exact)


def says_no_answer(text: str) -> bool:
    """Whether a key or an option says that the facts do not settle the question."""
    return says_unanswerable(text) or bool(_OPEN.fullmatch(text.strip().lower()))


def _has_no_answer(item: Item, key: Answer) -> bool:
    """Whether the key says so in English, or in the words that its set records."""
    return says_no_answer(key.text) or bool(key.text and item.harder and key.text == item.harder.no_answer)


def key_amount(key: Answer) -> Quantity | None:
    """The amount that a key stores or states, with or without an "about"."""
    value = _stored_value(key.value) if key.value else None
    return _stated(key.text) if value is None else Quantity(value, key.unit)


def gives_stored_value(result: Result, key: Answer) -> bool:
    """A quick test for generated keys: whether the formula gives exactly the value that the key stores."""
    value, stored = result.value, _stored_value(key.value)
    if value is None or stored is None:
        return False
    return (value * 100 if key.unit == "%" else value).as_integer_ratio() == stored.as_integer_ratio()


def against_formula(item: Item, result: Result) -> tuple[Answer, Agreement | None]:
    """The key that the result calls for, and how the item's key compares. FormulaError if it cannot suit the item."""
    if result.options and item.options and result.options != len(item.options):
        raise FormulaError(f"It has {result.options} claims for {len(item.options)} options. Give one for each.")
    key = item.key or Answer("")
    if result.outcome != "one":
        rest = result.kind == "option" and result.outcome == "none" and not result.contradictory
        fits = _has_no_answer(item, key) or (rest and is_none_of_them(key.text))
        found: tuple[Answer, Agreement] = UNANSWERABLE, "same" if fits else "different"
    elif result.option is not None:
        found = _against_option(item, key, result.option)
    elif result.value is None:
        found = _against_verdict(item, key, result)
    else:
        found = _against_amount(item, key, result)
    return found if item.key else (found[0], None)


def against_answer(item: Item, derived: Answer) -> Agreement | None:
    """How the item's key compares with one that a story or a rule reader gives; None if it has none."""
    key = item.key
    if key is None:
        return None
    if key == derived:
        return "same"
    value = parse_exact(derived.value)
    if value is None:
        return _against_words(item, key, derived)
    if item.options and is_none_of_them(key.text):
        offered = any(compare(Answer(option), derived, item.question) == "same" for option in item.options)
        return "different" if offered else "doubtful"
    rough = _stated(key.text) if _ROUGHLY.match(key.text) and not key.value else None
    wanted = rough and _in_unit(Quantity(value, derived.unit), rough.unit)
    if rough and wanted is not None and bool(rough.unit) == bool(derived.unit):
        return _by_rounding(key.text, rough, wanted, item.question)
    return compare(key, derived, item.question)


def _against_words(item: Item, key: Answer, derived: Answer) -> Agreement:
    if item.options or not derived.aliases:
        return compare(key, derived, item.question)
    spellings = (derived.text, *derived.aliases)
    if key.text.strip(" .").casefold() in {spelling.strip(" .").casefold() for spelling in spellings}:
        return "same"
    said, right = _verdict(key.text), next((v for text in spellings if (v := _verdict(text)) is not None), None)
    if said is not None and right is not None:
        return "same" if said == right else "different"
    place, places = labelled(key.text), {labelled(text) for text in spellings} - {None}
    if place is not None and places:
        return "doubtful" if place in places else "different"
    return compare(key, derived, item.question) if not places and right is None else "doubtful"


def labelled(text: str) -> int | None:
    """The place of the option that a key such as "(b)" names."""
    match = _LABEL.fullmatch(text.strip())
    return ord((match[1] or match[2]).lower()) - ord("a") if match else None


def _against_option(item: Item, key: Answer, place: int) -> tuple[Answer, Agreement]:
    right = Answer(item.options[place], option=place) if item.options else Answer(f"({letter(place).lower()})")
    chosen = item.position(key) if item.options else labelled(key.text)
    return right, "doubtful" if chosen is None else "same" if chosen == place else "different"


def _verdict(text: str) -> bool | None:
    """True for "Yes", "Valid", "It follows" and "Yes, it does"; False for their opposites."""
    if match := _FOLLOWS.fullmatch(text.strip().lower()):
        return bool(match[1])
    return polarity(re.split(r"[,:;]| [-–—] ", text, maxsplit=1)[0])


def _against_verdict(item: Item, key: Answer, result: Result) -> tuple[Answer, Agreement]:
    fitting = [option for option in item.options if _verdict(option) is result.truth]
    if result.left_open and (undecided := [option for option in item.options if says_no_answer(option)]):
        # Beside "True" and "False", it is the one right option. Beside "Invalid", both would be right.
        fitting = undecided + [option for option in fitting if not option.lower().startswith(("false", "no"))]
    right = Answer(fitting[0] if fitting else "yes" if result.truth else "no")
    if says_no_answer(key.text):
        agrees = result.left_open
    elif (said := _verdict(key.text)) is None:
        return right, "doubtful"
    else:
        agrees = key.text in fitting if item.position(key) is not None else said == result.truth
    return right, "different" if not agrees else "doubtful" if len(fitting) > 1 else "same"


def _against_amount(item: Item, key: Answer, result: Result) -> tuple[Answer, Agreement]:
    assert result.value is not None
    given = key_amount(key)
    unit = given.unit if given else _unit_of_options(item)
    value = Quantity(result.value * 100 if unit == "%" else result.value, unit)
    right = _written(value, exact=result.exact)
    verdicts = {option: _text_against(option, value, item.question) for option in item.options}
    fitting = _fitting(verdicts, value)
    if len(fitting) == 1:
        right = Answer(fitting[0], right.value, right.unit, item.options.index(fitting[0]))
    if _has_no_answer(item, key):
        return right, "different"
    if given is None or (item.options and is_none_of_them(key.text)):
        return right, _among_options(key.text, verdicts, fitting)
    verdict = _as_stored_and_shown(item, key, given, value)
    if verdict != "different" and fitting and fitting != [key.text]:
        verdict = "doubtful" if key.text in fitting or key.text not in verdicts else "different"
    return right, verdict


def _unit_of_options(item: Item) -> str:
    units = {found.unit for option in item.options if (found := _stated(option))}
    return units.pop() if len(units) == 1 else ""


def _fitting(verdicts: dict[str, Agreement], value: Quantity) -> list[str]:
    """The options that give `value` exactly, or else those that give it rounded."""
    fitting = [option for option, verdict in verdicts.items() if verdict == "same"]
    exactly = [text for text in fitting if (found := _stated(text)) and _in_unit(value, found.unit) == found.value]
    return exactly or fitting


def _among_options(key: str, verdicts: dict[str, Agreement], fitting: list[str]) -> Agreement:
    """What the options show of a key that is no amount."""
    if verdicts and is_none_of_them(key):
        ruled_out = all(verdict == "different" for option, verdict in verdicts.items() if option != key)
        return "different" if fitting else "same" if ruled_out else "doubtful"
    return "different" if len(fitting) == 1 and key not in fitting else "doubtful"


def _as_stored_and_shown(item: Item, key: Answer, given: Quantity, value: Quantity) -> Agreement:
    """A key's text must agree as well as its value, since an export shows only the text."""
    verdict = _by_rounding(key.text, given, value.value, item.question)
    if verdict != "same" or not key.value or not is_english(item.language or "en"):
        return verdict
    shown = _stated(key.text)
    is_stored = shown and shown.value == given.value and not (shown.unit in UNITS and given.unit in UNITS)
    return "same" if is_stored else _text_against(key.text, value, item.question)


def without_hedge(text: str) -> str:
    """An amount without its "about" or "roughly"."""
    roughly = _ROUGHLY.match(text)
    return text[roughly.end() :] if roughly else text


def _stated(text: str) -> Quantity | None:
    return stated_amount(without_hedge(text))


def _in_unit(value: Quantity, unit: str) -> Fraction | None:
    if not unit and value.unit == "%":
        return value.value / 100
    if unit == "%" and not value.unit:
        return value.value * 100
    return convert(value.value, value.unit, unit) if unit and value.unit else value.value


def _text_against(text: str, value: Quantity, question: str) -> Agreement:
    given = _stated(text)
    wanted = given and _in_unit(value, given.unit)
    if given is None or wanted is None:
        return "doubtful" if given is None or given.unit not in UNITS or value.unit not in UNITS else "different"
    return _by_rounding(text, given, wanted, question)


def _by_rounding(text: str, given: Quantity, exact: Fraction, question: str) -> Agreement:
    """Whether `given`, written as `text`, is `exact` or what that rounds to.

    A bare whole number is not taken for a rounded one unless the key or the question says so: 7 days for 7.2 is the
    very slip that a trap invites.
    """
    if given.value == exact:
        return "same"
    marked = bool(_ROUGHLY.match(text) or _ASKS_TO_ROUND.search(question))
    digits, miss = _DIGITS.search(text), abs(given.value - exact)
    is_near = marked and 10 * miss <= abs(exact)
    whole, decimals = (digits[1].replace(",", ""), digits[2] or "") if digits else ("", "")
    if not digits or len(whole + decimals) > MAX_DIGITS or Fraction(f"{whole}.{decimals}0") != abs(given.value):
        return "doubtful" if is_near else "different"  # a fraction, or words
    step = _last_place(whole, decimals, marked)
    if 2 * miss > step or not given.value:
        is_cut_short = decimals and miss < step and decimal_places(exact) is None
        return "doubtful" if is_near or is_cut_short else "different"
    return "same" if marked else _as_silently_rounded(whole, decimals, given.unit, exact)


def _last_place(whole: str, decimals: str, marked: bool) -> Fraction:
    """What the last digit counts. In "about 1,200" that is hundreds."""
    figures = len(whole.rstrip("0"))
    is_round = marked and not decimals and figures >= 2
    return Fraction(10 ** (len(whole) - figures)) if is_round else Fraction(1, 10 ** len(decimals))


def _as_silently_rounded(whole: str, decimals: str, unit: str, exact: Fraction) -> Agreement:
    if not decimals and unit != "%":
        return "different"
    precise = len(decimals) >= 2 or len((whole + decimals).lstrip("0")) >= 2
    return "same" if precise or (unit == "%" and decimal_places(exact) is None) else "doubtful"


def _written(value: Quantity, *, exact: bool) -> Answer:
    number, unit = value
    if max(abs(number.numerator), number.denominator) >= 10**MAX_DIGITS and (
        abs(number) > 10**50 or abs(number) < 1e-6
    ):
        return Answer("a number with too many digits to write out")
    places = decimal_places(number)
    if exact and places is not None and places <= (2 if unit in CURRENCY_SIGNS else 12):
        return Answer(_with_unit(number_text(number), number, unit), exact_text(number), unit)
    shown = next((places for places in range(2, 50) if abs(number) * 10**places >= 100), 50)
    rounded = f"about {_with_unit(number_text(number, shown), number, unit)}"
    if not exact or number.denominator > 10**9:
        return Answer(rounded, exact_text(round(number, 12)), unit)
    share = number / 100 if unit == "%" else number
    return Answer(f"{rounded} ({share})", exact_text(number), unit)


def _with_unit(digits: str, number: Fraction, unit: str) -> str:
    if unit in CURRENCY_SIGNS and 100 % number.denominator:
        return f"{CURRENCY_SIGNS[unit]}{digits}"
    if unit and unit not in UNITS:
        return f"{digits} {unit}"
    return amount(number, unit) if unit in CURRENCY_SIGNS else amount(number, unit).replace(number_text(number), digits)
