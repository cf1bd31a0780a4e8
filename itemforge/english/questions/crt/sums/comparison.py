"""The second fact of a sum: a gap, a multiple or one part's own amount, and the part that it is about."""

from fractions import Fraction
from typing import NamedTuple

from itemforge.english.questions.crt.clauses import forbid, tagged, token_at, unaccounted
from itemforge.english.questions.crt.entities import after, among, names, story_words
from itemforge.english.questions.crt.sums.puzzle import Puzzle
from itemforge.english.questions.crt.sums.statements import Statement
from itemforge.english.questions.crt.sums.words import COMPARING, LEXICON, VERBS, is_past, rank
from itemforge.english.questions.crt.tokens import Tokens
from itemforge.english.questions.reading import Unread

_PERSONS = ("he", "she", "him", "her", "his", "hers")
_BARE = ("more", "less", "fewer", "extra", "additional", "as many", "as much")
_UNCLEAR = "The reader cannot tell which thing is compared with which."


class Relation(NamedTuple):
    kind: str  # "gap", "ratio" or "own"
    subject: int | None  # the part that it is about; for a gap the larger, where the text says which

    def larger(self, value: Fraction) -> int:
        subject = self.subject or 0
        return subject if self.kind == "gap" or value > 1 else 1 - subject


def relation(puzzle: Puzzle) -> Relation:
    fact, amount = puzzle.fact, puzzle.fact.amount
    mentions = puzzle.parts.mentions(fact)
    if not fact.compares:
        return Relation("own", _owner(puzzle, mentions))
    directions = {token.tag for token in tagged(fact.tokens, "more", "less")}
    if amount.tag == "number" and fact.has("gap") and not directions:
        if fact.has("than") or (len(set(mentions.values())) == 1 and not any(map(rank, fact.tokens))):
            raise Unread("The reader cannot tell which two things differ.")
        return Relation("gap", remarked_larger(puzzle)[0])
    if len(directions) != (amount.tag == "number") or amount.unit == "%":
        unaccounted(amount)  # "twice more than" and "20% more" are neither a gap nor plainly a multiple
    if fact.has("sell") and fact.tokens[-1].word in ("cost", "costs"):
        unaccounted(fact.tokens[-1])
    _check_no_other_subject(puzzle, mentions)
    subject = _subject(puzzle, mentions)
    if amount.tag != "number":
        return Relation("ratio", subject)
    _check_margin(fact)
    return Relation("gap", subject if directions == {"more"} else 1 - subject)


def unlabelled_ranks(puzzle: Puzzle, statement: Statement) -> list[int]:
    """The places of words such as 'the cheaper' that are not just the name of a part."""
    tokens = puzzle.tokens
    return [at for at in statement.span if rank(tokens[at]) and tokens[at].word not in puzzle.parts.words]


def _owner(puzzle: Puzzle, mentions: dict[int, int]) -> int:
    fact = puzzle.fact
    forbid(fact.tokens[max(0, fact.at - fact.span.start - 3) :], "total")
    if unlabelled_ranks(puzzle, fact) or fact.has("both") or puzzle.tokens[fact.at - 1].word == "by":
        unaccounted(fact.amount)
    if len(set(mentions.values())) != 1 or not fact.has(*VERBS):
        raise Unread("The reader cannot tell which thing the second amount belongs to.")
    return next(iter(mentions.values()))


def _check_no_other_subject(puzzle: Puzzle, mentions: dict[int, int]) -> None:
    """Refuse a name that stands between a part and the verb of the comparison, and is that verb's subject."""
    fact = puzzle.fact
    if len(mentions) == 2 and all(puzzle.lead(at).tag == "place" for at in mentions):
        return  # "On Monday a clinic saw 10 more than on Tuesday"
    for name in names(puzzle.tokens, range(min(mentions, default=fact.at), fact.at)):
        placed = puzzle.lead(name.start).tag in ("place", "of", "prep", "with", "to")
        if name.start not in mentions and puzzle.tokens[name.end].tag in VERBS and not placed:
            unaccounted(puzzle.tokens[name.start])


def _check_margin(fact: Statement) -> None:
    """Refuse an amount in a comparison that is not the margin between the two things."""
    tokens, at = fact.text.tokens, fact.at
    lead, following = token_at(tokens, at - 1), token_at(tokens, after(tokens, at + 1, "", "of"))
    extra = lead.word in ("extra", "additional")
    if any(token.word.startswith(("exceed", "surpass", "outn")) for token in fact.tokens) and lead.word != "by":
        unaccounted(fact.amount)
    if lead.tag in ("than", "more", "less") and not extra:
        unaccounted(fact.amount)  # "more than $5"
    adding = extra or following.word in ("more", "extra", "additional")
    dated = LEXICON.knows("occasion", token_at(tokens, after(tokens, at + 2, "place")).word)  # "4 more on Sunday"
    done = any(not token.word.endswith("ing") for token in tagged(fact.tokens, "verb", "buy"))
    if adding and done and not dated and not fact.has("than"):
        unaccounted(fact.amount)  # "Tom baked 4 more" may come on top of the total
    announced = extra or lead.word == "by" or tagged(tokens[fact.span.start : at], "gap")
    if following.tag not in COMPARING and not announced:
        unaccounted(fact.amount)  # "costs $5, which is more than"


def _subject(puzzle: Puzzle, mentions: dict[int, int]) -> int:
    """The part that is compared with the other. Where only one is named, a pronoun or 'the other' is the second."""
    fact, tokens = puzzle.fact, puzzle.tokens
    if (mark := fact.mark) is None:
        raise Unread(_UNCLEAR)
    tail = tokens[mark + 1 : fact.span.stop]
    if tagged(tail, "both", "they", "halves") or any(token.word != "sum" for token in tagged(tail, "total")):
        raise Unread("One thing is compared with the total.")
    standard = next((at for at in mentions if at > mark), None)
    others = {thing for at, thing in mentions.items() if at != standard}
    if standard is None:
        explicit = tokens[mark].tag == "than" or fact.amount.tag != "number"
        if len(others) != 1 or (explicit and not _points_elsewhere(puzzle, mark, others)):
            raise Unread(_UNCLEAR)
        return others.pop()
    if others == {mentions[standard]}:
        raise Unread("A thing is compared with itself.")
    if len(others) < 2 and _is_no_standard(puzzle, mark, standard):
        return mentions[standard]
    if len(others) == 1 or (not others and any(_is_pointer(tokens, at) for at in range(fact.span.start, mark))):
        return 1 - mentions[standard]
    raise Unread(_UNCLEAR)


def _is_no_standard(puzzle: Puzzle, mark: int, at: int) -> bool:
    """In '$2 more for the bat', '4 more boys' and '2 km farther on Sunday', what follows is the subject."""
    word, lead = puzzle.tokens[mark].word, puzzle.lead(at)
    if word in _BARE and at == puzzle.fact.counted.start:
        return True
    comparative = word in _BARE or (word.endswith("er") and lead.tag == "place")
    return comparative and puzzle.fact.amount.tag == "number" and lead.word in ("for", "on", "in", "at", "by", "to")


def _is_pointer(tokens: Tokens, at: int) -> bool:
    token, owns = tokens[at], tokens[at + 1].tag in ("measure", "cost")
    pronoun = token.tag in ("it", "which") or token.word in ("he", "she") or (token.tag == "det" and owns)
    return pronoun or token.word in ("one", "other") or bool(rank(token))


def _points_elsewhere(puzzle: Puzzle, mark: int, subjects: set[int]) -> bool:
    """Whether the standard is a word for the other part, and not for the subject as it once was."""
    span, tokens = puzzle.fact.span, puzzle.tokens
    at = next((n for n in range(mark + 1, span.stop) if tokens[n].word != "the" and tokens[n].tag != "prep"), mark)
    rest = [token.word for token in tokens[at + 1 : span.stop] if token.tag != "comma"]
    if tokens[at].word == "other" or rank(tokens[at]):
        return True
    if tokens[at].word in ("his", "her") and len(rest) == 1 and LEXICON.knows("companion", rest[0]):
        return not among(rest[0], story_words(tokens[:at])) and not puzzle.parts.one.indefinite
    if tokens[at].word in _PERSONS:
        past = any(
            is_past(verb.word) or verb.word in ("was", "had") for verb in tagged(tokens[span.start : mark], *VERBS)
        )
        earlier = "had" in rest or (not past and ("was" in rest or "did" in rest))
        return not earlier and not story_words(tokens[at : span.stop])
    named = [thing for name in names(tokens, range(span.start)) if (thing := puzzle.parts.thing(name)) is not None]
    return tokens[at].tag == "it" and not rest and bool(named) and named[-1] not in subjects


def remarked_larger(puzzle: Puzzle) -> tuple[int | None, list[int]]:
    """The larger part by a remark without numbers, such as 'The bat is the dearer one', and the remark's places."""
    tokens, parts = puzzle.tokens, puzzle.parts
    taken = {*puzzle.total.span, *puzzle.question.span, *(() if puzzle.fact.has("gap") else puzzle.fact.span)}
    for span in puzzle.text.sentences():
        marks = [at for at in span if at not in taken and (tokens[at].tag in ("more", "less") or rank(tokens[at]))]
        if len(marks) != 1:
            continue
        earlier = [name for name in names(tokens, range(span.start, marks[0])) if not parts.is_listed(name)]
        thing = parts.thing(earlier[-1]) if earlier else None
        if thing is not None and thing not in map(parts.thing, names(tokens, range(marks[0], span.stop))):
            more = tokens[marks[0]].tag == "more" or rank(tokens[marks[0]]) > 0
            words = [at for at in span if at not in taken and tokens[at].word in ("than", "thing")]
            return thing if more else 1 - thing, marks + words
    return None, []
