"""Answers that follow a typed quiz, or each part of one, under a heading such as "Answer key"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from itemforge.authoring.importing.formats._quiz_lines import NUMBERING, OPTION, Line

_HEADING = re.compile(
    r"(?:answer (?:key|sheet)|(?:correct )?answers|keys?|solutions)(?: (?:to|for) [\w ]{1,30})?(?::? *|: *(1[.):-].*))",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(?:Q|Question )?\(?(\d{1,6})(?:[.):]\s+|\s[-–—=]\s+|[-–.):\s]\s*(?=[A-Ea-e]\b))(.*)")
_NEXT_ON_LINE = re.compile(r"\s(\d{1,6})(?:[.):]\s|[-–.):](?=[A-Ea-e]\b))")
_SECTION = re.compile(r"(?:part|section|set|block|chapter|unit|week|round)\b", re.IGNORECASE)


class Key(NamedTuple):
    number: str | None
    text: str


class Part(NamedTuple):
    """Questions, and the answers below them."""

    lines: list[Line]
    keys: list[Key]
    keys_at: int = 0  # the line of their heading


def parts_of(lines: Sequence[Line]) -> Iterator[Part]:
    start = place = 0
    while place < len(lines):
        heading = _HEADING.fullmatch(lines[place].text)
        below = lines[place + 1].text if place + 1 < len(lines) else ""
        place += 1
        # Above "A. ..." the heading is one of options.
        if heading and place > start + 1 and (heading[1] or (below and not OPTION.match(below))):
            end = _end_of_keys(lines, place)
            first = [lines[place - 1]._replace(text=heading[1])] if heading[1] else []
            yield Part(list(lines[start : place - 1]), _keys([*first, *lines[place:end]]), lines[place - 1].number)
            start = place = end
    if start < len(lines):
        yield Part(list(lines[start:]), [])


def _end_of_keys(lines: Sequence[Line], start: int) -> int:
    """They end where questions start again, with their headings and premises."""
    end = next((place for place in range(start, len(lines)) if "?" in lines[place].text), len(lines))
    if end < len(lines):
        while end > start and not lines[end].after_blank and not NUMBERING.match(lines[end].text):
            end -= 1
        while end > start + 1 and _heads_a_part(lines[end - 1]):
            end -= 1
    return end


def _heads_a_part(line: Line) -> bool:
    return line.is_surely_heading or bool(_SECTION.match(line.text))


def _keys(lines: Sequence[Line]) -> list[Key]:
    numbered = [_NUMBERED.fullmatch(line.text) for line in lines]
    if not any(numbered):
        return [Key(None, line.text) for line in lines]
    keys: list[Key] = []
    for line, match in zip(lines, numbered, strict=True):
        if match:
            keys += _on_one_line(int(match[1]), match[2])
        elif not (_heads_a_part(line) or (line.after_blank and line.is_like_heading)):
            keys.append(Key(None, line.text))  # it answers no question, which the caller reports
    return keys


def _on_one_line(number: int, text: str) -> Iterator[Key]:
    """From "B, 2. C, 3. A"."""
    start = 0
    for following in _NEXT_ON_LINE.finditer(text):
        if int(following[1]) == number + 1:
            yield Key(str(number), text[start : following.start()].strip().rstrip(",;"))
            number, start = number + 1, following.end()
    yield Key(str(number), text[start:].strip())


def matched(numbers: Sequence[str | None], keys: Sequence[Key]) -> list[str] | None:
    """The answer to each question, given the questions' numbers; None where they do not fit each other."""
    given = [key.number for key in keys]
    counted = [str(place + 1) for place in range(len(numbers))]
    by_place = given == list(numbers) or given == counted or given == [None] * len(numbers)
    if len(set(numbers)) == len(numbers) and len(set(given)) == len(given) and set(given) <= set(numbers) - {None}:
        by_number = {key.number: key.text for key in keys}
        return [by_number.get(number, "") for number in numbers]
    return [key.text for key in keys] if by_place else None
