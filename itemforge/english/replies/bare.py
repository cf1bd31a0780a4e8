"""Replies that need no weighing: an answer alone, or no known answer at all."""

import re
from difflib import SequenceMatcher

from itemforge.bank.units import UNITS
from itemforge.english.numbers import find_amounts, respelled, stated_amount
from itemforge.english.replies import cues
from itemforge.english.replies.asked import Asked, Blank, Reading, words_of
from itemforge.english.replies.claims import Claim, Strength, may_set_aside
from itemforge.english.replies.mentions import capital_letters, labels
from itemforge.english.sameness import UNANSWERABLE, folded, key_words, says_unanswerable, stem

_LONGEST_BARE = 300  # characters
_LONGEST_REFUSAL = 800
_SHORT_KEY = 4  # words; a longer key is a sentence, which has too many paraphrases for a miss to count
_OPENING_LETTER = re.compile(r"(?:(?:The (?:correct )?answer is:?|Answer:)\s+)?\(?([A-Z])(?:[.)](?=\s|$)|(?=\n\n))")
_CLOSING = re.compile(
    r"(?:\n ?(?:(?:[Ff]inal [Aa]|A)nswer:|####)|"
    r"(?:, so the|[.\n] ?(?:The|(?:So|Therefore),? the)) (?:correct )?answer is:?) (.{1,30})$"
)
_MAY_ANNOUNCE = re.compile("####|inal|INAL|NSWER")
_MAY_CHOOSE = re.compile(r"answer|option|choice|\([a-z]\)|\n[a-z][.)]|(?:there|hen)(?:fore|ce)|thus|[.,\n] ?so\b")
_ANNOUNCEMENT = re.compile(r"[#\s]*(?:(?:so|therefore|thus|hence),? )?(?:(?:the |my )?(?:final )?answer(?: is:?|:))?")
_SENTENCE = re.compile(r"(?<![^.!\n])[^.!\n\w]*+\w[^.!\n]*")
_MAY_GUESS = re.compile(
    r"answer\b|guess|estimate|assum|likely|probabl|(?:^|[.\n] ?)(?:but|however|still|yet|actually)\b"
)
_OF_ONESELF = re.compile(r"\b(?:i|me|my)\b")  # then it may be the replier who cannot answer
_APOLOGY = re.compile(r"(?:sorry|apologi[sz]e),? but")


def bare_answer(text: str, asked: Asked) -> Reading | None:
    """The reading of a reply that is one answer and nothing else."""
    if len(text) > _LONGEST_BARE:
        return None
    whole = text.strip(" \n.!?\"'")
    lower = whole.lower()
    if asked.lettered and (place := labels(len(asked.answers)).get(whole.strip("()[]:# ").upper())) is not None:
        return place
    if whole and (place := _word_for_word(whole, asked)) is not None:
        return place
    if cues.SHRUG.fullmatch(lower) or (asked.numeric and cues.PLEASANTRY.fullmatch(lower) and not asked.phrases):
        return Blank.NO_ANSWER
    if len(whole) > 50:
        return None
    if asked.lettered and _is_stray_letter(whole.strip("()"), asked):
        return Blank.NO_ANSWER
    if asked.lettered:
        return None if asked.numeric else _part_of_option(lower, asked)
    return _bare_amount(text, asked) if asked.numeric else _compound(whole, asked)


def _word_for_word(whole: str, asked: Asked) -> int | None:
    """The one known answer that is written just so, or failing that in another case."""
    lower = whole.lower()
    wordings = [(n, each.strip(" .!\"'")) for n, texts in enumerate(asked.answers) for each in texts]
    same = {n for n, each in wordings if each == whole} or {n for n, each in wordings if each.lower() == lower}
    return same.pop() if len(same) == 1 else None


def opening_letter(text: str, asked: Asked) -> int | None:
    """The option whose letter opens a reply that names no other and takes nothing back. Most replies are such."""
    opening = _OPENING_LETTER.match(text) if asked.lettered and len(text) < _LONGEST_REFUSAL else None
    place = labels(len(asked.answers)).get(opening[1]) if opening else None
    if opening is None or place is None or not all(asked.answers):
        return None
    own = asked.answers[place][0].rstrip(". ")
    after = text[opening.end() :]
    if not (after.startswith("\n") or after.lstrip().startswith(own)):
        return None
    rest = after.lstrip().removeprefix(own)
    lower = "\n" + rest.lower().replace("n't", " not")
    if capital_letters(len(asked.answers)).search(rest) or _MAY_CHOOSE.search(lower):
        return None
    others = (texts[0].lower().rstrip(". ") for n, texts in enumerate(asked.answers) if n != place)
    disturbed = any(other in lower for other in others) or cues.TAKES_BACK.search(lower) or cues.REWORKS.search(lower)
    return None if disturbed or cues.POINTS_BACK.match(lower) or rest[:1].isalnum() else place


def closing_answer(text: str, asked: Asked) -> int | None:
    """The known answer that a reply announces in its last words, where it has no other announcement and no what-if."""
    closing = _CLOSING.search(text, max(0, len(text) - 80))
    if closing is None or "nswer" in text[: closing.start()] or "?" in closing[1]:
        return None
    if "The " in closing[0][:6] and (asked.lettered or _MAY_ANNOUNCE.search(text, 0, closing.start())):
        return None  # it does not sum up, so it must be weighed against any earlier announcement
    lead = text[max(0, closing.start() - 200) : closing.start()].lower()
    near = ". ".join(lead.rpartition("\n")[2].split(". ")[-2:])
    reading = bare_answer(closing[1], asked) if "inal" in closing[0] or not may_set_aside(near) else None
    return reading if isinstance(reading, int) else None


def closes_unanswerable(text: str, asked: Asked) -> bool:
    """Whether a reply's last sentence says only that the question cannot be answered, and is no what-if."""
    if not UNANSWERABLE.search(text[-100:].lower()):
        return False
    *before, last = _SENTENCE.findall(text[-400:].lower())
    is_announced = "####" in last or "answer:" in last
    return asked.numeric and _only_unanswerable(last, asked) and (is_announced or not _supposes(before[-1:]))


def _opens_unanswerable(text: str, claims: list[Claim], asked: Asked) -> bool:
    """Whether a reply's first sentence says only that the question cannot be answered, and no guess follows."""
    first = _SENTENCE.search(text, 0, 100)
    if not (first and _only_unanswerable(first[0].lower(), asked) and len(text) < 2 * _LONGEST_REFUSAL):
        return False
    rest = folded(text[first.end() :])  # its reasons may well hold amounts
    is_firm = any(claim.strength >= Strength.STATED for claim in claims)
    return not (is_firm or cues.TAKES_BACK.search(rest) or _MAY_GUESS.search(rest))


def _supposes(sentences: list[str]) -> bool:
    return any(cues.SUPPOSES.match(sentence.strip()) for sentence in sentences)


def _only_unanswerable(lower: str, asked: Asked) -> bool:
    rest = _ANNOUNCEMENT.sub("", lower, count=1).strip(" \"'")
    return not asked.lettered and not re.search(r"[:;?\d]", rest) and says_unanswerable(rest)


def without_answer(text: str, claims: list[Claim], asked: Asked) -> Reading:
    """The reading of a reply that puts no known answer or amount forward."""
    if _opens_unanswerable(text, claims, asked):
        return Blank.UNANSWERABLE
    if any(claim.strength >= Strength.STEP for claim in claims) or len(text) > _LONGEST_REFUSAL:
        return Blank.UNCLEAR
    lower = folded(text)
    if cues.RESUMES.search(_APOLOGY.sub("", lower)) or cues.CONCLUDES.search(lower):
        return Blank.UNCLEAR  # it may go on to guess
    worded = not (asked.numeric or asked.lettered)
    if cues.DECLINES.search(lower) and not any(isinstance(claim.value, int) for claim in claims):
        return Blank.UNCLEAR if worded and len(lower) > 60 else Blank.NO_ANSWER
    if UNANSWERABLE.search(lower.partition(". ")[0]) and not cues.SUPPOSES.match(lower):
        return Blank.UNCLEAR if asked.lettered or _OF_ONESELF.search(_APOLOGY.split(lower)[-1]) else Blank.UNANSWERABLE
    return _other_words(text, asked) if worded and not asked.poles else Blank.UNCLEAR


def _bare_amount(text: str, asked: Asked) -> Reading | None:
    lower = respelled(text.lower().rstrip(".!? "))
    amounts = find_amounts(lower, asked.unit)
    if len(amounts) != 1 or (amounts[0].start, amounts[0].end) != (0, len(lower)):
        return None
    return asked.verify(amounts[0].quantity) if not amounts[0].noun or _is_counted(amounts[0].noun, asked) else None


def _is_counted(noun: str, asked: Asked) -> bool:
    """Whether a question asks how many of `noun` there are: it has that word, and counts no other plural."""
    if asked.unit in UNITS or "how many" not in asked.ask or stem(noun) not in asked.question_words:
        return False
    return stem(noun) in asked.counted or not re.search(r"how many (?:of\b|(?:\w+ )?\w+s\b|people)", asked.ask)


def _is_stray_letter(text: str, asked: Asked) -> bool:
    """Whether `text` is the letter after the last option's, and can be short for no option."""
    if labels(len(asked.answers) + 1).get(text.upper()) is None or asked.poles:
        return False
    initials = {word[0] for texts in asked.answers for each in texts for word in key_words(each)}
    return text.lower() not in initials | asked.question_words


def _part_of_option(lower: str, asked: Asked) -> int | None:
    """The one option that has all the words of a short reply: "sell it" for "Sell it to the boatyard"."""
    if re.search(r"\d|\b[a-z]\b(?! \w)", lower):
        return None
    said = words_of(lower) - cues.NEUTRAL - cues.CHOOSING
    holding = [n for n, texts in enumerate(asked.answers) if texts and said <= words_of(texts[0].lower())]
    if len(holding) != 1 or not said - asked.ask_words - {"no", "not"}:
        return None
    return None if cues.DENIES.search(asked.answers[holding[0]][0].lower()) and "not" not in said else holding[0]


def _compound(whole: str, asked: Asked) -> str | None:
    """A reply that is a known "a tree" with one more noun, which makes it another thing: "a tree frog"."""
    known, _, noun = whole.lower().rpartition(" ")
    listed = known.startswith(("a ", "an ")) and any(known == each.lower() for texts in asked.answers for each in texts)
    return whole if listed and noun.isalpha() and noun not in cues.NEUTRAL and not noun.endswith("ly") else None


def _other_words(text: str, asked: Asked) -> Reading:
    """A short reply that is plainly none of the known answers: no variant, part or misspelling of one."""
    lower = text.lower()
    keys = [key_words(wording) for texts in asked.answers for wording in texts]
    said = [word for word in key_words(text) if word not in cues.NEUTRAL and word not in asked.ask_words]
    if not 0 < len(said) <= 3 or max(map(len, keys), default=0) > _SHORT_KEY or re.search(r"[^A-Za-z .!'-]", text):
        return Blank.UNCLEAR
    if cues.DENIES.search(lower) or words_of(lower) & {"no", "wrong", "question"} or stated_amount(text):
        return Blank.UNCLEAR
    alike = any(SequenceMatcher(None, mine, theirs).ratio() > 0.6 for mine in said for key in keys for theirs in key)
    return Blank.UNCLEAR if alike else text.strip(" .!")
