"""Goods against cash, for someone who owns the goods and for someone who does not."""

from fractions import Fraction

from itemforge.bank.item import Role
from itemforge.bank.numbers import exact_text
from itemforge.english.phrasing import money
from itemforge.generators.bias import _decisions as shared
from itemforge.generators.bias._decisions import Picks, winner
from itemforge.generators.bias._prospects import LOSS_AVERSION, LOSS_AVERSION_AXIS
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story

_COUNT = Axis("how many units the lot holds; [1] alone for a single thing", (1,), (1, 500), scale=1)
_OPTIONS = {
    "goods": Word("leaving this deal with the goods, in words that suit owner and buyer: 'Leave with the lamp'"),
    "cash": Word("leaving this deal with the money, in words that suit owner and buyer: 'Leave with the cash'"),
    "equal": shared.EQUAL,
}


def _value(params: Params) -> int:
    return int(params["worth"] * params["step"] * params["count"])


def _price(params: Params, role: Role) -> int:
    """The sum on the table, cut to two significant figures as a person would name it."""
    markup = 1 + Fraction(params["markup"], 100)
    exact = int(_value(params) / markup if role == "control" else _value(params) * markup)
    return int(exact - exact % 10 ** max(len(str(exact)) - 2, 0))


def _judge(params: Params, role: Role) -> Picks:
    value, price = _value(params), _price(params, role)
    felt = value if role == "twin" else value * params["loss_aversion"]
    return Picks(winner({"goods": value, "cash": price}), winner({"goods": felt, "cash": price}))


def _pose(params: Params, role: Role, story: Story) -> Version:
    currency, count, judged = story.words["currency"], params["count"], _judge(params, role)
    worth, price = money(params["worth"] * params["step"], currency), money(_price(params, role), currency)
    slots = {"worth": worth, "position": story.phrase("buyer" if role == "twin" else "owner", {"price": price})}
    if count > 1:
        slots["count"] = str(count)
        worth = f"{count} × {worth} = {money(_value(params), currency)}"
    rationale = (
        f"The choice is between goods with a market value of {worth} and {price} in cash, whoever holds which now. "
        f"The {'goods are' if judged.key == 'goods' else 'cash is'} worth more."
    )
    return judged.version(slots, rationale, _OPTIONS, memorised="cash")


FAMILY = PythonFamily(
    name="endowment",
    title="Endowment effect",
    norm=(
        "The stated aim is the most wealth. Goods that can be bought or sold freely at v are worth v, so hold them "
        "rather than a sum p only if v > p. The gap is at least 10%."
    ),
    heuristic=(
        f"Giving up one's own goods is a loss, weighted by loss aversion ({exact_text(LOSS_AVERSION)}, linear value): "
        f"an owner refuses any p below {exact_text(LOSS_AVERSION)}v. A buyer values the goods at v."
    ),
    control=(
        "The control offers the owner less than v, so keeping the goods is right. In the twin the chooser does not own "
        "the goods and may buy them at the trap's price; the key is still the cash."
    ),
    measures=(
        "A proxy: whether described ownership overrides a stated wealth objective, as the shift between trap and "
        "twin. Nobody is really endowed, and no gap between selling and buying prices is elicited. The "
        "texts rule out use and sentiment, and give no reason for an offer off the market price, so the pull is weak."
    ),
    roles=shared.PAIRED,
    twin_slot="position",
    axes={
        "step": shared.STEP,
        "worth": Axis("the market price of one unit, in steps", range(12, 41), (1, 1000), scale=1),
        "count": _COUNT,
        "markup": Axis("per cent by which the trap's sum tops the market value", range(14, 41, 4), (12, 120), scale=1),
        "loss_aversion": LOSS_AVERSION_AXIS,
    },
    slots={
        "worth": "the market price of one unit, such as '£240'",
        "count": "the number of units, such as '12'; not filled where numbers.count is [1]",
        "position": "words.owner or words.buyer, filled in",
    },
    words={
        "currency": shared.CURRENCY,
        "owner": Word("a sentence: the chooser owns the goods and is offered a sum for them all", slots=("price",)),
        "buyer": Word("a like sentence: someone else owns them and offers them all for that sum", slots=("price",)),
    },
    options=_OPTIONS,
    rules=(
        "Say that identical goods can be both bought and sold at {worth}, with no fees or trouble.",
        "State that only wealth (cash plus goods at market value) counts. Give no sentiment or special use.",
        "Outside {position}, never say who owns the goods. Give no reason for the price, which may be high or low.",
        "Ask what the chooser should hold on accepting or refusing, so that later trades do not blur the options.",
        shared.OPTION_RULE,
    ),
    admits=lambda params, story: (
        _price(params, "control") > 0 and shared.misleads_only_in_trap(_judge, params, shared.PAIRED)
    ),
    faults=lambda story: [*shared.currency_faults(story), *shared.mixed_faults(story, "count", _COUNT, 1)],
    pose=_pose,
)
