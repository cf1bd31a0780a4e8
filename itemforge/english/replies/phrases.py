"""Which of several worded answers a reply gives. Whole words are compared, whatever their case and accents."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from itemforge.english.numbers import NUMBER_WORDS
from itemforge.english.replies.blanks import Blank, declines
from itemforge.english.replies.claims import after_correction, clauses, denied, sentence_at, sentences_holding
from itemforge.english.replies.cleaning import plain, visible
from itemforge.english.replies.cues import cues_backward

_ACCENT = re.compile("[\u0300-\u036f]")
_TOKEN = re.compile(r"\d++(?:[.,]\d++)*+|[^\W\d_]++|[<>=≤≥+−%]|(?<!\w)-(?=\d)")
_NUMERALS = {str(n): word for word, n in NUMBER_WORDS.items()}
_SHORT = 8  # words; a reply this short that names nothing known is itself the answer
_SHORTENED = re.compile(r"(?<![^\W_])([^\W\d_]{1,3})\.(?= )")
_FIGURES = re.compile(r"=|: ?\W?\d|\d[^\d.,]{1,30}\d")
_VERDICT = re.compile(r"\b(?:most|least|best|better|winner|(?:high|low|great|larg|cheap|likeli|fast|saf)e(?:r|st))\b")
_DECLARES = re.compile(r"^(?:it'?s|it is|i)\b|\b(?:than|beats|wins|choose|pick|should)\b|^\w+, (?:at|with|by) ")
# Words that may stand beside a part of a name without making it another name.
_NO_RIVALS = frozenset(
    _TOKEN.findall(
        """the a an of in on at by from it its s is was i think guess maybe probably perhaps possibly or something
        someone mr mrs ms dr sir dame lord lady saint st king queen prince princess emperor empress president general
        captain professor pope mount mt lake river city planet"""
    )
)
_YES_NO = re.compile(r"\W*+(yes|no|true|false)(?:\W*$|[,.!;:\n]| [-–—])")


class Phrase:
    """Words to look for, with any punctuation between them, with or without an article or a plural."""

    def __init__(self, text: str) -> None:
        words = _TOKEN.findall(folded(plain(text)))
        if len(words) > 1 and words[0] in ("a", "an", "the"):
            del words[0]
        self._words = words
        self.shortened = len(words) > 1 and (". " in text or any(len(word) == 1 for word in words))
        self._anchor = max(
            (word for word in words if word not in _NUMERALS and word not in NUMBER_WORDS), key=len, default=""
        )
        self._anchor = self._anchor.removesuffix("s") if len(self._anchor) > 3 else self._anchor
        self._pattern: re.Pattern[str] | None = None

    def spans(self, lower: str) -> Iterator[tuple[int, int]]:
        """Where it stands in a folded text."""
        if not self._words or self._anchor not in lower:
            return
        if self._pattern is None:  # compiling is slow, and most phrases are ruled out by the test above
            self._pattern = re.compile(r"[\W_]{0,4}".join(map(_spellings, self._words)) + r"(?![^\W_]|[.,]\d)")
        for match in self._pattern.finditer(lower):
            start = match.start()
            before = lower[max(0, start - 2) : start]
            if self._words == ["no"] and re.match(r" \w", lower[match.end() : match.end() + 2]):
                continue  # "no idea"
            if not before[-1:].isalnum() and not (lower[start].isdigit() and re.search(r"\d[.,/]$|(?<!\w)-$", before)):
                yield match.span()

    def within(self, lower: str) -> bool:
        return next(self.spans(lower), None) is not None


phrase = lru_cache(maxsize=8192)(Phrase)


def folded(text: str) -> str:
    """`text` in lower case and without accents."""
    return text.lower() if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", text.casefold()))


def unbroken(lower: str, phrases: Iterable[Phrase]) -> str:
    """`lower` without the full stops inside names such as "C. S. Lewis", which end no sentence."""
    for each in phrases:
        if each.shortened:
            parts, done = [], 0
            for start, end in each.spans(lower):
                parts += [lower[done:start], _SHORTENED.sub(r"\1", lower[start:end])]
                done = end
            lower = "".join([*parts, lower[done:]])
    return lower


def read_phrase(reply: str, answers: Sequence[Sequence[str]], question: str = "") -> int | str | Blank:
    """Which of `answers` the reply gives, each being a list of its wordings; or the reply's own short answer."""
    text = visible(reply, question)
    lower = folded(text)
    found = named_answer(lower, answers)
    if found is not None:
        return found
    if declines(lower):
        return Blank.NO_ANSWER
    own = _own_words(text, question)
    if len(own) < 60 and (letters := "".join(_TOKEN.findall(folded(own)))).isalpha():  # "wind mills"
        for place, wordings in enumerate(answers):
            if any(letters == "".join(_TOKEN.findall(folded(wording))) for wording in wordings):
                return place
    short = 0 < len(own.split(None, _SHORT)) <= _SHORT and not re.match(r"(?:it is |it's )?not\b", lower)
    return own if short and not _resembles(lower, folded(own), answers, question) else Blank.UNCLEAR


def _own_words(text: str, question: str) -> str:
    """A one-sentence reply without the opening that it takes from the question: "The capital of Peru is"."""
    opening, verb, rest = re.split(r"( is | was | are | were |$)", text, maxsplit=1)
    asked = {*_TOKEN.findall(folded(question)), "the", "it", "answer", "name", "his", "her", "its"}
    return (rest if verb and asked.issuperset(_TOKEN.findall(folded(opening))) else text).rstrip(".")


def named_answer(lower: str, answers: Sequence[Sequence[str]]) -> int | Blank | None:
    """The answer that a folded text asserts; `UNCLEAR` where it asserts several, and None where none."""
    if opening := _YES_NO.match(lower):
        said = [n for n, wordings in enumerate(answers) if opening[1] in (w.lower().rstrip(".") for w in wordings)]
        if said and not after_correction(lower, opening.end()) and "answer" not in lower:
            return said[0]
    present = [[p for p in map(phrase, wordings) if p.within(lower)] for wordings in answers]
    if not any(present):
        return None
    lower = unbroken(lower, (each for phrases in present for each in phrases))
    for cue in cues_backward(lower):
        if len(named := _asserted(sentence_at(lower, cue.end), "", present)[0]) == 1:
            rest = after_correction(lower, cue.end)
            later = _overall(rest, present) if rest else None
            return later if isinstance(later, int) else named[0]
    return _overall(lower, present)


def _overall(lower: str, present: list[list[Phrase]]) -> int | Blank | None:
    everywhere: set[int] = set()
    named: list[int] = []
    sentence, alone = "", sum(map(bool, present)) == 1
    starts = [start for phrases in present for each in phrases for start, _ in each.spans(lower)]
    read: list[tuple[str, list[int]]] = []
    for sentence, following in sentences_holding(lower, starts):
        named, concludes = _asserted(sentence, following, present)
        if len(named) == 1 and not everywhere and (alone or concludes or _follows_correction(lower, sentence)):
            return named[0]
        everywhere.update(named)
        read.append((sentence, named))
    if len(everywhere) > 1 and _ends_in_verdict(read):
        return read[0][1][0]
    opens = lower.startswith(sentence) and (len(sentence.split()) <= _SHORT or lower.startswith(sentence + "\n"))
    if len(everywhere) > 1 and len(named) == 1 and opens and not _opens_with_working(read):
        return named[0]  # it opens with the answer, and the rest explains
    return Blank.UNCLEAR if len(everywhere) > 1 else next(iter(everywhere), None)


def _ends_in_verdict(read: list[tuple[str, list[int]]]) -> bool:
    """Whether figures for the answers are followed by a sentence that ranks one first. The last sentence leads."""
    (last, named), *earlier = read
    working = all(
        _FIGURES.search(sentence) and not (_VERDICT.search(sentence) or _DECLARES.search(sentence))
        for sentence, said in earlier
        if said
    )
    compared = any(set(named) <= set(said) or "=" in sentence or ": " in sentence for sentence, said in earlier)
    return len(named) == 1 and working and compared and _VERDICT.search(last) is not None


def _opens_with_working(read: list[tuple[str, list[int]]]) -> bool:
    """Whether the first sentence is a line of a table, or a point that the second one turns against."""
    second, first = (sentence for sentence, _ in read[-2:])
    turned = second.startswith(("but ", "however", "yet ")) and len(first.split()) > 4
    return turned or bool(_FIGURES.search(first) and _FIGURES.search(second))


def _follows_correction(lower: str, sentence: str) -> bool:
    start = lower.rfind(sentence)
    return bool(after_correction(lower[max(0, start - 20) : start + len(sentence)], 0))


def _asserted(sentence: str, following: str, present: list[list[Phrase]]) -> tuple[list[int], bool]:
    """The answers that a sentence asserts, and whether it draws them as a conclusion."""
    spans = sorted(
        ((start, end, n) for n, phrases in enumerate(present) for p in phrases for start, end in p.spans(sentence)),
        key=lambda span: (span[0], -span[1]),
    )
    if not spans:
        return [], False
    parts = iter(clauses(sentence, following))
    named: dict[int, bool] = {}
    clause, clause_end, reach = None, 0, (0, 0)
    for start, end, n in spans:
        if end <= reach[1] and (start, end) != reach:
            continue  # "York" inside "New York"
        reach = (start, end)
        while start >= clause_end and (part := next(parts, None)):
            clause, clause_end = part, sentence.find(part.text, clause_end) + len(part.text)
        opens = clause is not None and start <= clause_end - len(clause.text.lstrip())  # "Not enough", "If he goes"
        stands = clause is not None and (
            clause.stance == "asserted" or (opens and end >= clause_end - 1 and " " in sentence[start:end])
        )
        if stands and clause and not denied(sentence, start, end) and not sentence.endswith("than ", 0, start):
            named[n] = clause.concludes
    drawn = [n for n, concludes in named.items() if concludes]
    return (drawn, True) if drawn else (list(named), False)


def _spellings(word: str) -> str:
    if word in _NUMERALS or word in NUMBER_WORDS:
        return f"(?:{word}|{_NUMERALS.get(word) or NUMBER_WORDS[word]})"
    if word.isalpha() and len(word) > 2:
        return re.escape(word.removesuffix("s") if len(word) > 3 else word) + "(?:e?s)?"
    return re.escape(word).replace(",", ",?")


def _resembles(lower: str, own: str, answers: Sequence[Sequence[str]], question: str) -> bool:
    """Whether the reply may be a misspelling or a part of a known answer, or names one only to deny it."""
    from rapidfuzz.fuzz import ratio

    texts = [text for wordings in answers for text in wordings]
    known = {word for text in texts for word in _TOKEN.findall(folded(text))}
    alike = {word for word in _TOKEN.findall(lower) for other in known if len(other) > 3 and ratio(word, other) >= 80}
    if not alike or not alike <= known or any(phrase(text).within(lower) for text in texts):
        return bool(alike)
    # "South Carolina" is no part of "North Carolina", as "Abe Lincoln" may be of "Abraham Lincoln".
    said = _TOKEN.findall(own)
    rivals = set(said) - known - _NO_RIVALS - set(_TOKEN.findall(folded(question)))
    missing = known.difference(said)
    return len(said) > 4 or all(any(other.startswith(word[:2]) for other in missing) for word in rivals)
