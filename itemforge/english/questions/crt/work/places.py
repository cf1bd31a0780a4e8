"""Whether a word does no harm in the place where it stands."""

from itemforge.english.questions.crt.clauses import token_at
from itemforge.english.questions.crt.entities import NAMING, among, before, name_at, story_words
from itemforge.english.questions.crt.tokens import Token, Tokens
from itemforge.english.questions.crt.work.frames import Puzzle
from itemforge.english.questions.crt.work.kinds import is_a, is_same_work, is_their_trade, same_noun
from itemforge.english.questions.crt.work.outline import Outline

_IDLE = ("plain", "making", "job", "wanting", "workforce", "asking", "alike", "told", "setting", "onlooker")


def name_start(tokens: Tokens, at: int) -> int:
    while token_at(tokens, at - 1).tag in (*NAMING, "owner"):
        at -= 1
    return at


def phrase_lead(tokens: Tokens, at: int) -> Token:
    """The word before the noun phrase that holds `at`."""
    return token_at(tokens, before(tokens, name_start(tokens, at)))


def is_work(puzzle: Puzzle, outline: Outline, word: str) -> bool:
    """Whether `word` may name the work of the first statement. 'Make' may stand for 'paint', but not the reverse."""
    general = is_a(word, "making") and not (
        is_a(word, "building") and outline.verb and not is_a(outline.verb, "making", "creating")
    )
    if general or is_same_work(word, outline.work) or is_their_trade(word, puzzle.workers[0].words):
        return True
    if not outline.verb or is_a(outline.verb, "ending"):
        return not is_a(word, "undoing") and all(is_a(other, "plain", "making", "setting") for other in outline.work)
    return is_a(outline.verb, "making") and (is_a(word, "creating") or among(word, puzzle.outputs[0].words))


def is_familiar(puzzle: Puzzle, outline: Outline, at: int) -> bool:
    """Whether the word brings in nothing that could bear on the work."""
    tokens = puzzle.text.tokens
    word, previous = tokens[at].word, token_at(tokens, at - 1)
    if previous.word == "in" and is_a(word, "workforce", "job") and tokens[at + 1].tag not in NAMING:
        return False  # "in pairs", "in batches", "in order"
    if is_a(word, *_IDLE) or any(same_noun(word, noun) for noun in puzzle.nouns):
        return True
    if is_same_work(word, outline.work) or is_their_trade(word, puzzle.nouns):
        return True
    if previous.tag == "to" or word.endswith(("ing", "ed")):
        return is_work(puzzle, outline, word)
    return among(word, (*outline.told, *story_words(tokens[: puzzle.text.sentence(at).start])))


def is_setting(puzzle: Puzzle, outline: Outline, at: int) -> bool:
    """Any place may set the scene. Within the question, an unknown one ('in the dark') may make the work harder."""
    tokens = puzzle.text.tokens
    name = name_at(tokens, name_start(tokens, at))
    if all(is_familiar(puzzle, outline, n) for n in range(name.start, name.end) if tokens[n].tag in NAMING):
        return True
    if any(is_a(word, "harm", "size", "ground") for word in name.words) or tokens[name.start - 1].word == "in":
        return False
    if at not in puzzle.text.sentence(puzzle.ask) or (at < puzzle.ask and phrase_lead(tokens, at).word == "at"):
        return True
    return any(is_a(head, "setting", "job") for head in name.heads[:1])


def is_shared(puzzle: Puzzle, outline: Outline, at: int) -> bool:
    """As 'the same oven' is."""
    tokens = puzzle.text.tokens
    word = tokens[at].word
    if token_at(tokens, at - 1).tag != "same" or tokens[at].tag not in NAMING or among(word, puzzle.nouns):
        return False
    abstract = any(is_a(t.word, "setting", "measure", "job", "workforce") for t in tokens[at : at + 2])
    return not (
        abstract
        or is_a(word, "person", "device", "output")
        or is_same_work(word, outline.work)
        or puzzle.workers[0].head.endswith(word)
    )


def brings_work(puzzle: Puzzle, at: int) -> bool:
    """As a storm does that opens a sentence about the new work."""
    new, sentence = puzzle.outputs[1], puzzle.text.sentence(at)
    opens = bool(new and at < new.at < sentence.stop) and puzzle.ask not in sentence
    return opens and is_a(puzzle.text.tokens[at].word, "weather")
