"""Choosing which column gives which field."""

import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile

from itemforge.authoring.importing.importer import Fields
from itemforge.authoring.importing.names import (
    NAMES,
    PAIR_NAMES,
    field_in_words,
    is_distractor,
    is_premise,
    option_label,
    plain_name,
    seems_to_hold,
)
from itemforge.authoring.importing.values import as_text, is_empty
from itemforge.bank.locales import language_tag
from itemforge.errors import ItemforgeError, unknown_name
from itemforge.files.printable import excerpt
from itemforge.files.tables import column_key

Columns = dict[str, list[str]]
"""By field. Only options, distractors and context may have several."""

_SEVERAL = ("options", "distractors", "context")
_KEY_LIKE = re.compile(r"\(?[A-Za-z]\)?|\d")
_LIST_LIKE = re.compile(r"^[\[{]|[\n|;]|,.*,|\b[Bb][.)] ")
_LABEL_OR_TEXT = ("syllogism", "argument", "theory", "story", "background", "scenario")  # "AA1", "modus tollens"
_FORMULAS_TRIED = 40
_CHOSEN_IN_ORDER = ("question", "key", "options", *NAMES)


def parse_map(assignments: Iterable[str]) -> dict[str, str]:
    """From texts such as `question=Frage`."""
    wanted = {}
    for assignment in assignments:
        for part in re.split(rf",\s?(?=(?:{'|'.join(NAMES | PAIR_NAMES)})=)", assignment):
            field, equals, column = part.partition("=")
            if not equals:
                raise ItemforgeError(f"--map {part!r} has no `=`. Write FIELD=COLUMN, such as --map question=Text.")
            name = field.strip().lower()
            known = next((f for f, names in NAMES.items() if name in names), None)
            known = name if name in NAMES or name in PAIR_NAMES else known
            if known is None:
                raise unknown_name("field", field, NAMES | PAIR_NAMES)
            wanted[known] = column.strip()
    return wanted


def texts_by_column(sample: Iterable[Fields]) -> dict[str, list[str]]:
    texts: dict[str, list[str]] = defaultdict(list)
    for fields in sample:
        for name, value in fields.items():
            texts[name].append("" if is_empty(value) else as_text(value))
    return texts


class Mapper:
    """Chooses by the columns' names, by what a sample of records holds, and first of all by what the user wants."""

    def __init__(self, sample: Sequence[Fields], wanted: Mapping[str, str]) -> None:
        self._wanted = wanted
        self._texts = texts_by_column(sample)
        self.used: dict[str, dict[str, None]] = {field: {} for field in NAMES}
        """The columns chosen so far, by field. The records of a JSON file need not all have the same."""
        self.columns_for = lru_cache(maxsize=1_024)(self._choose)

    def check(self, place: str) -> None:
        """Raise unless the columns that the user named, and a question, were found."""
        listed = ", ".join(excerpt(name, 40) for name in list(self._texts)[:40])
        for field, column in self._wanted.items():
            if column and not self.used[field]:
                raise ItemforgeError(f"{place} has no column {column!r} for --map {field}=. Its columns: {listed}.")
        if not self.used["question"]:
            raise ItemforgeError(
                f"{place}: no column looks like the question. Its columns: {listed}. "
                f"Name them, as in {self._example()}."
            )

    def _example(self) -> str:
        parts = [name for name in self._texts if seems_to_hold(name) == "context"]
        parts.sort(key=lambda name: bool(re.match("conclusion|hypothesis", name, re.IGNORECASE)))
        flags = [f"question={parts[-1] if parts else 'COLUMN'}", "key=COLUMN"]
        flags[1:1] = [f"context={','.join(parts[:-1])}"] if parts[1:] else []
        return " ".join(f"--map {shlex.quote(flag)}" for flag in flags)

    def _choose(self, names: tuple[str, ...]) -> Columns:
        chosen = {field: named_columns(text, names, field in _SEVERAL) for field, text in self._wanted.items()}
        free = [name for name in names if not any(name in columns for columns in chosen.values())]
        if names and all(map(str.isdigit, names)):
            guessed = {} if "question" in chosen else self._by_place(names)
            chosen = {field: cols for field, cols in guessed.items() if set(cols) <= set(free)} | chosen
        else:
            self._by_name(free, chosen)
        chosen = {field: columns for field, columns in chosen.items() if columns}
        for field, columns in chosen.items():
            self.used[field].update(dict.fromkeys(columns))
        return chosen

    def _by_name(self, free: list[str], chosen: Columns) -> None:
        def take(field: str, columns: list[str]) -> None:
            if columns and field not in chosen:
                chosen[field] = columns
                free[:] = [name for name in free if name not in columns]

        take("options", _option_series(free) or self._under_one_heading(free))
        take("options", [name for name in free if plain_name(name) == "answers" and self._share(name, _marks_key)])
        take("distractors", [name for name in free if is_distractor(name) or self._lists_wrong_answers(name)])
        take("context", [name for name in free if is_premise(name)])
        for field in _CHOSEN_IN_ORDER:
            take(field, self._best(field, free) if self._is_sought(field, free, chosen) else [])
        for field in ("question", "key", "lure", "context"):
            take(field, self._named_in_words(field, free))

    def _is_sought(self, field: str, free: Sequence[str], chosen: Columns) -> bool:
        if field == "set":  # without a role, it is more often "train" or "week 2"
            return bool(chosen.get("role"))
        # Beside aliases, wrong answers are replies to an open question.
        return field != "distractors" or not (chosen.get("options") or self._best("aliases", free))

    def _named_in_words(self, field: str, free: Sequence[str]) -> list[str]:
        """The column whose long name speaks of the field, if there is just one."""
        worded = [name for name in free if field_in_words(name) == field]
        worded = [name for name in worded if field in ("key", "lure") or self._share(name, _has_words) > 0.5]
        return worded if len(worded) == 1 else []

    def _under_one_heading(self, names: Sequence[str]) -> list[str]:
        """A column named Options and the nameless ones after it, as a merged cell leaves them."""
        for place, name in enumerate(names):
            if plain_name(name) in NAMES["options"] and self._share(name, _LIST_LIKE.search) < 0.5:
                nameless = list(takewhile(str.isdigit, names[place + 1 :]))
                if nameless and self._share(nameless[0], str.strip) > 0.5:
                    return [name, *nameless]
        return []

    def _best(self, field: str, free: Sequence[str]) -> list[str]:
        """The best-named column among those that are about as well filled as any."""
        ranks = NAMES[field]
        candidates = sorted((n for n in free if plain_name(n) in ranks), key=lambda n: ranks.index(plain_name(n)))
        filled = {name: self._share(name, str.strip if field != "question" else _has_words) for name in candidates}
        if field == "question":  # a column named Item or Question may only number the rows
            candidates = [name for name in candidates if self._share(name, str.isdigit) < 1 or name not in self._texts]
        fits = {"formula": self._holds_formulas, "language": self._holds_languages, "context": self._reads_as_context}
        if field in fits:
            candidates = list(filter(fits[field], candidates))
        if field == "key" and len(candidates) > 1:  # beside another key, these are options or marks
            filled.update({name: 0 for name in candidates if plain_name(name) in ("answers", "correctanswers")})
        return [name for name in candidates if filled[name] >= 0.9 * max(filled.values())][:1]

    def _lists_wrong_answers(self, name: str) -> bool:
        return name.endswith((".incorrect", ".wrong")) and self._share(name, lambda text: text[:1] == "[") > 0.5

    def _holds_languages(self, name: str) -> bool:
        """Whether most of its cells name one, which "Python" does not."""
        cells = [text for text in self._texts.get(name, ()) if text]
        return 2 * sum(bool(language_tag(text)) for text in cells) >= len(cells)

    def _holds_formulas(self, name: str) -> bool:
        """Chemistry, LaTeX and spreadsheets have formulas too."""
        from itemforge.formula import is_formula

        cells = [text for text in self._texts.get(name, ()) if text][:_FORMULAS_TRIED]
        return 2 * sum(map(is_formula, cells)) >= len(cells)

    def _reads_as_context(self, name: str) -> bool:
        if plain_name(name) == "text":  # it may be the whole prompt
            return self._share(name, _is_passage) > 0.5
        return plain_name(name) not in _LABEL_OR_TEXT or self._share(name, _is_prose) > 0.5

    def _share(self, name: str, test: Callable[[str], object]) -> float:
        texts = self._texts.get(name)
        return sum(bool(test(text)) for text in texts) / len(texts) if texts else 1

    def _by_place(self, names: Sequence[str]) -> Columns:
        """Without a header: perhaps an id, the question, and then options and key, or key and lure."""
        sentences = [name for name in names if self._share(name, _is_sentence) > 0.5]
        if not sentences and len(names) > 1:
            return {}
        place = names.index(sentences[0]) if sentences else 0
        after = [name for name in names[place + 1 :] if self._share(name, str.strip)]
        chosen = {"question": [names[place]]}
        if place and max(Counter(self._texts[names[0]]).values(), default=0) == 1:
            chosen["id"] = [names[0]]
        if len(after) > 2 and self._share(after[-1], _KEY_LIKE.fullmatch) > 0.5:
            return chosen | {"options": after[:-1], "key": after[-1:]}
        return chosen | ({"key": after[:1], "lure": after[1:]} if len(after) <= 2 else {})


def _has_words(text: str) -> bool:
    return " " in text or len(text) > 20


def _is_passage(text: str) -> bool:
    return _is_sentence(text) and text[-1] in '."”' and "?" not in text


def _is_prose(text: str) -> bool:
    return len(text.split(maxsplit=6)) > 6 or (_is_sentence(text) and text[-1] == ".")


def _marks_key(text: str) -> bool:
    return text.startswith("[{") and 'correct": ' in text.lower()


def _is_sentence(text: str) -> bool:
    return len(text.split(maxsplit=3)) > 2 or text.endswith("?")


def named_columns(text: str, names: Sequence[str], several: bool) -> list[str]:
    """The columns that the user means: by name in any case, or by number."""

    def find(part: str) -> str | None:
        alike = (name for name in names if column_key(name) == column_key(part) != "")
        by_number = names[int(part) - 1] if re.fullmatch(r"[1-9]\d{0,3}", part) and int(part) <= len(names) else None
        return part if part in names else next(alike, by_number)

    if several and "," in text and text not in names:
        found = [find(part.strip()) for part in text.split(",")]
        return [name for name in found if name] if all(found) else []
    return [name] if text and (name := find(text)) else []


def _option_series(names: Sequence[str]) -> list[str]:
    """The longest run of columns such as A, B, C or choice1, choice2."""
    series: dict[str, dict[str, str]] = defaultdict(dict)
    for name in names:
        if found := option_label(name):
            series[found[0]].setdefault(found[1], name)
    runs: list[list[str]] = [[]]
    for columns in series.values():
        for labels in ("abcdefghijklmnopqrstuvwxyz", map(str, range("0" not in columns, 100))):
            runs.append([columns[label] for label in takewhile(columns.__contains__, labels)])
    longest = max(runs, key=len)
    return longest if len(longest) > 1 else []
