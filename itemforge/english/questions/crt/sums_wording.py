"""The wordings of a sum and a difference.

Each clause is first reduced to its core: the words that only name the measure become "=", and those that only say
"together" are dropped. So "the price of the bat is $1 higher than that of the ball" becomes
"the BAT = #1 HIGHER than the BALL".
"""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from itemforge.english.questions.crt.account import Account, stems, story_words
from itemforge.english.questions.crt.grammar import Grammar
from itemforge.english.questions.crt.text import SIGN, unit_named
from itemforge.english.questions.inflection import is_plural, stem
from itemforge.english.questions.reading import Unlike

_pattern = Grammar(
    DO="do|does|did|will|would",
    VALUE="AMOUNT|TIME",
    THING="(DET|one|some)? (WORD 's)? (longer|shorter|other|(more|less) expensive)? NAME",
    EITHER="""THING ones? | the (longer|shorter|other|(more|less) expensive) one? | DET WORD one
    | it|he|she|him|her|me|i|you|one (of them)?""",
    QUANTITY="price tag|price|prices|cost|costs|weight|weights|age|ages|value|length|duration|charge|bill|amount paid",
    GREATER="""more expensive|more|dearer|pricier|costlier|higher|greater|heavier|older|longer|taller|larger|bigger
        |farther|further|extra|above|over""",
    SMALLER="less expensive|less|fewer|cheaper|lower|lighter|younger|shorter|smaller|below",
    EXCEEDS="exceeds|exceed|surpasses|outnumber|outnumbers|outweighs",
    PAYS="pay|pays|paid|paying|spend|spends|spent|spending|charge|charges|charged|(hand|hands|handed) over",
    BUYS="""buy|buys|bought|buying|purchase|purchases|purchased|purchasing|ordering|get|gets|got|order|orders|ordered
    |sells""",
    PAYER="PERSON|they|DET? WORD{1,2}",
    BOTH="both (of them | WORD)? | they | the two (of them | WORD)? | the pair (?! of) | one of each | their | the lot",
    TOGETHER="""(bought|purchased|added)? (together | as a (pair|set) (?! of)) | one after (the other|another)
    | altogether | in (total|all|sum) | combined | between them
        | all in | a (combined|grand)? total of | (for|of) (both|the two) (?! WORD|DET)""",
)
_ASKS = _pattern(
    """how (much money? | many <unit>(WORD)? | old|long|heavy|tall|far|big|expensive)
    | what (then|amount)? (?= DO|BE|am|must) | _ <blank>(WORD)?
    | (find|calculate|determine|compute|state|work out) (?= DET)"""
)
_WHEN_ADDED = _pattern(
    """(when|if) (their WORD BE added (together|up)? | you add up? their WORD | (bought|purchased) (together
    | as a (pair|set)))"""
)
_IN_UNIT = _pattern(",? in <unit>(WORD) (,|$)")
_TOGETHER = _pattern(",? (TOGETHER) ,?")
_SAYS_SUM = _pattern("sum of | (sum|sums|(add|adds|added) up) to")
_IN_TURN = _pattern("one after (the other|another)")
_SAYS_IN_ALL = _pattern("in (total|all) | total of | altogether | combined | between them")
_SAYS_TOTAL = _pattern("TOGETHER | BOTH | total|totals|totaling|totalling|totaled|sum|(add|adds|added) up")
_MEASURE_NOUN = _pattern(
    """(the sum of)? (the|a) (total|combined)? (QUANTITY|total|sum) (of|for|on) (?! VALUE|the (price|cost))
    | that of | 's (QUANTITY | (?= by|$)) | alone
    | by itself | itself | on its own | (years old|old|long|tall) (?= ,|$|than|is|BE)"""
)
_VERB = _pattern(
    """( (DO|HAVE)? (BE? (priced at?|worth|valued at|sold for) | (sell|sells|go|goes) for?
    | (come|comes|came|amount|amounts) to
    | ((add|adds|added) up|sum) to | (set|sets) you back | (cost|costs|costing) (me|him|her|us|you)?
    | weigh|weighs|weighed|weighing
    | (total|totals|totaled|totaling|totalling) (?= VALUE) | take|takes|took|lasts|lasted | BE
    | HAVE (DET? (total|combined)? QUANTITY of?)? | am)
    | DO )+"""
)
_PAYMENT = _pattern(
    """(DO|BE)? <payer>(PAYER)? (DO | HAVE to)? PAYS (?= ANY{0,5} (for|on)) | ^(PAYER)? DO? BUYS (?= DET|both|one)
    | (to buy|buying) (?= DET|both)
    | (and|,) PAYS | ^(PERSON|they) DO? PAYS | (he|she|i|we|you) did (?= for|on)"""
)
_TWO_THINGS = "<first>(THING) (and|plus) <second>(THING)"
_PAIR = _pattern(_TWO_THINGS)
_LISTED_BEFORE = _pattern("^(?! in|at|on|during|after|while|here)(ANY)* (?! things|items)WORD , $")
_LISTED_AFTER = _pattern(",? (and|plus|with) THING (?! ANY{0,2} (VALUE|=))")
_PLAINER = [  # each is tried only where the clause has its first member
    ("LAST ", re.compile(r"\bLAST (?=@|$|in |together )"), "LASTS "),
    ("with ", re.compile(r"\b(?:together|along) with "), "and "),
    (" of ", re.compile(r"(?<=\?amount is )(?=(?:cost|PRICE) of )"), "the "),
    ("or ", _pattern("(all|either) (of them)? either? <first>(NAME) or"), r"all \g<first>and "),
]
_SEVERAL_VERBS = re.compile(r"= (?:= )+")
# Words that make the total something else than that of the two things: "the postage on", "plus tax", "to ship".
_OF_SOMETHING_ELSE = _pattern(
    """^(the|one) WORD? (of|on|for|between) | VALUE WORD{0,2} (plus|with|to|from|after|a WORD $) | WORD with DET
    | including|such"""
)
_PAIR_THEN_VERB = _pattern("THING and THING (WORD|the|up|at|to){1,5} AMOUNT $")
_DIVIDED = _pattern("cut|split|divided|sawn|snapped|broken|shared|share|inherit")
_PRICED = _pattern("PAYS|BUYS|cost|costs|sold|sell|bill|receipt|price|priced | and ANY{1,8} for AMOUNT | you AMOUNT")
_PAIR_START = _pattern("(?= THING (and|plus))ANY")
_TOTAL = _pattern(
    f"""=? (both? {_TWO_THINGS} | BOTH | their QUANTITY | the (total|bill) | (the|their) (total|combined) QUANTITY)?
    (=|for|=? WORD|,)? =? VALUE WORD{{0,2}} ((for|on|=) (both? THING and THING | BOTH))?"""
)
_INTRODUCTION = _pattern(f"<who>(PAYER) BUYS (both | {_TWO_THINGS} | one of each)")
_DIFFERENCE = _pattern(
    """(differ (in WORD)? by | difference (between (them | THING and THING) | in their? WORD)? =
    | a difference of) <sign>(VALUE)
    | a <before>(VALUE) difference"""
)
_LEADER = _pattern("<thing>(THING) = the? <way>(GREATER|SMALLER) (one|item)? $")
_COMPARES = _pattern(
    "differ|difference | VALUE WORD{0,2} (GREATER|SMALLER) | than | EXCEEDS | (GREATER|SMALLER) by | TIMES | SHARE"
)
_RELATIONS = [
    _pattern(source)
    for source in (
        """=? <sign>(VALUE) <way>(more|less|fewer|extra) (for|on|=)? <first>(THING) (than (=? (for|on))?
        <second>(EITHER) =?)?""",
        """<first>(EITHER) (=|=? WORD at?|for) <sign>(VALUE) WORD{0,2} <way>(GREATER|SMALLER) WORD{0,2}
        ((than | compared (to|with))? <second>(EITHER) =?)?""",
        """<first>(EITHER) (= the? <way>(GREATER|SMALLER) (than <second>(EITHER))?) by <sign>(VALUE) WORD?""",
        """<first>(EITHER) <way>(EXCEEDS) <second>(EITHER) by <sign>(VALUE) WORD?""",
        """=? <sign>(TIMES|SHARE) as (many|much (for|on)?) <first>(THING) as (for|on)? <second>(THING)""",
        """<first>(EITHER) (=|=? WORD) <sign>(TIMES|SHARE) (as (much|many|WORD) WORD? as | of? what | of)?
        <second>(EITHER) =?""",
        """<first>(EITHER) (=|=? WORD|for) <sign>(VALUE) (of the)? WORD{0,2}""",
        """=? <sign>(VALUE) (for|on) <first>(THING)""",
    )
]
_IS_LESS = _pattern("SMALLER")
_ASKS_DIFFERENCE = _pattern("ASK (GREATER|SMALLER) (DO|BE)")
_SIZES = _pattern("the (<greater>(GREATER|elder) | SMALLER)")
_QUESTION = _pattern(
    "ASK (WORD{0,2} = there?)? (for|on)? <thing>(EITHER) (= there? for?)? | <before>(THING) = ASK WORD?"
)
_COUNT_QUESTION = _pattern("^ASK <thing>(WORD{1,3}) (= | $)")
_MEASURES = {
    "price": _pattern("cost|costs|costing|price|prices|priced|expensive|cheaper|dearer|pricier|PAYS"),
    "price:sale": _pattern("sell|sells|sold"),
    "price:worth": _pattern("worth|value"),
    "price:owned": _pattern("HAVE (?= AMOUNT|$)"),
    "weight": _pattern("weigh|weighs|weighed|weight|heavy (?! WORD)|(heavier|lighter) (than|by|$)|outweighs"),
    "age": _pattern("old (?! WORD)|older|younger|age|ages"),
    "length": _pattern("(long|tall) (?! WORD)|longer|shorter|length|duration|taller|(take|takes|took) VALUE"),
}
_GRAMMAR_WORDS = _pattern("GREATER|SMALLER|EXCEEDS|QUANTITY|total|two|pair|lot|ones|compared|expensive|heavy|old|long")


class Relation(NamedTuple):
    """The second fact. `first` leads `second` by the amount `sign`, or is that many times it, or has that amount."""

    kind: Literal["gap", "ratio", "own"]
    sign: str
    first: str
    second: str
    is_less: bool
    words: str = ""  # the core of the clause from `first` on


def with_amount_asked(sentences: list[str], account: Account) -> list[str]:
    """Put the token `?amount` for the words that ask, and note the unit that they ask for."""

    def token(found: re.Match[str]) -> str:
        noun = found["unit"] or found["blank"] or ""
        account.want(noun)
        kept = found[0].removeprefix("how ") if found[0][4:-1] in ("OLD", "HEAVY", "LONG", "TALL", "BIG") else ""
        return f"?{kept.lower().strip() or ('count' if noun else 'amount')} {'' if unit_named(noun.strip()) else noun}"

    def without_unit(found: re.Match[str]) -> str:
        account.want(found["unit"])
        return "" if unit_named(found["unit"].strip()) else found[0]

    asking = [_ASKS.sub(token, _WHEN_ADDED.sub("in TOTAL ", sentence)) for sentence in sentences]
    if asking and "?" not in "".join(asking) and re.fullmatch(r"(?:the )?(?:PRICE|cost) of [^#@]+", asking[-1]):
        asking[-1] = f"?amount is {asking[-1] if asking[-1].startswith('the') else 'the ' + asking[-1]}"
    return [_IN_UNIT.sub(without_unit, sentence) if "?" in sentence else sentence for sentence in asking]


@lru_cache(maxsize=4_096)
def _core(clause: str) -> str:
    clause = clause.removeprefix("with ")
    for cue, wording, plain in _PLAINER:
        if cue in clause:
            clause = wording.sub(plain, clause)
    core = _PAYMENT.sub("= ", _MEASURE_NOUN.sub("", _TOGETHER.sub("", clause)))
    return _SEVERAL_VERBS.sub("= ", _VERB.sub("= ", core))


@lru_cache(maxsize=4_096)
def compares(clause: str) -> bool:
    return bool(_COMPARES.search(clause))


@lru_cache(maxsize=4_096)
def says_together(clause: str) -> bool:
    return bool(_SAYS_TOTAL.search(clause))


def says_added(clause: str, *, of_times: bool) -> bool:
    """Whether it speaks of addition itself, or of times that follow each other."""
    return bool(_SAYS_SUM.search(clause) or (of_times and _IN_TURN.search(clause)))


def says_in_all(clause: str) -> bool:
    """Whether it speaks of a total, where "together" may only mean that the two act as one."""
    return bool(_SAYS_IN_ALL.search(clause))


def signs_of_total(clause: str) -> int:
    """How many signs there are that the clause gives a total."""
    return says_together(clause) + bool(_PAIR.search(_core(clause)))


def pair(clause: str, compared: frozenset[str], account: Account) -> tuple[str, str] | None:
    """The two things that the clause joins by "and", if one is `compared`. A longer list stops the reader."""
    core = _core(clause)
    joined = (_PAIR.match(core, start.start()) for start in _PAIR_START.finditer(core))
    found = max(filter(None, joined), key=lambda names: len(stems(names[0]) & compared), default=None)
    if not found or (compared and not stems(found[0]) & compared and not SIGN.search(core)):
        return None
    is_apposition = core.startswith(", ", found.end()) or found[0].startswith("COUNTING")
    if _LISTED_AFTER.match(core, found.end()) or (_LISTED_BEFORE.match(core[: found.start()]) and not is_apposition):
        account.refuse(clause)
    second = found["second"]
    if re.match(r"[#@]", core[found.end() :]) and len(story_words(second)) > 1:
        second = second.rsplit(" ", 2)[0] + " "  # its last word is the verb
    return found["first"], second


def is_of_both(total: str, relation: Relation) -> bool:
    """Whether a total that joins no two names is still that of the two things compared."""
    first, second = stems(relation.first), stems(relation.second)
    named = first - second and second - first and first ^ second <= stems(total)
    return bool(named or "TWO " in total or says_together(total))


def check_total(total: str, said_again: frozenset[str], account: Account) -> None:
    """Account for the words of the total's clause. `said_again` are the stems of the other two clauses."""
    core = _core(total)
    is_counted = re.search(r"#\d+ [A-Z]", core) or _DIVIDED.search(total) or _PAIR_THEN_VERB.match(core)
    is_echoed = all(stem(word) in said_again for word in re.findall(r"\b([A-Z]+) (?:for |to )?[#@]", core))
    if not (
        says_together(total) or is_counted or _PRICED.search(total) or (is_echoed and re.search(r"[A-Z=] [#@]", core))
    ):
        account.refuse(total)
    if not _TOTAL.fullmatch(core):
        account.refuse_logic(re.sub(r"[#@]\d+|one of each|only", "", core))
        if found := _OF_SOMETHING_ELSE.search(core):
            account.refuse(found[0])
        account.unsure_of(total)


def is_introduction(aside: str, things: frozenset[str]) -> bool:
    """Whether it only says that someone buys the two things."""
    found = _INTRODUCTION.fullmatch(aside)
    return bool(found and stems(aside[found.end("who") :].partition(" ")[2]) <= things)


def leader(clause: str) -> tuple[str, bool] | None:
    """The thing in "the vase being dearer", and whether it is the lesser."""
    found = _LEADER.search(_core(clause))
    return (found["thing"], bool(_IS_LESS.fullmatch(found["way"]))) if found else None


@lru_cache(maxsize=4_096)
def payer(clause: str) -> str:
    """The name of whoever pays, if the clause has one."""
    found = _PAYMENT.search(clause)
    return " ".join(story_words(found["payer"] or "")) if found else ""


def relation(fact: str, asides: list[str], account: Account) -> Relation:
    core = _core(fact)
    if difference := _DIFFERENCE.search(core):
        first, is_less = next(filter(None, map(leader, [fact, *asides])), ("", False))
        account.refuse_logic(_LEADER.sub("", _DIFFERENCE.sub("", core)))
        account.unsure_of(fact)
        return Relation("gap", (difference["sign"] or difference["before"]).strip(), first, "", is_less)
    usable = _RELATIONS[:-2] if compares(fact) else _RELATIONS[-2:]
    found = next(filter(None, (wording.fullmatch(core.removeprefix("there ")) for wording in usable)), None)
    if found is None:
        found = max(filter(None, (wording.search(core) for wording in usable)), key=lambda m: len(m[0]), default=None)
        if found is None or (not compares(fact) and re.search("[a-z] ", core[found.end() :].partition(",")[0])):
            raise Unlike
        before, after = core[: found.start()], core[found.end() :]
        account.refuse_logic(before + after)
        if after.startswith(("and ", "of ", "from ")):
            account.refuse(after)
        account.unsure_of(fact)
    groups = found.groupdict()
    sign, way = groups["sign"].strip(), groups.get("way") or ""
    kind: Literal["gap", "ratio", "own"] = "ratio" if sign[0] in "%*" else "gap" if way else "own"
    if kind == "gap" and sign[0] in "%*":
        account.refuse(fact)
    return Relation(
        kind, sign, groups["first"], groups.get("second") or "", bool(_IS_LESS.fullmatch(way)), core[found.start() :]
    )


def asked(question: str, things: frozenset[str], account: Account) -> str:
    """The words for the thing that is asked about."""
    core = _core(question)
    counted, found = _COUNT_QUESTION.match(core), _QUESTION.fullmatch(core)
    if not found:
        account.refuse_logic(re.sub(r"the (?:longer|shorter|other|more|less) |only", "", core))
        account.unsure_of(question)
    if counted and stems(counted["thing"]) & things:
        return counted["thing"]
    return (found["thing"] or found["before"]) if found else re.sub(r"^\?\w+ (?:[A-Z]+ )*= |[=?]\w* ", "", core)


def size_named(mention: str) -> int:
    """1 for "the dearer one", -1 for "the cheaper one", and 0 for any other name."""
    found = _SIZES.search(mention)
    return 0 if not found else 1 if found["greater"] else -1


def sizes_bear_out(relation: Relation, first_is_larger: bool) -> bool:
    """Whether the things are called "the larger" and "the smaller" just as the comparison orders them."""
    lead = 1 if first_is_larger else -1
    return relation.kind != "own" and (size_named(relation.first), size_named(relation.second)) == (lead, -lead)


def asks_about_both(question: str) -> bool:
    """Whether it asks for the difference or the total, and not for one thing's amount."""
    return bool(_ASKS_DIFFERENCE.search(question) or _TOGETHER.search(question))


def is_size_of_measure(mention: str, fact: str) -> bool:
    """Whether "the cheaper one" or "the longer one" compares as the second fact does."""
    return bool(measures(mention)) and measures(mention) <= measures(fact)


@lru_cache(maxsize=4)
def measures(clauses: str) -> set[str]:
    clauses = re.sub(
        r"\?(old|heavy|long|tall)", lambda found: f"{found[1].upper()} ?", clauses.replace("?big", "?long")
    )
    return {name for name, words in _MEASURES.items() if words.search(clauses)}


@lru_cache(maxsize=4_096)
def other_words(clause: str) -> frozenset[str]:
    """The stems of the clause's story words, apart from those that its grammar knows."""
    return stems(_GRAMMAR_WORDS.sub("", _core(clause)))


def counts_things(fact: str, question: str) -> bool:
    """Whether the amounts count the two things themselves, as in "31 cats and dogs"."""
    found = re.search(r"#\d+ (?:more|fewer) ([A-Z]+) than ([A-Z]+) $", fact)
    return bool(found and is_plural(found[1]) and is_plural(found[2]) and question.startswith("?count"))
