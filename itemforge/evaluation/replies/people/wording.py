"""Telling which exported row a survey showed, and whether in today's words."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property

from itemforge.bank.item import letter
from itemforge.evaluation.replies.people import google_forms
from itemforge.evaluation.replies.reply import Questions, fingerprint
from itemforge.evaluation.row import Row

_FEWEST_WORDS = 6  # a shorter text is taken for a name of the question, such as "bat and ball"
_NEARLY = 85  # per cent alike
_LATER_USE = re.compile(r"^(q[0-9a-f]{12})_\d+$")  # the tag of a question that several lists have
_PUNCTUATION = re.compile(r"(?<=\d)[.,/:](?=\d)|[$€£¥%+×=]|(\W|_)")  # the group is what pasting may change


class Wordings:
    def __init__(self, questions: Questions) -> None:
        self.rows = questions.by_id
        self._questions = questions
        self._found: dict[str, str | None] = {}

    def row_id(self, title: str) -> str | None:
        """The one row that a title stands for: by its id, its item's id, its question or its whole prompt."""
        if title not in self._found:
            self._found[title] = next(filter(None, map(self._exactly, google_forms.pasted_texts(title))), None)
        return self._found[title]

    def nearest(self, title: str) -> str | None:
        """A row whose question `title` nearly is, though it stands for none."""
        from rapidfuzz import fuzz, process

        if len(title.split()) < _FEWEST_WORDS:
            return None
        found = process.extractOne(_plain(title), list(self._by_text), scorer=fuzz.ratio, score_cutoff=_NEARLY)
        return found and self._by_text[found[0]][0]

    def prompt(self, row_id: str, shown: str, *, is_label: bool = False) -> str:
        """A reply's `prompt`, from the text that stood beside it. Empty where that is the question, or only names it.

        A tool's label may be cut short, or have the survey's own instructions around it.
        """
        row = self.rows.get(row_id)
        if row is None or shown == row.question or len(shown.split()) < _FEWEST_WORDS:
            return ""
        text = _plain(shown)
        if any(_plain(each) in _texts(row) for each in google_forms.pasted_texts(shown)):
            return ""
        if is_label and (_plain(row.question) in text or not _shows_other_numbers(shown, row)):
            return ""
        return fingerprint(shown)

    def _exactly(self, text: str) -> str | None:
        if found := self._questions.id_of(text) or self._questions.id_of(_LATER_USE.sub(r"\1", text)):
            return found
        if " " not in text:
            return None
        ids = self._by_prompt.get(fingerprint(text)) or self._by_text.get(_plain(text), [])
        return ids[0] if len(ids) == 1 else None

    @cached_property
    def _by_prompt(self) -> dict[str, list[str]]:
        return _ids_by((prompt, row_id) for row_id, prompt in self._questions.prompts.items())

    @cached_property
    def _by_text(self) -> dict[str, list[str]]:
        return _ids_by((text, row.id) for row in self.rows.values() for text in _texts(row))


def _ids_by(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    ids: dict[str, list[str]] = {}
    for key, row_id in pairs:
        if key:
            ids.setdefault(key, []).append(row_id)
    return ids


def _texts(row: Row) -> set[str]:
    """The question alone, and with its options."""
    options = " ".join(f"{letter(place)} {text}" for place, text in enumerate(row.choices))
    return {_plain(row.question), _plain(f"{row.question} {options}")}


def _plain(text: str) -> str:
    return _PUNCTUATION.sub(lambda mark: "" if mark[1] else mark[0], unicodedata.normalize("NFKC", text).casefold())


def _shows_other_numbers(shown: str, row: Row) -> bool:
    """Whether a label has a number that the question lacks. One at the very end may have been cut in two."""
    known = set(re.findall(r"\d+", " ".join((row.question, *row.choices))))
    return any(number not in known for number in re.findall(r"(?<!\d)\d++(?!\W*$)", shown.removeprefix(row.id)))
