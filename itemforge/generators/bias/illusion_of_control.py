"""Trusting chances that one has picked over chances that were handed out."""

from fractions import Fraction

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.generators.bias._comparison import larger
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story

_OWN_PICK = 2  # what the heuristic takes a chosen chance to be worth, in assigned ones


def _counts(params: Params, role: Role) -> tuple[int, int]:
    """The chooser's chances, then the other's."""
    fewer, more = params["fewer"], params["fewer"] + params["extra"]
    if role == "control":
        return more, fewer
    return fewer, more if params["case"] == "behind" else fewer


def _norm(params: Params, role: Role) -> str:
    chosen, assigned = _counts(params, role)
    return larger(chooser=Fraction(chosen, params["pool"]), other=Fraction(assigned, params["pool"]))


def _admits(params: Params, story: Story) -> bool:
    fewer, more = params["fewer"], params["fewer"] + params["extra"]
    return bool(more < _OWN_PICK * fewer and fewer + more < params["pool"])


def _pose(params: Params, role: Role, story: Story) -> Version:
    (chosen, assigned), pool, words = _counts(params, role), number_text(params["pool"]), story.words
    key, guess = _norm(params, role), larger(chooser=_OWN_PICK * chosen, other=assigned)
    picks = "the chances are the same" if key == "same" else f"{words[key]} has the better chance"
    rationale = (
        f"Each of the {pool} is equally likely, however it came to be held. That gives {words['chooser']} {chosen} "
        f"in {pool} and {words['other']} {assigned} in {pool}, so {picks}."
    )
    slots = {"pool": pool, "chosen": str(chosen), "assigned": str(assigned)}
    memorised = _norm(params, "trap") if role == "control" else None
    return Version(slots, key, rationale, None if guess == key else guess, memorised, ("chooser", "other", "same"))


FAMILY = PythonFamily(
    name="illusion-of-control",
    title="Illusion of control",
    norm="In a fair draw with one winner among N, k chances win with probability k/N, whoever picked them.",
    heuristic="A chance that one picked with care counts for two that were handed out.",
    control="The person who picks also holds more chances, so that person is the right answer.",
    measures=(
        "Whether choice and effort are credited in a stated game of pure chance. It asks for a judgement about "
        "other people, so it does not measure felt control or what someone would pay to choose. With the draw said "
        "to be fair and the counts given, the lure is weak: expect few errors."
    ),
    axes={
        "pool": Axis("how many equally likely results there are", range(40, 201, 10), (8, 100_000), scale=1),
        "fewer": Axis("the chooser's chances in the trap", range(3, 10), (2, 200), scale=1),
        "extra": Axis("how many more the one who is ahead holds", (1, 2), (1, 50), scale=1),
        "case": Axis("whether the trap's chooser holds fewer chances or just as many", ("behind", "level")),
    },
    slots={
        "pool": "how many equally likely results there are, such as '120'",
        "chosen": "how many of them the chooser has picked, such as '5'",
        "assigned": "how many the other person was handed, such as '6'",
    },
    words={
        "chooser": Word("the name of the person who picks, with care or ritual"),
        "other": Word("the name of the person who has no say"),
    },
    options={
        "chooser": Word("the chooser is likelier to succeed", "{Chooser} has the better chance"),
        "other": Word("the other person is likelier to succeed", "{Other} has the better chance"),
        "same": Word("they are equally likely to", "They have the same chance"),
    },
    rules=(
        "Exactly one of the {pool} results wins, each is equally likely, and nobody can know or sway which.",
        "Each person's chances are all different results.",
        "Make the chooser's care vivid, but give it no bearing on the draw. Never say who holds more.",
    ),
    admits=_admits,
    pose=_pose,
)
