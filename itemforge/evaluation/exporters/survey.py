"""Counterbalanced lists for a survey of people.

A list holds one version of each set, and over the lists each version comes up equally often (a Latin square).
Lists show only a code and the question. The plain rows beside them, which carry the same codes, hold the keys.
"""

import codecs
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from math import lcm
from typing import NamedTuple

from msgspec.structs import replace

from itemforge.errors import ItemforgeError
from itemforge.evaluation.exporters import ROWS_FILE, Exporter, Job
from itemforge.evaluation.exporters._folder import export_folder, kept, quoted
from itemforge.evaluation.row import Row
from itemforge.files.cells import write_csv
from itemforge.files.printable import counted
from itemforge.generators.chance import Chance

MAX_LISTS = 72  # past this, exact balance would take more participants than most surveys have

_COLUMNS = ("participant", "id", "question", "response")


class _Version(NamedTuple):
    turn: int  # which of its item's rows this is
    role: str
    family: str
    code: str
    text: str
    paired_story: str  # empty unless it is a version of a pair


def _write(rows: Iterable[Row], job: Job) -> str:
    for name, condition in job.conditions.items():
        if condition.shots:
            raise ItemforgeError(f"The examples of {name} would show participants other keys. Use another condition.")
    with export_folder(job) as folder:
        sets = _sets(kept((replace(row, id=_code(row, job.seed)) for row in rows), folder))
        sizes = {len(versions) for versions in sets}
        count = lcm(*sizes) if lcm(*sizes) <= MAX_LISTS else max(sizes)
        (folder / "lists").mkdir()
        for number in range(count):
            shown = Chance("list", job.seed, number).shuffled(_list(sets, number))
            with (folder / "lists" / f"list-{number + 1}.csv").open("wb") as stream:
                stream.write(codecs.BOM_UTF8)  # or Excel misreads € and £
                write_csv(stream, [_COLUMNS, *(("", version.code, version.text, "") for version in shown)])
    uneven = " Sets differ in size, so balance is only near." if count != lcm(*sizes) else ""
    return (
        f"  {counted(count, 'list')} of {counted(len(sets), 'question')}: give each participant one from lists/. "
        f"Keep {ROWS_FILE}, which has the keys.{uneven}\n"
        f"  itemforge score {quoted(job.output)} ANSWERS.csv -o scores.jsonl"
    )


def _code(row: Row, seed: int) -> str:
    """An id that tells nothing of family or role. It starts with a letter, so no spreadsheet reads it as a number."""
    return "q" + blake2b(f"{seed}\0{row.id}".encode(), digest_size=6).hexdigest()


def _sets(rows: Iterable[Row]) -> list[list[_Version]]:
    """Each set's versions, with roles taking turns, and sets of one family and size together."""
    sets: defaultdict[str, list[_Version]] = defaultdict(list)
    turns: Counter[str] = Counter()
    for row in rows:
        story = (row.story or row.set) if row.pull else ""
        sets[row.set].append(_Version(turns[row.item_id], row.role, row.family, row.id, row.input, story))
        turns[row.item_id] += 1
    return sorted(map(sorted, sets.values()), key=lambda versions: (versions[0].family, len(versions)))


def _list(sets: list[list[_Version]], number: int) -> Iterator[_Version]:
    """The pairs of one story share a place: the other version with other numbers would show the difference too."""
    places: dict[object, int] = {}
    for index, versions in enumerate(sets):
        place = places.setdefault(versions[0].paired_story or index, len(places))
        yield versions[(place + number) % len(versions)]


EXPORTER = Exporter(_write, "folder")
