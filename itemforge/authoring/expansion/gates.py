"""The checks that every draft must pass before a second request solves it."""

import re

import msgspec

from itemforge.authoring.expansion.drafts import DraftedSet, Drafter, Rejected
from itemforge.authoring.expansion.growing_families import GrowingFamily
from itemforge.authoring.validation.checker import Checker
from itemforge.authoring.validation.findings import Finding
from itemforge.authoring.validation.similarity import nearest
from itemforge.files.printable import excerpt

NEAR_COPY = 85.0  # stricter than validation, and without numbers: a new draft must be more than technically new

_TELLING = re.compile(
    r"\b(?:cognitive bias|fallacy|heuristic|sunk[- ]cost|trick question|(?:\w+ )bias)\b", re.IGNORECASE
)


class Gates:
    """One family's gates. A draft that passes counts as a sibling from then on."""

    def __init__(self, growing: GrowingFamily, drafter: Drafter, checker: Checker) -> None:
        self._drafter, self._checker = drafter, checker
        self._entries = [checker.check_item(item, str(growing.file), 0, []) for item in growing.items]
        self._siblings = [_without_numbers(drafter.likeness(trap)) for trap in growing.traps]
        self._may_tell = any(_TELLING.search(seed.question) for seed in growing.seeds)  # a quiz on biases, say

    def admit(self, draft: DraftedSet) -> None:
        """Raise `Rejected`, or take the draft in."""
        if draft.bound_story:
            self._checker.context.library.add(draft.bound_story)
        likeness = _without_numbers(self._drafter.likeness(draft.members[0]))
        if close := nearest(likeness, self._siblings, NEAR_COPY):
            original = excerpt(self._siblings[close[0]])
            raise Rejected("near-copy", [f"It is {close[1]:.0f}% the same as: {original} Write a new situation."])
        for item in draft.members:
            if not self._may_tell and (word := _TELLING.search("\n".join([item.question, *item.options]))):
                raise Rejected("names-the-bias", [f"It says {word[0]!r}, which gives the game away. Reword it."])
        # As lines, so that they meet the schema and the limits just as they will in the bank.
        findings: list[Finding] = []
        for item in draft.members:
            self._checker.check_line(msgspec.json.encode(item), "", 0, findings)
        _refuse(findings)
        findings, entries = self._checker.check_new(draft.members, self._entries)
        _refuse(findings)
        self._siblings.append(likeness)
        self._entries += entries


def _refuse(findings: list[Finding]) -> None:
    if findings:
        findings.sort(key=lambda finding: finding.severity)
        raise Rejected(findings[0].rule, [*dict.fromkeys(f"{each.message} {each.remedy}" for each in findings)])


def _without_numbers(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d]+", text))
