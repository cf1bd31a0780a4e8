"""The two parts of a sum, and which of them a name stands for."""

from dataclasses import dataclass
from typing import Literal

from itemforge.english.questions.crt.clauses import token_at
from itemforge.english.questions.crt.entities import Name, among
from itemforge.english.questions.crt.spelling import is_plural, same, word_lists
from itemforge.english.questions.crt.sums.statements import Statement
from itemforge.english.questions.crt.sums.words import LEXICON, ORDER, rank
from itemforge.english.questions.crt.tokens import Tokens

Words = tuple[str, ...]


@dataclass(frozen=True)
class Part:
    words: Words
    heads: Words  # a mention needs one of these; none where any word will do
    title: str
    indefinite: bool = False  # brought in as "a bat", which "bats" cannot stand for


@dataclass(frozen=True)
class Parts:
    """`listed`: "a bat and a ball". `natural`: boys and girls. `compared`: named only by the second fact."""

    tokens: Tokens
    source: Literal["listed", "natural", "compared"]
    one: Part
    other: Part
    said: range = range(0)  # the list
    shared: Words = ()  # as "marbles" is in "red and blue marbles"

    def __getitem__(self, thing: int) -> Part:
        return self.other if thing else self.one

    @property
    def words(self) -> Words:
        return (*self.one.words, *self.other.words, *self.shared)

    def mentions(self, statement: Statement) -> dict[int, int]:
        """The part that each name stands for, by its place, outside the list."""
        found = {name.start: self.thing(name) for name in statement.names if not self.is_listed(name)}
        return {at: thing for at, thing in found.items() if thing is not None}

    def is_listed(self, name: Name) -> bool:
        return bool(name.words) and (name.end - 1 in self.said or name.start in self.said)

    def thing(self, name: Name) -> int | None:
        if not name.words:
            return None
        fits = [self._fit(name, thing) for thing in (0, 1)]
        if fits[0] != fits[1]:
            return fits.index(max(fits))
        if any(fits) or self.source != "listed" or token_at(self.tokens, name.start - 1).word in ("a", "an"):
            return None
        if name.words[0] in ORDER[:2] and all(map(is_general, name.words[1:])):
            return ORDER.index(name.words[0])
        definite = name.start > self.said.start and token_at(self.tokens, name.start - 1).word == "the"
        kinds = [definite and _is_kind_of(self[thing], name) for thing in (0, 1)]
        return kinds.index(True) if sum(kinds) == 1 else None

    def _fit(self, name: Name, thing: int) -> int:
        own, rival = self[thing], self[1 - thing]
        hits = [word for word in name.words if among(word, own.words)]
        telling = [word for word in hits if not among(word, rival.words)]
        if not hits:  # "the ball" for "a baseball"
            return int(len(name.text) > 3 and own.words[-1][3:].endswith(name.text) and name.start > self.said.start)
        own_head = among(name.words[-1], own.heads) and not among(name.words[-1], rival.heads)
        whole = len(hits) >= len(own.words) and not among(name.words[-1], set(rival.words) - set(own.words))
        if not (telling or own_head or whole):  # "the phone", beside a phone case
            return 0
        headed = not own.heads or any(among(head, name.heads) for head in own.heads)
        if not headed and not self._goes_without_head(name, own):
            return 0
        return 2 + 2 * headed + len(telling) + (len(hits) == len(own.words) == len(name.words))

    def _goes_without_head(self, name: Name, own: Part) -> bool:
        """As 'the egg' does for 'an egg topping'; but 'the phone' is no phone case."""
        last = name.words[-1]
        bare = token_at(self.tokens, name.start - 1).tag != "det" and not own.indefinite
        return (
            is_general(last)
            or among(last, self.shared)
            or any(LEXICON.knows(kind, last) for kind in ("charge", "male", "female"))
            or any(LEXICON.knows(kind, own.words[-1]) for kind in ("class", "stage"))
            or (bare and not is_plural(own.words[-1]))
        )


def is_general(word: str) -> bool:
    """Whether `word` can stand for either part, as 'item' and 'piece' can."""
    return any(LEXICON.knows(kind, word) for kind in ("general", "class", "piece", "stage"))


def is_anonymous(tokens: Tokens, name: Name) -> bool:
    """As 'one', 'the other item' and 'the cheaper' are."""
    own = [token for token in tokens[name.start : name.end] if token.word in name.words]
    return all(rank(token) or token.word in ORDER or is_general(token.word) for token in own)


def _is_kind_of(own: Part, name: Name) -> bool:
    """Whether `name` is a wider word for the part, as 'the drink' is for a coffee."""
    return len(name.words) == 1 and any(
        same(name.text, wider) and any(among(head, kinds) for head in own.heads)
        for wider, *kinds in map(str.split, word_lists("sums")["known_kinds"])
    )
