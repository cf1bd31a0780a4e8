import shlex
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from itemforge.cli._model import model_options
from itemforge.cli._shared import OUTPUT, PATH, force_option, say
from itemforge.errors import ItemforgeError
from itemforge.files.printable import counted
from itemforge.files.suffixes import check_suffix
from itemforge.llm.options import ModelOptions

if TYPE_CHECKING:
    from itemforge.evaluation.scoring.scored import Scored


@click.command("score")
@click.argument("export", type=PATH)
@click.argument("replies", nargs=-1, required=True, type=PATH)
@click.option(
    "-o", "--output", type=OUTPUT, default="-", help="The scores, as .jsonl or .csv. Default: standard output."
)
@click.option("--label", default="", metavar="NAME", help="Who replied, in place of what the files say.")
@click.option("--codes", type=PATH, help="The log of `itemforge code`. Default: NAME.codes.jsonl beside NAME.jsonl.")
@click.option("--judge", is_flag=True, help="Let a model read the unclear replies; see the options below.")
@click.option(
    "--audit",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="Have N of the rules' own decisions read again: by the judge, or else in `itemforge code`.",
)
@click.option(
    "--choice-codes",
    type=click.Choice(["from-1", "from-0", "text"]),
    help="What a number means where people chose an option: its place from 1 or from 0, or the option's own text. "
    "Default: told from the file.",
)
@click.option(
    "--keep-excluded", is_flag=True, help="Also score people who failed an attention check, and questions seen before."
)
@model_options
@force_option
def command(
    export: Path,
    replies: tuple[Path, ...],
    output: Path,
    codes: Path | None,
    judge: bool,
    audit: int,
    choice_codes: str | None,
    asking: ModelOptions,
    force: bool,
    **options: Any,
) -> None:
    """Find each reply's final answer, and compare it with the key and the lure.

    EXPORT is a file or folder that `itemforge export` wrote. REPLIES are JSON Lines of id and response, tables of
    people's answers, OpenAI Batch output, or logs of Inspect, lm-eval or promptfoo.

    \b
    Examples:
      itemforge score crt.jsonl replies.jsonl -o scores.jsonl
      itemforge score survey/ answers.csv --label students -o students.jsonl
      itemforge score task/ logs/*.eval -o scores.jsonl --judge --model NAME --audit 100
    """
    from itemforge.evaluation.scoring.coding import log_beside
    from itemforge.evaluation.scoring.judged import score_with_judge
    from itemforge.evaluation.scoring.scored import write_scores
    from itemforge.files.writing import STDOUT

    if audit and not judge and output.suffix.lower() == ".csv":
        raise click.UsageError("--audit needs a reader: add --judge, or write .jsonl for `itemforge code`.")
    log = codes or (None if output == STDOUT else log_beside(output))
    _check_output(output, [export, export / "rows.jsonl", *replies, log or export], force)
    options |= {"codes": codes, "usual_codes": log, "audit": audit, "choice_codes": choice_codes or ""}
    scores, problems = score_with_judge(export, replies, judge, asking, **options, notify=say)
    write_scores(output, scores.rows, force=force)
    for message in (*_summary(scores.rows), *scores.omissions(), *problems):
        say(message)
    if output != STDOUT:
        _say_next_step(output, scores.rows, "unclear and audited" if audit and not judge else "unclear")
    if problems or not scores.complete:
        raise click.exceptions.Exit(1)


def _check_output(output: Path, inputs: list[Path], force: bool) -> None:
    from itemforge.files.writing import refuse_to_replace

    check_suffix(output, ".jsonl", ".csv")
    if output.resolve() in {path.resolve() for path in inputs}:
        raise ItemforgeError(f"{output} is one of the inputs. Write the scores to another file.")
    refuse_to_replace(output, force)


def _say_next_step(output: Path, rows: "list[Scored]", undecided: str) -> None:
    if output.suffix.lower() == ".csv":
        say("A table is for R, SPSS and the like. `report` and `code` read scores written as .jsonl.")
        return
    scores = shlex.quote(str(output))
    if any(row.outcome == "unclear" or row.audit_outcome == "pending" for row in rows):
        say(f"Decide the {undecided} ones with: itemforge code {scores} --as NAME")
    say(f"Wrote {output}. For the results: itemforge report {scores} -o report.html")


def _summary(rows: "list[Scored]") -> Iterator[str]:
    from itemforge.evaluation.scoring import OUTCOMES

    counts = Counter(row.outcome for row in rows)
    has_pairs, has_keys = any(row.pull for row in rows), not all(row.pull for row in rows)
    possible = {"correct": has_keys, "intuitive": has_keys, "atypical": has_keys, "answered": has_pairs}
    tally = ", ".join(f"{counts[outcome]:,} {outcome}" for outcome in OUTCOMES if possible.get(outcome, True))
    yield f"Scored {counted(len(rows), 'reply', 'replies')}: {tally}."
    if decided := sum(row.scored_by != "rules" for row in rows):
        yield f"{decided:,} of them were decided by a coder or a judge, as `scored_by` records."
    if cut := sum(row.cut_off for row in rows):
        yield f"{counted(cut, 'reply was', 'replies were')} cut off at a limit on tokens, and scored as no-answer."
    if audited := [row for row in rows if row.audited_by]:
        agreeing = sum(row.audit_outcome == row.outcome for row in audited)
        yield f"Audit: the second reader agrees with the rules on {agreeing:,} of {len(audited):,}."
