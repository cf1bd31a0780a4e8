"""Write the shipped bank, the schemas and the generated docs. With --check, only say whether they are current."""

import argparse
from pathlib import Path

from itemforge.generators.registry import KINDS
from tools import reference, schemas, shipped_bank

ROOT = Path(__file__).parent.parent
_GENERATED = (*(f"items/{kind}/*" for kind in KINDS), "schemas/*", "docs/reference/*")


def stale_files() -> dict[Path, bytes | None]:
    """What each outdated file should hold; None where it should not exist."""
    made = shipped_bank.files() | schemas.files() | reference.files()
    wanted: dict[Path, bytes | None] = {path: None for pattern in _GENERATED for path in ROOT.glob(pattern)}
    wanted |= {ROOT / name: content for name, content in made.items()}
    return {path: content for path, content in wanted.items() if not path.exists() or path.read_bytes() != content}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.rebuild", description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    stale = stale_files()
    for path, content in stale.items():
        print(f"{'outdated' if check else 'removed' if content is None else 'wrote'}: {path.relative_to(ROOT)}")
        if check:
            continue
        if content is None:
            path.unlink()
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    if check and stale:
        raise SystemExit("Run `python -m tools.rebuild`. To change a shipped item, edit its story.")


if __name__ == "__main__":
    main()
