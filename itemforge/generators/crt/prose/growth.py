"""Reading a growth problem: a law, the time to reach one level, and a question about the time to reach another."""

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
from itemforge.generators.crt.prose.entities import NAMING, after, among, check_asides, name_at, story_words
from itemforge.generators.crt.prose.growth_solution import Growth, solve
from itemforge.generators.crt.prose.law import LEXICON, Law, find_law, grows_in_speed, may_be_flow
from itemforge.generators.crt.prose.levels import Level, level, share_of
from itemforge.generators.crt.prose.reading import Flawed, Reading, Unlike, Unread
from itemforge.generators.crt.prose.sameness import check_same_goal, check_same_grower
from itemforge.generators.crt.prose.spelling import same
from itemforge.generators.crt.prose.tokens import Token, is_time_unit

__all__ = ["LEXICON", "read"]

_LAWS = ("doubles", "triples", "quadruples", "quintuples", "factor", "times", "steady", "nothing", "grow")


def read(text: Passage) -> Reading:
    if not text.find(*_LAWS) and not (text.find("even") and any(token.word == "empty" for token in text.tokens)):
        raise Unlike
    text = _with_own_verb(_with_dates(text))
    ask, law = the_question(text), find_law(text)
    times = [at for at in text.find("number") if text.tokens[at].is_time and at not in law.spent]
    if not times or (law.factor is None and not law.steady and not text.find("share")):
        raise Unlike
    forbid(text.tokens, "risk")
    for at in times[1:]:
        unaccounted(text.tokens[at])
    return solve(only_reading(divisions(text, sorted([times[0], ask])), partial(_interpret, text, law, times[0], ask)))


def _with_dates(text: Passage) -> Passage:
    """'Day 48' and 'the 48th day' are times, like '48 days'."""
    tokens: list[Token] = []
    for token in text.tokens:
        pair = {t.tag: t for t in (token_at(tokens, len(tokens) - 1), token)}
        unit, number = pair.get("unit"), pair.get("number") if token.tag == "number" else pair.get("ordinal")
        recurring = token_at(tokens, len(tokens) - 2).tag == "every" and token.tag == "number"
        if unit and number and is_time_unit(unit.unit) and not number.unit and token.tag != "ordinal" and not recurring:
            tokens[-1] = Token(f"{tokens[-1].word} {token.word}", "number", number.value, unit.unit)
        elif not (token.word == "later" and token_at(tokens, len(tokens) - 1).is_time):
            tokens.append(token)
    return text._replace(tokens=tokens)


def _with_own_verb(text: Passage) -> Passage:
    """Whatever is done to a share of the place, as in 'to shroud half of the forest', is the verb of filling."""
    tokens = text.tokens
    verbs = [
        tokens[at - 1].word
        for at in text.find("share")
        if at > 1 and not tokens[at - 1].tag and tokens[at - 2].tag in ("to", "it", "they", "have", "")
        if tokens[at + 1].tag in ("of", "det") and sum(same(tokens[at - 1].word, t.word) for t in tokens) > 1
    ]
    return text._replace(tokens=[Token(t.word, "reach") if not t.tag and among(t.word, verbs) else t for t in tokens])


def _interpret(text: Passage, law: Law, time: int, ask: int, clauses: list[range]) -> Growth:
    tokens = text.tokens
    stated, question = clauses if time < ask else clauses[::-1]
    if stated.start and not tagged(text.part(stated), "whole", "reach", "share") and tagged(text.part(stated), "take"):
        stated = range(text.sentence(stated.start - 1).start, stated.stop)  # "It covers the lake. That takes 9 days."
    if token_at(tokens, time - 1).word == "for":
        raise Unread("The stated time may be how long something lasts, and not when it is reached.")
    given, asked = level(text, stated, law, time), level(text, question, law, time)
    share = share_of(asked, given)
    used = {*stated, *question, *(at for place in {*law.spent, *law.clause} for at in text.sentence(place))}
    start = _start(text, law, given, asked, time)
    whole_part = {word for word in given.goal if not asked.goal or word in asked.goal}  # "the side of the barn"
    _check_words(_without_wary(text, whole_part), law, used | start, {*given.places, *asked.places}, start)
    speed = grows_in_speed(text, law) and not any(tokens[at].tag == "speed" for at in asked.places)
    check_same_grower(text, law, (given, asked))
    check_same_goal(text, law, asked, given)
    if speed:
        raise Flawed("A speed grows, and not an amount, so the text does not fix when the share is reached.")
    if law.factor is None and not law.steady:
        _refuse_lawless(text, given, asked)
    if tokens[time].value == 0 or (law.steady and start):
        unaccounted(tokens[min(start, default=time)])
    blank = ("0", "zero", *(("empty", "bare") * law.steady))
    from_nothing = bool(text.find("nothing")) or any(token.word in blank for token in tokens)
    if from_nothing and law.factor:
        raise Unread("Nothing grows by a factor from a start of nothing.")
    if (
        law.steady
        and given.amount
        and given.amount.tag == "number"
        and any(tokens[at].tag == "number" and not tokens[at].is_time for at in law.spent)
    ):
        raise Unread("The text gives both a step and an amount, which need not agree.")
    if share > 1 and tokens[ask].word.startswith(("how", "in how")) and not tagged(text.part(question), "take"):
        raise Unread("The time asked for may count from the start, or from the stated time.")
    wanted = wanted_unit(text, [tokens[at] for at in asked.places])
    return Growth(law.factor, law.period, tokens[time], share, wanted, from_nothing, may_be_flow(text, law))


def _without_wary(text: Passage, words: set[str]) -> Passage:
    named = words & set(story_words(text.part(text.sentence(0))))
    return text._replace(tokens=[Token(t.word) if t.tag == "wary" and t.word in named else t for t in text.tokens])


def _start(text: Passage, law: Law, given: Level, asked: Level, time: int) -> set[int]:
    """The places of numbers in the opening scene, such as a starting size. Growth by a factor does not depend on it."""
    tokens = text.tokens
    opening = min(*law.spent, law.clause.stop, given.places[0], asked.places[0])
    found = [at for at in text.find("number") if at < opening and at not in law.spent and tokens[at].value]
    if found and (given.amount or Token("")).tag == "number":
        raise Unread("The text gives more amounts than the question needs, and they need not agree.")
    for at in found:
        # Two patches may each follow the law, while the stated time is for one of them.
        noun = name_at(tokens, at + 1).words[:1]
        if tokens[at].value != 1 and any(LEXICON.knows("patch", word) for word in noun):
            unaccounted(tokens[at])
    return set(found)


def _check_words(text: Passage, law: Law, used: set[int], levels: set[int], start: set[int]) -> None:
    tokens = text.tokens
    for at in sorted(used - law.spent - start):
        token = tokens[at]
        if token.is_number and at not in levels and token.value:
            unaccounted(token)
        if (token.tag == "wary" and at > min([*text.find("number", "share", "ask"), *law.spent])) or (
            token.tag in ("earlier", "than") and at not in text.sentence(law.clause.start)
        ):
            unaccounted(token)
        if token.tag == "than" and token_at(tokens, at - 1).tag == "number":
            unaccounted(token)  # "48 days more"
        stray = token.tag in ("earlier", "than") or (
            token.tag == "every" and token_at(tokens, at + 1).tag not in NAMING
        )
        if stray and at in levels and at not in law.clause:
            unaccounted(token)
    if law.factor and not any(tokens[at].tag in ("times", "share") for at in law.spent):
        forbid([tokens[at] for at in law.clause], "than")
    things = [word for word in story_words([tokens[at] for at in sorted(used)]) if not LEXICON.knows("plain", word)]
    check_asides(text, used, things, LEXICON)
    _check_law_words(text, law, levels)


def _check_law_words(text: Passage, law: Law, levels: set[int]) -> None:
    """What follows the law in its sentence could limit it, as 'in sunny weather' does."""
    tokens = text.tokens
    if not law.spent:
        return
    for at in text.sentence(max(law.spent)):
        if at <= max(law.spent) or at in levels or tokens[at].tag not in NAMING:
            continue
        word, others = tokens[at].word, story_words(tokens[:at] + tokens[at + 1 :])
        known = among(word, others) or LEXICON.knows("plain", word) or LEXICON.knows("general", word)
        if not known and tokens[after(tokens, at - 1) - 1].tag != "place" and tokens[at - 1].tag not in ("of", "det"):
            unaccounted(tokens[at])


def _refuse_lawless(text: Passage, given: Level, asked: Level) -> None:
    spreads = any(LEXICON.knows("spreading", token.word.split()[0]) for token in tagged(text.tokens, "grow"))
    covers = any(text.tokens[at].word.startswith(("cover", "fill")) for at in asked.places) and tagged(
        text.tokens, "whole"
    )
    classic = given.amount is None and asked.amount and asked.amount.value <= Fraction(1, 2)
    if (
        spreads
        and covers
        and classic
        and not text.find("speed", "rate", "than", "earlier")
        and len(text.find("number", "share")) <= 3
    ):
        raise Flawed("The text does not say how the growth goes on, so the time for a share of it is not fixed.")
    raise Unread("The reader finds no law of growth.")
