"""Holding people's replies to the design of their study: attention checks, "seen before", and one member of a set."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from itemforge.evaluation.scoring.matching import Matched
from itemforge.evaluation.scoring.rows import ExportedRows
from itemforge.evaluation.scoring.scored import Scored
from itemforge.evaluation.scoring.verdicts import judge
from itemforge.files.printable import counted, excerpt

_YES = ("yes", "y", "true", "x", "1")
_NO = ("", "no", "n", "false", "0", "2", "-99", "na", "n/a", "null")  # 2 is Qualtrics' number for its second option


class Screening:
    """Leaves out, and counts, all of a person who fails a check, and a reply to a question that was seen before."""

    def __init__(self, rows: ExportedRows, keep_excluded: bool) -> None:
        self._design, self._checks, self._keep = rows.design, rows.check_ids, keep_excluded
        self._failed: defaultdict[str, list[str]] = defaultdict(list)  # names, by group
        self._seen: Counter[str] = Counter()  # replies, by group
        self._as_shown = {rows.design.yes.casefold(): "yes", rows.design.no.casefold(): "no"} if rows.design else {}
        self._people = 0
        self._oddities: defaultdict[str, list[str]] = defaultdict(list)  # names, by what is odd about their replies

    def screened(self, pairs: Iterable[Matched]) -> Iterator[Matched]:
        """The `pairs` to score. People's come last, since a person's check may stand in any file."""
        people: defaultdict[tuple[str, str], list[Matched]] = defaultdict(list)
        for row, reply in pairs:
            if reply.planned:
                people[reply.model, reply.respondent].append((row, reply))
            elif row.id not in self._checks:
                yield row, reply
        self._people = len(people)
        checked = {group for (group, _), own in people.items() if any(row.id in self._checks for row, _ in own)}
        for (group, name), own in people.items():
            if self._checks and group not in checked:
                self._oddities["kept unchecked, since the files hold no attention check"].append(name)
            yield from self._of_person(group, name, own, group in checked and not self._has_passed(own))

    def count_on(self, rows: Iterable[Scored]) -> None:
        """Note what was left out of each group on its first row."""
        waiting = set() if self._keep else {*self._failed, *self._seen}
        for row in rows:
            if row.model in waiting:
                waiting.remove(row.model)
                row.excluded_people, row.excluded_replies = len(self._failed.get(row.model, ())), self._seen[row.model]

    def account(self) -> Iterator[str]:
        """Sentences on who took part, who and what was left out, and what does not fit the design."""
        if not (self._design and self._people):
            return
        planned = counted(self._design.per_person, "question")
        yield f"{counted(self._people, 'person', 'people')} took part, and by design each was asked {planned}."
        done = "Kept, with a `flag`," if self._keep else "Excluded"
        if failed := [name for names in self._failed.values() for name in names]:
            yield f"{done} {_named(failed, 'who failed or skipped an attention check')}"
        if seen := self._seen.total():
            yield f"{done} {counted(seen, 'reply to a question', 'replies to questions')} seen before."
        if (failed or seen) and not self._keep:
            yield "--keep-excluded scores those too."
        for oddity, names in self._oddities.items():
            yield _named(list(dict.fromkeys(names)), oddity)

    def _has_passed(self, own: list[Matched]) -> bool:
        outcomes = {(row.id, judge(row, reply.text).outcome) for row, reply in own if row.id in self._checks}
        return outcomes == {(check, "correct") for check in self._checks}

    def _of_person(self, group: str, name: str, own: list[Matched], has_failed: bool) -> Iterator[Matched]:
        asked = [(row, reply) for row, reply in own if row.id not in self._checks]
        if has_failed:
            self._failed[group].append(name)
        elif len({row.set for row, _ in asked}) < len(asked):
            oddity = "answered a set more than once; give each person one list and a name of their own"
            self._oddities[oddity].append(name)
        elif len(asked) < own[0][1].planned:
            self._oddities["answered fewer questions than planned"].append(name)
        for row, reply in asked:
            seen = reply.seen_before.casefold()
            seen = self._as_shown.get(seen, seen)
            if seen not in (*_YES, *_NO):
                self._oddities['gave neither yes nor no for "seen before", which is taken for no'].append(name)
            if has_failed:
                reply = reply._replace(flag="failed-attention")
            elif seen in _YES:
                reply = reply._replace(flag="seen-before")
                self._seen[group] += 1
            if self._keep or not reply.flag:
                yield row, reply


def _named(names: list[str], what: str) -> str:
    return f"{counted(len(names), 'person', 'people')} {what}: {excerpt(', '.join(names), 600)}"
