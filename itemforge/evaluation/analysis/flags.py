"""Signs in an item's replies that it is wrong, or measures little. Each needs evidence that chance seldom gives."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from statistics import mode
from typing import NamedTuple

import numpy as np
from scipy.special import bdtr, bdtrc, ndtr, stdtr

from itemforge.evaluation.analysis.pilot import count_respondents, respondent_of
from itemforge.evaluation.report.results import Replies, answering, gathered, option_text
from itemforge.evaluation.report.sampling import Numbers, coded
from itemforge.evaluation.scoring.scored import Scored
from itemforge.files.printable import excerpt

SUSPECT_KEY, NEGATIVE, CEILING, DEAD_LURE = "suspect key", "negative discrimination", "ceiling", "dead lure"
REVERSED_PULL, NO_VARIATION = "reversed pull", "no variation"
MEANINGS = {
    SUSPECT_KEY: "The replies favour another answer than the key.",
    NEGATIVE: "Abler respondents get it wrong more often.",
    REVERSED_PULL: "Answers move against the pair's pull.",
    CEILING: "Nearly every reply is correct.",
    DEAD_LURE: "Wrong replies are seldom the lure.",
    NO_VARIATION: "Nearly every reply to either version is the same.",
}
SIGNS_OF_ERROR = frozenset({SUSPECT_KEY, NEGATIVE, REVERSED_PULL})
"""These say that an item may be wrong. The others say only that it tells little about these respondents."""

FEWEST_FOR_CORRELATION, FEWEST_ON_ITEM = 20, 10  # respondents: in all, and of those on one item
FEWEST_AGREEING, _FEWEST_LURED = 3, 5  # with fewer wrong replies than the first, no key is suspect
_LIKELY, _CLEAR, _STRONG = 0.05, 0.01, 0.001  # one-sided p


class Flag(NamedTuple):
    name: str
    evidence: str
    answer: str = ""  # for a suspect key: what is given instead
    by: str = ""  # and by how many, such as "5 of 6"


class Correlation(NamedTuple):
    r: float
    respondents: int

    def p_of(self, sign: int) -> float:
        """The one-sided p that it lies above 0, for a `sign` of 1, or below, for -1."""
        return float(
            stdtr(self.respondents - 2, -sign * self.r * sqrt((self.respondents - 2) / max(1 - self.r**2, 1e-12)))
        )


class PooledDiscrimination(NamedTuple):
    """The discrimination of a scale's traps taken together, and how many they are."""

    r: float
    traps: int


class Standing:
    """The replies to one item, beside how well each one's respondent does on the other traps."""

    def __init__(self, replies: Replies, abilities: Numbers, usual: PooledDiscrimination) -> None:
        """An ability is NaN where the respondent has answered no other trap, or respondents are too few."""
        self._usual = usual
        self._known = np.isfinite(abilities) & np.array([reply.outcome != "unclear" for reply in replies])
        self._respondents = np.unique(coded(map(respondent_of, replies))[self._known], return_inverse=True)[1]
        self._sizes = np.bincount(self._respondents)
        self.abilities = self.by_respondent(abilities)
        self.correct = self.by_respondent(np.array([reply.outcome == "correct" for reply in replies], dtype=float))
        self.discrimination = self.correlation(self.correct)

    def by_respondent(self, values: Numbers) -> Numbers:
        """The mean of each respondent's `values`, so that a model's repeats count once."""
        return np.asarray(np.bincount(self._respondents, values[self._known]) / self._sizes, dtype=float)

    def correlation(self, values: Numbers, among: np.ndarray | slice = slice(None)) -> Correlation | None:
        """With ability. None where the respondents are too few, or do not differ."""
        values, abilities = values[among], self.abilities[among]
        if len(values) < FEWEST_ON_ITEM or min(np.ptp(values), np.ptp(abilities)) < 1e-9:
            return None
        return Correlation(float(np.corrcoef(values, abilities)[0, 1]), len(values))

    def is_reversed(self, found: Correlation | None) -> bool:
        """Whether it is clearly negative, and further below the usual than chance would put any of so many traps."""
        if found is None or not _shows(found, -1, _CLEAR):
            return False
        own, usual = np.arctanh(np.clip([found.r, max(self._usual.r, 0)], -0.999, 0.999))  # Fisher's z
        return bool(ndtr((own - usual) * sqrt(found.respondents - 3)) * self._usual.traps < _LIKELY)


def item_flags(replies: Replies, pooled: Replies, standing: Standing, family_is_easy: bool) -> Iterator[Flag]:
    """`pooled` are the item's replies under any condition, since a key is the same under all.

    `family_is_easy` says that the family's other items in this role are mostly solved.
    """
    answers = answering(replies)
    if suspect := _consensus(answers, answering(pooled), standing, family_is_easy) or _abler_answer(replies, standing):
        yield suspect
    if replies[0].role != "trap":  # a companion is meant to be easy, and may reward the habit that its trap punishes
        return
    if (found := standing.discrimination) and standing.is_reversed(found):
        yield Flag(NEGATIVE, f"r = {found.r:.2f} among {found.respondents:,} respondents.")
    correct, lured = (sum(reply.outcome == name for reply in replies) for name in ("correct", "intuitive"))
    wrong = len(answers) - correct
    if is_nearly_all(correct, len(replies)):
        yield Flag(CEILING, f"{correct:,} of {len(replies):,} replies are correct.")
    elif replies[0].intuitive and not suspect and lured < 0.05 * len(answers) and bdtr(lured, wrong, 0.2) < _LIKELY:
        yield Flag(DEAD_LURE, f"{lured:,} of {wrong:,} wrong answers are the lure.")


def is_nearly_all(count: int, total: int) -> bool:
    """At least 95%, and significantly over 88%: that takes 24 replies."""
    return count >= 0.95 * total and bool(bdtrc(count - 1, total, 0.88) < _LIKELY)


def _shows(correlation: Correlation | None, sign: int, level: float) -> bool:
    return correlation is not None and correlation.p_of(sign) < level


def _answer(reply: Scored) -> str:
    """A wrong answer in words that do not depend on the order of the options; empty for any other reply."""
    if reply.outcome == "intuitive":
        return option_text(reply, reply.intuitive or reply.extracted)
    return option_text(reply, reply.extracted) if reply.outcome == "atypical" else ""


def _is_expected(reply: Scored) -> bool:
    """Whether it is a wrong answer that the item was built to draw."""
    is_drawn = reply.outcome == "intuitive" or reply.as_memorised or reply.role == "unanswerable"
    return is_drawn and reply.outcome != "correct"


def _suspect(evidence: str, answer: str, count: int, total: int) -> Flag:
    return Flag(SUSPECT_KEY, evidence, answer, f"{count} of {total}")


def _consensus(answers: Replies, pooled: Replies, standing: Standing, family_is_easy: bool) -> Flag | None:
    """Evidence that needs no measure of ability, so that a few models can give it."""
    if _shows(standing.discrimination, 1, _LIKELY):
        return None  # those who give the key are the abler ones: the item is only hard
    without_options = [reply for reply in pooled if not reply.choices]  # only these can show what the options lack
    if suspect := _third_answer(answers) or _third_answer(pooled) or _third_answer(without_options):
        return suspect
    if family_is_easy and all(map(_is_expected, answers)) and count_respondents(answers) >= _FEWEST_LURED:
        evidence = f"None of {len(answers):,} answers is the key, though its family is mostly solved."
        return _suspect(evidence, *Counter(map(_answer, answers)).most_common(1)[0], len(answers))
    return None


def _without_repeats(answers: Replies) -> Replies:
    """Each respondent's commonest answer under each condition, since a repeat is no independent evidence."""
    given = gathered(answers, lambda reply: (respondent_of(reply), reply.condition))
    usual = ((own, mode(map(_answer, own))) for own in given.values())
    return [next(reply for reply in own if _answer(reply) == answer) for own, answer in usual]


def _third_answer(answers: Replies) -> Flag | None:
    if sum(reply.outcome == "atypical" for reply in answers) < FEWEST_AGREEING:
        return None
    answers = _without_repeats(answers)
    strays = Counter(_answer(reply) for reply in answers if _answer(reply) and not _is_expected(reply))
    for answer, count in strays.most_common(1):
        agreeing = [reply for reply in answers if _answer(reply) == answer]
        options = min(len(reply.choices) for reply in agreeing)
        is_past_chance = not options or bdtrc(count - 1, len(answers), 1 / options) < _CLEAR
        # One model's slip under three conditions is reason to look at a key only where nothing has proved it.
        fewest = FEWEST_AGREEING if agreeing[0].proved else min(FEWEST_AGREEING, count_respondents(answers))
        is_shared = count_respondents(agreeing) >= fewest
        if count >= max(FEWEST_AGREEING, 2 / 3 * len(answers)) and is_past_chance and is_shared:
            said = f"{count:,} of {len(answers):,} answers are “{excerpt(answer, 60)}”, which is neither key nor lure."
            return _suspect(said, answer, count, len(answers))
    return None


def _abler_answer(replies: Replies, standing: Standing) -> Flag | None:
    """The wrong answer, if any, that behaves as a key does: those who give it are the abler ones."""
    given = list(map(_answer, replies))
    for answer, count in Counter(filter(None, given)).most_common(3):
        if count < _FEWEST_LURED:
            break
        gave = standing.by_respondent(np.array([one == answer for one in given], dtype=float))
        # Careless respondents give neither, and would blur the comparison.
        key_against_it = standing.correlation(standing.correct, among=gave + standing.correct > 0)
        share = f"“{excerpt(answer, 60)}” ({count:,} of {len(replies):,})"
        if replies[0].role == "trap" and standing.is_reversed(key_against_it):
            evidence = f"Those who answer {share} are abler than those who give the key."
            return _suspect(evidence, answer, count, len(replies))
        # Since they miss even the lure, it can rise with ability on a sound item that is very hard.
        is_stray = not _is_expected(replies[given.index(answer)])
        outweighs_key = gave.sum() > 2 * standing.correct.sum() and not (key_against_it and key_against_it.r > 0)
        if is_stray and outweighs_key and _shows(standing.correlation(gave), 1, _STRONG):
            return _suspect(f"Abler respondents answer {share}, and few give the key.", answer, count, len(replies))
    return None
