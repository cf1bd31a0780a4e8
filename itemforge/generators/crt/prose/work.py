"""Reading a parallel-work problem: workers, outputs and a time, then new counts and a question about the time."""

from fractions import Fraction
from itertools import combinations

from itemforge.generators.crt.prose.clauses import (
    Passage,
    forbid,
    strength,
    tagged,
    the_question,
    token_at,
    unaccounted,
    wanted_unit,
)
from itemforge.generators.crt.prose.counts import (
    LEXICON,
    Count,
    Frame,
    count_at,
    counts_in,
    narrows,
    role,
    same_kind,
    verb_of,
    with_plain_groups,
    with_scaled_counts,
)
from itemforge.generators.crt.prose.entities import NAMING, among, before, story_words
from itemforge.generators.crt.prose.reading import Flawed, Reading, Unlike, Unread
from itemforge.generators.crt.prose.solutions import in_unit
from itemforge.generators.crt.prose.spelling import akin, same, stem
from itemforge.generators.crt.prose.tokens import Token, Tokens
from itemforge.generators.crt.prose.work_solution import solve
from itemforge.generators.crt.prose.work_words import check_each, check_words, one_each

__all__ = ["LEXICON", "read"]

_MOST_COUNTS = 7


def read(text: Passage) -> Reading:
    text = with_scaled_counts(with_plain_groups(text))
    ask = the_question(text)
    times = [at for at in text.find("number") if text.tokens[at].is_time]
    if len(times) != 1 or not 2 <= len(text.find("number", "times", "share")) <= _MOST_COUNTS + 1:
        raise Unlike
    time = text.tokens[times[0]]
    counts = _with_articles(text, counts_in(text), times[0])
    if len(counts) < 3:
        raise Unlike
    forbid(text.tokens, "risk", "ordinal")
    base, rest = _frames(text, counts, times[0], ask)
    new = _matched(text, base, rest, counts)
    values = [(old.value, _value(old, count)) for old, count in zip(base, new, strict=True)]
    symmetric = values[0][1] * values[1][0] == values[0][0] * values[1][1]
    if symmetric and values[0][1] > values[0][0]:
        text = _with_any_staffing(text, base, new, counts)
    check_words(text, base, new, counts, times[0], ask)
    agent = _agent(text.tokens, base, new, counts, symmetric=symmetric)
    _check_kept(text, base, new, agent, ask)
    each = one_each(text, base[agent], base[1 - agent])
    check_each(text, counts, times[0], each)
    if each is not None:
        outputs = new[1 - agent]
        if outputs is None or outputs.relative:
            unaccounted(text.tokens[each])
        values[1 - agent] = (base[agent].value, values[1 - agent][1])
    wanted = wanted_unit(text, text.part(text.sentence(ask)))
    return solve(time, values[agent], values[1 - agent], wanted, summed=bool(text.find("summed")))


def _with_articles(text: Passage, counts: list[Count], time: int) -> list[Count]:
    """In 'a baker ices a cake in an hour', each article is a count of one, since the question counts those nouns."""
    found = list(counts)
    for at in text.sentence(time):
        if text.tokens[at].word in ("a", "an", "each", "every") and token_at(text.tokens, at + 1).tag in NAMING:
            one = count_at(text.tokens, at)
            if sum(same_kind(one, other) for other in found) == 1:
                found.append(one)
    return sorted(found)


def _frames(text: Passage, counts: list[Count], time: int, ask: int) -> tuple[Frame, list[Count]]:
    """The two counts that go with the stated time, and the rest, which go with the question."""
    places = sorted([time, ask, *(count.at for count in counts)])
    ranked = []
    for first, last in combinations(range(len(places)), 2):
        window = places[first : last + 1]
        inside = _distinct([count for count in counts if count.at in window])
        rest = _distinct([count for count in counts if count.at not in window])
        if time not in window or ask in window or len(inside) != 2 or not 1 <= len(rest) <= 2:
            continue
        if same_kind(*inside) or any(c.relative for c in inside) or (len(rest) == 2 and same_kind(*rest)):
            continue
        edges = [(places[n], places[n + 1]) for n in (first - 1, last) if 0 <= n < len(places) - 1]
        apart = min(max(strength(text.tokens, at) for at in range(a + 1, b + 1)) for a, b in edges)
        ranked.append((apart, [count.value for count in inside], (inside[0], inside[1]), rest))
    ranked.sort(key=lambda frame: -frame[0])
    if not ranked or not ranked[0][0] or any(f[0] == ranked[0][0] and f[1] != ranked[0][1] for f in ranked):
        raise Unread("The reader cannot tell which counts go with the stated time.")
    return ranked[0][2:]


def _distinct(counts: list[Count]) -> list[Count]:
    """A count that is only said again ('these 5 machines') counts once."""
    return [
        count
        for n, count in enumerate(counts)
        if not any(same_kind(count, c) and c.value == count.value and not narrows(count, c) for c in counts[:n])
    ]


def _with_any_staffing(text: Passage, base: Frame, new: list[Count | None], counts: list[Count]) -> Passage:
    """Where both counts grow alike, any verb may bring in the new workers, as in 'commissions 10 artists'."""
    tokens = list(text.tokens)
    for old, count in zip(base, new, strict=True):
        verb = verb_of(tokens, count, counts) if count and role(tokens, old, counts) == "agent" else None
        at = before(tokens, count.at, "group") if count else -1
        if verb and token_at(tokens, at) is verb and sum(same(verb.word, token.word) for token in tokens) == 1:
            tokens[at] = Token(verb.word, "staff")
    return text._replace(tokens=tokens)


def _matched(text: Passage, base: Frame, rest: list[Count], counts: list[Count]) -> list[Count | None]:
    """For each count of `base`, its new count; None where the question gives none."""
    new = [next((count for count in rest if same_kind(count, old)), None) for old in base]
    for count in rest:
        if count in new:
            continue
        roles = [role(text.tokens, c, counts) for c in (count, *base)]
        free = [n for n in (0, 1) if new[n] is None]
        if len(free) == 2 or len(rest) == 1:
            free = [n for n in free if roles[0] and (roles[n + 1] == roles[0] or roles[2 - n] not in ("", roles[0]))]
        if len(free) != 1:
            raise Unread(f'The reader cannot tell what "{text.tokens[count.at].word}" counts.')
        old = base[free[0]]
        if count.head and old.head and not _may_stand_for(count, old, roles[0] or roles[free[0] + 1]):
            _refuse_change(text, base, rest, count, old)
        new[free[0]] = count
    return new


def _may_stand_for(count: Count, old: Count, part: str) -> bool:
    """Whether `count` only uses a wider word, as 'people' is for 'bakers'."""
    if count.unit or old.unit or among(old.head, count.words):
        return False
    if part == "output":
        return LEXICON.knows("output", count.head)
    machine = LEXICON.knows("machine", old.head)
    return LEXICON.knows("device" if machine else "person", count.head)


def _refuse_change(text: Passage, base: Frame, rest: list[Count], count: Count, old: Count) -> None:
    """Counting something else is a flaw where the numbers show that the classic puzzle is meant."""
    classic = len(rest) == 2 and base[0].value == base[1].value and rest[0].value == rest[1].value
    unrelated = not any(akin(stem(word), stem(other)) for word in count.words for other in old.words)
    named = not (count.unit or old.unit or LEXICON.knows("class", count.head) or LEXICON.knows("class", old.head))
    named &= not any(LEXICON.knows(kind, c.head) for kind in ("output", "person", "device") for c in (count, old))
    once = sum(same(count.head, word) for word in story_words(text.tokens)) == 1
    made = role(text.tokens, old, [*base, *rest]) == "output"  # workers go by too many names
    if made and classic and unrelated and named and once and sum(same_kind(c, b) for c in rest for b in base) == 1:
        raise Flawed(f"The rate is given for {old.head}, but the question is about {count.head}.")
    raise Unread(f"The reader cannot tell whether {count.head} and {old.head} are the same.")


def _value(old: Count, new: Count | None) -> Fraction:
    if new is None or new.relative:
        return old.value * (new.value if new else 1)
    return in_unit(Token(new.head, value=new.value, unit=new.unit), old.unit) if new.unit else new.value


def _agent(tokens: Tokens, base: Frame, new: list[Count | None], counts: list[Count], *, symmetric: bool) -> int:
    """Which of the two counts is of workers. Where both grow alike, the key does not depend on it."""
    votes = set()
    for side, count in (*enumerate(base), *enumerate(new)):
        if count and (found := role(tokens, count, counts)):
            votes.add(side if found == "agent" else 1 - side)
    if len(votes) != 1 and not (symmetric and not votes):
        raise Unread("The reader cannot tell the workers from what they make.")
    agent = votes.pop() if votes else 0
    for token in tagged(tokens, *NAMING):
        if LEXICON.knows("travel", token.word) and base[1 - agent].unit:
            raise Unread("A distance is not shared out among those who travel it.")
        if LEXICON.knows("unshared", token.word) and not symmetric:
            raise Unread(f'The time may not depend on the number of workers ("{token.word}").')
    if base[agent].unit:
        raise Unread("The reader finds no workers.")
    return agent


def _check_kept(text: Passage, base: Frame, new: list[Count | None], agent: int, ask: int) -> None:
    """Where the question gives no new count, it must say that the old one holds."""
    tokens, span = text.tokens, text.sentence(ask)
    workers, outputs = new[agent], new[1 - agent]
    if workers and workers.at not in text.sentence(outputs.at if outputs else ask):
        verb = token_at(tokens, before(tokens, workers.at, "group"))
        if LEXICON.knows("adding", verb.word.split(" ")[0]) or LEXICON.knows("adding", tokens[workers.end].word):
            raise Unread(f"The new {workers.head} may be on top of the first ones.")
    for side, old in enumerate(base):
        if new[side] is not None:
            continue
        again = [at for at in span if not old.at <= at < old.end and tokens[at].tag in NAMING]
        again = [
            at
            for at in again
            if same(tokens[at].word, old.head) or (side != agent and LEXICON.knows("job", tokens[at].word))
        ]
        definite = any(
            token_at(tokens, at - 1).word in ("the", "these", "those", "same", "that", "this") for at in again
        )
        pronoun = any(tokens[at].tag == "they" and tokens[at - 1].tag != "of" for at in span if at > ask)
        if not (definite or (pronoun and (side == agent or tokens[span.stop - 1].tag == "they"))):
            raise Unread(f"The question does not say how many {old.head} there are.")
