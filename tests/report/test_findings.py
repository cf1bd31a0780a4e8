"""What a report says and shows, without drawing it."""

from pathlib import Path

import pytest

from itemforge.evaluation.report import examples
from itemforge.evaluation.report.build import build_report
from itemforge.evaluation.report.latex import as_latex
from tests.report.scores import replies
from tests.scoring.files import write


@pytest.fixture
def report(run):
    def made(scores, **options):
        write("scores.jsonl", scores)
        return build_report([Path("scores.jsonl")], **options)

    return made


def lured(intuitive, **columns):
    """50 right answers of 100, and `intuitive` of the others the lure."""
    scores = replies(50, 100, **columns)
    return scores[: 50 + intuitive] + [row | {"outcome": "atypical"} for row in scores[50 + intuitive :]]


def pair_replies(moved, **columns):
    """Ten pairs, of which the first `moved` follow the pull."""
    shared = {"family": "my-pair", "outcome": "answered", "extracted": "4"} | columns
    traps = replies(0, pull="higher", **shared)
    twins = replies(0, role="twin", pull="lower", **shared)
    return (
        [row | {"extracted": "5"} for row in traps[:moved]]
        + traps[moved:]
        + [row | {"id": "t" + row["id"]} for row in twins]
    )


def test_models_that_differ_only_in_the_intuitive_share_are_told_apart(report):
    made = report(lured(16, model="a") + lured(47, model="b"))
    assert made.findings == [
        "On the CRT (under bare), a gave the intuitive wrong answer in 16% of replies and b in 47%. They were right in "
        "50% and 50%. The gap in intuitive answers is more than chance; that in right answers could be chance."
    ]
    (row,) = made.tables["models-intuitive"].records()
    assert (row["First"], row["Second"], row["p"]) == pytest.approx((0.16, 0.47, 2 * 0.5**31))


def test_a_lone_comparison_among_three_is_named(report):
    made = report(lured(16, model="a") + lured(47, model="b") + lured(5, model="c", condition="cot"))
    assert "The gap between a and b in intuitive answers is more than chance;" in made.findings[0]


def test_of_many_models_the_ends_are_named_and_people_stand_apart_with_their_number(report):
    scores = [row for n in range(5) for row in lured(10 * n, model=f"m{n}")]
    made = report(scores + [row for n in range(3) for row in lured(25, model="class", respondent=f"p{n}")])
    assert (
        "5 models gave the intuitive wrong answer in 0% (m0) to 40% (m4) of replies and class (n = 3) in 25%"
        in made.findings[0]
    )
    assert made.figures["outcomes"].panels[0].rows[-1] == "class (n = 3)"
    assert made.tables["overview"].records()[0]["Model"] == "class"


def test_models_under_different_conditions_are_not_called_alike_or_unlike(report):
    (said,) = report(lured(0, model="a") + lured(50, model="b", condition="cot")).findings
    assert "under bare, but b under cot" in said and "no test compares them" in said


def test_items_without_a_lure_get_no_intuitive_share(report):
    made = report(lured(0, family="sums") + lured(0, family="sums", condition="cot"))
    assert "m answered correctly in 50% of replies" in made.findings[0]
    assert "conditions-intuitive" not in made.tables and "bias-by-model" not in made.figures


def test_pairs_alone_open_with_their_shift(report):
    made = report(pair_replies(9) + pair_replies(0, condition="rot"))
    assert "m shifted by +90 points. That is more than chance." in made.findings[0]
    assert "from bare to rot lowered the shift by 90 points" in made.findings[1]
    assert next(iter(made.figures)) == "overall-shift"


def test_one_model_s_pairs_open_with_the_families_in_which_its_bias_shows(report):
    still = [
        row | {name: f"still-{row[name]}" for name in ("id", "set", "story") if name in row} for row in pair_replies(0)
    ]
    made = report(pair_replies(10, family="moved-pair") + [row | {"family": "still-pair"} for row in still])
    assert made.findings[0].endswith("Corrected for 2 tests, a bias shows in 1 family: moved-pair.")
    assert next(iter(made.figures)) == "shifts"


def test_a_share_has_one_value_or_says_why_it_differs(report):
    made = report(replies(2) + replies(8, 8, condition="cot"))
    (row,), overview = made.tables["conditions"].records(), made.tables["overview"].records()
    assert [row[f"After{end}"] for end in ("", " low")] == [overview[1][f"Correct{end}"] for end in ("", " low")]
    assert (row["Before"], overview[0]["Correct"]) == (0.25, 0.2) and "both sides answered" in row["Note"]
    assert as_latex(made.tables["conditions"], {}).count(r"\ddag") == 2
    assert "Note" not in report(replies(2) + replies(8, condition="cot")).tables["conditions"].records()[0]


def test_both_papers_figures_show_the_replies_given(report):
    scores = replies(3, condition="qa") + replies(5, condition="choice") + replies(9, condition="few-shot-5", shots=5)
    scores += replies(4, family="framing", condition="direct") + replies(8, family="framing", condition="rot")
    shown = {
        name: [(point.series, point.estimate.value) for point in figure.panels[0].points]
        for name, figure in report(scores).figures.items()
    }
    assert shown["crt-and-illusions"] == [("Correct", 0.3), ("Intuitive", 0.7), ("Atypical", 0)]
    assert shown["choices-and-reasoning"][0] == ("Correct", 0.5)
    assert shown["few-shot"] == [("m", 0.3), ("m", 0.9)]
    assert shown["accuracy-by-bias"] == [("m", 0.4)] and shown["bias-by-model"] == [("m", 0.6)]
    assert shown["remedies-by-bias"] == [("direct", 0.4), ("rot", 0.8)]


def test_harder_items_stand_beside_the_controls_of_their_own_setting(report):
    def harder(correct, role):
        return [row | {"set": "h" + row["set"]} for row in replies(correct, role=role, harder="steps 3")]

    controls = harder(6, "control")
    controls[9] |= {"outcome": "atypical", "extracted": "cannot be answered"}
    scores = replies(9) + replies(10, role="control") + harder(2, "trap") + controls + harder(3, "unanswerable")
    columns = ("Setting", "Trap", "Control", "Unanswerable", "Answered anyway", "Wrongly declined")
    assert [tuple(row[name] for name in columns) for row in report(scores).tables["harder"].records()] == [
        ("ordinary", 0.9, 1, None, None, 0),
        ("steps 3", 0.2, 0.6, 0.3, 0.7, 0.05),
    ]


def test_a_planned_sample_gives_its_exclusions_and_is_not_incomplete(report):
    scores = [row for n in range(3) for row in replies(1, 2, respondent=f"p{n}", planned=2)]
    scores[0] |= {"role": "control", "excluded_people": 4, "excluded_replies": 7}
    made = report(scores)
    assert not made.gaps
    assert "n = 3; by design each saw 2 of the questions; 4 more failed" in made.caveats[0]
    assert made.tables["people"].records()[0]["Excluded replies"] == 7


def test_examples_are_bounded_and_show_both_versions_of_a_pair(report, monkeypatch):
    scores = [row | {"question": row["set"]} for row in replies(40, 100) + pair_replies(5)]
    keyed, paired = report(scores).examples.groups.values()
    assert [each.outcome for each in keyed.shown] == ["intuitive"] * 3 + ["correct"] * 3
    assert keyed.counts == {("trap", "correct"): 40, ("trap", "intuitive"): 60}
    assert [each.question for each in paired.shown[::2]] == [each.question for each in paired.shown[1::2]]
    monkeypatch.setattr(examples, "_MOST_BYTES", 600)
    assert sum(len(group.shown) for group in report(scores).examples.groups.values()) == 2


def test_peoples_words_reach_the_page_only_on_request_and_their_ids_never(run):
    write("rows.jsonl", [{"id": "q", "question": "How many?", "target": "7"}])
    said = [{"model": "bot", "response": "Beep: 7"}, {"model": "class", "respondent": "P-77", "response": "Mine is 7"}]
    write("replies.jsonl", [{"id": "q"} | reply for reply in said])
    run("score", "rows.jsonl", "replies.jsonl", "-o", "scores.jsonl")
    plain, asked = (run("report", "scores.jsonl", "-o", "-", *more).stdout for more in ([], ["--people-replies"]))
    assert "Beep: 7" in plain and "Mine is" not in plain
    assert "Mine is 7" in asked and "P-77" not in asked


def test_latex_keeps_a_name_as_text(report):
    table = report(replies(1, condition="[a]_$1 & 5% \\input{x}^^M\n\n#")).tables["overview"]
    expected = r"{[}a{]}\_\$1 \& 5\% \textbackslash{}input\{x\}\textasciicircum{}\textasciicircum{}M \# & 10"
    assert expected in as_latex(table, {})


def test_figures_are_files_of_their_kind(run):
    write("scores.jsonl", replies(3, family="mine", model="$^{$ 模"))
    run("report", "scores.jsonl", "-o", "rep.svg")
    drawn = Path("rep.svg").read_text(encoding="utf-8")
    assert drawn.startswith("<?xml") and "<html" not in drawn and "$^{$ 模" in drawn and ">70%<" in drawn
    Path("figures").mkdir()
    for name in ("shifts-2.pdf", "mine.pdf"):
        Path("figures", name).touch()
    assert "lack the letters 模" in run("report", "scores.jsonl", "--figures", "figures", "--force").stderr
    assert {path.stem for path in Path("figures").glob("*.pdf")} == {"outcomes", "bias-by-model", "mine"}
    pdf = Path("figures/outcomes.pdf").read_bytes()
    assert pdf.startswith(b"%PDF") and b"/Type3" not in pdf
