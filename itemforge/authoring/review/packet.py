"""What a reviewer receives. These fields are the allow-list: nothing else of an item can reach a packet.

Reviewers read this module's errors, so they name neither the tool nor its purpose.
"""

import re
import secrets
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from itemforge.authoring.review_log.events import Token
from itemforge.errors import ItemforgeError
from itemforge.files.jsonl import NewerFormat, Unreadable, decode, open_binary
from itemforge.files.logs import as_utf8
from itemforge.limits import MAX_QUESTION_CHARS

MAX_PACKET_BYTES = 500_000_000  # about a million questions
_IN_A_PAGE = re.compile(rb'<script type="application/json" id="packet">([^<]*)')

INSTRUCTIONS = (
    "You will see some questions, one at a time. For each of them:",
    "1. Answer it yourself.\n"
    "2. Say how sure you are. That locks your answer.\n"
    "3. Judge how well it is written: accept, reject or suggest an edit.",
    "Accept a question if it is clear and well written, however easy or hard. If it states something untrue, tick "
    "that with your answer: this alone is no reason to reject it.",
    "Work alone, and look nothing up. Pen and paper are fine. Please do not discuss the questions with anyone.",
)
JUDGEMENTS = (
    "Some questions ask for your own estimate, price, rating or choice, and have no right answer. Give your best "
    "judgement. That people would answer such a question differently is no reason to reject it."
)
"""A further instruction, for packets that hold versions of pairs."""
LEFT_OPEN = (
    "Some questions leave out a number that their answer needs. Tick “It cannot be answered” for those: this alone is "
    "no reason to reject a question that is otherwise well written."
)
"""A further instruction, for packets that hold unanswerable versions."""


class Question(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """One item as it is shown."""

    token: Token
    question: Annotated[str, Meta(max_length=MAX_QUESTION_CHARS)]
    options: tuple[str, ...]
    language: str = ""  # where it is not English


class Packet(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """One person's work: questions to review, or a number of questions to write."""

    format: Literal[1]
    packet: Annotated[str, Meta(description="A hash of the rest, so that answers are bound to what was shown.")]
    reviewer: str
    salt: Token
    instructions: tuple[str, ...]
    questions: tuple[Question, ...]
    to_write: Annotated[int, Meta(ge=0)] = 0
    taken: Annotated[tuple[str, ...], Meta(description="Salted hashes of questions that exist already.")] = ()

    def sealed(self) -> "Packet":
        digest = blake2b(msgspec.json.encode(replace(self, packet="")), digest_size=8).hexdigest()
        return replace(self, packet=digest)

    def as_json(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self), indent=1) + b"\n"


def new_token() -> str:
    return secrets.token_hex(8)


def salted(fingerprint: bytes, salt: str) -> str:
    return blake2b(fingerprint, digest_size=6, key=salt.encode()).hexdigest()


def read_packet(path: Path) -> Packet:
    """The packet in a .json file, or in the page that was made of it."""
    again = "Ask your supervisor to send it again."
    if path.is_dir():
        raise ItemforgeError(f"{path} is a folder. Name the file that you were sent; it ends in .json.")
    with open_binary(path) as stream:
        data = stream.read() if path.stat().st_size <= MAX_PACKET_BYTES else None
    if data is None:
        raise ItemforgeError(f"{path} is over the limit of 500 MB. Ask your supervisor for a smaller packet.")
    try:
        data = as_utf8(data)
        if data.lstrip().startswith(b"<") and (embedded := _IN_A_PAGE.search(data)):
            data = embedded[1]
        packet = decode(data, msgspec.json.Decoder(Packet))
    except NewerFormat:
        raise ItemforgeError(f"{path} needs a newer version of this program. Ask your supervisor for it.") from None
    except Unreadable:
        if b'"event"' in data[:200]:
            raise ItemforgeError(f"{path} holds answers. Open the file that you were sent; it ends in .json.") from None
        cause = "is damaged" if b'"packet"' in data[:200] else "is not a packet of questions"
        raise ItemforgeError(f"{path} {cause}. {again}") from None
    if packet.sealed().packet != packet.packet:
        raise ItemforgeError(f"{path} is damaged: it has changed since it was made. {again}")
    return packet
