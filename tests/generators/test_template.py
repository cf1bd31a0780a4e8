import pytest

from itemforge.generators.template import template


@pytest.mark.parametrize(
    ("number", "phrase"),
    [("8%", "An 8%"), ("11", "An 11"), ("110", "A 110"), ("$18,000", "An $18,000"), ("1,800", "A 1,800")],
)
def test_the_article_follows_the_sound_of_a_number(number, phrase):
    assert template("{A n}").fill({"n": number}) == phrase


def test_values_and_other_braces_stay_text():
    filled = template("{Who} {x.__class__} {0} {what}").bind({"who": "{what}"}).fill({"what": "{who}"})
    assert filled == "{what} {x.__class__} {0} {who}"
