"""The words around the counts of a parallel-work problem, none of which may change the work."""

from itemforge.generators.crt.prose.clauses import (
    Passage,
    strength,
    tagged,
    token_at,
    unaccounted,
)
from itemforge.generators.crt.prose.entities import NAMING, after, among, before, check_asides, name_at, story_words
from itemforge.generators.crt.prose.reading import Unread
from itemforge.generators.crt.prose.spelling import same, stem, word_lists
from itemforge.generators.crt.prose.tokens import Token, Tokens
from itemforge.generators.crt.prose.work.counts import (
    LEXICON,
    Count,
    Frame,
    narrows,
    verb_of,
)


def check_words(text: Passage, base: Frame, new: list[Count | None], counts: list[Count], time: int, ask: int) -> None:
    """The question must be about the same work, and bring in nothing new."""
    tokens = text.tokens
    for old, count in zip(base, new, strict=True):
        if count and (word := narrows(count, old) if count.at > old.at else narrows(old, count)):
            unaccounted(Token(word))
    used = {at for place in (time, ask, *(count.at for count in counts)) for at in text.sentence(place)}
    used -= _scene_clauses(text, counts, ask)
    nouns = [word for count in counts for word in count.words]
    verbs = [v.word for c in counts if (v := verb_of(tokens, c, counts)) and not LEXICON.knows("wanting", v.word)]
    _check_verbs(tokens, verbs, nouns)
    _check_time(tokens, time)
    _check_hindrances(text, used, (*nouns, *verbs))
    _check_phrases(tokens, base, new)
    _check_alone(tokens, counts, time, ask)
    for at in used:
        if tokens[at].word == "after" and at + 1 != time:
            unaccounted(tokens[at])
    for at in sorted(used):
        if tokens[at].tag == "wary" and not _is_repeated(tokens, at, (*nouns, *verbs)):
            unaccounted(tokens[at])
    start = min(time, ask, counts[0].at)
    for at in sorted(used):
        if tokens[at].tag not in NAMING or at < start or among(tokens[at].word, nouns):
            continue
        if any(is_same_work(tokens[at].word, verb) for verb in verbs) or is_their_trade(tokens[at].word, nouns):
            continue
        if tokens[at + 1].tag == "and" and among(tokens[at + 2].word, verbs):
            unaccounted(tokens[at])  # "to sand and paint"
        if not (
            _is_setting(text, at, base, ask) or _describes_the_work(tokens, at, base) or _is_idle(tokens, at, counts)
        ):
            unaccounted(tokens[at])
    check_asides(text, used, nouns, LEXICON)


def is_their_trade(verb: str, nouns: list[str]) -> bool:
    """As 'scan' is that of scanners."""
    return (verb.endswith("ing") and among(verb, nouns)) or any(
        noun.endswith(("ers", "ors")) and stem(noun[:-3] + "ed") == stem(verb) for noun in nouns
    )


def _is_idle(tokens: Tokens, at: int, counts: list[Count]) -> bool:
    """Whether the word is known to do no harm, or belongs to the story around the work."""
    word = tokens[at].word
    if any(LEXICON.knows(kind, word) for kind in ("plain", "making", "job", "wanting")):
        return True
    if _is_employer(tokens, at, counts):
        return True
    elsewhere = among(word, story_words(tokens[:at] + tokens[at + 1 :]))
    return (
        elsewhere
        or _is_goal(tokens, at)
        or _is_occasion(tokens, at)
        or _is_doer(tokens, at)
        or _leads_to_count(tokens, at, counts)
    )


def _is_employer(tokens: Tokens, at: int, counts: list[Count]) -> bool:
    """Whether the word is in the subject of a sentence such as 'The king, impatient as ever, summons 90 gnomes'."""
    span = Passage(tokens, "").sentence(at)
    count = next((count for count in counts if count.at in span), None)
    if not count or at > count.at or tokens[span.start].tag != "det" or tokens[count.at - 1].tag != "staff":
        return False
    heads = [other.head for other in counts]
    subject = tokens[span.start : count.at - 1]
    return not (tagged(subject, "they", "link", "and", "be", "ask") or any(token.word in heads for token in subject))


def _is_goal(tokens: Tokens, at: int) -> bool:
    """As in 'come to the shelter'."""
    lead = before(tokens, at, "")
    return (
        token_at(tokens, lead).tag == "to"
        and LEXICON.knows("joining", token_at(tokens, lead - 1).word)
        and tokens[lead + 1].tag == "det"
    )


def _scene_clauses(text: Passage, counts: list[Count], ask: int) -> set[int]:
    """A clause that opens a sentence of facts and has none, as in 'Demand soars, so ...', is an aside."""
    found: set[int] = set()
    for count in counts:
        span = text.sentence(count.at)
        end = next((at for at in span if text.tokens[at].tag == "comma"), span.start)
        opening = text.tokens[span.start : end]
        joined = text.tokens[end].word == ":" or text.tokens[end + 1].word in ("so", "and")
        if joined and ask not in span and not any(token.is_number for token in opening):
            found.update(range(span.start, end))
    return found


def _is_setting(text: Passage, at: int, base: Frame, ask: int) -> bool:
    """Any place may set the scene. Within the question, an unknown one ('in the dark') may make the work harder."""
    tokens = text.tokens
    lead = token_at(tokens, before(tokens, at, "", "owner"))
    if lead.tag not in ("place", "same"):
        return False
    head = name_at(tokens, at).heads[0]
    if lead.tag == "same":  # "the same oven" is a shared one
        return LEXICON.knows("setting", head) or LEXICON.knows("measure", head)
    in_base = at in text.sentence(base[0].at) and not base[1].at < ask < at and not ask < at < base[0].at
    scene = lead.word in ("in", "at", "on", "inside", "behind", "beside", "outside") and (
        at not in text.sentence(ask) or (lead.word == "at" and at < ask)
    )
    return (
        in_base
        or scene
        or (LEXICON.knows("setting", head) and lead.word in ("in", "at", "on", "during", "inside", "over"))
    )


def _check_alone(tokens: Tokens, counts: list[Count], time: int, ask: int) -> None:
    """Nothing may be added to a count ('5 workers and a foreman'), nor the time measure something else."""
    for count in counts:
        joined = tokens[count.end].tag == "and" and (tokens[count.end + 1].word in ("a", "an") or count.end + 1 == time)
        ordered = joined and LEXICON.knows("job", tokens[count.end + 2].word)  # "and an order for 9 rugs"
        if joined and not ordered and not any(other.at == count.end + 1 for other in counts):
            unaccounted(tokens[count.end + 1])
    for token in tokens[counts[0].end : counts[1].at]:
        if stem(token.word) in (stem("try"), "attempt"):
            unaccounted(token)
    if tokens[ask + 1].tag == "of":
        unaccounted(tokens[ask + 2])


def _check_verbs(tokens: Tokens, verbs: list[str], nouns: list[str]) -> None:
    """'Make' may stand for 'bake' or follow 'paint', but 'paint' is other work than 'make' or 'sand'."""
    own = [verb for verb in verbs if not LEXICON.knows("making", verb)]
    narrowed = (
        own
        and not is_their_trade(own[0], nouns)
        and LEXICON.knows("making", verbs[0])
        and not LEXICON.knows("creating", own[0])
    )
    paired = [at for at, token in enumerate(tokens) if token.tag == "and" and among(tokens[at + 1].word, verbs)]
    twofold = any(among(tokens[at - 1].word, verbs) for at in paired)
    begun = any(stem(verb) in ("start", stem("begin")) for verb in verbs)
    if (
        begun
        or twofold
        or (narrowed and not LEXICON.knows("ending", verbs[0]))
        or not all(is_same_work(verb, own[0]) for verb in own)
    ):
        raise Unread("The question is about other work than the rate is given for.")


def is_same_work(verb: str, other: str) -> bool:
    groups = map(str.split, word_lists("work")["known_kin"])
    return same(verb, other) or any(among(verb, group) and among(other, group) for group in groups)


def _check_hindrances(text: Passage, used: set[int], named: tuple[str, ...]) -> None:
    """Wherever it stands, a word for a hindrance may change the rate; so may a rule that an opening sentence sets."""
    for token in tagged(text.tokens, *NAMING):
        if LEXICON.knows("harm", token.word) and not among(token.word, named):
            unaccounted(token)
    seasons = {token.word for token in text.tokens} & {"summer", "winter", "spring", "autumn"}
    if len(seasons) > 1:
        unaccounted(Token(max(seasons)))
    for span in text.sentences():
        aside = text.part(span)
        if span.start not in used and any(among(word, named) for word in story_words(aside)):
            for token in aside:
                if token.word in ("when", "whenever", "if", "while", "must", "many", "after", "before", "between"):
                    unaccounted(token)


def _phrase_after(tokens: Tokens, count: Count) -> range:
    """Such as 'to the nest' or 'out of marble'."""
    start = after(tokens, count.end, "place", "to", "prep", "particle", "of", "with")
    opened = start > count.end and (tokens[count.end].tag != "to" or tokens[count.end + 1].tag == "det")
    return range(start, name_at(tokens, start).end if opened else start)


def _check_phrases(tokens: Tokens, base: Frame, new: list[Count | None]) -> None:
    """'From oak' is other work than 'from pine'."""
    for old, count in zip(base, new, strict=True):
        first = [tokens[at].word for at in _phrase_after(tokens, old)]
        moved = count and tokens[count.end].word in ("to", "into", "onto", "from", "up", "down")
        for at in _phrase_after(tokens, count) if count and (first or moved) else ():
            if tokens[at].tag in NAMING and not among(tokens[at].word, first):
                unaccounted(tokens[at])


def _describes_the_work(tokens: Tokens, at: int, base: Frame) -> bool:
    """Whether the word only says more of the first work, which the question then takes over."""
    if base[0].end <= at < base[1].at:
        whose = name_at(tokens, after(tokens, at + 1))  # "measure the pulse of 2 patients"
        return tokens[at].word.endswith("ly") or (tokens[whose.end].tag == "of" and whose.end + 1 == base[1].at)
    return at in _phrase_after(tokens, base[1]) and tokens[base[1].end].tag != "with"


def _is_repeated(tokens: Tokens, at: int, named: tuple[str, ...]) -> bool:
    return among(tokens[at].word, named) and sum(same(tokens[at].word, word) for word in story_words(tokens)) > 1


def _leads_to_count(tokens: Tokens, at: int, counts: list[Count]) -> bool:
    """Whether the word opens a clause that goes on to a count, as in 'a wedding party orders 10 suits'."""
    start = next((n for n in range(at, -1, -1) if strength(tokens, n) > 1), -1)
    end = next(n for n in range(at, len(tokens)) if strength(tokens, n) > 1)
    inside = [count.at for count in counts if start < count.at < end]
    if not inside or at > inside[0]:
        return False
    joint = before(tokens, inside[0], "group")  # "gets rid of 2 cooks", "is short by 2"
    return not (tokens[joint].word in ("of", "by", "with") and joint - 1 == at and tokens[at - 1].tag != "det")


def _is_occasion(tokens: Tokens, at: int) -> bool:
    """Whether the word is in a phrase that opens its sentence, as in 'For the harvest festival, ...'."""
    start = before(tokens, at, "", "owner", "of")
    return token_at(tokens, start).word == "for" and token_at(tokens, start - 1).tag == "stop"


def _is_doer(tokens: Tokens, at: int) -> bool:
    """Whether the word names someone who hires, needs or wonders."""
    return token_at(tokens, after(tokens, at + 1, "aux", "", "to")).tag in ("staff", "say")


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
