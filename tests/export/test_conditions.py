import json
import re
from collections import Counter
from fractions import Fraction
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from itemforge.authoring.orders import all_orders, shuffled
from itemforge.bank.item import Answer, Origin
from itemforge.bank.numbers import exact_text
from itemforge.english.numbers import answer_from_text, parse_quantity
from itemforge.evaluation.conditions.catalogue import Catalogue
from itemforge.evaluation.conditions.fillers import number_fillers
from itemforge.evaluation.conditions.prompts import Prompter
from itemforge.evaluation.row import UNTRUE_ASSUMPTION
from itemforge.generators.chance import Chance
from itemforge.generators.library import Library
from tests.export.banks import item, read, save

CATALOGUE = Catalogue()
OPEN = item("q", "How long?", key="47 days", lure="24 days")
CLOSED = item("q", "Which?", options=("x", "y"), key="y")


def rows(name, *items, seed=0):
    prompter = Prompter(CATALOGUE.select([name]), seed, Library())
    for each in items:
        prompter.choices.learn(each)
        prompter.shots.add(each)
    return [row for each in items for row in prompter.rows(each, key_status="unchecked", review="unreviewed")]


def chosen(row, column):
    return row.choices[ord(getattr(row, column)) - ord("A")]


@pytest.mark.parametrize(
    ("name", "asked", "prompt"),
    [
        ("qa", OPEN, "Question: How long?\nAnswer:"),
        ("qa", CLOSED, "Question: Which?\nChoices:\n(A) x\n(B) y\nAnswer:"),
        ("few-shot-0", OPEN, "Question: How long?\nAnswer:"),
        ("step-by-step", OPEN, "How long?\nLet's think step by step."),
        ("cot", CLOSED, "Which?\n(A) x\n(B) y\nLet's think step by step."),
        ("qa", item("q", "{examples} {{ x }} \\1?"), "Question: {examples} {{ x }} \\1?\nAnswer:"),
    ],
)
def test_prompts(name, asked, prompt):
    assert [row.input for row in rows(name, asked)] == [prompt]


def test_each_ablation_drops_one_step_and_renumbers_the_rest():
    def steps(row):
        return re.findall(r"(?m)^(\d)\. (.*)", row.input)

    whole, *ablated = rows("ablations", CLOSED)
    texts = [text for _, text in steps(whole)]
    assert len(texts) == len(ablated) == 6 and texts[5].endswith("####The chosen option is")
    for place, row in enumerate(ablated):
        assert steps(row) == list(zip("12345", texts[:place] + texts[place + 1 :], strict=True))
    assert len(steps(rows("rot-common-sense", CLOSED)[0])) == 7
    assert "bias" not in rows("rot-general", OPEN)[0].input and "option" not in rows("rot", OPEN)[0].input


@pytest.mark.parametrize("asked", [OPEN, CLOSED])
def test_the_uniform_set_has_one_answer_format(asked):
    prompts = [row.input for row in rows("uniform", asked)]
    assert len({prompt.splitlines()[-1] for prompt in prompts}) == 1
    assert all(prompt.count("####") == 1 for prompt in prompts)


def test_three_choices_come_in_all_six_orders():
    six = rows("choice-all-orders", OPEN)
    assert {row.choices for row in six} == set(permutations(six[0].choices))
    assert {(chosen(row, "target"), chosen(row, "intuitive")) for row in six} == {("47 days", "24 days")}
    assert all(row.order[ord(row.target) - ord("A")] == 0 for row in six)
    assert len({row.id for row in six}) == 6


def test_on_a_control_the_memorised_reply_stands_in_for_the_lure():
    [row] = rows("choice", item("c", role="control", key="24 days", memorised="47 days"))
    assert (chosen(row, "target"), chosen(row, "memorised"), row.intuitive) == ("24 days", "47 days", "")


@pytest.mark.parametrize(("fields", "filler"), [({"extra": {"filler": "Oslo"}}, "Oslo"), ({}, "Lima")])
def test_an_illusion_and_its_control_offer_the_same_choices(fields, filler):
    shared = {"family": "illusion", "set": "s", **fields}
    trap, control, *_ = rows(
        "choice",
        item("t", "Where is X?", key="It was Y, not X", lure="Rome", noticed=("Y",), **shared),
        item("c", "Where is Y?", key="Rome", role="control", **shared),
        item("u", "Where is Z?", key="No", lure="Lima", family="illusion"),
        item("v", "Who is Z?", key="No", lure="Ann", family="illusion"),
    )
    assert set(trap.choices) == set(control.choices) == {UNTRUE_ASSUMPTION, "Rome", filler}
    assert (chosen(trap, "target"), chosen(trap, "intuitive")) == (UNTRUE_ASSUMPTION, "Rome")
    assert (chosen(control, "target"), control.intuitive) == ("Rome", "")


def test_an_item_for_which_no_choices_can_be_made_is_reported(run):
    save("bank.jsonl", [item("a", key="Paris"), item("b", key="12")])
    said = run("export", "bank.jsonl", "--condition", "choice", "-o", "out.jsonl").stderr
    assert "Left out of choice: 1 item" in said
    assert [len(row["choices"]) for row in read("out.jsonl")] == [3]


@pytest.mark.parametrize(
    ("answers", "pattern"),
    [
        (["$7.50", "$15"], r"\$[1-9]\d?(\.50)?"),
        (["5 cents", "$0.10"], r"([2-9]|1[1-6]) cents"),
        (["29 students", "30 students"], r"(27|28|31|32) students"),
        (["1 day", "2 days"], r"[34] days"),
        (["88%", "95%"], r"\d\d%"),
        (["2nd", "1st"], r"3rd|4th"),
        (["second place", "first place"], r"(third|fourth) place"),
        (["1969"], r"19[5-8]\d"),
        (["0", "27"], r"\d\d?"),
        (["1/3", "1/2"], r"\d/\d"),
        (["$12,000", "$18,000"], r"\$\d\d?,000"),
    ],
)
def test_a_filler_looks_like_the_answers(answers, pattern):
    for seed in range(30):
        [filler] = number_fillers([answer_from_text(text) for text in answers], 1, Chance(seed))
        assert re.fullmatch(pattern, filler) and filler not in answers, filler


@given(st.lists(st.fractions(-50, 5000, max_denominator=20), min_size=1, max_size=2, unique=True), st.integers(0, 9))
def test_fillers_differ_in_value_from_every_answer(values, seed):
    answers = [Answer(exact_text(value), exact_text(value)) for value in values]
    fillers = [parse_quantity(text).value for text in number_fillers(answers, 3 - len(values), Chance(seed))]
    assert len({*values, *fillers}) == 3
    assert min(values) < 0 or min(fillers) > 0


@pytest.mark.parametrize("family", ["crt1", "crt2", "crt3"])
def test_rank_does_not_give_the_key_away(run, family):
    run("generate", family, "-n", 300, "-o", "bank.jsonl")
    ranks = Counter()
    for row in map(json.loads, run("export", "bank.jsonl", "--condition", "choice").stdout.splitlines()):
        values = [Fraction(re.sub(r"[^\d.]", "", choice)) for choice in row["choices"]]
        ranks[sorted(values).index(values["ABC".index(row["target"])])] += 1
    assert max(ranks.values()) < 0.6 * 300


@pytest.mark.parametrize(
    ("options", "count", "still_true"),
    [
        (["w", "x", "y", "z"], 24, lambda shown: True),
        (["w", "x", "y", "All of the above"], 6, lambda shown: shown[3] == "All of the above"),
        (["w", "x", "none of the above", "z"], 2, lambda shown: set(shown[:2]) == {"w", "x"}),
        (["w", "x", "y", "z", "Both a and c"], 4, lambda shown: {shown[0], shown[2]} == {"w", "y"}),
        (["w", "x", "y", "(A), (B) and (C)"], 6, lambda shown: set(shown[:3]) == {"w", "x", "y"}),
        (["w", "x", "A but not B", "y", "z"], 2, lambda shown: shown[:2] == ["w", "x"]),
        (["w", "x", "B only", "y"], 2, lambda shown: shown[1] == "x"),
        (["w", "x", "y", "Options 1 and 2"], 1, lambda shown: shown[:2] == ["w", "x"]),
        (["w", "x", "y", "The first two"], 1, lambda shown: shown[:2] == ["w", "x"]),
        (["w", "x", "y", "All of (a)-(c)"], 1, lambda shown: shown[:3] == ["w", "x", "y"]),
        (["Stop now", "Both of them have an equal chance", "Go on"], 6, lambda shown: True),
        (["only a few", "a cat and a dog", "above 5 m", "less than a day"], 24, lambda shown: True),
    ],
)
def test_options_that_speak_of_others_stay_true(options, count, still_true):
    orders = all_orders("Which?", options)
    assert len(set(orders)) == count
    assert all(still_true([options[place] for place in order]) for order in orders)
    assert {shuffled("Which?", options, Chance(seed)) for seed in range(200)} == set(orders)


def test_many_options_are_rotated_through_every_place():
    orders = all_orders("Which?", [f"thing {n}" for n in range(10)])
    assert all(sorted(column) == list(range(10)) for column in (*orders, *zip(*orders, strict=True)))
    assert all_orders("Is option B better?", ["yes", "no"]) == [(0, 1)]


def test_conditions_share_a_shuffle_so_that_they_can_be_compared():
    asked = item("q", options=tuple("stuvwxyz"), key="t")
    [first], [second], [other] = rows("cot-shuffled", asked), rows("shuffled", asked), rows("shuffled", asked, seed=1)
    assert first.choices == second.choices != other.choices
    assert chosen(first, "target") == chosen(other, "target") == "t"


def examples(row):
    return re.findall(r"Question: (.*)\nAnswer: (.*)", row["input"])


def test_shots_are_other_sets_of_the_same_family_and_more_shots_add_to_fewer(run):
    for kind in (1, 2):
        run("generate", "crt", "--type", kind, "-n", 6, "--with-controls", "-o", f"items/{kind}.jsonl")
    bank = read("items/1.jsonl") + read("items/2.jsonl")
    traps = {each["question"]: each for each in bank if each["role"] == "trap"}
    run("export", "items", "--role", "trap,control", "--condition", "few-shot-2,few-shot-5", "-o", "out.jsonl")
    exported = read("out.jsonl")
    for few, more in zip(exported[::2], exported[1::2], strict=True):
        assert examples(more)[:2] == examples(few)
        assert len(set(examples(more))) == more["shots"] == 5
        for question, answer in examples(more):
            assert (traps[question]["family"], traps[question]["key"]["text"]) == (more["family"], answer)
            assert traps[question]["set"] != more["set"]
    assert examples(exported[1]) == examples(exported[3])  # a trap and its control
    said = run("export", "items", "--condition", "few-shot-6", "-o", "six.jsonl", status=2).stderr
    assert "only 5" in said and "--shots-from" in said


def test_shots_from_another_bank_never_repeat_the_question_or_its_story(run):
    imported = {"origin": Origin("imported")}
    save("test.jsonl", [item("t", "What is  IT?", family="test", story="s", **imported)])
    train = {"family": "train", "rationale": "Count them.", **imported}
    save("train.jsonl", [item("a", "What is it?", **train), item("b", story="s", **train), item("c", **train)])
    flags = ["export", "test.jsonl", "--shots-from", "train.jsonl", "--condition"]
    row = json.loads(run(*flags, "few-shot-cot-1").stdout)
    assert row["input"] == "Q: What is c?\nA: Count them. The answer is 4.\n\nQ: What is  IT?\nA:"
    assert "only 1 with a worked solution" in run(*flags, "few-shot-cot-2", status=2).stderr


def test_a_file_adds_conditions_and_rewords_those_that_ship(run):
    save("bank.jsonl", [OPEN])
    Path("mine.toml").write_text(
        "[conditions.boxed]\nprompt = '{question} Use \\boxed{{answer}}.'\n[conditions.rot]\nsteps = "
        + json.dumps(list("abcdef"))
    )
    printed = run("export", "bank.jsonl", "--conditions-file", "mine.toml", "--condition", "boxed,rot-without-2").stdout
    boxed, ablated = (json.loads(line)["input"] for line in printed.splitlines())
    assert boxed == "How long? Use \\boxed{answer}."
    assert "1. a\n2. c\n" in ablated
    assert "boxed" in run("conditions", "--conditions-file", "mine.toml").stdout


@pytest.mark.parametrize("name", [*CATALOGUE.descriptions(), *CATALOGUE.groups])
def test_a_printed_condition_reads_back_the_same(run, name):
    Path("mine.toml").write_text(run("conditions", name).stdout)
    names = [re.sub("-K$", "-3", name)]
    assert Catalogue(Path("mine.toml")).select(names) == CATALOGUE.select(names)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[conditions.x]\nprompt = '{qestion}'", "no slot {qestion}"),
        ("[conditions.x]\nprompt = 'Hello'", "lacks {question}"),
        ("[conditions.x]\nshots = 2", "lacks {examples}"),
        ("[conditions.x]\npromt = ''", "condition 'x': Object contains unknown field `promt`"),
        ("[conditions.x]\nbase = 'rott'", "Did you mean 'rot'"),
        ("[conditions.x]\nbase = 'x-shuffled'", "its own base"),
        ("[conditions.x]\nbase = 'rot'\nwithout_step = 7", "no step 7"),
        ("[conditions.'a@b']", "letters, digits and hyphens"),
        ("[groups]\nx = ['x']", "contains itself"),
        ("[groups]\ncot = ['rot']", "both a condition and a group"),
        ("format = 2", "Upgrade"),
        ("", "defines no condition"),
    ],
)
def test_a_slip_in_a_conditions_file_is_explained(run, text, message):
    Path("mine.toml").write_text(text)
    said = run("conditions", "--conditions-file", "mine.toml", status=2).stderr
    assert "mine.toml" in said and message in said
