"""The possible answers that one sentence mentions: letters, known phrases, yes or no, and amounts."""

import re
from functools import cache
from typing import Literal, NamedTuple

from itemforge.bank.item import letter
from itemforge.bank.quantities import Quantity
from itemforge.bank.units import UNITS
from itemforge.english.markup import plain
from itemforge.english.numbers import Amount, find_amounts, may_hold_amount, respelled
from itemforge.english.replies.asked import Asked, Blank, Reading
from itemforge.english.sameness import folded, key_word, key_words, marks, polarity, stem, value_in

_FIRST_SLOT = 0xE000  # while a sentence is rewritten, each mention is one private character
_SLOT = re.compile("[\ue000-\uf8ff]")
_MOST = 200  # mentions in a sentence
_TOKEN = re.compile(r"[^\W_]+")
_LEAD = re.compile(r"(?:[-−–]|[<>≤≥≠±√] ?|\d[.,/:^])[^\w\s]?$")
_TAIL = re.compile(r"[-−+#♯♭‰]+\w?|[.,/:^]\d+")
_SMALL_LETTER = re.compile(
    r"""(?<![\w)])\(([a-z])\)|^([a-z])(?:[.)](?=\ |$)|$)
    |\b(?:answer|option|choice)(?:\ is)?:?\ ([a-z])(?=[.,)]|$|(?<![ai])\ )""",
    re.IGNORECASE | re.VERBOSE,
)
_IS_A_WORD = re.compile(r"[AI] (?!(?:is|because|since|and|or|seems|has|was)\b)[\w\"'$£€\ue000-\uf8ff]|I (?:was|and)")
_AFTER_LABEL = re.compile(r"(?:option|choice|letter|answer)(?: is)? $", re.IGNORECASE)
_TITLED = re.compile(r"(?:[a-z] (?!Option|Choice|Answer|Letter|Statement)[A-Z][a-z]+|\ban) $")  # "with Vitamin C"
_INITIALS = re.compile(r"(?:[A-Z]\. ?){2,12}[A-Z][a-z]")
_POLAR = re.compile(r"\b(?:(?:yes|no)(?=\s*(?:[,.!;:—–(-]|$|because))|true|false|(?:in|not )?valid)\b")
_OPERAND_BEFORE = re.compile(
    r"(?:[+×*/÷^·]|\d:(?! )|[\w)] ?[−-]|[\d)] x|\b(?:plus|minus|times|divided by|half of)) ?\(?$"
)
# Also a time of day, and an amount counted from another: "1 day before".
_OPERAND_AFTER = re.compile(
    r"""\)?\ ?(?:[+×*/÷^·=−]|-\ ?[\d$€£(]|-\ [a-z]\b|x\ [\d$€£(]|(?:plus|minus|divided|times(?!\W*$))\b)|[a-z(]
    |:\d|\ ?[ap]\.?m\b|\ (?:before|earlier|sooner|less|fewer|short)\b""",
    re.VERBOSE,
)

Kind = Literal["letter", "letter and text", "phrase", "amount", "operand", "other number"]


class Mention(NamedTuple):
    kind: Kind
    value: Reading
    quantity: Quantity | None = None


class Masked(NamedTuple):
    """A sentence in lower case, with § for each of `mentions` and # for each of the other `numbers`."""

    text: str
    mentions: list[Mention]
    numbers: list[Quantity]


@cache
def labels(count: int) -> dict[str, int]:
    return {letter(place): place for place in range(count)}


def masked(sentence: str, asked: Asked) -> Masked:
    slots: list[Mention] = []

    def slot(mention: Mention) -> str:
        slots.append(mention)
        return chr(_FIRST_SLOT + len(slots) - 1) if len(slots) < _MOST else " "

    def mask(text: str, found: list[tuple[int, int, Mention]]) -> str:
        for start, end, mention in reversed(found):
            text = text[:start] + slot(mention) + text[end:]
        return text

    text = sentence.replace("§", " ") if sentence.isascii() else _SLOT.sub(" ", sentence.replace("§", " "))
    text = mask(text, _phrases(text, asked)) if asked.phrases else text
    text = folded(mask(text, _letters(text, asked)) if asked.lettered else text)
    if asked.poles:
        text = mask(text, _poles(text, asked))
    if asked.numeric and may_hold_amount(text):
        text = respelled(text)
        text = mask(
            text, [(each.start, each.end, _amount(text, each, asked)) for each in find_amounts(text, asked.unit)]
        )
    if not slots:
        return Masked(text, [], [])
    mentions, numbers = [], []
    text = text.replace("####", "final:").replace("#", " ")
    for char in _SLOT.findall(text):
        mention = slots[ord(char) - _FIRST_SLOT]
        if mention.quantity is not None and mention.kind != "amount":
            numbers.append(mention.quantity)
        else:
            mentions.append(mention)
        text = text.replace(char, "§" if mention.kind in ("letter", "phrase", "amount") else "#")
    return Masked(text, mentions, numbers)


def _phrases(text: str, asked: Asked) -> list[tuple[int, int, Mention]]:
    lower = folded(text)
    present = [(words, place) for words, place in asked.phrases if words[0] in lower and words[-1] in lower]
    if not present:
        return []
    tokens = [(word, token) for token in _TOKEN.finditer(text) if (word := key_word(token[0]))]
    said = tuple(word for word, _ in tokens)
    found, start, openers = [], 0, {words[0] for words, _ in present}
    while start < len(said):
        if said[start] not in openers:
            start += 1
            continue
        words, place = next((each for each in present if said[start : start + len(each[0])] == each[0]), ((), 0))
        if words:
            span = tokens[start][1].start(), tokens[start + len(words) - 1][1].end()
            is_same = _has_its_marks(text, *span, words, asked.answers[place])
            found.append((*span, Mention("phrase", place if is_same else Blank.UNCLEAR)))
        start += len(words) or 1
    return found


def _has_its_marks(text: str, start: int, end: int, words: tuple[str, ...], wordings: list[str]) -> bool:
    """Whether the `words` at that place have the marks of a wording that they spell, or are part of."""
    lead, tail = _LEAD.search(text, max(0, start - 4), start), _TAIL.match(text, end)
    if lead and lead.start() and text[lead.start() - 1].isalnum() and lead[0][:1] in "-–":
        lead = None  # a hyphen
    said = marks(text[lead.start() if lead else start : tail.end() if tail else end])
    if whole := [marks(plain(each)) for each in wordings if key_words(plain(each)) == words]:
        return said in whole
    return not said or any(set(said) <= set(marks(plain(each))) for each in wordings)


@cache
def capital_letters(count: int) -> re.Pattern[str]:
    one = f"[A-{letter(count - 1)}]" if count <= 26 else "[A-Z]{1,2}"
    return re.compile(rf"{one}(?![\w°+&(]|'\w|[-–]\w|\.[A-Za-z]\.)(?<![\w°$^&–].)(?<![A-Z]\..)(?<!\w[-'].)")


def _letters(text: str, asked: Asked) -> list[tuple[int, int, Mention]]:
    known = labels(len(asked.answers))
    spans = {match.span(match.lastindex or 0) for match in _SMALL_LETTER.finditer(text)}
    for match in capital_letters(len(known)).finditer(text):
        start = match.start()
        before = text[max(0, start - 20) : start]
        is_word = _IS_A_WORD.match(text, start) and not _AFTER_LABEL.search(before) and not before[-2:-1].islower()
        initial = any(
            name.start() <= start < name.end() for name in _INITIALS.finditer(text, max(0, start - 9), start + 14)
        )
        named = " ".join([*before.split()[-1:], match[0], ""])  # "fund A", in the question too
        if not (is_word or initial or _TITLED.search(before) or (len(named) > 6 and named in asked.question)):
            spans.add(match.span())
    found = []
    for start, end in sorted(spans):
        if (place := known.get(text[start:end].upper())) is not None:
            bracketed = text[start - 1 : start] in ("(", "[") and text[end : end + 1] in (")", "]") and start > 0
            found.append((start - bracketed, end + bracketed, Mention("letter", place)))
    return found


def _poles(lower: str, asked: Asked) -> list[tuple[int, int, Mention]]:
    """Yes, true and valid are one answer, unless the question uses the word for something else or is put negatively."""
    found = []
    wordings = {texts[0].lower().strip(" .") for texts in asked.answers if texts}
    for match in _POLAR.finditer(lower):
        word, sign = match[0], bool(polarity(match[0]))
        kin = {"valid", "invalid"} if "valid" in word else {"true", "false"} if word[0] in "tf" else {"yes", "no"}
        negative = not asked.ask_words.isdisjoint({"not", "invalid", "false"}) and not kin <= asked.ask_words
        alone = len(lower) <= len(word) + 1 or word in ("yes", "no")
        if kin & wordings or ((alone or kin & asked.ask_words) and not negative):
            place = asked.poles[sign]
            found.append((*match.span(), Mention("phrase", place if place >= 0 else "yes" if sign else "no")))
    return found


def _amount(lower: str, amount: Amount, asked: Asked) -> Mention:
    start, end, quantity, noun = amount
    if _OPERAND_AFTER.match(lower, end) or _OPERAND_BEFORE.search(lower, max(0, start - 12), start):
        return Mention("operand", Blank.UNCLEAR, quantity)
    if asked.answers and not _fits(quantity, stem(noun), asked):
        return Mention("other number", Blank.UNCLEAR, quantity)
    value = asked.verify(quantity)
    unknown_noun = noun and stem(noun) != stem(asked.unit) and stem(noun) not in asked.question_words
    if unknown_noun and asked.question and not isinstance(value, int):
        value = Blank.UNCLEAR  # it may be a unit or a scale in another language
    return Mention("amount", value, quantity)


def _fits(quantity: Quantity, noun: str, asked: Asked) -> bool:
    """Whether an amount measures or counts what is asked for."""
    if noun:
        counted = noun in {stem(asked.unit), *asked.counted} or noun not in asked.question_words or not asked.counted
        return counted and asked.unit not in UNITS
    if not asked.unit and quantity.unit:
        if asked.counted:
            return not asked.counted.isdisjoint(map(stem, UNITS[quantity.unit].spellings))
        return quantity.unit == "%" or not asked.question or not asked.ask_words.isdisjoint(_names(quantity.unit))
    return value_in(quantity, asked.unit) is not None or (quantity.unit == stem(asked.unit))


def _names(unit: str) -> set[str]:
    """The words by which a question asks for an amount in `unit`."""
    return {*map(stem, UNITS[unit].spellings), "much", "long", "far", "old", "cost", "price", "what", "when"}
