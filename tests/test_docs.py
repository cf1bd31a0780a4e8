"""The docs are true: their links lead somewhere, and their `sh` and `python` blocks run."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.llm.server import serving

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text()
PAGES = sorted(ROOT.glob("docs/**/*.md"))
_BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *PAGES], ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)#"]+)', page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *PAGES], ids=lambda page: page.stem)
def test_links_to_sections_lead_to_a_heading(page):
    def anchors(file):
        text = file.read_text()
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        named = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
        return named | set(re.findall(r'id="(.*?)"', text))

    links = set(re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text()))
    known = {name: anchors(page.parent / name if name else page) for name in {name for name, _ in links}}
    assert [link for link in links if link[1] not in known[link[0]]] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES if page.relative_to(ROOT).as_posix() not in README] == []


def test_the_readme_s_wrong_key_is_caught_in_those_words(run):
    shown = re.search(r"\$ cat quiz.csv\n(.*?)\$ itemforge (.*?)\n\$ itemforge (.*?)\n(.*?)\n", README, re.DOTALL)
    Path("quiz.csv").write_text(shown[1])
    run(*shown[2].split())
    assert run(*shown[3].split(), status=1).stdout.splitlines()[0] == shown[4]


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if _BLOCK.search(page.read_text())], ids=lambda page: page.stem
)
def test_commands_run(page, tmp_path):
    """ITEMFORGE_BIN names the bin folder of another install to try."""
    folder = os.environ.get("ITEMFORGE_BIN") or Path(sys.executable).parent
    blocks = _BLOCK.findall(page.read_text())
    if {kind for kind, _ in blocks} == {"python"}:  # the cells of one notebook
        blocks = [("python", "".join(code for _, code in blocks))]
    script = "\n".join(code if kind == "sh" else f"python - <<'PYTHON'\n{code}PYTHON" for kind, code in blocks)
    with serving(lambda asked: "The answer is A.") as server:
        settings = {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}", "OPENAI_BASE_URL": server.url}
        done = subprocess.run(
            ["bash", "-eux", "-c", script], cwd=tmp_path, env=os.environ | settings, capture_output=True, text=True
        )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
