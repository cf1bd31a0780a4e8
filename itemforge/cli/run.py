from pathlib import Path
from typing import Any

import click

from itemforge.cli._model import model_options, reply_tokens_option
from itemforge.cli._shared import OUTPUT, PATH, emit, force_option, progress, say
from itemforge.limits import MAX_MODEL_SEED, MAX_REPEATS
from itemforge.llm.options import ModelOptions


@click.command("run")
@click.argument("export", type=PATH)
@click.option("-o", "--output", type=OUTPUT, required=True, help="The file of replies to write, or -.")
@model_options
@click.option("--completions", is_flag=True, help="Have a base model continue each prompt, instead of chatting.")
@click.option("--temperature", type=click.FloatRange(0, 2), help="Default: none is sent, and the server's own holds.")
@click.option("--repeats", type=click.IntRange(1, MAX_REPEATS), help="Ask each prompt this many times. Default: 1.")
@click.option("--seed", type=click.IntRange(0, MAX_MODEL_SEED), help="For sampling; each repeat takes the next number.")
@click.option("--system", metavar="TEXT", help="A system message for every prompt.")
@click.option(
    "--logprobs",
    type=click.IntRange(0, 20),
    is_flag=False,
    flag_value=5,
    metavar="[N]",
    help="Keep each token's log-probability, and those of the N likeliest tokens (5 if N is left out).",
)
@reply_tokens_option
@click.option("--dry-run", is_flag=True, help="Show the first prompt and the expected cost. Send and change nothing.")
@force_option
def command(
    export: Path, output: Path, asking: ModelOptions, completions: bool, dry_run: bool, force: bool, **flags: Any
) -> None:
    """Ask a model every prompt of an export.

    Replies are saved as they arrive. Run the same command again to finish an interrupted run, or to retry failures.

    \b
    Examples:
      itemforge run crt.jsonl --model gpt-5.5 --max-tokens 500000 -o replies.jsonl
      itemforge run crt.jsonl --base-url http://127.0.0.1:8080/v1 --model local --temperature 0 -o replies.jsonl
      itemforge run crt.jsonl --repeats 5 --reasoning-effort none --request-option top_p=0.9 -o replies.jsonl
    """
    from itemforge.evaluation.run import prepare, preview, run

    requests, server = prepare(export, output, asking, flags, completions=completions, notify=say, dry_run=dry_run)
    if dry_run:
        emit(preview(requests.values(), output, server))
        return
    try:
        with progress("Asking", len(requests)) as advance:
            ran = run(requests, output, server, asking.limits(), force=force, advance=advance, notify=say)
    except KeyboardInterrupt:
        say("The replies so far are in the journal. Run the same command again to go on, and to write them out.")
        raise
    for message in ran.summary(output):
        say(message)
    if ran.failures or ran.not_asked:
        raise click.exceptions.Exit(1)
