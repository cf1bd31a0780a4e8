"""One item as the supervisor reads it. Reviewers are numbered, not named."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from textual.content import Content

from itemforge.authoring.proof import Proof
from itemforge.authoring.proof.reasons import LABELS, account_of, working_of
from itemforge.authoring.review.adjudication import Adjudication
from itemforge.authoring.review.editing import Edit
from itemforge.authoring.review.options import lettered
from itemforge.authoring.review_log.answers import match
from itemforge.authoring.review_log.assignment import slot_of
from itemforge.authoring.review_log.records import Opinion
from itemforge.authoring.validation.findings import Finding
from itemforge.bank.item import Item
from itemforge.tui.widgets import plain

_MATCHES = {
    "key": ("the key", "$success"),
    "lure": ("the lure: no evidence against the item", "$foreground 70%"),
    "other": ("differs from the key", "$warning"),
    "answered": ("no answer is wrong", "$foreground 70%"),
}
_DECISIONS = {
    "accept": ("accepts", "$success"),
    "reject": ("rejects", "$error"),
    "edit": ("suggests an edit", "$warning"),
}
_HOW_TO_PROVE = " P rules on it."
_MOST_WORDS_TO_ALIGN = 1_500  # aligning is quadratic at worst


def question_text(item: Item) -> Content:
    return plain(lettered(item.question, item.options), "bold")


def evidence(work: Adjudication, item: Item) -> Content:
    """The key, its derivation, the findings and the verdicts."""
    proof = work.proof(item)
    label = ("proved", "$success") if proof.proved else (LABELS[proof.status], "$warning")
    lines = [Content.assemble(field("Key", item.labelled(item.key)), "  ", label)]
    if item.is_paired:
        lines = _pair_lines(work, item)
    if (own := work.own_answers.get(item.id)) and not item.options:
        lines.append(Content.assemble(field("You said", own), "  ", _MATCHES[match(own, (), slot_of(item))]))
    elif own:
        lines.append(field("You said", own))
    lines += [field(name, text) for name, text in _facts(work, proof).items() if text]
    lines += finding_lines(work.findings.get(item.id, ()))
    if work.is_unconfirmed(item):
        lines.append(plain("Its solvers' answers do not confirm this key. Check it, and rule.", "$warning"))
    if work.decisions.is_edited_since_rejection(item):
        lines.append(plain("It was rejected, then edited. It stays out until it is judged again.", "$warning"))
    people = 0
    for opinion in work.records.opinions_on(item):
        people += opinion.by.is_person
        who = f"Reviewer {people}" if opinion.by.is_person else f"Model {opinion.by.model}"
        lines += [Content(), *_opinion(who + _why_not_counted(opinion), opinion, item)]
    lines += [field("Unjudged", f"with the note: {note}") for note in work.notes_without_verdict(item)]
    return Content("\n").join(lines)


def _facts(work: Adjudication, proof: Proof) -> dict[str, str]:
    item, derived, ruling = proof.item, proof.derived, work.records.ruling_on(proof.item)
    return {
        "Lure": item.labelled(item.lure, ""),
        "Memorised": item.labelled(item.memorised, ""),
        "Derived": f"{derived.key.text}, by {derived.basis}" if derived else "",
        "Formula": proof.formula,
        "Status": "" if item.is_paired else account_of(proof).reason + _HOW_TO_PROVE * (proof.status == "checked"),
        "Working": item.rationale or working_of(proof),
        "Source": item.origin.source if item.origin else "",
        "Flags": "; ".join(work.open_flags(item)),
        "Ruling": f"{ruling.decision}: {ruling.reason}" if ruling else "",
    }


def _pair_lines(work: Adjudication, item: Item) -> list[Content]:
    """In place of a key: the pull, and how the other version differs."""
    others = (other for other in work.items.values() if other.set == item.set and other.id != item.id)
    return [
        field("Pull", f"{item.labelled(item.pull)}  (a version of a pair, with no key)"),
        *(Content.assemble(field("Other", ""), diff(item.question, other.question)) for other in others),
    ]


def _why_not_counted(opinion: Opinion) -> str:
    if not opinion.by.is_person:
        return " (not counted)"
    if not opinion.trusted:
        return " (missed most attention checks, or excluded; not counted)"
    return "" if opinion.blind else " (had seen the key; not counted)"


def finding_lines(findings: Iterable[Finding]) -> list[Content]:
    return [plain(f"{f.severity} [{f.rule}] {f.message} {f.remedy}", f"${f.severity}") for f in findings]


def diff(old: str, new: str) -> Content:
    """Word by word. The brackets keep it readable without colour."""
    before, after = (re.findall(r"\S+\s*|\s+", text) for text in (old, new))
    if len(before) + len(after) > 2 * _MOST_WORDS_TO_ALIGN:
        before, after = (re.findall(r"[^.?!]+[.?!]*|[.?!]+", text) for text in (old, new))
    parts = []
    for change, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        gone, come = "".join(before[start:end]), "".join(after[new_start:new_end])
        if change == "equal":
            parts.append(plain(gone))
        else:
            parts += [plain(f"[-{gone}-]", "$error")] * bool(gone) + [plain(f"{{+{come}+}}", "$success")] * bool(come)
    return Content.assemble(*parts)


def _opinion(who: str, opinion: Opinion, item: Item) -> Iterator[Content]:
    solve, verdict = opinion.solve, opinion.verdict
    reasons = f" ({', '.join(verdict.reasons)})" if verdict.reasons else ""
    yield Content.assemble(plain(who, "bold"), " ", _DECISIONS[verdict.decision], reasons)
    said = plain(f"{solve.answer or 'nothing'} ({', '.join([solve.confidence, *solve.remarks])})")
    yield Content.assemble(field("Answered", ""), said, "  ", _MATCHES[opinion.match])
    if verdict.note:
        yield field("Note", verdict.note)
    if verdict.suggestion:
        new = Edit.of(item).suggested(verdict.suggestion, opinion.slot)
        for old_text, new_text in zip((item.question, *item.options), (new.question, *new.options), strict=True):
            if old_text != new_text:
                yield Content.assemble(field("Edit", ""), diff(old_text, new_text))
        yield plain("S starts an edit from this suggestion.", "italic $foreground 70%")


def field(name: str, text: str) -> Content:
    return Content.assemble((f"{name:<10}", "$primary"), plain(text))
