"""Making packets, and the assignments that map them back to the bank."""

import re
import secrets
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from itemforge.authoring.orders import shuffled
from itemforge.authoring.proof import Context, Proof
from itemforge.authoring.review.allocation import Allocation, History
from itemforge.authoring.review.leaks import leak_in
from itemforge.authoring.review.names import check_names
from itemforge.authoring.review.ordering import LEAST_DISTANCE, spread
from itemforge.authoring.review.packet import INSTRUCTIONS, JUDGEMENTS, LEFT_OPEN, Packet, Question, new_token
from itemforge.authoring.review.planted import Planted, planted_questions
from itemforge.authoring.review.selection import Selection, distinct, drawn_sets
from itemforge.authoring.review.statuses import Statuses
from itemforge.authoring.review_log.assignment import Assignment, Slot, has_untrue_premise, slot_of, version_of
from itemforge.authoring.review_log.events import Vouched, person
from itemforge.authoring.review_log.records import Records, now
from itemforge.bank.files import read_items
from itemforge.bank.item import REPEATABLE_ROLES, Item
from itemforge.bank.locales import is_english
from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError
from itemforge.files.printable import counted
from itemforge.files.writing import atomic_folder, refuse_to_replace
from itemforge.generators.chance import Chance

_UNTRUE_OPTION = re.compile(r"\b(?:untrue|false|wrong|incorrect) (?:assumption|premise)", re.IGNORECASE)
_GIVEAWAYS = ("arithmetic", "probe")  # each shows how its trap is solved


class NothingToAssign(ItemforgeError):
    """No item is both chosen and fit for any of the reviewers."""


class Terms(NamedTuple):
    """What the packets of one round have in common."""

    instructions: tuple[str, ...]
    per_item: int = 1
    selection: str = ""
    warnings: tuple[str, ...] = ()


class Made(NamedTuple):
    packet: Packet
    assignment: Assignment


def plan(
    files: Sequence[Path],
    reviewers: Sequence[str],
    selection: Selection = Selection(),  # noqa: B008 (immutable)
    *,
    per_item: int = 2,
    checks: int = 3,
    awaiting: bool = True,
    random: Random | None = None,
) -> list[Made]:
    """A packet for each reviewer who gets any item. Nothing is written yet.

    With `awaiting`, the packets that are still out count towards `per_item`.
    """
    check_names(reviewers)
    random = random or Random(secrets.randbits(128))
    workspace = workspace_of(files)
    records = Records(workspace)
    bank = [one.item for one in distinct(read_items(files))]
    history, warnings = History(records, bank), list[str]()
    items = _without_copies(selection.apply(bank, Statuses(workspace, records)), history)
    if not awaiting:
        history.awaited.clear()
    items = _not_in_hand(_without_telling_words(items, warnings), history, per_item, warnings)
    items = _open_to(reviewers, items, history, warnings)
    if not (sets := drawn_sets(items, selection.limit, history.sent, random)):
        raise NothingToAssign(" ".join([f"Nothing to assign ({selection}).", *warnings, "Change the filters."]))
    allocation = Allocation(reviewers, per_item, history, random)
    for members in sets:
        allocation.add_set(members)
    warnings += allocation.warnings()
    orders = {name: _order(name, allocation.sets[person(name)], checks, random, warnings) for name in reviewers}
    context, chosen = Context(workspace), f"{counted(len(files), 'file')}; {selection}"
    terms = Terms(_instructions([item for members in sets for item in members]), per_item, chosen, tuple(warnings))
    return [_filled(name, order, terms, context, random) for name, order in orders.items() if order]


def _instructions(items: Sequence[Item]) -> tuple[str, ...]:
    further = [JUDGEMENTS] * any(item.is_paired for item in items)
    further += [LEFT_OPEN] * any(item.role == "unanswerable" for item in items)
    return (*INSTRUCTIONS[:-1], *further, INSTRUCTIONS[-1])


def made_for(name: str, terms: Terms, slots: dict[str, Slot], **content: Any) -> Made:
    """A sealed packet with this content, and its assignment."""
    packet = Packet(format=1, packet="", reviewer=name, instructions=terms.instructions, **content).sealed()
    given = {"packet": packet.packet, "reviewer": name, "to_write": packet.to_write, **terms._asdict()}
    return Made(packet, Assignment(format=1, at=now(), slots=slots, **given))


def deliver(
    made: Sequence[Made],
    workspace: Workspace,
    folder: Path,
    *,
    force: bool = False,
    as_page: Callable[[Packet], bytes] | None = None,
) -> list[Path]:
    """Write the packets to `folder`, as JSON or as the pages that `as_page` makes, and save their assignments."""
    paths = [folder / f"{one.packet.reviewer}.{'html' if as_page else 'json'}" for one in made]
    for path in paths:
        refuse_to_replace(path, force)
    records = Records(workspace)
    with atomic_folder(folder, force=force) as draft:
        for one, path in zip(made, paths, strict=True):
            (draft / path.name).write_bytes((as_page or Packet.as_json)(one.packet))
        for one in made:  # before any packet appears, so that none is ever without its mapping
            records.save(one.assignment)
    return paths


def workspace_of(files: Sequence[Path]) -> Workspace:
    first, *others = dict.fromkeys(map(Workspace.of, files))
    if others:
        raise ItemforgeError(
            f"These files lie in two workspaces, {first.root} and {others[0].root}. Put them under one items/ folder."
        )
    return first


def story_of(item: Item, context: Context) -> Vouched | None:
    """The workspace story that accepting `item` vouches for: only one that gives its text word for word."""
    origin = item.origin
    if origin and origin.story_hash and not origin.edited_by and Proof(item, context).as_made:
        return item.story, origin.story_hash, item.role
    return None


def _without_copies(items: list[Item], history: History) -> list[Item]:
    """One of each sum or fact that several sets share. Its verdicts hold for the others."""
    first: dict[str, Item] = {}
    for item in sorted(items, key=lambda item: (item.id, version_of(item)) not in history.sent):
        if item.role in REPEATABLE_ROLES:
            first.setdefault(version_of(item), item)
    return [item for item in items if item.role not in REPEATABLE_ROLES or first[version_of(item)] is item]


def _without_telling_words(items: list[Item], warnings: list[str]) -> list[Item]:
    if leaks := {item.id: word for item in items if (word := leak_in(item))}:
        examples = ", ".join(f"{item} has {word!r}" for item, word in list(leaks.items())[:3])
        warnings.append(
            f"{counted(len(leaks), 'item')} left out for a telling word ({examples}). "
            "Reword them, or rule on them yourself."
        )
    return [item for item in items if item.id not in leaks]


def _not_in_hand(items: list[Item], history: History, per_item: int, warnings: list[str]) -> list[Item]:
    """Those that still lack a reviewer. Where none does, further opinions on them all must be what is wanted."""
    lacking = [item for item in items if not history.is_in_hand(item, per_item)]
    remedy = "If a reviewer has dropped out, `review withdraw` their packet first."
    if items and not lacking:
        history.awaited.clear()
        warnings.append(f"All that is chosen is still out in earlier packets, and goes out again. {remedy}")
    elif held := len(items) - len(lacking):
        warnings.append(f"{counted(held, 'item')} left out, as the packets that hold them are still out. {remedy}")
    return lacking or items


def _open_to(reviewers: Sequence[str], items: list[Item], history: History, warnings: list[str]) -> list[Item]:
    everyone = set(map(person, reviewers))
    fit = [item for item in items if everyone - history.barred(item)]
    if closed := len(items) - len(fit):
        cause = "every reviewer wrote, edited, holds or judged them, the same question or its pair, or saw the key"
        warnings.append(f"{counted(closed, 'item')} left out, as {cause}.")
    return fit


def _order(name: str, sets: list[list[Item]], checks: int, random: Random, warnings: list[str]) -> list[Item | Planted]:
    if not sets:
        warnings.append(f"No item is left for {name}, who gets no packet.")
        return []
    if checks and not any(is_english(item.language) for members in sets for item in members):
        warnings.append(f"The packet for {name} has no attention checks: they are in English, and would stand out.")
        checks = 0
    sizes = [len(random.choice(random.choice(sets)).options) for _ in range(checks)]
    groups: list[Sequence[Item | Planted]] = [*sets, *([check] for check in planted_questions(random, sizes))]
    order, distance = spread(groups, random, lambda entry: isinstance(entry, Item) and entry.role in _GIVEAWAYS)
    if distance is not None and distance < LEAST_DISTANCE:
        warnings.append(
            f"The packet for {name} is too short to keep a set's members apart: two have "
            f"{counted(distance - 1, 'question')} between them. Assign more items at once."
        )
    return order


def _filled(name: str, order: Sequence[Item | Planted], terms: Terms, context: Context, random: Random) -> Made:
    questions, slots = [], {}
    for entry in order:
        token = new_token()
        if isinstance(entry, Planted):
            slots[token], options = Slot(planted=entry.defect), entry.options
        else:
            shown = _option_order(entry, random)
            slots[token] = slot_of(entry, shown, story_of(entry, context))
            options = tuple(entry.options[place] for place in shown)
        questions.append(Question(token, entry.question, options, slots[token].language))
    return made_for(name, terms, slots, salt=new_token(), questions=tuple(questions))


def _option_order(item: Item, random: Random) -> tuple[int, ...]:
    # Every question offers "something is untrue". As an option of some items only, it would mark them.
    places = [
        place
        for place, option in enumerate(item.options)
        if not ((item.family == "illusion" or has_untrue_premise(item)) and _UNTRUE_OPTION.search(option))
    ]
    order = shuffled(item.question, [item.options[place] for place in places], Chance(random.getrandbits(64)))
    return tuple(places[place] for place in order)
