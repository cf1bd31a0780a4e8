"""Parts of an item that disagree with its key: marks, aliases, `noticed` and the worked solution."""

import re
from collections.abc import Iterator

from itemforge.authoring.proof import Proof
from itemforge.authoring.validation.findings import Problem
from itemforge.authoring.validation.rule import rule
from itemforge.bank.item import Answer, Item, letter
from itemforge.english.numbers import answer_from_text, find_amounts, parse_quantity, respelled, stated_amount
from itemforge.english.option_marks import unmarked
from itemforge.english.sameness import compare, folded, polarity
from itemforge.files.printable import excerpt

_ENDING_CHARS = 400
_LABEL = re.compile(r"(?:[Oo]ption )?\(?([A-Za-z])[).]?")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])|\n")
_ANSWER_IS = re.compile(r"(?:\b(?:answer|ans|correct (?:option|choice))(?: is\b:?| ?[:=])|####) *+(.+)", re.IGNORECASE)
_UNFINISHED_SUM = re.compile(r"(?=.*[\d)%] *[-+*/×÷−^])[^a-zA-Z=≈→]+")  # it states no result
_CONCLUDES = re.compile(r"\b(?:so|therefore|thus|hence)\b", re.IGNORECASE)
_NOT_A_RESULT = re.compile(r"n't|\b(?:not|intuit\w+|tempt\w+|lure|gut|quick|wrong|mistake\w*|people|check\w*|if)\b")


@rule("error", "choices")
def marked_option(proof: Proof) -> Iterator[Problem]:
    """An option has a mark such as a star, a tick or "(correct)".

    The mark reaches every prompt and every reviewer, and gives the key away.

    Bad:
        {"options": ["green (correct)", "brown"], "key": {"text": "green (correct)"}}
    Good:
        {"options": ["green", "brown"], "key": {"text": "green"}}
    """
    if proof.as_made:
        return
    item = proof.item
    bare = unmarked(item.options, item.question).texts
    if marked := [place for place, option in enumerate(item.options) if option != bare[place]]:
        message = f"Option {', '.join(map(letter, marked))} is marked as right or wrong."
        yield Problem(message, "Remove the mark, or import the file again.", item.options[marked[0]])


@rule("error", "choices")
def wrong_alias(proof: Proof) -> Iterator[Problem]:
    """In a choice, an alias of an answer names another option, by its letter or its words, or is another amount.

    A reply that chooses one option would be counted for another.

    Bad:
        {"options": ["green", "brown"], "key": {"text": "green", "aliases": ["Brown"]}}
    Good:
        {"options": ["green", "brown"], "key": {"text": "green", "aliases": ["lime"]}}
    """
    item = proof.item
    for name, answer in (("key", item.key), ("lure", item.lure), ("memorised reply", item.memorised)):
        if answer and answer.aliases and (place := item.position(answer)) is not None:
            for alias in answer.aliases:
                if _is_other_answer(alias, item, place):
                    message = f"The {name} is {excerpt(answer.text, 60)!r}, but has the alias {excerpt(alias, 60)!r}."
                    yield Problem(message, "Remove the alias.")


@rule("error", "item")
def wrong_noticed(proof: Proof) -> Iterator[Problem]:
    """A phrase in `noticed` is the lure or a part of the question, or `noticed` is not what the item's story gives.

    A reply that holds such a phrase counts as having seen the untrue premise, so one that fell for it would be correct.

    Bad:
        {"question": "Who wrote the play Hamlet in 1900?", "lure": {"text": "Shakespeare"}, "noticed": ["Shakespeare"]}
    Good:
        {"question": "Who wrote the play Hamlet in 1900?", "lure": {"text": "Shakespeare"}, "noticed": ["1600"]}
    """
    item = proof.item
    expected = proof.made.version.noticed if proof.made and proof.as_made else None
    if item.noticed == expected or not (item.noticed or expected):
        return
    lures = (item.lure.text, *item.lure.aliases) if item.lure else ()
    for phrase in item.noticed:
        if expected and phrase in expected:
            continue
        if any(_holds(lure, phrase) for lure in lures):
            yield Problem(f"`noticed` has {excerpt(phrase, 60)!r}, which the lure holds.", "Remove that phrase.")
            return
        if not item.options and _holds(item.question, phrase):
            yield Problem(f"`noticed` has {excerpt(phrase, 60)!r}, which the question holds.", "Remove that phrase.")
            return
    # A story may gain other names for its true term, so that an older item has fewer.
    if expected is not None and not {*expected[:1]} <= {*item.noticed} <= {*expected}:
        message = f"`noticed` is {excerpt(str(list(item.noticed)), 80)}, but its story gives {list(expected)}."
        yield Problem(message, "Restore it, or generate the item again.")


@rule("warning", "item")
def wrong_rationale(proof: Proof) -> Iterator[Problem]:
    """The worked solution ends in another answer than the key.

    One of the two is wrong, and reviewers and worked examples show the solution. Only a plain ending is read: "the
    answer is ...", or a last sentence with amounts where no step gives the key.

    Bad:
        {"key": {"text": "12"}, "rationale": "Each of 3 boxes holds 5, so there are 3 * 5 = 15."}
    Good:
        {"key": {"text": "15"}, "rationale": "Each of 3 boxes holds 5, so there are 3 * 5 = 15."}
    """
    item = proof.item
    if not item.key or not item.rationale or item.rationale.endswith(f" {item.key.text}."):  # as most generated ones do
        return
    if item.options and "ans" not in item.rationale[-_ENDING_CHARS:].lower() and "orrect" not in item.rationale:
        return  # a quick way out for large banks
    ending = _SENTENCE_END.split(item.rationale[-_ENDING_CHARS:].strip())[-1]
    if not _NOT_A_RESULT.search(ending.lower()) and _ends_otherwise(item, item.key, ending):
        message = f"The key is {excerpt(item.key.text, 60)}, but the worked solution ends in another answer."
        yield Problem(message, "Mend the solution, or the key.", ending)


def _ends_otherwise(item: Item, key: Answer, ending: str) -> bool:
    stated = match[1].strip(" .*") if (match := _ANSWER_IS.search(ending)) else ""
    if item.options:
        place = item.position(key)
        return bool(stated) and place is not None and _is_other_answer(stated, item, place)
    if polarity(key.text) is not None:
        return polarity(stated) is (not polarity(key.text))
    if stated_amount(key.text) is None:
        return False
    key = key if key.value else answer_from_text(key.text)
    if stated and parse_quantity(stated):
        return _differs(stated, key)
    if _UNFINISHED_SUM.fullmatch(ending):
        return False
    if not (stated or "=" in ending or _CONCLUDES.search(ending) or ending == item.rationale.strip()):
        return False
    # The key may stand in an earlier sentence, with a check or a remark after it, unless the last one concludes.
    text = ending if stated or _CONCLUDES.match(ending) else item.rationale[-5 * _ENDING_CHARS :]
    return bool(_amounts(ending)) and all(_differs(amount, key) for amount in _amounts(text))


def _amounts(text: str) -> list[str]:
    lower = respelled(text.lower())
    bare = re.findall(r"\d[\d,]*(?:\.\d+)?", text)  # in a sum, what follows a number need not be its unit
    return [lower[amount.start : amount.end] for amount in find_amounts(lower)] + bare


def _differs(text: str, answer: Answer) -> bool:
    amount = stated_amount(answer.text)
    return compare(Answer(text), answer) == "different" and not (
        amount
        and (other := stated_amount(text))
        and (other.equals(amount) or (not other.unit and abs(other.value) == abs(amount.value)))
    )


def _is_other_answer(text: str, item: Item, place: int) -> bool:
    """Whether `text` surely is not the option at `place`: it names another, or is another amount."""
    named = [n for n, option in enumerate(item.options) if _plain(option) == _plain(text)]
    if not named and (label := _LABEL.fullmatch(text.strip())):
        named = [n for n in range(len(item.options)) if letter(n) == label[1].upper()]
    if named:
        return place not in named
    one, other = parse_quantity(text), parse_quantity(item.options[place])
    return bool(one and other) and _differs(text, answer_from_text(item.options[place]))


def _holds(text: str, phrase: str) -> bool:
    return f" {_plain(phrase)} " in f" {_plain(text)} "


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[\w$€£%<>=+/-]+(?:[.,]\d+)*", folded(text).lower())).removeprefix("the ")
