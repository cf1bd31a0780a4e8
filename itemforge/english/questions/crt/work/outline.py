"""The clauses of a parallel-work problem, sorted by what they do."""

from itertools import pairwise
from typing import NamedTuple

from itemforge.english.questions.crt.entities import story_words
from itemforge.english.questions.crt.work.frames import Puzzle
from itemforge.english.questions.crt.work.kinds import is_a
from itemforge.english.questions.crt.work.roles import verb_of

_CUTS = ("stop", "comma", "link", "which", "and")


class Outline(NamedTuple):
    given: list[range]  # the clauses that give the rate
    asked: list[range]  # those with a new count or the question
    asides: list[range]
    question: range  # from the question word up to the first condition
    work: list[str]  # the words in which the first statement tells of the work
    verb: str  # the one of them that says what is done to the outputs
    told: list[str]  # all story words of the first statement


def outline_of(puzzle: Puzzle) -> Outline:
    text, core = puzzle.text, puzzle.given
    facts = [puzzle.time, puzzle.ask, *(count.at for count in puzzle.counts)]
    new = [puzzle.ask, *(count.at for count in (puzzle.workers[1], puzzle.outputs[1]) if count)]
    later = [at for at in facts if (at not in core and at >= min(new)) or at >= core.stop]
    question = _question(puzzle)
    given: list[range] = []
    asked: list[range] = []
    asides: list[range] = []
    for clause in _clauses(puzzle, later):
        if any(at in clause for at in later):
            asked.append(clause)
        elif any(at in clause for at in facts):
            given.append(clause)
        else:
            (asked if clause.start in question else asides).append(clause)
    verb = verb_of(text.tokens, puzzle.outputs[0], puzzle.counts)
    spoken = [at for clause in given for at in clause if at >= core.start and not puzzle.counted(at)]
    work = story_words([text.tokens[at] for at in spoken] + ([verb] if verb else []))
    told = story_words([text.tokens[at] for clause in given for at in clause])
    return Outline(given, asked, asides, question, work, verb.word if verb else "", told)


def _question(puzzle: Puzzle) -> range:
    tokens, end = puzzle.text.tokens, puzzle.text.sentence(puzzle.ask).stop
    if puzzle.ask < puzzle.given.start:
        end = min(end, puzzle.given.start)
    links = (at for at in range(puzzle.ask, end) if tokens[at].tag == "link" and not is_a(tokens[at].word, "dating"))
    return range(puzzle.ask, next(links, end))


def _clauses(puzzle: Puzzle, later: list[int]) -> list[range]:
    """Each starts with the word that joins it on. None holds facts of both statements."""
    tokens, core = puzzle.text.tokens, puzzle.given
    cuts = {0, *puzzle.text.find(*_CUTS)}
    if any(at >= core.stop and cuts.isdisjoint(range(core.stop, at + 1)) for at in later):
        cuts.add(core.stop)
    if any(at < core.start and cuts.isdisjoint(range(at + 1, core.start + 1)) for at in later):
        cuts.add(core.start)
    spans = (range(start + (tokens[start].tag == "stop"), end) for start, end in pairwise(sorted(cuts)))
    return [span for span in spans if span]
