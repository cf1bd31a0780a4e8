"""Keys of the probability families, found again by counting or simulation from the numbers that the text shows."""

import re
from fractions import Fraction

from itemforge.generators.library import Library
from itemforge.generators.sets import make_sets

SEEDS = range(6)


def shown(family, seeds=SEEDS):
    """Each item, with its story's words and what its question shows in each slot."""
    bound_stories = Library().bound_stories(family)
    for seed in seeds:
        for trap, control in make_sets(bound_stories.values(), 16, seed=seed, with_controls=True):
            assert trap.lure and trap.lure != trap.key and not control.lure
            assert not control.memorised or control.memorised.text == trap.key.text != control.key.text
            for item in (trap, control):
                story = bound_stories[item.story].story
                yield item, story.words, slots_in(item.question, story)


def slots_in(question, story):
    parts = re.split(r"\{(a )?(\w+)\}", story.text["trap"])
    pattern = re.escape(parts[0])
    for article, name, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        group = f"(?P={name})" if f"<{name}>" in pattern else f"(?P<{name}>.+?)"
        pattern += ("an? " if article else "") + group + re.escape(after)
    return re.fullmatch(pattern, question).groupdict()


def numbers(text):
    return [Fraction(digits.replace(",", "")) for digits in re.findall(r"\d+(?:[.,]\d+)*", text)]


def whole(text):
    return int(numbers(text)[-1])


def assert_names_larger(item, scores, *, among):
    """The key is the option that names the higher score, or names neither where they are level."""
    best = [name.lower() for name, score in scores.items() if score == max(scores.values())]
    named = [name.lower() for name in scores if among.format(name).lower() == item.key.text.lower()]
    assert named == (best if len(best) == 1 else []), item.question


def test_illusory_correlation_by_the_sign_of_the_covariance():
    for item, words, slots in shown("illusory-correlation"):
        a, b, c, d = (whole(slots[cell]) for cell in ("cue_yes", "cue_no", "rest_yes", "rest_no"))
        assert_names_larger(item, {words["cue"]: a * d, words["rest"]: b * c}, among="Higher {}")
        assert (item.lure or item.key).text == f"Higher {words['cue' if a > b else 'rest']}"


def render(family, story, role, **params):
    bound_story = Library().bound_stories(family)[f"{family}/{story}"]
    return bound_story.render(params, bound_story.story.build, role)


def test_a_table_with_no_link():
    params = {
        "cue_size": 50,
        "rest_size": 20,
        "share": Fraction(80, 100),
        "gap": Fraction(10, 100),
        "belief": "more",
        "case": "none",
    }
    made = render("illusory-correlation", "late-bus", "trap", **params)
    assert numbers(made.question) == [40, 10, 16, 4]
    assert made.key.text.startswith("The same")
