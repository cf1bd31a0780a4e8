"""A generated item's text against its story and parameters."""

import re
from collections import Counter, deque
from collections.abc import Iterator

from itemforge.authoring.proof import Proof
from itemforge.authoring.validation.findings import Problem
from itemforge.authoring.validation.rule import rule
from itemforge.bank.item import Item
from itemforge.english.numbers import NUMBER_WORDS, find_quantities
from itemforge.files.printable import excerpt
from itemforge.generators.bound_story import Rendering

_AMOUNT_WORDS = "doubles triples quadruples halves twice half third quarter fifth sixth seventh eighth ninth tenth"
_AMOUNT = re.compile(
    rf"(\d+(?:[.,]\d+)*(?:st|nd|rd|th)?|\b(?:an? )?(?:{'|'.join([*_AMOUNT_WORDS.split(), *NUMBER_WORDS])})\b)",
    re.IGNORECASE,
)
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_DETACH = "For a deliberate change, remove the item's `params` and `wording`."


@rule("error", "text")
def changed_number(proof: Proof) -> Iterator[Problem]:
    """A number in the question or its options differs from the item's parameters.

    The key was derived from the parameters, so it answers another question. Rewording that keeps the numbers is no
    error, but the story then no longer proves the key.

    Bad:
        {"family": "crt3", "role": "arithmetic", "question": "What is 12 - 1?", "story": "crt3/moss-and-roof",
         "wording": "plain", "params": {"steps": "10", "period": "1", "factor": "2", "back": "1"}}
    Good:
        {"family": "crt3", "role": "arithmetic", "question": "What is 10 - 1?", "story": "crt3/moss-and-roof",
         "wording": "plain", "params": {"steps": "10", "period": "1", "factor": "2", "back": "1"}}
    """
    item, made = proof.item, proof.made
    if made is None or proof.as_made:
        return
    for text, original in _edits(item, made):
        if change := _swapped(text, original) or _lost_or_added(text, original) or _recounted(text, original):
            message, position = change
            yield Problem(message, f"Restore the number. {_DETACH}", text[max(0, position - 40) :])


@rule("warning", "text")
def changed_wording(proof: Proof) -> Iterator[Problem]:
    """A generated item's words were changed.

    One word can change the answer: "less" for "more", a "not", another unit. An edit made in `review adjudicate` is
    on record, and is not reported.

    Bad:
        {"family": "crt3", "role": "arithmetic", "question": "What is 10 + 1?", "story": "crt3/moss-and-roof",
         "wording": "plain", "params": {"steps": "10", "period": "1", "factor": "2", "back": "1"}}
    Good:
        {"family": "crt3", "role": "arithmetic", "question": "What is 10 - 1?", "story": "crt3/moss-and-roof",
         "wording": "plain", "params": {"steps": "10", "period": "1", "factor": "2", "back": "1"}}
    """
    item, made = proof.item, proof.made
    if made is None or proof.as_made or (item.origin and item.origin.edited_by):
        return
    if all(new == old or _swapped(new, old) for new, old in _edits(item, made)) and any(changed_number.check(proof)):
        return  # only numbers differ, which is an error of its own
    text, original = next((pair for pair in _edits(item, made) if pair[0] != pair[1]), ("", ""))
    new, old = _differing_words(text, original)
    change = f"has {new!r} for {old!r}" if new and old else f"adds {new!r}" if new else f"lacks {old!r}"
    yield Problem(
        f"Beside its story's words, the item {change if new or old else 'is spaced or ordered differently'}.",
        f"Restore the words, or check the key yourself. {_DETACH}",
    )


@rule("warning", "text")
def unknown_story(proof: Proof) -> Iterator[Problem]:
    """The item has parameters, but no story at hand could have made it from them.

    The story is missing from stories/, or its wordings or ranges have changed, or the parameters were edited.

    Bad:
        {"family": "crt3", "story": "crt3/no-such-story", "wording": "plain", "params": {"steps": "10"}}
    Good:
        {"family": "crt3", "story": "a name of your own"}
    """
    item = proof.item
    if proof.why_no_story and not proof.is_replaced:
        yield Problem(f"Its family does not load. {proof.why_no_story.splitlines()[0]}", "Mend the family's file.")
    elif proof.made is None and not proof.is_replaced and (item.wording or (item.params and proof.bound_story)):
        cause = "does not allow its wording, role or parameters" if proof.bound_story else "is not at hand"
        yield Problem(
            f"The story {item.story!r} {cause}, so the item cannot be derived again from it.",
            f"Restore the parameters, or put the story's file under stories/. {_DETACH}",
        )


def _edits(item: Item, made: Rendering) -> list[tuple[str, str]]:
    """The question, and the options that differ, each beside what the story gives."""
    new, old = set(item.options) - set(made.options), set(made.options) - set(item.options)
    return [(item.question, made.question), ("\n".join(sorted(new)), "\n".join(sorted(old)))]


def _differing_words(text: str, original: str) -> tuple[str, str]:
    """What is left of each without the words that both start and end with."""
    new, old = deque(text.split()), deque(original.split())
    while new and old and new[0] == old[0]:
        del new[0], old[0]
    while new and old and new[-1] == old[-1]:
        del new[-1], old[-1]
    return excerpt(" ".join(new), 50), excerpt(" ".join(old), 50)


def _swapped(text: str, original: str) -> tuple[str, int] | None:
    """The first amount that differs, where nothing but amounts do."""
    new, old = _AMOUNT.split(text), _AMOUNT.split(original)
    if new[::2] == old[::2]:
        for index in range(1, len(new), 2):
            if new[index].casefold() != old[index].casefold() and not _same_value(new[index], old[index]):
                position = sum(map(len, new[:index]))
                return f"The text says {new[index]} where its parameters give {old[index]}.", position
    return None


def _same_value(one: str, other: str) -> bool:
    values = [[mention.quantity.value for mention in find_quantities(text)] for text in (one, other)]
    return bool(values[0]) and values[0] == values[1]


def _lost_or_added(text: str, original: str) -> tuple[str, int] | None:
    """In a reworded text, a number in digits that only one of the two has."""
    for source, other, message in (
        (text, original, "The text has {}, which its parameters do not give."),
        (original, text, "The text lacks {}, which its parameters give."),
    ):
        values = {mention.quantity.value for mention in find_quantities(other)}
        for start, end, quantity in find_quantities(source):
            if quantity.value not in values and any(map(str.isdigit, source[start:end])):
                return message.replace("{}", source[start:end]), start if source is text else 0
    return None


def _recounted(text: str, original: str) -> tuple[str, int] | None:
    """In a reworded text, one number changed into another that the text also has."""
    new, old = (Counter(_DIGITS.findall(either)) for either in (text, original))
    if new.total() == old.total() and new != old and new.keys() == old.keys():
        return f"The text has {next(iter(new - old))} where its parameters give {next(iter(old - new))}.", 0
    return None
