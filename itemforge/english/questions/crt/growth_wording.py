"""The plain wordings of a growth problem: one thing grows in size, and covers or fills one space."""

import re
from functools import lru_cache

from itemforge.bank.units import CURRENCY_SIGNS
from itemforge.english.questions.crt.account import Account, Clause, is_scenery, stems, story_words
from itemforge.english.questions.crt.grammar import Grammar
from itemforge.english.questions.crt.nouns import is_plain_name, takes_up_room
from itemforge.english.questions.crt.text import Text
from itemforge.english.questions.crt.words import stem_set
from itemforge.english.questions.inflection import is_plural

pattern = Grammar(
    DOUBLES="""double|doubles|doubled|doubling|triple|triples|tripled|tripling|trebles|treble
        |quadruple|quadruples|quadrupled|quadrupling|quintuples""",
    GROWS="""grow|grows|grew|growing|increase|increases|increased|increasing|expand|expands|spread|spreads|spreading
        |rise|rises|multiply|multiplies|BE multiplied|go up|goes up""",
    BEFORE="the (previous WORD | WORD before) | before",
    MEASURE="total? (size|surface area|area|volume|number|numbers|amount|coverage|population|extent|quantity)",
    COVERS="cover|covers|covered|covering",
    FILLS="""COVERS|fill|fills|filled|filling|occupy|occupies|occupied|(spread|spreads)
    (across|over)|overrun|(take|takes|took|taken) over""",
    WHOLLY="completely|fully|entirely|totally",
    IT="it|they|them",
)
MEASURES = stem_set("size area volume number amount coverage population extent quantity surface space")
_COUNTING = stem_set("number population")

_RULE = pattern(
    """(<setting>(PLACE) ,)? (regularly ,?)?
    ( the MEASURE (of <counted>(NP) | covered by <covering>(NP) | that? (IT | <coverer>(NP)) COVERS)
    | (its|their) MEASURE
    | IT | <grower>(DET? WORD{1,3} (of WORD{1,2})?) ('s MEASURE)? )? <place>(PLACE)?
    ((BE | HAVE been | keeps) ing? | HAVE)? (GROWS evenly?)? = (in MEASURE | (its|their) MEASURE
    | the area IT COVERS)? regularly?"""
)
_INTRODUCTION = pattern(
    """(<before>(PLACE) ,?)? (there (BE|grows) some? <there>(NP) | <subject>(NP) (BE (growing|spreading|living)
    | grows|grow|lives|live|spreads))
    <after>(PLACE)?"""
)
# How a clause gives its time or asks for it. What is left says which level is reached.
_FRAME = pattern(
    """(in|after|on|by|at) (the end of)? (TIME|ASK_SPAN) ,? | ASK_DATE | ASK_SPAN (until (?! DO|BE)|(?= to|for))
    | (ASK_SPAN DO? it? | it DO?)? <who>(NP|IT)? DO? TAKE (?! over) <whom>(IT|NP)? TIME? (for|until)?"""
)
_AUXILIARY = pattern("DO|BE|HAVE|to|become|becomes|became|get|WHOLLY|only (?= SHARE)")
_REACHES = pattern(
    """(IT | <subject>(NP))? <verb>(FILLS) up?
    (<amount>(AMOUNT WORD{0,2}) | (SHARE of? | all of?)? (it | DET (whole|entire)? <space>(NAME)) | SHARE)"""
)
_IS_REACHED = pattern(
    """(SHARE of? | all of?)? (it | (DET (whole|entire)?)? <space>(NAME)) SHARE?
    <verb>(full|covered|filled|fill|fills) up?
    ((with|in|by|of) <subject>(NP))?"""
)
_NUMBERS = pattern("(IT|there|<subject>(NP)) (reach|reaches|reached|hit|hits)? <amount>(AMOUNT) <noun>(WORD{0,2})")
# A participle or an adverb in a name says more ("the shrinking lake"), as does a measure other than the size.
_TELLING = re.compile(
    r"\b(?:[A-Z]{3,}(?:(?<!E)ED|ING|LY)|FULL|EMPTY|FREE|OPEN|WIDTH|DIAMETER|RADIUS|LENGTH|HEIGHT|DEPTH|THICKNESS|WEIGHT|MASS"
    r"|SPEED|RATE|PACE|GROWTH|DENSITY|PRICE|VALUE|AGE|PERIMETER|CIRCUMFERENCE|SIDE|EDGE|DISTANCE|NEW|NEXT|LAST|FIRST|LATER|ONCE|STILL|SEVERAL|FEW|LEFT)\b"
)
_LOOSE_LAW = re.compile(r"(?<!be )(?<!is )(?<!are )(?<!been )(?<!KEEPS )ING =|LOOSELY =")
_AREA = pattern("AMOUNT (square WORD | acre|acres|hectare|hectares | $)")
_OWNER = re.compile(r"\b(?:my|your|his|her|our|their)\b")


def check_wording(rule: Clause, goal: Clause, question: Clause, asides: list[Clause], account: Account) -> bool:
    """Whether the grammar covers every clause, and they are all about one thing and one space."""
    law = _RULE.fullmatch(_with_participle_as_verb(rule, goal))
    introductions = [found for aside in asides if aside.is_opening and (found := _INTRODUCTION.fullmatch(aside.tokens))]
    if not law or _LOOSE_LAW.search(law[0]) or len(introductions) > 1:
        return False
    opening = introductions[0].groupdict("") if introductions else {}
    places = "".join(filter(None, (law["setting"], law["place"], opening.get("before"), opening.get("after"))))
    space = _space(law, opening.get("there") or opening.get("subject", ""), places, goal, question, account)
    others = [aside for aside in asides if not is_introduction(aside)]
    if space is None or _may_count_on(goal.tokens, question.tokens, account.text):
        return False
    return _passes_over(others, rule.tokens + goal.tokens + question.tokens, places, space, account)


def _may_count_on(goal: str, question: str, text: Text) -> bool:
    """Whether the question, in asking how long until a higher level, may count from the stated one."""
    amounts = [text.amount(sign).value for sign in re.findall(r"#\d+", goal + question)]
    is_higher = "%" in goal or amounts != sorted(amounts, reverse=True)
    return is_higher and "?span" in question and ("until" in question or "will" in question)


def _passes_over(asides: list[Clause], facts: str, places: str, space: str, account: Account) -> bool:
    """Whether all `asides` are scenery. If so they are noted, with any place that is not the space."""
    if not all(is_scenery(aside, stems(facts + places)) for aside in asides):
        return False
    for aside in asides:
        account.pass_over(aside.tokens)
    if scenery := [word for word in story_words(places) if word not in story_words(space)]:
        account.pass_over(" ".join(scenery))
    return True


def _with_participle_as_verb(rule: Clause, goal: Clause) -> str:
    """In "Moss covers a roof in 9 days, doubling in area daily", the participle has the subject of the goal."""
    stated = _level(goal.tokens) if goal.is_opening and rule.tokens.startswith("ING = in ") else None
    return rule.tokens.removeprefix("ING ") if stated and stated.re is _REACHES and stated["subject"] else rule.tokens


def _space(
    law: re.Match[str], introduced: str, places: str, goal: Clause, question: Clause, account: Account
) -> str | None:
    """The words for the space that both levels are of; None unless they are levels of the one thing that grows."""
    stated, asked = _level(goal.tokens), _level(question.tokens)
    if not (stated and asked):
        return None
    first, later = (asked, stated) if question.is_opening else (stated, asked)
    grower = _grower(law, introduced, first["subject"] or later["subject"])
    if not grower or not _is_one_grower(grower, first, later):
        return None
    if _NUMBERS in (stated.re, asked.re):
        return places if _is_one_number(law, grower, stated, asked, account.text) else None
    space = first["space"] or (places if first[0].startswith("it ") else "")
    is_plain = (
        not _TELLING.search(" ".join([*grower, places, space]))
        and stems(space) & stems(" ".join(grower)) <= stems(places)
        and _is_one_measure(law, stated, asked)
        and _occupies(law, [introduced, first["subject"], later["subject"]], stated, account.text)
        and is_plain_name(_name(space))
        and _is_one_space(first, later, places)
        and not (question.is_opening and _is_narrower(asked["space"], stated["space"]))
    )
    return space if is_plain else None


def _is_one_number(
    law: re.Match[str], grower: set[str], stated: re.Match[str], asked: re.Match[str], text: Text
) -> bool:
    """Whether both levels say how many there are of the things whose number grows, or how much money."""
    if stated.re is not asked.re or _TELLING.search(law[0].replace("REGULARLY", "")) or " of " in (law["grower"] or ""):
        return False
    units = {text.amount(level["amount"]).unit for level in (stated, asked)}
    nouns, measures = set(story_words(stated["noun"] + asked["noun"])), stems(law[0]) & MEASURES
    if units == {""}:
        is_named = stated["noun"].endswith(asked["noun"]) and bool(nouns or not stated[0].startswith("there "))
        is_count = bool(measures or "POPULATION" in law[0]) or any(map(is_plural, grower))  # loudness is no count
        return is_named and is_count and nouns <= grower and measures <= _COUNTING
    return units <= CURRENCY_SIGNS.keys() and not (nouns or measures or "there" in stated[0] + asked[0])


def is_introduction(aside: Clause) -> bool:
    return aside.is_opening and bool(_INTRODUCTION.fullmatch(aside.tokens))


@lru_cache(maxsize=4_096)
def _level(clause: str) -> re.Match[str] | None:
    """The clause without its time, as one of the two ways to say that a level is reached."""
    core, frames = _FRAME.subn(lambda found: found["whom"] or found["who"] or "", clause)
    core = _AUXILIARY.sub("", core)
    return (
        (_REACHES.fullmatch(core) or _IS_REACHED.fullmatch(core) or _NUMBERS.fullmatch(core)) if frames == 1 else None
    )


def _grower(law: re.Match[str], introduced: str, subject: str | None) -> set[str]:
    """The words for the thing that grows; none where the law may be about something else."""
    named = law["counted"] or law["covering"] or law["coverer"] or law["grower"] or ""
    words, first = set(story_words(named)) - {"POPULATION"}, set(story_words(introduced))
    if introduced:
        return first if words <= first else set()
    again = story_words(subject or "")
    if law["grower"] and named.startswith("the ") and " of " in named and story_words(named)[0] not in again:
        return set()  # "the shadow of the tree"
    return words or set(again)


def _is_one_grower(grower: set[str], first: re.Match[str], later: re.Match[str]) -> bool:
    subjects = first["subject"] or "", later["subject"] or ""
    return set(story_words("".join(subjects))) <= grower and not subjects[1].startswith(("a ", "an "))


def _is_one_measure(law: re.Match[str], stated: re.Match[str], asked: re.Match[str]) -> bool:
    """An area covers and a volume fills. A number may be of those who fill, and a temperature fills nothing."""
    covers = {level["verb"].startswith("COVER") for level in (stated, asked)}
    if len(covers) > 1 or ("VOLUME" if True in covers else "AREA") in law[0] or "NUMBER of" in law[0]:
        return False
    named = law["grower"] or ""
    may_be_a_measure = named.startswith("the ") and not is_plural(named.split()[-1]) and not stems(law[0]) & MEASURES
    return not (may_be_a_measure and stated.re is _IS_REACHED)


def _name(tokens: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[A-Z]+|of", tokens))


def _occupies(law: re.Match[str], mentions: list[str | None], stated: re.Match[str], text: Text) -> bool:
    """Whether what grows is itself what takes up the space. A leak or a crew only gets it filled or covered."""
    amount = stated.groupdict().get("amount")
    if amount and (text.amount(amount.split()[0]).unit or not _AREA.search(amount)):
        return False
    names = filter(None, [law["counted"], law["covering"], law["coverer"], law["grower"], *mentions])
    covers = stated["verb"].startswith("COVER")
    by_area = "AREA" in law[0] and "COVER" not in law[0] and stated.re is _REACHES  # searchers cover an area too
    return any(takes_up_room(_name(name), covers=covers, by_area=by_area) for name in names)


def _is_narrower(asked: str | None, stated: str | None) -> bool:
    """Whether the question has "the north roof", and the stated time only "the roof"."""
    return bool(asked and stated and stems(asked.partition(" of ")[0]) - stems(stated))


def _is_one_space(first: re.Match[str], later: re.Match[str], places: str) -> bool:
    amounts = [level.groupdict().get("amount") or "" for level in (first, later)]
    if any(amounts):
        return all(amounts) and story_words(amounts[0]) == story_words(amounts[1]) and "COVER" in first["verb"]
    old, new = story_words(first["space"] or ""), story_words(later["space"] or "")
    if first.re is _IS_REACHED and not first["subject"] and not set(old[-1:]) <= set(story_words(places)):
        return False  # nothing says what fills it
    if not set(_OWNER.findall(later[0])) <= set(_OWNER.findall(first[0])) or re.search(r"\ban? ", later[0]):
        return False
    if not (old and new):
        return bool(old or new or places)
    return new[-1] in (old[-1], *re.findall(r"\b(\w+) of ", first["space"])) and set(new) <= {
        *old,
        *story_words(places),
    }
