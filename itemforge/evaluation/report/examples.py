"""A few of the replies behind each figure, chosen by a hash and never by what they say."""

from collections import Counter, defaultdict
from html import escape
from typing import NamedTuple
from zlib import crc32

from itemforge.bank.item import letter
from itemforge.evaluation.report.results import Replies, family_label, option_text, person_of, reading_order
from itemforge.evaluation.report.table import Labels
from itemforge.evaluation.scoring.scored import Scored
from itemforge.files.printable import excerpt

MOST_OF_A_KIND = 3
_MOST_BYTES = 3_000_000  # of the page
_MARKUP_BYTES = 250  # around one example


class Example(NamedTuple):
    role: str
    outcome: str
    question: str
    key: str
    reply: str  # empty where the scores do not hold it
    read_as: str


class Group(NamedTuple):
    """The replies of one model, under one condition, to one family."""

    counts: Counter[tuple[str, str]]  # of all of them, by role and outcome
    shown: list[Example]


class Examples(NamedTuple):
    groups: dict[Labels, Group]  # by family, model and condition
    withholds_people: bool


class ExampleSampler:
    """Keeps replies to the sets with the lowest hashes, so that models, and a pair's versions, show the same sets."""

    def __init__(self, with_people: bool) -> None:
        self._with_people, self._withheld = with_people, False
        self._kept: dict[Labels, dict[int, tuple[Scored, str]]] = defaultdict(dict)

    def offer(self, reply: Scored) -> None:
        if (person_of(reply) or reply.planned or reply.seconds) and not self._with_people:
            self._withheld = True
            return
        kept = self._kept[*_labels(reply), reply.role, reply.outcome]
        rank = crc32((reply.set or reply.item_id).encode(errors="replace"))
        if rank not in kept and (len(kept) < MOST_OF_A_KIND or rank < max(kept)):
            kept[rank] = reply, excerpt(reply.excerpt or reply.response, 320)
            if len(kept) > MOST_OF_A_KIND:
                del kept[max(kept)]

    def chosen(self, replies: Replies) -> Examples:
        """As many as the page has room for: first one of each kind, traps before their companions."""
        queue = [(place, rank, *kept[rank]) for kept in self._kept.values() for place, rank in enumerate(sorted(kept))]
        queue.sort(key=lambda each: (each[2].role not in ("trap", "twin"), each[0], reading_order(each[2].condition)))
        room, ranked = _MOST_BYTES, defaultdict(list)
        for _, rank, reply, text in queue:
            example = _example(reply, text)
            if (room := room - len(escape("".join(example)).encode(errors="replace")) - _MARKUP_BYTES) < 0:
                break
            by_outcome = reply.role != "trap", reply.role, reply.outcome != "intuitive", reply.outcome
            ranked[_labels(reply)].append(((rank, reply.role) if reply.pull else by_outcome, example))
        groups = {
            labels: Group(Counter(), [example for _, example in sorted(ranked[labels])])
            for labels in sorted(ranked, key=lambda labels: list(map(reading_order, labels)))
        }
        for reply in replies:
            if group := groups.get(_labels(reply)):
                group.counts[reply.role, reply.outcome] += 1
        return Examples(groups, self._withheld)


def _labels(reply: Scored) -> Labels:
    return family_label(reply), reply.model, reply.condition


def _example(reply: Scored, text: str) -> Example:
    options = " ".join(f"({letter(place)}) {excerpt(option, 160)}" for place, option in enumerate(reply.choices[:8]))
    question = f"{excerpt(reply.question, 900)} {options}".strip()
    key, read_as = (excerpt(option_text(reply, answer)) for answer in (reply.target, reply.extracted))
    return Example(reply.role, reply.outcome, question, key, text, read_as)
