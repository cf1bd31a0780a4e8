"""Qualtrics' downloads: their further header rows, and the rows that are no participant's whole response."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from itemforge.bank.files import Notify
from itemforge.evaluation.replies.people.sheet import Sheet, cell
from itemforge.files.printable import counted
from itemforge.files.tables import Row, column_key

_IMPORT_ID = re.compile(r"""\{\s*["']ImportId""")
_METADATA = ("responseid", "startdate", "enddate", "recordeddate", "finished", "progress", "distributionchannel")
_TRIAL_STATUS = re.compile(r"1|2|8|9|12|17|.*(?:preview|test|spam).*", re.IGNORECASE)  # as numbers or as labels
_FINISHED = {"1": True, "true": True, "0": False, "false": False}


def cleaned(sheet: Sheet, notify: Notify) -> Sheet:
    """`sheet` with one header and only real, finished responses. Any other tool's table is returned as it is."""
    head = list(islice(sheet.rows, 2))
    is_ids = [any(map(_IMPORT_ID.match, row.cells)) for row in head]
    has_labels = bool(head) and not (head[0].problem or is_ids[0]) and (any(is_ids) or _is_labels(head[0], sheet))
    sheet = replace(sheet, rows=chain(head[has_labels:], sheet.rows))
    if not (has_labels or any(is_ids) or (sheet.named("responseid") is not None and sheet.all_named(_METADATA)[1:])):
        return sheet
    labels = dict(enumerate(map(html.unescape, head[0].cells))) if has_labels else {}
    # Legacy files call the metadata V1 to V10, and name them in the second row.
    columns = [labels.get(n, name) if re.fullmatch(r"V\d\d?", name) else name for n, name in enumerate(sheet.columns)]
    sheet = replace(sheet, columns=columns, labels=labels, first_code=1)
    return replace(sheet, rows=_responses(sheet, head[0].cells if has_labels else None, notify))


def _is_labels(row: Row, sheet: Sheet) -> bool:
    """Whether the row names the metadata again, where a response would have an id or a date."""
    legacy = sheet.columns[0] == "V1" and column_key(row.cells[0]) == "responseid"
    return legacy or any(column_key(row.cells[place]) in _METADATA for place in sheet.all_named(_METADATA))


def _responses(sheet: Sheet, labels: list[str] | None, notify: Notify) -> Iterator[Row]:
    status, channel, finished, progress = map(sheet.named, ("status", "distributionchannel", "finished", "progress"))
    left_out: Counter[str] = Counter()
    for row in sheet.rows:
        if row.problem:
            yield row
        elif row.cells == labels or any(map(_IMPORT_ID.match, row.cells)):  # also where downloads were joined
            continue
        elif _TRIAL_STATUS.fullmatch(cell(row, status)) or cell(row, channel).casefold() in ("preview", "test"):
            left_out["preview, test or spam row"] += 1
        elif not _FINISHED.get(cell(row, finished).casefold(), cell(row, progress) in ("", "100")):
            left_out["unfinished response"] += 1
        else:
            yield row
    if left_out:
        listed = " and ".join(counted(count, noun) for noun, count in left_out.items())
        remedy = " To score unfinished ones, delete the columns Finished and Progress."
        notify(f"{sheet.place()}: left out {listed}.{remedy if 'unfinished response' in left_out else ''}")
