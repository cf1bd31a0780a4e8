"""Rating two things together as likelier than one of them alone."""

from itemforge.bank.item import Role
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story
from itemforge.generators.template import capitalised

_FITTING = ("fit_a", "fit_b", "fit_c")
_JARRING = ("misfit_a", "misfit_b", "misfit_c")
# How many options are shorter than the key, by form. With the forms in equal use, length tells nothing.
_SHORTER = {"most": 2, "nested": 1, "least": 0}

Claims = dict[str, tuple[str, ...]]
"""The traits that each option asserts, by label."""


def _claims(params: Params, role: Role) -> Claims:
    fit, misfit, extra = params["fit"], params["misfit"], params["extra"]
    if params["form"] == "least":
        partner = fit if role == "trap" else extra
        return {"single": (misfit,), "pair": (misfit, partner), "third": (partner,)}
    base, added = (misfit, fit) if role == "trap" else (fit, misfit)
    third = (base, extra) if params["form"] == "most" else (base, added, extra)
    return {"single": (base,), "pair": (base, added), "third": third}


def _norm(claims: Claims, least: bool) -> str:
    """The claim that all others entail, or that entails all others: the only ranking that logic settles."""
    traits = {label: set(claim) for label, claim in claims.items()}
    (key,) = (
        label
        for label, own in traits.items()
        if all(own > other if least else own < other for other in traits.values() if other is not own)
    )
    return key


def _heuristic(claims: Claims, least: bool) -> str:
    fit = {label: sum(1 if trait in _FITTING else -1 for trait in claim) for label, claim in claims.items()}
    return (min if least else max)(fit, key=fit.__getitem__)


def _sentence(claim: tuple[str, ...], pair: tuple[str, ...], story: Story) -> str:
    subject, traits = capitalised(story.words["subject"]), [story.words[trait] for trait in claim]
    if len(claim) > 1:
        return f"{subject} {', '.join(traits[:-1])} and {traits[-1]}"
    # Said outright, or a reader may take "A" beside "A and B" to mean "A and not B".
    (left_open,) = set(pair) - set(claim)
    return f"{subject} {traits[0]}, whether or not {story.words['pronoun']} {story.words[left_open]}"


def _admits(params: Params, story: Story) -> bool:
    if params["misfit"] == params["extra"]:
        return False
    claims = _claims(params, "trap")
    lengths = {label: len(_sentence(claim, claims["pair"], story)) for label, claim in claims.items()}
    key = lengths.pop(_norm(claims, params["form"] == "least"))
    return key not in lengths.values() and sum(key > other for other in lengths.values()) == _SHORTER[params["form"]]


def _pose(params: Params, role: Role, story: Story) -> Version:
    claims, least = _claims(params, role), params["form"] == "least"
    key, guess = _norm(claims, least), _heuristic(claims, least)
    slots = {label: _sentence(claim, claims["pair"], story) for label, claim in claims.items()}
    slots["rank"] = "least" if least else "most"
    reason = (
        "is true, both of the other statements are true as well, and each of them can be true without it"
        if least
        else "is false, both of the other statements are false as well, and it can be true without either of them"
    )
    rationale = f'Whenever "{slots[key]}" {reason}. So it is the {slots["rank"]} probable, whatever the description.'
    return Version(slots, key, rationale, None if guess == key else guess, options=tuple(claims))


_STATEMENTS = {
    "single": "the statement of one trait",
    "pair": "the statement of that trait and another",
    "third": "the remaining statement",
}
_TRAIT = "a verb phrase that follows the subject, with no 'and', 'or' or comma,"

FAMILY = PythonFamily(
    name="conjunction",
    title="Conjunction fallacy",
    norm="'A and B' is less probable than 'A, whether or not B', since A can hold without B.",
    heuristic="Rank statements by fit to the description: a trait that suits it adds, and one that jars takes away.",
    control="The added trait jars with the description, so fit and logic give the same ranking.",
    measures=(
        "Whether inclusion outweighs resemblance, asked both as the most and as the least probable statement. "
        "The key is pure logic, but how well each trait fits is the writer's judgement and needs human rating. "
        "The key is also the odd one out in form, with or without 'whether or not', so it can be found by form alone."
    ),
    axes={
        "form": Axis(
            "the question: the most probable of A, A and B, A and C (most); of A, A and B, all three (nested); "
            "or the least probable of A, B, A and B (least)",
            tuple(_SHORTER),
        ),
        "fit": Axis("which suitable trait is used", _FITTING),
        "misfit": Axis("which jarring trait is used", _JARRING),
        "extra": Axis("which other jarring trait is used", _JARRING),
    },
    slots={"rank": "'most' or 'least', to stand before 'probable' or 'likely'"}
    | {label: f"for its option only, never in the text: {about}" for label, about in _STATEMENTS.items()},
    words={
        "subject": Word("who or what is described, singular: 'Noor' or 'the shop'"),
        "pronoun": Word("'he', 'she' or 'it'"),
        **{name: Word(f"{_TRAIT} that the description strongly suggests: 'keeps bees'") for name in _FITTING},
        **{name: Word(f"{_TRAIT} that the description makes surprising, yet possible") for name in _JARRING},
    },
    options={label: Word(about, f"{{{label}}}", (label,)) for label, about in _STATEMENTS.items()},
    rules=(
        "Describe the subject vividly, then ask which statement is {rank} probable.",
        "The description neither states nor rules out any trait, and no trait implies or excludes another.",
        "Keep the traits of like length, three to five words each. A jarring trait shares its verb with no other.",
        "Say that nothing in the options is certain or ruled out, in any combination.",
    ),
    admits=_admits,
    pose=_pose,
)
