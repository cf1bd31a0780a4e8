"""Checking what a caller passes, and putting what is in memory where the commands' own code reads it."""

import inspect
import logging
import os
import re
import reprlib
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, wraps
from pathlib import Path
from typing import Annotated, Any, ParamSpec, TypeVar, get_args, get_type_hints

import msgspec
from msgspec import Meta

from itemforge.bank.item import Item
from itemforge.errors import ItemforgeError, unknown_name
from itemforge.files.writing import write_jsonl

P = ParamSpec("P")
T = TypeVar("T")

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]
Source = PathLike | Item | Iterable[PathLike] | Iterable[Item]
"""A bank file or folder, several of them, or items."""

Names = str | Sequence[str]
"""One name, several with commas between, or a list of them."""

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
Seed = Annotated[int, Meta(ge=0, le=2**63 - 1)]

notify = logging.getLogger("itemforge").warning


def checked(function: Callable[P, T]) -> Callable[P, T]:
    """`function`, which checks its arguments against their annotations, and whose errors name them, not flags.

    Arguments that may be paths are left to `path_of` and `on_disk`.
    """
    signature = inspect.signature(function)

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        kinds = _kinds(function)
        for name in kwargs.keys() - kinds.keys():
            raise unknown_name("argument", name, kinds)
        try:
            signature.bind(*args, **kwargs)
        except TypeError as error:
            raise ItemforgeError(f"{function.__name__}: {error}. See help(itemforge.{function.__name__}).") from None
        given = dict(zip(signature.parameters, args, strict=False)) | kwargs
        try:
            return function(**{name: _converted(name, value, kinds[name]) for name, value in given.items()})  # type: ignore[call-arg]
        except ItemforgeError as error:
            error.args = (without_flags(str(error), function),)
            raise

    return call


@cache
def _kinds(function: Callable[..., object]) -> dict[str, Any]:
    kinds = get_type_hints(function, include_extras=True)
    del kinds["return"]
    if unpacked := kinds.pop("asking", None):
        kinds |= get_type_hints(get_args(unpacked)[0], include_extras=True)
    return kinds


def _converted(name: str, value: Any, kind: Any) -> Any:
    if any(each in (os.PathLike[str], Iterable[Item]) for each in get_args(kind)):
        return value
    plain = value.tolist() if hasattr(value, "tolist") else value  # numpy's and pandas'
    if isinstance(plain, Iterable) and not isinstance(plain, str | bytes | Mapping):
        plain = list(plain)
    try:
        return msgspec.convert(plain, kind, strict=False)
    except msgspec.ValidationError as error:
        options = [repr(one) for inner in get_args(kind) for one in get_args(inner) if isinstance(one, str)]
        remedy = f"Give one of {', '.join(options)}" if options else error
        raise ItemforgeError(f"`{name}` cannot be {reprlib.repr(value)}. {remedy}.") from None


def without_flags(message: str, function: Callable[..., object]) -> str:
    """`message`, written for the command line, with the names of `function`'s arguments in place of their flags."""
    kinds = _kinds(function)

    def as_argument(flag: re.Match[str]) -> str:
        name = flag[1].replace("-", "_")
        return flag[0] if name not in kinds else f"{name}=True" if kinds[name] is bool else f"`{name}`"

    return re.sub(r"(?<!\S)--([a-z][a-z-]*)", as_argument, message)


def path_of(path: object, name: str) -> Path:
    if not isinstance(path, str | os.PathLike) or path == "":
        raise ItemforgeError(f"`{name}` cannot be {reprlib.repr(path)}. Give the path of a file or folder.")
    return Path(path)


def optional_path(path: object, name: str) -> Path | None:
    return None if path is None else path_of(path, name)


def paths_of(paths: object, name: str) -> list[Path]:
    return [path_of(path, name) for path in entries_of(paths, name)]


def entries_of(given: object, name: str) -> list[Any]:
    """One thing or several, as a list."""
    if hasattr(given, "columns"):
        raise ItemforgeError(f"`{name}` cannot be a data frame. Give the list that it was made from, or a part of it.")
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping) else [given]


@contextmanager
def scratch_file(name: str) -> Iterator[Path]:
    """A path in a workspace of its own that is then deleted, so that no other's settings or reviews bear on it."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "items").mkdir()
        try:
            yield (file := Path(folder, name))
        except ItemforgeError as error:
            error.args = (in_memory(str(error), file),)
            raise


def in_memory(message: str, scratch: Path) -> str:
    """`message` without the path of a scratch file, which the caller never saw."""
    return message.replace(str(scratch), f"<{scratch.stem}>")


@contextmanager
def on_disk(given: object, name: str, kind: type = Item) -> Iterator[tuple[list[Path], bool]]:
    """The paths in `given`, or a scratch file of its records; and whether it is that. Both meet the same checks."""
    if not (entries := entries_of(given, name)):
        yield [], False
    elif all(isinstance(entry, kind) for entry in entries):
        with scratch_file("items.jsonl" if kind is Item else "scores.jsonl") as file:
            write_jsonl(file, entries)
            yield [file], True
    elif all(isinstance(entry, str | os.PathLike) for entry in entries):
        yield paths_of(entries, name), False
    else:
        found = " and ".join(sorted({type(entry).__name__ for entry in entries}))
        raise ItemforgeError(f"`{name}` holds {found}. Give either paths or `{kind.__name__}` records.")
