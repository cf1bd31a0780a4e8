"""Which items of a bank are light edits of others."""

from collections.abc import Iterator, Sequence
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from itemforge.authoring.validation.bank import Bank, Entry
from itemforge.authoring.validation.minhash import Indices
from itemforge.authoring.validation.similarity import similar_pairs
from itemforge.bank.item import REPEATABLE_ROLES
from itemforge.english.numbers import numerals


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
        return not same_set and _keeps_numbers(numbers[one], numbers[other])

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


def _keeps_numbers(one: str, other: str) -> bool:
    """Whether no number was changed. An edit may drop or add one, as it may any word."""
    fewer, more = sorted((one.split(), other.split()), key=len)
    remaining = iter(more)
    return all(number in remaining for number in fewer)
