from pathlib import Path

import click

from itemforge.cli._model import MORE_ROOM, model_options, reply_tokens_option
from itemforge.cli._shared import PATH, emit, say
from itemforge.llm.options import ModelOptions


@click.command("model")
@click.argument("packet", type=PATH)
@model_options
@reply_tokens_option
def command(packet: Path, asking: ModelOptions, max_reply_tokens: int | None) -> None:
    """Have a language model fill in a packet, as a first screen.

    Its verdicts are recorded as a model's. The supervisor sees them, and they never count as a person's.

    \b
    Example:
      itemforge review model packets/ann.json --base-url http://127.0.0.1:8080/v1 --model local
    """
    from itemforge.authoring.review.screening import screen
    from itemforge.bank.workspace import Workspace
    from itemforge.llm.faults import CapReached

    server = asking.server(Workspace.of(packet))
    session, problems, usage, stopped = screen(packet, server, asking.limits(), max_reply_tokens)
    if stopped and not session.done and not isinstance(stopped, CapReached):
        raise stopped
    say(f"{session.by.model} has judged {session.done:,} of {session.total:,} questions. Used {usage}.")
    if problems:
        say(f"Unusable replies: {', '.join(f'{problem} ({count:,})' for problem, count in problems.most_common())}.")
    if problems["truncated"]:
        say(MORE_ROOM)
    if stopped:
        say(str(stopped))
    if session.done:
        emit(str(session.log))
        say("Take that file in with `itemforge review merge`.")
    if session.done < session.total:
        raise click.exceptions.Exit(1)
