"""What the two ways of drafting share: the form that a model fills in, and the draft that comes of it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from itemforge.bank.item import Item, Origin
from itemforge.files.printable import excerpt, printable
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.story import Credit
from itemforge.llm.messages import object_schema

NOTE = "Model-written wording, drafted from seeds."


class Rejected(Exception):
    """A draft failed a gate. `findings` go back to the model."""

    def __init__(self, reason: str, findings: Sequence[str]) -> None:
        super().__init__(reason)
        self.reason = reason
        self.findings = tuple(findings)


class DraftedSet(NamedTuple):
    members: list[Item]  # the trap first
    bound_story: BoundStory | None = None
    flags: tuple[str, ...] = ()


class Drafter(Protocol):
    """One way of asking for a family's next set."""

    @property
    def form(self) -> "ReplyForm": ...

    def prompt(self, number: int) -> str:
        """The request for the family's `number`th draft."""

    def build(self, filled: Mapping[str, Any], number: int, credit: Credit) -> DraftedSet:
        """The set that a filled form stands for. Raises `Rejected`."""

    def likeness(self, trap: Item) -> str:
        """The part of a trap by which near-copies are told."""


class ReplyForm(NamedTuple):
    """A flat JSON object, each of whose fields is a string or a list of them."""

    fields: Sequence[str]
    lists: Sequence[str] = ()

    @property
    def schema(self) -> dict[str, Any]:
        text = {"type": "string"}
        properties = {name: {"type": "array", "items": text} if name in self.lists else text for name in self.fields}
        return object_schema(properties)

    def checked(self, reply: Mapping[str, Any]) -> dict[str, Any]:
        """The filled form. Without structured replies, models leave out what is empty and are loose with shape."""
        from jsonschema import Draft202012Validator

        filled: dict[str, Any] = {name: [] if name in self.lists else "" for name in self.fields}
        filled |= {name: self._as_text(name, value) for name, value in _flattened(reply) if value is not None}
        if errors := [
            f"{error.json_path}: {excerpt(error.message, 200)}"
            for error in Draft202012Validator(self.schema).iter_errors(filled)
        ]:
            raise Rejected("schema", errors)
        texts = [text for value in filled.values() for text in ([value] if isinstance(value, str) else value)]
        if any(printable(text) != text.replace("\r\n", "\n") for text in texts):
            raise Rejected("schema", ["The text holds control characters. Use plain text."])
        return filled

    def _as_text(self, name: str, value: Any) -> Any:
        """5 as "5", and [2, 3] as "2, 3" where a range is wanted. Anything else is left for the schema to judge."""
        if isinstance(value, list):
            entries = [str(entry) if type(entry) in (int, float) else entry for entry in value]
            is_range = name.startswith("numbers.") and all(isinstance(entry, str) for entry in entries)
            return ", ".join(entries) if is_range else entries
        return str(value) if type(value) in (int, float) else value


def _flattened(reply: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """The fields of a reply that nests its dotted names, or that fills in the schema itself."""
    if reply.get("type") == "object" and isinstance(reply.get("properties"), dict):
        reply = reply["properties"]
    for name, value in reply.items():
        if isinstance(value, dict):
            yield from ((f"{name}.{inner}", entry) for inner, entry in value.items())
        else:
            yield name, value


def origin_of(credit: Credit) -> Origin:
    """The origin of an item that a model wrote whole."""
    return Origin(
        "expanded", model=credit.model, note=credit.note, prompt_hash=credit.prompt_hash, parents=credit.parents
    )
