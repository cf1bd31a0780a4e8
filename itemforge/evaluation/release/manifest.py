"""What a release says of itself, and checking that against its files."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from itemforge.errors import ItemforgeError
from itemforge.files.jsonl import Unreadable, decode, open_binary
from itemforge.limits import MAX_LINE_BYTES

MANIFEST_FILE = "release.json"
SUMS_FILE = "SHA256SUMS"
BANK_FILE = "items/bank.jsonl"  # under items/, so that the release is a workspace

_MOST_BYTES = 100 * MAX_LINE_BYTES
# What git, file browsers, archivers, office programs and network drives leave in a folder.
_LITTER = re.compile(
    r"(?:\.|~\$).*|(?:eh)?thumbs(?:_vista)?\.db(?::encryptable)?|desktop\.ini|__MACOSX|@eaDir|Icon\r|.*:Zone\.Identifier",
    re.IGNORECASE,
)


class Manifest(Struct, kw_only=True):
    """The contents of release.json."""

    format: Literal[1]
    name: str
    version: str
    date: str
    licence: str
    authors: tuple[str, ...] = ()
    url: str = ""
    canary: str
    itemforge: Annotated[str, Meta(description="The version that made it.")]
    earlier_versions: Annotated[tuple[str, ...], Meta(description="Those that it follows, the oldest first.")] = ()
    items: int
    proved: int
    checked: Annotated[int, Meta(description="How many of the unproved keys a formula gives.")] | None = None
    pairs: Annotated[int, Meta(description="Sets of two items that have no key.")] | None = None
    accepted: Annotated[int, Meta(description="How many items people have accepted in review.")]
    public_items: Annotated[int, Meta(description="How many items the shipped bank holds too.")] | None = None
    stories: Annotated[int, Meta(description="How many stories the items come from.")] | None = None
    public_stories: Annotated[int, Meta(description="How many of those ship with itemforge.")] | None = None
    files: Annotated[dict[str, str], Meta(description="The SHA-256 of each other file, by its path.")] = {}


def sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def seal(folder: Path, manifest: Manifest) -> str:
    """Write the manifest and the checksums of all in `folder`, and return the release's fingerprint."""
    manifest.files = {name: sha256(folder / name) for name in files_in(folder)}
    (folder / MANIFEST_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")
    fingerprint = sha256(folder / MANIFEST_FILE)
    (folder / SUMS_FILE).write_bytes(_sums(manifest.files | {MANIFEST_FILE: fingerprint}))
    return fingerprint


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST_FILE
    if not path.is_file():
        raise ItemforgeError(f"{folder} has no {MANIFEST_FILE}. Name a folder that `itemforge release` wrote.")
    with open_binary(path) as stream:
        try:
            return decode(stream.read(_MOST_BYTES), msgspec.json.Decoder(Manifest))
        except Unreadable as error:
            raise ItemforgeError(f"{path}: {error}") from None


def verify(folder: Path) -> tuple[Manifest, list[str], str]:
    """The manifest, whatever differs from it, and the fingerprint, which covers every file."""
    manifest = read_manifest(folder)
    fingerprint = sha256(folder / MANIFEST_FILE)
    return manifest, list(_faults(folder, manifest, fingerprint)), fingerprint


def _faults(folder: Path, manifest: Manifest, fingerprint: str) -> Iterator[str]:
    # Only files found in the folder are opened, so a manifest cannot point elsewhere.
    present = set(files_in(folder))
    sums = hashlib.sha256(_sums(manifest.files | {MANIFEST_FILE: fingerprint})).hexdigest()
    for name, expected in (manifest.files | {SUMS_FILE: sums}).items():
        if name not in present:
            yield f"{name}: missing"
        elif sha256(folder / name) != expected:
            yield f"{name} or {MANIFEST_FILE}: changed" if name == SUMS_FILE else f"{name}: changed"
    for name in sorted(present - manifest.files.keys() - {MANIFEST_FILE, SUMS_FILE}):
        yield f"{name}: not part of the release"


def files_in(folder: Path) -> list[str]:
    """Without what other programs leave there unasked."""
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return sorted(path.as_posix() for path in paths if not any(map(_LITTER.fullmatch, path.parts)))


def _sums(hashes: Mapping[str, str]) -> bytes:
    """As `sha256sum --check` reads them."""
    return "".join(f"{digest}  {name}\n" for name, digest in sorted(hashes.items())).encode()
