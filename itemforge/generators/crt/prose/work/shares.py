"""How the work is shared out: 'each', 'one apiece', and counts that the question leaves as they were."""

from collections.abc import Collection
from fractions import Fraction

from itemforge.generators.crt.prose.clauses import Passage, strength, tagged, token_at, unaccounted
from itemforge.generators.crt.prose.entities import NAMING, after, among, before
from itemforge.generators.crt.prose.reading import Unread
from itemforge.generators.crt.prose.spelling import same
from itemforge.generators.crt.prose.work.counts import LEXICON, Change, Count, Frame

_DEFINITE = ("the", "these", "those", "same", "that", "this", "his", "her", "their", "its", "my", "our", "your")


def said_of_each(text: Passage, workers: Change, outputs: Change, counts: list[Count], time: int) -> tuple[bool, bool]:
    """Whether the first count of outputs is each worker's, and whether the new one is."""
    each = _one_each(text, workers[0], outputs[0])
    counted = outputs[1] if outputs[1] and not outputs[1].relative else None
    new_each = _one_each(text, workers[1], counted) if workers[1] and counted else None
    _check_each(text, counts, time, (each, new_each))
    if each is not None and not counted:
        unaccounted(text.tokens[each])
    return each is not None, new_each is not None


def _one_each(text: Passage, workers: Count, outputs: Count) -> int | None:
    """The place of 'each' in '5 machines each make 1 widget' and its like."""
    places = (workers.at - 2, after(text.tokens, workers.end, "aux"), outputs.end)
    return next((at for at in places if token_at(text.tokens, at).word == "each" and outputs.value == 1), None)


def _check_each(text: Passage, counts: list[Count], time: int, understood: Collection[int | None]) -> None:
    """'Each works at the same rate' changes nothing; 'each makes 5' does."""
    tokens = text.tokens
    for at in text.find("each"):
        if any(count.at == at for count in counts) or at + 1 == time or at in understood:
            continue
        if tokens[at].word in ("everyone", "everybody") and tokens[at + 1].tag in ("stop", "be"):
            continue  # "to serve everyone"
        end = next((n for n in range(at + 1, len(tokens)) if strength(tokens, n) and tokens[n].tag != "with"), at)
        phrase = tokens[at:end]
        counted = any(among(token.word, count.words) for token in phrase[3:] for count in counts if not token.tag)
        if counted or not tagged(phrase, "rate") or any(token.is_number or token.tag == "ask" for token in phrase):
            unaccounted(tokens[at])


def check_apiece(text: Passage, shares: tuple[Fraction, Fraction], ask: int) -> None:
    """'One pie each' must agree with the counts, and then no pie can be shared."""
    for at in text.find("apiece"):
        stated = shares[at >= ask]
        if any(share.denominator != 1 for share in shares) or (text.tokens[at].word == "one each" and stated != 1):
            unaccounted(text.tokens[at])


def check_kept(text: Passage, base: Frame, new: list[Count | None], agent: int, ask: int) -> bool:
    """Where the question gives no new count, it must say that the old one holds. False where it names no workers."""
    workers, outputs = new[agent], new[1 - agent]
    kept = {token.word for token in tagged(text.tokens, "kept")}
    for name, side in (("workers", agent), ("outputs", 1 - agent)):
        if name in kept and (count := new[side]) and count.value != base[side].value:
            unaccounted(text.tokens[count.at])
    if workers:
        _check_newcomers(text, workers, outputs, base[agent].value, ask)
    if outputs and outputs.added:
        unaccounted(text.tokens[outputs.at])
    if not (outputs or "outputs" in kept or _is_recalled(text, base[1 - agent], ask, "job")):
        raise Unread(f"The question does not say how many {base[1 - agent].head} there are.")
    if workers or "workers" in kept or _is_recalled(text, base[agent], ask, "workforce"):
        return True
    if not _is_impersonal(text, base, outputs, ask):
        raise Unread(f"The question does not say how many {base[agent].head} there are.")
    return False


def _is_impersonal(text: Passage, base: Frame, outputs: Count | None, ask: int) -> bool:
    """Whether nothing after the first counts could name other workers, as in 'how long does it take to bake 9 pies'."""
    first = text.sentence(base[0].at)
    told = [token.word for token in text.tokens[first.start : base[1].end]]
    for at in range(min(first.stop, ask), len(text.tokens)):
        token = text.tokens[at]
        if token.tag in (*NAMING, "person", "elsewhere", "staff") and not (outputs and outputs.at <= at < outputs.end):
            again = among(token.word, told) and not (at > first.stop and any(same(token.word, c.head) for c in base))
            if not (again or LEXICON.knows("making", token.word)):
                return False
    return True


def _check_newcomers(text: Passage, workers: Count, outputs: Count | None, first: Fraction, ask: int) -> None:
    """It must be clear whether new workers work with the first ones or in their place."""
    tokens = text.tokens
    if workers.added:
        asked = tokens[ask : text.sentence(ask).stop]
        named = any(t.tag == "they" or t.word == "new" or same(t.word, workers.head) for t in asked)
        if named and not any(t.word in ("all", "together") or t.tag == "total" for t in asked):
            raise Unread(f"The question may be about the new {workers.head} alone.")
    elif workers.value < first or workers.at not in text.sentence(outputs.at if outputs else ask):
        verb = token_at(tokens, before(tokens, workers.at, "group"))
        if LEXICON.knows("adding", verb.word.split(" ")[0]) or LEXICON.knows("adding", tokens[workers.end].word):
            raise Unread(f"The new {workers.head} may be on top of the first ones.")


def _is_recalled(text: Passage, old: Count, ask: int, kind: str) -> bool:
    """Whether the question points back to `old`, by its noun, a noun of the `kind` or a pronoun."""
    tokens, span = text.tokens, text.sentence(ask)
    for at in span:
        word, previous = tokens[at].word, token_at(tokens, at - 1)
        named = tokens[at].tag in NAMING and (same(word, old.head) or LEXICON.knows(kind, word))
        if named and not old.at <= at < old.end and (previous.word in _DEFINITE or previous.tag == "same"):
            return True
        if at > ask and tokens[at].tag == "they" and previous.tag != "of" and (kind != "job" or at == span.stop - 1):
            return True
        if at > ask and kind != "job" and old.value == 1 and word in ("he", "she", "him"):
            return True
    return False
