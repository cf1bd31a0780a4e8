from pathlib import Path

import click

from itemforge.cli._model import ModelOptions, model_options
from itemforge.cli._outputs import check_suffix
from itemforge.cli._shared import OUTPUT, PATH, force_option, say


@click.command("score")
@click.argument("export", type=PATH)
@click.argument("replies", nargs=-1, required=True, type=PATH)
@click.option(
    "-o", "--output", type=OUTPUT, default="-", help="The scores, as .jsonl or .csv. Default: standard output."
)
@click.option("--label", default="", metavar="NAME", help="Who replied, in place of what the files say.")
@click.option("--codes", type=PATH, help="The log of `itemforge code`. Default: NAME.codes.jsonl beside NAME.jsonl.")
@click.option("--judge", is_flag=True, help="Let a model decide unclear replies to illusions; see the options below.")
@model_options
@force_option
def command(
    export: Path,
    replies: tuple[Path, ...],
    output: Path,
    label: str,
    codes: Path | None,
    judge: bool,
    asking: ModelOptions,
    force: bool,
) -> None:
    """Find each reply's final answer, and compare it with the key and the lure.

    EXPORT is a file or folder that `itemforge export` wrote. REPLIES are JSON Lines of id and response, tables of
    people's answers, OpenAI Batch output, or logs of Inspect, lm-eval or promptfoo.

    \b
    Examples:
      itemforge score crt.jsonl replies.jsonl -o scores.jsonl
      itemforge score survey/ answers.csv --label students -o students.jsonl
      itemforge score task/ logs/*.eval -o scores.jsonl --judge --model NAME
    """
    import shlex

    from itemforge.bank.workspace import Workspace
    from itemforge.errors import ItemforgeError
    from itemforge.evaluation.scoring import OUTCOMES
    from itemforge.evaluation.scoring.coding import CodingLog, log_beside
    from itemforge.evaluation.scoring.run import score
    from itemforge.evaluation.scoring.scored import Scored
    from itemforge.files.cells import write_records
    from itemforge.files.printable import counted
    from itemforge.files.writing import STDOUT, refuse_to_replace, write_jsonl

    check_suffix(output, ".jsonl", ".csv")
    if not judge and (asking.model or asking.base_url):
        raise click.UsageError(
            "--model and --base-url choose the judge: add --judge. To name who replied, use --label."
        )
    if codes and not judge and not codes.is_file():
        raise ItemforgeError(f"{codes} does not exist. Name a log that `itemforge code` wrote.")
    codes = codes or (None if output == STDOUT else log_beside(output))
    if output.resolve() in {path.resolve() for path in (export, export / "rows.jsonl", *replies, codes or export)}:
        raise ItemforgeError(f"{output} is one of the inputs. Write the scores to another file.")
    refuse_to_replace(output, force)
    server = asking.server(Workspace.of(export)) if judge else None
    scores = score(export, replies, label=label, codes=codes, notify=say)
    problems = []
    if server:
        from itemforge.evaluation.scoring.model_judge import ask_judge

        problems = ask_judge(scores.rows, CodingLog(codes), server, asking.limits())
    as_table = output.suffix.lower() == ".csv"
    if as_table:
        write_records(output, Scored, scores.rows, force=force)
    else:
        write_jsonl(output, scores.rows, force=force)

    counts = scores.outcomes()
    tally = ", ".join(f"{counts[outcome]:,} {outcome}" for outcome in OUTCOMES)
    say(f"Scored {counted(len(scores.rows), 'reply', 'replies')}: {tally}.")
    if decided := sum(row.scored_by != "rules" for row in scores.rows):
        say(f"{decided:,} of them were decided by a coder or a judge, as `scored_by` records.")
    for message in (*scores.omissions(), *problems):
        say(message)
    if as_table:
        say("A table is for R, SPSS and the like. `report` and `code` read scores written as .jsonl.")
    elif counts["unclear"] and output != STDOUT:
        say(f"Decide the unclear ones with: itemforge code {shlex.quote(str(output))} --as NAME")
    if problems or not scores.complete:
        raise click.exceptions.Exit(1)
