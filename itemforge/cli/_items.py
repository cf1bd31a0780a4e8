"""An item in readable form."""

import shutil
import textwrap
from collections.abc import Mapping

from itemforge.bank.item import Item, letter

_WIDEST = 100


def described(item: Item, *, solution: bool = True, proof: str = "", notes: Mapping[str, str] = {}) -> str:
    """The question with its options and answers; with `solution`, also `notes`, the working and the origin."""
    width = min(_WIDEST, shutil.get_terminal_size((_WIDEST, 24)).columns)
    lines = [f"{item.id}  ({item.family} {item.role})"]
    lines += [_wrapped("", paragraph, width) for paragraph in item.question.splitlines()]
    lines += [_wrapped(f"({letter(index)}) ", option, width) for index, option in enumerate(item.options)]
    fields = {
        "Correct": item.labelled(item.key, "none given") + (f"  [{proof}]" if proof else ""),
        "Intuitive": item.labelled(item.lure, ""),
        "Memorised": item.labelled(item.memorised, ""),
    }
    if item.is_paired:
        fields = _pair_fields(item)
    if solution:
        fields |= {**notes, "Solution": item.rationale, "Flags": "; ".join(item.flags), "Origin": _origin(item)}
    lines += [_wrapped(f"{name + ':':<11}", text, width) for name, text in fields.items() if text]
    return "\n".join(lines)


def _pair_fields(item: Item) -> dict[str, str]:
    response, difference = item.response, item.difference
    asks = ""
    if response is not None:
        scale = f" from {response.low} to {response.high}" if response.low and response.high else ""
        asks = f"{response.kind}{scale}{f', in {response.unit}' if response.unit else ''}; no answer is the right one"
    return {
        "Answer": asks,
        "Pull": item.labelled(item.pull, "none given"),
        "Differs": f"{difference.slot}: {difference.text or '(nothing)'}" if difference else "",
    }


def _wrapped(label: str, text: str, width: int) -> str:
    return textwrap.fill(text, width, initial_indent=f"  {label}", subsequent_indent=" " * (2 + len(label)))


def _origin(item: Item) -> str:
    if (origin := item.origin) is None:
        return ""
    parts = [
        origin.method,
        item.story and f"story {item.story}",
        origin.source and f"from {origin.source}",
        origin.author and f"by {origin.author}",
        f"derived: {', '.join(origin.derived)}" if origin.derived else "",
    ]
    return f"{', '.join(part for part in parts if part)}. {origin.note}".strip()
