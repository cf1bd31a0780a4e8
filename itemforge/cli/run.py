from pathlib import Path
from typing import TYPE_CHECKING

import click

from itemforge.cli._model import ModelOptions, model_options
from itemforge.cli._outputs import check_suffix
from itemforge.cli._shared import OUTPUT, PATH, force_option, progress, say

if TYPE_CHECKING:
    from itemforge.evaluation.run import Ran

_REASONS_SHOWN = 3


@click.command("run")
@click.argument("export", type=PATH)
@click.option("-o", "--output", type=OUTPUT, required=True, help="The file of replies to write, or -.")
@model_options
@click.option("--completions", is_flag=True, help="Have a base model continue each prompt, instead of chatting.")
@click.option("--temperature", type=click.FloatRange(0, 2), help="Default: none is sent, and the server's own holds.")
@click.option("--max-reply-tokens", type=click.IntRange(min=1), help="Default: 4,096; with --completions, 500.")
@force_option
def command(
    export: Path,
    output: Path,
    asking: ModelOptions,
    completions: bool,
    temperature: float | None,
    max_reply_tokens: int | None,
    force: bool,
) -> None:
    """Ask a model every prompt of an export.

    Replies are saved as they arrive. Run the same command again to finish an interrupted run, or to retry failures.

    \b
    Examples:
      itemforge run crt.jsonl --model gpt-5.5 --max-tokens 500000 -o replies.jsonl
      itemforge run crt.jsonl --base-url http://127.0.0.1:8080/v1 --model local --temperature 0 -o replies.jsonl
    """
    from itemforge.bank.workspace import Workspace
    from itemforge.evaluation.exporters import ROWS_FILE
    from itemforge.evaluation.run import requests_for, run
    from itemforge.files.printable import counted

    check_suffix(output, ".jsonl")
    if output.resolve() in (export.resolve(), export.resolve() / ROWS_FILE):
        raise click.UsageError(f"{output} is the export itself. Write the replies to another file.")
    requests = requests_for(export, completions=completions, temperature=temperature, max_reply_tokens=max_reply_tokens)
    server = asking.server(Workspace.of(export))
    say(f"Asking {server.model} at {server.address}: {counted(len(requests), 'prompt')}.")
    try:
        with progress("Asking", len(requests)) as advance:
            ran = run(requests, output, server, asking.limits(), force=force, advance=advance)
    except KeyboardInterrupt:
        say("The replies so far are in the journal. Run the same command again to go on, and to write them out.")
        raise
    _summarise(ran, output)
    if ran.failures or ran.not_asked:
        raise click.exceptions.Exit(1)


def _summarise(ran: "Ran", output: Path) -> None:
    from itemforge.files.printable import counted

    say(f"Wrote {counted(ran.answered, 'reply', 'replies')} to {output} ({ran.usage}).")
    if ran.truncated:
        say(f"{counted(ran.truncated, 'reply', 'replies')} ran out of room. A higher --max-reply-tokens gives more.")
    if ran.failures:
        say(f"{counted(ran.failures.total(), 'request')} failed. Run the command again to retry.")
        for reason, count in ran.failures.most_common(_REASONS_SHOWN):
            say(f"  {count:,} × {reason}")
    if ran.not_asked:
        say(f"{counted(ran.not_asked, 'prompt')} not asked. {ran.stopped}")
