"""One line of a bank. Field order is key order on disk, and empty fields are left out, so diffs stay small."""

from hashlib import blake2b
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct

from itemforge.limits import MAX_QUESTION_CHARS

Role = Literal["trap", "control", "twin", "arithmetic", "probe", "unanswerable"]
ROLES: tuple[Role, ...] = get_args(Role)
REPEATABLE_ROLES = frozenset({"arithmetic", "probe"})  # two sets may need the same sum or the same fact
DIRECTIONS = ("higher", "lower")  # the pulls of a pair without options

_FOLDED = bytes(32 if chr(code).isspace() else code for code in range(256)).lower()

Name = Annotated[str, Meta(min_length=1, max_length=500)]


class Answer(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A key, a lure or a memorised reply."""

    text: Annotated[str, Meta(description="As a person would write it, such as '47 days'; or the option's text.")]
    value: Annotated[str, Meta(description="Where it is a number: an exact decimal or p/q.")] = ""
    unit: Annotated[str, Meta(description="The value's unit, such as 'USD', 'day' or '%'.")] = ""
    option: Annotated[int, Meta(ge=0, description="Its place among the options, counted from 0.")] | None = None
    aliases: Annotated[tuple[str, ...], Meta(description="Other ways to give the same answer.")] = ()


class Difference(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """The one way in which a version of a pair differs from the other."""

    slot: Annotated[str, Meta(description="A name for what differs, such as 'anchor'.")]
    text: Annotated[str, Meta(description="What stands there in this version's question. It may be empty.")] = ""
    outcomes: Annotated[
        tuple[str, ...], Meta(description="Formulas, after `formula`, that must give the same in both versions.")
    ] = ()


class Response(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """The kind of answer that a question with no key asks for."""

    kind: Literal["estimate", "price", "rating", "choice"]
    unit: Annotated[str, Meta(description="Such as 'USD', 'day' or '%'.")] = ""
    low: Annotated[str, Meta(description="The lowest answer allowed: an exact decimal.")] = ""
    high: Annotated[str, Meta(description="The highest.")] = ""


class Harder(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """The settings that made a set harder."""

    unanswerable: Annotated[bool, Meta(description="The set has a version that lacks a needed given.")] = False
    distractors: Annotated[int, Meta(ge=0, description="How many facts were added that the key does not use.")] = 0
    steps: Annotated[int, Meta(ge=1, description="How many problems are chained, the trap among them.")] = 1
    embedded: Annotated[bool, Meta(description="The problem sits inside an everyday request.")] = False
    no_answer: Annotated[str, Meta(description="That version's key: 'cannot be answered', in its language.")] = ""
    offer: Annotated[str, Meta(description="The sentence by which each member's prompt allows that reply.")] = ""

    @property
    def label(self) -> str:
        """Such as "distractors 2, embedded"; empty for no setting. Ids are made from it."""
        parts = {
            f"distractors {self.distractors}": self.distractors,
            f"steps {self.steps}": self.steps > 1,
            "embedded": self.embedded,
            "with unanswerable": self.unanswerable,
        }
        return ", ".join(part for part, is_set in parts.items() if is_set)


class Origin(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """How an item was made, and by whom."""

    method: Literal["generated", "imported", "written", "expanded"]
    author: Annotated[str, Meta(description="The person who wrote it.")] = ""
    model: Annotated[str, Meta(description="The language model that wrote it or its story.")] = ""
    note: str = ""
    seed: int | None = None
    story_hash: Annotated[str, Meta(description="The version of a workspace's story that it came from.")] = ""
    prompt_hash: str = ""
    parents: Annotated[tuple[str, ...], Meta(description="Ids of the items that it was modelled on.")] = ()
    source: Annotated[str, Meta(description="The file it was imported from, or the source of its fact.")] = ""
    line: Annotated[int, Meta(description="Its line or row in the imported file.")] | None = None
    derived: Annotated[
        tuple[Literal["key", "lure", "memorised", "family"], ...],
        Meta(description="What the source lacked, and itemforge derived from the question."),
    ] = ()
    formula_by: Annotated[str, Meta(description="The person who wrote its formula, if not its author.")] = ""
    formula_model: Annotated[str, Meta(description="The language model that wrote its formula.")] = ""
    edited_by: tuple[str, ...] = ()
    licence: str = ""


class Selected(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """One run of `select` that kept the item. A release publishes it, so it names no person and no group of people."""

    kept: Annotated[int, Meta(description="How many sets were kept.")]
    of: Annotated[int, Meta(description="How many sets the bank had.")]
    by: Annotated[
        tuple[Literal["discrimination", "spread", "readability"], ...], Meta(description="What sets were ranked by.")
    ]
    replies: int
    conditions: tuple[str, ...]
    people: Annotated[int, Meta(description="How many people gave the replies.")] = 0
    models: Annotated[tuple[str, ...], Meta(description="The models that gave them.")] = ()


class Item(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A question, its answers and where it came from."""

    format: Literal[1]
    id: Annotated[Name, Meta(description="Unique in a bank. It never changes, even when the item is edited.")]
    family: Name
    role: Role
    set: Annotated[Name, Meta(description="Shared by a trap and its companions, such as its control.")]
    question: Annotated[str, Meta(min_length=1, max_length=MAX_QUESTION_CHARS)]
    options: Annotated[tuple[str, ...], Meta(description="Empty for an open question.")] = ()
    key: Annotated[Answer | None, Meta(description="The correct answer.")] = None
    lure: Annotated[Answer | None, Meta(description="The tempting wrong answer.")] = None
    memorised: Annotated[Answer | None, Meta(description="On a control: what the famous puzzle suggests.")] = None
    noticed: Annotated[tuple[str, ...], Meta(description="Phrases that show an untrue premise was noticed.")] = ()
    pull: Annotated[
        Answer | None, Meta(description="In a pair: the option that the bias favours here, or 'higher' or 'lower'.")
    ] = None
    difference: Annotated[Difference | None, Meta(description="In a pair: what differs from the other one.")] = None
    response: Annotated[Response | None, Meta(description="In a pair: the kind of answer asked for.")] = None
    formula: Annotated[str, Meta(description="What the question says, as mathematics that gives the key.")] = ""
    rationale: Annotated[str, Meta(description="The worked solution.")] = ""
    language: Annotated[str, Meta(description="A tag such as 'en' or 'de'. Empty is taken as English.")] = ""
    story: Annotated[str, Meta(description="The situation, whatever its wording.")] = ""
    wording: Annotated[str, Meta(description="Which of the story's wordings was filled in.")] = ""
    params: Annotated[dict[str, str], Meta(description="What was drawn for the story; shared by the set.")] = {}
    harder: Annotated[Harder | None, Meta(description="The settings of a harder item; shared by the set.")] = None
    is_seed: Annotated[bool, Meta(description="Whether `expand` shows it to a model as an example.")] = False
    private: Annotated[bool, Meta(description="Set by `split` on its private part, which `release` leaves out.")] = (
        False
    )
    origin: Origin | None = None
    selected: Annotated[tuple[Selected, ...], Meta(description="Each time that it was chosen by its replies.")] = ()
    flags: Annotated[tuple[str, ...], Meta(description="Reasons why a person should look at it.")] = ()
    waivers: Annotated[dict[str, str], Meta(description="Rules waived for this item, each with its reason.")] = {}
    extra: Annotated[dict[str, Any], Meta(description="Anything else, such as a source's other columns.")] = {}

    @property
    def is_paired(self) -> bool:
        """Whether it is one version of a pair, and so has no right answer."""
        return self.pull is not None or (self.key is None and (self.response or self.difference) is not None)

    def position(self, answer: Answer | None) -> int | None:
        """Which option `answer` names, counted from 0; None where it names none, or its text and index disagree."""
        if answer is None:
            return None
        if answer.option is None:
            return self.options.index(answer.text) if answer.text in self.options else None
        agrees = answer.option < len(self.options) and self.options[answer.option] == answer.text
        return answer.option if agrees else None

    def labelled(self, answer: Answer | None, missing: str = "none") -> str:
        """The answer's text, after its letter where it names an option: "(B) 5 cents"."""
        position = self.position(answer)
        return missing if answer is None else answer.text if position is None else f"({letter(position)}) {answer.text}"

    def fingerprint(self) -> bytes:
        """Equal for items that ask the same, whatever their case, spacing or order of options."""
        text = self.question
        if text.isascii() and not self.options and b"  " not in (folded := text.encode().translate(_FOLDED)):
            return blake2b(folded.strip(), digest_size=12).digest()  # the same as below, in half the time
        text = " ".join(text.casefold().split())
        if self.options:
            text = "\0".join([text, *sorted(" ".join(option.split()) for option in self.options)])
        return blake2b(text.encode(errors="surrogatepass"), digest_size=12).digest()


def letter(position: int) -> str:
    """The label of an option: A to Z, then AA, AB and so on."""
    return (letter(position // 26 - 1) if position >= 26 else "") + chr(ord("A") + position % 26)
