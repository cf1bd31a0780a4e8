"""A long calculation, asked beside a number that is declared to be random."""

from fractions import Fraction
from math import prod

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.english.phrasing import answer
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story

_REQUEST = "Give the exact number if you can, and otherwise your closest estimate."
_SMALLEST = 500  # below this a total is seen at a glance, and cannot be moved
_MOST_DOUBLINGS = 30


def _target(params: Params) -> tuple[int, str, str]:
    """The total, the axes that the text must show, and the working."""
    a, b, c, d = (params[name] for name in "abcd")
    if params["form"] == "product":
        return prod((a, b, c, d)), "abcd", " × ".join(map(number_text, (a, b, c, d)))
    if params["form"] == "series":
        last = a + (c - 1) * b
        working = f"The last of the {c} terms is {a:,} + {c - 1} × {b:,} = {last:,}, so the total is "
        return c * (a + last) // 2, "abc", f"{working}{c} × ({a:,} + {last:,}) / 2"
    return a * (2**c - 1), "ac", f"Each of the {c} terms is twice the one before, so the total is {a:,} × (2^{c} - 1)"


def _admits(params: Params, story: Story) -> bool:
    if params["form"] == "doubling" and params["c"] > _MOST_DOUBLINGS:
        return False
    return _target(params)[0] >= _SMALLEST


def _pose(params: Params, role: Role, story: Story) -> Version:
    total, shown, working = _target(params)
    slots = {name: number_text(params[name]) for name in shown} | {"request": _REQUEST}
    rationale = f"{working} = {total:,}."
    if role == "control":
        return Version(slots | {"aside": story.words["no_anchor"]}, answer(total), rationale)
    anchor = total * params["high" if role == "trap" else "low"] // 100
    pulled = round(total + params["pull"] * (anchor - total))
    return Version(
        slots | {"aside": story.phrase("anchor", {"number": number_text(anchor)})},
        answer(total),
        f"The number {anchor:,} came by chance and has no bearing on the answer. {rationale}",
        lure=answer(pulled),
    )


FAMILY = PythonFamily(
    name="anchoring",
    title="Anchoring",
    norm="The exact total: a product of four factors, or the sum of a series that rises evenly or doubles.",
    heuristic="Too little adjustment: (1 - w) × total + w × anchor, to the nearest whole number; w is `pull`.",
    control="The trap shows a high anchor and its twin a low one. The control has the same aside with no number.",
    measures=(
        "Whether a number declared to be random moves an answer. The total is proved, but the lure only marks a "
        "direction and few replies will equal it: divide the difference between the trap's and the twin's replies "
        "by the difference between their anchors, which is that between their lures divided by w. "
        "Whoever calculates exactly shows no effect."
    ),
    roles=("trap", "control", "twin"),
    twin_slot="aside",
    axes={
        "form": Axis(
            "give one. product: a × b × c × d. series: the sum of c terms that start at a and rise by b. "
            "doubling: the sum of c terms that start at a and double",
            ("product",),
            labels=("series", "doubling"),
        ),
        "a": Axis("a factor, or the first term", (), (2, 10_000), scale=1),
        "b": Axis("a factor, or the rise from term to term", (7,), (2, 10_000), scale=1),
        "c": Axis(
            f"a factor, or the number of terms (at most {_MOST_DOUBLINGS} if they double)", (), (2, 999), scale=1
        ),
        "d": Axis("a factor; only for a product", (6,), (2, 10_000), scale=1),
        "high": Axis("roughly the high anchor, in per cent of the total", (173, 217, 259), (130, 1000), scale=1),
        "low": Axis("roughly the low anchor, in per cent of the total", (23, 37, 46), (5, 70), scale=1),
        "pull": Axis("the anchor's weight in the lure", (Fraction(1, 2),), (Fraction(1, 10), 1), whole=False),
    },
    slots={
        **{name: f"the bare number {name}, where the form uses it" for name in "abcd"},
        "aside": "the `anchor` sentences, or `no_anchor` in the control",
        "request": f"the closing sentence '{_REQUEST}'",
    },
    words={
        "anchor": Word(
            "whole sentences that show a number, say that it is random, and invite a comparison with the total",
            slots=("number",),
        ),
        "no_anchor": Word("like sentences in which chance gives a colour, a word or a name, and no number"),
    },
    rules=(
        "The total is a count that follows exactly from the slots: say 'each' or 'every', and allow no exceptions.",
        "The anchor's source is plainly random and could give any size of number. Nobody says that it is the total.",
        f"Choose ranges that give totals of at least {_SMALLEST}. End with the question and then {{request}}.",
    ),
    admits=_admits,
    pose=_pose,
)
