"""Writing away from the bank: the packets that go out, and the drafts that come back."""

from collections.abc import Sequence
from pathlib import Path

from itemforge.authoring.review.assign import Made, Terms, made_for
from itemforge.authoring.review.names import check_names
from itemforge.authoring.review.packet import new_token, salted
from itemforge.authoring.review.recipes import INSTRUCTIONS, RECIPES, get_recipe
from itemforge.authoring.review_log.events import Draft
from itemforge.authoring.writing.writer import BankWriter
from itemforge.bank.files import read_items
from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError
from itemforge.files.printable import excerpt


def writing_packets(files: Sequence[Path], writers: Sequence[str], count: int) -> list[Made]:
    """Packets that ask for `count` new questions each. They hold none of the bank's text."""
    check_names(writers)
    families = {recipe.family for recipe in RECIPES}
    fingerprints = {one.item.fingerprint() for one in read_items(files) if one.item.family in families}
    made = []
    for name in writers:
        salt = new_token()
        taken = tuple(sorted(salted(fingerprint, salt) for fingerprint in fingerprints))
        made.append(made_for(name, Terms(INSTRUCTIONS), {}, salt=salt, questions=(), to_write=count, taken=taken))
    return made


def take_drafts(drafts: Sequence[Draft], workspace: Workspace) -> tuple[int, list[str]]:
    """Check returned drafts again, against the whole bank, and add those that are not in it yet.

    Returns how many were added, and why each of the others was refused. A refused draft stays in the log.
    """
    writer: BankWriter | None = None
    added, refused = 0, []
    for draft in drafts:
        try:
            if not draft.by.is_person:
                raise ItemforgeError("Not saved. Only people write from packets.")
            if writer is None or writer.name != draft.by.name:  # made afresh, to know what the last one added
                writer = BankWriter(workspace, draft.by.name)
            recipe = get_recipe(draft.recipe)
            if not writer.has_saved(recipe, draft.fields):
                writer.save(recipe, draft.fields)
                added += 1
        except ItemforgeError as error:
            refused.append(f"{draft.by.name}'s draft {excerpt(draft.fields.get('question', ''), 60)!r}: {error}")
    return added, refused
