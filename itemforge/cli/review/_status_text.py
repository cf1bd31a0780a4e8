"""A review's summary in readable form."""

import shlex
from collections.abc import Mapping, Sequence

from itemforge.authoring.review.agreement import Agreement, Estimate
from itemforge.authoring.review.summary import Counts, Screener, Summary
from itemforge.authoring.review_log.events import person
from itemforge.cli._shared import aligned
from itemforge.files.printable import counted, excerpt

_MOST_IDLE_ROWS = 5  # more families with nothing to show share a row


def as_text(summary: Summary) -> str:
    solves = summary.solves
    sections = {
        "Items": _items(summary),
        "Progress": _progress(summary.screeners),
        "Whose verdicts count": _standing(summary),
        "Reasons given": _listed(summary.reasons),
        "Rejected items, by reason": _listed(summary.rejected_by_reason),
        "People's own answers": _listed(
            {
                "the key": solves.key,
                "the lure, then accepted the item": solves.lure_then_accepted,
                "the lure, then objected to the item": solves.lure_then_objected,
                "something else": solves.other,
            }
        ),
        "Agreement of people's verdicts, before adjudication": _agreement(summary.agreement),
        "What they think the study is about": [
            f"{one.by.name}: {excerpt(guess, 300) or '(no guess)'} [had seen {familiar} of the questions]"
            + (" [has a telling word]" if one.guess_is_telling else "")
            for one in summary.screeners
            for guess, familiar in zip(one.purpose_guesses, one.familiar, strict=True)
        ],
        "Adjudication": [
            f"{one.name}: {counted(one.rulings, 'ruling')} ({one.rulings_as_party:,} as author, editor or reviewer); "
            f"saw {counted(one.unblindings, 'key')}, {one.solved_first:,} after solving"
            for one in summary.supervisors
        ],
        "Warnings from assign": summary.warnings,
    }
    return "\n\n".join("\n  ".join([title, *lines]) for title, lines in sections.items() if lines)


def _items(summary: Summary) -> list[str]:
    def row(name: str, counts: Counts) -> list[str]:
        decided = counts.accepted + counts.rejected
        numbers = (counts.items, counts.accepted, counts.rejected, counts.disputed, counts.unreviewed, counts.revised)
        return [name, *(f"{n:,}" for n in numbers), f"{counts.accepted / decided:.0%}" if decided else "-"]

    idle = {name: counts.items for name, counts in summary.families.items() if name not in summary.families_begun}
    folded = idle if len(idle) > _MOST_IDLE_ROWS else {}
    rows = [row(name, counts) for name, counts in summary.families.items() if name not in folded]
    if size := sum(folded.values()):
        rows.append(row(f"{len(folded):,} not begun", Counts(items=size, unreviewed=size)))
    rows.append(row("all", summary.total))
    notes = {
        "accepted by a ruling": summary.accepted_by_ruling,
        "accepted on one person's verdict": summary.accepted_by_one_person,
        "rejected, edited since, and waiting for another look": summary.edited_since_rejection,
        "verdicts voided by edits": summary.voided_verdicts,
    }
    heads = ["family", "items", "accepted", "rejected", "disputed", "unreviewed", "revised", "kept"]
    return aligned([heads, *rows]) + [f"{text.capitalize()}: {count:,}" for text, count in notes.items() if count]


def _progress(screeners: Sequence[Screener]) -> list[str]:
    if not screeners:
        return ["Nothing is assigned yet. Start with `itemforge review assign`."]
    rows = [_progress_row(one) for one in screeners]
    heads = [head for head in rows[0] if head == "judged" or any(row[head] for row in rows)]
    return aligned([heads, *([row[head] or "-" for head in heads] for row in rows)])


def _progress_row(one: Screener) -> dict[str, str]:
    """By the heads of the columns. A column that is empty for all is not shown."""
    name = one.by.name if one.counted else f"{one.by.name} (not counted)"
    return {
        "reviewer": name if one.by.is_person else f"{one.by.model or one.by.name} (model, not counted)",
        "judged": f"{one.judged:,} of {one.assigned:,}" if one.assigned else "",
        **{decision: f"{count:,}" if one.judged else "" for decision, count in one.verdicts.items()},
        "withdrawn": f"{one.withdrawn:,}" if one.withdrawn else "",
        "attention checks": f"{one.checks_caught} of {one.checks_seen} caught" if one.checks_seen else "",
        "median an item": "" if one.median_seconds is None else f"{one.median_seconds:.0f} s",
        "written": f"{one.drafts:,} of {one.to_write:,}" if one.to_write or one.drafts else "",
    }


def not_counted(name: str) -> str:
    command = f"itemforge review count {shlex.quote(name)} --reason TEXT"
    return f"{name} missed most attention checks, and does not count unless you run `{command}`."


def _standing(summary: Summary) -> list[str]:
    ruled = {person(ruling.reviewer): ruling for ruling in summary.reviewer_rulings}
    uncounted = (one.by.name for one in summary.screeners if one.by.is_person and not one.counted)
    return [not_counted(name) for name in uncounted if person(name) not in ruled] + [
        f"{one.reviewer} {'counts' if one.decision == 'count' else 'does not count'}, by {one.by}'s ruling: "
        + excerpt(one.reason)
        for one in ruled.values()
    ]


def _agreement(found: Agreement) -> list[str]:
    def row(name: str, estimate: Estimate) -> list[str]:
        interval = "undefined" if estimate.low is None else f"{estimate.low:.2f} to {estimate.high:.2f}"
        return [name, "undefined" if estimate.value is None else f"{estimate.value:.3f}", interval]

    if not found.items:
        return ["It is undefined, as no item has been judged by two people yet."]
    verdicts = ", ".join(f"{count:,} {name}" for name, count in found.counts.items())
    rows = [
        row("raw agreement", found.raw),
        row("Cohen's kappa" if found.kappa_kind == "Cohen" else "Fleiss' kappa", found.kappa),
        row("Krippendorff's alpha", found.alpha),
        row("Gwet's AC1", found.ac1),
    ]
    first = f"{counted(found.items, 'item')} judged by two people or more: {verdicts}"
    return [first, *aligned([["", "value", "95% interval"], *rows])]


def _listed(counts: Mapping[str, int]) -> list[str]:
    return (
        aligned([[excerpt(name, 60), f"{count:,}"] for name, count in counts.items()]) if any(counts.values()) else []
    )
