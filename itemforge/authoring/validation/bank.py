"""What the rules that look across items know of each. It is little, so that large banks fit in memory."""

from collections.abc import Sequence

from msgspec import Struct

from itemforge.authoring.proof import KeyStatus
from itemforge.authoring.validation.case import Case
from itemforge.bank.item import Role


class Entry(Struct, array_like=True, gc=False):
    """One item in brief."""

    file: str
    line: int
    id: str
    family: str
    role: Role
    set: str
    story: str
    params: str
    fingerprint: bytes
    status: KeyStatus
    as_made: bool  # word for word from a story
    text: str  # the question, then a line for each option, sorted: one string is far smaller than several
    option_lengths: tuple[int, ...]
    key_position: int | None
    waivers: tuple[str, ...]
    key: str  # its text; empty where there is none
    found_formula: str  # a reader's or a story's, where the item has none of its own

    @property
    def proved(self) -> bool:
        return self.status == "proved"

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def question(self) -> str:
        return self.text[: len(self.text) - sum(self.option_lengths) - len(self.option_lengths)]


class Bank(Struct):
    entries: Sequence[Entry]
    against: Sequence[Entry] = ()  # other files' items: compared with, never reported on


def entry_of(case: Case, file: str, line: int) -> Entry:
    item = case.item
    options = item.options
    return Entry(
        file,
        line,
        item.id,
        item.family,
        item.role,
        item.set,
        item.story,
        " ".join(sorted(item.params.values())),
        item.fingerprint(),
        case.status,
        case.as_made,
        "\n".join([item.question, *sorted(options)]) if options else item.question,
        tuple(map(len, options)) if options else (),
        item.position(item.key) if options else None,
        tuple(name for name, reason in item.waivers.items() if reason.strip()) if item.waivers else (),
        item.key.text if item.key else "",
        "" if item.formula else case.formula,
    )
