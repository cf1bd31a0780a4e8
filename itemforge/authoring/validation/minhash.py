"""Picking the few pairs of texts that are worth comparing, by one-permutation MinHash over runs of four characters."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]

_BIN_BITS = 7
_BINS = 1 << _BIN_BITS
# Texts at similarity 90 share at least about 40% of their runs. They agree on a band's three bins with a chance of
# 0.4³ or more, and so all but surely in one band of these.
_BANDS = 96
_ROWS = 3
_CROWD = 32  # in a larger bucket, a text meets only its neighbours, which keeps templated banks linear
_NEIGHBOURS = 2
_CHUNK_CHARS = 1 << 16  # keeps the working arrays in the processor's cache
_CHUNK_PAIRS = 1 << 13
_PAIRS_AT_ONCE = 1 << 18  # bounds memory
_EMPTY = np.uint32(0xFFFFFFFF)


class Sketches:
    """A few hundred bytes a text, from which the overlap of any two can be estimated."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._bins = np.empty((_BINS, len(texts)), np.uint8)
        start = size = 0
        for end, text in enumerate(texts, 1):
            size += len(text) + _BINS
            if size >= _CHUNK_CHARS or end == len(texts):
                self._bins[:, start:end] = _minima(texts[start:end]).T
                start, size = end, 0
        self._bytes = np.ascontiguousarray(self._bins.T)

    def overlap(self, one: Indices, other: Indices) -> NDArray[np.float32]:
        """For each pair, about what share of their runs both have."""
        shared = np.empty(len(one), np.float32)
        for start in range(0, len(one), _CHUNK_PAIRS):
            part = slice(start, start + _CHUNK_PAIRS)
            same = self._bytes.take(one[part], axis=0) == self._bytes.take(other[part], axis=0)
            shared[part] = np.einsum("ij->i", same.view(np.uint8))
        return shared / np.float32(_BINS)

    def candidates(self, order: Indices) -> Iterator[tuple[Indices, Indices]]:
        """Band by band, the pairs (earlier, later) that agree. `order` decides who are neighbours in a crowd."""
        place_of = np.argsort(order).astype(np.uint64)
        for band in range(_BANDS):
            key = np.zeros(len(order), np.uint32)
            for row in _rows(band):
                key <<= np.uint32(8)
                key |= self._bins[row]
            packed = np.sort(key.astype(np.uint64) << np.uint64(32) | place_of)
            members = order.take(packed.astype(np.uint32))
            for first, second in _meetings(packed >> np.uint64(32)):
                one, other = members.take(first), members.take(second)
                yield np.minimum(one, other), np.maximum(one, other)


def _meetings(buckets: NDArray[np.uint64]) -> Iterator[tuple[Indices, Indices]]:
    """Pairs of places in the sorted `buckets` that hold the same value, a bounded number at a time."""
    places = np.flatnonzero(buckets[1:] == buckets[:-1]) + 1  # all but the first of each bucket
    starts = np.flatnonzero(np.diff(places, prepend=-1) != 1)
    sizes = np.diff(starts, append=len(places))
    ahead = np.arange(1, len(places) + 1) - np.repeat(starts, sizes)
    meets = np.minimum(ahead, np.repeat(np.where(sizes >= _CROWD, _NEIGHBOURS, _CROWD), sizes))
    cuts = np.searchsorted(np.cumsum(meets), np.arange(_PAIRS_AT_ONCE, meets.sum(), _PAIRS_AT_ONCE))
    for some, counts in zip(np.split(places, cuts), np.split(meets, cuts), strict=True):
        second = np.repeat(some, counts)
        yield second - 1 - (np.arange(len(second)) - np.repeat(np.cumsum(counts) - counts, counts)), second


def _rows(band: int) -> list[int]:
    """A band's bins. They come from a hash, so that findings are the same with every release of numpy."""
    return list(dict.fromkeys(byte % _BINS for byte in blake2b(bytes([band])).digest()))[:_ROWS]


def _minima(texts: Sequence[str]) -> NDArray[np.uint8]:
    """For each text and bin, a byte of the least hash among the text's runs that fall into the bin."""
    padded = [f"  {text.lower()}  " for text in texts]
    joined = ("".join(padded) + "   ").encode("utf-32-le", "surrogatepass")
    characters = np.frombuffer(joined, np.uint32).astype(np.uint8)  # a character's low byte tells enough apart
    hashes = np.ndarray(len(characters) - 3, "<u4", characters, strides=(1,)) * np.uint32(0x85EBCA6B)
    hashes ^= hashes >> np.uint32(15)
    hashes *= np.uint32(0xC2B2AE35)
    lengths = np.fromiter(map(len, padded), np.int64, len(padded))
    slots = np.repeat(np.arange(len(texts)) * _BINS, lengths) + (hashes >> np.uint32(32 - _BIN_BITS))
    hashes[(np.cumsum(lengths)[:, None] - np.arange(1, 4)).ravel()] = _EMPTY  # runs that reach into the next text
    least = np.full(len(texts) * _BINS, _EMPTY)
    np.minimum.at(least, slots, hashes)
    return _filled(least.reshape(-1, _BINS))


def _filled(least: NDArray[np.uint32]) -> NDArray[np.uint8]:
    """Each empty bin takes the value of the next that is not, going round. Hashes rise with their bins."""
    following = np.minimum.accumulate(least[:, ::-1], axis=1)[:, ::-1]
    return (np.where(following == _EMPTY, following[:, :1], following) >> np.uint32(4)).astype(np.uint8)
