import csv
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

from benchmarks import analysis as simulation
from benchmarks import shifts
from itemforge.authoring.review.adjudication import Adjudication
from itemforge.evaluation.analysis.pilot import Cells, pilot_of
from itemforge.evaluation.analysis.planning import Goal, plans
from itemforge.evaluation.analysis.reliability import agreement, alpha, consistency
from itemforge.evaluation.analysis.run import all_statistics
from itemforge.evaluation.report.shifts import Shift
from tests.making import write_bank


def simulated(people, items=24, each=0, seed=0, reversed_keys=()):
    random = np.random.default_rng(seed)
    test = simulation.Test.drawn(items, random)
    correct = test.taken(people, random)
    return test, correct, list(simulation.replies(correct, random, each, reversed_keys))


def as_models(replies):
    return [replace(reply, model=reply.respondent, respondent="") for reply in replies]


def answering(reply, answer):
    outcome = {reply.target: "correct", reply.intuitive: "intuitive"}.get(answer, "atypical")
    return replace(reply, extracted=answer, outcome=outcome)


def changed(replies, change, item="item-0"):
    return [change(reply) if reply.item_id == item else reply for reply in replies]


def flags_of(replies):
    items = all_statistics(pilot_of(replies), with_2pl=False)[0]
    return {item.id: [flag.name for flag in item.flags] for item in items if item.flags}


def table(name):
    with Path("tables", f"{name}.csv").open() as stream:
        return list(csv.DictReader(stream))


def test_lists_recover_difficulty_and_only_the_reversed_key_is_flagged(run):
    test, _, replies = simulated(300, each=16, reversed_keys=[0])
    run("analyse", write_bank("scores.jsonl", replies), "--tables", "tables")
    rows = {row["Item"]: row for row in table("items")}
    assert np.corrcoef([float(rows[f"item-{n}"]["Difficulty"]) for n in range(24)], test.difficulty)[0, 1] > 0.95
    flagged = {name: row["Flags"] for name, row in rows.items() if row["Flags"]}
    assert flagged == {"item-0": "suspect key; negative discrimination"}
    assert float(rows["item-0"]["Slope"]) < 0 < float(rows["item-1"]["Slope"])
    whole = table("reliability")[0]
    assert float(whole["Modelled"]) == pytest.approx(float(whole["Alpha"]), abs=0.03)
    assert "“5”" in table("flags")[0]["Evidence"]


def test_an_items_figures_are_the_textbook_ones():
    _, correct, replies = simulated(80)
    item = next(one for one in all_statistics(pilot_of(replies), with_2pl=False)[0] if one.id == "item-3")
    own = [reply for reply in replies if reply.item_id == "item-3"]
    lured = sum(reply.extracted == simulation.LURE for reply in own)
    assert item.discrimination == pytest.approx(np.corrcoef(correct[:, 3], correct.sum(axis=1) - correct[:, 3])[0, 1])
    assert (item.correct, item.lure_pull) == (correct[:, 3].mean(), lured / (~correct[:, 3]).sum())
    assert item.seconds == np.median([reply.seconds for reply in own])


def test_alpha_is_cronbachs_and_lists_estimate_the_same():
    _, correct, replies = simulated(400)
    assert alpha(Cells(replies), 24).value == pytest.approx(simulation.cronbach(correct))
    from_lists = alpha(Cells(list(simulation.replies(correct, np.random.default_rng(0), each=6))), 24)
    assert from_lists.low < simulation.cronbach(correct) < from_lists.high < from_lists.low + 0.15
    assert alpha(Cells(simulated(100, each=2)[2]), 24) is None


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda reply: answering(reply, "5"), ["ceiling"]),
        (lambda reply: answering(reply, "5" if reply.extracted == "5" else "77"), ["dead lure"]),
        (lambda reply: answering(replace(reply, target="6"), reply.extracted), ["suspect key"]),
        (lambda reply: answering(reply, "10"), None),  # a trap that catches everybody is not at fault
        (lambda reply: answering(replace(reply, role="control"), "5"), None),
        (lambda reply: answering(replace(reply, role="twin", target="10", intuitive=""), reply.extracted), None),
    ],
    ids=["ceiling", "dead lure", "key that nobody gives", "hard", "easy control", "twin that rewards the habit"],
)
def test_each_fault_gets_its_own_flag(change, expected):
    test, _, replies = simulated(150)
    name = f"item-{np.abs(test.difficulty - 0.3).argmin()}"
    assert flags_of(changed(replies, change, name)) == ({name: expected} if expected else {})


def test_a_hard_traps_reversed_key_is_found_though_its_discrimination_is_near_0():
    random = np.random.default_rng(0)
    test = simulation.Test.drawn(24, random)
    test.difficulty[0], test.slope[0] = 2.5, 1.5
    found = flags_of(list(simulation.replies(test.taken(300, random), random, reversed_keys=[0])))
    assert found["item-0"][0] == "suspect key"


@pytest.mark.parametrize(("people", "each"), [(4, 0), (25, 0), (120, 8)])
def test_sound_items_are_seldom_flagged(people, each):
    assert sum(len(flags_of(simulated(people, each=each, seed=seed)[2])) for seed in range(6)) <= 1


@pytest.mark.parametrize("spread", [0, 0.08])
def test_models_that_choose_between_key_and_lure_at_random_cast_no_doubt(spread):
    random = np.random.default_rng(1)
    replies = as_models(simulated(20, items=400)[2])
    shares = {reply.model: 0.5 + random.uniform(-spread, spread) for reply in replies}
    assert flags_of([answering(one, "5" if random.random() < shares[one.model] else "10") for one in replies]) == {}


def test_unanswerable_versions_that_all_get_right_are_not_suspect():
    replies = [replace(answering(reply, "5"), role="unanswerable") for reply in simulated(8)[2]]
    assert flags_of(replies) == {}


@pytest.mark.parametrize(
    ("field", "proved", "is_suspect"),
    [("repeat", False, False), ("condition", False, True), ("condition", True, False), ("model", True, True)],
)
def test_a_slip_casts_doubt_only_with_independent_witnesses(field, proved, is_suspect):
    slip = replace(answering(as_models(simulated(1)[2])[0], "7"), proved=proved)
    values = {"repeat": (1, 2, 3), "condition": ("bare", "direct", "cot"), "model": "abc"}[field]
    assert bool(flags_of([replace(slip, **{field: value}) for value in values])) == is_suspect


def test_three_models_that_agree_cast_doubt_and_the_rest_is_not_estimated(run):
    replies = changed(as_models(simulated(3)[2]), lambda reply: answering(reply, "7"))
    said = run("analyse", write_bank("scores.jsonl", replies), "--tables", "tables").stdout
    assert [row["Item"] for row in table("flags")] == ["item-0"]
    assert {row[name] for row in table("items") for name in ("Difficulty", "Discrimination")} == {""}
    assert all(part in said for part in ("No discrimination for 24", "and the pilot has 3", "No alpha for"))


@pytest.mark.parametrize("outcome", ["correct", "intuitive", "unclear", "no-answer"])
@pytest.mark.parametrize(("people", "items"), [(1, 1), (110, 9)])
def test_replies_that_do_not_vary_give_no_figures(run, outcome, people, items):
    replies = [replace(reply, outcome=outcome) for reply in simulated(people, items)[2]]
    run("analyse", write_bank("scores.jsonl", replies + as_models(replies[:items])), "--tables", "tables")
    assert {(row["Difficulty"], row["Discrimination"]) for row in table("items")} == {("", "")}
    assert not Path("tables/plan.csv").exists()


def test_people_models_conditions_and_versions_are_kept_apart():
    people = simulated(30)[2]
    others = [replace(reply, condition="cot") for reply in people[:100]]
    edited = [replace(reply, question="Earlier words") for reply in people[:7]]
    pilot = pilot_of([*edited, *people, *others, *as_models(people[:48])])
    assert (pilot.on, pilot.replies, pilot.outdated) == ("people", people, 7)
    assert pilot_of([*people, *others], conditions=["cot"]).replies == others
    assert len(pilot_of([*people, *as_models(people[:48])], on="models").replies) == 48


def test_agreement_tells_a_model_like_people_from_its_opposite():
    test, _, people = simulated(100)
    models = [
        answering(replace(reply, model=name, respondent=""), "5" if is_easy == likes_easy else "10")
        for reply in people[:24]
        for is_easy in [test.difficulty[int(reply.id[5:])] < 0]
        for name, likes_easy in (("alike", True), ("opposite", False))
    ]
    found = agreement(pilot_of(people + models))
    alike, opposite = (row[found.columns.index("Agreement")] for row in found.rows)
    assert alike > 0.7 and opposite == pytest.approx(-alike)


def test_consistency_is_fleisss_kappa():
    repeats = [replace(reply, repeat=1 + int(reply.respondent[7:])) for reply in simulated(4)[2]]
    outcomes = [[one.outcome for one in repeats if one.id == f"item-{n}"] for n in range(24)]
    (row,) = consistency(repeats).rows
    assert row[3:5] == (24, 4) and row[-1] == pytest.approx(fleiss_kappa(aggregate_raters(np.array(outcomes))[0]))


def test_pairs_are_judged_by_their_answers():
    rows = shifts.rows_by_family(shifts.BANK / "attribute-framing-pair.jsonl")["attribute-framing-pair"]
    replies = shifts.simulated(rows, shifts.Design("", people=60), 2, np.random.default_rng(0))
    replies = [replace(reply, item_id=reply.id) for reply in replies]
    backwards, stuck = list(dict.fromkeys(reply.set for reply in replies))[:2]
    for reply in replies:
        reply.extracted = "4" if reply.set == stuck else reply.extracted
        if reply.set == backwards:
            reply.pull = "lower" if reply.pull == "higher" else "higher"
    items, pairs, _ = all_statistics(pilot_of(replies), with_2pl=True)
    flagged = {item.set: item.flags[0].name for item in items if item.flags}
    assert flagged == {backwards: "reversed pull", stuck: "no variation"}
    assert {item.correct for item in items} == {None}
    last = pairs[-1]
    assert last.shift == pytest.approx(Shift([one for one in replies if one.set == last.set]).tested.estimate.value)


def test_a_plan_for_pairs_has_about_its_power():
    random, goal = np.random.default_rng(0), Goal(30)
    plan = plans(pilot_of(simulation.pair_replies(20, 40, 10, goal, random)), goal)[0][1]
    assert plan.measure == "shift" and 0.68 < simulation.power_for_pairs(plan, goal, 80, random) < 0.93


@pytest.mark.parametrize("models", [False, True])
def test_a_plan_has_about_its_power(models):
    random, goal = np.random.default_rng(0), Goal(20)
    plan = simulation.planned(goal, 0.5, random, models=models)[not models]
    assert 0.68 < simulation.power(plan, goal, 0.5, 120, random) < 0.93


@pytest.mark.parametrize("option", [("--difference", 0.1), ("--power", 80), ("--story-sd", "nan"), ("--per-person", 0)])
def test_a_goal_in_the_wrong_unit_is_refused(run, option):
    assert "must be" in (said := run("analyse", "scores.jsonl", *option, status=2).stderr) or "Give the" in said


def test_flags_reach_adjudicate_until_they_are_ruled_on(run):
    bank = write_bank("items/bank.jsonl", simulation.bank(24))
    replies = changed(as_models(simulated(3)[2]), lambda reply: answering(reply, "7"))
    assert "1 flagged item" in run("analyse", write_bank("scores.jsonl", replies)).stderr
    work = Adjudication([bank], "sam")
    assert [item.id for item in work.search("to decide")] == ["item-0"]
    work.rule(work.items["item-0"], "accept", "The key is right.")
    assert "flagged" not in run("analyse", "scores.jsonl").stderr
    assert Adjudication([bank], "sam").search("to decide") == []


def test_an_item_mended_since_the_pilot_is_not_sent(run):
    first, *rest = simulation.bank(24)
    write_bank("items/bank.jsonl", [replace(first, key=replace(first.key, text="7")), *rest])
    replies = changed(as_models(simulated(3)[2]), lambda reply: answering(reply, "7"))
    assert "Not sent there: 1" in run("analyse", write_bank("scores.jsonl", replies)).stderr
    assert not Path("reviews").exists()
