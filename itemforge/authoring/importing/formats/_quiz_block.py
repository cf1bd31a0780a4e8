"""One question of a typed quiz, gathered line by line."""

import re

from itemforge.authoring.importing.formats._quiz_lines import FIELD, NUMBERING, OPTION, Line, asks
from itemforge.authoring.importing.importer import Fields
from itemforge.authoring.importing.inline_answers import split_answers
from itemforge.bank.item import letter
from itemforge.files.printable import excerpt
from itemforge.limits import MAX_QUESTION_CHARS

_MOST_OPTIONS = 26
OPTIONS_HEADING = re.compile(r"(?:answer )?(?:options|choices):|answers:", re.IGNORECASE)
_KEY_LETTER = re.compile(r"[A-Ea-e]")
_INSTRUCTION = re.compile(r"\(?(?:answer|give|explain|round|choose|select|assume|please|show)\b.* ", re.IGNORECASE)
_UNLABELLED_ANSWER = re.compile(
    r"\? *+(?:(?:[-–—=|→>;,]++ *+\S|[(\[]?[$€£]?\d(?!\d* (?:marks?|points?|pts)))[^?_]{0,40}"
    r"|\((?!in |\d+ (?:marks?|points?|pts)|.{0,300} or |.{0,300}/|optional)"
    r"[^()?_ ]++(?: [^()?_ ]++)?(?<!one)(?<!only)\))$"
)
_ANSWERS_IN_BRACKETS = re.compile(r"[(\[](?:correct|intuitive|answer)[a-z ]{0,10}[:=]", re.IGNORECASE)


class StrayLine(Exception):
    """A line that cannot be placed: its number, and the cause with the remedy."""


class Block:
    """One question, and the lines that belong to it."""

    def __init__(self, line: Line, is_one_item: bool) -> None:
        numbering = NUMBERING.match(line.text)
        self.line, self.is_numbered = line.number, numbering is not None
        self.number = numbering[1] if numbering else None
        self.question = line.text[numbering.end() :] if numbering else line.text
        self.labelled: list[str] = []  # options, each with its label
        self._unlabelled: list[Line] = []
        self._fields: dict[str, str] = {}
        self._last_field = ""
        self._a = ""  # the text after "A:", which is the answer unless "B:" follows
        if is_one_item and _KEY_LETTER.fullmatch(line.text):  # the key comes first, as in LogiQA
            self.question, self._fields = "", {"answer": line.text}

    @property
    def awaits_answer(self) -> bool:
        return bool(self._last_field) and not self._fields[self._last_field]

    def takes(self, line: Line, is_one_item: bool) -> bool:
        """Add the line if it belongs here. `is_one_item` says that its paragraph holds one question."""
        text = line.text
        if len(self.question) > MAX_QUESTION_CHARS or len(self._unlabelled) > _MOST_OPTIONS:
            return False
        if (field := FIELD.match(text)) and field[1].lower() not in self._fields:
            self._last_field = field[1].lower()
            self._fields[self._last_field] = field[2]
        elif self._continues_field(line):
            self._fields[self._last_field] = f"{self._fields[self._last_field]}\n{text}".strip()
        elif (option := OPTION.match(text)) and option[2].upper() == letter(len(self.labelled)):
            self._add_options(option[2], f"{text[option.end() :].strip()} {option[1]}")
            self._a = text[2:] if text.startswith("A:") else ""
        elif not OPTIONS_HEADING.fullmatch(text):
            return not (self.labelled or self._last_field) and self._takes_unlabelled(line, is_one_item)
        return True

    def _add_options(self, label: str, text: str) -> None:
        """A line may hold several, parted by tabs or runs of spaces."""
        following = chr(ord(label) + 1)
        first, *rest = re.split(rf"(?:\t|  )\(?{following}[.)] ", text, maxsplit=1) if following.isalpha() else [text]
        self.labelled.append(f"{label}) {first.strip()}")
        if rest:
            self._add_options(following, rest[0])

    def _continues_field(self, line: Line) -> bool:
        is_prose = self._last_field in ("explanation", "rationale", "solution") and not line.after_blank
        is_prose = is_prose and len(self._fields[self._last_field]) <= MAX_QUESTION_CHARS
        return (self.awaits_answer or is_prose) and line.is_plain and "?" not in line.text

    def _takes_unlabelled(self, line: Line, is_one_item: bool) -> bool:
        text, has_asked = line.text, "?" in self.question[-200:]
        if numbering := NUMBERING.match(text):
            return self._takes_numbered(line, numbering, is_one_item, has_asked)
        is_near = is_one_item and not line.after_blank
        if not self._unlabelled and self._goes_on(line, is_near, has_asked):
            is_wrapped = text == line.raw and self.is_numbered
            self.question = self.question + (" " if is_wrapped else "\n") + line.raw if self.question else line.raw
        elif (is_near or self._is_listed_below(line, has_asked)) and not asks(text):
            self._unlabelled.append(line._replace(text=line.raw if line.raw.startswith("* ") else text))
        else:
            return False
        return True

    def _takes_numbered(self, line: Line, numbering: re.Match[str], is_one_item: bool, has_asked: bool) -> bool:
        """Below a question it may be the next option, and before one a premise."""
        if line.after_blank:
            return False
        if has_asked and numbering[1] == str(len(self._unlabelled) + 1) and not asks(line.text):
            self._unlabelled.append(line._replace(text=line.text[numbering.end() :]))
        elif is_one_item and not (has_asked or self.is_numbered):
            self.question += f"\n{line.text}"
        else:
            return False
        return True

    def _goes_on(self, line: Line, is_near: bool, has_asked: bool) -> bool:
        """Whether the line is more of the question."""
        text = line.text
        if has_asked:
            return not line.after_blank and _is_postscript(text)
        return (is_near or self.is_numbered) and ("?" in text or text[-1:] in ".:" or not asks(self.question))

    def _is_listed_below(self, line: Line, has_asked: bool) -> bool:
        return (self.is_numbered and not line.after_blank) or (has_asked and line.is_bullet)

    def fields(self) -> Fields:
        question, fields = self.question, dict[str, object](self._fields)
        if self._a and "answer" not in fields:
            fields["answer"], self.labelled = self._a, []
        if self._unlabelled:
            fields["options"] = self._bare_options()
        elif not (self.labelled or fields or split_answers(question)[1]):
            after = _UNLABELLED_ANSWER.search(question[-300:])
            if after and not re.search(r"\b2[.)] ", after[0]):  # which would be a second option
                cause = f"{after[0][1:].strip()!r} follows the question, and may be its answer."
                raise StrayLine(self.line, f"{cause} Put `Answer:` before it, or move it before the question mark.")
        return {"question": "\n".join([question, *self.labelled])} | fields

    def _bare_options(self) -> list[str]:
        texts = [line.text for line in self._unlabelled]
        if all(text.startswith("* ") for text in texts):
            texts = [text[2:] for text in texts]
        # One line is more likely an answer, and so is one with a sentence that explains it.
        if len(texts) < 2 or self.labelled or (not texts[0].endswith(".") and texts[-1].endswith(".")):
            raise StrayLine(
                self._unlabelled[0].number,
                f"{excerpt(texts[0], 60)!r} may be an answer, an option or a part of the question. Start an answer "
                "with `Answer:` and an option with `A.`, or put it before the question.",
            )
        return texts


def _is_postscript(text: str) -> bool:
    """Whether a line below a question says how to answer it, or gives its answers in brackets."""
    return "?" not in text and text[-1] in ".)]" and bool(_INSTRUCTION.match(text) or _ANSWERS_IN_BRACKETS.match(text))
