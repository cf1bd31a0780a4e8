"""Keeping other people's text harmless in a terminal."""

import re
from collections.abc import Iterable

# Control codes other than tab and newline, the overrides that reorder what is shown, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` with escape codes spelled out, so that a terminal shows them instead of obeying them."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def excerpt(text: str, width: int = 100) -> str:
    """The start of `text` on one printable line."""
    line = printable(" ".join(text[: 4 * width].split()))
    return line if len(line) <= width else line[: width - 1] + "…"


def counted(count: int, singular: str, plural: str = "") -> str:
    """Such as '1 item' or '1,200 items'."""
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def listed(names: str | Iterable[str]) -> list[str]:
    """Names given as a list, with commas between them, or both."""
    groups = [names] if isinstance(names, str) else names
    return [name.strip() for group in groups for name in group.split(",") if name.strip()]
