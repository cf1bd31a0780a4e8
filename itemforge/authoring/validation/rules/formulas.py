"""An item's own formula against its question."""

from collections.abc import Iterator

from itemforge.authoring.proof import Proof
from itemforge.authoring.proof.numbers import numbers_not_in_formula, numbers_not_in_question
from itemforge.authoring.validation.findings import Problem
from itemforge.authoring.validation.rule import rule
from itemforge.bank.locales import is_english
from itemforge.english.sameness import compare


@rule("error", "item")
def bad_formula(proof: Proof) -> Iterator[Problem]:
    """The formula cannot be read, is past a limit, or does not have one claim for each option.

    It checks nothing, and would be published as it is. `itemforge solve --formula` points at the mistake.

    Bad:
        {"question": "What is the mean of 60 and 30?", "key": {"text": "45"}, "formula": "(60 + 30 / 2"}
    Good:
        {"question": "What is the mean of 60 and 30?", "key": {"text": "45"}, "formula": "(60 + 30) / 2"}
    """
    if (error := proof.formula_error) is not None:
        shown = proof.item.formula[max(0, (error.position or 0) - 40) :]
        yield Problem(f"The formula cannot be used. {error}", "Mend the formula, or remove it.", shown)


@rule("warning", "text")
def formula_differs(proof: Proof) -> Iterator[Problem]:
    """The formula gives another answer than a rule reader gets from the words.

    One of the two has misread the question. An author's formula decides whether the key is wrong; a model's does not.

    Bad:
        {"question": "A cap and a pin cost $26 together. The cap costs $20 more than the pin. What does the pin cost?",
         "key": {"text": "$6"}, "formula": "26 - 20"}
    Good:
        {"question": "A cap and a pin cost $26 together. The cap costs $20 more than the pin. What does the pin cost?",
         "key": {"text": "$3"}, "formula": "(26 - 20) / 2"}
    """
    derived = proof.by_formula() if proof.item.formula and not proof.has_story_formula else None
    if derived is None:
        return
    remedy = "Check the formula against the question. `itemforge solve` shows how each is read."
    read, gives = proof.by_reader(), derived.flaw or f"gives {derived.key.text}"
    if proof.reading.status == "flawed" and not derived.flaw and proof.outranks_reader:
        yield Problem(f"The formula {gives}, but a rule reader finds a flaw: {proof.reading.reason}", remedy)
    elif read is not None and read.source.refutes:
        amounts_differ = derived.key.value and read.key.value and compare(derived.key, read.key) == "different"
        verdicts = {read.agreement, derived.agreement}
        if verdicts == {"same", "different"} or (amounts_differ and "same" not in verdicts):
            yield Problem(f"The formula {gives}, but solving the question gives {read.key.text}.", remedy)


@rule("warning", "text")
def number_not_in_question(proof: Proof) -> Iterator[Problem]:
    """The formula has a number that the question does not give.

    It may be mistyped, left from an earlier wording, or worked out by hand, where nothing checks it. 0, 1/2, 1, 2, 100
    and the rates between the question's units are allowed, and so is what a word stands for, as 8 for an octagon.

    Bad:
        {"question": "What is the mean of 60 and 30?", "key": {"text": "45"}, "formula": "90 / 2"}
    Good:
        {"question": "What is the mean of 60 and 30?", "key": {"text": "45"}, "formula": "(60 + 30) / 2"}
    """
    if _is_typed(proof) and (numbers := numbers_not_in_question(proof.item)):
        message = f"The formula has {', '.join(numbers[:5])}, which the question does not give."
        yield Problem(message, "Write the formula with the question's own numbers.", proof.item.formula)


@rule("warning", "text")
def number_not_in_formula(proof: Proof) -> Iterator[Problem]:
    """The question gives a number that the formula does not use.

    The formula may have missed a fact. If the number is meant to distract, waive this rule; for a whole set made that
    way, ignore it. 1, "two", and a count that only announces a list ("Three pipes take 4, 6 and 12 hours") are allowed.

    Bad:
        {"question": "Ann has 60 stamps, buys 30 and sells 7. How many has she now?", "key": {"text": "90"},
         "formula": "60 + 30"}
    Good:
        {"question": "Ann has 60 stamps, buys 30 and sells 7. How many has she now?", "key": {"text": "83"},
         "formula": "60 + 30 - 7"}
    """
    if _is_typed(proof) and not proof.item.is_paired and (numbers := numbers_not_in_formula(proof.item)):
        message = f"The question gives {', '.join(numbers[:5])}, which the formula does not use."
        yield Problem(message, "Use it, or waive this rule if the answer does not depend on it.", proof.item.formula)


def _is_typed(proof: Proof) -> bool:
    """Whether someone wrote a usable formula for this text, and nothing has proved the key since."""
    item = proof.item
    is_open = item.formula and not (proof.proved or proof.formula_error or proof.has_story_formula)
    return bool(is_open) and is_english(item.language or "en")  # other languages write numbers in other ways
