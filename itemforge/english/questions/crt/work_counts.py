"""The counts of a parallel-work problem: which go with the stated time, and which are of workers."""

import re
from fractions import Fraction
from typing import NamedTuple

from itemforge.bank.units import convert
from itemforge.english.questions.crt.grammar import Grammar
from itemforge.english.questions.crt.text import Text
from itemforge.english.questions.inflection import is_plural, stem
from itemforge.english.questions.reading import Unread

GROUPS = "team|crew|group|fleet|swarm|squad|class|total|batch|troop|staff|flock|herd|colony|army|set|order"
_pattern = Grammar(GROUP=GROUPS)
_COUNT = _pattern(
    """(DET same?)? (<number>(AMOUNT | one (?! another) | a single) (of (the|these|those|them))?
    | <factor>(TIMES|SHARE) as many) <name>(WORD{0,4} (of WORD{1,3})?)"""
)
_OBJECT = _pattern("(up|down|out|off|through)? (AMOUNT|TIMES|SHARE|one|a|an)")
_BEFORE_WORKERS = _pattern("(^|,|TAKE|for|DO|TIME|ASK|that|until|hires|uses|used|employs|HAVE|there BE) $")
_BEFORE_OUTPUTS = _pattern("(?! GROUP)(<verb>(WORD) (up|down|out|through|off)? | to (take|do)) $")
_BEFORE_A_CHANGE = _pattern("(by | both WORD to | no) $")
_PASSIVE = _pattern("to? DO? (BE|get|gets) (?! able|available|capable|asked|sent|working|running)<verb>(WORD)")


class Count(NamedTuple):
    clause: int
    start: int
    end: int
    value: Fraction
    unit: str
    is_factor: bool  # "twice as many"
    words: tuple[str, ...]  # its noun, with the words that narrow it
    name: tuple[str, ...]  # the stems of those
    agency: int  # above zero where the words around it mark it as the workers, and below zero for the outputs
    verb: str  # what is done to the things counted, if a word says so

    @property
    def identity(self) -> tuple[Fraction, tuple[str, ...]]:
        """Equal for "25 bales of hay" and "the 25 bales"."""
        return self.value, self.name[: [*self.words, "of"].index("of")]


class Counts(NamedTuple):
    every: list[Count]
    workers: Count
    outputs: Count
    new_workers: Count | None
    new_outputs: Count

    @property
    def of_workers(self) -> tuple[Fraction, Fraction]:
        return self.workers.value, _new_value(self.workers, self.new_workers or self.workers)

    @property
    def of_outputs(self) -> tuple[Fraction, Fraction]:
        return self.outputs.value, _new_value(self.outputs, self.new_outputs)


def counts_in(parts: list[str], text: Text) -> Counts:
    """The counts of the clauses `parts`, each in its role."""
    every = [_count(place, found, text) for place, tokens in enumerate(parts) for found in _COUNT.finditer(tokens)]
    given = _given(parts, every)
    asked = _asked(every, given)
    if len(given) != 2 or any(count.is_factor for count in given) or not 1 <= len(asked) <= 2:
        raise Unread("The reader cannot tell which counts go with the stated time.")
    workers, outputs = sorted(given, key=lambda count: -count.agency)

    def likeness(count: Count) -> int:
        """Above zero where `count` is more like the workers."""
        named = [sum(word in old.name for word in count.name) + (count.name == old.name) for old in (workers, outputs)]
        return -9 if count.unit else 3 * (named[0] - named[1]) + count.agency

    *new_workers, new_outputs = sorted(asked, key=lambda count: -likeness(count))
    ask = parts[new_outputs.clause].find("?")
    if likeness(new_outputs) > 1:
        raise Unread("The question does not say how much work there is.")
    if not new_workers and ask < 0:
        raise Unread("The question does not say who does the new work.")
    for new in new_workers:
        if new.clause == new_outputs.clause and 0 <= ask < new.start and new.agency < 0 < new_outputs.agency:
            raise Unread("The reader cannot tell the workers from what they make.")
    return Counts(every, workers, outputs, new_workers[0] if new_workers else None, new_outputs)


def _count(place: int, found: re.Match[str], text: Text) -> Count:
    tokens, sign = found.string, (found["number"] or found["factor"]).strip()
    value, unit, _ = text.amount(sign) if sign[0] in "#%*" else (Fraction(1), "", "")
    words = _noun(found["name"].split(), many=value > 1, has_object=bool(_OBJECT.match(tokens, found.end())))
    start, end = found.start(), found.start("name") + sum(len(word) + 1 for word in words)
    before = tokens[:start]
    if not (words or unit) and _BEFORE_A_CHANGE.search(before):
        raise Unread("The reader cannot tell what a change in the counts comes to.")
    passive, governed = _PASSIVE.match(tokens, end), _BEFORE_OUTPUTS.search(before)
    if unit or passive:
        agency = -2
    elif before.endswith(("by ", "with ", "USING ")):
        agency = 2
    elif _BEFORE_WORKERS.search(before) and not before.endswith(("to take ", "to do ")):
        agency = 1
    else:
        agency = -bool(governed)
    verb = (found_verb["verb"] or "").strip() if (found_verb := passive or governed) else ""
    name = tuple([stem(word) for word in words if word != "of"])
    return Count(place, start, end, value, unit, bool(found["factor"]), tuple(words), name, agency, verb)


def _noun(words: list[str], *, many: bool, has_object: bool) -> list[str]:
    """The words of a run such as "coffee machines brew" that belong to the noun."""
    plural = next((n for n, word in enumerate(words) if is_plural(word)), None)
    if many and plural is not None and words[plural + 1 : plural + 2] != ["of"]:
        return words[: plural + 1]
    return words[:-1] if has_object and words[-2:-1] != ["of"] else words


def _given(parts: list[str], every: list[Count]) -> list[Count]:
    """The counts that stand with the stated time. One may be in a clause beside it: "when 5 cooks work"."""
    place = next(n for n, tokens in enumerate(parts) if "@" in tokens)
    time, ask = parts[place].index("@"), parts[place].find("?")
    given = [c for c in every if c.clause == place and (ask < 0 or (c.start < ask) == (time < ask))]
    if len(given) == 1:
        beside = [c for c in every if abs(c.clause - place) == 1 and "?" not in parts[c.clause]]
        return sorted(given + beside[:1])
    return given[:2] if ask > time else given


def _asked(every: list[Count], given: list[Count]) -> list[Count]:
    """The other counts. One that is only said again counts once."""
    others = list({count.identity: count for count in every if count not in given}.values())
    if len(others) > 2 and given:  # "A shop has 5 cooks. These 5 cooks…"
        said = [count.identity for count in given]
        return [count for count in others if count.clause >= given[0].clause or count.identity not in said]
    return others


def _new_value(old: Count, new: Count) -> Fraction:
    value = old.value * new.value if new.is_factor else convert(new.value, new.unit, old.unit)
    if value is None:
        raise Unread("The two amounts of work are in units that no exact conversion joins.")
    return value
