"""The statement that gives the rate. Its words are free, as long as the work is done, and done in the stated time."""

from itemforge.english.questions.crt.clauses import forbid, tagged, token_at, unaccounted
from itemforge.english.questions.crt.entities import NAMING, after, among, before, story_words
from itemforge.english.questions.crt.spelling import is_participle, is_plural
from itemforge.english.questions.crt.tokens import Token, Tokens
from itemforge.english.questions.crt.work.frames import Puzzle, new_value
from itemforge.english.questions.crt.work.kinds import is_a, is_same_work, is_their_trade
from itemforge.english.questions.crt.work.outline import Outline
from itemforge.english.questions.crt.work.roles import by_name, lead_of
from itemforge.english.questions.reading import Unread

_LOOSE = ("about", "around", "near", "under", "over")


def check_given(puzzle: Puzzle, outline: Outline) -> None:
    tokens, core = puzzle.text.tokens, puzzle.given
    again = story_words([tokens[at] for clause in outline.asked for at in clause])
    for at in (at for clause in outline.given for at in clause):
        token = tokens[at]
        named = puzzle.counted(at) or token.word == outline.verb or among(token.word, again)
        if token.tag in ("risk", "hedge", "ordinal", "limit") or (is_a(token.word, "limit") and not named):
            unaccounted(token)
        if at >= core.start and not named and token.tag in NAMING and is_a(token.word, "harm", "trying"):
            unaccounted(token)
    if is_a(outline.verb, "trying"):
        unaccounted(Token(outline.verb))
    for at in puzzle.text.find("number"):
        previous = token_at(tokens, at - 1)
        scaled = token_at(tokens, at - 3).tag in (*NAMING, "det", "it", "staff")  # "scale that up to 9 cooks"
        capped = previous.tag == "to" and tokens[at - 2].word == "up"
        capped &= not (scaled and any(count and count.at == at for count in puzzle.workers))
        if capped or previous.word in _LOOSE or previous.tag == "late":
            unaccounted(previous)
    _check_time(puzzle)
    _check_time_clause(puzzle, outline)
    _check_alone(puzzle)
    _check_shareable(puzzle, outline)


def _check_time(puzzle: Puzzle) -> None:
    """The time must be how long the work takes, and not a break, a head start or how long a store lasts."""
    tokens, time = puzzle.text.tokens, puzzle.time
    previous, following = token_at(tokens, time - 1), tokens[time + 1]
    if not tokens[time].value:
        unaccounted(tokens[time])
    forbid([following], "late")
    forbid(tokens[puzzle.given.start : puzzle.given.stop], "late")
    if is_a(following.word, "apart") or previous.tag == "until":
        unaccounted(following if previous.tag != "until" else previous)
    spent = puzzle.counted(time - 1) or is_a(previous.word, "spending", "job")
    if previous.tag == "with" or (previous.tag in NAMING and not spent):
        unaccounted(previous)
    if previous.word == "after" and not tagged(tokens[max(0, time - 4) : time + 6], "be", "have"):
        unaccounted(previous)
    if previous.word == "for" and following.tag != "to":
        verb = token_at(tokens, time - 2)
        busy = is_a(verb.word, "toiling") or is_their_trade(verb.word, puzzle.workers[0].words)
        if not (busy or (puzzle.symmetric and puzzle.counted(time - 2))):
            unaccounted(tokens[time])


def _check_time_clause(puzzle: Puzzle, outline: Outline) -> None:
    """A clause that has only the time must be about the work, unlike 'the shop closes in 6 hours'."""
    tokens = puzzle.text.tokens
    clause = next(clause for clause in outline.given if puzzle.time in clause)
    if not any(count.at in clause for count in puzzle.counts):
        for at in range(clause.start, puzzle.time):
            word = tokens[at].word
            idle = is_a(word, "plain", "making", "job", "spending", "workforce") or among(word, puzzle.nouns)
            if tokens[at].tag in NAMING and not (idle or is_same_work(word, [outline.verb])):
                unaccounted(tokens[at])


def _check_alone(puzzle: Puzzle) -> None:
    """Nothing may be added to a count, as in '5 workers and a foreman'."""
    tokens = puzzle.text.tokens
    for at in range(puzzle.workers[0].end, puzzle.outputs[0].at):
        other = is_a(tokens[at].word, "machine", "trade", "overseer") and not among(tokens[at].word, puzzle.nouns)
        if other and tokens[at - 1].tag == "det":
            unaccounted(tokens[at])
    for count in filter(None, puzzle.workers):
        joint = before(tokens, count.at)
        subject = before(tokens, joint, *NAMING, "person", "owner")
        opens = token_at(tokens, subject).tag in ("stop", "link", "comma", "take", "say", "prep")
        if (
            token_at(tokens, joint).tag == "and"
            and opens
            and 1 < joint - subject <= 3
            and not _is_clause(tokens[subject + 1 : joint])
        ):
            unaccounted(tokens[joint])  # "Aiko and her 2 sisters"
    for count in puzzle.counts:
        if tokens[count.end].tag != "and" or any(other.at == count.end + 1 for other in puzzle.counts):
            continue
        noun = after(tokens, count.end + 1, *NAMING)
        goes_on = after(tokens, noun, "of", "prep", "aux", "be", "have", "group", "staff", "take", "with")
        thing = tokens[count.end + 1].tag in ("det", "person") and count.end < puzzle.given.stop
        thing &= token_at(tokens, count.end + 2).tag != "aux"  # "give me 5 masons and I will"
        added = tokens[count.end + 1].word in ("a", "an") or (thing and count.at in puzzle.given)
        counted = tokens[goes_on].is_number and (goes_on > noun or is_a(tokens[noun - 1].word, "job", "wanting"))
        if (added and not counted) or (count.end + 1 == puzzle.time and count.at in puzzle.given and _uses_up(puzzle)):
            unaccounted(tokens[count.end + 1])


def _is_clause(words: Tokens) -> bool:
    return len(words) > 1 and (is_plural(words[-1].word) or is_participle(words[-1].word))


def _uses_up(puzzle: Puzzle) -> bool:
    """'It takes 3 eggs and 3 minutes' counts no workers."""
    return not is_a(puzzle.workers[0].head, "machine", "trade", "person") and not puzzle.workers[0].head.endswith("ers")


def _check_shareable(puzzle: Puzzle, outline: Outline) -> None:
    """Some things each one does in full, however many others do them too, and some take as long as they take."""
    tokens, made, workers = puzzle.text.tokens, puzzle.outputs[0], puzzle.workers[0]
    lead = token_at(tokens, before(tokens, made.at))
    if is_a(outline.verb, "joint") or (lead.word == "into" and not puzzle.symmetric):
        unaccounted(lead)
    for word in outline.work:
        if is_a(word, "travel") and made.unit and (word == outline.verb or not (outline.verb and made.words)):
            raise Unread("A distance is not shared out among those who travel it.")
    crossed = is_a(outline.verb, "crossing") and not puzzle.symmetric
    if crossed or (is_a(outline.verb, "travel", "ending") and is_a(made.head, "course")):
        raise Unread("A distance is not shared out among those who travel it.")
    if is_a(outline.verb, "extent") and made.unit and not (made.words or tagged(tokens, "total", "summed")):
        raise Unread("A length is not shared out among those who gain or lose it.")
    built_for_it = is_a(workers.head, "machine") or is_their_trade(outline.verb, workers.words)
    built_for_it |= bool(by_name(workers)) and workers.value > 1 and new_value(puzzle.workers) == workers.value
    transitive = token_at(tokens, lead_of(tokens, made)).word == outline.verb
    fixed = [word for word in (*outline.work, *puzzle.nouns) if is_a(word, "indivisible")]
    fixed += [word for word in outline.work if is_a(word, "unshared") and not (built_for_it and transitive)]
    if fixed and not puzzle.symmetric:
        raise Unread(f'The time may not depend on the number of workers ("{fixed[0]}").')
