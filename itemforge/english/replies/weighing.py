"""Weighing a reply's claims against each other: which one is its answer, and whether what follows disturbs it."""

import re
from itertools import takewhile

from itemforge.english.replies import cues
from itemforge.english.replies.asked import Asked, words_of
from itemforge.english.replies.claims import Claim, Strength, claims_in, may_set_aside, read_sentences
from itemforge.english.sameness import UNANSWERABLE

_MOST_CLAIMS = 500  # each is weighed against the others, and a reply with more is looping
_SUMS_UP = re.compile(r"answer:|the (?:correct )?answer is:? §\.?$")
_OWN_AMOUNT = re.compile(r"\bi(?:'d| would)(?: (?!§)\w+){1,3} $")
_FIRST_PERSON = re.compile(r"(?<![^,;])(?>[^,;]*?\b(?:i|me)\b)(?>[^,;]*§)\W*+$")
_FIGURE = re.compile(r"\d")
_SIDE_BY_SIDE = re.compile(r"^[-|•] $|\b(?:while|whereas|against|compared)\b")
_RANKS = re.compile(r"\b(?:than|more|most|less|least|\w{3,}est)\b|[<>✓✔✅←]")
_LABEL = re.compile(r"(?:\w+ ){0,2}\w+: ")
_DISMISSED = re.compile(r", but (?:that|this) (?!is\b|was\b)[^§]*$")
_CLOSING = re.compile(r"[\s.!✓✔)]*(?:(?:let's |to )?(?:check|verif)[^\n]*)?")  # all that may follow a last sum


class Passage:
    """The sentences of a reply, or of a part of it, with their claims. `bold` are the stretches set in bold."""

    def __init__(self, text: str, asked: Asked, bold: list[str]) -> None:
        self._asked = asked
        self._sentences = list(read_sentences(text, asked, bold))
        self.texts = [sentence.said.text for sentence in self._sentences]
        self.claims = [claim for n, each in enumerate(self._sentences) for claim in claims_in(each, n, asked)]
        if len(self.claims) > _MOST_CLAIMS:
            self.claims = []
        if asked.lettered:
            self._weaken_talk_of_options()
        elif asked.numeric:
            self._weaken_working()
        if asked.opinion:
            self._firm_up_opinion()

    def between(self, start: Claim, end: Claim | None = None) -> str:
        """The masked text after one claim, up to another or to the end."""
        texts = self.texts[start.sentence : end.sentence + 1 if end else None]
        if end:
            texts[-1] = texts[-1][: end.offset + 1]
        return "\n".join(texts)[start.offset + 1 :]

    def answer(self) -> Claim | None:
        """The last firm claim, unless an earlier one stands against it. Without one, the only candidate."""
        firm = [claim for claim in self.claims if claim.strength >= Strength.STATED]
        if not firm:
            live = [claim for claim in self.claims if claim.strength >= Strength.STEP]
            return (self._last_sum(live) or self._only_likely(live)) if live else None
        run = list(takewhile(lambda claim: claim.value == firm[-1].value, reversed(firm)))
        last = run[0]._replace(strength=max(each.strength for each in run), heading=any(each.heading for each in run))
        rivals = (each for each in self.claims[: self.claims.index(run[-1])] if each.value != last.value)
        worded = not (self._asked.numeric or self._asked.lettered)
        if worded and last.strength == Strength.STATED and run[-1].sentence > 0 and self._opens_with_other_words():
            return None
        for rival in rivals:
            if self._stands_against(rival, last) and not cues.TAKES_BACK.search(self.between(rival, run[-1])):
                return None
        return last

    def is_disturbed(self, chosen: Claim) -> bool:
        """Whether anything after the chosen claim may take it back."""
        rest = self.between(chosen)
        if len(rest) < 2:
            return False
        lines = rest.split("\n")
        if cues.TAKES_BACK.search(rest) or cues.REWORKS.search(rest):
            return True
        pointing = [line for line in lines[:2] if "§" not in line and cues.POINTS_BACK.match(line)]
        if any(cues.ATTRIBUTES.search(line) or cues.DISFAVOURS.search(line) for line in pointing):
            return True  # "That is what most people say"
        later = [claim for claim in self.claims if (claim.sentence, claim.offset) > (chosen.sentence, chosen.offset)]
        if any(self._contradicts(claim, chosen) for claim in later):
            return True
        return chosen.strength < Strength.ANNOUNCED and not chosen.heading and self._is_qualified(chosen, later, lines)

    def _opens_with_other_words(self) -> bool:
        """Whether the first sentence may be an answer that is none of the known ones."""
        return len(self.texts[0].split()) < 6 and not words_of(self.texts[0]) <= self._asked.harmless_words

    def _weaken_talk_of_options(self) -> None:
        """The lines of a reply that goes through the options choose none, and nor does the talk after a letter."""
        lines = [claim for claim in self.claims if claim.heading]
        lettered = False
        for n, claim in enumerate(self.claims):
            if claim.heading and claim.strength == Strength.STATED and self._is_listed(claim, lines, lettered):
                self.claims[n] = claim._replace(strength=Strength.STEP)
            elif claim.by_letter:
                lettered = lettered or claim.strength >= Strength.STATED
            elif lettered and claim.strength in (Strength.STATED, Strength.LIKELY):
                self.claims[n] = claim._replace(strength=Strength.LOOSE)

    def _weaken_working(self) -> None:
        """Where a reply opens with an answer and its working ends in the same, unknown amounts between are steps."""
        live = [claim for claim in self.claims if claim.strength >= Strength.STEP]
        if len(live) < 3 or live[0].sentence or live[0].strength < Strength.LIKELY or live[0].value != live[-1].value:
            return
        if live[-1].strength in (Strength.LOOSE, Strength.TORN) or cues.TAKES_BACK.search(self.between(live[0])):
            return
        for claim in live[1:-1]:
            if claim.value != live[0].value and not claim.known and claim.strength <= Strength.STATED:
                self.claims[self.claims.index(claim)] = claim._replace(strength=Strength.STEP)

    def _firm_up_opinion(self) -> None:
        """An amount is stated where it ends an "I would" at either end of the reply, or a last line in bold."""
        for n, claim in enumerate(self.claims):
            text, is_last = self.texts[claim.sentence], claim.sentence == len(self.texts) - 1
            if text[claim.offset + 1 :].strip(" .") or self._sentences[claim.sentence].supposed:
                continue
            own = _OWN_AMOUNT.search(text, 0, claim.offset) if is_last or self._opens_unrivalled(claim) else None
            labelled = is_last and self._is_bold(claim) and _LABEL.fullmatch(text, 0, claim.offset)
            # The question may have the same figure by chance.
            coincides = claim.strength == Strength.ASIDE and own and self._is_bold(claim) and not may_set_aside(text)
            if coincides or (claim.strength == Strength.LIKELY and (own or labelled)):
                self.claims[n] = claim._replace(strength=Strength.STATED)

    def _opens_unrivalled(self, claim: Claim) -> bool:
        rivals = (each for each in self.claims if each.value != claim.value and each.strength >= Strength.LOOSE)
        return claim.sentence == 0 and not any(rivals) and not any(map(cues.POINTS_BACK.match, self.texts[1:2]))

    def _is_bold(self, claim: Claim) -> bool:
        return claim.value in self._sentences[claim.sentence].bold

    def _is_marked(self, claim: Claim) -> bool:
        """Whether a firm claim is announced, or is in bold in a whole sentence, which a heading is not."""
        return claim.strength >= Strength.ANNOUNCED or (self._is_bold(claim) and self.texts[claim.sentence][-1] == ".")

    def _is_listed(self, line: Claim, lines: list[Claim], after_choice: bool) -> bool:
        text = self.texts[line.sentence]
        several = any(each.value != line.value for each in lines)
        if "option" in text[: line.offset] and (several or after_choice or 0 < line.sentence < len(self.texts) - 1):
            return True
        if not several:
            return False
        opens = line.sentence == 0 and not ((line.value, lines[1].value) == (0, 1) and lines[1].sentence < 3)
        repeats = line is lines[-1] and len(text) < 4 and any(each.value == line.value for each in lines[:-1])
        return not (opens or repeats)

    def _stands_against(self, earlier: Claim, last: Claim) -> bool:
        """Whether an earlier claim of another answer must be taken back before `last` can count."""
        if earlier.strength >= Strength.STATED:
            return not self._overrules(last, earlier)
        if earlier.strength < Strength.LOOSE or not earlier.known or last.strength >= Strength.ANNOUNCED:
            return False
        near = earlier.sentence in (0, last.sentence) or earlier.strength == Strength.LIKELY
        if self._asked.numeric and earlier.sentence < last.sentence == len(self.texts) - 1:
            near = False  # working passes through other amounts
        closes = last.sentence == len(self.texts) - 1 > earlier.sentence and self._is_marked(last)
        if closes and earlier.strength == Strength.LOOSE and (last.known or (self._asked.opinion and earlier.sentence)):
            return False
        return not last.known or (near and last.strength == Strength.STATED and not last.heading)

    def _overrules(self, last: Claim, earlier: Claim) -> bool:
        """Whether `last` counts despite a firm earlier claim, since that was a step or `last` is much firmer."""
        step = earlier.strength == Strength.STATED and not earlier.known and earlier.offset >= 3
        if step and last.known and last.sentence == len(self.texts) - 1 > earlier.sentence:
            return True
        text = self.texts[last.sentence]
        sums_up = _SUMS_UP.match(text) or cues.CONCLUDES.search(text)
        over_opening = Strength.ANNOUNCED if sums_up else Strength.FINAL
        opens = earlier.sentence == 0 and (earlier.known or earlier.offset < 3 or not last.known)
        needed = over_opening if opens else Strength.CONCLUDED
        return last.strength >= needed and last.strength > earlier.strength

    def _last_sum(self, live: list[Claim]) -> Claim | None:
        """The result of a sum that ends the reply."""
        last = live[-1]
        if last.strength != Strength.STEP or last.heading or not _CLOSING.fullmatch(self.between(last)):
            return None
        rivals = [claim for claim in live if claim.value != last.value and claim.known]
        return None if any(claim.strength > Strength.STEP or not last.known for claim in rivals) else last

    def _only_likely(self, live: list[Claim]) -> Claim | None:
        """A claim that is not firm, where it has no rival and ends the reply, opens it or is set in bold."""
        last = next((claim for claim in reversed(live) if claim.strength == Strength.LIKELY), None)
        if last is None or self._sentences[last.sentence].supposed:
            return None
        rivals = [claim for claim in live if claim.value != last.value and claim.strength > Strength.STEP]
        if any(claim.known or not last.known or not self._asked.question for claim in rivals):
            return None
        if not last.known:
            return last if len(self.texts) == 1 else None
        prominent = self._is_bold(last) or not self._asked.numeric or last.sentence == len(self.texts) - 1
        return last if last.by_letter or (prominent and live[-1].value == last.value) else None

    def _contradicts(self, claim: Claim, chosen: Claim) -> bool:
        text = self.texts[claim.sentence]
        if claim.value == chosen.value:
            return claim.strength == Strength.DENIED and not self._asked.lettered and "than" not in text
        if claim.strength < Strength.LOOSE or self._is_dismissed(claim, chosen):
            return False
        if not (chosen.by_letter or chosen.heading):
            if self._asked.opinion and chosen.strength < Strength.ANNOUNCED and _FIRST_PERSON.search(text):
                return True  # "I might go to 60"
            return claim.known or (claim.strength == Strength.LIKELY and chosen.strength < Strength.ANNOUNCED)
        return claim.known and self._turns_to(claim, chosen)

    def _turns_to(self, claim: Claim, chosen: Claim) -> bool:
        """Whether a reply that chose by letter goes on to waver towards `claim`, to favour it or to conclude it."""
        text, beside = self.texts[claim.sentence], claim.sentence == chosen.sentence
        if claim.strength == Strength.TORN and (beside or text.endswith("?")):
            return True
        favoured = cues.FAVOURS.search(text, text.rfind(",", 0, claim.offset) + 1 if beside else 0)
        turns = favoured or cues.CONCLUDES.match(text) or (claim.by_letter and cues.RESUMES.match(text))
        return bool(turns) and not cues.DENIES.search(text)

    def _is_dismissed(self, claim: Claim, chosen: Claim) -> bool:
        """Whether a loose mention after a marked answer has been turned down, or only compares figures."""
        text = self.texts[claim.sentence]
        if claim.strength != Strength.LOOSE or not self._is_marked(chosen) or cues.FAVOURS.search(text):
            return False
        if cues.QUALIFIES.search(text, 0, claim.offset) or cues.CONCLUDES.search(text, 0, claim.offset):
            return False
        if self._asked.lettered and not self._asked.numeric and _FIGURE.search(text):
            compared = _SIDE_BY_SIDE.search(text, 0, claim.offset) is not None
            return compared and not (_RANKS.search(text) or cues.QUALIFIES.search(text))
        since = (each for each in self.claims if chosen.sentence < each.sentence < claim.sentence)
        denied = any((each.value, each.strength) == (claim.value, Strength.DENIED) for each in since)
        return (denied and chosen.strength >= Strength.ANNOUNCED) or bool(_DISMISSED.match(text, claim.offset + 1))

    def _is_qualified(self, chosen: Claim, later: list[Claim], lines: list[str]) -> bool:
        """Whether a claim that was not announced is followed by a "but", or by working that ends elsewhere."""
        if self._says_otherwise_in_words(chosen, lines):
            return True
        working = [claim for claim in later if claim.strength >= Strength.STEP and not claim.by_letter]
        working = [claim for claim in working if not self._is_dismissed(claim, chosen)]
        if working and self._is_other_result(working[-1], chosen):
            return True
        if self._asked.opinion and not working:  # its reasons weigh one thing against another
            return any(map(cues.QUALIFIES.match, lines[1:2])) or cues.QUALIFIES.search(lines[0]) is not None
        return self._has_unexplained_but(chosen, later, lines)

    def _says_otherwise_in_words(self, chosen: Claim, lines: list[str]) -> bool:
        """Whether what follows calls the question unanswerable, negates a yes, or concludes in no known answer."""
        rest, poles = "\n".join(lines), self._asked.poles
        if UNANSWERABLE.search(rest) or (poles and chosen.value == poles[True] and " not " in rest):
            return True
        worded = not (self._asked.numeric or self._asked.lettered or poles)
        return bool(worded and chosen.offset and "§" not in lines[-1] and cues.CONCLUDES.search(lines[-1]))

    def _is_other_result(self, end: Claim, chosen: Claim) -> bool:
        """Whether the `end` of the working after the chosen claim may be an answer in its place."""
        strays = end.value != chosen.value and (self._asked.numeric or not chosen.by_letter)
        return strays and (end.known or (not chosen.known and chosen.sentence > 0))

    def _has_unexplained_but(self, chosen: Claim, later: list[Claim], lines: list[str]) -> bool:
        """Whether a "but" follows closely, in a sentence that does not turn another answer down."""
        explained = {each.sentence for each in later if each.strength <= Strength.DENIED and each.value != chosen.value}
        explained |= {each.sentence for each in later if self._is_dismissed(each, chosen)}
        nearby = enumerate(lines[:3], chosen.sentence)
        return any(place not in explained and cues.QUALIFIES.search(line) for place, line in nearby)
