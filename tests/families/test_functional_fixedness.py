"""Functional fixedness: keys against the table of objects, and stories that bring objects of their own."""

import json
import tomllib
from pathlib import Path

import pytest

from itemforge.generators import bias
from itemforge.generators.library import Library
from itemforge.generators.sets import make_sets

TABLE = tomllib.loads(Path(bias.__file__).with_name("_objects.toml").read_text(encoding="utf-8"))
TOOL, STAND_IN = "a lead sinker | rigging a line | sinks", "a wine cork | stopping bottles | floats in water"
STORY = """
family = "functional-fixedness"
[stories.fishing-line]
text.trap = "Ana is rigging a fishing line. {circumstance} She has {objects}. Which will do?"
words.task = "rigging a line"
words.need = "floats in water"
words.usual_need = "sinks"
words.detail = "The hook must hang near the surface."
words.usual_detail = "The hook must lie on the bottom."
lists.objects = """


def test_every_property_in_the_table_is_described():
    assert {name for row in TABLE["objects"].values() for name in row["has"]} == set(TABLE["properties"])


def test_exactly_one_option_meets_the_need():
    bound_stories = Library().bound_stories("functional-fixedness")
    for members in make_sets(bound_stories.values(), 64, seed=0, with_controls=True):
        for item, need in zip(members, ("need", "usual_need"), strict=True):
            words = bound_stories[item.story].story.words
            rows = {option: TABLE["objects"]["a" + option[1:]] for option in item.options}
            assert [option for option, row in rows.items() if words[need] in row["has"]] == [item.key.text]
            assert [o for o, row in rows.items() if row["use"] == words["task"]] == [(item.lure or item.key).text]
            assert all(option[1:] in item.question for option in item.options)
        trap, control = members
        assert (control.key.text, control.memorised.text) == (trap.lure.text, trap.key.text)


def write_story(*objects):
    for folder in ("items", "stories"):
        Path(folder).mkdir()
    Path("stories/own.toml").write_text(STORY + json.dumps(objects), encoding="utf-8")


def test_a_story_may_bring_its_own_objects(run):
    write_story(TOOL, STAND_IN, "a wet sock | wearing |")
    run("generate", "functional-fixedness", "-n", 17, "-o", "bank.jsonl")
    rows = map(json.loads, Path("bank.jsonl").read_text(encoding="utf-8").splitlines())
    (item,) = [row for row in rows if row["story"].endswith("fishing-line")]
    assert (item["key"]["text"], item["lure"]["text"]) == ("A wine cork", "A lead sinker")


@pytest.mark.parametrize(
    ("objects", "message"),
    [
        ((TOOL, STAND_IN, "a wet sock"), "'a wet sock', which is not in the table"),
        ((TOOL, STAND_IN, "a duck | playing | floats in water"), "these do: a wine cork, a duck"),
        ((TOOL, "a coin", "a thimble"), "these do: none"),
        ((TOOL, STAND_IN), "objects that meet neither need"),
        ((TOOL, STAND_IN, "a coin", "a coin"), "names an object twice"),
        ((TOOL + ", floats in water", "a coin"), "there is no trap"),
        (("a net | rigging a line |", STAND_IN, "a brick | building | sinks"), "lacks words.usual_need"),
    ],
)
def test_a_faulty_list_of_objects_is_explained(run, objects, message):
    write_story(*objects)
    output = run("generate", "functional-fixedness", "-n", 1, "-o", "-", status=2).output
    assert message in output
    assert "own.toml [stories.fishing-line]" in output
