"""The parts of nested objects as columns of their own, such as `question.stem` or `keywords.correct`."""

from collections.abc import Collection

from itemforge.authoring.importing.importer import Fields
from itemforge.authoring.importing.names import NAMES, plain_name, seems_to_hold

_QUESTION_PARTS = frozenset(NAMES["question"][:8])
_ANSWER_FIELDS = frozenset(NAMES["key"] + NAMES["lure"])
_OPTION_FIELDS = frozenset(NAMES["options"] + NAMES["distractors"])
_OF_ONE_ANSWER = frozenset({"answer", "a", "label", "key"})  # parts of an answer's own object, or of its options


def flattened(fields: Fields, wanted: Collection[str] = (), prefix: str = "") -> Fields:
    """An object is opened where it holds a field that the record lacks, or where `wanted` names a part of it."""
    if not prefix and not any(isinstance(value, dict) for value in fields.values()):
        return fields
    present = {seems_to_hold(name) for name, value in fields.items() if value and not isinstance(value, dict)}
    present |= {"key" for name, value in fields.items() if value == 0 and plain_name(name) in NAMES["key"]}
    flat = {}
    for name, value in fields.items():
        path = f"{prefix}{name}."
        is_wanted = any(column.casefold().startswith(path.casefold()) for column in wanted)
        if isinstance(value, dict) and value and (is_wanted or _holds_fields(name, value, present)):
            flat.update(flattened(value, wanted, path))
        else:
            flat[prefix + name] = value
    return flat


def _holds_fields(name: str, value: Fields, present: set[str]) -> bool:
    own, parts = plain_name(name), set(map(plain_name, value))
    if own in _ANSWER_FIELDS:  # {"correct": ..., "intuitive": ...}, and not {"text": ..., "aliases": ...}
        found = (value[part] for part in value if plain_name(part) in _ANSWER_FIELDS - _OF_ONE_ANSWER)
        return "text" not in parts and any(not isinstance(part, bool) for part in found)
    if own in _OPTION_FIELDS or seems_to_hold(name) == "options":
        return False
    if own in NAMES["question"] or parts & _QUESTION_PARTS:
        return True
    inner = (_holds_fields(part, held, present) for part, held in value.items() if isinstance(held, dict))
    return bool(set(map(seems_to_hold, value)) & {"key", "options", "context"} - present) or any(inner)
