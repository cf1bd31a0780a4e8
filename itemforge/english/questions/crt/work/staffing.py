"""That the new counts are of those who work and of what is still to be made, and what holds where there are none."""

from itemforge.english.questions.crt.clauses import strength, tagged, token_at, unaccounted
from itemforge.english.questions.crt.entities import NAMING, after, among, before, story_words
from itemforge.english.questions.crt.spelling import is_participle, is_plural, same
from itemforge.english.questions.crt.work.counts import Count
from itemforge.english.questions.crt.work.frames import Puzzle, new_value
from itemforge.english.questions.crt.work.kinds import is_a, same_noun
from itemforge.english.questions.crt.work.outline import Outline
from itemforge.english.questions.reading import Unread

_DEFINITE = ("the", "these", "those", "same", "that", "this", "his", "her", "their", "its", "my", "our", "your")
_REPLACED = "Assumes that the new count of workers is all of them, and not on top of the first."


def check_workers(puzzle: Puzzle, outline: Outline) -> list[str]:
    """The assumptions, if any, under which the new count is of all who work."""
    tokens, (old, new) = puzzle.text.tokens, puzzle.workers
    for at in puzzle.text.find("grown"):
        if not (new and puzzle.symmetric and at < new.at and at not in outline.question):
            unaccounted(tokens[at])
    if not new:
        return []
    if new_value(puzzle.workers) != old.value and any(token.word == "workers" for token in tagged(tokens, "kept")):
        unaccounted(tokens[new.at])
    if new.added:
        asked = puzzle.text.part(outline.question)
        named = any(t.tag == "they" or t.word == "new" or same(t.word, new.head) for t in asked)
        if named and not any(t.word in ("all", "together") or t.tag == "total" for t in asked):
            raise Unread(f"The question may be about the new {new.head} alone.")
        return []
    if new.at in outline.question:
        _check_company(puzzle, new)
        return []
    _check_present(puzzle, new)
    lead = token_at(tokens, before(tokens, new.at, "group")).word.split(" ")[0]
    if puzzle.symmetric or new.relative or not (is_a(lead, "adding") or is_a(tokens[new.end].word, "adding")):
        return []
    if new.value <= old.value or (old.value + new.value) * puzzle.outputs[0].value == old.value * new_value(
        puzzle.outputs
    ):
        raise Unread(f"The new {new.head} may be on top of the first ones.")
    return [_REPLACED]


def _check_present(puzzle: Puzzle, new: Count) -> None:
    """They are not the ones who are away."""
    tokens = puzzle.text.tokens
    lead = before(tokens, new.at, "group", "of")
    previous = token_at(tokens, lead)
    end = next(at for at in range(new.end, len(tokens)) if strength(tokens, at))
    said = tokens[new.end : end]
    away = is_a(previous.word, "removing") or previous.word == "away"
    away |= previous.word == "by" and not (new.head and is_participle(tokens[lead - 1].word))  # "cut the team by 2"
    away |= previous.word == "by" and is_a(tokens[lead - 1].word, "rising", "joining")
    away |= previous.word in ("down", "off", "out") and tokens[lead - 1].tag == "be"
    if not any(new.at < count.at < end for count in puzzle.counts):
        away |= any(is_a(token.word, "removing", "absent") for token in said)
        if new.value < puzzle.workers[0].value and not new.relative:
            away |= any(token.word in ("off", "out", "down") for token in said)
            away |= not all(is_a(word, "present") for word in story_words(said))
            away |= previous.tag in NAMING and not is_a(previous.word, "wanting", "present", "workforce")
    if away:
        raise Unread(f"The {tokens[new.at].word} {new.head} may be those who do not work.")


def _check_company(puzzle: Puzzle, new: Count) -> None:
    """The question is not how long it takes to find them, and nobody works beside them."""
    tokens = puzzle.text.tokens
    lead = before(tokens, new.at, "group")
    if token_at(tokens, lead - 1).tag == "to" and tokens[lead].tag in (*NAMING, "staff"):
        unaccounted(tokens[lead])
    joint, other = tokens[new.at - 1], token_at(tokens, new.at - 2).word
    peer = same(other, new.head) or is_a(other, "trade", "machine")
    if joint.tag == "with" and peer and tokens[new.at - 3].tag == "det":
        unaccounted(joint)
    if joint.tag == "and" and not any(count.end == new.at - 1 for count in puzzle.counts):
        unaccounted(joint)
    if tokens[new.end].tag in ("and", "with") and tokens[new.end + 1].tag in ("det", "person"):
        noun = tokens[after(tokens, new.end + 1)]
        if not (noun.is_number or noun.tag in ("group", "same") or is_a(noun.word, "job", "measure")):
            unaccounted(noun)


def check_outputs(puzzle: Puzzle, outline: Outline) -> None:
    """'4 pies are done' and '18 pies in all' take in earlier work, as does the total time after 'then they bake'."""
    text, (old, new) = puzzle.text, puzzle.outputs
    tokens, question = text.tokens, outline.question
    kept = any(token.word == "outputs" for token in tagged(tokens, "kept"))
    openers = (
        tokens[span.start] for span in text.sentences() if puzzle.time < span.start <= span.stop <= question.start
    )
    if any(token.word.split(" ")[0] in ("then", "later", "afterwards") for token in openers):
        for token in text.part(question):
            if token.tag == "total" or not {"total", "both"}.isdisjoint(token.word.split()):
                unaccounted(token)
    if not new:
        if not (kept or _is_recalled(puzzle, old, "job")):
            raise Unread(f"The question does not say how many {old.head} there are.")
        return
    if new.added or (kept and new.value != old.value):
        unaccounted(tokens[new.at])
    if puzzle.workers[1] or new.relative:
        return
    state = token_at(tokens, after(tokens, new.end, "be", "have"))
    done = state is not tokens[new.end] and state.word in ("done", "ready", "finished", "complete")
    held = tokens[new.at - 1].tag in ("have", "be") and tokens[new.end].tag != "to"
    there = tagged(tokens[question.start : new.at], "have", "be")
    summed = there and ("total" in (tokens[new.end].tag, tokens[new.at - 1].tag) or there[-1].word == "there are")
    if summed or (new.at not in question and (done or (held and not names_workers(puzzle, firmly=True)))):
        raise Unread(f"The reader cannot tell how many {new.head} are still to be made.")


def names_workers(puzzle: Puzzle, *, firmly: bool = False) -> bool:
    """Whether the question counts its workers or points back to the first ones. It may not name any others."""
    text, old = puzzle.text, puzzle.workers[0]
    if puzzle.workers[1] or any(token.word == "workers" for token in tagged(text.tokens, "kept")):
        return True
    if firmly:
        return False
    if _is_recalled(puzzle, old, "workforce"):
        return True
    told = [token.word for token in text.tokens[: puzzle.given.stop]]
    for at in range(min(text.sentence(puzzle.time).stop, puzzle.ask), len(text.tokens)):
        token = text.tokens[at]
        if token.tag in (*NAMING, "person", "elsewhere", "staff") and not puzzle.counted(at):
            again = among(token.word, told) and not same(token.word, old.head)
            if not (again or is_a(token.word, "making", "job", "wanting")):
                raise Unread(f"The question does not say how many {old.head} there are.")
    return False


def _is_recalled(puzzle: Puzzle, old: Count, kind: str) -> bool:
    """Whether the second statement points back to `old`, by its noun, a noun of the `kind` or a pronoun."""
    tokens, span = puzzle.text.tokens, puzzle.text.sentence(puzzle.ask)
    told = [token.word for token in tokens[: puzzle.given.stop]]
    others = [c for c in (puzzle.workers[1], puzzle.outputs[1]) if c and kind != "job"]
    for at in sorted({*span, *(n for count in others for n in puzzle.text.sentence(count.at))} - set(puzzle.given)):
        word, previous = tokens[at].word, token_at(tokens, at - 1)
        general = is_a(word, kind) and (word != "order" or previous.tag == "same" or word in told)
        named = tokens[at].tag in NAMING and (general or any(same_noun(word, noun) for noun in old.words))
        named |= (
            kind != "job"
            and len(word) > 3
            and (old.head.endswith(word) or (is_plural(word) and is_a(word, "person", "device")))
        )
        if named and (previous.word in _DEFINITE or previous.tag in ("same", "owner") or previous.word == "original"):
            return True
        if tokens[at].tag == "they" and previous.tag != "of" and (kind != "job" or at == span.stop - 1):
            return True
        speaker = word in ("we", "us") and not {"we", "us", "our", "people"}.isdisjoint(told)
        if kind != "job" and (speaker or (old.value == 1 and word in ("he", "she", "him"))):
            return True
    return False
