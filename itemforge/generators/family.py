"""What a family of items states: its parameters, its guards, the norm behind the key, the heuristic behind the lure."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from msgspec import Struct

from itemforge.bank.item import Answer, Role
from itemforge.generators.story import Story

Params = Mapping[str, Any]
"""One value an axis: a Fraction, a label (str), or a whole number where the axis has a `scale`."""

Value = int | Fraction | str


class Axis(NamedTuple):
    """A parameter that is drawn. A story may give its own values, within `limits`."""

    about: str
    values: Sequence[Value] = ()  # where a story gives none
    limits: tuple[int | Fraction, int | Fraction] | None = None  # by default, the lowest and highest of `values`
    whole: bool = True
    labels: Sequence[str] = ()  # labels that a story may choose beside those in `values`
    varied: Sequence[Value] = ()  # what --varied draws instead; an axis with only these is absent without it
    scale: int = 0  # hand the family ints that count 1/scale, which is many times faster than Fractions


class Word(NamedTuple):
    """A piece of text that a story supplies."""

    about: str
    default: str | None = None  # None: every story must give it
    slots: tuple[str, ...] = ()  # slots that it must hold


class Version(Struct, gc=False):
    """One member of a set, before it is put into a story's words. With options, answers are option labels."""

    slots: dict[str, str]
    key: Answer | str
    rationale: str
    lure: Answer | str | None = None
    memorised: Answer | str | None = None
    options: tuple[str, ...] = ()
    noticed: tuple[str, ...] = ()
    source: str = ""


@dataclass(frozen=True, kw_only=True)
class Family:
    """A small theory. The descriptions make the gallery, and the rules that a model follows to write a story."""

    name: str
    title: str
    norm: str
    heuristic: str
    control: str  # how the control, and the twin if there is one, differ from the trap
    measures: str  # what a score on it does and does not show
    pose: Callable[[Params, Role, Story], Version]
    admits: Callable[[Params, Story], bool] = lambda params, story: True
    faults: Callable[[Story], Sequence[str]] = lambda story: ()  # the family's own checks of a story
    roles: tuple[Role, ...] = ("trap", "control")
    axes: Mapping[str, Axis] = field(default_factory=dict)
    slots: Mapping[str, str] = field(default_factory=dict)  # what `pose` fills in, with what each means
    optional_slots: frozenset[str] = frozenset()  # a wording must use every other slot that its version fills
    words: Mapping[str, Word] = field(default_factory=dict)  # a story may add words for its own use
    lists: Mapping[str, str] = field(default_factory=dict)
    options: Mapping[str, Word] = field(default_factory=dict)  # by label
    texts: Mapping[Role, str] = field(default_factory=dict)  # wordings that no story needs to give
    twin_slot: str = ""  # the one slot in which a twin differs from its trap
    rules: tuple[str, ...] = ()  # what a story's text must say, or avoid, for the key to hold
    provable: bool = True  # False where the key rests on facts about the world
