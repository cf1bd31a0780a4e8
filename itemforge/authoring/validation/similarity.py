"""How alike two texts are, and a search for the alike among many that takes linear time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from itemforge.authoring.validation.minhash import Indices, Sketches

NEAR = 90.0  # the similarity from which two texts are near-duplicates

_EXHAUSTIVE_PAIRS = 250_000  # up to both of these, comparing every pair takes a fraction of a second
_EXHAUSTIVE_CHARACTER_PAIRS = 10**10
_LEAST_OVERLAP = 0.25  # far below what texts at similarity 90 share
_PATIENCE = 12  # after this many misses, a text is compared only with those that overlap it more than any miss did
_BATCH = 20_000

Eligible = Callable[[Indices, Indices], NDArray[np.bool_]]


class Pair(NamedTuple):
    earlier: int
    later: int
    similarity: float


def similarity(one: str, other: str) -> float:
    """From 0 to 100: the share of their characters that both have in the same order, whatever their case."""
    return fuzz.ratio(one.lower(), other.lower())


def nearest(text: str, others: Sequence[str], threshold: float = NEAR) -> tuple[int, float] | None:
    """The index and similarity of the most similar of `others`, if any reaches `threshold`. It compares with all."""
    best = process.extractOne(text, others, scorer=fuzz.ratio, processor=str.lower, score_cutoff=threshold)
    return (best[2], best[1]) if best else None


def similar_pairs(
    texts: Sequence[str],
    threshold: float = NEAR,
    *,
    known: int = 0,
    one_each: bool = False,
    kinds: Indices | None = None,
    eligible: Eligible | None = None,
    accept: Callable[[int, int], bool] | None = None,
) -> Iterator[Pair]:
    """Pairs of `texts` that reach `threshold`, each once and in no special order.

    Every pair given is confirmed. Small inputs are searched exhaustively. In large ones a rare pair is missed (more
    for a threshold under 90), and a text with very many like it is paired with only some of them.

    The first `known` texts are not compared with each other. With `one_each`, a text is the later of one pair at
    most. In a crowd, texts of equal `kinds` meet first. `eligible` rules out pairs before they are compared, many at
    a time, and `accept` afterwards, one by one.
    """
    search = _Search(texts, threshold, known, one_each, eligible, accept)
    new_pairs = (len(texts) - known) * len(texts)
    new_characters, characters = search.lengths[known:].sum(), search.lengths.sum()
    if new_pairs <= _EXHAUSTIVE_PAIRS and int(new_characters) * int(characters) <= _EXHAUSTIVE_CHARACTER_PAIRS:
        return search.exhaustive()
    return search.sketched(np.arange(len(texts)) if kinds is None else np.argsort(kinds, kind="stable"))


class _Search:
    def __init__(
        self,
        texts: Sequence[str],
        threshold: float,
        known: int,
        one_each: bool,
        eligible: Eligible | None,
        accept: Callable[[int, int], bool] | None,
    ) -> None:
        self.lengths = np.fromiter(map(len, texts), np.int64, len(texts))
        self._texts, self._threshold, self._one_each = texts, threshold, one_each
        self._eligible, self._accept = eligible, accept
        self._wanted = np.arange(len(texts)) >= known  # whether a text still looks for an earlier one

    def exhaustive(self) -> Iterator[Pair]:
        new = np.flatnonzero(self._wanted)
        rows, earlier = np.nonzero(np.arange(len(self._texts)) < new[:, None])
        pairs = self._compared(*self._possible(earlier, new[rows]))
        return self._accepted(sorted(pairs, key=lambda pair: -pair.similarity))

    def sketched(self, order: Indices) -> Iterator[Pair]:
        count = len(self._texts)
        sketches = Sketches(self._texts)
        misses, best_miss = np.zeros(count, np.int64), np.zeros(count, np.float32)
        seen = np.array([count * count])  # sorted codes of the pairs compared, and one above them all
        for band in sketches.candidates(order):
            earlier, later = self._possible(*band)
            overlap = sketches.overlap(earlier, later)
            promising = overlap > np.where(misses[later] < _PATIENCE, _LEAST_OVERLAP, best_miss[later])
            codes, overlap = (later * count + earlier)[promising], overlap[promising]
            rising = np.argsort(codes)
            codes, overlap = codes[rising], overlap[rising]
            places = np.searchsorted(seen, codes)
            fresh = seen[places] != codes
            codes, overlap = codes[fresh], overlap[fresh]
            seen = np.insert(seen, places[fresh], codes)
            later, earlier = np.divmod(codes, count)
            hits = []
            for pair in self._accepted(self._compared(earlier, later)):
                hits.append(pair.later * count + pair.earlier)
                yield pair
            missed = np.ones(len(codes), np.bool_)
            missed[np.searchsorted(codes, hits)] = False
            np.add.at(misses, later[missed], 1)
            np.maximum.at(best_miss, later[missed], overlap[missed])

    def _possible(self, earlier: Indices, later: Indices) -> tuple[Indices, Indices]:
        one, other = self.lengths.take(earlier), self.lengths.take(later)
        keep = self._wanted.take(later) & (200 * np.minimum(one, other) >= self._threshold * (one + other))
        earlier, later = earlier.compress(keep), later.compress(keep)  # several times as fast as a mask
        if self._eligible:
            keep = self._eligible(earlier, later)
            return earlier.compress(keep), later.compress(keep)
        return earlier, later

    def _compared(self, earlier: Indices, later: Indices) -> Iterator[Pair]:
        for start in range(0, len(earlier), _BATCH):
            sides = earlier[start : start + _BATCH].tolist(), later[start : start + _BATCH].tolist()
            one, other = ([self._texts[index].lower() for index in side] for side in sides)
            # rapidfuzz rounds its cutoff, and can drop a pair that is exactly at it.
            cutoff = max(self._threshold - 0.01, 0)
            scores = process.cpdist(one, other, scorer=fuzz.ratio, score_cutoff=cutoff, dtype=np.float64)
            for index in np.flatnonzero(scores >= self._threshold - 1e-9).tolist():
                yield Pair(sides[0][index], sides[1][index], float(scores[index]))

    def _accepted(self, pairs: Iterable[Pair]) -> Iterator[Pair]:
        for pair in pairs:
            if self._wanted[pair.later] and (self._accept is None or self._accept(pair.earlier, pair.later)):
                self._wanted[pair.later] = not self._one_each
                yield pair
