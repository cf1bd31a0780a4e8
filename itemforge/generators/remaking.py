"""Making a stored item again from its story and parameters."""

from collections.abc import Sequence

from msgspec import Struct

from itemforge.bank.item import Item
from itemforge.errors import ItemforgeError
from itemforge.generators.bound_story import BoundStory, Rendering
from itemforge.generators.harder.story import under


class Remade(Struct, frozen=True, gc=False):
    bound_story: BoundStory | None
    made: Rendering | None  # None where the story does not allow the item's wording, role or parameters
    as_made: bool  # word for word what the story gives; also true of an item whose design was replaced
    reason: str = ""  # why there is no story: its design was replaced, or its family does not load


def remade(item: Item, bound_story: BoundStory) -> Remade:
    story = story_as_set(item, bound_story)
    made = _rendered(item, story) if story else None
    as_made = bool(
        made
        and (made.question == item.question or _trimmed(made.question) == _trimmed(item.question))
        and (made.options == item.options or sorted(made.options) == sorted(item.options))
    )
    return Remade(bound_story, made, as_made)


def story_as_set(item: Item, bound_story: BoundStory) -> BoundStory | None:
    """The story under the item's harder settings, if it has any; None where the story cannot give those."""
    if item.harder is None:
        return bound_story
    story = under(bound_story, item.harder)
    return story if story and story.settings == item.harder else None


def closest(item: Item, candidates: Sequence[Remade]) -> Remade:
    """Of several editions of a story, newest first, the one that most likely made the item."""
    if exact := [one for one in candidates if one.as_made]:
        # Where the same words once had another key, that key was wrong, and the newest edition says so.
        agreeing = (one for one in exact if _key(one) == _key(exact[0]))
        return next((one for one in agreeing if has_same_answers(item, one)), exact[0])
    from rapidfuzz.fuzz import ratio

    def likeness(one: Remade) -> float:
        if one.made is None:
            return -1 if one.bound_story else -2
        return ratio(
            " ".join([item.question, *sorted(item.options)]), " ".join([one.made.question, *sorted(one.made.options)])
        )

    return max(candidates, key=likeness)


def has_same_answers(item: Item, one: Remade) -> bool:
    """Whether the item's formula and wrong answers are this edition's."""
    made = one.made
    return (
        made is not None
        and item.formula in ("", made.formula)
        and (item.lure and item.lure.text) == (made.lure and made.lure.text)
        and (item.memorised and item.memorised.text) == (made.memorised and made.memorised.text)
    )


def _key(one: Remade) -> str | None:
    key = one.made.key if one.made else None
    return (key.value or key.text) if key else None


def _rendered(item: Item, bound_story: BoundStory) -> Rendering | None:
    if item.wording not in bound_story.wordings or item.role not in bound_story.roles:
        return None
    try:
        params = bound_story.read_params(item.params)
        if params is None:
            return None
        made = bound_story.render(params, item.wording, item.role, None, False)
        if made.options != item.options and made.formula and sorted(made.options) == sorted(item.options):
            labels = dict(zip(made.options, made.version.options, strict=True))
            order = [labels[option] for option in item.options]
            return bound_story.render(params, item.wording, item.role, lambda version: order, False)
    except ItemforgeError:  # a mistake that only these numbers meet, so they never made an item
        return None
    return made


def _trimmed(text: str) -> list[str]:
    """Without what editors and spreadsheets change unasked: line endings, and spaces at the ends of lines."""
    return [line.strip() for line in text.strip().splitlines()]
