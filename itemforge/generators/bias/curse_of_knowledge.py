"""What someone believes who missed a change that the reader was told of."""

from itertools import permutations

from itemforge.bank.item import Role
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story
from itemforge.generators.template import capitalised

_STATES = ("x", "y", "z")


def _pose(params: Params, role: Role, story: Story) -> Version:
    words, agent = story.words, story.words["agent"]
    log = list(zip(params["sequence"], (True, params["middle"] == "seen", role == "control"), strict=True))
    actual = believed = ""
    for state, seen in log:
        actual = state
        if seen:
            believed = state
    slots = {name: words[state] for name, (state, _) in zip(("start", "middle", "end"), log, strict=True)}
    for name, (_, seen) in zip(("at_middle", "at_end"), log[1:], strict=True):
        slots[name] = words["seen" if seen else "missed"]
    if slots["at_end"] == slots["at_middle"]:
        slots["at_end"] = words["seen_again" if role == "control" else "missed_again"] or slots["at_end"]
    slots["closure"] = f"{capitalised(agent)} has no other information and suspects no other change."
    steps = [
        f"{'learns' if seen else 'does not learn'} of the {which} change, to {words[state]}"
        for which, (state, seen) in zip(("first", "second"), log[1:], strict=True)
    ]
    rationale = (
        f"What counts is what {agent} knows, which at first is {slots['start']}. "
        f"{capitalised(agent)} {steps[0]}, and {steps[1]}. So {agent} has {words[believed]} in mind."
    )
    return Version(slots, believed, rationale, lure=None if actual == believed else actual, options=_STATES)


def _faults(story: Story) -> list[str]:
    faults = []
    if len({story.words[state].casefold() for state in _STATES}) < len(_STATES):
        faults.append("Two of words.x, y and z are the same. Give three different states.")
    seen, missed = ({story.words[word], story.words[f"{word}_again"]} - {""} for word in ("seen", "missed"))
    if seen & missed:
        faults.append("words.seen and words.missed, or their _again forms, are the same. Make them opposites.")
    return faults


FAMILY = PythonFamily(
    name="curse-of-knowledge",
    title="Curse of knowledge",
    norm="Replay the events: a person believes the last state that they saw or were told of.",
    heuristic="The reader's own knowledge is lent to the person, who is expected to act on the true state.",
    control="The person learns of the last change too, so belief and truth agree.",
    measures=(
        "Whether another's false belief is kept apart from what the reader knows. It is a forced choice, so it misses "
        "the small shifts in probability by which adults usually show the effect."
    ),
    axes={
        "sequence": Axis("the order in which the three states occur", list(map("".join, permutations(_STATES)))),
        "middle": Axis("whether the person learns of the first of the two changes", ("seen", "missed")),
    },
    slots={
        "start": "the state at first (`x`, `y` or `z`), which the person knows",
        "middle": "the state after the first change",
        "end": "the state after the second change, which still holds",
        "at_middle": "`seen` or `missed`, for the first change",
        "at_end": "the same for the second change, or its `_again` form where both changes go the same way",
        "closure": "a sentence such as 'Mina has no other information and suspects no other change.'",
    },
    words={
        "agent": Word("the one person whose belief is asked about, such as 'Mina' or 'the driver'"),
        **{
            state: Word("one of three states, of like length and equally plausible, such as 'the loft'")
            for state in _STATES
        },
        "seen": Word("says that the person learns of a change and its result, such as 'while Mina watches'"),
        "missed": Word("says, in the same grammar, that they do not, such as 'while Mina is out'"),
        "seen_again": Word("`seen` as it reads after an earlier `seen`, such as 'while Mina again watches'", ""),
        "missed_again": Word("`missed` as it reads after an earlier `missed`, such as 'while Mina is still out'", ""),
    },
    options={state: Word(f"names state {state}", f"{{{state.upper()}}}") for state in _STATES},
    rules=(
        "Say that the person knows {start}. Tell of a change to {middle} with {at_middle}, and of a later one to {end} "
        "with {at_end}. They may be told in any order if the order in time is plain.",
        "Either change may be seen or missed, and the states come in any order: the text must suit every case.",
        "Put {closure} before the question. Ask what the person believes, or will do first, never what is true.",
    ),
    faults=_faults,
    pose=_pose,
)
