"""Google Forms, whose download heads each column with the question's title as it was pasted in."""

import re
from collections.abc import Iterator

from itemforge.files.cells import unguarded

_MARKS = (
    re.compile(r" \(\d+\)$"),  # added to a title that a table has twice, as where each list is a section
    re.compile(r"\s{0,9}\*$"),  # of a required question
    re.compile(r"^(?:Q|Question )?\d{1,3}[.):]\s+", re.IGNORECASE),
    re.compile(r"^q[0-9a-f]{12}\W+(?=\S)"),  # the list's code, pasted along
)


def pasted_texts(title: str) -> Iterator[str]:
    """`title`, and then what is left as each thing that pasting adds is taken off."""
    yield title
    for mark in _MARKS:
        if (bare := mark.sub("", title)) != title:
            yield (title := bare)
    if title.startswith('"') and title.endswith('"'):  # a spreadsheet copies a cell of several lines in quotes
        yield (title := title[1:-1].replace('""', '"'))
    if (bare := unguarded(title)) != title:
        yield bare
