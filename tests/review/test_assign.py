import json
import re
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from itemforge.authoring.review.assign import NothingToAssign, plan
from itemforge.authoring.review.ordering import spread
from itemforge.authoring.review.selection import Selection
from itemforge.bank.item import Answer
from itemforge.generators.registry import family_names
from tests.review.study import Study, generated, simple

TELLING = re.compile(
    r"itemforge|\b(keys?|lures?|famil(y|ies)|roles?|ids?|origins?|traps?|controls?|twins?|probes?|planted|attention)\b"
    r"|crt|bias|intuiti|illusion|heuristic|hypothes|trick|correct|reflect",
    re.IGNORECASE,
)


def test_packets_of_every_family_hold_only_what_is_shown(run, tmp_path):
    items = [item for family in family_names() for item in generated(family, 1, with_controls=True)]
    Study(tmp_path, items)
    result = run("review", "assign", "items", "--reviewers", "ann,ben", "-o", "out")
    assert "left out" not in result.stderr
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["ann.json", "ben.json"]
    tokens = []
    for path in (tmp_path / "out").iterdir():
        packet = json.loads(text := path.read_text())
        shown = Counter((one["question"], *sorted(one["options"])) for one in packet["questions"])
        planted = shown - Counter((item.question, *sorted(item.options)) for item in items)
        assert (shown.total(), planted.total()) == (len(items) - sum(item.is_paired for item in items) // 2 + 3, 3)
        assert {tuple(one) for one in packet["questions"]} == {("token", "question", "options")}
        assert not any(item.id in text or item.set in text or item.story in text for item in items)
        tokens += [one["token"] for one in packet["questions"]]
        assert not TELLING.search(json.dumps([packet | {"questions": []}, list(planted)]))
    assert len(set(tokens)) == len(tokens)


def test_each_reviewer_has_their_own_order_of_items_and_options(tmp_path):
    study = Study(tmp_path, generated("sunk-cost", 16))
    ann, ben = (one.packet.questions for one in plan([study.file], ["ann", "ben"], checks=0, random=Random(1)))
    assert [one.question for one in ann] != [one.question for one in ben]
    assert {(one.question, one.options) for one in ann} != {(one.question, one.options) for one in ben}


def test_sets_are_split_among_enough_reviewers_and_loads_are_even(tmp_path):
    study = Study(tmp_path, generated("crt1", 9, with_controls=True))
    made = plan([study.file], list("abcdefg"), checks=0)
    slots = [list(one.assignment.slots.values()) for one in made]
    assert set(Counter(slot.item for own in slots for slot in own).values()) == {2}
    assert all(len({slot.set for slot in own}) == len(own) for own in slots)
    assert {len(own) for own in slots} == {7, 8}
    assert made[0].assignment.warnings == ()


def test_too_few_reviewers_is_warned_of_and_recorded_and_sets_stay_apart(tmp_path):
    study = Study(tmp_path, generated("crt1", 12, with_controls=True))
    study.assign("ann", "ben")
    assert study.summary().warnings[0].startswith("12 sets had two or more members go to one reviewer")
    sets = [slot.set for slot in plan([study.file], ["ann", "ben"])[0].assignment.slots.values()]
    assert all(name not in sets[place + 1 : place + 10] for place, name in enumerate(sets) if name)


@given(st.lists(st.integers(1, 4), min_size=1, max_size=25), st.integers())
def test_spreading_keeps_every_member_and_reaches_the_best_distance(sizes, seed):
    groups = [[(group, n) for n in range(size)] for group, size in enumerate(sizes)]
    order, distance = spread(groups, Random(seed), lambda member: member[1] == 0)
    assert dict(order) == dict.fromkeys(range(len(sizes)), 0)
    assert sorted(order) == [member for group in groups for member in group]
    gaps = [b - a for a in range(len(order)) for b in range(a + 1, len(order)) if order[a][0] == order[b][0]]
    assert distance == min(gaps, default=None)
    if gaps:
        assert distance >= min(10, (sum(sizes) - sizes.count(max(sizes))) // (max(sizes) - 1))


def test_an_item_never_goes_to_its_author_or_to_one_who_saw_its_key(tmp_path):
    study = Study(tmp_path, [simple(1, author="ANN "), simple(2), simple(3, author="ben")])
    study.adjudication("cy").unblind(study.items[1])
    made = plan([study.file], ["Ann", "ben", "cy"], checks=0)
    given_to = {one.packet.reviewer: {slot.item for slot in one.assignment.slots.values()} for one in made}
    assert given_to == {"Ann": {"q2", "q3"}, "ben": {"q1", "q2"}, "cy": {"q1", "q3"}}


def test_an_item_with_a_telling_word_is_held_back_by_name(tmp_path):
    told = [simple(1, question="CRT item: what is 2 + 2?"), simple(2, options=("3", "The intuitive one"))]
    study = Study(tmp_path, [*told, simple(3, question="Is a biased coin in a mouse trap a lure?")])
    (packet, assignment), _ = plan([study.file], ["ann", "ben"], checks=0)
    assert len(packet.questions) == 1
    assert "q1 has 'CRT', q2 has 'intuitive'" in assignment.warnings[0]


def test_the_untrue_option_of_an_illusion_is_not_shown(tmp_path):
    untrue = "The question contains an untrue assumption"
    item = simple(1, family="illusion", options=(untrue, "Two", "Ten", "None of the above"), key=Answer(untrue))
    study = Study(tmp_path, [item])
    session = study.fill(study.assign("ann", per_item=1)[0], answer="", remarks=["untrue"])
    assert (sorted(session.question.options[:2]), session.question.options[2:]) == (["Ten", "Two"], item.options[3:])
    assert study.statuses() == ["accepted"]


def test_filters_and_limit_choose_and_a_second_batch_takes_the_rest(tmp_path):
    study = Study(tmp_path, generated("crt1", 4, with_controls=True) + generated("crt2", 4) + generated("crt3", 4))
    selection = Selection(families=("crt1", "crt2"), roles=("trap",), limit=4)
    batches = []
    for _ in range(2):
        packet = json.loads(study.assign("ann", "ben", selection=selection)[0].read_text())
        batches.append([i for i in study.items if i.question in [one["question"] for one in packet["questions"]]])
        assert Counter((item.family, item.role) for item in batches[-1]) == {("crt1", "trap"): 2, ("crt2", "trap"): 2}
    assert len({item.id for batch in batches for item in batch}) == 8


def test_a_half_reviewed_item_needs_one_more_and_a_decided_one_none(tmp_path):
    study = Study(tmp_path, [simple(1)])
    study.fill(study.assign("ann", "ben")[0])
    (packet,) = study.assign("ann", "cy", "dee")
    assert packet.name != "ann.json"
    study.fill(packet)
    with pytest.raises(NothingToAssign):
        study.assign("eve", "fay")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--reviewers", "ann,Ann"], "named twice"),
        (["--reviewers", "../x,b"], "cannot be a name"),
        (["--reviewers", ","], "No reviewer"),
        (["--reviewers", "a,b", "--family", "onw"], "Did you mean 'own'"),
        (["--reviewers", "a,b", "--id", "zz"], "No item or set"),
    ],
)
def test_bad_requests_write_nothing(run, tmp_path, options, message):
    Study(tmp_path, [simple(1)])
    assert message in run("review", "assign", "items", *options, "-o", "out", status=2).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["items"]


def test_packets_are_replaced_only_with_force(run, tmp_path):
    Study(tmp_path, [simple(1)])
    command = ["review", "assign", "items", "--reviewers", "a,b", "-o", "out"]
    run(*command)
    assert "--force" in run(*command, status=2).stderr
    assert len(list((tmp_path / "reviews" / "assignments").iterdir())) == 2
    run(*command, "--force")


@pytest.mark.parametrize(
    "words", [["review"], ["review", "open"], ["review", "serve"], ["review", ".", "--as", "a"], ["write"]]
)
def test_the_help_that_assistants_see_tells_nothing(run, words):
    assert not TELLING.search(run(*words, "--help").output)
    assert not TELLING.search(run(*words, "--nonsense", status=2).output)


def test_an_option_that_names_others_keeps_its_meaning(tmp_path):
    study = Study(tmp_path, [simple(1, options=("Two", "2", "Ten", "Both A and B", "Six"))])
    made = plan([study.file], [f"r{n}" for n in range(20)], per_item=20, checks=0, random=Random(1))
    orders = {one.packet.questions[0].options for one in made}
    assert len(orders) > 1
    assert all(set(order[:2]) == {"Two", "2"} and order[3] == "Both A and B" for order in orders)


def test_a_traps_calculation_or_fact_never_comes_before_it(tmp_path):
    study = Study(tmp_path, [*generated("crt1", 9, with_controls=True), *generated("illusion", 9, with_controls=True)])
    roles = {item.id: item.role for item in study.items}
    for _, assignment in plan([study.file], ["ann", "ben"], checks=0):
        last = {slot.set: roles[slot.item] for slot in assignment.slots.values()}
        assert Counter(last.values()) == {"arithmetic": 9, "probe": 9}


def test_a_packet_in_another_language_names_it_and_has_no_english_checks(run, tmp_path):
    Study(tmp_path, [replace(item, language="ja") for item in generated("crt1", 3)])
    result = run("review", "assign", "items", "--reviewers", "ann,ben", "-o", "out")
    assert "no attention checks" in result.stderr
    assert [one["language"] for one in json.loads((tmp_path / "out/ann.json").read_text())["questions"]] == ["ja"] * 3
