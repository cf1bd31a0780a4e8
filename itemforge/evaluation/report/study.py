"""The tables as the findings and the figures read them. Neither works out a number of its own, so all three agree."""

from collections import Counter
from collections.abc import Iterable

from itemforge.evaluation.report.results import reading_order
from itemforge.evaluation.report.statistics import Estimate
from itemforge.evaluation.report.table import Labels, Table


class StudyTables:
    """`lured` names the suites and families whose items have a lure."""

    def __init__(self, tables: dict[str, Table], models: Iterable[str], lured: set[str], baseline: str) -> None:
        self.tables, self.lured, self._baseline = tables, lured, baseline
        self.people = {name: count for (name,), count in tables["people"].column("People").items()}
        ordered = sorted(models, key=lambda name: (name in self.people, reading_order(name)))
        self.names = {name: f"{name} (n = {self.people[name]:,})" if name in self.people else name for name in ordered}
        """What each model is called, in the order of showing: groups of people come last, with their number."""
        self.main = self._main_conditions(tables["overview"].column("Replies"))
        """For each suite, each model's main condition."""
        self.shifts = tables["shift-overview"] if tables["shift-overview"].rows else tables["shifts"]
        """The shift over all pairs, or that of the one family."""
        self.main_shifts = self._main_conditions(self.shifts.estimates("Shift"))

    def estimates(self, table: str, column: str) -> dict[Labels, Estimate]:
        """Of a table whose second label is the model. They come with the models in the order of showing."""
        place = {name: n for n, name in enumerate(self.names)}
        return dict(sorted(self.tables[table].estimates(column).items(), key=lambda cell: place[cell[0][1]]))

    def under(self, conditions: dict[str, str]) -> str:
        """Such as "under direct", or "under direct, but students under bare", for the condition of each model."""
        usual, _ = Counter(conditions.values()).most_common(1)[0]
        others = ", ".join(f"{model} under {name}" for model, name in conditions.items() if name != usual)
        return f"under {usual}, but {others}" if others else f"under {usual}"

    def _main_conditions(self, rows: Iterable[Labels]) -> dict[str, dict[str, str]]:
        """The baseline; or else the condition that most models share, and of several such the plainest."""
        ran: dict[str, dict[str, list[str]]] = {}
        for items, model, condition in rows:
            ran.setdefault(items, {}).setdefault(model, []).append(condition)
        main = {}
        for items, of_model in ran.items():
            shared = Counter(name for names in of_model.values() for name in names)
            rank = {name: (name != self._baseline, -count, reading_order(name)) for name, count in shared.items()}
            main[items] = {
                model: min(of_model[model], key=rank.__getitem__) for model in self.names if model in of_model
            }
        return main
