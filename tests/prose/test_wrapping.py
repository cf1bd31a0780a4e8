"""Questions as test papers print them: with a label, lettered options and a cue for the answer."""

import pytest

from itemforge.english.questions import read

SUM = "A cap and a pin cost $26. The cap costs $20 more than the pin. What does the pin cost?"
WORK = "6 cooks bake 6 pies in 6 hours. How long do 12 cooks take to bake 12 pies?"
GROWTH = "Moss doubles every day and covers a roof in 20 days. When does it cover half of it?"


@pytest.mark.parametrize("question", [SUM, WORK, GROWTH])
@pytest.mark.parametrize(
    "form", ["Question: {}\nAnswer:", "Q: {} A:", "**Question 3:** {} **Answer:** ____", "{}\nThe answer is:"]
)
def test_a_label_and_a_cue_change_nothing(question, form):
    assert read(question).status == "solved"
    assert read(form.format(question)) == read(question)


@pytest.mark.parametrize(
    ("question", "options"),
    [
        (SUM, " Options: (a) $3 (b) $6 (c) $13.50 (d) $23 (e) 75 cents (f) $9 A:"),
        (WORK, "\nA. 6 hours\nB. twelve hours\nC. 2.5 hours\nD. None of the above\nAnswer:"),
        (GROWTH, " A) Day 10, B) Day 19, or C) It cannot be determined."),
    ],
)
def test_options_are_set_aside_but_never_refute_a_letter(question, options):
    reading = read(question + options)
    assert (reading.key, reading.lure, reading.assumed) == (read(question).key, read(question).lure, True)
    assert "letter of an option" in reading.reason


@pytest.mark.parametrize(
    "ending",
    [
        "(a) Each pie is twice as big (b) The oven is cold",
        "a) 5 quit b) 2 sleep",
        "A) 6 hours B) 12 hours. Assume that they work half as fast.",
        "A) 6 hours B) 12 hours if half are sick",
        "A) 6 hours C) 12 hours",
        "Answer: 12 hours",
    ],
)
def test_what_is_not_a_list_of_answers_is_not_dropped(ending):
    assert read(f"{WORK} {ending}").status == "unread"


def test_an_option_may_name_the_flaw():
    impossible = SUM.replace("$20", "$30")
    assert read(impossible).status == "flawed"
    assert read(f"{impossible} A) $2 B) $4 C) None of these").status == "unread"
