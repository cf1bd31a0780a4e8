import sys
from pathlib import Path

import click

from itemforge.cli._shared import PATH, say
from itemforge.errors import ItemforgeError
from itemforge.files.printable import counted


@click.command("code")
@click.argument("scores", type=PATH)
@click.option("--as", "coder", required=True, metavar="NAME", help="Your name, which is logged with each decision.")
@click.option("--codes", type=PATH, help="The log of decisions. Default: NAME.codes.jsonl beside NAME.jsonl.")
def command(scores: Path, coder: str, codes: Path | None) -> None:
    """Decide the replies that `score` left unclear or drew for audit, blind to model and condition.

    Each decision is logged at once, and holds when the replies are scored again. SCORES is updated when you leave.

    \b
    Example:
      itemforge code scores.jsonl --as ana
    """

    from itemforge.evaluation.scoring.coding import Coding

    coding = Coding(scores, coder, codes)
    for message in coding.log.damaged:
        say(message)
    if not coding.cases:
        say(f"There is nothing left for {coding.coder} to code.")
    elif not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise ItemforgeError("Coding needs a terminal. Run the command in one, without a pipe.")
    else:
        from itemforge.tui.coding import CodingApp

        app = CodingApp(coding)
        app.run()
        if app.failure:
            raise app.failure
    say(f"{scores} is up to date, with {counted(coding.save(), 'unclear reply', 'unclear replies')}.")
