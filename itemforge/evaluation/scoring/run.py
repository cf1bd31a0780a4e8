"""Scoring files of replies against an export."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path

import msgspec

from itemforge.bank.files import Notify
from itemforge.english.replies.cleaning import has_thinking
from itemforge.errors import ItemforgeError
from itemforge.evaluation.replies.reply import Reply
from itemforge.evaluation.row import Row
from itemforge.evaluation.scoring.coding import CodingLog
from itemforge.evaluation.scoring.matching import Matched, Matcher, Omitted
from itemforge.evaluation.scoring.rows import ExportedRows
from itemforge.evaluation.scoring.scored import Scored
from itemforge.evaluation.scoring.screening import Screening
from itemforge.evaluation.scoring.verdicts import Verdict, judge
from itemforge.files.parallel import ordered_map

_BATCH_CHARS = 20_000_000  # of replies in memory at once
_BATCH_REPLIES = 20_000
_TASK_REPLIES = 500
_KEPT_CHARS = 20_000  # of an unclear reply; nobody codes more, and its answer is at one end
_COPIED_FROM_ROW = (
    *("id", "condition", "shots", "family", "role", "set", "story", "harder", "proved", "question", "choices"),
    *("target", "intuitive", "memorised", "language", "values", "pull", "answer_kind", "unit", "scale", "tag"),
)


@dataclass
class Scores(Omitted):
    """The scored replies, and all that could not be scored."""

    rows: list[Scored] = field(default_factory=list)
    exported: dict[str, Row] = field(default_factory=dict)  # by id


class _AuditSample:
    """The `size` replies with the highest hashes: a random sample that stays the same, and grows with `size`."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._kept: list[tuple[bytes, int, str]] = []

    def offer(self, place: int, reply: Reply) -> None:
        if self._size and reply.text.strip() and not reply.cut_off:
            identity = "\0".join([reply.id, reply.model, reply.respondent, reply.text]).encode(errors="replace")
            keep = heapq.heappush if len(self._kept) < self._size else heapq.heappushpop
            keep(self._kept, (blake2b(identity, digest_size=8).digest(), place, _shortened(reply.text)))

    def mark(self, rows: list[Scored], log: CodingLog) -> None:
        for _, place, text in self._kept:
            rows[place].response, rows[place].audit_outcome = text, "pending"
            log.settle(rows[place])


def score(
    export: Path,
    replies: Iterable[Path],
    *,
    label: str = "",
    codes: Path | None = None,
    audit: int = 0,
    choice_codes: str = "",
    keep_excluded: bool = False,
    notify: Notify = lambda message: None,
) -> Scores:
    """Judge the replies in one or more files, of any known kind, against the file or folder `export`.

    `label` names who replied, in place of what the files say. `codes` is a coding log, whose decisions settle unclear
    replies. `audit` of the rules' own decisions are drawn for a second reader. `choice_codes` says what a number means
    where people chose an option. `keep_excluded` scores, with a `flag`, what a study's design would leave out.
    `notify` hears how a table was read, and who was excluded.
    """
    rows = ExportedRows(export)
    log = CodingLog(codes)
    for message in log.damaged:
        notify(message)
    scores, sample = Scores(exported=rows.by_id), _AuditSample(audit)
    screening = Screening(rows, keep_excluded)
    for batch in _batches(screening.screened(Matcher(rows, scores, label).pairs(replies, notify, choice_codes))):
        tasks = [batch[start : start + _TASK_REPLIES] for start in range(0, len(batch), _TASK_REPLIES)]
        verdicts = (verdict for judged in ordered_map(_judged, tasks) for verdict in judged)
        for (row, reply), verdict in zip(batch, verdicts, strict=True):
            scored = _settled(_scored(row, reply, verdict, rows), reply, log)
            if not scored.response:
                sample.offer(len(scores.rows), reply)
            scores.rows.append(scored)
    if not scores.rows:
        scores.missing = []
        reasons = "\n".join([*screening.account(), *scores.omissions()]) or "The files of replies are empty."
        raise ItemforgeError(f"No reply could be scored. Check that the replies belong to {rows.path}.\n{reasons}")
    screening.count_on(scores.rows)
    for message in screening.account():
        notify(message)
    sample.mark(scores.rows, log)
    return scores


def _settled(scored: Scored, reply: Reply, log: CodingLog) -> Scored:
    """`scored` with the log's decision. A person's holds even where the rules could decide the reply themselves."""
    if not scored.response and log.has_people:
        shown = msgspec.structs.replace(scored, response=_shortened(reply.text))
        return shown if log.settle(shown).scored_by.startswith("person") else scored
    return log.settle(scored)


def _batches(pairs: Iterable[Matched]) -> Iterator[list[Matched]]:
    batch, size = [], 0
    for pair in pairs:
        batch.append(pair)
        size += len(pair[1].text)
        if size > _BATCH_CHARS or len(batch) == _BATCH_REPLIES:
            yield batch
            batch, size = [], 0
    yield batch


def _judged(pairs: list[Matched]) -> list[Verdict]:
    """What a cut-off reply says may be a step, or a thought that it was about to take back, so it is no answer."""
    return [Verdict("no-answer") if reply.cut_off else judge(row, reply.text) for row, reply in pairs]


def _shortened(text: str) -> str:
    if len(text) <= _KEPT_CHARS:
        return text
    half = _KEPT_CHARS // 2
    return f"{text[:half]}\n\n[{len(text) - _KEPT_CHARS:,} characters left out]\n\n{text[-half:]}"


def _scored(row: Row, reply: Reply, verdict: Verdict, rows: ExportedRows) -> Scored:
    return Scored(
        **{name: getattr(row, name) for name in _COPIED_FROM_ROW},
        item_id=row.item_id or row.id,
        outcome=verdict.outcome,
        extracted=verdict.extracted,
        as_memorised=verdict.memorised,
        model=reply.model,
        respondent=reply.respondent,
        cut_off=reply.cut_off,
        repeat=reply.repeat,
        thought=bool(reply.thinking.strip() or reply.thinking_tokens) or has_thinking(reply.text),
        thinking_tokens=reply.thinking_tokens,
        reply_tokens=reply.reply_tokens,
        settings=reply.settings,
        seconds=reply.seconds,
        planned=reply.planned,
        flag=reply.flag,
        exported=0 if reply.planned else rows.scorable[row.condition],
        order=row.order if row.pull else (),
        anchor=rows.anchor(row),
        response=_shortened(reply.text) if verdict.outcome == "unclear" else "",
        excerpt=_excerpt(reply.text),
    )


def _excerpt(text: str) -> str:
    """More of the end than of the start, since the answer mostly stands there."""
    shown = text if len(text) <= 300 else f"{text[:80]} [...] {text[-210:]}"
    return " ".join(shown.split())
