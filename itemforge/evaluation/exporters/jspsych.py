"""A jsPsych experiment. Only its folder `site` is for participants, and a browser loads just one list from it.

The library is no part of itemforge: `npm install` fetches the versions in `package.json`, and copies them into `site`.
"""

import html
import shutil
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urlsplit

import msgspec

from itemforge.bank.locales import is_english, locale_of
from itemforge.errors import ItemforgeError
from itemforge.evaluation.conditions.condition import fill
from itemforge.evaluation.exporters import Exporter, Job, People
from itemforge.evaluation.exporters._folder import quoted, write_texts
from itemforge.evaluation.exporters._study import Study, labelled, planned_study
from itemforge.evaluation.replies.reply import fingerprint
from itemforge.evaluation.row import Row

_FIXED_FILES = Path(__file__).with_name("_jspsych")


def _write(rows: Iterable[Row], job: Job) -> str:
    people = job.people
    _check_address(people.save_url or "")
    with planned_study(rows, job, "jspsych", _shown_words(people)) as study:
        shutil.copytree(_FIXED_FILES, study.folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        settings = {
            "words": {name: getattr(study.words, name) for name in _shown_words(people)},
            "lists": len(study.lists),
            "askSeenBefore": people.seen_before is not False,
            "completionCode": people.completion_code or "",
            "saveUrl": people.save_url or "",
        }
        scripts = {"settings.js": _script("settings", settings), "index.html": _page(study)}
        for number, shown in enumerate(study.lists, 1):
            scripts[f"lists/list-{number}.js"] = _script("questions", [_question(row, study) for row in shown])
        (study.folder / "site" / "lists").mkdir()
        write_texts(study.folder / "site", scripts)
    steps = [
        f"(cd {quoted(job.output)} && npm install)    # fetches jsPsych into site/",
        f"Open {quoted(job.output / 'site' / 'index.html')} to try it. Publish site/ alone.",
    ]
    if not people.save_url:
        steps.append("Answers are saved as a file on the participant's own device. Online, you need --save-url.")
    return study.next_step(steps, "ANSWERS.json")


def _shown_words(people: People) -> list[str]:
    names = ["title", "needs_script", "welcome", "start", "progress", "next", "thanks", "saved", "save_again"]
    names += ["not_loaded", *["code"] * bool(people.completion_code)]
    names += ["seen_any", "seen_this", "yes", "no"] * (people.seen_before is not False)
    return names + ["sending", "sent", "not_sent", "try_again", "save_instead"] * bool(people.save_url)


def _page(study: Study) -> str:
    locale = None if is_english(study.language) else locale_of(study.language)
    texts = {"language": study.language, "direction": locale.text_direction if locale else "ltr"}
    texts |= {"title": study.words.title, "needs_script": study.words.needs_script}
    page = (_FIXED_FILES / "site" / "index.html").read_text(encoding="utf-8")
    return fill(page, {name: html.escape(text) for name, text in texts.items()})


def _check_address(address: str) -> None:
    try:
        is_usable = urlsplit(address).scheme in ("", "http", "https")
    except ValueError:
        is_usable = False
    if not is_usable:
        raise ItemforgeError("--save-url must start with https:// or http://, or be a path on the site's own server.")


def _question(row: Row, study: Study) -> dict[str, object]:
    """`wording` comes back with the answer, which is then not scored against a question that was edited since."""
    shown = {"id": row.id, "text": study.prompt(row), "options": labelled(row.choices)}
    return shown | {"wording": fingerprint(row.input)}


def _script(name: str, value: object) -> str:
    """Data as a script, since a page that is opened from a folder may not fetch JSON."""
    return f"globalThis.{name} = {msgspec.json.format(msgspec.json.encode(value)).decode()};\n"


EXPORTER = Exporter(_write, "folder", people_options=People._fields)
