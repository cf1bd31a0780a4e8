from collections import Counter
from pathlib import Path

import numpy as np
from msgspec.structs import replace

import itemforge
from benchmarks import analysis as simulation
from benchmarks import shifts
from itemforge.authoring.review.adjudication import Adjudication
from itemforge.evaluation.analysis.select import select
from tests.making import items_of, write_bank


def piloted(items, people=60, reversed_keys=()):
    """Simulated people's replies to the traps among `items`."""
    traps, random = [item for item in items if item.role == "trap"], np.random.default_rng(0)
    correct = simulation.Test(np.zeros(len(traps)), np.full(len(traps), 2)).taken(people, random)
    return [
        replace(reply, item_id=trap.id, set=trap.set, question=trap.question, target=trap.key.text, model="Ana's class")
        for reply in simulation.replies(correct, random, reversed_keys=reversed_keys)
        for trap in [traps[int(reply.id[5:])]]
    ]


def test_selection_beats_chance_on_fresh_people(tmp_path):
    kept, drawn = simulation.selection(tmp_path, 20, np.random.default_rng(0))
    assert kept > drawn + 0.05


def test_sets_stay_whole_and_balanced_and_a_release_says_how_they_were_chosen(run, tmp_path_factory):
    items = items_of("crt1", 9) + items_of("crt2", 5) + items_of("crt3", 2)
    bank, replies = write_bank("items/bank.jsonl", items), piloted(items)
    work = Adjudication([bank], "sam")
    work.rule(items[-3], "accept", "Sound.")
    write_bank("a.jsonl", replies[:320]), write_bank("b.jsonl", replies[320:])
    output = tmp_path_factory.mktemp("elsewhere") / "kept.jsonl"
    run("select", "items", "--scores", "a.jsonl", "b.jsonl", "-n", 10, "-o", output)
    kept = itemforge.load(output)
    assert Counter(item.family for item in kept if item.role == "trap") == {"crt1": 4, "crt2": 4, "crt3": 2}
    assert [replace(item, selected=()) for item in kept] == [one for one in items if one.set in {k.set for k in kept}]
    assert Adjudication([output], "sam").status(items[-3]) == "accepted"
    assert "keys proved, 0 unproved" in run("release", output, "-o", "v1").stderr
    assert "10 of 16 sets were selected on 960 replies by 60 people" in Path("v1/METHODS.md").read_text()
    assert not any(word in file.read_text() for file in Path("v1").rglob("*.*") for word in ("Ana's", "person-1"))


def test_doubtful_rejected_edited_and_unpiloted_sets_are_never_kept(run):
    items = simulation.bank(12)
    write_bank("scores.jsonl", piloted(items[:11], reversed_keys=[0]))
    items[1] = replace(items[1], question="Other words?")
    Adjudication([write_bank("items/bank.jsonl", items)], "sam").rule(items[2], "reject", "Unclear.")
    said = run("select", "items", "--scores", "scores.jsonl", "-n", 9, "-o", "kept.jsonl", status=2).stderr
    assert all(f"{why}: 1" in said for why in ("suspect key", "since the pilot", "in review", "not piloted"))
    run("select", "items", "--scores", "scores.jsonl", "-n", 8, "-o", "kept.jsonl")
    assert [item.id for item in itemforge.load("kept.jsonl")] == [f"item-{n}" for n in range(3, 11)]
    run("select", "items", "--scores", "scores.jsonl", "-n", 8, "-o", "items/bank.jsonl", "--force", status=2)


def test_a_suspect_key_can_be_kept_once_the_supervisor_has_answered_its_flag(run):
    items = simulation.bank(12)
    bank, scores = write_bank("items/bank.jsonl", items), write_bank("scores.jsonl", piloted(items, reversed_keys=[0]))
    Adjudication([bank], "sam").rule(items[0], "accept", "It reads well.")
    run("analyse", scores)  # new evidence, which that ruling did not see
    assert "suspect key: 1" in run("select", bank, "--scores", scores, "-n", 12, "-o", "kept.jsonl", status=2).stderr
    Adjudication([bank], "sam").rule(items[0], "accept", "Solved again: the key is right.")
    run("analyse", scores)
    assert select([bank], [scores], 12).items[0].id == items[0].id


def test_the_report_suspects_the_keys_that_analyse_flags():
    people = piloted(simulation.bank(12), reversed_keys=[0])
    model = [
        replace(people[5], model="m", respondent="", condition=name, outcome="atypical", extracted="77")
        for name in ("bare", "direct", "cot")
    ]
    flags = [row for on in ("people", "models") for row in itemforge.analyse(people + model, on=on).tables["flags"]]
    suspects = {row["Item"]: row["Why"] for row in itemforge.report(people + model).tables["suspect-keys"]}
    assert suspects == {row["Item"]: row["Evidence"] for row in flags if row["Flag"] == "suspect key"}
    assert set(suspects) == {"item-0", people[5].item_id}


def test_a_few_models_select_by_spread_and_are_named_without_their_paths(run):
    items = simulation.bank(12)
    replies = [replace(one, model=f"/home/ana/{one.respondent}.gguf", respondent="") for one in piloted(items, 4)]
    write_bank("scores.jsonl", replies), write_bank("bank.jsonl", items)
    assert "too few" in run("select", "bank.jsonl", "--scores", "scores.jsonl", "-n", 3, "-o", "kept.jsonl").stderr
    (record,) = itemforge.load("kept.jsonl")[0].selected
    assert (record.by, record.models) == (("spread",), tuple(f"person-{n}.gguf" for n in range(4)))


def test_pairs_are_not_chosen_by_their_shift(tmp_path):
    bank = shifts.BANK / "attribute-framing-pair.jsonl"
    rows, chosen = shifts.rows_by_family(bank)["attribute-framing-pair"], []
    ids = {row.id: row.item_id for row in rows}
    for seed in range(2):
        replies = shifts.simulated(rows, shifts.Design("", people=10), 1, np.random.default_rng(seed))
        scores = write_bank(tmp_path / "scores.jsonl", [replace(reply, item_id=ids[reply.id]) for reply in replies])
        chosen.append([item.id for item in select([bank], [scores], 4).items])
    assert chosen[0] == chosen[1] and len(chosen[0]) == 8
