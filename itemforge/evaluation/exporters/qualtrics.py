"""A survey in Qualtrics' Advanced TXT format: a block a list, and a page a question."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from itemforge.bank.locales import is_english
from itemforge.evaluation.exporters import Exporter, Job, People
from itemforge.evaluation.exporters._folder import quoted, write_texts
from itemforge.evaluation.exporters._study import Study, labelled, planned_study
from itemforge.evaluation.row import Row

_FILE = "survey.txt"
_FROM_THE_LINK = ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID")
_NOT_PLAIN = re.compile(r"[^ -~]|[\[\]{}]")  # brackets make tags, and braces piped text


def _write(rows: Iterable[Row], job: Job) -> str:
    shows = ["welcome", "thanks", "go_on", *["code"] * bool(job.people.completion_code)]
    shows += ["seen_last", "yes", "no"] * (job.people.seen_before is not False)
    with planned_study(rows, job, "qualtrics", shows) as study:
        write_texts(study.folder, {_FILE: "\n\n".join(_parts(study)) + "\n"})
    steps = [
        f"Import {quoted(job.output / _FILE)} into Qualtrics.",
        "In the survey flow, put the List blocks under a randomizer that evenly presents 1 of them. "
        "Without it, everyone gets every list.",
    ]
    if not is_english(study.language):
        steps.append(f"Set the survey's language to {study.language}, which gives Qualtrics' own buttons their words.")
    return study.next_step(steps, "DOWNLOAD.csv")


def _parts(study: Study) -> Iterator[str]:
    people, words = study.job.people, study.words
    yield "[[AdvancedFormat]]"
    yield "\n".join(f"[[ED:{name}]]" for name in _FROM_THE_LINK)
    yield "[[Block:Welcome]]"
    yield _question("DB", "welcome", words.welcome)
    uses: Counter[str] = Counter()
    for number, shown in enumerate(study.lists, 1):
        yield f"[[Block:List {number}]]"
        pages = []
        for row in shown:
            uses[row.id] += 1
            tag = row.id if uses[row.id] == 1 else f"{row.id}_{uses[row.id]}"  # a tag heads a column, so none repeats
            pages.append(_asking(tag, study.prompt(row), labelled(row.choices)))
            if people.seen_before is not False and not study.is_check(row):
                pages.append(_asking(f"{tag}_seen", words.seen_last, [words.yes, words.no]))
        yield "\n\n[[PageBreak]]\n\n".join(pages)
    yield "[[Block:End]]"
    code = f"{words.code} {people.completion_code}\n\n" if people.completion_code else ""
    yield _question("DB", "end", f"{words.thanks}\n\n{code}{words.go_on}")


def _asking(tag: str, text: str, options: Sequence[str]) -> str:
    if not options:
        return _question("TextEntry:SingleLine", tag, text)
    choices = (f"[[Choice:{number}]]\n{_as_text(option)}" for number, option in enumerate(options, 1))
    return "\n".join([_question("MC:SingleAnswer:Vertical", tag, text), "[[AdvancedChoices]]", *choices])


def _question(kind: str, tag: str, text: str) -> str:
    return f"[[Question:{kind}]]\n[[ID:{tag}]]\n{_as_text(text)}"


def _as_text(text: str) -> str:
    """One line of HTML that shows `text` as it is. It is ASCII, so the import need not guess an encoding."""
    lines = html.escape(text, quote=False).splitlines()
    return "<br>".join(_NOT_PLAIN.sub(lambda found: f"&#{ord(found[0])};", line) for line in lines)


EXPORTER = Exporter(_write, "folder", people_options=tuple(name for name in People._fields if name != "save_url"))
