"""Words that may change the mathematics of a sum, in its statements or beside them."""

from itemforge.english.questions.crt.clauses import forbid, unaccounted
from itemforge.english.questions.crt.entities import NAMING, Name, among, check_asides, name_at
from itemforge.english.questions.crt.spelling import word_lists
from itemforge.english.questions.crt.sums.comparison import Relation, remarked_larger
from itemforge.english.questions.crt.sums.parts import is_general
from itemforge.english.questions.crt.sums.puzzle import Puzzle
from itemforge.english.questions.crt.sums.words import COMPARING, LEXICON, ORDER, rank
from itemforge.english.questions.crt.tokens import Token
from itemforge.english.questions.reading import Unread

_PRESENT = ("is", "are", "does", "do", "has", "costs", "weighs", "will", "what is", "what does", "what do")


def check_doubts(puzzle: Puzzle, related: Relation) -> None:
    text, total, parts = puzzle.text, puzzle.total, puzzle.parts
    settled = _settled(puzzle, related)
    tokens = [Token(",", "comma") if at in settled else token for at, token in enumerate(text.tokens)]
    forbid(tokens, "risk", "ordinal", "or")
    if {"he", "she"} <= {token.word for token in tokens} and total.has("person") and not total.has("they"):
        raise Unread("The amounts may be those of different people.")
    forbid((token for token in puzzle.fact.tokens if token.word in ("may", "might", "should", "could")), "aux")
    forbid((token for each in puzzle.statements[1:] for token in each.tokens if token.word in ("up", "down")), "prep")
    for at in total.find("wary"):
        if not _is_harmless(puzzle, at):
            unaccounted(tokens[at])
    used = {at for statement in puzzle.statements for at in statement.span}
    for at in range(min(statement.at for statement in puzzle.statements), len(tokens)):
        if rank(tokens[at]) and at not in used and tokens[at].word not in parts.words:
            unaccounted(tokens[at])
    used |= {n for at in parts.said[:1] for n in text.sentence(at)}
    # A verb in an aside must be known, as a name must.
    tokens = [Token(token.word) if token.tag == "verb" and at not in used else token for at, token in enumerate(tokens)]
    check_asides(text._replace(tokens=tokens), used, [*parts.words, *total.counted.words], LEXICON, *COMPARING)


def _settled(puzzle: Puzzle, related: Relation) -> set[int]:
    """The 'or' of the list, a remark that agrees with the gap, and the date of a story that is all in the past."""
    larger, remark = remarked_larger(puzzle)
    settled = set(remark) if related.kind == "gap" and larger == related.subject else set()
    settled |= {at for at in puzzle.parts.said if puzzle.tokens[at].tag == "or"}
    first, *rest = sorted(puzzle.statements, key=lambda statement: statement.at)
    if not any(token.word in _PRESENT for statement in rest for token in statement.tokens):
        settled |= {at for at in first.find("late") if LEXICON.knows("date", puzzle.tokens[at].word.split()[0])}
    return settled


def _is_harmless(puzzle: Puzzle, at: int) -> bool:
    """A wary word of the total is, where it names a part, opens the story or stands in the question too."""
    word = puzzle.tokens[at].word
    if word == "today" or among(word, [*puzzle.parts.words, *(token.word for token in puzzle.question.tokens)]):
        return True
    if word == "before" and LEXICON.knows("occasion", puzzle.tokens[at + 1].word):
        return True
    idle = word.startswith(("stop", "couple", "before")) or LEXICON.knows("vessel", puzzle.tokens[at + 1].word)
    return idle and at < min([puzzle.total.at, *puzzle.parts.said[:1]])


def assumption(puzzle: Puzzle) -> str:
    """A word that is probably harmless, but that the reader cannot vouch for."""
    if word := _condition(puzzle):
        return f'Assumes that "{word}" does not make the total one of another kind.'
    for at in [] if puzzle.parts.said else puzzle.text.find("halves")[:1]:
        noun = name_at(puzzle.tokens, at + 1)
        for name in puzzle.fact.names:
            if puzzle.is_part(name) and _is_new_noun(puzzle, name, noun):
                return f"Assumes that the {name.text} is one of the two {noun.text or 'parts'}."
    return ""


def _condition(puzzle: Puzzle) -> str:
    """As in 'they cost $26 wholesale' and 'they weigh 9 kg when soaked'."""
    total, tokens = puzzle.total, puzzle.tokens
    later = [token.word for token in puzzle.fact.tokens + puzzle.question.tokens]
    for at in range(total.at + 1, total.span.stop):
        token, lead = tokens[at], tokens[at - 1]
        if token.tag not in (*NAMING, "verb") or at in puzzle.parts.said or among(token.word, later):
            continue
        follows = lead.tag == "total" or (at - 1 == total.at and tokens[at - 2].tag != "det")  # not "a 13 m rope"
        bare = total.amount.unit and follows and not token.word.endswith("ing")
        supposed = any(earlier.word in ("if", "when") for earlier in tokens[total.at : at])
        if (bare or supposed) and not LEXICON.knows("plain", token.word):
            return token.word
    return ""


def _is_new_noun(puzzle: Puzzle, name: Name, noun: Name) -> bool:
    """As 'the pail' is after 'two tanks'. After 'two vehicles', 'the van' is not, nor is a person's name."""
    tokens, head = puzzle.tokens, name.words[-1]
    wide = any(
        is_general(word) or LEXICON.knows("members", word) or LEXICON.knows("people", word) for word in noun.heads
    )
    known = among(head, [*noun.words, "thing"]) or any(LEXICON.knows(kind, head) for kind in ("occasion", "companion"))
    elided = rank(tokens[name.end - 1]) or head in ORDER or is_general(head) or tokens[name.end].tag == "measure"
    contrasted = any(head in group.split() for group in word_lists("sums")["known_contrasts"])
    return tokens[name.start - 1].tag == "det" and not (wide or known or elided or contrasted)
