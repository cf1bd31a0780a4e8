"""People's names, in any script."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby

from itemforge.authoring.review_log.events import person
from itemforge.errors import ItemforgeError

_LONGEST_NAME = 60
_PUNCTUATION = " .'’@+-·・་׳״\u200c\u200d\u3000"  # any system allows these in a file's name


def check_names(names: Sequence[str]) -> None:
    """Raise unless there is a name, each can be a file's name, and no two are the same person's."""
    if not names:
        raise ItemforgeError("No reviewer is named. Give names with commas between them, such as ann,ben.")
    for name in names:
        fits = 0 < len(name) <= _LONGEST_NAME and _is_letter(name[0])
        if not fits or not all(_is_letter(character) or character in _PUNCTUATION for character in name):
            raise ItemforgeError(f"{name!r} cannot be a name. Use up to 60 letters, digits, spaces, dots and hyphens.")
        if sum(person(other) == person(name) for other in names) > 1:
            raise ItemforgeError(f"{name!r} is named twice. Give each person one name of their own.")


def slug(name: str) -> str:
    """`name` with a hyphen for each run of anything but letters and digits."""
    return "".join("".join(run) if is_word else "-" for is_word, run in groupby(name, _is_letter))


def _is_letter(character: str) -> bool:
    """Digits count, and so do marks, which are the vowels of Hindi or Thai."""
    return character == "_" or unicodedata.category(character)[0] in "LMN"
