"""Telling the kind of a file of replies by its content."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from itemforge.bank.files import Notify
from itemforge.errors import ItemforgeError
from itemforge.evaluation.replies import inspect, lm_eval, openai_batch, own, promptfoo
from itemforge.evaluation.replies.documents import read_document
from itemforge.evaluation.replies.people import jspsych, tables
from itemforge.evaluation.replies.people.wording import Wordings
from itemforge.evaluation.replies.reply import Damage, Found, Questions
from itemforge.files.jsonl import Unreadable, open_binary

_HEAD_BYTES = 2_000_000
_TOKEN = re.compile(rb'"((?:[^"\\\n]++|\\.)*+)"?\s*+(:)?|[\[\]{}]')

# The first top-level key that is found decides.
_READERS: dict[bytes, Callable[[Path], Iterator[Found]]] = {
    b"custom_id": openai_batch.read,
    b"testCase": promptfoo.read_lines,
    b"response": own.read,
    b"eval": inspect.read,
    b"results": promptfoo.read,
}


def read_replies(path: Path, questions: Questions, notify: Notify, choice_codes: str = "") -> Iterator[Found]:
    """The replies in a file of any known kind. `choice_codes` says what a number means where people chose an option."""
    if path.exists() and not path.is_file():
        raise ItemforgeError(f"{path} is not a file. Save the replies in one, or name the files in that folder.")
    with open_binary(path) as stream:
        head = stream.read(_HEAD_BYTES).removeprefix(b"\xef\xbb\xbf").lstrip()
    if not head:
        return iter(())
    if head.startswith(b"PK") and (path.suffix.lower() == ".eval" or b"_journal/" in head or b"header.json" in head):
        return inspect.read_archive(path)
    if head.startswith((b"[", b"{")) and _is_jspsych(head):
        return jspsych.read_json(path, Wordings(questions), notify)
    if re.match(rb"\[\s*[{\]]", head):
        return _from_array(path)
    if not head.startswith(b"{") and path.suffix.lower() not in (".jsonl", ".json", ".ndjson"):
        return tables.read(path, questions, notify, choice_codes)
    keys = _first_keys(head)
    if b"task_hashes" in keys or b"n-shot" in keys:
        raise ItemforgeError(f"{path} holds lm-eval's totals. Run it with --log_samples, and score samples_*.jsonl.")
    if b"resps" in keys:
        return lm_eval.read(path, notify)
    return next((reader for key, reader in _READERS.items() if key in keys), own.read)(path)


def _is_jspsych(head: bytes) -> bool:
    keys = _first_keys(head.lstrip(b"[ \t\r\n"))
    is_own = b"id" in keys and not keys & {b"time_elapsed", b"plugin_version"}
    return not is_own and (b"trial_type" in keys or (b"trials" in keys and b'"trial_type"' in head))


def _first_keys(head: bytes) -> set[bytes]:
    keys, depth = set(), 0
    for token in _TOKEN.finditer(head):
        if token[1] is None:
            depth += 1 if token[0] in b"[{" else -1
            if depth <= 0:
                break
        elif depth == 1 and token[2]:
            keys.add(token[1])
    return keys


def _from_array(path: Path) -> Iterator[Found]:
    for number, line in enumerate(read_document(path, list[own.Line]), 1):
        try:
            yield from own.replies_of(line)
        except Unreadable as error:
            yield Damage(f"{path}: reply {number}: {error}")
