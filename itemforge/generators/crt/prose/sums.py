"""Reading a sum-and-difference problem: two things, their total, one more fact, and a question about one of them."""

import re
from fractions import Fraction
from functools import partial

from itemforge.bank.units import UNITS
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
    NAMING,
    after,
    among,
    before,
    check_asides,
    name_at,
    names,
    without_scene_counts,
)
from itemforge.generators.crt.prose.pair import LEXICON, Mention, Pair, candidate_pairs
from itemforge.generators.crt.prose.reading import Flawed, Reading, Unlike, Unread
from itemforge.generators.crt.prose.solutions import in_unit
from itemforge.generators.crt.prose.spelling import same, stem
from itemforge.generators.crt.prose.sums_solution import Sum, solve
from itemforge.generators.crt.prose.tokens import Token, Tokens

__all__ = ["LEXICON", "read"]

_COMPARING = ("more", "less", "than", "gap")
_PRICING = ("cost", "pay", "sell")
_ADDING = ("total", "both", "they")
_VERBS = (*_PRICING, "measure", "be", "have", "verb", "buy")
_DOTTED_THOUSANDS = re.compile(r"[1-9]0{0,2}\.\d{3}(?!\d)")
_MONEY = {"USD", "EUR", "GBP", "JPY", "INR", "CHF"}


def read(text: Passage) -> Reading:
    text = _with_counted_noun(_without_counts_of_one(_with_plain_names(without_scene_counts(text))))
    amounts, ask = text.find("number", "share", "times"), the_question(text)
    if len(amounts) != 2:
        raise Unlike
    forbid(text.tokens, "risk", "ordinal")
    anchors = sorted([*amounts, ask])
    candidates = ([*spans, pair] for spans in divisions(text, anchors) for pair in candidate_pairs(text, spans))
    return solve(only_reading(candidates, partial(_interpret, text, anchors, ask)))


def _with_plain_names(text: Passage) -> Passage:
    """In 'a charging cable' or 'a long rope', a word of the lexicon is only part of a name."""
    tokens = text.tokens
    compounds = {
        (token.word, tokens[at + 1].word)
        for at, token in enumerate(tokens[:-1])
        if token.tag in (*_VERBS, "say", "more", "less") and token.word.isalpha() and not tokens[at + 1].tag
        if token_at(tokens, at - 1).word in ("a", "an") and not LEXICON.knows("general", tokens[at + 1].word)
    }
    plain = [
        Token(t.word) if (t.word, token_at(tokens, at + 1).word) in compounds else t for at, t in enumerate(tokens)
    ]
    return text._replace(tokens=plain)


def _without_counts_of_one(text: Passage) -> Passage:
    """'One bat' is 'a bat', 'the red one' is a name, and 'double the price' is a multiple."""
    tokens = list(text.tokens)
    for at, token in enumerate(tokens):
        following = token_at(tokens, at + 1)
        if token.word in ("one", "1") and following.tag in NAMING and not LEXICON.knows("counted", following.word):
            tokens[at] = Token("a", "det")
        elif (
            token.word == "one"
            and text.find("other_thing")
            and following.tag in _VERBS
            and token_at(tokens, at - 1).tag not in ("more", "less")
        ):
            tokens[at] = Token("one", "one_thing")
        elif token.word == "one" and token_at(tokens, at - 1).tag in ("", "more", "less", "det"):
            tokens[at] = Token("one")
        elif token.word in ("two", "2") and LEXICON.knows("general", following.word):
            tokens[at] = Token("two", "both")
        elif token.word == "two" and not following.tag and _pair_follows(tokens, at + 2):
            tokens[at : at + 2] = Token("two", "both"), Token("items")
        elif token.tag == "multiple":
            tokens[at] = Token(token.word, "times", Fraction(2 if token.word.startswith("d") else 3))
    return text._replace(tokens=tokens)


def _pair_follows(tokens: Tokens, at: int) -> bool:
    """As in 'two paintings, a landscape and a portrait'."""
    name = name_at(tokens, after(tokens, at + 1))
    return token_at(tokens, at).tag == "comma" and bool(name.words) and token_at(tokens, name.end).word == "and"


def _with_counted_noun(text: Passage) -> Passage:
    """Take out what a bare number counts ('110 marbles'), and tag a verb that both facts share ('scored')."""
    tokens, numbers = text.tokens, text.find("number")
    nouns = [name_at(tokens, after(tokens, at + 1, "more", "less")).words for at in numbers if not tokens[at].unit]
    counted = min((noun for noun in nouns if noun), key=len, default=())
    verbs = [token_at(tokens, before(tokens, at, "total", "of")) for at in text.find("number", "times")]
    verb = verbs[0].word if len(verbs) == 2 and not verbs[0].tag and same(verbs[0].word, verbs[1].word) else ""
    if (
        len(counted) > 2
        or (counted and _has_unit(text))
        or any(noun and noun != counted and not same(noun[-1], counted[-1]) for noun in nouns)
    ):
        raise Unlike
    kept = [token for token in tokens if not (counted and not token.tag and among(token.word, counted))]
    if verb:
        kept = [Token(token.word, "verb") if not token.tag and same(token.word, verb) else token for token in kept]
    return text._replace(tokens=kept)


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
    kind, subject = _relation(text, at, span, pair)
    if kind == "own" and not (
        pair.named_in(whole) or (total.unit and (pair.joined or "one of each" in _words(text, whole)))
    ):
        raise Unread("The reader finds no two things that make up the total.")
    used = {*whole, *span, *question}
    if kind == "gap" and subject is None:
        subject = _larger_by_remark(text, used, pair)
    check_asides(text, used, pair.words, LEXICON, *_remarks(text, used, pair, kind, subject))
    unit = _unit(text, total, text.tokens[at], [*text.part(whole), *text.part(span), *text.part(question)])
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
    if text.tokens[at].tag != "number" or tagged(clause, *_COMPARING):
        return False
    lone = [mention for mention in pair.mentions(span) if not mention.joined]
    return not lone and (pair.named_in(span) or bool(tagged(clause, *_ADDING, *_PRICING, "be")))


def _check_total(text: Passage, span: range, pair: Pair) -> None:
    """A total that does not name the two things must be plainly theirs, with no third thing in the story."""
    clause = text.part(span)
    pair.check_others(span)
    if not tagged(clause, *_VERBS, "total") and not any(token.word in ("for", ":") for token in clause):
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


def _relation(text: Passage, at: int, span: range, pair: Pair) -> tuple[str, int | None]:
    """The kind of the second fact, and the thing that it is about: for a gap, the larger one."""
    tokens, clause, fact = text.tokens, text.part(span), text.tokens[at]
    pair.check_others(span)
    mentions = [mention for mention in pair.mentions(span) if not mention.joined]
    directions = {token.tag for token in tagged(clause, "more", "less")}
    if token_at(tokens, at - 1).word == "plus" and [mention.start < at for mention in mentions] == [True, True]:
        return "gap", _distinct(mentions[0].thing, mentions[1].thing)
    if fact.tag == "number" and not tagged(clause, *_COMPARING):
        forbid([token for token in clause[at - span.start - 3 :] if token.word != "the two"], "total")
        end = next((n for n in range(at, span.stop) if tokens[n].tag == "and"), span.stop)
        mentions = [m for m in mentions if m.start < end or not tagged(tokens[end : m.start], "sell", "buy")]
        if len({mention.thing for mention in mentions}) != 1 or not tagged(clause, *_VERBS) or pair.ranked:
            raise Unread("The reader cannot tell which thing the second amount belongs to.")
        return "own", mentions[0].thing
    if fact.tag == "number" and tagged(clause, "gap") and not directions:
        if mentions or tagged(clause, "than"):
            raise Unread("The reader cannot tell which two things differ.")
        return "gap", None
    if len(directions) != (fact.tag == "number") or fact.unit == "%":
        unaccounted(fact)  # "twice more than" and "20% more" are neither a gap nor plainly a multiple
    if tagged(clause, "sell") and clause[-1].word in ("cost", "costs"):
        unaccounted(clause[-1])
    subject = _subject(tokens, at, span, mentions, pair)
    if fact.tag != "number":
        return "ratio", subject
    if any(token.word.startswith(("exceed", "surpass")) for token in clause) and tokens[at - 1].word != "by":
        unaccounted(fact)
    if token_at(tokens, at - 1).tag in ("than", "more", "less") and tokens[at - 1].word not in ("extra", "additional"):
        unaccounted(fact)  # "more than $5"
    if token_at(tokens, at + 1).tag not in _COMPARING and not _is_margin(tokens, at, span):
        unaccounted(fact)  # "costs $5, which is more than"
    return "gap", subject if directions == {"more"} else 1 - subject


def _is_margin(tokens: Tokens, at: int, span: range) -> bool:
    return tokens[at - 1].word in ("by", "extra", "additional") or bool(tagged(tokens[span.start : at], "gap"))


def _subject(tokens: Tokens, at: int, span: range, mentions: list[Mention], pair: Pair) -> int:
    """The thing that is compared with the other."""
    marks = [n for n in span if tokens[n].tag == "than" or tokens[n].word in ("as", "what")]
    marks = marks or [n for n in span if tokens[n].tag in ("more", "less", "times", "share") and n >= at]
    marks = marks or [n for n in span if tokens[n].tag in ("more", "less")]
    standard = next((mention for mention in mentions if mention.start > marks[0]), None)
    explicit = tokens[marks[0]].tag == "than" or tokens[at].tag != "number"
    others = {mention.thing for mention in mentions if mention is not standard}
    if pair.named_in(range(marks[0], span.stop)) or tagged(tokens[marks[0] : span.stop], "total", "both", "they"):
        raise Unread("One thing is compared with the total.")
    if standard and len(others) == 1:
        if not explicit and tokens[before(tokens, standard.start)].word in ("for", "on"):
            return _distinct(standard.thing, others.pop())
        return _distinct(others.pop(), standard.thing)
    if standard and not others and explicit and tagged(tokens[span.start : at], "it"):
        return 1 - standard.thing
    if not explicit and len(mentions) == 1 and not tagged(tokens[span.start : at], "it"):
        if standard is None or tokens[before(tokens, standard.start)].word in ("for", "on"):
            return mentions[0].thing
    raise Unread("The reader cannot tell which thing is compared with which.")


def _distinct(subject: int, standard: int) -> int:
    if subject == standard:
        raise Unread("A thing is compared with itself.")
    return subject


def _larger_by_remark(text: Passage, used: set[int], pair: Pair) -> int | None:
    """The larger thing by a sentence without numbers, such as 'The bat is the dearer one'."""
    for span in text.sentences():
        marks = [at for at in span if at not in used and text.tokens[at].tag in ("more", "less")]
        mentions = [mention for mention in pair.mentions(span) if not mention.joined] if len(marks) == 1 else []
        if mentions and mentions[0].start < marks[0] and [m.thing for m in mentions].count(mentions[0].thing) == 1:
            return mentions[0].thing if text.tokens[marks[0]].tag == "more" else 1 - mentions[0].thing
    return None


def _remarks(text: Passage, used: set[int], pair: Pair, kind: str, larger: int | None) -> tuple[str, ...]:
    """The tags to refuse outside the clauses: all comparisons, unless there is one and it agrees with the gap."""
    marks = [at for at in text.find("more", "less") if at not in used]
    agrees = kind == "gap" and len(marks) == 1 and larger is not None and _larger_by_remark(text, used, pair) == larger
    return () if agrees else _COMPARING


def _asked(text: Passage, span: range, pair: Pair, kind: str, subject: int | None, value: Fraction) -> int:
    tokens, clause = text.tokens, text.part(span)
    asking = next(at for at in span if tokens[at].tag in ("ask", "blank"))
    forbid(clause if tokens[asking].tag == "blank" else tokens[asking : span.stop], "than", "gap", "total", "both")
    if tokens[asking].word == "how many" and token_at(tokens, asking + 1).tag in NAMING and _has_unit(text):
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


def _has_unit(text: Passage) -> bool:
    return any(text.tokens[at].unit for at in text.find("number"))


def _check_stranger(text: Passage, span: range, pair: Pair) -> None:
    found = names(text.tokens, span)
    if len(found) == 1 and text.tokens[found[0].start - 1].word == "the" and pair.is_stranger(found[0]):
        raise Flawed(
            f"The question asks about the {found[0].text}, but the amounts are for the {pair.label(0)} "
            f"and the {pair.label(1)}."
        )


def _unit(text: Passage, total: Token, fact: Token, tokens: Tokens) -> str:
    """The total's unit, once every word of measure is seen to fit it."""
    unit = total.unit or (fact.unit if fact.tag == "number" else "")
    priced = any(token.tag in ("cost", "sell") or token.word.startswith(("pay", "paid")) for token in tokens)
    if unit == "pound" and (priced or tagged(tokens, "pay") or fact.unit in ("GBP", "penny")):
        unit = "GBP"
    dimension = UNITS[unit].dimension if unit in UNITS else ""
    measures = {"money"} if priced else set()
    for token in tagged(tokens, "measure", "more", "less", "ask"):
        words = token.word.split()
        measures |= {kind for kind in _MEASURES if any(LEXICON.knows(kind, word) for word in words)}
    if "long" in measures and len(measures) > 1:
        measures.discard("long")
    allowed = ("money",) if dimension in _MONEY else _MEASURES_OF.get(dimension, (*_MEASURES, "money") * (not unit))
    if len(measures) > 1 or not measures <= set(allowed):
        raise Unread("The amounts and the question do not all measure the same thing.")
    if any(token.word in ("sold", "resold") for token in tokens) and tagged(text.tokens, "buy", "pay"):
        raise Unread("The text has both buying and selling.")
    for amount in (total, fact):
        if dimension in _MONEY and _DOTTED_THOUSANDS.search(amount.word):
            raise Unread(f'The point in "{amount.word}" may mark decimals or thousands.')
    return unit


_MEASURES = ("money", "weight", "long", "height", "width", "age", "duration")
_MEASURES_OF = {
    "mass": ("weight",),
    "length": ("long", "height", "width"),
    "time": ("long", "duration", "age"),
    "calendar": ("long", "duration", "age"),
}
