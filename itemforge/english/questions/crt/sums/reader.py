"""Reading a sum-and-difference problem: two parts, their total, one more fact, and a question about one of them.

The text is brought to plain words, and then cut into statements and parts in each way that it allows. A cut is a
reading only if it passes every check, and all such readings must agree.
"""

from itemforge.english.questions.crt.clauses import Passage, only_reading, wanted_unit
from itemforge.english.questions.crt.sums.accounting import check_names
from itemforge.english.questions.crt.sums.comparison import relation
from itemforge.english.questions.crt.sums.counts import with_amounts_only
from itemforge.english.questions.crt.sums.doubts import assumption, check_doubts
from itemforge.english.questions.crt.sums.nouns import with_parts_of_speech
from itemforge.english.questions.crt.sums.pairing import possible_parts
from itemforge.english.questions.crt.sums.people import with_people_named
from itemforge.english.questions.crt.sums.phrases import rephrased
from itemforge.english.questions.crt.sums.puzzle import Puzzle
from itemforge.english.questions.crt.sums.question import asked_part
from itemforge.english.questions.crt.sums.shapes import remembered
from itemforge.english.questions.crt.sums.solution import Sum, solve
from itemforge.english.questions.crt.sums.statements import possible_statements
from itemforge.english.questions.crt.sums.total import check_total
from itemforge.english.questions.crt.sums.units import common_unit
from itemforge.english.questions.crt.sums.words import LEXICON
from itemforge.english.questions.reading import Reading, Unlike

__all__ = ["LEXICON", "read"]


def read(text: Passage) -> Reading:
    return solve(remembered(text, _read_anew))


def _read_anew(text: Passage) -> Sum:
    puzzles = [Puzzle(cut, parts) for cut in possible_statements(prepared(text)) for parts in possible_parts(cut)]
    if not puzzles:
        raise Unlike
    return only_reading(puzzles, _interpret)


def prepared(text: Passage) -> Passage:
    text = with_parts_of_speech(with_amounts_only(rephrased(text)))
    return text._replace(tokens=with_people_named(text.tokens))


def _interpret(puzzle: Puzzle) -> Sum:
    related = relation(puzzle)
    check_total(puzzle)
    asked = asked_part(puzzle, related)
    check_names(puzzle)
    check_doubts(puzzle, related)
    unit, assumed = common_unit(puzzle.statements, puzzle.parts.words)
    total, first = puzzle.total.amount, related.subject or 0
    labels = (puzzle.parts[first].title, puzzle.parts[1 - first].title)
    wanted = wanted_unit(puzzle.text, puzzle.question.tokens)
    wanted = "" if wanted == total.unit and not unit else wanted
    wanted = "GBP" if (wanted, unit) == ("pound", "GBP") else wanted
    assumed = f"{assumed} {assumption(puzzle)}".strip()
    return Sum(
        related.kind, total, puzzle.fact.amount, unit, wanted, labels, asked == first, puzzle.counts_kinds, assumed
    )
