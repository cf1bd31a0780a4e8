"""Clauses without facts. One that opens the text holds for both statements alike; a later one may set them apart."""

from itertools import pairwise

from itemforge.english.questions.crt.clauses import NOTHING, forbid, tagged, token_at, unaccounted
from itemforge.english.questions.crt.entities import NAMING, after, before, story_words
from itemforge.english.questions.crt.spelling import is_participle, is_plural, same
from itemforge.english.questions.crt.tokens import Token, Tokens
from itemforge.english.questions.crt.work.frames import Puzzle
from itemforge.english.questions.crt.work.kinds import is_a, same_noun
from itemforge.english.questions.crt.work.outline import Outline
from itemforge.english.questions.crt.work.places import brings_work, is_familiar, is_setting, is_shared, phrase_lead

_RULES = ("when", "whenever", "if", "while", "must", "many", "after", "before", "between", "until")
_SEASONS = {"summer", "winter", "spring", "autumn"}
_TELLING = ("rising", "help", "absent", "removing", "undoing", "trade", "reckoning", "ground", "size")


def check_asides(puzzle: Puzzle, outline: Outline) -> list[str]:
    """The assumption, if any, under which they change nothing."""
    text = puzzle.text
    doubtful: list[str] = []
    first = min(clause.start for clause in (*outline.given, *outline.asked))
    for clause in outline.asides:
        aside, sentence = text.part(clause), text.sentence(clause.start)
        forbid(aside, "limit")
        with_new = any(asked.start in sentence for asked in outline.asked)
        if clause.start < first and (not with_new or outline.given[0].start == first):
            _check_opening(puzzle, text.part(sentence) if sentence.stop <= first else aside, aside)
        elif not with_new and puzzle.time in sentence:
            _check_description(puzzle, outline, clause)
        elif _is_related(puzzle, aside) or _is_condition(puzzle, clause, with_new=with_new):
            doubtful += _check_strictly(puzzle, outline, clause)
        else:
            doubtful += _check_loosely(puzzle, outline, clause)
    if len(seasons := _SEASONS & {token.word for token in text.tokens}) > 1:
        unaccounted(Token(max(seasons)))
    _check_rates(puzzle)
    return [f'Assumes that the remark with "{word}" does not change the rate of work.' for word in doubtful[:1]]


def _is_related(puzzle: Puzzle, aside: Tokens) -> bool:
    """Whether it speaks of the workers, their outputs, their tools or their pace."""
    heads = [count.head for count in puzzle.counts]
    return bool(tagged(aside, "they", "each", "rate")) or any(
        is_a(token.word, "topic", "workforce", "machine", "supply")
        or (any(same_noun(token.word, head) for head in heads) and not _modifies(token, following))
        for token, following in pairwise([*aside, NOTHING])
        if token.tag in NAMING
    )


def _modifies(token: Token, following: Token) -> bool:
    """As 'gnome' does in 'the gnome king'."""
    verb = is_plural(following.word) or is_participle(following.word)
    return following.tag in NAMING and not (is_plural(token.word) or verb)


def _is_condition(puzzle: Puzzle, clause: range, *, with_new: bool) -> bool:
    """Whether the question hangs on the clause."""
    text, opener = puzzle.text, puzzle.text.tokens[clause.start]
    if is_a(opener.word.split(" ")[0], "supposing"):
        return True
    if clause.start in text.sentence(puzzle.ask) and (clause.start > puzzle.ask or opener.tag == "with"):
        return True
    if clause.start > puzzle.ask and tagged(text.part(clause), "unit"):
        return True
    return with_new and opener.tag == "which" and puzzle.counted(clause.start - 1)


def _check_opening(puzzle: Puzzle, sentence: Tokens, aside: Tokens) -> None:
    """It may say anything but a rule by which the workers depend on each other."""
    workers = puzzle.workers[0].head
    of_workers = tagged(aside, "each") or any(same_noun(t.word, workers) and is_plural(t.word) for t in sentence)
    of_work = of_workers or _is_related(puzzle, aside)
    for at, token in enumerate(aside):
        denies = token.tag == "hedge" and token.word != "also" and (of_workers or tagged(aside, "aux"))
        rule = of_workers and (token.word in _RULES or token.tag == "risk")
        if is_a(token.word, "untrue") or (of_work and (denies or rule or is_a(token.word, "harm", "limit"))):
            unaccounted(token)
        if same(token.word, workers) and of_workers:
            _check_custom(aside[after(aside, at + 1, "group", "each") :])


def _check_custom(said: Tokens) -> None:
    """'The cooks work in a ring' may say that they depend on each other."""
    if said and (said[0].tag in ("take", "staff") or is_a(said[0].word, "toiling")):
        for token in tagged(said[1:], *NAMING):
            if not is_a(token.word, "setting", "plain"):
                unaccounted(token)


def _check_description(puzzle: Puzzle, outline: Outline, clause: range) -> None:
    """It says more of the first work, which the question then takes over."""
    tokens = puzzle.text.tokens
    if _is_related(puzzle, puzzle.text.part(clause)) or clause.start < puzzle.given.stop:
        forbid(puzzle.text.part(clause), "hedge", "each")
    forbid(puzzle.text.part(clause), "risk", "ordinal")
    for at in clause:
        named = tokens[at].word in (outline.verb, *puzzle.nouns)
        if not named and (is_a(tokens[at].word, "harm", "limit") or is_shared(puzzle, outline, at)):
            unaccounted(tokens[at])


def _check_strictly(puzzle: Puzzle, outline: Outline, clause: range) -> list[str]:
    """Only familiar words may stand here. Returns any others that are very likely idle."""
    tokens, aside = puzzle.text.tokens, puzzle.text.part(clause)
    forbid(aside, "risk", "hedge", "ordinal", "each", *["unit"] * (clause.start > puzzle.ask))
    unknown: Tokens = []
    for at in clause:
        token = tokens[at]
        if token.tag == "late" and not is_a(token.word, "dating"):
            unaccounted(token)
        if token.tag not in NAMING or token.word in (outline.verb, *puzzle.nouns):
            continue
        grown = is_a(token.word, "rising", "size") and not puzzle.workers[1]
        if token.tag == "wary" or grown or is_a(token.word, "harm", "limit") or is_shared(puzzle, outline, at):
            unaccounted(token)
        if not is_familiar(puzzle, outline, at):
            unknown.append(token)
    if unknown and not _is_likely_idle(puzzle, clause):
        unaccounted(unknown[0])
    return story_words(unknown)


def _is_likely_idle(puzzle: Puzzle, clause: range) -> bool:
    """In the classic puzzle, so is what follows 'assuming', and what someone else thinks of the workers."""
    aside = puzzle.text.part(clause)
    words = [word for word in story_words(aside) if word not in puzzle.nouns]
    if not (puzzle.symmetric and puzzle.workers[1]) or any(is_a(word, *_TELLING) for word in words):
        return False
    if tagged(aside, "particle") or any(same_noun(word, puzzle.outputs[0].head) for word in story_words(aside)):
        return False
    if is_a(aside[0].word.split(" ")[0], "granting"):
        return True
    return clause.stop < puzzle.text.sentence(puzzle.ask).start and _is_of_a_person(aside)


def _is_of_a_person(aside: Tokens) -> bool:
    """Whether its subject is 'she', 'the owner' or a name."""
    start = after(aside, 0, "link", "comma", "and", "which") if aside[0].tag != "det" else 0
    subject = aside[start : start + 2]
    named = bool(subject) and subject[0].tag == "" and token_at(aside, start - 1).tag != "det"
    named = named and not is_plural(subject[0].word) and not is_a(subject[0].word, "setting", "topic")
    return named or any(
        token.tag == "person" or is_a(token.word, "onlooker", "overseer") for token in aside[: start + 3]
    )


def _check_loosely(puzzle: Puzzle, outline: Outline, clause: range) -> list[str]:
    """It speaks of something else. What people do is part of the story; what befalls a thing may be more."""
    tokens, aside = puzzle.text.tokens, puzzle.text.part(clause)
    forbid(aside, "risk")
    unknown = []
    for at in clause:
        token = tokens[at]
        if brings_work(puzzle, at):
            continue
        compares = token.word.endswith("er") and (tokens[at - 1].tag == "be" or same(tokens[at - 1].word, "get"))
        sized = is_a(token.word, "size") and tokens[at - 1].tag == "be"
        if (
            compares
            or sized
            or is_a(token.word, "harm", "limit")
            or (at > puzzle.ask and is_a(token.word, "reckoning"))
        ):
            unaccounted(token)
        if token.tag in NAMING and phrase_lead(tokens, at).tag == "place" and not is_setting(puzzle, outline, at):
            unaccounted(token)
        if token.tag in NAMING and not is_familiar(puzzle, outline, at):
            unknown.append(token.word)
    alone = clause.stop == puzzle.text.sentence(clause.start).stop
    return unknown if alone and aside[0].tag == "det" and not _is_of_a_person(aside) else []


def _check_rates(puzzle: Puzzle) -> None:
    """A steady rate is that of each worker, and the pieces of work are as many and as large as they seem."""
    made, tokens = puzzle.outputs[0], puzzle.text.tokens
    for at in range(puzzle.given.start, len(tokens) - 1):
        first, second = tokens[at : at + 2]
        if first.tag in ("total", "owner") and second.tag == "rate" and is_a(second.word.split()[0], "measure"):
            unaccounted(second)  # "the team's rate stays the same"
        if first.word == "same" and same(second.word, made.head) and made.value > 1 and not is_plural(second.word):
            unaccounted(first)
        said = is_a(first.word, "size") and tokens[before(tokens, at)].tag == "be" and second.tag == "stop"
        if said and at >= puzzle.given.stop:  # "the new pies are huge"
            unaccounted(first)
