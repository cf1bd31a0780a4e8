"""Clauses, and the account of the words that a grammar does not cover.

One rule serves every family. An amount or a logical word that is left over stops the reader, and so does a remark that
brings in something new once the facts have begun. A plain opening is scenery. Any other word makes an assumption.
"""

import re
from collections.abc import Iterable, Iterator, Set
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, NoReturn

from itemforge.english.questions.crt.grammar import Grammar
from itemforge.english.questions.crt.text import Text, unit_named
from itemforge.english.questions.crt.words import LOGICAL
from itemforge.english.questions.inflection import stem
from itemforge.english.questions.reading import Unread

_pattern = Grammar(
    GIVEN="""(given|assuming|assume|suppose|supposing|imagine|provided|knowing|considering) that? | if
    | when (?! DO|BE|HAVE)""",
    CLOCK="""second|seconds|secs|sec|minute|minutes|mins|hour|hours|hrs|day|days|week|weeks|month|months|year|years
    |decade|decades|centuries""",
)
_JOINT = _pattern(
    "(,? (and|but)? (GIVEN|because|since|while|whereas|although|though) | ,? but | , (and|so|then) | and that) then?"
)
_OPENER = _pattern("(,|and|so|then|now|say|well|that (?= DET))+")
_WEAK_JOINTS = [_pattern(","), _pattern("and"), _pattern("with|until|so that|that|which|by (?= ing)")]
_SETTING = _pattern("^(at DET WORD{1,3} | (in|on) DET WORD) ,")
_FRONTED = _pattern("^(at|in|on|during|for|over) (DET|WORD|'s|of){1,6} ,")
_ASKS_TIME = _pattern(
    """(FIND out?)? (<span>(how (long|much time|quickly|fast|soon) | how many <counted>(CLOCK)
    | what ((amount|length) of time|duration|period)
    | FIND the (total|required|minimum)? (time|duration|amount of time|number of <named>(CLOCK)) (that|it takes)?
    | ^what time | ^time (?= for))
    | (on|in|at|by|during|after)? (the end of)? (what|which) (<dated>(CLOCK)|time|point (in time)?|moment|age)
    | when (?= DO|BE|HAVE) | FIND the (CLOCK|moment) (on which|in which|at which|when) | _ <blank>(CLOCK))
    (, in <unit>(CLOCK) ,)?"""
)
_REACHES_FURTHER = _pattern(
    "AMOUNT|TIME|SHARE|TIMES|one|two|all|both|any|some|everything|price|prices|cost|costs|free|after|until"
)
_ASKED = {"span": "how long", "date": "when", "amount": "how much", "count": "how many"}
_STORY_WORD = re.compile(r"[A-Z]+")


class Clause(NamedTuple):
    tokens: str
    is_opening: bool  # no fact stands before it


def story_words(tokens: str) -> list[str]:
    return _STORY_WORD.findall(tokens)


@lru_cache(maxsize=4_096)
def stems(tokens: str) -> frozenset[str]:
    return frozenset(map(stem, _STORY_WORD.findall(tokens)))


def is_scenery(clause: Clause, things: Set[str]) -> bool:
    """Whether a clause only opens the story: it has no amount, no logic, and no stem of the puzzle's `things`."""
    is_idle = LOGICAL.isdisjoint(clause.tokens.split()) and not _REACHES_FURTHER.search(clause.tokens)
    return clause.is_opening and is_idle and things.isdisjoint(stems(clause.tokens))


class Account:
    """What a reading of `text` assumes and what it passes over."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self.assumptions: list[str] = []
        self.passed_over: list[str] = []
        self.wanted = text.wanted
        self.is_ambiguous = False
        self._unsure = False

    def assume(self, what: str, *, of_wording: bool = False) -> None:
        """Note what the text does not say, or with `of_wording`, what it may well say in words beyond the grammar."""
        self.is_ambiguous |= not of_wording
        if (sentence := f"Assumes that {what}.") not in self.assumptions:
            self.assumptions.append(sentence)

    def refuse(self, tokens: str) -> NoReturn:
        raise Unread(f"The reader cannot account for {self.text.quoted(tokens)}.")

    def refuse_logic(self, tokens: str) -> None:
        """Stop at an amount or a logical word."""
        for token in tokens.split():
            if token in LOGICAL or token[0] in "#@%*":
                self.refuse(token)

    def refuse_new(self, tokens: str, known: Iterable[str]) -> None:
        """Stop at a word of the story whose stem is not `known`."""
        for word in story_words(tokens):
            if stem(word) not in known:
                self.refuse(word)

    def unsure_of(self, tokens: str) -> None:
        """Note words that the grammar does not cover. Only the first such words are named."""
        if not self._unsure:
            words = re.sub(r"\?(\w+)", lambda ask: _ASKED.get(ask[1], f"how {ask[1]}"), tokens)
            self.assume(f"{self.text.quoted(words)} adds no condition to the usual puzzle", of_wording=True)
        self._unsure = True

    def pass_over(self, tokens: str) -> None:
        self.passed_over.append(self.text.quoted(tokens)[1:-1])

    def want(self, word: str) -> None:
        """Note the unit that the answer is asked in."""
        unit = unit_named(word.strip())
        if unit and self.wanted not in ("", unit):
            raise Unread("The question names more than one unit for its answer.")
        self.wanted = unit or self.wanted

    def aside(self, clause: Clause, things: Set[str], known: Set[str]) -> None:
        """Judge a clause without facts, given the stems of the puzzle's `things` and of the words that are `known`."""
        if is_scenery(clause, things):
            self.pass_over(clause.tokens)
            return
        if not clause.is_opening:
            self.refuse_new(clause.tokens, known | things)
        if not clause.is_opening or things & stems(clause.tokens) or any(sign in clause.tokens for sign in "#@%*"):
            self.refuse_logic(clause.tokens)
        self.unsure_of(clause.tokens)

    def without_setting(self, sentences: list[str]) -> list[str]:
        """Pass over an opening such as "At a bakery,"."""
        if found := _SETTING.match(sentences[0]):
            self.pass_over(found[0])
        elif found := _FRONTED.match(sentences[0]):
            self.unsure_of(found[0])
        return [sentences[0][found.end() if found else 0 :], *sentences[1:]]

    def with_time_asked(self, sentences: list[str]) -> list[str]:
        """Put one token for the words that ask: `?span` for a span of time, and `?date` for a point in it."""

        def token(found: re.Match[str]) -> str:
            self.want(found["counted"] or found["named"] or found["dated"] or found["blank"] or found["unit"] or "")
            return "?span " if found["span"] or found["blank"] else "?date "

        return [_ASKS_TIME.sub(token, sentence) for sentence in sentences]


def clauses(sentences: list[str], fact: re.Pattern[str], *, one_each: bool = True) -> list[Clause]:
    """The clauses without the words that join them. With `one_each`, none has more than one match of `fact`."""
    found, opening = [], True
    for sentence in sentences:
        for tokens in _clauses_of(sentence, fact, one_each):
            found.append(Clause(tokens, opening))
            opening = opening and not fact.search(tokens)
    return found


@lru_cache(maxsize=4_096)
def _clauses_of(sentence: str, fact: re.Pattern[str], one_each: bool) -> tuple[str, ...]:
    pieces = _JOINT.split(sentence)
    parts = [part for piece in pieces for part in _parted(piece, fact)] if one_each else pieces
    return tuple(filter(None, [_without_opener(part).removesuffix(", ") for part in parts]))


def _without_opener(part: str) -> str:
    return part[found.end() :] if (found := _OPENER.match(part)) else part


def _parted(piece: str, fact: re.Pattern[str]) -> Iterator[str]:
    start = 0
    for left, right in pairwise(fact.finditer(piece)):
        cuts = next(filter(None, (list(j.finditer(piece, left.end(), right.start())) for j in _WEAK_JOINTS)), None)
        if not cuts and right[0][0] != "?" and left[0] != "=":
            raise Unread("The reader cannot tell where one statement ends and the next begins.")
        if cuts:
            end, following = cuts[-1 if cuts[0][0] == ", " else 0].span()
        else:  # the question word starts a clause, and a law of growth ends one
            end = following = right.start() if right[0][0] == "?" else left.end() + 1
        yield piece[start:end]
        start = following
    yield piece[start:]
