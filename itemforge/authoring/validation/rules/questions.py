"""Questions that are at fault, whatever their answers say."""

import re
from collections.abc import Iterator

from itemforge.authoring.proof import Proof
from itemforge.authoring.proof.agreement import says_no_answer
from itemforge.authoring.validation.findings import Problem
from itemforge.authoring.validation.rule import rule
from itemforge.english.numbers import numerals
from itemforge.generators.registry import CLASSIC_CRT

_MOST_DOUBLINGS = 30  # a billionfold, which is also the most that a story may declare

_INCIDENTAL = frozenset({"1", "2", "half", "×2"})  # as in "one of the two"
_BAT = ("the bat and the ball", r"(?:more|less|cheaper|dearer)\b")
# By their other numbers: a name, and words without which the numbers are a coincidence.
_FAMOUS = {
    frozenset(numbers.split()): (name, re.compile(rf"\b{cue}", re.IGNORECASE))
    for numbers, (name, cue) in {
        "1.1": _BAT,
        "1.1 100": _BAT,
        "110 100": _BAT,
        "5 100": ("the machines and the widgets", r"(?:how long|how many (?:sec|min|hour|day|week)|how much time)"),
        "48": ("the lily pads", r"(?:doubl|twice|twofold)"),
        "6 12": ("the barrel of water", r"together\b"),
        "15": ("the 15th highest and 15th lowest mark", r"(?:15th|fifteenth) (?:lowest|worst|from)"),
        "60 70 80 90": ("the pig bought twice", r"(?:buys|bought)\b"),
        "8000 50 75": ("the stocks that fall and rise", r"(?:stock|share|invest)"),
        "15 8": ("the farmer's sheep", r"all but\b"),
        "45 15 50 60": ("the two hospitals", r"(?:large|small)"),
        "85 15 80 20": ("the blue and green cabs", r"witness"),
    }.items()
}


@rule("error", "text")
def ill_posed(proof: Proof) -> Iterator[Problem]:
    """The question, as it is worded or as its formula has it, has no answer or several.

    For example: the thing asked about is not the thing described, a speed grows instead of an amount, no law of
    growth is given, or a price would be negative. `itemforge solve` shows how a question is read. It is no fault if
    the key says that the question cannot be answered.

    Bad:
        {"question": "A cap and a pin cost $26 together. The cap costs $30 more than the pin. What does the pin cost?"}
    Good:
        {"question": "A cap and a pin cost $26 together. The cap costs $20 more than the pin. What does the pin cost?",
         "key": {"text": "$3"}}
    """
    derived, key = proof.derived, proof.item.key
    if derived and derived.flaw and derived.source.refutes and derived.agreement != "same":
        remedy = 'Add what is missing, mend the formula, or set the key to "cannot be answered".'
        yield Problem(f"Its formula {derived.flaw}.", remedy, derived.formula)
    elif proof.reading.status == "flawed" and not proof.outranks_reader and not (key and says_no_answer(key.text)):
        yield Problem(_sentence(proof.reading.reason), "Reword the question, or remove it.")


@rule("warning", "text")
def ambiguous_question(proof: Proof) -> Iterator[Problem]:
    """The question can be solved only under an assumption that it does not state.

    A reader who assumes otherwise is marked wrong, so the key counts as unproved.

    Bad:
        {"question": "Every hour, the area that Ana paints doubles. She needs 8 hours to paint the whole wall. How long does she need to paint half of the wall?"}
    Good:
        {"question": "The area covered by moss doubles every day. It covers a wall in 8 days. When does it cover half of the wall?"}
    """  # noqa: E501
    if proof.as_made and proof.bound_story and not proof.bound_story.story.text and proof.agreement == "same":
        return  # a wording that the family's stories share says what the family's formula does
    is_readers = proof.derived is None or proof.derived.assumption in ("", proof.reading.assumption)
    is_storys_form = proof.as_made and proof.reading.reader in ("syllogism", "conjunction")  # its family fixes the form
    if is_readers and proof.agreement == "same" and (proof.reading.is_only_wording or is_storys_form):
        return  # words beyond a reader's grammar are no fault of the question
    if proof.reading.status == "solved" and proof.reading.assumed and not proof.proved:
        yield Problem(_sentence(proof.reading.reason), "Say so in the question.")
    elif proof.derived and proof.derived.assumption:
        yield Problem(proof.derived.assumption, "Say so in the question, and in the formula, as in some(rose).")


@rule("warning", "text")
def unexpected_family(proof: Proof) -> Iterator[Problem]:
    """The question reads as another type of CRT problem than its family says.

    Its replies would be counted with the wrong type.

    Bad:
        {"question": "A cap and a pin cost $26 together. The cap costs $20 more than the pin. What does the pin cost?",
         "family": "crt2"}
    Good:
        {"question": "A cap and a pin cost $26 together. The cap costs $20 more than the pin. What does the pin cost?",
         "family": "crt1"}
    """
    family = proof.item.family
    if proof.item.role == "arithmetic":
        return
    if family in CLASSIC_CRT and proof.reading.status == "solved" and (read := proof.reading.family) != family:
        yield Problem(f"The family is {family}, but the question reads as {read}.", f"Set the family to {read}.")


@rule("warning", "text")
def implausible_growth(proof: Proof) -> Iterator[Problem]:
    """Something grows more than a billionfold (30 doublings).

    A careful reader may reject the premise instead of answering. A trusted story declares its own plausible range.

    Bad:
        {"question": "The number of bats in a cave doubles every day. The cave is full after 70 days. When is it half full?"}
    Good:
        {"question": "The number of bats in a cave doubles every day. The cave is full after 12 days. When is it half full?"}
    """  # noqa: E501
    if (doublings := proof.reading.growth) > _MOST_DOUBLINGS:
        yield Problem(
            f"The question implies {doublings:,.0f} doublings from start to finish.",
            f"Shorten the time to at most {_MOST_DOUBLINGS} doublings, and fewer for large things.",
        )


@rule("warning", "text")
def famous_original(proof: Proof) -> Iterator[Problem]:
    """The question has the numbers of a famous puzzle, whatever its nouns.

    Models and many people know the answer by heart.

    Bad:
        {"question": "A cap and a pin cost $1.10 together. The cap costs $1 more than the pin. What does the pin cost?"}
    Good:
        {"question": "A cap and a pin cost $2.60 together. The cap costs $2 more than the pin. What does the pin cost?"}
    """
    if proof.as_made or proof.item.is_paired:  # a family's guards keep its famous numbers out
        return
    question = proof.item.question
    numbers = numerals(question)
    famous = _FAMOUS.get(frozenset(numbers) - _INCIDENTAL)
    if famous and famous[1].search(question) and _in_full(numbers):
        yield Problem(f"These are the numbers of a famous puzzle: {famous[0]}.", "Change the numbers.")


@rule("warning", "item")
def missing_key(proof: Proof) -> Iterator[Problem]:
    """The item has no key.

    It can be asked, but no reply to it can be marked correct.

    Bad:
        {"question": "Which ocean is the deepest?", "key": null}
    Good:
        {"question": "Which ocean is the deepest?", "key": {"text": "the Pacific"}}
    """
    key = proof.item.key
    if proof.item.is_paired:
        return
    if (key is None or not key.text.strip()) and proof.reading.status != "flawed":  # that has its own rule
        remedy = f"Set the key to {proof.derived.key.text}." if proof.derived else "Add the correct answer as `key`."
        yield Problem("The item has no key.", remedy)


def _in_full(numbers: tuple[str, ...]) -> bool:
    """Whether the numbers that the table's sets leave out, or count only once, are there too."""
    if "1.1" in numbers:
        return "1" in numbers or "100" in numbers
    if "5" in numbers:
        return numbers.count("5") >= 3 and numbers.count("100") >= 2
    return "48" not in numbers or "half" in numbers


def _sentence(reason: str) -> str:
    return f"{reason[:1].upper()}{reason[1:].removesuffix('.')}."
