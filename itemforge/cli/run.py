from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from itemforge.cli._model import ModelOptions, model_options, reply_tokens_option
from itemforge.cli._outputs import check_suffix
from itemforge.cli._shared import OUTPUT, PATH, force_option, progress, say
from itemforge.limits import MAX_MODEL_SEED, MAX_REPEATS

if TYPE_CHECKING:
    from itemforge.evaluation.run import Ran

_REASONS_SHOWN = 3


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
@force_option
def command(export: Path, output: Path, asking: ModelOptions, completions: bool, force: bool, **flags: Any) -> None:
    """Ask a model every prompt of an export.

    Replies are saved as they arrive. Run the same command again to finish an interrupted run, or to retry failures.

    \b
    Examples:
      itemforge run crt.jsonl --model gpt-5.5 --max-tokens 500000 -o replies.jsonl
      itemforge run crt.jsonl --base-url http://127.0.0.1:8080/v1 --model local --temperature 0 -o replies.jsonl
      itemforge run crt.jsonl --repeats 5 --reasoning-effort none --request-option top_p=0.9 -o replies.jsonl
    """
    from msgspec.structs import replace

    from itemforge.bank.workspace import Workspace
    from itemforge.evaluation.exporters import ROWS_FILE
    from itemforge.evaluation.run import requests_for, run
    from itemforge.files.printable import counted

    check_suffix(output, ".jsonl")
    if output.resolve() in (export.resolve(), export.resolve() / ROWS_FILE):
        raise click.UsageError(f"{output} is the export itself. Write the replies to another file.")
    workspace = Workspace.of(export)
    given = {name: value for name, value in flags.items() if value is not None}
    settings = replace(workspace.settings().model, **given)
    requests = requests_for(export, settings, completions=completions)
    server = asking.server(workspace)
    times = f", {settings.repeats:,} times each" if settings.repeats > 1 else ""
    say(f"Asking {server.model} at {server.address}: {counted(len(requests) // settings.repeats, 'prompt')}{times}.")
    try:
        with progress("Asking", len(requests)) as advance:
            ran = run(requests, output, server, asking.limits(), force=force, advance=advance, notify=say)
    except KeyboardInterrupt:
        say("The replies so far are in the journal. Run the same command again to go on, and to write them out.")
        raise
    _summarise(ran, output, wants_logprobs=settings.logprobs is not False)
    if ran.failures or ran.not_asked:
        raise click.exceptions.Exit(1)


def _summarise(ran: "Ran", output: Path, wants_logprobs: bool) -> None:
    from itemforge.files.printable import counted

    counts = ran.counts
    say(f"Wrote {counted(counts['answered'], 'reply', 'replies')} to {output} ({ran.usage}).")
    for count, remark in [
        (counts["truncated"], "ran out of room. Run again with higher --max-reply-tokens or caps: the rest are kept."),
        (counts["thought"], "came after hidden thinking. To turn it off, try --reasoning-effort none."),
        (wants_logprobs * (counts["answered"] - counts["with_logprobs"]), "came without log-probabilities."),
        (counts["shortened"], "had more thinking or log-probabilities than fit a line. The journal has them whole."),
    ]:
        if count:
            say(f"{counted(count, 'reply', 'replies')} {remark}")
    if ran.failures:
        say(f"{counted(ran.failures.total(), 'request')} failed. Run the command again to retry.")
        for reason, count in ran.failures.most_common(_REASONS_SHOWN):
            say(f"  {count:,} × {reason}")
    if ran.not_asked:
        say(f"{counted(ran.not_asked, 'prompt')} not asked. {ran.stopped}")
    elif ran.stopped:
        say(ran.stopped)
