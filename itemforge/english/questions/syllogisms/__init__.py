"""Syllogisms: whether a conclusion follows from statements about classes, or which of several does.

`layout` finds the statements, `statements` their classes, and `verdicts` what is asked. The solver does the logic.
"""

import re
from collections.abc import Callable, Sequence
from itertools import permutations

from itemforge.bank.item import Answer
from itemforge.english.questions.choices import Choices, choices_in
from itemforge.english.questions.reading import Reading, Unlike, Unread
from itemforge.english.questions.syllogisms import verdicts
from itemforge.english.questions.syllogisms.layout import CHANGES_NOTHING, Layout, layout_of, normalised
from itemforge.english.questions.syllogisms.statements import Statement, parsed
from itemforge.formula import FormulaError, Result, solve

_MOST_STATEMENTS = 6
_MOST_OPTIONS = 10
_NO_CLASS_EMPTY = "every class has a member"
_YES = ("valid", "yes", "true", "it follows")
_NO = ("invalid", "no", "false", "it does not follow", "not valid")
_NUMBERED = re.compile(
    r"(?:only )?(?:conclusion )?(?:(?P<first>i|1)|(?P<second>ii|2))(?: only| alone)? follows"
    r"|(?P<both>both)\b.* follow|(?P<neither>neither)\b.* follows?|(?P<either>either)\b.* follows"
)
_MAY_BE_OPEN = re.compile(r"uncertain|unknown|not (?:be determined|tell)")
_Claims = Callable[[dict[str, str]], str]  # what is asked, given the formula's name for each class


def read(question: str, options: Sequence[str]) -> Reading | None:
    """None where the question has no two statements about classes."""
    choices = choices_in(question, options)
    # A list in the text may be of premises, and not of options.
    tries = [choices, Choices(question, ())] if choices.texts and not options else [choices]
    unread = None
    for attempt in tries:
        try:
            return _read(attempt)
        except Unlike:
            continue
        except Unread as obstacle:
            unread = unread or Reading("unread", reason=str(obstacle))
    return unread


def _read(choices: Choices) -> Reading:
    layout = layout_of(choices.stem)
    offered = [re.sub(r"^(?:therefore|so|thus),? ", "", normalised(text).strip(' ."')) for text in choices.texts]
    count = len(layout.premises) + len(layout.conclusions)
    if not 2 <= count <= _MOST_STATEMENTS or not layout.premises or len(offered) > _MOST_OPTIONS:
        raise Unlike
    said = [verdicts.verdict_of(text) for text in offered]
    if len(layout.conclusions) == 2 and offered:
        return _read_numbered(layout, choices, offered)
    if not layout.conclusions and (
        None in said or any(re.match(r"no \w.* (?:is|are) (?!not)", text) for text in offered)
    ):
        return _read_conclusions(layout, choices, offered)
    if not layout.conclusions and count > 2:
        if not re.search(r"\b(?:third|last|final|argument|syllogism)\b", " ".join(layout.frame)):
            layout.assumptions.append("the last statement is the conclusion")
        layout.conclusions.append(layout.premises.pop())
    if len(layout.conclusions) != 1 or None in said:
        raise Unread("The reader cannot tell which statement is the conclusion, or what the options say of it.")
    return _read_verdict(layout, choices, said)


def _read_verdict(layout: Layout, choices: Choices, said: list[verdicts.Verdict | None]) -> Reading:
    """Whether the one conclusion follows."""
    ask = verdicts.what_is_asked(layout.frame)
    if layout.conclusions[0].startswith("any"):
        raise Unread('In a conclusion, "any" may mean "all" or "some".')
    *premises, conclusion = parsed([*layout.premises, *layout.conclusions], [])
    words = " ".join(choices.texts).lower()
    is_three_way = "open" in said if said else bool(_MAY_BE_OPEN.search(" ".join(layout.frame)))
    if said and sorted(map(str, said)) not in (["no", "yes"], ["no", "open", "yes"]):
        raise Unread("The options are not one for and one against the conclusion.")
    ask = _with_options(ask, words, layout)

    def claims(names: dict[str, str]) -> str:
        claim, denial = conclusion.formula(names), conclusion.denial.formula(names)
        by_verdict = {
            "yes": f"follows({claim})",
            "no": f"follows({denial})" if is_three_way else f"not follows({claim})",
        }
        return f"which({', '.join(by_verdict.get(str(verdict), 'otherwise') for verdict in said)})" if said else claim

    formula, result = _solved(premises, [conclusion], claims, layout)
    follows = said[result.option] == "yes" if result.option is not None else result.truth
    denied = f"{formula.partition('ask ')[0]}ask {conclusion.denial.formula(_names([*premises, conclusion]))}"
    if not follows and not solve(denied).truth:
        _check_left_open(ask, words, is_three_way, layout)
    spellings = _YES if follows else _NO
    key = choices.answer(result.option) if result.option is not None else Answer(spellings[0], aliases=spellings[1:])
    return _reading(formula, key, layout, f"The conclusion {'follows' if follows else 'does not follow'}.")


def _with_options(ask: verdicts.Ask, options: str, layout: Layout) -> verdicts.Ask:
    """What is asked, where the words of the `options` may say it."""
    if "entail" in options:
        return ask
    if re.search("valid|follow", options):
        return "validity"
    if ask == "nothing":
        layout.assumptions.append("the question is whether the conclusion follows")
    return ask


def _check_left_open(ask: verdicts.Ask, options: str, is_three_way: bool, layout: Layout) -> None:
    """The conclusion neither follows nor is ruled out, which the answers on offer must allow for."""
    if is_three_way and (not options or (ask == "validity" and not re.search("true|entail", options))):
        raise Unread("The conclusion neither follows nor is ruled out, so two of the answers are right.")
    if not is_three_way and ask == "truth":
        layout.assumptions.append("a conclusion that the premises leave open counts as false")


def _read_conclusions(layout: Layout, choices: Choices, offered: list[str]) -> Reading:
    """Which of the options follows."""
    if not choices.stored and not re.search(r"\b(?:which|what|choose|select|pick|therefore)\b", " ".join(layout.frame)):
        raise Unlike
    if verdicts.what_is_asked(layout.frame) == "nothing":
        layout.assumptions.append("the question is which option follows")
    stated = [text for text in offered if not verdicts.NOTHING_FOLLOWS.fullmatch(text)]
    if len(offered) - len(stated) > 1 or not stated:
        raise Unread("More than one option says that nothing follows.")
    statements = parsed(layout.premises, stated)
    premises, conclusions = statements[: len(layout.premises)], statements[len(layout.premises) :]

    def claims(names: dict[str, str]) -> str:
        by_text = {text: conclusion.formula(names) for text, conclusion in zip(stated, conclusions, strict=True)}
        return f"which({', '.join(by_text.get(text, 'otherwise') for text in offered)})"

    formula, result = _solved(premises, conclusions, claims, layout)
    assert result.option is not None
    return _reading(
        formula, choices.answer(result.option), layout, f'The right option is "{choices.texts[result.option]}".'
    )


def _read_numbered(layout: Layout, choices: Choices, offered: list[str]) -> Reading:
    """Two conclusions, with options such as "Only I follows" and "Neither I nor II follows"."""
    verdicts.what_is_asked(layout.frame)
    kinds = [found.lastgroup if (found := _NUMBERED.fullmatch(text)) else None for text in offered]
    if None in kinds:
        raise Unread("The reader cannot tell what the options say of the two conclusions.")
    *premises, first, second = parsed(layout.premises, layout.conclusions)

    def claims(names: dict[str, str]) -> str:
        one, other = (f"follows({conclusion.formula(names)})" for conclusion in (first, second))
        either = f"follows({first.formula(names)} or {second.formula(names)})"
        neither = f"not {one} and not {other}"
        by_kind = {"first": f"{one} and not {other}", "second": f"{other} and not {one}", "both": f"{one} and {other}"}
        by_kind |= {"either": f"{neither} and {either}", "neither": f"not {either}" if "either" in kinds else neither}
        return f"which({', '.join(by_kind[str(kind)] for kind in kinds)})"

    formula, result = _solved(premises, [first, second], claims, layout)
    assert result.option is not None
    return _reading(
        formula, choices.answer(result.option), layout, f'The right option is "{choices.texts[result.option]}".'
    )


def _names(statements: list[Statement]) -> dict[str, str]:
    """A name in the formula for each class and individual. The ending keeps it apart from the language's own words."""
    terms = dict.fromkeys(term for statement in statements for term in statement.classes)
    words = (re.sub(r"[^a-z]+", "_", term).strip("_")[:24] or "class" for term in terms)
    return {term: f"{word}_{place}" for place, (term, word) in enumerate(zip(terms, words, strict=True), 1)}


def _solved(
    premises: list[Statement], conclusions: list[Statement], claims: _Claims, layout: Layout
) -> tuple[str, Result]:
    """The formula and its one answer. Where that depends on a class having members, the assumption is noted."""
    statements = premises + conclusions
    layout.assumptions.extend(statement.assumption for statement in statements if statement.assumption)
    names = _names(statements)
    classes = [term for term in names if not any(s.kind.startswith("is") and s.subject == term for s in statements)]
    facts = [premise.formula(names) for premise in premises]
    members = [f"some({names[term]})" for term in classes]

    def answer(*more: str) -> tuple[str, Result]:
        formula = "; ".join([*facts, *more, f"ask {claims(names)}"])
        try:
            return formula, solve(formula)
        except FormulaError as error:
            raise Unread(f"The solver cannot take this argument. {error.reason}") from error

    stated = verdicts.has_members(layout.frame)
    formula, result = answer(*members) if stated else answer()
    if stated is None and result.with_members:
        if result.with_members.outcome == "one":
            layout.assumptions.append(_NO_CLASS_EMPTY)
            formula, result = answer(*members)
        else:
            layout.assumptions.append("a class may be empty")
    if result.outcome != "one":
        raise Unread("The premises contradict each other, or not exactly one of the options is right.")
    within = _suggested_by_names(classes, names)
    granted = members if stated or _NO_CLASS_EMPTY in layout.assumptions else []
    if within and answer(*within, *granted)[1].answer != result.answer:
        raise Unread("The answer depends on how the names of two classes are related.")
    return formula, result


def _suggested_by_names(classes: list[str], names: dict[str, str]) -> list[str]:
    """Statements that no premise makes, and that may be meant: red roses are roses, and the unkind are not kind."""
    pairs = list(permutations(classes, 2))
    within = [f"all({names[a]}, {names[b]})" for a, b in pairs if set(b.split()) < set(a.split())]
    return within + [f"no({names[a]}, {names[b]})" for a, b in pairs if a in (f"un{b}", f"in{b}", f"im{b}", f"non{b}")]


def _reading(formula: str, key: Answer, layout: Layout, outcome: str) -> Reading:
    assumption = " ".join(f"Assumes that {what}." for what in dict.fromkeys(layout.assumptions))
    return Reading(
        "solved",
        "syllogism",
        "syllogism",
        formula,
        key,
        assumption=assumption,
        is_only_wording=bool(assumption) and all(what.endswith(CHANGES_NOTHING) for what in layout.assumptions),
        passed_over=tuple(layout.scenery),
        reason=assumption,
        steps=(*(f"Premise: {premise}." for premise in layout.premises), outcome),
    )
