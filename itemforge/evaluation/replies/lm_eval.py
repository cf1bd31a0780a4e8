"""The samples that lm-evaluation-harness writes with --log_samples."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from itemforge.evaluation.replies.reply import Found, Reply, each_line


class _Doc(Struct):
    id: str | int


class _Sample(Struct):
    doc: _Doc
    resps: list[list[str | None] | str | None]
    doc_id: int | None = None
    filter: str = ""


def read(path: Path) -> Iterator[Found]:
    # The harness names the folder after the model, with __ for /.
    beside_results = any(path.parent.glob("results_*.json"))
    model = path.resolve().parent.name.replace("__", "/") if beside_results else ""
    first_filter: list[str] = []

    def replies(sample: _Sample) -> Iterator[Reply]:
        first_filter[:] = first_filter or [sample.filter]
        if sample.filter != first_filter[0]:  # each further filter logs the same raw replies again
            return
        texts = [text for request in sample.resps for text in (request if isinstance(request, list) else [request])]
        for repeat, text in enumerate(texts or [None], 1):
            yield Reply(str(sample.doc.id), text or "", model, str(repeat) if len(texts) > 1 else "", text is None)

    return each_line(path, _Sample, replies)
