"""Check that what an earlier release generated still validates: `python -m tools.stored_items [FAMILY...]`.

That release is taken from git. For each family it makes a bank from its shipped stories, and another from copies of
those stories that stand in for a user's own. This tree must find nothing new in either, must load the user's stories,
and must still prove each key that was proved, unless the family's design is marked as replaced.
"""

import argparse
import io
import json
import re
import subprocess
import sys
import tarfile
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import itemforge
from itemforge.authoring.proof.context import Context
from itemforge.authoring.proof.proof import Proof
from itemforge.bank.workspace import Workspace

ROOT = Path(__file__).parent.parent
RELEASE = "60c0ace"

# Run by the earlier release, through its public names only.
_MAKE = """
import json, sys, itemforge
from pathlib import Path
for folder in map(Path, sys.argv[2:]):
    family, items = folder.parent.name, {}
    for seed, varied in ((0, False), (1, True)):
        n = int(sys.argv[1])
        while True:
            try:
                made = itemforge.generate(family, n, seed=seed, with_controls=True, varied=varied, workspace=folder)
                break
            except itemforge.ItemforgeError:
                if not (n := n // 2):
                    raise
        items |= {item.id: item for item in made if (folder.name == "own") == ("/own-" in item.story)}
    itemforge.save(items.values(), folder / "items" / "bank.jsonl")
    report = itemforge.validate(folder / "items")
    known = [[finding.rule, finding.line] for finding in report.findings]
    (folder / "before.json").write_text(json.dumps({"proved": report.proved, "findings": known}))
"""


def _workspaces(old: Path, scratch: Path, families: list[str]) -> Iterator[Path]:
    files = {path.stem: path for path in old.glob("itemforge/generators/*/stories/*.toml")}
    for family in families or sorted(files):
        if family not in files:
            raise SystemExit(f"That release has no family {family}.")
        for name in ("shipped", "own"):
            (scratch / family / name / "items").mkdir(parents=True)
            yield scratch / family / name
        text = files[family].read_text(encoding="utf-8")
        stories = text[text.index("[stories.") :].replace("[stories.", "[stories.own-")
        (scratch / family / "own" / "stories").mkdir()
        (scratch / family / "own" / "stories" / "own.toml").write_text(f'family = "{family}"\n{stories}', "utf-8")


def faults_of(folder: Path) -> tuple[str, list[str]]:
    """A summary of one stored bank as this tree sees it, and what is wrong."""
    before, context = json.loads((folder / "before.json").read_text()), Context(Workspace(folder))
    try:
        set_aside = context.library.set_aside(folder.parent.name)
    except itemforge.ItemforgeError as error:
        return "does not load", [re.sub(r"\S*/stories/", "", str(error))]
    items, report = itemforge.load(folder / "items"), itemforge.validate(folder / "items")
    new = [finding for finding in report.findings if [finding.rule, finding.line] not in before["findings"]]
    first = {finding.rule: finding for finding in reversed(new)}
    faults = [
        f"{count} × {rule}, as in {items[first[rule].line - 1].story}: {first[rule].message}"
        for rule, count in Counter(finding.rule for finding in new).items()
    ]
    replaced = sum(Proof(item, context).is_replaced for item in items)
    if folder.name == "shipped" and report.proved + replaced < before["proved"]:
        faults.append(f"{before['proved']} keys were proved.")
    summary = f"{len(items)} items, {report.proved} proved, {replaced} replaced, {len(set_aside)} stories set aside"
    return summary, faults


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.stored_items", description=__doc__)
    parser.add_argument("families", nargs="*", metavar="FAMILY")
    parser.add_argument("--release", default=RELEASE, help="a commit")
    parser.add_argument("-n", type=int, default=128, help="traps for each of two seeds")
    options = parser.parse_args()
    archive = subprocess.run(
        ["git", "archive", options.release, "itemforge"], cwd=ROOT, check=True, stdout=subprocess.PIPE
    ).stdout
    failed = False
    with tempfile.TemporaryDirectory() as temporary, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        old = Path(temporary, "old")
        tar.extractall(old, filter="data")
        folders = list(_workspaces(old, Path(temporary, "banks"), options.families))
        subprocess.run([sys.executable, "-c", _MAKE, str(options.n), *folders], cwd=old, check=True)
        for folder in folders:
            summary, faults = faults_of(folder)
            print(f"{folder.parent.name} ({folder.name}): {summary}", *faults, sep="\n    FAULT: ")
            failed |= bool(faults)
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
