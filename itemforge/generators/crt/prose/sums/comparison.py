"""The second fact of a sum-and-difference problem: a gap, a multiple, or the amount of one thing."""

from itemforge.generators.crt.prose.clauses import (
    Passage,
    forbid,
    tagged,
    token_at,
    unaccounted,
)
from itemforge.generators.crt.prose.entities import (
    after,
    before,
)
from itemforge.generators.crt.prose.reading import Unread
from itemforge.generators.crt.prose.sums.pair import LEXICON, Mention, Pair
from itemforge.generators.crt.prose.tokens import Tokens

COMPARING = ("more", "less", "than", "gap")
PRICING = ("cost", "pay", "sell")
VERBS = (*PRICING, "measure", "be", "have", "verb", "buy")


def relation(text: Passage, at: int, span: range, pair: Pair) -> tuple[str, int | None]:
    """The kind of the second fact, and the thing that it is about: for a gap, the larger one."""
    tokens, clause, fact = text.tokens, text.part(span), text.tokens[at]
    pair.check_others(span)
    mentions = [mention for mention in pair.mentions(span) if not mention.joined]
    directions = {token.tag for token in tagged(clause, "more", "less")}
    if token_at(tokens, at - 1).word in ("plus", "+") and [mention.start < at for mention in mentions] == [True, True]:
        return "gap", _distinct(mentions[0].thing, mentions[1].thing)
    if fact.tag == "number" and not tagged(clause, *COMPARING):
        forbid([token for token in clause[at - span.start - 3 :] if token.word != "the two"], "total")
        end = next((n for n in range(at, span.stop) if tokens[n].tag == "and"), span.stop)
        mentions = [m for m in mentions if m.start < end or not tagged(tokens[end : m.start], "sell", "buy")]
        if len({mention.thing for mention in mentions}) != 1 or not tagged(clause, *VERBS) or pair.ranked:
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
    check_margin(tokens, at, span)
    return "gap", subject if directions == {"more"} else 1 - subject


def check_margin(tokens: Tokens, at: int, span: range) -> None:
    """Refuse an amount in a comparison that is not the margin between the two things."""
    previous, following = token_at(tokens, at - 1), token_at(tokens, after(tokens, at + 1, "", "of"))
    if any(tokens[n].word.startswith(("exceed", "surpass", "outn")) for n in span) and previous.word != "by":
        unaccounted(tokens[at])
    if previous.tag in ("than", "more", "less") and previous.word not in ("extra", "additional"):
        unaccounted(tokens[at])  # "more than $5"
    adding = following.word in ("more", "extra", "additional") or previous.word in ("extra", "additional")
    dated = LEXICON.knows("occasion", token_at(tokens, after(tokens, at + 2, "place")).word)  # "4 more on Sunday"
    if (
        adding
        and not dated
        and not tagged(tokens[span.start : span.stop], "than")
        and _is_done(tokens[span.start : at])
    ):
        unaccounted(tokens[at])  # "Tom baked 4 more" may come on top of the total
    if following.tag not in COMPARING and not _is_margin(tokens, at, span):
        unaccounted(tokens[at])  # "costs $5, which is more than"


def _is_done(tokens: Tokens) -> bool:
    return any(not token.word.endswith("ing") for token in tagged(tokens, "verb", "buy"))


def _is_margin(tokens: Tokens, at: int, span: range) -> bool:
    return tokens[at - 1].word in ("by", "extra", "additional") or bool(tagged(tokens[span.start : at], "gap"))


def _subject(tokens: Tokens, at: int, span: range, mentions: list[Mention], pair: Pair) -> int:
    """The thing that is compared with the other."""
    marks = [n for n in span if tokens[n].tag == "than" or tokens[n].word in ("as", "what", "as many", "as much")]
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
    if not standard and len(others) == 1 and _is_topic(tokens, marks[-1] + 1, pair, span, others):
        return others.pop()
    paid_for = standard is None or tokens[before(tokens, standard.start)].word in ("for", "on")
    if paid_for and not explicit and len(mentions) == 1 and not tagged(tokens[span.start : at], "it"):
        return mentions[0].thing
    raise Unread("The reader cannot tell which thing is compared with which.")


def _is_topic(tokens: Tokens, at: int, pair: Pair, span: range, subjects: set[int]) -> bool:
    """Whether an 'it' at `at` is the thing last named before the clause, and not its subject as it once was."""
    earlier = pair.mentions(range(span.start))
    alone = tokens[at].tag == "it" and tokens[at + 1].tag in ("stop", "comma", "and", "link")
    return alone and bool(earlier) and earlier[-1].thing not in subjects


def _distinct(subject: int, standard: int) -> int:
    if subject == standard:
        raise Unread("A thing is compared with itself.")
    return subject


def larger_by_remark(text: Passage, used: set[int], pair: Pair) -> int | None:
    """The larger thing by a sentence without numbers, such as 'The bat is the dearer one'."""
    for span in text.sentences():
        marks = [at for at in span if at not in used and text.tokens[at].tag in ("more", "less")]
        mentions = [mention for mention in pair.mentions(span) if not mention.joined] if len(marks) == 1 else []
        if mentions and mentions[0].start < marks[0] and [m.thing for m in mentions].count(mentions[0].thing) == 1:
            return mentions[0].thing if text.tokens[marks[0]].tag == "more" else 1 - mentions[0].thing
    return None


def remarks(text: Passage, used: set[int], pair: Pair, kind: str, larger: int | None) -> tuple[str, ...]:
    """The tags to refuse outside the clauses: all comparisons, unless there is one and it agrees with the gap."""
    marks = [at for at in text.find("more", "less") if at not in used]
    agrees = kind == "gap" and len(marks) == 1 and larger is not None and larger_by_remark(text, used, pair) == larger
    return () if agrees else COMPARING
