"""Reading a sum-and-difference problem: two things, their total, one more fact, and a question about one of them."""

from fractions import Fraction
from functools import partial

from itemforge.generators.crt.prose.clauses import (
    Passage,
    divisions,
    forbid,
    only_reading,
    tagged,
    the_question,
    token_at,
    unaccounted,
    wanted_unit,
)
from itemforge.generators.crt.prose.comparison import COMPARING, PRICING, VERBS, larger_by_remark, relation, remarks
from itemforge.generators.crt.prose.entities import (
    NAMING,
    after,
    check_asides,
    name_at,
    names,
)
from itemforge.generators.crt.prose.pair import LEXICON, Pair, candidate_pairs
from itemforge.generators.crt.prose.reading import Flawed, Reading, Unlike, Unread
from itemforge.generators.crt.prose.solutions import in_unit
from itemforge.generators.crt.prose.spelling import stem
from itemforge.generators.crt.prose.sums_solution import Sum, solve
from itemforge.generators.crt.prose.sums_words import common_unit, has_unit, retagged

__all__ = ["LEXICON", "read"]

_ADDING = ("total", "both", "they")


def read(text: Passage) -> Reading:
    text = retagged(text)
    amounts, ask = text.find("number", "share", "times"), the_question(text)
    if len(amounts) != 2:
        raise Unlike
    forbid(text.tokens, "risk", "ordinal")
    anchors = sorted([*amounts, ask])
    candidates = (
        [*spans, pair] for spans in divisions(text, anchors) for pair in dict.fromkeys(candidate_pairs(text, spans))
    )
    return solve(only_reading(candidates, partial(_interpret, text, anchors, ask)))


def _interpret(text: Passage, anchors: list[int], ask: int, candidate: list[range]) -> Sum:
    pair = Pair(text, candidate[3:])
    clauses = dict(zip(anchors, candidate, strict=False))
    question = clauses.pop(ask)
    totals = [at for at, span in clauses.items() if _is_total(text, at, span, pair)]
    if len(totals) != 1:
        raise Unread("The reader finds no single total for two things.")
    total, whole = text.tokens[totals[0]], clauses.pop(totals[0])
    ((at, span),) = clauses.items()
    _check_total(text, whole, pair)
    _check_one_deed(text, (whole, span, question), pair)
    kind, subject = relation(text, at, span, pair)
    if kind == "own" and not (
        pair.named_in(whole) or (total.unit and (pair.joined or "one of each" in _words(text, whole)))
    ):
        raise Unread("The reader finds no two things that make up the total.")
    used = {*whole, *span, *question}
    if kind == "gap" and subject is None:
        subject = larger_by_remark(text, used, pair)
    check_asides(text, used, pair.words, LEXICON, *remarks(text, used, pair, kind, subject))
    unit = common_unit(text, total, text.tokens[at], [*text.part(whole), *text.part(span), *text.part(question)])
    fact = text.tokens[at]
    value = fact.value if kind == "ratio" or not (fact.unit and total.unit) else in_unit(fact, total.unit)
    if (
        total.value == 0
        or value == 0
        or (kind != "ratio" and bool(fact.unit) != bool(total.unit) and value >= total.value)
    ):
        raise Unread("The amounts do not fit a total of two things.")
    asked = _asked(text, question, pair, kind, subject, value)
    wanted = wanted_unit(text, text.part(question))
    first = subject or 0
    labels = (pair.label(first), pair.label(1 - first))
    return Sum(
        kind, total.value, value, unit, "GBP" if (wanted, unit) == ("pound", "GBP") else wanted, labels, asked == first
    )


def _words(text: Passage, span: range) -> list[str]:
    return [token.word for token in text.part(span)]


def _is_total(text: Passage, at: int, span: range, pair: Pair) -> bool:
    clause = text.part(span)
    if text.tokens[at].tag != "number" or tagged(clause, *COMPARING):
        return False
    lone = [mention for mention in pair.mentions(span) if not mention.joined]
    return not lone and (pair.named_in(span) or bool(tagged(clause, *_ADDING, *PRICING, "be")))


def _check_total(text: Passage, span: range, pair: Pair) -> None:
    """A total that does not name the two things must be plainly theirs, with no third thing in the story."""
    clause = text.part(span)
    pair.check_others(span)
    if not tagged(clause, *VERBS, "total") and not any(token.word in ("for", ":") for token in clause):
        raise Unread("The reader cannot tell what the total measures.")
    if pair.named_in(span):
        return
    billed = any(LEXICON.knows("bill", token.word) for token in clause)
    bought = pair.joined and tagged(clause, "pay") and tagged(text.tokens[: span.start], "buy")
    if not (tagged(clause, *_ADDING) or billed or bought):
        raise Unread("The reader cannot tell what the total is for.")
    pair.check_no_third()
    before_it = text.sentence(max(0, text.sentence(span.start).start - 1))
    if not tagged(clause, "they", "both") and span.start and not pair.mentions(range(before_it.start, span.stop)):
        raise Unread("The reader cannot tell what the total is for.")


def _check_one_deed(text: Passage, clauses: tuple[range, ...], pair: Pair) -> None:
    """Where the two are people, what they have is not what they spend: every clause must be about one deed."""
    tokens, deeds = text.tokens, []
    for span in clauses:
        verbs = [after(tokens, name_at(tokens, m.start).end, "aux", "total") for m in pair.mentions(span)]
        verbs = [
            at
            for at in verbs
            if token_at(tokens, after(tokens, at + 1)).tag not in ("cost", "measure", "total")
            or tokens[at].tag != "have"
        ]
        deeds.append(
            {
                "have" if tokens[at].tag == "have" else stem(tokens[at].word)
                for at in verbs
                if tokens[at].tag in ("have", "pay", "verb") or tokens[at].word in ("got", "gets")
            }
        )
    said = set().union(*deeds)
    others = [
        span
        for span, deed in zip(clauses, deeds, strict=True)
        if not deed and not tagged(text.part(span), "have", "pay", "verb")
    ]
    if len(said) > 1 or (said and others):
        raise Unread("The amounts and the question are not all about the same thing.")


def _asked(text: Passage, span: range, pair: Pair, kind: str, subject: int | None, value: Fraction) -> int:
    tokens, clause = text.tokens, text.part(span)
    asking = next(at for at in span if tokens[at].tag in ("ask", "blank"))
    forbid(clause if tokens[asking].tag == "blank" else tokens[asking : span.stop], "than", "gap", "total", "both")
    if tokens[asking].word == "how many" and token_at(tokens, asking + 1).tag in NAMING and has_unit(text):
        unaccounted(tokens[asking])
    mentions = pair.mentions(span)
    ranks = [at for at in span if tokens[at].tag in ("more", "less")]
    if ranks and (len(ranks) > 1 or tokens[ranks[0] - 1].tag != "det" or kind == "own"):
        unaccounted(tokens[ranks[0]])
    if not mentions and not ranks:
        _check_stranger(text, span, pair)
    pair.check_others(span)
    things = {mention.thing for mention in mentions if not mention.joined}
    if ranks:
        larger = (subject or 0) if kind == "gap" or value > 1 else 1 - (subject or 0)
        things.add(larger if tokens[ranks[0]].tag == "more" else 1 - larger)
    if len(things) != 1 or pair.named_in(range(asking, span.stop)) or (subject is None and not ranks):
        raise Unread("The reader cannot tell which thing the question asks about.")
    return things.pop()


def _check_stranger(text: Passage, span: range, pair: Pair) -> None:
    found = names(text.tokens, span)
    if len(found) == 1 and text.tokens[found[0].start - 1].word == "the" and pair.is_stranger(found[0]):
        raise Flawed(
            f"The question asks about the {found[0].text}, but the amounts are for the {pair.label(0)} "
            f"and the {pair.label(1)}."
        )
