import json

import krippendorff
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.stats import binomtest

from itemforge.authoring.review.agreement import Estimate, agreement
from itemforge.authoring.review.session import Session
from itemforge.authoring.review_log.events import Reviewer
from tests.review.study import Study, simple

TWO = ["aa"] * 30 + ["ar"] * 4 + ["ra"] * 2 + ["rr"] * 7 + ["ae"] * 3 + ["ee"] * 2 + ["er"] * 2
GAPS = ["aa."] * 12 + ["a.a"] * 9 + [".aa"] * 8 + ["aar"] * 3 + ["rr."] * 4 + [".re"] * 2 + ["e.e"] * 2 + ["ae."] * 3
GAPS += ["rrr", "are"]


def agreement_of(rows):
    return agreement(({n: mark for n, mark in enumerate(row) if mark != "."} for row in rows), "are")


# From irrCAC 0.4.4 (gwet, fleiss, conger, krippendorff). Its intervals are analytic, and ours are resampled.
@pytest.mark.parametrize(
    ("rows", "name", "value", "low", "high"),
    [
        (TWO, "kappa", 0.533503, 0.303, 0.764),
        (TWO, "alpha", 0.534018, 0.297, 0.771),
        (TWO, "ac1", 0.712906, 0.548, 0.878),
        (GAPS, "kappa", 0.586128, 0.352, 0.820),
        (GAPS, "alpha", 0.554835, 0.308, 0.801),
        (GAPS, "ac1", 0.773597, 0.623, 0.924),
    ],
)
def test_figures_match_irrcac(rows, name, value, low, high):
    estimate = getattr(agreement_of(rows), name)
    assert estimate.value == pytest.approx(value, abs=1e-5)
    assert (estimate.low, estimate.high) == pytest.approx((low, high), abs=0.04)


@given(st.lists(st.text("are.", min_size=3, max_size=3), min_size=1, max_size=12))
def test_alpha_matches_the_krippendorff_package(rows):
    assume(len({mark for row in rows if row.count(".") < 2 for mark in row} - {"."}) > 1)
    table = np.array([[np.nan if mark == "." else "are".index(mark) for mark in row] for row in rows]).T
    expected = krippendorff.alpha(table, level_of_measurement="nominal")
    assert agreement_of(rows).alpha.value == pytest.approx(expected, abs=1e-9)


def test_raw_agreement_has_wilsons_interval():
    raw = agreement_of(TWO).raw
    assert (raw.value, raw.low, raw.high) == pytest.approx((0.78, *binomtest(39, 50).proportion_ci(method="wilson")))


def test_what_is_undefined_is_said_to_be():
    unanimous = agreement_of(["aa"] * 9)
    assert (unanimous.kappa, unanimous.alpha, unanimous.ac1) == (Estimate(), Estimate(), Estimate(1))
    assert unanimous.raw.low < 0.75
    assert agreement_of(["a.", ".r"]).raw == Estimate()


def test_status_counts_people_and_keeps_models_and_checks_out_of_agreement(run, tmp_path):
    study = Study(tmp_path, [simple(1), simple(2, family="other")])
    ann, ben, _ = *study.assign("ann", "ben", checks=2), study.assign("cy", "dee")
    study.fill(ann, "reject").finish("Cognitive bias", "some")
    study.merge(Session.open(ann).log)
    study.fill(ben, answer="lure")
    study.fill(ben, "reject", by=Reviewer("m", "model", "tiny", "abc"))
    run("review", "count", "ben", "--reason", "Careful otherwise.")
    work = study.adjudication("ann")
    work.unblind(study.items[0], "2")
    work.rule(study.items[0], "reject", "Agreed.")
    summary = json.loads(run("review", "status", "--format", "json").stdout)
    assert summary["total"] == {"items": 2, "accepted": 0, "rejected": 1, "disputed": 1, "unreviewed": 0, "revised": 0}
    assert (summary["reasons"], summary["rejected_by_reason"]) == ({"typo": 2}, {"typo": 1})
    assert summary["agreement"]["counts"] == {"accept": 2, "reject": 2, "edit": 0}
    assert summary["solves"] == {"key": 2, "lure_then_accepted": 2, "lure_then_objected": 0, "other": 0}
    assert [(s["by"]["name"], s["judged"], s["checks_caught"], s["median_seconds"]) for s in summary["screeners"]] == [
        ("ann", 2, 2, 6),
        ("ben", 2, 0, 6),
        ("cy", 0, 0, None),
        ("dee", 0, 0, None),
        ("m", 2, 2, 6),
    ]
    assert summary["supervisors"] == [
        {"name": "ann", "rulings": 1, "rulings_as_party": 1, "unblindings": 1, "solved_first": 1}
    ]
    assert summary["instructions"] == ["\n".join(json.loads(ann.read_text())["instructions"])]
    text = run("review", "status", "items").stdout
    assert all(part in text for part in ("0 of 2 caught", "Cohen's kappa", "undefined", "[has a telling word]"))


def test_families_with_nothing_to_show_share_a_row(run, tmp_path):
    study = Study(tmp_path, [simple(n, family=f"kind{n}") for n in range(8)])
    study.adjudication().rule(study.items[0], "accept", "Fine.")
    rows = [line.split()[:5] for line in run("review", "status").stdout.splitlines()[2:5]]
    assert rows == [["kind0", "1", "1", "0", "0"], ["7", "not", "begun", "7", "0"], ["all", "8", "1", "0", "0"]]
