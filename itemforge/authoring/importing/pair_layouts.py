"""The two ways in which a table holds pairs: both versions in one row, or a row each with an id for the pair.

A layout turns either into one record a version, with the cells that only pairs have set apart.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from itemforge.authoring.importing.importer import Fields, Record
from itemforge.authoring.importing.mapping import named_columns, texts_by_column
from itemforge.authoring.importing.names import NAMES, PAIR_NAMES, option_label, plain_name
from itemforge.authoring.importing.pairs import is_direction, kind_in
from itemforge.authoring.importing.values import as_text, is_empty
from itemforge.errors import ItemforgeError

_VERSION_WORDS = frozenset({"version", "variant", "trap", "twin", "frame", "framing", "anchor", "condition", "v"})
_TEXT_WORDS = frozenset({"question", "text", "wording", "prompt", "stem", "scenario", "vignette", "item"})
_OWN = {name: field for field in ("pull", "slot") for name in PAIR_NAMES[field]}
_OWN_FIELDS = {name: field for field in ("formula", "options") for name in NAMES[field]}
_WEAK_PAIR_IDS = ("set", "setid", *NAMES["id"], "item", "story", "scenario", "problem", "no", "number")
_NOT_SHARED = frozenset({*NAMES["question"], *NAMES["id"], *NAMES["formula"], *PAIR_NAMES["pull"], *PAIR_NAMES["slot"]})
_PLACEHOLDER = re.compile(r"\[\[[^\[\]]*\]\]|\{\w*\}|_{3,}")
_LEAST_LIKENESS = 0.6
_WORDS_IN_A_NAME = 4


class PairLayout:
    """`columns` holds the column of each field in `PAIR_NAMES` that was found."""

    def __init__(self, columns: dict[str, str], names: Sequence[str]) -> None:
        self.columns = columns
        self._names = names
        self._versions = [columns[role] for role in ("trap", "twin") if role in columns]
        self._own = _own_columns(self._versions, names)
        self._stem = next((n for n in names if plain_name(n) in NAMES["question"][:2] and n not in self._versions), "")

    @property
    def has_pull(self) -> bool:
        named = any(field == "pull" for own in self._own for field in own.values())
        return named or "pull" in self.columns or any(map(_anchor_pull, self._versions))

    @property
    def question_column(self) -> str:
        """Where each version has a row and no column is named as a question: the one named as its scenario."""
        free = [name for name in self._names if name not in self.columns.values()]
        if self._versions or any(plain_name(name) in NAMES["question"] for name in free):
            return ""
        return next((name for name in free if plain_name(name) in NAMES["context"]), "")

    def described(self) -> dict[str, list[str]]:
        found = {field: [column] for field, column in self.columns.items()}
        for column, field in (entry for own in self._own for entry in own.items()):
            found.setdefault(field, []).append(column)
        return found | ({"question": [self._stem]} if self._versions and self._stem else {})

    def pairs(self, records: Iterable[Record]) -> Iterator[list[Record]]:
        """The records of each pair's versions, with its trap first. A row that cannot be read stands alone."""
        uses: Counter[str] = Counter()
        for members in map(self._split, records) if self._versions else self._gathered(records):
            if name := members[0].version.get("pair", ""):
                uses[name] += 1
            name = f"{name}~{uses[name]}" if uses[name] > 1 else name
            yield [member._replace(version={**member.version, "pair": name}) for member in members]

    def _split(self, record: Record) -> list[Record]:
        if record.problem:
            return [record]
        members = []
        apart = {*self._versions, self._stem, *self._own[0], *self._own[1]}
        for place, column in enumerate(self._versions):
            fields, cells = self._parted({name: cell for name, cell in record.fields.items() if name not in apart})
            if place:
                cells.pop("pull", None)  # a lone pull is the first version's
            for name, field in self._own[place].items():
                if field in PAIR_NAMES:
                    cells[field] = as_text(record.fields.get(name))
                else:
                    fields[field] = record.fields.get(name)
            cells["pull"] = cells.get("pull") or _anchor_pull(column)
            text, stem = as_text(record.fields.get(column)), as_text(record.fields.get(self._stem))
            members.append(Record(record.line, {**fields, "question": _joined(text, stem)}, "", cells))
        return members

    def _gathered(self, records: Iterable[Record]) -> Iterator[list[Record]]:
        """A row with no id joins the lone row above it, and takes from it what merged cells leave empty."""
        pairs: dict[object, list[Record]] = {}
        family = next((name for name in self._names if plain_name(name) == "family"), "")
        above: list[Record] = []
        for record in records:
            name = as_text(record.fields.get(self.columns["pair"]))
            if record.problem or not (name or len(above) == 1):
                yield [record._replace(problem=record.problem or "The row names no pair. Fill in its pair's id.")]
                continue
            if name and not (len(above) == 1 and name == as_text(above[0].fields.get(self.columns["pair"]))):
                above = pairs.setdefault((as_text(record.fields.get(family)), name), [])
            above.append(record)
        for members in pairs.values():
            first = {name: cell for name, cell in members[0].fields.items() if plain_name(name) not in _NOT_SHARED}
            filled = [r.fields | {n: cell for n, cell in first.items() if is_empty(r.fields.get(n))} for r in members]
            rows = zip(members, map(self._parted, filled), strict=True)
            parted = [Record(member.line, fields, "", cells) for member, (fields, cells) in rows]
            yield sorted(parted, key=lambda member: member.version.get("version", "").lower() == "twin")

    def _parted(self, fields: Fields) -> tuple[Fields, dict[str, str]]:
        cells = {field: as_text(fields[column]) for field, column in self.columns.items() if column in fields}
        rest = {name: cell for name, cell in fields.items() if name not in self.columns.values()}
        return rest, cells


def layout_of(sample: Sequence[Fields], wanted: Mapping[str, str], place: str) -> PairLayout | None:
    """None for a file of single items. Raises where it seems to hold pairs, and something that they need is missing."""
    if wanted.get("pair") == "" or wanted.get("pull") == "":
        return None
    texts = texts_by_column(sample)
    filled = {name: cells for name, cells in texts.items() if any(cells)}
    columns = _named_columns(filled, wanted, place)
    has_keys = any(plain_name(name) in NAMES["key"] for name in filled if name not in columns.values())
    is_stated = _says_pairs(filled, columns, wanted, has_keys)
    if not is_stated and (has_keys or "question" in wanted):
        return None
    if not columns.keys() >= {"trap", "twin"} and not ("pair" in columns and _comes_twice(texts[columns["pair"]])):
        columns |= zip(("trap", "twin"), _in_order(_version_columns(filled, columns, is_stated)), strict=False)
    if "pair" not in columns and ("twin" in columns or is_stated):
        columns |= _pair_id(filled, columns)
    return _checked(columns, texts, is_stated, place)


def _says_pairs(
    texts: Mapping[str, list[str]], columns: Mapping[str, str], wanted: Mapping[str, str], has_keys: bool
) -> bool:
    """Whether the user, or a column's name, says that the file holds pairs."""
    if wanted.keys() & {"pair", "trap", "twin", "pull"} or any(map(_is_pull, texts)):
        return True
    if "pull" not in columns or has_keys:
        return False
    # The pull has a name such as `direction`, which may mean anything.
    return "pair" in columns or all(is_direction(text) for text in texts[columns["pull"]] if text)


def _pair_id(texts: Mapping[str, list[str]], columns: Mapping[str, str]) -> dict[str, str]:
    """The free column, under a name such as `id` or `set`, whose cells come once for each pair."""
    ids = [name for weak in _WEAK_PAIR_IDS for name in texts if plain_name(name) == weak and _is_terse(texts[name])]
    fits = _comes_once if "twin" in columns else _comes_twice
    return dict([("pair", name) for name in ids if name not in columns.values() and fits(texts[name])][:1])


def _checked(columns: dict[str, str], texts: Mapping[str, list[str]], is_stated: bool, place: str) -> PairLayout | None:
    otherwise = "Pass --map pair= if the rows are single items."
    if not columns.keys() >= {"trap", "twin"}:
        if not is_stated and not ("pair" in columns and _comes_twice(texts[columns["pair"]])):
            return None
        if "pair" not in columns or columns.keys() & {"trap", "twin"}:
            raise ItemforgeError(
                f"{place} seems to hold pairs, but their versions were not found. Pass --map trap=COLUMN --map "
                f"twin=COLUMN where a row has both, or --map pair=COLUMN for the id that two rows share. {otherwise}"
            )
    layout = PairLayout(columns, list(texts))
    if not layout.has_pull:
        raise ItemforgeError(
            f"{place} seems to hold pairs, but no column says which way the bias would move each answer. Add a column "
            f"`pull` with higher, lower or an option, or name it with --map pull=COLUMN. {otherwise}"
        )
    return layout


def _named_columns(texts: Mapping[str, list[str]], wanted: Mapping[str, str], place: str) -> dict[str, str]:
    columns: dict[str, str] = {}
    for field, usual in PAIR_NAMES.items():
        if wanted.get(field) and not named_columns(wanted[field], list(texts), False):
            raise ItemforgeError(f"{place} has no filled column {wanted[field]!r} for --map {field}=.")
        if field in wanted:
            found = named_columns(wanted[field], list(texts), False)
        else:
            found = _suited(field, [name for known in usual for name in texts if plain_name(name) == known], texts)
        columns |= [(field, name) for name in found if name not in columns.values()][:1]
    return columns


def _suited(field: str, names: list[str], texts: Mapping[str, list[str]]) -> list[str]:
    """Those of the columns with one of the field's names whose cells suit it."""
    if field == "story":  # prose under that name is a part of the question
        return [name for name in names if _is_terse(texts[name])]
    if field == "kind":  # `type` and `answer` more often hold something else
        suited = [name for name in names if all(kind_in(text) for text in texts[name] if text)]
        return suited or [name for name in names if "kind" in plain_name(name)]
    return names


def _version_columns(texts: Mapping[str, list[str]], taken: Mapping[str, str], is_stated: bool) -> Sequence[str]:
    """Two columns that are named as versions or, in a file that says it holds pairs, whose texts are most alike."""
    free = {name: cells for name, cells in texts.items() if name not in taken.values() and not _is_pull(name)}
    for words in (_VERSION_WORDS, _TEXT_WORDS) if is_stated else (_VERSION_WORDS,):
        named = [name for name in free if _is_named_by(name, words)]
        if len(named) == 2 and (is_stated or _likeness(*(free[name] for name in named))):
            return named
    return _most_alike(free) if is_stated else ()


def _is_named_by(column: str, words: frozenset[str]) -> bool:
    """Whether its name has one of `words` with a mark, as "version_a" does, and is not that of a version's id."""
    own = _words(column)
    return len(own) > 1 and not words.isdisjoint(own) and {*_OWN, *_OWN_FIELDS, "id", "label", "name"}.isdisjoint(own)


def _most_alike(texts: Mapping[str, list[str]]) -> Sequence[str]:
    prose = [name for name in texts if all(" " in text for text in texts[name] if text)]
    prose = [name for name in prose if not option_label(name) or len(name) == 1]
    best = max(combinations(prose, 2), key=lambda names: _likeness(texts[names[0]], texts[names[1]]), default=())
    return best if best and _likeness(texts[best[0]], texts[best[1]]) else ()


def _in_order(versions: Sequence[str]) -> list[str]:
    """A before B and 1 before 2, wherever they stand, since a lone pull is the first version's."""
    return sorted(versions, key=lambda name: not {"b", "2", "twin"}.isdisjoint(_words(name)))


def _likeness(first: Sequence[str], second: Sequence[str]) -> float:
    """How many characters two columns of prose share; 0 unless most rows are mostly the same."""
    from rapidfuzz.distance import Indel

    rows = [(one[:2_000], other[:2_000]) for one, other in zip(first[:20], second[:20], strict=False) if " " in one]
    shares = [Indel.normalized_similarity(*row) for row in rows]
    is_alike = 2 * sum(_LEAST_LIKENESS <= share < 1 for share in shares) > len(shares)
    return sum(share * len(row[0]) for share, row in zip(shares, rows, strict=True)) if is_alike else 0


def _own_columns(versions: Sequence[str], names: Sequence[str]) -> list[dict[str, str]]:
    """For each version, the field of each column that is its alone, such as `pull_a` beside `version_a`."""
    found: list[dict[str, str]] = []
    for place, column in enumerate(versions):
        marks = set(_words(column)) - set(_words(versions[1 - place]))
        marks |= {("a", "b")[place], ("1", "2")[place], ("trap", "twin")[place]} - set(_words(versions[1 - place]))
        rests = {
            name: "".join(word for word in _words(name) if word not in marks | _VERSION_WORDS | {"in", "for", "of"})
            for name in names
            if marks & set(_words(name)) and name not in versions
        }
        found.append({name: field for name, rest in rests.items() if (field := (_OWN | _OWN_FIELDS).get(rest))})
    return found


def _is_pull(name: str) -> bool:
    """Whether a column is named as a pull: "Pull", "pull_b" or "Expected pull", but not "pull_request"."""
    words = _words(name)
    return "pull" in words and len(words) <= 4 and not {"request", "requests", "number", "url", "id"} & set(words)


def _anchor_pull(column: str) -> str:
    words = _words(column)
    return "" if "anchor" not in words else "higher" if "high" in words else "lower" if "low" in words else ""


def _joined(text: str, stem: str) -> str:
    """A version's text in the gap of a question that both share, or else before it."""
    if text and _PLACEHOLDER.search(stem):
        return _PLACEHOLDER.sub(lambda gap: f"[[{text}]]", stem)
    return f"{text} {stem}".strip() if text else ""


def _is_terse(texts: Sequence[str]) -> bool:
    return all(len(text.split()) <= _WORDS_IN_A_NAME for text in texts)


def _comes_once(texts: Sequence[str]) -> bool:
    return 2 * len(set(texts)) > len(texts)


def _comes_twice(texts: Sequence[str]) -> bool:
    """Whether most ids stand in two rows. A blank one is taken for the second row of a merged cell."""
    counts = Counter(texts)
    blank = counts.pop("", 0)
    return 2 * (sum(count % 2 == 0 for count in counts.values()) + blank) > len(counts)


def _words(column: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])|\d+", column[:200])]
