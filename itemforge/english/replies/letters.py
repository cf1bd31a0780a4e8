"""The option letters in a reply, each ranked by the words around it."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from itemforge.bank.item import letter
from itemforge.english.replies.claims import quoted
from itemforge.english.replies.cleaning import plain

_MOST = 40  # letters read at each end of a reply; one with more is looping
_CONTEXT = 90
_ENDING = 300

_SMALL = (re.compile(r"\((?<![\w)]\()([a-z])\)"), re.compile(r"\n ?([a-z])[.)] "))
_SMALL_CUED = re.compile(
    r"""(?:(?:answer|option|choice)(?:\ is)?:?|\#{4}|^)\s{0,3}
    ([a-z])(?=[.)]?[\ \t]*+(?:\n|$)|[.),]\ |(?<![ai])\ [a-z])""",
    re.VERBOSE,
)
_LINK = r"""(?:[\s:=("'\[>-]|\b(?:the|option|choice|letter|answer|therefore|thus|clearly|likely|most|probably|definitely
    |actually|still|indeed)\b)*+$"""
_FINAL = re.compile(
    rf"(?:final(?:\ (?:answer|choice|decision)(?:\ is)?|:)|\#{{4}}|chosen\ option(?:\ is)?){_LINK}", re.VERBOSE
)
_ANNOUNCED = re.compile(
    rf"""\b(?:(?:answer|choice|letter|selection|option|response|guess|solution|statement|pick)\b
        (?:(?:\ [^.:\n]{{0,50}}?)?\ (?:is|would\ be|should\ be|must\ be|will\ be)|["']?\ ?[:=]|\ ?[-–—]\ )
    |choose|chose|select|pick|go(?:ing)?\ with|recommend|opt\ for|say|i\ (?:would\ |will\ )?answer){_LINK}""",
    re.VERBOSE,
)
_ANNOUNCING = re.compile("answer|cho|letter|select|opt|response|guess|solution|statement|pick|with|recommend|say")
_NAMED = re.compile(r"\b(?:option|choice|letter|answer)s? [(\"']?$")
_COPULA = re.compile(
    r"(?:\b(?:is|be|it's|its|so|therefore|thus|hence|think|closest to|corresponds to|matches|that means|leaves)|→)"
    r"[,:]?\s+(?:option |choice )?[(\"']?$"
)
_NEGATED = re.compile(
    r"""(?:\b(?:not|cannot|nor|neither|than|instead\ of|unlike|eliminat\w+|rul\w+\ out|except|none\ of|if
        |least\ \w+:)|n't|(?<=[a-z)])\ >)
    (?:\ (?:be|choose|select|pick|say|the|answer|is|options?|choices?))*+\ [("']?$""",
    re.VERBOSE,
)
_SUBJECT = r"""[)"']?(?:\ \([^()\n]{1,80}\)|,\ [^,\n]{1,40},)?,?\ (?:which\ )?"""
_PRAISED = re.compile(
    rf"""{_SUBJECT}(?:is|would\ be|seems|must\ be)\ (?:\w+ly\ )?(?:the\ |my\ )?(?:only\ )?
    (?:correct|right|best|better|true|answer|most\ (?:appropriate|accurate|likely|suitable|probable|plausible
        |consistent)|final|choice)\b""",
    re.VERBOSE,
)
_FAULTED = re.compile(
    rf"""{_SUBJECT}(?:cannot|can't|(?:feels|seems|looks|sounds)\ \w+(?:\ at\ first)?,?\ but\ (?!i\b)
    |would\ (?:only\ )?be\ (?:right|correct|true|the\ answer)\ (?:only\ )?(?:if|when)\b
    |(?:is|are|was|would\ be|seems|looks|can\ be|may\ seem|might\ seem)
    (?:n't|\ not|\ (?:also\ |\w+ly\ )?(?:wrong|incorrect|false|tempting|ruled|eliminated|out\b|unlikely
        |(?:\S{{1,12}}\ )?(?:worse|inferior|less\ (?:likely|probable))|the\ (?:worst|least))))""",
    re.VERBOSE,
)
_SEEMS = re.compile(r"\)? (?:seems|looks|feels|sounds|appears|may|might)\b")
_CONCEDING = re.compile(r"\b(?:while|(?:al)?though) (?:option |choice )?\(?$")
_JOINED = re.compile(r"[)\"']?(?:, ?|,? (?:or|and|nor|&) |/)(?:option |maybe )?[(\"']?")
_WORD_AFTER = re.compile(r" (?!(?:is|because|since|as|and|or|seems|would|was|has|for|but)\b)[\w\"'$]")
_LINE_START = re.compile(r"(?:^|\n)[ \t>•#-]*+(?:(?:option|choice|statement) )?[(\[]{0,2}$")
_TITLE = re.compile(r"(?:[A-Z][a-z]+|vitamin|type|plan|group|point|angle) $")
_NOT_THE_CHOICE = re.compile(
    r"\b(?:least \w+|worst|(?:second|next).best|(?:an)?other(?: possible)?) (?:answer|option|choice|statement)\b"
    r"|\b(?:if|whether)\b"
)
_INITIALS = re.compile(r"(?<![\w.])(?:[A-Z]\. ){2,4}[A-Z][a-z]")
SURVEY = re.compile(
    r"\b(?:(?:each|every) (?:answer )?(?:answer|option|choice|statement)|each of the (?:\w+ )?(?:option|choice)s"
    r"|(?:through|at|consider|evaluate|analy[sz]e|examine|compare|weigh|assess|review)"
    r" (?:all |both )?(?:the |his |her )?(?:two |three |four )?(?:option|choice)s)"
    r"(?: one by one| in turn| carefully)?[.:]\W*$"
)
_CLAUSE_START = re.compile(r"[.,\n]|\bbut\b")


class Rank(IntEnum):
    PASSING = 0
    NAMED = 1  # "option B"
    SUGGESTED = 2  # "so it is B"
    HEADING = 3  # "B. A field" at the start of a line
    PRAISED = 4  # "B is correct"
    ANNOUNCED = 5
    FINAL = 6


class Mention(NamedTuple):
    start: int
    end: int  # past the option's own text, where that follows
    option: int
    rank: Rank
    torn: bool  # "A or B", or a letter with another option's text


@cache
def labels(count: int) -> dict[str, int]:
    return {letter(n): n for n in range(count)}


def mentions(text: str, lower: str, options: Sequence[str]) -> list[Mention]:
    """The letters that a reply does not reject. `lower` is `text` in lower case, and just as long."""
    if len(text) > 2 * _ENDING:  # which spares reading the rest
        spans = _spans(text, lower, options, len(text) - _ENDING)
        if spans and spans[-1][0] > len(text) - _ENDING // 2 and (closing := _closing(text, lower, spans, options)):
            return closing
    spans = _spans(text, lower, options)
    closing = _closing(text, lower, spans, options) if len(spans) > 2 else []
    return closing or list(_read(text, lower, spans, options))


def _closing(text: str, lower: str, spans: list[tuple[int, int]], options: Sequence[str]) -> list[Mention]:
    """The last letter where it is announced, which settles the matter whatever came before."""
    if len(spans) > 1 and spans[-1][0] - spans[-2][1] <= 16:
        return []
    return [
        last
        for last in _read(text, lower, spans[-1:], options)
        if last.rank == Rank.FINAL or (last.rank == Rank.ANNOUNCED and "final" not in lower and "####" not in lower)
    ]


def _read(text: str, lower: str, spans: list[tuple[int, int]], options: Sequence[str]) -> Iterator[Mention]:
    reach, negated = 0, False
    for n, (start, end) in enumerate(spans):
        if start < reach:
            continue  # within the chosen option's own text: "C. Both A and B"
        option = labels(len(options))[text[start:end].upper()]
        before = lower[max(0, start - _CONTEXT) : start]
        follows = n > 0 and _joined(lower, spans[n - 1][1], start)
        negated = (follows and negated) or bool(_NEGATED.search(before[-30:]))
        own = plain(options[option]).lower().rstrip(". ")
        place = lower.find(own, end, end + 5 + len(own)) if own else -1
        reach = place + len(own) if place >= 0 else end
        conceded = _SEEMS.match(lower, reach) and _CONCEDING.search(before[-20:])
        if negated or conceded or _FAULTED.match(lower, reach):
            continue
        if (rank := _rank(text, lower, before, (start, end), reach)) is not None:
            leads = place < 0 and n + 1 < len(spans) and _joined(lower, end, spans[n + 1][0])
            contradicts = place < 0 and rank >= Rank.SUGGESTED and _names_another(lower, end, options)
            yield Mention(start, reach, option, rank, follows or leads or contradicts)


@cache
def _capitals(count: int) -> re.Pattern[str]:
    after = r"(?![\w°+&(]|'\w|[-–]\w|\.[A-Za-z]\.)"
    if count > 26:
        return re.compile(rf"\b[A-Z]{{1,2}}{after}")
    # The class comes first, since the engine then skips to it at speed.
    return re.compile(rf"[A-{letter(count - 1)}]{after}(?<![\w°$^&–].)(?<![A-Z]\..)(?<!\w[-'].)")


def _spans(text: str, lower: str, options: Sequence[str], start: int = 0) -> list[tuple[int, int]]:
    count = len(options)
    spans = [match.span() for match in _capitals(count).finditer(text, start)]
    spans += [match.span(1) for pattern in _SMALL for match in pattern.finditer(text, start)]
    spans += [match.span(1) for match in _SMALL_CUED.finditer(lower, max(0, len(lower) - (24 if spans else 300)))]
    if not spans and len(text) < 40 and (closing := re.search(r" ([b-hj-z])[.!]?$", text)):
        spans.append(closing.span(1))
    if text[1:2] in (")", ".") and text[2:3] == " ":
        spans.append((0, 1))
    spans = sorted({span for span in spans if text[span[0] : span[1]].upper() in labels(count)})
    del spans[_MOST:-_MOST]
    return [span for span in spans if not _is_a_word(text, span[0], options)]


def _joined(lower: str, end: int, start: int) -> bool:
    return start - end < 16 and _JOINED.fullmatch(lower, end, start) is not None


def _is_a_word(text: str, start: int, options: Sequence[str]) -> bool:
    """The article, the pronoun, or an initial."""
    if text.startswith(". ", start + 1) and _is_an_initial(text, start, options):
        return True
    if text[start] not in "AI" or not _WORD_AFTER.match(text, start + 1):
        return False
    before = text[max(0, start - 12) : start].lower().rstrip(" \"'(")
    if before.endswith(("option", "choice", "letter", "answer")) or text.startswith(options[0], start + 2):
        return False
    opens = before[-1:] in ".!?:\n-"
    return opens or text[start] == "I" or any(len(option) > 2 and text.startswith(option, start) for option in options)


def _is_an_initial(text: str, start: int, options: Sequence[str]) -> bool:
    known = labels(len(options))
    for name in _INITIALS.finditer(text, max(0, start - 9), start + 14):
        if name.start() <= start < name.end() and not text.startswith(options[known[text[start].upper()]], start + 3):
            return not known.keys() >= set(name[0][:-2:3]) or any(name[0] in option for option in options)
    return False


def _names_another(lower: str, end: int, options: Sequence[str]) -> bool:
    """Whether a letter is followed by the very text of a different option."""
    said = re.split(r"\.(?!\d)|\n", lower[end : end + 300].lstrip(".):"), maxsplit=1)[0].strip(' "')
    return bool(said) and any(said == option.lower().rstrip(". ") for option in options)


def _rank(text: str, lower: str, before: str, span: tuple[int, int], reach: int) -> Rank | None:
    """`reach` is where the option's own text ends, if that follows the letter."""
    start, end = span
    if ("final" in before or "####" in before or "chosen" in before) and _FINAL.search(before):
        return Rank.FINAL
    word = _ANNOUNCING.search(before)
    if word and (cue := _ANNOUNCED.search(before, max(0, word.start() - 8))) and not SURVEY.search(before):
        clause = _CLAUSE_START.split(before[: cue.start()])[-1] + cue[0]
        other = quoted(clause) or _NOT_THE_CHOICE.search(clause) or lower.startswith((" if ", ") if "), reach)
        return None if other else Rank.ANNOUNCED
    if _PRAISED.match(lower, reach):
        return None if re.search(r"(?:probability|chance|likelihood) that|whether", before[-30:]) else Rank.PRAISED
    marked = reach > end or text[end : end + 1] in ".):]\n," or text.startswith((" -", " –", " ("), end)
    if reach == end and re.match(r" ?[:=] ?[-$€£]?\d", text[end : end + 6]):
        return Rank.PASSING  # a line of a table: "B: 40%"
    if (marked or start == 0) and _LINE_START.search(lower, max(0, start - 16), start):
        return Rank.HEADING
    if _COPULA.search(before[-24:]) or (reach > end and text[end] in ".):"):
        return None if quoted(_CLAUSE_START.split(before)[-1]) else Rank.SUGGESTED
    if before.endswith((". ", "! ")) and text[end : end + 2] in ("", "."):
        return Rank.SUGGESTED  # a last sentence of one letter
    if _NAMED.search(before[-12:]):
        return Rank.NAMED
    return None if _TITLE.search(text[max(0, start - 20) : start]) else Rank.PASSING
