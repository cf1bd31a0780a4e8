"""The bank in items/, as a researcher receives it."""

import json
import re
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
from rapidfuzz import fuzz

from itemforge.bank.files import read_items
from itemforge.bank.workspace import shipped
from itemforge.generators.registry import CLASSIC_CRT, family_names, get_family, kind_of
from tools import rebuild

BIASES = family_names("bias")
FURTHER = family_names("further")
PAIRED = {"anchoring", "certainty-effect", "endowment", "framing", "outcome-bias", "reference-dependence"}
PAIRED |= {"reflection", "status-quo", "sunk-cost", "attentional", "availability", "illusion-of-control"}
PAIRED |= {"functional-fixedness"}
TELLING = re.compile(r"\b(bias|fallacy|illusion|heuristic|sunk\b|anchor|framing|survivorship|regression|endow)", re.I)


def items(family, role=None):
    file = shipped("items") / kind_of(family) / f"{family}.jsonl"
    return [placed.item for placed in read_items([file]) if role in (None, placed.item.role)]


def first_number(text):
    found = re.search(r"\d[\d,]*(?:\.\d+)?", text)
    return float(found[0].replace(",", "")) if found else None


def edge(bank, pick):
    """Points above chance for always choosing from the options that `pick` gives; ties are guessed."""
    picks = [(item, pick(item.options) or range(len(item.options))) for item in bank]
    gains = [(item.key.option in chosen) / len(chosen) - 1 / len(item.options) for item, chosen in picks]
    return 100 * sum(gains) / len(bank)


def by_rank(measure, rank):
    def pick(options):
        values = list(map(measure, options))
        if None in values or rank >= len(values):
            return []
        return [index for index, value in enumerate(values) if value == sorted(values)[rank]]

    return pick


POSITIONS = {f"position {n}": lambda options, n=n: [n] if n < len(options) else [] for n in range(5)}
LENGTHS = {"shortest": by_rank(len, 0), "longest": by_rank(len, -1)}
RANKS = {f"{m.__name__} rank {n}": by_rank(m, n) for m in (len, first_number) for n in (0, 1, 2, -1)}


def test_every_generated_file_is_current():
    assert list(rebuild.stale_files()) == [], "run `python -m tools.rebuild`"


def test_a_new_workspace_validates_clean_with_every_computed_key_proved(run):
    run("init", "study")
    report = json.loads(run("validate", "study/items", "--strict", "--format", "json").stdout)
    unprovable = {name for name in family_names() if not get_family(name).provable} - set(family_names("pairs"))
    assert unprovable == {"illusion", "functional-fixedness"}
    assert report["pairs"] == report["pairs_proved"] == 16 * len(family_names("pairs"))
    assert report["unproved"] == len(items("illusion")) + len(items("functional-fixedness"))
    assert report["items"] == sum(len(items(name)) for name in family_names())


def test_seeds_only_copies_four_whole_sets_of_each_bias(run):
    run("init", "study", "--seeds-only")
    copied = [placed.item for placed in read_items(Path("study/items").rglob("*.jsonl"))]
    seeded = [*BIASES, *family_names("pairs")]
    assert Counter(item.family for item in copied if item.role == "trap") == dict.fromkeys(seeded, 4)
    assert len(BIASES) == 29
    assert len(copied) == sum(4 * len(get_family(name).roles) for name in seeded)
    assert "--force" in run("init", "study", status=2).stderr


@pytest.mark.parametrize("family", family_names("crt"))
def test_crt_counts(family):
    traps = items(family, "trap")
    stories = 50 if family in CLASSIC_CRT else 16 if family in ("crt-overtaking", "crt-all-but") else 8
    assert len({trap.story for trap in traps}) == len(items(family, "control")) == stories


@pytest.mark.parametrize("family", BIASES + FURTHER)
def test_each_bias_has_sixteen_different_situations(family):
    traps = items(family, "trap")
    assert len(traps) == len({trap.story for trap in traps}) == len(items(family, "control")) == 16
    assert len({trap.wording for trap in traps}) >= 4
    assert family not in PAIRED or len(items(family, "twin")) == 16
    words = [" ".join(re.findall(r"[^\W\d]+", trap.question.lower())) for trap in traps]
    assert max(max(fuzz.ratio(*pair), fuzz.token_sort_ratio(*pair)) for pair in combinations(words, 2)) < 90
    for item in items(family):
        assert not TELLING.search(" ".join([item.question, *item.options])), item.id
        assert "Model-written" in item.origin.note


def test_no_shortcut_works_on_the_bias_traps():
    traps = [trap for family in BIASES for trap in items(family, "trap") if trap.options]
    assert {name: gain for name, pick in (POSITIONS | LENGTHS).items() if abs(gain := edge(traps, pick)) > 8} == {}


@pytest.mark.parametrize("family", [name for name in BIASES + FURTHER if items(name)[0].options])
def test_no_shortcut_works_within_a_bias(family):
    bank = items(family, "trap") + items(family, "control")
    assert {name: gain for name, pick in (POSITIONS | RANKS).items() if (gain := edge(bank, pick)) > 20} == {}
