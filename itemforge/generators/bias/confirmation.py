"""Choosing the evidence that could show a claim to be wrong."""

import re
from itertools import product
from typing import Annotated, Literal, NamedTuple

from itemforge.bank.item import Role
from itemforge.generators.family import Axis, PythonFamily, Version, Word, which
from itemforge.generators.story import Story

_A, _B = ("a1", "a2"), ("b1", "b2")
_PAIRS = {f"{a}_{b}": (a, b) for a, b in product(_A, _B)}


class Drawn(NamedTuple):
    form: Annotated[
        Literal["selection", "trial"], Axis("which of the two forms the text has; give one", ("selection",))
    ]
    a: Annotated[Literal["a1", "a2"], Axis("the value of the first feature that the claim names")]
    b: Annotated[Literal["b1", "b2"], Axis("the value of the second feature that the claim names")]
    shared: Annotated[Literal["a", "b"], Axis("trial form only: the feature that both hypotheses require")]


class _Task(NamedTuple):
    slots: dict[str, str]
    key: str
    is_positive_test: bool  # the heuristic finds the key
    rationale: str
    claims: dict[str, str]  # what must hold for each option to be right


def _propositions(story: Story) -> dict[str, str]:
    """A name in formulas for each value. The prefix keeps a value such as 'true' from being read as logic."""
    return {value: "is_" + re.sub(r"\W+", "_", story.words[value].casefold()) for value in _A + _B}


def _selection(drawn: Drawn, role: Role, story: Story) -> _Task:
    """Four cases each show one feature, and two of them could break a claim."""
    a, b, words = drawn.a, drawn.b, story.words
    negated = role == "control"
    # A case needs checking if some value of its hidden feature would break the claim.
    (key,) = [label for label, (one, other) in _PAIRS.items() if one == a and (other == b) == negated]
    shown_a, shown_b = (words[value] for value in _PAIRS[key])
    rationale = (
        f"Only a case that combines '{shown_a}' with '{shown_b}' would break the claim. The case known to be "
        f"'{shown_a}' and the case known to be '{shown_b}' could each be one, so both need checking. "
        "Neither of the other two could, whatever it turned out to be."
    )
    slots = {"every": "no" if negated else "every", "named_a": words[a], "named_b": words[b]}
    names = _propositions(story)
    broken = f"not ({names[a]} -> {'not ' if negated else ''}{names[b]})"
    claims = {
        label: " and ".join(f"possible({names[value]} and {broken})" for value in pair)
        for label, pair in _PAIRS.items()
    }
    return _Task(slots, key, _PAIRS[key] == (a, b), rationale, claims)


def _trial(drawn: Drawn, role: Role, story: Story) -> _Task:
    """One trial must decide between a narrow and a broad hypothesis."""
    narrow, broad = (drawn.a, drawn.b), (drawn.a if drawn.shared == "a" else drawn.b,)
    own, rival = (broad, narrow) if role == "control" else (narrow, broad)
    passes = {needs: {label for label, pair in _PAIRS.items() if set(needs) <= set(pair)} for needs in (own, rival)}
    (key,) = passes[own] ^ passes[rival]
    conditions = {needs: " and ".join(story.words[value] for value in needs) for needs in passes}
    slots = {
        name: f"whenever {story.phrase('when', {'condition': conditions[needs]})}, and never otherwise"
        for name, needs in (("own", own), ("rival", rival))
    }
    rationale = (
        f"A trial helps only if the two views predict different results. With {conditions[narrow]} both predict the "
        f"effect, and without {conditions[broad]} neither does. With "
        f"{' and '.join(story.words[value] for value in _PAIRS[key])}, only one of them predicts it."
    )
    names = _propositions(story)
    views = " iff ".join(f"({' and '.join(names[value] for value in needs)})" for needs in (own, rival))
    claims = {label: f"possible({names[a]} and {names[b]} and not ({views}))" for label, (a, b) in _PAIRS.items()}
    return _Task(slots, key, key in passes[own], rationale, claims)


def _pose(drawn: Drawn, role: Role, story: Story) -> Version:
    task = (_selection if drawn.form == "selection" else _trial)(drawn, role, story)
    pairs = {
        label: story.phrase("pair", {"a": story.words[a], "b": story.words[b]}) for label, (a, b) in _PAIRS.items()
    }
    lure = None if task.is_positive_test else f"{drawn.a}_{drawn.b}"
    names = _propositions(story)
    formula = which(task.claims, "; ".join(f"{names[one]} iff not {names[other]}" for one, other in (_A, _B)))
    return Version(task.slots | pairs, task.key, task.rationale, lure, options=tuple(_PAIRS), formula=formula)


def _faults(story: Story) -> list[str]:
    if len(set(_propositions(story).values())) < len(_A + _B):
        return ["Two of words.a1, a2, b1 and b2 are the same. Give four different values."]
    return []


FAMILY = PythonFamily(
    name="confirmation",
    title="Confirmation bias",
    aliases=("wason-selection", "positive-testing"),
    norm=(
        "Selection form: check just the cases whose hidden feature could break the claim. Trial form: run the one "
        "trial on which two hypotheses predict different results. Both are found by listing every combination."
    ),
    heuristic="Positive testing: pick the cases that the claim names, or the trial that one's own view says will work.",
    control=(
        "The claim says 'no' instead of 'every', so the named cases are the right ones; or the two hypotheses change "
        "owners, so the deciding trial is a positive test."
    ),
    measures=(
        "The choice of evidence, not motivated reasoning or the weighing of results. In the selection form, seeking "
        "confirmation cannot be told from matching the claim's words."
    ),
    parameters=Drawn,
    slots={
        "every": "selection form: 'every' or 'no', as in '{every} {named_a} parcel went by {named_b}'",
        "named_a": "selection form: `a1` or `a2`, the claim's condition",
        "named_b": "selection form: `b1` or `b2`, what the claim says of those cases",
        "own": "trial form: the tester's view, such as 'whenever it has oak and wax, and never otherwise'",
        "rival": "trial form: the other view, in the same shape",
        **{label: f"the `pair` phrase for {a} and {b}; only for options" for label, (a, b) in _PAIRS.items()},
    },
    words={
        "a1": Word("one value of the first feature, such as 'north'"),
        "a2": Word("its only other value, of the same length if possible, such as 'south'"),
        "b1": Word("one value of the second feature, such as 'air'"),
        "b2": Word("its only other value, such as 'sea'"),
        "pair": Word("an option: the two cases to check, or the trial to run", "{A} and {b}", ("a", "b")),
        "when": Word("trial form: a clause to follow 'whenever'", "it has {condition}", ("condition",)),
    },
    options={label: Word(f"the pair {a} and {b}", f"{{{label.capitalize()}}}") for label, (a, b) in _PAIRS.items()},
    rules=(
        "Say that everything has exactly one of two values on each of two features. Any pairing must be plausible.",
        "Selection form: list four cases, known only as {a1}, {a2}, {b1} and {b2}. State a claim about these four as "
        "'{every} [thing that is {named_a}] [is {named_b}]', and ask which two must be checked to settle it.",
        "The claim describes; it is not a duty or a permission, which people find much easier.",
        "Trial form: someone expects an effect {own}, another {rival}. Ask which one trial would decide between them.",
    ),
    faults=_faults,
    pose=_pose,
)
