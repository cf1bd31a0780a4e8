"""Applying the chosen rules to one line, one item or a whole bank."""

from collections.abc import Collection, Iterable, Iterator

from itemforge.authoring.proof import Context, Proof
from itemforge.authoring.proof.reasons import account_of
from itemforge.authoring.validation.bank import Bank, Entry, entry_of
from itemforge.authoring.validation.findings import Finding, Problem
from itemforge.authoring.validation.rule import Rule, Scope, all_rules, get_rule
from itemforge.bank.files import ITEM_DECODER
from itemforge.bank.item import Item
from itemforge.bank.workspace import Workspace
from itemforge.files.jsonl import Unreadable, decode_line
from itemforge.files.printable import excerpt


class Checker:
    """The rules in force in one workspace. `select` overrides what its settings ignore."""

    def __init__(
        self,
        workspace: Workspace | None = None,
        *,
        select: Collection[str] = (),
        ignore: Collection[str] = (),
        with_reasons: bool = False,
    ) -> None:
        self.context = Context(workspace)
        self.waived = 0
        self._with_reasons = with_reasons
        off = {*ignore, *(workspace.settings().validate.ignore if workspace and not select else ())}
        for name in (*select, *off):
            get_rule(name)
        # An unreadable line is always reported: otherwise its item would be dropped in silence.
        chosen = [
            rule
            for rule in all_rules().values()
            if rule.scope == "line" or (rule.name not in off and (not select or rule.name in select))
        ]

        def of(*scopes: Scope) -> list[Rule]:
            return [rule for rule in chosen if rule.scope in scopes]

        self._line_rules, self._bank_rules = of("line"), of("bank")
        # By whether the item is from a trusted story, then by whether it has options.
        self._item_rules = ((of("item", "text"), of("item", "text", "choices")), (of("item"), of("item", "choices")))

    def check_line(self, line: bytes, file: str, number: int, findings: list[Finding]) -> Entry | None:
        """Add the line's findings to `findings`, and return its entry if it is an item."""
        try:
            item = decode_line(line, ITEM_DECODER)
        except Unreadable as error:
            start = line[:400].decode(errors="replace")
            for rule in self._line_rules:
                findings += (_finding(rule, problem, file, number, None, start) for problem in rule.check(line, error))
            return None
        return self.check_item(item, file, number, findings)

    def check_item(self, item: Item, file: str, number: int, findings: list[Finding]) -> Entry:
        """Add the item's own findings to `findings`, and return its entry."""
        proof = Proof(item, self.context)
        for rule in self._item_rules[proof.from_trusted_story][bool(item.options)]:
            for problem in rule.check(proof):
                if item.waivers.get(rule.name, "").strip():
                    self.waived += 1
                else:
                    findings.append(_finding(rule, problem, file, number, item.id, item.question))
        entry = entry_of(proof, file, number)
        if self._with_reasons:
            entry.account = proof.formula, *account_of(proof)
        return entry

    def check_bank(self, bank: Bank) -> Iterator[Finding]:
        for rule in self._bank_rules:
            for entry, problem in rule.check(bank):
                if rule.name in entry.waivers:
                    self.waived += 1
                else:
                    yield _finding(rule, problem, entry.file, entry.line, entry.id, entry.question)

    def check_new(self, items: Iterable[Item], beside: Iterable[Entry] = ()) -> tuple[list[Finding], list[Entry]]:
        """The findings and entries of items that are in no file yet, such as drafts, compared with those `beside`."""
        findings: list[Finding] = []
        entries = [self.check_item(item, "", number, findings) for number, item in enumerate(items, 1)]
        return [*findings, *self.check_bank(Bank(entries, list(beside)))], entries


def _finding(rule: Rule, problem: Problem, file: str, line: int, item_id: str | None, text: str) -> Finding:
    shown = excerpt(problem.excerpt or text)
    return Finding(rule.name, rule.severity, file, line, item_id, problem.message, shown, problem.remedy)
