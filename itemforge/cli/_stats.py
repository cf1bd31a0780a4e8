"""A bank's statistics as text."""

from collections.abc import Mapping

from itemforge.authoring.stats import BankStats, Guess, Stats
from itemforge.cli._shared import aligned
from itemforge.files.printable import counted, excerpt

_MOST_GUESSES = 10


def as_text(bank: BankStats) -> str:
    whole = bank.all
    families = counted(len(bank.families), "family", "families")
    stories = f", {counted(whole.stories, 'story', 'stories')}" if whole.stories else ""
    facts = {
        "Roles": _listed(whole.roles),
        "Origins": _listed(whole.origins),
        "Answers": f"{whole.with_options:,} with options, {whole.items - whole.with_options:,} open; "
        f"{whole.with_lure:,} with a lure; {whole.without_key:,} without a usable key",
        "Pairs": f"{whole.pairs:,}, which have no key" if whole.pairs else "",
        "Key at": ", ".join(f"{place} {count:,}" for place, count in whole.key_positions.items()),
    }
    parts = [
        f"{counted(whole.items, 'item')} in {counted(whole.sets, 'set')}: {families}{stories}.",
        "\n".join(f"{name + ':':<9}{text}" for name, text in facts.items() if text),
    ]
    if guesses := _guesses(whole):
        parts.append("\n".join(aligned([("Guessing without reading", "Items", "Score"), *guesses])))
    if whole.never_right:
        rows = [
            (excerpt(option, 50), f"{count:,}", excerpt(name, 30))
            for name, stats in bank.families.items()
            for option, count in stats.never_right.items()
        ]
        parts.append(
            "\n".join(aligned([("Never right, in this or a like wording", "Items", "Family"), *rows], words_last=True))
            + f"\nWithout these, chance is {whole.chance:.0%}, not {whole.uncorrected_chance:.0%}. "
            "Make each right in its share of items, or drop it."
        )
    if len(bank.families) > 1:
        header = ("Family", "Items", "Traps", "Stories", "Chance", "Best guess", "")
        lines = aligned([header, *(_family(*pair) for pair in bank.families.items())], words_last=True)
        parts.append("\n".join(lines))
    return "\n\n".join(parts)


def _listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())


def _guesses(stats: Stats) -> list[tuple[str, ...]]:
    guesses = stats.guesses[:_MOST_GUESSES]
    if stats.chance is not None:
        name = "a random option that can be right" if stats.never_right else "a random option"
        guesses = [Guess(name, guesses[0].items, stats.chance), *guesses]
    if answer := stats.commonest_answer:
        guesses = [*guesses, Guess(f"open questions: {answer.name}", answer.items, answer.score)]
    return [(excerpt(guess.name, 50), f"{guess.items:,}", f"{guess.score:.1%}") for guess in guesses]


def _family(name: str, stats: Stats) -> tuple[str, ...]:
    best = stats.guesses[0] if stats.guesses else stats.commonest_answer
    counts = (f"{count:,}" for count in (stats.items, stats.roles.get("trap", 0), stats.stories))
    chance = "-" if stats.chance is None else f"{stats.chance:.0%}"
    return (
        excerpt(name, 30),
        *counts,
        chance,
        f"{best.score:.0%}" if best else "-",
        excerpt(best.name, 28) if best else "",
    )
