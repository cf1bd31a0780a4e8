"""A question's options, whether they are stored beside it or listed in its text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from itemforge.bank.item import Answer

_MARKER = re.compile(r"(?<![^\s:?])(?:(?:[Oo]ption|[Ss]tatement) )?[(\[]?(?P<label>[A-Ia-i1-9])(?:[)\]]:?|[.:](?=\s))")
_BULLET = re.compile(r"^[ \t]*[-*•] (?P<label>)", re.MULTILINE)
_LABEL_ONLY = re.compile(r"(?:option )?[(\[]?([a-i1-9])[)\].]?", re.IGNORECASE)
_OWN_LABEL = re.compile(r"\A[(\[]?[A-Ia-i][)\].:] +")
_END = re.compile(r"\n|(?<!\bMr)(?<!\bMs)(?<!\bDr)(?<!\bMrs)(?<!\b[A-Z])\.(?=\s)|\?")
_OPTION_END = re.compile(r"(?<![\s,;.?])[\s,;.?]*+(?:\b(?:or|OR)[\s,]*+)?\Z")
_HEADING = re.compile(r"\b(?:answer )?(?:options|choices)\s*:\s*\Z", re.IGNORECASE)


class Choices(NamedTuple):
    stem: str  # the question without the options that it lists
    texts: tuple[str, ...]
    labels: tuple[str, ...] = ()  # of those that it lists
    stored: tuple[str, ...] = ()

    def answer(self, place: int) -> Answer:
        """The option at `place`, with every way to name it."""
        if self.stored:
            return Answer(self.stored[place], option=place)
        text, label = self.texts[place], self.labels[place] if self.labels else ""
        spellings = (
            label,
            f"({label})",
            f"{label})",
            f"option {label}",
            *(f"{mark} {text}" for mark in (f"({label})", f"{label})", f"{label}.")),
        )
        return Answer(text, aliases=spellings if label else (text,))


def choices_in(question: str, options: Sequence[str]) -> Choices:
    """The stored options, or else the last list in the question. `texts` is empty where there are none."""
    stored = tuple(options)
    listed = _listed(question)
    if not stored:
        return listed or Choices(question, ())
    labels = [_LABEL_ONLY.fullmatch(option.strip()) for option in stored]
    if listed and all(labels):  # the stored options only point to the listed ones
        by_label = dict(zip(map(str.lower, listed.labels), listed.texts, strict=True))
        texts = tuple(by_label.get(label[1].lower(), "") for label in labels if label)
        return Choices(listed.stem, texts, stored=stored)
    texts = tuple(_OWN_LABEL.sub("", option.strip()).rstrip(".") for option in stored)
    is_repeated = listed and sorted(map(str.lower, listed.texts)) == sorted(map(str.lower, texts))
    return Choices(listed.stem if listed and is_repeated else question, texts, stored=stored)


def _listed(question: str) -> Choices | None:
    markers = _last_run(question) or list(_BULLET.finditer(question, question.rfind("?") + 1))
    if len(markers) < 2:
        return None
    ending = _END.search(question, markers[-1].end() + 1)
    end = ending.end() if ending else len(question)
    ends = [*(marker.start() for marker in markers[1:]), end]
    texts = (question[marker.end() : stop] for marker, stop in zip(markers, ends, strict=True))
    stem = _HEADING.sub("", question[: markers[0].start()]).rstrip()
    return Choices(
        f"{stem}\n{question[end:].strip()}".strip(),
        tuple(_OPTION_END.sub("", " ".join(text.split())) for text in texts),
        tuple(marker["label"] for marker in markers),
    )


def _last_run(question: str) -> list[re.Match[str]]:
    """The last markers that count up from A or 1 in one style."""
    best: list[re.Match[str]] = []
    run: list[re.Match[str]] = []
    for marker in _MARKER.finditer(question):
        last = run[-1] if run else None
        if marker["label"] in "Aa1":
            run = [marker]
        elif last and marker[0] == last[0][::-1].replace(last["label"], chr(ord(last["label"]) + 1), 1)[::-1]:
            run.append(marker)
            best = run
    return best
