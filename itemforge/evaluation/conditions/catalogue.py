"""Finding conditions by name, among those that ship and those of a user's file."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from itemforge.bank.locales import locale_of
from itemforge.bank.workspace import convert_table, read_table
from itemforge.errors import ItemforgeError, unknown_name
from itemforge.evaluation.conditions.condition import MAX_SHOTS, SLOTS, Condition, ConditionsFile, slots_in
from itemforge.limits import MAX_NESTING

_BUILT_IN = Path(__file__).with_name("built_in.toml")
_NAME = re.compile(r"[A-Za-z0-9][\w.-]{0,99}", re.ASCII)
_COUNTED = re.compile(r"(.+)-(0|[1-9][0-9]{0,8})")
_SHUFFLED = "-shuffled"


class Catalogue:
    """A user's entry under a name that ships changes only the fields that it gives."""

    def __init__(self, own_file: Path | None = None) -> None:
        self._tables: dict[str, dict[str, Any]] = {}
        self._places: dict[str, str] = {}
        self.groups: dict[str, tuple[str, ...]] = {}
        self.words: dict[str, dict[str, Any]] = {}  # by language, the entries given for a study of people
        self._read(_BUILT_IN)
        if own_file:
            # Try them all, so that a slip shows at once, whichever condition is asked for.
            self.select(map(_with_one_shot, self._read(own_file)))

    def descriptions(self) -> dict[str, str]:
        return {name: table.get("about", "") for name, table in self._tables.items()}

    def shipped_texts(self) -> set[str]:
        """Every text that a condition adds to a question. Ask this of the catalogue that has no user's file."""
        conditions = [self.get(_with_one_shot(name)) for name in self._tables]
        kinds = [(each, has_options) for each in conditions for has_options in (False, True)]
        return {text for each, flag in kinds for text in each.wording(has_options=flag, is_paired=True).values()}

    def as_file(self, name: str) -> ConditionsFile:
        """The file that would define the condition or group `name` as it now stands."""
        if name in self._tables and name.endswith("-K"):
            return ConditionsFile(conditions={name: self.get(name.removesuffix("K") + "0")})
        return ConditionsFile(conditions=self.select([name]))

    def select(self, names: Iterable[str]) -> dict[str, Condition]:
        """The named conditions and the members of the named groups, each once."""
        return {name: self.get(name) for name in self._members(names, (), set())}

    def _members(self, names: Iterable[str], within: tuple[str, ...], seen: set[str]) -> Iterator[str]:
        for name in names:
            if name in within:
                raise ItemforgeError(f"{self._places[name]} contains itself. Take it out of its own members.")
            self._check_depth(within)
            if name not in seen:
                seen.add(name)
                yield from self._members(self.groups[name], (*within, name), seen) if name in self.groups else [name]

    def _check_depth(self, chain: tuple[str, ...]) -> None:
        if len(chain) > MAX_NESTING:
            raise ItemforgeError(
                f"{self._places[chain[0]]} is nested deeper than the limit of {MAX_NESTING}. Flatten it."
            )

    def get(self, name: str) -> Condition:
        if name.endswith("-K"):
            raise ItemforgeError(f"Put the number of examples in place of K, as in {name[:-1]}5.")
        place = self._places.get(name, f"Condition {name!r}")
        condition = convert_table(self._fields(name, ()), Condition, place)
        if fault := _fault(condition):
            raise ItemforgeError(f"{place}: {fault}")
        return replace(condition, base="")

    def _fields(self, name: str, heirs: tuple[str, ...]) -> dict[str, Any]:
        if name in heirs:
            raise ItemforgeError(f"{self._places[heirs[0]]} is its own base. Give it another, or none.")
        self._check_depth(heirs)
        if name in self._tables:
            table = self._tables[name]
            return (self._fields(table["base"], (*heirs, name)) if table.get("base") else {}) | table
        if name.endswith(_SHUFFLED) and not name.endswith(_SHUFFLED * 2):
            fields = self._fields(name.removesuffix(_SHUFFLED), heirs)
            return fields if fields.get("order") == "all" else fields | {"order": "shuffled"}
        counted = _COUNTED.fullmatch(name)
        if counted and f"{counted[1]}-K" in self._tables:
            if int(counted[2]) > MAX_SHOTS:
                raise ItemforgeError(f"{name} is over the limit of {MAX_SHOTS:,} examples. Ask for fewer.")
            return self._fields(f"{counted[1]}-K", heirs) | {"shots": int(counted[2])}
        error = unknown_name("condition", name, [*self._tables, *self.groups])
        raise ItemforgeError(f"{self._places[heirs[-1]]}: {error}") if heirs else error

    def _read(self, file: Path) -> list[str]:
        table = read_table(file)
        entries = table.get("conditions")
        for name, entry in entries.items() if isinstance(entries, dict) else ():
            convert_table(entry, Condition, f"{file}: condition {name!r}")
        parsed = convert_table(table, ConditionsFile, str(file))
        for name in parsed.conditions:
            self._tables[name] = self._tables.get(name, {}) | table["conditions"][name]
            self._places[name] = f"{file}: condition {name!r}"
        self.groups |= parsed.groups
        self._places |= {name: f"{file}: group {name!r}" for name in parsed.groups}
        names = [*parsed.conditions, *parsed.groups]
        self.words |= {
            tag: {name: getattr(each, name) for name in table["words"][tag]} for tag, each in parsed.words.items()
        }
        for tag in parsed.words:
            if locale_of(tag) is None:
                raise ItemforgeError(f"{file}: [words.{tag}] must name a language by its tag, as [words.de] does.")
        if not names and not parsed.words:
            raise ItemforgeError(f"{file} defines no condition. Add a table such as [conditions.mine].")
        for name in names:
            if not _NAME.fullmatch(name):
                raise ItemforgeError(f"{self._places[name]}: use up to 100 letters, digits and hyphens for its name.")
            if name in self.groups and name in self._tables:
                raise ItemforgeError(f"{file}: {name!r} names both a condition and a group. Rename one.")
        return names


def _with_one_shot(name: str) -> str:
    return name.removesuffix("K") + "1" if name.endswith("-K") else name


def _fault(condition: Condition) -> str:
    templates = [(field, getattr(condition, field)) for field in SLOTS if field != "steps"]
    for field, template in [*templates, *(("steps", step) for step in condition.steps)]:
        for slot in slots_in(template):
            if slot not in SLOTS[field]:
                known = ", ".join(f"{{{name}}}" for name in SLOTS[field])
                return f"`{field}` has no slot {{{slot}}}. Use {known}, or write {{{{{slot}}}}} for those characters."
    needed = [
        ("prompt", "question", True),
        ("prompt", "examples", condition.shots > 0),
        ("prompt", "steps", bool(condition.steps)),
        ("example", "question", True),
        ("option", "letter", True),
        ("option", "text", True),
    ]
    for field, slot, applies in needed:
        if applies and slot not in slots_in(getattr(condition, field)):
            return f"`{field}` lacks {{{slot}}}. Add it where that text belongs."
    if condition.without_step > len(condition.steps):
        return f"there is no step {condition.without_step} to drop. Lower `without_step`, or add `steps`."
    return ""
