"""Solving a parallel-work problem once it is read."""

from fractions import Fraction

from itemforge.bank.numbers import number_text
from itemforge.english.questions.crt.solutions import givens, stated, written
from itemforge.english.questions.crt.tokens import Token
from itemforge.english.questions.reading import Reading, Unread


def solve(
    time: Token,
    agents: tuple[Fraction, Fraction],
    outputs: tuple[Fraction, Fraction],
    wanted: str,
    assumptions: list[str],
) -> Reading:
    if agents[1].denominator != 1:
        raise Unread("The number of workers is not a whole number.")
    numbers = (agents[0], time.value, outputs[0], agents[1], outputs[1])
    key, unit = time.value * agents[0] / agents[1] * outputs[1] / outputs[0], time.unit
    scaled = time.value * outputs[1] / outputs[0]
    control = agents[0] == agents[1] and outputs[0] != outputs[1]
    # The lure completes a pattern, so it needs the time to match one of the counts.
    lured = not control and scaled != key and outputs[0] != outputs[1] and time.value in (agents[0], outputs[0])
    shares = outputs[0] / agents[0], outputs[1] / agents[1]
    reasons = list(assumptions)
    if shares[1] < 1 <= shares[0]:
        reasons.append("Assumes that several workers can share one piece of work.")
    assumption = " ".join(reasons)
    if not (lured or control):
        reasons.append("No lure is defined: the numbers form no pattern to complete.")
    return Reading(
        "solved",
        "crt2",
        key=stated(key, unit, wanted),
        lure=stated(scaled, unit, wanted) if lured else None,
        memorised=stated(time.value, unit, wanted) if control else None,
        is_control=control,
        reason=" ".join(reasons),
        steps=(
            f"Each worker does {number_text(outputs[0])} ÷ {number_text(agents[0])} = {number_text(shares[0])} "
            f"in {written(time.value, unit)}.",
            f"In the question, each has {number_text(outputs[1])} ÷ {number_text(agents[1])} = "
            f"{number_text(shares[1])} to do, which takes {written(key, unit)}.",
        ),
        assumption=assumption,
        reader="crt",
        formula=f"ask {stated(time.value, unit, wanted).value} * ({shares[1]}) / ({shares[0]})",
        numbers=givens(*numbers),
        unit=unit,
    )
