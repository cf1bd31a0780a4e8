"""Croissant 1.0 metadata, by which data set hubs index a release and load its rows."""

import re

import msgspec

from itemforge.evaluation.release.citation import citation, unnamed_authors
from itemforge.evaluation.release.facts import Facts
from itemforge.evaluation.release.licences import licence_named
from itemforge.evaluation.release.pages import COLUMNS, review_statement
from itemforge.evaluation.row import ROWS_FILE

_TERMS = (
    "citeAs column data dataType examples extract field fileProperty fileObject fileSet format includes isLiveDataset "
    "jsonPath key md5 parentField path recordSet references regex repeated replace separator source subField transform"
)
_CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    **{term: f"cr:{term}" for term in _TERMS.split()},
    "data": {"@id": "cr:data", "@type": "@json"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
}


def croissant(facts: Facts, rows_sha256: str) -> bytes:
    manifest = facts.manifest
    rows = {"@type": "cr:FileObject", "@id": ROWS_FILE, "name": ROWS_FILE, "contentUrl": ROWS_FILE}
    authors = [{"@type": "sc:Person", "name": name} for name in manifest.authors]
    document = {
        "@context": _CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        "name": re.sub(r"[^A-Za-z0-9_.-]+", "-", manifest.name)[:255],
        "description": f"Reasoning traps with their keys. {review_statement(facts)} {manifest.canary}",
        "version": manifest.version,
        "inLanguage": sorted(facts.languages),
        "datePublished": manifest.date,
        # Croissant requires these three. Failing better, the card states the terms and the canary names the data set.
        "license": licence_named(manifest.licence).address or "README.md",
        "url": manifest.url or f"urn:uuid:{manifest.canary.split()[-1]}",
        "creator": authors or [{"@type": "sc:Organization", "name": unnamed_authors(manifest)}],
        **({"citeAs": citation(manifest)} if authors else {}),
        "distribution": [rows | {"encodingFormat": "application/jsonlines", "sha256": rows_sha256}],
        "recordSet": [
            {"@type": "cr:RecordSet", "@id": "rows", "name": "rows", "field": [_field(name) for name in COLUMNS]}
        ],
    }
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def _field(name: str) -> dict[str, object]:
    return {
        "@type": "cr:Field",
        "@id": f"rows/{name}",
        "name": name,
        "description": COLUMNS[name],
        "dataType": "sc:Boolean" if name == "proved" else "sc:Text",
        **({"repeated": True} if name == "choices" else {}),
        "source": {"fileObject": {"@id": ROWS_FILE}, "extract": {"column": name}},
    }
