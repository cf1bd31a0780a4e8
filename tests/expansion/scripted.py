"""Scripts that stand in for a model that drafts, and one that solves."""

import json
import re
from functools import cache
from pathlib import Path

from itemforge.authoring.expansion.story_form import filled_form, form_for
from itemforge.bank.files import read_items
from itemforge.generators.library import Library
from itemforge.generators.registry import get_family
from tests.making import write_bank
from tools.shipped_bank import shipped_sets


@cache
def unseen_stories(family):
    """The shipped stories that are no seeds, as a model's replies."""
    stories = [bound_story.story for bound_story in Library().bound_stories(family).values()]
    form = form_for(get_family(family), stories)
    return [filled_form(form, get_family(family), story) for story in stories if not story.seed]


def is_solve(asked):
    return asked.prompt.startswith("Solve this question")


def solved(answer, fault=""):
    return {"working": "...", "answer": answer, "fault": fault}


def capable(asked):
    """Gives each setting its own story, so that a reply depends on the request alone, as a journal needs."""
    if is_solve(asked):
        return solved("A")
    family = re.search(r"\(`([a-z0-9-]+)`\)", asked.prompt)[1]
    return unseen_stories(family)[settings_in_turn(family).index(re.search(r"world of (.*?), unless", asked.prompt)[1])]


@cache
def settings_in_turn(family):
    from itemforge.authoring.expansion.briefing import assignment

    return [re.search(r"world of (.*?), unless", assignment(family, n, []))[1] for n in range(1, 13)]


def seed_bank(*families, root="."):
    for family in families:
        seeds = [item for members in shipped_sets(family) for item in members if item.is_seed]
        write_bank(Path(root, f"items/{family}.jsonl"), seeds)


def bank(root="."):
    return [placed.item for placed in read_items(sorted(Path(root, "items").rglob("*.jsonl")))]


def new_traps(root="."):
    return [item for item in bank(root) if item.role == "trap" and item.origin and item.origin.method == "expanded"]


def logged(event):
    lines = map(json.loads, Path("runs/drafts.jsonl").read_text().splitlines())
    return [line for line in lines if line["event"] == event]
