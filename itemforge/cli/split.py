from pathlib import Path

import click

from itemforge.cli._outputs import bring_history, warn_if_in_bank
from itemforge.cli._shared import PATH, bank_paths, force_option, say
from itemforge.files.printable import counted

_SHARE = click.FloatRange(0, 1, min_open=True, max_open=True)


@click.command("split")
@bank_paths
@click.option("-o", "--output", type=PATH, required=True, help="The folder for public.jsonl and private.jsonl.")
@click.option("--private", "share", type=_SHARE, default=0.25, show_default=True, help="Each family's private share.")
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), default=0, help="The same seed gives the same parts.")
@force_option
def command(paths: tuple[Path, ...], output: Path, share: float, seed: int, force: bool) -> None:
    """Divide a bank into a public and a private part.

    A set or a story is never divided, so the private part holds no situation that the public part shows. It
    names the private items that anyone could make again.

    \b
    Example:
      itemforge split items/ --private 0.25 -o parts
    """
    import textwrap
    from fractions import Fraction

    from itemforge.authoring.split import split
    from itemforge.bank.files import bank_files

    if not 0 < share < 1:  # NaN passes a range
        raise click.UsageError("--private must lie between 0 and 1.")
    files = bank_files(paths, say)
    counts, exposed, in_public_wording = split(files, output, Fraction(str(share)), seed, force)
    for part in ("public", "private"):
        say(f"Wrote {counted(counts[part], 'item')} to {output / f'{part}.jsonl'}.")
    if counts["rejected"]:
        say(f"Left out {counted(counts['rejected'], 'item')}: rejected in review, or of a rejected trap's set.")
    bring_history(files, output)
    for reason, ids in exposed.items():
        say(f"Anyone could make {counted(len(ids), 'private item')} again. For each, {reason}:")
        say(textwrap.fill(" ".join(ids), 100, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False))
    if in_public_wording:
        say(f"In {counted(in_public_wording, 'private item')} only the numbers are secret: their stories ship.")
    if exposed:
        say(f"`itemforge refresh {output / 'private.jsonl'}` draws secret numbers. Only stories of your own hide more.")
    warn_if_in_bank(output)
