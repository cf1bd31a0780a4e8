"""One exported prompt. It is flat, with one JSON type a column, because harnesses guess types from the first rows."""

from msgspec import Struct

ROWS_FILE = "rows.jsonl"
"""In every export folder: the plain rows, which `score` reads."""
UNTRUE_ASSUMPTION = "The question contains an untrue assumption"
"""The option that is the key of an illusion under a choice condition, and a wrong answer on its control."""


class Row(Struct, kw_only=True):
    """A prompt, with all that `score` needs to judge a reply to it."""

    format: int = 1
    id: str
    item_id: str = ""
    family: str = ""
    role: str = ""
    set: str = ""
    story: str = ""
    harder: str = ""  # the set's settings, such as "distractors 2, embedded"; empty for an ordinary item
    no_answer: str = ""  # the reply "cannot be answered" in the item's language, where its set offers that
    language: str = ""  # the item's; empty is taken as English
    condition: str = "bare"
    input: str = ""
    question: str = ""
    choices: tuple[str, ...] = ()
    target: str  # empty where the item has no key
    intuitive: str = ""
    memorised: str = ""
    # The exact values of target, intuitive and memorised, where those are amounts in a notation of the item's own.
    values: tuple[str, ...] = ()
    answer_label: str = ""  # the word that stands for "Answer" before a colon
    target_aliases: tuple[str, ...] = ()
    intuitive_aliases: tuple[str, ...] = ()
    noticed: tuple[str, ...] = ()
    # A version of a pair has no target. The bias would move its answer to this letter, or `higher` or `lower`.
    pull: str = ""
    answer_kind: str = ""  # in a pair: estimate, price, rating or choice
    unit: str = ""  # of `values`, or of the answer to a pair
    scale: tuple[str, ...] = ()  # in a pair: the lowest and the highest answer allowed; either may be empty
    tag: str = ""  # in a pair: marks stories that a report keeps apart
    slot: str = ""  # in a pair: this version's words at the place where the two differ
    proved: bool = False
    key_status: str = ""  # proved, checked, unchecked or paired; empty in a row that only has `proved`
    review: str = "unreviewed"  # or accepted, or disputed
    shots: int = 0  # how many solved examples stand before the question
    # For each choice as shown, its place among the item's stored options, from 0: the key's stored place is
    # order[place of target]. Choices made for an open question count as stored in the order key, lure, filler.
    order: tuple[int, ...] = ()

    @property
    def is_scored(self) -> bool:
        """Whether a reply to it has an outcome: it has a key, or is a version of a pair."""
        return bool(self.target or self.pull)
