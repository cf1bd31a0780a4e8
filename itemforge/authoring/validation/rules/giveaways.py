"""Keys that can be picked out without reading the question."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from itemforge.authoring.proof import Proof
from itemforge.authoring.validation.findings import Problem
from itemforge.authoring.validation.rule import rule
from itemforge.bank.item import Item

_TIMES_AS_LONG = 2
_CHARACTERS_LONGER = 20  # so that "Mississippi" beside "Nile" is no finding

_HEDGE = re.compile(
    r"\b(?:(?-i:may)|might|maybe|perhaps|possibly|probably|sometimes|usually|generally|typically|tends? to"
    r"|not (?:necessarily|always)|in (?:some|most) cases|(?:it|that) depends|depending on)\b",
    re.IGNORECASE,
)
_REASON = re.compile(
    r"\b(?:because|since(?! \d)|therefore|hence|given that|which means)\b|, (?:as(?! well| if)|so|due to|owing to)\b",
    re.IGNORECASE,
)


@rule("warning", "choices")
def giveaway_length(proof: Proof) -> Iterator[Problem]:
    """The key is at least twice as long as every other option, and 20 characters longer.

    Writers take more care over the right answer, and test takers know it.

    Bad:
        {"options": ["Stop", "Go on", "Weigh the costs still to come against the return"],
         "key": {"text": "Weigh the costs still to come against the return"}}
    Good:
        {"options": ["Stop", "Go on", "Wait a year"], "key": {"text": "Wait a year"}}
    """
    item = proof.item
    if item.key is None or (length := len(item.key.text)) <= _CHARACTERS_LONGER or len(item.options) < 2:
        return
    next_longest = sorted(map(len, item.options))[-2]
    if (
        length >= max(_TIMES_AS_LONG * next_longest, next_longest + _CHARACTERS_LONGER)
        and item.key.text in item.options
    ):
        yield Problem(
            f"The key has {length} characters, and no other option has more than {next_longest}.",
            "Shorten the key, or write the other options as fully.",
            item.key.text,
        )


@rule("warning", "choices")
def giveaway_hedge(proof: Proof) -> Iterator[Problem]:
    """The key is the only option that hedges, with words such as "may" or "not necessarily".

    A cautious claim is more often true than a flat one, so it can be chosen unread.

    Bad:
        {"options": ["It will rain", "It might stay dry"], "key": {"text": "It might stay dry"}}
    Good:
        {"options": ["It will rain", "It will stay dry"], "key": {"text": "It will stay dry"}}
    """
    if words := _only_in_key(proof.item, _hedge):
        yield Problem(f"Only the key hedges ({words!r}).", "Hedge every option alike, or none.", _key_text(proof))


@rule("warning", "choices")
def giveaway_reason(proof: Proof) -> Iterator[Problem]:
    """The key is the only option that gives a reason.

    The option then teaches the answer, and the item tests reading instead of reasoning.

    Bad:
        {"options": ["Heads is likelier", "Even, because tosses are independent"],
         "key": {"text": "Even, because tosses are independent"}}
    Good:
        {"options": ["Heads is likelier", "The chances are even"], "key": {"text": "The chances are even"}}
    """
    if words := _only_in_key(proof.item, _reason):
        yield Problem(f"Only the key gives a reason ({words!r}).", "Move the reason to `rationale`.", _key_text(proof))


def _key_text(proof: Proof) -> str:
    return proof.item.key.text if proof.item.key else ""


def _only_in_key(item: Item, find: Callable[[str], str]) -> str:
    if item.key is None or not (words := find(item.key.text)) or item.key.text not in item.options:
        return ""
    return words if len(item.options) > 1 and sum(bool(find(option)) for option in item.options) == 1 else ""


def _finder(pattern: re.Pattern[str]) -> Callable[[str], str]:
    @lru_cache(maxsize=4_096)  # generated banks use the same options again and again
    def find(option: str) -> str:
        match = pattern.search(option)
        return match[0].strip(", ") if match else ""

    return find


_hedge, _reason = _finder(_HEDGE), _finder(_REASON)
