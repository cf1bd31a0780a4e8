"""The near-duplicate search against all-pairs rapidfuzz, and its memory on large banks.

python -m benchmarks.near_duplicates --data DIR [-n 10000] [--large 100000]

The texts are spliced from the sentences of DIR/formats/gsm8k-300.jsonl, svamp.json and aqua-dev.json, and a tenth
are edited copies of others, from one typo to just past the threshold.
"""

import argparse
import json
import random
import re
import string
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from rapidfuzz import fuzz, process

from benchmarks._timing import ITEMFORGE, measure
from itemforge.authoring.validation.similarity import NEAR, similar_pairs
from itemforge.bank.item import Answer, Item
from itemforge.files.writing import write_jsonl


def published_sentences(data: Path) -> list[list[str]]:
    formats = data / "formats"
    texts = [f"{row['Body']} {row['Question']}" for row in json.loads((formats / "svamp.json").read_bytes())]
    for name in ("gsm8k-300.jsonl", "aqua-dev.json"):
        texts += [json.loads(line)["question"] for line in (formats / name).read_bytes().splitlines()]
    sentences = {sentence for text in texts for sentence in re.split(r"(?<=[.?]) +", text)}
    return [words for sentence in sorted(sentences) if len(words := sentence.split()) > 3]


def free_texts(sentences: list[list[str]], n: int, chance: random.Random) -> list[str]:
    def sentence() -> str:
        start, end = chance.sample(sentences, 2)
        return " ".join(start[: len(start) // 2] + end[len(end) // 2 :])

    texts = [" ".join(sentence() for _ in range(chance.randint(1, 4))) for _ in range(n - n // 10)]
    texts += [edited(chance.choice(texts), sentences, chance) for _ in range(n // 10)]
    chance.shuffle(texts)
    return texts


def edited(text: str, sentences: list[list[str]], chance: random.Random) -> str:
    """With whole words, or scattered letters, dropped, added and replaced. The letters are the hard case."""
    by_word = chance.random() < 0.5
    parts = text.split() if by_word else list(text)
    for _ in range(chance.randint(1, max(1, len(parts) // 7))):
        new = chance.choice(chance.choice(sentences) if by_word else string.ascii_lowercase)
        place = chance.randrange(len(parts))
        parts[place : place + 1] = chance.choice([[], [new], [new, parts[place]]])
    return (" " if by_word else "").join(parts)


def templated_texts(sentences: list[list[str]], n: int, chance: random.Random) -> list[str]:
    """One frame with other words and, in half of them, other numbers: nearly every pair is close to the threshold."""
    words = sorted({word for sentence in sentences for word in sentence if word.isalpha() and len(word) > 4})[::20]
    texts: set[str] = set()
    while len(texts) < n:
        name, one, other = chance.sample(words, 3)
        total = chance.randint(20, 900) if len(texts) % 2 else "a lot"
        texts.add(f"At the {name} market, a {one} and a {other} weigh {total} in all. Which is heavier, the {one}?")
    return sorted(texts)


def all_pairs(texts: list[str]) -> set[tuple[int, int]]:
    lowered = [text.lower() for text in texts]
    # Given one list twice, cdist compares each pair once.
    scores = process.cdist(lowered, lowered, scorer=fuzz.ratio, score_cutoff=NEAR, dtype=np.uint8)
    return {(one, other) for one, other in np.argwhere(scores).tolist() if one < other}


def compare(texts: list[str]) -> None:
    start = time.process_time()
    truth = all_pairs(texts)
    baseline = time.process_time() - start
    times = []
    for _ in range(7):
        start = time.process_time()
        found = {(pair.earlier, pair.later) for pair in similar_pairs(texts)}
        times.append(time.process_time() - start)
    seconds = sorted(times)[3]
    print(f"{len(texts):,} free texts of {sum(map(len, texts)) // len(texts)} characters on average, on one core")
    print(f"  all pairs: {baseline:.2f} s; search: {seconds:.3f} s; {baseline / seconds:.0f} times as fast")
    print(f"  found {len(found & truth):,} of {len(truth):,} pairs ({len(found & truth) / len(truth):.2%})")


def validate(label: str, texts: Iterable[str]) -> None:
    items = (
        Item(format=1, id=str(n), family="imported", role="trap", set=str(n), question=text, key=Answer("?"))
        for n, text in enumerate(texts)
    )
    with tempfile.TemporaryDirectory() as folder:
        count = write_jsonl(bank := Path(folder) / "bank.jsonl", items)
        cost = measure([*ITEMFORGE, "validate", bank, "--select", "near-duplicate", "--format", "json"])
    print(f"validate --select near-duplicate, {count:,} {label}: {cost.seconds:.1f} s, {cost.peak_mb:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("-n", type=int, default=10_000)
    parser.add_argument("--large", type=int, default=100_000, help="0 leaves these runs out")
    arguments = parser.parse_args()
    sentences = published_sentences(arguments.data)
    if arguments.large:  # first, while this process is small: a child's peak memory starts from its parent's
        validate("free texts", free_texts(sentences, arguments.large, random.Random(1)))
        validate("templated texts", templated_texts(sentences, arguments.large, random.Random(2)))
    compare(free_texts(sentences, arguments.n, random.Random(0)))


if __name__ == "__main__":
    main()
