"""What validation reports."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

Severity = Literal["error", "warning"]


class Problem(NamedTuple):
    """What a rule says. The runner adds the rule's name and the place."""

    message: str
    remedy: str
    excerpt: str = ""  # by default, the start of the question


class Finding(Struct, frozen=True):
    """One fault, with its place and remedy. `id` is null where the line could not be read."""

    rule: str
    severity: Severity
    file: str
    line: int
    id: str | None
    message: str
    excerpt: str
    remedy: str


class Report(Struct):
    """The result of validating a bank. Every readable item is proved, unproved, or a version of a pair."""

    items: int = 0
    proved: int = 0
    unproved: int = 0
    waived: int = 0
    findings: list[Finding] = []
    checked: Annotated[int, Meta(description="The part of the unproved whose key a formula gives.")] = 0
    pairs: Annotated[int, Meta(description="Sets of two versions with no key. They are not among the unproved.")] = 0
    pairs_proved: Annotated[int, Meta(description="Those that differ only in their declared slot.")] = 0

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "warning"]
