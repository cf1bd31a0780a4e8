import json
from pathlib import Path

import pytest

STORY = """\
family = "crt-handshakes"
credit.author = "R"

[stories.pen-pals]
text.trap = "Each of {count} pupils shares one notebook with each other pupil. How many notebooks are there?"
text.control = "Each of {count} pupils sends one letter to each other pupil. How many letters are sent?"
numbers.members = { from = 5, to = 9 }
"""


def save(text):
    Path("items").mkdir(exist_ok=True)
    Path("stories").mkdir(exist_ok=True)
    Path("stories/mine.toml").write_text(text)


def test_a_users_story_is_used_but_proves_nothing_yet(run):
    save(STORY)
    assert "your own stories" in run("generate", "crt-handshakes", "-n", 5, "--story", "pen-pals").stderr
    items = [json.loads(line) for line in Path("items/generated/crt-handshakes.jsonl").read_text().splitlines()]
    assert sorted(int(item["key"]["text"]) for item in items) == [10, 15, 21, 28, 36]
    assert items[0]["origin"]["author"] == "R"
    report = json.loads(run("validate", "items", "--format", "json").stdout)
    assert (report["proved"], report["unproved"], report["findings"]) == (0, 5, [])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Each of {count} pupils shares", "Each pupil shares", "text.trap lacks the slot {count}"),
        ("{count} pupils shares", "{cuont} pupils shares", "unknown slot {cuont}"),
        ("one notebook", "2 notebooks", "stray number 2"),
        ("one notebook", "{{ 1 + x }} notebooks", "brace that is not part of a slot"),
        ("one notebook", "{count.__class__} notebooks", "brace that is not part of a slot"),
        ("to = 9", "to = 9000", "numbers.members must stay within 4 to 200"),
        ("to = 9", "to = 2", "numbers.members holds no value"),
        ("to = 9", "to = 9, step = 0", "needs a positive step"),
        ("to = 9", "to = 9, step = 0.5", "must be multiples of 1"),
        ("to = 9", "to = nan", "not a number"),
        ("numbers.members", "numbers.people", "numbers.people means nothing"),
        ("numbers.members", "number.members", "[stories.pen-pals]: Unknown entry 'number'. Did you mean 'numbers'?"),
        ("text.control", "# text.control", "The control reads just like the trap"),
        ("pen-pals", "toast", "has this name"),
        ('"crt-handshakes"', '"crt-handshake"', "Did you mean 'crt-handshakes'?"),
        ("[stories.pen-pals]", "[stories.pen-pals", "line 4"),
        ("family =", "format = 2\nfamily =", "Upgrade itemforge"),
    ],
)
def test_a_faulty_story_is_named_with_its_fault(run, old, new, message):
    save(STORY.replace(old, new))
    error = run("generate", "crt-handshakes", status=2).stderr
    assert "mine.toml" in error and message in error
