"""What a language's tag says about its numbers, units and currencies. babel is slow to load, so English avoids it."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from itemforge.bank.units import UNITS

if TYPE_CHECKING:
    from babel import Locale

_TAG = re.compile(r"[a-z]{2,3}(?:-[A-Za-z0-9]{2,8})*")
_CURRENCY = re.compile(r"[A-Z]{3}")
_COUNTS = (0, 1, 2, 3, 5, 11, 1.5, 1_000_000)  # between them they take every plural form
_SAMPLE = re.compile(r"\d(?:[\d.,'’\s]*\d)?")


@lru_cache(maxsize=256)
def base_language(language: str) -> str:
    """'pt' for 'pt-BR'. An item that names no language is in English."""
    return re.split("[-_]", language.lower())[0] or "en"


def is_english(language: str) -> bool:
    return base_language(language) == "en"


@lru_cache(maxsize=256)
def is_currency(unit: str) -> bool:
    return bool(_CURRENCY.fullmatch(unit))


@lru_cache(maxsize=256)
def locale_of(language: str) -> "Locale | None":
    """None for a tag that is not known."""
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(language.replace("-", "_") if _TAG.fullmatch(language) else "")
    except (UnknownLocaleError, ValueError):
        return None


@lru_cache(maxsize=256)
def language_tag(text: str) -> str:
    """'pt-BR' for 'PT_br', and 'de' for 'German'. Empty where `text` names no known language."""
    if text.lower() in ("en", "english"):
        return "en"
    from babel import Locale

    first, *others = re.split("[-_]", text)
    tag = "-".join([first.lower(), *(part.upper() if len(part) == 2 else part for part in others)])
    named = (code.replace("_", "-") for code, name in Locale("en").languages.items() if name.lower() == text.lower())
    return next(filter(locale_of, (*named, tag)), "")


def has_decimal_comma(language: str) -> bool:
    locale = None if is_english(language) else locale_of(language)
    return locale is not None and locale.number_symbols["latn"]["decimal"] == ","


@lru_cache(maxsize=256)
def currency_places(currency: str) -> int:
    """The decimals of a currency's smallest coin: 2 for euros, 0 for yen, 3 for dinars."""
    if currency in ("USD", "EUR", "GBP"):
        return 2
    from babel.numbers import get_currency_precision

    return int(get_currency_precision(currency))


def currency_sign(currency: str, language: str) -> str:
    """Such as 'zł'. It is `currency` itself where that has none."""
    from babel.numbers import get_currency_symbol

    return str(get_currency_symbol(currency, locale_of(language) or "en"))


@lru_cache(maxsize=256)
def unit_names(unit: str, language: str) -> dict[str, str]:
    """What the language calls `unit` and the units that convert to it, each with its unit: 'Wochen' is 'week'."""
    locale = locale_of(language or "en")
    if locale is not None and is_currency(unit):
        return dict.fromkeys([unit, currency_sign(unit, language), *_currency_names(unit, locale)], unit)
    return _measure_names(unit, locale) if locale is not None and unit in UNITS else {}


def _currency_names(currency: str, locale: "Locale") -> list[str]:
    from babel.numbers import get_currency_name

    names = [get_currency_name(currency, count, locale) for count in (None, *_COUNTS)]
    return names + [word for name in names for word in name.split() if len(word) > 2]  # "złotych" of "złotych polskich"


def _measure_names(unit: str, locale: "Locale") -> dict[str, str]:
    """A word that stands for several units is left out."""
    from babel.units import UnknownUnitError, format_unit

    found: dict[str, set[str]] = {}
    for name in (name for name, each in UNITS.items() if each.dimension == UNITS[unit].dimension):
        measure = name.replace("metre", "meter").replace("litre", "liter").replace("%", "percent")
        with suppress(UnknownUnitError):
            for text in (format_unit(n, measure, size, locale=locale) for n in _COUNTS for size in ("long", "short")):
                if _SAMPLE.search(text):  # some forms spell the number out
                    found.setdefault(_SAMPLE.sub("", text).strip(), set()).add(name)
    return {word: names.pop() for word, names in found.items() if word and len(names) == 1}
