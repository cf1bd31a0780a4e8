from pathlib import Path

import click

from itemforge.cli._model import ModelOptions, model_options
from itemforge.cli._shared import PATH, emit, say


@click.command("model")
@click.argument("packet", type=PATH)
@model_options
def command(packet: Path, asking: ModelOptions) -> None:
    """Have a language model fill in a packet, as a first screen.

    Its verdicts are recorded as a model's. The supervisor sees them, and they never count as a person's.

    \b
    Example:
      itemforge review model packets/ann.json --base-url http://127.0.0.1:8080/v1 --model local
    """
    from itemforge.authoring.expansion.screening import screen
    from itemforge.bank.workspace import Workspace
    from itemforge.llm.faults import CapReached

    session, problems, usage, stopped = screen(packet, asking.server(Workspace.of(packet)), asking.limits())
    if stopped and not session.done and not isinstance(stopped, CapReached):
        raise stopped
    say(f"{session.by.model} has judged {session.done:,} of {session.total:,} questions. Used {usage}.")
    if problems:
        say(f"Unusable replies: {', '.join(f'{problem} ({count:,})' for problem, count in problems.most_common())}.")
    if stopped:
        say(str(stopped))
    if session.done:
        emit(str(session.log))
        say("Take that file in with `itemforge review merge`.")
    if session.done < session.total:
        raise click.exceptions.Exit(1)
