"""Scoring by the rules, and then by a judge where one is asked for."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError
from itemforge.evaluation.scoring.coding import CodingLog
from itemforge.evaluation.scoring.run import Scores, score
from itemforge.llm.options import ModelOptions


def score_with_judge(
    export: Path,
    replies: Iterable[Path],
    judge: bool,
    asking: ModelOptions,
    *,
    codes: Path | None,
    usual_codes: Path | None = None,
    **options: Any,
) -> tuple[Scores, list[str]]:
    """The scores, and what went wrong in judging. `options` are those of `score`.

    `codes` is a coding log that the user named, and `usual_codes` the one to use otherwise, which need not exist.
    """
    if not judge and (asking.model or asking.base_url):
        raise ItemforgeError("--model and --base-url choose the judge: add --judge. To name who replied, use --label.")
    if codes and not judge and not codes.is_file():
        raise ItemforgeError(f"{codes} does not exist. Name a log that `itemforge code` wrote.")
    server = asking.server(Workspace.of(export)) if judge else None  # first, so that a missing key costs no wait
    scores = score(export, replies, codes=(log := codes or usual_codes), **options)
    if server is None:
        return scores, []
    from itemforge.evaluation.scoring.model_judge import ask_judge

    return scores, ask_judge(scores.rows, scores.exported, CodingLog(log), server, asking.limits())
