"""Checks of a family file, apart from its stories. Shipped families pass the same checks in the tests."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from itemforge.bank.item import Role
from itemforge.bank.numbers import Exact, exact_text
from itemforge.errors import ItemforgeError, unknown_name
from itemforge.formula import FormulaError
from itemforge.generators.axes import number_of
from itemforge.generators.declared.cases import OTHER, Cases, Entry, entry_of, leaves, parts_of
from itemforge.generators.declared.family import DeclaredFamily
from itemforge.generators.declared.form import DECLARED_ROLES, Example, Expected
from itemforge.generators.declared.notation import notation
from itemforge.generators.declared.theory import Theory
from itemforge.generators.declared.values import Values
from itemforge.generators.family import Mistake, Value
from itemforge.generators.story import Number

_NAME = re.compile(r"[a-z][a-z0-9_]*")
_NOT_FORMULAS = ("otherwise", "trap.key", "trap.lure")


def family_faults(family: DeclaredFamily, *, whole: bool = True) -> list[str]:
    """What is wrong with the family, each with its remedy. Later checks run only once earlier ones pass.

    A retired file need not be `whole`: it may lack stories and examples, and its examples are not tried.
    """
    checks = [_names, _pair if family.paired else _keyed, _wrong_cases, _wrong_formulas]
    for check in [*checks, _examples] if whole else checks:
        try:
            faults = list(dict.fromkeys(check(family)))
        except Mistake as mistake:
            faults = [str(mistake)]
        if faults:
            return faults
    return []


def _names(family: DeclaredFamily) -> Iterator[str]:
    file = family.file
    notation(file.language, ())
    for table in ("numbers", "derived", "words", "slots"):
        for name in getattr(file, table):
            if not _NAME.fullmatch(name) or name == "role":
                yield f"{table}.{name}: A name is a letter, then a to z, digits or _, and is not `role`. Rename it."
    for name in file.words.keys() & {*file.slots, *family.theory.derived}:
        yield f"words.{name}: A slot or a derived number has this name too. Rename one."
    if not family.heuristic:
        yield "about.heuristic is missing. Say what leads people astray."
    if family.paired != (file.pair is not None):
        yield "A family has a [pair] table if, and only if, its name ends in -pair. Mend the one or the other."
    for role, form in file.roles().items():
        if bool(form.differs_in) != (role == "twin"):
            yield f"{role}.differs_in: A twin, and no other role, names the one slot in which it differs from the trap."


def _keyed(family: DeclaredFamily) -> Iterator[str]:
    theory = family.theory
    if not family.norm:
        yield "about.norm is missing. Say why the key is right."
    if theory.has_claims and theory.has_amounts:
        yield "[options] has both claims and amounts. Give each a `claim`, such as `x = 5`, or each an `amount`."
    if not family.file.show_options and family.provable:
        yield "show_options = false suits only [options] that are facts, with no `claim` or `amount`. Remove it."
    if len(theory.options) == 1:
        yield "[options] has one option. Give at least two."
    if theory.rules["trap"].lure is None and all(option.tempts is None for option in theory.options.values()):
        yield "trap.lure is missing. Give the tempting wrong answer, or give options their `tempts`."
    for role, rule in theory.rules.items():
        if rule.pull is not None or rule.outcomes:
            yield f"[{role}]: `pull` and `formula` belong to a pair. Give `key`, or name the file NAME-pair.toml."
        if (rule.key is None) != theory.has_claims:
            yield f"{role}.key: " + ("The claims give the key. Remove it." if theory.has_claims else "It is missing.")
        yield from _wrong_labels(theory, role)


def _wrong_labels(theory: Theory, role: Role) -> Iterator[str]:
    rule = theory.rules[role]
    if theory.has_amounts and set(leaves(rule.key)) & (theory.options.keys() - set(theory.amounts)):
        yield f"{role}.key: Where options are amounts, the key is a formula, not a label."
    for part in ("key", "lure", "memorised") if theory.options and not theory.has_amounts else ():
        for label in leaves(getattr(rule, part)):
            if label not in theory.options and (part == "key" or label not in _NOT_FORMULAS):
                yield f"{role}.{part}: {unknown_name('option', label, theory.options)}"


def _pair(family: DeclaredFamily) -> Iterator[str]:
    theory, pair = family.theory, family.file.pair
    assert pair is not None
    if family.roles != ("trap", "twin"):
        yield "A pair has a [trap] and a [twin], and no other role."
        return
    if not family.file.show_options:
        yield "A pair shows its options. Remove show_options."
    if (pair.answer == "choice") != (len(theory.options) > 1) or theory.has_claims or theory.has_amounts:
        yield "pair.answer: A choice, and nothing else, has [options]: at least two, with texts only."
    if pair.answer == "price" and not pair.unit:
        yield "pair.unit is missing. A price needs its currency, such as 'EUR' or '{currency}'."
    if pair.answer == "rating" and not pair.scale:
        yield "pair.scale is missing. A rating needs its ends, such as [0, 100]."
    if pair.scale and _number(pair.scale[0], "pair.scale") >= _number(pair.scale[1], "pair.scale"):
        yield "pair.scale: Give the lowest value, then the highest."
    yield from _wrong_versions(theory)


def _wrong_versions(theory: Theory) -> Iterator[str]:
    if len(theory.rules["trap"].outcomes) != len(theory.rules["twin"].outcomes):
        yield "trap.formula and twin.formula: Give the same number of outcomes for both, or none."
    pulls = list(theory.options) or ["higher", "lower"]
    for role, rule in theory.rules.items():
        if rule.key is not None or rule.lure is not None or rule.memorised is not None:
            yield f"[{role}]: A pair has no key and no lure. Give `pull` instead."
        if rule.pull is None or not set(leaves(rule.pull)) <= set(pulls):
            yield f"{role}.pull must be one of {', '.join(pulls)}."


def _formula_entries(theory: Theory) -> Iterator[tuple[str, Entry | None, Entry | None]]:
    """Every entry that holds formulas: its place, itself, and what stands before it."""
    yield from ((f"derived.{name}", entry, None) for name, entry in theory.formulas.items())
    yield from ((f"guards.{name}", entry, None) for name, entry in theory.guards.items())
    for role, rule in theory.rules.items():
        for part in ("key", "lure", "memorised") if not theory.options or theory.has_amounts else ():
            yield f"{role}.{part}", getattr(rule, part), rule.given
        yield from ((f"{role}.formula", entry, rule.given) for entry in rule.outcomes)
    for label, option in theory.options.items():
        for part, entry in option._asdict().items():
            yield f"options.{label}.{part}", entry, theory.rules["trap"].given


def _wrong_cases(family: DeclaredFamily) -> Iterator[str]:
    theory, file = family.theory, family.file
    entries = [(where, entry) for where, entry, _ in _formula_entries(theory)]
    entries += [(f"slots.{name}", entry_of(written, f"slots.{name}")) for name, written in file.slots.items()]
    for role, rule in theory.rules.items():
        entries += [(f"{role}.{part}", getattr(rule, part)) for part in ("solution", "pull", "lure", "given")]
    known: dict[str, list[str]] = {"role": list(DECLARED_ROLES), "key": list(theory.options)}
    known |= {name: [*labels, "unset"] for name, labels in theory.labels.items()}
    for where, entry in entries:
        for cases in (part for part in parts_of(entry) if isinstance(part, Cases)):
            if cases.by == "key" and "key" not in theory.axes and not _may_depend_on_key(where):
                yield f"{where}: Only a slot, a solution, a lure or a memorised reply may have cases by key."
            elif cases.by not in known:
                yield from _wrong_formula(theory, f"{where}.by", cases.by, alone=True)
            for case in cases.branches.keys() - {OTHER, *known.get(cases.by, cases.branches)}:
                yield f"{where}: {unknown_name(f'case of {cases.by}', case, known[cases.by])} Or give `by`."


def _may_depend_on_key(where: str) -> bool:
    return where.startswith("slots.") or where.endswith((".solution", ".lure", ".memorised"))


def _wrong_formulas(family: DeclaredFamily) -> Iterator[str]:
    theory = family.theory
    for where, entry, given in _formula_entries(theory):
        for formula in leaves(entry):
            if formula not in _NOT_FORMULAS and formula not in theory.options:
                # Standing alone, a claim such as `P(a) >= P(a and b)` would be read as a statement.
                asked = f"ask {formula}" if where.endswith(".claim") and not theory.amounts else formula
                yield from _wrong_formula(theory, where, asked, alone=given is None)


def _wrong_formula(theory: Theory, where: str, formula: str, *, alone: bool) -> Iterator[str]:
    try:
        unknowns = theory.templates[formula].unknowns
    except FormulaError as error:
        yield f"{where}: {error}" + (" Write names without braces." if "{" in formula else "")
        return
    for name in unknowns:
        if name in theory.labels or any(name in labels for labels in theory.labels.values()):
            yield f'{where}: {name!r} is a label, which no formula can hold. Give cases: {{ by = "LABEL", ... }}.'
        elif alone and name.isidentifier() and not re.search(r"[;\n]", formula):  # P(a) is no misspelt name
            nearest = "".join(f" Did you mean {near!r}?" for near in get_close_matches(name, theory.amounts, n=1))
            yield f"{where}: {name!r} is in neither [numbers] nor [derived].{nearest}"


def _expected(example: Example) -> dict[Role, Expected]:
    return {role: expected for role in DECLARED_ROLES if (expected := getattr(example, role)) not in (None, Expected())}


def _examples(family: DeclaredFamily) -> Iterator[str]:
    if family.provable and not any(_expected(example) for example in family.file.examples):
        yield "It has no worked example. Add [[examples]], with `numbers` and the `trap.key` that you worked out."
    for number, example in enumerate(family.file.examples, 1):
        try:
            draw = Values(family.theory, {name: _given(family, name, value) for name, value in example.numbers.items()})
            for role, expected in _expected(example).items():
                if role not in family.roles:
                    raise Mistake(f"The family has no [{role}].")
                yield from (f"[[examples]] {number}: {fault}" for fault in _differences(draw.in_role(role), expected))
        except Mistake as mistake:
            yield f"[[examples]] {number}: {mistake}"


def _given(family: DeclaredFamily, name: str, value: Number) -> Value:
    if name not in family.axes:
        raise Mistake(str(unknown_name("number", name, family.axes)))
    if labels := family.theory.labels.get(name):
        if value not in labels:
            raise Mistake(str(unknown_name(name, str(value), labels)))
        return value
    return family.axes[name].handed(_number(value, f"numbers.{name}"))


def _number(value: Number, where: str) -> Exact:
    try:
        return number_of(value)
    except ItemforgeError as error:
        raise Mistake(f"{where} {error}.") from None


def _differences(values: Values, expected: Expected) -> Iterator[str]:
    rule = values.theory.rules[values.role]
    for part in Expected.__struct_fields__:
        if (wanted := getattr(expected, part)) is None:
            continue
        where, factor = f"{values.role}.{part}", 100 if rule.unit == "%" else 1
        found = next(iter(values.outcomes()), None) if part == "formula" else getattr(values.answers(), part)
        if isinstance(found, str) and wanted not in values.theory.options:
            found = values.answers().amounts.get(found, found)
        if found is None or isinstance(found, str):
            agrees, text = found == wanted, found or "none"
        else:
            agrees, text = found * factor == _number(wanted, where), exact_text(found * factor)
        if not agrees:
            yield f"{where} should be {wanted}, but the family gives {text}. Mend the formula or the example."
