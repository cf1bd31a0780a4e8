"""The requests for a formula. They are made from the question and its options alone."""

from functools import cache
from importlib.resources import files

from msgspec.structs import replace

from itemforge.authoring.review.options import lettered
from itemforge.llm.messages import Request, object_schema

# The two readings go at the question in different ways, so that they differ even at a temperature of 0.
APPROACHES = (
    "Translate this question. Take its statements in order, and then what it asks.",
    "Translate this question. Begin with what exactly it asks, and then find the facts that settle that.",
)
_SCHEMA = object_schema({name: {"type": "string"} for name in ("working", "formula", "unit")})


@cache
def instructions() -> str:
    """The system message of every request, which teaches the language."""
    return files(__package__).joinpath("instructions.txt").read_text("utf-8").strip()


def first_request(question: str, options: tuple[str, ...], approach: str, model: str, room: int | None) -> Request:
    prompt = f"{approach}\n\n{lettered(question, options)}"
    return Request(prompt, instructions(), _SCHEMA, model, max_reply_tokens=room)


def second_request(first: Request, formula: str, problem: str) -> Request:
    """`first` again, with what was wrong with its reply."""
    yours = f"Your formula was: {formula}\n" if formula else ""
    prompt = f"{first.prompt}\n\n---\n{yours}{problem}\nReply again, in full."
    return replace(first, prompt=prompt)
