"""The option that a reply chooses, by its letter, its text or its value.

Each letter is ranked by the words around it. The highest rank decides; the text of options is tried where none does.
"""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from itemforge.bank.answers.amounts import same_amount, stated_amount
from itemforge.bank.answers.blanks import Blank, declines
from itemforge.bank.answers.claims import after_correction, clauses, quoted, sentence_at, sentences_backward
from itemforge.bank.answers.cleaning import plain, visible
from itemforge.bank.answers.cues import cues_backward
from itemforge.bank.answers.numeric import read_amount
from itemforge.bank.answers.phrases import folded, named_answer
from itemforge.bank.item import letter

_MOST = 60  # letters read at each end of a reply; one with more is looping
_CONTEXT = 90
_BRIEF = 240

_SMALL = re.compile(r"\((?<![\w)]\()([a-z])\)|\n ?([a-z])[.)](?= )")
_SMALL_CUED = re.compile(
    r"(?:answer(?: is)?:?|option(?: is)?:?|choice(?: is)?:?|####|^)\s{0,3}([a-z])(?=[.)]?[ \t]*+(?:\n|$)|[.),] |(?<!a)(?<!i) (?:is|because)\b)"
)
_LINK = r"""(?:[\s:=("'\[>-]|\b(?:the|option|choice|letter|answer|therefore|thus|clearly|likely|most|probably|definitely|actually|still|indeed)\b)*+$"""
_FINAL = re.compile(rf"(?:final (?:answer|choice|decision)(?: is)?|####|chosen option(?: is)?){_LINK}")
_ANNOUNCED = re.compile(
    rf"""(?:\b(?:answer|choice|letter|selection|option|response|guess|solution|statement|pick)\b
        (?:(?:\ [^.:\n]{{0,50}}?)?\ (?:is|would\ be|should\ be|must\ be|will\ be)|["']?\ ?[:=]|\ ?[-–—]\ )
    |\b(?:choose|chose|select|pick|go\ with|going\ with|recommend|opt\ for|say|i\ (?:would\ |will\ )?answer))
    {_LINK}""",
    re.VERBOSE,
)
_ANNOUNCING_WORDS = (
    "answer",
    "cho",
    "letter",
    "select",
    "option",
    "response",
    "guess",
    "solution",
    "statement",
    "pick",
    "with",
    "recommend",
    "opt ",
    "say",
)
_NAMED = re.compile(r"\b(?:option|choice|letter|answer)s? [(\"']?$")
_COPULA = re.compile(r"(?:\b(?:is|be|it's|its|so|therefore|thus|hence|think)|→)[,:]?\s+(?:option |choice )?[(\"']?$")
_NEGATED = re.compile(
    r"(?:\bnot|n't|\bcannot|\bnor|\bneither|\bthan|instead of|\bunlike|\beliminat\w+|rul\w+ out|\bexcept|\bnone of|\bif)(?: (?:be|choose|select|pick|say|the|answer|is|options?|choices?))*+ [(\"']?$"
)
_PRAISED = re.compile(
    r"[)\"']?(?: \([^()\n]{1,80}\))?,? (?:is|would be|seems|must be) (?:\w+ly )?(?:the |my )?(?:only )?(?:correct|right|best|better|true|answer|most (?:appropriate|accurate|likely|suitable)|final|choice)\b"
)
_FAULTED = re.compile(
    r"[)\"']?(?: \([^()\n]{1,80}\))?,? (?:is|are|was|would be|seems|looks|can be|may seem|might seem)(?:n't| not| (?:also |\w+ly )?(?:wrong|incorrect|false|tempting|ruled|eliminated|out\b|unlikely))"
)
_JOINED = re.compile(r"[)\"']?(?:, ?|,? (?:or|and|nor|&) |/)(?:option |maybe )?[(\"']?")
_WORD_AFTER = re.compile(r" (?!(?:is|because|since|as|and|or|seems|would|was|has|for|but)\b)[\w\"'$]")
_LINE_START = re.compile(r"(?:^|\n)[ \t>•#-]*+(?:(?:option|choice) )?[(\[]?$")
_NUMBERED = re.compile(
    r"\b(?:option|choice) (?:number |#)?([1-9])\b|\bthe (first|second|third|fourth|last) (?:option|choice|one)\b"
)
_PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "last": -1}


class _Rank(IntEnum):
    PASSING = 0
    SUGGESTED = 1  # "so it is B"
    HEADING = 2  # "B. A field" at the start of a line
    PRAISED = 3  # "B is correct"
    ANNOUNCED = 4
    FINAL = 5


class _Mention(NamedTuple):
    start: int
    option: int
    rank: _Rank
    joined: bool  # "A or B", or a letter with another option's text


def read_choice(reply: str, options: Sequence[str], question: str = "") -> int | Blank:
    """The place in `options` of the one that `reply` chooses."""
    text = visible(reply, question)
    labels = _labels(len(options))
    if (bare := text.strip(" \n.()[]:\"'#").upper()) in labels and text not in options:
        return labels[bare]
    text = _without_list(text, options)
    lower = text.lower() if text.isascii() else "".join(char.lower()[0] for char in text)
    mentions = list(_mentions(text, lower, options))
    chosen = _by_letter(mentions, lower)
    if chosen is not None:
        return chosen
    if declines(lower) and not re.search(r"\b(?:but|however)\b[^.]{0,60}\b(?:guess|say|go with|think)", lower):
        exact = [n for n, option in enumerate(options) if folded(option).strip(". ") == lower.strip(". ")]
        return exact[0] if exact else Blank.NO_ANSWER
    chosen = _by_content(_gist(text, lower), options, question)
    if chosen is not None:
        return chosen
    passing = {
        m.option
        for m in mentions
        if not m.joined and (len(text) < _BRIEF or _NAMED.search(lower, max(0, m.start - 12), m.start))
    }
    return passing.pop() if len(passing) == 1 else Blank.UNCLEAR


def _gist(text: str, lower: str) -> str:
    """The part of a reply that may name its choice. Long working mentions options freely, and may be cut off."""
    if len(text) < _BRIEF:
        return text
    if cue := next(cues_backward(lower), None):
        return text[cue.end : cue.end + _BRIEF]
    for _, (sentence, following) in zip(range(3), sentences_backward(lower), strict=False):
        if any(clause.concludes for clause in clauses(sentence, following)):
            return sentence
    last = next(sentences_backward(lower))[0]
    finished = last.endswith((".", "!")) or (lower.endswith("\n" + last) and len(last) < 80)
    return f"{sentence_at(lower, 0)}\n{last if finished else ''}"


@cache
def _labels(count: int) -> dict[str, int]:
    return {letter(n): n for n in range(count)}


@cache
def _capitals(count: int) -> re.Pattern[str]:
    span = f"[A-{letter(count - 1)}]" if count <= 26 else "[A-Z]{1,2}"
    return re.compile(
        rf"{span}(?![\w'°+&]|-\w|\.[A-Za-z]\.)" + (r"(?<![\w°$^&'-].)(?<![A-Z]\..)" if count <= 26 else "")
    )


def _without_list(text: str, options: Sequence[str]) -> str:
    """`text` without the options where it repeats them all in order, each under its letter."""
    if len(options) < 2 or not all(option[:20] in text for option in options):
        return text
    shown = [plain(option).strip().rstrip(".") for option in options]
    start = text.find(shown[0])
    for _ in range(_MOST):
        if start < 0 or not shown[0]:
            break
        label = re.search(r"(?:Option )?\(?\b[Aa][.):] {0,2}$", text[max(0, start - 12) : start])
        end = start + len(shown[0])
        for n, option in enumerate(shown[1:], 1):
            gap = re.compile(rf"[\s.,;*•-]{{0,8}}(?:or |Option )?\(?{letter(n)}[.):] {{0,2}}", re.I).match(text, end)
            if not (label and gap and text.startswith(option, gap.end())):
                break
            end = gap.end() + len(option)
        else:
            if label and not re.match(r"\.? ?(?:[✓✔✅←]|<-|\(correct)", text[end : end + 12]):
                return (text[: start - len(label[0])].rstrip(": \n") + ".\n" + text[end:]).lstrip(".\n ")
        start = text.find(shown[0], start + 1)
    return text


def _mentions(text: str, lower: str, options: Sequence[str]) -> Iterator[_Mention]:
    labels = _labels(len(options))
    spans = [match.span() for match in _capitals(len(options)).finditer(text)]
    if not spans or "(" in text:
        spans += [match.span(match.lastindex or 0) for match in _SMALL.finditer(text)]
    if not spans or text[-2:].rstrip(".")[-2:-1] in (" ", ":") or text[-3:-2] == " ":
        spans += [match.span(1) for match in _SMALL_CUED.finditer(lower, max(0, len(lower) - 300))]
    spans = sorted({span for span in spans if text[span[0] : span[1]].upper() in labels})
    if len(spans) > 2 * _MOST:
        del spans[_MOST:-_MOST]
    reach, negated = 0, False
    for n, (start, end) in enumerate(spans):
        if start < reach:
            continue  # within the chosen option's own text: "C. Both A and B"
        option = labels[text[start:end].upper()]
        before = lower[max(0, start - _CONTEXT) : start]
        follows = n > 0 and bool(_JOINED.fullmatch(lower, spans[n - 1][1], start))
        leads = (
            n + 1 < len(spans) and spans[n + 1][0] - end < 16 and bool(_JOINED.fullmatch(lower, end, spans[n + 1][0]))
        )
        negated = (follows and negated) or bool(_NEGATED.search(before[-35:]))
        if negated or _FAULTED.match(lower, end):
            continue
        own = plain(options[option]).lower().rstrip(". ")
        if own and (place := lower.find(own, end, end + 5 + len(own))) >= 0:
            reach, leads = place + len(own), False
            if _FAULTED.match(lower, reach):
                continue
        if (rank := _rank(text, lower, before, start, end, reach > end)) is not None:
            torn = reach <= end and rank > _Rank.PASSING and _names_another(lower, end, options)
            yield _Mention(start, option, rank, leads or follows or torn)


def _names_another(lower: str, end: int, options: Sequence[str]) -> bool:
    """Whether a letter is followed by the very text of a different option."""
    said = re.split(r"\.(?!\d)|\n", lower[end : end + 300].lstrip(".):"), maxsplit=1)[0].strip(' "')
    return bool(said) and any(said == option.lower().rstrip(". ") for option in options)


def _rank(text: str, lower: str, before: str, start: int, end: int, with_text: bool) -> _Rank | None:
    if text[start] in "AI" and not with_text and _WORD_AFTER.match(lower, end) and not _NAMED.search(before[-12:]):
        if not before.rstrip(" \"'(") or before.rstrip(" \"'(")[-1] in ".!?:\n-" or text[start] == "I":
            return None  # the article, or the pronoun
    if ("final" in before or "####" in before or "chosen" in before) and _FINAL.search(before):
        return _Rank.FINAL
    if any(word in before for word in _ANNOUNCING_WORDS) and (cue := _ANNOUNCED.search(before)):
        sentence = re.split(r"[.,\n]|\bbut\b", before[: cue.start()])[-1] + cue[0]
        return None if quoted(sentence) or re.search(r"\b(?:if|whether)\b", sentence) else _Rank.ANNOUNCED
    if _PRAISED.match(lower, end):
        return _Rank.PRAISED
    marked = with_text or end == len(text) or text[end] in ".):]\n," or text.startswith((" -", " –", " ("), end)
    if (marked or start == 0) and _LINE_START.search(lower, max(0, start - 16), start):
        return _Rank.HEADING
    if _COPULA.search(before[-24:]) or (with_text and text[end] in ".):"):
        return None if quoted(re.split(r"[.,\n]|\bbut\b", before)[-1]) else _Rank.SUGGESTED
    titled = re.search(r"(?:[A-Z][a-z]+|vitamin|type|plan|group|point) $", text[max(0, start - 20) : start])
    return None if titled and not _NAMED.search(before[-12:]) else _Rank.PASSING


def _by_letter(mentions: list[_Mention], lower: str) -> int | Blank | None:
    for rank in (_Rank.FINAL, _Rank.ANNOUNCED, _Rank.PRAISED, _Rank.HEADING, _Rank.SUGGESTED):
        ranked = [mention for mention in mentions if mention.rank == rank]
        if not ranked:
            continue
        chosen = ranked[-1]
        several = len({mention.option for mention in ranked}) > 1
        if several and rank == _Rank.HEADING:
            chosen = _heading_that_answers(ranked, lower) or chosen._replace(option=-1)
            if chosen.option < 0:
                continue
        elif several and rank == _Rank.PRAISED:
            chosen = chosen._replace(joined=not after_correction(lower, ranked[0].start))
        if chosen.joined:
            return Blank.UNCLEAR
        later = [m for m in mentions if m.start > chosen.start and m.option != chosen.option and not m.joined]
        if later and (rest := after_correction(lower, chosen.start)):
            taken = [m for m in later if 0 <= m.start - (len(lower) - len(rest)) < 60 or m.rank >= _Rank.PRAISED]
            return taken[-1].option if taken else chosen.option
        return chosen.option
    return None


def _heading_that_answers(headings: list[_Mention], lower: str) -> _Mention | None:
    """Among lines that go through the options in order, the one that stands apart: before them, or after."""
    order = [heading.option for heading in headings]
    if order[-1] <= order[-2] and order[:-1] == sorted(set(order[:-1])) and len(order) > 2:
        return headings[-1]
    between = lower[headings[0].start : headings[1].start]
    if order[0] >= order[1] or order[0] > 0 or "explanation" in between or "other option" in between:
        return headings[0]
    ends = [*(heading.start for heading in headings[1:]), len(lower)]
    praised = [
        heading
        for heading, end in zip(headings, ends, strict=True)
        if re.search(r"(?<!not )(?<!not the )\bcorrect\b|[✓✔✅]", lower[heading.start : end].partition("\n")[0])
    ]
    return praised[0] if len(praised) == 1 else None


def _by_content(text: str, options: Sequence[str], question: str) -> int | Blank | None:
    lower = folded(text)
    if (numbered := _NUMBERED.search(lower[-200:])) and len(lower) < 200:
        place = int(numbered[1]) - 1 if numbered[1] else _PLACES[numbered[2]]
        if place < len(options):
            return place % len(options)
    amounts = [stated_amount(option) for option in options]
    if sum(amount is not None for amount in amounts) * 2 > len(options):
        given = read_amount(text, [amount for amount in amounts if amount], question)
        if not isinstance(given, Blank):
            same = [n for n, amount in enumerate(amounts) if amount and same_amount(given, amount)]
            return same[0] if len(same) == 1 else Blank.UNCLEAR
        options = ["" if amount else option for option, amount in zip(options, amounts, strict=True)]
    return named_answer(lower, [[option] for option in options])
