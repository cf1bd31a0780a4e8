from pathlib import Path

import click

from itemforge.cli._names import completing, families
from itemforge.cli._outputs import check_suffix
from itemforge.cli._shared import OUTPUT, force_option, progress, say

_PREVIEW = 2
_LONG_RUN = 5_000


@click.command("generate")
@click.argument("family", shell_complete=completing(families))
@click.option("--type", "crt_type", type=click.Choice(["1", "2", "3"]), help="With `crt`: which classic problem.")
@click.option("-n", "n", type=click.IntRange(min=1), default=10, show_default=True, help="How many traps.")
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), default=0, help="The same seed gives the same items.")
@click.option("--with-controls", is_flag=True, help="Add each trap's control, and its twin, arithmetic or probe.")
@click.option("--varied", is_flag=True, help="Vary the structure too: periods, factors, shares, units.")
@click.option("--story", "stories", multiple=True, metavar="NAME", help="Use only this story. May be repeated.")
@click.option("-o", "--output", type=OUTPUT, help="The file to write, or -. Default: a new one in items/generated/.")
@force_option
def command(
    family: str,
    crt_type: str | None,
    n: int,
    seed: int,
    with_controls: bool,
    varied: bool,
    stories: tuple[str, ...],
    output: Path | None,
    force: bool,
) -> None:
    """Make new items of one family.

    Without -o, nothing that items/ already holds is made again.

    \b
    Examples:
      itemforge generate crt --type 3 -n 50
      itemforge generate crt --type 1 -n 200 --seed 7 --varied --with-controls -o pairs.jsonl
      itemforge generate sunk-cost -n 16 --with-controls
    """
    from collections import Counter
    from contextlib import ExitStack, closing

    from itemforge.bank.files import ITEM_DECODER
    from itemforge.bank.workspace import Workspace
    from itemforge.files.locks import locked
    from itemforge.files.printable import counted
    from itemforge.files.writing import STDOUT, atomic_write, refuse_to_replace
    from itemforge.generators.lines import encoded_sets
    from itemforge.generators.request import chosen_stories, held_in, new_file, repeated_in
    from itemforge.generators.sets import Rounds, Taken

    check_suffix(output, ".jsonl")
    name = _family_name(family, crt_type)
    here = Workspace.of(Path.cwd() if output is None or output == STDOUT else output)
    bound_stories = chosen_stories(name, here, stories)
    if not stories and not all(script.ships for script in bound_stories):
        from itemforge.authoring.review_log.decisions import Decisions

        rejected = list(filter(Decisions(here).rejects, bound_stories))
        bound_stories = [script for script in bound_stories if script not in rejected]
        for script in rejected:
            say(f"Passed over {script.id}: reviewers rejected one of its items. Mend it, or name it with --story.")
    is_named = output is not None and output != STDOUT
    preview: list[bytes] = []
    by_story = Counter[str]()

    with ExitStack() as stack:
        taken = Taken()
        if output is None:
            if not here.items.is_dir():
                say(f"There is no workspace here yet, so this starts one: {here.items}\n")
            stack.enter_context(locked(here.items, say))
            taken, output = held_in(here, say), new_file(here, name, seed)
        refuse_to_replace(output, force)
        rounds = Rounds(bound_stories, n, seed=seed, with_controls=with_controls, varied=varied)
        sets = stack.enter_context(closing(encoded_sets(rounds, taken)))
        with atomic_write(output, force=force) as stream, progress("Generating", n, worth_it=n >= _LONG_RUN) as advance:
            for story, lines in sets:
                if len(preview) < _PREVIEW:
                    preview.append(lines.partition(b"\n")[0])
                by_story[story] += len(rounds.roles)
                stream.write(lines)
                advance(1)

    written, from_own = by_story.total(), sum(by_story[script.id] for script in bound_stories if not script.ships)
    if output != STDOUT:
        from itemforge.cli._items import described

        say("\n".join(f"{described(ITEM_DECODER.decode(line), solution=False)}\n" for line in preview))
    others = f" and {counted(written - n, 'companion')}" if written > n else ""
    place = "standard output" if output == STDOUT else _short(output)
    say(f"Wrote {counted(n, f'{name} trap')}{others} to {place}.")
    if is_named and output.resolve().is_relative_to(here.items) and (repeats := repeated_in(here, output)):
        say(f"Warning: items/ holds {repeats:,} of these sets already. Choose another --seed, or leave out -o.")
    if not bound_stories[0].family.provable:
        say("Their keys rest on facts about the world, so they count as unproved.")
    elif from_own:
        say(f"Items from your own stories: {from_own:,}. `itemforge validate` says whether their keys are proved.")


def _family_name(family: str, crt_type: str | None) -> str:
    if family == "crt" and crt_type is None:
        raise click.UsageError("`crt` needs --type: 1 (sum and difference), 2 (parallel work) or 3 (growth).")
    if family != "crt" and crt_type and family != f"crt{crt_type}":
        raise click.UsageError(f"--type goes with `crt` only. Leave it out for {family!r}.")
    return f"crt{crt_type}" if crt_type else family


def _short(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
