"""The option that a reply chooses. The letter of highest rank decides; failing that, an option's text or value."""

import re
from collections.abc import Sequence
from itertools import islice

from itemforge.bank.item import letter
from itemforge.bank.numbers import decimal_places
from itemforge.bank.quantities import Quantity
from itemforge.english.replies.amounts import same_amount, stated_amount
from itemforge.english.replies.blanks import Blank, declines
from itemforge.english.replies.claims import after_correction, clauses, quoted, sentence_at, sentences_backward
from itemforge.english.replies.cleaning import plain, visible
from itemforge.english.replies.cues import cues_backward
from itemforge.english.replies.descriptions import NEGATION, by_polarity, by_verdict, by_words, is_doubtful
from itemforge.english.replies.endings import breaks_off
from itemforge.english.replies.letters import SURVEY, Mention, Rank, labels, mentions
from itemforge.english.replies.numeric import read_amount
from itemforge.english.replies.phrases import folded, named_answer
from itemforge.english.replies.premise import challenges

_BRIEF = 240
_MOST_LISTS = 20

_FIRST_LABEL = re.compile(r"(?:Option )?\(?\b[Aa][.):] {0,2}$")
_NEXT_LABEL = re.compile(r"[\s.,;*•-]{0,8}(?:or |Option )?\(?([A-Za-z])[.):] {0,2}")
_TICKED = re.compile(r"(?<!not )(?<!not the )\bcorrect\b|[✓✔✅←]|[.:–—-] yes\W*$")
_GUESSES = re.compile(r"\b(?:but|however)\b[^.]{0,60}\b(?:guess|say|go with|think)")
_NUMBERED = re.compile(
    r"\b(?:option|choice) (?:number |#)?([1-9])\b|(?:\bthe |^)(first|second|third|fourth|last) (?:option|choice|one)\b"
)
_PREDICATE = re.compile(r"\)? (?:is|would|gives|requires|means) ")
_PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "last": -1}
_PREMISE = re.compile("premise|assumption|question")
_DENIED_WORD = re.compile(r"(?:There (?:is|was) n|N)o (\w{3,}+)")
_DENIED_NAME = re.compile(r"\bnot (?:by |in |the )?([A-Z][a-z]{2,})")


def read_choice(reply: str, options: Sequence[str], question: str = "") -> int | Blank:
    """The place in `options` of the one that `reply` chooses."""
    text = visible(reply, question, options)
    bare = text.strip(" \n.()[]:\"'#")[:4].upper()
    if bare in labels(len(options)):
        return labels(len(options))[bare]
    text = _without_list(text, options)
    lower = text.lower()
    if len(lower) != len(text):
        lower = "".join(char.lower()[0] for char in text)
    whole = lower.rstrip(".")
    opening = [n for n, option in enumerate(options) if whole == option.lower().rstrip(". ")]
    if len(opening) == 1:
        return opening[0]
    found = mentions(text, lower, options)
    if _stops_at_first_option(found, lower):
        return Blank.UNCLEAR
    if (chosen := _by_letter(found, lower)) is not None:
        return chosen
    if not found and (chosen := _by_objection(text, lower, options, question)) is not None:
        return chosen
    if declines(lower) and not _GUESSES.search(lower):
        said = [
            n for n, option in enumerate(options) if declines(f"{option.lower()} is right") and option.lower() in lower
        ]
        return said[0] if len(said) == 1 and len(lower) < _BRIEF else Blank.NO_ANSWER  # "None of the above" may be one
    headings = [each for each in found if each.rank == Rank.HEADING]
    if len({each.option for each in headings}) > 1:  # it goes through the options, and only what follows can choose
        rest = lower.find("\n", headings[-1].end)
        text, lower = (text[rest:].strip(), lower[rest:].strip()) if rest > 0 else (text, lower)
    if text and (chosen := _by_content(text, _gist(text, lower), options, question)) is not None:
        return chosen
    passing = {each.option for each in found if each.rank == Rank.NAMED or len(text) < _BRIEF}
    return passing.pop() if len(passing) == 1 and not any(each.torn for each in found) else Blank.UNCLEAR


def _without_list(text: str, options: Sequence[str]) -> str:
    """`text` without the options where it repeats them all in order, each under its letter."""
    if len(options) < 2 or not all(option[:20] in text for option in options):
        return text
    first, *others = (plain(option).strip().rstrip(".") for option in options)
    start = text.find(first) if first else -1
    for _ in range(_MOST_LISTS):
        if start < 0:
            break
        label = _FIRST_LABEL.search(text, max(0, start - 12), start)
        end = _end_of_list(text, start + len(first), others) if label else 0
        if label and end and not _TICKED.search(text[end : end + 12].partition("\n")[0]):
            return (text[: label.start()].rstrip(": \n") + ".\n" + text[end:]).lstrip(".\n ")
        start = text.find(first, start + 1)
    return text


def _end_of_list(text: str, end: int, others: Sequence[str]) -> int:
    for n, option in enumerate(others, 1):
        label = _NEXT_LABEL.match(text, end)
        if not (label and label[1].upper() == letter(n) and text.startswith(option, label.end())):
            return 0
        end = label.end() + len(option)
    return end


def _stops_at_first_option(found: list[Mention], lower: str) -> bool:
    """Whether a reply sets out to go through the options, and is cut off at the first."""
    if len(found) != 1 or found[0].option or found[0].rank > Rank.HEADING or lower.endswith((".", "!")):
        return False
    start = found[0].start
    return SURVEY.search(lower[max(0, start - 70) : start].removesuffix("option ")) is not None or (
        start > 20
        and found[0].rank == Rank.HEADING
        and not lower[:start].rstrip(" (\n").endswith(":")
        and breaks_off(lower)
    )


def _by_letter(found: list[Mention], lower: str) -> int | Blank | None:
    for rank in (Rank.FINAL, Rank.ANNOUNCED, Rank.PRAISED, Rank.HEADING, Rank.SUGGESTED):
        ranked = [each for each in found if each.rank == rank]
        several = len({each.option for each in ranked}) > 1
        chosen = ranked[-1] if ranked else None
        if several and rank == Rank.HEADING:
            chosen = _heading_that_answers(ranked, lower)
        if chosen is None or (rank == Rank.HEADING and _heads_a_table(chosen, found, lower)):
            continue
        if rank == Rank.HEADING and _is_discussed(chosen, found, lower):
            continue
        if several and rank == Rank.PRAISED and not after_correction(lower, ranked[0].start):
            return Blank.UNCLEAR
        if rank == Rank.PRAISED and [each.start < 2 for each in found if each.rank == Rank.HEADING] == [True]:
            chosen = found[0]  # it opens with its answer, and what follows is commentary
        return Blank.UNCLEAR if chosen.torn else _after_second_thoughts(chosen, found, lower)
    return None


def _heads_a_table(heading: Mention, found: list[Mention], lower: str) -> bool:
    """Whether "A: ..." is only the first line of a table, whose others give figures: "B: 40%"."""
    rows = [(each.option, lower[each.end : each.end + 1]) for each in found[:2]]
    return heading is found[0] and rows == [(0, ":"), (1, ":")] and found[1].rank == Rank.PASSING


def _is_discussed(heading: Mention, found: list[Mention], lower: str) -> bool:
    """Whether "(B) is what you get by subtracting" opens a reply that speaks of another option in the same way."""
    subjects = {each.option for each in found if _PREDICATE.match(lower, each.end)}
    return len(subjects) > 1 and _PREDICATE.match(lower, heading.end) is not None


def _after_second_thoughts(chosen: Mention, found: list[Mention], lower: str) -> int:
    later = [each for each in found if each.start > chosen.start and not each.torn]
    if any(each.option != chosen.option for each in later) and (rest := after_correction(lower, chosen.end)):
        turn = len(lower) - len(rest)
        for each in reversed(later):
            near = each.start - turn < 60 and not quoted(lower[turn : each.start])
            if each.start > turn and (near or each.rank >= Rank.PRAISED):
                return each.option
    return chosen.option


def _heading_that_answers(headings: list[Mention], lower: str) -> Mention | None:
    """Among lines that go through the options in order, the one that stands apart: before them, after, or ticked."""
    order = [heading.option for heading in headings]
    if len(order) > 2 and order[-1] <= order[-2] and order[:-1] == sorted(set(order[:-1])):
        return headings[-1]
    between = lower[headings[0].start : headings[1].start]
    if (
        order[0] >= order[1]
        or "explanation" in between
        or "other" in between
        or (order[0] > 0 and headings[0].start < 2)
    ):
        return headings[0]
    ticked = [each for each in headings if _TICKED.search(lower[each.start : each.start + 300].partition("\n")[0])]
    return ticked[0] if len(ticked) == 1 else None


def _by_objection(text: str, lower: str, options: Sequence[str], question: str) -> int | Blank | None:
    """Where one option calls the question wrong, a reply may do so in its own words, and name another in passing."""
    objections = [n for n, option in enumerate(options) if "question" in option and challenges(option.lower())]
    if len(objections) != 1:
        return None
    if _PREMISE.search(lower) and challenges(lower):
        return objections[0]
    if (denial := _DENIED_WORD.match(text)) and denial[1] in question:
        return Blank.UNCLEAR
    return Blank.UNCLEAR if any(name in question for name in _DENIED_NAME.findall(text[:1000])) else None


def _gist(text: str, lower: str) -> str:
    """The part of a reply that may name its choice. Long working mentions options freely, and may be cut off."""
    if len(text) < _BRIEF:
        return text
    if cue := next(cues_backward(lower), None):
        return text[cue.end : cue.end + _BRIEF]
    ending = list(islice(sentences_backward(lower), 3))
    for sentence, following in ending:
        if any(clause.concludes for clause in clauses(sentence[-1000:], following)):
            return sentence
    last = ending[0][0]
    finished = last.endswith((".", "!")) or (lower.endswith("\n" + last) and len(last) < 80)
    return sentence_at(lower, 0) + "\n" + (last if finished else "")


def _by_content(text: str, gist: str, options: Sequence[str], question: str) -> int | Blank | None:
    lower = folded(gist)
    if len(lower) < _BRIEF and len(numbered := _NUMBERED.findall(lower)) == 1 and not NEGATION.search(lower):
        place = int(numbered[0][0]) - 1 if numbered[0][0] else _PLACES[numbered[0][1]]
        if place < len(options):
            return place % len(options)
    amounts = [stated_amount(option) for option in options]
    if sum(amount is not None for amount in amounts) * 2 > len(options):
        given = read_amount(text, [amount for amount in amounts if amount], question)
        if not isinstance(given, Blank):
            same = [n for n, amount in enumerate(amounts) if amount and same_amount(given, amount)]
            same = same or [n for n, amount in enumerate(amounts) if amount and _is_about(given, amount, options[n])]
            return same[0] if len(same) == 1 else Blank.UNCLEAR
        options = ["" if amount else option for option, amount in zip(options, amounts, strict=True)]
    named = named_answer(lower, [[option] for option in options])
    if isinstance(named, int) and is_doubtful(named, lower, options):
        return Blank.UNCLEAR
    if isinstance(named, int) and ", so " in lower:
        conclusion = sentence_at(lower, lower.rfind(", so "))
        return named if by_words(conclusion, options) in (None, named) else Blank.UNCLEAR
    if named is None and (named := by_words(lower, options)) is None:
        named = by_polarity(folded(text), options, question)
    described = by_verdict(lower, options, question)
    if described is None or named == described:
        return named
    return Blank.UNCLEAR if isinstance(named, int) else described


def _is_about(given: Quantity, amount: Quantity, option: str) -> bool:
    """Whether `given` rounds to an option such as "About 0.55"."""
    if given.unit == "%" and not amount.unit:
        given = Quantity(given.value / 100)
    rough = option.lower().startswith(("about", "approx", "roughly", "around")) and given.unit == amount.unit
    places = decimal_places(amount.value)
    return rough and bool(places) and round(given.value, max(2, places or 0)) == amount.value
