"""The answer that a reply plainly gives: alone, announced with nothing after to disturb it, or the only one stated."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import takewhile

from itemforge.bank.item import Answer
from itemforge.bank.quantities import Quantity
from itemforge.bank.units import SPELLINGS
from itemforge.english.numbers import NUMBER_WORDS, find_amounts, quantity_of, respelled, stated_amount
from itemforge.english.replies import cues
from itemforge.english.replies.asked import Asked, Blank, Reading, words_of
from itemforge.english.replies.claims import Claim, Sentence, Strength, claims_in, read_sentences
from itemforge.english.replies.cleaning import stressed, tidied, visible
from itemforge.english.replies.endings import breaks_off
from itemforge.english.replies.mentions import labels
from itemforge.english.sameness import UNANSWERABLE, folded, key_words, stem

# A long reply is read from its end: so many characters, if they hold a claim of this strength.
_ENDINGS = ((120, Strength.FINAL), (450, Strength.CONCLUDED))
_MOST_READ = 30_000  # characters; a longer reply must end in its answer
_OPENING = 400  # characters in which a reply refuses, or shows its language
_SHORT_KEY = 4  # words; a longer key is a sentence, which has too many paraphrases for a miss to count
_OTHER_SCRIPT = re.compile(r"[\u0400-\u1cff\u3040-\ud7ff]|[α-ω]{3}")
_WORD = re.compile(r"[^\W\d_]{2,}")
_BREAK = re.compile(r"\n|[.!?] ")
_CLOSING = re.compile(r"[\s.!✓✔)]*(?:(?:let's |to )?(?:check|verif)[^\n]*)?")  # all that may follow a last sum
_POINTS_BACK = re.compile(r"\W*(?:that(?:'s|,| is)|which is|(?:or so )?you|says|is)\b")
_OUT_OF = re.compile(r" ?(?:/|out of) ?(\d{1,3})\b")


def parse(reply: str, asked: Asked) -> Reading:
    """What `reply` answers: the place of one of the known answers, another amount, other words, or why nothing."""
    text = visible(reply, asked.question, [texts[0] for texts in asked.answers if texts] if asked.lettered else ())
    if (bare := _bare(text, asked)) is not None:
        return bare
    text = tidied(text)
    sentences, claims = _read(text, asked, stressed(reply) if "**" in reply else [])
    chosen = _chosen(claims, sentences, asked)
    if is_foreign(text, asked):
        if chosen is None or not _stands_in_any_language(chosen, claims, sentences):
            return Blank.UNCLEAR
    if chosen is None:
        return _without_answer(text, claims, asked)
    if _is_disturbed(chosen, claims, sentences, asked) or (asked.lettered and not isinstance(chosen.value, int)):
        return Blank.UNCLEAR
    if chosen.strength < Strength.ANNOUNCED and chosen.sentence and not _names_choice(chosen, sentences) and breaks_off(text[-200:].lower()):
        return Blank.UNCLEAR
    return chosen.value


def read_choice(reply: str, options: Sequence[str], question: str = "") -> int | Blank:
    """The place in `options` of the one that `reply` chooses."""
    reading = parse(reply, Asked(question, [[option] for option in options], lettered=True))
    return reading if isinstance(reading, int | Blank) else Blank.UNCLEAR


def plain_answer(reply: str, question: str, options: Sequence[str] = ()) -> int | Quantity | Blank:
    """The answer to a question that has no key: the place of the option chosen, or else the amount or rating.

    "7/10" and "7 out of 10" are the rating 7 where the question has a 10.
    """
    if options:
        return read_choice(reply, options, question)
    asked = Asked(question)
    tops = {str(given.value) for given in asked.givens}
    reading = parse(_OUT_OF.sub(lambda match: "" if match[1] in tops else match[0], reply), asked)
    return reading if isinstance(reading, Quantity | Blank) else Blank.UNCLEAR


def gives(reply: str, known: Answer, question: str = "") -> bool:
    """Whether `reply` plainly gives the answer `known`, in any unit or spelling."""
    asked = Asked(question, [[known.text, *known.aliases]])
    if known.value and (stored := quantity_of(known)) and stored.unit and not asked.unit:
        asked = Asked(question, [[f"{known.value} {known.unit}", *known.aliases]])
    return parse(reply, asked) == 0


def is_english(question: str) -> bool:
    """Whether a question shows that it is in English. An empty one is taken to be."""
    return not question or (len(cues.ENGLISH.intersection(question.lower().split())) > 1 and not is_foreign(question))


def is_foreign(text: str, asked: Asked | None = None) -> bool:
    """Whether either end of `text` is prose in another language than English."""
    for part in {text[: _OPENING // 2], text[-_OPENING // 2 :]}:
        if not part.isascii() and len(_OTHER_SCRIPT.findall(part)) > 1:
            return True
        words = set(_WORD.findall(part.lower()))
        english = len(words & cues.ENGLISH)
        if english < 3 and len(words & cues.NOT_ENGLISH) > english:
            return True
        if not english and asked and asked.question and len(words) > 1:
            known = asked.harmless_words | asked.question_words if is_english(asked.question) else cues.NEUTRAL
            if len(set(map(stem, words)).difference(known, SPELLINGS, NUMBER_WORDS)) > 1:
                return True
    return False


def _stands_in_any_language(chosen: Claim, claims: list[Claim], sentences: list[Sentence]) -> bool:
    """Whether a claim is announced at the very end, or is a lettered line that is the whole reply."""
    closes = chosen.strength >= Strength.ANNOUNCED and not _between(sentences, chosen).strip(" .}\"\n")
    return closes or (chosen.heading and len(claims) == 1 and sentences[0].said.text.startswith(("§.", "§)")))


def _names_choice(claim: Claim, sentences: list[Sentence]) -> bool:
    """Whether a letter stands as a verdict, and not at the head of a survey of the options."""
    return claim.by_letter and (claim.value != 0 or sentences[claim.sentence - 1].said.text.endswith(":"))


def _bare(text: str, asked: Asked) -> Reading | None:
    """The reading of a reply that is one answer and nothing else."""
    whole = text.strip(" \n.!?\"'")
    if len(whole) > 300:
        return None
    if asked.lettered and (place := labels(len(asked.answers)).get(whole.strip("()[]:# ").upper())) is not None:
        return place
    for spelling in (str, str.lower):
        same = [n for n, texts in enumerate(asked.answers) if spelling(whole) in (spelling(t.strip(" .!\"'")) for t in texts)]
        if whole and len(same) == 1:
            return same[0]
    if cues.SHRUG.fullmatch(text.lower()) and (asked.numeric or not whole.isalpha() or whole.lower() in ("na", "pass", "skip")):
        return Blank.NO_ANSWER
    if asked.numeric and not asked.lettered and len(whole) < 30:
        lower = respelled(text.lower().rstrip(".!? "))
        amounts = find_amounts(lower, asked.unit)
        if len(amounts) == 1 and (amounts[0].start, amounts[0].end) == (0, len(lower)) and not amounts[0].noun:
            return asked.verify(amounts[0].quantity)
    return _part_of_option(whole.lower(), asked) if asked.lettered and len(whole) < 50 and not asked.numeric else None


def _part_of_option(lower: str, asked: Asked) -> int | None:
    """The one option that has all the words of a short reply: "sell it" for "Sell it to the boatyard"."""
    said = words_of(lower) - cues.NEUTRAL - cues.CHOOSING
    options = [words_of(texts[0].lower()) if texts else set() for texts in asked.answers]
    holding = [place for place, words in enumerate(options) if said <= words]
    if len(holding) != 1 or not said - asked.ask_words - {"no", "not"} or re.search(r"\d|\b[a-z]\b(?! \w)", lower):
        return None
    return None if cues.DENIES.search(asked.answers[holding[0]][0].lower()) and "not" not in said else holding[0]


def _read(text: str, asked: Asked, bold: list[str]) -> tuple[list[Sentence], list[Claim]]:
    """The sentences and their claims: of the opening and the end where the end is firm, and otherwise of all."""
    for length, needed in _ENDINGS:
        start = _BREAK.search(text, len(text) - length) if len(text) > 2 * length else None
        if start and (needed == Strength.FINAL) == ("final" in text[-length:].lower() or "####" in text[-length:]):
            first = _BREAK.search(text, 0, 120) if needed < Strength.FINAL else None
            sentences, claims = _claims(f"{text[: first.end() if first else 0]}\n\n{text[start.end() :]}", asked, bold)
            best = max((claim.strength for claim in claims if claim.sentence or not first), default=0)
            if best >= needed and (best >= Strength.ANNOUNCED or "answer" not in text[: start.end()].lower()):
                return sentences, claims
    return _claims(text, asked, bold) if len(text) <= _MOST_READ else ([], [])


def _claims(text: str, asked: Asked, bold: list[str]) -> tuple[list[Sentence], list[Claim]]:
    sentences = list(read_sentences(text, asked, bold))
    claims = [claim for n, each in enumerate(sentences) if each.said.mentions for claim in claims_in(each, n, asked)]
    return sentences, _among_options(claims, sentences) if asked.lettered else claims


def _among_options(claims: list[Claim], sentences: list[Sentence]) -> list[Claim]:
    """Weaken the lines of a reply that goes through the options, and the talk that follows a chosen letter."""
    lines = [claim for claim in claims if claim.heading]
    several = len({claim.value for claim in lines}) > 1
    weighed, lettered = [], False
    for claim in claims:
        text = sentences[claim.sentence].said.text
        if claim.heading and claim.strength == Strength.STATED:
            titled = "option" in text[: claim.offset] and (several or lettered or 0 < claim.sentence < len(sentences) - 1)
            opens = claim.sentence == 0 and not (several and (claim.value, lines[1].value) == (0, 1) and lines[1].sentence < 4)
            repeats = claim is lines[-1] and len(text) < 4 and any(line.value == claim.value for line in lines[:-1])
            if titled or (several and not opens and not repeats):
                claim = claim._replace(strength=Strength.STEP)
        elif lettered and not claim.by_letter and claim.strength in (Strength.STATED, Strength.LIKELY):
            claim = claim._replace(strength=Strength.LOOSE)
        lettered = lettered or (claim.by_letter and claim.strength >= Strength.STATED)
        weighed.append(claim)
    return weighed


def _between(sentences: list[Sentence], start: Claim, end: Claim | None = None) -> str:
    """The masked text after one claim, up to another or to the end."""
    texts = [each.said.text for each in sentences[start.sentence : end.sentence + 1 if end else None]]
    if end:
        texts[-1] = texts[-1][: end.offset + 1]
    return "\n".join(texts)[start.offset + 1 :]


def _chosen(claims: list[Claim], sentences: list[Sentence], asked: Asked) -> Claim | None:
    """The last firm claim, unless an earlier one stands against it."""
    firm = [claim for claim in claims if claim.strength >= Strength.STATED]
    if not firm:
        return _only_candidate(claims, sentences, asked)
    run = list(takewhile(lambda claim: claim.value == firm[-1].value, reversed(firm)))
    last = run[0]._replace(strength=max(claim.strength for claim in run), heading=any(claim.heading for claim in run))
    for rival in claims[: claims.index(run[-1])]:
        if rival.value != last.value and _stands_against(rival, last, sentences[last.sentence].said.text):
            if not cues.TAKES_BACK.search(_between(sentences, rival, run[-1])):
                return None
    return last


def _stands_against(earlier: Claim, last: Claim, said: str) -> bool:
    """Whether an earlier claim of another answer must be taken back before `last`, made in `said`, can count."""
    if earlier.strength >= Strength.STATED:
        opening = Strength.ANNOUNCED if cues.CONCLUDES.search(said) else Strength.FINAL
        needed = opening if earlier.sentence == 0 else Strength.CONCLUDED
        return last.strength < needed or last.strength <= earlier.strength
    if earlier.strength < Strength.LOOSE or not isinstance(earlier.value, int) or last.strength >= Strength.ANNOUNCED:
        return False
    near = earlier.sentence in (0, last.sentence) or earlier.strength == Strength.LIKELY
    return not isinstance(last.value, int) or (near and last.strength == Strength.STATED and not last.heading)


def _only_candidate(claims: list[Claim], sentences: list[Sentence], asked: Asked) -> Claim | None:
    """A claim that is not firm, where it has no rival and ends the reply, opens it or is set in bold."""
    live = [claim for claim in claims if claim.strength >= Strength.STEP]
    likely = [claim for claim in live if claim.strength == Strength.LIKELY]
    if not live:
        return None
    last = live[-1]
    known = isinstance(last.value, int)
    if last.strength == Strength.STEP and not last.heading:
        rivals = [c for c in live if c.value != last.value and isinstance(c.value, int)]
        closes = _CLOSING.fullmatch(_between(sentences, last))
        if closes and not any(c.strength > Strength.STEP or not known for c in rivals):
            return last
    if not likely or sentences[likely[-1].sentence].supposed:
        return None
    last = likely[-1]
    known = isinstance(last.value, int)
    if any(c.value != last.value and c.strength > Strength.STEP and (isinstance(c.value, int) or not known) for c in live):
        return None
    ends = last.sentence == len(sentences) - 1 and (known or len(sentences) == 1)
    marked = known and (sentences[last.sentence].bold or last.by_letter or not asked.numeric)
    return last if ends or (marked and (last.by_letter or live[-1].value == last.value)) else None


def _is_disturbed(chosen: Claim, claims: list[Claim], sentences: list[Sentence], asked: Asked) -> bool:
    """Whether anything after the chosen claim may take it back."""
    rest = _between(sentences, chosen)
    if cues.TAKES_BACK.search(rest) or cues.REWORKS.search(rest):
        return True
    lines = rest.split("\n")
    if any("§" not in line and cues.ATTRIBUTES.search(line) and _POINTS_BACK.match(line) for line in lines[:2]):
        return True  # "That is what most people say"
    if asked.poles and chosen.value == asked.poles[True] and chosen.strength < Strength.ANNOUNCED and " not " in rest:
        return True
    later = [claim for claim in claims if (claim.sentence, claim.offset) > (chosen.sentence, chosen.offset)]
    if any(_contradicts(claim, chosen, sentences[claim.sentence], asked) for claim in later):
        return True
    if chosen.strength >= Strength.ANNOUNCED or chosen.heading:
        return False
    working = [claim for claim in later if claim.strength >= Strength.STEP and not claim.heading]
    if working and working[-1].value != chosen.value and not asked.lettered:
        if isinstance(working[-1].value, int) or (not isinstance(chosen.value, int) and chosen.sentence > 0):
            return True
    if UNANSWERABLE.search(rest):
        return True
    explained = {claim.sentence for claim in later if claim.strength <= Strength.DENIED and claim.value != chosen.value}
    nearby = enumerate(lines[:3], chosen.sentence)
    return any(cues.QUALIFIES.search(text) and place not in explained for place, text in nearby)


def _contradicts(claim: Claim, chosen: Claim, sentence: Sentence, asked: Asked) -> bool:
    if claim.value == chosen.value:
        return claim.strength == Strength.DENIED and not asked.lettered and "than" not in sentence.said.text
    if claim.strength < Strength.LOOSE:
        return False
    if chosen.by_letter or (asked.lettered and chosen.heading):
        text = sentence.said.text
        around = text[text.rfind(",", 0, claim.offset) + 1 :] if claim.sentence == chosen.sentence else text
        turns = bool(cues.FAVOURS.search(around) or cues.CONCLUDES.match(text))
        turns = turns or (claim.by_letter and cues.RESUMES.match(text) is not None)
        torn = claim.strength == Strength.TORN and (claim.sentence == chosen.sentence or text.endswith("?"))
        return isinstance(claim.value, int) and (torn or (turns and not cues.DENIES.search(text)))
    return isinstance(claim.value, int) or (claim.strength == Strength.LIKELY and chosen.strength < Strength.ANNOUNCED)


def _without_answer(text: str, claims: list[Claim], asked: Asked) -> Reading:
    """The reading of a reply that puts no known answer or amount forward."""
    lower = folded(text[:_OPENING])
    if _is_a_compound(text, asked):
        return text.strip(" .!")
    if any(claim.strength >= Strength.STEP for claim in claims) or len(text) > 2 * _OPENING:
        return Blank.UNCLEAR
    guesses = cues.RESUMES.search(re.sub(r"(?:sorry|apologi[sz]e),? but", "", lower)) or cues.CONCLUDES.search(lower)
    if cues.DECLINES.search(lower) and not (guesses or any(isinstance(claim.value, int) for claim in claims)):
        return Blank.NO_ANSWER if asked.numeric or asked.lettered or len(lower) < 60 else Blank.UNCLEAR
    if UNANSWERABLE.search(_BREAK.split(lower, 1)[0]) and not guesses and not cues.SUPPOSES.match(lower):
        return Blank.UNCLEAR if asked.lettered else Blank.UNANSWERABLE
    if asked.numeric and not asked.phrases and lower.strip(" .!") in ("yes", "no"):
        return Blank.NO_ANSWER
    return Blank.UNCLEAR if asked.numeric or asked.lettered else _other_words(text, asked)


def _is_a_compound(text: str, asked: Asked) -> bool:
    """Whether a reply is a known "a tree" with one more noun, which makes it another thing: "a tree frog"."""
    known, _, noun = text.lower().strip(" .!").rpartition(" ")
    listed = known.startswith(("a ", "an ")) and any(known == each.lower() for texts in asked.answers for each in texts)
    return listed and not asked.lettered and noun.isalpha() and noun not in cues.NEUTRAL and not noun.endswith("ly")


def _other_words(text: str, asked: Asked) -> Reading:
    """A short reply that is plainly none of the known answers: no variant, part or misspelling of one."""
    keys = [key_words(wording) for texts in asked.answers for wording in texts]
    said = [word for word in key_words(text) if word not in cues.NEUTRAL and word not in asked.ask_words]
    if not 0 < len(said) <= 3 or asked.poles or max(map(len, keys), default=0) > _SHORT_KEY or re.search(r"[,;?(]", text):
        return Blank.UNCLEAR
    if cues.DENIES.search(text.lower()) or words_of(text.lower()) & {"no", "wrong", "question"} or stated_amount(text):
        return Blank.UNCLEAR
    alike = any(SequenceMatcher(None, mine, theirs).ratio() > 0.6 for mine in said for key in keys for theirs in key)
    return Blank.UNCLEAR if alike else text.strip(" .!")
