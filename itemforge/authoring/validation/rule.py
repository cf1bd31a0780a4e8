"""Rules: one function each, named for the defect and marked with what it looks at."""

import importlib
import inspect
import pkgutil
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, Literal, NamedTuple

from itemforge.authoring.validation import rules
from itemforge.authoring.validation.findings import Severity
from itemforge.errors import unknown_name

Scope = Literal["line", "item", "text", "choices", "bank"]


class Rule(NamedTuple):
    name: str
    severity: Severity
    scope: Scope
    check: Callable[..., Iterable[Any]]
    doc: str

    @property
    def summary(self) -> str:
        return self.doc.partition("\n")[0]


def rule(severity: Severity, scope: Scope) -> Callable[[Callable[..., Iterable[Any]]], Rule]:
    """Make a function a rule.

    - line: takes an unreadable line and its `Unreadable` error, and yields `Problem`s.
    - item: takes a `Proof`, and yields `Problem`s. choices: the same, but only for items that have options.
    - text: the same, but not for items that a trusted story gives word for word, since its guards have seen to them.
    - bank: takes a `Bank`, and yields (`Entry`, `Problem`) pairs.

    The docstring says what and why, then gives `Bad:` and `Good:` lines, which the tests run.
    """
    return lambda check: Rule(check.__name__.replace("_", "-"), severity, scope, check, inspect.getdoc(check) or "")


@cache
def all_rules() -> dict[str, Rule]:
    modules = [importlib.import_module(f"{rules.__name__}.{m.name}") for m in pkgutil.iter_modules(rules.__path__)]
    found = {value.name: value for module in modules for value in vars(module).values() if isinstance(value, Rule)}
    return dict(sorted(found.items()))


def get_rule(name: str) -> Rule:
    if name not in all_rules():
        raise unknown_name("rule", name, all_rules())
    return all_rules()[name]
