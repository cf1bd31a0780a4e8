"""Time that is counted in steps of a story's own, such as rounds or generations."""

import re

_STEPS = (
    "round|cycle|generation|season|shift|turn|quarter|semester|term|trimester|tick|step|iteration|session|period|stage"
    "|interval|phase|epoch|era|eon|aeon|tide|sol|moon|frame|beat|move|lesson|workday|weekend|summer|winter|spring"
    "|autumn|harvest|orbit|wave|millisecond|microsecond|nanosecond|timestep"
)
_PARTS_OF_DAY = "night|morning|evening|afternoon|dawn|sunrise|sunset"
STEPS = frozenset(f"{_STEPS}|{_PARTS_OF_DAY}".split("|"))

_NUMBER = (
    r"(?:\d{1,9}|(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty )?(?:one|two|three|four|five|six|seven|eight|nine)"
    r"|ten|eleven|twelve|a dozen|(?:a|one) hundred|[a-z]{3,5}(?:teen|ty))"
)
_ORDINAL = r"(?:\d{1,9}(?:st|nd|rd|th)|(?:[a-z]{3,5}ty )?(?:first|second|third|[a-z]{3,9}th))"
_LEAD = r"\b(?:in|during|over|after|within|at|on|by|for|takes?|took|needs?|needed|requires?|end of)"
_CLOCK = re.compile(
    r"\b(?:seconds|secs?|minutes?|mins?|hours?|hrs?|days?|weeks?|months?|years?|fortnights?|decades?|century|centuries"
    r"|daily|hourly|weekly|monthly|yearly)\b|\d ?[sh]\b"
)


def _counted(nouns: str) -> re.Pattern[str]:
    """Such as 'after 9 rounds', 'in round 9' or 'on the ninth round', but not 'in 9 rounds of golf'."""
    return re.compile(
        rf"(?:{_LEAD}(?: [a-z]{{2,9}})??|(?= {_NUMBER} (?:{nouns})s (?:after|later)\b)) "
        rf"(?:(?:{_NUMBER}|{_ORDINAL}) ({nouns})s?\b(?! of| full)|({nouns}) {_NUMBER}\b)"
    )


_COUNTED_STEP = _counted(_STEPS)
_COUNTED_PART = _counted(_PARTS_OF_DAY)
_MILLISECONDS = re.compile(r"(?<=\d) ?(?:ms|msecs?)\b")
_QUARTERLY = re.compile(r"\b(?:(?:every|each|per) quarter\b(?! (?:of|hour|century))|quarterly\b)")


def with_clock(text: str) -> tuple[str, str]:
    """`text`, and the step that it counts time in where it has no other unit of time. Otherwise nights are days."""
    text = _MILLISECONDS.sub(" milliseconds", text)
    parts = {one or other for one, other in _COUNTED_PART.findall(text)}
    if len(parts) == 1 and not _CLOCK.search(text):
        return _asked_plainly(text, parts.pop())
    for part in parts:
        text = re.sub(
            rf"\b((?:{_NUMBER}|{_ORDINAL}|how many|which|what|number of|in(?= {part}s)) ){part}(?=s?\b)", r"\1day", text
        )
        text = re.sub(rf"\b{part}(?= {_NUMBER}\b)", "day", text)
    steps = {one or other for one, other in _COUNTED_STEP.findall(text)}
    if steps == {"quarter"}:
        return _asked_plainly(text.replace("quarterly", "every quarter"), "quarter")
    text = _QUARTERLY.sub("every 3 months", text)
    return _asked_plainly(text, steps.pop()) if len(steps) == 1 else (text, "")


def _asked_plainly(text: str, step: str) -> tuple[str, str]:
    """With one unit in the text, 'how many rounds' is 'how long'."""
    if _CLOCK.search(text):
        return text, ""
    text = re.sub(rf"\bhow many {step}s\b", "how much time", text)
    text = re.sub(rf"\b(which|what) {step}\b", r"\1 time", text)
    return re.sub(rf"\bthe number of {step}s\b", "the time", text), step
