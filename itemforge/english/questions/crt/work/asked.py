"""The second statement. A word that the first lacks must be a familiar one, or stand where it can do no harm."""

from itemforge.english.questions.crt.clauses import forbid, tagged, token_at, unaccounted
from itemforge.english.questions.crt.entities import NAMING, Name, after, among, before, name_at, story_words
from itemforge.english.questions.crt.spelling import is_participle, is_plural, same
from itemforge.english.questions.crt.tokens import Token, Tokens
from itemforge.english.questions.crt.work.counts import Count, narrows
from itemforge.english.questions.crt.work.frames import Puzzle
from itemforge.english.questions.crt.work.kinds import is_a, is_same_work, is_their_trade, same_noun
from itemforge.english.questions.crt.work.outline import Outline
from itemforge.english.questions.crt.work.places import (
    brings_work,
    is_familiar,
    is_setting,
    is_shared,
    is_work,
    name_start,
    phrase_lead,
)
from itemforge.english.questions.crt.work.roles import lead_of, verb_of
from itemforge.english.questions.reading import Unread

_OTHER_WORK = "The question is about other work than the rate is given for."


def check_asked(puzzle: Puzzle, outline: Outline) -> None:
    tokens = puzzle.text.tokens
    _check_nouns(puzzle, outline)
    verb = _new_verb(puzzle, outline)
    for clause in outline.asked:
        free = _free(puzzle, outline, clause)
        for at in clause:
            if not (puzzle.counted(at) or tokens[at] is verb):
                _check_word(puzzle, outline, at, free=at in free)
    _check_question(puzzle, outline)
    if puzzle.outputs[1]:
        _check_phrases(tokens, puzzle.outputs[0], puzzle.outputs[1], outline)


def _check_nouns(puzzle: Puzzle, outline: Outline) -> None:
    for old, new in (puzzle.workers, puzzle.outputs):
        word = narrows(new, old) if new else ""
        if word and new and new.at < old.at and new.words[-len(old.words) :] == old.words:
            word = word if is_a(word, "size", "harm") else ""  # the fuller name comes first
        if word and not (is_their_trade(outline.verb, [word]) or (old is puzzle.workers[0] and not old.head)):
            unaccounted(Token(word))


def _new_verb(puzzle: Puzzle, outline: Outline) -> Token | None:
    """What the workers do to the new outputs, which must be what they did before."""
    tokens, (old, new) = puzzle.text.tokens, puzzle.outputs
    verb = verb_of(tokens, new, puzzle.counts) if new else None
    if not (new and verb) or not _is_their_doing(puzzle, outline, new):
        return None
    asking = new.at in outline.question and token_at(tokens, lead_of(tokens, new) - 1).tag == "to"
    if is_a(verb.word, "wanting", "job", *["setting"] * (not asking)) and not (asking and is_a(verb.word, "shopping")):
        return None
    ordered = token_at(tokens, new.at - 1).tag == "group" and is_a(verb.word, "meeting", "assigning")
    if not (ordered or is_work(puzzle, outline, verb.word)):
        raise Unread(_OTHER_WORK)
    # "Paint the doors of 4 houses" is less work than "paint 8 houses".
    noun = token_at(tokens, old.at - 2).word
    part = (
        token_at(tokens, old.at - 1).tag == "of" and noun != outline.verb and not is_a(noun, "job", "making", "class")
    )
    if part and tokens[new.at - 1] is verb and same(verb.word, outline.verb):
        raise Unread(_OTHER_WORK)
    return verb


def _is_their_doing(puzzle: Puzzle, outline: Outline, outputs: Count) -> bool:
    """Otherwise the verb only brings in the work, as in 'a storm damages 30 roofs'."""
    if outputs.at in outline.question:
        return True
    clause = next(clause for clause in outline.asked if outputs.at in clause)
    tokens, workers = puzzle.text.tokens, puzzle.workers[1]
    subject = puzzle.text.part(range(clause.start, outputs.at))
    return (
        bool(workers and workers.at in clause)
        or bool(tagged(subject, "they", "to"))
        or any(same_noun(token.word, puzzle.workers[0].head) for token in subject)
        or tokens[clause.start].tag == "which"
    )


def _free(puzzle: Puzzle, outline: Outline, clause: range) -> set[int]:
    """The places where the story may go its own way: who brings in the new counts, and how they turn up."""
    tokens = puzzle.text.tokens
    counts = [count for count in puzzle.counts if count.at in clause]
    if clause.start in outline.question or puzzle.ask in clause:
        names = (name_at(tokens, at) for at in clause if at > puzzle.ask and tokens[at - 1].tag == "det")
        bodies = (at for name in names if _holds_workers(puzzle, name) for at in range(name.start, name.end))
        return {*range(clause.start, min([puzzle.ask, *(count.at for count in counts)])), *bodies}
    if not counts:
        return set()
    free = set(range(clause.start, counts[0].at))
    if len(counts) == 1 and (puzzle.symmetric or counts[0] == puzzle.outputs[1]):
        verb = after(tokens, counts[0].end, "aux", "be", "have", "to", "take")
        done_to = verb > counts[0].end and counts[0] == puzzle.outputs[1]  # "60 pies must be eaten"
        free.update([verb] * (not done_to or is_a(tokens[verb].word, "joining", "assigning")))
    return free


def _holds_workers(puzzle: Puzzle, name: Name) -> bool:
    """As in 'a knitting circle of 24' and 'a laundry with 30 washers', but not 'the best of 24'."""
    tokens, new = puzzle.text.tokens, puzzle.workers[1]
    if not name.words or not token_at(tokens, name.end + 1).is_number:
        return False
    if tokens[name.end].tag != "of":
        return tokens[name.end].tag in ("group", "with", "staff")
    whole = not is_a(name.words[-1], "absent", "help", "trade", "overseer", "portion")
    return bool(new and new.at == name.end + 1) and tokens[name.start - 1].word in ("a", "an") and whole


def _check_word(puzzle: Puzzle, outline: Outline, at: int, *, free: bool) -> None:
    tokens = puzzle.text.tokens
    token = tokens[at]
    forbid([token], "risk", "hedge", "ordinal", "limit")
    if (token.word == "after" and at + 1 != puzzle.ask) or (
        token.tag == "late" and not (free and is_a(token.word, "dating"))
    ):
        unaccounted(token)
    if token.tag not in NAMING or token.word in outline.work or among(token.word, (*puzzle.nouns, outline.verb)):
        return
    hinders = is_a(token.word, "harm", "limit") and not brings_work(puzzle, at)
    if token.tag == "wary" or hinders or is_shared(puzzle, outline, at):
        unaccounted(token)
    lead = phrase_lead(tokens, at)
    if lead.tag == "place" or (lead.tag == "to" and tokens[name_start(tokens, at) - 1].tag == "det" and not free):
        known = is_setting(puzzle, outline, at)
    else:
        known = free or is_familiar(puzzle, outline, at) or _is_time_spent(puzzle, outline, at)
    if not known:
        unaccounted(token)


def _is_time_spent(puzzle: Puzzle, outline: Outline, at: int) -> bool:
    """Whatever stands for 'take' in 'how long will 9 cooks be absorbed in baking'."""
    tokens = puzzle.text.tokens
    if at not in outline.question or tagged(puzzle.text.part(outline.question), "take"):
        return False
    passive = tokens[at - 1].tag in ("be", "have") and is_participle(tokens[at].word)
    leads_on = tokens[at + 1].word in ("in", "on", "with") or tokens[at + 1].word.endswith("ing")
    return passive and leads_on and bool(puzzle.outputs[1] and at < puzzle.outputs[1].at)


def _check_question(puzzle: Puzzle, outline: Outline) -> None:
    """Not how long the pies keep, nor how long one of them takes, nor what the clock shows."""
    tokens, ask, made = puzzle.text.tokens, puzzle.ask, puzzle.outputs[1]
    if tokens[ask].word == "what time" and token_at(tokens, ask - 1).word in ("at", "by"):
        unaccounted(tokens[ask])
    if tokens[ask + 1].tag == "of" and tokens[ask].word.startswith("how many"):
        unaccounted(tokens[ask + 2])
    if tokens[ask].word == "how long" and tokens[ask + 1].tag == "be" and made and made.at - ask in (2, 3):
        unaccounted(tokens[ask])  # "how long are the 27 beams"
    if is_a(tokens[ask + 1].word, "deadline"):
        unaccounted(tokens[ask + 1])
    for at in outline.question:
        word, previous = tokens[at].word, tokens[at - 1]
        if tokens[at].tag == "until" and is_a(tokens[at + 1].word, "setting"):
            unaccounted(tokens[at])
        if tokens[at].tag not in NAMING or puzzle.counted(at) or is_same_work(word, outline.work):
            continue
        one = same(word, puzzle.outputs[0].head) and previous.word in ("a", "an") and not is_plural(word)
        second = tokens[before(tokens, at, "link")].tag == "and" and tokens[at + 1].tag in ("they", "number")
        first = tokens[at + 1].tag == "and" and is_same_work(tokens[at + 2].word, [outline.verb])
        placed = tokens[before(tokens, at, "", "owner")].tag in ("place", "same", "prep")
        met = is_a(word, "meeting") and any(is_a(token.word, "job") for token in puzzle.text.part(outline.question))
        begun = is_a(word, "trying") and (tokens[at + 1].tag == "to" or tokens[at + 1].word.endswith("ing"))
        part = tokens[at + 1].tag == "of" and made is not None and made.at == at + 2 and is_a(word, "setting")
        if (
            one
            or second
            or first
            or begun
            or part
            or word == "gone"
            or (is_a(word, "aftermath") and not (placed or met))
        ):
            unaccounted(tokens[at])
    _check_both_tasks(puzzle, outline)


def _check_both_tasks(puzzle: Puzzle, outline: Outline) -> None:
    """A rate for 'wash and dry' is none for 'dry'."""
    tokens = puzzle.text.tokens
    at = lead_of(tokens, puzzle.outputs[0])
    if outline.verb and token_at(tokens, at - 1).tag == "and" and not puzzle.counted(at - 2):
        asked = story_words([tokens[n] for clause in outline.asked for n in clause])
        if tokens[at - 2].tag in NAMING and among(outline.verb, asked) != among(tokens[at - 2].word, asked):
            raise Unread(_OTHER_WORK)


def _phrase_after(tokens: Tokens, count: Count) -> list[str]:
    """The words of 'to the nest' or 'out of marble'."""
    start = after(tokens, count.end, "place", "to", "prep", "particle", "of", "with")
    opened = start > count.end and (tokens[count.end].tag != "to" or tokens[count.end + 1].tag == "det")
    return list(name_at(tokens, start).words) if opened else []


def _check_phrases(tokens: Tokens, old: Count, new: Count, outline: Outline) -> None:
    """'From oak' is other work than 'from pine'."""
    first, joint = _phrase_after(tokens, old), tokens[new.end].word
    if new.at in outline.question and (
        joint in ("to", "into", "onto", "from", "up", "down", "across") or (first and joint == tokens[old.end].word)
    ):
        for word in _phrase_after(tokens, new):
            if not among(word, (*first, *outline.work)):
                unaccounted(Token(word))
