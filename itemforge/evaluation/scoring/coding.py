"""Decisions on unclear replies. They are appended to a log, so they outlast any number of scoring runs."""

from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from itemforge.bank.item import letter
from itemforge.english.replies import Blank
from itemforge.errors import ItemforgeError
from itemforge.evaluation.row import Row
from itemforge.evaluation.scoring.scored import RULES, Scored, read_scores
from itemforge.evaluation.scoring.verdicts import (
    UNTRUE_PREMISE,
    Outcome,
    Verdict,
    has_no_answer,
    is_anchored,
    is_illusion,
    judge,
    verdict_of,
)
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
    audit: Annotated[bool, Meta(description="A second reading of what the rules decided; it changes no outcome.")] = (
        False
    )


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
        self._codes: defaultdict[tuple[str, bool], dict[tuple[str, str], Code]] = defaultdict(dict)
        self.has_people = False
        decoder = msgspec.json.Decoder(Code)
        for number, line in read_lines(path) if path and path.exists() else ():
            try:
                self._keep(decode_line(line, decoder))
            except NewerFormat as error:
                raise ItemforgeError(f"{path}:{number}: {error}") from None
            except Unreadable as error:
                self.damaged.append(f"{path}:{number}: {error.problem} That decision is ignored.")

    def record(self, scored: Scored, coder: str, kind: Literal["person", "model"], verdict: Verdict) -> None:
        code = Code(
            case=scored.case(),
            audit=bool(scored.audit_outcome),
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

    def code_of(self, scored: Scored, coder: str, kind: str) -> Code | None:
        return self._codes_on(scored).get((kind, coder))

    def settle(self, scored: Scored) -> Scored:
        """Apply the decisions on a reply that is unclear, or drawn for audit. People outrank models, and must agree."""
        logged = list(self._codes_on(scored).values()) if scored.response and not scored.cut_off else []
        if not logged:
            return scored
        codes = [code for code in logged if code.outcome != "unclear"]
        codes = [code for code in codes if code.kind == "person"] or codes
        agreed = len({(code.outcome, code.extracted if scored.choices or scored.pull else "") for code in codes}) == 1
        if scored.audit_outcome:
            _record_audit(scored, codes or [code for code in logged if code.kind == "model"], agreed)
        elif agreed:
            last = codes[-1]
            scored.outcome, scored.extracted, scored.as_memorised = last.outcome, last.extracted, last.as_memorised
            scored.scored_by = _names(codes)
        else:
            scored.outcome, scored.extracted, scored.as_memorised, scored.scored_by = "unclear", "", False, RULES
        return scored

    def _codes_on(self, scored: Scored) -> dict[tuple[str, str], Code]:
        return self._codes.get((scored.case(), bool(scored.audit_outcome)), {}) if self._codes else {}

    def _keep(self, code: Code) -> None:
        self._codes[code.case, code.audit][code.kind, code.coder] = code
        self.has_people = self.has_people or code.kind == "person"


def _record_audit(scored: Scored, codes: list[Code], agreed: bool) -> None:
    """A judge's "unclear" may be among `codes`, since that is its reading. `agreed` says that the others are at one."""
    scored.audited_by = _names(codes)
    if codes and codes[-1].outcome == scored.outcome == "answered":  # two readings of a version must give one value
        agreed &= codes[-1].extracted == scored.extracted
    scored.audit_outcome = codes[-1].outcome if agreed else "unclear" if codes else "pending"


def _names(codes: list[Code]) -> str:
    return f"{codes[-1].kind}: {', '.join(sorted(code.coder for code in codes))}" if codes else ""


class Coding:
    """One person's way through the unclear replies of a scores file, mixed with those drawn for audit."""

    def __init__(self, scores: Path, coder: str, log: Path | None = None) -> None:
        if not coder.strip():
            raise ItemforgeError("The coder's name is empty. Give one with --as.")
        self.scores, self.coder = scores, coder.strip()
        self.log = CodingLog(log or log_beside(scores))
        cases = {scored.case(): scored for scored in read_scores(scores) if scored.response and not scored.cut_off}
        # Sorted by hash, so that neither model nor condition shows in the order. Equal replies are coded once.
        self.cases = [cases[case] for case in sorted(cases) if not self._done(cases[case])]

    def decide(self, scored: Scored, verdict: Verdict) -> None:
        """Log a decision. An unclear verdict takes the last one back."""
        self.log.record(scored, self.coder, "person", verdict)

    def save(self) -> int:
        """Bring the scores file up to date with the log, and return how many replies are still unclear."""
        with locked(self.scores):
            log = CodingLog(self.log.path)  # another coder may have been at work meanwhile
            write_jsonl(self.scores, map(log.settle, read_scores(self.scores)), force=True)
        return sum(scored.outcome == "unclear" for scored in read_scores(self.scores))

    def _done(self, scored: Scored) -> bool:
        code = self.log.code_of(scored, self.coder, "person")
        return code is not None and code.outcome != "unclear"


def rubric(scored: Scored) -> list[Choice]:
    """What a reply may be coded as. The answers are not marked as right or wrong, nor ordered that way."""
    row = _row_of(scored)
    answers = [Choice(f"({letter(n)}) {text}", _chosen(row, letter(n))) for n, text in enumerate(scored.choices)]
    if scored.pull:
        label = "Several options, or none" if answers else "No one value on the scale (if it gives one, press t)"
        return [*answers, Choice(label, Verdict("no-answer"))]
    if scored.choices:
        answers.append(Choice("Several options, or an answer that is none of them", Verdict("atypical")))
    else:
        key = "" if has_no_answer(row) else scored.target
        texts = sorted({text for text in (key, scored.intuitive, scored.memorised) if text})
        answers = [Choice(text, _given(row, text)) for text in texts]
        if scored.family == "illusion" and not is_illusion(row):
            answers.append(Choice("It says that the question is wrong", Verdict("atypical", UNTRUE_PREMISE)))
        answers.append(Choice("It says that the question cannot be answered", verdict_of(row, Blank.UNANSWERABLE)))
        other = "Several answers, or no amount (to type another, press t)" if is_anchored(row) else ""
        answers.append(Choice(other or "Another answer, or several", Verdict("atypical")))
    return [*answers, Choice("No answer", Verdict("no-answer"))]


def typed_verdict(scored: Scored, answer: str) -> Verdict:
    """The verdict on an answer that the coder copied out of the reply."""
    return judge(_row_of(scored), answer)


def _row_of(scored: Scored) -> Row:
    names = ("id", "family", "role", "question", "choices", "target", "intuitive", "memorised", "language", "values")
    of_pairs = ("pull", "answer_kind", "unit", "scale")
    return Row(**{name: getattr(scored, name) for name in (*names, *of_pairs)})


def _chosen(row: Row, label: str) -> Verdict:
    return judge(row, f"Final answer: ({label})")


def _given(row: Row, text: str) -> Verdict:
    outcome: Outcome = "correct" if text == row.target else "intuitive" if text == row.intuitive else "atypical"
    return Verdict(outcome, judge(row, text).extracted or text, outcome == "atypical")
