"""The samples that lm-evaluation-harness writes with --log_samples."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct

from itemforge.bank.files import Notify
from itemforge.errors import ItemforgeError
from itemforge.evaluation.replies.documents import read_document
from itemforge.evaluation.replies.reply import Found, Reply, each_line, fingerprint, sample_id, settings_text, text_of
from itemforge.files.printable import counted

_TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d.:-]*\d")


class _Doc(Struct):
    id: str | int
    input: Any = None  # the prompt, before any chat template


class _Sample(Struct):
    doc: _Doc
    resps: list[list[str | None] | str | None]
    arguments: Any = None
    filter: str = ""


class _Totals(Struct):
    model_source: Any = None


def read(path: Path, notify: Notify) -> Iterator[Found]:
    # The harness names the folder after the model, with __ for /.
    beside_results = any(path.parent.glob("results_*.json"))
    model = path.resolve().parent.name.replace("__", "/") if beside_results else ""
    started = match[0] if (match := _TIME.search(path.name)) else ""
    forced = _forced_settings(path.with_name(f"results_{started}.json"), model)
    first_filter: list[str] = []
    empty = 0

    def replies(sample: _Sample) -> Iterator[Reply]:
        nonlocal empty
        first_filter[:] = first_filter or [sample.filter]
        if sample.filter != first_filter[0]:  # each further filter logs the same raw replies again
            return
        texts = [text for request in sample.resps for text in (request if isinstance(request, list) else [request])]
        empty += texts.count("")
        for number, text in enumerate(texts or [None], 1):
            repeat = number if len(texts) > 1 else 0
            yield Reply(
                str(sample.doc.id),
                text or "",
                model,
                str(repeat or ""),
                text is None,
                repeat=repeat,
                prompt=fingerprint(text_of(sample.doc.input)),
                sample=sample_id(started, model, number, text) if started and text is not None else "",
                settings=settings_text(_asked_settings(sample.arguments) | forced),
            )

    yield from each_line(path, _Sample, replies)
    if empty:
        notify(
            f"{path}: {counted(empty, 'empty reply', 'empty replies')}. lm-eval logs one where a model spent all its "
            "room on thinking: raise max_gen_toks, or use `itemforge run`."
        )


def _asked_settings(arguments: Any) -> dict[str, Any]:
    with suppress(LookupError, TypeError):
        if isinstance(settings := arguments["gen_args_0"]["arg_1"], dict):
            return settings
    return {}


def _forced_settings(totals: Path, model: str) -> dict[str, Any]:
    """The OpenAI chat class sends temperature 1 to a model with a 5 in its name, whatever the log says was asked."""
    with suppress(ItemforgeError):
        if (
            "5" in model
            and totals.is_file()
            and read_document(totals, _Totals).model_source == "openai-chat-completions"
        ):
            return {"temperature": 1}
    return {}
