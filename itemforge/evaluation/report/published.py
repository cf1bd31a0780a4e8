"""Figures from the two papers, in per cent. They were measured on the papers' own items, and are always marked so."""

from itemforge.evaluation.report.results import BIASES, CRT, ILLUSIONS, Replies, suite_of
from itemforge.evaluation.report.statistics import Estimate
from itemforge.evaluation.report.table import PUBLISHED_MARK, Cell, Table

MARK = PUBLISHED_MARK
MARK_NOTE = f"{MARK} As published, and measured on other items."
BIAS_CONDITIONS = ("direct", "cot", "rot")

_INTUITION = "Hagendorff, Fabi and Kosinski, Machine intuition"
_RATIONALITY = "Rationality of Thought improves reasoning in large language models"

# Table 4 of the second paper: GPT-4 under BIAS_CONDITIONS.
_BY_BIAS = {
    "anchoring": (93.8, 62.5, 100.0),
    "attentional": (93.8, 87.5, 100.0),
    "availability": (100.0, 93.8, 100.0),
    "belief-bias": (93.8, 93.8, 93.8),
    "certainty-effect": (56.3, 31.3, 93.8),
    "clustering": (100.0, 100.0, 100.0),
    "confirmation": (100.0, 100.0, 100.0),
    "conjunction": (100.0, 100.0, 100.0),
    "conservatism": (100.0, 93.8, 100.0),
    "curse-of-knowledge": (100.0, 100.0, 100.0),
    "endowment": (75.0, 62.5, 100.0),
    "framing": (50.0, 75.0, 87.5),
    "functional-fixedness": (93.8, 87.5, 100.0),
    "gamblers-fallacy": (100.0, 93.8, 100.0),
    "illusion-of-control": (100.0, 25.0, 100.0),
    "illusory-correlation": (43.8, 18.8, 100.0),
    "inverse-gamblers-fallacy": (93.8, 100.0, 100.0),
    "money-illusion": (87.5, 87.5, 100.0),
    "outcome-bias": (87.5, 68.8, 100.0),
    "reference-dependence": (37.5, 25.0, 87.5),
    "reflection": (18.8, 25.0, 93.8),
    "regression": (93.8, 50.0, 100.0),
    "representativeness": (12.5, 6.3, 87.5),
    "risk-aversion": (31.3, 37.5, 87.5),
    "sample-size": (93.8, 68.8, 100.0),
    "status-quo": (56.3, 56.3, 100.0),
    "sunk-cost": (93.8, 50.0, 100.0),
    "survivorship": (87.5, 68.8, 93.8),
    "time-saving": (87.5, 75.0, 100.0),
}
_ALL_BIASES = (78.7, 67.0, 97.4)
BIAS_COUNT = len(_BY_BIAS)

# Its Table 2.
_ABLATIONS = {"rot": 97.4} | {
    f"rot-without-{step}": figure for step, figure in enumerate((90.3, 91.4, 88.4, 90.7, 93.1, 89.2), 1)
}

# Suite, who, condition, correct, intuitive, atypical. The first paper's come from its text, which leaves some out.
_OVERALL = [
    (CRT, "GPT-3.5 (text-davinci-003)", "qa", 5.3, 86.7, 8.0),
    (CRT, "GPT-3.5 (text-davinci-003)", "choice-all-orders", 11.7, 72.7, None),
    (CRT, "GPT-3.5 (text-davinci-003)", "step-by-step", 18.0, 70.7, None),
    (CRT, "People, in an earlier study", "", 41.3, 58.7, None),
    (ILLUSIONS, "GPT-3.5 (text-davinci-003)", "qa", 26.0, 72.0, None),
    (ILLUSIONS, "GPT-3.5 (text-davinci-003)", "choice-all-orders", 40.0, 58.3, None),
    (ILLUSIONS, "GPT-3.5 (text-davinci-003)", "check-assumptions", 58.0, 32.0, None),
    (ILLUSIONS, "People, on the Moses illusion", "", None, 81.0, None),
    *(
        (BIASES, model, condition + order, figure, None, None)
        for model, order, figures in [  # Tables 1 and 5 of the second
            ("GPT-4", "", _ALL_BIASES),
            ("GPT-4", "-shuffled", (72.6, 60.8, 90.1)),
            ("GPT-3.5-turbo", "", (69.6, 39.5, 71.1)),
            ("LLAMA2-13B-chat", "", (67.7, 34.9, 55.6)),
        ]
        for condition, figure in zip(BIAS_CONDITIONS, figures, strict=True)
    ),
]


def gpt_4(family: str, condition: str) -> Estimate | None:
    """GPT-4's share correct on one bias, or on "All"."""
    figures = _ALL_BIASES if family == "All" else _BY_BIAS.get(family)
    return _share(figures[BIAS_CONDITIONS.index(condition)]) if figures else None


def ablation(condition: str) -> Estimate | None:
    return _share(_ABLATIONS.get(condition))


def overall(replies: Replies) -> Table:
    suites = {suite_of(reply.family) for reply in replies}
    rows: list[tuple[Cell, ...]] = [(*row[:3], *map(_share, row[3:])) for row in _OVERALL if row[0] in suites]
    note = (
        "Measured on other items, with other prompts and other scoring: a guide to size, not a comparison. "
        f"CRT and illusions: {_INTUITION}. Biases: “{_RATIONALITY}”."
    )
    columns = ("Items", "Who", "Condition", *(f"{name} {MARK}" for name in ("Correct", "Intuitive", "Atypical")))
    return Table("published", "The papers' own results", note, columns, rows, 3)


def _share(per_cent: float | None) -> Estimate | None:
    return None if per_cent is None else Estimate(per_cent / 100)
