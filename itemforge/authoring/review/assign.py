"""Making packets, and the assignments that map them back to the bank."""

import re
import secrets
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from itemforge.authoring.orders import shuffled
from itemforge.authoring.review.allocation import Allocation, History
from itemforge.authoring.review.assignment import Assignment, Slot, has_untrue_premise, slot_of, version_of
from itemforge.authoring.review.decisions import Decisions
from itemforge.authoring.review.events import Vouched, person
from itemforge.authoring.review.leaks import leak_in
from itemforge.authoring.review.ordering import LEAST_DISTANCE, spread
from itemforge.authoring.review.packet import INSTRUCTIONS, Packet, Question, new_token
from itemforge.authoring.review.planted import Planted, planted_questions
from itemforge.authoring.review.records import Records, now
from itemforge.authoring.review.selection import Selection, distinct, drawn_sets
from itemforge.authoring.validation.case import Case, Context
from itemforge.bank.errors import ItemforgeError
from itemforge.bank.files import read_items
from itemforge.bank.item import Item
from itemforge.bank.text import counted
from itemforge.bank.workspace import Workspace
from itemforge.bank.writing import atomic_folder, refuse_to_replace
from itemforge.generators.chance import Chance

_NAME = re.compile(r"\w[\w .'’@+-]{0,59}")  # it becomes a file's name, on any system
_UNTRUE_OPTION = re.compile(r"\b(?:untrue|false|wrong|incorrect) (?:assumption|premise)", re.IGNORECASE)
_GIVEAWAYS = ("arithmetic", "probe")  # each shows how its trap is solved


class NothingToAssign(ItemforgeError):
    """No item is both chosen and fit for any of the reviewers."""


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
    random: Random | None = None,
) -> list[Made]:
    """A packet for each reviewer who gets any item. Nothing is written yet."""
    check_names(reviewers)
    random = random or Random(secrets.randbits(128))
    workspace = workspace_of(files)
    records = Records(workspace)
    history = History(records)
    items = selection.apply([one.item for one in distinct(read_items(files))], Decisions(workspace, records))
    leaks = {item.id: word for item in items if (word := leak_in(item))}
    everyone = {person(name) for name in reviewers}
    fit = [item for item in items if item.id not in leaks]
    open_to_some = [item for item in fit if everyone - history.knows_key(item) - history.judges(item)]
    sets = drawn_sets(open_to_some, selection.limit, history.sent, random)
    allocation = Allocation(reviewers, per_item, history, random)
    for members in sets:
        allocation.add_set(members)
    again = sum((item.id, version_of(item)) in history.sent for members in sets for item in members)
    warnings = _warnings(allocation, leaks, len(fit) - len(open_to_some), again, per_item)
    if not sets:
        raise NothingToAssign(" ".join([f"Nothing to assign ({selection}).", *warnings, "Change the filters."]))
    orders = {}
    for name in reviewers:
        if not (own := allocation.sets[person(name)]):
            warnings.append(f"No item is left for {name}, who gets no packet.")
            continue
        sizes = [len(random.choice(random.choice(own)).options) for _ in range(checks)]
        groups: list[Sequence[Item | Planted]] = [*own, *([check] for check in planted_questions(random, sizes))]
        orders[name], distance = spread(
            groups, random, lambda entry: isinstance(entry, Item) and entry.role in _GIVEAWAYS
        )
        if distance is not None and distance < LEAST_DISTANCE:
            warnings.append(
                f"The packet for {name} is too short to keep a set's members apart: two have "
                f"{counted(distance - 1, 'question')} between them. Assign more items at once."
            )
    context, chosen = Context(workspace), f"{counted(len(files), 'file')}; {selection}"
    return [_made(name, order, per_item, chosen, warnings, context, random) for name, order in orders.items()]


def deliver(made: Sequence[Made], workspace: Workspace, folder: Path, *, force: bool = False) -> list[Path]:
    """Write the packets to `folder`, and their assignments to the workspace."""
    paths = [folder / f"{one.packet.reviewer}.json" for one in made]
    for path in paths:
        refuse_to_replace(path, force)
    records = Records(workspace)
    with atomic_folder(folder, force=force) as draft:
        for one, path in zip(made, paths, strict=True):
            (draft / path.name).write_bytes(one.packet.as_json())
        for one in made:  # before any packet appears, so that none is ever without its mapping
            records.save(one.assignment)
    return paths


def check_names(names: Sequence[str]) -> None:
    if not names:
        raise ItemforgeError("No reviewer is named. Give names with commas between them, such as ann,ben.")
    for name in names:
        if not _NAME.fullmatch(name):
            raise ItemforgeError(f"{name!r} cannot be a name. Use up to 60 letters, digits, spaces, dots and hyphens.")
        if sum(person(other) == person(name) for other in names) > 1:
            raise ItemforgeError(f"{name!r} is named twice. Give each person one name of their own.")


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
    if origin and origin.story_hash and not origin.edited_by and Case(item, context).as_made:
        return item.story, origin.story_hash, item.role
    return None


def _made(
    name: str,
    order: Sequence[Item | Planted],
    per_item: int,
    selection: str,
    warnings: Sequence[str],
    context: Context,
    random: Random,
) -> Made:
    questions, slots = [], {}
    for entry in order:
        token = new_token()
        if isinstance(entry, Planted):
            slots[token], options = Slot(planted=entry.defect), entry.options
        else:
            shown = _option_order(entry, random)
            slots[token] = slot_of(entry, shown, story_of(entry, context))
            options = tuple(entry.options[place] for place in shown)
        questions.append(Question(token, entry.question, options))
    packet = Packet(
        format=1,
        packet="",
        reviewer=name,
        salt=new_token(),
        instructions=INSTRUCTIONS,
        questions=tuple(questions),
    ).sealed()
    assignment = Assignment(
        format=1,
        packet=packet.packet,
        reviewer=name,
        at=now(),
        per_item=per_item,
        selection=selection,
        instructions=INSTRUCTIONS,
        warnings=tuple(warnings),
        slots=slots,
    )
    return Made(packet, assignment)


def _option_order(item: Item, random: Random) -> tuple[int, ...]:
    # Every question offers "something is untrue". As an option of some items only, it would mark them.
    places = [
        place
        for place, option in enumerate(item.options)
        if not ((item.family == "illusion" or has_untrue_premise(item)) and _UNTRUE_OPTION.search(option))
    ]
    order = shuffled(item.question, [item.options[place] for place in places], Chance(random.getrandbits(64)))
    return tuple(places[place] for place in order)


def _warnings(allocation: Allocation, leaks: dict[str, str], nobody: int, again: int, per_item: int) -> list[str]:
    short = allocation.shortfalls
    examples = ", ".join(f"{item} has {word!r}" for item, word in list(leaks.items())[:3])
    return [
        f"{counted(count, noun)} {text}"
        for count, noun, text in (
            (len(leaks), "item", f"left out for a telling word ({examples}). Reword them, or rule on them yourself."),
            (nobody, "item", "left out, as every reviewer wrote, edited or judged them, or saw the key."),
            (short["too few"], "item", f"went to fewer than {per_item} reviewers. Add one, or lower --per-item."),
            (short["shared set"], "set", "had two or more members go to one reviewer. More reviewers would avoid it."),
            (short["not fresh"], "edited item", "went to a reviewer who solved an earlier version."),
            (again, "item", "also stood in an earlier packet."),
        )
        if count
    ]
