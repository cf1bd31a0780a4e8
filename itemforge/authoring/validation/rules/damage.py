"""What is left of an item when a spreadsheet, an encoding or an unfinished edit has been at it."""

import re
from collections.abc import Iterator

from itemforge.authoring.proof import Proof
from itemforge.authoring.validation.findings import Problem
from itemforge.authoring.validation.rule import rule
from itemforge.bank.item import letter

_CELL_ERROR = re.compile(r"#(?:REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|ERROR!|SPILL!|N/A)|#{5,}|Err:5\d\d")
_ABOUT_CELLS = re.compile(r"\b(?:excel|spreadsheet|sheets|formula|cell)", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"\?+|tbd|tbc|todo|to do", re.IGNORECASE)
# UTF-8 read as Windows-1252, DOS or Mac Roman, and the sign for a character that was lost.
_GARBLED = re.compile("â€[^ ]|â‚¬|Â[£°½¼¾²³±\xa0]|(?<=[a-z])(?:Ã[\xa0-\xbf]|├[^ ─]|√[©®†º∂§])|ΓÇ|Γé¼|‚Ä[^ ]|\ufffd")
_NAMED_OPTIONS = re.compile(
    r"(?:Both|Either|Neither) \(([A-J])\) (?:and|or|nor) \(([A-J])\)\.?"
)  # not vitamins A and E


@rule("warning", "text")
def broken_text(proof: Proof) -> Iterator[Problem]:
    """A question, option or answer is a spreadsheet's error value, is garbled, or is only a placeholder.

    #REF! and #NAME? stand where a formula failed, cafÃ© where UTF-8 was opened as something else, and a key of "?" or
    "TBD" where nobody came back to it.

    Bad:
        {"question": "Which ocean is the deepest?", "key": {"text": "#REF!"}}
    Good:
        {"question": "Which ocean is the deepest?", "key": {"text": "the Pacific"}}
    """
    if _is_shipped(proof):
        return
    item = proof.item
    texts = {"The question": item.question} | {f"Option {letter(n)}": text for n, text in enumerate(item.options)}
    if not item.options:
        texts |= {name: answer.text for name, answer in (("The key", item.key), ("The lure", item.lure)) if answer}
    if item.question.isspace():
        yield Problem("The question is blank.", "Write it, or remove the item.")
    for name, text in texts.items():
        if _CELL_ERROR.fullmatch(text) and not _ABOUT_CELLS.search(item.question):
            yield Problem(f"{name} is the spreadsheet error {text[:12]}.", "Mend the cell, and format it as text.")
        elif name.startswith("The") and _PLACEHOLDER.fullmatch(text):
            yield Problem(f"{name} is the placeholder {text[:12]!r}.", "Fill it in.")
        elif not text.isascii() and (found := _GARBLED.search(text)):
            remedy = "Type it again, or open the original file as UTF-8."
            yield Problem(f"{name} has garbled characters, {found[0]!r}.", remedy, text[max(0, found.start() - 40) :])


@rule("error", "text")
def missing_option(proof: Proof) -> Iterator[Problem]:
    """A choice has only one option or a blank one, or something names an option that is not there.

    An option was lost in editing, or the options were not told apart when the item was imported.

    Bad:
        {"options": ["green"], "key": {"text": "green"}}
    Good:
        {"options": ["green", "brown"], "key": {"text": "green"}}
    """
    if _is_shipped(proof):
        return
    item = proof.item
    if not item.options:
        if item.key and item.key.option is not None:
            message = f"The key is option {item.key.option} counted from 0, but the item has no options."
            yield Problem(message, "Restore the options, or remove the key's `option`.")
        return
    if len(item.options) == 1:
        yield Problem("There is only one option.", "Add the others, or remove it to leave an open question.")
    for place, option in enumerate(item.options):
        if not option.strip():
            yield Problem(f"Option {letter(place)} is blank.", "Fill it in, or remove it.")
        elif named := _NAMED_OPTIONS.fullmatch(option):
            last = max(named.groups())  # it may also be a name from the question, such as Town F
            if ord(last) - ord("A") >= len(item.options) and not re.search(rf"\b{last}\b", item.question):
                yield Problem(f"Option {letter(place)} names option {last}, and there is none.", "Mend it.", option)


def _is_shipped(proof: Proof) -> bool:
    return proof.as_made and proof.bound_story is not None and proof.bound_story.ships
