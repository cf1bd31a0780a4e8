"""The workspace's own stories that a release's items come from. No other story may leave with them."""

from collections.abc import Iterable
from copy import copy
from pathlib import Path

from itemforge.evaluation.release.public import Publisher
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.library import save_bound_story


def write_sources(folder: Path, stories: Iterable[BoundStory], publisher: Publisher) -> None:
    """Each story is written afresh, so its file's comments and neighbours stay behind."""
    for story in stories:
        if not story.ships:
            public = copy(story)
            public.credit = publisher.credit(story.credit)
            save_bound_story(public, folder / "stories")
