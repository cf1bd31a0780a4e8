"""Reading a parallel-work problem: workers, outputs and a time, then new counts and a question about the time."""

from fractions import Fraction
from itertools import combinations

from itemforge.bank.numbers import number_text
from itemforge.generators.crt.crt2 import NORM, PROPORTION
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
    count_at,
    counts_in,
    narrows,
    role,
    same_kind,
    verb_of,
    with_plain_groups,
)
from itemforge.generators.crt.prose.entities import NAMING, after, among, before, check_asides, story_words
from itemforge.generators.crt.prose.reading import Flawed, Reading, Unlike, Unread
from itemforge.generators.crt.prose.solutions import givens, in_unit, stated, written
from itemforge.generators.crt.prose.spelling import akin, same, stem
from itemforge.generators.crt.prose.tokens import Token, Tokens

__all__ = ["LEXICON", "read"]

_MOST_COUNTS = 7
_Pair = tuple[Count, Count]


def read(text: Passage) -> Reading:
    text = with_plain_groups(text)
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
    _check_words(text, base, new, counts, times[0], ask)
    values = [(old.value, _value(old, count)) for old, count in zip(base, new, strict=True)]
    agent = _agent(text.tokens, base, new, counts, symmetric=values[0][1] * values[1][0] == values[0][0] * values[1][1])
    _check_kept(text, base, new, agent, ask)
    each = _one_each(text, base[agent], base[1 - agent])
    _check_each(text, counts, times[0], each)
    if each is not None:
        outputs = new[1 - agent]
        if outputs is None or outputs.relative:
            unaccounted(text.tokens[each])
        values[1 - agent] = (base[agent].value, values[1 - agent][1])
    wanted = wanted_unit(text, text.part(text.sentence(ask)))
    return _solve(time, values[agent], values[1 - agent], wanted, summed=bool(text.find("summed")))


def _with_articles(text: Passage, counts: list[Count], time: int) -> list[Count]:
    """In 'a baker ices a cake in an hour', each article is a count of one, since the question counts those nouns."""
    found = list(counts)
    for at in text.sentence(time):
        if text.tokens[at].word in ("a", "an", "each", "every") and token_at(text.tokens, at + 1).tag in NAMING:
            one = count_at(text.tokens, at)
            if sum(same_kind(one, other) for other in found) == 1:
                found.append(one)
    return sorted(found)


def _frames(text: Passage, counts: list[Count], time: int, ask: int) -> tuple[_Pair, list[Count]]:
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


def _matched(text: Passage, base: _Pair, rest: list[Count], counts: list[Count]) -> list[Count | None]:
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


def _refuse_change(text: Passage, base: _Pair, rest: list[Count], count: Count, old: Count) -> None:
    """Counting something else is a flaw where the numbers show that the classic puzzle is meant."""
    classic = len(rest) == 2 and base[0].value == base[1].value and rest[0].value == rest[1].value
    unrelated = not any(akin(stem(word), stem(other)) for word in count.words for other in old.words)
    named = not (count.unit or old.unit or LEXICON.knows("class", count.head) or LEXICON.knows("class", old.head))
    named &= not any(LEXICON.knows(kind, c.head) for kind in ("output", "person", "device") for c in (count, old))
    once = sum(same(count.head, word) for word in story_words(text.tokens)) == 1
    if classic and unrelated and named and once and sum(same_kind(c, b) for c in rest for b in base) == 1:
        raise Flawed(f"The rate is given for {old.head}, but the question is about {count.head}.")
    raise Unread(f"The reader cannot tell whether {count.head} and {old.head} are the same.")


def _value(old: Count, new: Count | None) -> Fraction:
    if new is None or new.relative:
        return old.value * (new.value if new else 1)
    return in_unit(Token(new.head, value=new.value, unit=new.unit), old.unit) if new.unit else new.value


def _agent(tokens: Tokens, base: _Pair, new: list[Count | None], counts: list[Count], *, symmetric: bool) -> int:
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


def _check_kept(text: Passage, base: _Pair, new: list[Count | None], agent: int, ask: int) -> None:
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
        pronoun = any(tokens[at].tag == "they" and not (tokens[at - 1].tag == "of") for at in span if at > ask)
        if not (definite or (pronoun and (side == agent or tokens[span.stop - 1].tag == "they"))):
            raise Unread(f"The question does not say how many {old.head} there are.")


def _check_words(text: Passage, base: _Pair, new: list[Count | None], counts: list[Count], time: int, ask: int) -> None:
    """The question must be about the same work, and bring in nothing new."""
    tokens = text.tokens
    for old, count in zip(base, new, strict=True):
        if count and (word := narrows(count, old) if count.at > old.at else narrows(old, count)):
            unaccounted(Token(word))
    used = {at for place in (time, ask, *(count.at for count in counts)) for at in text.sentence(place)}
    nouns = [word for count in counts for word in count.words]
    verbs = [v.word for c in counts if (v := verb_of(tokens, c, counts)) and not LEXICON.knows("wanting", v.word)]
    _check_verbs(tokens, verbs)
    _check_time(tokens, time)
    _check_alone(tokens, counts, time, ask)
    for at in used:
        if tokens[at].word == "after" and at + 1 != time:
            unaccounted(tokens[at])
    for at in sorted(used):
        if tokens[at].tag == "wary" and not _is_repeated(tokens, at, (*nouns, *verbs)):
            unaccounted(tokens[at])
    start = min(time, ask, counts[0].at)
    for at in sorted(used):
        word = tokens[at].word
        if tokens[at].tag not in NAMING or at < start or among(word, (*nouns, *verbs)):
            continue
        if token_at(tokens, at + 1).tag == "and" and among(token_at(tokens, at + 2).word, verbs):
            unaccounted(tokens[at])  # "to sand and paint"
        if any(LEXICON.knows(kind, word) for kind in ("plain", "making", "job", "wanting")):
            continue
        elsewhere = among(word, story_words(tokens[:at] + tokens[at + 1 :]))
        setting = token_at(tokens, before(tokens, at, "")).tag in ("place", "same")
        if not (elsewhere or setting or _is_doer(tokens, at) or _leads_to_count(tokens, at, counts)):
            unaccounted(tokens[at])
    check_asides(text, used, nouns, LEXICON)


def _check_alone(tokens: Tokens, counts: list[Count], time: int, ask: int) -> None:
    """Nothing may be added to a count ('5 workers and a foreman'), nor the time measure something else."""
    for count in counts:
        joined = tokens[count.end].tag == "and" and (tokens[count.end + 1].word in ("a", "an") or count.end + 1 == time)
        if joined and not any(other.at == count.end + 1 for other in counts):
            unaccounted(tokens[count.end + 1])
    if tokens[ask + 1].tag == "of":
        unaccounted(tokens[ask + 2])


def _check_verbs(tokens: Tokens, verbs: list[str]) -> None:
    """'Make' may stand for 'bake' or follow 'paint', but 'paint' is other work than 'make' or 'sand'."""
    own = [verb for verb in verbs if not LEXICON.knows("making", verb)]
    narrowed = own and LEXICON.knows("making", verbs[0]) and not LEXICON.knows("creating", own[0])
    paired = [at for at, token in enumerate(tokens) if token.tag == "and" and among(tokens[at + 1].word, verbs)]
    twofold = any(among(tokens[at - 1].word, verbs) for at in paired)
    begun = any(stem(verb) in ("start", stem("begin")) for verb in verbs)
    if (
        begun
        or twofold
        or (narrowed and not LEXICON.knows("ending", verbs[0]))
        or not all(same(verb, own[0]) for verb in own)
    ):
        raise Unread("The question is about other work than the rate is given for.")


def _is_repeated(tokens: Tokens, at: int, named: tuple[str, ...]) -> bool:
    return among(tokens[at].word, named) and sum(same(tokens[at].word, word) for word in story_words(tokens)) > 1


def _leads_to_count(tokens: Tokens, at: int, counts: list[Count]) -> bool:
    """Whether the word opens a clause that goes on to a count, as in 'a wedding party orders 10 suits'."""
    start = next((n for n in range(at, -1, -1) if strength(tokens, n) > 1), -1)
    end = next(n for n in range(at, len(tokens)) if strength(tokens, n) > 1)
    inside = [count.at for count in counts if start < count.at < end]
    return bool(inside) and at < inside[0]


def _is_doer(tokens: Tokens, at: int) -> bool:
    """Whether the word names someone who hires, needs or wonders."""
    return token_at(tokens, after(tokens, at + 1, "aux", "", "to")).tag in ("staff", "say")


def _one_each(text: Passage, workers: Count, outputs: Count) -> int | None:
    """The place of 'each' in '5 machines each make 1 widget' and its like."""
    places = (workers.at - 2, after(text.tokens, workers.end, "aux"), outputs.end)
    return next((at for at in places if token_at(text.tokens, at).word == "each" and outputs.value == 1), None)


def _check_each(text: Passage, counts: list[Count], time: int, each: int | None) -> None:
    """'Each works at the same rate' changes nothing; 'each makes 5' does."""
    tokens = text.tokens
    for at in text.find("each"):
        if any(count.at == at for count in counts) or at + 1 == time or at == each:
            continue
        end = next((n for n in range(at + 1, len(tokens)) if strength(tokens, n) and tokens[n].tag != "with"), at)
        phrase = tokens[at:end]
        if not tagged(phrase, "rate") or any(token.is_number or token.tag == "ask" for token in phrase):
            unaccounted(tokens[at])


def _check_time(tokens: Tokens, time: int) -> None:
    """The time must be how long the work takes, and not a break or a head start."""
    if token_at(tokens, time + 1).tag in NAMING and not (
        LEXICON.knows("plain", tokens[time + 1].word)
        or tokens[time + 1].word.endswith("ing")
        or tokens[time - 1].word == "in"
    ):
        unaccounted(tokens[time + 1])
    if token_at(tokens, time - 1).word == "after" and not tagged(tokens[max(0, time - 4) : time + 6], "be", "have"):
        unaccounted(tokens[time - 1])
    if not tokens[time].value or (token_at(tokens, time - 1).word == "for" and not _is_spent_working(tokens, time)):
        unaccounted(tokens[time])


def _is_spent_working(tokens: Tokens, time: int) -> bool:
    return stem(token_at(tokens, time - 2).word) in ("work", "run") or tokens[time + 1].tag == "to"


def _solve(
    time: Token, agents: tuple[Fraction, Fraction], outputs: tuple[Fraction, Fraction], wanted: str, *, summed: bool
) -> Reading:
    if any(count.denominator != 1 for count in agents):
        raise Unread("The number of workers is not a whole number.")
    numbers = (agents[0], time.value, outputs[0], agents[1], outputs[1])
    key, unit = NORM.solve(*numbers)["new_time"], time.unit
    scaled = PROPORTION.solve(time.value, *outputs)["new_time"]
    control = agents[0] == agents[1] and outputs[0] != outputs[1]
    # The lure completes a pattern, so it needs the time to match one of the counts.
    lured = not control and scaled != key and outputs[0] != outputs[1] and time.value in (agents[0], outputs[0])
    shares = outputs[0] / agents[0], outputs[1] / agents[1]
    reasons = []
    if summed:
        reasons.append('Assumes that "in sum" means the time that passes, and not the workers\' times added up.')
    if shares[1] < 1 <= shares[0]:
        reasons.append("Assumes that several workers can share one piece of work.")
    assumed = bool(reasons)
    if not (lured or control):
        reasons.append("No lure is defined: the numbers form no pattern to complete.")
    return Reading(
        "solved",
        "crt2",
        key=stated(key, unit, wanted),
        lure=stated(scaled, unit, wanted) if lured else None,
        memorised=stated(time.value, unit, wanted) if control else None,
        is_control=control,
        reason=" ".join(reasons),
        steps=(
            f"Each worker does {number_text(outputs[0])} ÷ {number_text(agents[0])} = {number_text(shares[0])} "
            f"in {written(time.value, unit)}.",
            f"In the question, each has {number_text(outputs[1])} ÷ {number_text(agents[1])} = "
            f"{number_text(shares[1])} to do, which takes {written(key, unit)}.",
        ),
        assumed=assumed,
        numbers=givens(*numbers),
        unit=unit,
    )
