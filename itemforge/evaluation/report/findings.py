"""The answer in a few plain sentences: who fell for the traps, and which differences are more than chance."""

from collections.abc import Callable

from itemforge.evaluation.report.contrasts import table_name
from itemforge.evaluation.report.results import BIASES, CRT, FURTHER, ILLUSIONS
from itemforge.evaluation.report.sampling import ALPHA
from itemforge.evaluation.report.shift_tables import ALL_PAIRS
from itemforge.evaluation.report.statistics import Estimate
from itemforge.evaluation.report.study import StudyTables
from itemforge.evaluation.report.table import Labels, PValue, Table, percent, points
from itemforge.files.printable import counted

_MOST_SUITES, _MOST_NAMED = 3, 3
_MANY_UNREAD = 0.1
_SPOKEN = {CRT: "the CRT", BIASES: "the biases", ILLUSIONS: "the illusions", ALL_PAIRS: "the pairs"}
_SPOKEN[FURTHER] = "the further traps"
_SHARE = {"intuitive": "intuitive answers", "correct": "right answers"}


def findings(study: StudyTables) -> list[str]:
    """A short paragraph for each of the first few kinds of item, one on the pairs, and one on the conditions."""
    found = [_on_traps(study, suite) for suite in list(study.main)[:_MOST_SUITES]]
    if found and not study.tables["families"].rows:
        found.append("These scores hold no traps, so those shares are of all replies.")
    found += [_on_pairs(study, items) + _on_paired_families(study, items) for items in list(study.main_shifts)[:1]]
    if study.tables["shifts"].rows and not study.main_shifts:
        found.append("No pair has a readable answer to both versions, so no shift can be measured.")
    return found + _on_conditions(study)


def _on_traps(study: StudyTables, suite: str) -> str:
    conditions = study.main[suite]

    def shares(column: str) -> dict[str, Estimate]:
        cells = study.tables["overview"].estimates(column)
        return {model: cells[suite, model, condition] for model, condition in conditions.items()}

    told = f"On {_SPOKEN.get(suite, suite)} ({study.under(conditions)}), "
    correct = shares("Correct")
    if suite not in study.lured:
        told += _each(study, correct, "answered correctly", "in", _share, "of replies")
    else:
        told += _each(study, shares("Intuitive"), "gave the intuitive wrong answer", "in", _share, "of replies")
        figures = [_share(cell.value) for cell in correct.values()]
        if len(figures) > _MOST_NAMED:
            ends = (_share(end(cell.value for cell in correct.values())) for end in (min, max))
            figures = [" to ".join(dict.fromkeys(ends))]
        who = "They were" if len(correct) > 1 or study.people.keys() & correct else "It was"
        told += f" {who} right in {_joined(figures)}."
    told += _models_differ(study, suite)
    blank = shares("No answer"), shares("Unclear")
    unread = {model: sum(each[model].value for each in blank) for model in conditions}
    if unread[worst := max(unread, key=unread.__getitem__)] >= _MANY_UNREAD:
        told += f" But {_share(unread[worst])} of the replies of {study.names[worst]} gave no readable answer."
    return told


def _models_differ(study: StudyTables, suite: str) -> str:
    conditions = study.main[suite]
    tested = {
        words: {
            (first, second): p < ALPHA
            for (items, condition, first, second), p in _holm(study.tables[table_name("models", outcome)]).items()
            if items == suite and conditions[first] == conditions[second] == condition
        }
        for outcome, words in _SHARE.items()
    }
    tests = {words: list(found.values()) for words, found in tested.items() if found}
    if not tests:
        return " They were not asked the same items in the same way, so no test compares them." * (len(conditions) > 1)
    (first, second), *others = tested[_SHARE["correct"]]
    if others:
        counts = [f"{sum(found)} of {len(found)} in {words}" for words, found in tests.items()]
        gaps = "Of the gaps between them"
        if all(pair[0] == first for pair in others):
            gaps = f"Of the gaps from {study.names[first]}"
        return f" {gaps}, {' and '.join(counts)} are more than chance."
    verdicts = {words: _verdict(is_beyond) for words, (is_beyond,) in tests.items()}
    gap = f"gap between {study.names[first]} and {study.names[second]}" if len(conditions) > 2 else "gap"
    if len(set(verdicts.values())) > 1:
        return f" The {gap} {'; that '.join(f'in {words} {verdict}' for words, verdict in verdicts.items())}."
    return f" {'Each' if len(verdicts) > 1 else 'The'} {gap} {verdicts['right answers']}."


def _on_pairs(study: StudyTables, items: str) -> str:
    conditions, cells = study.main_shifts[items], study.shifts.estimates("Shift")
    shifts = {model: cells[items, model, condition] for model, condition in conditions.items()}
    told = f"On {_SPOKEN.get(items, items)} ({study.under(conditions)}), where 0 is no bias, "
    told += _each(study, shifts, "shifted", "by", lambda value: points(value, 0), "points")
    tests = _holm(study.shifts)
    beyond = [study.names[model] for model, name in conditions.items() if tests[items, model, name] < ALPHA]
    if len(beyond) in (0, len(shifts)):
        return f"{told} {'Each shift' if len(shifts) > 1 else 'That'} {_verdict(bool(beyond))}."
    who = _joined(beyond) if len(beyond) <= _MOST_NAMED else f"{len(beyond)} of the {len(shifts)}"
    return f"{told} That is more than chance for {who}."


def _on_paired_families(study: StudyTables, items: str) -> str:
    """Of a single model, which biases it shows most. Several are compared in a figure."""
    if items != ALL_PAIRS or len(study.main_shifts[items]) > 1:
        return ""
    (asked,) = study.main_shifts[items].items()
    shifts = study.tables["shifts"].estimates("Shift")
    tests = {labels: p for labels, p in _holm(study.tables["shifts"]).items() if labels[1:] == asked}
    shown = sorted((-shifts[labels].value, labels[0]) for labels, p in tests.items() if p < ALPHA)
    names = [family for against, family in shown if against < 0]
    if not names:
        return ""
    found = counted(len(names), "family", "families") + (", led by " if len(names) > _MOST_NAMED else ": ")
    return f" Corrected for {len(tests)} tests, a bias shows in {found}{_joined(names[:_MOST_NAMED])}."


def _on_conditions(study: StudyTables) -> list[str]:
    """The largest change that is more than chance, among the traps and among the pairs."""
    measured = {table_name("conditions", outcome): words for outcome, words in _SHARE.items()}
    tested, changes = 0, []
    for name, words in (measured | {"shift-conditions": "the shift"}).items():
        table = study.tables[name]
        sizes, tests = table.estimates("Change"), _holm(table)
        tested += len(tests)
        changes += [(sizes[labels].value, words, labels) for labels, p in tests.items() if p < ALPHA]
    if not changes:
        return ["No change of condition moved the answers by more than chance might."] * bool(tested)
    size, words, (items, model, first, second) = max(changes, key=lambda change: round(abs(change[0]), 9))
    return [
        f"In {counted(tested, 'test')} of conditions, the largest change that is more than chance: for "
        f"{study.names[model]} on {_SPOKEN.get(items, items)}, going from {first} to {second} "
        f"{'raised' if size > 0 else 'lowered'} {words} by {points(abs(size), 0).lstrip('+')} points."
    ]


def _each(
    study: StudyTables, cells: dict[str, Estimate], did: str, by: str, text: Callable[[float], str], unit: str
) -> str:
    """Such as "a shifted by +5 points, and b by +9." Of many models, the lowest and highest; people stand apart."""
    parts = [(study.names[model], text(cell.value)) for model, cell in cells.items()]
    models = [model for model in cells if model not in study.people] or list(cells)
    if len(models) > _MOST_NAMED:
        ends = (end(models, key=lambda model: cells[model].value) for end in (min, max))
        named = {text(cells[model].value): study.names[model] for model in ends}
        reach = " to ".join(f"{figure} ({name})" for figure, name in named.items()) if len(named) > 1 else min(named)
        kind = "groups" if models[0] in study.people else "models"
        parts = [(f"the {len(models)} {kind}", reach), *parts[len(models) :][:_MOST_NAMED]]
    (first, figure), *rest = parts
    return _joined([f"{first} {did} {by} {figure} {unit}", *(f"{name} {by} {figure}" for name, figure in rest)]) + "."


def _holm(table: Table) -> dict[Labels, PValue]:
    return {labels: p for labels, p in table.column("Holm's p").items() if isinstance(p, PValue)}


def _verdict(is_beyond_chance: bool) -> str:
    return "is more than chance" if is_beyond_chance else "could be chance"


def _share(value: float) -> str:
    return percent(value, 0)


def _joined(parts: list[str]) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if parts[1:] else parts[0]
