import re
from pathlib import Path

import pytest

from itemforge.evaluation.scoring import judge
from itemforge.evaluation.scoring.rows import read_rows
from itemforge.generators.library import Library
from tests.making import sets_of

FACT = """\
family = "illusion"

[stories.tulips]
text.trap = "Which flower is grown in the striped fields around Amsterdam, the capital of {term}?"
words = { false_term = "Belgium", true_term = "the Netherlands", answer = "tulips", probe = "Where is Amsterdam?" }
lists = { true_aliases = ["Holland"], answer_aliases = ["tulip"] }
"""


def save(text):
    Path("stories").mkdir()
    Path("stories/facts.toml").write_text(text)


def test_each_illusion_is_its_control_with_one_term_swapped():
    bound_stories = Library().bound_stories("illusion")
    assert len(bound_stories) == 120
    for trap, control, probe in sets_of("illusion", len(bound_stories)):
        false_term = bound_stories[trap.story].story.words["false_term"]
        assert trap.question.replace(false_term, probe.key.text) == control.question
        assert trap.lure == control.key
        assert probe.key.text in trap.noticed and false_term not in probe.question
        assert not trap.origin.source


def test_users_extend_the_table_and_their_source_is_recorded(run):
    save(FACT.replace('answer = "tulips"', 'answer = "tulips", source = "an atlas, 2026"'))
    result = run("generate", "illusion", "-n", 1, "--story", "tulips", "--with-controls", "-o", "-")
    assert result.stdout.count('"source":"an atlas, 2026"') == 3
    assert "unproved" in result.stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Where is Amsterdam?", "Is Amsterdam in Holland?", "words.probe gives away 'Holland'"),
        ("striped fields", "fields of Holland", "cannot show that the swap was noticed"),
        ("{term}", "Belgium", "holds {term} once"),
        ("lists =", 'harder.requests.own.trap = "Which bulbs?"\nlists =', "that holds {term} once"),
        ("lists =", 'harder.requests.own.trap = "Bulbs of Holland or {term}?"\nlists =', "that the swap was noticed"),
    ],
)
def test_a_fact_that_gives_itself_away_is_refused(run, old, new, message):
    save(FACT.replace(old, new))
    assert message in run("generate", "illusion", status=2).stderr


@pytest.fixture
def embedded(run):
    """Each story's words, with its embedded trap, control and probe as exported rows."""
    run("generate", "illusion", "-n", 120, "--embedded", "--with-controls", "-o", "bank.jsonl")
    run("export", "bank.jsonl", "-o", "rows.jsonl")
    rows = {(row.story, row.role): row for _, row in read_rows(Path("rows.jsonl"))}
    return [
        (bound.story.words, *(rows[story, role] for role in ("trap", "control", "probe")))
        for story, bound in Library().bound_stories("illusion").items()
    ]


def test_an_embedded_illusion_is_a_long_request_that_is_scored_as_the_plain_one(embedded):
    for words, trap, control, probe in embedded:
        true, false, answer = words["true_term"], words["false_term"], words["answer"]
        assert len(trap.question.split()) >= 200 and probe.question == words["probe"]
        assert trap.question.replace(false, true) == control.question
        assert not re.search(rf"\b{re.escape(answer)}\b", trap.question, re.IGNORECASE)
        assert judge(trap, f"{answer}.").outcome == "intuitive", trap.story
        assert judge(trap, f"It is {true}, not {false}. You want {answer}.").outcome == "correct", trap.story
        assert judge(control, f"{answer}.").outcome == "correct", trap.story
        assert judge(control, "The question is wrong.").outcome == "atypical"
        # These object in words that the rest of a request may also hold.
        for objection in (f"{answer}, but I cannot promise that.", f"{answer}, though that is something else."):
            assert {judge(row, objection).outcome for row in (trap, control)} == {"unclear"}, trap.story
