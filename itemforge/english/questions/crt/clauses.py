"""Sentences, the instructions around a question, and where one clause ends and the next begins."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple, NoReturn, TypeVar

from itemforge.english.questions.crt.lexicon import Lexicon
from itemforge.english.questions.crt.tokens import Token, Tokens, unit_named
from itemforge.english.questions.reading import Flawed, Unlike, Unread

C = TypeVar("C")
T = TypeVar("T")

NOTHING = Token("", "stop")
_STRENGTH = {"stop": 5, "link": 4, "comma": 3, "and": 2, "ask": 1, "which": 1, "with": 1, "until": 1}
_LONGEST_SENTENCE = 120  # tokens; it bounds the work on one sentence, so that time is linear in the text
_MOST_CUTS = 4


class Passage(NamedTuple):
    """A tagged text without its instructions. Each sentence ends in a stop."""

    tokens: Tokens
    wanted: str  # the unit that an instruction asks the answer in

    def find(self, *tags: str) -> list[int]:
        return [at for at, token in enumerate(self.tokens) if token.tag in tags]

    def sentence(self, at: int) -> range:
        start = end = at
        while start and self.tokens[start - 1].tag != "stop":
            start -= 1
        while self.tokens[end].tag != "stop":
            end += 1
        return range(start, end)

    def sentences(self) -> Iterator[range]:
        return (range(start + 1, end) for start, end in pairwise([-1, *self.find("stop")]))

    def part(self, span: range) -> Tokens:
        return self.tokens[span.start : span.stop]


def passage(tokens: Tokens, lexicon: Lexicon) -> Passage:
    kept: Tokens = []
    wanted = set()
    for sentence in _sentences(tokens):
        if len(sentence) > _LONGEST_SENTENCE:
            raise Unlike
        if _is_instruction(sentence, lexicon):
            wanted |= {_unit_of(token) for token in sentence} - {""}
        elif marked := lexicon.tag(sentence):
            kept += [*marked, NOTHING]
    if len(wanted) > 1:
        raise Unlike
    if kept and not tagged(kept, "ask", "blank"):
        _mark_fragment(kept)
    return Passage(kept, wanted.pop() if wanted else "")


def _mark_fragment(tokens: Tokens) -> None:
    """Give a blank to a last sentence such as 'Price of the pen?' or 'The pen costs:'."""
    while len(tokens) > 1 and tokens[-2].tag == "comma":
        del tokens[-2]
    start = Passage(tokens, "").sentence(len(tokens) - 1).start
    heading = [token for token in tokens[start : start + 3] if token.tag not in ("det", "link", "and")][:1]
    if token_at(tokens, len(tokens) - 2).tag in ("be", "cost", "take"):
        tokens.insert(-1, Token("_", "blank"))
    elif any(token.word in ("price", "cost", "time", "weight") for token in heading) and not tagged(
        tokens[start:], "be"
    ):
        tokens.insert(start, Token("_", "blank"))


def _sentences(tokens: Tokens) -> Iterator[Tokens]:
    start = 0
    for at, token in enumerate([*tokens, Token(".")]):
        if token.word in (".", "?", "!", ";"):
            if at > start:
                yield tokens[start:at]
            start = at + 1


def _is_instruction(sentence: Tokens, lexicon: Lexicon) -> bool:
    """Such as 'Answer in cents' or '___ days'."""
    if any(token.word == "not" for token in sentence) and any(unit_named(token.word) for token in sentence):
        return False
    return all(token.word in ",:()[]_=" or _unit_of(token) or lexicon.knows("told", token.word) for token in sentence)


def _unit_of(token: Token) -> str:
    return "" if token.is_number else token.unit or unit_named(token.word)


def token_at(tokens: Sequence[Token], at: int) -> Token:
    return tokens[at] if 0 <= at < len(tokens) else NOTHING


def tagged(tokens: Iterable[Token], *tags: str) -> Tokens:
    return [token for token in tokens if token.tag in tags]


def unaccounted(token: Token) -> NoReturn:
    raise Unread(f'The reader cannot account for "{token.word}".')


def forbid(tokens: Iterable[Token], *tags: str) -> None:
    for token in tagged(tokens, *tags):
        unaccounted(token)


def strength(tokens: Tokens, at: int) -> int:
    """How surely a clause starts at `at`; 0 where none can."""
    tag = tokens[at].tag
    if tag == "comma" and token_at(tokens, at + 1).tag in ("and", "ask", "with"):
        return _STRENGTH["link"]
    return _STRENGTH.get(tag, 0)


def divisions(text: Passage, anchors: Sequence[int]) -> Iterator[list[range]]:
    """The likeliest ways to give each anchor a clause of its own, within its sentence. Anchors are in text order."""
    options = []
    for left, right in pairwise(anchors):
        if right not in text.sentence(left):
            options.append([(text.sentence(left).stop, text.sentence(right).start)])
            continue
        strengths = {at: strength(text.tokens, at) for at in range(left + 1, right + 1)}
        best = max(strengths.values())
        cuts = [(at, at) for at, found in strengths.items() if found == best]
        if not best or len(cuts) > _MOST_CUTS:
            raise Unread("The reader cannot tell where one statement ends and the next begins.")
        options.append(cuts)
    for chosen in product(*options):
        edges = [
            text.sentence(anchors[0]).start,
            *(at for cut in chosen for at in cut),
            text.sentence(anchors[-1]).stop,
        ]
        yield [range(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]


def only_reading(candidates: Iterable[C], interpret: Callable[[C], T]) -> T:
    """What the candidates that make sense agree on."""
    found: list[T] = []
    failures: list[Exception] = []
    for candidate in candidates:
        try:
            found.append(interpret(candidate))
        except (Unread, Flawed) as failure:
            failures.append(failure)
    if not found:
        raise next((failure for failure in failures if isinstance(failure, Flawed)), failures[0])
    if any(other != found[0] for other in found):
        raise Unread("The text can be read in more than one way.")
    return found[0]


def the_question(text: Passage) -> int:
    """Where the one question is. A blank to fill in counts only where nothing else asks."""
    asks = [at for at in text.find("ask") if token_at(text.tokens, at - 1).word != "that is"] or text.find("blank")
    if not asks:
        raise Unlike
    if asks[-1] not in text.sentence(asks[0]) or tagged(text.tokens[asks[0] : asks[-1]], "and"):
        raise Unread("The text asks more than one question.")
    return asks[0]


def wanted_unit(text: Passage, question: Tokens) -> str:
    """The unit that the answer is asked in, if any."""
    units = {token.unit for token in tagged(question, "unit")} | {text.wanted}
    units |= {unit_named(token.word.split()[-1]) for token in tagged(question, "ask")}
    units.discard("")
    if len(units) > 1:
        raise Unread("The question names more than one unit for its answer.")
    return units.pop() if units else ""
