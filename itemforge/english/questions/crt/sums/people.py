"""Names for the pronouns of a story whose two parts are people."""

from itemforge.english.questions.crt.clauses import token_at
from itemforge.english.questions.crt.entities import NAMING, names
from itemforge.english.questions.crt.sums.patterns import matches, pattern
from itemforge.english.questions.crt.sums.words import LEXICON
from itemforge.english.questions.crt.tokens import Token, Tokens

_SPEAKERS = {"i": "speaker", "me": "speaker", "mine": "speaker", "you": "reader", "yours": "reader"}
_SEX = {"he": "male", "him": "male", "his": "male", "she": "female", "her": "female", "hers": "female"}
_WITH_SPEAKER = pattern(
    "<name> 'and' ('i|you|me') (?!<pay|buy>) | ('i|you|me') 'and' NP "
    "| <than> ('i|you|me|mine|yours') (?=<stop|comma|aux|be|have|link>)"
)
_PARTNER = pattern("^<stop> 'my'? (<name>) 'and' 'i'")  # the only one whom 'he' or 'she' can stand for
_HE_AND = pattern("('he|she') 'and' NP | ('his|her') <measure> 'and' NP <owner>")
_KIN = pattern("(<name>) (?:<owner> <measure>)? 'and' ('his|her') (<name>{1,2})")


def with_people_named(tokens: Tokens) -> Tokens:
    return _with_kin(_with_antecedent(_with_speakers(tokens)))


def _with_speakers(tokens: Tokens) -> Tokens:
    """In 'my aunt and I' or 'you and your friend', a pronoun is one of the two."""
    speakers = {
        _SPEAKERS[tokens[at].word] for groups in matches(_WITH_SPEAKER, tokens) for (at,) in filter(None, groups)
    }
    named = {word: Token(name) for word, name in _SPEAKERS.items() if name in speakers}
    others = {token.word for token in tokens} & {"he", "she"}
    for ((partner,),) in matches(_PARTNER, tokens) if len(others) == 1 else ():
        named |= dict.fromkeys(others, tokens[partner])
    return [named.get(token.word, token) for token in tokens]


def _with_antecedent(tokens: Tokens) -> Tokens:
    """The 'he' of 'he and Carla' is the one person who was named before."""
    for subject, owner in matches(_HE_AND, tokens):
        (at,) = subject or owner
        earlier = {
            n.text for n in names(tokens, range(at)) if token_at(tokens, n.start - 1).tag not in ("det", "place")
        }
        earlier -= {name.text for name in names(tokens, range(at, at + 4))}
        name = Token(earlier.pop() if len(earlier) == 1 else tokens[at].word)
        if subject or name.word != tokens[at].word:
            rest = [name if subject and name.word == token.word else token for token in tokens[at + 1 :]]
            return [*tokens[:at], name, *[Token("'s", "owner")] * bool(owner), *rest]
    return tokens


def _with_kin(tokens: Tokens) -> Tokens:
    """Name the 'he' and 'she' that follow 'Tom and his aunt', where the two differ in sex."""
    for (first,), (possessive,), (*_, second) in matches(_KIN, tokens):
        other = next((sex for sex in ("male", "female") if LEXICON.knows(sex, tokens[second].word)), "")
        people = {_SEX[tokens[possessive].word]: tokens[first], other: tokens[second]}
        if other and len(people) == 2:
            return [*tokens[:second], *(new for at in range(second, len(tokens)) for new in _named(tokens, at, people))]
    return tokens


def _named(tokens: Tokens, at: int, people: dict[str, Token]) -> Tokens:
    token, following = tokens[at], token_at(tokens, at + 1)
    if token.word not in _SEX or following.tag in ("pay", "buy", "sell") or tokens[at - 1].tag == "cost":
        return [token]
    if token.tag == "det" and following.tag == "measure":
        return [people[_SEX[token.word]], Token("'s", "owner")]
    return [token] if token.tag == "det" and following.tag in NAMING else [people[_SEX[token.word]]]
