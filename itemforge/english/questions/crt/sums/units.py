"""The unit of a sum, once its amounts are seen to be of one measure that adds up."""

import re
from collections.abc import Collection, Sequence

from itemforge.bank.units import UNITS
from itemforge.english.questions.crt.clauses import tagged, token_at
from itemforge.english.questions.crt.entities import names
from itemforge.english.questions.crt.spelling import stem
from itemforge.english.questions.crt.sums.counts import OWN_UNIT
from itemforge.english.questions.crt.sums.patterns import holds, pattern
from itemforge.english.questions.crt.sums.senses import said_in, shared_senses
from itemforge.english.questions.crt.sums.statements import Statements
from itemforge.english.questions.crt.sums.words import LEXICON
from itemforge.english.questions.crt.tokens import Tokens
from itemforge.english.questions.reading import Unread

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


def _dimension(unit: str) -> str:
    return UNITS[unit].dimension if unit in UNITS else ""


def _check_one_date(clauses: Sequence[Tokens]) -> None:
    words = {token.word for clause in clauses for token in clause}
    held = {token.word for clause in clauses for token in tagged(clause, "have")}
    held -= {"have"} if words & {"did", "what did"} else set()
    aged = words & {"old", "older", "younger", "how old", "age", "ages"}
    then = {token.word for token in clauses[0]} & {"had", "was", "were"} and words & {"is", "are", "what is"}
    changed = "had" in held and len(held) > 1 and not tagged(clauses[0], "cost", "pay")
    if changed or (aged and (then or words & {"will", "what will"})):
        raise Unread("The amounts may be those of different dates.")


def _check_adds_up(clauses: Sequence[Tokens], unit: str) -> None:
    """Refuse a speed that each has, and the time that two take for one job."""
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


def common_unit(statements: Statements, labels: Collection[str]) -> tuple[str, str]:
    """The total's unit, once every word of measure is seen to fit it; and what is assumed for that."""
    total, fact = statements.total.amount, statements.fact.amount
    clauses = [statement.tokens for statement in statements]
    unit = total.unit or (fact.unit if fact.tag == "number" else "")
    words = {token.word for clause in clauses for token in clause}
    senses, assumption = shared_senses(statements, labels)
    if not unit and statements.total.counted.words and not any(said_in(each, labels) for each in statements[:2]):
        senses &= {"stock"}
    if _dimension(unit) == "length" and {"higher", "lower"} & words and {"long", "how long"} & words:
        senses = set()  # either alone may speak of any amount
    if holds(_PAID_FOR, clauses[0]) and (not unit or _dimension(unit) in _MONEY):
        senses &= {"price"}
    _check_one_date(clauses)
    _check_adds_up(clauses, unit)
    if unit == "pound" and (("price" in senses and "weight" not in senses) or fact.unit in ("GBP", "penny")):
        unit = "GBP"
    if not senses & _SENSES_OF.get(_dimension(unit), senses):
        raise Unread("The amounts and the question do not all measure the same thing.")
    _check_one_trade(statements)
    for amount in (total, fact):
        if _dimension(unit) in _MONEY and _DOTTED_THOUSANDS.search(amount.word):
            raise Unread(f'The point in "{amount.word}" may mark decimals or thousands.')
    return "" if unit.startswith(OWN_UNIT) else unit, assumption


def _check_one_trade(statements: Statements) -> None:
    """What someone paid is not what they sell for, nor what they charge."""
    tokens = statements.text.tokens
    resold = any(token.word in ("sold", "resold") for each in statements for token in each.tokens)
    resold &= bool(tagged(tokens, "buy", "pay"))
    for each in statements[1:]:
        resold |= any(
            tokens[at - 1].word in ("he", "she", "i", "we") and tokens[at - 2].tag != "be" for at in each.find("sell")
        ) and not statements.total.has("sell")
    if resold:
        raise Unread("The text has both buying and selling.")
