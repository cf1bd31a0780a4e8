"""How the scores fall short of a whole run. What is lost is seldom a fair sample: long working fails first."""

from collections import Counter

from itemforge.evaluation.report.results import Replies, grouped, reading_order
from itemforge.files.printable import counted

_MOST_CONDITIONS = 4


def gaps(replies: Replies) -> list[str]:
    """A sentence for each model that lacks replies, and for each whose replies were cut off."""
    found = []
    for (model,), own in grouped(replies, "model"):
        # A run may be scored in parts, and runs of several exports may be pooled. Their sizes tell them apart.
        answered = Counter((condition, size) for condition, size, _ in {(r.condition, r.exported, r.id) for r in own})
        missing: Counter[str] = Counter()
        for (condition, size), count in answered.items():
            missing[condition] += max(0, size - count)
        if lost := missing.total():
            found.append(
                f"Incomplete: {model} has no reply to {lost:,} of {counted(lost + answered.total(), 'prompt')}"
                f"{_by_condition(missing)}. They failed or were not asked, and no share counts them."
            )
        cut: Counter[str] = Counter(dict.fromkeys(missing, 0))
        cut.update(reply.condition for reply in own if reply.cut_off)
        if cut.total():
            found.append(
                f"Cut off: {model} reached its limit on tokens in {cut.total():,} of "
                f"{counted(len(own), 'reply', 'replies')}{_by_condition(cut)}. None counts as an answer."
            )
    return found


def _by_condition(counts: Counter[str]) -> str:
    """The conditions that are hit hardest, where the model ran under several."""
    if len(counts) == 1:
        return ""
    hit = sorted(+counts, key=lambda condition: (-counts[condition], reading_order(condition)))
    listed = ", ".join(f"{counts[condition]:,} under {condition}" for condition in hit[:_MOST_CONDITIONS])
    return f" ({listed}{', …' if hit[_MOST_CONDITIONS:] else ''})"
