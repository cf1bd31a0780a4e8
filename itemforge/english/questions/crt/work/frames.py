"""Sorting the counts: the two that go with the stated time, the new ones that answer to them, and who works."""

from fractions import Fraction
from itertools import combinations, pairwise
from typing import NamedTuple

from itemforge.english.questions.crt.clauses import Passage, strength, token_at
from itemforge.english.questions.crt.entities import NAMING, among, story_words
from itemforge.english.questions.crt.solutions import in_unit
from itemforge.english.questions.crt.spelling import akin, same, stem, word_lists
from itemforge.english.questions.crt.tokens import Token
from itemforge.english.questions.crt.work.counts import Change, Count, Frame, count_at, counts_in, narrows, same_kind
from itemforge.english.questions.crt.work.kinds import is_a, is_their_trade
from itemforge.english.questions.crt.work.roles import SURE, agency, by_name
from itemforge.english.questions.reading import Flawed, Unlike, Unread


class Puzzle(NamedTuple):
    text: Passage
    time: int
    ask: int
    counts: list[Count]  # all of them, in the order of the text
    workers: Change
    outputs: Change

    @property
    def given(self) -> range:
        """From the first to the last fact of the statement that gives the rate."""
        old = self.workers[0], self.outputs[0]
        return range(min(self.time, *(c.at for c in old)), max(self.time + 1, *(c.end for c in old)))

    @property
    def symmetric(self) -> bool:
        """Whether each worker has as much to do as before."""
        return new_value(self.workers) * self.outputs[0].value == self.workers[0].value * new_value(self.outputs)

    @property
    def nouns(self) -> list[str]:
        return [word for count in self.counts for word in count.words]

    def counted(self, at: int) -> bool:
        return any(count.at <= at < count.end for count in self.counts)


def new_value(change: Change) -> Fraction:
    old, new = change
    if new and new.added:
        return old.value + new.value
    if new is None or new.relative:
        return old.value * (new.value if new else 1)
    return in_unit(Token(new.head, value=new.value, unit=new.unit), old.unit) if new.unit else new.value


def puzzle_of(text: Passage, time: int, ask: int) -> Puzzle:
    counts = _with_articles(text, counts_in(text), time, ask)
    if len(counts) < 3:
        raise Unlike
    base, rest = _frames(text, counts, time, ask)
    for one, other in pairwise(counts):  # "36 patients to vaccinate 36 patients"
        if one.words and one.words == other.words and ask < one.at and text.tokens[other.at - 1].tag in NAMING:
            raise Unread(f"The question counts the {one.head} twice.")
    signs = {count: agency(text.tokens, count, counts) for count in counts}
    lean = signs[base[0]] - signs[base[1]]
    first = lean + by_name(base[0]) - by_name(base[1]) >= 0
    changes = _matched(text, base if first else (base[1], base[0]), rest, signs)
    return _cast(Puzzle(text, time, ask, counts, *changes), signs)


def _with_articles(text: Passage, counts: list[Count], time: int, ask: int) -> list[Count]:
    """In 'a baker ices a cake in an hour', each article is a count of one, since the question counts those nouns."""
    found = list(counts)
    for at in sorted({*text.sentence(time), *range(ask, text.sentence(ask).stop)}):
        articles = ("a", "an", "each", "every") if at in text.sentence(time) else ("a", "an")
        if text.tokens[at].word in articles and token_at(text.tokens, at + 1).tag in NAMING:
            one = count_at(text.tokens, at)
            if sum(same_kind(one, other) for other in found) == 1 and text.tokens[at - 1].word != "hires":
                found.append(one)
    return sorted(found)


def _frames(text: Passage, counts: list[Count], time: int, ask: int) -> tuple[Frame, list[Count]]:
    """The two counts that go with the stated time, and the rest, which go with the question."""
    places = sorted([time, ask, *(count.at for count in counts)])
    ranked = []
    for first, last in combinations(range(len(places)), 2):
        window = places[first : last + 1]
        inside = _distinct([count for count in counts if count.at in window])
        if time not in window or ask in window or len(inside) != 2:
            continue
        rest = _without_sums(_distinct([count for count in counts if count.at not in window]), inside)
        if not 1 <= len(rest) <= 2 or (len(rest) == 2 and same_kind(*rest)):
            continue
        if same_kind(*inside) or any(count.relative or count.added for count in inside):
            continue
        edges = [(places[n], places[n + 1]) for n in (first - 1, last) if 0 <= n < len(places) - 1]
        apart = min(max(strength(text.tokens, at) for at in range(a + 1, b + 1)) for a, b in edges)
        ranked.append(
            (
                2 * apart + (len(edges) == 1 and not apart),
                [count.value for count in inside],
                (inside[0], inside[1]),
                rest,
            )
        )
    ranked.sort(key=lambda frame: -frame[0])
    if not ranked or any(frame[0] == ranked[0][0] and frame[1] != ranked[0][1] for frame in ranked):
        raise Unread("The reader cannot tell which counts go with the stated time.")
    return ranked[0][2:]


def _distinct(counts: list[Count]) -> list[Count]:
    """A count that is only said again ('these 5 machines', 'all 5') counts once."""
    kept: list[Count] = []
    for count in counts:
        echoes = (c for c in kept if c.value == count.value and not (c.relative or c.added))
        if (
            count.added
            or count.relative
            or not any(
                (same_kind(count, c) and not narrows(count, c)) or (len(kept) == 2 and not count.head) for c in echoes
            )
        ):
            kept.append(count)
    return kept


def _without_sums(rest: list[Count], base: list[Count]) -> list[Count]:
    """After '9 more join' the 3, 'all 12' says the same, and says it more plainly."""
    for added, total in combinations(rest, 2):
        old = next((count for count in base if same_kind(count, added)), None)
        named = old and (same_kind(total, old) or not total.head)
        if old and named and total.value == new_value((old, added)) and (added.added or added.relative):
            return [count for count in rest if count != added]
    return rest


def _matched(text: Passage, base: Frame, rest: list[Count], signs: dict[Count, int]) -> tuple[Change, Change]:
    """Each count of `base`, where the likelier workers stand first, with its new count if there is one."""
    new = [next((count for count in rest if same_kind(count, old)), None) for old in base]
    for count in sorted(set(rest) - set(new), key=lambda count: (-abs(signs[count]), count.at)):
        free = [n for n in (0, 1) if new[n] is None]
        if len(free) == 2:
            sign = signs[count] or by_name(count) or (count.value == base[0].value and not count.head)
            free = [int(sign < 0)] if sign else []
        elif len(rest) == 1 or (abs(signs[count]) >= SURE and (signs[count] < 0) != free[0] and count.head):
            free = []
        if not free:
            raise Unread(f'The reader cannot tell what "{text.tokens[count.at].word}" counts.')
        old = base[free[0]]
        if count.head and not _may_stand_for(text, count, old, made=bool(free[0])):
            _refuse_change(text, base, rest, count, made=bool(free[0]))
        new[free[0]] = count
    return (base[0], new[0]), (base[1], new[1])


def _may_stand_for(text: Passage, count: Count, old: Count, *, made: bool) -> bool:
    """Whether one only uses a wider word than the other, as 'people' is for 'bakers'."""
    if not old.head:
        return not count.unit
    if count.unit or old.unit or among(old.head, count.words):
        return False
    if made:
        return is_a(count.head, "output") and old.head == old.words[-1]  # not for "boxes of pies"
    if is_a(old.head, "workforce"):
        return False
    if len(count.head) > 2 and (old.head.endswith(count.head) or old.head.startswith(count.head.removesuffix("s"))):
        return count.head != "men" or not old.head.startswith("snow")  # "ploughs" for "snowploughs", "devs"
    if is_a(old.head, "animal"):
        return is_a(count.head, "beast")
    if is_a(old.head, "person") and _is_their_trade_in(text, count):
        return True
    if is_a(count.head, "device") and by_name(old) and not is_a(old.head, "trade", "person"):
        return True
    return is_a(count.head, "device" if is_a(old.head, "machine") else "person")


def _is_their_trade_in(text: Passage, count: Count) -> bool:
    return any(is_their_trade(word, [count.head]) for word in story_words(text.tokens))


def _refuse_change(text: Passage, base: Frame, rest: list[Count], count: Count, *, made: bool) -> None:
    """Counting other outputs is a flaw where the numbers show that the classic puzzle is meant."""
    old = base[made]
    classic = len(rest) == 2 and base[0].value == base[1].value and rest[0].value == rest[1].value
    unrelated = not any(akin(stem(word), stem(other)) for word in count.words for other in old.words)
    named = all(
        _is_listed(c.head) and not c.unit and not is_a(c.head, "class", "output", "person", "device")
        for c in (count, old)
    )
    once = sum(same(count.head, word) for word in story_words(text.tokens)) == 1
    if made and classic and unrelated and named and once and any(same_kind(c, base[0]) for c in rest):
        raise Flawed(f"The rate is given for {old.head}, but the question is about {count.head}.")
    raise Unread(f"The reader cannot tell whether {count.head} and {old.head} are the same.")


def _is_listed(noun: str) -> bool:
    """Whether its near synonyms are known. Of other nouns, any two may name one thing."""
    return any(among(noun, group.split()) for group in word_lists("forms")["akin"])


def _cast(puzzle: Puzzle, signs: dict[Count, int]) -> Puzzle:
    """Settle who works. Where both counts grow alike, the key does not depend on it."""
    old, new = (
        (signs[workers] if workers else 0) - (signs[outputs] if outputs else 0)
        for workers, outputs in zip(puzzle.workers, puzzle.outputs, strict=True)
    )
    named = by_name(puzzle.workers[0]) - by_name(puzzle.outputs[0])
    lean = 2 * old + new + named
    crossed = old * new < 0 and min(abs(old), abs(new)) >= 2 * SURE
    doer, other = (puzzle.workers[0], puzzle.outputs[0])[:: 1 if lean > 0 else -1]
    plainly_named = named * lean > 0 and doer.at < other.at  # a name is too weak a sign to outweigh word order
    if crossed or not (puzzle.symmetric or abs(lean) >= SURE or plainly_named):
        raise Unread("The reader cannot tell the workers from what they make.")
    if lean < 0:
        puzzle = puzzle._replace(workers=puzzle.outputs, outputs=puzzle.workers)
    if not puzzle.symmetric and _is_object(puzzle):
        raise Unread("The reader cannot tell the workers from what they make.")
    if puzzle.workers[0].unit:
        raise Unread("The reader finds no workers.")
    return puzzle


def _is_object(puzzle: Puzzle) -> bool:
    """Whether those taken for workers are what the others act on, as the sticks are in '9 campers gather 45 sticks'."""
    tokens, made, workers = puzzle.text.tokens, puzzle.outputs[0], puzzle.workers[0]
    if workers.at < made.at or token_at(tokens, made.at - 1).tag in (*NAMING, "of"):
        return False
    said = [token for token in tokens[made.end : workers.at] if token.tag not in ("aux", "particle", "det")]
    return len(said) == 1 and said[0].tag in (*NAMING, "staff", "say") and not is_a(said[0].word, "occupying")
