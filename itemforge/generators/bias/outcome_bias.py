"""Two people take different known risks, and luck favours one of them."""

from itemforge.bank.item import Role
from itemforge.generators.bias import _decisions as shared
from itemforge.generators.bias._decisions import Picks, stated, winner
from itemforge.generators.bias._prospects import Prospect
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story
from itemforge.generators.template import capitalised

_PEOPLE = ("first", "second")
_OPTIONS = {
    "first": Word("says that words.first made the better decision", "{First} chose better"),
    "second": Word("says that words.second made the better decision", "{Second} chose better"),
    "equal": Word("says that neither decision was better; about as long as the others", "They chose equally well"),
}


def _other(person: str) -> str:
    return _PEOPLE[person == "first"]


def _bets(params: Params, role: Role) -> dict[str, Prospect]:
    """Who took which risk. The control hands each person the other's."""
    likely = Prospect(params["small_prize"] * params["step"], params["high_chance"])
    unlikely = Prospect(params["large_prize"] * params["step"], params["low_chance"])
    good, poor = (likely, unlikely) if params["edge"] == "chance" else (unlikely, likely)
    holder = params["lucky"] if role == "control" else _other(params["lucky"])
    return {person: good if person == holder else poor for person in _PEOPLE}


def _lucky(params: Params, role: Role) -> str:
    return _other(params["lucky"]) if role == "twin" else str(params["lucky"])


def _judge(params: Params, role: Role) -> Picks:
    return Picks(winner({person: bet.expected for person, bet in _bets(params, role).items()}), _lucky(params, role))


def _admits(params: Params, story: Story) -> bool:
    lesser, greater = sorted(bet.expected for bet in _bets(params, "trap").values())
    return (
        5 * params["small_prize"] <= 4 * params["large_prize"]
        and params["low_chance"] < params["high_chance"]  # neither bet dominates, or nearly does
        and 2 * greater <= 3 * lesser  # nor is either one absurd
        and shared.misleads_only_in_trap(_judge, params, shared.PAIRED)
    )


def _pose(params: Params, role: Role, story: Story) -> Version:
    words, bets, lucky, judged = story.words, _bets(params, role), _lucky(params, role), _judge(params, role)
    slots = {"result": story.phrase("ending", {"winner": words[lucky], "loser": words[_other(lucky)]})}
    for person, bet in bets.items():
        slots |= {f"{person}_chance": f"{bet.chance}%", f"{person}_prize": stated(bet.outcome, words["unit"])}
    sums = " and ".join(f"{bet.working(words['unit'])} for {words[person]}" for person, bet in bets.items())
    rationale = (
        f"On what was known beforehand, the expected amounts were {sums}. How it turned out changes neither. "
        f"{capitalised(words[str(judged.key)])} chose better."
    )
    return judged.version(slots, rationale, _OPTIONS)


FAMILY = PythonFamily(
    name="outcome-bias",
    title="Outcome bias",
    norm=(
        "Both choosers had the stated aim of the highest expected amount and knew the odds, so the better decision is "
        "the one with the larger chance times prize. The gap is at least 10%, and neither bet dominates."
    ),
    heuristic="Whoever succeeded decided better.",
    control=(
        "The control keeps the result and exchanges the two bets' numbers, so the lucky chooser also chose better. "
        "The twin keeps the trap's bets and key, and flips only the result."
    ),
    measures=(
        "Whether a known result overrides a stated standard for judging a decision, as the shift between trap and "
        "twin. The odds are given as correct, so it does not measure hindsight about the odds, or blame."
    ),
    roles=shared.PAIRED,
    twin_slot="result",
    axes={
        "lucky": Axis("who succeeds in the trap, with the poorer bet", _PEOPLE),
        "edge": Axis("whether the better bet has the higher chance or the larger prize", ("chance", "prize")),
        "step": shared.STEP,
        "small_prize": Axis("the prize of the likelier bet, in steps", range(10, 31), (2, 1000), scale=1),
        "large_prize": Axis("the prize of the less likely bet, in steps", range(18, 51), (3, 1000), scale=1),
        "high_chance": Axis("the likelier bet's per cent chance", range(55, 86, 5), (2, 95), scale=1),
        "low_chance": Axis("the less likely bet's per cent chance", range(25, 51, 5), (1, 90), scale=1),
    },
    slots={
        **{f"{person}_chance": f"the chance that words.{person} took, such as '60%'" for person in _PEOPLE},
        **{f"{person}_prize": f"what words.{person} stood to get, with its unit" for person in _PEOPLE},
        "result": "words.ending, filled in",
    },
    words={
        "unit": shared.UNIT,
        **{person: Word("a chooser's name as it stands in mid-sentence; singular") for person in _PEOPLE},
        "ending": Word(
            "full sentences: one chooser succeeded and the other got nothing. They must suit either chooser as winner",
            slots=("winner", "loser"),
        ),
    },
    options=_OPTIONS,
    rules=(
        "Both had the same two courses open, at the same cost, and knew the true odds. A failure brings nothing.",
        "State their objective with the word 'expected' or 'average', and ask who chose better by that objective.",
        "Either course may be the likelier or the richer, so describe neither as safe, bold or large.",
        "The result must come from luck alone. Outside {result}, give no hint of it.",
    ),
    admits=_admits,
    faults=lambda story: [*shared.objective_faults(story), *shared.name_faults(story, _PEOPLE)],
    pose=_pose,
)
