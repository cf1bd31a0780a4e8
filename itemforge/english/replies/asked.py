"""A question and its known answers, prepared for reading replies."""

import re
from collections.abc import Sequence
from enum import Enum
from fractions import Fraction
from functools import cached_property
from itertools import takewhile

from itemforge.bank.quantities import Quantity
from itemforge.bank.units import UNITS
from itemforge.english.markup import plain
from itemforge.english.numbers import find_amounts, respelled, stated_amount
from itemforge.english.replies import cues
from itemforge.english.sameness import FOR_SCORE, folded, key_words, likeness, polarity, rounds_to, stem

_WORD = re.compile(r"[^\W\d_]+")
_ASCII_WORD = re.compile(r"[A-Za-z]+")  # the same, and quicker
_SENTENCE_END = re.compile(r"[\n.!?](?:(?<=\n)|[\"']?\s+)")
_ASKS = re.compile(r"\b(?:how|what|which|when|who|whose|where|find)\b")
_PREMISES = re.compile(r",? (?:given|if|assuming)\b")
_REMARK = re.compile("[,:;]")
_ROUGH = re.compile(r"about|approx|roughly|around|[≈~]", re.IGNORECASE)
_ASKS_ROUNDING = re.compile(r"\bto the nearest\b|\bdecimal places?\b|\bsignificant (?:figure|digit)")
_DECIMALS = re.compile(r"\.(\d+)")
_NOTHING = frozenset({"none", "nothing", "nil"})
_NEGATIVE = re.compile(r"\b(?:not|invalid|false|untrue|wrong)\b|n't")


class Blank(Enum):
    """Why no answer was read."""

    NO_ANSWER = "no-answer"  # nothing, a refusal, or "I don't know"
    UNCLEAR = "unclear"  # there may be an answer, and a judge or a person must decide
    UNANSWERABLE = "cannot be answered"  # the reply says so of the question


Reading = int | Quantity | str | Blank
"""The place of a known answer, or else another amount, or other words."""


def words_of(lower: str) -> set[str]:
    return set(map(stem, (_ASCII_WORD if lower.isascii() else _WORD).findall(lower)))


class Asked:
    """`answers` holds the wordings of each known answer.

    They are `lettered` where they are the question's options, and `worded` where none is to be read as an amount.
    A question asks for an `opinion` where any amount that the replier puts forward is the answer.
    """

    def __init__(
        self,
        question: str,
        answers: Sequence[Sequence[str]] = (),
        *,
        lettered: bool = False,
        worded: bool = False,
        opinion: bool = False,
    ) -> None:
        self.question, self.lettered, self.opinion = question, lettered, opinion
        self.answers = [[text for text in texts if text] for texts in answers]
        wordings = [(place, text) for place, texts in enumerate(self.answers) for text in texts]
        found = [] if worded else [(n, text, amount) for n, text in wordings if (amount := _amount_of(text))]
        if lettered and found and 2 * len({amount for _, _, amount in found}) <= len(wordings):
            found = []  # most options are not told apart by an amount
        self.unit = next((amount.unit for _, _, amount in found if amount.unit), "")
        """The unit that a bare number takes, also in a key typed as "10" beside the lure "20 cents"."""
        self.amounts = [(n, text, Quantity(amount.value, amount.unit or self.unit)) for n, text, amount in found]
        self.numeric = bool(found) or not answers

    def verify(self, given: Quantity) -> int | Quantity | Blank:
        """The place of the known answer that `given` is, or else `given`. A near miss is unclear."""
        if given.unit and given.unit not in UNITS and self.unit not in UNITS:
            given = Quantity(given.value)  # 13 journeys are 13 trips
        doubt, close = False, set()
        for place, text, amount in self.amounts:
            kind = likeness(given, amount)
            if kind == "equal":
                return place
            finer = given.value.denominator > 1 and rounds_to(given, amount, _written_places(text))
            rough = _ROUGH.match(text) and rounds_to(given, amount)
            if FOR_SCORE[kind] == "same" or rough or (finer and _ASKS_ROUNDING.search(self.lower)):
                close.add(place)
            doubt = doubt or FOR_SCORE[kind] == "doubtful" or (finer and amount.value.denominator > 1)
        if len(close) == 1:
            return close.pop()
        return Blank.UNCLEAR if close or doubt else Quantity(given.value, given.unit or self.unit)

    @cached_property
    def lower(self) -> str:
        return folded(plain(self.question))

    @cached_property
    def ask(self) -> str:
        """The words that say what is wanted: "what does the mug cost?"."""
        sentences = _SENTENCE_END.split(self.lower[: self.lower.rfind("?") + 1 or None].strip())
        last = sentences[-1]
        opening = _ASKS.search(last, max(0, last.find(", how"), last.find(", what")))
        if opening is None or not self.numeric:
            return last
        aim = last[: opening.start()] if last.startswith(("to ", "for ", "with ")) else ""
        return aim + _PREMISES.split(last[opening.start() :], 1)[0]

    @cached_property
    def ask_words(self) -> set[str]:
        words = words_of(
            f"{self.ask} {self.lower.rpartition('?')[2]}" if self.opinion and "?" in self.lower[-120:] else self.ask
        )
        if " did " in self.ask:  # "What did she gain?" is answered by "she gained"
            words |= {word.removesuffix("e") + "ed" for word in words}
        return words | {"more", "most"} if words & {"more", "most"} else words

    @cached_property
    def question_words(self) -> set[str]:
        return words_of(self.lower)

    @cached_property
    def harmless_words(self) -> set[str]:
        """The words that a clause may have and still plainly state an answer."""
        if self.numeric and not self.lettered:
            return self.question_words.union(self.ask_words, cues.NEUTRAL, ("price", "time", "number", "result"))
        names = words_of(" ".join(re.findall(r"\b[A-Z]\w+", self.question)).lower())
        shared = words_of(folded(" ".join(text for texts in self.answers for text in texts)))
        return (self.ask_words | names | shared | cues.NEUTRAL | cues.CHOOSING | {"name", "called"}) - {"not", "no"}

    @cached_property
    def givens(self) -> list[Quantity]:
        return [amount.quantity for amount in find_amounts(respelled(self.lower))]

    @cached_property
    def ask_numbers(self) -> set[Fraction]:
        half = {Fraction(1, 2), Fraction(50)} if "half" in self.ask_words else set()
        return {amount.quantity.value for amount in find_amounts(respelled(self.ask))} | half

    @cached_property
    def counted(self) -> set[str]:
        """The words that follow "how many", unless it names nothing, as in "how many are left"."""
        words = self.ask.partition("how many ")[2].split()
        phrase = takewhile(lambda word: word not in cues.LINKS, words[1:6] if words[:1] == ["of"] else words[:2])
        return words_of(" ".join(phrase))

    @cached_property
    def own_words(self) -> list[set[str]]:
        """For each answer, the words that no other has."""
        words = [words_of(folded(" ".join(texts))) - cues.NEUTRAL - {"not", "and"} for texts in self.answers]
        return [mine.difference(*words[:place], *words[place + 1 :]) for place, mine in enumerate(words)]

    @cached_property
    def phrases(self) -> list[tuple[tuple[str, ...], int]]:
        """The key words of each worded answer with its place, longest first. A wording that two share is left out."""
        numeric = {text for _, text, _ in self.amounts if text.lower() not in _NOTHING}
        places: dict[tuple[str, ...], set[int]] = {}
        for place, texts in enumerate(self.answers):
            for text in texts:
                if text not in numeric and polarity(text) is None and not (len(text) == 1 and text.isalpha()):
                    words = key_words(plain(text).replace("n't", " not"))
                    places.setdefault(words, set()).add(place)
                    if self.lettered:
                        places.setdefault(self._short_name(words, place), set()).add(place)
        found = [(words, min(owners)) for words, owners in places.items() if words and len(owners) == 1]
        return sorted(found, key=lambda phrase: -len(phrase[0]))

    @cached_property
    def poles(self) -> dict[bool, int]:
        """The places of the answers that "yes" and "no" stand for; -1 for one that is not listed."""
        texts = [texts[0].lower() if texts else "" for texts in self.answers]
        signs = [polarity(_REMARK.split(text, 1)[0]) for text in texts]
        if self.lettered and len(texts) == 2 and signs == [None, None] and not _NEGATIVE.search(self.ask):
            words = [words_of(text) - cues.NEUTRAL for text in texts]
            if words[0] ^ words[1] == {"not"} and words[0] & words[1] <= self.ask_words:
                signs = ["not" not in each for each in words]
        if signs.count(True) > 1 or signs.count(False) > 1 or not any(sign is not None for sign in signs):
            return {}
        return {sign: signs.index(sign) if sign in signs else -1 for sign in (True, False)}

    def _short_name(self, words: tuple[str, ...], place: int) -> tuple[str, ...]:
        """The part of an option that tells it from the others: "card company" of "A claim to the card company"."""
        own = [n for n, word in enumerate(words) if word in self.own_words[place]]
        short = words[own[0] : own[-1] + 1] if own else ()
        return () if "not" in words or set(short) <= self.ask_words | cues.CHOOSING else short


def _written_places(text: str) -> int:
    decimals = _DECIMALS.search(text)
    return len(decimals[1]) if decimals else 0


def _amount_of(text: str) -> Quantity | None:
    return Quantity(Fraction(0)) if text.lower() in _NOTHING else stated_amount(text)
