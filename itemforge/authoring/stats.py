"""What a bank holds, and what guessing without reading would score on it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from itemforge.authoring.shortcuts import Choice, Shortcuts, find_shortcuts
from itemforge.bank.item import ROLES, Item, letter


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
    never_right: dict[str, int]  # a typical wording of each option that is never the key, with how many items offer it
    chance: float | None  # of a random option, the never-right ones aside; null where no keyed item has options
    uncorrected_chance: float | None  # of a random one among all the options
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
        whole.add(item)
        families[item.family].add(item)
    shortcuts = {name: find_shortcuts(tally.choices) for name, tally in sorted(families.items())}
    by_family = {name: families[name].stats([found]) for name, found in shortcuts.items()}
    return BankStats(whole.stats(list(shortcuts.values())), by_family)


class _Tally:
    def __init__(self) -> None:
        self._sets, self._stories = set[str](), set[str]()
        self._roles, self._origins, self._counts, self._answers = (Counter[str]() for _ in range(4))
        self.choices = Counter[Choice]()

    def add(self, item: Item) -> None:
        key = item.position(item.key)
        self._sets.add(item.set)
        self._stories.add(item.story)
        self._roles[item.role] += 1
        self._origins[item.origin.method if item.origin else "unknown"] += 1
        self._counts["options"] += bool(item.options)
        self._counts["lure"] += item.lure is not None
        self._counts["pairs"] += item.is_paired and item.role == "trap"
        self._counts["no key"] += not item.is_paired and (item.key is None or (key is None and bool(item.options)))
        if key is not None:
            self.choices[Choice(item.story or item.set, item.options, key)] += 1
        elif item.key and not item.options:
            self._answers[item.key.value or item.key.text.casefold()] += 1

    def stats(self, shortcuts: Sequence[Shortcuts]) -> Stats:
        """Its figures, with the shortcuts of each family that it covers."""
        keyed = self.choices.total()
        lucky = sum(count / len(choice.options) for choice, count in self.choices.items())
        by_place = dict.fromkeys(map(letter, range(max((len(c.options) for c in self.choices), default=0))), 0)
        for choice, count in self.choices.items():
            by_place[letter(choice.key)] += count
        hits: dict[str, float] = defaultdict(lambda: lucky)
        for found in shortcuts:
            for name, gain in found.gains.items():
                hits[name] += gain
        guesses = [Guess(name, keyed, abs(round(score / keyed, 6))) for name, score in hits.items()]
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
            never_right=dict(sum((found.never_right for found in shortcuts), Counter[str]()).most_common()),
            chance=round(sum(found.lucky_hits for found in shortcuts) / keyed, 6) if keyed else None,
            uncorrected_chance=round(lucky / keyed, 6) if keyed else None,
            guesses=sorted(guesses, key=lambda guess: (-guess.score, guess.name)),
            commonest_answer=next(commonest, None),
            pairs=self._counts["pairs"],
        )
