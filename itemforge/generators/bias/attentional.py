"""Three candidates scored on three criteria, with one criterion thrust forward."""

from fractions import Fraction

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.generators.bias import _decisions as shared
from itemforge.generators.bias._decisions import THREE, Picks, winner
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story
from itemforge.generators.template import capitalised

_CRITERIA = ("vivid", "plain", "other")
_VISIBLE_GAP = Fraction(1, 20)
_STANDS_OUT = Fraction(1, 5)  # the lead on the highlighted criterion
_STRIKING = 8  # a lower score would not bear out the praise


def _weights(params: Params) -> dict[str, int]:
    vivid, plain = params["vivid_weight"], params["plain_weight"]
    return {"vivid": vivid, "plain": plain, "other": 100 - vivid - plain}


def _scores(params: Params, role: Role) -> dict[str, dict[str, int]]:
    scores = {label: {criterion: params[f"{label}_{criterion}"] for criterion in _CRITERIA} for label in THREE}
    if role == "control":
        best, leader = scores[params["best"]], max(scores.values(), key=lambda row: row["vivid"])
        best["vivid"], leader["vivid"] = leader["vivid"], best["vivid"]
    return scores


def _totals(params: Params, role: Role) -> dict[str, int]:
    """Weighted scores, in hundredths."""
    weights = _weights(params)
    return {label: sum(weights[name] * row[name] for name in row) for label, row in _scores(params, role).items()}


def _judge(params: Params, role: Role) -> Picks:
    vivid = {label: row["vivid"] for label, row in _scores(params, role).items()}
    return Picks(winner(_totals(params, role), _VISIBLE_GAP), winner(vivid, _STANDS_OUT))


def _admits(params: Params, story: Story) -> bool:
    if _weights(params)["other"] < 10 or max(params[f"{label}_vivid"] for label in THREE) < _STRIKING:
        return False
    trap, totals = _judge(params, "trap"), _totals(params, "trap")
    return (
        trap.key == params["best"]
        and trap.conflicts
        and 5 * totals[str(trap.felt)] >= 4 * totals[params["best"]]  # the lure is a fair contender
        and _judge(params, "control").agrees
    )


def _listed(parts: list[str]) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]}"


def _pose(params: Params, role: Role, story: Story) -> Version:
    words, weights, scores, judged = story.words, _weights(params), _scores(params, role), _judge(params, role)
    order = ["plain", "other"]
    order.insert(params["place"] - 1, "vivid")
    rows = {
        capitalised(words[label]): [f"{row[name]} for {words[name]}" for name in order] for label, row in scores.items()
    }
    if params["layout"] == "list":
        table = "\n".join(f"- {name}: {', '.join(cells)}" for name, cells in rows.items())
    else:
        table = " ".join(f"{name} scores {_listed(cells)}." for name, cells in rows.items())
    slots = {
        "weights": _listed([f"{weights[name]}% for {words[name]}" for name in order]),
        "scores": table,
        "highlight": story.phrase("spotlight", {"name": words[str(judged.felt)]}),
    }
    sums = "; ".join(
        f"{words[label]}, {' + '.join(f'{weights[name]}% × {scores[label][name]}' for name in order)} = "
        f"{number_text(Fraction(total, 100))}"
        for label, total in _totals(params, role).items()
    )
    rationale = f"The weighted scores are: {sums}. {capitalised(words[str(judged.key)])} has the highest."
    return judged.version(slots, rationale, shared.NAMED_OPTIONS)


FAMILY = PythonFamily(
    name="attentional",
    title="Attentional bias (a proxy)",
    norm="The stated rule is the highest weighted score over three criteria. The best leads by at least 5%.",
    heuristic="Choose the winner on the one criterion to which the text draws attention.",
    control=(
        "The best candidate and the lure exchange their scores on the highlighted criterion, so the highlight now "
        "favours the best. The key is the same."
    ),
    measures=(
        "A proxy: whether a vivid remark on one criterion overrides stated weights. The laboratory construct is an "
        "effect on response times and gaze, which a written question cannot show. The control's best "
        "candidate leads by more, so its sums are easier too, and a slip in arithmetic can also lead to the lure."
    ),
    axes={
        "best": Axis("which candidate is the key", THREE),
        "layout": Axis("{scores} as sentences, or as a list that needs lines of its own", ("prose",), labels=("list",)),
        "place": Axis("where the highlighted criterion is listed", (1, 2, 3), scale=1),
        "vivid_weight": Axis("per cent weight of the highlighted criterion", (20, 30, 40), (10, 60), scale=1),
        "plain_weight": Axis("that of words.plain; words.other has the rest", (20, 30, 40, 50), (10, 80), scale=1),
        **{
            f"{label}_{criterion}": Axis(
                f"the score of words.{label} on words.{criterion}", range(4, 10), (1, 10), scale=1
            )
            for label in THREE
            for criterion in _CRITERIA
        },
    },
    slots={
        "weights": "such as '20% for style, 50% for comfort and 30% for economy'",
        "scores": "all nine scores out of ten, as full sentences ('The Alto scores 7 for style, …') or as a list",
        "highlight": "words.spotlight, filled in",
    },
    words={
        **shared.NAMES,
        "vivid": Word("the highlighted criterion: a short noun phrase for which a higher score is better"),
        "plain": Word("a second criterion, in the same form"),
        "other": Word("a third criterion, in the same form"),
        "spotlight": Word(
            "one or two vivid sentences on how the named candidate shines on the highlighted criterion", slots=("name",)
        ),
    },
    options=shared.NAMED_OPTIONS,
    rules=(
        "Say that the scores are out of ten, and that the choice goes by the weighted score alone.",
        "The highlight must add nothing that the scores leave out: say that they are final or cover everything.",
        "Any candidate may be the best or the highlighted one, so their names must not hint at any criterion.",
    ),
    admits=_admits,
    faults=lambda story: [*shared.name_faults(story, THREE), *shared.name_faults(story, _CRITERIA)],
    pose=_pose,
)
