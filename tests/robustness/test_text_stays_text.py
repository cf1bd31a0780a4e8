"""One bank whose every text is markup of some kind, through each command that shows or writes it."""

import csv
import json
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from fuzz.mutation import ESCAPE
from fuzz.sample import run
from tests.making import write_bank

MARKUP = f"=1+1 <script>x</script> [bold]x[/b] {{{{ 7*7 }}}} {{x}} ![x](x.png) $\\frac{{$ {ESCAPE}"


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.names, self.text = set(), ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.names.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.fixture(autouse=True)
def bank(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    origin = {"method": "written", "author": MARKUP, "model": MARKUP, "note": MARKUP, "licence": MARKUP}
    shared = {"format": 1, "family": MARKUP, "role": "trap", "rationale": MARKUP, "origin": origin}
    named = ({"id": f"{MARKUP}{n}", "set": f"{MARKUP}{n}", "story": f"{MARKUP}{n}"} for n in range(3))
    answers = {"options": [f"{MARKUP} yes", f"{MARKUP} no"], "key": {"text": f"{MARKUP} yes"}}
    write_bank("bank.jsonl", [shared | own | answers | {"question": f"{own['id']}?"} for own in named])


def ran(command):
    result = run(command)
    assert result.exit_code == 0, (result.output, result.exception)
    assert ESCAPE not in result.output
    return result.output


def cells_in(folder):
    files = Path(folder).rglob("*.csv")
    return [cell for file in files for row in csv.reader(file.read_text("utf-8-sig").splitlines()) for cell in row]


@pytest.mark.parametrize("command", ["show", "validate"])
def test_in_the_terminal(command):
    Path("bank.jsonl").write_bytes(Path("bank.jsonl").read_bytes() * 2)  # so that there are findings to show
    shown = run(f"{command} bank.jsonl").output
    assert "[bold]x[/b]" in shown and ESCAPE not in shown


@pytest.mark.parametrize("form", ["csv -o out/rows.csv", "survey -o out"])
def test_in_a_spreadsheet(form):
    ran(f"export bank.jsonl --to {form}")
    cells = cells_in("out")
    assert any(cell.startswith("'=1+1") for cell in cells) and not any(cell.startswith("=") for cell in cells)


@pytest.mark.parametrize("form", ["inspect", "lm-eval", "promptfoo", "hf"])
def test_in_the_code_and_templates_of_a_harness(form):
    ran(f"export bank.jsonl --to {form} -o out")
    assert json.loads(Path("out/rows.jsonl").read_bytes().splitlines()[0])["question"] == f"{MARKUP}0?"
    for file in Path("out").rglob("*.*"):
        if file.name == "tests.jsonl":  # promptfoo renders variables, and passes metadata on as it is
            assert all("{" not in json.loads(line)["vars"]["input"] for line in file.read_bytes().splitlines())
        elif file.name != "rows.jsonl" and file.suffix != ".parquet":
            assert "{{ 7*7 }}" not in file.read_text(), file


def test_in_the_pages_of_a_release():
    ran("release bank.jsonl -o out")
    for name in ("README.md", "METHODS.md"):
        body = Path("out", name).read_text().rpartition("---\n\n")[2]
        page = Tags(MarkdownIt().enable("table").render(body))
        assert "<script>x</script>" in page.text and not page.names & {"script", "img"} and ESCAPE not in page.text


@pytest.mark.slow
def test_in_a_report():
    conditions = ("direct", "few-shot-1", "few-shot-2")
    ran(f"export bank.jsonl --condition {','.join(conditions)} -o rows.jsonl")
    rows = [json.loads(line) for line in Path("rows.jsonl").read_bytes().splitlines()]
    write_bank("replies.jsonl", [{"id": row["id"], "response": "B", "model": MARKUP} for row in rows])
    ran("score rows.jsonl replies.jsonl -o scores.jsonl")
    assert "[bold]x[/b]" in ran("report scores.jsonl -o report.html --tables tables")
    page = Tags(Path("report.html").read_text())
    assert "<script>x</script>" in page.text and "script" not in page.names and "svg" in page.names
    assert not any(cell.startswith("=") for cell in cells_in("tables"))
