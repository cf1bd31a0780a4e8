from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from itemforge.cli._model import model_options, reply_tokens_option
from itemforge.cli._shared import bank_paths, emit, progress, say
from itemforge.files.printable import counted
from itemforge.llm.options import ModelOptions

if TYPE_CHECKING:
    from itemforge.authoring.formalising.run import Formalised
    from itemforge.authoring.proof.context import Context

_NOT_WRITTEN = {
    "disagreed": "the two readings disagree. Choose between them in `itemforge review adjudicate`.",
    "no formula": "the model says that no formula fits.",
    "unusable": "the model gave no usable formula. Try another --model, or write it yourself.",
    "failed": "a request failed or its reply was cut off. Run the command again.",
    "changed meanwhile": "edited while the model was asked. Run the command again.",
}


@click.command("formalise")
@bank_paths
@model_options
@click.option("--check-model", metavar="NAME", help="Gives the second reading. Default: the same model.")
@reply_tokens_option
@click.option("--dry-run", is_flag=True, help="Show the first request and the size of the work, and send nothing.")
def command(
    paths: tuple[Path, ...], asking: ModelOptions, check_model: str | None, max_reply_tokens: int | None, dry_run: bool
) -> None:
    """Have a model write the formulas that are missing.

    It sees each question and its options, and never a key. Where two readings agree, the formula is saved in the bank
    and checks the key. No key is changed. Run the same command again to finish an interrupted run.

    \b
    Examples:
      itemforge formalise items/typed.jsonl --model gpt-5.5 --max-tokens 500000
      itemforge formalise items/ --base-url http://127.0.0.1:8080/v1 --model local
    """
    import asyncio

    from itemforge.authoring.formalising.prompts import APPROACHES, first_request
    from itemforge.authoring.formalising.run import formalise, lacks_formula
    from itemforge.authoring.proof.context import Context
    from itemforge.authoring.review.assign import workspace_of
    from itemforge.bank.files import bank_files, read_items
    from itemforge.llm.client import Client
    from itemforge.llm.faults import CapReached
    from itemforge.llm.journal import Journal

    files = bank_files(paths, say)
    workspace = workspace_of(files)
    context = Context(workspace)
    wanted = [placed for placed in read_items(files) if lacks_formula(placed.item, context)]
    if not wanted:
        say("No formula is missing: every item has one, is proved, or is of a kind that has none.")
        return
    if dry_run:
        requests = [first_request(item.question, item.options, APPROACHES[0], "", None) for item, _, _ in wanted]
        emit("\n\n".join(message["content"] for message in requests[0].messages()))
        tokens = 2 * sum(request.likely_prompt_tokens() for request in requests)
        say(f"{counted(len(wanted), 'item')}: {2 * len(wanted):,} requests or more, of about {tokens:,} prompt tokens.")
        return
    server = asking.server(workspace)
    client = Client(server, asking.limits(), Journal(workspace.runs / "formalise.jsonl"))
    second = check_model or workspace.settings().model.check_model
    say(f"Asking {server.model} at {server.address} for two readings of {counted(len(wanted), 'item')}.")
    with progress("Asking", len(wanted)) as advance:
        done = asyncio.run(formalise(wanted, client, second, max_reply_tokens, advance))
    if client.stopped and not done and not isinstance(client.stopped, CapReached):
        raise client.stopped
    _summarise(done, context)
    say(f"Used {client.usage}.")
    if left := len(wanted) - len(done):
        say(f"{counted(left, 'item')} not reached. {client.stopped}")
    if left or any(one.outcome in ("unusable", "failed", "changed meanwhile") for one in done):
        raise click.exceptions.Exit(1)


def _summarise(done: "list[Formalised]", context: "Context") -> None:

    from itemforge.authoring.proof.proof import Proof
    from itemforge.authoring.proof.reasons import account_of

    counts, checked = Counter(one.outcome for one in done), 0
    for (_, file, line), outcome, item, detail in done:
        if outcome == "written" and (proof := Proof(item, context)).status != "unchecked":
            checked += 1
        elif outcome == "written":
            emit(f"{file}:{line}: warning: {item.id}: {account_of(proof).reason}\n  {item.formula}")
        elif detail:
            emit(f"{file}:{line}: {outcome}: {item.id}: {detail}")
    say(f"Wrote {counted(counts['written'], 'formula')}: {counted(checked, 'key')} checked.")
    if differing := counts["written"] - checked:
        say(f"{counted(differing, 'key')} not borne out, and left unchanged. See `itemforge review adjudicate`.")
    for name, remark in _NOT_WRITTEN.items():
        if count := sum(one.outcome == name for one in done):
            say(f"{counted(count, 'item')}: {remark}")
