"""The ways in which a text may bring in its two parts."""

from collections.abc import Iterator
from itertools import islice, pairwise

from itemforge.english.questions.crt.clauses import token_at
from itemforge.english.questions.crt.entities import Name, after, among, before, name_at, names, story_words
from itemforge.english.questions.crt.spelling import is_plural, same, word_lists
from itemforge.english.questions.crt.sums.parts import Part, Parts, Words, is_anonymous, is_general
from itemforge.english.questions.crt.sums.statements import Statements
from itemforge.english.questions.crt.sums.words import LEXICON, ORDER, are_rivals, rank
from itemforge.english.questions.crt.tokens import Tokens

_MOST_LISTS = 6


def possible_parts(statements: Statements) -> Iterator[Parts]:
    tokens = statements.text.tokens
    compared, listed = list(_compared(statements)), []
    for left, right in islice(_lists(statements), _MOST_LISTS):
        said = range(left.start, right.end)
        for parts in _listed(tokens, left, right):
            listed.append(parts)
            yield parts
        counted = token_at(tokens, left.start - 1).tag in ("halves", "number")
        for one, other in compared:
            if not counted and is_anonymous(tokens, one) and (other is None or is_anonymous(tokens, other)):
                yield _from_comparison(statements, one, other, said)
    words = story_words(tokens)
    for kind, rival, *wholes in map(str.split, word_lists("sums")["known_complements"]):
        if among(kind, words) and among(rival, words):
            yield Parts(tokens, "natural", Part((kind,), (), kind), Part((rival,), (), rival), shared=tuple(wholes))
    for one, other in compared:
        if other or all(parts.thing(one) is None for parts in listed):  # a listed part's partner is in its list
            yield _from_comparison(statements, one, other)


def _lists(statements: Statements) -> Iterator[tuple[Name, Name]]:
    """Names that are joined, as in 'the bat's price plus the price of a ball' or 'by bus and by ferry'."""
    tokens, fact = statements.text.tokens, statements.fact
    for left in names(tokens, range(len(tokens))):
        at = left.end + (tokens[left.end].tag == "owner")
        at += at > left.end and tokens[at].tag in ("cost", "measure")
        at += tokens[at].tag == "comma" and token_at(tokens, at + 1).tag == "with"
        if tokens[at].tag not in ("and", "with", "or") or (fact.has("than") and at in fact.span and at > fact.at):
            continue
        at = after(tokens, at + 1, "be")
        if token_at(tokens, at).tag in ("cost", "measure") and token_at(tokens, at + 1).tag == "of":
            at += 2
        elif token_at(tokens, at).word in (token_at(tokens, before(tokens, left.start)).word, "that of"):
            at += 1
        right = name_at(tokens, after(tokens, at))
        if right.words and right.words != left.words:
            yield left, right


def _listed(tokens: Tokens, left: Name, right: Name) -> Iterator[Parts]:
    """The parts of a list. A word at its edge may belong to both, as in 'a mix of red and blue marbles'."""
    last, bare = right.words[-1], token_at(tokens, right.start - 1).tag != "det"
    for one in _first_members(tokens, left, right):
        said, edge = range(one.start, right.end), one.words[-1]
        recurs = any(same(a.word, edge) and same(b.word, last) for a, b in pairwise(tokens))
        if len(right.words) > 1 and not among(edge, right.words) and (recurs or (bare and is_plural(last))):
            other = Part(right.words[:-1], (), " ".join(right.words[:-1]))
            yield Parts(tokens, "listed", Part(one.words, (), one.text), other, said, (last,))
            if recurs:
                continue
        shared = tuple(head for head in one.heads[-1:] if among(head, right.heads[-1:]))
        yield Parts(tokens, "listed", _part(tokens, one, shared), _part(tokens, right, shared), said, shared)


def _first_members(tokens: Tokens, left: Name, right: Name) -> list[Name]:
    """The whole name, and what follows the 'of' of 'a mix of sand and lime' or the owner of 'Ann's cat and dog'."""
    bare = token_at(tokens, right.start - 1).tag != "det"
    joint = "of" if len(left.heads) > 1 and bare else "owner" if "'s" not in right.text else None
    joints = [at for at in range(left.start, left.end) if tokens[at].tag == joint]
    return [left, *(name_at(tokens, at + 1) for at in joints[-1:])]


def _part(tokens: Tokens, name: Name, shared: Words) -> Part:
    indefinite = token_at(tokens, name.start - 1).word in ("a", "an")
    return Part(name.words, () if shared else name.heads, name.text, indefinite)


def _compared(statements: Statements) -> Iterator[tuple[Name, Name | None]]:
    """Names of the second fact that may be its two sides. They stand after like prepositions, or after none."""
    fact, tokens = statements.fact, statements.text.tokens
    mark = fact.mark
    found = [name for name in fact.names if name != fact.counted or token_at(tokens, name.end).tag in ("than", "prep")]
    found = [name for name in found if token_at(tokens, name.start - 1).tag != "halves"]
    standard = next((name for name in found if mark is not None and name.start > mark), None)
    subjects = [name for name in found if mark is None or name.start < mark]
    if not subjects and standard and any(token.word in ("it", "he", "she") for token in tokens[fact.span.start : mark]):
        subjects = names(tokens, range(fact.span.start))[-1:]
    for name in subjects[-3:]:
        if token_at(tokens, before(tokens, name.start)).word in ("with", "as", "like") and name != subjects[0]:
            continue
        leads = {_preposition(tokens, each) for each in (name, standard or name)}
        if len(leads) == 1 or (standard and not _preposition(tokens, standard) and len(subjects) == 1):
            yield name, standard
    if not subjects and (standard is None or is_anonymous(tokens, standard)):
        yield Name(0, 0, ("one",), (), "one"), standard


def _preposition(tokens: Tokens, name: Name) -> str:
    lead = token_at(tokens, before(tokens, name.start))
    return lead.word if lead.tag in ("place", "to") or lead.word in ("for", "by") else ""


def _from_comparison(statements: Statements, one: Name, other: Name | None, said: range = range(0)) -> Parts:
    tokens, total = statements.text.tokens, statements.total
    if other is None:
        asked = [name for name in statements.question.names if _contrasts(tokens, one, name)]
        other = asked[0] if asked else Name(0, 0, ("other",), (), "other")
    halves = [name_at(tokens, at + 1).words for at in statements.text.find("halves")]
    common = [*story_words(total.tokens), *(word for words in halves for word in words), "thing"] * bool(halves)
    first, second = (
        tuple(word for word in own.words if not among(word, [*common, *rival.words]) and not _adds_nothing(word, own))
        or own.words
        for own, rival in ((one, other), (other, one))
    )
    shared = tuple(word for word in (*one.words, *other.words) if word not in (*first, *second))
    if halves or shared:
        noun = [word for word in shared[:1] if word != "thing"]
        sides = [Part(words, (), " ".join([*words, *noun])) for words in (first, second)]
    else:
        sides = [_part(tokens, name, ()) for name in (one, other)]
    return Parts(tokens, "compared", sides[0], sides[1], said, shared)


def _adds_nothing(word: str, name: Name) -> bool:
    return word not in ORDER and name.words[0] in ORDER and is_general(word)


def _contrasts(tokens: Tokens, one: Name, other: Name) -> bool:
    """As 'the western glacier' and 'the eastern glacier' do, or 'Tom' and 'Ann'."""
    own, rival = (next((w for w in a.words if not among(w, b.words)), "") for a, b in ((one, other), (other, one)))
    if not own or not rival:
        return False
    if are_rivals(own, rival):
        return True
    occasions = LEXICON.knows("occasion", own) and LEXICON.knows("occasion", rival)
    leads = {token_at(tokens, name.start - 1).tag for name in (one, other)}
    proper = len(one.words) == len(other.words) and "det" not in leads and not is_plural(rival) and "ask" not in leads
    sized = any(rank(token) or token.word in ORDER for name in (one, other) for token in tokens[name.start : name.end])
    alike = len(one.words) > 1 and one.words[-1] == other.words[-1] and not sized and not LEXICON.knows("colour", own)
    return occasions or proper or alike
