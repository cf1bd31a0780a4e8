import csv
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from itemforge.evaluation.report import published
from itemforge.generators.registry import family_names
from tests.report.scores import replies
from tests.scoring.files import write


@pytest.fixture
def table(run):
    def made(name, scores, *options):
        write("scores.jsonl", scores)
        run("report", "scores.jsonl", "--tables", "tables", "--force", *options)
        with Path("tables", f"{name}.csv").open(encoding="utf-8") as stream:
            return list(csv.DictReader(stream))

    return made


def pick(rows, *columns):
    return [tuple(row[column] for column in columns) for row in rows]


def test_the_overview_counts_traps_and_shows_non_answers_apart(table):
    scores = replies(3, 8) + replies(10, role="control") + replies(0, 2, outcome="no-answer")
    assert pick(table("overview", scores), "Replies", "Stories", "Correct", "Intuitive", "No answer") == [
        ("10", "8", "0.3", "0.5", "0.2")
    ]
    assert pick(table("non-answers", scores), "Correct", "Correct among answers") == [("0.3", "0.375")]
    assert pick(table("companions", scores), "Role", "Correct") == [("control", "1")]


def test_conditions_are_compared_on_the_items_they_share(table):
    scores = replies(2) + replies(8, 8, condition="cot") + replies(1, condition="direct")
    assert pick(table("conditions", scores), "From", "To", "Pairs", "Change", "p") == [
        ("bare", "direct", "10", "-0.1", "1"),
        ("bare", "cot", "8", "0.75", "0.03125"),
        ("direct", "cot", "8", "0.875", "0.015625"),
    ]
    assert pick(table("conditions", scores, "--baseline", "cot"), "From", "To") == [("cot", "bare"), ("cot", "direct")]


def test_the_few_shot_curve_starts_from_the_same_frame_without_examples(table):
    scores = [row for k in (10, 2) for row in replies(k, condition=f"few-shot-{k}", shots=k)] + replies(
        1, condition="qa"
    )
    assert pick(table("few-shot", scores), "Examples", "Correct") == [("0", "0.1"), ("2", "0.2"), ("10", "1")]


def test_the_bias_and_ablation_tables_mark_the_published_figures(table):
    scores = replies(9, family="framing", condition="rot") + replies(4, family="framing", condition="rot-without-3")
    assert pick(table("biases", scores), "Bias", "rot", "GPT-4 rot (published, other items)") == [
        ("framing", "0.9", "0.875"),
        ("All", "0.9", ""),
    ]
    assert pick(table("ablations", scores), "Condition", "Change", "GPT-4 (published, other items)") == [
        ("rot", "", "0.974"),
        ("rot-without-3", "-0.5", "0.884"),
    ]


@pytest.mark.parametrize("condition", published.BIAS_CONDITIONS)
def test_every_bias_has_a_published_figure_and_they_give_the_published_mean(condition):
    figures = [published.gpt_4(family, condition).value for family in family_names("bias")]
    assert sum(figures) / 29 == pytest.approx(published.gpt_4("All", condition).value, abs=0.001)


def test_traps_against_controls(table):
    controls = replies(7, role="control", memorised="$7")
    for row in controls[7:9]:
        row |= {"outcome": "atypical", "as_memorised": True}
    rows = table("controls", replies(2) + controls)
    assert pick(rows, "Trap", "Control", "Gap", "Memorised") == [("0.2", "0.7", "0.5", "0.2")]


def test_the_shift_between_twins_follows_an_option_wherever_it_stands(table):
    traps = replies(4, family="framing", choices=["gamble", "safe"], target="A", intuitive="B")
    twins = replies(9, family="framing", role="twin", choices=["safe", "gamble"], target="B")
    for row in traps + twins:
        row["extracted"] = row["target"] if row["outcome"] == "correct" else "AB".replace(row["target"], "")
    assert pick(table("twins", traps + twins), "Both correct", "Faultless", "Shift") == [("0.4", "0", "0.5")]


def test_anchoring_is_measured_from_the_estimates(table):
    shared = {"family": "anchoring", "outcome": "atypical", "target": "1,000"}
    high = replies(0, anchor="2000", intuitive="1,500", extracted="1200", **shared)
    low = replies(0, role="twin", anchor="400", intuitive="700", extracted="800", **shared)
    low[0]["extracted"] = "1300"
    assert pick(table("anchoring", high + low), "Index", "Net pull") == [("0.25", "0.8")]


def test_position_bias(table):
    scores = replies(5, choices=["x", "y"], extracted="A", target="A")
    for row in scores[5:]:
        row["target"] = "B"
    assert pick(table("positions", scores), "Place", "Key is here", "Chosen", "Excess", "Correct when here") == [
        ("A", "0.5", "1", "0.5", "1"),
        ("B", "0.5", "0", "-0.5", "0"),
    ]


def test_agreement_on_a_third_answer_suggests_a_bad_key_and_falling_for_the_lure_does_not(table):
    scores = [row for model in "abcde" for row in replies(2, model=model, extracted="14", target="$7")]
    for row in scores[9::10]:
        row |= {"outcome": "atypical", "extracted": "12"}
    assert pick(table("suspect-keys", scores), "Item", "Given instead", "By") == [("crt1-trap-9", "12", "5 of 5")]


HOSTILE = "=<script>alert(1)</script>{{ 7*7 }}[red]\x1b[2J"


def hostile_scores():
    named = {"model": HOSTILE, "family": HOSTILE, "question": HOSTILE, "outcome": "atypical", "extracted": HOSTILE}
    return [row for k in range(3) for row in replies(0, condition=f"{HOSTILE}shot-{k}", shots=k, **named)]


def test_text_stays_text_and_the_page_asks_for_nothing(run, table):
    assert table("overview", hostile_scores())[0]["Model"].startswith("'=")
    result = run("report", "scores.jsonl", "-o", "report.html")
    page = Path("report.html").read_text(encoding="utf-8")
    assert "[red]\\x1b" in result.stdout
    assert "=&lt;script&gt;alert(1)&lt;/script&gt;{{ 7*7 }}" in page
    assert "<svg" in page
    assert not re.search(r'<script|<link|\x1b|src=|url\(|@import|https?:|href="[^#]', page)
    ids = re.findall(r' id="([^"]*)"', page)
    assert len(ids) == len(set(ids)) and set(re.findall(r'href="#([^"]*)"', page)) <= set(ids)


def test_scores_with_only_the_fixed_columns(run):
    write("mine.jsonl", [{"id": "a", "item_id": "a", "outcome": "correct", "extracted": "1"}])
    assert "100%" in run("report", "mine.jsonl", "-o", "report.html").stdout


@pytest.mark.parametrize(
    ("scores", "options", "message"),
    [
        ([], [], "is empty"),
        ([{"id": "a", "response": "7"}], [], "holds no outcomes"),
        ([{"id": "a", "outcome": "correct", "format": 2}], [], "Upgrade"),
        (replies(1), ["--baseline", "bear"], "Did you mean 'bare'"),
        (replies(1), ["-o", "scores.jsonl", "--force"], "one of the scores files"),
        (replies(1), ["-o", "report.png"], "cannot write .png"),
        (replies(1), ["-o", "report.tex"], "--latex"),
    ],
)
def test_bad_input_is_explained(run, scores, options, message):
    write("scores.jsonl", scores)
    assert message in run("report", "scores.jsonl", *options, status=2).stderr


@pytest.mark.slow
def test_a_browser_shows_the_page_and_makes_no_element_of_a_name(run, tmp_path):
    write("scores.jsonl", hostile_scores())
    run("report", "scores.jsonl", "-o", "report.html")
    browser = shutil.which("chromium") or shutil.which("google-chrome")
    assert browser, "Install Chromium to run this test."
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
    flags += ["--disable-component-update", "--disable-sync", f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom"]
    flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    page = (tmp_path / "report.html").as_uri()
    shown = subprocess.run([browser, *flags, page], capture_output=True, text=True, timeout=120, check=True).stdout
    assert "<b>Few-shot curve.</b>" in shown
    assert "</script>" not in re.sub(r'"[^"]*"', "", shown)


def test_an_incomplete_run_gets_a_banner(run):
    rows = [
        {"id": f"{n}@{name}", "condition": name, "target": "7"} for name in ("bare", "cot", "rot") for n in range(4)
    ]
    write("rows.jsonl", [*rows, {"id": "keyless", "target": ""}])
    whole = [{"id": row["id"], "model": "steady", "response": "7"} for row in rows[:8]]  # it was never given rot
    patchy = [reply | {"model": "patchy"} for reply in whole[:6]]
    patchy[0]["finish_reason"] = "length"
    write("replies.jsonl", [*whole, *patchy, {"id": "2@cot", "model": "patchy", "error": "timed out"}])
    run("score", "rows.jsonl", "replies.jsonl", "-o", "scores.jsonl", status=1)
    summary = run("report", "scores.jsonl", "-o", "report.html").stdout
    for text in (summary, Path("report.html").read_text(encoding="utf-8")):
        assert "patchy has no reply to 2 of 8 prompts (2 under cot)" in text
        assert "patchy reached its limit on tokens in 1 of 6 replies (1 under bare)" in text
        assert "steady has no reply" not in text


def test_a_run_scored_in_parts_is_whole(run):
    scores = replies(5, exported=10)
    write("first.jsonl", scores[:4])
    write("rest.jsonl", scores[4:])
    assert "no reply to 6 of 10 prompts." in run("report", "first.jsonl").stdout
    assert "Incomplete" not in run("report", "first.jsonl", "rest.jsonl").stdout


def test_models_are_compared_on_the_traps_that_both_answered(table):
    scores = replies(2, model="a") + replies(8, 8, model="b") + replies(1, model="c", condition="cot")
    assert pick(table("models", scores), "Condition", "From", "To", "Pairs", "Change", "p") == [
        ("bare", "a", "b", "8", "0.75", "0.03125")
    ]
    many = [reply for model in "abcde" for reply in replies(5, model=model)]
    assert pick(table("models", many), "From", "To") == [("a", other) for other in "bcde"]


def test_a_half_rounds_up_as_in_the_papers(run):
    write("scores.jsonl", replies(9, 16))
    run("report", "scores.jsonl", "--latex", "latex")
    assert r"56.3\%" in Path("latex/overview.tex").read_text(encoding="utf-8")


def test_scores_written_as_a_table_are_refused_with_the_remedy(run):
    Path("scores.csv").write_text("format,id,outcome\n1,a,correct\n")
    assert "again with -o scores.jsonl" in run("report", "scores.csv", status=2).stderr


def test_people_count_as_a_sample_and_a_models_repeats_do_not(table):
    def low(**columns):
        scores = [one for n in range(1, 5) for one in replies(40 * (n < 4), 40, respondent=str(n), **columns)]
        return float(table("overview", scores)[0]["Correct low"])

    assert low() < 0.35 and low(repeat=1) > 0.65


def test_thinking_under_a_direct_condition_gets_a_banner(run, table):
    thought = {"thought": True, "thinking_tokens": 90, "reply_tokens": 95, "settings": '{"seed":1}'}
    scores = replies(4, 4, condition="direct", **thought) + replies(6, 6, condition="cot", **thought)
    found = table("thinking", scores + replies(1, 1, condition="direct"))
    assert pick(found, "Condition", "Thought", "Thinking tokens", "Settings")[0] == (
        "direct",
        "0.8",
        "90",
        '{"seed":1}',
    )
    said = run("report", "scores.jsonl").stdout
    assert said.count("Not direct") == 1 and "4 of 5 replies under direct" in said


def test_the_audit_gives_the_agreement(run, table):
    scores = replies(9, audited_by="model: j", audit_outcome="correct") + replies(1, 1, audit_outcome="pending")
    assert pick(table("audit", scores), "The rules said", "Audited", "Agreement", "The auditor said instead") == [
        ("all", "10", "0.9", "1 correct"),
        ("correct", "9", "1", ""),
        ("intuitive", "1", "0", "1 correct"),
    ]
    said = run("report", "scores.jsonl").stdout
    assert "model: j is 90.0%" in said and "Still to audit: 1 reply" in said
