"""Choosing the evidence that could show a claim to be wrong."""

from itertools import product

from itemforge.bank.item import Role
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story

_A, _B = ("a1", "a2"), ("b1", "b2")
_PAIRS = {f"{a}_{b}": (a, b) for a, b in product(_A, _B)}


def _selection(params: Params, role: Role, story: Story) -> tuple[dict[str, str], str, bool, str]:
    """Slots, key, whether the heuristic finds the key, and rationale, where four cases each show one feature."""
    a, b, words = params["a"], params["b"], story.words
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
    return slots, key, _PAIRS[key] == (a, b), rationale


def _trial(params: Params, role: Role, story: Story) -> tuple[dict[str, str], str, bool, str]:
    """The same, where one trial must decide between a narrow and a broad hypothesis."""
    narrow, broad = (params["a"], params["b"]), (params[params["shared"]],)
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
    return slots, key, key in passes[own], rationale


def _pose(params: Params, role: Role, story: Story) -> Version:
    slots, key, found, rationale = (_selection if params["form"] == "selection" else _trial)(params, role, story)
    for label, (a, b) in _PAIRS.items():
        slots[label] = story.phrase("pair", {"a": story.words[a], "b": story.words[b]})
    lure = None if found else f"{params['a']}_{params['b']}"
    return Version(slots, key, rationale, lure=lure, options=tuple(_PAIRS))


def _faults(story: Story) -> list[str]:
    if len({story.words[value].casefold() for value in _A + _B}) < len(_A + _B):
        return ["Two of words.a1, a2, b1 and b2 are the same. Give four different values."]
    return []


FAMILY = PythonFamily(
    name="confirmation",
    title="Confirmation bias",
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
    axes={
        "form": Axis("which of the two forms the text has; give one", ("selection",), labels=("trial",)),
        "a": Axis("the value of the first feature that the claim names", _A),
        "b": Axis("the value of the second feature that the claim names", _B),
        "shared": Axis("trial form only: the feature that both hypotheses require", ("a", "b")),
    },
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
