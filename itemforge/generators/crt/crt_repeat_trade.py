"""Buying and selling the same thing twice."""

from itemforge.bank.item import Role
from itemforge.english.phrasing import answer, money
from itemforge.generators.family import Axis, Family, Params, Version
from itemforge.generators.model import Model
from itemforge.generators.story import Story

NORM = Model(lambda buy, sell, rebuy, resell, *, profit: [(buy + rebuy + profit, sell + resell)])


def _admits(params: Params, story: Story) -> bool:
    famous = (params["buy"], params["gain"], params["rise"], params["second_gain"]) == (60, 10, 10, 10)
    return bool(params["rise"] < params["gain"] + params["second_gain"] and not famous)


def _pose(params: Params, role: Role, story: Story) -> Version:
    buy, rise = params["buy"], params["rise"]
    sell = buy + params["gain"]
    resell = sell + rise + params["second_gain"]
    rebuy = sell + rise if role == "trap" else sell
    profit = NORM.solve(buy, sell, rebuy, resell)["profit"]
    slots = {"bought": money(buy), "sold": money(sell), "bought_again": money(rebuy), "sold_again": money(resell)}
    steps = (
        f"The sales bring {money(sell + resell)} and the purchases cost {money(buy + rebuy)}: {money(profit)} is left."
    )
    return Version(slots, answer(profit, "USD"), steps, lure=answer(profit - rise, "USD") if role == "trap" else None)


FAMILY = Family(
    name="crt-repeat-trade",
    title="Repeat trade",
    norm="Profit is all that was received less all that was paid.",
    heuristic="Counting the rise between the first sale and the second purchase as a loss.",
    control="It is bought back at the price it was sold for, so there is no rise to count.",
    measures="Whether cash flows are added up, rather than each change of price.",
    axes={
        "buy": Axis("the first price paid, in dollars", (), (1, 10**7)),
        "gain": Axis("the gain on the first sale", (), (1, 10**6)),
        "rise": Axis("how much more than that sale it costs to buy back", (), (1, 10**6)),
        "second_gain": Axis("the gain on the second sale", (), (1, 10**6)),
    },
    slots={
        "bought": "the first price paid",
        "sold": "the first price received",
        "bought_again": "the second price paid",
        "sold_again": "the second price received",
    },
    rules=("There are no other costs.", "Ask for the total profit."),
    admits=_admits,
    pose=_pose,
)
