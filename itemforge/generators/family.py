"""What a family of items states: its parameters, its guards, the norm behind the key, the heuristic behind the lure."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

from msgspec import Struct

from itemforge.bank.item import Answer, Response, Role
from itemforge.bank.numbers import Exact
from itemforge.errors import ItemforgeError
from itemforge.generators.harder.form import HarderForm
from itemforge.generators.story import Story

P = TypeVar("P")

Value = int | Fraction | str

Params = Mapping[str, Any]
"""What was drawn, by axis."""

NO_LIMITS = (-(10**18), 10**18)

Grid = Mapping[str, Mapping[str, Value]]
"""Each axis's values, by the text under which an item stores them."""

Reader = Callable[[tuple[str, ...]], Params]
"""Turns one of a grid's texts for each axis into what the family works with."""


class Mistake(ItemforgeError):
    """A fault in one entry of a family or a story. Whoever catches it adds the file."""


class Axis(NamedTuple):
    """A parameter that is drawn. A story may give its own values, within `limits`."""

    about: str
    values: Sequence[Value] = ()  # where a story gives none
    limits: tuple[Exact, Exact] | None = None  # by default, the lowest and highest of `values`
    whole: bool = True
    labels: Sequence[str] = ()  # labels that a story may choose beside those in `values`
    varied: Sequence[Value] = ()  # what --varied draws instead; an axis with only these is absent without it
    places: int | None = None  # the most decimals that a value may have
    handed: Callable[[Exact], Exact] = Fraction  # turns a value into what the family is given


class Word(NamedTuple):
    """A piece of text that a story supplies."""

    about: str
    default: str | None = None  # None: every story must give it
    slots: tuple[str, ...] = ()  # slots that it must hold


class Version(Struct, gc=False):
    """One member of a set, before it is put into a story's words. With options, answers are option labels."""

    slots: dict[str, str]
    key: Answer | str | None
    rationale: str
    lure: Answer | str | None = None
    memorised: Answer | str | None = None
    options: tuple[str, ...] = ()
    noticed: tuple[str, ...] = ()
    source: str = ""
    formula: str | Callable[[Sequence[str]], str] = ""  # with its own numbers; `which` gives one for claims
    written: Mapping[str, Answer] | None = None  # each option, where the family writes them and not the story
    pull: str = ""  # in a pair: an option's label, "higher" or "lower"
    outcomes: tuple[str, ...] = ()  # in a pair: formulas after `formula` that both versions must agree on
    response: Response | None = None


Poser = Callable[[Params, bool], Version]
"""Gives a version, for a draw and whether the worked solution is wanted."""


def which(claims: Mapping[str, str], given: str = "") -> Callable[[Sequence[str]], str]:
    """The formula for options that make these claims, by label, in whatever order they are shown."""
    return lambda labels: f"{given}{'; ' if given else ''}ask which({', '.join(claims[label] for label in labels)})"


@dataclass(frozen=True, kw_only=True, eq=False)
class Family(ABC):
    """A small theory. The descriptions make the gallery, and the rules that a model follows to write a story."""

    name: str
    title: str
    norm: str  # in a pair: why the answer should not move
    heuristic: str
    control: str  # how the control, and the twin if there is one, differ from the trap
    measures: str  # what a score on it does and does not show
    objection: str = ""  # in a pair: the usual objection to its norm
    proxy_for: str = ""  # a pair that measures the same bias more directly
    aliases: tuple[str, ...] = ()  # its common names
    language: str = "en"
    roles: tuple[Role, ...] = ("trap", "control")
    axes: Mapping[str, Axis] = field(default_factory=dict)
    slots: Mapping[str, str] = field(default_factory=dict)  # what the family fills in, with what each means
    words: Mapping[str, Word] = field(default_factory=dict)  # a story may add words for its own use
    lists: Mapping[str, str] = field(default_factory=dict)
    options: Mapping[str, Word] = field(default_factory=dict)  # by label
    texts: Mapping[Role, str] = field(default_factory=dict)  # wordings that no story needs to give
    twin_slot: str = ""  # the one slot in which a twin differs from its trap
    rules: tuple[str, ...] = ()  # what a story's text must say, or avoid, for the key to hold
    provable: bool = True  # False where there is no key, or it rests on facts about the world
    harder: HarderForm | None = None  # the words for harder items that its stories share
    digest: str = ""  # of all but the stories, in a family file that does not ship

    @property
    def paired(self) -> bool:
        return self.name.endswith("-pair")

    def reader(self, story: Story, grid: Grid) -> Reader:
        return lambda texts: {name: grid[name][text] for name, text in zip(grid, texts, strict=True)}

    @abstractmethod
    def guard(self, story: Story) -> Callable[[Params], str]:
        """What gives the reason why a draw for this story is passed over, or nothing where it is admitted."""

    @abstractmethod
    def poser(self, story: Story, role: Role, text: str) -> Poser:
        """What turns an admitted draw into this role's version, for the question `text`."""


@dataclass(frozen=True, kw_only=True, eq=False)
class PythonFamily(Family, Generic[P]):
    """A family that formulas cannot express.

    `parameters` is a NamedTuple whose fields are the axes, each an int, a Fraction or a label:

        class Drawn(NamedTuple):
            members: Annotated[int, Axis("how many there are", range(4, 20))]
            asked: Annotated[Literal["pairs", "cards"], Axis("what is counted")]
    """

    parameters: Callable[..., P] = tuple  # type: ignore[assignment]  # by default nothing is drawn
    axes: Mapping[str, Axis] = field(init=False)
    pose: Callable[[P, Role, Story], Version]
    admits: Callable[[P, Story], bool] = lambda params, story: True
    faults: Callable[[Story], Sequence[str]] = lambda story: ()  # the family's own checks of a story
    stories: Path | None = None  # its file of stories, if it belongs to another package

    def __post_init__(self) -> None:
        hints = get_type_hints(self.parameters, include_extras=True)
        object.__setattr__(self, "axes", {name: _typed_axis(*get_args(hint)) for name, hint in hints.items()})

    def guard(self, story: Story) -> Callable[[Params], str]:
        return lambda params: "" if self.admits(self.parameters(**params), story) else "the family's guards"

    def poser(self, story: Story, role: Role, text: str) -> Poser:
        return lambda params, explained: self.pose(self.parameters(**params), role, story)


def _typed_axis(kind: object, axis: Axis) -> Axis:
    if get_origin(kind) is Literal:
        return axis._replace(values=axis.values or get_args(kind), labels=get_args(kind))
    return axis if kind is Fraction else axis._replace(handed=int, whole=True)
