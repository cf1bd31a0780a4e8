"""The answer in a few plain sentences: who fell for the traps, and which differences are more than chance."""

from collections.abc import Callable

from itemforge.evaluation.report.contrasts import table_name
from itemforge.evaluation.report.results import BIASES, CRT, ILLUSIONS, NON_ANSWERS
from itemforge.evaluation.report.sampling import ALPHA
from itemforge.evaluation.report.shift_tables import ALL_PAIRS
from itemforge.evaluation.report.statistics import Estimate
from itemforge.evaluation.report.study import Study
from itemforge.evaluation.report.table import Labels, PValue, Table, percent, points, value_text
from itemforge.files.printable import counted

_MOST_SUITES, _MOST_NAMED = 4, 3
_MANY_UNREAD = 0.1
_SPOKEN = {CRT: "the CRT", BIASES: "the biases", ILLUSIONS: "the illusions", ALL_PAIRS: "the pairs"}
_SHARE = {"intuitive": "tempting answers", "correct": "right answers"}


def findings(study: Study) -> list[str]:
    """A short paragraph for each kind of item, and one on the conditions."""
    found = [_on_traps(study, suite) for suite in list(study.main)[:_MOST_SUITES]]
    if more := len(study.main) - len(found):
        found.append(f"The overview has {counted(more, 'more kind')} of item.")
    found += [_on_pairs(study, items) for items in list(study.main_shifts)[:1]]
    if study.tables["shifts"].rows and not study.main_shifts:
        found.append("No pair has a readable answer to both versions, so no shift can be measured.")
    return found + _on_conditions(study)


def _on_traps(study: Study, suite: str) -> str:
    conditions = study.main[suite]

    def shares(column: str) -> dict[str, Estimate]:
        cells = study.tables["overview"].estimates(column)
        return {model: cells[suite, model, condition] for model, condition in conditions.items()}

    told = f"On {_SPOKEN.get(suite, suite)} ({study.under(conditions)}), "
    if suite in study.lured:
        told += f"the tempting wrong answer made up {_listed(study, shares('Intuitive'), _share, 'of replies')}. "
        told += f"Right answers made up {_listed(study, shares('Correct'), _share)}."
    else:
        told += f"right answers made up {_listed(study, shares('Correct'), _share, 'of replies')}."
    blank = [shares(name.replace("-", " ").capitalize()) for name in NON_ANSWERS]
    unread = {model: Estimate(sum(each[model].value for each in blank)) for model in conditions}
    if many := {model: each for model, each in unread.items() if each.value >= _MANY_UNREAD}:
        told += f" No answer could be read in {_listed(study, many, _share)}."
    return told + _models_differ(study, suite)


def _models_differ(study: Study, suite: str) -> str:
    conditions = study.main[suite]
    tests = {
        outcome: [
            p
            for (items, condition, *models), p in _holm(study.tables[table_name("models", outcome)]).items()
            if items == suite and all(conditions[model] == condition for model in models)
        ]
        for outcome in _SHARE
    }
    tests = {outcome: found for outcome, found in tests.items() if found}
    if not tests:
        return " They were not asked the same items in the same way, so no test compares them." * (len(conditions) > 1)
    if len(conditions) == 2:
        verdicts = [f"in {_SHARE[outcome]} {_verdict(p)}" for outcome, (p,) in tests.items()]
        return f" The difference {', and that '.join(verdicts)}."
    counts = [f"{sum(p < ALPHA for p in found)} of {len(found)} for {_SHARE[name]}" for name, found in tests.items()]
    return f" Of the comparisons between them, {' and '.join(counts)} show more than chance."


def _on_pairs(study: Study, items: str) -> str:
    conditions, cells = study.main_shifts[items], study.shifts.estimates("Shift")
    shifts = {model: cells[items, model, condition] for model, condition in conditions.items()}
    told = (
        f"On {_SPOKEN.get(items, items)} ({study.under(conditions)}), where 0 is no bias, answers shifted with the "
        f"bias by {_listed(study, shifts, lambda value: points(value, 0), 'points')}."
    )
    tests = {model: _holm(study.shifts)[items, model, condition] for model, condition in conditions.items()}
    if len(tests) == 1:
        return f"{told} That {_verdict(*tests.values())}."
    beyond = [study.names[model] for model, p in tests.items() if p < ALPHA]
    if len(beyond) in (0, len(tests)):
        return f"{told} {'Each' if beyond else 'None'} of these is more than chance."
    who = _joined(beyond) if len(beyond) <= _MOST_NAMED else f"{len(beyond)} of the {len(tests)}"
    return f"{told} That is more than chance for {who}."


def _on_conditions(study: Study) -> list[str]:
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
        f"The condition made a difference in {len(changes):,} of {counted(tested, 'test')}. The largest: for "
        f"{study.names[model]} on {_SPOKEN.get(items, items)}, going from {first} to {second} "
        f"{'raised' if size > 0 else 'lowered'} {words} by {points(abs(size), 0).lstrip('+')} points."
    ]


def _listed(study: Study, cells: dict[str, Estimate], text: Callable[[float], str], unit: str = "") -> str:
    """Each model's figure, or of many the lowest and the highest. People are always named."""
    models = [model for model in cells if model not in study.people] or list(cells)
    people = [model for model in cells if model not in models][:_MOST_NAMED]
    is_range = len(models) > _MOST_NAMED
    if is_range:
        ranked = sorted(models, key=lambda model: cells[model].value)
        if text(cells[ranked[0]].value) == text(cells[ranked[-1]].value):
            alike = f"{text(cells[ranked[0]].value)} {unit}".strip() + f" for each of {len(models)}"
            return _joined([alike, *(f"{text(cells[model].value)} for {study.names[model]}" for model in people)])
        models = [ranked[0], ranked[-1]]
    parts = [
        f"{text(cells[model].value)}{f' {unit}' if unit and not place else ''} for {study.names[model]}"
        for place, model in enumerate(models + people)
    ]
    if is_range:
        return f"between {parts[0]} and {parts[1]}" + (f", against {_joined(parts[2:])}" if people else "")
    return _joined(parts)


def _holm(table: Table) -> dict[Labels, PValue]:
    return {labels: p for labels, p in table.column("Holm's p").items() if isinstance(p, PValue)}


def _verdict(p: PValue) -> str:
    shown = value_text(p).replace("<", "< ") if p < 0.001 else f"= {value_text(p)}"
    return f"{'is more than' if p < ALPHA else 'could be'} chance (Holm's p {shown})"


def _share(value: float) -> str:
    return percent(value, 0)


def _joined(parts: list[str]) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if parts[1:] else parts[0]
