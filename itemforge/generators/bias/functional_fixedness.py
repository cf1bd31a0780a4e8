"""A job that the usual tool cannot do, and an object made for something else can."""

from collections.abc import Iterator

from itemforge.bank.item import Role
from itemforge.generators.bias._contenders import listed
from itemforge.generators.bias._objects import OWN_FORM, PROPERTIES, THINGS, Thing, things
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story
from itemforge.generators.template import capitalised

_LABELS = ("tool", "stand_in", "other")
_MOST_OTHERS = 12


def _cast(story: Story) -> tuple[list[Thing], list[Thing], list[Thing]]:
    """The story's objects: those made for the task, those that meet the trap's need, and the rest."""
    every = things(story.lists["objects"])
    tools = [thing for thing in every if thing.use == story.words["task"]]
    able = [thing for thing in every if story.words["need"] in thing.properties]
    return tools, able, [thing for thing in every if thing not in tools + able]


def _admits(params: Params, story: Story) -> bool:
    return bool(params["other"] <= len(_cast(story)[2]))


def _pose(params: Params, role: Role, story: Story) -> Version:
    (tool,), (stand_in,), others = _cast(story)
    shown = dict(zip(_LABELS, (tool, stand_in, others[params["other"] - 1]), strict=True))
    need, detail = (story.words[word if role == "trap" else f"usual_{word}"] for word in ("need", "detail"))
    (key,) = [label for label, thing in shown.items() if need in thing.properties]
    (habit,) = [label for label, thing in shown.items() if thing.use == story.words["task"]]
    slots = {label: thing.name for label, thing in shown.items()}
    slots |= {"objects": listed(sorted(slots.values())), "circumstance": detail}
    rationale = f"The job needs something that {PROPERTIES.get(need, need)}. Of the three, only {slots[key]} fits that."
    if key == habit:
        return Version(slots, key, rationale, memorised="stand_in", options=_LABELS)
    rationale += f" {capitalised(tool.name)} is meant for {tool.use}, but cannot do it here."
    return Version(slots, key, rationale, lure=habit, options=_LABELS)


def _faults(story: Story) -> Iterator[str]:
    words, every = story.words, things(story.lists["objects"])
    tools, able, others = _cast(story)
    usual = [thing for thing in every if words["usual_need"] in thing.properties]
    if len({thing.name.casefold() for thing in every}) < len(every):
        yield "lists.objects names an object twice. Remove one."
    for word, found, test in (("task", tools, "as its usual use"), ("need", able, ""), ("usual_need", usual, "")):
        if len(found) != 1:
            names = ", ".join(thing.name for thing in found) or "none"
            yield (
                f"Exactly one of lists.objects must have words.{word} ({words[word]!r}) {test or 'as a property'}, "
                f"but these do: {names}. Change the word or the list."
            )
            return
    if able == tools:
        yield f"The usual tool, {tools[0].name}, meets words.need, so there is no trap. Choose a need that it lacks."
    if usual != tools:
        yield f"The usual tool, {tools[0].name}, lacks words.usual_need. Choose a property that it has."
    if not 1 <= len(others) <= _MOST_OTHERS:
        yield f"lists.objects needs 1 to {_MOST_OTHERS} objects that meet neither need. Add or remove some."
    if words["detail"] == words["usual_detail"]:
        yield "words.detail and words.usual_detail are the same. Make each call for its own need."


FAMILY = PythonFamily(
    name="functional-fixedness",
    title="Functional fixedness",
    norm="By a table of objects and properties, exactly one listed object has the property that the job needs.",
    heuristic="The object whose usual use matches the task is chosen, although a stated detail rules it out.",
    control="The same objects, but the detail changes so that the usual tool works and the stand-in does not.",
    measures=(
        "Recognising an unusual use among options, which is easier than thinking of one: whoever sees that the usual "
        "tool fails can reach the key by elimination. The table is model-written and nothing was tried physically, "
        "so these keys count as unproved."
    ),
    provable=False,
    axes={"other": Axis("which of the objects that meet neither need is shown", range(1, _MOST_OTHERS + 1), scale=1)},
    slots={
        "objects": "the three objects in alphabetical order, such as 'a coin, a cork and a stapler'",
        "circumstance": "`detail` in the trap and `usual_detail` in the control",
        **dict.fromkeys(_LABELS, "an object's name; only for options"),
    },
    words={
        "task": Word("the usual use of the tempting tool, exactly as the table or your own entry has it"),
        "need": Word("the property that the trap's job needs; only the stand-in has it"),
        "usual_need": Word("the property that the control's job needs; only the usual tool has it"),
        "detail": Word("whole sentences that call for `need` and rule out the usual tool, without naming a method"),
        "usual_detail": Word("like sentences that call for `usual_need` and rule out the stand-in"),
    },
    lists={
        "objects": (
            "the usual tool, the stand-in, and about four objects that plainly could do neither job. Each is a name "
            f"from the table, or your own object written as '{OWN_FORM}', where a property is one from the table or "
            "a phrase to follow 'something that', such as 'floats in water'"
        )
    },
    options={
        label: Word(f"names the {label.replace('_', '-')} object", f"{{{label.capitalize()}}}") for label in _LABELS
    },
    rules=(
        "Say that only {objects} are at hand, give {circumstance}, and ask which one would do the job.",
        "The stand-in must work physically and safely, be familiar, and be used for something it was not made for.",
        "The table's properties: " + "; ".join(f"{name} ({about})" for name, about in PROPERTIES.items()) + ".",
        "The table's objects, with usual use and properties: "
        + "; ".join(f"{name} ({use}: {', '.join(sorted(has)) or 'none'})" for name, use, has in THINGS.values())
        + ".",
    ),
    admits=_admits,
    faults=lambda story: list(_faults(story)),
    pose=_pose,
)
