"""Three rises in speed over the same distance or amount of work."""

from fractions import Fraction

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.generators.bias._contenders import ORDER, PLACE_OPTIONS, PLACES, leader, leads, placed
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story

_MARGIN = Fraction(23, 20)


def _speeds(params: Params, role: Role) -> dict[str, tuple[Fraction, Fraction]]:
    """The old and the new speed, by place."""
    rises = {"key": params["key_rise"], "lure": params["lure_end"] - params["lure_start"]}
    rises["filler"] = params["filler_rise"]
    speeds = {}
    for part, rise in rises.items():
        start = params["lure_start" if role == "control" else f"{part}_start"]
        speeds[part] = start * params["step"], (start + rise) * params["step"]
    return placed(params["order"], **speeds)


def _admits(params: Params, story: Story) -> bool:
    alike = any(params[f"filler_{what}"] == params[f"key_{what}"] for what in ("start", "rise"))
    if alike or params["lure_end"] <= params["lure_start"]:
        return False
    speeds = _speeds(params, "trap")
    saved = {place: 1 / old - 1 / new for place, (old, new) in speeds.items()}
    gains = {place: new - old for place, (old, new) in speeds.items()}
    ratios = {place: new / old - 1 for place, (old, new) in speeds.items()}
    parts = placed(params["order"], key="key", lure="lure", filler="filler")
    return (
        all(leads(scores, _MARGIN) for scores in (saved, gains, ratios))
        and [parts[leader(scores)] for scores in (saved, gains, ratios)] == ["key", "lure", "lure"]
        and leads({place: 1 / old - 1 / new for place, (old, new) in _speeds(params, "control").items()}, _MARGIN)
    )


def _pose(params: Params, role: Role, story: Story) -> Version:
    speeds, work, words = _speeds(params, role), params["work"], story.words
    saved = {place: work / old - work / new for place, (old, new) in speeds.items()}
    key, biggest = leader(saved), leader({place: new - old for place, (old, new) in speeds.items()})
    total = number_text(work)
    slots, steps = {"work": total}, []
    for place, (old, new) in speeds.items():
        before, after = number_text(old), number_text(new)
        slots[f"{place}_rise"] = f"from {before} to {after} {words['unit']}"
        steps.append(f"for {words[place]}, {total}/{before} - {total}/{after} = {number_text(saved[place], 2)}")
    rationale = (
        f"The time saved is the old time less the new. In {words['time']}, to two decimals: {'; '.join(steps)}. "
        f"The saving is greatest for {words[key]}."
    )
    return Version(slots, key, rationale, lure=None if biggest == key else biggest, options=PLACES)


FAMILY = PythonFamily(
    name="time-saving",
    title="Time-saving bias",
    norm="Over the same distance or work d, going from speed v1 to v2 saves d(1/v1 - 1/v2).",
    heuristic="The biggest rise in speed saves most. The lure's rise is the biggest both in units and in per cent.",
    control="The same three rises all start from the lure's old speed, so the biggest does save most.",
    measures=(
        "Whether time is treated as the reciprocal of speed. The slowest starter is usually the key, though not "
        "always, so a right answer may rest on that rule of thumb. It asks for a ranking, so it does not show how "
        "far savings are misjudged."
    ),
    axes={
        "work": Axis("the distance or amount of work, the same for all three", (), (1, 10_000_000)),
        "step": Axis("the size of a step of speed; all other axes count steps", (5,), (Fraction(1, 2), 1000), False),
        "key_start": Axis("the old speed of the one that saves most", range(4, 9), (2, 40)),
        "key_rise": Axis("its rise", range(2, 5), (1, 40)),
        "lure_start": Axis("the old speed of the one with the biggest rise", range(10, 17), (3, 80)),
        "lure_end": Axis("its new speed", range(17, 25), (4, 160)),
        "filler_start": Axis("the old speed of the remaining one", range(3, 10), (2, 80)),
        "filler_rise": Axis("its rise", range(1, 4), (1, 40)),
        "order": ORDER,
    },
    slots={
        "work": "the distance or amount of work as a bare number, such as '1,200'; write its unit after it",
        **{f"{place}_rise": f"the {place} one's change, such as 'from 30 to 40 km/h'" for place in PLACES},
    },
    words={
        **{place: Word(f"the {place} one's name inside a sentence, such as 'the coast road'") for place in PLACES},
        "unit": Word("the unit of speed, such as 'km/h' or 'pages an hour'"),
        "time": Word("the unit of time in that speed, plural", "hours"),
    },
    options=PLACE_OPTIONS,
    rules=(
        "Say that each of the three covers the same {work}, in the unit that the speed uses.",
        "Speeds are averages or steady rates. Any name may get any speed, and all three may start alike.",
        "Ask which change saves the most time, not which is best or finishes first.",
    ),
    admits=_admits,
    pose=_pose,
)
