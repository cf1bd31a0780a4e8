"""Inspect's logs: one JSON document, or an .eval archive with a member for each sample."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, field

from itemforge.errors import ItemforgeError
from itemforge.evaluation.replies.documents import check_size, decode_document, read_document
from itemforge.evaluation.replies.reply import Found, Reply, fingerprint, sample_id, settings_text, text_of
from itemforge.llm.messages import thinking_of

T = TypeVar("T")

# These change no reply, and headers may hold a key.
_NOT_SAMPLING = {"max_connections", "max_retries", "timeout", "attempt_timeout", "cache", "batch", "extra_headers"}


class _Message(Struct):
    content: Any = None
    reasoning: Any = None


class _Choice(Struct):
    message: _Message
    stop_reason: Any = None


class _Output(Struct):
    completion: str = ""
    choices: list[_Choice] = []
    usage: Any = None
    error: Any = None


class _Sample(Struct):
    id: str | int
    epoch: int = 1
    uuid: Any = None
    input: Any = None
    output: _Output = field(default_factory=_Output)
    error: Any = None
    attachments: dict[str, msgspec.Raw] = {}


class _Task(Struct):
    model: str = ""
    task_id: Any = None  # `eval-retry` keeps it
    model_generate_config: Any = None


class _Plan(Struct):
    config: Any = None


class _Log(Struct):
    eval: _Task
    plan: _Plan | None = None
    samples: list[_Sample] | None = None


def read(path: Path) -> Iterator[Found]:
    log = read_document(path, _Log)
    return (_reply(sample, log) for sample in log.samples or ())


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
            log = member("header.json" if "header.json" in names else "_journal/start.json", _Log)
            for name in names:
                if name.startswith("samples/") and name.endswith(".json"):
                    yield _reply(member(name, _Sample), log)
    except (zipfile.BadZipFile, ZstdError, zlib.error, KeyError, EOFError, OSError, RuntimeError, ValueError) as error:
        raise ItemforgeError(
            f"{path} is not a whole Inspect log ({error}). Try `inspect log convert --to json`, or run the task again."
        ) from None


def _reply(sample: _Sample, log: _Log) -> Reply:
    def whole(text: str) -> str:
        attached = sample.attachments.get(text.removeprefix("attachment://"))
        return text if attached is None else text_of(msgspec.json.decode(attached))

    output = sample.output
    choice = output.choices[0] if output.choices else _Choice(_Message())
    text = whole(output.completion or text_of(choice.message.content))
    # An error in Inspect's own scorer leaves the reply as good as any.
    failed = bool(output.error) or not (text or (output.choices and not sample.error))
    configs = (log.eval.model_generate_config, log.plan and log.plan.config)
    settings = {name: value for config in configs if isinstance(config, dict) for name, value in config.items()}
    return Reply(
        str(sample.id),
        text,
        log.eval.model,
        str(sample.epoch),
        failed,
        choice.stop_reason in ("max_tokens", "model_length"),
        repeat=sample.epoch,
        prompt=fingerprint(whole(_prompt(sample.input))),
        sample="" if failed else sample_id(sample.uuid or log.eval.task_id, log.eval.model, sample.epoch, text),
        thinking=whole(thinking_of(msgspec.structs.asdict(choice.message))),
        settings=settings_text({name: settings[name] for name in settings.keys() - _NOT_SAMPLING}),
    ).with_tokens(output.usage)


def _prompt(given: Any) -> str:
    """A sample's input, which is text or a chat whose last message is the question."""
    if isinstance(given, list) and given and isinstance(given[-1], dict):
        return text_of(given[-1].get("content"))
    return given if isinstance(given, str) else ""
