"""How a release is cited: as one line, and as CITATION.cff."""

import json
import re

from itemforge.evaluation.release.licences import is_address, licence_named
from itemforge.evaluation.release.manifest import Manifest
from itemforge.files.printable import printable

_DOI = re.compile(r"https?://(?:dx\.)?doi\.org/(10\.\d{4,9}/[A-Za-z0-9:/_;.()\[\]-]+)")


def citation(manifest: Manifest) -> str:
    """Empty where no author is named."""
    work = f"({manifest.date[:4]}). {manifest.name}, version {manifest.version}. Data set. {manifest.url}"
    return f"{'; '.join(manifest.authors)} {work}".rstrip() if manifest.authors else ""


def unnamed_authors(manifest: Manifest) -> str:
    """What stands where a format demands an author and none is named."""
    return f"The authors of {manifest.name}"


def citation_file(manifest: Manifest) -> bytes:
    """Citation File Format 1.2.0."""
    licence, doi = licence_named(manifest.licence), _DOI.fullmatch(manifest.url)
    entries = {
        "cff-version": "1.2.0",
        "message": "If you use this data set, please cite it with its version.",
        "type": "dataset",
        "title": manifest.name,
        "version": manifest.version,
        "date-released": manifest.date,
        "license": licence.spdx,
        "license-url": "" if licence.spdx else licence.address,
        "url": manifest.url if is_address(manifest.url) else "",
        "doi": doi[1] if doi else "",
    }
    lines = [f"{name}: {_quoted(value)}" for name, value in entries.items() if value] + ["authors:"]
    people = [_author(name) for name in manifest.authors] or [f"  - name: {_quoted(unnamed_authors(manifest))}"]
    return "\n".join([*lines, *dict.fromkeys(people), ""]).encode()


def _author(name: str) -> str:
    """Only a comma shows which part of a name is the family's, so any other name stays whole."""
    family, _, given = (part.strip() for part in name.partition(","))
    if family and given:
        return f"  - family-names: {_quoted(family)}\n    given-names: {_quoted(given)}"
    return f"  - name: {_quoted(name)}"


def _quoted(text: str) -> str:
    """JSON's strings are YAML's too."""
    return json.dumps(printable(" ".join(text.split())), ensure_ascii=False)
