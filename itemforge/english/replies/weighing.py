"""Weighing a reply's claims against each other: which one is its answer, and whether what follows disturbs it."""

import re
from itertools import takewhile

from itemforge.english.replies import cues
from itemforge.english.replies.asked import Asked, words_of
from itemforge.english.replies.claims import Claim, Strength, claims_in, read_sentences
from itemforge.english.sameness import UNANSWERABLE

_MOST_CLAIMS = 500  # each is weighed against the others, and a reply with more is looping
_SUMS_UP = re.compile(r"answer:|the (?:correct )?answer is:? §\.?$")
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
        step = earlier.strength == Strength.STATED and not earlier.known and earlier.offset >= 3
        if step and last.known and last.sentence == len(self.texts) - 1 > earlier.sentence:
            return False
        if earlier.strength >= Strength.STATED:
            text = self.texts[last.sentence]
            sums_up = _SUMS_UP.match(text) or cues.CONCLUDES.search(text)
            over_opening = Strength.ANNOUNCED if sums_up else Strength.FINAL
            opens = earlier.sentence == 0 and (earlier.known or earlier.offset < 3 or not last.known)
            needed = over_opening if opens else Strength.CONCLUDED
            return last.strength < needed or last.strength <= earlier.strength
        if earlier.strength < Strength.LOOSE or not earlier.known or last.strength >= Strength.ANNOUNCED:
            return False
        near = earlier.sentence in (0, last.sentence) or earlier.strength == Strength.LIKELY
        if self._asked.numeric and earlier.sentence < last.sentence == len(self.texts) - 1:
            near = False  # working passes through other amounts
        return not last.known or (near and last.strength == Strength.STATED and not last.heading)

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
        prominent = (
            self._sentences[last.sentence].bold or not self._asked.numeric or last.sentence == len(self.texts) - 1
        )
        return last if last.by_letter or (prominent and live[-1].value == last.value) else None

    def _contradicts(self, claim: Claim, chosen: Claim) -> bool:
        text = self.texts[claim.sentence]
        if claim.value == chosen.value:
            return claim.strength == Strength.DENIED and not self._asked.lettered and "than" not in text
        if claim.strength < Strength.LOOSE:
            return False
        if not (chosen.by_letter or chosen.heading):
            return claim.known or (claim.strength == Strength.LIKELY and chosen.strength < Strength.ANNOUNCED)
        beside = claim.sentence == chosen.sentence
        if claim.strength == Strength.TORN and (beside or text.endswith("?")):
            return claim.known
        favoured = cues.FAVOURS.search(text, text.rfind(",", 0, claim.offset) + 1 if beside else 0)
        turns = favoured or cues.CONCLUDES.match(text) or (claim.by_letter and cues.RESUMES.match(text))
        return claim.known and bool(turns) and not cues.DENIES.search(text)

    def _is_qualified(self, chosen: Claim, later: list[Claim], lines: list[str]) -> bool:
        """Whether a claim that was not announced is followed by a "but", or by working that ends elsewhere."""
        rest, poles = "\n".join(lines), self._asked.poles
        if UNANSWERABLE.search(rest) or (poles and chosen.value == poles[True] and " not " in rest):
            return True
        working = [claim for claim in later if claim.strength >= Strength.STEP and not claim.by_letter]
        strays = working and working[-1].value != chosen.value and (self._asked.numeric or not chosen.by_letter)
        if strays and (working[-1].known or (not chosen.known and chosen.sentence > 0)):
            return True
        explained = {each.sentence for each in later if each.strength <= Strength.DENIED and each.value != chosen.value}
        nearby = enumerate(lines[:3], chosen.sentence)
        return any(place not in explained and cues.QUALIFIES.search(line) for place, line in nearby)
