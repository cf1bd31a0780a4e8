"""Wrong numbers that look like the right one."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor, lcm

from itemforge.bank.item import Answer
from itemforge.bank.locales import currency_places, currency_sign, is_currency, locale_of
from itemforge.bank.numbers import decimal_places, number_text, parse_exact
from itemforge.bank.quantities import Quantity
from itemforge.bank.units import convert
from itemforge.english.numbers import find_quantities, quantity_of
from itemforge.english.phrasing import amount
from itemforge.english.replies.notated import Written, own_values, written
from itemforge.generators.chance import Chance
from itemforge.generators.declared.notation import notation

_NUMBER = re.compile(r"(?<![\w.,])(-?)(\d[\d,]*+(?:[./]\d++)?)(st\b|nd\b|rd\b|th\b)?")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_ORDINAL = re.compile(rf"(?:the )?({'|'.join(_ORDINALS)})(?: place| position)?", re.IGNORECASE)
_YEAR = re.compile(r"(?:in )?(?:1\d|20)\d\d", re.IGNORECASE)
_YEARS_APART = 12
_TRIES = 30

Span = tuple[Fraction, Fraction]


def number_fillers(given: Sequence[Answer], count: int, chance: Chance) -> list[str]:
    """`count` amounts in the style of `given`, which is the key and perhaps its rival; none unless they are numbers."""
    amounts = [_amount_of(answer) for answer in given]
    unit = amounts[0].unit if amounts[0] else ""
    converted = [each and convert(each.value, each.unit or unit, unit or each.unit) for each in amounts]
    values = [value for value in converted if value is not None]
    if len(values) < len(given):
        return []
    models = [
        (answer.text, each)
        for answer, each, value in zip(given, amounts, values, strict=True)
        if each and each.value == value
    ]
    style, model = next(((text, each) for text, each in models if each.value != 1), models[0])
    is_year = all(_YEAR.fullmatch(answer.text) for answer in given)
    return [_written(value, style, model) for value in _drawn(values, unit, is_year, count, chance)]


def own_fillers(given: Sequence[Answer], language: str, count: int, chance: Chance) -> list[str]:
    """As `number_fillers`, in the notation of `language`. A filler takes the very words of an answer that they fit."""
    values = own_values(given, language)
    models = [
        found for answer, value in zip(given, values, strict=False) if (found := written(answer.text, value, language))
    ]
    if not models or locale_of(language or "en") is None:
        return []
    unit, is_year = given[0].unit, all(_YEAR.fullmatch(answer.text) for answer in given)
    for _ in range(_TRIES):
        drawn = _drawn([model.value for model in models], unit, is_year, count, chance)
        texts = [_in_words_of(models, value, unit, language) for value in drawn]
        if all(texts):
            return texts
    return []


def _in_words_of(models: Sequence[Written], value: Fraction, unit: str, language: str) -> str:
    """Nothing where no model has its sign and plural form: "5 lat" is no guide to "3 lata"."""
    numbers, size = notation(language or "en", ()), abs(value)
    decimals = {len(re.sub(r"\D", "", model.digits)) - len(str(floor(abs(model.value)))) for model in models}
    places = decimal_places(size)
    if places is not None and (len(decimals) == 1 or (places and is_currency(unit))):
        places = max(places, *decimals, (currency_places(unit) if places and is_currency(unit) else 0))
    is_plain = any(abs(model.value) >= 1000 and model.digits[:4].isdigit() for model in models)
    for model in models:
        words = (model.before + model.after).strip(" -−")
        is_fixed = not any(map(str.isalpha, words)) or words in (unit, currency_sign(unit, language))
        agrees = is_fixed or numbers.plural_form(abs(model.value), None) == numbers.plural_form(size, places)
        if agrees and (model.value < 0) == (value < 0) and ("/" in model.digits) <= (size.denominator > 1):
            digits = str(size) if "/" in model.digits else numbers.write(size, "plain" if is_plain else "", places)
            return model.before + digits + model.after
    return ""


def _drawn(values: list[Fraction], unit: str, is_year: bool, count: int, chance: Chance) -> list[Fraction]:
    steps = [Fraction(1)] if is_year else _steps(values)
    spans = _spans(values, unit, is_year, steps[-1])
    taken = list(values)
    for side in _sides(values, count, chance):
        tries = [spans[side], *chance.shuffled(spans.values()), (max(taken), max(taken) + 4 * steps[-1])]
        drawn = (_draw(span, step, taken, chance) for span in tries for step in steps)
        taken.append(next(value for value in drawn if value is not None))
    return taken[len(values) :]


def _sides(values: Sequence[Fraction], count: int, chance: Chance) -> list[str]:
    """Where each filler goes. Alone, the key takes each rank equally often.

    Beside a rival, the key is the middle amount half the time. Its side of the rival is fixed within a family, so no
    placing can hold the best rule of rank under a half.
    """
    if len(values) == 1:
        below = chance.below(count + 1)
        return ["below"] * below + ["above"] * (count - below)
    outward, inward = ("below", "above") if values[0] < values[1] else ("above", "below")
    return [(outward, outward, "between", inward)[chance.below(4)]]


def _amount_of(answer: Answer) -> Quantity | None:
    if ordinal := _ORDINAL.fullmatch(answer.text):
        return Quantity(Fraction(_ORDINALS.index(ordinal[1].lower()) + 1))
    if quantity := quantity_of(answer):
        return quantity
    mentions = list(find_quantities(answer.text))
    leads = len(mentions) == 1 and answer.text[: mentions[0].start].lower() in ("", "in ", "about ")
    return mentions[0].quantity if leads and _NUMBER.search(answer.text) and answer.text.count(" ") < 3 else None


def _steps(values: Sequence[Fraction]) -> list[Fraction]:
    """Grids on which all of `values` lie, coarsest first, so that a filler is as round as they are."""
    finest = Fraction(1, lcm(*(value.denominator for value in values)))
    places = decimal_places(finest)
    if places is None:
        return [finest]
    powers = range(len(str(floor(max(map(abs, values))))) - 1, -places - 1, -1)
    grids = [times * Fraction(10) ** power for power in powers for times in (5, Fraction(5, 2), 1)]
    return [
        grid
        for grid in grids
        if (grid * 10**places).denominator == 1 and all(value % grid == 0 for value in values) and any(values)
    ] or [finest]


def _spans(values: Sequence[Fraction], unit: str, is_year: bool, step: Fraction) -> dict[str, Span]:
    """Where a filler may lie: about as far from the answers as they are from each other, so that it is no outlier."""
    low, high = min(values), max(values)
    gap = high - low

    def reach(edge: Fraction) -> Fraction:
        if is_year:
            return Fraction(_YEARS_APART)
        half = abs(edge) / 2
        return max(min(gap * 3 / 2, half) if gap and edge else half or gap, 2 * step)

    bottom, top = low - reach(low), high + reach(high)
    if low >= 0:
        bottom = max(bottom, low / 4)
    whole = 100 if unit == "%" else 1  # a share, or what may be a probability, stays one
    if 0 < high < whole:
        top = min(top, whole - step)
    # The margins keep a filler from being an answer rounded another way.
    return {
        "below": (bottom, low - reach(low) / 5),
        "between": (low + gap / 5, high - gap / 5),
        "above": (high + reach(high) / 5, top),
    }


def _draw(span: Span, step: Fraction, taken: Sequence[Fraction], chance: Chance) -> Fraction | None:
    first, last = ceil(span[0] / step), floor(span[1] / step)
    if last < first:
        return None
    size = last - first + 1
    start = chance.below(size)
    values = ((first + (start + offset) % size) * step for offset in range(min(size, len(taken) + 1)))
    return next((value for value in values if value not in taken), None)


def _written(value: Fraction, style: str, model: Quantity) -> str:
    """`value` written as `style` writes `model`."""
    if ordinal := _ORDINAL.fullmatch(style):
        word = _ORDINALS[int(value) - 1] if 1 <= value <= len(_ORDINALS) else f"{value}{_ending(value)}"
        return style.replace(ordinal[1], word.title() if ordinal[1].istitle() else word)
    numbers = list(_NUMBER.finditer(style))
    if len(numbers) != 1 or (not numbers[0][3] and style == amount(model.value, model.unit)) or value < 0:
        return amount(value, model.unit)
    number = numbers[0]
    digits = number[2].rstrip(",")
    if parse_exact(digits.replace(",", "")) != abs(model.value):  # as in "2 million"
        return amount(value, model.unit)
    places = len(digits.partition(".")[2])
    text = f"{value}" if "/" in digits else number_text(value, max(places, decimal_places(value) or 0) or None)
    if "," not in digits and model.value >= 1000:
        text = text.replace(",", "")
    rest = style[number.end() :] if number[3] else style[number.start(2) + len(digits) :]
    if value == 1 and rest.startswith(" ") and rest.endswith("s"):
        rest = re.sub("ies$", "y", rest) if rest.endswith("ies") else re.sub("(?<=[sxh])es$|s$", "", rest)
    before = style[: number.start()].lstrip("-")
    return before + text + (_ending(value) if number[3] else "") + rest


def _ending(value: Fraction) -> str:
    return "th" if int(value) % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(int(value) % 10, "th")
