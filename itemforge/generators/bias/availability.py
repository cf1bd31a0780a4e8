"""A well-publicised hazard against a quiet one, with complete counts for both."""

from fractions import Fraction

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.generators.bias._contenders import leader
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story

_REPORTS = {2: "two", 3: "three", 4: "four", 5: "five"}
_MARGIN = Fraction(5, 4)


def _admits(params: Params, story: Story) -> bool:
    return bool(
        params["high"] >= params["low"] * _MARGIN
        and params["vivid_size"] != params["quiet_size"]  # or the bare counts would settle it
        and params["low"] * params["vivid_size"] > params["reports"]
        and params["low"] * params["quiet_size"] > 1  # the story's nouns are plural
        and params["high"] * 2 <= params["per"]
    )


def _records(params: Params, role: Role) -> dict[str, tuple[int, int]]:
    """Events and exposure, in the order shown."""
    low, high = params["low"], params["high"]
    rates = {"vivid": low, "quiet": low if params["case"] == "level" else high}
    if role == "control":
        rates = {"vivid": high, "quiet": low}
    sides = sorted(rates, key=lambda side: side != params["shown_first"])
    return {side: (rates[side] * params[f"{side}_size"], params[f"{side}_size"] * params["per"]) for side in sides}


def _pose(params: Params, role: Role, story: Story) -> Version:
    records, per = _records(params, role), params["per"]
    rates = {side: Fraction(events * per, exposure) for side, (events, exposure) in records.items()}
    key = leader(rates)
    recalled = leader({"vivid": Fraction(params["reports"]), "quiet": Fraction(0)})
    shown, steps = [], []
    for side, (events, exposure) in records.items():
        name, count, base = story.words[side], number_text(events), number_text(exposure)
        shown.append(story.phrase("record", {"name": name, "events": count, "exposure": base}))
        steps.append(f"For {name}, {count} in {base} is {number_text(rates[side])} per {number_text(per)}.")
    picks = "The rates are equal." if key == "same" else f"The rate is higher for {story.words[key]}."
    return Version(
        {"figures": ", and ".join(shown), "reports": _REPORTS[params["reports"]]},
        key,
        " ".join(["The complete counts already include the cases described.", *steps, picks]),
        lure=None if recalled == key else recalled,
        options=("vivid", "quiet", "same"),
    )


FAMILY = PythonFamily(
    name="availability",
    title="Availability",
    norm="The higher rate: events divided by exposure, from complete counts that include the vivid cases.",
    heuristic="Ease of recall: the hazard with more vivid reports is taken to be the likelier.",
    control="The same reports, but the publicised hazard does have the higher rate.",
    measures=(
        "A proxy: whether anecdotes in the text outweigh complete figures beside them. It does not measure retrieval "
        "from memory, and how vivid a story is needs human rating."
    ),
    axes={
        "per": Axis("the exposure to which the rates refer", (1000,), (20, 1_000_000), scale=1),
        "low": Axis("the lower rate, in events for each `per`", range(2, 9), (1, 200), scale=1),
        "high": Axis("the higher rate, at least a quarter above `low`", range(4, 15), (2, 400), scale=1),
        "vivid_size": Axis("the publicised one's exposure, in multiples of `per`", range(2, 13), (1, 500), scale=1),
        "quiet_size": Axis("the quiet one's exposure, in multiples of `per`", range(2, 13), (1, 500), scale=1),
        "reports": Axis("how many vivid cases are recalled", tuple(_REPORTS), scale=1),
        "case": Axis("in the trap, the quiet one's rate is higher, or the rates are level", ("higher", "level")),
        "shown_first": Axis("whose figures come first", ("vivid", "quiet")),
    },
    slots={
        "figures": "both `record` phrases, joined by ', and'",
        "reports": "how many vivid cases there were, as a word from 'two' to 'five'",
    },
    words={
        "vivid": Word("the publicised one, as it reads inside a sentence, such as 'the night ferry'"),
        "quiet": Word("the one that nobody talks about, in the same form"),
        "record": Word(
            "one side's figures, such as '{name} had {events} breakdowns in {exposure} crossings'",
            slots=("name", "events", "exposure"),
        ),
    },
    options={
        "vivid": Word("names the publicised one", "{Vivid}"),
        "quiet": Word("names the quiet one", "{Quiet}"),
        "same": Word("says that the rates are equal, at about the length of the names", "The same for both"),
    },
    rules=(
        "Describe {reports} memorable cases for `vivid`, and none for `quiet`.",
        "Say that the figures are complete and include those cases.",
        "Ask which had the higher rate for one named unit of exposure. Never ask which is worse or more dangerous.",
    ),
    admits=_admits,
    pose=_pose,
)
