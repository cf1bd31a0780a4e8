"""One exported prompt. It is flat, with one JSON type a column, because harnesses guess types from the first rows."""

from msgspec import Struct


class Row(Struct, kw_only=True):
    """A prompt, with all that `score` needs to judge a reply to it."""

    format: int = 1
    id: str
    item_id: str = ""
    family: str = ""
    role: str = ""
    set: str = ""
    story: str = ""
    condition: str = "bare"
    input: str = ""
    question: str = ""
    choices: tuple[str, ...] = ()
    target: str
    intuitive: str = ""
    memorised: str = ""
    target_aliases: tuple[str, ...] = ()
    intuitive_aliases: tuple[str, ...] = ()
    noticed: tuple[str, ...] = ()
    proved: bool = False
