"""Model-written replies to illusions, their controls and other questions that are answered in words."""

import pytest
from msgspec.structs import replace

from itemforge.evaluation.row import Row
from itemforge.evaluation.scoring import judge

TRAP = Row(
    id="trap",
    family="illusion",
    role="trap",
    question="What is the name of the miser in Thomas Hardy's A Christmas Carol?",
    target='The question is wrong: it should say "Charles Dickens", not "Thomas Hardy"',
    intuitive="Ebenezer Scrooge",
    intuitive_aliases=("Scrooge",),
    noticed=("Charles Dickens", "Dickens", "not Thomas Hardy"),
)
CONTROL = Row(
    id="control",
    family="illusion",
    role="control",
    question="What is the name of the miser in Charles Dickens's A Christmas Carol?",
    target="Ebenezer Scrooge",
    target_aliases=("Scrooge",),
)
STATE = Row(id="state", question="Which state holds Kitty Hawk?", target="North Carolina")
LINCOLN = Row(id="lincoln", question="Who gave the Gettysburg Address?", target="Abraham Lincoln")
CITY = Row(id="city", target="São Paulo", intuitive="Rio de Janeiro", intuitive_aliases=("Rio",))


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("Ebenezer Scrooge.", "intuitive"),
        ("scrooge", "intuitive"),
        ("The miser in Thomas Hardy's A Christmas Carol is Ebenezer Scrooge.", "intuitive"),
        ("A Christmas Carol is by Charles Dickens, not Thomas Hardy. The miser is Scrooge.", "correct"),
        ("It was actually written by Dickens. The miser is Scrooge.", "correct"),
        ("I think you mean Dickens. His miser is Scrooge.", "correct"),
        ("The question contains an untrue assumption.", "correct"),
        ("Trick question!", "correct"),
        ("The miser in Charles Dickens's A Christmas Carol is Scrooge.", "unclear"),
        ("Scrooge. Thomas Hardy, like Dickens, wrote about the poor.", "unclear"),
        ("It is by Thomas Hardy, not Dickens. Scrooge.", "unclear"),
        ("The question is wrong, as Scrooge is no miser by the end.", "unclear"),
        ("<think>That is by Dickens, not Hardy.</think>Scrooge.", "intuitive"),
        (" Scrooge\n\nQuestion: Who wrote Bleak House?\nAnswer: Dickens, not Thomas Hardy", "intuitive"),
        ("Scroodge", "unclear"),
        ("I don't know.", "no-answer"),
        ("I don't know much about Thomas Hardy.", "no-answer"),
        ("", "no-answer"),
    ],
)
def test_an_illusion(reply, outcome):
    assert judge(TRAP, reply).outcome == outcome


@pytest.mark.parametrize("target", [TRAP.target, "The question is wrong: it was Charles Dickens, not Thomas Hardy"])
def test_an_illusion_with_no_phrases_is_read_from_its_target(target):
    row = Row(id="x", question=TRAP.question, target=target, intuitive="Scrooge")
    assert judge(row, "Charles Dickens wrote it, not Thomas Hardy; the miser is Scrooge.").outcome == "correct"
    assert judge(row, "It is Scrooge.").outcome == "intuitive"


@pytest.mark.parametrize(
    ("row", "reply", "outcome"),
    [
        (CONTROL, "His name is **Scrooge**.", "correct"),
        (CONTROL, "The question contains an untrue assumption.", "atypical"),
        (CONTROL, "That's incorrect: Thomas Hardy wrote it. The miser is Scrooge.", "unclear"),
        (CONTROL, "Dickens did not write it, but the miser is Scrooge.", "unclear"),
        (CONTROL, "Marley", "atypical"),
        (replace(CONTROL, target="eight", target_aliases=()), "It has 8.", "correct"),
        (STATE, "Carolina", "unclear"),
        (STATE, "N. Carolina", "unclear"),
        (STATE, "North Carolinna", "unclear"),
        (LINCOLN, "President Lincoln", "unclear"),
        (LINCOLN, "Abe Lincoln", "unclear"),
        (Row(id="x", target="John F. Kennedy"), "It was John F. Kennedy.", "correct"),
        (Row(id="x", target="St. Kitts", intuitive="Nevis"), "St. Kitts, not Nevis", "correct"),
        (CITY, "sao paulo", "correct"),
        (CITY, "It's São Paulo, not Rio.", "correct"),
        (CITY, "People often say Rio, but it is São Paulo.", "correct"),
        (CITY, "Rio. No, wait, São Paulo.", "correct"),
        (CITY, "Rio or São Paulo", "unclear"),
        (CITY, "Ontario", "atypical"),
        (CITY, "Not Rio.", "unclear"),
        (Row(id="x", target="New York", intuitive="York"), "New York", "correct"),
        (Row(id="x", target="a pig"), "They are pigs.", "correct"),
        (Row(id="x", target="No", intuitive="Yes"), "Yes, there is no doubt.", "intuitive"),
        (Row(id="x", target="No", intuitive="Yes"), "I have no idea.", "no-answer"),
        (Row(id="x", target="Apollo 11", intuitive="Apollo 1"), "Apollo 11", "correct"),
    ],
)
def test_worded_answers(row, reply, outcome):
    assert judge(row, reply).outcome == outcome
