from pathlib import Path
from typing import Any

import click

from itemforge.cli._names import completing, exporters, family_option, role_option
from itemforge.cli._shared import OUTPUT, PATH, bank_paths, force_option, id_option, is_large, progress, say
from itemforge.files.printable import counted
from itemforge.files.suffixes import check_suffix

_TICKS = 1_000_000_000


@click.command("export")
@bank_paths
@click.option(
    "--to",
    metavar="FORMAT",
    shell_complete=completing(exporters),
    help="jsonl (default), csv, inspect, lm-eval, promptfoo, openai-batch, hf, survey, qualtrics, jspsych.",
)
@click.option("-o", "--output", type=OUTPUT, default="-", help="The file or folder to write. Default: standard output.")
@click.option("--condition", "conditions", multiple=True, metavar="NAMES", help="How to ask. Default: bare.")
@click.option("--conditions-file", type=PATH, help="A TOML file with conditions of your own.")
@family_option
@role_option
@id_option
@click.option(
    "-n", "--limit", type=click.IntRange(min=1), help="At most this many items, in whole sets, over all families."
)
@click.option("--accepted-only", is_flag=True, help="Only items accepted in review.")
@click.option("--allow-errors", is_flag=True, help="Export even where validation finds errors.")
@click.option("--shots-from", multiple=True, type=PATH, help="Draw few-shot examples from this bank instead.")
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), default=0, help="For examples, fillers and shuffling.")
@click.option("--model", default="", metavar="NAME", help="With openai-batch: the model to ask.")
@click.option("--temperature", type=click.FloatRange(0, 2), help="With openai-batch. Default: none is sent.")
@click.option(
    "--per-person", type=click.IntRange(min=1), metavar="N", help="For people: questions in a list. Default: one a set."
)
@click.option(
    "--attention-checks", type=click.IntRange(0, 4), metavar="N", help="For people. Default: 2, but 0 in a survey."
)
@click.option(
    "--seen-before/--no-seen-before",
    default=None,
    help="For people: ask which questions they knew. Default: yes, but not in a survey.",
)
@click.option(
    "--welcome", type=PATH, help="With qualtrics or jspsych: a text file for the first page, such as consent."
)
@click.option("--completion-code", metavar="CODE", help="With qualtrics or jspsych: shown at the end, as for Prolific.")
@click.option("--save-url", metavar="URL", help="With jspsych: where answers are posted. Default: saved as a download.")
@force_option
def command(paths: tuple[Path, ...], output: Path, **options: Any) -> None:
    """Check a bank, and write its prompts for a harness or a study of people.

    Rejected items are left out. NAMES are comma-separated; `itemforge conditions` lists the conditions.

    \b
    Examples:
      itemforge export items/ -o crt.jsonl
      itemforge export items/ --condition direct,cot,rot --role trap -o prompts.csv
      itemforge export items/ --condition few-shot-5 --to inspect -o inspect-task
      itemforge export items/ --role trap,control --to survey -o survey
      itemforge export items/ --limit 120 --to jspsych --per-person 12 -o study
    """
    from itemforge.bank.files import bank_files
    from itemforge.cli._findings import refusing_errors
    from itemforge.evaluation.export import export, welcome_text
    from itemforge.evaluation.exporters import People
    from itemforge.files.writing import STDOUT

    check_suffix(output, ".jsonl", ".csv")
    options["welcome"] = options["welcome"] and welcome_text(options["welcome"])
    options["people"] = People(*map(options.pop, People._fields))
    messages: list[str] = []
    with (
        refusing_errors("Mend them, or pass --allow-errors."),
        progress("Exporting", _TICKS, worth_it=is_large(bank_files(paths)) and output != STDOUT) as advance,
    ):
        done = export(
            paths, output, **options, notify=messages.append, advance=lambda share: advance(int(share * _TICKS))
        )
    for message in messages:
        say(message)
    keys = f"{counted(done.proved, 'key')} proved, {done.items - done.proved - done.paired:,} unproved; "
    pairs = f"{counted(done.paired, 'version')} of pairs, with no key; " if done.paired else ""
    say(
        f"Wrote {counted(done.rows, 'row')} from {counted(done.items, 'item')} to "
        f"{'standard output' if output == STDOUT else output}: {keys if done.paired < done.items else ''}"
        f"{pairs}{counted(done.unreviewed, 'item')} unreviewed."
    )
    if done.next_step:
        say(f"Next:\n{done.next_step}")
