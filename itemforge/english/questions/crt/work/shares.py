"""How the work is shared out: 'each' and 'one apiece'."""

from fractions import Fraction

from itemforge.english.questions.crt.clauses import strength, tagged, token_at, unaccounted
from itemforge.english.questions.crt.entities import after, among
from itemforge.english.questions.crt.tokens import Tokens
from itemforge.english.questions.crt.work.counts import Count
from itemforge.english.questions.crt.work.frames import Puzzle
from itemforge.english.questions.crt.work.outline import Outline


def said_of_each(puzzle: Puzzle, outline: Outline) -> tuple[bool, bool]:
    """Whether the first count of outputs is each worker's, and whether the new one is."""
    tokens, workers, outputs = puzzle.text.tokens, puzzle.workers, puzzle.outputs
    each = _one_each(tokens, workers[0], outputs[0])
    counted = outputs[1] if outputs[1] and not outputs[1].relative else None
    new_each = _one_each(tokens, workers[1], counted) if workers[1] and counted else None
    for at in (at for clause in (*outline.given, *outline.asked) for at in clause):
        if tokens[at].tag == "each" and at not in (each, new_each) and not _is_idle(puzzle, at):
            unaccounted(tokens[at])
    if each is not None and not counted:
        unaccounted(tokens[each])
    return each is not None, new_each is not None


def _one_each(tokens: Tokens, workers: Count, outputs: Count) -> int | None:
    """The place of 'each' in '5 machines each make 1 widget' and its like."""
    places = (workers.at - 2, after(tokens, workers.end, "aux"), outputs.end)
    return next((at for at in places if token_at(tokens, at).word == "each" and outputs.value == 1), None)


def _is_idle(puzzle: Puzzle, at: int) -> bool:
    """'Each works at the same rate' changes nothing; 'each makes 5' does."""
    tokens = puzzle.text.tokens
    if puzzle.counted(at) or at + 1 == puzzle.time:
        return True
    if tokens[at].word in ("everyone", "everybody") and tokens[at + 1].tag in ("stop", "be", "owner"):
        return True  # "to serve everyone"
    end = next((n for n in range(at + 1, len(tokens)) if strength(tokens, n) and tokens[n].tag != "with"), at)
    workers = next((count for count in puzzle.workers if count and count.at == at + 2), None)
    phrase = tokens[workers.end if workers else at : end]  # "each of 9 kilns works at the same rate"
    counted = any(among(token.word, puzzle.nouns) for token in phrase[3:] if not token.tag)
    return not counted and bool(tagged(phrase, "rate")) and not any(t.is_number or t.tag == "ask" for t in phrase)


def check_apiece(puzzle: Puzzle, shares: tuple[Fraction, Fraction]) -> None:
    """'One pie each' must agree with the counts, and then no pie can be shared."""
    text = puzzle.text
    for at in text.find("apiece"):
        stated = shares[at >= puzzle.ask]
        if any(share.denominator != 1 for share in shares) or (text.tokens[at].word == "one each" and stated != 1):
            unaccounted(text.tokens[at])
