"""The fuzz targets on seeded mutations, and what fuzzing has found."""

import struct
from pathlib import Path
from random import Random

import pytest

from fuzz.mutation import damaged, odd_versions, with_odd_value
from fuzz.sample import sample
from fuzz.targets import TARGETS, cases

ROUNDS = {"quantities": 300, "prose": 30, "answers": 40, "import": 22, "replies": 44, "scores": 4, "bank": 60}


def mutate_and_read(target, rounds, seed):
    random, known = Random(seed), cases(target)
    for number in range(rounds):
        name, data, read = known[number % len(known)]
        odd = with_odd_value(data, name, random) if random.random() < 0.7 else None
        read(odd or damaged(damaged(data, random), random))


@pytest.mark.parametrize("target", TARGETS)
def test_only_our_own_error_escapes(target):
    mutate_and_read(target, ROUNDS.get(target, 5), seed=0)


@pytest.mark.slow
@pytest.mark.parametrize("target", TARGETS)
def test_only_our_own_error_escapes_in_a_longer_run(target):
    mutate_and_read(target, 8 * ROUNDS.get(target, 5), seed=1)


def test_a_crash_in_a_reader_reaches_the_fuzzer(monkeypatch):
    case = cases("scores")[0]
    monkeypatch.setattr("itemforge.files.jsonl.decode_line", lambda *_: [][0])
    with pytest.raises(IndexError):
        case.read(case.seed)


def test_odd_versions_change_one_value_and_keep_the_form():
    versions = set(odd_versions(b'{"a": 1, "b": ["x"]}', "file.json"))
    assert {b'{"a": NaN, "b": ["x"]}', b'{"a": 1, "b": ["\\ud800"]}', b'{"a": 1}'} <= versions


@pytest.mark.usefixtures("workspace")
@pytest.mark.parametrize(
    ("file", "command", "message"),
    [
        ("sources/book.xlsx", "import", "cannot be read as a workbook"),
        ("replies/inspect.eval", "score rows.jsonl", "not a whole Inspect log"),
    ],
)
def test_an_archive_whose_members_start_before_it_does(run, file, command, message):
    data = sample()[file]
    Path(file).write_bytes(data[:-6] + struct.pack("<IH", 10**6, 0))  # where its directory is said to start
    assert message in run(*command.split(), file, status=2).stderr
