"""Which items of a bank are light edits of others."""

import re
from collections.abc import Iterator, Sequence
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from itemforge.authoring.validation.bank import Bank, Entry
from itemforge.authoring.validation.minhash import Indices
from itemforge.authoring.validation.similarity import similar_pairs, similarity
from itemforge.bank.item import REPEATABLE_ROLES
from itemforge.english.numbers import answer_from_text, numerals
from itemforge.english.sameness import compare, polarity

_REWORDED = 80  # the similarity from which two long keys may be one, lightly edited
_LONG_KEY = 20  # characters
_QUANTIFIED = re.compile(r"(?:^|[.:,\n] ?|\b(?:that|and|if|so|then) )((?:all|some|no|none|every) [^.,;:?\n]{1,200})")


def near_copies(bank: Bank) -> Iterator[tuple[Entry, Entry, float]]:
    """Each item that is nearly the same as another, with that other and their similarity."""
    seen: set[bytes] = set()
    others = _distinct(bank.against, seen)
    # Generated items go first, so that an edit is reported and not its source.
    entries = others + sorted(_distinct(bank.entries, seen), key=lambda entry: not entry.as_made)
    as_made = np.array([entry.as_made for entry in entries], np.bool_)
    known = int(as_made.sum()) if as_made[: len(others)].all() else len(others)
    numbers = [" ".join(numerals(entry.question) or numerals(entry.text)) for entry in entries]
    kinds = np.array([crc32(text.encode()) for text in numbers], np.int64)
    counts = np.array([len(text.split()) for text in numbers], np.int64)

    def eligible(one: Indices, other: Indices) -> NDArray[np.bool_]:
        renumbered = (counts[one] == counts[other]) & (kinds[one] != kinds[other])
        return np.asarray(~(renumbered | (as_made[one] & as_made[other])))

    def accept(one: int, other: int) -> bool:
        same_set = entries[one].set == entries[other].set and entries[one].role != entries[other].role
        if same_set or not _keeps_numbers(numbers[one], numbers[other]):
            return False
        return not (_keys_differ(entries[one], entries[other]) or _claims_differ(entries[one], entries[other]))

    texts = [entry.text for entry in entries]
    for pair in similar_pairs(texts, known=known, one_each=True, kinds=kinds, eligible=eligible, accept=accept):
        yield entries[pair.later], entries[pair.earlier], pair.similarity


def _distinct(entries: Sequence[Entry], seen: set[bytes]) -> list[Entry]:
    """Without exact repeats, which have their own rule, and without the roles that may repeat."""
    kept = []
    for entry in entries:
        if entry.role not in REPEATABLE_ROLES and entry.fingerprint not in seen:
            seen.add(entry.fingerprint)
            kept.append(entry)
    return kept


def _keys_differ(one: Entry, other: Entry) -> bool:
    if not one.key or not other.key or one.key == other.key:
        return False
    if None not in (verdicts := (polarity(one.key), polarity(other.key))):
        return verdicts[0] != verdicts[1]
    is_rival = one.key in other.text.split("\n")[1:] or numerals(one.key) != numerals(other.key)
    if len(one.key) >= _LONG_KEY and not is_rival and similarity(one.key, other.key) >= _REWORDED:
        return False
    return compare(answer_from_text(one.key), answer_from_text(other.key)) == "different"


def _claims_differ(one: Entry, other: Entry) -> bool:
    """Whether they are two syllogisms. One word, or the order of two, then makes another argument."""
    first, second = (_QUANTIFIED.findall(entry.question.lower()) for entry in (one, other))
    return len(first) > 1 and len(second) > 1 and first != second


def _keeps_numbers(one: str, other: str) -> bool:
    """Whether no number was changed. An edit may drop or add one, as it may any word."""
    fewer, more = sorted((one.split(), other.split()), key=len)
    remaining = iter(more)
    return all(number in remaining for number in fewer)
