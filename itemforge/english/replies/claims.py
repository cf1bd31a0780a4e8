"""How firmly a reply puts forward each answer that it mentions."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from itemforge.bank.quantities import Quantity
from itemforge.english.replies import cues
from itemforge.english.replies.asked import Asked, Reading, words_of
from itemforge.english.replies.mentions import Masked, Mention, masked

_LONGEST_SENTENCE = 1_500
_MOST_STRANGE_WORDS = 4
_ALONE = cues.FILLERS | {"option"}
_SENTENCE_END = re.compile(
    r"""[\n.!?…](?:(?<=\n)\n*|(?<!\b[A-Z]\.)(?<!\b(?:Dr|Mr|Mt|St|vs)\.)(?<!\b[a-z]\.[a-z]\.)(?<!approx\.)["')]?\s+
    |(?<=[a-z:,]\ [A-H]\.)\ +(?=[A-Z][a-z']*\ ))""",
    re.VERBOSE,
)
_SAME_AGAIN = re.compile(r"[\s.:)(,\"'=–—-]{1,5}(?:(?:or|i\.e\.,?|the|an?|about) )?\(?", re.IGNORECASE)
_HEADS_LINE = re.compile(r"[\s>•*(\[-]*(?:(?:option|choice) )?§(?:[.)\]]|:\s*$|\s*$| [-–—(]| §|, )")
_COMPARED = re.compile(r" (?:rather than|instead of|than(?= (?:option |the )?§))")
_TAGS = re.compile(r"(?:\((?:option )?|\b(?:exemplifies|matches|to|making) option )$")
_FIGURE = re.compile(r"[§#\d]")
_RESULT = re.compile(r"(?:[=≈]|\bequals) ?(?:about )?$")
_SCALED_UNKNOWN = re.compile(r"#[a-z] ?= ?$")
_EXPLAINS = re.compile(r"[\s\"']*(?:$|[.!…(—–;]|- |,? ?(?:because|since|as|not|i think|obviously|of course)\b)")


class Strength(IntEnum):
    ASIDE = 0  # supposed, put in another's mouth, given by the question, or about something else
    DENIED = 1
    STEP = 2  # the result of a sum
    LOOSE = 3  # in a clause with words that the rules cannot account for
    TORN = 4  # one of two, a bound, or asked
    LIKELY = 5  # loose, but in bold, or where a conclusion stands
    STATED = 6  # alone, or in a clause that has only the question's words
    CONCLUDED = 7  # stated after "so"
    ANNOUNCED = 8  # "the answer is"
    FINAL = 9  # "final answer", a box or ####


class Claim(NamedTuple):
    value: Reading
    strength: Strength
    sentence: int  # its place among the sentences read
    offset: int  # in the masked sentence
    heading: bool  # a letter that opens its line
    by_letter: bool

    @property
    def known(self) -> bool:
        """Whether it is one of the known answers."""
        return isinstance(self.value, int)


class Sentence(NamedTuple):
    said: Masked
    bold: list[Reading]  # the answers in it that are set in bold
    supposed: bool  # the sentence before opened a what-if, or told what others think
    follows_question: bool


def read_sentences(text: str, asked: Asked, bold: list[str]) -> Iterator[Sentence]:
    start, supposed, questioned = 0, False, False
    for end in [*(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]:
        whole, start = text[start:end], end
        if sentence := whole.strip()[-_LONGEST_SENTENCE:]:
            said = _merged(masked(sentence, asked))
            parts = [part for part in bold if part.strip(" .") in sentence] if said.mentions else []
            stressed = [mention.value for part in parts for mention in masked(part, asked).mentions]
            yield Sentence(said, stressed, supposed, questioned)
            goes_on = end < len(text) and not whole.endswith("\n\n") and not cues.RESUMES.search(said.text)
            supposed = goes_on and (supposed or _set_aside(said.text, said, asked) is not None)
            questioned = sentence.endswith("?")


def may_set_aside(lower: str) -> bool:
    """Whether a sentence may open a what-if, or another's opinion, that runs on into the next."""
    return not cues.RESUMES.search(lower) and bool(cues.SUPPOSES.search(lower) or cues.ATTRIBUTES.search(lower))


def claims_in(sentence: Sentence, place: int, asked: Asked) -> Iterator[Claim]:
    said = sentence.said
    offset = -1
    for n, mention in enumerate(said.mentions):
        offset = said.text.index("§", offset + 1)
        by_letter = mention.kind.startswith("letter")
        heading = by_letter and n == 0 and _HEADS_LINE.match(said.text) is not None
        heading = heading or (mention.kind == "letter and text" and said.text.startswith("§:"))
        heading = heading and sum(each.kind == "letter and text" for each in said.mentions) < 2
        strength = _negative_strength(said, n, offset, asked)
        if strength is None:
            strength = Strength.STATED if heading else _positive_strength(sentence, mention, offset, place, asked)
        if sentence.supposed and Strength.STATED <= strength < Strength.FINAL and not _returns(said.text):
            strength = Strength.LIKELY if cues.GOES_ON_SUPPOSING.search(said.text, 0, offset) else Strength.STATED
        yield Claim(mention.value, strength, place, offset, heading, by_letter)


def _returns(text: str) -> bool:
    """Whether a sentence comes back from a what-if to the question."""
    return text.startswith(("answer:", "so the answer", "therefore, the answer")) or bool(cues.RESUMES.search(text))


def _merged(said: Masked) -> Masked:
    """One mention where an answer is said twice running: "(B) Rugby", "$0.15 (15 cents)"."""
    if len(said.mentions) < 2:
        return said
    first, *gaps = said.text.split("§")
    parts, kept = [first, gaps[0]], [said.mentions[0]]
    for mention, gap in zip(said.mentions[1:], gaps[1:], strict=True):
        if mention.value == kept[-1].value and _SAME_AGAIN.fullmatch(parts[-1]):
            labelled = len(kept) == 1 and kept[0].kind == "letter" and parts[-1][0] in ".)" and gap[:1] == " "
            parts[-1] = "." + gap if labelled else gap.removeprefix(")") if "(" in parts[-1] else gap
            if (mention.kind == "letter") != (kept[-1].kind == "letter"):
                kept[-1] = Mention("letter and text", mention.value)
        else:
            parts.append(gap)
            kept.append(mention)
    return Masked("§".join(parts), kept, said.numbers)


@lru_cache(maxsize=16)
def _clause(text: str, offset: int) -> tuple[str, str]:
    """The words of a clause before the mention at `offset`, and after it."""
    before = cues.CLAUSE_BREAK.split(text[max(0, offset - 200) : offset].rstrip("(\"' "))[-1]
    after = cues.CLAUSE_BREAK.split(text[offset + 1 : offset + 200], 1)[0]
    return before + " ", _COMPARED.split(after, 1)[0]


def _set_aside(lead: str, said: Masked, asked: Asked) -> re.Match[str] | None:
    """The word in `lead` that opens a what-if or another's opinion. An "if" that restates the question opens none."""
    concession = cues.CONCEDES.match(lead)
    for match in cues.ATTRIBUTES.finditer(lead, concession.end() if concession else 0):
        if match[0] not in asked.ask and not cues.RESUMES.search(lead, match.end()):
            return match
    for match in cues.SUPPOSES.finditer(lead):
        condition = re.split(r",|\bthen\b", said.text[match.end() :], maxsplit=1)[0]
        restates = match[0] == "if" and _restates(condition, match.end(), said, asked)
        if not (restates or cues.RESUMES.search(lead, match.end())):
            return match
    return None


def _restates(condition: str, start: int, said: Masked, asked: Asked) -> bool:
    skipped, within = said.text.count("§", 0, start), condition.count("§")
    words = words_of(condition)
    if not asked.question:
        return "not" not in words and "were" not in words
    return (
        len(words) > 1
        and "not" not in words
        and words <= asked.question_words | cues.NEUTRAL | {"and"}
        and all(_is_given(mention.quantity, asked) for mention in said.mentions[skipped : skipped + within])
        and ("#" not in condition or all(_is_given(number, asked) for number in said.numbers))
    )


def _is_given(quantity: Quantity | None, asked: Asked) -> bool:
    return quantity is not None and any(quantity.equals(given) for given in asked.givens)


def _negative_strength(said: Masked, n: int, offset: int, asked: Asked) -> Strength | None:
    """The strength of a mention that is denied, set aside or one of two. None for any other."""
    text = said.text
    before, after = _clause(text, offset)
    if _set_aside(text[:offset], said, asked) or cues.SUPPOSES.search(before):
        return Strength.ASIDE
    if _is_denied(before, asked) or cues.FAULTS.match(text, offset + 1):
        return Strength.DENIED
    if (opinion := cues.ATTRIBUTES.search(after)) and opinion[0] not in asked.ask:
        return Strength.ASIDE
    asks = text.endswith("?") and len(text) - offset < 60
    if asks or cues.BOUNDS.search(before[-12:]) or _is_one_of_two(said, n):
        return Strength.TORN
    condition = cues.SUPPOSES.search(text, offset, offset + len(after) + 6)
    if condition and condition[0] in ("if", "unless") and _set_aside(text[: condition.end()], said, asked):
        return Strength.ASIDE if "would" in before + after else Strength.LOOSE
    return None


def _is_denied(before: str, asked: Asked) -> bool:
    """A "not" that belongs to the question denies nothing: "the one that is not a mammal is"."""
    denial = cues.DENIES.search(before)
    if denial is None or cues.ANNOUNCED.search(before, denial.end()):
        return False
    return not (denial[0] in asked.ask and " is " in before[denial.end() :])


def _is_one_of_two(said: Masked, n: int) -> bool:
    """Whether a mention is joined to another, as in "10 or 19", or is a letter with another option's text."""
    gaps = said.text.split("§")
    for left in range(max(0, n - 1), min(n + 1, len(said.mentions) - 1)):
        first, second = said.mentions[left : left + 2]
        if first.value == second.value:
            continue
        if first.kind.startswith("letter") and second.kind != "letter" and _SAME_AGAIN.fullmatch(gaps[left + 1]):
            if isinstance(second.value, int) and len(gaps) == 3 and not gaps[2].strip(".) "):
                return True
        elif cues.ALTERNATIVE.fullmatch(gaps[left + 1]):
            return True
    return False


def _positive_strength(sentence: Sentence, mention: Mention, offset: int, place: int, asked: Asked) -> Strength:
    """The strength of a mention that nothing denies or sets aside."""
    text = sentence.said.text
    lead = text[:offset]
    if (
        "final" in lead[-30:]
        and any(cue.end() == offset for cue in cues.FINAL.finditer(lead))
        and not text[offset + 2 :]
    ):
        return Strength.FINAL  # the usual ending, which spares reading the question
    strength = _by_clause(sentence, mention, offset, place, asked)
    if announced := _announced(text, mention, offset, strength, asked):
        return announced
    if strength == Strength.STATED:
        return Strength.CONCLUDED if cues.CONCLUDES.search(lead.rpartition("§")[2]) else strength
    if strength == Strength.STEP:
        return Strength.LIKELY if mention.value in sentence.bold and "§" not in text[offset + 1 :] else strength
    if strength != Strength.LOOSE:
        return strength
    stands_out = _amount_stands_out if mention.kind == "amount" else _words_stand_out
    return Strength.LIKELY if stands_out(sentence, mention, offset, place, asked) else strength


def _amount_stands_out(sentence: Sentence, mention: Mention, offset: int, place: int, asked: Asked) -> bool:
    """Whether a loosely stated amount is in bold, or closes a conclusion or the reply's first sentence."""
    text, bold = sentence.said.text, mention.value in sentence.bold
    _, follows_another, lead = text[:offset].rpartition("§")
    prominent = bold or "answer" in lead or (place == 0 and not follows_another) or cues.CONCLUDES.search(lead)
    closes = bold or words_of(text[offset:]) <= asked.harmless_words or not asked.question
    return bool(prominent) and closes and _has_few_strange_words(text, offset, asked)


def _words_stand_out(sentence: Sentence, mention: Mention, offset: int, place: int, asked: Asked) -> bool:
    """Whether a loosely stated letter tags an answer, or an answer ends a clause that is bold or opens the reply."""
    text = sentence.said.text
    if mention.kind != "phrase" and _TAGS.search(text, 0, offset) and not cues.DISFAVOURS.search(text):
        return True
    before, after = _clause(text, offset)
    if after.strip(" .!\"')") or text.startswith(" and ", offset + 1):
        return False
    opens = not (asked.lettered or asked.poles) and place == 0 and len(before) > offset - 2
    unmodified = words_of(" ".join(before.split()[-1:])) <= asked.harmless_words
    return unmodified and (opens or mention.value in sentence.bold) and _has_few_strange_words(text, offset, asked)


def _has_few_strange_words(text: str, offset: int, asked: Asked) -> bool:
    return len(words_of("".join(_clause(text, offset))) - asked.harmless_words) <= _MOST_STRANGE_WORDS


def _announced(text: str, mention: Mention, offset: int, strength: Strength, asked: Asked) -> Strength | None:
    lead = text[:offset]
    if ("answer" in lead or "final" in lead) and not cues.ANOTHERS_ANSWER.search(lead):
        for pattern, announced in ((cues.FINAL, Strength.FINAL), (cues.ANNOUNCED, Strength.ANNOUNCED)):
            for cue in [*pattern.finditer(lead)][-1:]:
                whole = mention.kind != "phrase" or words_of(_clause(text, offset)[1]) <= asked.harmless_words
                if (cue.end() == offset and whole) or (strength >= Strength.STATED and "§" not in lead[cue.end() :]):
                    return announced
    if strength >= Strength.STATED and cues.ANNOUNCED_AFTER.match(text, offset + 1):
        return Strength.ANNOUNCED
    return Strength.ANNOUNCED if mention.kind.startswith("letter") and cues.CHOSEN.search(lead) else None


def _by_clause(sentence: Sentence, mention: Mention, offset: int, place: int, asked: Asked) -> Strength:
    """Stated where every word of the clause is accounted for."""
    said, text = sentence.said, sentence.said.text
    before, after = _clause(text, offset)
    words = words_of(before + after)
    if text.endswith(":") or (sentence.follows_question and place > 1 and (asked.poles or len(text) < 3)):
        return Strength.LOOSE
    crowded = _FIGURE.search(before + after)
    if words <= _ALONE and "s" not in words and not crowded and not _RESULT.search(before):
        return _alone(said, mention, offset, asked)
    if mention.kind == "amount":
        return _amount_by_clause(said, mention, offset, (before, after), asked)
    rivals = (own for n, own in enumerate(asked.own_words) if n != mention.value)
    if mention.kind == "phrase" and (
        text.startswith(" and ", offset + 1) or any(own & words_of(text) for own in rivals)
    ):
        return Strength.LOOSE
    linked = words & (cues.LINKS | cues.CHOOSING | (asked.ask_words - cues.NEUTRAL))
    return Strength.STATED if linked and words <= asked.harmless_words and not crowded else Strength.LOOSE


def _alone(said: Masked, mention: Mention, offset: int, asked: Asked) -> Strength:
    """The strength of a mention that is a clause by itself."""
    lead, rest = said.text[:offset], said.text[offset + 1 :]
    if words_of(lead) <= _ALONE and "§" not in lead and "#" not in lead:
        if rest.startswith(":"):  # it may head a line of a table
            return Strength.LOOSE if _FIGURE.search(rest) else Strength.STATED
        flows = mention.kind == "amount" or _EXPLAINS.match(rest) is not None
        if asked.poles and rest.startswith(","):  # "Yes, some may" and "No, I agree" say something else
            flows = "§" in rest or (mention.value == asked.poles[False]) == bool(re.search(r" not\b|cannot", rest))
        return Strength.STATED if flows else Strength.LOOSE
    label = lead.rstrip()[:-1] if lead.rstrip().endswith((":", "|")) else ""
    if label and mention.kind == "amount":  # "Mug: $7", or a row of a table
        return _amount_by_clause(said, mention, offset, (label.rpartition(",")[2], ""), asked)
    turned = cues.CONCLUDES.search(lead[-25:]) or cues.TAKES_BACK.search(lead) or cues.RESUMES.search(lead[-20:])
    closes = not rest.strip(" .!)\"'")
    plain = closes and (turned or (label and words_of(label) <= asked.harmless_words))
    return Strength.STATED if plain else Strength.LOOSE


def _amount_by_clause(said: Masked, mention: Mention, offset: int, clause: tuple[str, str], asked: Asked) -> Strength:
    before, after = clause
    words = words_of(before + after)
    elsewhere = _is_about_another(words, asked) or _is_about_another(words_of(before), asked)
    if isinstance(mention.value, Quantity) and (elsewhere or _is_given(mention.quantity, asked)):
        return Strength.ASIDE
    if _RESULT.search(before):
        return _as_result_of_sum(before, after, asked)
    place = said.text.count("#", 0, offset)
    beside = said.numbers[max(0, place - before.count("#")) : place + after.count("#")]
    if asked.question and any(number.value not in asked.ask_numbers for number in beside):
        restated = _is_given(mention.quantity, asked) and not cues.CONCLUDES.search(said.text, 0, offset)
        return Strength.ASIDE if restated else Strength.LOOSE  # it speaks of the premises, or of another case
    total = "total" in words and words <= cues.NEUTRAL and "total" not in asked.ask_words
    if elsewhere or total or "§" in before + after or not words <= asked.harmless_words:
        return Strength.ASIDE if "each" in words and _is_given(mention.quantity, asked) else Strength.LOOSE
    return Strength.STATED


def _as_result_of_sum(before: str, after: str, asked: Asked) -> Strength:
    """The strength of an amount after "=". It is stated where the left side names only what is asked for."""
    left = before.partition("=")[0]
    subject = words_of(left) - cues.NEUTRAL
    if subject and subject <= asked.ask_words and not words_of(after) and "#" not in left:
        return Strength.STATED
    return Strength.ASIDE if _SCALED_UNKNOWN.search(before) else Strength.STEP


def _is_about_another(words: set[str], asked: Asked) -> bool:
    """Whether a clause names something of the question's, and nothing that it asks about."""
    content = words - cues.NEUTRAL
    return bool(content & asked.question_words) and not content & asked.ask_words
