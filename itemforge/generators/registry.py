"""The families that are installed: those that ship, found by their file names, and those of other packages."""

import importlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from itemforge.errors import ItemforgeError, unknown_name
from itemforge.generators.family import Family, PythonFamily

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from itemforge.generators.editions import Edition

CLASSIC_CRT = ("crt1", "crt2", "crt3")
KINDS = ("crt", "bias", "illusions", "further", "pairs")  # folders, both here and in items/
ENTRY_POINTS = "itemforge.families"

_HERE = Path(__file__).parent


@cache
def _shipped() -> dict[str, Path]:
    """Each family's TOML file or module."""
    return {
        path.stem.replace("_", "-"): path
        for kind in KINDS
        for path in sorted((_HERE / kind).glob("[!_.]*"), key=lambda path: path.stem.replace("-", "_"))
        if path.suffix in (".toml", ".py")
    }


@cache
def _offered() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=ENTRY_POINTS) if point.name not in _shipped()}


def family_names(kind: str = "") -> list[str]:
    """The shipped families, or those of one of the `KINDS`."""
    return [name for name, path in _shipped().items() if kind in ("", path.parent.name)]


def installed_names() -> list[str]:
    return [*_shipped(), *_offered()]


def is_known(name: str) -> bool:
    """Whether it is installed. `Library.knows` adds a workspace's families."""
    return name in _shipped() or name in _offered()


def kind_of(name: str) -> str:
    """A shipped family's folder."""
    return _shipped()[name].parent.name


def get_family(name: str) -> Family:
    return installed_edition(name).family


def retired_folder() -> Path:
    return _HERE / "retired"


@cache
def installed_edition(name: str) -> "Edition":
    from itemforge.generators.editions import edition_of_file, edition_of_module

    if path := _shipped().get(name):
        if path.suffix == ".toml":
            return edition_of_file(name, path, ships=True)
        module = importlib.import_module(f"{__package__}.{path.parent.name}.{path.stem}")
        return edition_of_module(module.FAMILY, path.with_name("stories") / f"{name}.toml", ships=True)
    if name not in _offered():
        raise unknown_name("family", name, installed_names())
    offered = _loaded(_offered()[name])
    if isinstance(offered, Path):
        return edition_of_file(name, offered, ships=False)
    if isinstance(offered, PythonFamily) and offered.name == name and offered.stories:
        return edition_of_module(offered, offered.stories, ships=False)
    raise ItemforgeError(
        f"The entry point {_offered()[name].value} must be the Path of a family file, or a PythonFamily that is named "
        f"{name!r} and gives its `stories`. Mend or remove its package."
    )


def _loaded(point: "EntryPoint") -> Any:
    try:
        return point.load()
    except Exception as error:  # another package's code may raise anything
        raise ItemforgeError(f"The family {point.name} ({point.value}) does not load: {error!r}. Mend it.") from error
