"""Parallel work (crt2): workers, outputs and a time; then new counts, and a question about the time.

The text says one thing twice. Where the second statement only scales up the first, and the verb says that each output
is made or used up once, the time stays the same. Any other answer needs work that is shared or done in turn, which is
an assumption unless the text says so.
"""

import re
from fractions import Fraction
from functools import lru_cache

from itemforge.bank.units import UNITS
from itemforge.english.numbers import NUMBER_WORDS
from itemforge.english.questions.crt.account import Account, Clause, clauses, stems
from itemforge.english.questions.crt.grammar import Grammar
from itemforge.english.questions.crt.nouns import are_separate_things, are_workers
from itemforge.english.questions.crt.solutions import solve_work
from itemforge.english.questions.crt.text import Text
from itemforge.english.questions.crt.words import ADDING_UP, are_distinct, stem_set
from itemforge.english.questions.crt.work_counts import GROUPS, Count, Counts, counts_in
from itemforge.english.questions.inflection import is_plural, stem
from itemforge.english.questions.reading import Flawed, Reading, Unlike, Unread

_pattern = Grammar(
    EVEN="same|equal|identical|constant|steady|usual|fixed|uniform",
    PACE="WORD? (rate|rates|pace|speed|speeds|efficiency|productivity) (as before | per WORD)? | level of WORD",
    EVENLY="""(at|keeping) (this | that | DET? EVEN{1,2}) PACE | (equally|just as) (fast|quick|quickly|hard|efficiently)
        | side by side | in parallel | simultaneously | independently | separately | at the same (time|moment)
        | at once | together""",
    WORKS="work|works|working|operate|operates|operating|run|runs|running|start",
    WORKERS="they all? | everyone | (all the? | each | every | the) WORD{0,2} all?",
    GROUP=GROUPS,
)
_FACT = re.compile(r"[#@%*?]|\bone (?!another)")

# Words that only say what the puzzle takes for granted.
_STEADY = _pattern(",? (all|each|also|who|that)? WORKS? <how>(EVENLY) (and? EVENLY)? ,?")
_STEADY_CLAUSE = _pattern("^WORKERS? (DO|BE)? WORKS? EVENLY+ (,|$) | ^WORKERS BE (identical | equally WORD) $")
_IDLE = _pattern(
    """(DET same?)? GROUP of (?= AMOUNT|one) | (identical | such | similar | equally WORD) (?= WORD) | in (total|sum)
    | altogether | between them | (with no|without) (extra|more)? help | of the same (kind|type|size)"""
)
_ONE_AT_A_TIME = _pattern(",? (one WORD? (each|apiece) | (each (WORD one WORD?)? | one WORD?) at a time) ,?")
_SUMMED = _pattern("in sum | ASK ((?! ASK)ANY)* (in total | altogether | between them)")
# A remark that things are even, or that nothing is in the way, very likely says no more than those words.
_REASSURING = _pattern("EVEN|equally|enough|plenty|own|independent|linearly|EVENLY|nobody|never|without|no|not")
_LIMITING = _pattern("only|share|shares|sharing|shared|but|whole|total")

_ARTICLES_AS_ONE = _pattern("^(a|an) <subject>(WORD{1,2} DO? WORD) (a|an) (?= WORD{1,2} in TIME)")
_ONE_APIECE = _pattern("<count>(AMOUNT) <noun>(WORD{1,2} DO?) each <verb>(WORD) (one|a|an) (?= WORD{1,2} in TIME)")
_SAME_WORKERS = _pattern("they | them | (the|this|that|these|those) same? (GROUP | <name>(WORD{1,2}))")
_OF_THE_WORKERS = _pattern("they|them|all|WORKS|worker|workers")
_ALL_THERE_ARE = _pattern("(HAVE | there BE now? | with|use|uses|used) AMOUNT | to WORD AMOUNT | are available")
_CLOSING_PLACE = _pattern("(in|at) DET WORD $")

# In a statement, `<w` stands for a count of workers and `<o` for one of outputs.
_GLUE = _pattern("it|to|for|in|after|until|,|able|going|get|gets|BE|DO|TAKE|that|them")
# The orders in which a plain statement gives its Workers, Verb, Outputs and Time; b is "by" or "with".
_ORDERS = re.compile(r"WTV?O|TWV?O|WVOT|VOWT|VOTW|OVbWT|OVTbW|TOVbW|TbWVO|bWVOT|TVOb?W|bWTVO|bWOVT|bWTOV")
_BETWEEN_STATEMENTS = re.compile(r"(?<=[\dwo] )then |(?<!in )(?=(?:in )?\?)")
_OTHER_TIME = re.compile(
    r"\b(?:for|until) [@?]|(?<!in )\?span (?:is|are|was|were|can) (?!needed|required)|\?date|after <"
)
_NO_WORK_DONE = re.compile(r"for @\d+|(?:LAST|FAIL|TRY|TRIE)\w{0,9} (?=<|to)")
_AS_A_SIZE = re.compile(r"\ban? #")  # "a 2 metre square"
_HYPHENATED = re.compile(rf"(?:\d|\b(?:{'|'.join(NUMBER_WORDS)}))-(?!(?:{'|'.join(NUMBER_WORDS)})\b)[a-z]")
_GENERAL_VERBS = stem_set("make produce finish complete create manufacture")
_GENERAL_NOUNS = stem_set("worker person employee machine unit item piece")
_HARMLESS = _GENERAL_VERBS | stem_set(
    """handle process get work job task time order available ready able going spend use hire employ want ask expect run
    operate team crew group duty today yesterday week now say start done busy wait allow elapse pass necessary
    project"""
)


def read(text: Text) -> Reading:
    if sum(sentence.count("@") for sentence in text.sentences) != 1:
        raise Unlike
    account = Account(text)
    sentences = [
        _with_ones_counted(sentence) for sentence in account.with_time_asked(account.without_setting(text.sentences))
    ]
    whole = "".join(sentences)
    if whole.count("?") != 1 or len(_FACT.findall(whole)) < 4:
        raise Unlike
    if account.passed_over and not account.passed_over[0].lower().startswith(("at a ", "at an ")):
        account.unsure_of(account.passed_over.pop())  # "in a queue" and "at the sink" make workers wait
    parts = [part._replace(tokens=_plain(part.tokens)) for part in clauses(sentences, _FACT, one_each=False)]
    counts = counts_in([part.tokens for part in parts], text)
    if counts.of_workers[1].denominator != 1 or counts.workers.unit:
        raise Unread("The reader finds no whole number of workers.")
    _check_names(counts, account)
    _check_words(parts, counts, account)
    _check_sharing(whole, parts, counts, account)
    if not account.assumptions:
        _check_what_is_counted(whole, counts, account)
    time = text.amount(next(token for token in whole.split() if token[0] == "@"))
    return solve_work(time, counts.of_workers, counts.of_outputs, account)


def _with_ones_counted(sentence: str) -> str:
    """Spell out the counts of "a cook bakes a pie" and of "4 cooks each bake a pie"."""
    if "each " in sentence:
        sentence = _ONE_APIECE.sub(r"\g<count>\g<noun>\g<verb>\g<count>", sentence)
    return _ARTICLES_AS_ONE.sub(r"one \g<subject>one ", sentence) if sentence.startswith(("a ", "an ")) else sentence


@lru_cache(maxsize=4_096)
def _plain(tokens: str) -> str:
    """Without the words that only say what the puzzle takes for granted."""
    tokens = _STEADY_CLAUSE.sub("", tokens)
    if not _FACT.search(tokens):
        return tokens
    tokens = re.sub(r"\bPUTS? together ", "ASSEMBLE ", tokens).replace("every @", "in @")
    return _IDLE.sub("", _STEADY.sub("", _ONE_AT_A_TIME.sub("", tokens)))


def _check_names(counts: Counts, account: Account) -> None:
    """A new count must be of the same things as the first."""
    _, workers, outputs, new_workers, new_outputs = counts
    if new_workers and new_workers.name == workers.name and len(outputs.name) == len(new_outputs.name) == 1:
        old, new = outputs.words[0].lower(), new_outputs.words[0].lower()
        if workers.value == outputs.value and new_workers.value == new_outputs.value and are_distinct(old, new):
            raise Flawed(f"The rate is given for {old}, but the question is about {new}.")
    for first, later in ((workers, new_workers or workers), (outputs, new_outputs)):
        is_shortened = first is outputs and first.words[: len(later.words) + 1] == (*later.words, "of")
        if later.name != first.name and not is_shortened:  # "bales of hay", and then "bales"
            account.refuse_new(" ".join(later.words), {*first.name, *_GENERAL_NOUNS})
            account.assume(f"the question counts the same {' '.join(first.words).lower() or 'things'} as before")


def _check_what_is_counted(whole: str, counts: Counts, account: Account) -> None:
    """The numbers must count workers who can work side by side, and things that can be made apart."""
    workers, outputs, original = counts.workers, counts.outputs, account.text.original
    is_hyphenated = "-" in original and _HYPHENATED.search(original.lower())
    if is_hyphenated or _AS_A_SIZE.search(whole) or not all(map(_agrees_in_number, counts.every)):
        account.assume("each number counts things, and is not the size of one")
    elif outputs.unit and UNITS[outputs.unit].dimension not in ("mass", "volume"):
        account.assume("each worker does a separate part of the work, so that the parts add up")
    elif not are_separate_things(outputs.words, by_amount=bool(outputs.unit)):
        name = account.text.quoted(" ".join(outputs.words).removeprefix("of "))
        account.assume(f"the work on {name} comes in separate pieces, which can be done side by side", of_wording=True)
    elif not are_workers(workers.words):
        account.assume(f"{account.text.quoted(' '.join(workers.words))} can work side by side", of_wording=True)


def _agrees_in_number(count: Count) -> bool:
    """False for "3 egg cake", where the number belongs to the word before the noun."""
    noun = count.words[: [*count.words, "of"].index("of")]
    return bool(count.unit) or count.value == 1 or len(noun) < 2 or is_plural(noun[-1])


def _check_words(parts: list[Clause], counts: Counts, account: Account) -> None:
    """Account for every word besides the counts."""
    verb, things = counts.outputs.verb, {word for count in counts.every for word in count.name}
    told = (part.tokens.partition("?")[0] for part in parts if part.is_opening or _FACT.search(part.tokens))
    known = _HARMLESS | things | stems("".join(told))
    is_asked = False
    for place, part in enumerate(parts):
        tokens = _with_counts_marked(part.tokens, place, counts)
        is_asked |= "?" in tokens
        if "?" in tokens and not counts.new_workers:
            tokens = _with_same_workers(tokens, counts.workers, account)
        if re.search("[<?@]", tokens):
            for statement in _statements(tokens):
                if not _is_plain_statement(statement, verb):
                    _check_loosely(statement, verb, known, account)
                    account.unsure_of(part.tokens)
        elif _REASSURING.search(tokens) and not _LIMITING.search(tokens):
            account.unsure_of(tokens)
        elif tokens:
            is_of_others = not (is_asked or things & stems(tokens) or _OF_THE_WORKERS.search(tokens))
            account.aside(part, things, known | stems(tokens) if is_of_others else known)
            account.unsure_of(tokens)  # even an opening may say that the workers take turns


def _statements(tokens: str) -> list[str]:
    """A clause that has both the stated time and the question is two statements."""
    return _BETWEEN_STATEMENTS.split(tokens, maxsplit=1) if 0 <= tokens.find("@") < tokens.find("?") else [tokens]


def _with_counts_marked(tokens: str, place: int, counts: Counts) -> str:
    marks = {count[:2]: mark for count, mark in zip(counts[1:], "wowo", strict=True) if count}
    for count in reversed(counts.every):
        if count.clause == place:
            tokens = f"{tokens[: count.start]}<{marks.get(count[:2], '')} {tokens[count.end :]}"
    return tokens


def _with_same_workers(tokens: str, workers: Count, account: Account) -> str:
    for found in _SAME_WORKERS.finditer(tokens):
        if stems(found["name"] or "") <= set(workers.name):
            return f"{tokens[: found.start()]}<w {tokens[found.end() :]}"
    account.assume("the same workers do the new work")
    return tokens


def _is_plain_statement(statement: str, verb: str) -> bool:
    """Whether it has nothing but the workers, the outputs, the verb and the time, in an order that makes sense."""
    letters = {"<w": "W", "<o": "O", "by": "b", "with": "b"}
    verbs = {stem(verb), *_GENERAL_VERBS} if "?" in statement else {stem(verb)}
    order = [
        letters.get(token) or ("T" if token[0] in "@?" else "V" if stem(token) in verbs else "-")
        for token in _GLUE.sub("", statement).split()
    ]
    return bool(_ORDERS.fullmatch("".join(order))) and not _OTHER_TIME.search(statement)


def _check_loosely(statement: str, verb: str, known: frozenset[str], account: Account) -> None:
    """Who brings in the counts may be told in any words. Once the question has them, it may add nothing."""
    account.refuse_logic(re.sub(r"@\d+|(?<=\?span )(?:\w+ ){0,3}before|only (?=<w)|^another ", "", statement))
    if found := _NO_WORK_DONE.search(statement):
        account.refuse(found[0])
    question = statement.partition("?")[2]
    done = _CLOSING_PLACE.sub("", question[max(question.find("<"), 0) :])
    is_general = (stem(verb) in _GENERAL_VERBS or not verb) and stem(verb) not in stems(done)
    account.refuse_new(done, known | ADDING_UP if is_general else known)


def _check_sharing(whole: str, parts: list[Clause], counts: Counts, account: Account) -> None:
    """Note what the answer takes for granted about work that adds up, is shared, or is done in turn."""
    workers, outputs = counts.of_workers, counts.of_outputs
    old, new = outputs[0] / workers[0], outputs[1] / workers[1]
    is_whole, one_each = old.denominator == new.denominator == 1, _ONE_AT_A_TIME.search(whole)
    if one_each and not (is_whole and re.search("each|apiece", one_each[0])):
        account.refuse(one_each[0])
    if counts.new_workers and workers[0] != workers[1] and new != old:
        _check_all_who_work(parts[counts.new_workers.clause].tokens)
    if _SUMMED.search(whole):
        account.assume("the question is about the time that passes, and not the workers' times added up")
    adds_up = stem(counts.outputs.verb) in ADDING_UP and bool(counts.outputs.name) and outputs[1].denominator == 1
    if workers[0] != workers[1] and not (adds_up and (workers[0] < workers[1] or one_each)):
        account.assume("each worker does a separate part of the work, so that the parts add up")
    if new != old:
        _check_new_share(old, new, whole, adds_up, account)


def _check_all_who_work(clause: str) -> None:
    """A new count of workers outside the question may be of those who join or leave."""
    if "?" not in clause and not _ALL_THERE_ARE.search(clause):
        raise Unread("The reader cannot tell whether the new count is of all who work.")


def _check_new_share(old: Fraction, new: Fraction, whole: str, adds_up: bool, account: Account) -> None:
    """Each worker had `old` pieces to do, and now has `new`."""
    is_multiple = (new / old).denominator == 1
    if (new < old and new < 1) or (not is_multiple and new.denominator != 1):
        account.assume("several workers can share one piece of work")
        return
    at_that_rate = is_multiple and any("RATE" in said["how"] for said in _STEADY.finditer(whole))
    if not (adds_up and (at_that_rate or _ONE_AT_A_TIME.search(whole))):
        account.assume("each worker does one piece after another, so that the times add up")
