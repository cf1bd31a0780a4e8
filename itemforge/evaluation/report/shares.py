"""How often replies are correct, intuitive or atypical."""

import re

from itemforge.evaluation.report import published
from itemforge.evaluation.report.results import (
    ABLATION,
    BIASES,
    NON_ANSWERS,
    Replies,
    answering,
    conditions_of,
    count_stories,
    grouped,
    rate,
    rates,
    split_by,
    suite_of,
    traps,
)
from itemforge.evaluation.report.statistics import Estimate
from itemforge.evaluation.report.table import Cell, OtherBasis, Table
from itemforge.evaluation.scoring.scored import Scored

_OUTCOMES = ("Correct", "Intuitive", "Atypical", "No answer", "Unclear")
_COLUMNS = ("Replies", "Stories", *_OUTCOMES)
_NO_SHOTS = {"few-shot": "qa", "few-shot-cot": "cot", "uniform-few-shot": "uniform-bare"}  # the same frame at K = 0


def overview(replies: Replies) -> Table:
    chosen = traps(replies)
    note = "Replies to traps." if chosen else "These scores hold no traps, so all replies are shown."
    note += " The five shares add up to 100%."
    rows = [(*key, *_shares(group)) for key, group in grouped(chosen or replies, "suite", "model", "condition")]
    return Table("overview", "Overview", note, ("Items", "Model", "Condition", *_COLUMNS), rows, 3)


def by_family(replies: Replies) -> Table:
    rows = [(*key, *_shares(group)) for key, group in grouped(traps(replies), "family", "model", "condition")]
    columns = ("Family", "Model", "Condition", *_COLUMNS)
    return Table("families", "Family by family", "Replies to traps.", columns, rows, 3)


def companions(replies: Replies) -> Table:
    others = [reply for reply in replies if reply.role != "trap"]
    rows = [(*key, *_shares(group)) for key, group in grouped(others, "family", "role", "model", "condition")]
    note = (
        "Controls, twins, bare arithmetic, knowledge probes and unanswerable questions. No share of traps counts them."
    )
    columns = ("Family", "Role", "Model", "Condition", *_COLUMNS)
    return Table("companions", "The traps' companions", note, columns, rows, 4)


def few_shot(replies: Replies) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for key, group in grouped(traps(replies), "suite", "model"):
        conditions = split_by(group, "condition")
        curves: dict[str, dict[int, list[Scored]]] = {}
        for name, found in conditions.items():
            counted = re.fullmatch(r"(?=.*shot)(.*?)-(\d{1,5})(-shuffled)?", name)
            if counted or found[0].shots:
                curve = counted[1] + (counted[3] or "") if counted else name
                curves.setdefault(curve, {})[found[0].shots or int(counted[2] if counted else 0)] = found
        for curve, points in curves.items():
            if _NO_SHOTS.get(curve) in conditions:
                points.setdefault(0, conditions[_NO_SHOTS[curve]])
            for shots, found in sorted(points.items()):
                rows.append((*key, curve, shots, len(found), *rates(found, "correct", "intuitive")))
    note = "Replies to traps by the number of solved examples before the question."
    columns = ("Items", "Model", "Condition", "Examples", "Replies", "Correct", "Intuitive")
    return Table("few-shot", "Few-shot curve", note, columns, rows, 3)


def biases(replies: Replies) -> Table:
    chosen = [reply for reply in traps(replies) if suite_of(reply.family) == BIASES]
    chosen = [reply for reply in chosen if not (reply.shots or ABLATION.fullmatch(reply.condition))] or chosen
    conditions = conditions_of(chosen)
    beside = [name for name in published.BIAS_CONDITIONS if name in conditions]
    rows: list[tuple[Cell, ...]] = []
    for model, of_model in split_by(chosen, "model").items():
        families = split_by(of_model, "family").items()
        for family, group in [*families, ("All", of_model)]:
            correct = {name: rate(found, "correct") for (name,), found in grouped(group, "condition")}
            theirs = [published.gpt_4(family, name) for name in beside]
            if family == "All" and len(families) < published.BIAS_COUNT:
                theirs = [None] * len(beside)  # their mean is over all the biases
            rows.append((model, family, *map(correct.get, conditions), *theirs))
    note = "The share of traps answered correctly, by condition." + (f" {published.MARK_NOTE}" if beside else "")
    columns = ("Model", "Bias", *conditions, *(f"GPT-4 {name} {published.MARK}" for name in beside))
    return Table("biases", "Bias by bias", note, columns, rows, 2)


def non_answers(replies: Replies) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for key, group in grouped(traps(replies) or replies, "model", "condition"):
        answered = answering(group)
        if len(answered) < len(group):
            shares = rates(group, *NON_ANSWERS, "correct")
            if len({suite_of(reply.family) for reply in group}) > 1:
                shares = [OtherBasis(*each) for each in shares]
            rows.append((*key, len(group), *shares, rate(answered, "correct") if answered else None))
    note = (
        "Refusals and replies that could not be read count against a model in every other table. Where they are "
        "common, a condition may differ in how readable its replies are rather than in how right."
    )
    columns = ("Model", "Condition", "Replies", "No answer", "Unclear", "Correct", "Correct among answers")
    basis = "Over all the kinds of item together, which the overview keeps apart."
    return Table("non-answers", "Non-answers", note, columns, rows, 2, basis)


def _shares(replies: Replies) -> tuple[int | Estimate, ...]:
    shares = rates(replies, "correct", "intuitive", "atypical", *NON_ANSWERS)
    return len(replies), count_stories(replies), *shares
