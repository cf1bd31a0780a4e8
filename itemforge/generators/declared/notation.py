"""Writing numbers and their units, in a story's language."""

from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING

from itemforge.bank.locales import currency_places, is_currency, is_english, locale_of
from itemforge.bank.numbers import Exact, decimal_places, exact_text, number_text
from itemforge.bank.units import CURRENCY_SIGNS, UNITS
from itemforge.english.phrasing import amount
from itemforge.generators.family import Mistake

if TYPE_CHECKING:
    from babel import Locale

Forms = tuple[tuple[str, str], ...]
"""A unit's patterns, by plural form."""

PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")
STYLES = ("number", "plain", "ordinal")  # ways to write a number that are no unit

_SPACES = str.maketrans("\xa0\u202f", "  ")  # which look like spaces, but which nobody types in a reply


class Notation:
    """One language's numbers, with the units that a family and a story declare."""

    def __init__(self, language: str, units: tuple[tuple[str, Forms], ...]) -> None:
        self._locale = None if is_english(language) else _locale(language)
        self._units = {name: dict(forms) for name, forms in units}
        for name, forms in self._units.items():
            if "other" not in forms or not forms.keys() <= set(PLURAL_FORMS) or "#" not in forms["other"]:
                raise Mistake(
                    f'units.{name}: Write it as "# kg", or as {{ one = "# day", other = "# days" }}, with # for the '
                    f"number. The plural forms are {', '.join(PLURAL_FORMS)}."
                )

    def write(self, value: Exact, unit: str, places: int | None = None) -> str:
        """`value` with its unit, exactly unless `places` is given. A percentage is given in per cent."""
        if unit == "plain":
            return self._digits(value, places, grouped=False)
        if unit in ("", "number"):
            return self._digits(value, places)
        if forms := self._units.get(unit):
            return forms.get(self.plural_form(value, places), forms["other"]).replace("#", self._digits(value, places))
        if is_currency(unit) and places is None and (exact := decimal_places(value)):
            places = max(exact, currency_places(unit) or 2)
        digits = self._digits(value, places)
        return _in_locale(digits, unit, self._locale) if self._locale else _in_english(value, digits, unit)

    def _digits(self, value: Exact, places: int | None, grouped: bool = True) -> str:
        text = number_text(value, places)
        if not grouped:
            text = text.replace(",", "")
        if self._locale is None or "/" in text:
            return text
        from babel.numbers import format_decimal

        pattern = (self._locale.decimal_formats[None].pattern.partition(".")[0] if grouped else "0") + "."
        pattern += "0" * len(text.partition(".")[2])
        return format_decimal(Decimal(text.replace(",", "")), pattern.rstrip("."), self._locale).translate(_SPACES)

    def plural_form(self, value: Exact, places: int | None) -> str:
        if self._locale is None or decimal_places(value) is None:
            return "one" if value == 1 and not places else "other"
        return str(self._locale.plural_form(Decimal(number_text(value, places).replace(",", ""))))


notation = lru_cache(maxsize=1024)(Notation)


def _locale(language: str) -> "Locale":
    if (locale := locale_of(language)) is None:
        raise Mistake(f"language: {language!r} is not a known tag. Write such as 'de', 'fr' or 'pt-BR'.")
    return locale


def _in_english(value: Exact, digits: str, unit: str) -> str:
    if unit in CURRENCY_SIGNS:
        return f"{'-' if digits[0] == '-' else ''}{CURRENCY_SIGNS[unit]}{digits.removeprefix('-')}"
    if is_currency(unit):
        return f"{digits} {unit}"
    if unit == "%":
        return f"{digits}%"
    if unit == "ordinal":
        last = 0 if value % 100 in (11, 12, 13) else int(value % 10)
        return exact_text(value) + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")
    return f"{digits} {amount(1 if digits == '1' else 2, unit).partition(' ')[2]}"


def _in_locale(digits: str, unit: str, locale: "Locale") -> str:
    from babel.numbers import get_currency_symbol

    if unit == "ordinal" or (unit in UNITS and unit.isalpha() and not is_currency(unit)):
        raise Mistake(f'units.{unit} is missing, so it would be written in English. Add it, as "# ..." or by form.')
    if unit != "%" and not is_currency(unit):
        return f"{digits} {unit}"
    pattern = locale.percent_formats[None] if unit == "%" else locale.currency_formats["standard"]
    negative = digits[0] == "-"
    text = pattern.prefix[negative] + digits.removeprefix("-") + pattern.suffix[negative]
    return str(text if unit == "%" else text.replace("¤", get_currency_symbol(unit, locale))).translate(_SPACES)
