"""A second request that solves a draft without its key. Disagreement is a flag for review, never a new key."""

from itemforge.authoring.expansion.drafts import ReplyForm
from itemforge.authoring.review.options import lettered
from itemforge.bank.item import Answer, Item
from itemforge.english.replies import read_choice
from itemforge.english.replies.notated import gives_amount
from itemforge.files.printable import excerpt
from itemforge.llm.messages import Reply, Request
from itemforge.llm.model_names import public_model_name

_FORM = ReplyForm(["working", "answer", "fault"])
_TASK = (
    "Solve this question with care. In `working`, reason briefly. In `answer`, give the final answer alone: the "
    "letter, where there are options. If the question assumes something untrue, say so in `answer`, with the "
    "correction. Leave `fault` empty unless the question cannot be answered from what it says, or has several right "
    "answers; then say why."
)
_NO_FAULT = ("", "none", "no", "n/a", "null", "no fault", "empty")


def solve_request(trap: Item, model: str) -> Request:
    return Request(f"{_TASK}\n\n{lettered(trap.question, trap.options)}", schema=_FORM.schema, model=model)


def flags_from(trap: Item, reply: Reply) -> tuple[str, ...]:
    """Why a person should look at the trap, given the blind solve."""
    solver = f"A blind solve by {excerpt(public_model_name(reply.model), 60)}"
    data = reply.data or {"answer": reply.text if reply.problem == "not-json" else ""}
    answer, fault = str(data.get("answer") or ""), str(data.get("fault") or "")
    flags = []
    if not answer.strip():
        flags.append(f"{solver} gave no answer. {excerpt(reply.detail, 200)}".strip())
    elif not _gives(answer, trap.key, trap):
        which = "the lure" if _gives(answer, trap.lure, trap) else f"'{excerpt(answer, 80)}'"
        flags.append(f"{solver} gave {which}, not the key.")
    if fault.strip(" .").lower() not in _NO_FAULT and not trap.noticed:  # an illusion is meant to be at fault
        flags.append(f"{solver} found a fault: {excerpt(fault, 300)}")
    return tuple(flags)


def _gives(answer: str, known: Answer | None, trap: Item) -> bool:
    if known is None:
        return False
    if trap.options:
        return read_choice(answer, trap.options, trap.question) == trap.position(known)
    if known is trap.key and trap.noticed:
        return any(phrase.casefold() in answer.casefold() for phrase in trap.noticed)
    return gives_amount(answer, known, trap.question, trap.language)
