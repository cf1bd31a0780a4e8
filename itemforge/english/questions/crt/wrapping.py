"""What surrounds a question in a test paper: its label, its lettered options and the cue for an answer."""

import re

from itemforge.bank.units import SPELLINGS
from itemforge.english.numbers import NUMBER_WORDS

_CUE = re.compile(
    r"(?<=\s)(?:(?:Your|Final) [Aa]nswer|The answer is|Answer|ANSWER|Ans|A|Solution|Response) ?[:=][ _.]{0,40}\Z"
)
_LABEL = re.compile(
    r"\A\W{0,4}(?:(?:round \w{1,9}|\w{1,20} round), )?"
    rf"(?:question|problem|q) ?(?:#?\d{{0,3}}|(?:{'|'.join(NUMBER_WORDS)})(?:, [a-z]{{1,12}})?)\W{{0,2}}:\W{{0,2}}\s",
    re.I,
)
_MARKER = re.compile(r"(?<!\S)(?P<open>[(\[]?)(?P<letter>[A-Ha-h])(?P<close>[)\]]|[.:](?=\s))")
_HEADING = re.compile(
    r"(?<=[?._\n])\s{0,9}(?:(?:answer |possible )?(?:options|choices|answers)|(?:choose|pick|select) one)[:.]?\Z", re.I
)
_AMOUNT = re.compile(
    rf"(?:(?:on|in|after) )?(?:day |week |month |year |the )?(?:[$€£¥₹]? ?\.?\d|(?:{'|'.join(NUMBER_WORDS)})\b)"
    r"[\w.,/¢-]{0,20}(?: (?P<unit>[^\W\d]{1,20}))?",
    re.I,
)
_STOCK = re.compile(
    r"(?:none|all) of (?:the above|these|them)|(?:it )?(?:cannot|can't|can not) be (?:determined|known|told)|other"
    r"|(?:not enough|insufficient) (?:information|data)|i (?:do not|don't) know|impossible to (?:say|tell|know)",
    re.I,
)
_OPTION_END = re.compile(r"[?!\n]|\.(?=\s)")


def unwrapped(question: str) -> tuple[str, bool]:
    """The question alone, and whether it had options. An answer that is filled in stays, as does text after them."""
    text = _CUE.sub("", _LABEL.sub("", question.replace("**", "").strip())).rstrip()
    markers = _run(text)
    if len(markers) < 2:
        return text, False
    stem = _HEADING.sub("", text[: markers[0].start()].rstrip()).rstrip()
    ends = [*(marker.start() for marker in markers[1:]), len(text)]
    options = [text[marker.end() : end].strip() for marker, end in zip(markers, ends, strict=True)]
    last = _OPTION_END.search(options[-1])
    options[-1], rest = (options[-1][: last.end()].strip(), options[-1][last.end() :]) if last else (options[-1], "")
    if not stem.endswith(("?", ":", ".", "_", "…")) or not all(map(_is_answer, options)):
        return text, False
    return f"{stem} {rest}".strip(), True


def _run(text: str) -> list[re.Match[str]]:
    """The last markers that go A, B, … in one style."""
    best: list[re.Match[str]] = []
    run: list[re.Match[str]] = []
    for marker in _MARKER.finditer(text):
        if marker["letter"] in "Aa":
            run = [marker]
        elif run and marker[0] == run[-1][0].replace(run[-1]["letter"], chr(ord(run[-1]["letter"]) + 1)):
            run.append(marker)
            best = run
    return best


def _is_answer(option: str) -> bool:
    """Only a bare amount or a stock phrase is. Anything else may be a lettered fact, or a part of the question."""
    text = option.strip().removesuffix(" or").rstrip(".,; ")
    amount = _AMOUNT.fullmatch(text)
    return bool(_STOCK.fullmatch(text) or (amount and (not amount["unit"] or amount["unit"].lower() in SPELLINGS)))
