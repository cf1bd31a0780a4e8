from pathlib import Path

import pytest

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
    assert len(bound_stories) >= 50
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
    ],
)
def test_a_fact_that_gives_itself_away_is_refused(run, old, new, message):
    save(FACT.replace(old, new))
    assert message in run("generate", "illusion", status=2).stderr
