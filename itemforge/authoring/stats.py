"""What a bank holds, and what guessing without reading would score on it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice

from msgspec import Struct

from itemforge.bank.item import ROLES, Item, letter
from itemforge.english.numbers import find_quantities


class Guess(Struct):
    """One way to answer unread. Where it leaves several options, or does not apply, it picks among them at random."""

    name: str
    items: int  # those that it is scored on: all keyed items with options, or all keyed open ones
    score: float


class Stats(Struct):
    items: int
    sets: int
    stories: int
    roles: dict[str, int]
    origins: dict[str, int]
    with_options: int
    without_key: int
    with_lure: int
    key_positions: dict[str, int]
    chance: float | None  # of a random option; null where no keyed item has options
    guesses: list[Guess]  # the best first
    commonest_answer: Guess | None  # to open questions
    pairs: int  # sets of two versions, which have no key and are not in `without_key`


class BankStats(Struct):
    all: Stats
    families: dict[str, Stats]


def bank_stats(items: Iterable[Item]) -> BankStats:
    whole = _Tally()
    families: dict[str, _Tally] = defaultdict(_Tally)
    for item in items:
        key = item.position(item.key)
        picks = () if key is None else tuple(_picks(item.options))
        for tally in (whole, families[item.family]):
            tally.add(item, key, picks)
    return BankStats(whole.stats(), {name: families[name].stats() for name in sorted(families)})


class _Tally:
    def __init__(self) -> None:
        self._sets, self._stories = set[str](), set[str]()
        self._roles, self._origins, self._counts, self._answers = (Counter[str]() for _ in range(4))
        self._positions = Counter[tuple[int, int]]()  # by the key's place and the number of options
        self._gains: dict[str, float] = defaultdict(float)  # over chance, by guess

    def add(self, item: Item, key: int | None, picks: Iterable[tuple[str, list[int]]]) -> None:
        self._sets.add(item.set)
        self._stories.add(item.story)
        self._roles[item.role] += 1
        self._origins[item.origin.method if item.origin else "unknown"] += 1
        self._counts["options"] += bool(item.options)
        self._counts["lure"] += item.lure is not None
        self._counts["pairs"] += item.is_paired and item.role == "trap"
        self._counts["no key"] += not item.is_paired and (item.key is None or (key is None and bool(item.options)))
        if key is not None:
            self._positions[key, len(item.options)] += 1
            for name, picked in picks:
                self._gains[name] += (key in picked) / len(picked) - 1 / len(item.options)
        elif item.key and not item.options:
            self._answers[item.key.value or item.key.text.casefold()] += 1

    def stats(self) -> Stats:
        keyed = self._positions.total()
        lucky = sum(count / size for (_, size), count in self._positions.items())
        places = range(max((size for _, size in self._positions), default=0))
        hits = {name: lucky + gain for name, gain in self._gains.items()}
        by_place = dict.fromkeys(map(letter, places), 0)
        for (key, size), count in self._positions.items():
            by_place[letter(key)] += count
            for place in places:
                name = f"always {letter(place)}"
                hits[name] = hits.get(name, 0) + (count * (key == place) if place < size else count / size)
        guesses = [Guess(name, keyed, round(score / keyed, 6)) for name, score in hits.items()]
        asked = self._answers.total()
        commonest = (Guess(f"always {text}", asked, round(n / asked, 6)) for text, n in self._answers.most_common(1))
        return Stats(
            items=self._roles.total(),
            sets=len(self._sets),
            stories=len(self._stories - {""}),
            roles={role: self._roles[role] for role in ROLES if self._roles[role]},
            origins=dict(self._origins.most_common()),
            with_options=self._counts["options"],
            without_key=self._counts["no key"],
            with_lure=self._counts["lure"],
            key_positions=by_place,
            chance=round(lucky / keyed, 6) if keyed else None,
            guesses=sorted(guesses, key=lambda guess: (-guess.score, guess.name)),
            commonest_answer=next(commonest, None),
            pairs=self._counts["pairs"],
        )


def _picks(options: Sequence[str]) -> Iterator[tuple[str, list[int]]]:
    """Each way to guess from the options alone, with the options that it leaves."""
    lengths = list(map(len, options))
    yield "longest option", _where(lengths, max(lengths))
    yield "shortest option", _where(lengths, min(lengths))
    numbers = [number for number in map(_only_number, options) if number is not None]
    if len(numbers) == len(options):
        ranked = sorted(numbers)
        yield "highest number", _where(numbers, ranked[-1])
        yield "lowest number", _where(numbers, ranked[0])
        if middle := [place for place, number in enumerate(numbers) if ranked[0] < number < ranked[-1]]:
            yield "a middle number", middle


def _where(values: Sequence[int | Fraction], wanted: int | Fraction) -> list[int]:
    return [place for place, value in enumerate(values) if value == wanted]


@lru_cache(maxsize=16_384)
def _only_number(option: str) -> Fraction | None:
    mentions = list(islice(find_quantities(option), 2))
    return mentions[0].quantity.value if len(mentions) == 1 else None
