"""Two final sums, each shown beside a point of comparison that has no bearing on it."""

from fractions import Fraction

from itemforge.bank.item import Role
from itemforge.english.phrasing import money
from itemforge.generators.bias import _decisions as shared
from itemforge.generators.bias._decisions import Picks, winner
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story

_SIDES = ("first", "second")
_VISIBLE_GAP = Fraction(1, 50)
_OPTIONS = {
    "first": Word("the alternative whose sum is {first}, by name"),
    "second": Word("the alternative whose sum is {second}, by name"),
    "equal": shared.EQUAL,
}


def _sign(params: Params) -> int:
    return 1 if params["flow"] == "received" else -1


def _amounts(params: Params, role: Role) -> dict[str, tuple[int, int]]:
    """Each side's own sum and its reference."""
    sign, worse = _sign(params), params["amount"]
    better = worse + sign * params["gap"]
    demanding, easy = better + sign * params["shortfall"], worse - sign * params["surplus"]
    references = {"trap": (demanding, easy), "twin": (easy, demanding), "control": (easy, easy)}[role]
    order = _SIDES if params["better"] == "first" else _SIDES[::-1]
    return {
        side: (own * params["step"], reference * params["step"])
        for side, own, reference in zip(order, (better, worse), references, strict=True)
    }


def _judge(params: Params, role: Role) -> Picks:
    sign, amounts = _sign(params), _amounts(params, role)
    return Picks(
        winner({side: sign * own for side, (own, _) in amounts.items()}, _VISIBLE_GAP),
        winner({side: sign * (own - reference) for side, (own, reference) in amounts.items()}),
    )


def _admits(params: Params, story: Story) -> bool:
    positive = all(min(pair) > 0 for pair in _amounts(params, "trap").values())
    return positive and shared.misleads_only_in_trap(_judge, params, shared.PAIRED)


def _pose(params: Params, role: Role, story: Story) -> Version:
    currency, amounts, judged = story.words["currency"], _amounts(params, role), _judge(params, role)
    slots = {side: money(own, currency) for side, (own, _) in amounts.items()}
    references = {f"{side}_reference": money(reference, currency) for side, (_, reference) in amounts.items()}
    slots["references"] = story.phrase("comparison", references)
    rationale = (
        f"Only the sum that is actually {params['flow']} counts: {slots['first']} or {slots['second']}. The other "
        f"figures change neither. The alternative at {slots[params['better']]} leaves "
        f"{money(params['gap'] * params['step'], currency)} more."
    )
    return judged.version(slots, rationale, _OPTIONS)


def _faults(story: Story) -> list[str]:
    pinned = story.numbers.get("flow") in (("received",), ("paid",))
    unpinned = 'numbers.flow must be ["received"] or ["paid"], as the text has it: the key depends on it.'
    return [*shared.currency_faults(story), *([] if pinned else [unpinned])]


FAMILY = PythonFamily(
    name="reference-dependence",
    title="Reference dependence",
    norm="The stated aim is one's own final money: the larger sum received, or the smaller sum paid.",
    heuristic=(
        "Each sum is felt as a gain or a loss against its own reference (a list price, a forecast, what others get), "
        "and the larger gain wins. In the trap the better sum is a loss and the worse sum a gain."
    ),
    control=(
        "The control gives both sums the same reference. The twin exchanges the trap's two references, so that they "
        "favour the better sum. The sums and the key are the same in all three."
    ),
    measures=(
        "Whether an irrelevant comparison overrides a stated money objective. The sums need no arithmetic, so expect "
        "few errors from careful readers. It does not measure satisfaction, which may well depend on comparisons."
    ),
    roles=shared.PAIRED,
    twin_slot="references",
    axes={
        "flow": Axis("whether the chooser receives the sums or pays them; give exactly one", ("received", "paid")),
        "better": Axis("which alternative is the key", _SIDES),
        "step": shared.STEP,
        "amount": Axis("the worse sum, in steps", range(50, 91), (5, 1000), scale=1),
        "gap": Axis("by how much the other sum is better, in steps", range(2, 5), (1, 100), scale=1),
        "shortfall": Axis("how far the better sum is behind its reference, in steps", range(6, 15), (1, 200), scale=1),
        "surplus": Axis("how far the worse sum is ahead of its reference, in steps", range(8, 19), (1, 200), scale=1),
    },
    slots={
        "first": "the final sum of one alternative, such as '£640'",
        "second": "the final sum of the other",
        "references": "words.comparison, filled in",
    },
    words={
        "currency": shared.CURRENCY,
        "comparison": Word(
            "full sentences giving each alternative's reference sum, such as 'Last week the shop charged "
            "{first_reference} and the stall {second_reference}.' The two may be equal, or either may be higher",
            slots=("first_reference", "second_reference"),
        ),
    },
    options=_OPTIONS,
    rules=(
        "State that only the chooser's own money counts, and that the alternatives are otherwise the same.",
        "The references must have no bearing on quality, on future money or on what can be had now.",
        "Never say whether a sum is above or below its reference: that changes between versions.",
        shared.OPTION_RULE,
    ),
    admits=_admits,
    faults=_faults,
    pose=_pose,
)
