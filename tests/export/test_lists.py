"""Who is asked what: balanced lists, `--id` and `--limit`."""

from collections import Counter, defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from itemforge.evaluation.exporters._lists import balanced_lists
from itemforge.evaluation.row import Row
from tests.export.banks import read

ROLES = ("trap", "control", "twin")


def rows_of(family, sets, roles, *, stories=99, pull=""):
    common = {"family": family, "target": "", "pull": pull}
    return [
        Row(id=name, item_id=name, set=f"{family}{n}", story=f"{family}/{n % stories}", role=role, **common)
        for n in range(sets)
        for role in roles
        for name in [f"{family}{n}-{role}"]
    ]


def spread(counts, names):
    return max(counts[name] for name in names) - min(counts[name] for name in names)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 14), min_size=1, max_size=5), st.integers(1, 3), st.data())
def test_lists_are_balanced_over_families_roles_and_sets(sizes, members, data):
    roles = ROLES[:members]
    rows = [row for family, sets in zip("abcde", sizes, strict=False) for row in rows_of(family, sets, roles)]
    length = data.draw(st.integers(1, sum(sizes)))
    lists, coverage = balanced_lists(rows, length)
    for each in lists:
        assert len({row.set for row in each}) == len(each) == length
        assert spread(Counter(row.role for row in each), roles) <= 1
    for family in {row.family for row in rows}:
        own = [Counter(row.role for row in each if row.family == family) for each in lists]
        assert max(spread(counts, roles) for counts in own) <= 1
        assert max(map(Counter.total, own)) - min(map(Counter.total, own)) <= 1
    shown, by_set = Counter(row.id for each in lists for row in each), defaultdict(set)
    for row in rows:
        by_set[row.set].add(shown[row.id])
    assert all(len(counts) == 1 for counts in by_set.values())
    assert set(shown) == {row.id for row in rows}
    assert set(shown.values()) == {1, 2} if "twice" in coverage else len(set(shown.values())) == 1


@pytest.mark.parametrize("length", [None, *range(1, 15)])
def test_nobody_sees_both_versions_of_a_story(length):
    paired = rows_of("p", 9, ("trap", "twin"), stories=3, pull="higher")
    lists, _ = balanced_lists([*rows_of("k", 5, ROLES), *paired], length)
    for each in lists:
        versions = {(row.story, row.role) for row in each if row.pull}
        assert len(each) == (length or 14) and len(versions) == len({story for story, _ in versions})
    shown = Counter(row.id for each in lists for row in each)
    assert all(shown[f"p{n}-trap"] == shown[f"p{n}-twin"] > 0 for n in range(9))


def test_a_lone_version_does_not_join_the_other_version_of_its_story():
    lists, _ = balanced_lists(rows_of("p", 2, ("trap", "twin"), stories=1, pull="higher")[1:], None)
    assert sorted(sorted(row.id for row in each) for each in lists) == [["p0-twin", "p1-twin"], ["p1-trap"]]


def test_roles_take_turns_among_sets_that_have_the_same():
    shapes = [("trap", "control"), ("trap", "twin")] * 6
    lists, _ = balanced_lists([row for n, roles in enumerate(shapes) for row in rows_of(f"f{n:02}", 1, roles)], None)
    assert [Counter(row.role for row in each) for each in lists] == [{"trap": 6, "control": 3, "twin": 3}] * 2


def test_a_short_list_repeats_no_story():
    lists, _ = balanced_lists(rows_of("k", 24, ROLES[:2], stories=6), 6)
    assert {len({row.story for row in each}) for each in lists} == {6}


@pytest.fixture
def bank(run):
    for family in ("crt1", "crt3"):
        run("generate", family, "-n", 4, "--with-controls", "-o", f"items/{family}.jsonl")
    return read("items/crt1.jsonl") + read("items/crt3.jsonl")


def test_a_limit_keeps_sets_whole_and_takes_families_in_turn(run, bank):
    sizes = Counter(each["set"] for each in bank)
    run("export", "items", "--limit", 14, "-o", "some.jsonl")
    rows = read("some.jsonl")
    kept = Counter(row["set"] for row in rows)
    assert 14 - min(sizes.values()) < len(rows) <= 14 and kept.items() <= sizes.items()
    assert spread(Counter(row["family"] for row in rows if row["role"] == "trap"), ("crt1", "crt3")) <= 1
    run("export", "items", "--limit", 3, "--role", "trap", "--condition", "bare,cot", "-o", "traps.jsonl")
    assert len(read("traps.jsonl")) == 6
    assert "keeps sets whole" in run("export", "items", "--limit", 1, status=2).stderr


def test_an_id_names_an_item_or_a_set(run, bank):
    run("export", "items", "--id", bank[0]["set"], "--id", bank[-1]["id"], "-o", "some.jsonl")
    expected = [each["id"] for each in bank if each["set"] == bank[0]["set"]] + [bank[-1]["id"]]
    assert [row["id"] for row in read("some.jsonl")] == expected
    refused = run("export", "items", "--id", bank[0]["id"], "--id", "nothing", status=2)
    assert "'nothing'" in refused.stderr and refused.stdout == ""


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--to survey --per-person 9", "--per-person 8 or less"),
        ("--per-person 2", "jspsych or qualtrics or survey only"),
        ("--to qualtrics --save-url /save", "--to jspsych only"),
        ("--to jspsych --save-url ftp://x", "https://"),
    ],
)
def test_a_study_that_cannot_be_made_is_refused(run, bank, tmp_path, flags, message):
    assert message in run("export", "items", "-o", "out", *flags.split(), status=2).stderr
    assert not (tmp_path / "out").exists()
