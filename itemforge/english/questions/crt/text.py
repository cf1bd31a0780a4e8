"""A question as sentences of words and amounts, in the form that the grammars match.

Every token ends in a space. Words of the story are in capitals, and the closed classes of `words` in lower case. An
amount is a sign for its kind with its place in `Text.amounts`: "a BAT and a BALL cost #0 ".
"""

import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from itemforge.bank.units import CURRENCY_SIGNS, SPELLINGS, UNITS, convert
from itemforge.english.numbers import NUMBER_WORDS, find_quantities
from itemforge.english.questions.crt.words import CLOSED, CORRECTIONS, INSTRUCTING
from itemforge.english.questions.cues import Cues
from itemforge.english.questions.reading import Unread

AMOUNT, TIME, SHARE, TIMES = "#@%*"
SIGN = re.compile(r"[#@%*]\d+")
_SENTENCE_END = re.compile(r"[.?!;](?:\s|$)")
_CLAUSE_END = re.compile(r"[.?!;,](?:\s|$)")
_MOST_NUMBERS = 9
_LONGEST_WORD = 50
_LONGEST_SENTENCE = 100  # tokens; with the above, it bounds the work of a grammar


class Amount(NamedTuple):
    value: Fraction
    unit: str
    written: str

    def in_unit(self, unit: str) -> Fraction:
        value = convert(self.value, self.unit, unit)
        if value is None:
            raise Unread(f'"{self.written}" has no exact value in the unit "{unit}".')
        return value


class Text(NamedTuple):
    sentences: list[str]  # without those that only instruct
    amounts: list[Amount]
    wanted: str  # the unit that an instruction asks the answer in
    step: str  # the story's own unit of time, such as "round"; in the sentences, "day" stands for it
    original: str

    def amount(self, sign: str) -> Amount:
        return self.amounts[int(sign[1:])]

    def quoted(self, tokens: str) -> str:
        """The question's own words for `tokens`. Where those were respelt, it is the clause that has most of them."""
        words = SIGN.sub(lambda sign: self.amount(sign[0]).written, tokens.strip(" ,").lower())
        words = words.replace(" ,", ",").replace(" 's", "'s")
        lower = self.original.lower()
        start = lower.find(words) if len(lower) == len(self.original) else -1
        if start >= 0 and not lower[start - 1 : start].isalpha():
            words = self.original[start : start + len(words)]
        elif len(wanted := set(words.split())) > 2:
            pieces = (_SENTENCE_END if "," in words else _CLAUSE_END).split(self.original)
            words = " ".join(max(pieces, key=lambda piece: len(wanted.intersection(piece.lower().split()))).split())
        return f'"{words}"'


_CLOCK = "second|minute|hour|day|week|fortnight|month|year|decade|century"
_STEPS = "night|morning|summer|season|round|turn|cycle|generation"
_STEP = re.compile(rf"\b({_STEPS})(?=s?\b(?! of))")
_HAS_CLOCK = re.compile(rf"\b(?:{_CLOCK}|min|sec|hr)s?\b|\b(?:dai|hour|week|month|year)ly\b")
_ORDINAL_WORDS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"""
_ORDINALS = {word: n for n, word in enumerate(_ORDINAL_WORDS.split(), 1)}
_ORDINALS |= {f"{word[:-1]}ieth": n for word, n in NUMBER_WORDS.items() if n >= 20}
_PARTS = {word: n for word, n in _ORDINALS.items() if n > 2} | {"half": 2, "quarter": 4, "hundredth": 100}
_COUNTS = NUMBER_WORDS | {"a": 1, "an": 1, None: 1}
_PERIODS = {"daily": "day", "nightly": "day", "annually": "year"}


def _date(found: re.Match[str]) -> str:
    number = int(found["digits"]) if found["digits"] else NUMBER_WORDS.get(found["tens"], 0) + _ORDINALS[found["word"]]
    return f"{number} {found['unit']}"


_Replacement = str | Callable[[re.Match[str]], str]


def _rule(cue: str, pattern: str, new: _Replacement) -> tuple[list[str], tuple[re.Pattern[str], _Replacement]]:
    return cue.split("|"), (re.compile(pattern), new)


# Each rule runs only where the text has one of its cues, which spares most of them.
_SPELLING_OUT = [
    _rule("'", r"\bcan't|n't\b", " not"),
    _rule("'", r"\b(what|when|it|that|there|here|how|he|she)'s\b|(?<=[a-z])'s(?= [$€£\d])", r"\1 is"),
    _rule("'", r"'(?:ll|d|re|ve|m)\b", " would"),
    _rule("'", r"(?<=s)'(?![a-z])", "'s"),
    _rule(":|)|.", r"^\W{0,3}(?:(?:q|question|problem|puzzle|riddle) ?#?\d{0,3} ?[.:)]|\d{1,3}[.)] )", ""),
    _rule("mr.|mrs.|ms.|dr.|sq.", r"\b(mr|mrs|ms|dr|sq)\. ", r"\1 "),
    _rule(",", r"(\d(?<![\d.,]\d)\d{0,8}),(\d\d?)(?![\d,]|\.\d)", r"\1.\2"),
    _rule("-", r"-(?<=[a-z\d]-)(?=[a-z])", " "),
    _rule("then", r"\b(more|less|[a-z]{3,9}er) then\b(?= (?:the|a|an)\b)", r"\1 than"),
    _rule("twice", r"\btwice\b", "2 times"),
    _rule(
        "double the|double what|double that",
        r"(?:(?<=is )|(?<=cost )|(?<=costs )|(?<=weighs ))double(?= the| what| that)",
        "2 times",
    ),
    _rule("3d|3 d", r"\b3 ?d\b", "threed"),
    _rule("quarter of an h", r"\b(?:a|one) quarter of an hour", "15 minutes"),
    _rule("tell me", r"\btell me\b", "find"),
    _rule("thrice", r"\bthrice\b", "3 times"),
    _rule(
        "fold",
        r"(?:(?<=\d) ?|(?<=two|six|ten) ?|(?<=four|five|nine) ?|(?<=three|seven|eight) ?)fold\b(?! \d)",
        " times over",
    ),
    _rule("x", r"x(?<=\dx)\b", " times"),
    _rule("halfway|half way|the half|first half", r"\b(?:the (?:first )?)?half ?(?:way)?\b(?<! )", "half"),
    _rule("half a", r"\bhalf a (dozen|million)", lambda found: "6" if found[1] == "dozen" else "500,000"),
    _rule("a half", rf"\b(?:an?|one) ({_CLOCK}|dollar) and a half", r"1.5 \1"),
    _rule(
        "daily|tly|rly|kly|hly|ally",
        r"\b(dai|night|hour|week|month|year|annual)ly\b",
        lambda m: f"every {_PERIODS.get(m[0], m[1])}",
    ),
    _rule("basis", r"on a every (\w+) basis", r"every \1"),
    _rule(
        "about |around |under |over |at least",
        r"\b(?:about|around|under|(?<=cost )over|(?<=costs )over) (?=[$€£]?\d)",
        "roughly ",
    ),
    _rule("rs", r"r(?<!\wr)s\.? ?(?=\d)", "₹"),
    _rule(" after | by ", rf"\b({_CLOCK}) (?:after|by) \1\b", r"every \1"),
    _rule("night|morning", r"\b(every|each) (?:night|morning)\b", r"\1 day"),
    _rule(
        "every se|every th|every f",
        rf"\bevery (second|third|fourth|fifth) ({_CLOCK})\b",
        lambda m: f"every {_ORDINALS[m[1]]} {m[2]}",
    ),
    _rule("other", rf"\bevery other ({_CLOCK})\b", r"every 2 \1"),
    _rule(
        "every |each |per |once a",
        rf"\b(?:once (?:an?|per|every)|(?:with )?(?:every|each)|per)(?: single| passing)? (?=(?:{_CLOCK}|hr|min)\b)",
        "every 1 ",
    ),
    _rule(
        "th |st |nd |rd ",
        rf"(?:the(?<!\wthe)|its(?<!\wits)) (?:(?P<digits>\d{{1,9}})(?:st|nd|rd|th)|(?:(?P<tens>[a-z]{{3,5}}ty) )?"
        rf"(?P<word>{'|'.join(_ORDINALS)})) (?P<unit>{_CLOCK})\b",
        _date,
    ),
    _rule(
        "half|quarter|third|rth|fth|xth|nth|hth|eth|dth",
        rf"\b(?:(an?|one|two|three|four|five|seven) )?(?<!and a )(?<!the )({'|'.join(_PARTS)})s?\b(?<!and a half)",
        lambda found: f"{_COUNTS[found[1]]}/{_PARTS[found[2]]}",
    ),
    _rule("a |an ", rf"a(?<!\wa)n? (?=(?:{_CLOCK}|dollar|buck|euro|cent|kilo|kilogram|metre|meter)\b)", "1 "),
]
_BY_CUE = [(cue, rule) for cues, rule in _SPELLING_OUT for cue in cues]
_END = re.compile(r"[.?!;]")
_TOKEN = re.compile(r"[a-z]+|[#@%*]\d+|'s\b|_+|[^\s'-]")
_LONG_WORD = re.compile(r"[a-z]{4,}")
_TIDY = str.maketrans(
    {"’": "'", "‘": "'", "…": "_", "—": ",", "–": ","} | dict.fromkeys('“”"*\u200b\ufeff') | dict.fromkeys("#@", "§")
)
_SAME_AS = dict.fromkeys(":()", ",") | {"&": "and", "+": "and", "=": "is", "cannot": "not", "til": "until"}
_FILLER = re.compile(
    r"\b(?:exactly|precisely|just(?! as)|simply|actually|really|please|ok|okay|tell me(?! the)|a full(?= [$€£])"
    r"|(?:can|could) you (?:tell me|work out|figure out)|instead(?=[.,?])|(?:we|you) know that|it is known that"
    r"|based on this(?: information)?|do you think|in order(?= to)|quick question)\b"
)
_CUES = Cues(
    filler=r"ly|just|please|ok|you|tell|full|instead|know|based|order|quick",
    step=_STEPS,
    slip=lambda word: not CORRECTIONS.keys().isdisjoint(_LONG_WORD.findall(word)),
)
_CAN_AS_NOUN = re.compile(r"can(?<!\wcan)(?:(?= of )|(?<=ING can)|(?<= a can)|(?<=the can))\b")
_INSTRUCTING = INSTRUCTING | set(SPELLINGS)
_UNIT_BEFORE_AMOUNT = re.compile(rf"(?:{_CLOCK}) #")
_UNIT_THEN_NUMBER = re.compile(rf"\b(on|in|at|by|of|until|after) ({_CLOCK}) #(\d+)")
_SHARE_OF_UNIT = re.compile(r"%(\d+) (?:of )?([#@])(\d+)")
_TWO_UNITS = re.compile(r"([#@])(\d+) (?:and )?\1(\d+)")


def prepared(question: str) -> Text | None:
    """None where the question has no number, or has more numbers or longer sentences than any of the puzzles."""
    lower, step = _spelled_out(question.lower())
    amounts: list[Amount] = []
    signed = _with_signs(lower, amounts)
    if not 0 < len(amounts) <= _MOST_NUMBERS:
        return None
    sentences, wanted = [], set()
    for tokens in _sentences(_joined(signed, amounts)):
        if len(tokens) > _LONGEST_SENTENCE or max(map(len, tokens)) > _LONGEST_WORD:
            return None
        if (units := _units_of_instruction(tokens)) is not None:
            wanted |= units
        else:
            sentence = " ".join([token if token in CLOSED else token.upper() for token in tokens]) + " "
            sentences.append(_CAN_AS_NOUN.sub("CAN", sentence))
    return Text(sentences, amounts, "".join(wanted), step, question) if len(wanted) < 2 else None


def _spelled_out(lower: str) -> tuple[str, str]:
    """The text with one spelling for each kind of amount, and the story's own unit of time if it has no other."""
    if not lower.isascii():
        lower = "".join(c for c in unicodedata.normalize("NFD", lower) if not unicodedata.combining(c))
    lower = " ".join(lower.translate(_TIDY).split())
    cues = _CUES.found_in(lower)
    if "filler" in cues:
        lower = _FILLER.sub("", lower)
    if "slip" in cues:
        lower = _LONG_WORD.sub(lambda word: CORRECTIONS.get(word[0], word[0]), lower)
    steps = _STEP.findall(lower) if "step" in cues else []
    step = steps[0] if len(steps) > 1 and len(set(steps)) == 1 and not _HAS_CLOCK.search(lower) else ""
    if step:
        lower = _STEP.sub("day", lower)
    done = None
    for cue, rule in _BY_CUE:
        if cue in lower and rule is not done:
            lower, done = rule[0].sub(rule[1], lower), rule
    return lower, step


def _units_of_instruction(tokens: list[str]) -> set[str] | None:
    """The units that a sentence such as "Answer in cents" names; None where it is no instruction."""
    if not _INSTRUCTING.issuperset(tokens):
        return None
    units = {unit_named(token) for token in tokens if token not in INSTRUCTING}
    return None if "" in units or (units and "not" in tokens) else units


def unit_named(word: str) -> str:
    """The unit that `word` spells on its own, or an empty string. Single letters count only beside a number."""
    unit = SPELLINGS.get(word.lower())
    return unit.name if unit and len(word) > 1 else ""


def _is_time(unit: str) -> bool:
    return unit in UNITS and UNITS[unit].dimension in ("time", "calendar")


def _with_signs(lower: str, amounts: list[Amount]) -> str:
    """`lower` with a sign in the place of each amount, which is added to `amounts`. A bare "one" stays a word."""
    pieces, done = [], 0
    for start, end, (value, unit) in find_quantities(lower):
        written = lower[start:end].strip()
        if written == "one":
            continue
        if value.numerator <= 0 or (
            unit in CURRENCY_SIGNS and re.search(r"[1-9]\.\d{3}\b", written)
        ):  # "€1.200" may be 1,200
            sign = "§" if value else "nothing"
        elif unit == "%":
            sign, value, unit = SHARE, value / 100, ""
        elif not unit and lower.startswith(" times", end):
            sign, end, written = TIMES, end + len(" times"), f"{written} times"
        else:
            sign = TIME if _is_time(unit) else SHARE if not unit and value < 1 and "." not in written else AMOUNT
        pieces.append(f"{lower[done:start].replace('%', '§')} {sign}{len(amounts) if sign in '#@%*' else ''}")
        pieces.append("§ " if lower[end : end + 1].isalpha() else " ")  # "3rd", "5k"
        amounts.append(Amount(value, unit, written))
        done = end
        if len(amounts) > _MOST_NUMBERS:
            break
    return " ".join(("".join(pieces) + lower[done:].replace("%", "§")).split())


def _joined(signed: str, amounts: list[Amount]) -> str:
    """Make one amount of "day 9", "half an hour" and "two dollars and ten cents"."""

    def added(sign: str, value: Fraction, unit: str, written: str) -> str:
        amounts.append(Amount(value, unit, written))
        return f"{sign}{len(amounts) - 1}"

    def date(found: re.Match[str]) -> str:
        number = amounts[int(found[3])]
        return (
            found[0]
            if number.unit
            else f"{found[1]} {added(TIME, number.value, found[2], f'{found[2]} {number.written}')}"
        )

    def share(found: re.Match[str]) -> str:
        part, one = amounts[int(found[1])], amounts[int(found[3])]
        fits = one.value == 1 and one.unit
        return added(found[2], part.value, one.unit, f"{part.written} {one.unit}") if fits else found[0]

    def compound(found: re.Match[str]) -> str:
        large, small = amounts[int(found[2])], amounts[int(found[3])]
        part = convert(small.value, small.unit, large.unit) if large.unit != small.unit else None
        if part is None or part >= 1 or large.value.denominator != 1:
            return found[0]
        return added(found[1], large.value + part, large.unit, f"{large.written} {small.written}")

    if _UNIT_BEFORE_AMOUNT.search(signed):
        signed = _UNIT_THEN_NUMBER.sub(date, signed)
    return _TWO_UNITS.sub(compound, _SHARE_OF_UNIT.sub(share, signed))


def _sentences(signed: str) -> list[list[str]]:
    pieces = _END.split(signed.replace("...", " _ "))
    return [[*map(_token, tokens)] for tokens in map(_TOKEN.findall, pieces) if tokens]


@lru_cache(maxsize=8_192)
def _token(written: str) -> str:
    if written in _SAME_AS:
        return _SAME_AS[written]
    if len(written) > 1:
        return "_" if written[0] == "_" else written
    return written if written in ",_" or "a" <= written <= "z" else "symbol"
