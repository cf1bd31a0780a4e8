"""Decisions on unclear replies. They are appended to a log, so they outlast any number of scoring runs."""

from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from itemforge.bank.item import letter
from itemforge.errors import ItemforgeError
from itemforge.evaluation.row import Row
from itemforge.evaluation.scoring.scored import RULES, Scored, read_scores
from itemforge.evaluation.scoring.verdicts import UNTRUE_PREMISE, Outcome, Verdict, is_illusion, judge
from itemforge.files.jsonl import NewerFormat, Unreadable, decode_line, read_lines
from itemforge.files.locks import locked
from itemforge.files.logs import append
from itemforge.files.writing import write_jsonl


class Code(Struct, kw_only=True):
    """One line of a coding log. A coder's latest line for a case is the one that counts."""

    format: Literal[1] = 1
    case: Annotated[str, Meta(description="A hash of the question, its answers and the reply.")]
    coder: str
    kind: Literal["person", "model"]
    outcome: Annotated[Outcome, Meta(description="'unclear' takes an earlier decision back.")]
    extracted: str = ""
    as_memorised: bool = False
    time: str = ""


class Choice(NamedTuple):
    """Something that a coder can say of a reply."""

    label: str
    verdict: Verdict


def log_beside(scores: Path) -> Path:
    return scores.with_name(f"{scores.stem}.codes.jsonl")


class CodingLog:
    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.damaged: list[str] = []
        """A message for each line that could not be read, as after a crash in mid-write."""
        self._codes: defaultdict[str, dict[tuple[str, str], Code]] = defaultdict(dict)
        decoder = msgspec.json.Decoder(Code)
        for number, line in read_lines(path) if path and path.exists() else ():
            try:
                self._keep(decode_line(line, decoder))
            except NewerFormat as error:
                raise ItemforgeError(f"{path}:{number}: {error}") from None
            except Unreadable as error:
                self.damaged.append(f"{path}:{number}: {error.problem} That decision is ignored.")

    def record(self, case: str, coder: str, kind: Literal["person", "model"], verdict: Verdict) -> None:
        code = Code(
            case=case,
            coder=coder,
            kind=kind,
            outcome=verdict.outcome,
            extracted=verdict.extracted,
            as_memorised=verdict.memorised,
            time=datetime.now(UTC).isoformat(timespec="seconds"),
        )
        if self.path:
            append(self.path, [code])
        self._keep(code)

    def code_of(self, case: str, coder: str, kind: str) -> Code | None:
        return self._codes.get(case, {}).get((kind, coder))

    def settle(self, scored: Scored) -> Scored:
        """Apply the decisions on a reply that the rules left unclear. People outrank models, and must agree."""
        if not scored.response:
            return scored
        codes = [code for code in self._codes.get(scored.case(), {}).values() if code.outcome != "unclear"]
        codes = [code for code in codes if code.kind == "person"] or codes
        if len({(code.outcome, code.extracted if scored.choices else "") for code in codes}) == 1:
            last = codes[-1]
            scored.outcome, scored.extracted, scored.as_memorised = last.outcome, last.extracted, last.as_memorised
            scored.scored_by = f"{last.kind}: {', '.join(sorted(code.coder for code in codes))}"
        elif codes or scored.case() in self._codes:
            scored.outcome, scored.extracted, scored.as_memorised, scored.scored_by = "unclear", "", False, RULES
        return scored

    def _keep(self, code: Code) -> None:
        self._codes[code.case][code.kind, code.coder] = code


class Coding:
    """One person's way through the unclear replies of a scores file."""

    def __init__(self, scores: Path, coder: str, log: Path | None = None) -> None:
        if not coder.strip():
            raise ItemforgeError("The coder's name is empty. Give one with --as.")
        self.scores, self.coder = scores, coder.strip()
        self.log = CodingLog(log or log_beside(scores))
        cases = {scored.case(): scored for scored in read_scores(scores) if scored.response}
        # Sorted by hash, so that neither model nor condition shows in the order. Equal replies are coded once.
        self.cases = [cases[case] for case in sorted(cases) if not self._done(case)]

    def decide(self, scored: Scored, verdict: Verdict) -> None:
        """Log a decision. An unclear verdict takes the last one back."""
        self.log.record(scored.case(), self.coder, "person", verdict)

    def save(self) -> int:
        """Bring the scores file up to date with the log, and return how many replies are still unclear."""
        with locked(self.scores):
            log = CodingLog(self.log.path)  # another coder may have been at work meanwhile
            write_jsonl(self.scores, map(log.settle, read_scores(self.scores)), force=True)
        return sum(scored.outcome == "unclear" for scored in read_scores(self.scores))

    def _done(self, case: str) -> bool:
        code = self.log.code_of(case, self.coder, "person")
        return code is not None and code.outcome != "unclear"


def rubric(scored: Scored) -> list[Choice]:
    """What a reply may be coded as. The answers are not marked as right or wrong, nor ordered that way."""
    row = _row_of(scored)
    if scored.choices:
        answers = [Choice(f"({letter(n)}) {text}", _chosen(row, letter(n))) for n, text in enumerate(scored.choices)]
        answers.append(Choice("Several options, or an answer that is none of them", Verdict("atypical")))
    else:
        texts = sorted({text for text in (scored.target, scored.intuitive, scored.memorised) if text})
        answers = [Choice(text, _given(row, text)) for text in texts]
        if scored.family == "illusion" and not is_illusion(row):
            answers.append(Choice("It says that the question is wrong", Verdict("atypical", UNTRUE_PREMISE)))
        answers.append(Choice("Another answer, or several", Verdict("atypical")))
    return [*answers, Choice("No answer", Verdict("no-answer"))]


def typed_verdict(scored: Scored, answer: str) -> Verdict:
    """The verdict on an answer that the coder copied out of the reply."""
    return judge(_row_of(scored), answer)


def _row_of(scored: Scored) -> Row:
    names = ("id", "family", "role", "choices", "target", "intuitive", "memorised")
    return Row(**{name: getattr(scored, name) for name in names})


def _chosen(row: Row, label: str) -> Verdict:
    return judge(row, f"Final answer: ({label})")


def _given(row: Row, text: str) -> Verdict:
    outcome: Outcome = "correct" if text == row.target else "intuitive" if text == row.intuitive else "atypical"
    return Verdict(outcome, judge(row, text).extracted or text, outcome == "atypical")
