"""One way to read a text as a sum: its three statements and its two parts."""

from dataclasses import dataclass
from functools import cached_property

from itemforge.english.questions.crt.clauses import Passage, tagged, token_at
from itemforge.english.questions.crt.entities import Name, after, among, before, story_words
from itemforge.english.questions.crt.sums.parts import Parts
from itemforge.english.questions.crt.sums.statements import Statement, Statements
from itemforge.english.questions.crt.sums.words import LEXICON
from itemforge.english.questions.crt.tokens import Token, Tokens

_REACH = 7  # tokens between "consists of" or "only" and its list


@dataclass(frozen=True)
class Puzzle:
    statements: Statements
    parts: Parts

    @property
    def total(self) -> Statement:
        return self.statements.total

    @property
    def fact(self) -> Statement:
        return self.statements.fact

    @property
    def question(self) -> Statement:
        return self.statements.question

    @property
    def text(self) -> Passage:
        return self.total.text

    @property
    def tokens(self) -> Tokens:
        return self.text.tokens

    @property
    def total_has_list(self) -> bool:
        return bool(self.parts.said) and self.parts.said.start in self.total.span

    @cached_property
    def counts_kinds(self) -> bool:
        """Whether the amounts are numbers of the parts themselves, as in '20 more sheep than goats'."""
        if any(token.word.startswith("outnumber") for token in self.tokens):
            return True
        return any(
            self._is_counted(each, at) for each in (self.fact, self.question) for at in self.parts.mentions(each)
        )

    @cached_property
    def is_declared(self) -> bool:
        """Whether the text says that a whole consists of the list, and the total is that of this whole."""
        if not (said := self.parts.said):
            return False
        sentence = self.text.sentence(said.start)
        lead = self.tokens[max(sentence.start, said.start - _REACH) : said.start]
        if not tagged(lead, "parted", "sole", "halves") and not any(token.word == ":" for token in lead[-2:]):
            return False
        return self.total.at in sentence or all(
            is_bill(name) or self.stands_in(name, sentence) for name in self.subjects_of_total()
        )

    def lead(self, start: int) -> Token:
        """The token before a name, passing over its determiners."""
        return token_at(self.tokens, before(self.tokens, start))

    def is_part(self, name: Name) -> bool:
        return self.parts.is_listed(name) or self.parts.thing(name) is not None

    def recurs(self, name: Name) -> bool:
        """Whether the second fact or the question speaks of `name` too."""
        return among(name.words[-1], story_words(self.fact.tokens + self.question.tokens))

    def stands_in(self, name: Name, span: range) -> bool:
        return among(name.words[-1], story_words(self.text.part(span)))

    def is_setting(self, name: Name) -> bool:
        lead = self.lead(name.start)
        return lead.tag in ("place", "to", "say") or lead.word == "for" or is_plain(name)

    def verb_after(self, name: Name) -> Token:
        return token_at(self.tokens, after(self.tokens, name.end, "aux", "to", "have", "be"))

    def deals(self, name: Name) -> bool:
        """Whether `name` is a buyer, a seller or a speaker."""
        verb = self.verb_after(name)
        return verb.tag in ("buy", "pay", "say") or (
            verb.tag == "sell" and verb.word.startswith(("charg", "bill", "ask"))
        )

    def subjects_of_total(self) -> list[Name]:
        return [name for name in self.total.names if name.start < self.total.at and not self.is_setting(name)]

    def _is_counted(self, statement: Statement, at: int) -> bool:
        lead = self.tokens[at - 1]
        measured = statement.amount.unit or lead.tag == "unit" or lead.word.endswith("much")
        return self.lead(at).word == "number of" or (at == statement.counted.start and not measured)


def is_bill(name: Name) -> bool:
    """Whether `name` may stand for both parts at once, as 'the order' and 'the items' do."""
    return LEXICON.knows("bill", name.words[-1]) or LEXICON.knows("general", name.words[-1])


def is_plain(name: Name) -> bool:
    return all(LEXICON.knows("plain", word) for word in name.words)
