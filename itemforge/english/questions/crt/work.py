"""Parallel work (crt2): workers, outputs and a time; then new counts, and a question about the time.

The text says one thing twice. Where the second statement only scales up the first, the time stays the same. Any other
answer needs work that is shared or done in turn, which is an assumption unless the text says so.
"""

import re
from fractions import Fraction
from typing import NamedTuple

from itemforge.bank.units import convert
from itemforge.english.questions.crt.account import Account, Clause, clauses, stems, story_words
from itemforge.english.questions.crt.grammar import Grammar
from itemforge.english.questions.crt.solutions import solve_work
from itemforge.english.questions.crt.text import Text
from itemforge.english.questions.crt.words import ADDING_UP, are_distinct, stem_set
from itemforge.english.questions.inflection import is_plural, stem
from itemforge.english.questions.reading import Flawed, Reading, Unlike, Unread

_pattern = Grammar(
    EVEN="same|equal|identical|constant|steady|usual|fixed|uniform",
    PACE="(WORD)? (rate|rates|pace|speed|speeds|efficiency|productivity) (as before | per WORD)? | level of WORD",
    EVENLY="""(at|keeping) (this|that|(the|a|an|their|that|this)? EVEN{1,2}) PACE
    | (equally|just as) (fast|quick|quickly|hard|efficiently)
        | side by side | in parallel | simultaneously | independently | separately | at the same (time|moment)
        | at once | together""",
    WORKS="work|works|working|operate|operates|operating|run|runs|running|start",
    WORKERS="they all? | everyone | (all the? | each | every | the) WORD{0,2} all?",
    GROUP="team|crew|group|fleet|swarm|squad|class|total|batch|troop|staff|flock|herd|colony|army|set|order",
    PARTICLE="up|down|out|through|off|together",
)
_STEADY = _pattern(",? (all|each|also|who|that)? (WORKS)? <how>(EVENLY) (and? EVENLY)? ,?")
_STEADY_CLAUSE = _pattern("^(WORKERS)? (DO|BE)? (WORKS)? (EVENLY)+ $ | ^(WORKERS) BE (identical | equally WORD) $")
# A remark that things are even, or that nothing is in the way, very likely says what the puzzle takes for granted.
_REASSURING = _pattern("EVEN|equally|enough|plenty|own|independent|linearly|EVENLY|nobody|never|without|no|not")
_STEADY_OPENING = _pattern("^(WORKERS) WORD (EVENLY) ,")
_ONE_AT_A_TIME = _pattern(",? (one WORD? (each|apiece) | (each (WORD one WORD?)? | one WORD?) at a time) ,?")
_IDLE = _pattern(
    """(DET same?)? GROUP of (?= AMOUNT|one) | (identical|such|similar|equally WORD) (?= WORD) | in total
    | altogether | between them | (with no|without) (extra|more)? help | of the same (kind|type|size)"""
)
_SUMMED = _pattern("in sum")
_COUNT = _pattern(
    """(DET same? | the same)? (<number>(AMOUNT|one (?! another)|a single) (of (the|these|those|them))?
    | <factor>(TIMES|SHARE) as many)
    <name>(WORD{0,4} (of WORD{1,3})?)"""
)
_ONE_OF_EACH = _pattern("^(a|an) <first>(WORD{1,2} DO? WORD) (a|an) (?= WORD{1,2} in TIME)")
_ONE_APIECE = _pattern("<count>(AMOUNT) <noun>(WORD{1,2} DO?) each <verb>(WORD) (one|a|an) (?= WORD{1,2} in TIME)")
_SAME_WORKERS = _pattern("they | them | (the|this|that|these|those) same? (GROUP | <name>(WORD{1,2}))")
_FACT = re.compile(r"[#@%*?]|\bone (?!another)")
_BEFORE_WORKERS = _pattern("(^|,|by|with|TAKE|for|DO|TIME|ASK|that|until|hires|uses|used|employs|HAVE|there BE) $")
_BEFORE_OUTPUTS = _pattern("(?! GROUP)(<verb>(WORD) PARTICLE? | to <light>(take|do)) $")
_ALL_THERE_ARE = _pattern("(HAVE|there BE now?|with|use|uses|used) $")
_CLOSING_PLACE = _pattern("(in|at) DET WORD $")
_PASSIVE = _pattern("to? DO? (BE|get|gets) <verb>(WORD)")
_GLUE = _pattern("it|to|for|in|within|after|until|,|able|going|get|gets|BE|DO|TAKE|that|them")
# The orders in which a statement may give its Workers, Verb, Outputs and Time, once the glue is left out.
_ORDERS = re.compile(r"WTV?O|TWV?O|WVOT|VOWT|VOTW|OVbWT|OVTbW|TOVbW|TbWVO|bWVOT|TVOb?W|bWTVO|bWOVT|bWTOV")
_GENERAL_VERBS = stem_set("make produce finish complete create manufacture")
_GENERAL_NOUNS = stem_set("worker person employee machine unit item piece")
_HARMLESS = _GENERAL_VERBS | stem_set(
    """handle process get work job task time order available ready able going spend use hire employ want ask expect
    run operate team crew """
    "group duty today yesterday week now say start done busy wait allow elapse pass necessary project"
)


class _Count(NamedTuple):
    clause: int
    start: int
    end: int
    value: Fraction
    is_factor: bool  # "twice as many"
    unit: str
    name: tuple[str, ...]  # the stems of its noun and of the words that narrow it
    head: tuple[str, ...]  # those before any "of"


def read(text: Text) -> Reading:
    if sum(sentence.count("@") for sentence in text.sentences) != 1 or not text.sentences:
        raise Unlike
    account = Account(text)
    sentences = account.with_time_asked(account.without_setting(text.sentences))
    sentences = [_ONE_OF_EACH.sub(r"one \g<first>one ", _ONE_APIECE.sub(r"\1\2\3\1", s)) for s in sentences]
    whole = "".join(sentences)
    if whole.count("?") != 1 or len(_FACT.findall(whole)) < 4:
        raise Unlike
    parts = [part._replace(tokens=_plain(part.tokens)) for part in clauses(sentences, _FACT, one_each=False)]
    counts = [count for place, part in enumerate(parts) for count in _counts(place, part.tokens, text)]
    given, asked = _statements(parts, counts)
    workers, outputs = _by_role(parts, given)
    new_workers, new_outputs = _matched(parts, workers, outputs, asked)
    verb = _verb(parts, outputs)
    roles = {workers: "W", outputs: "O", new_outputs: "O"} | ({new_workers: "W"} if new_workers else {})
    _check_names(parts, roles, (workers, outputs), account)
    _check_words(parts, counts, roles, verb, account)
    worker_counts = workers.value, _new_value(workers, new_workers)
    output_counts = outputs.value, _new_value(outputs, new_outputs)
    if worker_counts[1].denominator != 1 or workers.unit:
        raise Unread("The reader finds no whole number of workers.")
    if (
        new_workers
        and len(set(worker_counts)) > 1
        and worker_counts[1] * output_counts[0] != worker_counts[0] * output_counts[1]
    ):
        _check_present(parts[new_workers.clause].tokens, new_workers)
    if _SUMMED.search(whole):
        account.assume('"in sum" means the time that passes, and not the workers\' times added up')
    _check_sharing(whole, worker_counts, output_counts, stem(verb) in ADDING_UP and not _is_distance(outputs), account)
    time = text.amount(next(token for token in whole.split() if token[0] == "@"))
    return solve_work(time, worker_counts, output_counts, account)


def _plain(tokens: str) -> str:
    """Without the words that only say what the puzzle takes for granted."""
    if not _FACT.search(tokens):
        return "" if _STEADY_CLAUSE.match(tokens) else tokens
    tokens = _STEADY_OPENING.sub(lambda found: "" if re.search(r"\bWORKS? ", found[0]) else "STEADILY , ", tokens)
    tokens = re.sub(r"\bPUTS? together ", "ASSEMBLE ", tokens).replace("every @", "in @")
    return _IDLE.sub("", _SUMMED.sub("", _STEADY.sub("", _ONE_AT_A_TIME.sub("", tokens))))


def _counts(place: int, tokens: str, text: Text) -> list[_Count]:
    found = []
    for count in _COUNT.finditer(tokens):
        sign = (count["number"] or count["factor"]).strip()
        value, unit, _ = text.amount(sign) if sign[0] in "#%*" else (Fraction(1), "", "")
        words = _noun(count["name"].split(), tokens[count.end() :], many=value > 1)
        end = count.start("name") + sum(len(word) + 1 for word in words)
        name = tuple(stem(word) for word in words if word != "of")
        found.append(
            _Count(
                place, count.start(), end, value, bool(count["factor"]), unit, name, name[: [*words, "of"].index("of")]
            )
        )
    return found


def _noun(words: list[str], after: str, *, many: bool) -> list[str]:
    """The words of a run such as "coffee machines brew" that belong to the noun."""
    plural = next((n for n, word in enumerate(words) if is_plural(word)), None)
    if many and plural is not None and words[plural + 1 : plural + 2] != ["of"]:
        return words[: plural + 1]
    has_object = re.match(r"(?:(?:up|down|out|off|through) )?(?:[#*%]|one |an? )", after)
    return words[:-1] if has_object and words and words[-2:-1] != ["of"] else words


def _statements(parts: list[Clause], counts: list[_Count]) -> tuple[list[_Count], list[_Count]]:
    """The two counts that go with the stated time, and those that go with the question."""
    place, at = next((n, part.tokens.index("@")) for n, part in enumerate(parts) if "@" in part.tokens)
    tokens = parts[place].tokens
    ask = tokens.find("?")
    given = [c for c in counts if c.clause == place and (ask < 0 or (c.start < ask) == (at < ask))]
    if len(given) > 2 and ask > at:  # "…in 3 days, with 9 cooks how long"
        given = given[:2]
    if len(given) == 1 and place and "?" not in parts[place - 1].tokens:  # "When 5 cooks work, it takes…"
        given = [c for c in counts if c.clause == place - 1][-1:] + given
    if len(given) == 1 and place + 1 < len(parts) and "?" not in parts[place + 1].tokens:  # "…when 5 cooks work"
        given += [c for c in counts if c.clause == place + 1][:1]
    said: dict[tuple[Fraction, tuple[str, ...]], _Count] = {}
    for count in counts:
        if count not in given:  # one that is only said again counts once
            said[count.value, count.head] = count
        if (
            not count.name
            and not count.unit
            and re.search(r"(?:by|both \w+ to|no) $", parts[count.clause].tokens[: count.start])
        ):
            raise Unread("The reader cannot tell what a change in the counts comes to.")
    if len(said) > 2:  # "A shop has 5 cooks. These 5 cooks…"
        said = {
            key: count
            for key, count in said.items()
            if count.clause >= place or key not in [(c.value, c.head) for c in given]
        }
    if len(given) != 2 or any(count.is_factor for count in given) or not 1 <= len(said) <= 2:
        raise Unread("The reader cannot tell which counts go with the stated time.")
    return given, list(said.values())


def _agency(parts: list[Clause], count: _Count) -> int:
    """Above zero where the words around a count mark it as the workers, and below zero for the outputs."""
    tokens = parts[count.clause].tokens
    before = tokens[: count.start]
    passive = _PASSIVE.match(tokens, count.end)
    if count.unit or (passive and not re.match(r"(?:ABLE|AVAILABLE|CAPABLE|ASKED|SENT|\w+ING) ", passive["verb"])):
        return -2
    if before.endswith(("by ", "with ", "USING ")):
        return 2
    if before.endswith(("to take ", "to do ")):
        return -1
    return 1 if not before or _BEFORE_WORKERS.search(before) else -1 if _BEFORE_OUTPUTS.search(before) else 0


def _by_role(parts: list[Clause], given: list[_Count]) -> tuple[_Count, _Count]:
    first, second = given
    return (first, second) if _agency(parts, first) >= _agency(parts, second) else (second, first)


def _matched(
    parts: list[Clause], workers: _Count, outputs: _Count, asked: list[_Count]
) -> tuple[_Count | None, _Count]:
    """The new count of workers, if the question has one, and that of the outputs."""

    def likeness(count: _Count) -> int:
        """Above zero where `count` is more like the workers."""
        named = [sum(word in old.name for word in count.name) + (count.name == old.name) for old in (workers, outputs)]
        return -9 if count.unit else 3 * (named[0] - named[1]) + _agency(parts, count)

    *new_workers, new_outputs = sorted(asked, key=lambda count: -likeness(count))
    if likeness(new_outputs) > 1:
        raise Unread("The question does not say how much work there is.")
    if not new_workers and "?" not in parts[new_outputs.clause].tokens:
        raise Unread("The question does not say who does the new work.")
    if (
        new_workers
        and new_workers[0].clause == new_outputs.clause
        and _agency(parts, new_workers[0]) < 0 < _agency(parts, new_outputs)
        and parts[new_outputs.clause].tokens.find("?") in range(new_workers[0].start)
    ):
        raise Unread("The reader cannot tell the workers from what they make.")
    if new_workers and new_workers[0].name == workers.name and len(outputs.name) == len(new_outputs.name) == 1:
        old, new = (story_words(parts[c.clause].tokens[c.start : c.end])[0].lower() for c in (outputs, new_outputs))
        classic = workers.value == outputs.value and new_workers[0].value == new_outputs.value
        if classic and stem(new) not in _GENERAL_NOUNS and are_distinct(old, new):
            raise Flawed(f"The rate is given for {old}, but the question is about {new}.")
    return new_workers[0] if new_workers else None, new_outputs


def _verb(parts: list[Clause], outputs: _Count) -> str:
    """What is done to the outputs; empty where no word says so."""
    tokens = parts[outputs.clause].tokens
    found = _PASSIVE.match(tokens, outputs.end) or _BEFORE_OUTPUTS.search(tokens[: outputs.start])
    return (found["verb"] or "").strip() if found else ""


def _new_value(old: _Count, new: _Count | None) -> Fraction:
    if new is None or new.is_factor:
        return old.value * (new.value if new else 1)
    value = convert(new.value, new.unit, old.unit)
    if value is None:
        raise Unread("The two amounts of work are in units that no exact conversion joins.")
    return value


def _check_present(tokens: str, workers: _Count) -> None:
    """Outside the question, a count may be of those who join or leave, unless its verb says otherwise."""
    if (
        "?" not in tokens
        and not _ALL_THERE_ARE.search(tokens[: workers.start])
        and not re.search(r"to [A-Z]+ #|are AVAILABLE", tokens)
    ):
        raise Unread("The reader cannot tell whether the new count is of all who work.")


def _check_names(parts: list[Clause], roles: dict[_Count, str], given: tuple[_Count, _Count], account: Account) -> None:
    """A new count must be of the same things as the first. It may leave out an ending such as "of laundry"."""
    for count, role in roles.items():
        old = given[role == "O"]
        if count.name != old.name:
            said = parts[count.clause].tokens[count.start : count.end]
            account.refuse_new(said, {*old.name, *_GENERAL_NOUNS})
            account.assume(f"{account.text.quoted(said)} are of the same kind as the first ones")


def _check_words(
    parts: list[Clause], counts: list[_Count], roles: dict[_Count, str], verb: str, account: Account
) -> None:
    """Account for every word besides the counts."""
    things = {word for count in roles for word in count.name}
    workers = [count for count, role in roles.items() if role == "W"]
    known = _HARMLESS | stems("".join(part.tokens.partition("?")[0] for part in parts if _FACT.search(part.tokens)))
    known |= stems(
        "".join(
            part.tokens
            for part in parts
            if (part.is_opening and "?" not in part.tokens) or ("@" in part.tokens and "?" not in part.tokens)
        )
    )
    for place, part in enumerate(parts):
        tokens = part.tokens
        for count in reversed([count for count in counts if count.clause == place]):
            tokens = f"{tokens[: count.start]}<{roles.get(count, '').lower()} {tokens[count.end :]}"
        if "?" in tokens and len(workers) == 1:
            tokens = _with_same_workers(tokens, workers[0], account)
        if re.search("[<?@]", tokens):
            for statement in re.split(r"(?<=, )(?=(?:in )?\?)", tokens) if "@" in tokens else [tokens]:
                if not _is_plain_statement(statement, verb):
                    _check_loosely(statement, verb, known | things, account)
                    account.unsure_of(part.tokens)
        elif _REASSURING.search(tokens) and not re.search(r"\b(?:only|SHARE\w*|but|WHOLE|TOTAL|whole)\b", tokens):
            account.unsure_of(tokens)
        elif tokens:
            is_of_others = not (things & stems(tokens) or re.search(r"\b(?:they|them|all|WORK\w*)\b", tokens))
            account.aside(
                part,
                things,
                known | stems(tokens)
                if is_of_others and "?" not in "".join(p.tokens for p in parts[:place])
                else known,
            )


def _check_loosely(statement: str, verb: str, known: frozenset[str], account: Account) -> None:
    """Who brings in the counts may be told in any words. Once the question has them, it may add nothing."""
    account.refuse_logic(re.sub(r"@\d+|(?<=\?span )(?:\w+ ){0,3}before|only (?=<w)|^another ", "", statement))
    if found := re.search(r"for @\d+|(?:LAST|FAIL|TRY|TRIE)\w* (?:<|to)", statement):
        account.refuse(found[0].rstrip("<"))
    question = statement.partition("?")[2]
    done = _CLOSING_PLACE.sub("", question[question.find("<") :] if "<" in question else question)
    is_general = (stem(verb) in _GENERAL_VERBS or not verb) and stem(verb) not in stems(done)
    account.refuse_new(done, known | ADDING_UP if is_general else known)


def _with_same_workers(tokens: str, workers: _Count, account: Account) -> str:
    for found in _SAME_WORKERS.finditer(tokens):
        if stems(found["name"] or "") <= set(workers.name):
            return f"{tokens[: found.start()]}<w {tokens[found.end() :]}"
    account.assume("the same workers do the new work")
    return tokens


def _is_plain_statement(statement: str, verb: str) -> bool:
    """Whether it has nothing but the workers, the outputs, the verb and the time, in an order that makes sense."""
    if re.search(
        r"\b(?:for|until) [@?]|(?<!in )\?span (?:is|are|was|were|can) (?!needed|required)|\?date|after <", statement
    ):
        return False
    letters = {"<w": "W", "<o": "O", "by": "b", "with": "b"}
    verbs = {stem(verb), *_GENERAL_VERBS} if "?" in statement else {stem(verb)}
    order = [
        letters.get(token) or ("T" if token[0] in "@?" else "V" if stem(token) in verbs else "-")
        for token in re.sub(r"\b(?:up|down|out) (?=<o)", "", _GLUE.sub("", statement)).split()
    ]
    return bool(_ORDERS.fullmatch("".join(order)))


def _is_distance(outputs: _Count) -> bool:
    return bool(outputs.unit) and not outputs.name


def _check_sharing(
    whole: str, workers: tuple[Fraction, Fraction], outputs: tuple[Fraction, Fraction], adds_up: bool, account: Account
) -> None:
    """Note what the answer takes for granted about work that adds up, is shared, or is done in turn."""
    old, new = outputs[0] / workers[0], outputs[1] / workers[1]
    one_each = _ONE_AT_A_TIME.search(whole)
    if one_each and (old.denominator != 1 or new.denominator != 1 or not re.search("EACH|each|apiece", one_each[0])):
        account.refuse(one_each[0])
    if not adds_up and workers[0] != workers[1]:
        account.assume("each worker does a part of the work, and that the parts add up")
    if new == old:
        return
    paced = any(re.search("RATE|PACE|SPEED", found["how"]) for found in _STEADY.finditer(whole))
    if (new < old and new < 1) or ((new / old).denominator != 1 and new.denominator != 1):
        account.assume("several workers can share one piece of work")
    elif not (adds_up and (one_each or (paced and (new / old).denominator == 1))):
        account.assume("each worker does one piece after another, so that the times add up")
