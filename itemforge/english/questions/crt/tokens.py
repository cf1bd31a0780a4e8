"""Text as words, marks and quantities."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from itemforge.bank.units import SPELLINGS, UNITS, convert
from itemforge.english.numbers import NUMBER_WORDS, find_quantities
from itemforge.english.questions.crt.clocks import STEPS, with_clock
from itemforge.english.questions.crt.spelling import mended, word_lists
from itemforge.english.questions.reading import Unread

NUMBER_TAGS = frozenset({"number", "share", "times", "ordinal"})


class Token(Struct, frozen=True, gc=False):
    word: str  # in lower case; a quantity or a phrase of the lexicon may hold spaces
    tag: str = ""  # empty for a word of the story, such as a noun
    value: Fraction = Fraction(0)
    unit: str = ""

    @property
    def is_number(self) -> bool:
        return self.tag in NUMBER_TAGS

    @property
    def is_time(self) -> bool:
        return self.tag == "number" and is_time_unit(self.unit)


Tokens = list[Token]

_ORDINALS = {word: n for n, word in enumerate(word_lists("forms")["ordinals"], 3)}
_ORDINALS |= {f"{word[:-1]}ieth": n for word, n in NUMBER_WORDS.items() if n >= 30}
_PARTS = _ORDINALS | {"half": 2, "quarter": 4, "hundredth": 100}
_LAST_DIGITS = _ORDINALS | {"first": 1, "second": 2}
_MULTIPLES = {"twice": 2, "thrice": 3}
_COINS = {"nickel": 5, "dime": 10}
_SPELLED_OUT = {"square", "sq", "cubic"}
_COMPARATIVES = (
    "more|less|(?:few|cheap|dear|pric[ie]|costli|heavi|light|long|short|tall|high|low|old|young|bigg|larg|small|great"
    "|fast|slow|quick|wid|narrow|deep|thick|thinn|rich|furth|farth)er"
)

_TIDY = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[’‘`´]", "'"),
        (r"[*“”\"\u200b\ufeff]", ""),
        (r"[\r\n]+", " "),
        (r"\s+", " "),
        (r"^ ?(?:(?:q|question|problem|puzzle|item|task|riddle|exercise) ?#?\d{0,3} ?[.:)]|\(?\d{1,3}[.)] )", ""),
        (r"\b(mr|mrs|ms|dr|prof|st|sq|approx)\. ", r"\1 "),
        (r"\b(mins?|hrs?|secs?|lbs?|oz|ft)\.(?= (?:to|for|more|less)\b)", r"\1"),
        (r"(^|[.!?] )one (?:fine |sunny |rainy )?(?:day|morning|afternoon|evening|summer|spring|weekend)\b,?", r"\1"),
        (r"(?<![\d.,])(\d{1,3})\.(\d{3}),(\d\d)(?!\d)", r"\1\2.\3"),
        (r"(?<![\d.,])(\d{1,9}),(\d\d?)(?![\d,]|\.\d)", r"\1.\2"),
        (r"\brs\.? ?(?=\d)", "₹"),
        (r"\bi\.e\b\.?,?", "ie"),
        (r"\bt ?= ?(?=[\d?])", ""),
        (rf"\b({_COMPARATIVES}) then\b", r"\1 than"),
        (r"\bcan't|\bcannot", "can not"),
        (r"n't\b", " not"),
        (r"\b(what|when|it|that|there|here|how|he|she)'?s\b(?<!its)", r"\1 is"),
        (r"'(?:ll|d|re|ve|m)\b", " would"),
        (r"(?<=[a-z])'s\b|(?<=s)'(?![a-z])", " 's"),
        (r"\b(?:a )?half (?:of )?an? (?=hour|minute|day|year|decade|century|dollar|kilo|euro)", "0.5 "),
        (r"\b(?:a |(?<=every )|(?<=each ))half[- ](?=(?:hour|minute|day|year|century)\b)", "0.5 "),
        (r"\bthree[- ]quarters of an hour", "0.75 hours"),
        (r"\bswiss (?=franc)|\bus (?=dollar)", ""),
        (r"(?<![a-z])(cm|km|m|ft)²", r" sq \1"),
        (r"\b(?:a |one[- ]|(?<=every )|(?<=each ))quarter(?: of an |[- ])hour", "15 minutes"),
        (r"\b(?:a |one[- ]|(?<=every )|(?<=each ))quarter(?: of a |[- ])century", "25 years"),
        (r"\bhalf a dozen", "6"),
        (r"\bhalf a million", "500,000"),
        (r"\b3-d\b", "3d"),
        (r"(?<=[a-z] )[x×]([2-9]) (?=each|every|per|daily|hourly|weekly)", r"\1 fold "),
        (r"\b(?<!the )(?:full|whole|single) (?=(?:second|minute|hour|day|week|month|year|dollar|euro)s?\b(?! \d))", ""),
        (r"\b(?:an?|one) (hour|day|week|minute|month|year|dollar) and a half", r"1.5 \1"),
        (r"\b(twenty|thirty|forty|fifty|sixty)[- ]second(?= (?:day|week|hour|month|year|minute))", r"\1 2nd"),
        (r"\b(one|an?)[- ]thirty[- ]second\b(?= of| full| covered)", "1/32"),
        (r"\b(long|much|many [a-z]{2,12}) dose\b", r"\1 does"),
        (r"\b(two|three|four|five|six|seven|eight|nine|ten|hundred)fold", r"\1 fold"),
        (r"\bhalf[- ]?way\b|\b(?<=the )mid[- ]?point\b", "half"),
        (r"_+|\.{3,}|…", " _ "),
        (r" -+ |--+|[—–]", " , "),
        (r"(?<=[a-z])-(?=[a-z])", " "),
    )
]
_RESTATING = re.compile(
    r"(?:[,(] )?(?:(?:or|so|ie|that is|which is(?: to say)?|in other words|namely|meaning|=) (?:, )?)?"
    r"(?P<every>(?:every|each) )?(?:in |after )?"
)
_CALENDAR = {
    ("month", "day"): (28, 31),
    ("month", "week"): (4, 4),
    ("year", "day"): (365, 366),
    ("year", "week"): (52, 52),
}
_PIECE = re.compile(r"'s\b|[^\W_]+|[^\s'-]")
_PLAIN_WORD = re.compile(r"[a-z]{4,}")
_ATTACHED = re.compile(r"[^\W_]*")


def is_time_unit(unit: str) -> bool:
    return unit in STEPS or (unit in UNITS and UNITS[unit].dimension in ("time", "calendar"))


def unit_named(word: str) -> str:
    """The unit that `word` spells on its own, or an empty string. Single letters count only beside a number."""
    unit = SPELLINGS.get(word)
    return unit.name if unit and (len(word) > 1 or not word.isalpha()) else ""


def tokenise(text: str) -> Tokens:
    text = unicodedata.normalize("NFC", text).lower()
    for pattern, replacement in _TIDY:
        text = pattern.sub(replacement, text)
    text, step = with_clock(_PLAIN_WORD.sub(lambda match: mended(match[0]), text))
    tokens: Tokens = []
    for token in _in_steps(list(_scan(text)), step):
        tokens.append(token)
        while _join_last(tokens):
            pass
    return _said_once(tokens)


def _in_steps(tokens: Tokens, step: str) -> Iterator[Token]:
    """Make a unit of the word `step`. A quarter is one only where it cannot be a share."""
    words = ["", *(token.word for token in tokens), ""]
    for at, token in enumerate(tokens):
        named = bool(step) and token.word in (step, f"{step}s")
        if named and step == "quarter":
            dated = words[at] in ("every", "each", "per") or (at and tokens[at - 1].tag == "ordinal")
            dated = dated or words[at + 2].isdigit()
            lead = words[at - (token.word == "quarters")] in ("in", "after", "within", "takes", "took", "by", "at")
            named = words[at + 2] not in ("of", "full") and bool(dated or lead)
        yield Token(token.word, "unit", unit=step) if named else token


def _said_once(tokens: Tokens) -> Tokens:
    """Keep one amount of 'a week (7 days)' or 'every fortnight, i.e. every 2 weeks'."""
    kept: Tokens = []
    units = Counter(token.unit or unit_named(token.word) for token in tokens)
    at = 0
    while at < len(tokens):
        token, end = tokens[at], at + 1
        recurring = bool(kept) and kept[-1].word in ("every", "each")
        if recurring and (unit := unit_named(token.word)) and not token.tag:
            token = Token(token.word, "number", Fraction(1), unit)
        again, stop = _restatement(tokens, end, recurring) if token.is_number else (None, end)
        if again and _is_same_amount(token, again, tokens[end].word == "(", units[token.unit] == 1):
            kept.append(again if again.is_time and units[again.unit] >= units[token.unit] else token)
            at = stop
        else:
            kept.append(tokens[at])
            at = end
    return kept


def _restatement(tokens: Tokens, start: int, recurring: bool) -> tuple[Token | None, int]:
    """The amount in an aside that opens at `start` and holds nothing else, and where the aside ends."""
    ahead = tokens[start : start + 7]
    at = next((n for n, token in enumerate(ahead) if token.is_number), 0)
    joint = " ".join(token.word for token in ahead[:at])
    found = _RESTATING.fullmatch(f"{joint} ")
    if not at or not found or (found["every"] and not recurring):
        return None, start
    closing = ahead[at + 1].word if at + 1 < len(ahead) else "."
    if joint.startswith("("):
        return (ahead[at], start + at + 2) if closing == ")" else (None, start)
    if closing in ".?!;,":
        # The comma stays where it may also end the clause.
        goes_on = closing == "," and at + 2 < len(ahead) and ahead[at + 2].word in ("to", "for", "on")
        return ahead[at], start + at + 1 + goes_on
    return None, start


def _is_same_amount(first: Token, again: Token, bracketed: bool, alone: bool) -> bool:
    if first.tag != again.tag:
        return False
    if first.unit == again.unit or first.tag == "share":
        return first.value == again.value and (bracketed or first.unit != again.unit)
    if (lengths := _CALENDAR.get((first.unit, again.unit))) and alone:  # the text says how long its month is
        return lengths[0] * first.value <= again.value <= lengths[1] * first.value
    return convert(first.value, first.unit, again.unit) == again.value


def _scan(text: str) -> Iterator[Token]:
    done = 0
    for start, end, (value, unit) in find_quantities(text):
        if start < done:
            continue
        yield from _words(text[done:start])
        attached = _ATTACHED.match(text, end)
        suffix = attached[0] if attached else ""
        word, done = text[start:end].strip() + suffix, end + len(suffix)
        if value < 0 or (suffix and unit):
            raise Unread(f'The reader cannot tell what amount "{word}" is.')
        if suffix in ("st", "nd", "rd", "th"):
            yield Token(word, "share" if value < 1 else "ordinal", value)
        elif suffix:
            yield Token(word, "times", value) if suffix == "x" else Token(word, "" if word == "3d" else "risk")
        elif unit == "%":
            yield Token(word, "share", value / 100, unit)
        else:
            yield Token(
                word, "share" if not unit and value < 1 and "." not in word and value else "number", value, unit
            )
    yield from _words(text[done:])


def _words(text: str) -> Iterator[Token]:
    for word in _PIECE.findall(text):
        if word in _MULTIPLES:
            yield Token(word, "times", Fraction(_MULTIPLES[word]))
        elif word in ("half", "quarter"):
            yield Token(word, "share", Fraction(1, _PARTS[word]))
        elif word in _ORDINALS:
            yield Token(word, "ordinal", Fraction(_ORDINALS[word]))
        elif not word.isalpha() and word not in ("'s", "mp3") and not unit_named(word) and word not in ".?!;:,()[]&+_=":
            yield Token(word, "risk")  # a symbol or a numeral that no quantity holds
        else:
            yield Token(word)


def _join_last(tokens: Tokens) -> bool:
    """Join the last two or three tokens where they are one quantity."""
    if len(tokens) > 2 and tokens[-2].word == "and" and (both := _compound(tokens[-3], tokens[-1])):
        tokens[-3:] = [both]
        return True
    if len(tokens) > 1 and (both := _compound(*tokens[-2:]) or _joined(*tokens[-2:])):
        tokens[-2:] = [both]
        return True
    return False


def _compound(large: Token, small: Token) -> Token | None:
    """Such as 'one dollar and ten cents' or '1 hour 30 minutes'."""
    if large.tag == small.tag == "number" and large.unit and small.unit and large.unit != small.unit:
        part = convert(small.value, small.unit, large.unit)
        if part is not None and part < 1 and large.value.denominator == 1:
            return Token(f"{large.word} {small.word}", "number", large.value + part, large.unit)
    return None


def _joined(first: Token, second: Token) -> Token | None:
    word, bare = f"{first.word} {second.word}", first.tag == "number" and not first.unit
    article = first.word in ("a", "an")
    count = Fraction(1) if article else first.value
    if bare and count >= 20 and count % 10 == 0 and first.word.isalpha():
        last = 2 if second.word == "2nd" else _LAST_DIGITS.get(second.word, 10)
        if last < 10:
            return Token(word, "ordinal", count + last)
    if (bare or article) and second.tag != "unit" and second.word.removesuffix("s") in _PARTS:
        return Token(word, "share", count / _PARTS[second.word.removesuffix("s")])
    if first.word in ("a", "an", "one") and second.tag == "ordinal" and " " in second.word:  # "one twenty-fifth"
        return Token(word, "share", 1 / second.value)
    if bare and second.word in ("times", "fold", "x", "×"):
        return Token(word, "times", count)
    if (bare or article) and second.word.removesuffix("s") in _COINS:
        return Token(word, "number", count * _COINS[second.word.removesuffix("s")], "cent")
    if first.word in _SPELLED_OUT and (unit := SPELLINGS.get(second.word)):
        return Token(word, "unit", unit=f"{'cubic' if first.word == 'cubic' else 'square'} {unit.name}")
    if article and second.word in ("yard", "foot"):
        return None
    if (bare or article) and (name := second.unit if second.tag == "unit" else unit_named(second.word)):
        return Token(word, "number", count, name)
    return None
