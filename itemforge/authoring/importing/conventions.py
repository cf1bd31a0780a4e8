"""What holds for a whole file, learnt in a first reading: how keys name options, decimal commas, the ids in use."""

import re

from itemforge.authoring.importing.decimals import shows_decimal_comma, shows_decimal_point
from itemforge.authoring.importing.drafts import SourceRecord
from itemforge.authoring.importing.keys import KeyStyles, Style
from itemforge.authoring.importing.values import as_text
from itemforge.bank.item import Item
from itemforge.english.questions import crt as prose
from itemforge.files.tables import column_key

_TYPE = re.compile(r"(?:crt)?(?:type)?([123])")
_TYPES_TRIED = 60


class Conventions:
    def __init__(self, keys: Style | None) -> None:
        self.keys = KeyStyles(keys)
        self._with_commas = self._with_points = 0  # rows
        self.delimiter = ""
        self.ids: set[str] = set()
        self._types_tried = self._types_borne_out = 0

    @property
    def decimal_commas(self) -> bool:
        """By a vote, so that one slip cannot turn a file's 1,000 into 1.000. Semicolons break a tie."""
        lead = self._with_commas - self._with_points
        return lead > 0 or (lead == 0 and self._with_commas > 0 and self.delimiter == ";")

    def learn(self, draft: SourceRecord | Item, line: int) -> None:
        if isinstance(draft, Item):
            self.ids.add(draft.id)
            return
        self.ids.add(draft.texts.get("id", ""))
        options = draft.options
        if options.texts and "key" in draft.answers:
            self.keys.learn(draft.answers["key"][0], options, line, draft.is_number)
        answers = [] if options.texts else [texts[0] for texts in draft.answers.values()]
        self._with_commas += shows_decimal_comma(draft.question, answers, options.texts, self.delimiter)
        self._with_points += shows_decimal_point(answers or options.texts)
        if self._types_tried < _TYPES_TRIED and (family := _family_by_type(draft)):
            self._types_tried += 1
            if read := prose.read(draft.question).family:
                self._types_borne_out += 1 if read == family else -1

    def family_hint(self, draft: SourceRecord) -> str:
        """The family that a `type` of 1, 2 or 3 stands for, in a file whose questions bear that out."""
        return _family_by_type(draft) if self._types_borne_out > 0 else ""


def _family_by_type(draft: SourceRecord) -> str:
    for name, value in draft.extra.items():
        if name[-4:].lower() == "type" and (match := _TYPE.fullmatch(column_key(as_text(value)))):
            return f"crt{match[1]}"
    return ""
