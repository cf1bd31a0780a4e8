"""Options that are typed at the end of a question, such as "(a) tea (b) milk"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from itemforge.bank.item import letter
from itemforge.files.tables import column_key

_MARKER = re.compile(r"(?<!\S)(?P<open>[(\[]?)(?P<label>[A-Za-z]|\d)(?P<close> ?[)\]]|[.:](?=\s))")
_MAY_HAVE_MARKERS = re.compile(r"[Bb2] ?[)\].:]")
_HEADING = re.compile(r"(?:(?<=[\n?.] )|(?<=\n))(?:answer |possible )?(?:options|choices|answers):$", re.IGNORECASE)
_LOOSE_MARKER = re.compile(r"(?<![^\s?.:。？：])(?:Option |Choice )?[(（]?([A-J]) ?[.):、．）：](?![A-Z]\.)")
_BULLETS = re.compile(r"\n(?:Options|Choices):((?:\n[-*•] [^\n]++){2,26})\Z")
_ANY_MARK = re.compile("[*✓✔✅]")
_MARK_BEFORE_LABEL = re.compile(r"^[ \t]*+([*✓✔✅])[ \t]?(\(?[A-Za-z][.)].*)$", re.MULTILINE)


class Inline(Struct, frozen=True):
    """A text taken apart. Where it has no options, `texts` is empty and `stem` is all of it."""

    stem: str
    texts: Sequence[str] = ()
    labels: Sequence[str] = ()
    is_plain: bool = False  # whether its layout shows a choice: a heading, or a line each below a question


class _Style(NamedTuple):
    own_lines: bool
    opening: str
    closing: str
    digits: bool
    capitals: bool


def in_text(text: str) -> Inline:
    """`text` without the labelled options at its end, and those. It has none unless they run A, B, … in one style."""
    if bullets := _BULLETS.search(text):
        texts = [line[2:].strip() for line in bullets[1][1:].split("\n")]
        return Inline(text[: bullets.start()].rstrip(), texts, (), True)
    runs = _runs(text) if _MAY_HAVE_MARKERS.search(text) else None
    if not runs:
        return Inline(text)
    style, run = max(runs.items(), key=lambda pair: (len(pair[1]), pair[0].own_lines, pair[1][0].start()))
    texts, after = _between(text, run)
    if len(run) < 2 or not all(texts) or texts[-1].endswith("?"):
        return Inline(text)
    before = text[: run[0].start()].rstrip()
    stem = _HEADING.sub("", before).rstrip()
    # A list in the middle of a sentence, or of numbered premises, is part of the question.
    if stem and (not style.own_lines or style.digits) and (stem[-1] not in "?:._)" or after):
        return Inline(text)
    is_plain = not style.digits and (stem != before or (style.own_lines and stem.endswith("?")))
    return Inline(f"{stem}\n{after}".strip(), texts, [marker["label"].upper() for marker in run], is_plain)


def _runs(text: str) -> dict[_Style, list[re.Match[str]]]:
    """In each style, the last markers that count up from A or 1."""
    runs: dict[_Style, list[re.Match[str]]] = {}
    for marker in _MARKER.finditer(text):
        label = marker["label"]
        for own_lines in {False, _starts_line(text, marker)}:
            style = _Style(own_lines, marker["open"], marker["close"], label.isdigit(), label.isupper())
            if label in "Aa1":
                runs[style] = [marker]
            elif style in runs and ord(label) == ord(runs[style][-1]["label"]) + 1:
                runs[style].append(marker)
    return runs


def around_key(text: str, key: str) -> Inline:
    """As `in_text`, for when the key is a letter. That shows options to be there, however loosely they are typed."""
    runs: list[list[re.Match[str]]] = []
    markers = list(_LOOSE_MARKER.finditer(text))
    for chosen in ([marker for marker in markers if _starts_line(text, marker)], markers):
        run: list[re.Match[str]] = []
        for marker in chosen:
            if marker[1] == "A" and _opens_list(text, marker):
                runs.append(run := [marker])
            elif run and marker[1] == letter(len(run)):
                run.append(marker)
    run = max(runs, key=lambda run: (len(run), run[0].start()), default=[])
    if len(run) < 2 or key not in (marker[1] for marker in run):
        return Inline(text)
    texts, after = _between(text, run)
    stem = _HEADING.sub("", text[: run[0].start()].rstrip()).rstrip()
    # "Take (A) tea or (B) milk. Which is hot?" runs on into its question.
    if not (stem and all(texts)) or (texts[-1].endswith("?") and not texts[0].endswith("?")):
        return Inline(text)
    return Inline(f"{stem}\n{after}".strip(), texts, [marker[1] for marker in run])


def _starts_line(text: str, marker: re.Match[str]) -> bool:
    return not text[max(0, marker.start() - 8) : marker.start()].rpartition("\n")[2].strip()


def _opens_list(text: str, marker: re.Match[str]) -> bool:
    """Not so the end of a sentence such as "Ann lives in town A."."""
    before = text[max(0, marker.start() - 8) : marker.start()].rstrip()
    return _starts_line(text, marker) or marker[0][-1] in ")）" or before[-1] in "?.:。？：_"


def _between(text: str, run: list[re.Match[str]]) -> tuple[list[str], str]:
    """The text after each marker, and what follows the last option."""
    ends = [*(marker.start() for marker in run[1:]), len(text)]
    texts = [text[marker.end() : end].strip().rstrip(",;").rstrip() for marker, end in zip(run, ends, strict=True)]
    wrapped = all("\n" in option for option in texts[:-1])  # the last option then has several lines too
    last, _, after = texts[-1].partition("\n\n" if wrapped else "\n")
    return [*texts[:-1], last.rstrip()], "" if column_key(after) in ("answer", "a") else after.strip()


def with_marks_last(text: str) -> str:
    """ "b) tea *" for each line such as "*b) tea", so that its label is found. On every line, stars are bullets."""
    if not _ANY_MARK.search(text):
        return text
    moved, count = _MARK_BEFORE_LABEL.subn(r"\2 \1", text)
    found = in_text(moved).texts if count else ()
    return moved if count < len(found) else _MARK_BEFORE_LABEL.sub(r"\2", text) if found else text
