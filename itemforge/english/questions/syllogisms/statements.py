"""Categorical statements, such as "some roses are not red", and the classes that they are about.

Nothing is known about any word. Where "all birds lay eggs" parts into subject and predicate, and that "has petals" and
"things that have petals" are one class, follows from the need for each class to occur in two statements.
"""

import re
from collections import Counter
from itertools import product
from math import prod
from typing import Literal, NamedTuple

from itemforge.english.questions.inflection import is_plural, singular
from itemforge.english.questions.reading import Unread

Kind = Literal["all", "no", "some", "some not", "is", "is not"]  # the last two are about an individual

QUANTIFIER = (
    r"(?:not all|not every|all|every(?:thing|one|body)?|each|any(?:thing|one|body)?|no one|nobody|nothing|none"
    r"|not (?:one|a single)"
    r"|no|some(?:thing|one|body)?|at least (?:one|some)|only|there (?:is|are|exists?) (?:no|some|at least one|an?))"
)
_OPENING = re.compile(rf"(?P<quantifier>{QUANTIFIER}) (?:of )?(?:(?:the|these|those) )?")
_KINDS: list[tuple[re.Pattern[str], Kind]] = [
    (re.compile("not all|not every"), "some not"),
    (re.compile("no|there .{0,999} no$"), "no"),
    (re.compile("some|at least|there"), "some"),
    (re.compile(""), "all"),
]
_NEGATION = re.compile(r"(?:(?:is|are|do|does) not|(?P<modal>can|will) not) ")
_RELATIVE = re.compile(r"^(?:(?:things?|those|ones?) )?(?:that|which|who) (?:(?:is|are) )?")
_PEOPLE = re.compile(r"^person that |(?<=.) person$")  # as `_name` spells them
_ONLY_PEOPLE = "the statements are all about people"
_VERB_BE = re.compile(r"(?<!that )(?<!who )(?<!which )\b(?:is|are)\b")
_UNFINISHED = re.compile(r"\b(?:is|are|do|does|that|who|which|an?|the|can)$")
# A class that has one of these in its name is no plain class.
_LOGICAL = re.compile(
    r"\b(?:all|every|each|any|some|no|not|none|never|nothing|most|many|few|only|or|and|nor|if|unless|except|but|either"
    r"|always|sometimes|usually|often|may|might|probably|possibly|necessarily|it|they|them|other|more|same)\b"
)
_MOST_WORDS = 14
_MOST_PARSES = 5_000


class Statement(NamedTuple):
    kind: Kind
    subject: str
    predicate: str
    assumption: str = ""

    def formula(self, names: dict[str, str]) -> str:
        terms = self.subject, self.predicate
        subject, predicate = (f"not {names[term[4:]]}" if term.startswith("non ") else names[term] for term in terms)
        if self.kind in ("is", "is not"):
            return f"{'not ' * (self.kind == 'is not')}{predicate}({subject})"
        if self.kind == "some not":
            return f"some({subject}, {predicate[4:] if predicate.startswith('not ') else f'not {predicate}'})"
        return f"{self.kind}({subject}, {predicate})"

    @property
    def classes(self) -> tuple[str, str]:
        return self.subject.removeprefix("non "), self.predicate.removeprefix("non ")

    @property
    def denial(self) -> "Statement":
        opposite: dict[Kind, Kind] = {"all": "some not", "no": "some", "is": "is not"}
        return self._replace(kind=(opposite | {b: a for a, b in opposite.items()})[self.kind])


def parsed(argument: list[str], offered: list[str]) -> list[Statement]:
    """The statements of `argument` and then those `offered` as conclusions, in the one way that links their classes."""
    candidates = [_parses(text) for text in (*argument, *offered)]
    for text, found in zip((*argument, *offered), candidates, strict=True):
        if not found:
            raise Unread(f'The reader cannot read "{text}" as a statement about classes.')
    # A parse whose classes occur in no other statement cannot be part of the answer.
    seen = Counter(name for found in candidates for name in {name for parse in found for name in parse.classes})
    candidates = [[parse for parse in found if min(seen[name] for name in parse.classes) > 1] for found in candidates]
    if prod(map(len, candidates)) > _MOST_PARSES:
        raise Unread("The statements can be read in too many ways.")
    linked = [list(parses) for parses in product(*candidates) if _is_linked(parses, len(argument) if offered else 0)]
    if not linked:
        raise Unread("The reader cannot match the classes of the statements: each must be named alike in two of them.")
    if len({_shape(parses) for parses in linked}) > 1:
        raise Unread("The statements can be read in more than one way.")
    return min(linked, key=lambda parses: sum(bool(parse.assumption) for parse in parses))


def _is_linked(parses: tuple[Statement, ...], premises: int) -> bool:
    counts = Counter(name for parse in parses for name in parse.classes)
    individuals = {parse.subject for parse in parses if parse.kind.startswith("is")}
    classes = {name for parse in parses for name in parse.classes[parse.kind.startswith("is") :]}
    given = {name for parse in parses[:premises] for name in parse.classes} if premises else set(counts)
    return min(counts.values()) > 1 and given == set(counts) and individuals.isdisjoint(classes)


def _shape(parses: list[Statement]) -> tuple[tuple[str, int, int], ...]:
    names = list(dict.fromkeys(name for parse in parses for name in parse[1:3]))
    return tuple((parse.kind, names.index(parse.subject), names.index(parse.predicate)) for parse in parses)


def _parses(text: str) -> list[Statement]:
    """Every way to part one statement into a subject and a predicate."""
    opening = _OPENING.match(text)
    quantifier = opening["quantifier"] if opening else ""
    words = text[opening.end() if opening else 0 :].split()
    if len(words) > _MOST_WORDS:
        return []
    splits = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words))]
    if quantifier.startswith("there"):
        splits = [
            (subject, rest.partition(" ")[2])
            for subject, rest in splits
            if rest.startswith(("that ", "which ", "who "))
        ]
    found = [parse for split in splits if (parse := _statement(quantifier, *split))]
    # "Rich people" may stand for "rich" in another statement.
    shortened = [
        parse._replace(subject=_PEOPLE.sub("", parse.subject), predicate=_PEOPLE.sub("", parse.predicate))
        for parse in found
    ]
    return found + [parse._replace(assumption=_ONLY_PEOPLE) for parse in shortened if parse not in found]


def _statement(quantifier: str, subject: str, predicate: str) -> Statement | None:
    is_of_one = bool(re.match(r"(?:is|has|does) ", predicate))
    negation = _NEGATION.match(predicate)
    if negation:
        predicate = f"{negation['modal'] or ''} {predicate[negation.end() :]}".strip()
    else:
        predicate = re.sub(r"^(?:(?:is|are|must(?: also)? be)(?: also| therefore)?|also|do|does) ", "", predicate)
    if (
        _VERB_BE.search(subject)
        or _VERB_BE.search(predicate)
        or _UNFINISHED.search(subject)
        or re.match(r"(?:that|who|which) ", predicate)
    ):
        return None
    names = _name(subject), _name(predicate)
    if not all(names) or names[0] == names[1] or _LOGICAL.search(" ".join(names)):
        return None
    if not quantifier:
        return _unquantified(subject, names, is_of_one=is_of_one, is_denied=bool(negation))
    kind = next(kind for opening, kind in _KINDS if opening.match(quantifier))
    assumption = _ONLY_PEOPLE if re.fullmatch(r"(?:every|any|some|no ?)(?:one|body)", quantifier) else ""
    if negation:  # "all roses are not red" may mean "no" or "not all"
        return Statement("some not", *names, assumption) if kind == "some" else None
    return Statement(kind, *(names[::-1] if quantifier == "only" else names), assumption)


def _unquantified(subject: str, names: tuple[str, str], *, is_of_one: bool, is_denied: bool) -> Statement:
    """A plural, as in "whales are mammals", is taken for all of them. A singular is one individual."""
    words = subject.split()
    if words[0] in ("a", "an") or (is_plural(words[-1]) and not is_of_one):
        return Statement("no" if is_denied else "all", *names, f'"{subject}" means all of them')
    return Statement("is not" if is_denied else "is", *names)


def _name(phrase: str) -> str:
    """One spelling for the forms of a class's name: "a red rose", "red roses" and "things that are red roses"."""
    phrase = re.sub(r"(?<=.) (?:things?|ones)$", "", _RELATIVE.sub("", re.sub(r"^an? (?=.)", "", phrase)))
    phrase = re.sub(
        r"\b(?:that|who|which)(?: is| are)?\b", "that", re.sub(r"^(?:an?|the) (?=.)|(?<= )an? (?=.)", "", phrase)
    )
    return " ".join(map(singular, phrase.replace("-", " ").split()))
