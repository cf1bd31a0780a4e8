"""The workspace's own stories and families that a release's items come from. No other story may leave with them."""

from collections.abc import Iterable
from pathlib import Path

from itemforge.evaluation.release.public import Publisher
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.saving import save_sources


def write_sources(folder: Path, stories: Iterable[BoundStory], publisher: Publisher) -> None:
    """Each story is written afresh, so its file's comments and neighbours stay behind."""
    save_sources(stories, folder, publisher.credit)
