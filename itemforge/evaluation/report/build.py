"""A whole report."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from itemforge.errors import unknown_name
from itemforge.evaluation.report import contrasts, diagnostics, methods, published, shares
from itemforge.evaluation.report.examples import Examples, ExampleSampler
from itemforge.evaluation.report.figures import Figure, figures
from itemforge.evaluation.report.findings import findings
from itemforge.evaluation.report.gaps import gaps
from itemforge.evaluation.report.results import (
    Replies,
    conditions_of,
    count_people,
    count_stories,
    grouped,
    has_lure,
    load,
    with_keys,
)
from itemforge.evaluation.report.shift_tables import proxies, shift_tables
from itemforge.evaluation.report.study import StudyTables
from itemforge.evaluation.report.table import Table
from itemforge.evaluation.scoring.scored import RULES
from itemforge.files.printable import counted
from itemforge.llm.model_names import public_model_name

_MOST_PROXIES = 4  # that a caveat names


class Report(NamedTuple):
    names: dict[str, str]  # of each model or group as it is shown: people with their number
    extent: str  # how many replies, items, stories and conditions
    findings: list[str]  # the answer, in a few sentences
    gaps: list[str]  # how the replies fall short of a whole run, or of its conditions
    caveats: list[str]
    tables: dict[str, Table]  # only those that the scores can fill
    unfilled: list[str]  # the names of the others
    figures: dict[str, Figure]  # described, not yet drawn; the main one comes first
    examples: Examples


def build_report(scores: Iterable[Path], baseline: str = "", *, people_replies: bool = False) -> Report:
    """The findings, tables and figures of one or more scores files. Nothing is drawn or written.

    With a `baseline`, every other condition is tested against that. People's own words are among the examples only
    with `people_replies`.
    """
    sampler = ExampleSampler(people_replies)
    replies = load(scores, sampler.offer)
    conditions = conditions_of(replies)
    if baseline and baseline not in conditions:
        raise unknown_name("condition", baseline, conditions)
    tables = {table.name: table for table in _tables(replies, baseline)}
    lured = {name for kind in ("suite", "family") for (name,), group in grouped(replies, kind) if has_lure(group)}
    study = StudyTables(tables, {reply.model for reply in replies}, lured, baseline)
    caveats = methods.people_caveats(tables["people"]) + _caveats(replies) + _proxy_caveats(tables["proxies"])
    return Report(
        study.names,
        f"{_extent(replies)}, under {counted(len(conditions), 'condition')}.",
        findings(study),
        gaps(replies) + methods.thinking_when_direct(replies),
        caveats + methods.audit_caveats(replies),
        {name: table for name, table in tables.items() if table.rows},
        [name for name, table in tables.items() if not table.rows],
        figures(study),
        sampler.chosen(replies),
    )


def _tables(replies: Replies, baseline: str) -> list[Table]:
    keyed = with_keys(replies)
    return [
        shares.overview(keyed),
        shares.by_family(keyed),
        *shift_tables([reply for reply in replies if reply.pull], baseline),
        proxies(replies),
        shares.few_shot(keyed),
        shares.biases(keyed),
        contrasts.ablations(keyed),
        *(contrasts.between_conditions(keyed, outcome, baseline) for outcome in ("intuitive", "correct")),
        *(contrasts.between_models(keyed, outcome) for outcome in ("intuitive", "correct")),
        contrasts.against_controls(keyed),
        contrasts.by_setting(keyed),
        contrasts.twins(keyed),
        contrasts.anchoring(keyed),
        diagnostics.positions(keyed),
        shares.non_answers(keyed),
        diagnostics.suspect_keys(replies),
        shares.companions(keyed),
        methods.people(replies),
        methods.thinking(replies),
        methods.audit(replies),
        published.overall(keyed),
    ]


def _extent(replies: Replies) -> str:
    items = counted(len({reply.item_id for reply in replies}), "item")
    stories = counted(count_stories(replies), "story", "stories")
    extent = f"{counted(len(replies), 'reply', 'replies')} to {items} from {stories}"
    if (people := count_people(replies)) > 1:
        extent += f", with {people:,} respondents"
    return extent


def _proxy_caveats(stand_ins: Table) -> list[str]:
    if len(stand_ins.rows) > _MOST_PROXIES:
        return [
            f"Only a proxy for its bias: {len(stand_ins.rows)} keyed families. The table `proxies` names their pairs."
        ]
    named = ", ".join(f"{family} (see {pair})" for family, pair, _ in stand_ins.rows)
    return [f"Only a proxy for its bias, which a paired family measures: {named}."] if named else []


def _caveats(replies: Replies) -> list[str]:
    caveats = []
    if unclear := sum(reply.outcome == "unclear" for reply in replies):
        caveats.append(f"Still unclear: {counted(unclear, 'reply', 'replies')}. Decide them with `itemforge code`.")
    if repeats := len(replies) - len({(reply.model, reply.id, reply.respondent, reply.repeat) for reply in replies}):
        caveats.append(
            f"Pooled: {counted(repeats, 'further reply', 'further replies')} by one model to the same prompt. "
            "To keep runs apart, name them with `score --label`."
        )
    if len({reply.harder for reply in replies}) > 1:
        caveats.append("Harder items: the shares pool several settings, which the table `harder` keeps apart.")
    coders = Counter(reply.scored_by for reply in replies if reply.scored_by != RULES)
    for number, (coder, count) in enumerate(coders.most_common(), 1):
        kind, _, name = coder.partition(": ")
        by = f"a model judge ({public_model_name(name)})" if kind == "model" else f"a person (coder {number})"
        caveats.append(f"Decided by {by}, not by the rules: {counted(count, 'reply', 'replies')}.")
    if unproved := {reply.item_id for reply in replies if not (reply.proved or reply.pull)}:
        caveats.append(f"The key is unproved for {counted(len(unproved), 'item')}.")
    return caveats
