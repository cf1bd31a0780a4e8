"""Stored answers against those derived again."""

from collections.abc import Iterator
from fractions import Fraction

from itemforge.authoring.proof import Proof
from itemforge.authoring.proof.agreement import key_amount
from itemforge.authoring.proof.sources import DETACHED, Derived
from itemforge.authoring.validation.findings import Problem
from itemforge.authoring.validation.rule import rule
from itemforge.bank.item import Answer
from itemforge.bank.units import UNITS, convert
from itemforge.english.sameness import agrees, compare, is_none_of_them


@rule("error", "item")
def wrong_key(proof: Proof) -> Iterator[Problem]:
    """The key differs from the one derived from the item's story, its formula or its text.

    A model that answers correctly would be marked wrong. A formula's value is in the key's unit, and a key of 44% is
    0.44. An alias of the key that is another answer counts too.

    Bad:
        {"question": "A cap and a pin cost $26 together. The cap costs $20 more than the pin. What does the pin cost?",
         "key": {"text": "$6"}}
    Good:
        {"question": "A cap and a pin cost $26 together. The cap costs $20 more than the pin. What does the pin cost?",
         "key": {"text": "$3"}}
    """
    key, derived = proof.item.key, proof.derived
    if key is None or derived is None or derived.flaw or not derived.source.refutes:
        return
    if derived.agreement == "different":
        yield _other_key(proof, key, derived)
    elif aliases := proof.wrong_aliases:
        message = f"The key has the alias {aliases[0]}, but {derived.basis} gives {derived.key.text}."
        yield Problem(message, "Remove the alias.")


def _other_key(proof: Proof, key: Answer, derived: Derived) -> Problem:
    """What to tell of a key that differs from the derived one."""
    item, made = proof.item, proof.made
    if derived.source is DETACHED and proof.as_made and made and made.key and agrees(key, made.key):
        message = f"The key is {_stated(key)}, as its story gives, but its formula gives {derived.key.text}."
        return Problem(message, "Restore the formula, or generate the item again.", item.formula)
    absent = item.options and all(
        option != derived.key.text and compare(Answer(option), derived.key) == "different" for option in item.options
    )
    swapped = " That is the lure." if derived.lure and agrees(key, derived.lure) else ""
    right = derived.key.text.removesuffix(".")
    own = item.formula and derived.formula == item.formula and not proof.as_made
    part, hint = ("formula", _unit_hint(key, derived.key)) if own else ("question", "")
    return Problem(
        f"The key is {_stated(key).removesuffix('.')}, but {derived.basis} gives {right}.{swapped}",
        f"{'Add an option and set' if absent else 'Set'} the key to {right}, or mend the {part}.{hint}",
    )


@rule("warning", "text")
def disputed_key(proof: Proof) -> Iterator[Problem]:
    """The key differs from a model's formula, or from a reading that rests on an assumption.

    Such a reading can be mistaken, so it is no error. A person should look at the text, the formula and the key.

    Bad:
        {"question": "A farm has 17 goats, and all but 9 run off. How many are left?", "key": {"text": "8"},
         "formula": "9", "origin": {"method": "imported", "formula_model": "some-model"}}
    Good:
        {"question": "A farm has 17 goats, and all but 9 run off. How many are left?", "key": {"text": "9"},
         "formula": "9", "origin": {"method": "imported", "formula_model": "some-model"}}
    """
    key, derived = proof.item.key, proof.derived
    if key and derived and derived.agreement == "different" and not derived.source.refutes:
        gives = derived.flaw or f"gives {derived.key.text}"
        yield Problem(
            f"The key is {_stated(key)}, but {derived.basis} {gives}. {derived.assumption}".strip(),
            "Mend the key if it is wrong. Otherwise give the item a formula of your own.",
            derived.formula,
        )


@rule("warning", "item")
def unclear_key(proof: Proof) -> Iterator[Problem]:
    """The key may mean the derived answer, but does not plainly state it.

    It is rounded without saying so, lacks its unit, or stands among other words. Replies may be scored wrongly against
    it, so it counts as unchecked.

    Bad:
        {"question": "A cap and a pin cost $2.60 together. The cap costs $2 more than the pin. What does the pin cost?",
         "key": {"text": "30"}}
    Good:
        {"question": "A cap and a pin cost $2.60 together. The cap costs $2 more than the pin. What does the pin cost?",
         "key": {"text": "30 cents"}}
    """
    key, derived = proof.item.key, proof.derived
    if key and derived and proof.agreement == "doubtful" and not is_none_of_them(key.text):
        yield Problem(
            f"The key is {_stated(key)}, and {derived.basis} gives {derived.key.text}.",
            f"If they mean the same, write the key as {derived.key.text}.",
        )


@rule("error", "item")
def wrong_lure(proof: Proof) -> Iterator[Problem]:
    """The lure, or a control's memorised reply, differs from the one that the item's story gives.

    Replies would be counted as intuitive when they are not, and the intuitive ones missed.

    Bad:
        {"family": "crt3", "role": "control", "story": "crt3/moss-and-roof", "wording": "plain",
         "params": {"steps": "10", "period": "1", "factor": "2", "back": "1"}, "memorised": {"text": "7 months"}}
    Good:
        {"family": "crt3", "role": "control", "story": "crt3/moss-and-roof", "wording": "plain",
         "params": {"steps": "10", "period": "1", "factor": "2", "back": "1"}, "memorised": {"text": "9 months"}}
    """
    item, made = proof.item, proof.made
    if made is None or made.key is None or not proof.as_made:
        return
    for name, given, derived in (("lure", item.lure, made.lure), ("memorised reply", item.memorised, made.memorised)):
        if given == derived:
            continue
        if not (given and derived and compare(given, derived) != "different"):
            should = derived.text if derived else "none"
            yield Problem(
                f"The {name} is {_stated(given) if given else 'missing'}, but its story gives {should}.",
                f"Set the {name} to {should}, or generate the item again.",
            )
        elif alias := next((a for a in given.aliases if compare(Answer(a), made.key) == "same"), ""):
            yield Problem(f"The {name} has the alias {alias}, which is the key.", "Remove the alias.")
        elif name != "lure" and item.options and item.position(given) is None:  # a stray lure has its own rule
            place = item.options.index(derived.text)
            yield Problem(f"The {name}'s text and `option` disagree.", f"Set its `option` to {place}.")


def _unit_hint(key: Answer, derived: Answer) -> str:
    """A remark for a formula that is right but for its unit."""
    given, found = key_amount(key), key_amount(derived)
    if given is None or found is None or not given.value:
        return ""
    rates = {convert(1, given.unit, unit) for unit in UNITS} | {100, Fraction(1, 100)}
    return " Its value must be in the key's unit, and 44% is 0.44." if found.value / given.value in rates else ""


def _stated(answer: Answer) -> str:
    stored = f"{answer.value} {answer.unit}".strip()
    return f"{answer.text} (stored as {stored})" if answer.value and answer.value not in answer.text else answer.text
