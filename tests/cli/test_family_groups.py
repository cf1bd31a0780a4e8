"""`--family crt` and `--family bias`."""

import json

import pytest

FAMILIES = ("crt1", "crt-snail", "sunk-cost")


@pytest.fixture(autouse=True)
def bank(run):
    for family in FAMILIES:
        run("generate", family, "-n", 1, "-o", f"items/{family}.jsonl")


@pytest.mark.parametrize(
    ("names", "meant"), [("crt", FAMILIES[:2]), ("bias", FAMILIES[2:]), ("crt,sunk-cost", FAMILIES)]
)
def test_a_group_names_the_families_that_the_bank_holds(run, names, meant):
    rows = run("export", "items", "--family", names, "-o", "-").stdout.splitlines()
    assert sorted(json.loads(row)["family"] for row in rows) == sorted(meant)


@pytest.mark.parametrize("command", ["show items", "expand items --to 2 --offline"])
def test_other_commands_take_groups(run, command):
    said = run(*command.split(), "--family", "crt").output
    assert "crt-snail" in said and "sunk-cost" not in said


def test_a_group_that_the_bank_lacks_is_unknown(run):
    assert "sunk-cost" in run("show", "items/sunk-cost.jsonl", "--family", "crt", status=2).stderr
