"""Reading a parallel-work problem: workers, outputs and a time, then new counts and a question about the time.

The text says one thing twice, so a word matters where it sets the second statement apart from the first.
"""

from itemforge.english.questions.crt.clauses import Passage, the_question, wanted_unit
from itemforge.english.questions.crt.work.asides import check_asides
from itemforge.english.questions.crt.work.asked import check_asked
from itemforge.english.questions.crt.work.frames import new_value, puzzle_of
from itemforge.english.questions.crt.work.given import check_given
from itemforge.english.questions.crt.work.kinds import LEXICON
from itemforge.english.questions.crt.work.outline import outline_of
from itemforge.english.questions.crt.work.shares import check_apiece, said_of_each
from itemforge.english.questions.crt.work.solution import solve
from itemforge.english.questions.crt.work.staffing import check_outputs, check_workers, names_workers
from itemforge.english.questions.crt.work.wording import reworded
from itemforge.english.questions.reading import Reading, Unlike, Unread

__all__ = ["LEXICON", "read"]

_SUMMED = 'Assumes that "in sum" means the time that passes, and not the workers\' times added up.'
_SAME_WORKERS = "Assumes that the same workers do the new work."


def read(text: Passage) -> Reading:
    text = reworded(text)
    ask = the_question(text)
    time = next((at for at, token in enumerate(text.tokens) if token.is_time), None)
    if time is None:
        raise Unlike
    puzzle = puzzle_of(text, time, ask)
    outline = outline_of(puzzle)
    check_given(puzzle, outline)
    check_asked(puzzle, outline)
    assumptions = check_asides(puzzle, outline)
    check_outputs(puzzle, outline)
    assumptions += [_SUMMED] * bool(text.find("summed")) + check_workers(puzzle, outline)
    workers = puzzle.workers[0].value, new_value(puzzle.workers)
    each, new_each = said_of_each(puzzle, outline)
    made = puzzle.outputs[0].value * (workers[0] if each else 1)
    to_make = new_value(puzzle.outputs) * (workers[1] if new_each else 1)
    shares = made / workers[0], to_make / workers[1]
    check_apiece(puzzle, shares)
    if not names_workers(puzzle):
        if shares[1].denominator != 1:  # "How long does it take to make 1 widget?" may mean one machine
            raise Unread(f"The question does not say how many {puzzle.workers[0].head} there are.")
        assumptions.append(_SAME_WORKERS)
    wanted = wanted_unit(text, text.part(text.sentence(ask)))
    return solve(text.tokens[time], workers, (made, to_make), wanted, assumptions)
