"""The scores that a report is made from, and the ways to group them."""

import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import TypeVar

from itemforge.bank.item import letter
from itemforge.errors import ItemforgeError
from itemforge.evaluation.report.pairs import Measured, Pairs
from itemforge.evaluation.report.sampling import coded
from itemforge.evaluation.report.statistics import Estimate, Observations, as_share, sample_by
from itemforge.evaluation.scoring.scored import Scored, read_scores
from itemforge.generators.registry import family_names
from itemforge.llm.model_names import public_model_names

CRT, BIASES, ILLUSIONS, FURTHER = "CRT", "Biases", "Illusions", "Further traps"
NON_ANSWERS = ("no-answer", "unclear")
ABLATION = re.compile(r"(.+)-without-(\d{1,3})")

T = TypeVar("T")
Key = TypeVar("Key")
Replies = Sequence[Scored]
Story = tuple[str, str]

_REPEATED = (
    *("id", "item_id", "question", "target", "intuitive", "memorised", "extracted", "family", "role", "set", "story"),
    *("model", "respondent", "condition", "settings", "scored_by", "harder", "pull", "answer_kind", "unit"),
)
_FIRST = {
    name: n for n, name in enumerate([CRT, ILLUSIONS, BIASES, FURTHER, "bare", "qa", "direct", "cot", "rot", "trap"])
}


def load(paths: Iterable[Path], on_reply: Callable[[Scored], None] = lambda reply: None) -> list[Scored]:
    """The lines of all `paths`, each file once. Replies that name no model take their file's name.

    The replies' own words are dropped to save memory; `on_reply` sees each line before that.
    """
    replies: list[Scored] = []
    choices: dict[tuple[str, ...], tuple[str, ...]] = {}
    for path in {path.resolve(): path for path in paths}.values():
        before = len(replies)
        for reply in read_scores(path):
            reply.model, reply.role = reply.model or path.stem, reply.role or "trap"
            reply.item_id, reply.family = reply.item_id or reply.id, reply.family or "unnamed"
            on_reply(reply)
            reply.response = reply.excerpt = ""
            reply.choices = choices.setdefault(reply.choices, reply.choices)
            for name in _REPEATED:
                setattr(reply, name, sys.intern(getattr(reply, name)))  # they repeat, and would fill the memory
            replies.append(reply)
        if len(replies) == before:
            raise ItemforgeError(f"{path} is empty. Make scores with `itemforge score EXPORT REPLIES -o SCORES`.")
    if not replies:
        raise ItemforgeError("There are no scores. Give a file of them, or what `score` returned.")
    names = public_model_names(reply.model for reply in replies)  # a report is passed on, and a path tells too much
    for reply in replies:
        reply.model = names[reply.model]
    return replies


@cache
def suite_of(family: str) -> str:
    """The CRT, the biases, the illusions and the further traps are each pooled. Any other family stands alone."""
    if re.match(r"crt(?:\d|-|$)", family):
        return CRT
    if family in family_names("further"):
        return FURTHER
    return ILLUSIONS if family == "illusion" else BIASES if family in family_names("bias") else family


def story_of(reply: Scored) -> Story:
    return reply.family, reply.story or reply.set or reply.item_id


def family_label(reply: Scored) -> str:
    """Tagged pairs stand under a name of their own, since their norm is in doubt."""
    return f"{reply.family} ({reply.tag})" if reply.tag else reply.family


def has_lure(replies: Replies) -> bool:
    """Without one, as in an imported set of sums, an intuitive share of 0 says nothing."""
    return any(reply.intuitive or reply.outcome == "intuitive" for reply in replies)


def traps(replies: Replies) -> list[Scored]:
    return in_role(replies, "trap")


def in_role(replies: Replies, *roles: str) -> list[Scored]:
    return [reply for reply in replies if reply.role in roles]


def with_keys(replies: Replies) -> list[Scored]:
    """All but the replies to versions of pairs."""
    return [reply for reply in replies if not reply.pull]


def answering(replies: Replies) -> list[Scored]:
    return [reply for reply in replies if reply.outcome not in NON_ANSWERS]


def settled(replies: Replies) -> list[Scored]:
    """All but the unclear. A refusal is among them."""
    return [reply for reply in replies if reply.outcome != "unclear"]


def count_stories(replies: Replies) -> int:
    return len(set(map(story_of, replies)))


def count_people(replies: Replies) -> int:
    return len(set(map(person_of, replies)) - {None})


def conditions_of(replies: Replies) -> list[str]:
    return sorted({reply.condition for reply in replies}, key=reading_order)


def gathered(things: Iterable[T], key: Callable[[T], Key]) -> dict[Key, list[T]]:
    """`things` by their `key`, in the order in which they come."""
    groups = defaultdict(list)
    for thing in things:
        groups[key(thing)].append(thing)
    return dict(groups)


def grouped(replies: Replies, *columns: str) -> list[tuple[tuple[str, ...], list[Scored]]]:
    """`replies` by the values of `columns`, in reading order. "suite" may be one of them."""
    values = [
        map(suite_of, map(attrgetter("family"), replies)) if name == "suite" else map(attrgetter(name), replies)
        for name in columns
    ]
    groups = defaultdict(list)
    for key, reply in zip(zip(*values, strict=True), replies, strict=True):
        groups[key].append(reply)
    return sorted(groups.items(), key=lambda group: [reading_order(value) for value in group[0]])


def split_by(replies: Replies, column: str) -> dict[str, list[Scored]]:
    """As `grouped`, for one column."""
    return {name: group for (name,), group in grouped(replies, column)}


@cache
def reading_order(name: str) -> tuple[int, str]:
    """The usual starting points first, and few-shot-5 before few-shot-10."""
    return _FIRST.get(name, len(_FIRST)), re.sub(r"\d+", lambda digits: digits[0].zfill(12), name)


def person_of(reply: Scored) -> tuple[str, str] | None:
    """Who replied, where that is one of a sample. A model's repeat is nobody."""
    return (reply.model, reply.respondent) if reply.respondent and not reply.repeat else None


def observed(replies: Replies, value: Callable[[Scored], float]) -> Observations:
    """Any number of each reply, for `statistics.share` or `statistics.difference`."""
    return ((story_of(reply), person_of(reply), value(reply)) for reply in replies)


def rates(replies: Replies, *outcomes: str) -> list[Estimate]:
    """The share of each of `outcomes`."""
    stories, people = coded(map(story_of, replies)), coded(map(person_of, replies))
    return [as_share(sample_by(stories, people, [reply.outcome == name for reply in replies])) for name in outcomes]


def rate(replies: Replies, outcome: str) -> Estimate:
    return rates(replies, outcome)[0]


def is_correct(reply: Scored) -> float:
    return reply.outcome == "correct"


def paired(first: Replies, second: Replies, column: str, value: Callable[[Scored], float] = is_correct) -> Pairs:
    """Two groups of replies, matched by "item_id" or by "set"."""

    def measured(replies: Replies) -> Measured:
        return ((story_of(one), unit, person_of(one), value(one)) for one in replies if (unit := getattr(one, column)))

    return Pairs(measured(first), measured(second))


def option_text(reply: Scored, answer: str) -> str:
    """`answer` in words that do not depend on the order of the options."""
    return next((text for n, text in enumerate(reply.choices) if letter(n) == answer), answer)
