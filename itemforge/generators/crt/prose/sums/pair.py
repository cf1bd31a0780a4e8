"""The two things of a sum-and-difference problem, and every mention of them."""

from collections.abc import Iterator
from typing import NamedTuple

from itemforge.generators.crt.prose.clauses import Passage, tagged, token_at, unaccounted
from itemforge.generators.crt.prose.entities import Name, after, among, before, name_at, names, story_words
from itemforge.generators.crt.prose.lexicon import Lexicon
from itemforge.generators.crt.prose.reading import Unread
from itemforge.generators.crt.prose.spelling import akin, is_plural, same, stem, word_lists
from itemforge.generators.crt.prose.tokens import Token, Tokens

LEXICON = Lexicon("sums")

_ORDER = {"former": 0, "latter": 1, "one_thing": 0, "other_thing": 1}
_DEALS = ("buy", "pay", "sell", "say")
_MOST_PAIRS = 6


class Mention(NamedTuple):
    start: int
    thing: int  # 0 or 1
    joined: bool  # as one side of "the bat and the ball"


def _partner(tokens: Tokens, name: Name) -> Name | None:
    """The name that `name` is joined to by 'and', as in 'the bat's price plus the price of a ball'."""
    at = name.end + 2 * (tokens[name.end].tag == "owner" and token_at(tokens, name.end + 1).tag in ("cost", "measure"))
    at += token_at(tokens, at).tag == "comma" and token_at(tokens, at + 1).tag == "with"
    if token_at(tokens, at).tag not in ("and", "with"):
        return None
    start = after(tokens, at + 1)
    if token_at(tokens, start).tag in ("cost", "measure") and token_at(tokens, start + 1).tag == "of":
        start = after(tokens, start + 2)
    other = name_at(tokens, start)
    return other if other.words else None


def candidate_pairs(text: Passage, clauses: list[range]) -> Iterator[range]:
    """Spans that run from one thing's name to the other's: names joined by 'and', or else those of a comparison."""
    tokens = text.tokens
    joined = [
        range(name.start, other.start)
        for name in names(tokens, range(len(tokens)))
        if (other := _partner(tokens, name)) and not tagged(tokens[before(tokens, name.start) : name.start], "than")
    ]
    yield from joined[:_MOST_PAIRS]
    for span in clauses:
        found = [name for name in names(tokens, span) if not _is_setting(tokens, name)]
        if len(found) == 2:
            yield range(found[0].start, found[1].start)
    if len(lone := [n for span in clauses for n in names(tokens, span) if not _is_setting(tokens, n)]) > 1:
        yield range(lone[0].start, next((n for n in lone if n.words != lone[0].words), lone[1]).start)
    yield range(0)


def _is_setting(tokens: Tokens, name: Name) -> bool:
    """Whether `name` is a place, a buyer, a seller or a general word, and so no thing with an amount."""
    previous = token_at(tokens, before(tokens, name.start))
    following = token_at(tokens, after(tokens, name.end, "aux", "to", "have"))
    sells_for = following.tag == "sell" and token_at(tokens, name.end + 1).word in ("for", "at")
    sells_for &= not following.word.startswith("charg")
    return (
        previous.tag == "place"
        or (previous.tag == "both" and len(name.words) == 1 and (previous.word != "both" or _is_class(name.text)))
        or (tokens[name.end].tag == "owner" and token_at(tokens, name.end + 1).tag == "total")
        or (previous.tag == "say" and LEXICON.knows("plain", name.words[-1]))
        or (following.tag in _DEALS and not sells_for and previous.tag != "than")
        or (
            previous.tag in ("cost", "pay", "sell", "say")
            and tokens[name.end].tag in ("number", "link", "which", "det")
        )
        or all(LEXICON.knows("general", word) or LEXICON.knows("bill", word) for word in name.words)
    )


def _is_class(word: str) -> bool:
    return LEXICON.knows("class", word) or LEXICON.knows("stage", word)


def _is_kind_of(own: Name, name: Name) -> bool:
    """Whether `name` is a wider word for the thing, as 'the drink' is for a coffee."""
    return len(name.words) == 1 and any(
        same(name.text, wider) and any(among(head, kinds) for head in own.heads)
        for wider, *kinds in map(str.split, word_lists("sums")["known_kinds"])
    )


class Pair:
    def __init__(self, text: Passage, spans: list[range]) -> None:
        self._text, self._tokens = text, text.tokens
        if not spans[0]:
            raise Unread("The reader finds no two things that make up a total.")
        self._names = one, other = name_at(text.tokens, spans[0].start), name_at(text.tokens, spans[0].stop)
        if one.words == other.words:
            raise Unread("The two things have the same name.")
        self.joined = _partner(text.tokens, one) == other
        self.words = {*one.words, *other.words}
        self.ranked = bool(text.find("one_thing", "other_thing"))
        self._things: dict[int, int] = {}
        self._joined: set[int] = set()
        self._find_mentions()

    def label(self, thing: int) -> str:
        return self._names[thing].text

    def mentions(self, span: range) -> list[Mention]:
        return [Mention(at, self._things[at], at in self._joined) for at in span if at in self._things]

    def named_in(self, span: range) -> bool:
        """Whether both things stand in `span`, joined."""
        return len({mention.thing for mention in self.mentions(span) if mention.joined}) == 2

    def check_others(self, span: range) -> None:
        """Refuse any other name in a clause of the puzzle, unless it only sets the scene."""
        tokens = self._tokens
        first = min(at for at, token in enumerate(tokens) if token.is_number or token.tag == "ask")
        core = min(
            at for at in span if at in self._things or tokens[at].is_number or tokens[at].tag in ("ask", "blank")
        )
        for name in names(tokens, span):
            if name.start in self._things:
                continue
            for token in tagged(tokens[name.start : name.end], "wary"):
                if name.start > first or not token.word.startswith(("stop", "couple")):
                    unaccounted(token)
            opening = name.end <= core and span.start <= first
            if opening and (
                self._leads_in(name, core) or (self._things.get(core) is not None and core in self._joined)
            ):
                continue
            if (
                opening
                and tokens[name.end].tag in ("verb", "have", "measure")
                and self.named_in(range(core, span.stop))
            ):
                continue  # "a landlord collects $900 from a flat and a garage"
            if all(LEXICON.knows("plain", word) for word in name.words) and name.end <= core:
                continue
            earlier = story_words(tokens[: span.start])
            fresh = [w for w in name.words if not among(w, earlier) and not LEXICON.knows("plain", w)]
            elsewhere = fresh and span.start > first and tokens[before(tokens, name.start)].tag == "place"
            if not _is_setting(tokens, name) or elsewhere or tokens[name.start - 1].tag == "number":
                unaccounted(Token(name.text))

    def check_no_third(self) -> None:
        """Refuse a story in which something else is bought, or is brought in as the two things are."""
        tokens = self._tokens
        for name in names(tokens, range(len(tokens))):
            previous = token_at(tokens, before(tokens, name.start)).tag
            brought_in = token_at(tokens, name.start - 1).word in ("a", "an", "some") and previous not in ("stop", "to")
            if name.start in self._things or _is_setting(tokens, name):
                continue
            if previous in ("buy", "sell", "and", "have") or (
                brought_in and not LEXICON.knows("plain", name.words[-1])
            ):
                raise Unread(f'The total may include "{name.text}".')

    def is_stranger(self, name: Name) -> bool:
        """Whether `name` is plainly neither thing, nor anything else that the text has named."""
        others = story_words(self._tokens[: name.start] + self._tokens[name.end :])
        heads = (name.words[-1], *(own.words[-1] for own in self._names))
        return (
            all(LEXICON.knows("distinct", head) for head in heads)
            and all(
                not any(akin(stem(word), stem(other)) for other in others)
                and not any(LEXICON.knows(kind, word) for kind in ("general", "bill", "class", "plain"))
                for word in name.words
            )
            and not tagged(self._tokens[name.start : name.end], "wary")
        )

    def _leads_in(self, name: Name, core: int) -> bool:
        return bool(tagged(self._tokens[name.end : core], "comma", "say", "buy", "pay", "link"))

    def _find_mentions(self) -> None:
        tokens = self._tokens
        found = names(tokens, range(len(tokens)))
        for name in found:
            if (thing := self._thing(name)) is not None:
                self._things[name.start] = thing
        for at in self._text.find(*_ORDER):
            if not self.joined:
                unaccounted(tokens[at])
            self._things[at] = _ORDER[tokens[at].tag]
        if self.ranked and any(name.start in self._things and name not in self._names for name in found):
            raise Unread('The reader cannot tell which thing is "the one" and which "the other".') from None
        for name in found:
            other = _partner(tokens, name)
            if other is None or not {name.start, other.start} & self._things.keys():
                continue
            compared = tagged(tokens[max(0, before(tokens, name.start, "of", "cost")) : name.start], "than")
            if {self._things.get(name.start), self._things.get(other.start)} == {0, 1}:
                if not (compared and self._starts_clause(other)) and not {name.start} & self._joined:
                    self._joined |= {name.start, other.start}
                    self._check_list(name)
            elif not self._starts_clause(other) and not {name.start, other.start} <= self._things.keys():
                raise Unread(f'The text joins "{name.text}" and "{other.text}", which makes a third thing.')

    def _starts_clause(self, name: Name) -> bool:
        """Whether a name after 'and' is the subject of a new statement, with its own amount after an earlier one."""
        sentence = self._text.sentence(name.start)
        sides = self._tokens[sentence.start : name.start], self._tokens[name.end : sentence.stop]
        return all(tagged(side, "number", "times", "share", "ask") for side in sides)

    def _check_list(self, name: Name) -> None:
        """Refuse 'a glove, a bat and a ball'."""
        tokens = self._tokens
        comma = before(tokens, name.start)
        if comma > 0 and tokens[comma].word == "," and tokens[comma - 1].tag in ("", "wary"):
            item = names(tokens, range(self._text.sentence(comma).start, comma))[-1]
            if "'s" in item.text or token_at(tokens, item.start - 1).word in ("his", "her", "my", "their", "your"):
                partner = _partner(tokens, name)
                if partner and tokens[partner.end].word == ",":
                    return  # "her lunch, a roll and a tea, costs"
            opener = token_at(tokens, before(tokens, item.start))
            if (
                item.start not in self._things
                and not _is_setting(tokens, item)
                and opener.word not in ("for", "on", "to")
            ) and not all(LEXICON.knows("plain", word) for word in item.words):
                raise Unread(f'The list includes "{item.text}", which makes a third thing.')

    def _thing(self, name: Name) -> int | None:
        if name in self._names:
            return self._names.index(name)
        if self._is_companion(name):
            return 1
        fits = [self._fit(name, thing) for thing in (0, 1)]
        if not any(fits) and token_at(self._tokens, name.start - 1).word == "the" and name.start > self._names[1].start:
            fits = [int(_is_kind_of(own, name)) for own in self._names]
        return fits.index(max(fits)) if fits[0] != fits[1] else None

    def _is_companion(self, name: Name) -> bool:
        """As in 'Ann and Raj raised $50. Ann raised $20 more than her friend'."""
        tokens, (one, other) = self._tokens, self._names
        lead = [token.word for token in tokens[max(0, name.start - 2) : name.start]]
        people = all(token_at(tokens, own.start - 1).tag != "det" for own in self._names)
        sentence = story_words(tokens[self._text.sentence(name.start).start : name.start])
        return (
            lead in (["than", "his"], ["than", "her"])
            and LEXICON.knows("companion", name.text)
            and people
            and sentence == list(one.words)
            and not among(name.text, story_words(tokens[: name.start]) + list(other.words))
        )

    def _drops_head(self, name: Name, own: Name) -> bool:
        """Whether the first words stand for the name, as for 'an egg topping' but not for 'a phone case'."""
        bare = all(token_at(self._tokens, each.start - 1).tag != "det" for each in (name, own))
        kin = any(LEXICON.knows(sex, name.text) for sex in ("male", "female"))
        return LEXICON.knows("class", own.words[-1]) or kin or (bare and not is_plural(own.words[-1]))

    def _fit(self, name: Name, thing: int) -> int:
        """How well `name` stands for the thing: 0 not at all, up to 3 word for word."""
        own, other = self._names[thing], self._names[1 - thing]
        words = [word for word in name.words if word != "one" and not LEXICON.knows("holder", word)] or list(name.words)
        if len(words) == 1 and len(words[0]) > 3 and own.words[-1][3:].endswith(words[0]) and name.start > own.start:
            return 1  # "the ball" for "a baseball"
        if any(same(w, o) and is_plural(w) != is_plural(o) for w in words[-1:] for o in own.heads):
            return 0  # "pens" and "a pen" are different amounts
        inside = all(among(word, own.words) for word in words)
        covers = all(among(word, name.words) for word in own.words)
        if inside and (covers or name.words[-1] == "one"):
            return 3
        definite = token_at(self._tokens, name.start - 1).word not in ("a", "an")
        if inside and (definite or name.start > own.start):
            return 2 if among(words[-1], own.heads) else int(self._drops_head(name, own))
        if covers and definite and len(words) == len(own.words) + 1 and LEXICON.knows("charge", words[-1]):
            return 1  # "the hotel bill"
        extra = [word for word in words if not among(word, own.words)]
        if covers and extra == list(other.words[-1:]) == words[-1:] and len(other.words) > 1:
            return 2  # "the gas and water bill"
        harmless = (
            all(LEXICON.knows("plain", word) or LEXICON.knows("epithet", word) for word in extra)
            or token_at(self._tokens, name.start + 1).tag == "owner"
        )
        wary = tagged(self._tokens[name.start : name.end], "wary")
        return int(covers and same(words[-1], own.words[-1]) and harmless and definite and not wary)
