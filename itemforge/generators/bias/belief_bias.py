"""Syllogisms whose validity is at odds with the believability of their conclusions."""

import re
from collections.abc import Collection
from functools import cache
from itertools import combinations, permutations
from typing import Annotated, Literal, NamedTuple

from itemforge.bank.item import Role
from itemforge.generators.family import Axis, PythonFamily, Version, Word, which
from itemforge.generators.story import Story

Kind = frozenset[str]
"""A kind of individual: the terms that apply to it. A world is the kinds that it holds."""


Mood = Literal["A", "E", "I", "O"]


class Drawn(NamedTuple):
    major: Annotated[Mood, Axis("the major premise's mood: A all, E no, I some, O some are not")]
    minor: Annotated[Mood, Axis("the minor premise's mood")]
    figure: Annotated[int, Axis("the syllogism's figure", (1, 2, 3, 4))]
    concludes: Annotated[Mood, Axis("the conclusion's mood, which the premises' moods must lead to")]
    opens: Annotated[Literal["major", "minor"], Axis("which premise is stated first")]
    conflict: Annotated[Literal["valid-unbelievable", "invalid-believable"], Axis("which kind of trap it is")]


class Statement(NamedTuple):
    mood: str
    subject: str
    predicate: str

    def holds(self, world: Collection[Kind]) -> bool:
        inside = [self.predicate in kind for kind in world if self.subject in kind]
        return {"A": all(inside), "E": not any(inside), "I": any(inside), "O": not all(inside)}[self.mood]


_SENTENCES = {"A": ("all", "are"), "E": ("no", "are"), "I": ("some", "are"), "O": ("some", "are not")}
_FIGURES = {1: ("MP", "SM"), 2: ("PM", "SM"), 3: ("MP", "MS"), 4: ("PM", "MS")}
_KINDS = [frozenset(terms) for size in (1, 2, 3) for terms in combinations("SMP", size)]
_REAL_WORLD = [frozenset(terms) for terms in (("narrow", "broad"), ("broad",), ("apart",))]
# For each mood, a subject and predicate that make it plainly true, and a pair that make it plainly false.
_ENDS = {
    "A": (("narrow", "broad"), ("broad", "narrow")),
    "E": (("narrow", "apart"), ("narrow", "broad")),
    "I": (("broad", "narrow"), ("apart", "narrow")),
    "O": (("broad", "narrow"), ("narrow", "broad")),
}
_RULE = (
    "Go by the premises alone and take them as true. Each group named has at least one member, "
    "and 'some' means at least one."
)


def _argument(drawn: Drawn) -> tuple[Statement, Statement, Statement]:
    """The conclusion takes the mood that the premises suggest, so that its look does not betray an invalid form."""
    moods = drawn.major, drawn.minor
    negative, particular = any(mood in "EO" for mood in moods), any(mood in "IO" for mood in moods)
    major, minor = (Statement(mood, *terms) for mood, terms in zip(moods, _FIGURES[drawn.figure], strict=True))
    return major, minor, Statement("AEIO"[negative + 2 * particular], "S", "P")


@cache
def _counterexample(major: Statement, minor: Statement, conclusion: Statement) -> tuple[Kind, ...] | None:
    """A smallest world with no empty term in which the premises hold and the conclusion fails."""
    for size in range(1, len(_KINDS) + 1):
        for world in combinations(_KINDS, size):
            peopled = len(frozenset().union(*world)) == len("SMP")
            if peopled and major.holds(world) and minor.holds(world) and not conclusion.holds(world):
                return world
    return None


def _admits(drawn: Drawn, story: Story) -> bool:
    moods = drawn.major, drawn.minor
    if any(all(mood in group for mood in moods) for group in ("EO", "IO")):  # too plainly invalid
        return False
    argument = _argument(drawn)
    conflict = "valid-unbelievable" if _counterexample(*argument) is None else "invalid-believable"
    return drawn.conflict == conflict and drawn.concludes == argument[-1].mood


def _sentence(statement: Statement, terms: dict[str, str]) -> str:
    quantifier, verb = _SENTENCES[statement.mood]
    return f"{quantifier} {terms[statement.subject]} {verb} {terms[statement.predicate]}"


def _class_name(term: str) -> str:
    return re.sub(r"\W+", "_", term)


def _in_logic(statement: Statement, terms: dict[str, str]) -> str:
    quantifier, verb = _SENTENCES[statement.mood]
    subject, predicate = (_class_name(terms[term]) for term in (statement.subject, statement.predicate))
    return f"{quantifier}({subject}, {'not ' if verb == 'are not' else ''}{predicate})"


def _side(statement: Statement) -> str:
    return "among" if statement.mood in "AI" else "outside"


def _why_valid(major: Statement, minor: Statement, conclusion: Statement, terms: dict[str, str]) -> str:
    if conclusion.mood in "AE":
        case = (
            f"Take any of the {terms['S']}. It is {_side(minor)} the {terms['M']}, and {_sentence(major, terms)}, "
            f"so it is {_side(conclusion)} the {terms['P']}."
        )
    else:
        witness, general = (major, minor) if major.mood in "IO" else (minor, major)
        case = (
            f"Take a case that makes '{_sentence(witness, terms)}' true. Since {_sentence(general, terms)}, that case "
            f"is among the {terms['S']} and {_side(conclusion)} the {terms['P']}."
        )
    return f"{case} The conclusion that {_sentence(conclusion, terms)} therefore follows."


def _why_invalid(world: Collection[Kind], terms: dict[str, str]) -> str:
    things = ["one that belongs to the " + " and the ".join(terms[t] for t in "SMP" if t in kind) for kind in world]
    return (
        f"Imagine that the groups have no members but these: {'; '.join(things)}. "
        "Both premises are then true and the conclusion is false, so it does not follow."
    )


def _pose(drawn: Drawn, role: Role, story: Story) -> Version:
    major, minor, conclusion = _argument(drawn)
    world = _counterexample(major, minor, conclusion)
    valid = world is None
    subject, predicate = _ENDS[conclusion.mood][valid == (role == "trap")]
    believed = Statement(conclusion.mood, subject, predicate).holds(_REAL_WORLD)
    terms = {"S": story.words[subject], "M": story.words["middle"], "P": story.words[predicate]}
    key, felt = ("follows" if accepted else "fails" for accepted in (valid, believed))
    first, second = (major, minor) if drawn.opens == "major" else (minor, major)
    slots = {
        "first": _sentence(first, terms),
        "second": _sentence(second, terms),
        "conclusion": _sentence(conclusion, terms),
        "rule": _RULE,
    }
    rationale = _why_valid(major, minor, conclusion, terms) if world is None else _why_invalid(world, terms)
    given = [_in_logic(first, terms), _in_logic(second, terms), *(f"some({_class_name(t)})" for t in terms.values())]
    follows = f"follows({_in_logic(conclusion, terms)})"
    claims = {"follows": follows, "fails": f"not {follows}"}
    lure = None if felt == key else felt
    return Version(slots, key, rationale, lure, options=tuple(claims), formula=which(claims, "; ".join(given)))


def _faults(story: Story) -> list[str]:
    terms = [story.words[word].casefold() for word in ("narrow", "broad", "apart", "middle")]
    if any(f" {one} " in f" {other} " for one, other in permutations(terms, 2)):
        return ["One of the four terms repeats or contains another, which adds a hidden premise. Reword it."]
    return []


FAMILY = PythonFamily(
    name="belief-bias",
    title="Belief bias",
    aliases=("syllogisms",),
    norm="A conclusion follows if it holds in every model of the premises in which no term is empty. All are listed.",
    heuristic="A conclusion is accepted if it is true of the real world, and rejected if it is false.",
    control="The same logical form, with terms that make a valid conclusion believable and an invalid one not.",
    measures=(
        "Whether validity is judged apart from belief. Traps and controls fill the four cells of validity by "
        "believability. Believability comes from the story's terms and needs human rating; that of the premises is "
        "not controlled, and they are often absurd. With two options, chance is a half."
    ),
    parameters=Drawn,
    slots={
        "first": "the first premise, in lower case with no full stop, such as 'no birds are listed goods'",
        "second": "the second premise, in the same form",
        "conclusion": "the conclusion, in the same form",
        "rule": f'the sentences "{_RULE}"',
    },
    words={
        "narrow": Word("a familiar class, as a plural noun, such as 'sparrows'"),
        "broad": Word("a class that, as everyone knows, holds all of `narrow` and much else, such as 'birds'"),
        "apart": Word("a class that, as everyone knows, shares nothing with `broad`, such as 'reptiles'"),
        "middle": Word("an invented or arbitrary class about which nobody has beliefs, such as 'listed goods'"),
    },
    options={
        "follows": Word("says that the conclusion follows", "The argument is valid"),
        "fails": Word("says that it does not follow", "The argument is not valid"),
    },
    rules=(
        "Present {first} and {second} as the premises and {conclusion} as the conclusion. Add no fact about the terms.",
        "The statements are about the classes in general, never just the things in one shop, room or collection.",
        "Include {rule}, and ask whether the conclusion follows necessarily, not whether it is true.",
    ),
    admits=_admits,
    faults=_faults,
    pose=_pose,
)
