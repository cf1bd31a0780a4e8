"""A workspace: a folder with `items/`, and beside it settings, stories, review logs and journals."""

import re
import tomllib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct

from itemforge.bank.item import Harder
from itemforge.errors import ItemforgeError
from itemforge.files.decoding import decoded
from itemforge.files.jsonl import deeper_than, open_binary
from itemforge.limits import MAX_DIGITS, MAX_MODEL_SEED, MAX_NESTING, MAX_REPEATS, MAX_TOML_BYTES

T = TypeVar("T")

SETTINGS_FILE = "itemforge.toml"

_PACKAGE = Path(__file__).parent.parent
_STRING_OR_COMMENT = re.compile(
    r'"{3}(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'{3}(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)
_BETWEEN_STRINGS = re.compile(rf"({_STRING_OR_COMMENT.pattern})|\xa0|^```\w*+", re.DOTALL | re.MULTILINE)
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_NESTING}}}")


class ValidateSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """Defaults for `validate`, and for every command that validates."""

    ignore: tuple[str, ...] = ()


class ModelSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """Defaults for the commands that ask a language model. The API key is never stored."""

    name: str = ""
    base_url: str = ""
    check_model: str = ""
    reasoning_effort: str = ""
    request_options: Annotated[dict[str, Any], Meta(description="More fields for the body of each request.")] = {}
    # The rest are for `run` alone.
    repeats: Annotated[int, Meta(ge=1, le=MAX_REPEATS)] = 1
    seed: Annotated[int, Meta(ge=0, le=MAX_MODEL_SEED)] | None = None
    system: str = ""
    logprobs: bool | Annotated[int, Meta(ge=0, le=20)] = False
    temperature: Annotated[float, Meta(ge=0, le=2)] | None = None
    max_reply_tokens: Annotated[int, Meta(ge=1)] | None = None


class BankPart(Struct, frozen=True, forbid_unknown_fields=True):
    """One [[bank]] table: what `itemforge generate` writes to one file of the workspace."""

    file: str
    families: Annotated[tuple[str, ...], Meta(min_length=1)]
    n: Annotated[int, Meta(ge=1, description="How many traps of each family.")] = 10
    seed: Annotated[int, Meta(ge=0, le=2**63 - 1)] = 0
    with_controls: bool = False
    varied: bool = False
    stories: tuple[str, ...] = ()
    with_unanswerable: bool = False
    distractors: Annotated[int, Meta(ge=0)] = 0
    steps: Annotated[int, Meta(ge=1)] = 1
    embedded: bool = False

    @property
    def harder(self) -> Harder:
        return Harder(self.with_unanswerable, self.distractors, self.steps, self.embedded)


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of itemforge.toml."""

    format: Literal[1] = 1
    validate: ValidateSettings = ValidateSettings()
    model: ModelSettings = msgspec.field(default_factory=ModelSettings)
    bank: tuple[BankPart, ...] = ()


class Workspace(NamedTuple):
    root: Path

    @classmethod
    def of(cls, path: Path) -> "Workspace":
        """The nearest workspace that holds `path`; failing that, the folder that `path` is or is in."""
        path = path.resolve()
        start = path if path.is_dir() else path.parent
        for folder in (start, *start.parents):
            items = folder / "items"  # it may be about to be made, for the first bank
            is_marked = (folder / SETTINGS_FILE).is_file() or items.is_dir() or start.is_relative_to(items)
            if is_marked or any((folder / "families").glob("*.toml")):
                return cls(folder)
        return cls(start)

    @property
    def items(self) -> Path:
        return self.root / "items"

    @property
    def stories(self) -> Path:
        return self.root / "stories"

    @property
    def reviews(self) -> Path:
        return self.root / "reviews"

    @property
    def runs(self) -> Path:
        return self.root / "runs"

    def settings(self) -> Settings:
        file = self.root / SETTINGS_FILE
        return convert_table(read_table(file, exact=False), Settings, str(file)) if file.is_file() else Settings()


def shipped(name: Literal["items", "schemas"]) -> Path:
    """A data folder that ships: inside the package once installed, beside it in a clone."""
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


def read_table(file: Path, *, exact: bool = True) -> dict[str, Any]:
    """A TOML file, or an error that gives the place. With `exact`, decimals arrive as text."""
    with open_binary(file) as stream:
        data = stream.read(MAX_TOML_BYTES + 1)
    if len(data) > MAX_TOML_BYTES:
        raise ItemforgeError(f"{file} is over the limit of 5 MB for a TOML file. Split it.")
    loads = partial(tomllib.loads, parse_float=(lambda number: number.replace("_", "")) if exact else float)
    try:
        is_ours = file.is_relative_to(_PACKAGE)  # and so clean UTF-8, within the limits
        table = loads(data.decode()) if is_ours else _parsed(decoded(data, file), file, loads)
    except RecursionError:
        raise ItemforgeError(f"{file} is nested deeper than the limit of {MAX_NESTING}. Flatten it.") from None
    except ValueError as error:
        raise ItemforgeError(f"{file} is not valid TOML: {error}. Mend that line.") from None
    version = table.get("format")
    if isinstance(version, int) and version > 1:
        raise ItemforgeError(f"{file} is format {version}, and this release reads up to format 1. Upgrade itemforge.")
    return table


def _parsed(text: str, file: Path, loads: Callable[[str], dict[str, Any]]) -> dict[str, Any]:
    # Text pasted from a chat or a web page comes in a code fence, or with no-break spaces.
    text = _BETWEEN_STRINGS.sub(lambda match: match[1] or " ", re.sub(r"\r\n?", "\n", text))
    bare = _STRING_OR_COMMENT.sub("s", text)
    if _DEEP_KEY.search(bare):  # tomllib takes quadratic time over the parts of a key
        raise RecursionError
    if re.search(rf"(?<![\w.-])-?[0-9](?:_?[0-9]){{{MAX_DIGITS}}}|0[box]\w{{{MAX_DIGITS}}}", bare):
        raise ItemforgeError(f"{file} has a number over the limit of {MAX_DIGITS} digits. Shorten it.")
    if deeper_than(table := loads(text), MAX_NESTING):
        raise RecursionError
    return table


def convert_table(table: object, kind: type[T], place: str) -> T:
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        raise ItemforgeError(f"{place}: {error}. Mend that entry; schemas/ describes every format.") from None
