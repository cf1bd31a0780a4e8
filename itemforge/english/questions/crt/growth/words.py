"""The words that are left once the law and the two levels are read: none of them may bear on the growth."""

from itemforge.english.questions.crt.clauses import Passage, forbid, tagged, token_at, unaccounted
from itemforge.english.questions.crt.entities import NAMING, among, story_words
from itemforge.english.questions.crt.growth.amounts import is_bare_at_first
from itemforge.english.questions.crt.growth.chatter import has_kind, is_known, small_clauses
from itemforge.english.questions.crt.growth.law import LEXICON, Law
from itemforge.english.questions.crt.growth.levels import Level
from itemforge.english.questions.crt.spelling import stem, word_lists
from itemforge.english.questions.crt.tokens import NUMBER_TAGS, Token, Tokens

_FACTS = ("ask", "doubles", "triples", "every", "period")
_CONDITIONS = ("if", "when", "while", "whilst", "provided", "but", "though", "although", "where", "until", "till")


def check_words(text: Passage, law: Law, both: tuple[Level, Level], clauses: set[int], spared: set[int]) -> list[str]:
    """Gives what is assumed to be harmless. `clauses` are those of the levels; the numbers at `spared` are read."""
    given, asked = both
    used = {*clauses, *spared, *(at for place in {*law.spent, *law.clause} for at in text.sentence(place))}
    whole_part = {word for word in given.goal if not asked.goal or word in asked.goal}  # "the side of the barn"
    text, levels = _without_wary(text, law, whole_part), {*given.places, *asked.places}
    _check_strays(text, law, used, levels, spared)
    _check_modifiers(text, {*levels, *law.clause} - spared)
    _check_law_words(text, law, levels)
    return _check_asides(text, law, {*levels, *law.clause, *law.spent}, spared)


def _without_wary(text: Passage, law: Law, words: set[str]) -> Passage:
    """Wary words are harmless in the name of the place, and 'empty' is where steady growth starts."""
    named = words & set(story_words(text.part(text.sentence(0))))
    tokens = list(text.tokens)
    for at in text.find("wary", "hedge"):
        if at in law.spent:
            tokens[at] = Token(tokens[at].word, "prep")  # "another 2 metres"
        elif tokens[at].tag == "wary" and (tokens[at].word in named or (law.steady and is_bare_at_first(text, at))):
            tokens[at] = Token(tokens[at].word)
    return text._replace(tokens=tokens)


def _check_strays(text: Passage, law: Law, used: set[int], levels: set[int], start: set[int]) -> None:
    tokens = text.tokens
    for at in sorted(used - law.spent - start):
        token = tokens[at]
        if token.is_number and at not in levels and token.value:
            unaccounted(token)
        if (token.tag == "wary" and at > min([*text.find("number", "share", "ask"), *law.spent])) or (
            token.tag in ("earlier", "than") and at not in text.sentence(law.clause.start)
        ):
            unaccounted(token)
        if token.tag == "than" and token_at(tokens, at - 1).tag == "number":
            unaccounted(token)  # "48 days more"
        stray = token.tag in ("earlier", "than") or (
            token.tag == "every" and token_at(tokens, at + 1).tag not in NAMING
        )
        if stray and at in levels and at not in law.clause:
            unaccounted(token)
    if law.factor and not any(tokens[at].tag in ("times", "share") for at in law.spent):
        forbid([tokens[at] for at in law.clause], "than")


def _check_modifiers(text: Passage, puzzle: set[int]) -> None:
    """Words such as 'not', 'again' and 'later' in the puzzle's own clauses."""
    tokens = text.tokens
    facts = next(at for at, token in enumerate(tokens) if token.is_number or token.tag in _FACTS)
    for at in sorted(puzzle):
        token = tokens[at]
        if (token.tag == "hedge" and token_at(tokens, at - 1).tag != "every") or (token.tag == "late" and at > facts):
            unaccounted(token)
        if tokens[at + 1].tag == "number" and (token.tag == "late" or token.word in ("near", "under", "over")):
            unaccounted(token)


def _check_law_words(text: Passage, law: Law, levels: set[int]) -> None:
    """A word that follows the law in its clause could limit it, as 'in warm weather' does."""
    tokens = text.tokens
    for at in range(max(law.spent, default=law.clause.stop) + 1, law.clause.stop):
        word = tokens[at].word
        if at in levels or tokens[at].tag not in NAMING or among(word, story_words(tokens[:at] + tokens[at + 1 :])):
            continue
        if LEXICON.knows("harm", word) or (LEXICON.knows("weather", word) and tokens[at - 1].tag != "det"):
            unaccounted(tokens[at])


def _check_asides(text: Passage, law: Law, puzzle: set[int], spared: set[int]) -> list[str]:
    """Refuse a clause beside the `puzzle` that could bear on it, and name the words that are taken not to."""
    tokens = text.tokens
    things = [word for word in story_words([tokens[at] for at in sorted(puzzle)]) if not LEXICON.knows("plain", word)]
    first, last, opening = min(puzzle), max(puzzle), text.sentence(min(puzzle)).start
    seen = {stem(word) for word in (*story_words(tokens[: max(first, law.clause.start)]), *things)}
    guesses = []
    for span in small_clauses(tokens):
        aside = [tokens[at] for at in span if at not in puzzle and at not in spared]
        forbid((token for token in aside if token.value), *NUMBER_TAGS)
        sentence = text.sentence(span.stop - 1) if len(span) > 1 else span
        closing = sentence.start > last  # it may change what is asked for
        apart = puzzle.isdisjoint(sentence) and not closing
        if apart and not _touches(text.part(sentence), things, later=sentence.start > opening):
            continue
        forbid(aside, "hedge", *["unit"] * closing)
        if span.stop <= first:
            continue
        forbid((token for token in aside if token.tag == "late" or not among(token.word, things)), "late", "wary")
        unknown = [token for token in tagged(aside, *NAMING) if not is_known(token.word, seen)]
        limits = law.clause.stop <= span.start < text.sentence(law.clause.start).stop
        if unknown and (has_kind(unknown, "harm") or (limits and tokens[span.start].word in _CONDITIONS)):
            unaccounted(unknown[0])
        if unknown and not _is_onlooking(aside):
            if _touches(aside, things, later=True) or (closing and not _is_personal(aside)):
                unaccounted(unknown[0])
            guesses.append(f'the words about "{unknown[0].word}" have no bearing on the growth')
    return guesses


def _is_onlooking(aside: Tokens) -> bool:
    """Someone who feels or watches changes nothing, though to check growth is to stop it."""
    return has_kind(aside, "attitude") or (has_kind(aside, "watching") and not tagged(aside, "grow"))


def _is_personal(aside: Tokens) -> bool:
    """As 'I need this for school' is, and an instruction is not."""
    return bool(tagged(aside, "person")) or has_kind(aside, "asking")


def _touches(said: Tokens, things: list[str], *, later: bool) -> bool:
    """Whether a sentence speaks of the puzzle's things, by name or by pointing."""
    if any(
        among(token.word, things) or token.tag == "speed" or token.word == "growth"
        for token in tagged(said, *NAMING, "grow", "speed")
    ):
        return True
    return later and any(token.word in word_lists("forms")["pointing"] for token in said)
