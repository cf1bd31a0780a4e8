"""Counts taken among those that came through, where the question is about all that set out."""

from collections.abc import Mapping
from fractions import Fraction

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.english.phrasing import percent
from itemforge.generators.bias._contenders import ORDER, PLACE_OPTIONS, PLACES, leader, leads, listed, placed
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story

_PARTS = ("key", "lure", "filler")
_MARGIN = Fraction(6, 5)


def _table(params: Params, role: Role) -> tuple[dict[str, Fraction], dict[str, Fraction]]:
    """How many started and how many were counted, by place. The control keeps the trap's counts."""
    if params["form"] == "damage":
        starts = dict.fromkeys(_PARTS, Fraction(params["lure_start"]))
        counts = {part: starts[part] * (100 - params[f"{part}_rate"]) / 100 for part in _PARTS}
    else:
        starts = {part: params[f"{part}_start"] for part in _PARTS}
        counts = {part: starts[part] * params[f"{part}_rate"] / 100 for part in _PARTS}
        if role == "control":
            starts = dict.fromkeys(_PARTS, max(starts.values()))
    return placed(params["order"], **starts), placed(params["order"], **counts)


def _shares(params: Params, role: Role) -> dict[str, Fraction]:
    """The share of each group that met the fate asked about."""
    starts, counts = _table(params, role)
    unseen = params["form"] == "damage" and role == "trap"
    return {place: 1 - counts[place] / starts[place] if unseen else counts[place] / starts[place] for place in PLACES}


def _admits(params: Params, story: Story) -> bool:
    counts, shares = _table(params, "trap")[1], _shares(params, "trap")
    parts = placed(params["order"], key="key", lure="lure", filler="filler")
    return (
        all(count.denominator == 1 and count > 1 for count in counts.values())
        and len(set(counts.values())) == len(counts)
        and leads(counts, _MARGIN)
        and leads(shares, _MARGIN)
        and (parts[leader(shares)], parts[leader(counts)]) == ("key", "lure")
    )


def _entries(numbers: Mapping[str, Fraction], story: Story) -> str:
    return listed([story.phrase("entry", {"count": number_text(numbers[p]), "name": story.words[p]}) for p in PLACES])


def _percentage(share: Fraction) -> str:
    return percent(share) if (share * 100).denominator == 1 else f"about {percent(share, 0)}"


def _pose(params: Params, role: Role, story: Story) -> Version:
    (starts, counts), shares, words = _table(params, role), _shares(params, role), story.words
    key, commonest = leader(shares), leader(counts)
    slots = {"counts": _entries(counts, story)}
    if params["form"] == "damage":
        slots |= {"each": number_text(starts[key]), "counted": words["survived" if role == "trap" else "lost"]}
        opening = "The counts leave out the losses, so subtract them from the totals. " if role == "trap" else ""
        opening, fate = f"{opening}The share lost", "Losses are likeliest with"
    else:
        slots["starters"] = _entries(starts, story)
        opening = "Set each count against the number that started. The share that came through"
        fate = "It is highest for"
    steps = [
        f"{number_text(shares[place] * starts[place])} of {number_text(starts[place])} "
        f"({_percentage(shares[place])}) for {words[place]}"
        for place in PLACES
    ]
    rationale = f"{opening} is {listed(steps)}. {fate} {words[key]}."
    return Version(slots, key, rationale, lure=None if commonest == key else commonest, options=PLACES)


def _faults(story: Story) -> list[str]:
    if story.numbers.get("form") != ("damage",):
        return []
    groups = {story.words[word].strip() for word in ("survived", "lost")}
    if len(groups - {""}) < 2:
        return ["The damage form needs words.survived and words.lost, naming opposite groups. Add both."]
    return []


FAMILY = PythonFamily(
    name="survivorship",
    title="Survivorship bias",
    norm=(
        "Cohort form: the best record is the highest survivors / starters. Damage form: each kind of damage is equally "
        "common and only survivors are counted, so the kind seen least is the most often fatal."
    ),
    heuristic="Whatever is commonest among those counted is taken to be the answer.",
    control="The same counts, but the groups started equal in size (cohort) or the losses were counted (damage).",
    measures=(
        "Whether the cases that dropped out are allowed for when the text gives the means to. It does not test "
        "noticing unprompted that data are missing, and the cohort form overlaps with neglect of denominators."
    ),
    axes={
        "form": Axis("which of the two forms the text has; give one", ("cohort",), labels=("damage",)),
        "key_start": Axis("starters in the group with the best record", range(40, 201, 20), (10, 100_000)),
        "lure_start": Axis(
            "starters in the group with most survivors; in the damage form, cases of each kind",
            range(200, 601, 20),
            (10, 100_000),
        ),
        "filler_start": Axis("starters in the remaining group", range(20, 241, 20), (10, 100_000)),
        "key_rate": Axis("the key's percentage that survive (cohort) or are lost (damage)", range(40, 81, 5), (1, 99)),
        "lure_rate": Axis("the same for the lure", range(10, 46, 5), (1, 99)),
        "filler_rate": Axis("the same for the remaining one", range(15, 56, 5), (1, 99)),
        "order": ORDER,
    },
    slots={
        "counts": "three `entry` phrases for those counted, such as '60 cafés, 24 bars and 35 shops'",
        "starters": "the same for those that started (cohort form only)",
        "each": "how many cases there were of each kind of damage, a bare number (damage form only)",
        "counted": "`survived` in the trap and `lost` in the control (damage form only)",
    },
    words={
        **{
            place: Word(f"the {place} group as a plural noun ('cafés'), or kind of damage ('a torn sail')")
            for place in PLACES
        },
        "entry": Word("one count, such as '{count} with {name}'", "{count} {name}", ("count", "name")),
        "survived": Word("damage form only: picks out the survivors, such as 'that finished'", ""),
        "lost": Word("damage form only: picks out all the others, such as 'that gave up'", ""),
    },
    options=PLACE_OPTIONS,
    rules=(
        "Cohort form: give {counts} prominently as all the survivors, and {starters} as all that began. Nobody joins "
        "or changes group. Ask in which group a starter was likeliest to come through; claim no cause.",
        "Damage form: say that each case had exactly one of three kinds of damage, {each} of each kind, and that each "
        "either survived or was lost. {counts} covers all those {counted}. Ask which kind most often ended in loss.",
        "Any name may get any figures, so choose names that suggest no answer.",
    ),
    admits=_admits,
    faults=_faults,
    pose=_pose,
)
