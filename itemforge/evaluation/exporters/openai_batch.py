"""Requests for OpenAI's Batch API: a folder of numbered parts, or one file where the output ends in .jsonl."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import msgspec

from itemforge.errors import ItemforgeError
from itemforge.evaluation.exporters import Exporter, Job
from itemforge.evaluation.exporters._folder import export_folder, quoted, saving_rows
from itemforge.evaluation.row import Row
from itemforge.files.writing import STDOUT, atomic_write
from itemforge.llm.server import model_name

# The API's limits for one batch.
MAX_REQUESTS = 50_000
MAX_BYTES = 200_000_000


def _write(rows: Iterable[Row], job: Job) -> str:
    model = model_name(job.workspace, job.model)
    if job.output == STDOUT or job.output.suffix.lower() == ".jsonl":
        with atomic_write(job.output, force=job.force) as stream:
            for part, line in _lines(rows, model, job.temperature):
                if part > 1:
                    raise ItemforgeError(
                        f"One batch holds at most {MAX_REQUESTS:,} requests or 200 MB. Name a folder with -o, "
                        "and the requests are split."
                    )
                stream.write(line)
        return (
            f"  The requests are for {model}. To score the output, export again with --to jsonl and the same options."
        )
    with export_folder(job) as folder:
        for part, lines in groupby(_lines(saving_rows(rows, folder), model, job.temperature), key=lambda pair: pair[0]):
            with (folder / f"requests-{part}.jsonl").open("wb") as file:
                file.writelines(line for _, line in lines)
    return (
        f"  Upload each requests-N.jsonl as one batch for {model}, then:\n"
        f"  itemforge score {quoted(job.output)} OUTPUT.jsonl -o scores.jsonl"
    )


def _lines(rows: Iterable[Row], model: str, temperature: float | None) -> Iterator[tuple[int, bytes]]:
    """Each request, with the number of the part that it falls in."""
    settings = {} if temperature is None else {"temperature": temperature}  # reasoning models refuse one
    part, count, size = 1, 0, 0
    for row in rows:
        body = {"model": model, "messages": [{"role": "user", "content": row.input}], **settings}
        request = {"custom_id": row.id, "method": "POST", "url": "/v1/chat/completions", "body": body}
        line = msgspec.json.encode(request) + b"\n"
        if count == MAX_REQUESTS or size + len(line) > MAX_BYTES:
            part, count, size = part + 1, 0, 0
        count, size = count + 1, size + len(line)
        yield part, line


EXPORTER = Exporter(_write, "folder", holds_requests=True)
