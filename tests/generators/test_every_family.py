"""What must hold for every family in the registry."""

import re

import pytest

from itemforge.authoring.validation.checker import Checker
from itemforge.generators.declared.checks import family_faults
from itemforge.generators.declared.family import DeclaredFamily
from itemforge.generators.library import Library
from itemforge.generators.registry import family_names, get_family
from itemforge.generators.story_faults import story_faults
from tests.making import items_of, sets_of

pytestmark = pytest.mark.parametrize("name", family_names())

SLIPS = re.compile(
    r"[{}]|[^\n ]  +[^\n ]| [,.?;](?!\d)|\.\.(?!\.)|\b(\w{2,}) \1\b(?<!had had)(?<!that that)"
    r"|\b[Aa] (?:[aei]\w|8|1[18]\b(?![,.]\d))(?<!a eu)"
    r"|\b[Aa]n (?![aeiouAEIOU8]|h[oe]|1[18]|\$8|\$1[18]|[A-Z]{2}|[A-Z]\b|X-)"
    r"|(?<![\d.,/])\b1 (?:day|hour|minute|week|month|year|time|metre)s\b"
)


def test_shipped_stories_pass_the_checks_that_users_stories_must(name):
    family = get_family(name)
    assert family.name == name
    assert not isinstance(family, DeclaredFamily) or family_faults(family) == []
    assert {s.id: faults for s in Library().bound_stories(name).values() if (faults := story_faults(s))} == {}


def test_what_is_generated_has_no_findings_and_is_proved(name):
    family = get_family(name)
    for seed in (1, 2):
        findings, entries = Checker().check_new(items_of(name, 16, seed, varied=seed == 2))
        assert findings == []
        assert {entry.proved for entry in entries} == {family.provable}


def test_sets_are_whole_and_read_cleanly(name):
    family = get_family(name)
    for members in sets_of(name, 32, seed=5):
        trap = members[0]
        assert tuple(item.role for item in members) == family.roles
        if family.paired:
            assert trap.key is None and trap.pull != members[1].pull
        else:
            assert "control" in family.roles
            assert trap.lure and trap.lure.text != trap.key.text
        for item in members:
            assert item.rationale or family.paired
            for text in (item.question, *item.options):
                assert not SLIPS.search(text), (item.story, SLIPS.search(text)[0], text)


def test_a_twin_differs_in_one_declared_slot(name):
    family = get_family(name)
    assert ("twin" in family.roles) == bool(family.twin_slot)
    for members in sets_of(name, 16) if family.twin_slot else ():
        trap, twin = members[0], members[family.roles.index("twin")]
        bound_story = Library().find(name, trap.story)
        params = bound_story.read_params(trap.params)
        one, other = (bound_story.pose(params, trap.wording, role).slots for role in ("trap", "twin"))
        assert {slot for slot in one.keys() | other.keys() if one.get(slot) != other.get(slot)} == {family.twin_slot}
        assert trap.options == twin.options and trap.question != twin.question
