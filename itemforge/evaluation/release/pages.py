"""The data set card and the methods section."""

import json
import re
from collections import Counter
from pathlib import Path

from itemforge.authoring.expansion.log import Kept, Refused
from itemforge.authoring.review.agreement import Estimate
from itemforge.evaluation.exporters.hf import declared_columns
from itemforge.evaluation.release.citation import citation
from itemforge.evaluation.release.diff import CONSEQUENCES, BankDiff
from itemforge.evaluation.release.facts import Facts
from itemforge.evaluation.release.licences import licence_named
from itemforge.evaluation.release.manifest import Manifest
from itemforge.evaluation.release.previous import Previous
from itemforge.evaluation.release.public import public_review
from itemforge.evaluation.release.selections import selection_statement
from itemforge.files.printable import counted, printable
from itemforge.generators.registry import get_family, is_known
from itemforge.llm.model_names import public_model_name

BLANK = "[ ______ ]"

COLUMNS = {
    "id": "Unique in the data set.",
    "family": "The kind of trap.",
    "role": "trap, control, twin, arithmetic, probe or unanswerable. A pair's versions are its trap and twin.",
    "set": "Shared by the versions of one problem. Ask them in separate contexts.",
    "story": "The situation. Cluster intervals by it.",
    "harder": "The settings that made the item harder; empty for none.",
    "language": "The question's, as a tag such as de; empty is English.",
    "input": "The whole prompt.",
    "question": "The question without its options.",
    "choices": "The options; empty for an open question.",
    "target": "The correct answer: a letter where there are choices.",
    "intuitive": "The tempting wrong answer; empty where there is none.",
    "memorised": "On a control, the reply that the famous puzzle would suggest.",
    "pull": "In a pair, which has no target: where the bias would move the answer, as a letter, higher or lower.",
    "proved": "Whether the key was derived again from the text, a trusted story or a confirmed formula.",
    "key_status": "proved; checked, if a formula that nobody has confirmed gives the key; unchecked; or paired.",
    "formula": "The question as mathematics, which gives the key; empty where there is none.",
    "review": "accepted, disputed or unreviewed.",
}

_MARKUP = re.compile(r"[\\`*\[\]<>|$&]|(?<!\w)_|_(?!\w)")


def review_statement(facts: Facts) -> str:
    kept = facts.kept
    if not kept.judged:
        return "No person has reviewed any of these items."
    open_, unseen = kept.judged - kept.accepted, kept.items - kept.judged
    undecided = f"; the review of {open_:,} is unfinished or disputed" if open_ else ""
    unreviewed = f"; no person has reviewed {unseen:,}" if unseen else ""
    return f"People have accepted {kept.accepted:,} of the {counted(kept.items, 'item')}{undecided}{unreviewed}."


def public_statement(manifest: Manifest) -> str:
    return (
        f"Public already, as part of itemforge: {manifest.public_items:,} of the {counted(manifest.items, 'item')} "
        f"word for word, and {manifest.public_stories:,} of their {counted(manifest.stories or 0, 'story', 'stories')}."
    )


def page(name: str, facts: Facts) -> str:
    refused = [event for event in facts.drafts if isinstance(event, Refused) and event.reason != "failed"]
    kept = [event for event in facts.drafts if isinstance(event, Kept)]
    drafts: list[Kept | Refused] = [*kept, *refused]
    return _render(
        name,
        facts=facts,
        manifest=facts.manifest,
        review=public_review(facts.review, facts.publisher.include),
        yaml_name=json.dumps(facts.manifest.name),
        licence_id=licence_named(facts.manifest.licence).hub,
        declared_columns=declared_columns("formula", "canary"),
        citation=citation(facts.manifest),
        statement=review_statement(facts),
        public_statement=public_statement(facts.manifest),
        theories={story.family.name: story.family for story in facts.stories.values()}
        | {name: get_family(name) for name in facts.families if is_known(name)},
        own_families=sorted({story.family.name for story in facts.stories.values() if not is_known(story.family.name)}),
        story_rulings=Counter(facts.own_stories.values()),
        columns=COLUMNS,
        blank=BLANK,
        drafts_kept=kept,
        drafts_refused=Counter(event.reason for event in refused),
        drafting_models=Counter(public_model_name(event.model) for event in drafts),
    )


def errata(manifest: Manifest, previous: Previous, difference: BankDiff) -> str:
    return _render("errata", manifest=manifest, previous=previous, difference=difference, consequences=CONSEQUENCES)


def _render(name: str, **values: object) -> str:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "text": _text,
        "n": "{:,}".format,
        "counted": counted,
        "listed": _listed,
        "estimate": _estimate,
        "selection": selection_statement,
    }
    return environment.get_template(f"{name}.md.jinja").render(values)


def _text(value: str) -> str:
    """Someone's words on one line, with nothing that Markdown would act on; a visible blank where there are none."""
    return _MARKUP.sub(r"\\\g<0>", printable(" ".join(value.split()))) or BLANK


def _listed(counts: dict[str, int]) -> str:
    ordered = sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))
    return ", ".join(f"{_text(name)} ({count:,})" for name, count in ordered if count) or "none"


def _estimate(estimate: Estimate) -> str:
    if estimate.value is None:
        return "undefined"
    interval = "undefined" if estimate.low is None else f"{estimate.low:.2f} to {estimate.high:.2f}"
    return f"{estimate.value:.2f} (95% interval {interval})"
