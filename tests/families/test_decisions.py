"""The families with a stated objective, solved again from the numbers that their questions show."""

import re
import tomllib
from functools import cache

import pytest

from itemforge.generators.library import Library
from itemforge.generators.registry import shipped_stories
from itemforge.generators.sets import make_sets

THREE = ("first", "second", "third")


@cache
def stories(family):
    return tomllib.loads(shipped_stories(family).read_text(encoding="utf-8"))["stories"]


@cache
def sets(family):
    bound_stories = Library().bound_stories(family).values()
    made = [members for seed in range(6) for members in make_sets(bound_stories, 16, seed=seed, with_controls=True)]
    return [{item.role: item for item in members} for members in made]


def story_of(item):
    return stories(item.family)[item.story.split("/")[1]]


def blanks(form, text, words=None):
    """What `text` has where `form` has slots; None if it is not of that form."""
    pattern = ""
    for index, part in enumerate(re.split(r"\{(.+?)\}", form)):
        name = part.split()[-1].lower() if index % 2 else ""
        if not name:
            pattern += re.escape(part)
        elif name in (words or {}):
            pattern += f"(?i:{re.escape(words[name])})"
        else:
            pattern += "an? " * (" " in part) + (f"(?P={name})" if f"<{name}>" in pattern else f"(?P<{name}>.+?)")
    found = re.fullmatch(pattern, text, re.DOTALL)
    return found and found.groupdict()


def numbers(text):
    return [int(digits.replace(",", "")) for digits in re.findall(r"\d+(?:,\d{3})*", text)]


def number(text):
    (only,) = [0] if text == "nothing" else numbers(text)
    return only


# Each solver gives every option's worth under the stated objective, and the option that the bias leans to.


def attentional(shown, words):
    question, worth = shown["question"], {}
    weights = {
        words[name]: number(re.search(rf"\d+% for {words[name]}", question)[0]) for name in ("vivid", "plain", "other")
    }
    assert sum(weights.values()) == 100
    for label in THREE:
        row = re.search(rf"{words[label]}(?::| scores) (\d[^.\n]+)", question, re.IGNORECASE)[1]
        worth[label] = sum(weight * number(re.search(rf"\d+ for {name}", row)[0]) for name, weight in weights.items())
    (praised,) = [label for label in THREE if words["spotlight"].replace("{name}", words[label]) in question]
    return worth, praised


SOLVERS = {"attentional": attentional}


def solved(item):
    story = story_of(item)
    words = story.get("words", {})
    shown = blanks(story["text"]["trap"], item.question, words)
    return SOLVERS[item.family]({**shown, "story": story, "question": item.question}, words)


def names(item, answer, label):
    story = story_of(item)
    return answer.text.lower().startswith((story.get("options", {}).get(label) or story["words"][label]).lower())


@pytest.mark.parametrize("family", SOLVERS)
def test_keys_and_lures_follow_from_the_question(family):
    for members in sets(family):
        for role, item in members.items():
            worth, lean = solved(item)
            best, second = sorted(worth, key=worth.get, reverse=True)[:2]
            assert worth[best] > worth[second]
            assert names(item, item.key, best), item.question
            assert (lean != best) == (role == "trap"), item.question
            assert names(item, item.lure, lean) if lean != best else item.lure is None
