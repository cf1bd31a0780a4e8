"""Reading a sum whose total is that of one whole in two parts: kinds of animal, pieces of a rope, days of a trip."""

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
from itemforge.generators.crt.prose.entities import NAMING, after, among, before, check_asides, name_at, story_words
from itemforge.generators.crt.prose.reading import Unlike, Unread
from itemforge.generators.crt.prose.sums.comparison import COMPARING, VERBS, check_margin
from itemforge.generators.crt.prose.sums.pair import LEXICON
from itemforge.generators.crt.prose.sums.parts import Parts, possible_parts, with_parts_marked
from itemforge.generators.crt.prose.sums.senses import common_unit
from itemforge.generators.crt.prose.sums.solution import Sum, posed
from itemforge.generators.crt.prose.tokens import Token

_ORDER = {"former": 0, "latter": 1, "one_thing": 0, "other_thing": 1}
_NEAR = 60  # tokens of the scene whose names may recur
_LARGER, _SMALLER = 2, 3  # parts named by their size, until the comparison says which is which


def read_whole(text: Passage) -> Sum:
    text = with_parts_marked(text)
    amounts, ask = text.find("number", "share", "times"), the_question(text)
    if len(amounts) != 2:
        raise Unlike
    anchors = sorted([*amounts, ask])
    return only_reading(divisions(text, anchors), partial(_interpret, text, anchors, ask))


def _interpret(text: Passage, anchors: list[int], ask: int, spans: list[range]) -> Sum:
    tokens, clauses = text.tokens, dict(zip(anchors, spans, strict=True))
    question = clauses.pop(ask)
    total, at = sorted(
        clauses, key=lambda n: tokens[n].tag != "number" or bool(tagged(text.part(clauses[n]), *COMPARING))
    )
    whole, fact = clauses[total], clauses[at]
    parts = next(possible_parts(text, total, whole, fact), None)
    if parts is None or tokens[total].tag != "number":
        raise Unlike
    _check_whole(text, whole, parts)
    _check_context(text, total, whole, (fact, question), parts)
    kind, subject = _relation(text, at, fact, parts)
    if kind == "own":
        _check_same_deed(text, whole, fact)
    ages = tokens[at].unit == "year" and any(token.word in ("age", "ages") for token in text.part(whole))
    if kind != "ratio" and bool(tokens[at].unit) != bool(tokens[total].unit) and not ages:
        unaccounted(tokens[at])
    if tokens[total].unit and any(token.word in ("as many", "how many") for token in tokens):
        _check_not_counted(text)
    larger = subject if kind == "gap" or tokens[at].value > 1 else 1 - subject
    asked = _asked(text, question, parts, None if kind == "own" else larger)
    unit = common_unit(text, tokens[total], tokens[at], [text.part(span) for span in (whole, fact, question)])
    labels = [" ".join(label) for label in parts.labels]
    if not labels[0]:
        labels = ["first part", "second part"] if kind == "own" else ["smaller part"] * 2
        labels[larger] = labels[larger].replace("smaller", "larger")
    wanted = wanted_unit(text, text.part(question))
    return posed(
        kind, tokens[total], tokens[at], unit, wanted, (labels[subject], labels[1 - subject]), asked == subject
    )


def _check_same_deed(text: Passage, whole: range, fact: range) -> None:
    """'4 girls come' does not say how many of the total are girls."""
    deeds = [token.word for token in text.part(whole)]
    for token in tagged(text.part(fact), "verb", "buy"):
        if not among(token.word, deeds):
            unaccounted(token)


def _check_not_counted(text: Passage) -> None:
    for at, token in enumerate(text.tokens):
        if token.word in ("as many", "how many") and text.tokens[at + 1].tag != "unit":
            unaccounted(token)


def _mentions(text: Passage, span: range, parts: Parts) -> dict[int, int]:
    tokens, found = text.tokens, {}
    for at in span:
        token = tokens[at]
        if at in parts.said:
            continue
        if token.tag in _ORDER:
            if parts.labels[0]:
                unaccounted(token)
            found[at] = _ORDER[token.tag]
        elif token.tag in ("more", "less") and token_at(tokens, at - 1).word == "the":
            found[at] = _LARGER if token.tag == "more" else _SMALLER
        elif token.tag in NAMING:
            for part, label in enumerate(parts.labels):
                if among(token.word, label):
                    found[at] = part
    return found


def _check_whole(text: Passage, whole: range, parts: Parts) -> None:
    """The total's clause may say where the whole is and whose it is, but may add nothing to it or take nothing."""
    tokens = text.tokens
    for at in sorted({*whole, *(text.sentence(parts.said[0]) if parts.said else ())} - set(parts.said)):
        apart = at not in whole and tagged(tokens[min(at, parts.said[0]) : at + 1], "comma", "link", "and")
        bought = tokens[at].word == "for" and tagged(text.part(whole), "pay") and text.find("halves")
        if not apart and not bought and _alters(tokens[at], token_at(tokens, after(tokens, at + 1))):
            unaccounted(tokens[at])
    if _mentions(text, whole, parts):
        raise Unread("The total may be that of one part.")
    for word in story_words(tokens):
        if LEXICON.knows("partial", word):
            unaccounted(Token(word))
    if {"he", "she"} <= {token.word for token in tokens}:
        raise Unread("The amounts may be those of different people.")
    forbid((token for at, token in enumerate(tokens) if at not in parts.said), "risk", "ordinal")


def _alters(token: Token, following: Token) -> bool:
    if token.word == "from":
        return following.tag in NAMING or following.is_number
    if token.tag in ("and", "with", "to") or token.word in ("for", "like", "as"):
        return following.tag in NAMING
    return token.tag in ("wary", *COMPARING, *_ORDER) and token.word != "today"


def _check_context(text: Passage, total: int, whole: range, others: tuple[range, range], parts: Parts) -> None:
    """The second fact and the question may bring in no name that the whole did not."""
    tokens, inside = text.tokens, {at for span in others for at in span}
    frame = sorted({*whole, *(text.sentence(parts.said[0]) if parts.said else ())} - inside)
    known, scene = story_words([tokens[at] for at in frame]), tokens[: frame[0]]
    if not tagged(scene, "and", "with") and not story_words(tokens[whole.start : total]):
        known += story_words(scene[-_NEAR:])
    mentions = _mentions(text, range(len(tokens)), parts)
    first = min(inside & mentions.keys(), default=0)
    for at in sorted(inside - mentions.keys() - set(parts.said)):
        token = tokens[at]
        classing = at - 1 in mentions and token.word in ("member", "members", "people")  # "crew members"
        if (
            token.tag in NAMING
            and not among(token.word, known)
            and not classing
            and not _goes_without_saying(text, at, total, whole)
        ):
            unaccounted(token)
        if token.tag in ("total", "both", "halves") and at > first and tokens[before(tokens, at)].tag != "of":
            unaccounted(token)
    # The "or" of the list and the date of the whole are accounted for.
    plain = [
        Token("and", "and") if (at in parts.said and t.tag == "risk") or (at in whole and "last " in t.word) else t
        for at, t in enumerate(tokens)
    ]
    things = [*known, *parts.labels[0], *parts.labels[1]]
    check_asides(text._replace(tokens=plain), {*frame, *inside}, things, LEXICON, *COMPARING)


def _goes_without_saying(text: Passage, at: int, total: int, whole: range) -> bool:
    """A word for any part, for what an unnamed total counts, or the name behind the total's 'he' or 'she'."""
    tokens, word = text.tokens, text.tokens[at].word
    counted = name_at(tokens, after(tokens, total + 1, "of")).words
    if word in ("one", "ones") or (text.find("halves") and LEXICON.knows("piece", word)):
        return True
    if LEXICON.knows("people", word) and any(token.word == "population" for token in text.part(whole)):
        return True
    if LEXICON.knows("scoring", word) and not counted and not tokens[total].unit:
        return True
    if word == "people" and any(LEXICON.knows("people", noun) for noun in counted):
        return True
    return at < total and tokens[at + 1].tag in VERBS and bool(tagged(tokens[whole.start : total], "person", "it"))


def _relation(text: Passage, at: int, span: range, parts: Parts) -> tuple[str, int]:
    """The kind of the second fact, and the part that it is about: for a gap, the larger one."""
    tokens, mentions = text.tokens, _mentions(text, span, parts)
    named = list(dict.fromkeys(mentions.values()))
    directions = {tokens[n].tag for n in span if tokens[n].tag in ("more", "less") and n not in mentions}
    marks = [n for n in span if tokens[n].tag == "than" or tokens[n].word.split()[0] == "as"]
    if tokens[at].tag == "number" and not directions:
        if tagged(text.part(span), "gap") and not parts.labels[0] and not marks and not {0, 1} & set(named):
            return "gap", 0
        if len(named) != 1 or named[0] > 1 or tagged(text.part(span), *COMPARING):
            raise Unread("The reader cannot tell which part the second amount belongs to.")
        return "own", named[0]
    if len(directions) != (tokens[at].tag == "number") or tokens[at].unit == "%":
        unaccounted(tokens[at])
    if directions:
        check_margin(tokens, at, span)
    if not marks and tokens[at + 1].word == "more" and tokens[at + 2].tag in NAMING and tokens[at - 1].tag != "be":
        unaccounted(tokens[at])  # "4 more boys come"
    ordered = not marks or (named and min(mentions) < marks[-1] < max(mentions))
    if not ordered or len(named) != (2 if marks or not directions else len(named) or 1) or len(named) > 2:
        raise Unread("The reader cannot tell which part is compared with which.")
    exceeds = directions == {"more"} or (not directions and tokens[at].value > 1)
    if named[0] > 1 or named[-1] > 1:
        if parts.labels[0] or (named[0] > 1 and exceeds != (named[0] == _LARGER)) or named[0] < 2:
            raise Unread("The reader cannot tell which part is compared with which.")
        named[0] = 0
    if not directions:
        return "ratio", named[0]
    return "gap", named[0] if exceeds else 1 - named[0]


def _asked(text: Passage, span: range, parts: Parts, larger: int | None) -> int:
    tokens, mentions = text.tokens, _mentions(text, span, parts)
    asking = next(at for at in span if tokens[at].tag in ("ask", "blank"))
    start = span.start if tokens[asking].tag == "blank" else asking
    forbid((tokens[at] for at in range(start, span.stop) if at not in mentions), *COMPARING, "total", "both", "and")
    named = set(mentions.values())
    if len(named) != 1 or (larger is None and min(named) > 1) or tagged(text.part(span), "one_thing"):
        raise Unread("The reader cannot tell which part the question asks about.")
    part = named.pop()
    mark = tokens[min(mentions)]
    order = ("one_thing",) if mark.tag == "other_thing" else ("former", "latter")
    if mark.tag in _ORDER and not any(at not in span for at in text.find(*order)):
        unaccounted(mark)
    if (
        part > 1
        and mark.word in ("larger", "bigger", "smaller")
        and LEXICON.knows("people", tokens[min(mentions) + 1].word)
    ):
        unaccounted(mark)  # the bigger boy need not have more
    return part if part < 2 or larger is None else larger if part == _LARGER else 1 - larger
