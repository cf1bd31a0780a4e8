"""Fresh examples for the recipes, so that writers do not all copy one."""

import secrets
from collections.abc import Iterator
from itertools import cycle
from random import Random

from itemforge.authoring.review.leaks import leak_in, telling_word
from itemforge.authoring.review.recipes import Recipe
from itemforge.generators.request import chosen_stories
from itemforge.generators.sets import make_sets

_BATCH = 20

# Apart from the shipped facts, which a writer may later be asked to solve.
_FACTS = (
    ("Which colour results when a painter mixes blue with yellow?", "green", "yellow", "orange"),
    ("How many sides does each hexagon in a bee's honeycomb have?", "six", "bee's", "ant's"),
    ("In which season do swallows fly south from Europe to Africa?", "autumn", "swallows", "sparrows"),
    ("How many strings does a violinist tune before playing with the bow?", "four", "violinist", "flautist"),
    ("In which country do wild kangaroos carry their young in a pouch?", "Australia", "kangaroos", "emus"),
)


def examples(recipe: Recipe) -> Iterator[dict[str, str]]:
    """Filled-in forms, without end."""
    if recipe.family == "illusion":
        for fact in cycle(Random().sample(_FACTS, len(_FACTS))):
            yield dict(zip(("question", "answer", "term", "replacement"), fact, strict=True))
    bound_stories = chosen_stories(recipe.family, None)
    while True:
        for item, *_ in make_sets(bound_stories, _BATCH, seed=secrets.randbits(48)):
            if item.key and not (leak_in(item) or telling_word(item.formula)):
                yield {"question": item.question, "answer": item.key.text, "formula": item.formula}
