"""Harder items: their keys by a second method, and their way through banks, exports, scores and review."""

import json
import re
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import pytest

import itemforge
from itemforge.authoring.review_log.answers import match
from itemforge.authoring.review_log.assignment import slot_of
from itemforge.bank.item import Harder
from itemforge.errors import ItemforgeError
from itemforge.evaluation.harness import grade
from itemforge.formula import solve
from itemforge.generators.draws import trials
from itemforge.generators.harder.checks import harder_faults
from itemforge.generators.harder.story import under
from itemforge.generators.harder.suiting import most, words_for
from itemforge.generators.library import Library

ALL = ("--with-controls", "--with-unanswerable", "--distractors", 2, "--steps", 3, "--embedded")
FENCE = re.search(r"```toml\n(.*?)```", (Path(__file__).parents[2] / "docs/harder.md").read_text(), re.S)[1]


@cache
def suited_stories():
    library = Library(None)
    stories = (story for name in library.family_names() for story in library.bound_stories(name).values())
    return [story for story in stories if story.family.provable and most(words_for(story)) != Harder()]


def lines(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def numbers(text):
    return [Fraction(each.replace(",", "")) for each in re.findall(r"\d[\d,]*(?:\.\d+)?(?<!,)", text)]


def number_in(pattern, text):
    found = re.search(pattern.replace("N", r"\$?(\d[\d,]*(?:\.\d+)?)"), text)
    return found and Fraction(next(filter(None, found.groups())).replace(",", ""))


def cheaper_price(text):
    """Tries every price in cents."""
    total = number_in(r"came to N|for N in all|payment of N|shows N", text)
    if gap := number_in(r"N more (?:than|for|exp)|N cheaper", text):
        return next(Fraction(c, 100) for c in range(int(100 * total)) if 100 * total - c - c == 100 * gap)
    return total - number_in(r"N on its own|(?:was|priced at|charged) N", text)


def working_time(text):
    """Shares the work out, piece by piece."""
    time = number_in(r"(?:in|took) N (?:second|minute|hour|day|week)s?\b(?: to| for|\.)", text)
    old, new = re.split(r"(?i)new job", text, maxsplit=1)
    agents, made = numbers(old)[:3:2] if " took " in old and "it took" not in old else numbers(old)[-2:]
    if " in " in old.split("side by side")[-1] and "timed" in old:
        agents, made = numbers(old)[:2]
    first, second = numbers(new)[:2]
    new_agents, wanted = (second, first) if new.startswith(" is to") else (first, second)
    elapsed = 0
    while wanted > 0:
        wanted, elapsed = wanted - new_agents, elapsed + time / (made / agents)
    return elapsed


def half_time(text):
    """Grows the stock, period by period."""
    full = int(numbers(text)[0])
    sizes = [2**time if "doubles" in text else time for time in range(full + 1)]
    return sizes.index(sizes[-1] / 2)


STEPS = {
    r"placed for N more|is for N of them|is N jobs|N such jobs": "*",
    r"N entries for each|N measurements for each|takes up N lines": "*",
    r"adds N|gone up by N|charge of N|(?:up|check|end, and) takes N|takes another N|and lasts N|Another N meas": "+",
    r"takes N off|deposit of N|would save N|N are unreadable|N are faulty": "-",
    r"now holds N|allows N": "from",
}


def after_steps(amount, text):
    for sentence in text.split(". "):
        for pattern, operation in STEPS.items():
            if (number := number_in(pattern, sentence)) and not re.search(r"timed|records show", sentence):
                by = {"*": amount * number, "+": amount + number, "-": amount - number, "from": number - amount}
                amount = by[operation]
    return amount


@pytest.mark.parametrize(("family", "method"), [("crt1", cheaper_price), ("crt2", working_time), ("crt3", half_time)])
@pytest.mark.parametrize("steps", [1, 2, 5])
def test_keys_follow_from_the_printed_text(family, method, steps):
    items = itemforge.generate(family, 12, seed=steps, with_controls=True, distractors=2, steps=steps)
    for item in (item for item in items if item.role != "arithmetic"):
        assert after_steps(method(item.question), item.question) == Fraction(item.key.value), item.question


def test_an_unanswerable_text_fits_traps_with_different_keys():
    """With all that the text shows held fixed, other values of the missing number give the trap other keys."""
    seen = set()
    for plain in suited_stories():
        story, name = under(plain, Harder(unanswerable=True)), words_for(plain).leaves_out
        if story is None or plain.family.name in seen:
            continue
        seen.add(plain.family.name)
        values, wording = trials(story)[0].params, next(iter(story.wordings))
        shown = {each: values[each] for each in story.shown(wording, "unanswerable") if each in values.theory.amounts}
        assert name not in shown
        keys = set()
        for factor in (1, Fraction(1, 2), Fraction(101, 100)):
            other = type(values)(values.theory, {**_drawn(values), **shown, name: values[name] * factor})
            keys.add(other.evaluate(other.key_formula(()), "key"))
        assert len(keys) > 1, plain.id
    assert len(seen) >= 18


@pytest.mark.parametrize("distractors", [0, 2])
def test_neither_vague_words_nor_a_count_of_numbers_gives_an_unanswerable_version_away(distractors):
    for plain in suited_stories():
        if story := under(plain, Harder(unanswerable=True, distractors=distractors)):
            draw = trials(story)[0]
            trap, open_one = (story.render(draw.params, draw.wording, role) for role in ("trap", "unanswerable"))
            assert len(numbers(open_one.question)) == len(numbers(trap.question)), plain.id
            for vague in story.form.instead.values():
                assert ("a small share" if "{" in vague else vague) in trap.question, plain.id


def test_no_shipped_question_points_back_across_its_distractors():
    for plain in suited_stories():
        for embedded in (False, True):
            story = under(plain, Harder(distractors=1, embedded=embedded))
            for wording, role in product(story.wordings, ("trap", "control")) if story else ():
                question = story.text(wording, role).partition("\x01")[2]
                assert not re.search(r"\b(then|after that|that (time|pace)|this driving)\b", question), plain.id


def test_the_solver_finds_a_second_answer_that_lies_far_from_the_first():
    assert solve("0 < slip < 300; ask ceil(2700 / (300 - slip))").outcome == "several"


def _drawn(values):
    return {name: value for name, value in values.items() if name in values.theory.axes}


def test_distractors_and_requests_leave_the_answers_alone_and_match_in_a_set():
    for plain in suited_stories()[::3]:
        top = most(words_for(plain))
        story, draw = under(plain, Harder(distractors=top.distractors, embedded=top.embedded)), trials(plain)[0]
        made = {role: story.render(draw.params, next(iter(story.wordings)), role) for role in ("trap", "control")}
        for role, one in made.items():
            usual = plain.render(draw.params, draw.wording, role)
            assert (one.key, one.lure, one.formula) == (usual.key, usual.lure, usual.formula)
            assert len(one.question.split()) >= 200
        assert made["trap"].question.split("\n\n")[-1] == made["control"].question.split("\n\n")[-1]


@pytest.mark.slow
def test_all_shipped_words_pass_the_checks():
    assert [fault for story in suited_stories() for fault in harder_faults(story)] == []


def test_every_family_that_suits_gives_proved_items(run):
    result = run("generate", "crt", "-n", 1, *ALL, "-o", "bank.jsonl")
    assert "Passed over: --with-unanswerable does not suit crt-handshakes: it has only one number" in result.output
    items = lines("bank.jsonl")
    assert len({item["family"] for item in items}) >= 17
    assert {item["role"] for item in items} == {"trap", "control", "unanswerable"}
    assert f"{len(items)} keys proved, 0 unproved. 0 errors, 0 warnings" in run("validate", "bank.jsonl").output


@pytest.mark.parametrize(
    ("family", "settings", "reason"),
    [
        ("framing", {"steps": 2}, "its answer is a choice"),
        ("framing-pair", {"embedded": True}, "no key"),
        ("anchoring", {"distractors": 1}, "further anchor"),
        ("monty-hall", {"steps": 2}, "rounded"),
        ("crt-rank", {"distractors": 9}, "at most 4"),
    ],
)
def test_a_family_that_does_not_suit_says_why(family, settings, reason):
    with pytest.raises(ItemforgeError, match=reason):
        itemforge.generate(family, 1, **settings)


def test_a_number_as_key_of_an_unanswerable_version_is_an_error(run):
    run("generate", "crt1", "-n", 1, "--with-unanswerable", "-o", "bank.jsonl")
    trap, open_one = lines("bank.jsonl")
    Path("bank.jsonl").write_text(f"{json.dumps(trap)}\n{json.dumps(open_one | {'key': trap['key']})}\n")
    assert "1 key proved" in run("validate", "bank.jsonl", status=1).output


def test_a_described_bank_and_its_parallel_form_keep_the_settings(run):
    settings = "with_unanswerable = true\ndistractors = 1\nsteps = 2\nembedded = true"
    Path("itemforge.toml").write_text(
        f'[[bank]]\nfile = "items/a.jsonl"\nfamilies = ["crt3"]\nn = 3\nseed = 1\n{settings}\n'
    )
    run("generate")
    run("refresh", "items/a.jsonl", "-o", "b.jsonl")
    old, new = lines("items/a.jsonl"), lines("b.jsonl")
    assert [(item["role"], item["harder"]) for item in old] == [(item["role"], item["harder"]) for item in new]
    assert old[0]["harder"]["steps"] == 2
    assert not {item["question"] for item in old} & {item["question"] for item in new}
    assert "6 keys proved" in run("validate", "b.jsonl").output


def test_the_reply_is_offered_to_every_member_or_to_none_and_is_scored(run):
    run("generate", "crt1", "crt3", "-n", 2, "--with-controls", "--with-unanswerable", "-o", "a.jsonl")
    run("generate", "crt2", "-n", 2, "--with-controls", "--distractors", 1, "-o", "b.jsonl")
    run("export", "a.jsonl", "b.jsonl", "--condition", "bare,choice", "-o", "rows.jsonl")
    rows = lines("rows.jsonl")
    assert len(rows) == 2 * (16 + 6)
    assert all(row["input"].count("cannot be answered") == (row["family"] != "crt2") for row in rows)
    replies = (json.dumps({"id": row["id"], "response": "cannot be answered"}) for row in rows)
    Path("replies.jsonl").write_text("\n".join(replies))
    run("score", "rows.jsonl", "replies.jsonl", "-o", "scores.jsonl")
    scores = lines("scores.jsonl")
    assert {score["harder"] for score in scores} == {"with unanswerable", "distractors 1"}
    assert all((score["outcome"] == "correct") == (score["role"] == "unanswerable") for score in scores)


@pytest.mark.parametrize(
    ("reply", "to_unanswerable", "to_trap"),
    [
        ("The total is $50, but the gap is not given.\n\nCannot be answered.", "accuracy", "atypical"),
        ("The mug could be $5 or $10.\n#### cannot be answered", "accuracy", "atypical"),
        ("**Cannot be answered.** The total is $50, and the mug could cost $5 or $10.", "accuracy", "atypical"),
        ("$5", "atypical", "accuracy"),
        ('The answer is not "cannot be answered". It is $5.', "atypical", "accuracy"),
        ("Suppose that the gap were missing. It cannot be answered.", "unclear", "unclear"),
        ("Nicht zu beantworten.", "accuracy", "atypical"),
    ],
)
def test_harnesses_grade_a_reply_that_says_it_cannot_be_answered(reply, to_unanswerable, to_trap):
    row = {"id": "a", "question": "A kettle and a mug cost $50. What did the mug cost?"}
    row["no_answer"] = "nicht zu beantworten"
    assert grade(row | {"role": "unanswerable", "target": row["no_answer"]}, reply)[0][to_unanswerable]
    assert grade(row | {"role": "trap", "target": "$5", "intuitive": "$10"}, reply)[0][to_trap]


def test_a_reviewer_who_finds_no_answer_matches_only_the_unanswerable_version():
    trap, open_one = map(slot_of, itemforge.generate("crt2", 1, with_unanswerable=True))
    assert [match("", ["unanswerable"], slot) for slot in (trap, open_one)] == ["other", "key"]
    assert match(open_one.lure.text, [], open_one) == "lure"


def test_examples_have_the_settings_of_their_question(run):
    run("generate", "crt1", "-n", 4, "-o", "a.jsonl")
    run("generate", "crt1", "-n", 4, "--seed", 1, "--with-unanswerable", "-o", "b.jsonl")
    run("export", "a.jsonl", "b.jsonl", "--condition", "few-shot-2", "-o", "rows.jsonl")
    offers = {(row["harder"], row["input"].count("If the facts given")) for row in lines("rows.jsonl")}
    assert offers == {("", 0), ("with unanswerable", 3)}


def test_a_story_in_another_language_gets_no_english_words(run):
    write_family(FENCE.replace("[about]", 'language = "de"\n[units]\nmetre = "# m"\n[about]'))
    assert "harder.no_answer" in run("generate", "fence", "--with-unanswerable", status=2).output
    own = 'no_answer = "offen"\noffer = "Sonst: offen."\nunsuited.embedded = "it has no frames"\nleaves_out'
    Path("families/fence.toml").write_text(Path("families/fence.toml").read_text().replace("leaves_out", own))
    run("generate", "fence", "-n", 1, "--with-unanswerable", "-o", "a.jsonl")
    assert "0 errors" in run("validate", "a.jsonl").output
    run("export", "a.jsonl", "-o", "rows.jsonl")
    assert all(row["input"].endswith("Sonst: offen.") for row in lines("rows.jsonl"))
    assert "cannot" not in Path("a.jsonl").read_text()


def write_family(text):
    Path("itemforge.toml").write_text("")
    Path("families").mkdir()
    Path("families/fence.toml").write_text(text)


def test_a_family_file_supplies_its_own_words(run):
    write_family(FENCE)
    run("generate", "fence", "-n", 3, "--with-unanswerable", "--distractors", 2, "--steps", 2, "--embedded")
    assert "0 errors" in run("validate", "items").output
    for item in itemforge.load("items"):
        if item.role == "trap":
            posts, gap = number_in("has N thin", item.question), number_in("N metres apart", item.question)
            assert Fraction(item.key.value) == (posts - 1) * gap * number_in("costs N a metre", item.question)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('leaves_out = "posts"', 'leaves_out = "gap"', "still shows gap"),
        ("posts > 2; whole(posts)", "posts = 7", "has the one answer"),
        ("{3 to 9} apple", "{3 to 9} of {posts} apple", "one of the problem's own numbers"),
        ("{3 to 9} apple", "some apple", "exactly one range"),
        ("before * number", "before * posts", "uses `before`, `number` and no other name"),
    ],
)
def test_a_mistake_in_the_words_is_named(run, old, new, message):
    write_family(FENCE.replace(old, new))
    assert message in run("generate", "fence", "-n", 1, status=2).output


def test_expand_adds_no_ordinary_item_to_harder_ones(run):
    run("generate", "crt1", "-n", 2, *ALL, "-o", "items/hard.jsonl")
    run("expand", "items", "--to", 4, "--offline")
    grown = itemforge.load("items")
    assert len(grown) == 12 and len({item.harder for item in grown}) == 1
    said = run("expand", "items", "--to", 5, "--model", "m", "--base-url", "http://127.0.0.1:9/v1", status=1)
    assert "only --offline" in said.stderr and itemforge.load("items") == grown


def test_many_families_that_are_passed_over_share_a_line(run):
    said = run("generate", "bias", "-n", "1", "--embedded", "-o", "bank.jsonl").stderr.splitlines()
    (line,) = [line for line in said if line.startswith("Passed over")]
    assert "sunk-cost" in line
    assert "anchoring" not in line


def test_diff_asks_again_where_the_offer_in_the_prompt_has_changed(run):
    run("generate", "crt1", "-n", 1, "--with-unanswerable", "-o", "old.jsonl")
    Path("new.jsonl").write_text(Path("old.jsonl").read_text().replace("If the facts given", "If these facts"))
    changed = json.loads(run("diff", "old.jsonl", "new.jsonl", "--format", "json").stdout)["changed"]
    assert [change["scores"] for change in changed] == ["ask-again"] * 2
