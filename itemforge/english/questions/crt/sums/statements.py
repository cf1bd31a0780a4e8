"""The three statements of a sum-and-difference problem: the total, one more fact, and the question."""

from collections.abc import Iterator
from typing import NamedTuple

from itemforge.english.questions.crt.clauses import NOTHING, Passage, divisions, tagged, the_question, token_at
from itemforge.english.questions.crt.entities import Name, after, name_at, names
from itemforge.english.questions.crt.sums.patterns import rewritten
from itemforge.english.questions.crt.sums.words import COMPARING, VERBS
from itemforge.english.questions.crt.tokens import Token, Tokens
from itemforge.english.questions.reading import Unlike

_AMOUNTS = ("number", "share", "times")


class Statement(NamedTuple):
    text: Passage
    at: int  # of its amount, or of the word that asks
    span: range

    @property
    def amount(self) -> Token:
        return self.text.tokens[self.at]

    @property
    def tokens(self) -> Tokens:
        return self.text.part(self.span)

    @property
    def names(self) -> list[Name]:
        return names(self.text.tokens, self.span)

    @property
    def compares(self) -> bool:
        return self.amount.tag != "number" or self.has(*COMPARING)

    @property
    def counted(self) -> Name:
        """What the amount is of, as in '20 more red marbles', '70 g of fat' or 'how many pies', if anything."""
        tokens, at = self.text.tokens, self.at + 1
        asks = self.amount.tag == "ask"
        while token_at(tokens, at).word in ("more", "less", "fewer", "extra", "additional", "as many", "as much"):
            at += 1
        at += token_at(tokens, at).tag == "unit"
        at += token_at(tokens, at).tag == "of" and not asks
        name = name_at(tokens, at)
        subject = asks and self.amount.word != "how many" and token_at(tokens, name.end + 1).tag == "stop"
        bare_ask = asks and self.amount.word not in ("how many", "how much")
        return name_at(tokens, len(tokens)) if subject or bare_ask else name

    @property
    def mark(self) -> int | None:
        """The place of the word that the standard of a comparison follows: 'than', 'as', 'exceeds' or 'twice'."""
        tokens = self.text.tokens
        marks = [at for at in self.span if tokens[at].tag == "than" or tokens[at].word == "what"]
        marks = marks or [at for at in self.span if tokens[at].word.rpartition(" ")[2] == "as" and at > self.at]
        marks = marks or [at for at in self.find("more", "less", "times", "share") if at >= self.at]
        return next(iter(marks or self.find("more", "less")), None)

    def has(self, *tags: str) -> bool:
        return bool(tagged(self.tokens, *tags))

    def find(self, *tags: str) -> list[int]:
        return [at for at in self.span if self.text.tokens[at].tag in tags]


class Statements(NamedTuple):
    total: Statement
    fact: Statement
    question: Statement

    @property
    def text(self) -> Passage:
        return self.total.text


def possible_statements(text: Passage) -> Iterator[Statements]:
    """Each way to cut the text. Where neither amount compares, either may be the total."""
    text = text._replace(tokens=rewritten(_unnested(text.tokens), "questions"))
    amounts, ask = text.find(*_AMOUNTS), the_question(text)
    if len(amounts) != 2:
        raise Unlike
    anchors = sorted([*amounts, ask])
    found = False
    for spans in divisions(text, anchors):
        statements = {at: Statement(text, at, span) for at, span in zip(anchors, spans, strict=True)}
        for total, fact in (amounts, amounts[::-1]):
            if not statements[total].compares:
                found = True
                yield Statements(statements[total], statements[fact], statements[ask])
    if not found:
        raise Unlike


def _unnested(tokens: Tokens) -> Tokens:
    """Make a sentence of a relative clause with an amount, as in 'A lamp, which costs $3 more than a bulb, is sold'."""
    text = Passage(tokens, "")
    for at in text.find("which"):
        sentence, fenced = text.sentence(at), tokens[at - 1].tag == "comma"
        amount = next((n for n in range(at, sentence.stop) if tokens[n].tag in _AMOUNTS), None)
        if amount is None or tagged(tokens[at:amount], "comma", "link", "and", "ask"):
            continue
        start = max(
            (n + 1 for n in range(sentence.start, at - fenced) if tokens[n].tag == "link"), default=sentence.start
        )
        partitive = tokens[start].tag == "of"  # "Of two parcels that weigh 9 kg, one is"
        end = next((n for n in range(amount, sentence.stop) if _closes(tokens, n, fenced or partitive)), None)
        subject = tokens[start + partitive : at - fenced]
        if (
            end is None
            or tagged(subject, *_AMOUNTS, "ask", *VERBS)
            or not tagged(tokens[end : sentence.stop], *VERBS, *_AMOUNTS, "say", "total")
        ):
            continue
        word = tokens[at].word
        verb = (
            [Token("'s", "owner")]
            if word == "whose"
            else [Token(word[5:], "be")] * (word[5:] in ("is", "are", "was", "were"))
        )
        own = [*subject, *verb, *tokens[at + 1 : end], NOTHING]
        rest = tokens[end + 1 :] if partitive else [*tokens[sentence.start : at - fenced], *tokens[end + fenced :]]
        return [*tokens[: sentence.start], *own, *rest]
    return tokens


def _closes(tokens: Tokens, at: int, fenced: bool) -> bool:
    if fenced:
        return tokens[at].tag == "comma"
    goes_on = token_at(tokens, after(tokens, at + 1)).tag not in ("stop", "comma", "and", "link")
    return tokens[at].tag in (*VERBS, "say") and tokens[at - 1].tag == "" and goes_on
