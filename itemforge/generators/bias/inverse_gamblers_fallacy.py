"""Taking one rare result as a sign that there were many tries."""

from fractions import Fraction

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.generators.bias._estimates import (
    FILLER,
    Estimates,
    decimal,
    estimate_options,
    estimate_slots,
    filler,
    hundredths,
)
from itemforge.generators.bias._probability import at_least_once, posterior
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story

_GAP = 20
_OPTIONS = {
    "unmoved": "the chance before anything is learnt",
    "moved": "the chance given that at least one try gave the result",
    "filler": "a third chance",
}


def _belief(params: Params, if_many: Fraction, if_few: Fraction) -> Fraction:
    """The chance of the number of tries asked about, given evidence with these likelihoods."""
    many = posterior(Fraction(params["prior"], 100), if_many, if_few)
    return many if params["asked"] == "long" else 1 - many


def _likelihoods(params: Params, role: Role) -> tuple[Fraction, Fraction]:
    rare = Fraction(1, params["one_in"])
    if role == "trap":
        return rare, rare
    return at_least_once(rare, params["many"]), at_least_once(rare, params["few"])


def _estimates(params: Params) -> Estimates:
    unmoved = hundredths(_belief(params, *_likelihoods(params, "trap")))
    moved = hundredths(_belief(params, *_likelihoods(params, "control")))
    return Estimates({"unmoved": unmoved, "moved": moved, "filler": filler(unmoved, moved, params["filler"], _GAP)})


def _admits(params: Params, story: Story) -> bool:
    if not 4 * params["few"] <= params["many"] <= params["one_in"]:
        return False
    # On paper one takes the chance of a rare result to be in proportion to the tries. That must be good enough.
    rough = _belief(params, Fraction(params["many"]), Fraction(params["few"]))
    estimates = _estimates(params)
    return estimates.apart(_GAP) and estimates.nearest(rough) == "moved"


def _pose(params: Params, role: Role, story: Story) -> Version:
    many, few, prior, trap = params["many"], params["few"], Fraction(params["prior"], 100), role == "trap"
    if_many, if_few = _likelihoods(params, role)
    chance, asked = _belief(params, if_many, if_few), many if params["asked"] == "long" else few
    slots = {
        "many": str(many),
        "few": str(few),
        "prior": f"{params['prior']}%",
        "rarity": f"1 in {params['one_in']:,}",
        "evidence": story.words["seen" if trap else "heard"],
        "asked": str(asked),
    }
    if trap:
        rationale = (
            f"The one try observed was singled out beforehand, and its chance of this result is {slots['rarity']} "
            f"whether there are {many} tries or {few}. It favours neither, so the chance of {asked} stays at "
            f"{decimal(chance)}."
        )
    else:
        long, short = number_text(if_many, 3), number_text(if_few, 3)
        rationale = (
            f"At {slots['rarity']} a try, the chance of at least one such result is about {long} in {many} tries and "
            f"{short} in {few}. The odds of {many} against {few} become {decimal(prior)} × {long} to "
            f"{decimal(1 - prior)} × {short}, so the chance of {asked} is about {decimal(chance)}."
        )
    felt = _belief(params, *_likelihoods(params, "control"))
    return _estimates(params).version(
        slots, rationale, norm=chance, heuristic=felt, memorised=None if trap else "unmoved"
    )


FAMILY = PythonFamily(
    name="inverse-gamblers-fallacy",
    title="Inverse gambler's fallacy",
    norm="A rare result on one try singled out beforehand is as likely after few tries as many, so the prior stands.",
    heuristic="A rare result implies many tries: update as if told that it had come up at least once.",
    control=(
        "All that is learnt is that the result came up at least once, which does favour M tries over m, "
        "by the ratio (1 - (1 - q)^M) / (1 - (1 - q)^m)."
    ),
    measures=(
        "Whether 'this try gave it' is told from 'some try gave it'. How the observation was chosen is always stated, "
        "so it takes no side in disputes about observer selection; the price is a contrived arrangement in every story."
    ),
    axes={
        "many": Axis("the larger number of tries", range(12, 41, 2), (8, 200), scale=1),
        "few": Axis("the smaller number of tries", (2, 3, 4), (2, 20), scale=1),
        "one_in": Axis("the rare result comes once in this many tries", (40, 50, 60, 80, 100), (20, 10_000), scale=1),
        "prior": Axis("the percentage chance of the larger number, beforehand", range(15, 51, 5), (5, 60), scale=1),
        "asked": Axis("whether the question is about the larger number of tries or the smaller", ("long", "short")),
        "filler": FILLER,
    },
    slots={
        "many": "the larger number of tries, such as '30'",
        "few": "the smaller number of tries, such as '3'",
        "prior": "the chance beforehand that there are {many} tries, such as '25%'",
        "rarity": "each try's chance of the rare result, such as '1 in 50'",
        "evidence": "the word `seen` in the trap, and `heard` in the control",
        "asked": "the number of tries asked about: the same as {many} or as {few}",
        **estimate_slots(_OPTIONS),
    },
    words={
        "seen": Word(
            "sentences: someone is set beforehand to learn only the last try's result, and it is the rare one"
        ),
        "heard": Word(
            "sentences: someone is set beforehand to learn only whether any try gave it, and one or more did. "
            "Nothing may suggest that exactly one did"
        ),
    },
    options=estimate_options(_OPTIONS),
    rules=(
        "There are either {many} tries or {few}, settled before the first and never by how the tries turn out.",
        "Each try gives the rare result with the chance {rarity}, independently.",
        "The observer would have been told in either case, whatever the result, and has no other clue to the number.",
        "End by asking for the probability that there were {asked} tries.",
    ),
    admits=_admits,
    pose=_pose,
)
