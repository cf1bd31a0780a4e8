import hashlib
import os
import subprocess
import sys
from collections import Counter

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

import itemforge
from itemforge.errors import ItemforgeError
from itemforge.generators.chance import Chance
from itemforge.generators.library import Library
from itemforge.generators.sets import Taken, make_sets
from tests.making import items_of, sets_of


def questions(family, n, seed):
    return [members[0].question for members in sets_of(family, n, seed)]


def test_one_seed_gives_the_same_bytes_in_two_processes(tmp_path):
    command = [sys.executable, "-m", "itemforge", "generate", "crt1", "-n", "200", "--seed", "9", "--varied", "-o", "-"]
    outputs = [
        subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": salt}, capture_output=True).stdout
        for salt in ("1", "2")
    ]
    assert outputs[0] == outputs[1] and outputs[0].count(b"\n") == 200


def test_draws_are_a_plain_hash_of_their_name():
    digest = hashlib.blake2b(b"crt1\x0042\x001", digest_size=32).digest()
    assert Chance("crt1", 42).below(10**9) == int.from_bytes(digest, "big") % 10**9


@given(st.integers(0, 200), st.integers())
def test_a_permutation_holds_each_number_once(size, seed):
    assert sorted(Chance(seed).permutation(size)) == list(range(size))


def test_neighbouring_seeds_share_only_what_chance_gives():
    def shared(one, other):
        return len(set(questions("crt2", 1000, one)) & set(questions("crt2", 1000, other)))

    # About 15 traps from each of 66 stories, which hold some 100 to 1,000 each: around 60 in common.
    assert 30 < shared(42, 43) < 100
    assert 30 < shared(42, 987_654_321) < 100


def test_a_longer_run_begins_with_the_shorter_one():
    assert questions("crt3", 150, 4)[:70] == questions("crt3", 70, 4)


def test_every_situation_comes_before_any_comes_again():
    stories = [members[0].story for members in sets_of("crt3", 128)]
    assert set(Counter(stories[:64]).values()) == set(Counter(stories[64:]).values()) == {1}


def test_a_story_uses_all_its_numbers_before_it_rewords_any():
    bound_story = Library().find("crt3", "crt3/moss-and-roof")
    traps = [members[0] for members in make_sets([bound_story], 40, seed=1)]
    assert sorted(int(trap.params["steps"]) for trap in traps[:5]) == [6, 8, 10, 12, 14]
    assert len({trap.question for trap in traps}) == 40
    with pytest.raises(ItemforgeError, match="only 40 new ones"):
        list(make_sets([bound_story], 41, seed=1))


def test_far_too_many_is_refused_before_any_work():
    with pytest.raises(ItemforgeError, match=r"at most [\d,]+ within their plausible ranges"):
        make_sets(Library().bound_stories("crt1").values(), 10**9, seed=0)


def test_what_is_taken_is_not_made_again():
    held = items_of("crt3", 300)
    fresh = make_sets(Library().bound_stories("crt3").values(), 300, seed=0, taken=Taken(held))
    assert not {members[0].question for members in fresh} & {item.question for item in held}


def test_a_long_run_on_several_cores_gives_the_same_bytes():
    n = 20_000  # enough for workers, and for some stories to run out
    command = [sys.executable, "-m", "itemforge", "generate", "crt2", "-n", str(n), "--seed", "3", "-o", "-"]
    alone = itemforge.generate("crt2", n, seed=3)
    assert len(set(Counter(trap.story for trap in alone).values())) > 2
    assert subprocess.run(command, capture_output=True, check=True).stdout == msgspec.json.Encoder().encode_lines(alone)
