"""The pairs on risk, money and comparison: what each version offers is worked out again from its printed numbers."""

import re
from fractions import Fraction

import pytest

from itemforge.formula import solve
from itemforge.generators.library import Library
from tests.making import sets_of

FAMILIES = [
    "attribute-framing-pair",
    "certainty-effect-pair",
    "decoy-pair",
    "denominator-neglect-pair",
    "framing-pair",
    "mental-accounting-pair",
    "money-illusion-pair",
    "reflection-pair",
    "risk-aversion-pair",
    "sunk-cost-pair",
]
NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"


def numbers(text, before="", after=""):
    return [Fraction(digits.replace(",", "")) for digits in re.findall(f"{before}({NUMBER}){after}", text)]


def money(text):
    return numbers(text, before="[$£€]")


def shares(text):
    return [number / 100 for number in numbers(text, after="%")]


def shared_text(item):
    return item.question.replace(item.difference.text, "")


def stored_outcomes(item):
    return [solve(formula).value for formula in (item.formula, *item.difference.outcomes)]


def pairs(family):
    return sets_of(family, 48, seed=7)


@pytest.mark.parametrize("family", FAMILIES)
def test_there_are_sixteen_situations_with_four_seeds(family):
    stories = [bound.story for bound in Library().bound_stories(family).values()]
    assert len({story.situation for story in stories}) == 16
    assert sum(story.seed for story in stories) == 4
    assert len({story.build for story in stories}) >= 4


@pytest.mark.parametrize("family", FAMILIES)
def test_there_are_hundreds_of_distinct_sets(family):
    assert len({(trap.question, twin.question) for trap, twin in sets_of(family, 300)}) == 300


def test_what_is_lost_in_one_frame_is_what_is_not_saved_in_the_other():
    for losses, gains in pairs("framing-pair"):
        total = numbers(shared_text(losses))[0]
        [lost], [saved] = (numbers(item.question, before="exactly [$£€]?") for item in (losses, gains))
        none_lost, all_lost = shares(losses.question)
        assert lost + saved == total and none_lost + all_lost == 1
        assert shares(gains.question) == [none_lost, all_lost]
        assert stored_outcomes(losses) == stored_outcomes(gains) == [saved, none_lost, all_lost]
        assert saved < none_lost * total  # the gamble pays for its risk


def test_the_rates_of_success_and_failure_are_complements():
    for success, failure in pairs("attribute-framing-pair"):
        [good], [bad] = shares(success.difference.text), shares(failure.difference.text)
        assert good + bad == 1
        assert stored_outcomes(success) == stored_outcomes(failure) == [good]


def test_scaled_chances_are_the_certain_choice_behind_one_common_risk():
    for certain, scaled in pairs("certainty-effect-pair"):
        [chance], (safer, riskier) = shares(certain.question), shares(scaled.question)
        assert "certain" in certain.difference.text and "certain" not in scaled.question
        assert safer * chance == riskier < safer <= Fraction(1, 2)
        assert stored_outcomes(certain) == stored_outcomes(scaled) == [chance, *money(certain.question)]


def test_mirrored_losses_and_gains_reach_the_same_final_sums():
    for losses, gains in pairs("reflection-pair"):
        (top, cut, fall), (base, extra, rise) = money(losses.question), money(gains.question)
        assert shares(losses.question) == shares(gains.question) == [Fraction(1, 2)] * 2
        assert (cut, fall) == (extra, rise) == (extra, 2 * extra)
        assert [top - cut, top, top - fall] == [base + extra, base + rise, base]
        assert stored_outcomes(losses) == stored_outcomes(gains) == [base + extra, top, base]
        assert len(re.findall(r"\byou (?:will )?(?:have to )?(?:pay|owe|lose)\b", losses.question)) >= 2
        assert not re.search(r"\byou (?:will )?(?:have to )?(?:pay|owe|lose)\b", gains.question)


def sure_equivalent(payments, wealth):
    """What an even gamble is worth to someone very averse to risk: utility is -1 / wealth ** 4."""
    return (sum((wealth + payment) ** -4 for payment in payments) / 2) ** -0.25 - wealth


def test_a_wider_spread_keeps_the_average_and_costs_a_cautious_saver_under_one_percent():
    for wide, narrow in pairs("risk-aversion-pair"):
        far, near, [savings] = money(wide.difference.text), money(narrow.difference.text), money(shared_text(wide))
        assert 0 < far[0] < near[0] < near[1] < far[1] < savings / 100
        assert stored_outcomes(wide) == stored_outcomes(narrow) == [sum(far) / 2] == [sum(near) / 2]
        assert 0.99 < sure_equivalent(far, savings) / sure_equivalent(near, savings) < 1
        assert re.search(r"equal|even|same chance|half|fifty-fifty|as likely as not|a coin", wide.question)


def test_a_large_or_trifling_outlay_changes_no_future():
    for much, little in pairs("sunk-cost-pair"):
        [spent], trifle = money(much.difference.text), min(money(little.difference.text))
        ahead = [now for now, other in zip(money(much.question), money(little.question), strict=False) if now == other]
        chances = shares(much.question)
        if not chances:  # a purchase names its full price in both versions
            assert spent in money(little.difference.text)
            ahead = money(shared_text(much))
        cost, *payoff, funds = sorted(ahead)
        expected = sum(chance * amount for chance, amount in zip(chances, payoff, strict=True))
        assert spent >= max(20 * trifle, 2 * cost)
        assert stored_outcomes(much) == stored_outcomes(little) == [funds, funds - cost + expected]


def test_a_nominal_rise_and_a_nominal_cut_buy_the_same():
    pulls = set()
    for rising, falling in pairs("money-illusion-pair"):
        [before], (rise, inflation), [cut] = money(rising.question), shares(rising.question), shares(falling.question)
        real = before - before * cut
        assert real + real * inflation == before + before * rise
        assert stored_outcomes(rising) == stored_outcomes(falling) == [real]
        pulls.add(rising.pull.text)
    assert pulls == {"higher", "lower"}  # so a mere liking for rises does not pass for the bias


def test_the_large_and_the_small_ratio_are_equal():
    for large, small in pairs("denominator-neglect-pair"):
        (many, out_of_many), (few, out_of_few) = numbers(large.difference.text), numbers(small.difference.text)
        assert many * out_of_few == few * out_of_many and many >= 100 * few
        assert few.denominator == 1
        assert stored_outcomes(large) == stored_outcomes(small) == [few / out_of_few]


def test_either_loss_leaves_the_same_money():
    for tied, apart in pairs("mental-accounting-pair"):
        funds, price = money(shared_text(tied))
        assert money(tied.difference.text) == money(apart.difference.text) == [price]
        assert stored_outcomes(tied) == stored_outcomes(apart) == [funds - 2 * price, funds - price]


def test_a_decoy_is_beaten_by_the_option_that_it_pulls_towards_and_by_no_other():
    for members in pairs("decoy-pair"):
        for item in members:
            from_first_price = re.search("[$£€].*", shared_text(item), re.DOTALL)[0]
            figures = numbers(from_first_price)
            cheaper, better = sorted([figures[0:2], figures[2:4]])
            more_is_better = better[1] > cheaper[1]
            assert more_is_better == (item.params["better"] == "more")
            price, quality = numbers(item.difference.text)
            beaten_by = [
                end
                for end, (its_price, its_quality) in {"lower": cheaper, "higher": better}.items()
                if its_price <= price and (its_quality >= quality if more_is_better else its_quality <= quality)
            ]
            assert beaten_by == [item.pull.text]
