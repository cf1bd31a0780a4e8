"""The two things of a sum, and which of them a later phrase means."""

from typing import NamedTuple

from itemforge.english.questions.crt.account import Account, stems, story_words
from itemforge.english.questions.crt.words import are_akin, is_listed
from itemforge.english.questions.inflection import stem


class Things(NamedTuple):
    names: tuple[str, str]  # the tokens that first name each
    context: frozenset[str]  # the stems of the text up to the end of the total
    account: Account
    mentions: list[tuple[int, set[str]]]  # the place and the words of each so far

    @property
    def stems(self) -> frozenset[str]:
        return stems("".join(self.names))

    def label(self, place: int) -> str:
        return " ".join(story_words(self.names[place])).lower() or "other"

    def which(self, mention: str) -> int | None:
        """The place of the thing that `mention` names; None where it has no word of either."""
        if mention in ("the FORMER ", "the LATTER "):
            return int(mention == "the LATTER ")
        words = story_words(mention)
        # Of "red and blue marbles", "red marbles" has a word of each, so its first word counts for more.
        scores = [
            (len(stems(mention) & stems(name)), story_words(name) == words, stems("".join(words[:1])) <= stems(name))
            for name in self.names
        ]
        if not max(scores)[0]:
            return None
        if scores[0] == scores[1] or " and " in mention or "other " in mention:
            self.account.refuse(mention)
        place = int(scores[1] > scores[0])
        self._check(mention, self.names[place], self.names[1 - place])
        if any(earlier == place and said.isdisjoint(words) for earlier, said in self.mentions):
            self.account.assume(f"{self.account.text.quoted(mention)} is all of the {self.label(place)}")
        self.mentions.append((place, set(words)))
        return place

    def has_none_like(self, noun: str) -> bool:
        """Whether `noun` is surely a third thing, and not another word for one of the two."""
        named = story_words("".join(self.names))
        return any(map(is_listed, [noun, *named])) and not any(are_akin(noun, word) for word in named)

    def _check(self, mention: str, name: str, other: str) -> None:
        """A mention may shorten a name. Any other change makes an assumption, or stops the reader."""
        words, full = story_words(mention), story_words(name)
        added = [word for word in words if word not in full and word not in ("ONES", "EMPTY")]
        shared = (
            stems(other.rsplit(" ", 2)[-2]) if len(full) == 1 and len(story_words(other)) > 1 else set()
        )  # "red" in "red and blue marbles"
        for word in added:
            if stem(word) in stems(name) or stem(word) not in self.context - stems(other) | shared:
                self.account.refuse(mention)  # "a ball" is not "a pair of balls", nor "the golden bat" "a bat"
        has_head = words[-1] == full[-1] or f"{words[-1]} of " in name
        one_of_them = mention.startswith(("a ", "an ", "one ")) and words != full
        if self.account.assumptions and full[: len(words)] == words:
            return  # in a clause beyond the grammar, the rest of the name is most often its verb
        if not (set(words) <= set(full) and has_head) or one_of_them or "TWO" in full:
            quoted = self.account.text.quoted
            self.account.assume(f"{quoted(mention)} and {quoted(name)} name one thing", of_wording=True)
