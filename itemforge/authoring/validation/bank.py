"""What the rules that look across items know of each. It is little, so that large banks fit in memory."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from itemforge.authoring.proof import KeyStatus, Proof
from itemforge.authoring.proof.pairs import Version, version_of, why_unproved
from itemforge.authoring.proof.reasons import Unproved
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
    version: Version | None  # where the item is one version of a pair
    account: tuple[str, str, str] = ("", "", "")  # its formula, reason and remedy, where reasons were asked for

    @property
    def proved(self) -> bool:
        return self.status == "proved"

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def question(self) -> str:
        return self.text[: len(self.text) - sum(self.option_lengths) - len(self.option_lengths)]


class Bank(Struct, dict=True):
    entries: Sequence[Entry]
    against: Sequence[Entry] = ()  # other files' items: compared with, never reported on

    @cached_property
    def pairs(self) -> list[list[Entry]]:
        return pairs_in(self.entries)


def entry_of(proof: Proof, file: str, line: int) -> Entry:
    item = proof.item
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
        proof.status,
        proof.as_made,
        "\n".join([item.question, *sorted(options)]) if options else item.question,
        tuple(map(len, options)) if options else (),
        item.position(item.key) if options else None,
        tuple(name for name, reason in item.waivers.items() if reason.strip()) if item.waivers else (),
        item.key.text if item.key else "",
        "" if item.formula else proof.formula,
        version_of(proof) if proof.status == "paired" else None,
    )


def pairs_in(entries: Sequence[Entry]) -> list[list[Entry]]:
    """The members of each set that holds a version of a pair, with its trap first."""
    sets: dict[str, list[Entry]] = {entry.set: [] for entry in entries if entry.version}
    for entry in entries if sets else ():
        if entry.set in sets:
            sets[entry.set].append(entry)
    return [sorted(members, key=lambda entry: entry.role != "trap") for members in sets.values()]


def why_pair_is_unproved(members: Sequence[Entry]) -> str:
    """Empty for a pair that is proved. Ignoring or waiving a rule does not change it."""
    trap, twin = members[0].version, members[-1].version
    if trap is None or twin is None or [entry.role for entry in members] != ["trap", "twin"]:
        return "It is not one trap and one twin."
    return why_unproved(trap, twin)


def unproved_in(entries: Sequence[Entry]) -> list[Unproved]:
    """The keys that are not proved, and then the pairs. The entries must have been made `with_reasons`."""
    keys = (entry for entry in entries if entry.status not in ("proved", "paired"))
    return [
        *(Unproved(one.file, one.line, one.id, one.status, *one.account) for one in keys),
        *_unproved_pairs(entries),
    ]


def _unproved_pairs(entries: Sequence[Entry]) -> Iterator[Unproved]:
    """Each pair that is not proved, at the place of its first version."""
    remedy = "Mend any finding, and give each version its `difference`, or import it marked with [[ and ]]."
    for members in pairs_in(entries):
        if reason := why_pair_is_unproved(members):
            yield Unproved(members[0].file, members[0].line, members[0].id, "paired", "", reason, remedy)
