"""The `[harder]` table of a family, a file of stories or one story."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from itemforge.bank.item import Role

Variation = Literal["unanswerable", "distractors", "steps", "embedded"]


class Step(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A plain problem that starts from the answer before it."""

    text: Annotated[str, Meta(description="Its facts, with one range such as {3 to 9}.")]
    value: Annotated[str, Meta(description="Its answer: an expression in `before` and `number`.")]
    ask: Annotated[str, Meta(description="The question, where this is the last step.")]
    unit: Annotated[str | None, Meta(description="Its answer's unit, where it is not that of the one before.")] = None


class Aside(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An idle fact, told both ways, so that each member of a set is vague about just one amount."""

    exact: Annotated[str, Meta(description="For the unanswerable version. It may have a range.")]
    vague: Annotated[str, Meta(description="For the other members, with words like those of `instead`.")]


class HarderForm(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The words of harder items. A story's entry stands in place of its file's or its family's."""

    unsuited: Annotated[dict[Variation, str], Meta(description="Why a variation does not suit.")] = {}
    wordings: Annotated[dict[str, dict[Role, str]], Meta(description="In place of the usual wordings.")] = {}
    shared: Annotated[str, Meta(description="The shipped English words that fill what is left out here.")] = ""

    leaves_out: Annotated[str, Meta(description="The number that the unanswerable version does not give.")] = ""
    instead: Annotated[dict[str, str], Meta(description="What stands there in place of each slot that shows it.")] = {}
    asides: Annotated[tuple[Aside, ...], Meta(description="They keep vague words from giving it away.")] = ()
    still_known: Annotated[str, Meta(description="Conditions that its text still puts on that number.")] = ""
    lure: Annotated[str, Meta(description="A formula for what the famous puzzle suggests there.")] = ""
    no_answer: Annotated[str, Meta(description="Its key, such as 'cannot be answered'.")] = ""
    offer: Annotated[str, Meta(description="The sentence by which a prompt allows that reply.")] = ""
    no_answer_solution: Annotated[str, Meta(description="Its solution, with {one} and {other} answer that fit.")] = ""

    distractors: Annotated[tuple[str, ...], Meta(description="Idle facts, each with one range such as {3 to 9}.")] = ()

    before_steps: Annotated[str, Meta(description="States any givens of the question, which steps replace.")] = ""
    chains: Annotated[dict[str, tuple[Step, ...]], Meta(description="Steps that follow the trap, in order.")] = {}

    leads: Annotated[tuple[str, ...], Meta(description="Why the writer of a request needs the answer.")] = ()
    requests: Annotated[dict[str, dict[Role, str]], Meta(description="Wordings that put it as a request.")] = {}
    frames: Annotated[dict[str, str], Meta(description="Everyday requests, each with {problem}.")] = {}

    def over(self, other: "HarderForm | None") -> "HarderForm":
        """This table, with `other`'s entries where it has none."""
        return replace(other, **{name: entry for name, entry in asdict(self).items() if entry}) if other else self
