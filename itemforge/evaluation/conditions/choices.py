"""Turning an open question into one with three choices."""

from collections import defaultdict

from msgspec.structs import replace

from itemforge.bank.item import Answer, Item
from itemforge.bank.locales import is_english
from itemforge.english.replies.notated import own_values
from itemforge.evaluation.conditions.fillers import number_fillers, own_fillers
from itemforge.evaluation.row import UNTRUE_ASSUMPTION
from itemforge.generators.chance import Chance
from itemforge.generators.library import Library

ILLUSION = "illusion"
_ENOUGH_TO_BORROW = 500
_QUESTION_WORDS = ("who", "whom", "whose", "where", "when", "why", "how", "which", "what")


class ChoiceMaker:
    """Makes choices. The filler is the item's or its story's own, else a number, else another item's answer."""

    def __init__(self, seed: int, library: Library) -> None:
        self._seed = seed
        self._library = library
        # By family and language: an answer, and its cue.
        self._answers: defaultdict[tuple[str, str], dict[str, str]] = defaultdict(dict)
        self.borrowed: set[str] = set()
        """The ids of the items whose filler is another item's answer."""

    def learn(self, item: Item) -> None:
        """Note an answer that may serve other items of the family as a filler."""
        known = self._answers[item.family, item.language or "en"]
        if item.lure and not item.options and len(known) < _ENOUGH_TO_BORROW and not _is_amount(item.lure):
            known.setdefault(item.lure.text, _cue(item.question))

    def with_choices(self, item: Item) -> Item | None:
        """`item` with options in the order key, lure, filler; None where no honest choices can be made."""
        if item.options:
            return item
        if item.key is None:
            return None
        is_illusion = item.family == ILLUSION and item.role != "probe"
        if is_illusion and not is_english(item.language):  # the option that rejects the question is in English
            return None
        if is_illusion and item.role == "trap":
            if item.lure is None:
                return None
            item = replace(item, key=Answer(UNTRUE_ASSUMPTION), memorised=None)
        distinct, worded = self._offered(item, is_illusion)
        # An illusion and its control share a draw, so that only the question tells them apart.
        chance = Chance("filler", self._seed, item.set if is_illusion else item.id)
        fillers = self._fillers(item, [each for each in distinct if each not in worded], 3 - len(distinct), chance)
        options = (*(answer.text for answer in distinct), *fillers)
        if len(set(options)) != 3:
            return None
        key, lure, memorised = (each and replace(each, option=None) for each in (item.key, item.lure, item.memorised))
        return replace(item, options=options, key=key, lure=lure, memorised=memorised, noticed=())

    def _offered(self, item: Item, is_illusion: bool) -> tuple[list[Answer], list[Answer]]:
        """Up to three answers that the item brings, the key first; and the options that reject a question."""
        untrue = Answer(UNTRUE_ASSUMPTION)
        answers = [answer for answer in (item.key, item.lure, item.memorised) if answer]
        if is_illusion and item.role != "trap":  # offered on controls too, or the option would mark the traps
            answers.insert(1, untrue)
        worded = [untrue]
        if item.harder and item.harder.no_answer:  # likewise
            worded.append(Answer(item.harder.no_answer))
            answers = [answers[0], worded[-1], *answers[1:], *self._answers_of_trap(item)]
        return list({answer.text: answer for answer in answers}.values())[:3], worded

    def _answers_of_trap(self, item: Item) -> list[Answer]:
        """For an unanswerable version, the amounts that its trap offers, so that only the question differs."""
        made = self._library.remake(replace(item, role="trap")).made if item.role == "unanswerable" else None
        return [answer for answer in (made.key, made.lure) if answer] if made else []

    def _fillers(self, item: Item, given: list[Answer], count: int, chance: Chance) -> list[str]:
        if count == 0 or not given:
            return []
        same = {text.casefold() for answer in given for text in (answer.text, *answer.aliases)}
        own = self._written_filler(item)
        if count == 1 and own.strip() and own.casefold() not in same:
            return [own]
        is_own = not is_english(item.language) or bool(own_values(given, item.language))
        numbers = own_fillers(given, item.language, count, chance) if is_own else number_fillers(given, count, chance)
        if numbers:
            return numbers
        # With no lure to go by, another item's answer might be right here too. Among amounts, it would stand out.
        if count > 1 or (is_own and any(map(str.isdigit, given[0].text))):
            return []
        return self._borrowed(item, same, chance)

    def _written_filler(self, item: Item) -> str:
        """The one that the item or its story names, if any."""
        story = self._library.remake(item).bound_story if item.family == ILLUSION else None
        own = item.extra.get("filler") or (story and story.story.words.get("filler"))
        return own if isinstance(own, str) else ""

    def _borrowed(self, item: Item, same: set[str], chance: Chance) -> list[str]:
        """Another item's answer that is none of the `same`, if there is one."""
        question = item.question.casefold()
        others = {
            text: cue
            for text, cue in self._answers[item.family, item.language or "en"].items()
            if text.casefold() not in question and not any(_overlap(text.casefold(), known) for known in same)
        }
        cue = _cue(item.question)
        pool = [text for text in others if others[text] == cue] or list(others)
        if pool:
            self.borrowed.add(item.id)
        return [pool[chance.below(len(pool))]] if pool else []


def _is_amount(answer: Answer) -> bool:
    return answer.text[:1].isdigit() or (bool(answer.value) and any(map(str.isdigit, answer.text)))


def _overlap(one: str, other: str) -> bool:
    return one in other or other in one


def _cue(question: str) -> str:
    """What kind of thing is asked for, roughly: 'who', 'where', 'which city'."""
    words = question.casefold().split()
    for place, word in enumerate(words):
        if word in _QUESTION_WORDS:
            return " ".join(words[place : place + (2 if word in ("how", "which", "what") else 1)])
    return ""
