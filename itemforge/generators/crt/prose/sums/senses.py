"""What the amounts of a sum measure: the total, the second fact and the question must agree on it."""

import re
from collections.abc import Sequence
from functools import cache

from itemforge.bank.units import UNITS
from itemforge.generators.crt.prose.clauses import Passage, tagged, token_at
from itemforge.generators.crt.prose.entities import after, names
from itemforge.generators.crt.prose.reading import Unread
from itemforge.generators.crt.prose.spelling import stem, word_lists
from itemforge.generators.crt.prose.sums.pair import LEXICON
from itemforge.generators.crt.prose.sums.patterns import holds, pattern
from itemforge.generators.crt.prose.tokens import Token, Tokens

Senses = dict[str, set[int | str]]  # for each sense of a word, its deeds; 0 where it suits any

_DOTTED_THOUSANDS = re.compile(r"[1-9]0{0,2}\.\d{3}(?!\d)")
_MONEY = {"USD", "EUR", "GBP", "JPY", "INR", "CHF"}
_PAID_FOR = pattern("<verb|have> <number> <name>? 'for' NP <and>")
_OF_TIME = {"age", "duration", "stock"}
_SENSES_OF = {
    **{currency: {"price", "income", "stock"} for currency in _MONEY},
    "mass": {"weight", "stock", "use"},
    "length": {"length", "height", "width", "depth", "distance", "stock"},
    "time": _OF_TIME,
    "calendar": _OF_TIME,
}
_OF_DEEDS = ("income", "stock", "use", "distance", "duration", "area", "speed")  # open to a verb that is not listed
_INHERENT = {"price", "weight", "length", "height", "width", "depth", "age", "duration", "area", "distance", "speed"}


@cache
def _table() -> dict[str, Senses]:
    table: dict[str, Senses] = {}
    for sense, deeds in word_lists("senses").items():
        for deed, words in enumerate(deeds):
            for word in words.split():
                table.setdefault(stem(word), {}).setdefault(sense, set()).add(deed)
    return table


def is_listed(word: str) -> bool:
    return stem(word) in _table()


def _senses(token: Token) -> Senses:
    if token.tag == "cost":
        return {"price": {0}}
    listed = [_table()[stem(word)] for word in token.word.split() if is_listed(word)]
    if token.tag == "ask" and (
        not token.word.startswith(("how", "what")) or token.word.endswith(("do", "does", "did"))
    ):
        return {}
    if listed:
        return listed[-1]
    if token.tag in ("pay", "sell"):
        return {"price": {0}}
    return {sense: {stem(token.word)} for sense in _OF_DEEDS} if token.tag == "verb" else {}


def _said(clause: Tokens) -> list[Senses]:
    """The senses of a clause's words of measure. 'Have' and 'buy' count only with the amount as their object."""
    found = []
    for at, token in enumerate(clause):
        if token_at(clause, after(clause, at + 1)).tag == "halves" and token.tag in ("have", "buy", "verb"):
            continue  # "she read two books"
        if token.word in ("smaller", "larger", "bigger") and token_at(clause, at + 1).tag in ("cost", "measure"):
            continue  # "the smaller payment"
        if token.tag in ("have", "buy"):
            following = token_at(clause, after(clause, at + 1, "total", "of", "sole"))
            if tagged(clause[at:], "measure") or not (
                following.is_number or (following.tag == "stop" and tagged(clause, "ask"))
            ):
                continue
        if token.tag in ("have", "buy", "cost", "pay", "sell", "measure", "verb", "more", "less", "ask", "gap") or (
            token.word.startswith("as ")
        ):
            found.append(_senses(token))
    return [senses for senses in found if senses]


def _shared_senses(clauses: Sequence[Tokens]) -> set[str]:
    total, *others = map(_said, clauses)
    said = [*total, *(senses for clause in others for senses in clause)]
    shared = set()
    for sense in word_lists("senses"):
        if all(sense in senses for senses in said):
            deeds = [senses[sense] for senses in said if 0 not in senses[sense]]
            if not deeds or (set.intersection(*deeds) and (total or sense in _INHERENT or all(others))):
                shared.add(sense)
    return shared


def _dimension(unit: str) -> str:
    return UNITS[unit].dimension if unit in UNITS else ""


def _check_adds_up(clauses: Sequence[Tokens], unit: str) -> None:
    """Refuse amounts of different dates, a speed that each has, and the time that two take for one job."""
    words = {token.word for clause in clauses for token in clause}
    held = {token.word for clause in clauses for token in tagged(clause, "have")}
    held -= {"have"} if words & {"did", "what did"} else set()
    aged = words & {"old", "older", "younger", "how old", "age", "ages"}
    if (aged and words & {"will", "what will"}) or (
        "had" in held and len(held) > 1 and not tagged(clauses[0], "cost", "pay")
    ):
        raise Unread("The amounts may be those of different dates.")
    summed = {token.word for token in tagged(clauses[0], "total")}
    if _dimension(unit) == "speed" and not summed:
        raise Unread("The speed may be that of each.")
    if _dimension(unit) == "time" and summed <= {"together", "jointly"} and _is_joint_work(clauses[0], bool(summed)):
        raise Unread("The time may be that of two who work together.")


def _is_joint_work(clause: Tokens, together: bool) -> bool:
    deeds = {stem(token.word) for token in clause}
    if together and stem("work") in deeds:
        return True
    return bool(deeds & set(map(stem, ("take", "require", "need", "needed")))) and any(
        LEXICON.knows("agent", name.words[-1])
        or LEXICON.knows("people", name.words[-1])
        or (together and token_at(clause, name.start - 1).tag != "det" and not name.words[0].endswith("ing"))
        for name in names(clause, range(len(clause)))
    )


def common_unit(text: Passage, total: Token, fact: Token, clauses: Sequence[Tokens]) -> str:
    """The total's unit, once every word of measure is seen to fit it. The total's clause comes first."""
    unit = total.unit or (fact.unit if fact.tag == "number" else "")
    senses, tokens = _shared_senses(clauses), [token for clause in clauses for token in clause]
    counts = not unit and any(token_at(clauses[0], at + 1).tag == "" for at, t in enumerate(clauses[0]) if t.is_number)
    if counts and not any(map(_said, clauses[:2])):
        senses &= {"stock"}
    if holds(_PAID_FOR, clauses[0]) and (not unit or _dimension(unit) in _MONEY):
        senses &= {"price"}
    _check_adds_up(clauses, unit)
    if unit == "pound" and (("price" in senses and "weight" not in senses) or fact.unit in ("GBP", "penny")):
        unit = "GBP"
    if not senses & _SENSES_OF.get(_dimension(unit), senses):
        raise Unread("The amounts and the question do not all measure the same thing.")
    if any(token.word in ("sold", "resold") for token in tokens) and tagged(text.tokens, "buy", "pay"):
        raise Unread("The text has both buying and selling.")
    for amount in (total, fact):
        if _dimension(unit) in _MONEY and _DOTTED_THOUSANDS.search(amount.word):
            raise Unread(f'The point in "{amount.word}" may mark decimals or thousands.')
    return unit
