"""A sum and a difference (crt1): the total of two things, one more fact, and a question about one of them."""

import re
from fractions import Fraction
from typing import NamedTuple

from itemforge.bank.units import CURRENCY_SIGNS, UNITS
from itemforge.english.questions.crt import sums_wording as wording
from itemforge.english.questions.crt.account import Account, Clause, clauses, stems, story_words
from itemforge.english.questions.crt.nouns import are_separate_things
from itemforge.english.questions.crt.solutions import Sum, solve_sum
from itemforge.english.questions.crt.text import SIGN, Amount, Text, unit_named
from itemforge.english.questions.crt.things import Things
from itemforge.english.questions.crt.words import stem_set
from itemforge.english.questions.inflection import is_plural, stem
from itemforge.english.questions.reading import Flawed, Reading, Unlike, Unread

_FACT = re.compile(r"[#@%*]\d+|\?\w+")
_PERIOD = re.compile(r"(?:every |(?<=#\d ))(@\d+) ")
_THAN_A_PERSON = re.compile(r"his .* than (?:he (?:is )?|him )$|her .* than (?:she (?:is )?|her )$")
_COUNTED = re.compile(r"(#\d+) ([A-Z]+) ")
_WITHOUT_NOUN = re.compile(r"(?:more|fewer|less) than |as many as ")
_GENERAL = stem_set("money item thing one piece object product number purchase")
_HARMLESS = _GENERAL | stem_set("get buy receive fetch share amount two capacity area mass full")
_GAINING = stem_set("earn raise collect receive donate give win make")  # what is owed or owned may be joint
_TAKING = stem_set("pick harvest catch eat drink bake peel lay")  # two may both write or paint one thing
_HOLDING = stem_set("hold contain")
_AS_A_SET = re.compile(r"as a (?:PAIR|SET) ")  # it may have a price of its own
_OTHER_TENSE = re.compile(r"\b(?:was|were|weighed|WEIGHED|did|will) ")
_ADDING_UP = "the two amounts add up to the total, with no overlap and nothing else in it"
_MONEY = {*CURRENCY_SIGNS, "CHF", "cent", "penny"}


class _Outline(NamedTuple):
    """The clauses, by what they do."""

    total: str
    fact: str
    question: str
    asides: list[Clause]


def read(text: Text) -> Reading:
    account = Account(text)
    outline = _outline(account)
    relation = wording.relation(outline.fact, [aside.tokens for aside in outline.asides], account)
    things = _things(outline, relation, account)
    first = _first_thing(outline, things, relation)
    asked = _asked_thing(outline, things, first, relation)
    total, second = (text.amount(SIGN.findall(clause)[0]) for clause in outline[:2])
    unit, value = _in_one_unit(total, second, relation.kind, account)
    if unit and not account.wanted and "?count" in outline.question:
        account.refuse(outline.question)
    if unit == "pound" and account.wanted == "penny":
        unit = "GBP"
    _check_one_quantity(outline, things, relation, account)
    _check_adding_up(outline, things, unit, account)
    _check_unchanged(outline, things, account)
    first = first or 0
    if relation.is_less:
        first = 1 - first
    names = things.label(first), things.label(1 - first)
    is_count = not unit and wording.counts_things(outline.fact, outline.question)
    may_be_count = not unit and not wording.measures("".join(outline[:3]))
    problem = Sum(relation.kind, total.value, value, unit, names, asked == first, is_count, may_be_count)
    return solve_sum(problem, account)


def _outline(account: Account) -> _Outline:
    sentences = wording.with_amount_asked(_with_two_as_word(_without_period(account), account.text), account)
    whole = "".join(sentences)
    if len(SIGN.findall(whole)) != 2 or whole.count("?") != 1:
        raise Unlike
    parts = clauses(account.without_setting(sentences), _FACT)
    stated = [part.tokens for part in parts if SIGN.search(part.tokens)]
    compares = list(map(wording.compares, stated))
    totals = [0 if compares[n] else wording.signs_of_total(stated[n]) + compares[1 - n] for n in (0, 1)]
    total, fact = stated if totals[0] > totals[1] else reversed(stated)
    if totals[0] == totals[1] or re.search(r"[%*]", total):
        raise Unlike
    question = next(part.tokens for part in parts if "?" in part.tokens)
    return _Outline(total, fact, question, [part for part in parts if not _FACT.search(part.tokens)])


def _without_period(account: Account) -> list[str]:
    """The sentences, without "a month" where the total and all else are for one and the same period."""
    text = account.text
    periods = {text.amount(found[1])[:2] for sentence in text.sentences for found in _PERIOD.finditer(sentence)}
    if len(periods) != 1 or min(periods)[0] != 1 or not re.search(r"#\d (?:\w+ ){0,3}@", "".join(text.sentences)):
        return text.sentences
    account.assume(f"all amounts are for one {min(periods)[1]}")
    return [_PERIOD.sub("", sentence) for sentence in text.sentences]


def _with_two_as_word(sentences: list[str], text: Text) -> list[str]:
    """The "two" of "the two" and of "two pieces" is no amount."""
    spare = sum(len(SIGN.findall(sentence)) for sentence in sentences) - 2

    def word(found: re.Match[str]) -> str:
        nonlocal spare
        if spare <= 0 or text.amount(found[0])[:2] != (Fraction(2), ""):
            return found[0]
        spare -= 1
        return "TWO"

    return [re.sub(r"#\d+(?! (?:more|less|fewer) )", word, sentence) for sentence in sentences]


def _things(outline: _Outline, relation: wording.Relation, account: Account) -> Things:
    """Find the two things that the total is of, and account for the words of its clause and of the asides."""
    total, asides = outline.total, [aside.tokens for aside in outline.asides]
    compared = relation.first, relation.second
    pairs = list(filter(None, (wording.pair(tokens, stems("".join(compared)), account) for tokens in (total, *asides))))
    if len({frozenset(stems("".join(pair)) & stems("".join(compared))) for pair in pairs}) > 1:
        raise Unread("The text names more than two things.")
    if not pairs and (relation.kind == "own" or not any(wording.is_of_both(t, relation) for t in (total, *asides))):
        raise Unread("The text does not say that the total is of the two things and no others.")
    context = stems("".join(account.text.sentences).partition(SIGN.findall(total)[0])[0] + total)
    things = Things(pairs[0] if pairs else compared, context, account, [])
    if _is_named_by_size(things, relation) and wording.other_words(total) <= _GENERAL:  # then "two numbers" are the two
        total = re.sub(r"^TWO |(?<=sum of )TWO ", "the TWO ", total, flags=re.IGNORECASE)
    wording.check_total(total, stems(outline.fact + outline.question), account)
    for aside in outline.asides:
        leads = wording.leader(aside.tokens) == (relation.first, relation.is_less)
        if not (leads or wording.is_introduction(aside.tokens, things.stems)):
            plain = aside._replace(tokens=aside.tokens.replace("one of each ", ""))
            account.aside(plain, things.stems, _HARMLESS | things.context)
    if account.passed_over and len(asides) > 1 and not wording.pair(total, frozenset(), account):
        account.assume("the total is of the two things and nothing else")
    return things


def _first_thing(outline: _Outline, things: Things, relation: wording.Relation) -> int | None:
    """Which thing the second fact is about; None where it only says that one of them leads."""
    mentions = relation.first, relation.second
    if any(map(wording.size_named, mentions)) and not _is_named_by_size(things, relation):
        things.account.unsure_of(next(filter(wording.size_named, mentions)))
    if things.names == mentions:
        if relation.first and not relation.second:
            raise Unread("The text does not say what the second thing is.")
        return 0 if story_words(relation.first) or story_words(relation.second) else None
    first, second = (_compared_thing(mention, things) for mention in mentions)
    if first is None and second is None and relation.kind != "own":
        return None
    if first == second:
        raise Unread("The reader cannot tell which thing is compared with which.")
    if relation.kind != "own" and None in (first, second) and not _is_other_person(outline, things, first):
        things.account.assume("the comparison is between the two things, and not with a third")
    return first if first is not None else 1 - (second or 0)


def _compared_thing(mention: str, things: Things) -> int | None:
    """None where the mention is a pronoun, or as general as "the dearer item"."""
    place = things.which(mention)
    if place is None and stems(mention) - _GENERAL and not wording.size_named(mention):
        things.account.refuse(mention)
    return place


def _is_other_person(outline: _Outline, things: Things, first: int | None) -> bool:
    """In "His aunt is older than he is", "he" can only be the other of the two, if the text has no one else."""
    if first is None or outline.asides or not _THAN_A_PERSON.match(outline.fact) or "'s" in "".join(outline[:3]):
        return False
    return things.names[1 - first].strip().isupper() and wording.other_words(outline.total) <= things.stems


def _first_is_larger(relation: wording.Relation, text: Text) -> bool:
    return (relation.kind == "gap" or text.amount(relation.sign).value > 1) != relation.is_less


def _is_named_by_size(things: Things, relation: wording.Relation) -> bool:
    """Whether the two have no names but "the larger" and "the smaller", and the comparison bears those out."""
    is_nameless = things.names == (relation.first, relation.second)
    return is_nameless and wording.sizes_bear_out(relation, _first_is_larger(relation, things.account.text))


def _asked_thing(outline: _Outline, things: Things, first: int | None, relation: wording.Relation) -> int:
    account, question = things.account, outline.question
    known = _HARMLESS | stems("".join((outline.total, outline.fact, *(aside.tokens for aside in outline.asides))))
    phrase = wording.asked(question, things.stems, account)
    mention = "".join(f"{word} " for word in phrase.split() if not stems(word) & (known - things.stems))
    size = wording.size_named(phrase)
    if size and relation.kind != "own":
        place = (first or 0) if (size > 0) == _first_is_larger(relation, account.text) else 1 - (first or 0)
        _check_size_asked(phrase, outline.fact, things, relation)
    elif first is None or wording.asks_about_both(question):
        account.refuse(question)
    else:
        place = _named_thing(mention or question, things, known)
        known |= stems(mention)
    for word in story_words(question):
        if (
            wording.other_words(f"{word} ") - known
            and stem(word) in wording.other_words(question)
            and not unit_named(word)
        ):
            account.refuse(word)
    return place


def _check_size_asked(phrase: str, fact: str, things: Things, relation: wording.Relation) -> None:
    """The thing in "the smaller one" must be smaller in what the second fact compares."""
    if _is_named_by_size(things, relation) and phrase.startswith((relation.first, relation.second)):
        return
    if not wording.is_size_of_measure(phrase, fact) or wording.other_words(phrase) & things.stems:
        things.account.assume(f"{things.account.text.quoted(phrase)} refers to the comparison that the text makes")


def _named_thing(mention: str, things: Things, known: frozenset[str]) -> int:
    if (place := things.which(mention)) is not None:
        return place
    account, words = things.account, story_words(mention)
    pronouns = [place for place, name in enumerate(things.names) if name.strip() in ("it", "he", "she")]
    if len(pronouns) == 1 and words:
        account.assume(f'"{things.names[pronouns[0]].strip()}" is {account.text.quoted(mention)}')
        return pronouns[0]
    is_priced = any(amount.unit in _MONEY for amount in account.text.amounts) and all(map(story_words, things.names))
    is_new = len(words) == 1 and mention.startswith("the ") and stem(words[0]) not in known
    if is_priced and is_new and things.has_none_like(words[0]) and not account.assumptions:
        raise Flawed(f"The question is about the {words[0].lower()}, which is neither of the two things.")
    raise Unread(f"The reader cannot tell which thing {account.text.quoted(mention)} is.")


def _in_one_unit(total: Amount, second: Amount, kind: str, account: Account) -> tuple[str, Fraction]:
    """The unit of the problem, and the second amount in it."""
    if kind == "ratio" or total.unit == second.unit:
        return total.unit, second.value
    if total.unit and second.unit:
        return total.unit, second.in_unit(total.unit)
    if second.unit != "year":  # ages are added as bare numbers
        if second.value >= total.value or not total.unit:
            raise Unread("Only one of the two amounts has a unit.")
        account.assume("both amounts are in one unit")
    return total.unit or second.unit, second.value


def _check_one_quantity(outline: _Outline, things: Things, relation: wording.Relation, account: Account) -> None:
    """The total, the second fact and the question must be about one measure, and use the same words for it."""
    facts = outline[:3]
    measures = wording.measures("".join(facts))
    if len({measure.partition(":")[0] for measure in measures}) > 1:
        raise Unread("The text is about more than one measure.")
    total, fact, question = (wording.other_words(clause) - things.stems - _GENERAL for clause in facts)
    for word in story_words(relation.words):
        if stem(word) in fact - total - question - _HARMLESS and not unit_named(word):
            account.refuse(word)
    dropped = total - fact - question - _counted_noun(outline, account.text)
    if len(measures) > 1 or not total >= fact | question or dropped or "?old will" in outline.question:
        account.assume("the total, the second amount and the question are all about the same quantity")
    _check_one_payer(outline, account)


def _counted_noun(outline: _Outline, text: Text) -> frozenset[str]:
    """The noun of "46 points", which "20 fewer" and "how many" need not repeat."""
    found = _COUNTED.search(outline.total) if _WITHOUT_NOUN.search(outline.fact) else None
    return stems(found[2] if found and is_plural(found[2]) and not text.amount(found[1]).unit else "")


def _check_one_payer(outline: _Outline, account: Account) -> None:
    payers = list(map(wording.payer, outline[:3]))
    if set(payers[1:]) - {"", payers[0]} and not all(
        stems(payer) <= stems("".join(a.tokens for a in outline.asides) + outline.total) for payer in payers
    ):
        account.assume("everyone pays the same prices")


def _adds_up_by_nature(total: str, unit: str, measures: set[str], things: Things) -> bool:
    """Whether the measure and its verb leave no doubt."""
    verbs = wording.other_words(total) - things.stems
    dimension, joint = UNITS[unit].dimension if unit in UNITS else "", wording.says_together(total)
    if unit in _MONEY or (unit in ("", "pound") and "price" in measures):
        are_people = all(name.isupper() for name in things.names)  # they have no article; coupons save too
        return not verbs or (joint and verbs <= _GAINING | _GENERAL | ({stem("save")} if are_people else set()))
    if dimension == "mass":
        return not verbs and ("weight" in measures or not measures)
    if dimension == "volume":
        return wording.says_in_all(total) and verbs <= _HOLDING
    if measures == {"age"}:
        return joint
    counted = _COUNTED.search(total)
    is_of_things = not unit and counted is not None and are_separate_things((counted[2],))
    return is_of_things and wording.says_in_all(total) and bool(verbs & _TAKING)


def _is_said_to_add_up(total: str, unit: str) -> bool:
    """A sum is arithmetic. But noises and speeds are said to "add up to" what they make together."""
    dimension, counted = UNITS[unit].dimension if unit in UNITS else "", _COUNTED.search(total)
    is_amount = dimension != "speed" and (unit or not counted or are_separate_things((counted[2],)))
    return wording.says_added(total, of_times=dimension in ("time", "calendar")) and bool(is_amount or "SUM " in total)


def _check_adding_up(outline: _Outline, things: Things, unit: str, account: Account) -> None:
    """Prices, weights and volumes add up. Times, lengths and counts may overlap, unless the text speaks of adding."""
    total, measures = outline.total, wording.measures("".join(outline[:3]))
    may_be_a_part = things.names[1].startswith("its ") and unit not in _MONEY  # "a car and its engine"
    if may_be_a_part or _AS_A_SET.search(total):
        account.assume(_ADDING_UP)
    elif not (_adds_up_by_nature(total, unit, measures, things) or _is_said_to_add_up(total, unit)):
        # "In total" is how a writer says it of counts, of money and of volumes.
        is_usual = not unit or unit in _MONEY or UNITS[unit].dimension == "volume"
        account.assume(_ADDING_UP, of_wording=is_usual and wording.says_in_all(total))


def _check_unchanged(outline: _Outline, things: Things, account: Account) -> None:
    """Ages and weights change with time, and a jar of honey does not weigh what the jar does."""
    measures = wording.measures("".join(outline[:3]))
    if measures & {"age", "weight"} and len({bool(_OTHER_TENSE.search(clause)) for clause in outline[:3]}) > 1:
        account.assume("all the amounts are for one time")
    holders = (name[name.index(" ") :] for name in things.names if " of " in name)
    if "weight" in measures and any(holder not in outline.fact for holder in holders):
        account.assume("a holder is always weighed with what it holds", of_wording=True)
