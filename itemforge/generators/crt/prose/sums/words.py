"""Words of a sum-and-difference problem whose part shows only in context: verbs, measures, pronouns and counts."""

from collections import Counter
from fractions import Fraction

from itemforge.generators.crt.prose.clauses import Passage, tagged, token_at
from itemforge.generators.crt.prose.entities import (
    NAMING,
    after,
    among,
    before,
    name_at,
    story_words,
    without_scene_counts,
)
from itemforge.generators.crt.prose.reading import Unlike
from itemforge.generators.crt.prose.spelling import is_participle, same, stem
from itemforge.generators.crt.prose.sums.comparison import COMPARING, VERBS
from itemforge.generators.crt.prose.sums.pair import LEXICON
from itemforge.generators.crt.prose.sums.patterns import matches, pattern, rewritten
from itemforge.generators.crt.prose.sums.senses import is_listed
from itemforge.generators.crt.prose.tokens import Token, Tokens

_VERB = "(<name|wary|late>) ('up|in|out|down|off')?"
_PRONOUN = "<person|they|it|latter|former|one_thing|other_thing>"
_VERB_PLACES = [
    pattern(
        f"(?:{_PRONOUN} | <name|comma|which|aux|have|total|both|more|less> | 'one') {_VERB} "
        "(?:<det> <total> <of>? | <det> <total>? <measure|cost> <of>)? <sole>? <number|times|multiple>"
    ),
    pattern(
        f"<ask> ANY{{0,3}} <aux> (?:{_PRONOUN} | <det>? <name|more|less>+ (?:<of|owner> <name>+)? "
        f"| <det> 'one' <which> ANY{{1,2}} <more|less>) {_VERB} (?=<stop|comma|link|place|prep|total>)"
    ),
    pattern("<ask> <name>{0,2} <be> (?:<person|they|it> | <det>? <name>{1,2}) ('[a-z]{2,}ing') (?=<stop>) ()"),
    pattern("<be> (<name>) 'for|at' <number> ()"),
    pattern("'he|she|they|we' <have>? (<name>) ()"),
]
_PASSIVE = pattern("(?:<number>|<ask>) <name|unit>{0,3} <be> (<name>)")
_AFTER_ASKING = pattern("(?:'how many'|<number>) <more|less>? <name>{0,2} (<name>) (?=<place|prep|stop>)")
_MEASURE_PLACES = pattern("<det|owner|total|ask|more|less> (<name>) (?=<of|than|be|aux|stop|comma|blank|prep>)")
_COUNTED = pattern("(?:<number> <of>? <more|less>? | 'as many|as much|how many|how much|number of') (<name>+)")
_NAMED_PAIR = pattern("('two|2' <name>{1,2}) <comma>? NP <owner>? 'and' NP")
_EPITHET = pattern("<det> ('old|long|tall|high|wide|deep') (?=<name>|'one')")
_RANKED = pattern(
    "<det> (<more|less>)? <name>{0,2} 'one'? <be|have|cost|measure|buy|pay>? <number> <name>? <more|less> "
    "<name>? <than> <det> (?:(<more|less>) | <name>)"
)
_SPEAKER = pattern(
    "(?:<det>? (<name>) 'and' ('i') | ('you|me') 'and' <det>? (<name>)) (?=<be|have|total|measure|name>)"
)
_SPEAKERS = {"i": "speaker", "me": "speaker", "you": "reader"}


def with_parts_of_speech(text: Passage) -> Passage:
    tokens = _with_ranks_as_names(_with_plain_names(_with_speakers(text.tokens)))
    tokens = _with_measures(_with_verbs(rewritten(tokens, "ones")))
    multiples = {"double": Fraction(2), "quadruple": Fraction(4)}
    return text._replace(
        tokens=[
            Token(t.word, "times", multiples.get(t.word, Fraction(3))) if t.tag == "multiple" else t for t in tokens
        ]
    )


def as_pair(text: Passage) -> Passage:
    """The text with nothing but the two things left as names."""
    kept = [Token(t.word) if t.tag == "sole" else t for t in text.tokens if t.word not in ("only", "just")]
    tokens = without_scene_counts(text._replace(tokens=_without_class(kept))).tokens
    return text._replace(tokens=_with_people_named(_without_counted(_without_counts_of_one(tokens))))


def _with_speakers(tokens: Tokens) -> Tokens:
    """In 'my aunt and I' or 'you and your friend', a pronoun is one of the two."""
    for groups in matches(_SPEAKER, tokens):
        speaker = _SPEAKERS[tokens[max(groups[1] + groups[2])].word]
        other = tokens[max(groups[0] + groups[3])]
        named = [Token(speaker) if _SPEAKERS.get(token.word) == speaker else token for token in tokens]
        alone = len(set(story_words(tokens[: groups[0][0] if groups[0] else groups[2][0]]))) == 0
        return [other if alone and token.tag == "person" and token.word in _SEX else token for token in named]
    return tokens


def _with_plain_names(tokens: Tokens) -> Tokens:
    """In 'a charging cable' or 'a long rope', a word of the lexicon is only part of a name."""
    compounds = {
        (token.word, tokens[at + 1].word)
        for at, token in enumerate(tokens[:-1])
        if token.tag in (*VERBS, "say", "more", "less") and token.word.isalpha() and not tokens[at + 1].tag
        if token_at(tokens, at - 1).word in ("a", "an") and not LEXICON.knows("general", tokens[at + 1].word)
    }
    compounds |= {(tokens[at].word, tokens[at + 1].word) for ((at,),) in matches(_EPITHET, tokens)}
    return [Token(t.word) if (t.word, token_at(tokens, at + 1).word) in compounds else t for at, t in enumerate(tokens)]


def _with_ranks_as_names(tokens: Tokens) -> Tokens:
    """In 'the older has $5 more than the younger', the first and the last comparative only tell the two apart."""
    words = {tokens[at].word for groups in matches(_RANKED, tokens) for group in groups for at in group}
    return [
        Token(token.word) if token.word in words and token_at(tokens, at - 1).tag in ("det", "and") else token
        for at, token in enumerate(tokens)
    ]


def _with_verbs(tokens: Tokens) -> Tokens:
    """Tag the words that stand where only a verb can: before an amount, or after the subject of a question."""
    tokens, particles = list(tokens), set()
    found = [groups for place in _VERB_PLACES for groups in matches(place, tokens)]
    found += [[verb, []] for (verb,) in matches(_PASSIVE, tokens) if is_participle(tokens[verb[0]].word)]
    found += [
        [verb, []]
        for (verb,) in matches(_AFTER_ASKING, tokens)
        if LEXICON.knows("staying", tokens[verb[0]].word) and not tokens[verb[0]].word.endswith("ees")
    ]
    nouns, uses = _nouns(tokens), Counter(stem(token.word) for token in tokens)
    for (at,), particle in found:
        word = tokens[at].word
        repeated = uses[stem(word)] > 2 and word.startswith(("sav", "los"))
        if (tokens[at].tag == "wary" and not is_listed(word)) or (tokens[at].tag == "late" and not repeated):
            continue
        if word in nouns or tokens[at].tag not in (*NAMING, "late"):
            continue
        tokens[at] = Token(word, "verb")
        particles |= set(particle)
    verbs = {token.word for token in tagged(tokens, "verb") if is_participle(token.word)}
    return [Token(t.word, "verb") if t.word in verbs else t for at, t in enumerate(tokens) if at not in particles]


def _nouns(tokens: Tokens) -> set[str]:
    """The words that somewhere stand where only a noun can."""
    return {
        token.word
        for at, token in enumerate(tokens)
        if token_at(tokens, at - 1).tag in ("det", "than", "and", "owner") or token_at(tokens, at + 1).tag in VERBS
    }


def _with_measures(tokens: Tokens) -> Tokens:
    """Tag the nouns of 'the capacity of', 'how much power' and 'Paul's share'."""
    places = {at for ((at,),) in matches(_MEASURE_PLACES, tokens) if LEXICON.knows("measure", tokens[at].word)}
    joined = {token_at(tokens, after(tokens, at + 1)).word for at, t in enumerate(tokens) if t.tag in ("and", "than")}
    joined |= {tokens[at - 1].word for at, token in enumerate(tokens) if token.word == "and"}
    return [Token(t.word, "measure") if at in places and t.word not in joined else t for at, t in enumerate(tokens)]


def _without_class(tokens: Tokens) -> Tokens:
    """In 'two tickets, an adult's and a child's', the things are told apart without the word 'ticket'."""
    for ((start, *nouns),) in matches(_NAMED_PAIR, tokens):
        if token_at(tokens, before(tokens, start)).tag in ("and", "with") or tokens[nouns[-1] + 1].tag != "comma":
            break
        noun = tokens[nouns[-1]].word
        rest = [
            token
            for at, token in enumerate(tokens[nouns[-1] + 1 :], nouns[-1] + 1)
            if not (same(token.word, noun) and tokens[at - 1].tag in ("", "owner"))
        ]
        return rewritten([*tokens[:start], Token("two", "both"), Token("items"), *rest], "owners")
    return tokens


def _without_counts_of_one(tokens: Tokens) -> Tokens:
    """'One bat' is 'a bat', and 'the red one' is a name."""
    tokens, other = list(tokens), bool(tagged(tokens, "other_thing"))
    for at, token in enumerate(tokens):
        previous, following = token_at(tokens, at - 1), token_at(tokens, at + 1)
        if token.word in ("one", "1") and following.tag in NAMING:
            tokens[at] = Token("a", "det")
        elif token.word == "one" and other and following.tag in VERBS and previous.tag not in ("more", "less"):
            tokens[at] = Token("one", "one_thing")
        elif token.word == "one" and previous.tag in ("", "more", "less", "det"):
            tokens[at] = Token("one")
        elif token.word in ("two", "2") and (
            LEXICON.knows("general", following.word) or (previous.word == "the" and following.tag in VERBS)
        ):
            tokens[at] = Token("two", "both")
    return tokens


def _without_counted(tokens: Tokens) -> Tokens:
    """Take out what the amounts are of, as in '110 marbles' and '70 g of fat'. All must be of one thing."""
    found = [noun for (noun,) in matches(_COUNTED, tokens) if _is_counted(tokens, noun)]
    nouns = [[tokens[at].word for at in noun] for noun in found]
    if not nouns:
        return tokens
    if LEXICON.knows("people", nouns[0][-1]):
        nouns = [noun for noun in nouns if noun != ["people"]] or nouns
    fullest = max(nouns, key=len)
    stated = any(tokens[before(tokens, noun[0], "of")].tag == "number" for noun in found)
    shortened = any(len(noun) < len(fullest) for noun in nouns) and not _may_be_shortened(tokens, found, fullest)
    if (
        len(fullest) > 3
        or shortened
        or not all(among(word, fullest) for noun in nouns for word in noun)
        or len({bool(token.unit) for token in tagged(tokens, "number")}) > 1
        or not (stated or _is_stated_elsewhere(tokens, nouns))
    ):
        raise Unlike
    counted = {at for at, token in enumerate(tokens) if not token.tag and among(token.word, [*fullest, "people"])}
    counted |= {at - 1 for at in counted if tokens[at - 1].tag == "of" and tokens[at - 2].tag == "number"}
    return [token for at, token in enumerate(tokens) if at not in counted]


def _may_be_shortened(tokens: Tokens, found: list[list[int]], fullest: list[str]) -> bool:
    """The total's 'raffle tickets' may later be 'tickets', but its 'red marbles' may be only some of the marbles."""
    totals = [n for n in found if tokens[n[0] - 1].tag in ("number", "of") and tokens[n[-1] + 1].tag not in COMPARING]
    return bool(totals) and len(totals[0]) == len(fullest) and not LEXICON.knows("colour", fullest[0])


def _is_stated_elsewhere(tokens: Tokens, nouns: list[list[str]]) -> bool:
    """As in 'twice as many stickers' and 'how much water does the jug hold?'."""
    if any(token.unit for token in tagged(tokens, "number")):
        return LEXICON.knows("contents", nouns[0][-1]) and any(t.unit in ("litre", "millilitre") for t in tokens)
    return any(
        token.word in ("as many", "as much", "more", "fewer") and tokens[at + 1].word == nouns[0][0]
        for at, token in enumerate(tokens)
    )


def _is_counted(tokens: Tokens, noun: list[int]) -> bool:
    lead = tokens[noun[0] - 1]
    if lead.word == "how much":  # "how much Tom paid"
        return token_at(tokens, noun[-1] + 1).tag in ("aux", "be") and tokens[noun[-1] + 2].tag != "stop"
    if lead.tag == "of" and token_at(tokens, noun[-1] + 1).word == "and":  # "5 kg of flour and sugar"
        return False
    return not (lead.tag == "number" and lead.unit) and not (lead.tag in ("more", "less") and lead.word not in _BARE)


_BARE = ("more", "less", "fewer", "extra", "additional")


def _with_people_named(tokens: Tokens) -> Tokens:
    """Put names for the pronouns of 'Tom and his aunt', where what is said of their sex leaves no doubt."""
    tokens = list(tokens)
    for first, (possessive,), second in matches(_KIN, tokens):
        own = _SEX[tokens[possessive].word]
        other = next((sex for sex in ("male", "female") if LEXICON.knows(sex, tokens[second[-1]].word)), "")
        if tokens[first[0]].tag == "person":
            named = [at for at in range(first[0]) if not tokens[at].tag]
            if len(named) != 1:
                break
            tokens[first[0]] = tokens[named[0]]
        people = {own: tokens[first[-1]]} | ({other: tokens[second[-1]]} if other != own else {})
        for at in range(second[-1], len(tokens)):
            sex = _SEX.get(tokens[at].word, "") if _is_pronoun(tokens, at) else ""
            if sex in people and sex and (other != own or _is_compared_with(tokens, at, tokens[second[-1]].word)):
                tokens[at] = people[sex]
        break
    return tokens


_KIN = pattern("(<name>|'he|she') 'and' ('his|her') (<name|more|less>{1,2}) (?=<be|have|total|measure|verb|comma>)")
_SEX = {"he": "male", "him": "male", "his": "male", "she": "female", "her": "female"}


def _is_pronoun(tokens: Tokens, at: int) -> bool:
    if token_at(tokens, at + 1).tag in ("pay", "buy", "sell") or tokens[at - 1].tag == "cost":
        return False
    return tokens[at].tag == "person" or (tokens[at].word == "her" and tokens[at + 1].tag in ("stop", "comma", "and"))


def _is_compared_with(tokens: Tokens, at: int, word: str) -> bool:
    sentence = Passage(tokens, "").sentence(at)
    if tokens[at - 1].tag == "than":
        return among(word, (token.word for token in tokens[max(sentence.start, at - 7) : at]))
    marks = [n for n in range(at, sentence.stop) if tokens[n].tag == "than"]
    return bool(marks) and among(word, name_at(tokens, after(tokens, marks[0] + 1)).words)
