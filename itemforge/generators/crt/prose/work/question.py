"""That a parallel-work problem asks how long the work takes, and that its new counts are the ones at work."""

from itertools import pairwise

from itemforge.generators.crt.prose.clauses import Passage, strength, tagged, token_at, unaccounted
from itemforge.generators.crt.prose.entities import NAMING, after, among, before, name_at, story_words
from itemforge.generators.crt.prose.reading import Unread
from itemforge.generators.crt.prose.spelling import is_plural, same
from itemforge.generators.crt.prose.tokens import Tokens
from itemforge.generators.crt.prose.work.counts import LEXICON, Change, Count, verb_of
from itemforge.generators.crt.prose.work.words import is_same_work, is_their_trade


def check_question(text: Passage, workers: Change, outputs: Change, ask: int) -> None:
    counts = [count for count in (*workers, *outputs) if count]
    clause = asking_clause(text, ask)
    _check_asked(text, clause, counts, outputs)
    if workers[1]:
        _check_workers(text.tokens, workers[0], workers[1], clause, counts)
    if outputs[1]:
        _check_outputs(text.tokens, outputs[1], clause, new_workers=bool(workers[1]))
    _check_sequel(text, clause)
    _check_rates(text.tokens, outputs[0])
    for span in text.sentences():
        _check_custom(text.part(span), workers[0])


def asking_clause(text: Passage, ask: int) -> range:
    """From the question word up to the first condition."""
    span = range(ask, text.sentence(ask).stop)
    links = (at for at in span if text.tokens[at].tag == "link" and text.tokens[at].word not in ("then", "now"))
    return range(ask, next(links, span.stop))


def _check_asked(text: Passage, clause: range, counts: list[Count], outputs: Change) -> None:
    """Not how long it takes to buy the pies, nor how long they keep, nor what the clock shows."""
    tokens = text.tokens
    if tokens[clause.start].word == "what time" and token_at(tokens, clause.start - 1).word in ("at", "by"):
        unaccounted(tokens[clause.start])
    told = story_words(tokens[: clause.start] + tokens[clause.stop :])
    nouns = [word for count in counts for word in count.words]
    found = (verb_of(tokens, count, counts) for count in outputs if count)
    verbs = [verb.word for verb in found if verb and not LEXICON.knows("wanting", verb.word)]
    for at in clause:
        word = tokens[at].word
        if tokens[at].tag not in NAMING or any(count.at <= at < count.end for count in counts):
            continue
        if same(word, outputs[0].head) and tokens[at - 1].word in ("a", "an"):
            unaccounted(tokens[at - 1])
        second = tokens[before(tokens, at, "link")].tag == "and" and tokens[at + 1].tag == "they"  # "and put them away"
        if second or word == "gone" or (word == "order" and tokens[at - 1].tag == "to"):
            unaccounted(tokens[at])
        known = _heads_a_count(tokens, at) or any(
            LEXICON.knows(kind, word) for kind in ("asking", "making", "job", "workforce", "premises")
        )
        work = any(is_same_work(word, verb) for verb in verbs) or is_their_trade(word, nouns)
        filled = word in ("filled", "met", "fill", "meet") and any(
            LEXICON.knows("job", t.word) for t in text.part(clause)
        )
        placed = tokens[before(tokens, at, "", "owner")].tag in ("place", "same")  # checked with the other settings
        if not (known or work or filled or placed or among(word, told) or tokens[at].tag == "wary"):
            unaccounted(tokens[at])


def _heads_a_count(tokens: Tokens, at: int) -> bool:
    """As in 'an invasion force of 50' and 'a laundry with 30 washers'."""
    end = name_at(tokens, at).end
    led = tokens[end].tag in ("group", "with", "staff") and tokens[end + 1].is_number
    return led and next(t for t in tokens[at::-1] if t.tag not in NAMING).tag == "det"


def _check_workers(tokens: Tokens, old: Count, new: Count, clause: range, counts: list[Count]) -> None:
    """The question is not how long it takes to find them, and they are not the ones who are away."""
    lead = before(tokens, new.at, "group")
    previous = token_at(tokens, lead)
    if new.at in clause:
        if token_at(tokens, lead - 1).tag == "to" and previous.tag in (*NAMING, "staff"):
            unaccounted(previous)
        _check_company(tokens, new, counts)
        return
    end = next(at for at in range(new.end, len(tokens)) if strength(tokens, at))
    busy = any(new.at < count.at < end for count in counts)
    away = LEXICON.knows("removing", previous.word) or (
        previous.word in ("down", "off", "out") and tokens[lead - 1].tag == "be"
    )
    if new.value < old.value and not (new.relative or new.added or busy):
        said = tokens[new.end : end]
        away |= any(token.word in ("off", "out", "down") for token in said)
        away |= not all(LEXICON.knows("present", word) for word in story_words(said))
    if away:
        raise Unread(f"The {tokens[new.at].word} {new.head} may be those who do not work.")


def _check_company(tokens: Tokens, new: Count, counts: list[Count]) -> None:
    """Nobody else may work beside them, as in 'you and 12 cooks' or 'a chef with 12 cooks'."""
    joint, other = tokens[new.at - 1], token_at(tokens, new.at - 2).word
    peer = same(other, new.head) or (LEXICON.knows("trade", new.head) and LEXICON.knows("trade", other))
    if joint.tag == "with" and (peer or LEXICON.knows("machine", other)) and tokens[new.at - 3].tag == "det":
        unaccounted(joint)
    if joint.tag == "and" and not any(count.end == new.at - 1 for count in counts):
        unaccounted(joint)
    if tokens[new.end].tag in ("and", "with") and tokens[new.end + 1].tag in ("det", "person"):
        noun = after(tokens, new.end + 1)
        if not (tokens[noun].is_number or any(LEXICON.knows(kind, tokens[noun].word) for kind in ("job", "measure"))):
            unaccounted(tokens[noun])


def _check_sequel(text: Passage, clause: range) -> None:
    """After 'Then they bake 12 pies', the total time takes in the first ones."""
    openers = (text.tokens[span.start] for span in text.sentences() if 0 < span.stop <= clause.start)
    if any(token.word.split(" ")[0] in ("then", "later", "afterwards") for token in openers):
        for token in text.part(clause):
            if token.tag == "total" or "total" in token.word.split():
                unaccounted(token)


def _check_outputs(tokens: Tokens, new: Count, clause: range, *, new_workers: bool) -> None:
    """The count must be of what is still to be made: '4 pies are done' and '18 pies in all' take in earlier work."""
    state = token_at(tokens, after(tokens, new.end, "be", "have"))
    done = (
        new.at not in clause
        and state is not tokens[new.end]
        and state.word in ("done", "ready", "finished", "complete")
    )
    held = tokens[new.at - 1].tag in ("have", "be") and new.at not in clause and tokens[new.end].tag != "to"
    summed = "total" in (tokens[new.end].tag, tokens[new.at - 1].tag) and bool(
        tagged(tokens[clause.start : new.at], "have", "be")
    )
    if not new_workers and not new.relative and (done or held or summed):
        raise Unread(f"The reader cannot tell how many {new.head} are still to be made.")


def _check_rates(tokens: Tokens, made: Count) -> None:
    """A steady rate is that of each worker, and the pieces of work are as many and as large as they seem."""
    for first, second in pairwise(tokens):
        of_all = first.tag in ("total", "owner") and second.tag == "rate"
        if of_all and LEXICON.knows("measure", second.word.split()[0]):  # "the team's rate stays the same"
            unaccounted(second)
        if first.word == "same" and same(second.word, made.head) and made.value > 1 and not is_plural(second.word):
            unaccounted(first)
        if LEXICON.knows("size", first.word) and first.tag == "" and second.tag == "stop":  # "the new pies are huge"
            unaccounted(first)


def _check_custom(sentence: Tokens, workers: Count) -> None:
    """A sentence such as 'The cooks work in a ring' may say that they depend on each other."""
    if any(token.is_number or token.tag == "ask" for token in sentence):
        return
    for at, (subject, verb) in enumerate(pairwise(sentence)):
        if same(subject.word, workers.head) and (verb.tag in ("take", "staff") or LEXICON.knows("toiling", verb.word)):
            for token in tagged(sentence[at + 2 :], *NAMING):
                if not (LEXICON.knows("setting", token.word) or LEXICON.knows("plain", token.word)):
                    unaccounted(token)
