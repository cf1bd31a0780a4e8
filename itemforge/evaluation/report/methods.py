"""How the replies were got and how well they were scored: what a paper's methods must state."""

from collections import Counter
from statistics import median, median_low

from itemforge.evaluation.report.results import Replies, count_people, grouped, observed
from itemforge.evaluation.report.statistics import Estimate, share
from itemforge.evaluation.report.table import Cell, Table, interval_text, value_text
from itemforge.files.printable import counted, excerpt

_MOST_SETTINGS = 3


def people(replies: Replies) -> Table:
    """Each group of several respondents, with its number and those who were left out."""
    rows: list[tuple[Cell, ...]] = []
    for key, group in grouped(replies, "model"):
        count = count_people(group)
        excluded = sum(one.excluded_people for one in group), sum(one.excluded_replies for one in group)
        planned = max(reply.planned for reply in group)
        if count > 1 or planned or any(excluded):
            times = [reply.seconds for reply in group if reply.seconds]
            kept = sum(bool(reply.flag) for reply in group)
            rows.append((*key, count, len(group), planned or None, *excluded, kept, median(times) if times else None))
    note = (
        "People are excluded where they fail an attention check, and replies where the question was seen before. "
        "People and Replies count those who remain. Flagged replies were kept by `score --keep-excluded`."
    )
    excluded_columns = ("Excluded people", "Excluded replies", "Flagged replies")
    columns = ("Group", "People", "Replies", "Planned each", *excluded_columns, "Median seconds")
    return Table("people", "People", note, columns, rows, 1)


def people_caveats(groups: Table) -> list[str]:
    caveats = []
    for row in groups.records():
        told = [f"People: {row['Group']}, n = {row['People']:,}"]
        if row["Planned each"]:
            told.append(f"by design each saw {row['Planned each']:,} of the questions")
        if row["Excluded people"]:
            told.append(f"{row['Excluded people']:,} more failed an attention check, and are excluded")
        if row["Excluded replies"]:
            told.append(f"{row['Excluded replies']:,} of their replies are excluded as seen before")
        if row["Flagged replies"]:
            told.append(f"{row['Flagged replies']:,} of their replies are counted although flagged for exclusion")
        if told[1:]:
            caveats.append("; ".join(told) + ".")
    return caveats


def thinking(replies: Replies) -> Table:
    rows: list[tuple[Cell, ...]] = []
    if any(reply.thought or reply.settings or reply.reply_tokens for reply in replies):
        for key, group in grouped(replies, "model", "condition"):
            settings = [text for text, _ in Counter(reply.settings for reply in group).most_common() if text]
            listed = "; ".join(excerpt(text, 300) for text in settings[:_MOST_SETTINGS])
            thinkers = [reply for reply in group if reply.thought]
            tokens = _median([one.thinking_tokens for one in thinkers]), _median([one.reply_tokens for one in group])
            more = "; …" if settings[_MOST_SETTINGS:] else ""
            rows.append((*key, len(group), Estimate(len(thinkers) / len(group)), *tokens, listed + more or None))
    note = (
        "How many replies came after thinking, as far as the server shows it. Tokens are medians, of the replies that "
        "have a count, and a reply's tokens include its thinking."
    )
    columns = ("Model", "Condition", "Replies", "Thought", "Thinking tokens", "Reply tokens", "Settings")
    return Table("thinking", "Thinking and settings", note, columns, rows, 2)


def thinking_when_direct(replies: Replies) -> list[str]:
    """A sentence for each model that thought under a condition which asks for the answer alone."""
    direct = {name for name in {reply.condition for reply in replies} if "direct" in name.split("-")}
    return [
        f"Not direct: {model} thought before {thought:,} of {counted(len(group), 'reply', 'replies')} under "
        f"{condition}, so these are no first impressions. Run it with --reasoning-effort none, if it allows that."
        for (model, condition), group in grouped([r for r in replies if r.condition in direct], "model", "condition")
        if (thought := sum(reply.thought for reply in group))
    ]


def audit(replies: Replies) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for (auditor,), group in grouped([reply for reply in replies if reply.audited_by], "audited_by"):
        for outcome, found in [(("all",), group), *grouped(group, "outcome")]:
            others = Counter(reply.audit_outcome for reply in found if reply.audit_outcome != reply.outcome)
            instead = ", ".join(f"{count:,} {name}" for name, count in others.most_common())
            rows.append((auditor, *outcome, len(found), _agreement(found), instead or None))
    note = "A sample of the rules' own decisions was read again. Where the two differ, either may be wrong."
    columns = ("Auditor", "The rules said", "Audited", "Agreement", "The auditor said instead")
    return Table("audit", "Audit of the rules", note, columns, rows, 2)


def audit_caveats(replies: Replies) -> list[str]:
    caveats = []
    for (auditor,), group in grouped([reply for reply in replies if reply.audited_by], "audited_by"):
        agreement = _agreement(group)
        interval = f" (95% interval {text})" if (text := interval_text(agreement)) else ""
        caveats.append(
            f"Audit: agreement between the rules and {auditor} is {value_text(agreement)}{interval}, on "
            f"{counted(len(group), 'reply', 'replies')}."
        )
    if waiting := sum(reply.audit_outcome == "pending" for reply in replies):
        caveats.append(f"Still to audit: {counted(waiting, 'reply', 'replies')}. Read them with `itemforge code`.")
    return caveats


def _agreement(audited: Replies) -> Estimate:
    return share(observed(audited, lambda reply: reply.audit_outcome == reply.outcome))


def _median(counts: list[int]) -> int | None:
    return median_low(known) if (known := [count for count in counts if count]) else None
