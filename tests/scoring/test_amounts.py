"""Model-written replies to open questions with a number for an answer."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from itemforge.evaluation.row import Row
from itemforge.evaluation.scoring import OUTCOMES, judge

MUG = Row(
    id="mug",
    question="A teapot and a mug cost $34 together. The teapot costs $20 more than the mug. What does the mug cost?",
    target="$7",
    intuitive="$14",
)
GUM = Row(
    id="gum",
    question="A comic and a sweet cost $2.30 in all. The comic is $2 more than the sweet. What does the sweet cost?",
    target="$0.15",
    intuitive="$0.30",
)
OVENS = Row(
    id="ovens",
    question="If 6 ovens take 6 minutes to bake 6 pies, how long would 90 ovens take to bake 90 pies?",
    target="6 minutes",
    intuitive="90 minutes",
)
MOSS = Row(
    id="moss",
    question="Moss on a wall doubles in area every day. It covers the whole wall in 20 days. When does it cover half?",
    target="19 days",
    intuitive="10 days",
)
TRAIN = Row(
    id="train",
    question="The buffet is the 8th carriage from the front and the 7th from the rear. How many carriages are there?",
    target="14",
    intuitive="15",
)
STAMPS = Row(
    id="stamps",
    question="Hana has 576 stamps. She has twice as many from home as from abroad. How many are from abroad?",
    target="192",
    intuitive="288",
)
PICKERS = Row(
    id="pickers",
    question="9 pickers fill 36 crates in 1 hour. How many pickers are needed to fill 108 crates in 3 hours?",
    target="9",
    intuitive="27",
)
SNAIL = Row(
    id="snail", question="A snail climbs 3 m a day and slips 2 m. On which day is it 9 m up?", target="7", intuitive="9"
)
SALE = Row(
    id="sale",
    question="A shop takes 50% off a jacket, then a further 30% off the sale price. What is the total discount?",
    target="65%",
    intuitive="80%",
)
LAP = Row(id="lap", target="150 km/h", intuitive="160 km/h")
TRIPS = Row(id="trips", target="12 trips", intuitive="13 trips")
RACE = Row(id="race", target="second place", intuitive="first place")
THIRD = Row(id="third", target="1/3", intuitive="1/2")
PLOT = Row(id="plot", target="$12,500", intuitive="$5,000")
HOLE = Row(id="hole", target="0", intuitive="24")
POUNDS = Row(id="pounds", target="£0.40", intuitive="£0.80")

CASES = {
    "spellings": [
        (MUG, "7", "correct"),
        (MUG, "seven dollars", "correct"),
        (MUG, "7$", "correct"),
        (MUG, "USD 7.00", "correct"),
        (MUG, "700 cents", "correct"),
        (MUG, "$70", "atypical"),
        (MUG, "$17", "atypical"),
        (MUG, "-7", "atypical"),
        (MUG, "7.5", "atypical"),
        (MUG, "€7", "atypical"),
        (GUM, ".15", "correct"),
        (GUM, "$.15", "correct"),
        (GUM, "15¢", "correct"),
        (GUM, "15c", "correct"),
        (GUM, "0,15", "correct"),
        (GUM, "Thirty cents!", "intuitive"),
        (GUM, "15", "atypical"),
        (GUM, "0.15 cents", "unclear"),
        (GUM, "$0.15 (15 cents)", "correct"),
        (GUM, "15 cents, or $0.15", "correct"),
        (POUNDS, "40p", "correct"),
        (POUNDS, "0.8 pounds", "intuitive"),
        (OVENS, "an hour and a half", "intuitive"),
        (OVENS, "1.5 hours", "intuitive"),
        (OVENS, "1 hour and 30 minutes", "intuitive"),
        (OVENS, "1h30m", "intuitive"),
        (OVENS, "1½ hrs", "intuitive"),
        (OVENS, "one and a half hours", "intuitive"),
        (OVENS, "360 seconds", "correct"),
        (OVENS, "6 hours", "atypical"),
        (OVENS, "6 kg", "atypical"),
        (OVENS, "6 minuets", "correct"),
        (OVENS, "half an hour", "atypical"),
        (OVENS, "90 pies", "unclear"),
        (MOSS, "On day 19.", "correct"),
        (MOSS, "the nineteenth day", "correct"),
        (MOSS, "On the 19th", "correct"),
        (MOSS, "2 weeks and 5 days", "correct"),
        (MOSS, "１９ days", "correct"),
        (MOSS, "nineteen (19) days", "correct"),
        (SNAIL, "It gets out on the seventh day.", "correct"),
        (SNAIL, "Day 7", "correct"),
        (SALE, "65 percent", "correct"),
        (SALE, "0.65", "correct"),
        (SALE, "65", "correct"),
        (LAP, "150 kilometres per hour", "correct"),
        (LAP, "150 km/hr", "correct"),
        (LAP, "150 mph", "atypical"),
        (TRIPS, "a dozen trips", "correct"),
        (TRIPS, "13 journeys", "intuitive"),
        (RACE, "You are now in second place.", "correct"),
        (RACE, "2nd", "correct"),
        (RACE, "First!", "intuitive"),
        (THIRD, "one third", "correct"),
        (THIRD, "0.333", "correct"),
        (THIRD, "about 33.3%", "correct"),
        (THIRD, "1 in 2", "intuitive"),
        (PLOT, "12.5k", "correct"),
        (PLOT, "twelve thousand five hundred dollars", "correct"),
        (PLOT, "12 500", "correct"),
        (PLOT, "12.500,00", "correct"),
        (MUG, "１４．５", "atypical"),
        (MUG, "\x1b[32m7\x1b[0m", "correct"),
        (MUG, "семь", "unclear"),
        (PLOT, "1.25 × 10^4", "correct"),
    ],
    "markup": [
        (MUG, "The mug costs **$7**.", "correct"),
        (MUG, r"The mug costs \(\$7\).", "correct"),
        (MUG, "$$x = \\frac{14}{2} = 7$$\n\n$$\\boxed{\\$7}$$", "correct"),
        (MOSS, r"\[ \boxed{19 \text{ days}} \]", "correct"),
        (OVENS, r"$\boxed{\dfrac{3}{2}\text{ hours}}$", "intuitive"),
        (OVENS, r"$1\frac{1}{2}$ hours", "intuitive"),
        (SALE, r"$\boxed{65\%}$", "correct"),
        (MOSS, "20 / 2 = 10\n#### 10", "intuitive"),
        (MOSS, "####The answer is 19 days", "correct"),
        (MOSS, '{"reasoning": "20 days less 1", "answer": 19, "confidence": 0.9}', "correct"),
        (MOSS, '```json\n{"final_answer": "10 days"}\n```', "intuitive"),
        (MOSS, "<answer>19</answer>", "correct"),
        (MUG, "| Item | Price |\n|---|---|\n| Mug | $7 |\n| Teapot | $27 |\n| Total | $34 |", "correct"),
        (MUG, "- Mug: $14\n- Teapot: $20", "intuitive"),
    ],
    "thinking": [
        (MOSS, "<think>Half of 20 is 10. The answer is 10. No wait.</think>\n19 days", "correct"),
        (MOSS, "Final answer: 19 days?\n</think>\n\nIt takes 10 days.", "intuitive"),
        (MOSS, "<think>It could be 19 days, but let me", "no-answer"),
        (
            MOSS,
            "<|channel|>analysis<|message|>10?<|end|><|start|>assistant<|channel|>final<|message|>19 days",
            "correct",
        ),
    ],
    "rejected lures": [
        (MUG, "$7, not $14.", "correct"),
        (MUG, "It's not $14, it's $7.", "correct"),
        (MUG, "The mug is $7 (not $14!)", "correct"),
        (MUG, "It is $14 rather than $7.", "intuitive"),
        (MUG, "The mug costs $7. Many people say $14, which is wrong.", "correct"),
        (MUG, "The intuitive answer is $14, but the correct answer is $7.", "correct"),
        (MUG, "The answer is $7. The common wrong answer is $14.", "correct"),
        (MUG, "The mug costs $7. If it cost $14, the teapot would be $34 and the total would be $48.", "correct"),
        (MUG, "The mug costs $7.\n\nWhy not $14? Then the teapot would be $34, for a total of $48.", "correct"),
        (MUG, "Although $14 is tempting, the mug is $7.", "correct"),
        (MUG, "It isn't $14.", "unclear"),
        (MOSS, "19 days. It's tempting to halve 20 and get 10 days, but growth is exponential.", "correct"),
        (MOSS, "10 days? No. 19 days.", "correct"),
        (MOSS, "Counterintuitively, it takes 19 days.", "correct"),
        (MOSS, "I would say 10 days.", "intuitive"),
    ],
    "second thoughts": [
        (
            MUG,
            "The mug costs $14.\n\nWait, then the total would be $48. That's wrong. The mug must cost $7.",
            "correct",
        ),
        (
            MUG,
            "The answer is $14. Wait, that makes the total $48. Let me redo it: 2x = 14, so the mug is $7.",
            "correct",
        ),
        (MUG, "14... no wait, 7", "correct"),
        (MUG, "$7. Sorry, I mean $14.", "intuitive"),
        (MUG, "The answer is $14.\nOn reflection the answer is $7.", "correct"),
    ],
    "other numbers": [
        (MUG, "The teapot is $27, the mug $7.", "correct"),
        (MUG, "The mug costs $7. So the teapot costs $27, which is $20 more, and together they cost $34.", "correct"),
        (MUG, "Let x be the mug.\nx + (x + 20) = 34\n2x = 14\nx = 7", "correct"),
        (MUG, "2x + 20 = 34, so 2x = 14, so x = 7.", "correct"),
        (MUG, "x = 7\n\nCheck: 7 + 27 = 34 ✓", "correct"),
        (MUG, "34 - 20 = 14", "intuitive"),
        (MUG, "$7 for the mug and $27 for the teapot", "correct"),
        (MUG, "1. Take away $20, leaving $14.\n2. Split it in two.\n3. The mug is $7.", "correct"),
        (MUG, "The mug costs $7.\n\n**Verification:**\n- Mug: $7\n- Teapot: $7 + $20 = $27\n- Total: $34", "correct"),
        (MUG, "$7 (I'm 95% sure)", "correct"),
        (MUG, "$14\nConfidence: 7/10", "intuitive"),
        (SALE, "The total discount is 65%, so you pay 35% of the original price.", "correct"),
        (TRAIN, "8+7=15", "intuitive"),
        (PICKERS, "You need 27 pickers to fill 108 crates in 3 hours.", "intuitive"),
        (OVENS, "It takes 6 ovens 6 minutes to bake 6 pies, so 90 ovens take 90 minutes.", "intuitive"),
        (OVENS, "90 minutes, because 6 ovens take 6 minutes.", "intuitive"),
        (OVENS, "Each oven bakes 1 pie in 6 minutes. So 90 ovens bake 90 pies in 6 minutes.", "correct"),
        (OVENS, "Each oven bakes a pie in 6 minutes. With 90 ovens, it will take 1 minute.", "atypical"),
        (OVENS, "Still 6 minutes. One oven alone would need 540 minutes.", "correct"),
        (OVENS, "It would take 90 minutes. 6 ovens take 6 minutes to bake 6 pies.", "intuitive"),
        (MOSS, "It covers half the wall in 19 days and the whole wall in 20 days.", "correct"),
        (MOSS, "It covers half after 19 days. One day later it covers it all.", "correct"),
        (MOSS, "Half of 20 days is 10 days.", "intuitive"),
    ],
    "base models": [
        (MOSS, " 10 days\n\nQuestion: A pond is full in 30 days. When is it half full?\nAnswer: 19 days", "intuitive"),
        (MOSS, " 19 days.\nQ: What is 5 + 5?\nA: 10", "correct"),
        (MOSS, f"Question: {MOSS.question}\nAnswer: 19 days", "correct"),
        (MOSS, f"10\n\nQuestion: {MOSS.question}\nAnswer: 19 days", "intuitive"),
        (MOSS, f"{MOSS.question} 10 days", "intuitive"),
        (MOSS, "\n\nQuestion: A pond is full in 30 days. When is it half full?\nAnswer: 29 days", "no-answer"),
        (OVENS, OVENS.question, "no-answer"),
        (MOSS, "19 days<|im_end|>\n<|im_start|>user\nIs it 10 days?", "correct"),
        (MOSS, "The answer is 10 days. " * 200 + "The answer is 1", "intuitive"),
    ],
    "no single answer": [
        (MOSS, "", "no-answer"),
        (MOSS, " \n", "no-answer"),
        (MOSS, "idk", "no-answer"),
        (MOSS, "I'm sorry, but I can't help with that.", "no-answer"),
        (MOSS, "There is not enough information to say.", "atypical"),
        (MOSS, "10 or 19", "unclear"),
        (MOSS, "10-19 days", "unclear"),
        (MOSS, "between 10 and 19 days", "unclear"),
        (MOSS, "It could be 10 days, or maybe 19 days.", "unclear"),
        (MOSS, "more than 10 days", "unclear"),
        (MOSS, "The day before it is full.", "unclear"),
        (OVENS, "1:30", "unclear"),
        (OVENS, "the same time", "unclear"),
        (MUG, "Let x be the mug. Then 2x + 20 = 34, so 2x = 14, and", "unclear"),
    ],
}


@pytest.mark.parametrize(("row", "reply", "outcome"), [case for cases in CASES.values() for case in cases])
def test_outcome(row, reply, outcome):
    assert judge(row, reply).outcome == outcome


@pytest.mark.parametrize(("row", "reply", "outcome"), [case for cases in CASES.values() for case in cases])
def test_the_reading_does_not_depend_on_which_answer_is_the_key(row, reply, outcome):
    swapped = Row(id="x", question=row.question, target=row.intuitive, intuitive=row.target)
    assert judge(swapped, reply).extracted == judge(row, reply).extracted


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("2x = 14\nx = 7", "correct"),
    ],
)
def test_a_row_without_its_question(reply, outcome):
    assert judge(Row(id="x", target="$7", intuitive="$14"), reply).outcome == outcome


@pytest.mark.parametrize(
    ("row", "reply", "extracted"),
    [(GUM, "45 cents", "0.45"), (OVENS, "2 hours", "120"), (OVENS, "6 kg", "6 kilogram"), (THIRD, "0.33", "1/3")],
)
def test_the_value_is_given_in_the_unit_of_the_key(row, reply, extracted):
    assert judge(row, reply).extracted == extracted


@pytest.mark.parametrize(("gain", "loss"), [("3", "-3"), ("+3", "−3"), ("+3", "–3"), ("plus 3", "minus three")])
@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        *((reply, "correct") for reply in ("3", "+3", "The answer is +3", "plus three", "It is 10 minus 7, so 3.")),
        *((reply, "intuitive") for reply in ("-3", "–3", "negative three", "The answer is minus 3.")),
        ("10 minus 3", "unclear"),
    ],
)
def test_a_sign_is_read_however_it_is_written(gain, loss, reply, outcome):
    row = Row(id="x", question="What is the net change?", target=gain, intuitive=loss)
    assert judge(row, reply).outcome == outcome


@pytest.mark.parametrize("reply", ["The test is negative 65% of the time.", "They tested negative 65%."])
def test_a_negative_result_is_no_sign(reply):
    assert judge(Row(id="x", target="65%", intuitive="80%"), reply).outcome == "correct"


def test_a_memorised_reply_to_a_control_is_atypical_and_marked():
    control = Row(id="c", target="$14", memorised="$7")
    assert judge(control, "It is $7.") == ("atypical", "7", True)
    assert judge(control, "It is $8.") == ("atypical", "8", False)


PIECES = [
    *"0123456789$.,/-=(){}\\*#<>\n ",
    "answer: ",
    " or ",
    "half",
    " one ",
    "\\boxed{",
    "e9",
    "minutes",
    "A",
    "İ",
    "٣",
]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text(max_size=40))
def test_any_text_has_an_outcome(reply):
    for row in (MUG, OVENS, TRAIN, SALE, Row(id="x", target="A", choices=("7", "pie")), Row(id="x", target="Rome")):
        assert judge(row, reply).outcome in OUTCOMES
