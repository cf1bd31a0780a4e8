"""Moving a belief less far than the evidence warrants."""

from bisect import bisect
from fractions import Fraction

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.generators.bias._estimates import (
    Estimates,
    decimal,
    estimate_options,
    estimate_slots,
    filler,
    hundredths,
)
from itemforge.generators.bias._probability import posterior
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story

_WEIGHT = Fraction(3, 10)  # the power to which the heuristic raises the likelihood ratio
_MIN_GAP = 10
_FILLER_GAP = 14
# The odds at which a chance rounds up to the next hundredth, raised to a power so that no root need be taken.
_STEPS = [Fraction(2 * step + 1, 199 - 2 * step) ** _WEIGHT.denominator for step in range(100)]
_OPTIONS = {
    "full": "the chance after the trap's sample, by Bayes' rule",
    "timid": "a chance that has moved less far, or in the control not at all",
    "filler": "a third chance",
}


def _evidence(params: Params, role: Role) -> tuple[Fraction, Fraction]:
    """The prior of the source asked about, and the likelihood ratio in its favour."""
    prior = Fraction(params["prior"], 100)
    ratio = Fraction(params["rate"], 100 - params["rate"]) ** (params["lead"] if role == "trap" else 0)
    return (prior, ratio) if params["asked"] == "high" else (1 - prior, 1 / ratio)


def _norm(params: Params, role: Role) -> Fraction:
    return posterior(*_evidence(params, role), Fraction(1))


def _heuristic(params: Params, role: Role) -> Fraction:
    """To the nearest hundredth."""
    prior, ratio = _evidence(params, role)
    return Fraction(bisect(_STEPS, (prior / (1 - prior)) ** _WEIGHT.denominator * ratio**_WEIGHT.numerator), 100)


def _estimates(params: Params, role: Role) -> Estimates:
    full, timid = hundredths(_norm(params, "trap")), hundredths(_heuristic(params, role))
    if params["key"] == "middle":
        third = filler(full, timid, "beyond-key" if role == "trap" else "beyond-lure", _FILLER_GAP)
    else:
        third = hundredths(_heuristic(params, "control" if role == "trap" else "trap"))
    return Estimates({"full": full, "timid": timid, "filler": third})


def _admits(params: Params, story: Story) -> bool:
    total, lead = params["total"], params["lead"]
    return bool(
        total % 2 == lead % 2 == 0
        and total - lead >= 4  # two or more of each kind, so that plurals hold
        and _estimates(params, "trap").apart(_MIN_GAP)
        and _estimates(params, "control").apart(_MIN_GAP)
    )


def _pose(params: Params, role: Role, story: Story) -> Version:
    rate, total, trap = params["rate"], params["total"], role == "trap"
    lead = params["lead"] if trap else 0
    hits, misses, asked = (total + lead) // 2, (total - lead) // 2, story.words[params["asked"]]
    slots = {"prior": f"{params['prior']}%", "high_rate": f"{rate}%", "low_rate": f"{100 - rate}%", "source": asked}
    slots |= {"total": str(total), "hits": str(hits), "misses": str(misses)}
    step, chance = Fraction(rate, 100 - rate), _norm(params, role)
    rationale = f"Each of the {hits} results of one kind multiplies the odds that {story.words['high']} by {step}, "
    rationale += f"and each of the other {misses} divides them by {step}. "
    if trap:
        rationale += f"That leaves ({step})^{lead}, or about {number_text(step**lead, 1)}, times the starting odds "
    else:
        rationale += "These cancel, which leaves the starting odds "
    rationale += f"of {params['prior']} to {100 - params['prior']}. The chance that {asked} is about {decimal(chance)}."
    return _estimates(params, role).version(
        slots, rationale, norm=chance, heuristic=_heuristic(params, role), memorised=None if trap else "full"
    )


FAMILY = PythonFamily(
    name="conservatism",
    title="Conservatism in updating",
    norm="Bayes' rule for two sources with mirrored rates r and 1 - r: the odds grow by (r / (1 - r))^(hits - misses).",
    heuristic="Update in the right direction but too little, with the likelihood ratio raised to the power 0.3.",
    control="The sample is evenly split, so no update is right.",
    measures=(
        "Whether several weak, independent clues are given their joint weight. A choice among three numbers shows "
        "under-reaction but does not estimate its size, and says nothing of beliefs that someone is attached to."
    ),
    axes={
        "prior": Axis("the percentage chance of the high source, beforehand", range(30, 61, 5), (10, 90), scale=1),
        "rate": Axis("the high source's percentage of hits", (60, 65, 70, 75, 80), (55, 90), scale=1),
        "total": Axis("the size of the sample; only even sizes are used", range(8, 21, 2), (6, 60), scale=1),
        "lead": Axis("hits less misses in the trap; only even leads are used", (2, 4, 6), (2, 12), scale=1),
        "asked": Axis("which source the question is about", ("high", "low")),
        "key": Axis("where the key ranks among the options", ("outer", "middle")),
    },
    slots={
        "prior": "the chance beforehand that it is the high source, such as '40%'",
        "high_rate": "the high source's chance of a hit, such as '70%'",
        "low_rate": "the low source's chance of a hit, such as '30%'; the two add up to a hundred",
        "total": "the size of the sample, such as '12'",
        "hits": "how many of the sample are hits, such as '8'",
        "misses": "how many are not, such as '4'",
        "source": "the word `high` or the word `low`",
        **estimate_slots(_OPTIONS),
    },
    optional_slots=frozenset({"misses"}),
    words={
        "high": Word("a clause to follow 'the probability that', for the source with more hits: 'the cask is oak'"),
        "low": Word("such a clause for the source with fewer hits"),
    },
    options=estimate_options(_OPTIONS),
    rules=(
        "The whole sample comes from one of just two sources, and nothing else shows which.",
        "Given the source, results are independent: say so, or draw with replacement.",
        "Do not comment on how the sample is split: the control's is even.",
        "End by asking for the probability that {source}.",
    ),
    admits=_admits,
    pose=_pose,
)
