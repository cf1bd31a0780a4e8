"""Writing what `generate` was asked for, and saying what was written."""

from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from functools import partial
from hashlib import blake2b, file_digest
from pathlib import Path

from msgspec.structs import replace

from itemforge.bank.files import ITEM_DECODER
from itemforge.bank.workspace import SETTINGS_FILE, BankPart, Workspace
from itemforge.cli._shared import progress, say
from itemforge.errors import ItemforgeError
from itemforge.files.locks import locked
from itemforge.files.printable import counted
from itemforge.files.writing import STDOUT, atomic_write, refuse_to_replace
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.harder.story import Unsuited, all_under
from itemforge.generators.lines import encoded_sets
from itemforge.generators.request import (
    GROUPS,
    chosen_stories,
    held_in,
    named_families,
    new_file,
    repeated_in,
    sets_avoiding_public,
)
from itemforge.generators.secrecy import is_guessable
from itemforge.generators.sets import Rounds, Taken

_MOST_REASONS = 5  # more families that are passed over share one line
_PREVIEW = 2
_LONG_RUN = 5_000


def generate_to_file(part: BankPart, force: bool) -> None:
    output = Path(part.file)
    here = _source_of(part, Workspace.of(Path.cwd() if output == STDOUT else output))
    batch = _Batch(part, here)
    batch.write(output, Taken(), force)
    batch.report(output, preview=output != STDOUT)
    if output != STDOUT and output.resolve().is_relative_to(here.items) and (repeats := repeated_in(here, output)):
        say(f"Warning: items/ holds {repeats:,} of these sets already. Choose another --seed, or leave out -o.")
    _mention_secret(part.seed)


def _source_of(part: BankPart, target: Workspace) -> Workspace:
    """The workspace that the file goes into; or the current one, where only that has the families."""
    for workspace in dict.fromkeys([target, Workspace.of(Path.cwd())]):
        with suppress(ItemforgeError):
            named_families(part.families, workspace)
            return workspace
    return target


def add_to_workspace(part: BankPart) -> None:
    """A new file for each family, of sets that items/ does not hold."""
    here = Workspace.of(Path.cwd())
    batches = {name: _Batch(replace(part, families=(name,)), here) for name in _families(part, here)}
    if not here.items.is_dir():
        say(f"There is no workspace here yet, so this starts one: {here.items}\n")
    with locked(here.items, say):
        taken = held_in(here, say)
        for name, batch in batches.items():
            batch.write(output := new_file(here, name, part.seed), taken, force=False)
            batch.report(output, preview=len(batches) == 1)
    _mention_secret(part.seed)


def make_described_bank(force: bool) -> None:
    """Write each [[bank]] of the settings. The files depend on nothing else in items/, and share no set."""
    here = Workspace.of(Path.cwd())
    parts = here.settings().bank
    if not parts:
        raise ItemforgeError(f"Name a family (`itemforge families` lists them), or add a [[bank]] to {SETTINGS_FILE}.")
    batches: dict[Path, _Batch] = {}
    for number, part in enumerate(parts, 1):
        output = (here.root / part.file).resolve()
        try:
            if output.suffix != ".jsonl" or not output.is_relative_to(here.root) or output in batches:
                raise ItemforgeError("`file` must be a .jsonl file in the workspace that no other [[bank]] names.")
            batches[output] = _Batch(part, here)
        except ItemforgeError as error:
            raise ItemforgeError(f"{here.root / SETTINGS_FILE}, [[bank]] {number}: {error}") from None
    with locked(here.items, say):
        # A trial run, so that nothing is written unless all of it can be.
        taken = Taken()
        differing = [output for output, batch in batches.items() if not batch.is_in(output, taken)]
        if not force and (edited := [output for output in differing if output.exists()]):
            raise ItemforgeError(
                f"{_short(edited[0])} is not what {SETTINGS_FILE} describes. --force replaces it, and any edits in it."
            )
        taken = Taken()
        for output, batch in batches.items():
            if output in differing:
                batch.write(output, taken, force)
                batch.report(output, preview=False)
            else:
                batch.is_in(output, taken)  # takes its sets, which later files must not repeat
                say(f"{_short(output)} is up to date.")


class _Batch:
    """The sets of one file."""

    def __init__(self, part: BankPart, workspace: Workspace) -> None:
        self._part = part
        self._stories = {name: _usable_stories(name, workspace, part.stories) for name in _families(part, workspace)}
        self._traps = part.n * len(self._stories)
        self._by_story, self._public = Counter[str](), 0
        self._preview: list[bytes] = []
        for stories in self._stories.values():
            self._rounds(stories, part.n)  # refuses an impossible count before any file is written

    def write(self, output: Path, taken: Taken, force: bool) -> None:
        refuse_to_replace(output, force)
        with (
            closing(self._sets(taken)) as sets,
            atomic_write(output, force=force) as stream,
            progress("Generating", self._traps, worth_it=self._traps >= _LONG_RUN) as advance,
        ):
            for lines in sets:
                stream.write(lines)
                advance(1)

    def is_in(self, file: Path, taken: Taken) -> bool:
        """Whether `file` holds exactly what `write` would put there."""
        digest = blake2b()
        for lines in self._sets(taken):
            digest.update(lines)
        if not file.is_file():
            return False
        with file.open("rb") as stream:
            return file_digest(stream, blake2b).digest() == digest.digest()

    def report(self, output: Path, *, preview: bool) -> None:
        if preview:
            from itemforge.cli._items import described

            say("\n".join(f"{described(ITEM_DECODER.decode(line), solution=False)}\n" for line in self._preview))
        place = "standard output" if output == STDOUT else _short(output)
        say(f"Wrote {self._counts()} to {place}.")
        if self._public:
            say(f"The shipped, public bank holds {self._public:,} of these traps: the stories give no others.")
        families = [stories[0].family for stories in self._stories.values()]
        if unproved := [family.name for family in families if not family.provable and not family.paired]:
            say(f"The keys of {', '.join(unproved)} rest on facts about the world, so they count as unproved.")
        provable = (story for stories in self._stories.values() for story in stories if story.family.provable)
        if from_own := sum(self._by_story[story.id] for story in provable if not story.ships):
            say(f"Items from your own stories: {from_own:,}. `itemforge validate` says whether their keys are proved.")

    def _counts(self) -> str:
        names = list(self._stories)
        pairs = self._part.n * sum(stories[0].family.paired for stories in self._stories.values())
        traps = self._traps - pairs
        counts = {
            "trap" if len(names) > 1 else f"{names[0]} trap": traps,
            "companion": self._by_story.total() - traps - 2 * pairs,
            "pair": pairs,
        }
        return " and ".join(counted(count, noun) for noun, count in counts.items() if count)

    def _rounds(self, stories: Sequence[BoundStory], n: int) -> Rounds:
        part = self._part
        return Rounds(
            stories, n, seed=part.seed, with_controls=part.with_controls, varied=part.varied, harder=part.harder
        )

    def _sets(self, taken: Taken) -> Generator[bytes, None, None]:
        self._by_story, self._public, self._preview = Counter[str](), 0, []
        for stories in self._stories.values():
            rounds_of = partial(self._rounds, stories)
            size = len(rounds_of(1).roles)
            for (story, lines), is_public in sets_avoiding_public(rounds_of, self._part.n, taken, encoded_sets):
                if len(self._preview) < _PREVIEW:
                    self._preview += lines.split(b"\n", 2)[: 2 if stories[0].family.paired else 1]
                self._by_story[story] += size
                self._public += is_public
                yield lines


def _families(part: BankPart, workspace: Workspace) -> list[str]:
    names = named_families(part.families, workspace)
    if part.stories and len(names) > 1:
        raise ItemforgeError("A story belongs to one family. Name only that family.")
    if not part.harder.label:
        return names
    by_name = named_families((name for name in part.families if name not in GROUPS), workspace)
    reasons = {name: why for name in names if name not in by_name and (why := _why_unsuited(name, part, workspace))}
    if len(reasons) > _MOST_REASONS:
        say(f"Passed over, as the settings do not suit them: {', '.join(reasons)}. `itemforge families NAME` says why.")
    else:
        for reason in reasons.values():
            say(f"Passed over: {reason}")
    suited = [name for name in names if name not in reasons]
    if not suited:
        raise ItemforgeError("These settings suit none of the families. `itemforge families NAME` lists a family's.")
    return suited


def _why_unsuited(family: str, part: BankPart, workspace: Workspace) -> str:
    """Why the family does not take the harder settings; empty where it does."""
    try:
        all_under(chosen_stories(family, workspace), part.harder)
    except Unsuited as reason:
        return str(reason)
    return ""


def _usable_stories(family: str, workspace: Workspace, names: Sequence[str]) -> list[BoundStory]:
    """The stories named, or else all that reviewers have not rejected."""
    stories = chosen_stories(family, workspace, names, say)
    if names or all(story.ships for story in stories):
        return stories
    from itemforge.authoring.review_log.decisions import Decisions

    rejected = list(filter(Decisions(workspace).rejects, stories))
    for story in rejected:
        say(f"Passed over {story.id}: reviewers rejected one of its items. Mend it, or name it with --story.")
    return [story for story in stories if story not in rejected]


def _mention_secret(seed: int) -> None:
    if not is_guessable(seed):
        say("The seed is secret. Each item keeps it as origin.seed, which no export or release holds.")


def _short(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
