"""Pairing each reply with its exported row, and accounting for every reply that is left out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from itemforge.bank.files import Notify
from itemforge.evaluation.replies.detect import read_replies
from itemforge.evaluation.replies.reply import Damage, Reply, fingerprint
from itemforge.evaluation.row import Row
from itemforge.evaluation.scoring.rows import ExportedRows
from itemforge.files.printable import counted, excerpt
from itemforge.limits import MAX_REPLY_CHARS

Matched = tuple[Row, Reply]
_EXAMPLES = 5


@dataclass
class Omitted:
    """All that could not be scored."""

    missing: list[str] = field(default_factory=list)  # ids of rows with a key, for which some model has no reply
    unknown: list[str] = field(default_factory=list)  # ids of replies that the export lacks
    stale: list[str] = field(default_factory=list)  # an id for each reply to another wording than the export's
    failed: list[str] = field(default_factory=list)  # an id for each request that failed, and never succeeded
    keyless: list[str] = field(default_factory=list)  # ids of replies to rows without a target
    damaged: list[str] = field(default_factory=list)  # a message for each line that could not be read

    @property
    def complete(self) -> bool:
        """Whether everything in the files of replies was scored."""
        return not (self.unknown or self.stale or self.failed or self.keyless or self.damaged)

    def omissions(self) -> list[str]:
        """A sentence on each kind of thing that was left out."""
        messages = self.damaged[:_EXAMPLES]
        if len(self.damaged) > _EXAMPLES:
            messages.append(f"{counted(len(self.damaged) - _EXAMPLES, 'more line')} could not be read.")
        edited = "another wording than the export's, not scored"
        for ids, noun, plural in [
            (self.unknown, "unknown id, not in the export", "unknown ids, not in the export"),
            (self.stale, f"reply to {edited}", f"replies to {edited}"),
            (self.failed, "failed request, not scored", "failed requests, not scored"),
            (self.keyless, "row without a key, not scored", "rows without a key, not scored"),
            (self.missing, "exported row is missing a reply", "exported rows are missing a reply"),
        ]:
            if distinct := list(dict.fromkeys(ids)):
                listed = ", ".join(excerpt(each, 80) for each in distinct[:_EXAMPLES])
                messages.append(f"{counted(len(ids), noun, plural)}: {listed}{', …' if distinct[_EXAMPLES:] else ''}")
        if self.stale:
            messages.append(
                "An item was edited after it was asked. Score those replies against the export of that time."
            )
        return messages


class Matcher:
    """Reads files of replies. `label` names who replied, in place of what the files say."""

    def __init__(self, rows: ExportedRows, omitted: Omitted, label: str) -> None:
        self._rows, self._omitted, self._label = rows, omitted, label
        self._answered: defaultdict[str, defaultdict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
        self._failed: dict[tuple[str, str, int], None] = {}  # id, model and repeat
        self._samples: set[tuple[str, str]] = set()
        self._repeated = 0

    def pairs(self, paths: Iterable[Path], notify: Notify, choice_codes: str) -> Iterator[Matched]:
        """Each reply that can be scored, with its row. Once they are all read, the rest are noted as omitted."""
        for path in {path.resolve(): path for path in paths}.values():
            for found in read_replies(path, self._rows, notify, choice_codes):
                if isinstance(found, Damage):
                    self._omitted.damaged.append(found.message)
                elif pair := self._pair(found, path):
                    yield pair
        if self._repeated:
            notify(f"{counted(self._repeated, 'reply is', 'replies are')} logged more than once, and counted once.")
        self._note_the_rest()

    def _pair(self, reply: Reply, path: Path) -> Matched | None:
        row = self._rows.by_id.get(reply.id)
        if row is None:
            self._omitted.unknown.append(reply.id)
        elif reply.failed:
            self._failed[row.id, self._label or reply.model, reply.repeat] = None
        elif self._is_repeated(reply):
            self._repeated += 1
        elif self._is_stale(reply, row):
            self._omitted.stale.append(row.id)
        elif len(reply.text) > MAX_REPLY_CHARS:
            over = f"is over the limit of {MAX_REPLY_CHARS:,} characters"
            self._omitted.damaged.append(f"{path}: The reply to {row.id} {over}, and is not scored. Shorten it.")
        else:
            reply = reply._replace(model=self._label or reply.model or path.stem, planned=self._rows.planned(reply))
            if not reply.planned:  # or what a person was never to be asked would count as missing
                self._answered[reply.model][row.id].add(reply.repeat)
            if row.is_scored:
                return row, reply
            self._omitted.keyless.append(row.id)
        return None

    def _is_repeated(self, reply: Reply) -> bool:
        seen = (reply.id, reply.sample) in self._samples
        if reply.sample:
            self._samples.add((reply.id, reply.sample))
        return seen

    def _is_stale(self, reply: Reply, row: Row) -> bool:
        """Whether the reply answered another prompt than the row's. Where either is not recorded, it did not."""
        current = self._rows.prompts[row.id]
        return bool(reply.prompt and current) and reply.prompt != current and reply.prompt != fingerprint(row.question)

    def _note_the_rest(self) -> None:
        omitted = self._omitted
        omitted.unknown, omitted.keyless = list(dict.fromkeys(omitted.unknown)), list(dict.fromkeys(omitted.keyless))
        omitted.failed = [failure[0] for failure in self._failed if not self._succeeded_on_retry(*failure)]
        named = {*omitted.failed, *omitted.stale, *self._rows.check_ids}
        omitted.missing = [
            row.id
            for row in self._rows.by_id.values()
            if row.is_scored and row.id not in named and not all(row.id in ids for ids in self._answered.values())
        ]

    def _succeeded_on_retry(self, row_id: str, model: str, repeat: int) -> bool:
        """Whether a failed request succeeded on another try. Its model may be unnamed, or an alias of a snapshot."""
        repeats = [ids.get(row_id, set()) for name, ids in self._answered.items() if name.startswith(model)]
        found = [repeat in each or (bool(each) and (repeat == 0 or (repeat == 1 and 0 in each))) for each in repeats]
        return any(found) if model else bool(found) and all(found)
