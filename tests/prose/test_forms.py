"""The readers of questions whose key follows from form alone: syllogisms, conjunction choices and bare arithmetic."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from itemforge.english.questions import read
from itemforge.formula import solve
from tests.prose.cases import FORMS, cases

MARKS = {"assumption": "~", "scenery passed over": "^"}
ITEMS = {
    path.stem: [(expected, *rest.replace("\\n", "\n").split(" | ")) for expected, rest in cases(path)] for path in FORMS
}


def outcome(question, options):
    reading = read(question, options)
    return MARKS.get(reading.support, "") + reading.key.text if reading.key else reading.status


@pytest.mark.parametrize("kind", ITEMS)
def test_each_item_is_read_as_labelled(kind):
    found = [(label, outcome(question, options), question, options) for label, question, *options in ITEMS[kind]]
    assert [row for row in found if row[0] != row[1]] == []


def test_the_solver_picks_the_readers_option_in_a_conjunction():
    for label, question, *options in ITEMS["conjunctions"]:
        if options and label != "unread":
            reading = read(question, options)
            assert solve(reading.formula).option == reading.key.option, reading


def test_a_listed_option_is_named_by_its_label_too():
    reading = read("Which is more probable? (a) Bo is a clerk and keeps bees. (b) Bo is a clerk.")
    assert {"b", "(b)", "b) Bo is a clerk"} <= set(reading.key.aliases)
    assert "(a)" in reading.lure.aliases


# A world says, for each of the eight ways to be in or out of three classes, whether anything is like that.
KINDS_OF_THING = list(product([False, True], repeat=3))
WORLDS = [[kind for kind, has in zip(KINDS_OF_THING, some) if has] for some in product([False, True], repeat=8)]  # noqa: B905
FIGURES = [((1, 2), (0, 1)), ((2, 1), (0, 1)), ((1, 2), (1, 0)), ((2, 1), (1, 0))]
WORDINGS = [
    (["poets", "mice", "geese"], ["All {} are {}", "No {} are {}", "Some {} are {}", "Some {} are not {}"]),
    (["wug", "fox", "ply"], ["Every {} is a {}", "No {} is a {}", "At least one {} is a {}", "Not every {} is a {}"]),
]


def holds(mood, subject, predicate, world):
    members = [thing[predicate] for thing in world if thing[subject]]
    return [all(members), not any(members), any(members), not all(members)][mood]


@pytest.mark.parametrize(("terms", "forms"), WORDINGS)
def test_all_256_forms_agree_with_enumeration(terms, forms):
    inhabited = [world for world in WORLDS if all(any(thing[n] for thing in world) for n in range(3))]
    outcomes = []
    for figure, moods in product(FIGURES, product(range(4), repeat=3)):
        major, minor, conclusion = [(mood, *pair) for mood, pair in zip(moods, (*figure, (0, 2)), strict=True)]
        always, with_members = (
            all(holds(*conclusion, world) for world in worlds if holds(*major, world) and holds(*minor, world))
            for worlds in (WORLDS, inhabited)
        )
        said = [forms[mood].format(terms[one], terms[other]) for mood, one, other in (major, minor, conclusion)]
        question = f"{said[0]}. {said[1]}. Therefore, {said[2].lower()}. Is the argument valid?"
        outcomes.append(outcome(question, ()))
        assert outcomes[-1] == ("valid" if always else "~valid" if with_members else "invalid"), question
    assert (outcomes.count("valid"), outcomes.count("~valid")) == (15, 9)


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("What is 8 - 1?", "7"),
        ("((3 + 4) * 2 - 5) =", "9"),
        ("Calculate 1,200 ÷ 8.", "150"),
        ("What is 1/2 ÷ 3/4?", "2/3"),
        ("What is 15% of 80?", "12"),
        ("What is twelve times 3?", "36"),
        ("((-1 + 2) * (9 - -3)) =", "12"),
        ("2 + 3 x 4 = ?", "14"),
    ],
)
def test_bare_arithmetic(question, value):
    reading = read(question)
    assert (reading.support, Fraction(reading.key.value)) == ("every word", Fraction(value))


@pytest.mark.parametrize(
    "question",
    ["What is 6 ÷ 2(1 + 2)?", "What is -2^2?", "What is 9/11?", "What is 200 + 10%?", "What is 1 / 0?", "What is 7?",
     "What is 8 - 1 in base 3?", "What is twenty-one plus 2?", "What is 9^9^9?", "What is (8 - 1?"],
)  # fmt: skip
def test_what_is_not_one_plain_sum_is_unread(question):
    assert read(question).status == "unread"


TEXTS = [" | ".join(item[1:]) for items in ITEMS.values() for item in items]


@given(st.sampled_from(TEXTS), st.sampled_from(TEXTS), st.randoms(use_true_random=False))
def test_scrambled_items_raise_nothing(one, other, chance):
    words = one.split(" ")
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(words))
        words[at : at + chance.randint(0, 2)] = chance.sample(other.split(" "), chance.randint(1, 2))
    question, *options = " ".join(words).split(" | ")
    reading = read(question, options)
    assert (reading.key is not None) == (reading.status == "solved")
