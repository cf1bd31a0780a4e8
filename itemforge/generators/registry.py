"""The known families. Each is a module that defines FAMILY, found by its file name and imported when it is used."""

import importlib
import pkgutil
from functools import cache
from pathlib import Path

from itemforge.errors import unknown_name
from itemforge.generators.family import Family

CLASSIC_CRT = ("crt1", "crt2", "crt3")

_HERE = Path(__file__).parent
_PACKAGES = {"crt": "crt", "bias": "", "illusions": "illusion"}  # with the start of their families' module names


@cache
def _homes() -> dict[str, tuple[str, str]]:
    return {
        module.name.replace("_", "-"): (package, module.name)
        for package, start in _PACKAGES.items()
        for module in pkgutil.iter_modules([str(_HERE / package)])
        if not module.ispkg and module.name.startswith(start) and module.name[0] != "_"
    }


def family_names(kind: str = "") -> list[str]:
    """All families, or those of one kind: crt, bias or illusions."""
    return [name for name, (package, _) in _homes().items() if kind in ("", package)]


def is_known(name: str) -> bool:
    return name in _homes()


def kind_of(name: str) -> str:
    """crt, bias or illusions: a known family's folder, both here and in items/."""
    return _homes()[name][0]


@cache
def get_family(name: str) -> Family:
    if not is_known(name):
        raise unknown_name("family", name, _homes())
    family: Family = importlib.import_module(".".join([__package__, *_homes()[name]])).FAMILY
    return family


def shipped_stories(name: str) -> Path:
    return _HERE / kind_of(name) / "stories" / f"{name}.toml"
