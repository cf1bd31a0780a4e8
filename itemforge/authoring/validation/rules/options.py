"""Options that are broken."""

import re
from collections.abc import Iterator

from itemforge.authoring.proof import Proof
from itemforge.authoring.validation.findings import Problem
from itemforge.authoring.validation.rule import rule
from itemforge.bank.item import Answer, Item, letter
from itemforge.english.sameness import repeats
from itemforge.files.printable import excerpt

_MONTH = (
    "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
    "|Mrz|Mär|Mai|Okt|Dez|mrt|mei|ene|abr|ago|dic|janv|févr|mars|avr|juin|juil|août|sept|déc)"
)
_DAY_NUMBER = re.compile(r"4[0-9]{4}")  # a date from 2009 to 2036, in a cell that was then formatted as a number
_SMALL_RANGE = re.compile(r"\d\d? ?[-–/] ?\d\d?")
_SHORT_DATE = re.compile(rf"\d\d?-{_MONTH}(?:-\d\d)?|{_MONTH}-\d\d|\d\d\. {_MONTH}", re.IGNORECASE)
_FULL_DATE = re.compile(r"(?:\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4})(?:[ T]00:00(?::00)?)?")
_RANGE_OR_FRACTION = re.compile(r"\d+ ?[-–/] ?\d+")
_ASKS_FOR_DATE = re.compile(r"\b(?:dates?|when|birthday|deadline|(?:what|which) (?:day|month))\b", re.IGNORECASE)


@rule("error", "choices")
def duplicate_option(proof: Proof) -> Iterator[Problem]:
    """Two options are the same, equal in value, or logically the same.

    Either two options are right, or both can be ruled out unread. $0.50 equals 50 cents, and X >= Y equals Y <= X.
    Case counts where it may carry meaning (BB, Bb), and a question about notation may offer one value in two forms.

    Bad:
        {"options": ["$0.50", "25 cents", "50 cents"], "key": {"text": "25 cents"}}
    Good:
        {"options": ["$0.50", "25 cents", "75 cents"], "key": {"text": "25 cents"}}
    """
    options = proof.item.options
    for first, second, how in repeats(options, proof.item.question, typed=not proof.as_made):
        yield Problem(
            f"Options {letter(first)} and {letter(second)} {how}.",
            "Replace one of them, or remove it.",
            f"{_shown(options, first)}  {_shown(options, second)}",
        )


@rule("error", "choices")
def key_not_an_option(proof: Proof) -> Iterator[Problem]:
    """The key names none of the options, or its text and its position disagree.

    No reply could be marked correct.

    Bad:
        {"options": ["green", "brown", "grey"], "key": {"text": "D"}}
    Good:
        {"options": ["green", "brown", "grey"], "key": {"text": "green"}}
    """
    item = proof.item
    if item.key and item.position(item.key) is None:
        yield _stray(item, "key", item.key)


@rule("error", "choices")
def lure_not_an_option(proof: Proof) -> Iterator[Problem]:
    """The lure names none of the options, or its text and its position disagree.

    No reply could be counted as intuitive.

    Bad:
        {"options": ["green", "brown"], "key": {"text": "green"}, "lure": {"text": "yellow"}}
    Good:
        {"options": ["green", "yellow"], "key": {"text": "green"}, "lure": {"text": "yellow"}}
    """
    item = proof.item
    if item.lure and item.position(item.lure) is None:
        yield _stray(item, "lure", item.lure)


@rule("warning", "choices")
def option_became_date(proof: Proof) -> Iterator[Problem]:
    """An option looks like a range or a fraction that a spreadsheet turned into a date.

    Spreadsheets read 5-14 and 3/4 as dates, and save them as 14-May and 4-Mar.

    Bad:
        {"options": ["under 3", "9-Mar", "10-19"], "key": {"text": "10-19"}}
    Good:
        {"options": ["under 3", "3-9", "10-19"], "key": {"text": "10-19"}}
    """
    if proof.as_made:
        return
    options = proof.item.options
    dates = [index for index, option in enumerate(options) if _SHORT_DATE.fullmatch(option)]
    if any(map(_RANGE_OR_FRACTION.fullmatch, options)):
        if any(map(_SMALL_RANGE.fullmatch, options)):
            dates += [index for index, option in enumerate(options) if _DAY_NUMBER.fullmatch(option)]
        dates += [index for index, option in enumerate(options) if _FULL_DATE.fullmatch(option)]
    elif dates and _ASKS_FOR_DATE.search(proof.item.question):
        return
    if dates:
        yield Problem(
            f"A spreadsheet seems to have made a date of option {', '.join(map(letter, sorted(dates)))}.",
            "Restore the range or fraction, and format the spreadsheet's column as text before typing in it.",
            "  ".join(_shown(options, index) for index in dates),
        )


@rule("warning", "text")
def answer_became_date(proof: Proof) -> Iterator[Problem]:
    """The key or the lure of an open question is a date, and the question asks for none.

    Spreadsheets read a typed 1/2 or 5-10 as a date, and save it as 2026-01-02 or 10-May.

    Bad:
        {"question": "What is the chance of heads?", "key": {"text": "2026-01-02"}}
    Good:
        {"question": "What is the chance of heads?", "key": {"text": "1/2"}}
    """
    item = proof.item
    for name, answer in (("key", item.key), ("lure", item.lure)):
        is_date = answer and (_SHORT_DATE.fullmatch(answer.text) or _FULL_DATE.fullmatch(answer.text))
        if answer and is_date and not item.options and not _ASKS_FOR_DATE.search(item.question):
            iso = re.match(r"\d{4}-0?(\d+)-0?(\d+)", answer.text)
            typed = f"{iso[1]}/{iso[2]} or {iso[2]}/{iso[1]}" if iso else "a fraction or a range"
            yield Problem(
                f"The {name} is the date {answer.text}. A spreadsheet may have made it of {typed}.",
                "Restore it, and format the spreadsheet's column as text before typing in it.",
            )


def _shown(options: tuple[str, ...], index: int) -> str:
    return f"({letter(index)}) {excerpt(options[index], 44)}"


def _stray(item: Item, name: str, answer: Answer) -> Problem:
    text = excerpt(answer.text, 60)
    if answer.text in item.options:
        position = item.options.index(answer.text)
        message = f"The {name} is {text!r}, which is option {position} counted from 0, but it says {answer.option}."
        return Problem(message, f"Set the {name}'s `option` to {position}, or mend its text.")
    if len(parts := answer.text.split(", ")) > 1 and set(parts) <= set(map(letter, range(len(item.options)))):
        return Problem(f"The {name} names several options, {text}, and an item has one.", "Keep one of them.")
    return Problem(
        f"The {name} is {text!r}, which is none of the options A to {letter(len(item.options) - 1)}.",
        f"Set the {name} to the text of an option, or add the missing option.",
    )
