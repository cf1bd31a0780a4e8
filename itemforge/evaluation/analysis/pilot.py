"""Which replies an analysis rests on, and those replies as a sparse table of respondents by items."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from itemforge.errors import ItemforgeError, unknown_name
from itemforge.evaluation.report.results import (
    Replies,
    conditions_of,
    gathered,
    option_text,
    person_of,
    reading_order,
    settled,
)
from itemforge.evaluation.report.sampling import Codes, Numbers, coded
from itemforge.evaluation.scoring.scored import Scored

Respondents = Literal["people", "models"]


class Pilot(NamedTuple):
    """People and models find different things hard, so items are judged on one kind, and compared with the other."""

    on: Respondents
    replies: list[Scored]  # of that kind, under the conditions analysed
    people: list[Scored]  # under any condition
    models: list[Scored]
    items: dict[str, list[Scored]]  # `replies` by item
    pooled: dict[str, list[Scored]]  # by item, with those of that kind under other conditions, unless some were named
    outdated: int  # replies left out, since they are to an earlier wording or key of their item

    @property
    def compared_people(self) -> list[Scored]:
        """The people's replies that plans and comparisons with models rest on."""
        return self.replies if self.on == "people" else self.people


def pilot_of(replies: Replies, on: Respondents | None = None, conditions: Sequence[str] = ()) -> Pilot:
    """By default: the kind that has more respondents, and each family under the condition with the most replies."""
    current = to_latest_versions(replies)
    people, models = [one for one in current if person_of(one)], [one for one in current if not person_of(one)]
    on = on or ("people" if count_respondents(people) >= count_respondents(models) else "models")
    if not (chosen := people if on == "people" else models):
        raise ItemforgeError(f"The scores hold no replies by {on}. Leave out --on.")
    sizes = Counter((reply.family, reply.condition) for reply in chosen)
    known = conditions_of(chosen)
    for name in conditions:
        if name not in known:
            raise unknown_name("condition", name, known)
    main: dict[str, str] = {}
    for family, condition in sorted(sizes, key=lambda pair: (-sizes[pair], reading_order(pair[1]))):
        main.setdefault(family, condition)
    pooled = [one for one in chosen if not conditions or one.condition in conditions]
    chosen = [one for one in pooled if conditions or one.condition == main[one.family]]
    items, pooled_items = (gathered(each, lambda reply: reply.item_id) for each in (chosen, pooled))
    return Pilot(on, chosen, people, models, items, pooled_items, len(replies) - len(current))


def to_latest_versions(replies: Replies) -> list[Scored]:
    """Where an item was edited between two runs, the replies to its wording and key in the last of them."""
    questions = {reply.item_id: reply.question for reply in replies}
    keys = {(reply.item_id, bool(reply.choices)): key_of(reply) for reply in replies}
    return [
        reply
        for reply in replies
        if reply.question == questions[reply.item_id] and key_of(reply) == keys[reply.item_id, bool(reply.choices)]
    ]


def key_of(reply: Scored) -> str:
    """The key in words that do not depend on the order of the options."""
    return option_text(reply, reply.target) if reply.choices else reply.target


def respondent_of(reply: Scored) -> Hashable:
    """A person, or a model with all its repeats."""
    return person_of(reply) or reply.model


def count_respondents(replies: Replies) -> int:
    return len(set(map(respondent_of, replies)))


class Cells:
    """One entry for each respondent and item that has a decided reply. What nobody was asked takes no memory."""

    def __init__(self, replies: Replies) -> None:
        decided = settled(replies)
        respondents, items = coded(map(respondent_of, decided)), coded(reply.item_id for reply in decided)
        self.ids = list(dict.fromkeys(reply.item_id for reply in decided))
        _, first, cell = np.unique(respondents * len(self.ids) + items, return_index=True, return_inverse=True)
        correct = np.array([reply.outcome == "correct" for reply in decided], dtype=float)
        self.respondent: Codes = respondents[first]
        self.item: Codes = items[first]
        self.score: Numbers = np.bincount(cell, correct) / np.bincount(cell)
        """The share of this respondent's replies to this item that are correct."""
        self.first_score: Numbers = correct[first]
        self.item_sizes, self.respondent_sizes = np.bincount(self.item), np.bincount(self.respondent)
        self.residual: Numbers = self.score - (np.bincount(self.item, self.score) / self.item_sizes)[self.item]
        """The score less the item's mean, which makes respondents comparable who were asked different items."""

    def __len__(self) -> int:
        return len(self.score)

    def covariances(self) -> tuple[Numbers, Numbers]:
        """For each respondent: the sum of the products of their residuals on two items, and the number of those."""
        totals, squares = (np.bincount(self.respondent, each) for each in (self.residual, self.residual**2))
        return np.asarray(totals**2 - squares, dtype=float), self.respondent_sizes * (self.respondent_sizes - 1.0)
