"""The items of a bank whose keys are not proved."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from msgspec import Struct

from itemforge.authoring.proof.context import Context
from itemforge.authoring.proof.proof import Proof
from itemforge.authoring.proof.reasons import account_of
from itemforge.authoring.proof.sources import KeyStatus
from itemforge.bank.files import ITEM_DECODER
from itemforge.bank.workspace import Workspace
from itemforge.files.jsonl import Unreadable, decode_line, read_lines
from itemforge.files.printable import printable


class Unproved(Struct, frozen=True):
    """An item that is not proved, with the reason and what would prove it."""

    file: str
    line: int
    id: str
    key_status: KeyStatus
    formula: str
    reason: str
    remedy: str


def unproved_in(files: Sequence[Path]) -> Iterator[Unproved]:
    """In bank order. Lines that cannot be read are passed over, since validation reports them."""
    context_in = cache(Context)
    for file in files:
        context, name = context_in(Workspace.of(file)), printable(str(file))
        for number, line in read_lines(file):
            try:
                proof = Proof(decode_line(line, ITEM_DECODER), context)
            except Unreadable:
                continue
            if proof.status not in ("proved", "paired"):
                yield Unproved(name, number, proof.item.id, proof.status, proof.formula, *account_of(proof))
