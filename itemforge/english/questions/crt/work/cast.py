"""Who works and what is made, as a first guess, and patterns over the words of a parallel-work problem."""

import re
from collections.abc import Callable
from typing import NamedTuple

from itemforge.english.questions.crt.clauses import Passage
from itemforge.english.questions.crt.entities import NAMING
from itemforge.english.questions.crt.tokens import Token, Tokens
from itemforge.english.questions.crt.work.counts import count_at, same_kind
from itemforge.english.questions.crt.work.kinds import is_a, is_same_work, same_noun
from itemforge.english.questions.crt.work.roles import agency, by_name, verb_of


class Cast(NamedTuple):
    """It only guides the rewording: the counts are matched and checked afterwards."""

    workers: tuple[str, ...] = ()  # the words of their name, the head last
    outputs: tuple[str, ...] = ()
    verb: str = ""

    def is_worker(self, word: str) -> bool:
        return any(same_noun(word, noun) for noun in self.workers)

    def is_output(self, word: str) -> bool:
        return any(same_noun(word, noun) for noun in self.outputs)

    def names(self, word: str) -> bool:
        return self.is_worker(word) or self.is_output(word) or is_same_work(word, [self.verb])


def cast_of(text: Passage, time: int) -> Cast:
    """From the two counts of different things that stand nearest to the time."""
    tokens = text.tokens
    counts = [count_at(tokens, at) for at in text.find("number") if tokens[at].value and not tokens[at].is_time]
    near = sorted(
        (c for c in counts if c.words or c.unit or tokens[c.at - 1].tag == "group"),
        key=lambda c: (c.at not in text.sentence(time), abs(c.at - time)),
    )
    other = next((count for count in near if count != near[0] and not same_kind(count, near[0])), None)
    if other is None:
        return Cast()
    workers, outputs = sorted((near[0], other))
    if agency(tokens, workers, counts) + by_name(workers) < agency(tokens, outputs, counts) + by_name(outputs):
        workers, outputs = outputs, workers
    verb = verb_of(tokens, outputs, counts)
    return Cast(workers.words or ("workers",), outputs.words, verb.word if verb else "")


_BY_TAG = {
    "stop": ".", "comma": ",", "link": "L", "and": "&", "det": "d", "same": "d", "of": "f", "to": "t", "be": "b",
    "aux": "x", "have": "h", "as_many": "m", "each": "e", "ask": "?", "they": "y", "person": "y", "place": "p",
    "take": "k", "total": "s", "which": "c", "with": "w", "rate": "r", "particle": "u", "staff": "S", "times": "*",
}  # fmt: skip


def letter(token: Token, cast: Cast) -> str:
    """A letter of `_BY_TAG`, or T time, 1 one, # number, W worker, O output, n another word, - the rest."""
    if token.tag == "number":
        return "T" if token.is_time else "1" if token.value == 1 else "#"
    if token.tag in NAMING:
        if cast.is_worker(token.word) or (cast.workers and is_a(token.word, "workforce")):
            return "W"
        return "O" if cast.is_output(token.word) else "n"
    return _BY_TAG.get(token.tag, "-")


class Lettered:
    """Tokens with a letter each, for patterns to match."""

    def __init__(self, tokens: Tokens, code: Callable[[Token], str]) -> None:
        self.tokens, self._code = tokens, code
        self._letters = "".join(map(code, tokens))

    def rewrite(self, pattern: str, new: Callable[[Tokens], Tokens | None]) -> None:
        """Replace each run that matches, unless `new` declines. Sentences are short, so this is linear."""
        result: Tokens = []
        done = 0
        for match in re.finditer(pattern, f".{self._letters}"):
            start, end = match.start() - 1, match.end() - 1
            if (replacement := new(self.tokens[start:end])) is not None:
                result += self.tokens[done:start] + replacement
                done = end
        if done:
            self.tokens = result + self.tokens[done:]
            self._letters = "".join(map(self._code, self.tokens))
