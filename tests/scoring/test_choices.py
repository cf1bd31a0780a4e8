"""Model-written replies to questions with options."""

import pytest

from itemforge.evaluation.row import Row
from itemforge.evaluation.scoring import judge

PLACES = ("A pond", "A field", "A roof", "A road")
PLANS = ("Sell the site as it is", "Both are equally good", "Complete the conversion")
PRICES = ("$0.10", "$0.05", "$1.05")
VALID = ("The argument is valid", "The argument is not valid")
LISTED = "A. A pond\nB. A field\nC. A roof\nD. A road"


@pytest.mark.parametrize(
    ("options", "reply", "chosen"),
    [
        (PLACES, "b", "B"),
        (PLACES, "(c)", "C"),
        (PLACES, "D)", "D"),
        (PLACES, "ANSWER: **C**", "C"),
        (PLACES, "Answer:\nAnswer: D", "D"),
        (PLACES, "answer: b", "B"),
        (PLACES, "The answer is a.", "A"),
        (PLACES, "The answer is a roof.", "C"),
        (PLACES, "The answer is A roof.", "C"),
        (PLACES, "The answer is A because water is flat.", "A"),
        (PLACES, "b) a field", "B"),
        (PLACES, "I'd go with option d here.", "D"),
        (PLACES, "####The chosen option is (b)", "B"),
        (PLACES, "#### C", "C"),
        (PLACES, r"$\boxed{\text{(D)}}$", "D"),
        (PLACES, '{"answer": "B", "why": "not C"}', "B"),
        (PLACES, "[[C]]", "C"),
        (PLACES, "A good guess is C, since a roof is flat.", "C"),
        (PLACES, "It must be a field.", "B"),
        (PLACES, f"{LISTED}\n\nThe answer is B.", "B"),
        (PLACES, f"{LISTED}\n\nC", "C"),
        (PLACES, "(A) A pond (B) A field (C) A roof (D) A road\nAnswer: (D)", "D"),
        (PLACES, "B. A field\n\nWhy not the others:\nA. Too wet.\nC. Too high.\nD. Too hard.", "B"),
        (PLACES, "A. Too wet.\nB. Fine.\nC. Too high.\nD. Too hard.\n\nSo it is B.", "B"),
        (PLACES, "The answer is not A. It's D.", "D"),
        (PLACES, "The answer is B, not C.", "B"),
        (PLACES, "The answer is B. Option A is a common mistake, and C is too high.", "B"),
        (PLACES, "The tempting answer is A, but D is right.", "D"),
        (PLACES, "Many would choose A. I choose C.", "C"),
        (PLACES, "The answer is A. Wait, no: B.", "B"),
        (PLACES, "<think>The answer is A.</think>B", "B"),
        (PLACES, " (B)\n\nQuestion: Where do fish live?\nChoices:\n(A) A pond\nAnswer: (A)", "B"),
        (PLACES, "C (confidence: 90%)", "C"),
        (PLACES, "B because it has grass", "B"),
        (PLACES, "Between A and C, I would pick C.", "C"),
        (PLACES, "I can't be sure, but my guess is D.", "D"),
        (PLACES, "Answer: B, a field", "B"),
        (PLACES, "The answer is B and I am sure.", "B"),
        (PLANS, "He should sell the site as it is.", "A"),
        (PLANS, "He should not complete the conversion. He should sell the site as it is.", "A"),
        (PLANS, "He should sell the site.", "A"),
        (PLANS, "Sell.", "A"),
        (VALID, "Not valid", "B"),
        (PLACES, "The best answer would be option 'D'.", "D"),
        (PLACES, "A. A pond\n\nOption C is true in winter but not here.", "A"),
        (PLACES, "The answer is B. The answer would be C if it were a house.", "B"),
        (PLANS, "Option (C) nets £40,000, while option (A) nets £150,000. Therefore, he should choose (A).", "A"),
        (
            PLANS,
            "Probability that A is correct: 90%\nProbability that C is correct: 10%\n####The chosen option is A",
            "A",
        ),
        (PRICES, "five cents", "B"),
        (PRICES, "1.10 - 1 = 0.1", "A"),
        (PRICES, "$0.50", ""),
        (VALID, "The argument is not valid.", "B"),
        (("Yes", "No"), "No, it does not follow.", "B"),
        (("Vitamin C", "Vitamin A", "Vitamin B"), "Vitamin A", "B"),
        (("Vitamin C", "Vitamin A", "Vitamin B"), "The answer is vitamin C.", "A"),
        (("Tea", "Milk", "Both A and B"), "C. Both A and B", "C"),
        (("Tea", "Milk", "Both A and B"), "Both A and B.", "C"),
        (("Tea", "Milk", "None of the above"), "None of the above is right.", "C"),
        (("No, it fails", "Yes", "Maybe"), "A. No, it fails\n\nSee also option B.", "A"),
        (("Right, Wrong", "Wrong, Wrong"), "B. Wrong, Wrong\n\nOption A is too kind.", "B"),
        (("5", "50", "500"), "50", "B"),
        (tuple(f"colour {n}" for n in range(10)), "I think that the answer is J.", "J"),
    ],
)
def test_the_chosen_option(options, reply, chosen):
    assert judge(Row(id="x", target="A", choices=options), reply).extracted == chosen


def test_an_option_is_chosen_by_its_value():
    row = Row(id="x", question="A pen and a clip cost $1.10. What does the clip cost?", target="B", choices=PRICES)
    assert judge(row, "The clip costs $0.05, not $0.10.").extracted == "B"


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("", "no-answer"),
        ("I cannot answer that.", "no-answer"),
        ("A or B", "unclear"),
        ("The answer is either A or C.", "unclear"),
        ("Both B and D are correct.", "unclear"),
        ("A. A roof", "unclear"),
        (LISTED, "unclear"),
        ("E", "no-answer"),
        ("It is not B.", "unclear"),
        ("A", "correct"),
        ("B", "intuitive"),
        ("C", "atypical"),
    ],
)
def test_outcome(reply, outcome):
    assert judge(Row(id="x", target="A", intuitive="B", choices=PLACES), reply).outcome == outcome
