"""A family in words: for `itemforge families`, the gallery, and whoever writes a story."""

from collections.abc import Collection, Iterable, Sequence

from itemforge.bank.numbers import exact_text
from itemforge.generators.family import NO_LIMITS, Axis, Family, Value, Word


def description(family: Family) -> str:
    """Its theory, as Markdown."""
    proxy = f"It is a proxy: `{family.proxy_for}` measures the bias as a shift." if family.proxy_for else ""
    parts = {
        "Why the answer should not move" if family.paired else "Norm": family.norm,
        "Objection": family.objection,
        "Heuristic": family.heuristic,
        "Versions" if family.paired else "Control": family.control,
        "What it measures": f"{family.measures} {proxy}".strip(),
        "Also known as": ", ".join(family.aliases),
    }
    lines = [f"**{title}.** {text}" for title, text in parts.items() if text]
    return f"## {family.title} (`{family.name}`)\n\n{_bullets(lines)}"


def story_guide(family: Family, only: Collection[str] | None = None) -> str:
    """What a story of this family must supply, as Markdown. `only` names the entries to describe, as `words.unit`."""
    tables = {
        "words": {name: _word(word) for name, word in family.words.items()},
        "lists": family.lists,
        "options": {name: _word(word) for name, word in family.options.items()},
        "numbers": {name: f"{axis.about} ({_allowed(axis)})" for name, axis in family.axes.items()},
    }
    entries = {f"{table}.{name}": about for table, named in tables.items() for name, about in named.items()}
    slots = [f"`{{{name}}}`: {about}" for name, about in family.slots.items()]
    has_text = only is None or "text.trap" in only
    sections = {
        "Rules": family.rules,
        "Slots that the code fills in (use each, unless it is optional or for an option)": slots if has_text else (),
        "Entries": [f"`{name}`: {about}" for name, about in entries.items() if only is None or name in only],
    }
    return "\n\n".join(f"{title}:\n{_bullets(lines)}" for title, lines in sections.items() if lines)


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def _word(word: Word) -> str:
    slots = f"; must hold {', '.join(f'{{{slot}}}' for slot in word.slots)}" if word.slots else ""
    default = "" if word.default is None else f' (default: "{word.default}")'
    return f"{word.about}{slots}{default}"


def _allowed(axis: Axis) -> str:
    every = [*axis.values, *axis.varied, *axis.labels]
    if labels := [value for value in dict.fromkeys(every) if isinstance(value, str)]:
        return f"any of {', '.join(labels)}; where a story names none, the code draws one"
    default = f"default {_listed(axis.values)}" if axis.values else "optional" if axis.varied else "required"
    within = "" if axis.limits == NO_LIMITS else f" within {_range(axis.limits or every)}"
    return f"{'whole numbers' if axis.whole else 'numbers'}{within}; {default}"


def _listed(values: Sequence[Value]) -> str:
    numbers = [exact_text(value) for value in values if not isinstance(value, str)]
    return ", ".join(numbers if len(numbers) <= 5 else [*numbers[:2], "...", numbers[-1]])


def _range(values: Sequence[Value]) -> str:
    numbers = [value for value in values if not isinstance(value, str)]
    return " to ".join(dict.fromkeys([exact_text(min(numbers)), exact_text(max(numbers))]))
