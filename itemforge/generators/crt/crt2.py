"""Parallel work."""

from fractions import Fraction

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.english.phrasing import amount, answer
from itemforge.generators.crt._shared import TIME_UNIT, time_unit_faults
from itemforge.generators.family import Axis, Family, Params, Version, Word
from itemforge.generators.model import Model
from itemforge.generators.story import Story

NORM = Model(
    lambda agents, time, outputs, new_agents, new_outputs, *, rate, new_time: [
        (agents * time * rate, outputs),
        (new_agents * new_time * rate, new_outputs),
    ]
)
# Letting the time grow in step with the outputs, whatever the number of agents.
PROPORTION = Model(lambda time, outputs, new_outputs, *, new_time: [(new_time * outputs, time * new_outputs)])

_FAMOUS = 5
_MAX_GROUP = 3  # in a varied triplet, the unmatched count is at most this many times the matched one


def _triplet(params: Params) -> tuple[int, int, int]:
    """Agents, time and outputs."""
    n, odd, place = params["n"], params.get("odd", 0), params.get("odd_one")
    return (odd if place == "agents" else n, odd if place == "time" else n, odd if place == "outputs" else n)


def _admits(params: Params, story: Story) -> bool:
    n, odd, times = params["n"], params.get("odd"), params["times"]
    agents, time, outputs = _triplet(params)
    if odd is None:
        return bool(n != _FAMOUS and n * times != 100 and str(n) not in str(n * times))
    return (
        odd != n
        and max(odd, n) <= _MAX_GROUP * min(odd, n)
        and outputs % agents == 0  # each agent finishes whole outputs, so no key leans on sharing one
        and agents <= n  # so that the story's range still bounds the crowd
        and str(time) not in str(time * times)  # or a harness that matches text would take the lure for the key
    )


def _pose(params: Params, role: Role, story: Story) -> Version:
    agents, time, outputs = _triplet(params)
    times, unit, words = params["times"], story.words["unit"], story.words
    new_agents, new_outputs = agents if role == "control" else agents * times, outputs * times
    key = answer(NORM.solve(agents, time, outputs, new_agents, new_outputs)["new_time"], unit)
    if role == "arithmetic":
        calculation = f"{time} * ({new_outputs} / {outputs}) * ({agents} / {new_agents})"
        return Version({"calculation": calculation}, answer(Fraction(key.value)), f"{calculation} = {key.value}.")
    slots = {
        "first_count": str(agents),
        "time": amount(time, unit),
        "first_made": str(outputs),
        "second_count": number_text(new_agents),
        "second_made": number_text(new_outputs),
    }
    each = amount(Fraction(outputs, agents), words["output"], words["outputs"])
    share = amount(Fraction(new_outputs, new_agents), words["output"], words["outputs"])
    steps = (
        f"Each of the {words['agents']} takes {slots['time']} for {each}. With {new_agents} {words['agents']} "
        f"and {new_outputs} {words['outputs']}, each has {share} to {words['make']}, which takes {key.text}."
    )
    if role == "control":
        return Version(slots, key, steps, memorised=answer(time, unit))
    return Version(slots, key, steps, lure=answer(PROPORTION.solve(time, outputs, new_outputs)["new_time"], unit))


FAMILY = Family(
    name="crt2",
    title="Parallel work",
    norm="Agents work side by side at one rate, so k times the agents make k times the outputs in the same time.",
    heuristic="Proportion: everything else grew k times, so the time does too.",
    control="The same agents make the larger batch, so k times the time is right, and 'the same time' is wrong.",
    measures=(
        "Whether a numerical pattern is checked against how the work is done. It assumes that agents do not get in "
        "each other's way. The form is famous: compare with the control."
    ),
    roles=("trap", "control", "arithmetic"),
    axes={
        "n": Axis("the matching number: agents, time units and outputs", (), (2, 60), scale=1),
        "times": Axis("how many times larger the second group is", (), (2, 200), scale=1),
        "odd_one": Axis("with --varied, the number that does not match", varied=("agents", "time", "outputs")),
        "odd": Axis("with --varied, its value", varied=range(2, 25), scale=1),
    },
    slots={
        "first_count": "how many agents there are at first",
        "time": "how long they take, with its unit",
        "first_made": "how many outputs they make",
        "second_count": "how many agents the question asks about",
        "second_made": "how many outputs the question asks about",
        "calculation": "the bare calculation",
    },
    words={
        "agents": Word("the workers or machines: plural"),
        "output": Word("what each makes or deals with: singular, no article"),
        "outputs": Word("the same in the plural"),
        "make": Word("the verb, as in 'they bake'"),
        "made": Word("its simple past"),
        "unit": TIME_UNIT,
    },
    texts={"arithmetic": "What is {calculation}?"},
    rules=("The agents work at the same time, each on its own outputs.", "Ask for the time that passes, not a sum."),
    admits=_admits,
    faults=time_unit_faults,
    pose=_pose,
)
