"""Starting a workspace from the bank that ships."""

from pathlib import Path

from itemforge.bank.files import read_items
from itemforge.bank.workspace import SETTINGS_FILE, shipped
from itemforge.errors import ItemforgeError
from itemforge.files.writing import atomic_folder, write_jsonl
from itemforge.generators.registry import KINDS

_SETTINGS = """\
format = 1

[validate]
# Rules to skip in this workspace. `itemforge explain` lists them.
ignore = []

[model]
# Defaults for `expand` and `run`. Keep the API key in OPENAI_API_KEY, never here.
# name = "my-model"
# base_url = "http://127.0.0.1:8080/v1"  # no API key is sent to an address that is set only here
# reasoning_effort = "low"
# repeats = 5
# check_model = "my-other-model"
"""


def init_workspace(folder: Path, *, seeds_only: bool = False, force: bool = False) -> tuple[int, int, int]:
    """Copy the shipped bank to `folder`/items, and return how many keyed traps, pairs and items that is."""
    bank = shipped("items")
    if not force and any((folder / "items" / kind).is_dir() for kind in KINDS):
        raise ItemforgeError(
            f"{folder} is a workspace already. Name a new folder. --force would put the shipped files back in its "
            "items/, and whatever was added to them or edited in them would be lost."
        )
    traps = pairs = written = 0
    with atomic_folder(folder, force=force) as draft:
        if not (folder / SETTINGS_FILE).exists():  # settings are the user's own, even with --force
            (draft / SETTINGS_FILE).write_text(_SETTINGS, encoding="utf-8")
        # Only these folders: in a clone, items/ also holds what its user has generated.
        for file in (file for kind in KINDS for file in sorted((bank / kind).glob("*.jsonl"))):
            items = [placed.item for placed in read_items([file]) if placed.item.is_seed or not seeds_only]
            if items:
                traps += sum(item.role == "trap" and not item.is_paired for item in items)
                pairs += sum(item.role == "trap" and item.is_paired for item in items)
                written += write_jsonl(draft / "items" / file.relative_to(bank), items)
    return traps, pairs, written
