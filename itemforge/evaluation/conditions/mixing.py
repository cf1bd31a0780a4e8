"""Noticing where a condition puts words of one language around a question in another."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from itemforge.bank.locales import base_language
from itemforge.evaluation.conditions.catalogue import Catalogue
from itemforge.evaluation.conditions.condition import Condition
from itemforge.evaluation.row import Row


class Mixing:
    """Sees each row of an export."""

    def __init__(self, conditions: Mapping[str, Condition]) -> None:
        self._conditions = conditions
        self._seen: set[tuple[str, str, bool, bool]] = set()

    def see(self, row: Row) -> None:
        self._seen.add((row.condition, row.language, bool(row.choices), bool(row.pull)))

    def notices(self) -> Iterator[str]:
        if all(base_language(language) == "en" for _, language, _, _ in self._seen):
            return
        shipped = Catalogue().shipped_texts()
        for name, condition in self._conditions.items():
            english: defaultdict[str, set[str]] = defaultdict(set)  # languages, by field
            own = set()
            for _, language, has_options, is_paired in (kind for kind in self._seen if kind[0] == name):
                for field, text in condition.wording(has_options=has_options, is_paired=is_paired).items():
                    if text not in shipped:
                        own.add(base_language(language))
                    elif base_language(language) != "en":
                        english[field].add(base_language(language))
            if english:
                yield (
                    f"{name} adds English to items in {', '.join(sorted(set().union(*english.values())))}. To avoid "
                    f"that, run `itemforge conditions {name} > mine.toml`, translate its {', '.join(sorted(english))}, "
                    "and pass --conditions-file mine.toml."
                )
            elif len(own) > 1:
                yield f"{name} adds the same words to items in {', '.join(sorted(own))}. Export each language apart."
