"""A licence under the names that SPDX, Hugging Face and Croissant give it."""

import re
from typing import NamedTuple

# The SPDX ids of the licences for data that Hugging Face lists, and its own names where they are not the same in
# lower case.
_ALIKE = (
    "CC0-1.0 CC-BY-2.0 CC-BY-2.5 CC-BY-3.0 CC-BY-4.0 CC-BY-SA-3.0 CC-BY-SA-4.0 CC-BY-NC-2.0 CC-BY-NC-3.0 CC-BY-NC-4.0 "
    "CC-BY-ND-4.0 CC-BY-NC-ND-3.0 CC-BY-NC-ND-4.0 CC-BY-NC-SA-2.0 CC-BY-NC-SA-3.0 CC-BY-NC-SA-4.0 MIT Apache-2.0 "
    "BSD-2-Clause BSD-3-Clause ISC MPL-2.0 EUPL-1.1 EUPL-1.2 Unlicense CDLA-Sharing-1.0 CDLA-Permissive-1.0"
)
_GNU = ("GPL-2.0", "GPL-3.0", "LGPL-2.1", "LGPL-3.0", "AGPL-3.0")
_HUB_NAMES = {
    **{name: name.lower() for name in _ALIKE.split()},
    **{name + ending: name.lower() for name in _GNU for ending in ("", "-only", "-or-later")},
    "ODbL-1.0": "odbl",
    "ODC-By-1.0": "odc-by",
    "PDDL-1.0": "pddl",
}


class Licence(NamedTuple):
    """Each name is empty where the licence has none."""

    spdx: str
    hub: str
    address: str


def licence_named(text: str) -> Licence:
    """The licence that `text` names, whatever its case, spaces and hyphens."""
    for spdx, hub in _HUB_NAMES.items():
        if _squeezed(text) in (_squeezed(spdx), _squeezed(hub)):
            return Licence(spdx, hub, f"https://spdx.org/licenses/{spdx}.html")
    return Licence("", "other" if len(text.split()) == 1 else "", text if is_address(text) else "")


def is_address(text: str) -> bool:
    return bool(re.fullmatch(r"https?://\S+", text))


def _squeezed(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name.casefold())
