"""Expecting random sequences to be free of runs."""

from fractions import Fraction

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.generators.bias._estimates import (
    FILLER,
    PLACES,
    Estimates,
    decimal,
    estimate_options,
    estimate_slots,
    filler,
    hundredths,
)
from itemforge.generators.bias._probability import run_anywhere
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story

_MIN_GAP = 20
_FILLER_GAP = 40
_MAX_ERROR = Fraction(8, 100)  # under half the least gap, so the estimate made on paper picks the key
_VERBS = {
    "trap": {"run": "include a", "none": "include no"},
    "control": {"run": "begin with a", "none": "do not begin with a"},
}
_OPTIONS = {
    "anywhere": "the chance for a run anywhere in the sequence",
    "fixed": "the chance for a run at one fixed place",
    "filler": "a third chance",
}


def _chances(params: Params) -> tuple[Fraction, Fraction, Fraction]:
    """Of a run anywhere, of one at a fixed place, and the first as estimated by taking its starts as independent."""
    trials, rate, length = params["trials"], Fraction(params["rate"], 100), params["length"]
    fixed = rate**length
    rough = 1 - (1 - fixed) * (1 - (1 - rate) * fixed) ** (trials - length)
    return run_anywhere(trials, rate, length), fixed, rough


def _as_asked(params: Params, chance: Fraction) -> Fraction:
    return chance if params["asked"] == "run" else 1 - chance


def _estimates(params: Params) -> Estimates:
    anywhere, fixed = (hundredths(_as_asked(params, chance)) for chance in _chances(params)[:2])
    third = filler(anywhere, fixed, params["filler"], _FILLER_GAP)
    return Estimates({"anywhere": anywhere, "fixed": fixed, "filler": third})


def _admits(params: Params, story: Story) -> bool:
    if params["trials"] < 2 * params["length"]:
        return False
    anywhere, _, rough = _chances(params)
    return abs(anywhere - rough) <= _MAX_ERROR and _estimates(params).apart(_MIN_GAP)


def _event(params: Params, role: Role, story: Story) -> str:
    verb = _VERBS[role][params["asked"]]
    run = f"run of {params['length']} or more consecutive {story.words['hits']}"
    return f"the {params['trials']} {story.words['trials']} {verb} {run}"


def _pose(params: Params, role: Role, story: Story) -> Version:
    anywhere, fixed, rough = _chances(params)
    rate, length, trap = Fraction(params["rate"], 100), params["length"], role == "trap"
    rationale = f"A run of {length} at one given place has the chance {number_text(rate)}^{length}, "
    rationale += f"or about {number_text(fixed, 3)}. "
    if trap:
        later, start = params["trials"] - length, number_text((1 - rate) * fixed, 4)
        rationale += (
            f"But a run can also begin at {later} later places, each time after the opposite result, with the chance "
            f"{start} at each. So a run somewhere has roughly 1 - {number_text(1 - fixed, 3)} × (1 - {start})^{later} "
            f"= {decimal(rough)}; an exact count gives {decimal(anywhere)}."
        )
    else:
        rationale += f"Only the first {length} decide whether there is one at the start, so the rest do not matter."
    chance = _as_asked(params, anywhere if trap else fixed)
    if params["asked"] == "none":
        rationale += f" The chance that this does not happen is about {decimal(chance)}."
    slots = {"rate": f"{params['rate']}%", "count": str(params["trials"]), "event": _event(params, role, story)}
    return _estimates(params).version(
        slots, rationale, norm=chance, heuristic=_as_asked(params, fixed), memorised=None if trap else "anywhere"
    )


FAMILY = PythonFamily(
    name="clustering",
    title="Clustering illusion",
    norm="The exact chance, by recursion, of a run of k hits anywhere in n independent trials.",
    heuristic="A run seems as rare as it is at one fixed place, p^k, however many places there are for it.",
    control="The question is whether the trials begin with such a run, so p^k is right.",
    measures=(
        "Whether runs are expected as often as chance makes them. Options lie far enough apart for an estimate on "
        "paper. It does not measure seeing patterns in a displayed sequence or map."
    ),
    axes={
        "trials": Axis("the length of the sequence", range(12, 61, 2), (8, 200), scale=1),
        "rate": Axis("each trial's chance of a hit, as a percentage", (30, 40, 50, 60), (10, 80), scale=1),
        "length": Axis("the length of the run", (3, 4, 5, 6), (3, 10), scale=1),
        "asked": Axis("whether the question is about a run happening or not happening", ("run", "none")),
        "filler": FILLER._replace(values=PLACES[:2]),  # there is no room past the lure
    },
    slots={
        "count": "the number of trials, such as '30'",
        "rate": "each trial's chance of a hit, such as '40%'",
        "event": "a clause, such as 'the 30 days include a run of 4 or more consecutive wet days'",
        **estimate_slots(_OPTIONS),
    },
    words={
        "trials": Word("the trials, plural, with no article: 'days'"),
        "hits": Word("the trials that are hits, as a plural noun with no article: 'wet days'"),
    },
    options=estimate_options(_OPTIONS),
    rules=(
        "The {count} trials come in one order, and each is a hit with the chance {rate}, independently of the rest.",
        "No result is known yet. Ask for the probability that {event}.",
    ),
    admits=_admits,
    pose=_pose,
)
