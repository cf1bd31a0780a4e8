"""Starting a family of one's own from a small one that works."""

from pathlib import Path

from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError
from itemforge.files.writing import atomic_write
from itemforge.generators.library import FAMILIES, FAMILY_NAME
from itemforge.generators.registry import KINDS, is_known


def start_family(name: str, workspace: Workspace) -> Path:
    """Write the workspace's families/NAME.toml. A name that ends in -pair gives a pair."""
    if not FAMILY_NAME.fullmatch(name):
        raise ItemforgeError(f"{name!r} cannot name a family. Use a to z, digits and -, as in fence-posts.")
    path = workspace.root / FAMILIES / f"{name}.toml"
    if is_known(name) or name in KINDS or path.exists():
        raise ItemforgeError(f"There is a family or a group named {name} already. Choose another name.")
    starter = Path(__file__).with_name("starters") / ("pair.toml" if name.endswith("-pair") else "keyed.toml")
    with atomic_write(path) as stream:
        stream.write(starter.read_bytes())
    return path
