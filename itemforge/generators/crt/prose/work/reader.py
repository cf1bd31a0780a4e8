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
from itemforge.generators.crt.prose.entities import NAMING, among, before, story_words
from itemforge.generators.crt.prose.reading import Flawed, Reading, Unlike, Unread
from itemforge.generators.crt.prose.solutions import in_unit
from itemforge.generators.crt.prose.spelling import akin, same, stem, word_lists
from itemforge.generators.crt.prose.tokens import Token, Tokens
from itemforge.generators.crt.prose.work.counts import (
    LEXICON,
    Count,
    Frame,
    count_at,
    counts_in,
    narrows,
    role,
    same_kind,
    verb_of,
)
from itemforge.generators.crt.prose.work.question import asking_clause, check_question
from itemforge.generators.crt.prose.work.shares import check_apiece, check_kept, said_of_each
from itemforge.generators.crt.prose.work.solution import solve
from itemforge.generators.crt.prose.work.wording import reworded
from itemforge.generators.crt.prose.work.words import check_words

__all__ = ["LEXICON", "read"]

_MOST_COUNTS = 7
_SUMMED = 'Assumes that "in sum" means the time that passes, and not the workers\' times added up.'
_SAME_WORKERS = "Assumes that the same workers do the new work."


def read(text: Passage) -> Reading:
    the_question(text)
    if sum(token.is_time for token in text.tokens) != 1:
        raise Unlike
    text = reworded(text)
    ask = the_question(text)
    time = next(at for at, token in enumerate(text.tokens) if token.is_time)
    if not 2 <= len(text.find("number", "times", "share")) <= _MOST_COUNTS + 1:
        raise Unlike
    counts = _with_articles(text, counts_in(text), time, ask)
    if len(counts) < 3:
        raise Unlike
    forbid(text.tokens, "risk", "ordinal")
    base, rest = _frames(text, counts, time, ask)
    text = _with_any_opening(text, base, counts)
    new = _matched(text, base, rest, counts)
    values = [(old.value, _value(old, count)) for old, count in zip(base, new, strict=True)]
    symmetric = values[0][1] * values[1][0] == values[0][0] * values[1][1]
    if symmetric and values[0][1] > values[0][0]:
        text = _with_any_demand(_with_any_staffing(text, base, new, counts), base, new, counts, ask)
    check_words(text, base, new, counts, time, ask)
    agent = _agent(text.tokens, base, new, counts, symmetric=symmetric)
    staff, goods = (base[agent], new[agent]), (base[1 - agent], new[1 - agent])
    check_question(text, staff, goods, ask)
    workers = values[agent]
    made, to_make = values[1 - agent]
    each, new_each = said_of_each(text, staff, goods, counts, time)
    made, to_make = made * (workers[0] if each else 1), to_make * (workers[1] if new_each else 1)
    shares = made / workers[0], to_make / workers[1]
    check_apiece(text, shares, ask)
    assumptions = [_SUMMED] * bool(text.find("summed"))
    if not check_kept(text, base, new, agent, ask):
        if shares[1].denominator != 1:  # "How long does it take to make 1 widget?" may mean one machine
            raise Unread(f"The question does not say how many {base[agent].head} there are.")
        assumptions.append(_SAME_WORKERS)
    wanted = wanted_unit(text, text.part(text.sentence(ask)))
    return solve(text.tokens[time], workers, (made, to_make), wanted, assumptions)


def _with_articles(text: Passage, counts: list[Count], time: int, ask: int) -> list[Count]:
    """In 'a baker ices a cake in an hour', each article is a count of one, since the question counts those nouns."""
    found = list(counts)
    for at in sorted({*text.sentence(time), *asking_clause(text, ask)}):
        articles = ("a", "an", "each", "every") if at in text.sentence(time) else ("a", "an")
        if text.tokens[at].word in articles and token_at(text.tokens, at + 1).tag in NAMING:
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
        if same_kind(*inside) or any(c.relative or c.added for c in inside) or (len(rest) == 2 and same_kind(*rest)):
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
        or count.added
    ]


def _with_any_opening(text: Passage, base: Frame, counts: list[Count]) -> Passage:
    """Any verb may lead up to the first workers, as in 'swears that 7 robots paint' or 'manages 3 cooks, who make'."""
    tokens = list(text.tokens)
    at, verb = before(tokens, base[0].at, "group"), verb_of(tokens, base[1], counts)
    joints = {token.word for token in tokens[at + 1 : base[0].at]} & {"that"} or tagged(
        tokens[base[0].end : base[1].at], "which", "they"
    )
    if verb and joints and token_at(tokens, at).tag == "" and not any(c.at <= at < c.end for c in counts):
        tokens[at] = Token(tokens[at].word, "say")
    return text._replace(tokens=tokens)


def _with_any_staffing(text: Passage, base: Frame, new: list[Count | None], counts: list[Count]) -> Passage:
    """Where both counts grow alike, any verb may bring in the new workers, as in 'commissions 10 artists'."""
    tokens = list(text.tokens)
    for old, count in zip(base, new, strict=True):
        verb = verb_of(tokens, count, counts) if count and role(tokens, old, counts) == "agent" else None
        at = before(tokens, count.at, "group") if count else -1
        if verb and token_at(tokens, at) is verb and sum(same(verb.word, token.word) for token in tokens) == 1:
            tokens[at] = Token(verb.word, "staff")
    return text._replace(tokens=tokens)


def _with_any_demand(text: Passage, base: Frame, new: list[Count | None], counts: list[Count], ask: int) -> Passage:
    """Any verb may bring in the new work ('a storm damages 30 roofs'), if the question goes on to name the work."""
    tokens = list(text.tokens)
    for side, (old, count) in enumerate(zip(base, new, strict=True)):
        if not count or count.at in text.sentence(ask) or role(tokens, old, counts) != "output":
            continue
        work, verb, workers = verb_of(tokens, old, counts), verb_of(tokens, count, counts), new[1 - side]
        at = before(tokens, count.at, "group")
        by_workers = workers and workers.at in text.sentence(at) and workers.at < at
        asked = story_words(text.part(text.sentence(ask)))
        named = work and (among(work.word, asked) or f"{stem(base[1 - side].head)}ing" in asked)
        if verb and named and not by_workers and tokens[at] is verb and not among(verb.word, asked):
            tokens[at] = Token("wants")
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
        return LEXICON.knows("output", count.head) and old.head == old.words[-1]  # not for "boxes of pies"
    if LEXICON.knows("workforce", old.head):
        return False
    if len(count.head) > 3 and old.head.endswith(count.head):  # "ploughs" for "snowploughs"
        return True
    if LEXICON.knows("animal", old.head):
        return LEXICON.knows("beast", count.head)
    return LEXICON.knows("device" if LEXICON.knows("machine", old.head) else "person", count.head)


def _refuse_change(text: Passage, base: Frame, rest: list[Count], count: Count, old: Count) -> None:
    """Counting something else is a flaw where the numbers show that the classic puzzle is meant."""
    classic = len(rest) == 2 and base[0].value == base[1].value and rest[0].value == rest[1].value
    unrelated = not any(akin(stem(word), stem(other)) for word in count.words for other in old.words)
    unrelated &= _is_listed(count.head) and _is_listed(old.head)
    named = not (count.unit or old.unit or LEXICON.knows("class", count.head) or LEXICON.knows("class", old.head))
    named &= not any(LEXICON.knows(kind, c.head) for kind in ("output", "person", "device") for c in (count, old))
    once = sum(same(count.head, word) for word in story_words(text.tokens)) == 1
    made = role(text.tokens, old, [*base, *rest]) == "output"  # workers go by too many names
    if made and classic and unrelated and named and once and sum(same_kind(c, b) for c in rest for b in base) == 1:
        raise Flawed(f"The rate is given for {old.head}, but the question is about {count.head}.")
    raise Unread(f"The reader cannot tell whether {count.head} and {old.head} are the same.")


def _is_listed(noun: str) -> bool:
    """Whether its near synonyms are known. Of other nouns, any two may name one thing, as 'gowns' and 'frocks' do."""
    return any(among(noun, group.split()) for group in word_lists("forms")["akin"])


def _value(old: Count, new: Count | None) -> Fraction:
    if new and new.added:
        return old.value + new.value
    if new is None or new.relative:
        return old.value * (new.value if new else 1)
    return in_unit(Token(new.head, value=new.value, unit=new.unit), old.unit) if new.unit else new.value


def _agent(tokens: Tokens, base: Frame, new: list[Count | None], counts: list[Count], *, symmetric: bool) -> int:
    """Which of the two counts is of workers. Where both grow alike, the key does not depend on it."""
    votes: set[int] = set()
    for side, count in (*enumerate(base), *enumerate(new)):
        if count and votes and token_at(tokens, count.at - 1).word == "with" and count not in base:
            continue  # "a case with 72 contracts"
        if count and (found := role(tokens, count, counts)):
            votes.add(side if found == "agent" else 1 - side)
    if not votes:
        votes = {side for side in (0, 1) if any(LEXICON.knows(kind, base[side].head) for kind in ("machine", "trade"))}
        goods = len(votes) == 1 and not any(LEXICON.knows("animal", old.head) for old in base)
        votes = votes if goods else set()
    if len(votes) != 1 and not (symmetric and not votes):
        raise Unread("The reader cannot tell the workers from what they make.")
    agent = votes.pop() if votes else 0
    _check_shareable(tokens, base[1 - agent], counts, symmetric=symmetric)
    if base[agent].unit:
        raise Unread("The reader finds no workers.")
    return agent


def _check_shareable(tokens: Tokens, made: Count, counts: list[Count], *, symmetric: bool) -> None:
    """Some things each one does in full, however many others do them too."""
    verb = verb_of(tokens, made, counts)
    if LEXICON.knows("joint", token_at(tokens, made.at - 1).word):
        unaccounted(tokens[made.at - 1])
    for token in tagged(tokens, *NAMING):
        if LEXICON.knows("travel", token.word) and made.unit and (token is verb or not (verb and made.words)):
            raise Unread("A distance is not shared out among those who travel it.")
        joint = LEXICON.knows("travel", token.word) and LEXICON.knows("course", made.head)
        if (joint and token is verb) or (LEXICON.knows("unshared", token.word) and not symmetric):
            raise Unread(f'The time may not depend on the number of workers ("{token.word}").')
    if (
        verb
        and LEXICON.knows("extent", verb.word)
        and made.unit
        and not (made.words or tagged(tokens, "total", "summed"))
    ):
        raise Unread("A length is not shared out among those who gain or lose it.")
