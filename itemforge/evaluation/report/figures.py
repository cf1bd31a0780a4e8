"""Which figures a report has, and which cells of its tables each shows. `drawing` draws them."""

import re
from collections.abc import Callable, Iterable, Iterator
from math import ceil, floor
from operator import itemgetter
from typing import Literal, NamedTuple

from itemforge.evaluation.report.results import ABLATION, BIASES, CRT, ILLUSIONS, gathered, reading_order, suite_of
from itemforge.evaluation.report.shift_tables import SHIFT_MEANING
from itemforge.evaluation.report.statistics import Estimate
from itemforge.evaluation.report.study import StudyTables
from itemforge.evaluation.report.table import Labels

Kind = Literal["bars", "dots", "curves", "grid"]
OUTCOMES = ("Correct", "Intuitive", "Atypical")

_MOST_PANELS = 16
_MOST_ROWS = {"bars": 16, "dots": 36, "curves": 1000, "grid": 48}
_MOST_SERIES = {"bars": 3, "dots": 4, "curves": 8, "grid": 10}
_REPLIES, _SHIFT = "% of replies", "Shift with the bias (points)"
_FIRST_PAPERS_FAMILIES = ("crt1", "crt2", "crt3", "illusion")
_OPTIONS_OR_REASONING = re.compile(r"choice(-all-orders)?|step-by-step|check-assumptions|cot|rot")
_INTERVALS = "Lines are 95% intervals."
_FIRST_PAPER, _SECOND_PAPER = "“Machine intuition”", "“Rationality of Thought”"


class Point(NamedTuple):
    row: str
    series: str
    estimate: Estimate
    source: Labels = ()  # the family, model and condition of its replies


class Panel(NamedTuple):
    """One plot, as wide as a journal's column. Rows run down its side, but those of curves along its foot."""

    kind: Kind
    title: str
    axis: str
    points: list[Point]
    rows: list[str]
    series: list[str]  # with any that only its neighbours have, so that each keeps its colour
    limits: tuple[int, int] = (0, 100)


class Figure(NamedTuple):
    title: str
    caption: str
    panels: list[Panel]
    table: str  # the one that holds its numbers


def _outcomes(study: StudyTables) -> Figure:
    panels = [
        _bars(study, "overview", items, conditions, f"{items}, {study.under(conditions)}")
        for items, conditions in study.main.items()
    ]
    caption = (
        f"An intuitive reply gives the tempting wrong answer, and an atypical one any other wrong answer. {_INTERVALS}"
    )
    return Figure("How the traps were answered", caption, panels, "overview")


def _overall_shift(study: StudyTables) -> Figure:
    cells = study.estimates(study.shifts.name, "Shift")
    found = [(items, Point(study.names[model], name, cell)) for (items, model, name), cell in cells.items()]
    if len(found) == 1 and study.tables["shift-overview"].rows:
        found = []  # a lone dot adds nothing to the findings, so the families come first
    caption = f"{SHIFT_MEANING} {_INTERVALS}"
    return Figure("How far answers shifted with the bias", caption, _panels("dots", _SHIFT, found), study.shifts.name)


def _bias_by_model(study: StudyTables) -> Figure:
    proxies = {str(row[0]) for row in study.tables["proxies"].rows}
    lures = [
        Point(family + " *" * (family in proxies), study.names[model], cell, (family, model, name))
        for (family, model, name), cell in study.estimates("families", "Intuitive").items()
        if family in study.lured and study.main[suite_of(family)][model] == name
    ]
    of_pairs = next(iter(study.main_shifts.values()), {})
    shifts = [
        Point(family, study.names[model], cell, (family, model, name))
        for (family, model, name), cell in study.estimates("shifts", "Shift").items()
        if of_pairs.get(model) == name
    ]
    lures.sort(key=lambda point: (reading_order(suite_of(point.source[0])), reading_order(point.row)))
    shifts.sort(key=lambda point: reading_order(point.row))
    biases = [point for point in lures if suite_of(point.source[0]) == BIASES]
    titled = {
        "Biases: % of replies that are intuitive": biases,
        "Pairs: shift with the bias, in points": shifts,
        f"{'Other traps' if biases else 'Traps'}: % of replies that are intuitive": [
            point for point in lures if suite_of(point.source[0]) != BIASES
        ],
    }
    panels = [
        panel
        for title, points in titled.items()
        for panel in _panels("grid", "", [(title, point) for point in points], study.names.values())
    ]
    asked = {items: study.under(each) for items, each in (study.main | {"Pairs": of_pairs}).items() if each}
    alike = set(asked.values())
    conditions = (
        "; ".join(f"{items} {each}" for items, each in asked.items()) if len(alike) != 1 else f"All {min(alike)}"
    )
    caption = f"The stronger the orange, the more bias{'; blue is a shift against it' * bool(shifts)}. {conditions}. "
    caption += "A cell rests on few stories: the tables give its interval."
    caption += " * Only a proxy for its bias, which the paired family measures." * bool(proxies)
    return Figure("Bias by model", caption, panels, "families" if lures else "shifts")


def _shifts(study: StudyTables) -> Figure:
    cells = study.estimates("shifts", "Shift") if study.tables["shift-overview"].rows else {}
    found = [(study.names[model], Point(family, name, cell)) for (family, model, name), cell in cells.items()]
    caption = f"{SHIFT_MEANING} {_INTERVALS}"
    return Figure("The shift, family by family", caption, _panels("dots", _SHIFT, found), "shifts")


def _conditions(study: StudyTables) -> Figure:
    found = [
        (f"{items}: {outcome.lower()}", Point(study.names[model], name, cell))
        for items in study.main
        for outcome in ("Intuitive", "Correct")[items not in study.lured :]
        for (suite, model, name), cell in study.estimates("overview", outcome).items()
        if suite == items and _is_zero_shot(name)
    ]
    varied = [panel for panel in _panels("dots", _REPLIES, found) if len(panel.points) > len(panel.rows)]
    return Figure("What the condition changes", f"Replies to traps. {_INTERVALS}", varied, "overview")


def _harder(study: StudyTables) -> Figure:
    roles = ("Trap", "Control", "Unanswerable")
    found = [
        (f"{family}: {study.names[model]}, {name}", Point(setting, role, cell))
        for role in roles
        for (family, model, name, setting), cell in study.estimates("harder", role).items()
        if study.main.get(suite_of(family), {}).get(model) == name
    ]
    caption = (
        f"Traps beside their matched controls. An unanswerable question is right where it is called so. {_INTERVALS}"
    )
    return Figure("Harder items, by setting", caption, _panels("dots", "% correct", found, roles), "harder")


def _crt_and_illusions(study: StudyTables) -> Figure:
    rows = study.tables["families"].column("Replies")
    panels = []
    for family in dict.fromkeys(labels[0] for labels in rows if labels[0] in _FIRST_PAPERS_FAMILIES):
        main = study.main[suite_of(family)]
        if conditions := {model: name for model, name in main.items() if (family, model, name) in rows}:
            panels.append(_bars(study, "families", family, conditions, f"{family}, {study.under(conditions)}"))
    caption = f"After Figure 1 of {_FIRST_PAPER}. {_INTERVALS}"
    return Figure("The CRT's types and the illusions", caption, panels, "families")


def _choices_and_reasoning(study: StudyTables) -> Figure:
    asked: dict[Labels, dict[str, str]] = {}
    for items, model, name in study.estimates("overview", "Correct"):
        if items in (CRT, ILLUSIONS) and _OPTIONS_OR_REASONING.fullmatch(name):
            asked.setdefault((name, items), {})[model] = name
    ordered = sorted(asked, key=lambda labels: ("choice" not in labels[0], *map(reading_order, labels)))
    panels = [_bars(study, "overview", items, asked[name, items], f"{items}, under {name}") for name, items in ordered]
    caption = f"After Figure 2, A and B, of {_FIRST_PAPER}. {_INTERVALS}"
    return Figure("With options, and when told to reason", caption, panels, "overview")


def _few_shot(study: StudyTables) -> Figure:
    table = study.tables["few-shot"]._replace(labels=4)  # with the number of examples
    found = [
        (f"{items}, {name}: {outcome.lower()}", Point(shots, study.names[model], cell))
        for outcome in ("Correct", "Intuitive")
        for (items, model, name, shots), cell in table.estimates(outcome).items()
    ]
    found.sort(key=lambda each: (each[0], int(each[1].row)))
    panels = [panel for panel in _panels("curves", _REPLIES, found, study.names.values()) if len(panel.rows) > 1]
    return Figure("Few-shot curve", f"After Figure 2C of {_FIRST_PAPER}. {_INTERVALS}", panels, "few-shot")


def _accuracy_by_bias(study: StudyTables) -> Figure:
    main = study.main.get(BIASES, {})
    found = [
        (f"Biases, {study.under(main)}", Point(family, study.names[model], cell))
        for (family, model, name), cell in study.estimates("families", "Correct").items()
        if suite_of(family) == BIASES and main[model] == name
    ]
    panels = _panels("dots", "% correct", found, [study.names[model] for model in main])
    return Figure("Accuracy by bias", f"After Figure 2 of {_SECOND_PAPER}. {_INTERVALS}", panels, "families")


def _remedies_by_bias(study: StudyTables) -> Figure:
    found = [
        (study.names[model], Point(family, name, cell))
        for (family, model, name), cell in study.estimates("families", "Correct").items()
        if suite_of(family) == BIASES and _is_zero_shot(name) and not name.endswith("-shuffled")
    ]
    panels = [panel for panel in _panels("dots", "% correct", found) if len(panel.points) > len(panel.rows)]
    caption = f"After Figure 3 of {_SECOND_PAPER}. {_INTERVALS}"
    return Figure("Accuracy by bias and condition", caption, panels, "biases")


_FIGURES: dict[str, Callable[[StudyTables], Figure]] = {
    "outcomes": _outcomes,
    "overall-shift": _overall_shift,
    "shifts": _shifts,
    "bias-by-model": _bias_by_model,
    "conditions": _conditions,
    "harder": _harder,
    "crt-and-illusions": _crt_and_illusions,
    "choices-and-reasoning": _choices_and_reasoning,
    "few-shot": _few_shot,
    "accuracy-by-bias": _accuracy_by_bias,
    "remedies-by-bias": _remedies_by_bias,
}


def figures(study: StudyTables) -> dict[str, Figure]:
    """Those that the tables can fill, the main one first."""
    found = {}
    for name, make in _FIGURES.items():
        figure = make(study)
        panels = [part for panel in figure.panels for part in _split(panel)]
        if left_out := panels[_MOST_PANELS:]:
            figure = figure._replace(caption=f"{figure.caption} {len(left_out):,} more panels are not drawn.")
        if panels:
            found[name] = figure._replace(panels=panels[:_MOST_PANELS])
    return found


def is_figure_file(name: str) -> bool:
    """Whether a report may have written a file of this name."""
    return bool(re.fullmatch(rf"({'|'.join(_FIGURES)})(-([2-9]|1[0-6]))?\.(svg|pdf)", name))


def _bars(study: StudyTables, table: str, items: str, conditions: dict[str, str], title: str) -> Panel:
    cells = {outcome: study.tables[table].estimates(outcome) for outcome in OUTCOMES}
    points = [
        Point(study.names[model], outcome, cells[outcome][items, model, condition])
        for model, condition in conditions.items()
        for outcome in OUTCOMES
        if outcome != "Intuitive" or items in study.lured
    ]
    return _panels("bars", _REPLIES, [(title, point) for point in points], OUTCOMES)[0]


def _panels(kind: Kind, axis: str, titled: list[tuple[str, Point]], series: Iterable[str] = ()) -> list[Panel]:
    """A panel for each title. All have one scale, and the `series` in one order: by default, reading order."""
    present = {point.series for _, point in titled}
    order = [name for name in series if name in present] or sorted(present, key=reading_order)
    limits = (0, 100)
    if ends := [end for _, point in titled if point.estimate.signed for end in point.estimate[:3] if end is not None]:
        limits = 20 * floor(5 * min(*ends, -0.01)), 20 * ceil(5 * max(*ends, 0.01))
    by_title = {title: [point for _, point in own] for title, own in gathered(titled, itemgetter(0)).items()}
    return [
        Panel(kind, title, axis, points, list(dict.fromkeys(point.row for point in points)), order, limits)
        for title, points in by_title.items()
    ]


def _split(panel: Panel) -> Iterator[Panel]:
    """`panel` in parts that are few enough in rows and in series to be read."""
    for series in _even_parts(panel.series, _MOST_SERIES[panel.kind]):
        of_series = [point for point in panel.points if point.series in series]
        present = {point.row for point in of_series}
        for rows in _even_parts([row for row in panel.rows if row in present], _MOST_ROWS[panel.kind]):
            yield panel._replace(points=[point for point in of_series if point.row in rows], rows=rows, series=series)


def _even_parts(names: list[str], most: int) -> list[list[str]]:
    size = ceil(len(names) / ceil(len(names) / most)) if names else 1
    return [names[start : start + size] for start in range(0, len(names), size)]


def _is_zero_shot(condition: str) -> bool:
    """Neither a point of a few-shot curve nor an ablation, which have tables of their own."""
    return not (re.search(r"-\d", condition.partition("shot")[2]) or ABLATION.fullmatch(condition))
