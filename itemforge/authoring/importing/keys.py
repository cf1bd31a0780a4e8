"""Which option an answer names: by letter, by text, or by number. The whole file settles what one row cannot."""

import re
import unicodedata
from collections import Counter
from typing import Literal

from itemforge.authoring.importing.options import Options, split_label
from itemforge.bank.item import letter
from itemforge.english.numbers import parse_quantity
from itemforge.errors import ItemforgeError
from itemforge.files.tables import column_key

Style = Literal["letter", "text", "from-0", "from-1"]

_LABEL = re.compile(
    r"(?:(?:the )?(?:correct )?(?:option|choice|answer)(?: is)?:? ?)?[(\[*]{0,2}([a-z]{1,2}|\d\d?)[)\].*]{0,3}",
    re.IGNORECASE,
)
_WITH_TEXT = re.compile(r"([A-Za-z])(?: ?[-–—=,] ?(.+)| \((.+)\))", re.DOTALL)
_AFTER_TEXT = re.compile(r"(.+) \(([A-Za-z])\)")
_INDEX = re.compile(r"(\d{1,3})(?:\.0+)?")
_BY_NAME: list[Style] = ["letter", "text"]  # for lures, in a file without keys
_CLEAR_MAJORITY = 4  # times as many keys that fit only one way of counting as fit only the other


def readings(answer: str, options: Options) -> dict[Style, int]:
    """The option that `answer` names in each style that fits it."""
    index = int(match[1]) if (match := _INDEX.fullmatch(answer)) else -1
    found: dict[Style, int | None] = {
        "letter": _by_label(answer, options),
        "text": _by_text(answer, options),
        "from-0": _by_index(index, options),
        "from-1": _by_index(index - 1, options),
    }
    return {style: place for style, place in found.items() if place is not None}


class KeyStyles:
    """Learns from every key of a file, then places each. `forced` is the user's word, and the only style tried."""

    def __init__(self, forced: Style | None) -> None:
        self._forced = forced
        self._fits = Counter[Style]()
        self._only = Counter[Style]()  # keys that fit one way of counting, and not the other
        self._as_numbers = 0
        self._counted_at = 0  # the first line whose key can only be a number of an option
        self.order: list[Style] = []

    def learn(self, answer: str, options: Options, line: int, is_number: bool) -> None:
        fits = readings(answer, options)
        self._fits.update(fits.keys())
        if ("from-0" in fits) != ("from-1" in fits) and not (options.labels and "letter" in fits):
            self._only["from-0" if "from-0" in fits else "from-1"] += 1
        self._as_numbers += is_number
        if not self._counted_at and fits and not fits.keys() & {"letter", "text"} and not _has_numbers(options):
            self._counted_at = line

    def settle(self, place: str) -> None:
        fits = self._fits
        if self._forced or not fits:
            self.order = [self._forced] if self._forced else []
            return
        self.order = ["text", "letter"] if fits["text"] > fits["letter"] else ["letter", "text"]
        counted, named = max(fits["from-0"], fits["from-1"]), fits[self.order[0]]
        if counted > named or (counted == named > fits["letter"] and self._as_numbers):
            self.order.insert(0, self._counting(place))
        elif self._counted_at:
            self.order.append(self._counting(f"{place}:{self._counted_at}"))

    def position(self, answer: str, options: Options) -> int | None:
        fits = readings(answer, options)
        for rank, style in enumerate(self.order or _BY_NAME):
            # Among numbers, a stray number is a wrong key rather than a place.
            if style in fits and not (rank and style.startswith("from") and _has_numbers(options)):
                return fits[style]
        return None

    def _counting(self, place: str) -> Style:
        only_zero, only_one = self._only["from-0"], self._only["from-1"]
        if max(only_zero, only_one) > 0 and max(only_zero, only_one) >= _CLEAR_MAJORITY * min(only_zero, only_one):
            return "from-0" if only_zero > only_one else "from-1"
        cause = "some are 0 and some are as high as the number of options" if only_zero else "none is 0, or the last"
        raise ItemforgeError(
            f"{place}: the keys are numbers of options, and may count from 0 or from 1 ({cause}). "
            "Pass --keys from-0 or --keys from-1."
        )


def _has_numbers(options: Options) -> bool:
    return any(text[:1].isdigit() or text[1:2].isdigit() for text in options.texts)


def _by_index(index: int, options: Options) -> int | None:
    if index >= 0 and options.columns and options.labels[0].isalpha():  # an empty column keeps its place
        return options.labels.index(letter(index)) if letter(index) in options.labels else None
    return index if 0 <= index < len(options.texts) else None


def _by_label(answer: str, options: Options) -> int | None:
    labels = list(options.labels) or [letter(place) for place in range(len(options.texts))]
    if answer.upper() in labels:
        return labels.index(answer.upper())
    if (match := _LABEL.fullmatch(answer)) and match[1].upper() in labels:
        return labels.index(match[1].upper())
    labelled = _label_and_text(answer)
    if labelled and labelled[0] in labels:
        place = labels.index(labelled[0])
        return place if _plain(labelled[1]) == _plain(options.texts[place]) else None
    if match and match[1].isalpha() and labels[0] == "1" and len(match[1]) == 1:
        place = ord(match[1].upper()) - ord("A")
        return place if place < len(labels) else None
    return _by_column(answer, options)


def _label_and_text(answer: str) -> tuple[str, str] | None:
    """The two parts of a key that gives both, in either order."""
    if dashed := _WITH_TEXT.fullmatch(answer):
        return dashed[1].upper(), dashed[2] or dashed[3]
    trailing = _AFTER_TEXT.fullmatch(answer)
    return split_label(answer) or ((trailing[2].upper(), trailing[1]) if trailing else None)


def _by_column(answer: str, options: Options) -> int | None:
    """The option in the column that the key names."""
    names = [column_key(name) for name in options.columns] if len(answer) > 2 else []
    return names.index(name) if names and (name := column_key(answer)) in names and not name.isdigit() else None


def _by_text(answer: str, options: Options) -> int | None:
    if answer in options.texts:
        return options.texts.index(answer)
    if len(answer) == 1 and answer.isalpha():
        return None
    plain = _plain(answer)
    alike = [place for place, text in enumerate(options.texts) if _plain(text) == plain]
    if not alike and _has_numbers(options) and (amount := parse_quantity(answer)):
        amounts = map(parse_quantity, options.texts)
        alike = [place for place, other in enumerate(amounts) if other and other.equals(amount)]
    return alike[0] if len(alike) == 1 else None


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split()).removesuffix(".")
