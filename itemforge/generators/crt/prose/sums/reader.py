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
from itemforge.generators.crt.prose.entities import (
    after,
    check_asides,
    name_at,
    names,
)
from itemforge.generators.crt.prose.reading import Flawed, Reading, Unlike, Unread
from itemforge.generators.crt.prose.sums.comparison import (
    COMPARING,
    PRICING,
    VERBS,
    larger_by_remark,
    relation,
    remarks,
)
from itemforge.generators.crt.prose.sums.pair import LEXICON, Pair, candidate_pairs
from itemforge.generators.crt.prose.sums.phrases import rephrased
from itemforge.generators.crt.prose.sums.senses import common_unit
from itemforge.generators.crt.prose.sums.solution import Sum, posed, solve
from itemforge.generators.crt.prose.sums.whole import read_whole
from itemforge.generators.crt.prose.sums.words import as_pair, with_parts_of_speech

__all__ = ["LEXICON", "read"]

_ADDING = ("total", "both", "they")


def read(text: Passage) -> Reading:
    text = with_parts_of_speech(rephrased(text))
    try:
        problem = _read_pair(as_pair(text))
    except (Unread, Flawed) as failure:
        try:
            problem = read_whole(text)
        except Unread as doubt:
            raise doubt if isinstance(failure, Unlike) else failure from None
    _check_two_occasions(text, problem)
    return solve(problem)


def _check_two_occasions(text: Passage, problem: Sum) -> None:
    """Refuse 'on Friday, Saturday and Sunday' and 'between Friday and Sunday'."""
    if not all(LEXICON.knows("occasion", label) for label in problem.labels):
        return
    for at, token in enumerate(text.tokens):
        previous, following = text.tokens[at - 1], token_at(text.tokens, at + 1)
        if LEXICON.knows("occasion", token.word) and (
            previous.word in ("between", "from", "since")
            or (
                token.word not in problem.labels
                and following.word in (",", "and")
                and previous.tag != "halves"
                and not token.word.startswith("day")
            )
        ):
            unaccounted(token)


def _read_pair(text: Passage) -> Sum:
    amounts, ask = text.find("number", "share", "times"), the_question(text)
    if len(amounts) != 2:
        raise Unlike
    forbid(text.tokens, "risk", "ordinal")
    anchors = sorted([*amounts, ask])
    candidates = (
        [*spans, pair] for spans in divisions(text, anchors) for pair in dict.fromkeys(candidate_pairs(text, spans))
    )
    return only_reading(candidates, partial(_interpret, text, anchors, ask))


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
    fact = text.tokens[at]
    unit = common_unit(text, total, fact, [text.part(clause) for clause in (whole, span, question)])
    asked, first = _asked(text, question, pair, kind, subject, fact.value), subject or 0
    labels = (pair.label(first), pair.label(1 - first))
    return posed(kind, total, fact, unit, wanted_unit(text, text.part(question)), labels, asked == first)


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
    if any(token.word in ("old", "aged") for token in clause) and not tagged(clause, "total"):
        raise Unread("The age may be that of each.")
    if pair.named_in(span):
        return
    billed = any(LEXICON.knows("bill", token.word) for token in clause)
    bought = pair.joined and tagged(clause, "pay") and tagged(text.tokens[: span.start], "buy")
    if not (tagged(clause, *_ADDING) or billed or bought):
        raise Unread("The reader cannot tell what the total is for.")
    if not pair.joined and len(text.find("buy")) > 1 and any(token.word in ("he", "she") for token in clause):
        raise Unread("The two things may have different buyers.")
    pair.check_no_third()
    before_it = text.sentence(max(0, text.sentence(span.start).start - 1))
    if not tagged(clause, "they", "both") and span.start and not pair.mentions(range(before_it.start, span.stop)):
        raise Unread("The reader cannot tell what the total is for.")


def _check_one_deed(text: Passage, clauses: tuple[range, ...], pair: Pair) -> None:
    """Where the two are people, what they pay is neither what they charge nor what they cost."""
    tokens = text.tokens
    verbs = [
        tokens[after(tokens, name_at(tokens, mention.start).end, "aux", "total")]
        for span in clauses
        for mention in pair.mentions(span)
    ]
    if tagged(verbs, "pay") and tagged(verbs, "sell", "cost"):
        raise Unread("The amounts and the question are not all about the same thing.")


def _asked(text: Passage, span: range, pair: Pair, kind: str, subject: int | None, value: Fraction) -> int:
    tokens, clause = text.tokens, text.part(span)
    asking = next(at for at in span if tokens[at].tag in ("ask", "blank"))
    forbid(clause if tokens[asking].tag == "blank" else tokens[asking : span.stop], "than", "gap", "total", "both")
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
