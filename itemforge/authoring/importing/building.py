"""Making items of drafts."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from itemforge.authoring.importing.conventions import Conventions
from itemforge.authoring.importing.decimals import doubtful_mark, options_with_points, with_point
from itemforge.authoring.importing.derivation import NO_FAMILY
from itemforge.authoring.importing.drafts import ANSWERS, SourceRecord
from itemforge.authoring.importing.values import as_list, as_text
from itemforge.bank.item import ROLES, Answer, Item, Origin, letter
from itemforge.bank.locales import has_decimal_comma, language_tag
from itemforge.bank.units import SPELLINGS
from itemforge.english.numbers import answer_from_text
from itemforge.generators.registry import is_known

_ROLES = {str(role): role for role in ROLES}
_TALLY = re.compile(r"yes|no|true|false|[01]|0?[.,]\d+|[\d.,]+ ?%", re.IGNORECASE)


class Builder:
    def __init__(self, conventions: Conventions, source: str, family: str) -> None:
        self._conventions, self._source = conventions, source
        self._any_crt = family.lower() == "crt"  # the question then says which type
        self._family = _family(family) if family and not self._any_crt else ""
        self._uses = Counter[str]()
        self.renamed = 0
        """How many of the source's ids were repeats."""

    def kept(self, item: Item) -> Item:
        """A bank line, as it is."""
        item.id = self._unique(item.id, own=True)
        item.family = self._family or item.family
        return item

    def family_hint(self, draft: SourceRecord) -> str:
        """The item's family if its question cannot be read."""
        return self._conventions.family_hint(draft) or ("crt" if self._any_crt else "")

    def built(self, draft: SourceRecord, line: int, *, exported: bool) -> Item:
        texts, commas = draft.texts, self._conventions.decimal_commas
        role = _ROLES.get(texts.get("role", "").lower())
        unit = SPELLINGS.get(texts.get("unit", "").casefold())
        item = Item(
            format=1,
            id="",
            family=self._family or _family(texts.get("family", "")),
            role=role or "trap",
            set="",
            language=language_tag(texts["language"]) if texts.get("language") else "",
            question=draft.question,
            options=tuple(options_with_points(draft.options.texts) if commas else draft.options.texts),
            formula=texts.get("formula", ""),
            rationale=texts.get("rationale", ""),
            origin=Origin(
                "imported", texts.get("author", ""), source=self._source, line=line, licence=texts.get("licence", "")
            ),
            extra=draft.extra,
        )
        item.key, item.lure, item.memorised = (self._answer(item, draft, f, unit.name if unit else "") for f in ANSWERS)
        item.flags += self._doubts(item, draft, exported=exported)
        own_id = texts.get("id", "")
        item.id = self._unique(own_id or f"item-{item.fingerprint()[:6].hex()}", own=bool(own_id))
        item.set = (role and texts.get("set")) or item.id
        used = {"id": item.id == own_id, "role": role, "set": role, "unit": unit, "family": not self._family}
        used["language"] = bool(item.language)
        used["noticed"] = exported or _names_what_is_noticed(item, texts.get("noticed", ""))
        if used["noticed"]:
            item.noticed = tuple(map(as_text, as_list(texts.get("noticed", ""))))
        for field, is_used in used.items():
            if texts.get(field) and not is_used:
                item.extra[draft.columns[field][0]] = texts[field]
        if exported:
            _restore(item)
        return item

    def name_versions(self, versions: Sequence[Item], pair: str) -> None:
        """Versions that have no ids of their own are called after their pair, as generated ones are."""
        if pair and not any(item.id in self._conventions.ids for item in versions):
            for place, item in enumerate(versions):
                item.id = self._unique(f"{pair}-twin" if place else pair, own=False)

    def _answer(self, item: Item, draft: SourceRecord, field: str, unit: str) -> Answer | None:
        marked = draft.options.marked if field == "key" else ()
        if field not in draft.answers:
            if len(marked) > 1:  # validation reports it: a bank's items have one key
                return Answer(", ".join(map(letter, marked)))
            return Answer(item.options[marked[0]], option=marked[0]) if marked else None
        text, *others = draft.answers[field]
        aliases = tuple(other for other in dict.fromkeys(others) if other != text)
        if item.options:
            place, *more = (self._conventions.keys.position(each, draft.options) for each in (text, *aliases))
            if set(more) - {place, None}:
                return Answer(", ".join([text, *aliases]))
            if place is None and len(marked) == 1:  # the key is a free reply, for when no options are shown
                place, aliases = marked[0], (text, *aliases)
            return Answer(text) if place is None else Answer(item.options[place], option=place, aliases=aliases)
        text = with_point(text) if self._conventions.decimal_commas else text
        is_comma_decimal = has_decimal_comma(item.language) and not doubtful_mark(text)
        answer = replace(answer_from_text(with_point(text) if is_comma_decimal else text), text=text)
        return replace(answer, unit=answer.unit or (unit if answer.value else ""), aliases=aliases)

    def _doubts(self, item: Item, draft: SourceRecord, *, exported: bool) -> tuple[str, ...]:
        """What a person should look at: amounts that can be read in two ways, and a mark that is not on the key."""
        conventions = self._conventions
        doubtful = "." if conventions.decimal_commas else "," if conventions.delimiter == ";" else ""
        if not (conventions.decimal_commas or exported) and has_decimal_comma(item.language):
            doubtful = ".,"
        given = [("option", text) for text in draft.options.texts] or [(f, t[0]) for f, t in draft.answers.items()]
        doubts = [
            f"The {name} {text} was read as in English, but the file may have decimal commas."
            for name, text in given
            if doubtful and doubtful_mark(text) in tuple(doubtful)
        ]
        place, marked = item.position(item.key), draft.options.marked
        if place is not None and marked and list(marked) != [place]:
            doubts.append(f"The key is option {letter(place)}, but the file marks {', '.join(map(letter, marked))}.")
        return tuple(doubts)

    def _unique(self, name: str, *, own: bool) -> str:
        """`name` at its first use, then name~2 and so on, passing over any that the source has itself."""
        while True:
            self._uses[name] += 1
            unique = name if self._uses[name] == 1 else f"{name}~{self._uses[name]}"
            if (own and unique == name) or unique not in self._conventions.ids:
                self.renamed += own and unique != name
                return unique


@lru_cache(maxsize=256)
def _family(text: str) -> str:
    """A known family however it is spelt ("CRT 1", "Sunk cost"), or any other as it is."""
    words = re.findall(r"[a-z0-9]+", text.lower())
    return next(filter(is_known, ("-".join(words), "".join(words))), text or NO_FAMILY)


def _names_what_is_noticed(item: Item, cell: str) -> bool:
    """Whether a `noticed` cell gives an illusion's true term, and is no tally of who noticed it."""
    return not (item.options or (item.key and item.key.value) or _TALLY.fullmatch(cell))


def _restore(item: Item) -> None:
    """Put back what only itemforge's own exports have columns for."""
    item.story = as_text(item.extra.pop("story", ""))
    aliases = tuple(map(as_text, as_list(item.extra.pop("intuitive_aliases", ""))))
    item.lure = item.lure and replace(item.lure, aliases=aliases)
    unit, *values = map(as_text, as_list(item.extra.pop("exact values", "")) or [""])
    for field, value in zip(ANSWERS, values, strict=False):
        if (answer := getattr(item, field)) and value:
            setattr(item, field, replace(answer, value=value, unit=unit))
