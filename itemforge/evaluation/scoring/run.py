"""Scoring files of replies against an export."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from itemforge.bank.files import Notify
from itemforge.errors import ItemforgeError
from itemforge.evaluation.replies.detect import read_replies
from itemforge.evaluation.replies.reply import Damage, Reply
from itemforge.evaluation.row import Row
from itemforge.evaluation.scoring.coding import CodingLog
from itemforge.evaluation.scoring.rows import ExportedRows
from itemforge.evaluation.scoring.scored import Scored
from itemforge.evaluation.scoring.verdicts import Verdict, judge
from itemforge.files.parallel import ordered_map
from itemforge.files.printable import counted, excerpt
from itemforge.limits import MAX_REPLY_CHARS

PathLike = str | os.PathLike[str]

_BATCH_CHARS = 20_000_000  # of replies in memory at once
_BATCH_REPLIES = 20_000
_TASK_REPLIES = 500
_EXAMPLES = 5
_KEPT_CHARS = 20_000  # of an unclear reply; nobody codes more, and its answer is at one end

_Pair = tuple[Row, Reply]


@dataclass
class Scores:
    """The scored replies, and all that could not be scored."""

    rows: list[Scored] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)  # ids of rows with a key, for which some model has no reply
    unknown: list[str] = field(default_factory=list)  # ids of replies that the export lacks
    failed: list[str] = field(default_factory=list)  # ids whose requests failed, and never succeeded
    keyless: list[str] = field(default_factory=list)  # ids of replies to rows without a target
    damaged: list[str] = field(default_factory=list)  # a message for each line that could not be read

    @property
    def complete(self) -> bool:
        """Whether everything in the files of replies was scored."""
        return not (self.unknown or self.failed or self.keyless or self.damaged)

    def outcomes(self) -> Counter[str]:
        return Counter(row.outcome for row in self.rows)

    def omissions(self) -> list[str]:
        """A sentence on each kind of thing that was left out."""
        messages = self.damaged[:_EXAMPLES]
        if len(self.damaged) > _EXAMPLES:
            messages.append(f"{counted(len(self.damaged) - _EXAMPLES, 'more line')} could not be read.")
        for ids, noun, plural in [
            (self.unknown, "unknown id, not in the export", "unknown ids, not in the export"),
            (self.failed, "failed request, not scored", "failed requests, not scored"),
            (self.keyless, "row without a key, not scored", "rows without a key, not scored"),
            (self.missing, "exported row is missing a reply", "exported rows are missing a reply"),
        ]:
            if ids:
                listed = ", ".join(excerpt(each, 80) for each in ids[:_EXAMPLES])
                messages.append(f"{counted(len(ids), noun, plural)}: {listed}{', …' if ids[_EXAMPLES:] else ''}")
        return messages


def score(
    export: PathLike,
    replies: PathLike | Iterable[PathLike],
    *,
    label: str = "",
    codes: PathLike | None = None,
    notify: Notify = lambda message: None,
) -> Scores:
    """Judge the replies in one or more files, of any known kind, against the file or folder `export`.

    `label` names who replied, in place of what the files say. `codes` is a coding log, whose decisions settle unclear
    replies. `notify` hears how a table was read.
    """
    rows = ExportedRows(Path(export))
    log = CodingLog(Path(codes) if codes else None)
    for message in log.damaged:
        notify(message)
    paths = [Path(replies)] if isinstance(replies, str | os.PathLike) else [Path(path) for path in replies]
    scores = Scores()
    for batch in _batches(_matched(rows, paths, label, scores, notify)):
        tasks = [batch[start : start + _TASK_REPLIES] for start in range(0, len(batch), _TASK_REPLIES)]
        verdicts = (verdict for judged in ordered_map(_judged, tasks) for verdict in judged)
        for (row, reply), verdict in zip(batch, verdicts, strict=True):
            scores.rows.append(log.settle(_scored(row, reply, verdict, rows)))
    if not scores.rows:
        scores.missing = []
        reasons = "\n".join(scores.omissions()) or "The files of replies are empty."
        raise ItemforgeError(f"No reply could be scored. Check that the replies belong to {rows.path}.\n{reasons}")
    return scores


def _matched(rows: ExportedRows, paths: list[Path], label: str, scores: Scores, notify: Notify) -> Iterator[_Pair]:
    """Each reply with its row. Whatever has none is noted in `scores`."""
    answered: dict[str, set[str]] = {}
    failed: dict[tuple[str, str], None] = {}
    unknown: dict[str, None] = {}
    keyless: dict[str, None] = {}
    for path in {path.resolve(): path for path in paths}.values():
        for reply in read_replies(path, rows, notify):
            if isinstance(reply, Damage):
                scores.damaged.append(reply.message)
            elif (row := rows.by_id.get(reply.id)) is None:
                unknown[reply.id] = None
            elif reply.failed:
                failed[row.id, label or reply.model] = None
            elif len(reply.text) > MAX_REPLY_CHARS:
                over = f"is over the limit of {MAX_REPLY_CHARS:,} characters"
                scores.damaged.append(f"{path}: The reply to {row.id} {over}, and is not scored. Shorten it.")
            else:
                reply = reply._replace(model=label or reply.model or path.stem)
                answered.setdefault(reply.model, set()).add(row.id)
                if row.target:
                    yield row, reply
                else:
                    keyless[row.id] = None
    scores.unknown, scores.keyless = list(unknown), list(keyless)
    scores.failed = list({row_id: None for row_id, model in failed if not _made_up(row_id, model, answered)})
    lost = set(scores.failed)
    scores.missing = [
        row.id
        for row in rows.by_id.values()
        if row.target and row.id not in lost and not all(row.id in ids for ids in answered.values())
    ]


def _made_up(row_id: str, model: str, answered: dict[str, set[str]]) -> bool:
    """Whether a failed request succeeded on another try. Its model may be unnamed, or an alias of a dated snapshot."""
    found = [row_id in ids for name, ids in answered.items() if name.startswith(model)]
    return any(found) if model else bool(found) and all(found)


def _batches(pairs: Iterable[_Pair]) -> Iterator[list[_Pair]]:
    batch, size = [], 0
    for pair in pairs:
        batch.append(pair)
        size += len(pair[1].text)
        if size > _BATCH_CHARS or len(batch) == _BATCH_REPLIES:
            yield batch
            batch, size = [], 0
    yield batch


def _judged(pairs: list[_Pair]) -> list[Verdict]:
    return [judge(row, reply.text) for row, reply in pairs]


def _shortened(text: str) -> str:
    if len(text) <= _KEPT_CHARS:
        return text
    half = _KEPT_CHARS // 2
    return f"{text[:half]}\n\n[{len(text) - _KEPT_CHARS:,} characters left out]\n\n{text[-half:]}"


def _scored(row: Row, reply: Reply, verdict: Verdict, rows: ExportedRows) -> Scored:
    return Scored(
        id=row.id,
        item_id=row.item_id or row.id,
        outcome=verdict.outcome,
        extracted=verdict.extracted,
        as_memorised=verdict.memorised,
        model=reply.model,
        respondent=reply.respondent,
        cut_off=reply.cut_off,
        repeat=reply.repeat,
        thought=bool(reply.thinking.strip() or reply.thinking_tokens),
        thinking_tokens=reply.thinking_tokens,
        reply_tokens=reply.reply_tokens,
        settings=reply.settings,
        condition=row.condition,
        exported=rows.keyed[row.condition],
        shots=row.shots,
        family=row.family,
        role=row.role,
        set=row.set,
        story=row.story,
        proved=row.proved,
        question=row.question,
        choices=row.choices,
        target=row.target,
        intuitive=row.intuitive,
        memorised=row.memorised,
        anchor=rows.anchor(row),
        response=_shortened(reply.text) if verdict.outcome == "unclear" else "",
    )
