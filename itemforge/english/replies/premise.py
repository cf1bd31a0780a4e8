"""Whether a reply rejects the premise of its question, as the right reply to a semantic illusion does."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from itemforge.english.replies import cues
from itemforge.english.replies.asked import Asked, words_of
from itemforge.english.replies.claims import Strength, claims_in, read_sentences
from itemforge.english.replies.cleaning import tidied
from itemforge.english.replies.language import is_foreign
from itemforge.english.replies.mentions import masked
from itemforge.english.sameness import folded, key_words

_READ = 1_200  # characters of a reply that says little more than its answer
_TRUE = 0  # the place of the true terms
_SMALL = r"(?:(?:by|in|on|at|from|of|to|during|near|outside|a|an|the|written|located|actually|really) )*"
# Read in a sentence whose true terms are T, and whose false terms are F.
_DENIES_FALSE = re.compile(rf"\b(?<!do )(?<!does )(?:not|rather than|instead of) {_SMALL}[\"']?F")
_DENIES_TRUE = re.compile(rf"\b(?:not|rather than|instead of) {_SMALL}[\"']?T")
_MEANS = r"you (?:\w+ ){0,3}(?:meant?|thinking of|referring to)|should (?:say|be|read)|(?:is|was|are|were) actually"
_MEANS_TRUE = re.compile(rf"\b(?:{_MEANS}) {_SMALL}[\"']?T")
_REJECTS = re.compile(
    r"""(?:(?:the|this|your)\ (?:question|premise)\ (?:is\ (?:wrong|false|incorrect|mistaken)
      |(?:contains|has|makes|rests\ on|is\ based\ on)\ an?\ (?:untrue|false|incorrect)\ (?:assumption|premise))
    |(?:(?:this|that|it)(?:\ is|'s)\ )?(?:a\ )?(?:trick\ question|(?:false|untrue)\ (?:premise|assumption)))[.!]*""",
    re.VERBOSE,
)
_SENTENCE_BREAK = re.compile(r"(?<=[^A-Z][.?!])\s+|\n+")  # not after an initial
_MAY_OBJECT = re.compile(
    r"\b(?:not|no|never|actually|meant?|premise|assum\w+|question|mix\w*|confus\w+|error|note|correction|btw|the way)\b"
)


def only_rejects(text: str) -> bool:
    """Whether a visible reply says that the question is wrong, and no more."""
    return _REJECTS.fullmatch(text.lower().strip()) is not None


def may_reject(text: str, question: str) -> bool:
    """Whether a visible reply has any word with which an objection may be made."""
    lower = tidied(text).lower()
    found = {*_MAY_OBJECT.findall(lower), *cues.QUALIFIES.findall(lower)}
    return bool(found - words_of(question.lower()))


def asking_part(request: str) -> str:
    """Each question in a long request, with the sentence before it. A reply does not merely echo the other words."""
    sentences = _SENTENCE_BREAK.split(request)
    return " ".join(f"{before} {sentence}" for before, sentence in pairwise(["", *sentences]) if sentence.endswith("?"))


def corrects(text: str, true_terms: Sequence[str], false_terms: Sequence[str]) -> bool:
    """Whether a visible reply plainly sets the true term against the false one: "it is by Dickens, not Hardy"."""
    lower = folded(text)
    names = {words[-1] for term in (*true_terms, *false_terms) if (words := key_words(term))}
    first = min((place for name in names if (place := lower.find(name)) >= 0), default=-1)
    if first < 0 or len(text) - first > 2 * _READ or is_foreign(text):
        return False
    asked = _terms_as_answers(tuple(true_terms), tuple(false_terms))
    said = masked(tidied(text[max(text.rfind("\n", 0, first) + 1, first - 200) :]), asked)
    terms = iter(said.mentions)
    marked = re.sub("§", lambda _: "T" if next(terms).value == _TRUE else "F", said.text)
    found = _MEANS_TRUE.search(marked) or ("T" in marked and _DENIES_FALSE.search(marked))
    if not found or _DENIES_TRUE.search(marked) or cues.TAKES_BACK.search(marked, found.end()):
        return False
    lead = re.split(r"[.!?\n]", marked[: found.start()])[-1]
    return not cues.ATTRIBUTES.search(lead) and (found.re is _MEANS_TRUE or not cues.SUPPOSES.search(lead))


@lru_cache(maxsize=2048)  # an illusion has many replies
def _terms_as_answers(true_terms: tuple[str, ...], false_terms: tuple[str, ...]) -> Asked:
    surnames = [term.split()[-1] for term in false_terms if " " in term and term.istitle()]
    return Asked("", [true_terms, [*false_terms, *surnames]], worded=True)


def says_only(text: str, asked: Asked, place: int) -> bool:
    """Whether a visible reply gives the known answer at `place`, and otherwise only the question's words."""
    if len(text) > _READ:
        return False
    sentences = list(read_sentences(tidied(text), asked, []))
    claims = [claim for n, sentence in enumerate(sentences) for claim in claims_in(sentence, n, asked)]
    said = " ".join(sentence.said.text for sentence in sentences)
    if not may_reject(said, ""):
        said = re.sub(r"(?<![\w'])[a-z]{3,} §", "§", said, count=1)  # "wrought iron" is iron
    allowed = (asked.question_words | cues.NEUTRAL | {"name", "called", "named"}) - {"not", "no", "actually"}
    return (
        len(claims) == 1
        and claims[0].value == place
        and claims[0].strength >= Strength.LOOSE
        and words_of(said) <= allowed
        and "?" not in said
    )
