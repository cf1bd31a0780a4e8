"""Which part the question of a sum asks about."""

from itemforge.english.questions.crt.clauses import forbid, unaccounted
from itemforge.english.questions.crt.entities import story_words
from itemforge.english.questions.crt.spelling import akin, stem
from itemforge.english.questions.crt.sums.comparison import Relation, unlabelled_ranks
from itemforge.english.questions.crt.sums.puzzle import Puzzle
from itemforge.english.questions.crt.sums.words import COMPARING, LEXICON, rank
from itemforge.english.questions.reading import Flawed, Unread


def asked_part(puzzle: Puzzle, related: Relation) -> int:
    question = puzzle.question
    asking = range(question.span.start if question.amount.tag == "blank" else question.at, question.span.stop)
    forbid(puzzle.text.part(asking), *COMPARING, "total", "both", "halves")
    named = set(puzzle.parts.mentions(question).values())
    things = named | _by_rank(puzzle, related)
    words = story_words(question.tokens)
    if not things and related.kind == "own" and "other" in words:
        things = {1 - (related.subject or 0)}
    if not things:
        _check_stranger(puzzle)
    unordered = related.subject is None and named  # the text gives the gap, but not which is the larger
    if len(things) != 1 or unordered or "one" in words or any(at in asking for at in puzzle.parts.said):
        raise Unread("The reader cannot tell which thing the question asks about.")
    return things.pop()


def _by_rank(puzzle: Puzzle, related: Relation) -> set[int]:
    """The part that 'the cheaper one' picks."""
    tokens, ranks = puzzle.tokens, unlabelled_ranks(puzzle, puzzle.question)
    if not ranks:
        return set()
    word = tokens[ranks[0]]
    of_person = LEXICON.knows("people", tokens[ranks[0] + 1].word) and word.word.startswith(("larg", "big", "small"))
    if len(ranks) > 1 or related.kind == "own" or of_person:  # the bigger boy need not have more
        unaccounted(word)
    larger = related.larger(puzzle.fact.amount.value)
    return {larger if rank(word) > 0 else 1 - larger}


def _check_stranger(puzzle: Puzzle) -> None:
    """A question is flawed if it is plainly about neither part, nor anything else that the text has named."""
    tokens, parts, found = puzzle.tokens, puzzle.parts, puzzle.question.names
    if len(found) != 1 or tokens[found[0].start - 1].word != "the":
        return
    name = found[0]
    others = story_words(tokens[: name.start] + tokens[name.end :])
    distinct = all(LEXICON.knows("distinct", words[-1]) for words in (name.words, parts.one.words, parts.other.words))
    if distinct and not any(akin(stem(word), stem(other)) for word in name.words for other in others):
        raise Flawed(
            f"The question asks about the {name.text}, but the amounts are for the {parts.one.title} "
            f"and the {parts.other.title}."
        )
