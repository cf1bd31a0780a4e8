"""A whole report."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from itemforge.errors import unknown_name
from itemforge.evaluation.report import contrasts, diagnostics, methods, published, shares
from itemforge.evaluation.report.gaps import gaps
from itemforge.evaluation.report.results import Replies, load, person_of, reading_order, story_of
from itemforge.evaluation.report.shift_tables import proxies, shift_tables
from itemforge.evaluation.report.table import Table
from itemforge.evaluation.scoring.scored import RULES
from itemforge.files.printable import counted
from itemforge.llm.model_names import public_model_name


class Report(NamedTuple):
    models: list[str]
    extent: str  # how many replies, items, stories and conditions
    gaps: list[str]  # how the replies fall short of a whole run, or of its conditions
    caveats: list[str]
    tables: dict[str, Table]  # only those that the scores can fill
    unfilled: list[str]  # the names of the others


def build_report(paths: Iterable[Path], baseline: str = "") -> Report:
    """The tables of the scores files at `paths`. With a `baseline`, every other condition is tested against that."""
    replies = load(paths)
    conditions = sorted({reply.condition for reply in replies}, key=reading_order)
    if baseline and baseline not in conditions:
        raise unknown_name("condition", baseline, conditions)
    keyed = [reply for reply in replies if not reply.pull]
    stand_ins = proxies(replies)
    tables = [
        shares.overview(keyed),
        shares.by_family(keyed),
        *shift_tables([reply for reply in replies if reply.pull], baseline),
        stand_ins,
        shares.few_shot(keyed),
        shares.biases(keyed),
        contrasts.ablations(keyed),
        contrasts.between_conditions(keyed, baseline),
        contrasts.between_models(keyed),
        contrasts.against_controls(keyed),
        contrasts.twins(keyed),
        contrasts.anchoring(keyed),
        diagnostics.positions(keyed),
        shares.non_answers(keyed),
        diagnostics.suspect_keys(keyed),
        shares.companions(keyed),
        methods.thinking(replies),
        methods.audit(replies),
        published.overall(keyed),
    ]
    items = counted(len({reply.item_id for reply in replies}), "item")
    stories = counted(len(set(map(story_of, replies))), "story", "stories")
    extent = f"{counted(len(replies), 'reply', 'replies')} to {items} from {stories}"
    if len(people := set(map(person_of, replies)) - {None}) > 1:
        extent += f", with {len(people):,} respondents"
    return Report(
        sorted({reply.model for reply in replies}, key=reading_order),
        f"{extent}, under {counted(len(conditions), 'condition')}.",
        gaps(replies) + methods.thinking_when_direct(replies),
        _caveats(replies) + _proxy_caveats(stand_ins) + methods.audit_caveats(replies),
        {table.name: table for table in tables if table.rows},
        [table.name for table in tables if not table.rows],
    )


def _proxy_caveats(stand_ins: Table) -> list[str]:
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
    coders = Counter(reply.scored_by for reply in replies if reply.scored_by != RULES)
    for number, (coder, count) in enumerate(coders.most_common(), 1):
        kind, _, name = coder.partition(": ")
        by = f"a model judge ({public_model_name(name)})" if kind == "model" else f"a person (coder {number})"
        caveats.append(f"Decided by {by}, not by the rules: {counted(count, 'reply', 'replies')}.")
    if unproved := {reply.item_id for reply in replies if not (reply.proved or reply.pull)}:
        caveats.append(f"The key is unproved for {counted(len(unproved), 'item')}.")
    return caveats
