"""What a release may hold. Whatever is not named here is private, a field that is added later included."""

from collections import Counter
from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from itemforge.authoring.expansion.drafts import NOTE as EXPANSION_NOTE
from itemforge.authoring.review.packet import JUDGEMENTS, LEFT_OPEN
from itemforge.authoring.review.recipes import RECIPES
from itemforge.authoring.review.summary import Screener, Summary
from itemforge.authoring.review_log.events import REASONS
from itemforge.bank.item import Item, Origin
from itemforge.generators.editions import SHIPPED_CREDIT
from itemforge.generators.story import Credit
from itemforge.llm.model_names import public_model_name

S = TypeVar("S", bound=Struct)

CONTENT_FIELDS = (
    *("family", "role", "set", "language", "question", "options", "key", "lure", "memorised", "noticed"),
    *("pull", "difference", "response", "formula", "rationale", "story", "wording", "params", "harder"),
)
"""What an item asks, what answers it, and how it was drawn."""

_ITEM_FIELDS = ("format", "id", *CONTENT_FIELDS, "is_seed", "selected")
_ORIGIN_FIELDS = ("method", "story_hash", "prompt_hash", "derived", "licence")
_CREDIT_FIELDS = ("prompt_hash", "licence")
_REVIEW_FIELDS = (
    *("rule", "total", "accepted_by_ruling", "accepted_by_one_person", "voided_verdicts", "solves", "agreement"),
    "writer_instructions",
)
_SCREENER_FIELDS = ("judged", "checks_seen", "checks_caught", "guess_is_telling", "counted")
_SUPERVISOR_FIELDS = ("rulings", "rulings_as_party", "unblindings")
_COLUMNS = ("filler", "canary")  # a filler is shown as an option, and a canary is there to be found
_FROM_STORY = ("generated", "expanded")
_OWN_NOTES = {SHIPPED_CREDIT.note, EXPANSION_NOTE, *(recipe.note for recipe in RECIPES)}

IN_REVIEW, BY_HAND = "in review", "by hand"
"""What `origin.edited_by` says in place of a name."""

_NO_REASON = "Waived by the authors."


@dataclass
class Publisher:
    """Makes the public copy of an item. `include` may hold names, notes and seeds, and `columns` keys of `extra`."""

    include: Collection[str]
    columns: Collection[str]
    released: Container[str]  # ids; that of any other item is a hash from which the item could be found again
    withheld_columns: Counter[str] = field(default_factory=Counter)

    def item(self, item: Item) -> Item:
        notes = "notes" in self.include
        # A story's `tag` is part of the design, where an imported column of that name could hold anything.
        columns = (*_COLUMNS, *self.columns, *(["tag"] if item.origin and item.origin.method in _FROM_STORY else []))
        extra = {name: value for name, value in item.extra.items() if name in columns}
        self.withheld_columns.update(item.extra.keys() - extra.keys() - {"earlier_canary"})
        return _only(
            item,
            _ITEM_FIELDS,
            origin=item.origin and self._origin(item.origin),
            flags=item.flags if notes else (),
            waivers=item.waivers if notes else dict.fromkeys(item.waivers, _NO_REASON),
            extra=extra,
        )

    def credit(self, credit: Credit) -> Credit:
        return _only(credit, _CREDIT_FIELDS, **self._authorship(credit))

    def _origin(self, origin: Origin) -> Origin:
        names = "names" in self.include
        is_from_story = origin.method in _FROM_STORY  # then `source` is that of the story's fact
        return _only(
            origin,
            _ORIGIN_FIELDS,
            **self._authorship(origin),
            seed=origin.seed if "seeds" in self.include else None,
            source=origin.source if names or is_from_story else "",
            formula_model=public_model_name(origin.formula_model),
            formula_by=origin.formula_by if names or not origin.formula_by else "a person",
            edited_by=tuple(who if names or who == BY_HAND else IN_REVIEW for who in origin.edited_by),
        )

    def _authorship(self, made: Origin | Credit) -> dict[str, Any]:
        return {
            "author": made.author if "names" in self.include else "",
            "model": public_model_name(made.model),
            "note": made.note if "notes" in self.include or made.note in _OWN_NOTES else "",
            "parents": tuple(parent for parent in made.parents if parent in self.released),
        }


def public_review(review: Summary, include: Collection[str]) -> dict[str, Any]:
    """What a methods section may say of the review: counts, the fixed instructions, and people by number."""
    names, notes = "names" in include, "notes" in include

    def called(name: str, role: str, number: int) -> dict[str, str]:
        return {"name": name if names else f"{role} {number}"}

    # By their work, since the order of the alphabet would match them to a paper's acknowledgements.
    people = sorted((one for one in review.screeners if one.judged and one.by.is_person), key=_work_done)
    models = [one for one in review.screeners if one.judged and not one.by.is_person]
    screeners = [
        _fields(one, _SCREENER_FIELDS)
        | called(one.by.name, "Reviewer", number)
        | ({} if one.by.is_person else {"name": public_model_name(one.by.model) or f"Model {number}"})
        | {"is_person": one.by.is_person, "guesses": one.purpose_guesses if notes else []}
        | {"has_guessed": any(one.purpose_guesses)}
        for number, one in enumerate([*people, *models], 1)
    ]
    reasons = Counter[str]()
    for reason, count in review.rejected_by_reason.items():
        reasons[reason if notes or reason in REASONS else "another reason"] += count
    return _fields(review, _REVIEW_FIELDS) | {
        **_instructions(review.instructions),
        "screeners": screeners,
        "supervisors": [
            _fields(one, _SUPERVISOR_FIELDS) | called(one.name, "Supervisor", number)
            for number, one in enumerate(review.supervisors, 1)
        ],
        "rejected_by_reason": reasons,
        "warnings": review.warnings if names and notes else [],
        "warning_count": len(review.warnings),
    }


def _instructions(texts: Sequence[str]) -> dict[str, list[str]]:
    """What reviewers were told, each text once. Paragraphs that only some packets added stand apart."""
    further = [added for added in (JUDGEMENTS, LEFT_OPEN) if 0 < sum(added in text for text in texts) < len(texts)]
    common = ("\n".join(line for line in text.split("\n") if line not in further) for text in texts)
    return {"instructions": list(dict.fromkeys(common)), "further_instructions": further}


def _work_done(screener: Screener) -> tuple[int, int, float]:
    return -screener.judged, -screener.checks_caught, screener.median_seconds or 0


def _fields(record: Struct, names: Collection[str]) -> dict[str, Any]:
    return {name: value for name, value in msgspec.structs.asdict(record).items() if name in names}


def with_canary(item: Item, canary: str) -> Item:
    """An item that was released before, or imported with a canary, keeps that one too."""
    earlier = item.extra.get("canary")
    marks = {"canary": canary} | ({"earlier_canary": earlier} if earlier not in (None, canary) else {})
    return replace(item, extra=item.extra | marks)


def _only(record: S, names: Collection[str], **others: Any) -> S:
    """A copy of `record` with the fields `names` and `others`, and every other field at its default."""
    return type(record)(**_fields(record, names), **others)
