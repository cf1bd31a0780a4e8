"""Moodle's GIFT: `::title:: Which metal is liquid? {=mercury ~iron}`, with a blank line between questions."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from itemforge.authoring.importing.importer import Fields, Importer, Record, Request, Source
from itemforge.authoring.importing.values import Unfit
from itemforge.files.decoding import TextFile

_SAMPLE_QUESTIONS = 10
_TEXT = r"(?:\\.|[^\\{}])*+"
_QUESTION = re.compile(rf"(?:::(.{{0,200}}?)::)?\s*+(?:\[[a-z]+\])?({_TEXT})\{{({_TEXT})\}}({_TEXT})", re.DOTALL)
_ANSWER = re.compile(r"([=~])\s*+(?:%(-?[\d.]{1,12})%)?((?:\\.|[^\\=~#])*+)(?:#(?:\\.|[^\\=~])*+)?", re.DOTALL)
_VERDICTS = {"T": "True", "TRUE": "True", "F": "False", "FALSE": "False"}
_OPENS_ANSWERS = re.compile(r"\{\s*+(?:[=~#]|(?:T|F|TRUE|FALSE)[#}])")


def _fit(request: Request) -> int:
    if request.path.suffix.lower() not in (".gift", ".txt", ""):
        return 0
    texts = [text for _, text in islice(_paragraphs(TextFile(request.path).lines()), _SAMPLE_QUESTIONS)]
    return 3 * (2 * sum(bool(_QUESTION.fullmatch(t) and _OPENS_ANSWERS.search(t)) for t in texts) > len(texts))


def _read(request: Request) -> Source:
    file = TextFile(request.path)
    return Source((_record(*each) for each in _paragraphs(file.lines())), lambda: f"GIFT ({file.encoding})")


def _paragraphs(lines: Iterable[str | None]) -> Iterator[tuple[int, str]]:
    numbered = ((number, "{" if line is None else line.strip()) for number, line in enumerate(lines, 1))
    kept = (pair for pair in numbered if not pair[1].startswith(("//", "$CATEGORY:")))
    for is_filled, group in groupby(kept, lambda pair: bool(pair[1])):
        while is_filled and (paragraph := list(islice(group, 1_000))):
            yield paragraph[0][0], "\n".join(line for _, line in paragraph)


def _record(line: int, text: str) -> Record:
    if not (match := _QUESTION.fullmatch(text)):
        return Record(line, {}, "This is not one question with its answers in braces. Put a blank line after each.")
    title, before, inside, after = match.groups()
    answers, _, explanation = inside.strip().partition("####")
    question = f"{before}_____{after}" if after.strip() else before
    fields = {"question": _plain(question), "title": _plain(title or ""), "explanation": _plain(explanation)}
    try:
        return Record(line, fields | _answers(answers))
    except Unfit as error:
        return Record(line, {}, str(error))


def _answers(text: str) -> Fields:
    if verdict := _VERDICTS.get(text.partition("#")[0].strip()):
        return {"options": ["True", "False"], "answer": verdict}
    if "->" in text or (text.startswith("#") and re.search(r"\.\.|:0*+\.?0*+[1-9]", text)):
        raise Unfit("This is a matching question or has a range as its answer, and an item has one key. Rewrite it.")
    if is_number := text.startswith("#"):
        text = "=" + text[1:].strip().removeprefix("=")
    found = [(_plain(words), sign, weight) for sign, weight, words in _ANSWER.findall(text)]
    if any(sign == "~" for _, sign, _ in found):
        marked = ((words, sign == "=" or weight[:1] not in ("", "-", "0")) for words, sign, weight in found)
        return {"options": [{"text": words, "correct": is_right} for words, is_right in marked]}
    right = [words.partition(":")[0] if is_number else words for words, _, weight in found if weight in ("", "100")]
    if text and not found:
        right = [_plain(text)]
    return {"answer": right}


def _plain(text: str) -> str:
    return re.sub(r"\\([~=#{}:\\n])", lambda match: "\n" if match[1] == "n" else match[1], text).strip()


IMPORTER = Importer(_read, _fit)
