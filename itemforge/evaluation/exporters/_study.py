"""What the exports for people share: coded rows, their lists, attention checks, and the words around them.

A participant meets only codes and questions. The rows and the design, which hold the rest, stay with the researcher.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from itemforge.bank.item import letter
from itemforge.bank.locales import base_language
from itemforge.errors import ItemforgeError
from itemforge.evaluation.conditions.condition import fill
from itemforge.evaluation.conditions.study_words import Check, StudyWords
from itemforge.evaluation.design import DESIGN_FILE, Design
from itemforge.evaluation.exporters import Job
from itemforge.evaluation.exporters._folder import export_folder, quoted, saving_rows
from itemforge.evaluation.exporters._lists import balanced_lists
from itemforge.evaluation.row import ROWS_FILE, Row
from itemforge.files.printable import counted
from itemforge.generators.chance import Chance

USUAL_CHECKS = 2


class Study(NamedTuple):
    job: Job
    folder: Path  # to write into
    lists: list[list[Row]]  # as shown, with the checks
    design: Design
    coverage: str
    language: str  # of most questions
    words: StudyWords

    def is_check(self, row: Row) -> bool:
        return row in self.design.checks

    def prompt(self, row: Row) -> str:
        """The row's prompt without its options, for a tool that shows them as buttons."""
        if not row.choices or self.is_check(row):
            return row.question if row.choices else row.input
        condition = self.job.conditions[row.condition]
        options = (fill(condition.option, {"letter": letter(n), "text": text}) for n, text in enumerate(row.choices))
        return row.input.replace("".join([row.question, condition.before_options, *options]), row.question, 1)

    def next_step(self, steps: Iterable[str], replies: str) -> str:
        """How to use the export: the tool's own `steps`, and then scoring the file `replies`."""
        checks = f" and {counted(len(self.design.checks), 'attention check')}" if self.design.checks else ""
        lines = [
            f"{counted(len(self.lists), 'list')} of {counted(self.design.per_person, 'question')}{checks}.",
            self.coverage,
            f"Keep {ROWS_FILE} and {DESIGN_FILE}, which have the keys, from participants.",
            *steps,
            f"itemforge score {quoted(self.job.output)} {replies} -o scores.jsonl",
        ]
        return "\n".join(f"  {line}" for line in lines)


@contextmanager
def planned_study(
    rows: Iterable[Row], job: Job, tool: str, shows: Iterable[str] = (), usual_checks: int = USUAL_CHECKS
) -> Iterator[Study]:
    """The study, in a scratch folder that has its rows and design already, and then becomes the export.

    `shows` names the entries of `StudyWords` that the tool will show, apart from the checks.
    """
    for name, condition in job.conditions.items():
        if condition.shots:
            raise ItemforgeError(f"The examples of {name} would show participants other keys. Use another condition.")
    asked = job.people.attention_checks
    count = usual_checks if asked is None else asked
    with export_folder(job) as folder:
        coded = saving_rows((replace(row, id=_code(row.id, job.seed)) for row in rows), folder)
        lists, coverage = balanced_lists(coded, job.people.per_person)
        languages = Counter(row.language or "en" for each in lists for row in each)
        language = languages.most_common(1)[0][0]
        words = _words(job, language, languages, [*shows, *["checks"] * bool(count)])
        checks = _checks(words.checks, count, job.seed)
        shown = [_with_checks(Chance("list", job.seed, n).shuffled(each), checks) for n, each in enumerate(lists)]
        ids = tuple(tuple(row.id for row in each) for each in shown)
        design = Design(tool=tool, per_person=max(map(len, lists)), checks=checks, lists=ids)
        design.yes, design.no = words.yes, words.no
        (folder / DESIGN_FILE).write_bytes(msgspec.json.encode(design) + b"\n")
        yield Study(job, folder, shown, design, coverage, language, words)


def _words(job: Job, language: str, languages: Iterable[str], shows: list[str]) -> StudyWords:
    """The user's words for `language`. The user hears of any that participants would get in another."""
    base = base_language(language)
    given = {**job.words.get(base, {}), **job.words.get(language, {})}
    if job.people.welcome:
        given["welcome"] = job.people.welcome
    if len(bases := sorted(set(map(base_language, languages)))) > 1:
        job.notify(f"Participants will get questions in {', '.join(bases)}. For one language, export its items alone.")
    if base != "en" and (missing := [name for name in shows if _is_english(name, given)]):
        job.notify(
            f"Around questions in {base}, participants will get English for: {', '.join(missing)}. To avoid that, run "
            f"`itemforge conditions --words {base} > words.toml`, translate it, and pass --conditions-file words.toml."
        )
    return StudyWords(**given)


def _is_english(name: str, given: Mapping[str, object]) -> bool:
    """Whether an entry is missing, or was copied and not translated. A lone word, as "No", may be the same in both."""
    english = getattr(StudyWords(), name)
    return name not in given or (given[name] == english and (name == "checks" or " " in english))


def labelled(choices: Iterable[str]) -> list[str]:
    """Options with their letters, so that a download's 2 is never both a place and an option's text."""
    return [f"({letter(place)}) {text}" for place, text in enumerate(choices)]


def _code(row_id: str, seed: int) -> str:
    """An id that tells nothing of family or role. It starts with a letter, so no spreadsheet reads it as a number."""
    return "q" + blake2b(f"{seed}\0{row_id}".encode(), digest_size=6).hexdigest()


def _checks(written: tuple[Check, ...], count: int, seed: int) -> tuple[Row, ...]:
    """Questions that name their own answer. Their keys stand in different places, so one habit cannot pass two."""
    if not 0 <= count <= (most := min(len(written), 4)):
        raise ItemforgeError(f"Give --attention-checks a number from 0 to {most}, as many as the study has words for.")
    checks: list[Row] = []
    for check, key in zip(written[:count], Chance("checks", seed).permutation(4), strict=False):
        question, choices = check.question.replace("{answer}", check.options[key]), check.options
        prompt = "\n".join([question, *labelled(choices)])
        code = _code(f"\0check {len(checks)}", seed)
        checks.append(Row(id=code, input=prompt, question=question, choices=choices, target=letter(key)))
    return tuple(checks)


def _with_checks(rows: list[Row], checks: tuple[Row, ...]) -> list[Row]:
    """The checks stand at even steps, and never first."""
    shown = list(rows)
    for number, check in enumerate(checks, 1):
        shown.insert(max(1, number * len(rows) // (len(checks) + 1)) + number - 1, check)
    return shown
