"""Inspect's logs: one JSON document, or an .eval archive with a member for each sample."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, field

from itemforge.errors import ItemforgeError
from itemforge.evaluation.replies.documents import check_size, decode_document, read_document
from itemforge.evaluation.replies.reply import Found, Reply, text_of

T = TypeVar("T")


class _Message(Struct):
    content: Any = None


class _Choice(Struct):
    message: _Message
    stop_reason: Any = None


class _Output(Struct):
    completion: str = ""
    choices: list[_Choice] = []
    error: Any = None


class _Sample(Struct):
    id: str | int
    epoch: int = 1
    output: _Output = field(default_factory=_Output)
    error: Any = None
    attachments: dict[str, msgspec.Raw] = {}


class _Task(Struct):
    model: str = ""


class _Log(Struct):
    eval: _Task
    samples: list[_Sample] | None = None


def read(path: Path) -> Iterator[Found]:
    log = read_document(path, _Log)
    return (_reply(sample, log.eval.model) for sample in log.samples or ())


def read_archive(path: Path) -> Iterator[Found]:
    # Inspect compresses with Zstandard, which the standard library reads only from Python 3.14 on.
    if sys.version_info >= (3, 14):
        import zipfile

        from compression.zstd import ZstdError
    else:
        from backports.zstd import ZstdError, zipfile
    import zlib

    def member(name: str, kind: type[T]) -> T:
        size = archive.getinfo(name).file_size
        check_size(size, f"{path}: {name}")
        with archive.open(name) as stream:
            return decode_document(stream.read(size), kind, f"{path}: {name}")

    try:
        with zipfile.ZipFile(path) as archive:
            names = dict.fromkeys(archive.namelist())  # a retried sample is there twice, and the last one counts
            model = member("header.json" if "header.json" in names else "_journal/start.json", _Log).eval.model
            for name in names:
                if name.startswith("samples/") and name.endswith(".json"):
                    yield _reply(member(name, _Sample), model)
    except (zipfile.BadZipFile, ZstdError, zlib.error, KeyError, EOFError, OSError, RuntimeError, ValueError) as error:
        raise ItemforgeError(
            f"{path} is not a whole Inspect log ({error}). Try `inspect log convert --to json`, or run the task again."
        ) from None


def _reply(sample: _Sample, model: str) -> Reply:
    output = sample.output
    text = output.completion or (text_of(output.choices[0].message.content) if output.choices else "")
    if (attached := sample.attachments.get(text.removeprefix("attachment://"))) is not None:
        text = text_of(msgspec.json.decode(attached))
    # An error in Inspect's own scorer leaves the reply as good as any.
    failed = bool(output.error) or not (text or output.choices)
    cut_off = any(choice.stop_reason in ("max_tokens", "model_length") for choice in output.choices[:1])
    return Reply(str(sample.id), text, model, str(sample.epoch), failed or bool(sample.error and not text), cut_off)
