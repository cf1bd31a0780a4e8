"""The plain wordings of a growth problem: one thing grows in size, and covers or fills one space."""

import re

from itemforge.english.questions.crt.account import Account, Clause, stems, story_words
from itemforge.english.questions.crt.grammar import Grammar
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
    """(in|after|on|by|at|within) (the end of)? (TIME|ASK_SPAN) ,? | ASK_DATE | ASK_SPAN (until (?! DO|BE)|(?= to|for))
    | (ASK_SPAN DO? it? | it DO?)? <who>(NP|IT)? DO? TAKE (?! over) <whom>(IT|NP)? TIME? (for|until)?"""
)
_AUXILIARY = pattern("DO|BE|HAVE|to|become|becomes|became|get|WHOLLY|only (?= SHARE)")
_REACHES = pattern(
    """(IT | <subject>(NP))? <verb>(FILLS) up?
    (<amount>(AMOUNT WORD{0,2}) | (SHARE of? | all of?)? (it | DET (whole|entire)? <space>(NAME)) | SHARE)"""
)
_IS_REACHED = pattern(
    """(SHARE of? | all of?)? (it | DET (whole|entire)? <space>(NAME)) SHARE? <verb>(full|covered|filled)
    ((with|in|by|of) <subject>(NP))?"""
)
# A participle or an adverb in a name says more ("the shrinking lake"), as does a measure other than the size.
_TELLING = re.compile(
    r"\b(?:[A-Z]{3,}(?:(?<!E)ED|ING|LY)|FULL|EMPTY|FREE|OPEN|WIDTH|DIAMETER|RADIUS|LENGTH|HEIGHT|DEPTH|THICKNESS|WEIGHT|MASS"
    r"|SPEED|RATE|PACE|GROWTH|DENSITY|PRICE|VALUE|AGE|PERIMETER|CIRCUMFERENCE|SIDE|EDGE|DISTANCE|NEW|NEXT|LAST|FIRST|LATER|ONCE|STILL|SEVERAL|FEW|LEFT)\b"
)


def check_wording(rule: str, goal: str, question: str, asides: list[Clause], account: Account) -> bool:
    """Whether the grammar covers every clause, and they are all about one thing and one space."""
    law, stated, asked = _RULE.fullmatch(rule), _level(goal), _level(question)
    openings = [_INTRODUCTION.fullmatch(aside.tokens) if aside.is_opening else None for aside in asides]
    if (
        not (law and stated and asked)
        or re.search(r"(?<!be )(?<!is )(?<!are )(?<!been )(?<!KEEPS )ING =|MORE =|CONSTANTLY =", rule)
        or len(openings) > 1
        or None in openings
    ):
        return False
    opening = openings[0] if openings else None
    introduced = opening["there"] or opening["subject"] if opening else ""
    places = "".join(
        filter(None, (law["setting"], law["place"], *(opening.group("before", "after") if opening else ())))
    )
    grower = _grower(law, introduced, stated["subject"] or asked["subject"] or "")
    space = stated["space"] or (places if stated[0].startswith("it ") else "")
    names = "".join([*(f"{word} " for word in grower), places, space, stated["subject"] or ""])
    if not grower or _TELLING.search(names) or stems(space) & stems(" ".join(grower)) - stems(places):
        return False
    if not _is_one_measure(rule, stated, asked) or not _is_one_space(stated, asked, places):
        return False
    for level in (stated, asked):
        if not set(story_words(level["subject"] or "")) <= grower:
            return False
    owners = [set(re.findall(r"\b(?:my|your|his|her|our|their)\b", level[0])) for level in (stated, asked)]
    if (asked["subject"] or "").startswith(("a ", "an ")) or not owners[1] <= owners[0]:
        return False
    if ("%" in goal and "until" in question) or (stated.re is _IS_REACHED and _may_be_a_measure(law)):
        return False
    if scenery := [word for word in story_words(places) if word not in story_words(space)]:
        account.pass_over(" ".join(scenery))
    return True


def is_introduction(aside: Clause) -> bool:
    return aside.is_opening and bool(_INTRODUCTION.fullmatch(aside.tokens))


def _level(clause: str) -> re.Match[str] | None:
    """The clause without its time, as one of the two ways to say that a level is reached."""
    core, frames = _FRAME.subn(lambda found: found["whom"] or found["who"] or "", clause)
    core = _AUXILIARY.sub("", core)
    return (_REACHES.fullmatch(core) or _IS_REACHED.fullmatch(core)) if frames == 1 else None


def _grower(law: re.Match[str], introduced: str, subject: str) -> set[str]:
    """The words for the thing that grows; none where the law may be about something else."""
    named = law["counted"] or law["covering"] or law["coverer"] or law["grower"] or ""
    words, first = set(story_words(named)) - {"POPULATION"}, set(story_words(introduced))
    if introduced:
        return first if words <= first else set()
    if law["grower"] and named.startswith("the ") and " of " in named and story_words(named)[0] not in subject.split():
        return set()  # "the shadow of the tree"
    return words or set(story_words(subject))


def _may_be_a_measure(law: re.Match[str]) -> bool:
    """As "the temperature" is, which fills nothing."""
    named = law["grower"] or ""
    return named.startswith("the ") and not is_plural(named.split()[-1]) and not stems(law[0]) & MEASURES


def _is_one_measure(rule: str, stated: re.Match[str], asked: re.Match[str]) -> bool:
    """An area covers and a volume fills."""
    covers = {level["verb"].startswith("COVER") for level in (stated, asked)}
    if ("VOLUME" in rule and True in covers) or ("AREA" in rule and False in covers):
        return False
    return len(covers) == 1 or ("VOLUME" not in rule and "AREA" not in rule)


def _is_one_space(stated: re.Match[str], asked: re.Match[str], places: str) -> bool:
    amounts = [level.groupdict().get("amount") or "" for level in (stated, asked)]
    if any(amounts):
        return all(amounts) and story_words(amounts[0]) == story_words(amounts[1]) and "COVER" in stated["verb"]
    old, new = story_words(stated["space"] or ""), story_words(asked["space"] or "")
    if stated.re is _IS_REACHED and not stated["subject"] and not set(old[-1:]) <= set(story_words(places)):
        return False  # nothing says what fills it
    if not (old and new):
        return bool(old or new or places)
    heads = {old[-1], *re.findall(r"(\w+) of ", stated["space"])}
    return (new[-1] in heads and set(new) <= {*old, *story_words(places)} and not re.search(r"\ban? ", asked[0])) or (
        old == new and "the " in stated[0]
    )
