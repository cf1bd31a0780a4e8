import json
from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace

import itemforge
from itemforge.bank.files import bank_files, read_items
from itemforge.generators.secrecy import is_shipped, shipped_items
from tests.cli.test_generate_many import TULIPS
from tests.making import items_of, write_bank
from tests.review.study import Study, simple


def load(path):
    return [placed.item for placed in read_items(bank_files([Path(path)]))]


def shape(items):
    return Counter(
        (item.family, item.role, (item.key or item.pull).option if item.role == "trap" else None) for item in items
    )


def test_a_fresh_form_of_the_shipped_bank_has_its_shape_and_none_of_its_items(run):
    run("init", ".")
    missed = run("refresh", "items", "--seed", 1, status=1).stderr
    old, new = load("items"), load("forms/seed1")
    illusions = [item for item in old if item.family == "illusion"]
    assert all(item.id in missed for item in illusions) and missed.count("cannot make") == len(illusions)
    assert shape(new) == shape(item for item in old if item.family != "illusion")
    assert Path("forms/seed1/bias/framing.jsonl").exists()
    assert len({item.story for item in new}) >= 0.98 * len({item.story for item in old if item.family != "illusion"})
    run("validate", "items", "forms/seed1", "--strict")


def test_the_same_seed_as_the_bank_still_gives_new_items_of_the_same_shape(run):
    old = items_of("crt3", 20, varied=True) + items_of("sunk-cost", 16)
    write_bank("bank.jsonl", old)
    run("refresh", "bank.jsonl", "--seed", 0, "-o", "b.jsonl")
    new = load("b.jsonl")
    assert [item.story for item in new] == [item.story for item in old]
    assert [item.key.text for item in new if item.options] == [item.key.text for item in old if item.options]
    assert any("triples" in item.question for item in new)
    run("validate", "bank.jsonl", "b.jsonl", "--strict")
    run("refresh", "bank.jsonl", "--seed", 0, "-o", "b.jsonl", status=2)
    assert "bank itself" in run("refresh", "bank.jsonl", "--seed", 0, "-o", ".", "--force", status=2).stderr


def test_items_without_a_story_are_named(run):
    made = items_of("crt1", 1)[0]
    write_bank("bank.jsonl", [made, replace(made, id="typed", set="typed", question="Why?", story="")])
    result = run("refresh", "bank.jsonl", "--seed", 3, "-o", "-", status=1)
    assert "bank.jsonl:2: cannot make typed again" in result.stderr
    assert json.loads(result.stdout)["story"] == made.story


@pytest.mark.parametrize("seed", range(3))
def test_a_split_divides_no_set_or_story_and_loses_nothing(run, seed):
    items = items_of("crt3", 130) + items_of("framing", 32)
    items[0] = replace(items[0], story=items[-1].story)  # one set that joins two stories
    write_bank("bank.jsonl", items)
    run("split", "bank.jsonl", "--private", 0.25, "--seed", seed, "-o", "parts")
    public, private = load("parts/public.jsonl"), load("parts/private.jsonl")
    assert sorted(item.id for item in public + private) == sorted(item.id for item in items)
    for field in ("set", "story"):
        assert not {getattr(item, field) for item in public} & {getattr(item, field) for item in private}
    for family, size in Counter(item.family for item in items).items():
        assert 0.15 < sum(item.family == family for item in private) / size < 0.35


def test_one_story_cannot_be_split(run):
    write_bank("bank.jsonl", items_of("crt1", 1))
    assert "too few" in run("split", "bank.jsonl", "-o", "parts", status=2).stderr
    assert not Path("parts").exists()


def test_a_split_names_the_private_items_that_anyone_could_make_again(run):
    secret = 2**62 + 1
    banks = {
        "the shipped bank holds it": shipped_items("illusion")[:12],
        "its seed can be guessed": itemforge.generate("crt1", 4, seed=20260101),
        "gives fewer than 100": itemforge.generate("crt-handshakes", 4, seed=secret),
        "the canary of a published": [replace(simple(n), extra={"canary": "x"}) for n in range(4)],
    }
    for number, (reason, items) in enumerate(banks.items()):
        said = run("split", write_bank(f"{number}.jsonl", items), "-o", number).stderr
        private = {item.id for item in load(f"{number}/private.jsonl")}
        assert reason in said and {item.id for item in items} & set(said.split()) == private
    write_bank("safe.jsonl", itemforge.generate("crt1", 4, seed=secret) + [simple(n) for n in range(4)])
    said = run("split", "safe.jsonl", "-o", "safe").stderr
    assert "Anyone" not in said and "In 1 private item only the numbers are secret" in said


def test_one_question_is_never_in_both_parts_and_a_private_item_stays_private(run):
    twice = [replace(simple(n), id=f"again{n}", set=f"again{n}") for n in range(8)]
    write_bank("bank.jsonl", [simple(n) for n in range(8)] + twice)
    run("split", "bank.jsonl", "--private", 0.25, "-o", "a")
    assert not {item.question for item in load("a/public.jsonl")} & {item.question for item in load("a/private.jsonl")}
    run("split", "a", "--private", 0.5, "--seed", 1, "-o", "b")
    assert {item.id for item in load("a/private.jsonl")} < {item.id for item in load("b/private.jsonl")}
    assert "bank itself" in run("split", "a", "-o", "a", "--force", status=2).stderr


def test_a_form_has_a_secret_seed_and_no_item_of_the_shipped_bank(run):
    write_bank("items/a.jsonl", itemforge.generate("crt-handshakes", 24, seed=1))
    said = run("refresh", "items").stderr + run("refresh", "items").stderr
    first, second = load("forms/secret-1"), load("forms/secret-2")
    assert first[0].origin.seed != second[0].origin.seed >= 2**62 and str(first[0].origin.seed) not in said
    assert not any(map(is_shipped, first + second))


def test_the_form_of_one_part_takes_no_story_of_the_other(run):
    write_bank("items/a.jsonl", items_of("illusion", 2))
    run("split", "items", "--private", 0.5, "-o", "parts")
    Path("stories").mkdir()
    Path("stories/held-back.toml").write_text(TULIPS)
    assert "Amsterdam" in run("refresh", "items", "-o", "-", status=1).stdout
    assert run("refresh", "parts/public.jsonl", "-o", "-", status=1).stdout == ""


def test_a_form_of_both_parts_keeps_them_apart(run):
    write_bank("bank.jsonl", itemforge.generate("crt-handshakes", 16, seed=1))
    run("split", "bank.jsonl", "--private", 0.5, "-o", "parts")
    run("refresh", "parts", "-o", "form")
    public, private = load("form/public.jsonl"), load("form/private.jsonl")
    assert {(item.private, item.origin.seed) for item in public} == {(False, None)}
    assert all(item.private for item in private) and not {i.story for i in public} & {i.story for i in private}


def test_parts_written_outside_the_workspace_keep_their_reviews(run, tmp_path):
    study = Study(tmp_path / "study", [simple(n) for n in range(4)])
    for packet in study.assign("ann", "ben"):
        study.fill(packet)
    assert "do not publish" in run("split", study.file, "-o", "elsewhere").stderr
    assert "accepted 3 of the 3" in run("release", "elsewhere", "-o", "v1", "--accepted-only").stderr
