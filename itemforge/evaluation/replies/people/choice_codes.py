"""Numbers where people chose an option: a 2 may be the second option, the third, or the one that says 2."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence

from itemforge.bank.files import Notify
from itemforge.bank.item import letter
from itemforge.errors import ItemforgeError
from itemforge.evaluation.replies.people.sheet import Sheet
from itemforge.evaluation.replies.reply import Damage, Found, Reply, fingerprint
from itemforge.evaluation.row import Row

_CODE = re.compile(r"([0-9]{1,9})(?:[.,]0+)?")
_FIRST_CODE = {"from-1": 1, "from-0": 0}
_MEANINGS = {"from-1": "an option's place from 1", "from-0": "its place from 0", "text": "the option's own number"}

_Coded = list[tuple[Row, int]]


def option_at(place: int) -> str:
    """The text of a reply that chooses the option at `place`, from 0."""
    return f"({letter(place)})"


def as_chosen(text: str, choices: Sequence[str]) -> str:
    """`text`, or its letter where it is an option as our exports label it. A tool may respace or escape a label."""
    if not (choices and text.startswith("(")):
        return text
    given = {fingerprint(text), fingerprint(html.unescape(text.replace("<br>", " ")))}
    return next((option_at(n) for n, each in enumerate(choices) if fingerprint(option_at(n) + each) in given), text)


def decoded(
    found: Sequence[Found], rows: Mapping[str, Row], meaning: str, sheet: Sheet, notify: Notify
) -> Iterator[Found]:
    """`found` with each code as its option's letter. Without a `meaning`, the one that fits is taken."""
    codes, typed = _codes(found, rows, is_stated=bool(meaning))
    if codes and not meaning:
        meaning = _fitting_meaning([(rows[each.id], code) for each, code in codes.items()], typed, sheet)
        if meaning != "text":
            notify(f"{sheet.place()}: read numbers as the places of options, {meaning.replace('-', ' ')}.")
    for each in found:
        if meaning == "text" or not isinstance(each, Reply) or each not in codes:
            yield each
        elif (place := _place(rows[each.id], codes[each], meaning)) is not None:
            yield each._replace(text=option_at(place))
        else:
            yield Damage(f"{sheet.place()}: {each.id} has no option {each.text}. Check that code, and --choice-codes.")


def _codes(found: Sequence[Found], rows: Mapping[str, Row], *, is_stated: bool) -> tuple[dict[Reply, int], bool]:
    """The replies that are codes, and whether others are in words. `is_stated`: the user said what codes mean."""
    chose = [each for each in found if isinstance(each, Reply) and each.id in rows and rows[each.id].choices]
    # Where anyone typed a letter or words, the question's answers are no tool's codes.
    typed = set() if is_stated else {each.id for each in chose if each.text and not _CODE.fullmatch(each.text)}
    codes = {each: int(code[1]) for each in chose if each.id not in typed and (code := _CODE.fullmatch(each.text))}
    return codes, bool(typed)


def _fitting_meaning(coded: _Coded, has_words: bool, sheet: Sheet) -> str:
    """The one meaning that fits every code. `has_words` says that other questions' options are given in words."""
    distinct = list({(row.id, code): (row, code) for row, code in coded}.values())
    readings = {name: tuple(_place(row, code, name) for row, code in distinct) for name in _MEANINGS}
    fitting = [name for name, places in readings.items() if None not in places]
    if sheet.first_code == 1 and "from-0" in fitting:
        fitting.remove("from-0")
    if has_words and (not fitting or "text" in fitting):
        return "text"
    if len({readings[name] for name in fitting}) == 1:
        return fitting[0]
    row, code = next((each for each in distinct if _place(*each, "from-1") is None), distinct[0])
    doubt = f"may be {' or '.join(_MEANINGS[name] for name in fitting)}" if fitting else "fit no one way to count them"
    raise ItemforgeError(
        f"{sheet.place()}: the numbers given for options, such as {code} for {row.id}, {doubt}. Download the answers "
        f"as the options' text, or say which with --choice-codes {'|'.join(fitting or _MEANINGS)}."
    )


def _place(row: Row, code: int, meaning: str) -> int | None:
    if meaning in _FIRST_CODE:
        return place if 0 <= (place := code - _FIRST_CODE[meaning]) < len(row.choices) else None
    says_it = re.compile(rf"\D*{code}(?:\.0+)?\D*")
    return next((place for place, text in enumerate(row.choices) if says_it.fullmatch(text.replace(",", ""))), None)
