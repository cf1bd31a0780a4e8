"""Paired comparisons: of conditions or models on the same items, and of the members of a set."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from math import isclose
from statistics import fmean, median

from itemforge.bank.numbers import parse_exact
from itemforge.english.sameness import says_unanswerable
from itemforge.evaluation.report import published
from itemforge.evaluation.report.pairs import Pairs
from itemforge.evaluation.report.results import (
    ABLATION,
    BIASES,
    Replies,
    grouped,
    has_lure,
    in_role,
    observed,
    option_text,
    paired,
    rate,
    rates,
    split_by,
    traps,
)
from itemforge.evaluation.report.statistics import Estimate, holm, share
from itemforge.evaluation.report.table import Cell, OtherBasis, PValue, Table
from itemforge.evaluation.scoring.scored import Scored

ORDINARY = "ordinary"

_ALL_PAIRS_UP_TO = 4  # conditions or models; more would give a table that nobody reads, and no power after correction
P_MEANING = "p counts stories and people as samples; Holm's p allows for the whole table."
_TESTED = f"Differences are in points. {P_MEANING}"
_MATCHED = "Only on what both sides answered, with each item counted once, so not the share of all their replies."


def between_conditions(replies: Replies, outcome: str, baseline: str = "") -> Table:
    """The share of `outcome`, "correct" or "intuitive", from one condition to another."""
    rows = _changes(replies, outcome, "model", "condition", lambda names: compared_conditions(names, baseline))
    note = f"The share {outcome} on the traps that were asked under both conditions. {_TESTED}"
    columns = ("Items", "Model", "From", "To", "Pairs", "Before", "After", "Change", "p", "Holm's p")
    title = f"Condition against condition: {outcome}"
    return Table(table_name("conditions", outcome), title, note, columns, rows, 4, _MATCHED)


def between_models(replies: Replies, outcome: str) -> Table:
    """The share of `outcome`, "correct" or "intuitive", from one model to another."""
    rows = _changes(replies, outcome, "condition", "model", compared_models)
    note = f"The share {outcome} on the traps that both answered under one condition. {_TESTED}"
    columns = ("Items", "Condition", "From", "To", "Pairs", "First", "Second", "Change", "p", "Holm's p")
    return Table(table_name("models", outcome), f"Model against model: {outcome}", note, columns, rows, 4, _MATCHED)


def table_name(compared: str, outcome: str) -> str:
    return compared if outcome == "correct" else f"{compared}-{outcome}"


def _changes(
    replies: Replies,
    outcome: str,
    within: str,
    between: str,
    compared: Callable[[list[str]], Iterable[tuple[str, str]]],
) -> list[tuple[Cell, ...]]:
    rows: list[tuple[Cell, ...]] = []
    for key, group in grouped(traps(replies), "suite", within):
        if outcome == "intuitive" and not has_lure(group):
            continue
        sides = split_by(group, between)
        whole = {name: rate(found, outcome) for name, found in sides.items()}
        for first, second in compared(list(sides)):
            if pairs := paired(sides[first], sides[second], "item_id", lambda reply: reply.outcome == outcome):
                shares = _matched_shares(pairs, whole[first], whole[second])
                rows.append((*key, first, second, len(pairs), *shares, *_tested(pairs)))
    return with_holm(rows)


def _matched_shares(pairs: Pairs, *whole: Estimate) -> list[Estimate]:
    """Each side's share as the main tables give it, or else marked as resting on other replies."""
    return [
        own if isclose(own.value, matched.value, abs_tol=1e-9) else OtherBasis(*matched)
        for own, matched in zip(whole, pairs.shares(), strict=True)
    ]


def ablations(replies: Replies) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for key, group in grouped(traps(replies), "suite", "model"):
        conditions = split_by(group, "condition")
        whole = {name: match[1] for name in conditions if (match := ABLATION.fullmatch(name))}
        for name, found in conditions.items():
            if name in whole or name in whole.values():
                pairs = paired(conditions.get(whole.get(name, ""), []), found, "item_id")
                change = _tested(pairs) if pairs else (None, None)
                theirs = published.ablation(name) if key[0] == BIASES else None
                rows.append((*key, name, len(found), rate(found, "correct"), *change, theirs))
    note = f"The share correct with one step of the prompt left out, and its change from the whole prompt. {_TESTED}"
    tested = ("Change", "p", "Holm's p")
    columns = ("Items", "Model", "Condition", "Replies", "Correct", *tested, f"GPT-4 {published.MARK}")
    return Table("ablations", "Ablations", f"{note} {published.MARK_NOTE}", columns, with_holm(rows, after_p=1), 3)


def against_controls(replies: Replies) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for key, group in grouped(replies, "suite", "model", "condition"):
        if controls := in_role(group, "control"):
            tempted = [reply for reply in controls if reply.memorised]
            memorised = share(observed(tempted, lambda reply: reply.as_memorised)) if tempted else None
            rows.append((*key, *_trap_and_control(group), memorised))
    note = (
        "A control is the same story without the trap. The gap is what the trap costs. A memorised reply is the "
        f"famous puzzle's answer given to a control, where it is wrong. {_TESTED}"
    )
    columns = ("Items", "Model", "Condition", "Sets", "Trap", "Control", "Gap", "p", "Holm's p", "Memorised")
    return Table("controls", "Trap against control", note, columns, with_holm(rows, after_p=1), 3, _MATCHED)


def by_setting(replies: Replies) -> Table:
    """The families that have harder items, setting by setting, with their ordinary items first."""
    rows: list[tuple[Cell, ...]] = []
    families = {reply.family for reply in replies if reply.harder}
    chosen = [reply for reply in replies if reply.family in families]
    for (*key, setting), group in grouped(chosen, "family", "model", "condition", "harder"):
        lured, missing, answerable = traps(group), in_role(group, "unanswerable"), in_role(group, "trap", "control")
        intuitive = rate(lured, "intuitive") if lured else None
        unanswerable = rates(missing, "correct", "intuitive") if missing else (None, None)
        declined = share(observed(answerable, _declines)) if answerable else None
        rows.append((*key, setting or ORDINARY, *_trap_and_control(group), intuitive, *unanswerable, declined))
    note = (
        "Trap and Control are the shares correct, under one setting. Unanswerable is how often a question that lacks "
        "a needed fact was said to have no answer, and Answered anyway how often it got the famous puzzle's number. "
        f"Wrongly declined is how often a trap or control was said to have no answer. {_TESTED}"
    )
    columns = ("Family", "Model", "Condition", "Setting", "Sets", "Trap", "Control", "Gap", "p", "Holm's p")
    columns_after = ("Intuitive", "Unanswerable", "Answered anyway", "Wrongly declined")
    rows = with_holm(rows, after_p=len(columns_after))
    return Table("harder", "Harder items, by setting", note, columns + columns_after, rows, 4, _MATCHED)


def _trap_and_control(replies: Replies) -> tuple[Cell, ...]:
    """The number of sets with both, the share correct on each, the gap and its p."""
    sides = traps(replies), in_role(replies, "control")
    if pairs := paired(*sides, "set"):
        return len(pairs), *_matched_shares(pairs, *(rate(side, "correct") for side in sides)), *_tested(pairs)
    return 0, *(rate(side, "correct") if side else None for side in sides), None, None


def _declines(reply: Scored) -> float:
    return reply.outcome == "atypical" and says_unanswerable(option_text(reply, reply.extracted))


def twins(replies: Replies) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for key, first, second in _twinned(replies):
        lures = {reply.set: option_text(reply, reply.intuitive) for reply in first if reply.choices and reply.intuitive}
        first = [reply for reply in first if reply.set in lures]

        def lured(reply: Scored, lures: dict[str, str] = lures) -> float:
            return option_text(reply, reply.extracted) == lures.get(reply.set)

        def keyed(reply: Scored, lures: dict[str, str] = lures) -> float:
            return option_text(reply, reply.target) == lures.get(reply.set)

        if pairs := paired(second, first, "set", lured):
            due = fmean(trap - twin for twin, trap in paired(second, first, "set", keyed).means)
            both = paired(second, first, "set").both()
            rows.append((*key, len(pairs), both, Estimate(due, signed=True), *_tested(pairs)))
    note = (
        "A trap and its twin differ in one thing, such as a gain or a loss frame. The shift is how much more often the "
        f"trap's lure is chosen on the trap than on the twin; beside it is the shift of a faultless solver. {_TESTED}"
    )
    columns = ("Family", "Model", "Condition", "Sets", "Both correct", "Faultless", "Shift", "p", "Holm's p")
    return Table("twins", "Shift between twins", note, columns, with_holm(rows), 3)


def anchoring(replies: Replies) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for key, first, second in _twinned(replies):
        first, second = (
            [r for r in side if not r.choices and _number(r.extracted) is not None] for side in (first, second)
        )
        anchors = [{r.set: _number(r.anchor) or _number(r.intuitive) or 0 for r in side} for side in (first, second)]
        gaps = {name: gap for name, anchor in anchors[0].items() if (gap := anchors[1].get(name, anchor) - anchor)}
        first, second = ([reply for reply in side if reply.set in gaps] for side in (first, second))

        def in_gaps(reply: Scored, gaps: dict[str, float] = gaps) -> float:
            return (_number(reply.extracted) or 0) / gaps[reply.set]

        if pairs := paired(first, second, "set", in_gaps):
            index = median(b - a for a, b in pairs.means.tolist()) + 0.0 if all(r.anchor for r in first) else None
            pull, p = pairs.shift()
            rows.append((*key, len(pairs), paired(first, second, "set").both(), index, pull, PValue(p)))
    note = (
        "Few estimates equal the lure, so their values are compared. The index is the median of the difference "
        "between a set's two estimates over the difference between its anchors: 0 is no pull, 1 is copying the anchor. "
        "The net pull is the share of pairs of replies that moved with the anchor, less the share against it."
    )
    columns = ("Family", "Model", "Condition", "Sets", "Both correct", "Index", "Net pull", "p", "Holm's p")
    return Table("anchoring", "Shift between anchored estimates", note, columns, with_holm(rows), 3)


def compared_models(names: list[str]) -> Iterator[tuple[str, str]]:
    return combinations(names, 2) if len(names) <= _ALL_PAIRS_UP_TO else ((names[0], name) for name in names[1:])


def compared_conditions(conditions: list[str], baseline: str) -> Iterator[tuple[str, str]]:
    """`conditions` come in reading order, so the first is the plainest."""
    if baseline:
        yield from ((baseline, name) for name in conditions if name != baseline and baseline in conditions)
        return
    names = [name for name in conditions if not ((match := ABLATION.fullmatch(name)) and match[1] in conditions)]
    if len(names) <= _ALL_PAIRS_UP_TO:
        yield from combinations(names, 2)
        return
    for name in names[1:]:
        unshuffled = name.removesuffix("-shuffled")
        yield unshuffled if unshuffled != name and unshuffled in names else names[0], name


def _twinned(replies: Replies) -> Iterator[tuple[tuple[str, ...], Replies, Replies]]:
    families = {reply.family for reply in replies if reply.role == "twin"}
    for key, group in grouped([reply for reply in replies if reply.family in families], "family", "model", "condition"):
        yield key, traps(group), in_role(group, "twin")


def _tested(pairs: Pairs) -> tuple[Estimate, PValue]:
    change, p = pairs.difference()
    return change, PValue(p)


def with_holm(rows: list[tuple[Cell, ...]], after_p: int = 0) -> list[tuple[Cell, ...]]:
    """`rows` with Holm's p put in beside each one's p, which is followed by `after_p` more cells."""
    place = len(rows[0]) - after_p if rows else 0
    tests = {n: p for n, row in enumerate(rows) if isinstance(p := row[place - 1], PValue)}
    adjusted = dict(zip(tests, map(PValue, holm(list(tests.values()))), strict=True))
    return [(*row[:place], adjusted.get(n), *row[place:]) for n, row in enumerate(rows)]


def _number(text: str) -> float | None:
    value = parse_exact(text)
    return None if value is None else float(value)
