"""Growth (crt3): a law of growth, the time at which one level is reached, and a question about another level.

This module finds the numbers. `growth_wording` says whether the words around them leave any room for doubt.
"""

import re
from fractions import Fraction
from typing import NamedTuple

from itemforge.english.questions.crt.account import Account, Clause, clauses, stems, story_words
from itemforge.english.questions.crt.growth_wording import MEASURES, check_wording, is_introduction, pattern
from itemforge.english.questions.crt.solutions import solve_growth, solve_steady_growth
from itemforge.english.questions.crt.text import SIGN, Amount, Text
from itemforge.english.questions.crt.words import are_akin, are_distinct, stem_set
from itemforge.english.questions.inflection import stem
from itemforge.english.questions.reading import Flawed, Reading, Unlike, Unread

_FACTORS = {"doubl": 2, "tripl": 3, "trebl": 3, "quadr": 4, "quint": 5}
_PERIOD = pattern(
    """(every|each) TIME (that passes)? | from (every TIME | one WORD | TIME) to the next
    | <doubling>(doubles in | (a|its|the)? doubling (time|period) (of|is)) TIME"""
)
_LAW = pattern(
    """(GROWS to)? <verb>(DOUBLES) (itself|(the|its) WORD (?= it was))?
    | (GROWS|BE|becomes|become|gets|get)? (to|by)? (a (?= TIMES over? (increase|jump)))? <times>(TIMES) over?
    (as (many|much|WORD) | (its|their|the) previous? WORD | increase|jump | <bigger>(bigger|larger|more))?
    | GROWS (by a factor of AMOUNT | by? <gain>(SHARE) (?! of)) | BE? multiplied by AMOUNT
    | (splits|split|divides|divide) (in|into) AMOUNT"""
)
_AS_BEFORE = pattern("(as|than|that)? (it|they)? (did|was|were|had)? (on|in)? BEFORE")
_STEADY = pattern(
    """(steadily ,?)? by? (the same|(a|an) (equal|fixed|constant)) additional?
    (amount|number|area|load|length|height|depth|volume)
    | (steadily|linearly) (?! WORD) | at (a|an|the) (steady|constant|fixed|uniform|unchanging|even|same)
    (rate|pace|speed)"""
)
_FROM_NOTHING = pattern(
    """,? ((starting|beginning|starts|begins|start) (from|at|with)
    | from (a start of)?) (nothing|scratch|none|no WORD) (and|(?= ,)|,)?
    | is nothing at first and"""
)
_EMPTY = pattern("empty|bare|blank")
_RELATIVE = pattern(
    """,? (that|which|whose MEASURE) <law>(BE? = (in MEASURE | (its|their) MEASURE)? regularly
    | regularly = (in MEASURE)?) ,?"""
)
_ANTECEDENT = pattern("NP (PLACE)? $")
_FACT = re.compile(r"=|@\d+|\?\w+")
_OTHER_MEASURE = pattern("(price|value|weight|height|length|growth|age|temperature|sides) (?= of|=|regularly|$)")
_BETWEEN_LEVELS = pattern(
    """SHARE (WORD|DET|of|BE){0,6} , ASK_SPAN | ASK_SPAN after WORD | from SHARE
    | SHARE (WORD|DET|of|DO|IT){0,6} all | stay|stays|part of | the WORD SHARE of"""
)
_MAY_BE_A_FLOW = pattern("(?! regularly)WORD (that|who|it|they|PERSON|the WORD) <verb>(WORD)")  # "the apples that fall"
_OF_EACH_PERIOD = pattern("new|flow|rate|growth")
_GROWS = pattern("GROWS")
_SPEED = pattern("speed|rate|pace|velocity")
_OWN_SPEED = pattern("(the WORD?|its|their|'s) (speed|rate|pace|velocity)")
_PEAK = pattern("its|their|maximum|limit|peak|top|level|value|target|goal|AMOUNT")
_ACROSS = pattern("width|diameter|radius|circumference|perimeter|(side|edge) length | AMOUNT (across|wide) (?! DET)")
_SINCE_START = pattern(
    """<time>(TIME|ASK_SPAN) (later | (after|from) (the|its) (start|beginning)
    | after (it|they) (first? (started|began|appears|starts)))"""
)
_IN_TIME = pattern("(in|after|on|by|at|of|within|TAKE (them|it|him|her|NP)? (a total of)? | BE | ^) (only|the)? TIME")
_OF_NOUN = pattern("SHARE of? DET (whole|entire)? <name>(WORD{1,3})")
_WHOLE_NOUN = pattern("(whole|entire|all of? the|FILLS DET) <name>(WORD{1,3})")
_AMOUNT = pattern("<sign>(AMOUNT) <name>(WORD{0,2})")
_WHOLLY = pattern(
    "(every|each) WORD | only (?= SHARE|TIME) | as (much|many|WORD) $ | ASK_SPAN ANY{0,3} before (?! DO|BE)"
)
_HARMLESS = MEASURES | stem_set(
    "cover fill full reach become get grow spread occupy point mark way level capacity time start pass finish done "
    "complete completely fully total goal maximum limit came come hit happen operation appear fully occur now turn"
)


class _Law(NamedTuple):
    factor: Fraction | None  # None for steady growth
    period: Amount | None


def read(text: Text) -> Reading:
    account = Account(text)
    sentences = account.with_time_asked(text.sentences)
    whole = ". ".join(sentences)
    if whole.count("?") != 1 or "@" not in whole:
        raise Unlike
    whole = _with_plain_times(whole, text)
    whole, from_nothing = _FROM_NOTHING.subn("", whole)
    whole, law = _with_law_marked(whole, text)
    parts = clauses(_with_law_apart(whole), _FACT)
    rule, goal, question = (_only(parts, sign) for sign in "=@?")
    if whole.count("REGULARLY") != rule.tokens.count("REGULARLY") and law.factor:
        raise Unread("The reader cannot tell what the period belongs to.")
    share = _share(goal.tokens, question.tokens, account)
    asides = [part for part in parts if part not in (rule, goal, question)]
    if not check_wording(rule, goal, question, asides, account):
        _check_loosely(rule.tokens, goal.tokens, question, asides, account)
    time = text.amount(_FACT.findall(goal.tokens)[0])
    if law.factor and law.period:
        return solve_growth(law.factor, law.period, time, share, account)
    if law.factor:
        raise Unread("The text does not say how often the amount is multiplied.")
    if not from_nothing and not _EMPTY.search(whole):
        account.assume("the steady growth starts from nothing")
    return solve_steady_growth(law.period, time, share, account)


def _with_plain_times(whole: str, text: Text) -> str:
    """Without the words that only say that time is counted from the start."""
    whole = re.sub(r"^on (@\d+) , (?=there)", lambda day: day[0] * (text.amount(day[1]).value != 1), whole)
    whole = re.sub(r"(?<=\?span )(?:had|have) (?:PASSED|ELAPSED|GONE by) when", "until", whole)
    return _SINCE_START.sub(r"after \g<time>", whole)


def _with_law_marked(whole: str, text: Text) -> tuple[str, _Law]:
    """Put "=" for the words that give the factor or the steady gain, and "regularly" for those that give the period."""
    periods = list(_PERIOD.finditer(whole))
    signs = [sign[0] for period in periods for sign in SIGN.finditer(period[0])]
    if len({text.amount(sign)[:2] for sign in signs}) > 1 or (
        len(periods) > 1 and "and" in whole[periods[0].end() :][:4]
    ):
        raise Unread("The text gives more than one period.")
    period = text.amount(signs[0]) if signs else None
    for found in reversed(periods):
        whole = f"{whole[: found.start()]}{'doubles ' * bool(found['doubling'])}REGULARLY {whole[found.end() :]}"
    if not periods and "%" not in whole and not _STEADY.search(whole):
        raise Unlike
    laws = list(_LAW.finditer(whole))
    if len(laws) > 1:
        raise Unread("The text gives more than one law of growth.")
    if laws:
        whole = whole[: laws[0].start()] + _mark(laws[0]) + whole[laws[0].end() :]
        whole = _AS_BEFORE.sub("", whole) if "before" in whole or "previous" in whole else whole
        return whole, _Law(_factor(laws[0], text), period)
    if _STEADY.search(whole):
        mark = "EVENLY = " if re.search("(?:same|EQUAL|FIXED|CONSTANT) (?:AMOUNT|AREA|VOLUME)", whole) else "LOOSELY = "
        return _STEADY.sub("", _STEADY.sub(mark, whole, count=1)), _Law(None, period)
    _flag_missing_law(whole)
    raise Unlike


def _mark(law: re.Match[str]) -> str:
    """What stands for the law. "Grows three times" and "three times bigger" are loose, and "doubling" needs a verb."""
    if law["bigger"] or (law["times"] and law.end("times") == law.end()):
        return "LOOSELY = "
    return "ING = " if (law["verb"] or "").lower().endswith("ing ") else "= "


def _factor(law: re.Match[str], text: Text) -> Fraction:
    if verb := law["verb"]:
        return Fraction(_FACTORS[verb[:5].lower()])
    value = text.amount(SIGN.findall(law[0])[0]).value
    return 1 + value if law["gain"] else value


def _flag_missing_law(whole: str) -> None:
    """A text that has the plain puzzle's other parts, and says only that the thing grows, is ill-posed."""
    sentences = whole.split(". ")
    grows = next((s for s in sentences if _GROWS.search(s) and not SIGN.search(s)), "")
    bare = re.search(
        r"(?:GROWS?|SPREADS?) (?:in SIZE )?(?:REGULARLY |EXPONENTIALLY )+$|^REGULARLY , .* GROWS? $", grows
    )
    if bare and len(sentences) <= 4 and len(SIGN.findall(whole)) == 2 and "%" in whole and not _EMPTY.search(whole):
        raise Flawed("The text does not say by how much the thing grows, so no law of growth is given.")


def _with_law_apart(whole: str) -> list[str]:
    """The sentences, where the law in "a patch that doubles daily covers…" has become one of its own."""
    found = _RELATIVE.search(whole)
    subject = found and _ANTECEDENT.search(whole, max(0, found.start() - 100), found.start())
    if not (found and subject):
        return whole.split(". ")
    sentences = (whole[: found.start()] + whole[found.end() :]).split(". ")
    sentences.insert(whole.count(". ", 0, found.start()) + 1, subject[0] + found["law"])
    return sentences


def _only(parts: list[Clause], sign: str) -> Clause:
    found = [part for part in parts if sign in part.tokens]
    if len(found) != 1:
        raise Unread("The reader needs one law of growth, one stated time and one question.")
    return found[0]


def _share(goal: str, question: str, account: Account) -> Fraction:
    """The level that is asked about, over the one that is stated."""
    text = account.text
    shares = [[text.amount(sign).value for sign in re.findall(r"%\d+", clause)] for clause in (goal, question)]
    stated, asked = (list(_AMOUNT.finditer(clause)) for clause in (goal, question))
    if max(len(shares[0]), len(shares[1]) + len(asked), len(stated)) > 1 or (asked and (shares[0] or not stated)):
        raise Unread("The reader cannot tell which two levels are compared.")
    if asked:
        old, new = text.amount(stated[0]["sign"]), text.amount(asked[0]["sign"])
        if stems(asked[0]["name"]) - stems("".join(text.sentences).replace(asked[0][0], "")) - _HARMLESS:
            account.refuse(asked[0][0])
        share = new.in_unit(old.unit) / old.value
    else:
        share = (shares[1] or [Fraction(1)])[0] / (shares[0] or [Fraction(1)])[0]
    if share == 1:
        raise Unread("The question asks about no other level than the stated one.")
    return share


def _check_loosely(rule: str, goal: str, asking: Clause, asides: list[Clause], account: Account) -> None:
    """Refuse a wording outside the grammar unless the question only repeats the stated fact with another level."""
    question, opening = asking.tokens, "".join(part.tokens for part in asides if part.is_opening)
    if asking.is_opening:  # it is the first to name the things
        opening += _OF_NOUN.sub("", question)
    known = _HARMLESS | stems(opening + rule + goal)
    if not _IN_TIME.search(goal):
        account.refuse(goal)
    covers = "COVER" in goal and _OTHER_MEASURE.search(rule)
    if found := _ACROSS.search(rule + goal) or _BETWEEN_LEVELS.search(f"{question}. {goal}") or covers:
        account.refuse(found[0])
    for clause in (rule, goal, question):
        plain = _WHOLLY.sub("", clause)
        account.refuse_logic(plain if clause is rule else SIGN.sub("", plain))
    _check_asides(asides, question, stems(rule + goal), known, account)
    if _OWN_SPEED.search(rule.partition("=")[0]) and not (_SPEED.search(goal + question) or _PEAK.search(goal)):
        raise Flawed("What grows is a speed, and not the amount that the question asks about.")
    _flag_other_thing(goal, question, known)
    _check_new_words(question, known, account)
    _assume_one_amount(rule, goal, question, account)


def _check_asides(
    asides: list[Clause], question: str, things: frozenset[str], known: frozenset[str], account: Account
) -> None:
    """An opening may count things, unless the question asks for a count."""
    for aside in (aside for aside in asides if not is_introduction(aside)):
        counted = aside._replace(tokens=re.sub(r"#\d+ |single ", "", aside.tokens))
        account.aside(counted if aside.is_opening and "#" not in question else aside, things, known)


def _assume_one_amount(rule: str, goal: str, question: str, account: Account) -> None:
    flow = _MAY_BE_A_FLOW.search(rule.partition("=")[0])
    # Of those who know a secret, or who arrive, "on day 9 all of them do" gives the very number that grows.
    is_dated = flow and "on @" in goal and "?date" in question and stems(flow["verb"]) <= stems(goal) & stems(question)
    if (flow and not is_dated) or _OF_EACH_PERIOD.search(rule):
        account.assume("what grows is the total so far, and not the amount that each period adds")
    elif "LOOSELY" in rule:
        account.assume("the amount asked about is the one that grows, and by just the stated factor or step")
    else:
        account.assume("the amount asked about is the one that grows", of_wording=True)


def _check_new_words(question: str, known: frozenset[str], account: Account) -> None:
    """The question may have one new form of a known word, as "mouldy" after "mould". Any other may change it."""
    if share_of := _OF_NOUN.search(question):
        account.refuse_new(share_of["name"].partition(" ")[0], known)
    new = [word for word in story_words(question) if stem(word) not in known]
    if len(new) > 1 or (new and not any(word[:4] == new[0][:4].lower() for word in known)):
        account.refuse(new[0])
    for word in new:
        account.unsure_of(word)


def _flag_other_thing(goal: str, question: str, known: frozenset[str]) -> None:
    stated, asked = _WHOLE_NOUN.search(goal), _OF_NOUN.search(question)
    if stated and asked:
        old, new = story_words(stated["name"]), story_words(asked["name"])
        if (
            stem(new[0]) not in known
            and are_distinct(old[0], new[0])
            and not any(are_akin(word, new[0]) for word in old)
        ):
            raise Flawed(f"The time is given for the {old[0].lower()}, but the question is about the {new[0].lower()}.")
