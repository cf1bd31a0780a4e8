"""The shipped stories, read back from their words alone: a second derivation of the generated keys."""

import random
import re

import pytest

from itemforge.english.questions import read
from itemforge.generators.library import Library

FAMILIES = ("crt1", "crt2", "crt3")


def draw(bound_story, varied, chance):
    grid = bound_story.grid(varied)
    for _ in range(2_000):
        params = {name: chance.choice(list(values.values())) for name, values in grid.items()}
        if bound_story.admits(params):
            return params
    raise AssertionError(f"{bound_story.id} admits no parameters")


def renderings(family, every_wording=True):
    chance = random.Random(family)
    for number, bound_story in enumerate(Library(None).bound_stories(family).values()):
        wordings = list(bound_story.wordings)
        for place, wording in enumerate(wordings if every_wording else [wordings[number % len(wordings)]]):
            for role in ("trap", "control"):
                varied = (number // len(wordings) + number + place + (role == "trap")) % 2 == 1
                yield role, bound_story.render(draw(bound_story, varied, chance), wording, role)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_stories_read_back(family):
    readings = [(role, made, read(made.question)) for role, made in renderings(family, every_wording=False)]
    solved = [(role, made, reading) for role, made, reading in readings if reading.status != "unread"]
    assert len(solved) > 0.8 * len(readings)
    for role, made, reading in solved:
        assert (reading.family, reading.key, reading.memorised) == (family, made.key, made.memorised), made.question
        # From the words alone, a time that matches neither count leaves the lure undefined.
        unmatched = family == "crt2" and reading.numbers[1] not in (reading.numbers[0], reading.numbers[2])
        assert reading.lure == (None if unmatched else made.lure), made.question
        assert reading.is_control == (role == "control")


OTHER_WORDS = {
    "$": "€", "€": "£", "£": "$", "second": "minute", "minute": "hour", "hour": "day", "day": "week", "week": "day",
    "month": "year", "year": "month", "decade": "year", "gram": "kilogram", "kilogram": "gram", "metre": "kilometre",
    "kilometre": "metre", "centimetre": "metre", "doubles": "triples", "triples": "doubles", "half": "a quarter",
    "third": "ninth", "quarter": "third", "ninth": "third",
}  # fmt: skip
CHANGEABLE = re.compile(
    rf"\d+|[$€£]|(?<!last )(?<!this )\b(?:{'|'.join(w for w in OTHER_WORDS if w.isalpha())})(?=s?\b)"
)


@pytest.mark.parametrize("family", FAMILIES)
def test_changing_one_number_or_unit_never_keeps_the_key(family):
    for role, made in renderings(family, every_wording=False):
        text = made.question
        for match in CHANGEABLE.finditer(text):
            if (family, role) == ("crt3", "control") and re.search(r"every (\d+ )?$", text[: match.start()]):
                continue  # how often steady growth is measured has no part in the key
            new = str(int(match[0]) + 1) if match[0].isdigit() else OTHER_WORDS[match[0]]
            changed = text[: match.start()] + new + text[match.end() :]
            assert read(changed).key != made.key, changed
