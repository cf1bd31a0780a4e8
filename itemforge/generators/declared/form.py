"""A family file as it stands in TOML, and reading it so that an error names its entry."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from itemforge.bank.item import ROLES, Role
from itemforge.errors import unknown_name
from itemforge.generators.family import Mistake
from itemforge.generators.harder.form import HarderForm
from itemforge.generators.story import Credit, Number, SharedWording, Slug, Span, Story, Units, Written

T = TypeVar("T", bound=Struct)

DECLARED_ROLES = tuple(role for role in ROLES if role != "unanswerable")  # that one comes from [harder]

Places = Annotated[int, Meta(ge=0, le=20)]
Range = Span | tuple[Number, ...]


class Table(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class About(Table, frozen=True):
    """The family's theory, in words."""

    norm: str = ""
    heuristic: str = ""
    control: str = ""
    measures: str = ""
    rules: tuple[str, ...] = ()
    proxy_for: str = ""


class PairForm(Table, frozen=True):
    """What a paired family asks for, and why the answer should not move."""

    answer: Literal["estimate", "price", "rating", "choice"]
    reason: str
    objection: str = ""
    unit: str = ""
    scale: tuple[Number, Number] | None = None


class NumberForm(Table, frozen=True):
    """A number or a label that is drawn."""

    first: Number | None = field(name="from", default=None)
    last: Number | None = field(name="to", default=None)
    step: Number = 1
    values: tuple[Number, ...] = ()
    unit: str = ""
    about: str = ""
    limits: tuple[Number, Number] | None = None
    whole: bool = False
    places: Places | None = None
    labels: tuple[str, ...] = ()
    varied: Range = ()
    fixed: bool = False
    unsaid: tuple[Number, ...] = ()
    needs_word: tuple[str, ...] = ()


class WordForm(Table, frozen=True):
    """A piece of text that each story supplies."""

    about: str = ""
    default: str | None = None
    one_of: tuple[str, ...] = ()
    holds: tuple[str, ...] = ()


class OptionForm(Table, frozen=True):
    """One option: a claim, an amount, or only a text."""

    text: str = ""
    about: str = ""
    claim: Written | None = None
    tempts: Written | None = None
    amount: Written | None = None
    when: Written | None = None
    aliases: tuple[str, ...] = ()


class RoleForm(Table, frozen=True):
    """The answers of one member of a set."""

    key: Written | None = None
    lure: Written | None = None
    memorised: Written | None = None
    given: Written | None = None
    unit: str | None = None
    places: Places | None = None
    answer: str | None = None
    solution: Written | None = None
    text: str = ""
    differs_in: str = ""
    pull: Written | None = None
    formula: Written | tuple[Written, ...] | None = None


class Expected(Table, frozen=True):
    """What one role of a worked example must give."""

    key: Number | None = None
    lure: Number | None = None
    memorised: Number | None = None
    formula: Number | None = None


class Example(Table, frozen=True):
    """A case that the family's author worked out."""

    numbers: dict[str, Number] = {}
    trap: Expected | None = None
    control: Expected | None = None
    twin: Expected | None = None
    arithmetic: Expected | None = None
    probe: Expected | None = None


class FamilyFile(Table, frozen=True, kw_only=True):
    """A family as one TOML file. The file's name is the family's."""

    format: Literal[1] = 1
    title: str
    aliases: tuple[str, ...] = ()
    language: str = "en"
    show_options: bool = True
    credit: Credit = Credit()
    about: About = About()
    pair: PairForm | None = None
    numbers: dict[str, NumberForm | tuple[Number, ...]] = {}
    derived: dict[str, Written] = {}
    guards: dict[str, Written] = {}
    words: dict[str, WordForm | str] = {}
    slots: dict[str, Written] = {}
    units: Units = {}
    options: dict[str, OptionForm | str] = {}
    trap: RoleForm
    control: RoleForm | None = None
    twin: RoleForm | None = None
    arithmetic: RoleForm | None = None
    probe: RoleForm | None = None
    harder: HarderForm | None = None
    wordings: dict[Slug, SharedWording] = {}
    stories: dict[Slug, Story] = {}
    examples: tuple[Example, ...] = ()

    def roles(self) -> dict[Role, RoleForm]:
        return {role: form for role in DECLARED_ROLES if (form := getattr(self, role)) is not None}


_SINGLE: dict[str, type[Struct]] = {"about": About, "pair": PairForm, "harder": HarderForm}
_SINGLE |= dict.fromkeys(DECLARED_ROLES, RoleForm)
_NAMED: dict[str, type[Struct]] = {
    "numbers": NumberForm,
    "words": WordForm,
    "options": OptionForm,
    "stories": Story,
    "wordings": SharedWording,
}


def read_form(table: Mapping[str, Any], kind: type[T]) -> T:
    """A family file or a story file as a `kind`."""
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError:
        pass
    # msgspec's errors leave out the keys of tables, so convert the entries one by one to name the faulty one.
    for section, entries in table.items():
        if isinstance(entries, dict) and section in _SINGLE:
            converted(entries, _SINGLE[section], f"[{section}]")
        elif isinstance(entries, dict) and section in _NAMED:
            for name, entry in entries.items():
                if isinstance(entry, dict):
                    converted(entry, _NAMED[section], f"[{section}.{name}]")
    return converted(table, kind, "the top of the file")


def converted(entry: Mapping[str, Any], kind: type[T], where: str) -> T:
    known = kind.__struct_encode_fields__
    for name in entry:
        if name not in known:
            raise Mistake(f"{where}: {unknown_name('entry', name, known)}")
    try:
        return msgspec.convert(entry, kind)
    except msgspec.ValidationError as error:
        raise Mistake(f"{where}: {error}. Mend that entry; docs/families.md describes each.") from None
